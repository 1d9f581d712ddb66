/* The help after a fault: the lines that the user may add to the record. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_REMEDIES_H
#define WEFT_WEAVER_CARRY_REMEDIES_H

#include "weaver/carry/report.h"

void remedies_give(const struct report *report);

/* Takes from the old values in `rest` the next that a lacking one may have been. False if there is none. */
bool take_former_name(const struct fault *fault, struct slice *rest, struct slice *name);

#endif
