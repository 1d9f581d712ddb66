/* The command line, understood. */
#ifndef WEFT_WEAVER_COMMAND_PROCESS_OPTIONS_H
#define WEFT_WEAVER_COMMAND_PROCESS_OPTIONS_H

#include "analysis/hierarchy/summary.h"
#include "weaver/command/process/argfile.h"

enum action { ACTION_WEAVE, ACTION_CHECK, ACTION_EXPLAIN, ACTION_STATE_CLASSES, ACTION_HELP, ACTION_VERSION };
enum output_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_DOT };

struct options {
    enum action action;
    const char *folder;     /* -d */
    const char *jar;        /* -o */
    const char *class_path; /* -cp; null if it is not given */
    const char *explained;  /* --explain */
    const char *saves;      /* --saves */
    enum output_format format;
    enum unwoven_use unwoven_use;
    argument_list inputs, exclusions, shapes;
    argument_list unwoven_allowed; /* --unwoven-ok */
    unsigned thread_count;         /* 0 to choose by the machine and the work */
    bool quiet, verbose, force, inputs_off_path, report, records;
};

extern const char options_help[];

/* The result lives in the job's lasting arena. Unwinds on a wrong call. getopt makes it unfit for several threads. */
struct options options_parse(struct job *job, int count, char **arguments);

#endif
