/* Arguments from files, quoted as javac's are. */
#ifndef WEFT_WEAVER_COMMAND_PROCESS_ARGFILE_H
#define WEFT_WEAVER_COMMAND_PROCESS_ARGFILE_H

#include "support/job.h"

typedef LIST(char *) argument_list;

/* Appends the arguments in `text`, the contents of the file `path`. All is in the job's lasting arena. */
void argfile_split(struct job *job, const char *path, struct slice text, argument_list *arguments);

/* The command line with each "@file" replaced by its arguments, and "@@" by "@". Unwinds if a file is unreadable. */
argument_list argfile_expand(struct job *job, int count, char **arguments);

#endif
