/* The form of --report: what a run came to, as a Java properties file. docs/command-line.md lists the keys. */
#ifndef WEFT_WEAVER_COMMAND_PROPERTIES_H
#define WEFT_WEAVER_COMMAND_PROPERTIES_H

#include "weaver/command/run.h"

/* Call it once every diagnostic has been printed. Never unwinds. */
void properties_print(FILE *stream, const struct run *run);

#endif
