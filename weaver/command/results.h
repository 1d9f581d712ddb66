/* What is left to do once every class is woven. Both functions may unwind. */
#ifndef WEFT_WEAVER_COMMAND_RESULTS_H
#define WEFT_WEAVER_COMMAND_RESULTS_H

#include "weaver/command/run.h"

/* Stages the jars or the state classes, and commits all that is staged. */
void results_write(struct job *job, struct run *run);

/* Fills in the totals. Prints the summary line, unless --report replaces it, and with -v the woven classes. */
void results_summarise(struct job *job, struct run *run);

#endif
