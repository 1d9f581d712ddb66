#include "weaver/saving/tables.h"

#include <stdlib.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/members/marks.h"

enum { CALLEE_DIGEST_BITS = 14, EXIT_BITS = 16, TWIN_KIND_BITS = 2 };

enum twin_kind { TWIN_STATIC, TWIN_PRIVATE, TWIN_IN_PACKAGE, TWIN_INHERITED };

/* A receiver other than `this` is the site's last variable. */
enum call_kind { CALL_VIRTUAL, CALL_VIRTUAL_ON_THIS, CALL_STATIC, CALL_EXACT_ON_THIS, CALL_EXACT };

struct tables *tables_new(struct survey *survey, struct type_table *types)
{
    struct arena *arena = &survey->job->class_arena;
    struct tables *tables = ARENA_NEW(arena, struct tables, 1);
    tables->survey = survey;
    tables->neighbours.hierarchy = survey->hierarchy;
    tables->neighbours.own =
        (struct neighbour){survey->summary, survey->file, types, .bootstraps = &survey->bootstraps};
    tables->references.survey = survey;
    tables->out.text.arena = arena;
    bits_add(&tables->out, text_digest(survey->file->name, SLICE(""), CLASS_DIGEST_BITS), CLASS_DIGEST_BITS);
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

static void write_state(struct tables *tables, struct state_use *use)
{
    struct table_bits *out = &tables->out;
    if (!bits_add_mention(out, &tables->states, (uintptr_t)use))
        return;
    for (enum field_kind kind = 0; kind < FIELD_KINDS; kind++)
        bits_add_number(out, use->shape.counts[kind]);
    bool is_local = use->field_count > 0 && !slice_starts_with(use->name, SLICE(STATE_CLASS_PREFIX));
    bits_add(out, is_local, 1);
    if (is_local)
        bits_add_number(out, reference_to_state(&tables->references, use));
}

static uint32_t count_calls(const struct flow *flow, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t index = start; index < end; index++)
        count += opcode_is_call(flow->insns[index].op);
    return count;
}

static bool is_for_weft(const struct tables *tables)
{
    return tables->survey->hierarchy->runtime == RUNTIME_WEFT;
}

static void write_twin(struct tables *tables, struct slice name, struct slice plain, unsigned access)
{
    bits_add(&tables->out, 1, 1);
    bits_add(&tables->out, text_digest(name, plain, METHOD_DIGEST_BITS), METHOD_DIGEST_BITS);
    bits_add(&tables->out,
             access & ACC_STATIC                     ? TWIN_STATIC
             : access & ACC_PRIVATE                  ? TWIN_PRIVATE
             : access & (ACC_PUBLIC | ACC_PROTECTED) ? TWIN_INHERITED
                                                     : TWIN_IN_PACKAGE,
             TWIN_KIND_BITS);
}

int32_t tables_first_site(const struct tables *tables, const struct plan *plan)
{
    return is_for_weft(tables) ? -(int32_t)(tables->site_count + plan->sites.count) : 1;
}

/* Copies on the same kind of exit are told apart by their order, which holds only while they are as many. */
static uint32_t exit_digest(struct flow *flow, const struct plan *plan, const struct finally_copies *copies,
                            const struct site *site)
{
    const char *exit = finally_exit(copies, site->insn);
    unsigned position = 0;
    unsigned count = 0;
    flow_spend(flow, plan->sites.count, 0);
    for (const struct site *other = plan->sites.items; other < plan->sites.items + plan->sites.count; other++) {
        if (finally_last_copy(copies, other->insn) == finally_last_copy(copies, site->insn) &&
            strcmp(finally_exit(copies, other->insn), exit) == 0) {
            count++;
            position += other < site;
        }
    }
    return text_digest(slice_of(exit),
                       slice_of(count > 1 ? arena_format(flow->arena, " %u of %u", position, count) : ""), EXIT_BITS);
}

static void write_copies(struct table_bits *out, struct flow *flow, const struct plan *plan,
                         const struct finally_copies *copies)
{
    for (const struct site *site = plan->sites.items; copies->last && site < plan->sites.items + plan->sites.count;
         site++) {
        const struct site *last = plan->site_at[finally_last_copy(copies, site->insn)];
        if (!last || (last == site && !*finally_exit(copies, site->insn)))
            continue;
        bits_add(out, 1, 1);
        bits_add_number(out, (uint32_t)(site - plan->sites.items));
        bits_add_number(out, (uint32_t)(last - site));
        bits_add(out, exit_digest(flow, plan, copies, site), EXIT_BITS);
    }
    bits_add(out, 0, 1);
}

