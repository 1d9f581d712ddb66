#include "support/job.h"

void job_init(struct job *job)
{
    *job = (struct job){.lasting_arena.job = job, .class_arena.job = job, .method_arena.job = job};
}

void job_release(struct job *job)
{
    arena_release(&job->lasting_arena);
    arena_release(&job->class_arena);
    arena_release(&job->method_arena);
}

void job_begin(struct job *job, const char *input)
{
    arena_reset(&job->class_arena);
    arena_reset(&job->method_arena);
    job->input = input;
    job->diagnostics = job->last_diagnostic = NULL;
    job->error_count = 0;
    job->out_of_memory = (struct diagnostic){0};
}

bool job_try(struct job *job, void (*step)(struct job *job, void *context), void *context)
{
    jmp_buf here;
    jmp_buf *outer = job->trap;
    job->trap = &here;
    if (setjmp(here)) {
        job->trap = outer;
        return false;
    }
    step(job, context);
    job->trap = outer;
    return true;
}

bool job_attempt(struct job *job, void (*step)(struct job *job, void *context), void *context)
{
    struct diagnostic *last = job->last_diagnostic;
    unsigned error_count = job->error_count;
    if (job_try(job, step, context))
        return true;
    if (job->out_of_memory.message)
        job_unwind(job);
    *(last ? &last->next : &job->diagnostics) = NULL;
    job->last_diagnostic = last;
    job->error_count = error_count;
    return false;
}

static void append(struct job *job, struct diagnostic *diagnostic)
{
    if (job->last_diagnostic)
        job->last_diagnostic->next = diagnostic;
    else
        job->diagnostics = diagnostic;
    job->last_diagnostic = diagnostic;
    job->error_count += diagnostic->severity == SEVERITY_ERROR;
}

static void record(struct job *job, enum severity severity, struct place place, const char *message)
{
    struct diagnostic *diagnostic = ARENA_NEW(&job->class_arena, struct diagnostic, 1);
    if (place.file)
        place.file = arena_text(&job->class_arena, slice_of(place.file));
    *diagnostic = (struct diagnostic){.severity = severity, .place = place, .message = message};
    append(job, diagnostic);
}

void job_report(struct job *job, enum severity severity, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&job->class_arena, format, arguments);
    va_end(arguments);
    record(job, severity, place, message);
}

void job_fail(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&job->class_arena, format, arguments);
    va_end(arguments);
    record(job, SEVERITY_ERROR, (struct place){job->input, 0}, message);
    job_unwind(job);
}

void job_out_of_memory(struct job *job)
{
    if (!job->out_of_memory.message) {
        job->out_of_memory = (struct diagnostic){.place.file = job->input, .message = "out of memory"};
        append(job, &job->out_of_memory);
    }
    job_unwind(job);
}

void job_unwind(struct job *job)
{
    longjmp(*job->trap, 1);
}
