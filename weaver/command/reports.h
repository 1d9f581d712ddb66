/* Prints what the workers had to say about the input classes. */
#ifndef WEFT_WEAVER_COMMAND_REPORTS_H
#define WEFT_WEAVER_COMMAND_REPORTS_H

#include "weaver/command/run.h"

/* Prints and drops each outcome's diagnostics, in the inputs' order. An error that many classes have, as when a jar is
 * missing, is printed once with their number, unless the run is verbose. Adds to its unwoven paths. May unwind. */
void reports_print(struct job *job, struct run *run);

#endif
