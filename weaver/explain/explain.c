#include "weaver/explain/explain.h"

#include "analysis/classfile/debug_tables.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"

static const char *reason_if_plain(const struct survey *survey, struct slice name, struct slice descriptor)
{
    struct job *job = survey->job;
    for (size_t i = 0; i < survey->forwarders.count; i++) {
        const struct forwarder *forwarder = &survey->forwarders.items[i];
        if (slice_equals(forwarder->name, name) && slice_equals(forwarder->descriptor, descriptor))
            return arena_format(&job->class_arena, "it overrides the pausable '%s', so it gets a twin that calls it",
                                declaration_name(job, forwarder->overridden, forwarder->overridden.method->text));
    }
    return descriptor_is_twin(descriptor) ? "its last parameter is a Fiber" : "it does not declare 'throws Pausable'";
}

static const char *reason_for_lambda(const struct survey *survey, const struct method_survey *method)
{
    const struct metafactory *factory = &(method->pausable_use ? method->pausable_use : method->plain_use)->factory;
    return arena_format(&survey->job->class_arena, "it is the body of a lambda for '%s', which is %s",
                        wording_method(survey->job, factory->interface, factory->call_site.name, factory->erased_type),
                        method->is_pausable ? "pausable" : "not");
}

static const char *reason_for(const struct survey *survey, size_t index)
{
    const struct method_survey *method = &survey->methods[index];
    const struct method_summary *summary = &survey->summary->methods[index];
    if (method->pausable_use || method->plain_use)
        return reason_for_lambda(survey, method);
    if (!method->is_pausable)
        return reason_if_plain(survey, method->name, method->descriptor);
    if (summary->text->role != ROLE_DECLARED)
        return summary->access & ACC_BRIDGE ? "it is a bridge to a pausable method"
                                            : "its compiler made it, for code that is pausable";
    if (method->is_woven)
        return "it declares 'throws Pausable'";
    return summary->access & (ACC_ABSTRACT | ACC_NATIVE) ? "it declares 'throws Pausable', and has no code to weave"
                                                         : "it declares 'throws Pausable', and has a twin of its own";
}

void explain_class(struct explanation *explanation, const struct survey *survey)
{
    struct job *job = survey->job;
    const struct class_summary *summary = survey->summary;
    explanation->class_name = wording_full_class(job, summary->name);
    explanation->source_file = summary_place(job, summary, 0).file;
    explanation->runtime = survey->hierarchy->runtime == RUNTIME_KILIM ? "Kilim" : "Weft";
    for (size_t i = 0; i < summary->method_count; i++) {
        const struct method_survey *method = &survey->methods[i];
        struct explained_method explained = {
            .title = wording_method(job, summary->name, method->name, method->descriptor),
            .name = wording_text(job, method->name),
            .enclosing_name = wording_text(job, survey->methods[survey_enclosing_method(survey, i)].name),
            .line = summary->methods[i].line,
            .is_pausable = method->is_pausable,
            .reason = reason_for(survey, i),
        };
        *LIST_ADD(&job->class_arena, explanation->methods) = explained;
    }
}

void explain_locks(struct explanation *explanation, const struct survey *survey, uint64_t key)
{
    for (size_t i = 0; i < survey->summary->method_count; i++) {
        const struct method_survey *method = &survey->methods[i];
        struct slice descriptor =
            method->is_woven ? descriptor_to_twin(&survey->job->class_arena, method->descriptor) : method->descriptor;
        explanation->methods.items[i].routes_locks |= method_key(method->name, descriptor) == key;
    }
}

static const char *local_name(const struct flow *flow, const struct local_variables *variables, unsigned slot,
                              unsigned offset)
{
    const struct local_variable *variable = local_variable_at(variables, slot, offset);
    return variable ? wording_text(flow->job, pool_utf8(&flow->file->pool, variable->name))
                    : arena_format(&flow->job->class_arena, "(local %u)", slot);
}

static bool uses_field(const struct flow *flow, const struct site *site, unsigned field)
{
    for (unsigned slot = 0; slot < site_receiver_slot(flow, site) + site->has_receiver; slot++)
        if (site->recipes[slot].source == SOURCE_FIELD && site->recipes[slot].field == field)
            return true;
    return false;
}

