/* Where the weaver finds classes: the inputs, the class path, Weft's own runtime, then the JDK. */
#ifndef WEFT_WEAVER_COMMAND_INPUT_LOOKUP_H
#define WEFT_WEAVER_COMMAND_INPUT_LOOKUP_H

#include "analysis/input/class_path.h"
#include "weaver/command/input/inputs.h"
#include "weaver/command/process/options.h"
#include "weaver/weave.h"

struct lookup {
    const struct inputs *inputs;
    bool inputs_off_path;
    struct class_path *class_path;
    const struct class_summary *fiber; /* null if there is no runtime */
    const struct input *fiber_input;   /* null unless the runtime is an input */
    enum runtime runtime;
    const struct record *record;      /* for the weavers, or null */
    const struct origin *own_runtime; /* the jar beside the command, where this command added it; or null */
};

/* Needs indexed inputs. `program` is the command's argv[0], from which Weft's runtime is found. May unwind. */
void lookup_open(struct job *job, struct lookup *lookup, const struct inputs *inputs, const struct options *options,
                 const char *program, struct console *console);
void lookup_close(struct lookup *lookup);

/* One thread's weavers: one for each Java release, since a multi-release jar looks different to each. */
struct view;

/* The weaver for `release` in the list `views`, which is extended in the job's lasting arena. May unwind. */
struct weaver *lookup_weaver(struct job *job, const struct lookup *lookup, struct view **views, unsigned release);
void lookup_free_views(struct view *views);

#endif
