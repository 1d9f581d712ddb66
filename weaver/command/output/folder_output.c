#include "weaver/command/output/folder_output.h"

#include <stdlib.h>

#include "analysis/classfile/class_file.h"
#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/attempt.h"
#include "analysis/input/limits.h"
#include "weaver/command/output/leftovers.h"
#include "weaver/locks/routing.h"

/* A file that the output has already. One that is no class has no name, and is no error. */
struct old_copy {
    struct slice bytes, name; /* the name lies in the bytes */
    enum runtime woven_for;   /* also if only its locks were routed */
};

static void examine_copy(struct job *job, void *context)
{
    static const struct origin nowhere = {.path = ""};
    struct old_copy *copy = context;
    struct class_summary *summary = summary_read(job, copy->bytes, &nowhere);
    copy->woven_for = summary->woven_for;
    free(summary);
    struct class_file file;
    class_file_read(&file, job, copy->bytes);
    copy->name = file.name;
    if (locks_were_routed(&file))
        copy->woven_for = RUNTIME_WEFT;
}

static struct old_copy read_copy(struct job *job, const struct destination *destination)
{
    struct old_copy copy = {0};
    if (destination->exists && destination->status.size <= (uint64_t)LIMIT_CLASS_MIB * MEBIBYTE &&
        file_read(job, destination->path, LIMIT_CLASS_MIB, &copy.bytes))
        attempt_for(job, examine_copy, &copy);
    return copy;
}

static bool holds(struct job *job, const struct destination *destination, struct slice bytes)
{
    struct slice old;
    return destination->exists && (size_t)destination->status.size == bytes.size &&
           file_read(job, destination->path, LIMIT_NESTED_JAR_MIB, &old) && slice_equals(old, bytes);
}

static bool is_in_place(const struct input_class *item)
{
    return item->input->is_output && !item->is_misplaced;
}

/* Where case is ignored, the file in the way may be another class's own. The file system is the judge of that. */
static void spare_namesake(struct job *job, const struct staging *staging, const struct input_class *item,
                           const struct destination *destination, struct slice old_name)
{
    struct arena *arena = &job->class_arena;
    if (old_name.size == 0 || slice_equals(old_name, item->summary->name))
        return;
    const char *own_path = layout_class_path(arena, old_name);
    const char *root = path_join(arena, staging->folder, item->prefix.whole);
    if (own_path && file_is_at(path_join(arena, root, slice_of(own_path)), &destination->status))
        staging_fail_on_case(job, destination->path);
}

void folder_output_put(struct job *job, struct staging *staging, const struct input_class *item, struct slice woven,
                       bool force)
{
    const char *source = item->input->container.is_jar ? NULL : input_class_describe(&job->class_arena, item);
    struct destination destination = staging_look(job, staging, item->destination, source);
    if (!force && holds(job, &destination, woven))
        return;
    if (!is_in_place(item))
        spare_namesake(job, staging, item, &destination, read_copy(job, &destination).name);
    staging_write(job, staging, &destination, CHANGE_WRITE, woven);
}

void folder_output_put_generated(struct job *job, struct staging *staging, const char *path, struct slice bytes,
                                 bool force)
{
    struct destination destination = staging_look(job, staging, path, NULL);
    if (force || !holds(job, &destination, bytes))
        staging_write(job, staging, &destination, CHANGE_WRITE_FIRST, bytes);
}

void folder_output_withdraw(struct job *job, struct staging *staging, const struct input_class *item)
{
    if (staging->was_empty || is_in_place(item))
        return;
    struct destination destination = staging_look(job, staging, item->destination, NULL);
    struct old_copy old = read_copy(job, &destination);
    spare_namesake(job, staging, item, &destination, old.name);
    if (old.woven_for != RUNTIME_NONE && !slice_equals(old.bytes, input_class_bytes(job, item)))
        staging_add(job, staging, &destination, CHANGE_REMOVE);
}

static bool is_staged(const struct staging *staging, const char *path)
{
    const struct change *change = staging->changes;
    while (change && strcmp(change->inner, path) != 0)
        change = change->next;
    return change != NULL;
}

void folder_output_check_unhidden(struct job *job, const struct staging *staging, const struct input_class *item)
{
    const char *staged = staging_path(&job->class_arena, staging, item->destination);
    if (file_kind_at(staged) == FILE_REGULAR && !is_staged(staging, item->destination))
        staging_fail_on_case(job, path_join(&job->class_arena, staging->folder, slice_of(item->destination)));
}

void folder_output_remove(struct job *job, struct staging *staging, const char *path)
{
    struct destination destination = staging_look(job, staging, path, NULL);
    if (destination.exists && !is_staged(staging, path))
        staging_add(job, staging, &destination, CHANGE_REMOVE);
}

void folder_output_withdraw_state_classes(struct job *job, struct staging *staging, enum runtime runtime)
{
    const char *folder = path_join(&job->class_arena, staging->folder, SLICE("kilim"));
    if (file_kind_at(folder) != FILE_FOLDER)
        return;
    folder_listing entries = folder_list(job, &job->class_arena, folder);
    for (size_t i = 0; i < entries.count; i++) {
        struct slice name = slice_of(entries.items[i].name);
        if (!slice_starts_with(name, SLICE("S_")) || !layout_is_class_file(name) ||
            entries.items[i].kind == FILE_FOLDER)
            continue;
        struct destination destination = staging_look(job, staging, path_join(&job->class_arena, "kilim", name), NULL);
        enum runtime fitting = read_copy(job, &destination).woven_for;
        if (fitting != RUNTIME_NONE && fitting != runtime)
            folder_output_remove(job, staging, destination.inner);
    }
}

static int compare_slices(const void *first, const void *second)
{
    return slice_compare(*(const struct slice *)first, *(const struct slice *)second);
}

/* The files that the output has in the packages of the inputs' classes. */
static file_list list_packages(struct job *job, const struct staging *staging, const struct inputs *inputs)
{
    struct arena *arena = &job->class_arena;
    LIST(struct slice) folders = {0};
    for (size_t i = 0; i < inputs->classes.count; i++) {
        const char *destination = inputs->classes.items[i].destination;
        struct slice folder = path_folder(slice_of(destination ? destination : ""));
        if (destination && (folders.count == 0 || !slice_equals(folder, folders.items[folders.count - 1])))
            *LIST_ADD(arena, folders) = folder;
    }
    if (folders.count > 1)
        qsort(folders.items, folders.count, sizeof *folders.items, compare_slices);
    file_list files = {0};
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(arena, staging->folder, folders.items[i]);
        if ((i > 0 && slice_equals(folders.items[i], folders.items[i - 1])) || file_kind_at(path) != FILE_FOLDER)
            continue;
        const char *inner = arena_text(arena, folders.items[i]);
        folder_listing entries = folder_list(job, arena, path);
        for (size_t j = 0; j < entries.count; j++)
            *LIST_ADD(arena, files) = path_join(arena, inner, slice_of(entries.items[j].name));
    }
    return files;
}

void folder_output_withdraw_leftovers(struct job *job, struct staging *staging, const struct inputs *inputs,
                                      file_list needed)
{
    if (staging->was_empty)
        return;
    for (const struct change *change = staging->changes; change; change = change->next)
        *LIST_ADD(&job->class_arena, needed) = change->inner;
    struct container output = {.path = staging->folder};
    file_list leftovers = leftovers_find(job, &output, list_packages(job, staging, inputs), needed);
    for (size_t i = 0; i < leftovers.count; i++)
        folder_output_remove(job, staging, leftovers.items[i]);
}
