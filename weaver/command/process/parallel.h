/* Spreads a loop over threads. */
#ifndef WEFT_WEAVER_COMMAND_PROCESS_PARALLEL_H
#define WEFT_WEAVER_COMMAND_PROCESS_PARALLEL_H

#include "weaver/command/process/console.h"

struct parallel_loop {
    const char *title; /* for the progress line */
    struct console *console;
    unsigned thread_count;
    size_t item_count;
    /* Runs once for each item, and must not unwind. Thread 0 is the caller's. */
    void (*body)(void *context, unsigned thread, size_t item);
    void *context;
};

/* How many threads to use for work that divides into this many worthwhile shares. `wanted` is -j, or 0. */
unsigned parallel_thread_count(size_t share_count, unsigned wanted);

/* Returns when every item is done. If a thread cannot start, the others do its share. Unwinds only before starting. */
void parallel_run(struct job *job, const struct parallel_loop *loop);

#endif
