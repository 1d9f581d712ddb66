#include "weaver/emit/loop.h"

#include "analysis/hierarchy/convention.h"

#define ITERATOR_TYPE "L" ITERATOR ";"
#define RUNTIME_METHOD(name, descriptor) MEMBER_REF(CONSTANT_METHOD, THIRD_PROTOCOL_CLASS, name, descriptor)

static const struct member_ref LOOP =
    RUNTIME_METHOD("loop", "(" OBJECT_TYPE ITERATOR_TYPE "I" FIBER_TYPE ")" ITERATOR_TYPE);
static const struct member_ref LOOP_OVER_VIEW =
    RUNTIME_METHOD("loopOverView", "(" OBJECT_TYPE OBJECT_TYPE ITERATOR_TYPE "I" FIBER_TYPE ")" ITERATOR_TYPE);
static const struct member_ref LOOP_OVER_PART =
    RUNTIME_METHOD("loopOverPart", "(Ljava/util/List;III" FIBER_TYPE ")" ITERATOR_TYPE);
static const struct member_ref ITERATOR_OF = RUNTIME_METHOD("iteratorOf", "(" ITERATOR_TYPE ")" ITERATOR_TYPE);
static const struct member_ref TOOK = RUNTIME_METHOD("took", "(" ITERATOR_TYPE OBJECT_TYPE ")" OBJECT_TYPE);

/* Beside the view, in what the runtime is told. */
enum { LOOP_REMOVES = 8 };

static void emit_opening(struct emitter *emitter, const struct loop *loop, uint32_t index)
{
    struct assembler *out = &emitter->out;
    if (loop->view != VIEW_SUBLIST) {
        emit_op(out, OP_DUP);
        emit_insn(out, emitter->flow->insns[index]); /* [map,] collection, iterator */
    }
    if (index != loop->call)
        return;
    emit_int(out, (int32_t)loop->view | (loop->removes ? LOOP_REMOVES : 0));
    emit_on_fiber(&emitter->code, OP_INVOKESTATIC,
                  loop->view == VIEW_SUBLIST  ? &LOOP_OVER_PART
                  : loop_start(loop) != index ? &LOOP_OVER_VIEW
                                              : &LOOP);
}

void emit_loop_call(struct emitter *emitter, const struct loop *loop, uint32_t index)
{
    struct assembler *out = &emitter->out;
    struct insn call = emitter->flow->insns[index];
    emitter_needs_stack(emitter, emitter->plan->loop_stack);
    if (index == loop_start(loop) || index == loop->call) {
        emit_opening(emitter, loop, index);
        return;
    }
    bool takes = slice_equals(pool_member(out->pool, (unsigned)call.operand).name, SLICE("next"));
    if (takes)
        emit_op(out, OP_DUP);
    emit_member(out, OP_INVOKESTATIC, &ITERATOR_OF);
    emit_insn(out, call); /* [loop,] result */
    if (takes)
        emit_member(out, OP_INVOKESTATIC, &TOOK);
}
