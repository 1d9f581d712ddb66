/* Looks classes up in any bytes taken as a JDK image. The first argument is the corpus, which it seeds. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/input/jimage.h"
#include "tests/unit/small_image.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    struct job job;
    job_init(&job);
    FILE *seed = *count > 1 ? fopen(arena_format(&job.class_arena, "%s/seed", (*arguments)[1]), "wb") : NULL;
    if (seed) {
        struct slice bytes = small_image(&job.class_arena);
        fwrite(bytes.at, 1, bytes.size, seed);
        fclose(seed);
    }
    job_release(&job);
    return 0;
}

struct query {
    struct slice image;
    const char *path;
};

static void look_up(struct job *job, void *context)
{
    const struct query *query = context;
    struct jimage image = jimage_open(job, "modules", query->image);
    struct slice module;
    struct slice bytes;
    if (jimage_find(job, &image, slice_of(query->path), &module, &bytes))
        slice_hash(bytes, slice_hash(module, 0)); /* lets the sanitizer see every byte */
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"p/q/Plain.class", "p/q/Packed.class", "p/q/Absent.class", "Top.class"};
    struct job job;
    job_init(&job);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        job_begin(&job, NULL);
        if (!job_try(&job, look_up, &(struct query){{(const char *)data, size}, paths[i]}) && job.error_count == 0)
            abort();
    }
    job_release(&job);
    return 0;
}
