#include "weaver/convert/fold.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/kilim_members.h"
#include "analysis/hierarchy/resolution.h"

static const struct member_ref CURRENT_TASK = MEMBER_REF(CONSTANT_METHOD, TASK, "getCurrentTask", "()L" TASK ";");

enum { NO_SLOT = -1 };

enum fate {
    FATE_UNREACHED,
    FATE_KEPT,
    FATE_DROPPED,
    FATE_JUMP, /* a switch on a folded constant, which is now a goto */
};

struct folder {
    struct unweaver *unweaver;
    struct flow *flow;
    int32_t fiber; /* the slot that the code loads the fiber from */
    uint8_t *fates;
    struct indexes pending;
};

/* Past the end there is a nop, which matches nothing. */
static struct insn insn_at(const struct folder *folder, uint32_t index)
{
    return index < folder->flow->insn_count ? folder->flow->insns[index] : (struct insn){.op = OP_NOP};
}

static bool uses_fiber(const struct folder *folder, uint32_t index, enum opcode op, const char *name)
{
    struct insn insn = insn_at(folder, index);
    if (insn.op != op)
        return false;
    struct member_ref ref = pool_member(&folder->unweaver->file->pool, (unsigned)insn.operand);
    return slice_equals(ref.owner, SLICE(FIBER)) && slice_equals(ref.name, slice_of(name));
}

static noreturn void refuse(const struct folder *folder, uint32_t index)
{
    flow_fail(folder->flow, "uses its fiber at offset %u in a way that Kilim 2.0 does not, so it cannot be converted",
              insn_at(folder, index).offset);
}

static void reach(struct folder *folder, uint32_t index)
{
    *LIST_ADD(folder->flow->arena, folder->pending) = index;
}

/* The instruction before `index` gives 0, and the one at `index` switches on that. */
static void fold_switch(struct folder *folder, uint32_t index)
{
    struct flow *flow = folder->flow;
    if (OPCODES[insn_at(folder, index).op].control != CONTROL_SWITCH)
        refuse(folder, index - 1);
    struct insn *insn = &flow->insns[index];
    const struct switch_table *table = &flow->switches.items[insn->operand];
    size_t chosen = 0;
    while (chosen < table->count && table->keys[chosen] != 0)
        chosen++;
    insn->op = OP_GOTO;
    insn->operand = (int32_t)table->targets[chosen];
    folder->fates[index - 1] = FATE_DROPPED;
    folder->fates[index] = FATE_JUMP;
    reach(folder, (uint32_t)insn->operand);
}

/* The call that a shim makes; any other call as it is. */
static struct insn past_shim(const struct folder *folder, struct insn call)
{
    const struct unweaver *unweaver = folder->unweaver;
    const struct class_file *file = unweaver->file;
    struct member_ref ref = pool_member(&file->pool, (unsigned)call.operand);
    if (!slice_starts_with(ref.name, SLICE(KILIM_SHIM_PREFIX)) || !slice_equals(ref.owner, file->name))
        return call;
    flow_spend(folder->flow, unweaver->shims.count, 0);
    for (size_t i = 0; i < unweaver->shims.count; i++) {
        struct code code;
        if (!slice_equals(pool_utf8(&file->pool, unweaver->shims.items[i].name), ref.name) ||
            !code_read(&code, file, &unweaver->shims.items[i], folder->flow->arena))
            continue;
        flow_spend(folder->flow, code.bytes.size, 0);
        for (struct reader reader = code_reader(&code, file->job); !reader_done(&reader);) {
            struct insn insn = insn_read(&reader);
            if (opcode_is_call(insn.op))
                return insn;
        }
    }
    flow_fail(folder->flow, "calls a shim of Kilim's that its class does not have");
}

/* The survey takes any other call into a missing class for a plain one. */
static void require_callee(const struct folder *folder, struct member_ref ref, unsigned line)
{
    struct job *job = folder->unweaver->job;
    struct hierarchy *hierarchy = folder->unweaver->hierarchy;
    struct callee callee = resolve_call(hierarchy, ref.owner, method_key(ref.name, ref.descriptor));
    if (callee.kind != CALLEE_UNKNOWN)
        return;
    struct place place = summary_place(job, hierarchy->focus->summary, line);
    job_report(job, SEVERITY_ERROR, place, "cannot find class '%s'", wording_full_class(job, callee.missing->name));
    job_report(job, SEVERITY_NOTE, place, "converting '%s' needs it, since it calls the pausable '%s'",
               wording_full_class(job, folder->unweaver->file->name),
               wording_method(job, ref.owner, ref.name, ref.descriptor));
    job_report(job, SEVERITY_HELP, place, "add its jar or folder to -cp or CLASSPATH");
    job_unwind(job);
}

static void call_plain_form(struct folder *folder, uint32_t index)
{
    struct pool *pool = &folder->unweaver->file->pool;
    if (!opcode_is_call(insn_at(folder, index).op))
        refuse(folder, index - 1);
    struct insn *insn = &folder->flow->insns[index];
    struct insn call = past_shim(folder, *insn);
    struct member_ref ref = plain_reference(folder->unweaver, pool_member(pool, (unsigned)call.operand));
    if (call.op == OP_INVOKEINTERFACE && ref.tag == CONSTANT_METHOD)
        call.op = OP_INVOKEVIRTUAL;
    require_callee(folder, ref, insn->line);
    unsigned slots = method_type_parse(folder->flow->arena, ref.descriptor).parameter_slots + 1;
    insn->op = call.op;
    insn->operand = (int32_t)pool_add_member(pool, ref);
    insn->extra = (int16_t)(call.op == OP_INVOKEINTERFACE ? slots : 0);
    folder->fates[index - 1] = FATE_DROPPED;
    folder->fates[index] = FATE_KEPT;
    reach(folder, index + 1);
}

