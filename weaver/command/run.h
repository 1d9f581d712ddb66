/* One run of the command: what the steps that command.c lists have in common.
 *
 * Steps that take a job run on the main thread under its trap. Workers' diagnostics are kept with their class and
 * printed in the inputs' order, so that neither the files nor the messages depend on the number of threads. */
#ifndef WEFT_WEAVER_COMMAND_RUN_H
#define WEFT_WEAVER_COMMAND_RUN_H

#include "weaver/command/input/lookup.h"
#include "weaver/command/output/jar_output.h"
#include "weaver/command/process/console.h"

/* A generated class that the output needs. */
struct needed_class {
    const struct input *jar; /* null for the output of -d */
    const char *path;
    struct slice bytes;
};

struct noted_class;

/* One thread's own. */
struct worker {
    struct job job;
    struct view *views;
    struct libdeflate_compressor *deflater;
    LIST(struct needed_class) needed;
    struct noted_class *noted_classes;
    bool lost_diagnostics; /* for lack of memory */
};

/* What became of an input class. */
struct outcome {
    struct diagnostic *diagnostics;
    bool is_woven, was_converted, was_woven_before;
    bool is_obsolete; /* a state class for another runtime, to be taken out of the output */
    unsigned method_count, site_count;
    struct jar_edit *edit;   /* for -o */
    struct verdict *verdict; /* for --saves */
};

/* The sums over the outcomes of the woven classes. */
struct totals {
    size_t woven_count, converted_count, method_count, site_count;
};

/* For --saves. */
struct saves {
    struct slice mapping;
    struct verdict all;     /* the sums over the outcomes */
    struct staging staging; /* of the new record */
};

struct run {
    struct job job;
    struct console console;
    const char *program;
    struct options options;
    exclusion_list exclusions;
    struct inputs inputs;
    struct lookup lookup;
    struct staging staging; /* zeroed if nothing is to be written */
    struct jar_target jar_target;
    struct saves saves;
    struct worker *workers;
    unsigned worker_count;
    struct outcome *outcomes;    /* one for each input class */
    atomic_bool has_failed;      /* so there is no point in staging more */
    const struct totals *totals; /* null until the run has succeeded */
    file_list unwoven_paths;     /* where the diagnostics say that pausable code is not woven, without repeats */
};

/* Prints the main job's diagnostics, and drops them with its class arena. */
void run_flush(struct run *run);

#endif
