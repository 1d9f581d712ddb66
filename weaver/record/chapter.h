/* What a record says of one class. The class that is being woven is described in the same words, so one parser serves
 * both. docs/record-format.md has the grammar. A chapter lives in the job's class arena, and borrows its text. */
#ifndef WEFT_WEAVER_RECORD_CHAPTER_H
#define WEFT_WEAVER_RECORD_CHAPTER_H

#include "support/job.h"
#include "weaver/record/words.h"

/* Something that the source does once: a call, a store or a test. */
struct event {
    struct slice print;   /* such as step("pack" + box) */
    uint64_t key;         /* its hash */
    uint64_t guarded_key; /* the same with all that it lies under */
    struct slice guard;   /* such as 4:ne, or nothing: see weaver/describe/guards.h */
    uint32_t line;
    uint32_t first_mark, mark_count;
};

enum mark_kind { MARK_PAUSE, MARK_LAMBDA, MARK_ANONYMOUS };

/* What a save can hold of an event: a pause in it, or the object that it makes. Each copy of a finally block has one.
 */
struct mark {
    enum mark_kind kind;
    uint32_t event;
    uint32_t number;      /* how many calls come before a pause; a lambda's kind of handle */
    uint64_t key;         /* equal only for marks that have the same three below */
    struct slice subject; /* the callee, the lambda's target or the anonymous class */
    struct slice options; /* words such as loop=2-4 */
    struct slice held;    /* a word for each variable or captured value */
};

struct version {
    uint32_t hash, shallow_hash;
    uint32_t tag;       /* a checksum of all but its name and its lines */
    struct slice links; /* after=TAG+TAG for the versions that it follows, or was=NAME:TAG if it is a renamed one */
    struct slice text;  /* all its lines, without the last one's end */
    unsigned line;      /* in the record */
    struct event *events;
    struct mark *marks;
    uint32_t event_count, mark_count;
};

struct method {
    struct slice word; /* shop.Order.ship(I)V */
    struct member_words parts;
    uint64_t key;
    LIST(struct version) versions; /* the oldest first */
};

enum order_kind { ORDER_MAP, ORDER_RENAME, ORDER_RETIRE, ORDER_CARRY_OVER, ORDER_IGNORE };

/* A line that a person has added. */
struct order {
    enum order_kind kind;
    struct slice member, arguments;
    unsigned line;
};

struct chapter {
    LIST(struct method) methods;
    LIST(struct order) orders;
    struct slice serial; /* its serialVersionUID, or nothing */
    struct slice serial_text;
    unsigned serial_line;
    /* Only in a description. */
    struct slice statics; /* the static fields that its table can read */
    bool is_nameless;     /* it was compiled without -g */
};

enum { TAG_DIGITS = 6 };

/* Whether a line is part of a version. No other starts with two hexadecimal digits. */
static inline bool is_tagged(struct slice line)
{
    uint32_t start = 0;
    return line.size > TAG_DIGITS && words_is_blank(line.at[TAG_DIGITS]) &&
           words_number(slice_cut(line, 0, 2), 16, &start);
}

/* Adds some lines to a zeroed chapter, and unwinds at a broken one. `line` is the number of the first. The path
 * is null for a description. */
void chapter_parse(struct job *job, struct chapter *chapter, struct slice text, const char *path, unsigned line);

/* The event whose outcome the guard speaks of, from 1, or 0; and what follows that. */
uint32_t guard_test(struct slice guard, struct slice *outcome);

/* Works out the guarded keys from the keys. */
void version_guard_keys(struct version *version);

/* Whether a version was recorded by a build that knew an earlier one of its method, and not in another branch. One with
 * no links follows all that come before it. */
bool version_follows(const struct method *method, size_t later, size_t earlier);

/* Whether it can pause in a call of the method with this word. */
bool version_calls(const struct version *version, struct slice callee);

/* Null if there is none. */
struct method *chapter_method(const struct chapter *chapter, struct slice word);

/* A description has zeros for tags. This gives a version's text with these links, and the tag that parsing has found.
 * May unwind. */
struct slice version_text(struct arena *arena, const struct version *version, struct slice links);

/* Takes the value of the next option with this name, such as "loop=", off `rest`. False if there is none. */
bool option_take(struct slice *rest, struct slice name, struct slice *value);

static inline bool have_same_options(const struct mark *a, const struct mark *b)
{
    return a->key == b->key || slice_equals(a->options, b->options);
}

/* The value of the first, or nothing. */
struct slice mark_option(const struct mark *mark, struct slice name);

/* name:type[<wanted][/contents]@place[=const|=name] */
struct held {
    struct slice name;     /* in brackets if the source has none */
    struct slice type;     /* that it is known to have */
    struct slice wanted;   /* that the code needs */
    struct slice contents; /* its type arguments, or what a loop takes from its collection; or nothing */
    struct slice same_as;  /* an earlier one that holds the same value, or nothing */
    uint32_t place;
    bool is_constant;
};

/* Takes the next off `rest`. False at the end. */
bool held_take(struct slice *rest, struct held *held);
bool held_find(struct slice all, struct slice name, struct held *held);

/* 25daee46, or 25daee46:5 for one of its pauses. */
struct pause_name {
    uint32_t hash, call;
    bool has_call;
};

bool pause_name_parse(struct slice word, struct pause_name *name);

#endif
