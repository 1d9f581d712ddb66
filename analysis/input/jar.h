/* Reads a jar that lies in memory. libzip finds an entry's data, and libdeflate inflates it outside libzip's lock.
 *
 *     launch script | entries | central directory | end record
 *
 * libzip builds every entry before it gives the first, which takes 15 ms for rt.jar. So opening a jar only indexes its
 * names, and a jar that is merely searched gives its ordinary entries straight from its directory. */
#ifndef WEFT_ANALYSIS_INPUT_JAR_H
#define WEFT_ANALYSIS_INPUT_JAR_H

#include <pthread.h>
#include <zip.h>

#include "analysis/input/jar_directory.h"

struct jar {
    const char *path; /* for messages */
    struct slice bytes;
    struct jar_directory directory;
    bool is_read_whole;
    pthread_mutex_t lock; /* guards the rest */
    zip_t *zip;           /* null until it is needed */
};

/* Starts on a zeroed jar, which borrows the path and the bytes. Unwinds if they are no jar. */
void jar_open(struct job *job, struct arena *arena, struct jar *jar, const char *path, struct slice bytes);

/* Also for a jar that is still zeroed, or that failed to open. */
void jar_close(struct jar *jar);

/* "lib.jar!/shop/Cart.class" */
char *jar_describe(struct arena *arena, const struct jar *jar, struct slice name);

/* An entry's contents, in the jar's bytes or the job's class arena. Any thread may call it. Unwinds if they are corrupt
 * or too large. */
struct slice jar_read(struct job *job, struct jar *jar, size_t index, unsigned limit_mib);

/* Opens the jar in libzip through a source, which it takes over. A null source means that memory ran out. */
zip_t *jar_open_source(struct job *job, const struct jar *jar, zip_source_t *source, int flags);

/* Records libzip's error in `path` and unwinds. */
noreturn void jar_fail(struct job *job, const char *path, const char *action, zip_error_t error);

#endif
