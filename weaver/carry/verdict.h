/* What checking one class against the record has found, if it found no error. It lives in the job's class arena. */
#ifndef WEFT_WEAVER_CARRY_VERDICT_H
#define WEFT_WEAVER_CARRY_VERDICT_H

#include "weaver/record/record.h"

struct verdict {
    size_t carried_count;            /* the recorded versions that differ from today's */
    LIST(struct addition) additions; /* what the record lacks */
    LIST(const char *) unrecorded;   /* the methods among those, as "shop.Order.ship" */
    LIST(const char *) notices;      /* for the summary */
    const char *obstacle;            /* why the class cannot be recorded, or null */
};

struct check;
struct class_file;

/* Runs each step of a check that has only its `then`, and reports the faults. It returns the text of the table in
 * carried.h. May unwind. */
struct slice verdict_reach(struct check *check, const struct class_file *file, struct slice description,
                           struct verdict *verdict);

#endif
