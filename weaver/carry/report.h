/* One message about saves that cannot go on, while it is being written. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_REPORT_H
#define WEFT_WEAVER_CARRY_REPORT_H

#include "weaver/carry/check.h"

/* A fault of the newest version that has it. */
struct report {
    struct check *check;
    struct job *job;
    const struct lineage *lineage;
    const struct past *past;
    const struct mark *mark;
    struct fault fault;
    struct place place;     /* in today's source */
    struct slice method;    /* as a line of the record names it */
    struct buffer versions; /* all that have the fault, as such a line lists them */
};

/* "'Order.ship(int)'", or "a lambda in 'Order.ship'". */
const char *method_subject(const struct check *check, const struct method *method);

/* The event of the report's mark, and that of a mark of today's or null. */
const struct event *old_event(const struct report *report);
const struct event *new_event(const struct report *report, const struct mark *target);

#endif
