#include "weaver/command/reports.h"

#include "support/hash.h"

/* Up to this many classes with one error are each named. */
enum { MOST_NAMED = 3 };

struct cause {
    UT_hash_handle hh;
    const struct diagnostic *first;
    size_t class_count, last_class;
};

struct report {
    struct run *run;
    struct cause *causes;
};

/* The cause of an error in class `index`. What is wrong with a class file as a whole is its own input's cause. */
static struct cause *find_cause(struct job *job, struct report *report, size_t index, const struct diagnostic *error)
{
    if (error->severity != SEVERITY_ERROR || !error->place.file || report->run->options.verbose)
        return NULL;
    struct arena *arena = &job->class_arena;
    const struct input_class *item = &report->run->inputs.classes.items[index];
    bool is_about_file = strcmp(error->place.file, input_class_describe(arena, item)) == 0;
    const char *key = is_about_file ? arena_format(arena, "%s: %s", item->input->path, error->message) : error->message;
    struct cause *cause;
    HASH_FIND_STR(report->causes, key, cause);
    if (cause)
        return cause;
    cause = ARENA_NEW(arena, struct cause, 1);
    *cause = (struct cause){.first = error, .class_count = 1, .last_class = index};
    HASH_ADD_KEYPTR(hh, report->causes, key, strlen(key), cause);
    if (!HASH_ADDED(cause))
        job_out_of_memory(job);
    return cause;
}

/* Each class that met a corrupt jar has the same error in the same place, which the console prints once anyway. */
static void count_causes(struct job *job, struct report *report, size_t index)
{
    for (const struct diagnostic *error = report->run->outcomes[index].diagnostics; error; error = error->next) {
        struct cause *cause = find_cause(job, report, index, error);
        if (!cause || cause->last_class == index ||
            (error->place.line == cause->first->place.line && strcmp(error->place.file, cause->first->place.file) == 0))
            continue;
        cause->last_class = index;
        cause->class_count++;
    }
}

static void note_unwoven(struct job *job, struct run *run, const char *path)
{
    for (size_t i = 0; i < run->unwoven_paths.count; i++)
        if (strcmp(run->unwoven_paths.items[i], path) == 0)
            return;
    *LIST_ADD(&job->lasting_arena, run->unwoven_paths) = path;
}

static void print_class(struct job *job, struct report *report, size_t index)
{
    struct diagnostic *next = report->run->outcomes[index].diagnostics;
    report->run->outcomes[index].diagnostics = NULL;
    while (next) {
        struct diagnostic *first = next;
        struct diagnostic *last = first;
        while (last->next && (last->next->severity == SEVERITY_NOTE || last->next->severity == SEVERITY_HELP))
            last = last->next;
        next = last->next;
        last->next = NULL;
        if (first->unwoven_path)
            note_unwoven(job, report->run, first->unwoven_path);
        const struct cause *cause = find_cause(job, report, index, first);
        if (cause && cause->class_count > MOST_NAMED) {
            if (cause->first != first)
                continue;
            last->next = ARENA_NEW(&job->class_arena, struct diagnostic, 1);
            *last->next = (struct diagnostic){.severity = SEVERITY_NOTE, .place = first->place};
            last->next->message = arena_format(&job->class_arena, "%zu more classes have this error; -v lists them",
                                               cause->class_count - 1);
        }
        console_report(&report->run->console, first);
    }
}

static void print_all(struct job *job, void *context)
{
    struct report *report = context;
    for (size_t i = 0; i < report->run->inputs.classes.count; i++)
        count_causes(job, report, i);
    for (size_t i = 0; i < report->run->inputs.classes.count; i++)
        print_class(job, report, i);
}

void reports_print(struct job *job, struct run *run)
{
    struct report report = {.run = run};
    bool succeeded = job_try(job, print_all, &report);
    HASH_CLEAR(hh, report.causes);
    if (!succeeded)
        job_unwind(job);
}
