#include "weaver/plan/planner.h"

#include "analysis/hierarchy/convention.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/plan/displacement.h"
#include "weaver/plan/groups.h"
#include "weaver/plan/loops.h"
#include "weaver/plan/losses.h"
#include "weaver/plan/recipes.h"
#include "weaver/plan/sites.h"

/* Loads, constants and casts have no effects, and take the zeros and nulls that stand in for arguments and results. */
static bool only_passes_values(const struct flow *flow, const struct site *site)
{
    for (uint32_t index = 0; index < flow->insn_count; index++) {
        enum opcode op = flow->insns[index].op;
        bool is_harmless =
            index < site->insn ? op <= OP_SIPUSH || opcode_is_load(op) : op >= OP_IRETURN && op <= OP_RETURN;
        if (index != site->insn && op != OP_CHECKCAST && !is_harmless)
            return false;
    }
    return site->waiting == 0;
}

static bool is_runtimes_last_step(struct survey *survey, const struct flow *flow, const struct site *site)
{
    if (survey->hierarchy->runtime != RUNTIME_WEFT || !is_part_of_runtime(survey->hierarchy))
        return false;
    struct declaration callee = survey_callee(survey, (unsigned)flow->insns[site->insn].operand).declaration;
    const struct method_text *text = callee.method->text;
    return summary_method(callee.owner->summary,
                          method_key(text->name, descriptor_to_twin(flow->arena, text->descriptor))) != NULL;
}

static enum frame_use frame_use_of(const struct plan *plan, const struct planner *planner, const struct flow *flow)
{
    const struct site *site = plan->sites.items;
    if (plan->sites.count == 0)
        return FRAME_REPLAYED;
    if (plan->sites.count > 1 || shape_field_count(&site->shape) > 0 || site->block->handlers.count > 0 ||
        !is_runtimes_last_step(planner->recoveries.survey, flow, site))
        return FRAME_SAVED;
    return only_passes_values(flow, site) ? FRAME_REPLAYED : FRAME_STATELESS;
}

bool plan_make(struct plan *plan, struct planner *planner, struct flow *flow, size_t surveyed)
{
    unsigned errors = flow->job->error_count;
    *plan = (struct plan){0};
    plan_find_sites(plan, planner->recoveries.survey, flow, surveyed);
    plan_loops(plan, flow);
    for (size_t i = 0; i < plan->sites.count; i++) {
        struct site *site = &plan->sites.items[i];
        bool follows_site = i > 0 && site[-1].block == site->block;
        plan_recipes(site, flow, &planner->recoveries, follows_site ? site[-1].insn : site->block->first);
    }
    plan->frame_use = frame_use_of(plan, planner, flow);
    plan_find_losses(plan, flow);
    plan_groups(plan, flow, &planner->recoveries);
    plan_padding(plan, flow, &planner->shapes);
    plan_displacements(plan, flow);
    return flow->job->error_count == errors;
}
