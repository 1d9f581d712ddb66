#include "weaver/command/process/argfile.h"

#include "support/buffer.h"
#include "tests/unit/unit.h"

struct splitting {
    struct slice text;
    struct buffer joined;
};

static void split(struct job *job, void *context)
{
    struct splitting *splitting = context;
    argument_list arguments = {0};
    argfile_split(job, "arguments", splitting->text, &arguments);
    for (size_t i = 0; i < arguments.count; i++)
        buffer_format(&splitting->joined, "<%s>", arguments.items[i]);
}

TEST(splits_as_javac_does)
{
    static const char *const cases[][2] = {
        {"", ""},
        {" a\tb\fc\r\nd\re\n", "<a><b><c><d><e>"},
        {"\xef\xbb\xbf-q", "<-q>"},
        {"# all\r\na #rest\nb#c", "<a><b#c>"},
        {"\"a b\" 'c \"d' e\"f g\"h \"\"", "<a b><c \"d><ef gh><>"},
        {"a\\b \"a\\\\b\\n\\t\\\"\\q\"", "<a\\b><a\\b\n\t\"q>"},
        {"\"a:\\\r\n    b\"", "<a:b>"},
        {"\"open\nnext 'end\\", "<open><next><end>"},
        {"@other *", "<@other><*>"},
    };
    struct job job;
    job_init(&job);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct splitting splitting = {slice_of(cases[i][0]), {.arena = &job.class_arena}};
        CU_ASSERT(job_try(&job, split, &splitting));
        CU_ASSERT_STRING_EQUAL(buffer_text(&splitting.joined), cases[i][1]);
    }
    job_release(&job);
}

TEST(a_zero_byte_is_refused_and_does_not_end_the_text)
{
    struct job job;
    job_init(&job);
    CU_ASSERT_FALSE(job_try(&job, split, &(struct splitting){SLICE("-\0q\0"), {.arena = &job.class_arena}}));
    CU_ASSERT(job.diagnostics && strstr(job.diagnostics->message, "UTF-8"));
    job_release(&job);
}
