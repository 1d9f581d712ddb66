#include "analysis/input/jimage.h"

#include "tests/unit/small_image.h"
#include "tests/unit/unit.h"

struct query {
    struct slice image;
    const char *path;
    struct slice module, bytes;
    bool is_found;
};

static void look_up(struct job *job, void *context)
{
    struct query *query = context;
    struct jimage image = jimage_open(job, "modules", query->image);
    query->is_found = jimage_find(job, &image, slice_of(query->path), &query->module, &query->bytes);
}

TEST(finds_stored_and_compressed_classes_through_their_package)
{
    static const char *const cases[][2] = {{"p/q/Plain.class", "plain"},
                                           {"p/q/Packed.class", "packed"},
                                           {"p/q/Absent.class", NULL},
                                           {"r/Plain.class", NULL},
                                           {"Plain.class", NULL}};
    struct job job;
    job_init(&job);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct query query = {.image = small_image(&job.lasting_arena), .path = cases[i][0]};
        CU_ASSERT(job_try(&job, look_up, &query));
        CU_ASSERT_EQUAL(query.is_found, cases[i][1] != NULL);
        if (cases[i][1])
            CU_ASSERT(slice_equals(query.bytes, slice_of(cases[i][1])) && slice_equals(query.module, SLICE("m")));
    }
    job_release(&job);
}

TEST(every_truncation_is_an_error_that_names_the_image)
{
    struct job job;
    job_init(&job);
    struct slice whole = small_image(&job.lasting_arena);
    for (size_t size = 0; size < whole.size; size++) {
        job_begin(&job, NULL);
        struct query query = {.image = {arena_copy(&job.class_arena, whole.at, size, 1), size},
                              .path = "p/q/Packed.class"};
        CU_ASSERT_FALSE(job_try(&job, look_up, &query));
        CU_ASSERT(job.diagnostics && strcmp(job.diagnostics->place.file, "modules") == 0);
    }
    job_release(&job);
}

TEST(a_changed_byte_gives_an_answer_or_an_error)
{
    struct job job;
    job_init(&job);
    struct slice whole = small_image(&job.lasting_arena);
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        job_begin(&job, NULL);
        uint8_t *bytes = arena_copy(&job.class_arena, whole.at, whole.size, 1);
        bytes[bit / 8] ^= 1U << bit % 8;
        struct query query = {.image = {(const char *)bytes, whole.size}, .path = "p/q/Packed.class"};
        if (!job_try(&job, look_up, &query))
            CU_ASSERT_EQUAL(job.error_count, 1)
        else if (query.is_found)
            CU_ASSERT(query.bytes.size <= UINT16_MAX)
    }
    job_release(&job);
}
