/* Classes that are broken or past a limit get an error that names the cause. */
#include <stdio.h>

#include "analysis/hierarchy/summary_reader.h"
#include "tests/unit/samples.h"

static void expect_error(struct samples *samples, const char *part)
{
    const char *error = samples_weave(samples);
    ASSERT_TEXT(error, part);
    CU_ASSERT_EQUAL(samples->result.bytes.size, 0);
    samples_free(samples);
}

static void expect_code_error(struct slice code, struct slice handlers, const char *part)
{
    struct samples *samples = samples_new();
    samples_add_method(samples, "run", "()V", code, handlers);
    expect_error(samples, part);
}

static void read_summary(struct job *job, void *context)
{
    free(summary_read(job, *(const struct slice *)context, NULL));
}

static const char *reading_error(struct job *job, struct slice bytes)
{
    return job_try(job, read_summary, &bytes) ? NULL : job->last_diagnostic->message;
}

TEST(every_truncation_is_reported)
{
    struct samples *samples = samples_new();
    samples_add_method(samples, "run", "()V", BYTES(OP_RETURN), SLICE(""));
    struct slice bytes = class_file_write(&samples->file);
    CU_ASSERT_PTR_NULL(reading_error(&samples->job, bytes));
    for (size_t size = 0; size < bytes.size; size++) {
        const char *error =
            reading_error(&samples->job, SLICE_JOIN(&samples->job.class_arena, slice_cut(bytes, 0, size)));
        ASSERT_TEXT(error, "ends early");
    }
    CU_ASSERT_STRING_EQUAL(samples->job.diagnostics->place.file, "Sample.class");
    const char *error = reading_error(&samples->job, SLICE_JOIN(&samples->job.class_arena, bytes, SLICE("x")));
    ASSERT_TEXT(error, "extra bytes");
    samples_free(samples);
}

