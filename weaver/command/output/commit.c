#include "weaver/command/output/commit.h"

#include <errno.h>
#include <stdlib.h>

#include "weaver/command/output/writing.h"
#include "weaver/command/process/parallel.h"

static int compare_changes(const void *first, const void *second)
{
    const struct change *a = *(const struct change *const *)first;
    const struct change *b = *(const struct change *const *)second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->inner, b->inner);
}

/* The longest part of a folder's path that exists. Both end with a slash, or are empty. */
static struct slice existing_part(struct job *job, struct slice folder)
{
    struct file_status status;
    while (folder.size > 0 && platform_status(arena_text(&job->class_arena, folder), &status) == ENOENT)
        folder = path_folder(slice_cut(folder, 0, folder.size - 1));
    return folder;
}

static void check_folder(struct job *job, struct slice folder)
{
    const char *existing = arena_text(&job->class_arena, existing_part(job, folder));
    int error = platform_check_writable(existing);
    if (error)
        file_fail_errno(job, existing, "write to the folder", error);
}

/* A link or a mount leads to another file system, so the file takes one more step, beside its destination. That
 * step's name is fixed: the run that finishes an interrupted job takes it over. */
static int move_by_copy(struct job *job, const char *staged, const char *path)
{
    const char *beside = arena_format(&job->class_arena, "%s.weft-new", path);
    struct file_status status;
    int error = platform_status(staged, &status);
    if (error)
        return error;
    struct slice bytes = file_map(job, staged);
    platform_file file;
    platform_remove_file(beside);
    error = platform_create(beside, FILE_MODE, &file);
    if (!error) {
        error = platform_copy_permissions(file, &status);
        int write_error = write_and_close(file, bytes);
        error = error ? error : write_error;
    }
    file_unmap(&bytes);
    error = error ? error : platform_rename(beside, path);
    if (error)
        platform_remove_file(beside);
    return error;
}

static void move_file(struct job *job, const struct change *change)
{
    int error = platform_rename(change->staged, change->path);
    if (error == ENOENT) {
        error = make_folders(job, path_folder(slice_of(change->path)));
        error = error ? error : platform_rename(change->staged, change->path);
    }
    if (error == EXDEV)
        error = move_by_copy(job, change->staged, change->path);
    if (error)
        file_fail_errno(job, change->path, "write", error);
}

/* If a new file's folder is new too, moves the outermost new folder with all that it holds, and returns its inner
 * path. Otherwise returns nothing. */
static struct slice move_new_folder(struct job *job, const struct staging *staging, const struct change *change)
{
    struct slice folder = path_folder(slice_of(change->path));
    size_t root_size = strlen(change->path) - strlen(change->inner);
    size_t existing_size = existing_part(job, folder).size;
    if (existing_size == folder.size || existing_size < root_size)
        return (struct slice){0};
    const char *end = strchr(change->path + existing_size, '/') + 1;
    struct slice inner = {change->inner, (size_t)(end - change->path) - root_size};
    const char *from = path_join(&job->class_arena, staging->path, inner);
    return platform_rename(from, path_join(&job->class_arena, staging->folder, inner)) == 0 ? inner : (struct slice){0};
}

/* A package's folder goes with its last file. */
static void remove_file(struct job *job, const struct change *change)
{
    int error = platform_remove_file(change->path);
    if (error && error != ENOENT)
        file_fail_errno(job, change->path, "remove this outdated woven class", error);
    if (!strchr(change->inner, '/'))
        return;
    struct slice folder = path_folder(slice_of(change->path));
    const char *path = arena_text(&job->class_arena, slice_cut(folder, 0, folder.size - 1));
    struct file_status status;
    if (platform_link_status(path, &status) == 0 && status.kind == FILE_FOLDER)
        platform_remove_folder(path);
}

static bool starts_folder(struct change *const *changes, size_t i)
{
    return i == 0 || changes[i]->kind != changes[i - 1]->kind ||
           !slice_equals(path_folder(slice_of(changes[i]->path)), path_folder(slice_of(changes[i - 1]->path)));
}

/* A quicker way to replace a file, where there is one: ext4 writes a file out to disk while it renames it over another,
 * but not while it exchanges two. Threads share the cost of freeing the old files. What fails here is renamed later. */
static void try_to_replace(void *context, unsigned thread, size_t index)
{
    struct change *change = ((struct change **)context)[index];
    (void)thread;
    change->is_done =
        change->kind == CHANGE_WRITE && change->replaces && platform_exchange(change->staged, change->path);
    if (change->is_done)
        platform_remove_file(change->staged);
}

static void finish_changes(struct job *job, const struct staging *staging, struct change *const *changes, size_t count)
{
    struct slice moved = {0};
    for (size_t i = 0; i < count; i++) {
        const struct change *change = changes[i];
        if (change->kind == CHANGE_REMOVE) {
            remove_file(job, change);
        } else if (!change->is_done && (moved.size == 0 || !slice_starts_with(slice_of(change->inner), moved))) {
            bool may_be_new = change->kind == CHANGE_WRITE && !change->replaces && starts_folder(changes, i);
            moved = may_be_new ? move_new_folder(job, staging, change) : (struct slice){0};
            if (moved.size == 0)
                move_file(job, change);
        }
    }
}

void commit_changes(struct job *job, struct staging *staging, struct console *console, unsigned thread_count)
{
    size_t count = 0;
    size_t first_count = 0;
    bool replaces = false;
    struct change **changes = ARENA_NEW(&job->class_arena, struct change *, staging->change_count);
    for (struct change *change = staging->changes; change; change = change->next) {
        changes[count++] = change;
        first_count += change->kind == CHANGE_WRITE_FIRST;
        replaces |= change->replaces;
    }
    qsort(changes, count, sizeof(struct change *), compare_changes);
    for (size_t i = 0; i < count; i++)
        if (starts_folder(changes, i))
            check_folder(job, path_folder(slice_of(changes[i]->path)));

    finish_changes(job, staging, changes, first_count);
    struct change **rest = changes + first_count;
    count -= first_count;
    if (replaces)
        parallel_run(job,
                     &(struct parallel_loop){"replacing files", console, thread_count, count, try_to_replace, rest});
    finish_changes(job, staging, rest, count);
}