static struct explained_call explain_site(const struct emitter *emitter, const struct local_variables *variables,
                                          const struct site *site)
{
    const struct flow *flow = emitter->flow;
    struct job *job = flow->job;
    const struct insn *insn = &flow->insns[site->insn];
    struct member_ref callee = pool_member(&flow->file->pool, (unsigned)insn->operand);
    struct explained_call call = {
        .offset = insn->offset,
        .line = insn->line,
        .callee = wording_method(job, callee.owner, callee.name, callee.descriptor),
        .state_class = emitter->plan->frame_use == FRAME_SAVED
                           ? wording_full_class(job, emitter_state_class(emitter, site)->name)
                           : NULL,
    };
    for (unsigned field = 0; field < shape_field_count(&site->shape); field++) {
        unsigned slot = site->field_slots[field];
        if (!uses_field(flow, site, field))
            continue;
        const char *name = slot < flow->code.max_locals ? local_name(flow, variables, slot, insn->offset)
                           : slot == flow->code.max_locals + site->waiting ? "(the receiver)"
                                                                           : "(a waiting operand)";
        *LIST_ADD(&job->class_arena, call.saved) = name;
    }
    return call;
}

static void add_edge(struct arena *arena, struct explained_block *from, struct explained_edge edge)
{
    for (size_t i = 0; i < from->edges.count; i++)
        if (from->edges.items[i].block == edge.block && from->edges.items[i].is_exception == edge.is_exception)
            return;
    *LIST_ADD(arena, from->edges) = edge;
}

static struct explained_block explain_block(const struct flow *flow, const struct block *block)
{
    struct arena *arena = &flow->job->class_arena;
    struct explained_block explained = {
        .first_offset = flow->insns[block->first].offset,
        .last_offset = flow->insns[block->end - 1].offset,
        .first_line = flow->insns[block->first].line,
        .is_reachable = block->entry.slots != NULL,
    };
    for (const struct insn *insn = &flow->insns[block->first]; insn < &flow->insns[block->end]; insn++) {
        explained.first_line = insn->line < explained.first_line ? insn->line : explained.first_line;
        explained.last_line = insn->line > explained.last_line ? insn->line : explained.last_line;
    }
    for (size_t i = 0; i < block->successors.count; i++)
        add_edge(arena, &explained, (struct explained_edge){block->successors.items[i], false});
    for (size_t i = 0; i < block->handlers.count; i++)
        add_edge(arena, &explained,
                 (struct explained_edge){(size_t)(flow_handler_block(flow, block, i) - flow->blocks), true});
    return explained;
}

static struct explained_method *add_adapter_entry(struct explanation *explanation, const struct flow *flow, size_t user)
{
    struct job *job = flow->job;
    struct slice name = pool_utf8(&flow->file->pool, flow->method->name);
    struct explained_method adapter = {
        .title = wording_method(job, flow->file->name, name, pool_utf8(&flow->file->pool, flow->method->descriptor)),
        .name = wording_text(job, name),
        .enclosing_name = explanation->methods.items[user].enclosing_name,
        .line = flow->insns[0].line,
        .is_pausable = true,
        .reason = "the weaver adds it to fit a method reference to a pausable interface",
    };
    struct explained_method *entry = LIST_ADD(&job->class_arena, explanation->methods);
    *entry = adapter;
    return entry;
}

void explain_twin(struct explanation *explanation, const struct emitter *emitter, size_t surveyed, bool is_adapter)
{
    const struct flow *flow = emitter->flow;
    struct arena *arena = &flow->job->class_arena;
    struct explained_method *method =
        is_adapter ? add_adapter_entry(explanation, flow, surveyed) : &explanation->methods.items[surveyed];
    struct local_variables variables = code_local_variables(&flow->code, &flow->file->pool, flow->arena);
    method->size_before = flow->code.bytes.size;
    method->size_after = emitter->out.code.size;
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        struct explained_block explained = explain_block(flow, block);
        explained.first_call = method->calls.count;
        while (method->calls.count < emitter->plan->sites.count &&
               emitter->plan->sites.items[method->calls.count].block == block) {
            struct explained_call call =
                explain_site(emitter, &variables, &emitter->plan->sites.items[method->calls.count]);
            *LIST_ADD(arena, method->calls) = call;
            explained.call_count++;
        }
        *LIST_ADD(arena, method->blocks) = explained;
    }
}
