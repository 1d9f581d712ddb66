#include "weaver/command/output/leftovers.h"

#include <stdlib.h>

#include "analysis/classfile/class_file.h"
#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/attempt.h"
#include "analysis/input/layout.h"
#include "analysis/input/limits.h"
#include "support/hash.h"
#include "weaver/command/input/generated.h"
#include "weaver/command/output/staging.h"

/* In a set of paths. */
struct member_of_set {
    UT_hash_handle hh;
};

struct candidate {
    const char *path;
    struct slice own_path;
};

struct search {
    struct container *output;
    file_list files, settled_files;
    struct member_of_set *settled, *folders, *unused;
    LIST(struct candidate) candidates;
    const char *path; /* at hand */
    size_t own_size;  /* of that path without its prefix */
    bool is_certain;  /* every possible user was read */
    file_list leftovers;
};

static struct member_of_set *set_find(struct member_of_set *set, struct slice text)
{
    struct member_of_set *member;
    HASH_FIND(hh, set, text.at, text.size, member);
    return member;
}

static void set_add(struct job *job, struct member_of_set **set, struct slice text)
{
    if (set_find(*set, text))
        return;
    struct member_of_set *member = ARENA_NEW(&job->class_arena, struct member_of_set, 1);
    HASH_ADD_KEYPTR(hh, *set, text.at, text.size, member);
    if (!HASH_ADDED(member))
        job_out_of_memory(job);
}

static struct slice read_at_hand(struct job *job, const struct search *search)
{
    struct slice bytes;
    if (!container_read(job, search->output, slice_of(search->path), LIMIT_CLASS_MIB, &bytes))
        job_unwind(job);
    return bytes;
}

/* Notes the class's own path, unless it is a user's class that only has such a name. */
static void examine_candidate(struct job *job, void *context)
{
    static const struct origin nowhere = {.path = ""};
    struct search *search = context;
    struct slice bytes = read_at_hand(job, search);
    struct class_summary *summary = summary_read(job, bytes, &nowhere);
    bool is_ours = class_is_generated(summary);
    free(summary);
    struct class_file file;
    class_file_read(&file, job, bytes);
    const char *own_path = layout_class_path(&job->class_arena, file.name);
    if (!is_ours || !own_path || !slice_ends_with(slice_of(search->path), slice_of(own_path)))
        job_unwind(job);
    search->own_size = strlen(own_path);
}

static void note_uses(struct job *job, void *context)
{
    struct search *search = context;
    struct class_file file;
    class_file_read(&file, job, read_at_hand(job, search));
    for (unsigned i = 1; i < file.pool.count && search->unused; i++) {
        if (pool_tag(&file.pool, i) != CONSTANT_CLASS)
            continue;
        struct slice name = pool_class(&file.pool, i);
        const char *path = name_may_be_generated(name) ? layout_class_path(&job->class_arena, name) : NULL;
        struct member_of_set *used = path ? set_find(search->unused, slice_of(path)) : NULL;
        if (used && !slice_equals(name, file.name))
            HASH_DEL(search->unused, used);
    }
}

static bool is_open_question(const struct search *search, struct slice path)
{
    return layout_is_class_file(path) && !set_find(search->settled, path);
}

static void list_candidates(struct job *job, struct search *search)
{
    for (size_t i = 0; i < search->files.count; i++) {
        search->path = search->files.items[i];
        struct slice path = slice_of(search->path);
        if (!name_may_be_generated(path) || !is_open_question(search, path) ||
            !attempt_for(job, examine_candidate, search))
            continue;
        struct candidate candidate = {search->path, slice_cut(path, path.size - search->own_size, path.size)};
        *LIST_ADD(&job->class_arena, search->candidates) = candidate;
        set_add(job, &search->unused, candidate.own_path);
        set_add(job, &search->folders, path_folder(path));
    }
}

/* False if a class cannot be read. */
static bool read_users(struct job *job, struct search *search, file_list files, bool are_neighbours)
{
    for (size_t i = 0; i < files.count && search->unused; i++) {
        search->path = files.items[i];
        struct slice path = slice_of(search->path);
        bool is_neighbour = set_find(search->folders, path_folder(path)) != NULL;
        if (is_neighbour == are_neighbours && is_open_question(search, path) && !attempt_for(job, note_uses, search))
            return false;
    }
    return true;
}

static void walk_folder(struct job *job, void *context)
{
    struct search *search = context;
    file_list files = folder_walk(job, &job->class_arena, search->output->path, NULL, STAGING_PREFIX);
    search->is_certain = read_users(job, search, files, false);
}

/* A user is nearly always a neighbour. It may be a later release's class, or have been moved by a shrinker. */
static void search_output(struct job *job, void *context)
{
    struct search *search = context;
    for (size_t i = 0; i < search->settled_files.count; i++)
        set_add(job, &search->settled, slice_of(search->settled_files.items[i]));
    list_candidates(job, search);
    if (!read_users(job, search, search->files, true) || !search->unused)
        return;
    if (search->output->is_jar)
        search->is_certain = read_users(job, search, search->files, false);
    else
        attempt_for(job, walk_folder, search);
    for (size_t i = 0; i < search->candidates.count && search->is_certain; i++)
        if (set_find(search->unused, search->candidates.items[i].own_path))
            *LIST_ADD(&job->class_arena, search->leftovers) = search->candidates.items[i].path;
}

file_list leftovers_find(struct job *job, struct container *output, file_list files, file_list settled)
{
    struct search search = {.output = output, .files = files, .settled_files = settled};
    bool succeeded = job_try(job, search_output, &search);
    HASH_CLEAR(hh, search.settled);
    HASH_CLEAR(hh, search.folders);
    HASH_CLEAR(hh, search.unused);
    if (!succeeded)
        job_unwind(job);
    return search.leftovers;
}
