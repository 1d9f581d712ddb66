/* The output of -d: changed and generated classes, as files. Any thread may call these, and they may unwind. */
#ifndef WEFT_WEAVER_COMMAND_OUTPUT_FOLDER_OUTPUT_H
#define WEFT_WEAVER_COMMAND_OUTPUT_FOLDER_OUTPUT_H

#include "analysis/input/folder.h"
#include "weaver/command/input/inputs.h"
#include "weaver/command/output/staging.h"

/* Each stages a file unless the folder has those bytes already and `force` is off. */
void folder_output_put(struct job *job, struct staging *staging, const struct input_class *item, struct slice woven,
                       bool force);
void folder_output_put_generated(struct job *job, struct staging *staging, const char *path, struct slice bytes,
                                 bool force);

/* For a class that stays as it is: stages the removal of an earlier run's woven copy, which would shadow it. */
void folder_output_withdraw(struct job *job, struct staging *staging, const struct input_class *item);

/* Stages the removal of state classes that an earlier run made for another runtime, and that would shadow this one's.
 * Call it last, with no other thread running. */
void folder_output_withdraw_state_classes(struct job *job, struct staging *staging, enum runtime runtime);

/* Where staging_ignores_case(): unwinds if a staged file would hide this class, which stays as it is. No other thread
 * may be running. */
void folder_output_check_unhidden(struct job *job, const struct staging *staging, const struct input_class *item);

/* Stages the removal of a file, unless something is staged for its path. No other thread may be running. */
void folder_output_remove(struct job *job, struct staging *staging, const char *path);

/* Stages the removal of generated classes that nothing uses any more, in the packages of the inputs' classes. `needed`
 * are those that this run's classes use. No other thread may be running. */
void folder_output_withdraw_leftovers(struct job *job, struct staging *staging, const struct inputs *inputs,
                                      file_list needed);

#endif