/* The instruction at `index` takes the fiber from the stack. */
static void fold_use(struct folder *folder, uint32_t index)
{
    if (uses_fiber(folder, index, OP_INVOKEVIRTUAL, "down")) {
        call_plain_form(folder, index + 1);
    } else if (uses_fiber(folder, index, OP_GETFIELD, "task")) {
        struct insn *insn = &folder->flow->insns[index];
        insn->op = OP_INVOKESTATIC;
        insn->operand = (int32_t)pool_add_static_member(&folder->unweaver->file->pool, &CURRENT_TASK);
        folder->fates[index] = FATE_KEPT;
        reach(folder, index + 1);
    } else if (uses_fiber(folder, index, OP_INVOKEVIRTUAL, "up") ||
               uses_fiber(folder, index, OP_INVOKEVIRTUAL, "upEx") || uses_fiber(folder, index, OP_GETFIELD, "pc")) {
        fold_switch(folder, index + 1);
    } else {
        refuse(folder, index - 1);
    }
}

/* A twin that needs its fiber starts by loading it, from a slot that the source had not yet written. If the source
 * uses that slot later, the fiber moves past all of its locals. If nothing pauses, the fiber may just stay on the
 * stack.
 *
 *     aload fiber; [dup]; [astore other]; [getfield pc; tableswitch] */
static void fold_prelude(struct folder *folder)
{
    uint32_t index = 0;
    struct insn first = insn_at(folder, index);
    if (first.op == OP_ALOAD && (unsigned)first.operand + 1 == folder->flow->parameter_slots) {
        folder->fiber = first.operand;
        index += insn_at(folder, 1).op == OP_DUP ? 2 : 1;
        if (insn_at(folder, index).op == OP_ASTORE)
            folder->fiber = insn_at(folder, index++).operand;
        memset(folder->fates, FATE_DROPPED, index);
        folder->flow->code.max_locals = (unsigned)folder->fiber;
    }
    if (index > 0 && uses_fiber(folder, index, OP_GETFIELD, "pc"))
        fold_switch(folder, index + 1);
    else
        reach(folder, index);
}

static void visit(struct folder *folder, uint32_t index)
{
    const struct flow *flow = folder->flow;
    if (index == flow->insn_count)
        flow_fail(flow, "runs past the end of its code");
    if (folder->fates[index] != FATE_UNREACHED)
        return;
    const struct insn *insn = &flow->insns[index];
    if (insn->op == OP_ALOAD && insn->operand == folder->fiber) {
        folder->fates[index] = FATE_DROPPED;
        fold_use(folder, index + 1);
        return;
    }
    folder->fates[index] = FATE_KEPT;
    if (OPCODES[insn->op].operands == OPERANDS_TARGET)
        reach(folder, (uint32_t)insn->operand);
    if (OPCODES[insn->op].control == CONTROL_SWITCH)
        for (size_t i = 0; i <= flow->switches.items[insn->operand].count; i++)
            reach(folder, flow->switches.items[insn->operand].targets[i]);
    if (opcode_falls_through(insn->op) || insn->op == OP_JSR)
        reach(folder, index + 1);
}

static bool covers_source(const struct folder *folder, const struct handler *handler)
{
    flow_spend(folder->flow, handler->end - handler->start, 0);
    for (uint32_t index = handler->start; index < handler->end; index++)
        if (folder->fates[index] == FATE_KEPT && folder->flow->insns[index].op != OP_NOP)
            return true;
    return false;
}

static void visit_all(struct folder *folder)
{
    const struct flow *flow = folder->flow;
    while (folder->pending.count > 0) {
        while (folder->pending.count > 0)
            visit(folder, folder->pending.items[--folder->pending.count]);
        flow_spend(folder->flow, flow->handlers.count, 0);
        for (size_t i = 0; i < flow->handlers.count; i++) {
            const struct handler *handler = &flow->handlers.items[i];
            if (folder->fates[handler->target] == FATE_UNREACHED && covers_source(folder, handler))
                reach(folder, handler->target);
        }
    }
}

/* Kilim names Throwable where the source caught anything. HotSpot needs the difference, to pair up monitors. */
static void keep_handlers(const struct folder *folder)
{
    struct flow *flow = folder->flow;
    size_t kept = 0;
    for (size_t i = 0; i < flow->handlers.count; i++) {
        struct handler handler = flow->handlers.items[i];
        if (handler.catch_type != 0 &&
            slice_equals(pool_class(&folder->unweaver->file->pool, handler.catch_type), SLICE("java/lang/Throwable")))
            handler.catch_type = 0;
        if (covers_source(folder, &handler))
            flow->handlers.items[kept++] = handler;
    }
    flow->handlers.count = kept;
}

/* A folded switch almost always jumps to the next instruction that stays, and then it goes too. */
static void clear_the_rest(const struct folder *folder)
{
    struct flow *flow = folder->flow;
    uint32_t next = (uint32_t)flow->insn_count;
    for (uint32_t index = next; index-- > 0;) {
        struct insn *insn = &flow->insns[index];
        bool is_needed = folder->fates[index] == FATE_JUMP
                             ? (uint32_t)insn->operand <= index || (uint32_t)insn->operand > next
                             : folder->fates[index] == FATE_KEPT;
        if (is_needed)
            next = index;
        else
            insn->op = OP_NOP;
    }
}

void fold_twin(struct unweaver *unweaver, struct flow *flow)
{
    struct folder folder = {unweaver, flow, NO_SLOT, ARENA_NEW(flow->arena, uint8_t, flow->insn_count), {0}};
    fold_prelude(&folder);
    visit_all(&folder);
    keep_handlers(&folder);
    clear_the_rest(&folder);
}
