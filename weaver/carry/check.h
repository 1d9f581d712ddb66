/* What the steps of checking one class against the record share. It all lives in the class arena. */
#ifndef WEFT_WEAVER_CARRY_CHECK_H
#define WEFT_WEAVER_CARRY_CHECK_H

#include "analysis/hierarchy/hierarchy.h"
#include "weaver/carry/alignment.h"
#include "weaver/record/record.h"

/* Why a save cannot go on. */
enum fault_kind {
    FAULT_NONE,
    FAULT_METHOD_GONE,
    FAULT_NAME_REUSED, /* it was renamed, and another method has its old name */
    FAULT_OPAQUE,      /* it is in a lambda that only a static field and its position name */
    FAULT_GONE,        /* the pause, the lambda or the anonymous class */
    FAULT_AMBIGUOUS,   /* two calls could be it */
    FAULT_NO_COPY,     /* of the finally block, for its way out */
    FAULT_NOW_BEFORE,
    FAULT_NOW_AFTER,
    FAULT_OTHER_LOOP,
    FAULT_TABLE, /* a static array or list that it has a place in */
    FAULT_SET,   /* a constant has a value that only new code gives it */
    FAULT_BAD_MAP,
    FAULT_LACKS,
    FAULT_TYPE,
    FAULT_SHARED, /* two of its values are one now */
    FAULT_RECEIVER,
    FAULT_STATIC,
    FAULT_SERIAL, /* of an anonymous class */
    FAULT_RENUMBERED,
};

struct fault {
    enum fault_kind kind;
    const struct mark *target;         /* the new mark that it would be, or null */
    const struct event *before, *now;  /* what has moved */
    struct slice name, detail, wanted; /* a variable or a field; its old type and its new one */
    bool has_lost_one;                 /* the save also holds a variable that the new code has no name for */
};

/* What becomes of a recorded mark. */
struct fate {
    const struct mark *target; /* in today's code, or null */
    bool is_mapped;            /* by a line in the record */
    bool is_left;              /* to carryOver */
    bool is_retired;
    bool is_secondary; /* a later version has a fault at the same pause, and mending that may mend this */
    struct fault fault;
};

/* A recorded version, with the names that things have today. */
struct past {
    struct version version;
    struct fate *fates; /* by mark; null until it is settled */
    struct lineage *lineage;
    struct alignment onwards; /* with a later version, once that has been needed */
};

/* A recorded method, and what it has become. */
struct lineage {
    const struct method *then;
    const struct method *now; /* null if it has gone, or that is not yet known */
    struct lineage *next;     /* the recorded method that it was renamed to, or null */
    struct past *pasts;
    bool is_ignored;
};

struct check {
    struct job *job;
    struct arena *arena;
    struct hierarchy *hierarchy;
    const struct class_summary *summary;
    const struct record *record;
    struct slice class; /* as a word */
    struct chapter then, now;
    struct lineage *lineages;            /* one for each method of `then` */
    LIST(struct slice) carry_over_texts; /* the string constants in the class's own carryOver() */
    LIST(struct foreign_chapter) foreign;
    bool has_renamed_method; /* in the record */
};

struct foreign_chapter {
    struct slice class;
    struct chapter chapter;
};

static inline bool is_about_value(enum fault_kind kind)
{
    return kind >= FAULT_LACKS && kind <= FAULT_SHARED;
}

static inline bool fate_has_fault(const struct fate *fate)
{
    return fate->fault.kind != FAULT_NONE && !fate->is_retired && !fate->is_left;
}

static inline const struct version *lineage_today(const struct lineage *lineage)
{
    return lineage->now->versions.items;
}

static inline struct lineage *lineage_of(const struct check *check, struct slice word)
{
    const struct method *method = chapter_method(&check->then, word);
    return method ? &check->lineages[method - check->then.methods.items] : NULL;
}

#endif