static void write_sites(struct tables *tables, struct flow *flow, const struct plan *plan, struct state_use **states,
                        struct tabled_site *kept)
{
    struct table_bits *out = &tables->out;
    struct variable_writer variables = variable_writer_new(out, &tables->values, &tables->references, flow, plan);
    bits_add_number(out, (uint32_t)plan->sites.count - 1);
    for (size_t i = 0; i < plan->sites.count; i++) {
        const struct site *site = &plan->sites.items[i];
        uint32_t calls = count_calls(flow, i > 0 ? site[-1].insn + 1 : 0, site->insn);
        bits_add_number(out, calls);
        write_callee(tables, flow, site);
        bits_add_signed(out, flow->insns[site->insn].line - tables->line);
        tables->line = flow->insns[site->insn].line;
        bits_add_signed(out, (int32_t)site->number - (i > 0 ? (int32_t)site[-1].number + 1 : 0));
        write_state(tables, states[site->group->members.items[0]->number]);
        variables_write(&variables, site);
        if (kept)
            kept[i] = (struct tabled_site){
                calls + (i > 0 ? kept[i - 1].call + 1 : 0),
                arena_copy(flow->arena, variables.last, variables.last_count, sizeof *variables.last),
                variables.last_count, statics_written(variables.statics)};
    }
}

struct tabled_method tables_add_method(struct tables *tables, struct flow *flow, const struct plan *plan,
                                       struct state_use **states)
{
    if (plan->frame_use != FRAME_SAVED || !is_for_weft(tables))
        return (struct tabled_method){0};
    struct tabled_method method = {
        code_hashes(&tables->neighbours, flow), finally_copies_find(&tables->neighbours, flow),
        tables->keeps_sites ? ARENA_NEW(flow->arena, struct tabled_site, plan->sites.count) : NULL};
    struct table_bits *out = &tables->out;
    struct slice name = pool_utf8(&flow->file->pool, flow->method->name);
    struct slice descriptor = pool_utf8(&flow->file->pool, flow->method->descriptor);
    bool hashes_differ = method.hashes.shallow != method.hashes.deep;
    write_twin(tables, name, descriptor, flow->method->access);
    *LIST_ADD(&flow->job->class_arena, tables->keys) = method_key(name, descriptor);
    tables->site_count += plan->sites.count;
    bits_add_text(out, name);
    bits_add(out, method.hashes.deep, HASH_BITS);
    bits_add(out, hashes_differ, 1);
    bits_add(out, method.hashes.shallow, hashes_differ ? HASH_BITS : 0);
    write_sites(tables, flow, plan, states, method.sites);
    write_copies(out, flow, plan, &method.copies);
    return method;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* One of these may come to override a method that a save is paused in. */
static void write_other_twins(struct tables *tables)
{
    const struct class_file *file = tables->survey->file;
    size_t count = tables->keys.count;
    if (count > 0)
        qsort(tables->keys.items, count, sizeof(uint64_t), compare_keys);
    for (const struct member *twin = file->methods.items; twin < file->methods.items + file->methods.count; twin++) {
        struct slice descriptor = pool_utf8(&file->pool, twin->descriptor);
        if ((twin->access & (ACC_STATIC | ACC_PRIVATE)) || !descriptor_is_twin(descriptor))
            continue;
        struct slice name = pool_utf8(&file->pool, twin->name);
        struct slice plain = descriptor_to_plain(&file->job->method_arena, descriptor);
        uint64_t key = method_key(name, plain);
        if (count == 0 || !bsearch(&key, tables->keys.items, count, sizeof key, compare_keys))
            write_twin(tables, name, plain, twin->access);
    }
    bits_add(&tables->out, 0, 1);
}

static void write_names(struct tables *tables)
{
    struct table_bits *out = &tables->out;
    struct slice source = tables->site_count > 0 ? tables->survey->summary->source_file : SLICE("");
    bool is_java = slice_ends_with(source, SLICE(".java"));
    bits_add(out, is_java, 1);
    bits_add_text(out, slice_cut(source, 0, source.size - (is_java ? strlen(".java") : 0)));
    struct slice package = class_name_package(tables->survey->file->name);
    bits_add_number(out, (uint32_t)tables->references.all.count);
    for (size_t i = 0; i < tables->references.all.count; i++) {
        struct slice name = tables->references.all.items[i].name;
        struct slice its = class_name_package(name);
        bool is_implied = slice_equals(its, package) || slice_equals(its, SLICE("java/lang/"));
        bits_add_text(out, slice_cut(name, is_implied ? its.size : 0, name.size));
    }
}

/* How many bytes of whole characters, from the start, fit in a constant. */
static size_t fitting_size(struct slice text)
{
    return text.size <= UINT16_MAX ? text.size : UINT16_MAX - ((uint8_t)text.at[UINT16_MAX] == 0x80);
}

void tables_add_constant(struct class_file *file, const char *name, struct slice text)
{
    for (unsigned part = 0; text.size > 0; part++) {
        size_t size = fitting_size(text);
        add_constant_field(file, file->access & ACC_INTERFACE ? ACC_PUBLIC : ACC_PRIVATE,
                           slice_of(part == 0 ? name : arena_format(&file->job->class_arena, "%s%u", name, part)),
                           SLICE("Ljava/lang/String;"),
                           pool_add_text(&file->pool, CONSTANT_STRING, slice_cut(text, 0, size)));
        text = slice_cut(text, size, text.size);
    }
}

void tables_attach(struct tables *tables, struct type_table *types)
{
    if (!is_for_weft(tables))
        return;
    bits_add(&tables->out, 0, 1);
    write_other_twins(tables);
    write_names(tables);
    references_attach(&tables->references, types);
    tables_add_constant(tables->survey->file, TABLE_NAME, bits_finish(&tables->out));
}
