#include "weaver/command/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "analysis/input/folder.h"

enum { OPEN_FOLDER = O_RDONLY | O_DIRECTORY | O_CLOEXEC, CREATE_FILE = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC };
enum { FILE_MODE = 0666, FOLDER_MODE = 0777, PERMISSION_BITS = 07777, WALK_DESCRIPTORS = 16 };

int write_at(int descriptor, struct slice bytes, uint64_t offset)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = pwrite(descriptor, bytes.at + done, bytes.size - done, (off_t)(offset + done));
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

/* Makes the folder at `path`, relative to the descriptor `base`, and those above it. Returns 0 or an error number. */
static int make_folders(struct job *job, int base, struct slice path)
{
    char *text = arena_text(&job->class_arena, path);
    if (mkdirat(base, text, FOLDER_MODE) == 0 || errno == EEXIST)
        return 0;
    for (size_t end = 1; end <= path.size; end++) {
        if (end < path.size && text[end] != '/')
            continue;
        text[end] = '\0';
        if (mkdirat(base, text, FOLDER_MODE) != 0 && errno != EEXIST)
            return errno;
        text[end] = '/';
    }
    return 0;
}

static int remove_visited(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_tree(const char *path)
{
    nftw(path, remove_visited, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, OPEN_FOLDER | O_NOFOLLOW);
    if (descriptor < 0)
        return;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && status.st_uid == geteuid() && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        remove_tree(path);
    close(descriptor);
}

void staging_open(struct job *job, struct staging *staging, const char *folder, bool exclusive)
{
    int error = make_folders(job, AT_FDCWD, slice_of(folder));
    int descriptor = open(folder, OPEN_FOLDER);
    if (descriptor < 0)
        file_fail_errno(job, folder, "use it as the output folder", error ? error : errno);
    *staging = (struct staging){.folder = folder, .folder_descriptor = descriptor, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (fstat(descriptor, &staging->status) != 0)
        file_fail_errno(job, folder, "use it as the output folder", errno);
    if (exclusive)
        flock(descriptor, LOCK_EX); /* a file system without locks still gets whole files */
    folder_listing entries = folder_list(job, &job->class_arena, folder);
    for (size_t i = 0; i < entries.count; i++) {
        struct slice name = slice_of(entries.items[i].name);
        if (slice_starts_with(name, SLICE(STAGING_PREFIX)))
            remove_if_abandoned(path_join(&job->class_arena, folder, name));
    }
    staging->was_empty = entries.count == 0;
}

void staging_close(struct staging *staging)
{
    if (staging->path) {
        if (rmdir(staging->path) != 0)
            remove_tree(staging->path);
        close(staging->descriptor);
    }
    if (staging->folder)
        close(staging->folder_descriptor);
}

struct destination staging_look(struct job *job, const struct staging *staging, const char *inner, const char *followed)
{
    struct destination found = {.inner = inner, .path = path_join(&job->class_arena, staging->folder, slice_of(inner))};
    if (staging->was_empty)
        return found;
    found.exists = fstatat(staging->folder_descriptor, inner, &found.status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!found.exists && !file_is_absent(errno))
        file_fail_errno(job, found.path, "write", errno);
    if (found.exists && S_ISLNK(found.status.st_mode)) {
        struct stat link;
        bool follows = followed && lstat(followed, &link) == 0 && file_is_same(&link, &found.status);
        const char *target = follows ? path_resolve(&job->class_arena, found.path) : NULL;
        found.exists = stat(found.path, &found.status) == 0;
        found.path = target ? target : found.path;
    }
    if (found.exists && !S_ISREG(found.status.st_mode))
        file_fail(job, found.path, "cannot write: something other than a regular file is in the way");
    return found;
}

/* Returns 0 or an error number. Another run may take the new folder for a leftover until it is locked. */
static int make_staging_folder(struct staging *staging, char *pattern)
{
    char *letters = pattern + strlen(pattern) - strlen("XXXXXX");
    for (;; memset(letters, 'X', strlen(letters))) {
        if (!mkdtemp(pattern))
            return errno;
        int descriptor = open(pattern, OPEN_FOLDER);
        if (descriptor < 0 && errno != ENOENT) {
            int error = errno;
            rmdir(pattern);
            return error;
        }
        if (descriptor < 0)
            continue;
        flock(descriptor, LOCK_EX);
        if (access(pattern, F_OK) == 0) {
            staging->path = pattern;
            staging->descriptor = descriptor;
            return 0;
        }
        close(descriptor);
    }
}

static void start_staging(struct job *job, struct staging *staging)
{
    pthread_mutex_lock(&staging->lock);
    bool has_started = staging->path != NULL;
    pthread_mutex_unlock(&staging->lock);
    if (has_started)
        return;
    char *pattern = path_join(&job->lasting_arena, staging->folder, SLICE(STAGING_PREFIX "XXXXXX"));
    pthread_mutex_lock(&staging->lock);
    int error = staging->path ? 0 : make_staging_folder(staging, pattern);
    pthread_mutex_unlock(&staging->lock);
    if (error)
        file_fail_errno(job, staging->folder, "write to the folder", error);
}

/* Returns 0 or an error number. Only root may give a file away, so the owner is kept where that is allowed. */
static int copy_permissions(int descriptor, const struct stat *old)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if ((status.st_uid != old->st_uid || status.st_gid != old->st_gid) &&
        fchown(descriptor, old->st_uid, old->st_gid) != 0 && fchown(descriptor, status.st_uid, old->st_gid) != 0 &&
        errno != EPERM && errno != EINVAL)
        return errno;
    return status.st_mode == old->st_mode || fchmod(descriptor, old->st_mode & PERMISSION_BITS) == 0 ? 0 : errno;
}

int staging_create(struct job *job, struct staging *staging, const struct destination *destination, mode_t mode)
{
    start_staging(job, staging);
    int descriptor = openat(staging->descriptor, destination->inner, CREATE_FILE, mode);
    if (descriptor < 0 && errno == ENOENT) {
        int error = make_folders(job, staging->descriptor, path_folder(slice_of(destination->inner)));
        if (error)
            file_fail_errno(job, destination->path, "write", error);
        descriptor = openat(staging->descriptor, destination->inner, CREATE_FILE, mode);
    }
    if (descriptor < 0 && errno == EEXIST)
        file_fail(job, destination->path, "cannot write: this file system gives another class the same file name");
    if (descriptor < 0)
        file_fail_errno(job, destination->path, "write", errno);
    int error = destination->exists ? copy_permissions(descriptor, &destination->status) : 0;
    if (error) {
        close(descriptor);
        file_fail_errno(job, destination->path, "keep its permissions", error);
    }
    return descriptor;
}

const char *staging_path(struct arena *arena, const struct staging *staging, const char *inner)
{
    return path_join(arena, staging->path, slice_of(inner));
}

void staging_add(struct job *job, struct staging *staging, const struct destination *destination, enum change_kind kind)
{
    struct change *change = ARENA_NEW(&job->lasting_arena, struct change, 1);
    *change = (struct change){.kind = kind, .replaces = destination->exists};
    change->inner = arena_text(&job->lasting_arena, slice_of(destination->inner));
    change->path = arena_text(&job->lasting_arena, slice_of(destination->path));
    pthread_mutex_lock(&staging->lock);
    change->next = staging->changes;
    staging->changes = change;
    staging->change_count++;
    pthread_mutex_unlock(&staging->lock);
}

static int write_and_close(int descriptor, struct slice bytes)
{
    int error = write_at(descriptor, bytes, 0);
    return close(descriptor) != 0 && !error ? errno : error;
}

void staging_write(struct job *job, struct staging *staging, const struct destination *destination,
                   enum change_kind kind, struct slice bytes)
{
    int error = write_and_close(staging_create(job, staging, destination, FILE_MODE), bytes);
    if (error)
        file_fail_errno(job, destination->path, "write", error);
    staging_add(job, staging, destination, kind);
}

static int compare_changes(const void *first, const void *second)
{
    const struct change *a = *(const struct change *const *)first;
    const struct change *b = *(const struct change *const *)second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->inner, b->inner);
}

