/* What the command prints: diagnostics and progress on one stream, results on another. For one thread. */
#ifndef WEFT_WEAVER_COMMAND_PROCESS_CONSOLE_H
#define WEFT_WEAVER_COMMAND_PROCESS_CONSOLE_H

#include <stdio.h>

#include "support/job.h"

struct printed;

struct console {
    FILE *out, *err;
    bool has_colour, has_progress;
    bool progress_is_shown;
    double next_progress; /* in seconds on the monotonic clock */
    unsigned error_count, warning_count;
    struct printed *printed;
};

/* Colour and progress are on if `err` is a terminal that can show them, and NO_COLOR turns colour off. */
void console_open(struct console *console, FILE *out, FILE *err);
void console_close(struct console *console);

/* Prints diagnostics, but none that it has printed before with the same notes. One about a whole file or
 * the whole run is printed once whatever its notes, which may name any of the many classes that met it. Never fails. */
void console_report(struct console *console, const struct diagnostic *list);

/* Prints a line on `out`. Here as in diagnostics, control characters are escaped, so names cannot drive a terminal. */
void console_print(struct console *console, const char *line);

/* Shows how far a step is, once the run has taken a second. Call it as often as you like. */
void console_progress(struct console *console, const char *step, size_t done, size_t total);

#endif
