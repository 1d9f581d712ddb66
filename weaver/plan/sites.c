#include "weaver/plan/sites.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "weaver/plan/dispatch.h"
#include "weaver/plan/loop_tail.h"

struct finder {
    struct plan *plan;
    struct survey *survey;
    struct flow *flow;
    size_t surveyed;
    struct state state;
    bool allocates_late;
};

static void refuse_monitor(const struct finder *finder, const struct insn *call, const struct insn *entry)
{
    struct survey *survey = finder->survey;
    struct job *job = survey->job;
    struct place place = summary_place(job, survey->summary, call->line);
    struct member_ref callee = pool_member(&survey->file->pool, (unsigned)call->operand);
    job_report(job, SEVERITY_ERROR, place, "%s calls the pausable '%s' while it holds a monitor",
               survey_subject(survey, finder->surveyed),
               wording_method(job, callee.owner, callee.name, callee.descriptor));
    job_report(job, SEVERITY_NOTE, summary_place(job, survey->summary, (entry ? entry : finder->flow->insns)->line),
               "the %s is synchronized, and a monitor stays with the thread when a method pauses",
               entry ? "block" : "method");
    job_report(job, SEVERITY_HELP, place,
               "move the call out of the synchronized code, or use a lock that a task can hold");
}

static const struct insn *last_monitor_entry(const struct flow *flow, uint32_t index)
{
    while (index > 0 && flow->insns[index].op != OP_MONITORENTER)
        index--;
    return &flow->insns[index];
}

static bool pauses(const struct finder *finder, const struct insn *insn)
{
    return opcode_is_call(insn->op) && survey_callee(finder->survey, (unsigned)insn->operand).kind == CALLEE_PAUSABLE;
}

static void add_site(struct finder *finder, const struct block *block, uint32_t index)
{
    struct flow *flow = finder->flow;
    struct site site = {.insn = index, .block = block, .state = state_snapshot(flow, &finder->state)};
    site.callee = flow_callee_signature(flow, &flow->insns[index]);
    site.has_receiver = flow->insns[index].op != OP_INVOKESTATIC;
    site.tests_receiver =
        call_may_be_intercepted(finder->survey, flow->insns[index].op, (unsigned)flow->insns[index].operand);
    site.waiting = site.state.depth - site.callee->slots - site.has_receiver;
    if (site.callee->slots + site.has_receiver >= MAX_PARAMETER_SLOTS)
        flow_fail(flow, "calls a pausable method that has no parameter slot left for the fiber");
    for (unsigned slot = 0; slot < flow->code.max_locals + site.state.depth; slot++)
        if (type_tag(site.state.slots[slot].type) == TYPE_UNINITIALISED)
            finder->plan->is_allocated_late[type_number(site.state.slots[slot].type)] = finder->allocates_late = true;
    *LIST_ADD(flow->arena, finder->plan->sites) = site;
}

static void find_calls(struct finder *finder, const struct block *block)
{
    struct flow *flow = finder->flow;
    unsigned monitors = block->monitors;
    uint32_t stepped = block->first;
    for (uint32_t index = block->first; index < block->end; index++) {
        const struct insn *insn = &flow->insns[index];
        monitors = flow->has_monitors ? monitors_after(insn, monitors) : 0;
        finder->plan->overwrites_this |= !flow->is_static && opcode_is_store(insn->op) && insn->operand == 0;
        if (!pauses(finder, insn))
            continue;
        if (monitors > 0 || (flow->method->access & ACC_SYNCHRONIZED))
            refuse_monitor(finder, insn, monitors > 0 ? last_monitor_entry(flow, index) : NULL);
        if (stepped == block->first)
            state_copy(flow, &finder->state, &block->entry);
        while (stepped < index)
            state_step(flow, &finder->state, stepped++);
        add_site(finder, block, index);
        state_step(flow, &finder->state, stepped++);
    }
}

static bool is_late(const struct plan *plan, struct value value)
{
    return type_tag(value.type) == TYPE_UNINITIALISED && plan->is_allocated_late[type_number(value.type)];
}

static bool uses_late_object(const struct finder *finder, const struct insn *insn)
{
    struct flow *flow = finder->flow;
    const struct value *top = state_stack(flow, &finder->state) + finder->state.depth;
    if (insn->op == OP_INVOKESPECIAL)
        return is_late(finder->plan, *(top - flow_callee_signature(flow, insn)->slots - 1));
    if (insn->op == OP_MONITORENTER && is_late(finder->plan, top[-1]))
        flow_fail(flow, "locks an object before its constructor runs, and pauses before that too: lock it afterwards");
    bool found = false;
    for (size_t i = 0; opcode_has_target(insn->op) && OPCODES[insn->op].pops[i] == 'A'; i++)
        found |= is_late(finder->plan, *(top - 1 - i));
    return found;
}

static void find_late_uses(struct finder *finder, const struct block *block)
{
    struct flow *flow = finder->flow;
    state_copy(flow, &finder->state, &block->entry);
    for (uint32_t index = block->first; index < block->end; state_step(flow, &finder->state, index++)) {
        if (uses_late_object(finder, &flow->insns[index])) {
            struct late_use use = {index, state_snapshot(flow, &finder->state)};
            *LIST_ADD(flow->arena, finder->plan->late_uses) = use;
        }
    }
}

/* Walks backwards, as liveness does. */
static void find_live_locals(struct plan *plan, struct flow *flow)
{
    uint64_t *live = ARENA_NEW(flow->arena, uint64_t, live_words(flow));
    const struct block *block = NULL;
    uint32_t index = 0;
    for (size_t i = plan->sites.count; i-- > 0;) {
        struct site *site = &plan->sites.items[i];
        if (!block || site->block != block) {
            block = site->block;
            index = block->end;
            live_after_block(flow, block, live);
        }
        while (index > site->insn)
            live_step_back(&flow->insns[--index], live);
        flow_spend(flow, block->handlers.count * live_words(flow), live_words(flow));
        uint64_t *at_site = arena_copy(flow->arena, live, live_words(flow), sizeof *live);
        live_add_handlers(flow, block, at_site);
        site->live = at_site;
    }
}

void plan_find_sites(struct plan *plan, struct survey *survey, struct flow *flow, size_t surveyed)
{
    struct finder finder = {plan, survey, flow, surveyed, state_new(flow), false};
    plan->is_allocated_late = ARENA_NEW(flow->arena, bool, flow->insn_count);
    for (size_t i = 0; i < flow->block_count; i++)
        if (flow->blocks[i].entry.slots)
            find_calls(&finder, &flow->blocks[i]);
    for (size_t i = 0; i < flow->block_count && finder.allocates_late; i++)
        if (flow->blocks[i].entry.slots)
            find_late_uses(&finder, &flow->blocks[i]);
    for (size_t i = 0; i < plan->sites.count && !finder.allocates_late; i++)
        plan->sites.items[i].tail_end = loop_tail_end(flow, plan->sites.items[i].insn);
    find_live_locals(plan, flow);
    plan->site_at = ARENA_NEW(flow->arena, const struct site *, flow->insn_count);
    for (size_t i = 0; i < plan->sites.count; i++)
        plan->site_at[plan->sites.items[i].insn] = &plan->sites.items[i];
}