/* The longest part of a folder's path that exists. Both end with a slash, or are empty. */
static struct slice existing_part(struct job *job, struct slice folder)
{
    struct stat status;
    while (folder.size > 0 && stat(arena_text(&job->class_arena, folder), &status) != 0 && errno == ENOENT)
        folder = path_folder(slice_cut(folder, 0, folder.size - 1));
    return folder;
}

static void check_folder(struct job *job, struct slice folder)
{
    const char *existing = arena_text(&job->class_arena, existing_part(job, folder));
    if (faccessat(AT_FDCWD, existing, W_OK | X_OK, AT_EACCESS) != 0)
        file_fail_errno(job, existing, "write to the folder", errno);
}

/* A link or a mount leads to another file system, so the file takes one more step, beside its destination. That
 * step's name is fixed: the run that finishes an interrupted job takes it over. */
static void move_by_copy(struct job *job, const struct staging *staging, const struct change *change)
{
    const char *beside = arena_format(&job->class_arena, "%s.weft-new", change->path);
    const char *staged = staging_path(&job->class_arena, staging, change->inner);
    struct stat status;
    if (stat(staged, &status) != 0)
        file_fail_errno(job, change->path, "write", errno);
    struct slice bytes = file_map(job, staged);
    unlink(beside);
    int descriptor = open(beside, CREATE_FILE, FILE_MODE);
    int error = descriptor < 0 ? errno : copy_permissions(descriptor, &status);
    if (descriptor >= 0) {
        int write_error = write_and_close(descriptor, bytes);
        error = error ? error : write_error;
    }
    file_unmap(bytes);
    if (!error && rename(beside, change->path) == 0)
        return;
    error = error ? error : errno;
    unlink(beside);
    file_fail_errno(job, change->path, "write", error);
}

