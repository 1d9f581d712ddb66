#include "weaver/command/process/wildcard.h"

#include <ctype.h>

/* Whether a name has a match for a pattern with stars, in any case. */
static bool name_matches(const char *name, const char *pattern)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (tolower((uint8_t)*pattern) == tolower((uint8_t)*name)) {
            name++;
            pattern++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

file_list wildcard_expand(struct job *job, const char *path)
{
    struct arena *arena = &job->class_arena;
    file_list paths = {0};
    const char *pattern = path_name(slice_of(path)).at;
    const char *folder = arena_text(arena, path_folder(slice_of(path)));
    if (strchr(pattern, '*') && file_kind_at(*folder ? folder : ".") == FILE_FOLDER) {
        folder_listing entries = folder_list(job, arena, *folder ? folder : ".");
        for (size_t i = 0; i < entries.count; i++)
            if (entries.items[i].name[0] != '.' && name_matches(entries.items[i].name, pattern))
                *LIST_ADD(arena, paths) = path_join(arena, folder, slice_of(entries.items[i].name));
    }
    if (paths.count == 0)
        *LIST_ADD(arena, paths) = path;
    return paths;
}
