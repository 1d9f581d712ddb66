/* The output of -o: a complete jar for each input. These functions may unwind. */
#ifndef WEFT_WEAVER_COMMAND_OUTPUT_JAR_OUTPUT_H
#define WEFT_WEAVER_COMMAND_OUTPUT_JAR_OUTPUT_H

#include "analysis/input/folder.h"
#include "weaver/command/input/inputs.h"
#include "weaver/command/output/jar_writer.h"
#include "weaver/command/output/staging.h"

/* Where the jars go. */
struct jar_target {
    const char *folder;
    const char *name; /* null if each jar keeps its own */
};

/* What `-o path` means for these inputs. Unwinds if they are not jars, or if two would get one name. */
struct jar_target jar_output_target(struct job *job, const struct inputs *inputs, const char *path);

/* The edit that gives the entry `name` these bytes, packed as the entry was. Any thread may call it; see jar_pack(). */
struct jar_edit jar_output_edit(struct job *job, struct libdeflate_compressor **deflater, struct input *input,
                                const char *name, struct slice bytes);

typedef LIST(struct jar_edit) jar_edit_list;

/* Adds the edits that take out the classes `obsolete`, and the generated classes that nothing uses after the edits.
 * `needed` are those that this run's classes use. Unless that is all of them, the second kind stay. */
void jar_output_withdraw(struct job *job, struct input *input, jar_edit_list *edits, file_list obsolete,
                         file_list needed, bool knows_all_needs);

/* Stages the edited jar, unless the target has those bytes already and `force` is off. Edits void a signature, so
 * they drop it, with a warning. */
void jar_output_put(struct job *job, struct libdeflate_compressor **deflater, struct staging *staging,
                    struct jar_target target, struct input *input, jar_edit_list edits, bool force);

#endif
