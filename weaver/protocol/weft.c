/* The protocol of Weft's own runtime. Fiber.java describes the fields. */
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/protocol/protocol.h"

static const struct member_ref TRANSIT = MEMBER_REF(CONSTANT_FIELD, FIBER, "needsWeftRuntimeProtocol1", "I");
static const struct member_ref FLOOR = MEMBER_REF(CONSTANT_FIELD, FIBER, "floor", "I");
static const struct member_ref REWIND = MEMBER_REF(CONSTANT_METHOD, FIBER, "rewind", "()" STATE_TYPE);
static const struct member_ref RESUMED = MEMBER_REF(CONSTANT_METHOD, FIBER, "resumed", "(I)I");
static const struct member_ref UNWOUND = MEMBER_REF(CONSTANT_METHOD, FIBER, "unwound", "()V");
static const struct member_ref BLOCKING_FIBER =
    MEMBER_REF(CONSTANT_METHOD, PROTOCOL_CLASS, "blockingFiber", "()" FIBER_TYPE);
static const struct member_ref GUARDED_FIBER =
    MEMBER_REF(CONSTANT_METHOD, PROTOCOL_CLASS, "guardedFiber", "()" FIBER_TYPE);
static const struct member_ref CLEAR = MEMBER_REF(CONSTANT_METHOD, STATE, "clear", "()V");

static void push_transit(const struct twin_code *code)
{
    emit_on_fiber(code, OP_GETFIELD, &TRANSIT);
}

static void open_state(const struct twin_code *code, struct state_use *use)
{
    emit_fiber(code);
    emit_indexed(code->out, OP_INVOKESTATIC, state_claim_index(code->out->pool, use));
}

/* Before Java 5, a class can name itself only as an array's component. */
static void emit_own_class(struct assembler *out, const struct class_file *file)
{
    static const struct member_ref CLASS = MEMBER_REF(CONSTANT_METHOD, OBJECT, "getClass", "()Ljava/lang/Class;");
    static const struct member_ref COMPONENT =
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Class", "getComponentType", "()Ljava/lang/Class;");
    if (file->major_version >= VERSION_CLASS_CONSTANTS) {
        emit_insn(out, (struct insn){.op = OP_LDC, .operand = (int32_t)file->this_class});
        return;
    }
    emit_op(out, OP_ICONST_0);
    emit_indexed(out, OP_ANEWARRAY, file->this_class);
    emit_member(out, OP_INVOKEVIRTUAL, &CLASS);
    emit_member(out, OP_INVOKEVIRTUAL, &COMPONENT);
}

/* The state is in the fiber already, and only needs to know whose it is. */
static void close_state(const struct twin_code *code)
{
    static const struct member_ref BELONG =
        MEMBER_REF(CONSTANT_METHOD, STATE, "in", "(Ljava/lang/Class;Ljava/lang/String;)V");
    struct member_ref table = {CONSTANT_FIELD, code->file->name, SLICE(TABLE_NAME), SLICE("Ljava/lang/String;")};
    emit_own_class(code->out, code->file);
    emit_indexed(code->out, OP_GETSTATIC, pool_add_member(code->out->pool, table)); /* state, class, table */
    emit_member(code->out, OP_INVOKEVIRTUAL, &BELONG);
}

static void fetch_state(const struct twin_code *code)
{
    push_transit(code);
    emit_store(code->out, TYPE_INT, code->level_slot);
    emit_on_fiber(code, OP_INVOKEVIRTUAL, &REWIND);
}

static void test_paused_again(const struct twin_code *code)
{
    emit_fiber(code);
    emit_load(code->out, TYPE_INT, code->level_slot);
    emit_member(code->out, OP_INVOKEVIRTUAL, &RESUMED);
}

static void leave(const struct twin_code *code)
{
    emit_fiber(code);
    emit_load(code->out, TYPE_INT, code->level_slot);
    emit_member(code->out, OP_PUTFIELD, &FLOOR);
}

static void unwound(const struct twin_code *code)
{
    emit_on_fiber(code, OP_INVOKEVIRTUAL, &UNWOUND);
}

/* An error may have struck while frames were being saved. The stack may be full, so this calls nothing. */
static void enter_handler(const struct twin_code *code)
{
    emit_fiber(code);
    emit_op(code->out, OP_ICONST_0);
    emit_member(code->out, OP_PUTFIELD, &TRANSIT);
}

static void current_task(const struct twin_code *code, unsigned index)
{
    struct member_ref twin = pool_member(code->out->pool, index);
    twin.descriptor = descriptor_to_twin(code->out->arena, twin.descriptor);
    emit_fiber(code);
    emit_indexed(code->out, OP_INVOKESTATIC, pool_add_member(code->out->pool, twin));
}

static void blocking_fiber(struct assembler *out, const struct survey *survey)
{
    emit_member(out, OP_INVOKESTATIC, is_part_of_runtime(survey->hierarchy) ? &GUARDED_FIBER : &BLOCKING_FIBER);
}

const struct protocol WEFT_PROTOCOL = {
    .has_level = true,
    .has_save_methods = true,
    .watches_locks = true,
    .clear = &CLEAR,
    .test_resuming = push_transit,
    .test_paused = push_transit,
    .test_paused_again = test_paused_again,
    .pass_fiber = emit_fiber,
    .open_state = open_state,
    .close_state = close_state,
    .fetch_state = fetch_state,
    .leave = leave,
    .unwound = unwound,
    .enter_handler = enter_handler,
    .current_task = current_task,
    .blocking_fiber = blocking_fiber,
};
