/* Descriptors, the twin convention, state shapes, and how names are worded. */
#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "tests/unit/samples.h"

TEST(a_method_descriptor_splits_into_its_types)
{
    struct samples *samples = samples_new();
    struct method_type type = method_type_parse(&samples->job.class_arena, SLICE("(J[[La)b;D)[I"));
    CU_ASSERT_EQUAL_FATAL(type.parameter_count, 3);
    CU_ASSERT_EQUAL(type.parameter_slots, 5);
    CU_ASSERT(slice_equals(type.parameters[1], SLICE("[[La)b;")));
    CU_ASSERT(slice_equals(type.result, SLICE("[I")));
    samples_free(samples);
}

TEST(a_twin_ends_in_a_fiber)
{
    struct samples *samples = samples_new();
    struct slice twin = descriptor_to_twin(&samples->job.class_arena, SLICE("(La)b;)V"));
    CU_ASSERT(slice_equals(twin, SLICE("(La)b;" FIBER_TYPE ")V")));
    CU_ASSERT(descriptor_is_twin(twin));
    CU_ASSERT(slice_equals(descriptor_to_plain(&samples->job.class_arena, twin), SLICE("(La)b;)V")));
    CU_ASSERT_FALSE(descriptor_is_twin(SLICE("([" FIBER_TYPE ")V")));
    CU_ASSERT_FALSE(descriptor_is_twin(SLICE("(" FIBER_TYPE "I)V")));
    CU_ASSERT_FALSE(descriptor_is_twin(SLICE("()" FIBER_TYPE)));
    samples_free(samples);
}

TEST(a_shape_has_one_spelling)
{
    static const char *const WRONG[] = {"", "O1", "O0", "IO", "O02", "X", "O2I ", "O99999999999"};
    struct samples *samples = samples_new();
    struct generated_class class;
    CU_ASSERT_FATAL(weave_state_class(samples->weaver, SLICE("O2ILD3F"), &class));
    CU_ASSERT(slice_equals(class.name, SLICE("kilim/S_O2ILD3F")));
    struct class_file file;
    class_file_read(&file, &samples->job, class.bytes);
    CU_ASSERT_EQUAL_FATAL(file.fields.count, 8);
    CU_ASSERT(slice_equals(pool_utf8(&file.pool, file.fields.items[3].name), SLICE("f3")));
    CU_ASSERT(slice_equals(pool_utf8(&file.pool, file.fields.items[3].descriptor), SLICE("J")));
    for (size_t i = 0; i < sizeof WRONG / sizeof *WRONG; i++)
        CU_ASSERT_FALSE(weave_state_class(samples->weaver, slice_of(WRONG[i]), &class));
    samples_free(samples);
}

TEST(names_are_worded_as_in_source)
{
    struct samples *samples = samples_new();
    struct job *job = &samples->job;
    CU_ASSERT_STRING_EQUAL(wording_method(job, SLICE("a/B"), SLICE("c"), SLICE("(Z[[Ljava/lang/String;)V")),
                           "B.c(boolean, String[][])");
    CU_ASSERT_STRING_EQUAL(wording_full_class(job, SLICE("a/\xc3\xa9\xed\xa0\xb5\xed\xb0\x80")),
                           "a.\xc3\xa9\xf0\x9d\x90\x80");
    CU_ASSERT_STRING_EQUAL(wording_text(job, SLICE("a\x1b[m\xff")), "a?[m?");
    samples_free(samples);
}
