/* One thread's working state: its arenas, the diagnostics of the class at hand, and the trap that failures unwind to.
 *
 * Under a trap, own only arena memory. Code that holds a lock or a file returns a status, or sets a trap of its own. */
#ifndef WEFT_SUPPORT_JOB_H
#define WEFT_SUPPORT_JOB_H

#include <setjmp.h>
#include <stdnoreturn.h>

#include "support/arena.h"

/* An error or a warning comes first; its notes and its help follow it in the list. */
enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_HELP };

struct place {
    const char *file; /* a source file, or the input that held the class; null for the run as a whole */
    unsigned line;    /* 0 if unknown */
};

struct diagnostic {
    struct diagnostic *next;
    enum severity severity;
    struct place place;
    const char *message;
    const char *unwoven_path; /* if it says that code is not woven, the path of that code's origin */
};

struct job {
    struct arena lasting_arena; /* until job_release() */
    struct arena class_arena;   /* until job_begin() */
    struct arena method_arena;  /* until the next method */
    const char *input;          /* the file or jar entry at hand, which job_fail() names */
    struct diagnostic *diagnostics, *last_diagnostic;
    unsigned error_count;
    struct diagnostic out_of_memory;
    jmp_buf *trap;
};

/* A job must not move between these two calls. Neither unwinds. */
void job_init(struct job *job);
void job_release(struct job *job);

/* Starts on `input`, and drops the last input's memory and diagnostics. The job borrows the text. Never unwinds. */
void job_begin(struct job *job, const char *input);

/* Runs `step` under a trap. False if it unwound. */
bool job_try(struct job *job, void (*step)(struct job *job, void *context), void *context);

/* The same, but if the step fails, that is no error: its diagnostics are dropped. Unwinds if memory runs out. */
bool job_attempt(struct job *job, void (*step)(struct job *job, void *context), void *context);

/* Records a diagnostic and goes on. Unwinds only when memory runs out. */
void job_report(struct job *job, enum severity severity, struct place place, const char *format, ...) PRINTF_LIKE(4, 5);

/* Records an error in `job->input` and unwinds. */
noreturn void job_fail(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
noreturn void job_out_of_memory(struct job *job);

/* Unwinds after an error that job_report() has recorded. */
noreturn void job_unwind(struct job *job);

#endif
