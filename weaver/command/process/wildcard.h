/* Does for an input what a POSIX shell would have done, on a system whose shells do not. */
#ifndef WEFT_WEAVER_COMMAND_PROCESS_WILDCARD_H
#define WEFT_WEAVER_COMMAND_PROCESS_WILDCARD_H

#include "analysis/input/folder.h"

/* The files that match the stars in the path's last name, in order, or else the path itself. The list is in the job's
 * class arena. May unwind. */
file_list wildcard_expand(struct job *job, const char *path);

#endif
