#include "weaver/command/folder_output.h"

#include <stdlib.h>

#include "analysis/input/limits.h"

static bool holds(struct job *job, const struct destination *destination, struct slice bytes)
{
    struct slice old;
    return destination->exists && (size_t)destination->status.st_size == bytes.size &&
           file_read(job, destination->path, LIMIT_NESTED_JAR_MIB, &old) && slice_equals(old, bytes);
}

void folder_output_put(struct job *job, struct staging *staging, const struct input_class *item, struct slice woven,
                       bool force)
{
    const char *source = item->input->container.is_jar ? NULL : input_class_describe(&job->class_arena, item);
    struct destination destination = staging_look(job, staging, item->destination, source);
    if (force || !holds(job, &destination, woven))
        staging_write(job, staging, &destination, CHANGE_WRITE, woven);
}

void folder_output_put_state_class(struct job *job, struct staging *staging, const char *path, struct slice bytes,
                                   bool force)
{
    struct destination destination = staging_look(job, staging, path, NULL);
    if (force || !holds(job, &destination, bytes))
        staging_write(job, staging, &destination, CHANGE_WRITE_FIRST, bytes);
}

struct old_copy {
    struct slice bytes;
    bool is_woven;
};

static void examine_copy(struct job *job, void *context)
{
    static const struct origin nowhere = {.path = ""};
    struct old_copy *copy = context;
    struct class_summary *summary = summary_read(job, copy->bytes, &nowhere);
    copy->is_woven = summary->woven_for != RUNTIME_NONE;
    free(summary);
}

/* A file that is no class is no copy of ours either, and no error. So it is read in a job of its own. */
static bool is_woven(struct job *job, struct slice bytes)
{
    struct old_copy copy = {.bytes = bytes};
    struct job aside;
    job_init(&aside);
    job_try(&aside, examine_copy, &copy);
    bool lacked_memory = aside.out_of_memory.message != NULL;
    job_release(&aside);
    if (lacked_memory)
        job_out_of_memory(job);
    return copy.is_woven;
}

void folder_output_withdraw(struct job *job, struct staging *staging, const struct input_class *item)
{
    if (staging->was_empty || (item->input->is_output && !item->is_misplaced))
        return;
    struct destination destination = staging_look(job, staging, item->destination, NULL);
    struct slice old;
    if (destination.exists && file_read(job, destination.path, LIMIT_CLASS_MIB, &old) &&
        !slice_equals(old, input_class_bytes(job, item)) && is_woven(job, old))
        staging_add(job, staging, &destination, CHANGE_REMOVE);
}
