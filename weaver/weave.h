/* The weaver's entry points: one class in, one class out. The command line and JNI are both callers of these.
 * They touch no files and no shared state, and give the same bytes for the same classes on any thread. */
#ifndef WEFT_WEAVER_WEAVE_H
#define WEFT_WEAVER_WEAVE_H

#include "analysis/hierarchy/summary.h"
#include "weaver/carry/verdict.h"
#include "weaver/generated/generated.h"

/* One thread's weaver. It remembers what `source` has answered, so make a new one if the answers may change. */
struct weaver;

/* Null if memory runs out. The job must outlive the weaver. Neither function unwinds. */
struct weaver *weaver_new(struct job *job, struct class_source source, enum runtime runtime);
void weaver_free(struct weaver *weaver);

/* From now on it checks each class against the record, woven already or not, and carries the record's saves. The record
 * must outlive the weaver. It does nothing for Kilim's runtime, and never unwinds. */
void weaver_use_record(struct weaver *weaver, const struct record *record);

struct explanation;

struct weave_result {
    struct slice bytes; /* the woven class, in the job's class arena; empty if the class stays as it is */
    /* The classes that it needs and the runtime lacks: states, lambdas' interfaces and the receiver test. They live as
     * long as the weaver, and equal names mean equal bytes. They must be in place before the woven class is. */
    const struct generated_class *generated_classes;
    size_t generated_class_count;
    unsigned method_count, site_count; /* the methods woven, and the pausing calls in them */
    bool was_woven_before; /* so it has only a new table for the record, and needs the classes that it did */
    bool was_converted;    /* Kilim had woven it */
    /* It is one of Kilim's state classes, which would hide the runtime's. Leave it out. Where it cannot be taken away,
     * `bytes` is a class of the same name that does no harm. */
    bool is_obsolete;
    struct verdict verdict; /* if there is a record */
};

/* Checks a class and weaves it if it needs that. A class that is woven already is only checked, unless Kilim
 * wove it and the runtime is Weft's: that is undone first. A class with nothing pausable may still change for its
 * locks, and is then not marked as woven: see weaver/locks/routing.h.
 * `summary` is summary_read() of `bytes`.
 * Call job_begin() first. Diagnostics go to the job; false if there was an error. Never unwinds.
 * `explanation` is null, or receives what was done (see weaver/explain/explanation.h). */
bool weave_class(struct weaver *weaver, const struct class_summary *summary, struct slice bytes,
                 struct weave_result *result, struct explanation *explanation);

/* Generates the state class for a shape such as "O2I". False, with a diagnostic, if that is no shape. Never unwinds. */
bool weave_state_class(struct weaver *weaver, struct slice shape, struct generated_class *result);

#endif
