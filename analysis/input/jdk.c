#include "analysis/input/jdk.h"

#include <unistd.h>

#include "analysis/input/file.h"

static bool try_home(struct arena *arena, const char *home, struct jdk_files *files)
{
    const char *image = path_join(arena, home, SLICE("lib/modules"));
    struct stat status;
    if (stat(image, &status) == 0 && S_ISREG(status.st_mode)) { /* /usr/lib/modules is the kernel's folder */
        files->image = image;
        return true;
    }
    const struct slice libraries[] = {SLICE("jre/lib"), SLICE("lib")};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries && !files->library; i++) {
        const char *library = path_join(arena, home, libraries[i]);
        if (access(path_join(arena, library, SLICE("rt.jar")), F_OK) == 0)
            files->library = library;
    }
    return files->library != NULL;
}

struct jdk_files jdk_locate(struct job *job, struct arena *arena, const char *java_home, const char *search_path)
{
    struct jdk_files files = {0};
    if (java_home && *java_home && try_home(arena, java_home, &files))
        return files;
    struct slice rest = search_path ? slice_of(search_path) : (struct slice){0};
    for (struct slice folder; text_split(&rest, ':', &folder);) {
        const char *command = path_join(arena, arena_text(arena, folder), SLICE("java"));
        const char *java = access(command, X_OK) == 0 ? path_resolve(arena, command) : NULL;
        if (java && try_home(arena, arena_format(arena, "%.*s..", SLICE_ARGS(path_folder(slice_of(java)))), &files))
            return files;
    }
    job_report(job, SEVERITY_ERROR, (struct place){0}, "cannot find a JDK through JAVA_HOME or PATH");
    job_report(job, SEVERITY_HELP, (struct place){0}, "set JAVA_HOME to the folder of a JDK, version 8 or later");
    job_unwind(job);
}
