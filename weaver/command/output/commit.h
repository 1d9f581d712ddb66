/* Moves staged files into place. */
#ifndef WEFT_WEAVER_COMMAND_OUTPUT_COMMIT_H
#define WEFT_WEAVER_COMMAND_OUTPUT_COMMIT_H

#include "weaver/command/output/staging.h"
#include "weaver/command/process/console.h"

/* Checks that every change is permitted, and then makes them. Unwinds when the file system fails it. */
void commit_changes(struct job *job, struct staging *staging, struct console *console, unsigned thread_count);

#endif
