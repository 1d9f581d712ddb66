/* Builds small classes for the core's suites, and runs the core on them under a trap. */
#ifndef WEFT_TESTS_UNIT_SAMPLES_H
#define WEFT_TESTS_UNIT_SAMPLES_H

#include <stdlib.h>

#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/summary_reader.h"
#include "flow/flow.h"
#include "tests/unit/unit.h"
#include "weaver/explain/explanation.h"
#include "weaver/weave.h"

#define BYTES(...)                                                                                                     \
    ((struct slice){(const char *)(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define U2(number) (uint8_t)((unsigned)(number) >> 8), (uint8_t)(number)
#define ASSERT_TEXT(text, part) CU_ASSERT((text) && strstr((text), (part)))

/* The class being built, and the finished ones that it can see. */
struct samples {
    struct job job;
    struct class_file file;
    struct class_summary *known[600];
    size_t known_count;
    unsigned pause; /* the pool index of `static void Pauses.pause() throws Pausable` */
    struct weaver *weaver;
    struct explanation explanation;
    struct weave_result result;
};

static inline const struct class_summary *samples_find(void *context, struct job *job, struct slice name)
{
    const struct samples *samples = context;
    (void)job;
    for (size_t i = 0; i < samples->known_count; i++)
        if (slice_equals(samples->known[i]->name, name))
            return samples->known[i];
    return NULL;
}

static inline bool samples_runtime_has(void *context, struct job *job, struct slice name)
{
    (void)context;
    (void)job;
    (void)name;
    return false;
}

/* Starts a class with no frames, so that tests need not write any. */
static inline void samples_start_class(struct samples *samples, const char *name, const char *super)
{
    struct arena *arena = &samples->job.lasting_arena;
    class_file_init(&samples->file, &samples->job, ACC_PUBLIC, SLICE_JOIN(arena, slice_of(name)), slice_of(super));
    samples->file.major_version = VERSION_FRAMES - 1;
    samples->pause = pool_add_member(
        &samples->file.pool, (struct member_ref){CONSTANT_METHOD, SLICE("Pauses"), SLICE("pause"), SLICE("()V")});
}

/* Adds a static method that throws Pausable. `handlers` is the exception table without its count. */
static inline void samples_add_method(struct samples *samples, const char *name, const char *descriptor,
                                      struct slice code, struct slice handlers)
{
    struct class_file *file = &samples->file;
    struct buffer body = {.arena = &samples->job.class_arena};
    buffer_append(&body, BYTES(U2(8), U2(8)));
    buffer_u4(&body, code.size);
    buffer_append(&body, code);
    buffer_u2(&body, handlers.size / 8);
    buffer_append(&body, handlers);
    buffer_u2(&body, 0);
    unsigned pausable = pool_add_text(&file->pool, CONSTANT_CLASS, SLICE(PAUSABLE));
    struct member *method =
        class_file_add_member(file, &file->methods, ACC_PUBLIC | ACC_STATIC, slice_of(name), slice_of(descriptor));
    attributes_add(&method->attributes, &file->pool, SLICE("Code"), buffer_slice(&body));
    attributes_add(&method->attributes, &file->pool, SLICE("Exceptions"),
                   SLICE_JOIN(body.arena, BYTES(U2(1), U2(pausable))));
}

/* Makes the class known, and returns its bytes. */
static inline struct slice samples_finish_class(struct samples *samples)
{
    static const struct origin ORIGIN = {.path = "samples", .is_input = true};
    struct slice bytes = class_file_write(&samples->file);
    samples->known[samples->known_count] = summary_read(&samples->job, bytes, &ORIGIN);
    samples->known_count++;
    return bytes;
}

static inline struct samples *samples_new(void)
{
    struct samples *samples = calloc(1, sizeof *samples);
    if (!samples)
        abort();
    job_init(&samples->job);
    job_begin(&samples->job, "Sample.class");
    samples->weaver =
        weaver_new(&samples->job, (struct class_source){samples_find, samples_runtime_has, samples}, RUNTIME_WEFT);
    samples_start_class(samples, OBJECT, OBJECT);
    samples->file.super_class = 0;
    samples_finish_class(samples);
    samples_start_class(samples, "Pauses", OBJECT);
    samples_add_method(samples, "pause", "()V", BYTES(OP_RETURN), SLICE(""));
    samples_finish_class(samples);
    samples_start_class(samples, "Sample", OBJECT);
    return samples;
}

static inline void samples_free(struct samples *samples)
{
    weaver_free(samples->weaver);
    for (size_t i = 0; i < samples->known_count; i++)
        free(samples->known[i]);
    job_release(&samples->job);
    free(samples);
}

/* Weaves the class being built. Returns the first error, or null. */
static inline const char *samples_weave(struct samples *samples)
{
    struct slice bytes = samples_finish_class(samples);
    bool is_sound = weave_class(samples->weaver, samples->known[samples->known_count - 1], bytes, &samples->result,
                                &samples->explanation);
    return is_sound ? NULL : samples->job.diagnostics->message;
}

#endif
