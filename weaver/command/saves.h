/* The command's part in --saves and --record: the file, and what all the classes together say of it. */
#ifndef WEFT_WEAVER_COMMAND_SAVES_H
#define WEFT_WEAVER_COMMAND_SAVES_H

#include "weaver/command/run.h"

/* All of these may unwind, and do nothing without --saves. */

/* Reads the file. Needs the look-up, and comes before any weaver is made. */
void saves_open(struct job *job, struct run *run);

/* Keeps a class's verdict beyond its turn. Any worker may call it. */
void saves_keep(struct job *job, const struct run *run, const struct input_class *item, const struct verdict *verdict,
                struct outcome *outcome);

/* Reports the recorded classes that no worker has met, and that have gone. */
void saves_check_rest(struct job *job, struct run *run);

/* The new record is staged before the classes are written, and takes its place after them. */
void saves_stage(struct job *job, struct run *run);
void saves_commit(struct job *job, struct run *run);

#endif
