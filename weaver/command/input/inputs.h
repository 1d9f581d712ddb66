/* The inputs of a run, and the classes in them. One thread lists them, all threads read them, one thread indexes
 * them, and from then on they are only looked at. */
#ifndef WEFT_WEAVER_COMMAND_INPUT_INPUTS_H
#define WEFT_WEAVER_COMMAND_INPUT_INPUTS_H

#include "analysis/input/container.h"
#include "analysis/input/layout.h"
#include "weaver/command/input/byte_cache.h"
#include "weaver/command/input/exclusions.h"
#include "weaver/command/process/console.h"

/* A module in an input. A folder may hold several, each under a root of its own. */
struct input_module {
    struct slice root;
    struct origin origin;
};

struct input {
    const char *path;
    struct file_status status;
    int error;                  /* why it has no status, or 0 */
    struct container container; /* for a class file, its folder */
    struct origin origin;
    LIST(struct input_module) modules;
    bool is_output; /* it is the folder of -d */
    bool is_signed;
    size_t first_class, class_count;
    LIST(struct slice) libraries; /* the jars in it that its classes run with */
};

struct input_class {
    struct input *input;
    struct slice path; /* inside the input */

    /* From inputs_read(). The summary is null if the class is unreadable. */
    struct class_summary *summary;
    struct slice bytes; /* null if they were not kept */
    uint32_t checksum;  /* of bytes that were not kept */
    bool is_excluded;
    bool is_misplaced;          /* its path does not end as its name says */
    struct class_prefix prefix; /* of its destination */
    const char *destination;    /* its path in the output */

    /* From inputs_index(). */
    bool is_shadowed; /* an earlier class has its destination */
    struct input_class *next_namesake;
};

/* A Java release that some input has classes of its own for. */
struct input_release {
    unsigned number;
    bool may_pause; /* one of those classes may, or one that they replace */
};

struct class_key;

struct inputs {
    /* Set these first. */
    const exclusion_list *exclusions;
    const char *output_path;                 /* of -d */
    const struct file_status *output_folder; /* the same, if it exists */
    const char *skipped_prefix;              /* a folder whose name starts so is never input */
    enum unwoven_use unwoven_use;            /* for excluded classes */
    bool to_jars;

    struct input *items;
    size_t count;
    LIST(struct input_class) classes;
    LIST(struct input_release) releases;
    struct origin output_module;
    struct class_key *by_name, *by_destination;
    struct byte_cache cache;
};

/* Opens the inputs, each one once. It records an error for each bad one, and then unwinds. */
void inputs_open(struct job *job, struct inputs *inputs, argument_list paths, struct console *console,
                 unsigned most_threads);

/* Lists their classes. It records an error for each bad input, and then unwinds. */
void inputs_list(struct job *job, struct inputs *inputs);

/* Reads and summarises one class. Any thread may call it, each for its own classes. Unwinds if the class is bad. */
void inputs_read(struct job *job, struct inputs *inputs, struct input_class *item);

void inputs_index(struct job *job, struct inputs *inputs);

/* The class of this name that Java `release` would load (0 for the oldest), or null. */
struct input_class *inputs_find(const struct inputs *inputs, struct slice name, unsigned release);

/* The bytes that inputs_read() saw, read again into the job's class arena if they were not kept. May unwind. */
struct slice input_class_bytes(struct job *job, const struct input_class *item);

char *input_class_describe(struct arena *arena, const struct input_class *item);

/* For any state, a zeroed one included. */
void inputs_release(struct inputs *inputs);

#endif
