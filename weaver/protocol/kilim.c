/* The protocol of Kilim 2.0.2's runtime. Its fiber counts the depth: down() before each pausing call, up() after it.
 * up() answers 2 if the call paused, plus 1 if the caller has a saved state. */
#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/protocol/protocol.h"

static const struct member_ref PC = MEMBER_REF(CONSTANT_FIELD, FIBER, "pc", "I");
static const struct member_ref CURRENT_STATE = MEMBER_REF(CONSTANT_FIELD, FIBER, "curState", STATE_TYPE);
static const struct member_ref FIBER_TASK = MEMBER_REF(CONSTANT_FIELD, FIBER, "task", "L" TASK ";");
static const struct member_ref DOWN = MEMBER_REF(CONSTANT_METHOD, FIBER, "down", "()" FIBER_TYPE);
static const struct member_ref UP = MEMBER_REF(CONSTANT_METHOD, FIBER, "up", "()I");
static const struct member_ref UP_AFTER_THROW = MEMBER_REF(CONSTANT_METHOD, FIBER, "upEx", "()I");
static const struct member_ref SET_STATE = MEMBER_REF(CONSTANT_METHOD, FIBER, "setState", "(" STATE_TYPE ")V");
static const struct member_ref SELF = MEMBER_REF(CONSTANT_FIELD, STATE, "self", OBJECT_TYPE);
static const struct member_ref NEW_ERROR =
    MEMBER_REF(CONSTANT_METHOD, "java/lang/Error", "<init>", "(Ljava/lang/String;)V");

static void test_resuming(const struct twin_code *code)
{
    emit_on_fiber(code, OP_GETFIELD, &PC);
}

static void test_paused(const struct twin_code *code)
{
    emit_on_fiber(code, OP_INVOKEVIRTUAL, &UP);
}

static void test_paused_again(const struct twin_code *code)
{
    test_paused(code);
    emit_op(code->out, OP_ICONST_2);
    emit_op(code->out, OP_IAND);
}

static void pass_fiber(const struct twin_code *code)
{
    emit_on_fiber(code, OP_INVOKEVIRTUAL, &DOWN);
}

static void open_state(const struct twin_code *code, struct state_use *use)
{
    struct assembler *out = code->out;
    emit_fiber(code);
    emit_indexed(out, OP_NEW, state_class_index(out->pool, use));
    emit_op(out, OP_DUP);
    emit_indexed(out, OP_INVOKESPECIAL, state_constructor_index(out->pool, use)); /* fiber, state */
    if (!code->is_static) { /* callers that Kilim wove find their receiver here */
        emit_op(out, OP_DUP);
        emit_load(out, TYPE_OBJECT, code->this_slot);
        emit_member(out, OP_PUTFIELD, &SELF);
    }
}

static void close_state(const struct twin_code *code)
{
    emit_member(code->out, OP_INVOKEVIRTUAL, &SET_STATE);
}

static void fetch_state(const struct twin_code *code)
{
    emit_on_fiber(code, OP_GETFIELD, &CURRENT_STATE);
}

/* up() and upEx() drop the state themselves. */
static void nothing(const struct twin_code *code)
{
    (void)code;
}

static void enter_handler(const struct twin_code *code)
{
    emit_on_fiber(code, OP_INVOKEVIRTUAL, &UP_AFTER_THROW);
    emit_op(code->out, OP_POP);
}

static void current_task(const struct twin_code *code, unsigned index)
{
    (void)index; /* its twin there only returns null */
    emit_on_fiber(code, OP_GETFIELD, &FIBER_TASK);
}

/* Kilim's own report would end the JVM, with status 0. */
static void not_woven(struct assembler *out, struct slice class_name)
{
    struct slice dotted = class_name_dotted(out->arena, class_name);
    emit_indexed(out, OP_NEW, pool_add_text(out->pool, CONSTANT_CLASS, NEW_ERROR.owner));
    emit_op(out, OP_DUP);
    emit_string(out, SLICE_JOIN(out->arena, SLICE("the caller of this pausable method of "), dotted,
                                SLICE(" was not woven: run weft on the next class in this stack trace")));
    emit_member(out, OP_INVOKESPECIAL, &NEW_ERROR);
}

const struct protocol KILIM_PROTOCOL = {
    .test_resuming = test_resuming,
    .test_paused = test_paused,
    .test_paused_again = test_paused_again,
    .pass_fiber = pass_fiber,
    .open_state = open_state,
    .close_state = close_state,
    .fetch_state = fetch_state,
    .leave = nothing,
    .unwound = nothing,
    .enter_handler = enter_handler,
    .current_task = current_task,
    .not_woven = not_woven,
};
