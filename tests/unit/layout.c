#include "analysis/input/layout.h"

#include "support/job.h"
#include "tests/unit/unit.h"

TEST(a_class_path_is_utf8_and_stays_inside_its_folder)
{
    const struct slice refused[] = {SLICE(""),     SLICE("/a"),    SLICE("a/"),   SLICE("a//b"),
                                    SLICE("../a"), SLICE("a/./b"), SLICE("a\0b"), SLICE("a\xc0\x80")};
    struct job job;
    job_init(&job);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        CU_ASSERT_PTR_NULL(layout_class_path(&job.class_arena, refused[i]));
    CU_ASSERT_STRING_EQUAL(layout_class_path(&job.class_arena, SLICE("é/\xed\xa0\xb5\xed\xb2\xb3$1")), "é/𝒳$1.class");
    job_release(&job);
}

static bool is_prefix(struct class_prefix prefix, const char *whole, const char *root, unsigned release)
{
    return slice_equals(prefix.whole, slice_of(whole)) && slice_equals(prefix.root, slice_of(root)) &&
           prefix.release == release;
}

TEST(a_prefix_is_a_root_and_a_release)
{
    CU_ASSERT(is_prefix(layout_prefix(SLICE("x/META-INF/versions/11/")), "x/META-INF/versions/11/", "x/", 11));
    CU_ASSERT(is_prefix(layout_prefix(SLICE("META-INF/versions/9/x/")), "META-INF/versions/9/x/",
                        "META-INF/versions/9/x/", 0));
    CU_ASSERT(
        is_prefix(layout_standard_prefix(SLICE("META-INF/versions/9/../A.class")), "META-INF/versions/9/", "", 9));
    CU_ASSERT(is_prefix(layout_standard_prefix(SLICE("META-INF/versions/../A.class")), "", "", 0));
    CU_ASSERT(is_prefix(layout_standard_prefix(SLICE("BOOT-INF/classes/a/B.class")), "BOOT-INF/classes/",
                        "BOOT-INF/classes/", 0));
}

TEST(a_signature_lies_directly_in_meta_inf)
{
    CU_ASSERT(layout_is_signature(SLICE("META-INF/A.SF")) && layout_is_signature(SLICE("meta-inf/a.ec")));
    CU_ASSERT(layout_is_signature(SLICE("META-INF/SIG-A")));
    CU_ASSERT_FALSE(layout_is_signature(SLICE("META-INF/keys/a.rsa")) || layout_is_signature(SLICE("a.RSA")));
}