TEST(a_bad_header_or_pool_is_reported)
{
    struct samples *samples = samples_new();
    const struct {
        struct slice bytes;
        const char *error;
    } cases[] = {
        {SLICE("PK\3\4....."), "not a class file"},
        {BYTES(0xca, 0xfe, 0xba, 0xbe, U2(0), U2(44)), "no class-file version 44"},
        {BYTES(0xca, 0xfe, 0xba, 0xbe, U2(0), U2(52), U2(2), 2, 0, 0), "unknown tag 2"},
        {BYTES(0xca, 0xfe, 0xba, 0xbe, U2(0), U2(52), U2(2), CONSTANT_LONG, U2(0), U2(0), U2(0), U2(0)),
         "middle of a long"},
        {BYTES(0xca, 0xfe, 0xba, 0xbe, U2(0), U2(52), U2(2), CONSTANT_CLASS, U2(1), U2(0), U2(1)), "of the wrong kind"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = reading_error(&samples->job, cases[i].bytes);
        ASSERT_TEXT(error, cases[i].error);
    }
    samples_start_class(samples, "../Escape", OBJECT);
    const char *error = reading_error(&samples->job, class_file_write(&samples->file));
    ASSERT_TEXT(error, "illegal name");
    samples_free(samples);
}

TEST(bad_code_is_reported)
{
    expect_code_error(BYTES(0xfe), SLICE(""), "unknown opcode 254");
    expect_code_error(BYTES(OP_SIPUSH, 0), SLICE(""), "code ends early");
    expect_code_error(BYTES(OP_NOP), SLICE(""), "runs past the end");
    expect_code_error(BYTES(OP_GOTO, U2(1)), SLICE(""), "where no instruction starts");
    expect_code_error(BYTES(OP_POP, OP_RETURN), SLICE(""), "takes more from its operand stack");
    expect_code_error(BYTES(OP_ICONST_0, OP_GOTO, U2(-1)), SLICE(""), "stacks of different sizes");
    expect_code_error(BYTES(OP_ILOAD, 200, OP_RETURN), SLICE(""), "uses local 200");
    expect_code_error(BYTES(OP_ILOAD_0, OP_RETURN), SLICE(""), "has the wrong type");
    expect_code_error(BYTES(OP_WIDE, OP_NOP, 0, 0), SLICE(""), "no wide form");
    expect_code_error(BYTES(OP_RETURN), BYTES(U2(0), U2(0), U2(0), U2(0)), "empty range");
    expect_code_error(BYTES(OP_RET, 0), SLICE(""), "outside any subroutine");
    expect_code_error(BYTES(OP_JSR, U2(4), OP_RETURN, OP_ASTORE_0, OP_JSR, U2(-1), OP_RET, 0), SLICE(""),
                      "calls itself");
}

TEST(subroutines_that_double_at_each_level_are_refused)
{
    struct samples *samples = samples_new();
    struct buffer code = {.arena = &samples->job.class_arena};
    buffer_append(&code, BYTES(OP_JSR, U2(4), OP_RETURN));
    for (int level = 0; level < 40; level++)
        buffer_append(&code, BYTES(OP_ASTORE_0, OP_JSR, U2(8), OP_JSR, U2(5), OP_RET, 0));
    buffer_append(&code, BYTES(OP_ASTORE_0, OP_RET, 0));
    samples_add_method(samples, "run", "()V", buffer_slice(&code), SLICE(""));
    expect_error(samples, "split it");
}

TEST(a_cyclic_hierarchy_is_reported)
{
    struct samples *samples = samples_new();
    samples_start_class(samples, "Hen", "Egg");
    samples_finish_class(samples);
    samples_start_class(samples, "Egg", "Hen");
    expect_error(samples, "'Egg' is its own supertype");
}

TEST(a_hierarchy_past_the_limit_is_refused)
{
    struct samples *samples = samples_new();
    char name[16] = "Pauses";
    for (int depth = 0; depth <= MAX_HIERARCHY_DEPTH; depth++) {
        const char *super = arena_text(&samples->job.class_arena, slice_of(name));
        (void)snprintf(name, sizeof name, "C%d", depth);
        samples_start_class(samples, name, super);
        if (depth < MAX_HIERARCHY_DEPTH)
            samples_finish_class(samples);
    }
    expect_error(samples, "nest more than 512 deep");
}

TEST(a_pool_that_would_overflow_is_refused_with_a_remedy)
{
    struct samples *samples = samples_new();
    samples_add_method(samples, "run", "(I)I", BYTES(OP_INVOKESTATIC, U2(samples->pause), OP_ILOAD_0, OP_IRETURN),
                       SLICE(""));
    for (uint32_t value = 0; samples->file.pool.count < 65530; value++)
        pool_add_integer(&samples->file.pool, value);
    const char *error = samples_weave(samples);
    ASSERT_TEXT(error, "outgrow the constant pool");
    CU_ASSERT_EQUAL(samples->job.error_count, 1);
    CU_ASSERT_EQUAL(samples->job.last_diagnostic->severity, SEVERITY_HELP);
    samples_free(samples);
}

TEST(a_method_that_grows_too_large_to_compile_gets_a_warning)
{
    struct samples *samples = samples_new();
    struct buffer code = {.arena = &samples->job.class_arena};
    for (int call = 0; call < 300; call++)
        buffer_append(&code, BYTES(OP_INVOKESTATIC, U2(samples->pause)));
    buffer_u1(&code, OP_RETURN);
    samples_add_method(samples, "run", "()V", buffer_slice(&code), SLICE(""));
    CU_ASSERT_PTR_NULL(samples_weave(samples));
    const char *message = samples->job.diagnostics ? samples->job.diagnostics->message : NULL;
    ASSERT_TEXT(message, "HotSpot compiles no method over 8000");
    samples_free(samples);
}

static struct samples *newer_class(struct slice code)
{
    struct samples *samples = samples_new();
    samples->file.major_version = VERSION_NEWEST + 1;
    samples_add_method(samples, "run", "()V", code, SLICE(""));
    return samples;
}

static void expect_newer_error(struct samples *samples, const char *text)
{
    const char *error = samples_weave(samples);
    ASSERT_TEXT(error, text);
    const struct diagnostic *note = error ? samples->job.diagnostics->next : NULL;
    CU_ASSERT(note && strstr(note->message, "it has class-file version 72"));
    samples_free(samples);
}

/* Replaces the count of attributes that ends the method's code. */
static void add_code_attribute(struct samples *samples, const char *name)
{
    struct class_file *file = &samples->file;
    struct attribute *code = attributes_find(&file->methods.items[0].attributes, &file->pool, SLICE("Code"));
    unsigned index = pool_add_utf8(&file->pool, slice_of(name));
    code->bytes = SLICE_JOIN(&samples->job.class_arena, slice_cut(code->bytes, 0, code->bytes.size - 2),
                             BYTES(U2(1), U2(index), U2(0), U2(0)));
}

TEST(a_newer_class_is_woven_if_all_of_it_is_known)
{
    struct samples *samples = newer_class(BYTES(OP_RETURN));
    CU_ASSERT_PTR_NULL(samples_weave(samples));
    samples_free(samples);
}

TEST(a_newer_class_is_refused_for_an_unknown_instruction)
{
    expect_newer_error(newer_class(BYTES(0xcb, OP_RETURN)), "unknown opcode 203");
}

TEST(only_a_newer_class_is_refused_for_an_unknown_code_attribute)
{
    struct samples *samples = newer_class(BYTES(OP_RETURN));
    add_code_attribute(samples, "Regions");
    expect_newer_error(samples, "unknown attribute 'Regions'");
    samples = newer_class(BYTES(OP_RETURN));
    samples->file.major_version = VERSION_NEWEST;
    add_code_attribute(samples, "Regions");
    CU_ASSERT_PTR_NULL(samples_weave(samples));
    samples_free(samples);
}
