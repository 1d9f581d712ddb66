#include "weaver/saving/tables.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/members/marks.h"
#include "weaver/saving/variables.h"
#include "weaver/state/state_class.h"

enum { METHOD_DIGEST_BITS = 24, CALLEE_DIGEST_BITS = 14, HASH_BITS = 32 };

/* A receiver other than `this` is the site's last variable. */
enum call_kind { CALL_VIRTUAL, CALL_VIRTUAL_ON_THIS, CALL_STATIC, CALL_EXACT_ON_THIS, CALL_EXACT };

struct tables *tables_new(struct survey *survey)
{
    struct arena *arena = &survey->job->class_arena;
    struct tables *tables = ARENA_NEW(arena, struct tables, 1);
    tables->survey = survey;
    tables->hasher.bootstraps = &survey->bootstraps;
    tables->out.text.arena = arena;
    return tables;
}

static enum call_kind call_kind_of(const struct flow *flow, const struct site *site, struct declaration callee)
{
    if (!site->has_receiver)
        return CALL_STATIC;
    bool is_saved = site->recipes[site_receiver_slot(flow, site)].source == SOURCE_FIELD;
    if (flow->insns[site->insn].op == OP_INVOKESPECIAL || (callee.method->access & ACC_PRIVATE))
        return is_saved ? CALL_EXACT : CALL_EXACT_ON_THIS;
    return is_saved ? CALL_VIRTUAL : CALL_VIRTUAL_ON_THIS;
}

static void write_callee(struct tables *tables, const struct flow *flow, const struct site *site)
{
    struct table_bits *out = &tables->out;
    unsigned index = (unsigned)flow->insns[site->insn].operand;
    struct declaration callee = survey_callee(tables->survey, index).declaration;
    enum call_kind kind = call_kind_of(flow, site, callee);
    if (!bits_add_mention(out, &tables->callees, (uint64_t)kind << 16 | index))
        return;
    struct member_ref ref = pool_member(&flow->file->pool, index);
    bits_add(out, text_digest(ref.name, ref.descriptor, CALLEE_DIGEST_BITS), CALLEE_DIGEST_BITS);
    bits_add_number(out, kind);
    if (kind < CALL_STATIC)
        return;
    bits_add(out, callee.owner == tables->survey->node, 1);
    if (callee.owner != tables->survey->node)
        bits_add(out, text_digest(callee.owner->name, SLICE(""), CLASS_DIGEST_BITS), CLASS_DIGEST_BITS);
}

static void write_state(struct tables *tables, struct arena *arena, const struct state_use *use)
{
    struct table_bits *out = &tables->out;
    if (!bits_add_mention(out, &tables->states, (uintptr_t)use))
        return;
    for (enum field_kind kind = 0; kind < FIELD_KINDS; kind++)
        bits_add_number(out, use->shape.counts[kind]);
    bool is_local = use->field_count > 0 && !slice_starts_with(use->name, SLICE(STATE_CLASS_PREFIX));
    bits_add(out, is_local, 1);
    if (is_local) {
        size_t known = class_name_package(use->name).size + sizeof LOCAL_STATE_PREFIX - 1;
        bits_add_text(out, slice_cut(use->name, known + shape_text(arena, &use->shape).size, use->name.size));
    }
}

static uint32_t count_calls(const struct flow *flow, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t index = start; index < end; index++)
        count += opcode_is_call(flow->insns[index].op);
    return count;
}

void tables_add_method(struct tables *tables, struct flow *flow, const struct plan *plan, struct state_use **states)
{
    if (plan->sites.count == 0 || tables->survey->hierarchy->runtime != RUNTIME_WEFT)
        return;
    const struct pool *pool = &flow->file->pool;
    struct table_bits *out = &tables->out;
    struct variable_writer variables = variable_writer_new(out, &tables->values, flow);
    struct slice name = pool_utf8(pool, flow->method->name);
    bits_add(out, 1, 1);
    bits_add(out, text_digest(name, pool_utf8(pool, flow->method->descriptor), METHOD_DIGEST_BITS), METHOD_DIGEST_BITS);
    bits_add(out, code_hash(&tables->hasher, flow), HASH_BITS);
    bits_add(out, plan->frame_use == FRAME_SAVED, 1);
    bits_add_number(out, (uint32_t)plan->sites.count - 1);
    for (size_t i = 0; i < plan->sites.count; i++) {
        const struct site *site = &plan->sites.items[i];
        bits_add_number(out, count_calls(flow, i > 0 ? site[-1].insn + 1 : 0, site->insn));
        write_callee(tables, flow, site);
        if (plan->frame_use == FRAME_SAVED) {
            bits_add_signed(out, (int32_t)site->number - (i > 0 ? (int32_t)site[-1].number + 1 : 0));
            write_state(tables, flow->arena, states[site->group->members.items[0]->number]);
        }
        variables_write(&variables, site);
    }
}

/* How many bytes of whole characters, from the start, fit in a constant. */
static size_t fitting_size(struct slice text)
{
    return text.size <= UINT16_MAX ? text.size : UINT16_MAX - ((uint8_t)text.at[UINT16_MAX] == 0x80);
}

void tables_attach(struct tables *tables)
{
    if (tables->out.text.size == 0)
        return;
    struct class_file *file = tables->survey->file;
    bits_add(&tables->out, 0, 1);
    struct slice rest = bits_finish(&tables->out);
    for (unsigned part = 0; rest.size > 0; part++) {
        size_t size = fitting_size(rest);
        add_constant_field(file, file->access & ACC_INTERFACE ? ACC_PUBLIC : ACC_PRIVATE,
                           slice_of(part == 0 ? "$weft" : arena_format(&file->job->class_arena, "$weft%u", part)),
                           SLICE("Ljava/lang/String;"),
                           pool_add_text(&file->pool, CONSTANT_STRING, slice_cut(rest, 0, size)));
        rest = slice_cut(rest, size, rest.size);
    }
}
