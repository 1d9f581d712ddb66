/* What the flow analysis and the plan decide to save. */
#include "tests/unit/samples.h"

#define PAUSE OP_INVOKESTATIC, U2(samples->pause)

/* Weaves one method, and checks what each pausing call saves: "(local 0) (local 2) in $S_OI; ...". */
static void expect_saved(struct samples *samples, const char *descriptor, struct slice code, struct slice handlers,
                         const char *expected)
{
    samples_add_method(samples, "run", descriptor, code, handlers);
    const char *error = samples_weave(samples);
    struct buffer text = {.arena = &samples->job.class_arena};
    const struct explained_method *method = samples->explanation.methods.items;
    for (size_t i = 0; !error && i < method->calls.count; i++) {
        const struct explained_call *call = &method->calls.items[i];
        for (size_t j = 0; j < call->saved.count; j++)
            buffer_format(&text, "%s ", call->saved.items[j]);
        buffer_format(&text, "in %s;", call->state_class ? call->state_class : "nothing");
    }
    CU_ASSERT_STRING_EQUAL(error ? error : buffer_text(&text), expected);
    samples_free(samples);
}

TEST(only_live_locals_are_saved_in_field_order)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(JI" OBJECT_TYPE "F)J", BYTES(PAUSE, OP_ALOAD_3, OP_POP, OP_LLOAD_0, OP_LRETURN), SLICE(""),
                 "(local 3) (local 0) in $S_OL;");
}

TEST(a_local_that_is_written_before_it_is_read_is_dead)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)I", BYTES(PAUSE, OP_ICONST_1, OP_ISTORE_0, OP_ILOAD_0, OP_IRETURN), SLICE(""),
                 "in kilim.State;");
}

TEST(constants_are_made_again)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "()I", BYTES(OP_BIPUSH, 7, OP_ISTORE_0, OP_ICONST_2, PAUSE, OP_ILOAD_0, OP_IADD, OP_IRETURN),
                 SLICE(""), "in kilim.State;");
}

TEST(a_constant_that_a_loop_changes_is_saved)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "()V", BYTES(OP_ICONST_0, OP_ISTORE_0, PAUSE, OP_IINC, 0, 1, OP_GOTO, U2(-6)), SLICE(""),
                 "(local 0) in $S_I;");
}

TEST(copies_share_a_field)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)I",
                 BYTES(OP_ILOAD_0, OP_DUP, OP_ISTORE_1, PAUSE, OP_ILOAD_0, OP_IADD, OP_ILOAD_1, OP_IADD, OP_IRETURN),
                 SLICE(""), "(local 0) in $S_I;");
}

TEST(a_copy_ends_when_its_source_changes)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)I", BYTES(OP_ILOAD_0, OP_IINC, 0, 1, PAUSE, OP_ILOAD_0, OP_IADD, OP_IRETURN), SLICE(""),
                 "(local 0) (a waiting operand) in $S_I2;");
}

TEST(a_dead_local_is_no_source_after_an_earlier_resume)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)I", BYTES(OP_ILOAD_0, PAUSE, PAUSE, OP_IRETURN), SLICE(""),
                 "(local 0) in $S_I;(a waiting operand) in $S_I;");
}

TEST(a_local_that_a_handler_reads_is_live_in_its_range)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)I", BYTES(PAUSE, OP_ICONST_0, OP_IRETURN, OP_POP, OP_ILOAD_0, OP_IRETURN),
                 BYTES(U2(0), U2(3), U2(5), U2(0)), "(local 0) in $S_I;");
}

TEST(each_call_of_a_subroutine_gets_its_own_pause)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(I)V",
                 BYTES(OP_JSR, U2(9), OP_ILOAD_0, OP_POP, OP_JSR, U2(4), OP_RETURN, OP_ASTORE_1, PAUSE, OP_RET, 1),
                 SLICE(""), "(local 0) in $S_I;in kilim.State;");
}

TEST(a_pause_after_a_monitor_is_released_is_allowed)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(" OBJECT_TYPE ")V",
                 BYTES(OP_ALOAD_0, OP_MONITORENTER, OP_ALOAD_0, OP_MONITOREXIT, PAUSE, OP_RETURN), SLICE(""),
                 "in kilim.State;");
}

TEST(a_pause_that_may_hold_a_monitor_is_refused)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(" OBJECT_TYPE ")V",
                 BYTES(OP_ALOAD_0, OP_IFNULL, U2(5), OP_ALOAD_0, OP_MONITORENTER, PAUSE, OP_RETURN), SLICE(""),
                 "'Sample.run(Object)' calls the pausable 'Pauses.pause()' while it holds a monitor");
}

TEST(merging_an_absent_class_is_an_error_and_no_guess)
{
    struct samples *samples = samples_new();
    expect_saved(samples, "(LPauses;LAbsent;)" OBJECT_TYPE,
                 BYTES(OP_ALOAD_0, OP_IFNULL, U2(5), OP_ALOAD_1, OP_ASTORE_0, PAUSE, OP_ALOAD_0, OP_ARETURN), SLICE(""),
                 "cannot find class 'Absent'");
}