static void move_file(struct job *job, const struct staging *staging, const struct change *change)
{
    int result = renameat(staging->descriptor, change->inner, AT_FDCWD, change->path);
    if (result != 0 && errno == ENOENT) {
        make_folders(job, AT_FDCWD, path_folder(slice_of(change->path)));
        result = renameat(staging->descriptor, change->inner, AT_FDCWD, change->path);
    }
    if (result != 0 && errno == EXDEV)
        move_by_copy(job, staging, change);
    else if (result != 0)
        file_fail_errno(job, change->path, "write", errno);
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
    const char *name = arena_text(&job->class_arena, inner);
    return renameat(staging->descriptor, name, staging->folder_descriptor, name) == 0 ? inner : (struct slice){0};
}

static bool starts_folder(struct change *const *changes, size_t i)
{
    return i == 0 || changes[i]->kind != changes[i - 1]->kind ||
           !slice_equals(path_folder(slice_of(changes[i]->path)), path_folder(slice_of(changes[i - 1]->path)));
}

void staging_commit(struct job *job, struct staging *staging)
{
    size_t count = 0;
    struct change **changes = ARENA_NEW(&job->class_arena, struct change *, staging->change_count);
    for (struct change *change = staging->changes; change; change = change->next)
        changes[count++] = change;
    qsort(changes, count, sizeof(struct change *), compare_changes);
    for (size_t i = 0; i < count; i++)
        if (starts_folder(changes, i))
            check_folder(job, path_folder(slice_of(changes[i]->path)));

    struct slice moved = {0};
    for (size_t i = 0; i < count; i++) {
        const struct change *change = changes[i];
        if (change->kind == CHANGE_REMOVE) {
            if (unlink(change->path) != 0 && errno != ENOENT)
                file_fail_errno(job, change->path, "remove this outdated woven class", errno);
        } else if (moved.size == 0 || !slice_starts_with(slice_of(change->inner), moved)) {
            bool may_be_new = change->kind == CHANGE_WRITE && !change->replaces && starts_folder(changes, i);
            moved = may_be_new ? move_new_folder(job, staging, change) : (struct slice){0};
            if (moved.size == 0)
                move_file(job, staging, change);
        }
    }
}
