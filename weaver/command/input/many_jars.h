/* libzip builds every entry of a jar before it gives the first, and frees them one by one. Threads share that work. */
#ifndef WEFT_WEAVER_COMMAND_INPUT_MANY_JARS_H
#define WEFT_WEAVER_COMMAND_INPUT_MANY_JARS_H

#include "analysis/input/container.h"
#include "weaver/command/process/console.h"

/* container_prepare() for each. `most_threads` is 0 to choose by the machine. Unwinds only before it starts. */
void many_jars_prepare(struct job *job, container_list containers, struct console *console, unsigned most_threads);

#endif
