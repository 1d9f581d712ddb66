#include "weaver/describe/draft.h"

#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/describe/guards.h"
#include "weaver/describe/sides.h"
#include "weaver/members/serial_version.h"
#include "weaver/record/words.h"

struct drafter {
    struct class_weaver *weaver;
    struct flow *flow;
    const struct plan *plan;
    const struct tabled_method *tabled;
    struct prints prints;
    struct sides *sides;
    struct local_variables generics;
    struct slice tables; /* the words for the static tables that it reads */
    struct draft draft;
};

static struct draft_line *add_line(struct drafter *drafter, enum line_kind kind, uint32_t index, struct slice text)
{
    struct arena *arena = &drafter->weaver->job->class_arena;
    const struct insn *insn = &drafter->flow->insns[index];
    text = words_take_line(&text); /* as the parser will see it */
    struct draft_line *line = LIST_ADD(arena, drafter->draft.lines);
    *line = (struct draft_line){kind,       SLICE_JOIN(arena, text), SLICE(""),
                                insn->line, (unsigned)insn->operand, .counts = kind != LINE_PAUSE};
    return line;
}

/* A call through an accessor has a frame more than the call itself, whatever the accessor's number. */
static void add_callee(struct class_weaver *weaver, unsigned index, struct buffer *out)
{
    struct member_ref callee = pool_member(weaver->pool, index);
    struct access access;
    if (index < weaver->pool->read_count)
        callee.owner = survey_callee(weaver->survey, index).declaration.owner->name;
    if (neighbour_access(&weaver->tables->neighbours, callee, &access))
        callee.name = SLICE_JOIN(&weaver->job->method_arena, SLICE("access$"), access.member.name);
    words_add_member(out, callee.owner, callee.name, callee.descriptor);
}

static void add_pause(struct drafter *drafter, const struct site *site)
{
    struct flow *flow = drafter->flow;
    struct pause_facts facts = {drafter->weaver,
                                flow,
                                &drafter->prints,
                                drafter->plan,
                                drafter->generics,
                                site,
                                &drafter->tabled->sites[site - drafter->plan->sites.items]};
    struct buffer text = {.arena = flow->arena};
    struct slice exit = slice_of(finally_exit(&drafter->tabled->copies, site->insn));
    buffer_format(&text, "pause %" PRIu32 " ", facts.tabled->call);
    add_callee(drafter->weaver, (unsigned)flow->insns[site->insn].operand, &text);
    enum opcode op = flow->insns[site->insn].op;
    if (op == OP_INVOKESPECIAL || op == OP_INVOKESTATIC)
        buffer_append(&text, SLICE(" call=exact"));
    if (exit.size > 0) {
        buffer_append(&text, SLICE(" exit="));
        words_add_name(&text, exit);
    }
    if (sides_describe(drafter->sides, site->insn, &text) || facts.tabled->statics.count > 0)
        buffer_append(&text, drafter->tables);
    holdings_describe(&facts, &text);
    struct draft_line *line = add_line(drafter, LINE_PAUSE, site->insn, buffer_slice(&text));
    line->is_exact = op == OP_INVOKESPECIAL;
    for (size_t i = 0; i < facts.tabled->variable_count; i++) {
        struct misfit misfit;
        if (holdings_find_misfit(&facts, i, &misfit))
            *LIST_ADD(&flow->job->class_arena, line->misfits) = misfit;
    }
}

static void add_value(struct buffer *out, struct slice name, struct slice type, unsigned position)
{
    buffer_u1(out, ' ');
    words_add_name(out, name);
    buffer_u1(out, ':');
    words_add_type(out, field_type_length(type) == type.size && type.size > 1 ? field_type_class(type) : type);
    buffer_format(out, "@%u", position);
}

static void add_anonymous(struct drafter *drafter, uint32_t index, struct neighbour *class)
{
    const struct pool *pool = &class->file->pool;
    struct buffer text = {.arena = drafter->flow->arena};
    buffer_append(&text, SLICE("anonymous "));
    words_add_name(&text, class->file->name);
    buffer_format(&text, " body=%08" PRIx32 " serial=%" PRId64,
                  code_hash_of_class(&drafter->weaver->tables->neighbours, class), serial_version_of(class->file));
    for (size_t i = 0; i < class->file->fields.count; i++) {
        const struct member *field = &class->file->fields.items[i];
        if (!(field->access & (ACC_STATIC | ACC_TRANSIENT)))
            add_value(&text, pool_utf8(pool, field->name), pool_utf8(pool, field->descriptor), 0);
    }
    add_line(drafter, LINE_ANONYMOUS, index, buffer_slice(&text));
}

static void add_mark(struct drafter *drafter, uint32_t index)
{
    const struct insn *insn = &drafter->flow->insns[index];
    if (drafter->plan && drafter->plan->site_at[index]) {
        add_pause(drafter, drafter->plan->site_at[index]);
    } else if (insn->op == OP_INVOKEDYNAMIC) {
        add_line(drafter, LINE_LAMBDA, index, drafter->prints.events[index]);
    } else if (insn->op == OP_NEW) {
        add_anonymous(drafter, index, saved_anonymous_made_by(drafter->weaver, insn));
    }
}

static struct slice describe_tables(struct class_weaver *weaver, struct flow *flow)
{
    struct buffer words = {.arena = flow->arena};
    bool *is_listed = ARENA_NEW(flow->arena, bool, weaver->pool->count);
    for (const struct insn *insn = flow->insns; insn < flow->insns + flow->insn_count; insn++) {
        if (insn->op != OP_GETSTATIC || is_listed[insn->operand])
            continue;
        struct member_ref field = pool_member(weaver->pool, (unsigned)insn->operand);
        uint32_t hash = code_hash_of_table(&weaver->tables->neighbours, (unsigned)insn->operand);
        is_listed[insn->operand] = true;
        if (hash != 0) {
            buffer_append(&words, SLICE(" table="));
            words_add_member(&words, field.owner, field.name, SLICE(""));
            buffer_format(&words, ":%08" PRIx32, hash);
        }
    }
    return buffer_slice(&words);
}

struct draft draft_make(struct class_weaver *weaver, struct flow *flow, const struct plan *plan,
                        const struct tabled_method *tabled)
{
    struct drafter drafter = {weaver,
                              flow,
                              plan,
                              tabled,
                              prints_make(weaver, flow),
                              .draft = {.method = *flow->method, .hashes = tabled->hashes}};
    struct slice *events = drafter.prints.events;
    uint32_t *numbers = ARENA_NEW(flow->arena, uint32_t, flow->insn_count);
    uint32_t *firsts = ARENA_NEW(flow->arena, uint32_t, flow->insn_count); /* by last copy: the first, plus one */
    uint32_t *nexts = ARENA_NEW(flow->arena, uint32_t, flow->insn_count);  /* by copy: the next, plus one */
    for (uint32_t index = (uint32_t)flow->insn_count; index-- > 0;) {
        if (events[index].size == 0 && plan && plan->site_at[index])
            events[index] = SLICE("call"); /* an adapter's */
        uint32_t last = finally_last_copy(&tabled->copies, index);
        if (events[index].size > 0) {
            nexts[index] = firsts[last];
            firsts[last] = index + 1;
        }
    }
    uint32_t count = 0;
    for (uint32_t last = 0; last < flow->insn_count; last++) {
        count += firsts[last] > 0;
        for (uint32_t copy = firsts[last]; copy > 0; copy = nexts[copy - 1])
            numbers[copy - 1] = count;
    }
    const struct attribute *generics =
        attributes_find(&flow->code.attributes, weaver->pool, SLICE("LocalVariableTypeTable"));
    drafter.generics = generics ? local_variables_read(generics, flow->arena) : drafter.generics;
    drafter.tables = describe_tables(weaver, flow);
    drafter.sides = sides_new(flow, numbers, count);
    const char **guards = guards_find(&weaver->tables->neighbours, flow, numbers);
    for (uint32_t last = 0; last < flow->insn_count; last++) {
        if (firsts[last] > 0)
            add_line(&drafter, LINE_EVENT, firsts[last] - 1, events[firsts[last] - 1])->guard =
                SLICE_JOIN(&flow->job->class_arena, slice_of(guards[flow->block_of[last]]));
        for (uint32_t copy = firsts[last]; copy > 0; copy = nexts[copy - 1])
            add_mark(&drafter, copy - 1);
    }
    return drafter.draft;
}

/* A body has what it captures as its first parameters, and a reference captures only its receiver. */
static void add_captures(struct class_weaver *weaver, const struct lambda *lambda, bool is_of_this, struct buffer *out)
{
    struct survey *survey = weaver->survey;
    struct arena *arena = &weaver->job->method_arena;
    const struct method_survey *body = survey_own_method(survey, survey_callee(survey, lambda->factory.target));
    struct method_type captured = method_type_parse(arena, lambda->factory.call_site.descriptor);
    struct local_variables declared = {0};
    struct code code;
    if (body && (body->pausable_use || body->plain_use) &&
        code_read(&code, weaver->file, &weaver->file->methods.items[body - survey->methods], arena))
        declared = code_local_variables(&code, weaver->pool, arena);
    for (unsigned i = 0, slot = 0; i < captured.parameter_count; slot += field_type_slots(captured.parameters[i++])) {
        const struct local_variable *variable = local_variable_at(&declared, slot, 0);
        add_value(out,
                  variable     ? pool_utf8(weaver->pool, variable->name)
                  : is_of_this ? SLICE("this")
                               : slice_of(arena_format(arena, "captured$%u", i + 1)),
                  captured.parameters[i], i);
    }
}

static struct slice lambda_text(struct class_weaver *weaver, unsigned call_site, struct slice print)
{
    const struct lambda *lambda =
        lambda_made_by(weaver->survey, &(struct insn){.op = OP_INVOKEDYNAMIC, .operand = (int32_t)call_site});
    struct lambda_target target = weaver->targets[lambda - weaver->survey->lambdas.items];
    struct slice compilers = pool_member(weaver->pool, lambda->factory.target).name;
    struct buffer text = {.arena = &weaver->job->class_arena};
    if (lambda->implemented.kind == CALLEE_PAUSABLE)
        target.method.descriptor = descriptor_to_plain(text.arena, target.method.descriptor);
    buffer_format(&text, "lambda %d ", target.kind);
    words_add_member(&text, target.method.owner, target.method.name, target.method.descriptor);
    buffer_append(&text, SLICE(" as="));
    words_add_member(&text, lambda->factory.interface, lambda->factory.call_site.name,
                     lambda->factory.instantiated_type);
    if (!target.is_adapter && !slice_equals(compilers, target.method.name)) {
        buffer_append(&text, SLICE(" was="));
        words_add_name(&text, compilers);
    }
    add_captures(weaver, lambda, slice_starts_with(print, SLICE("this::")), &text);
    return buffer_slice(&text);
}

void draft_write(struct class_weaver *weaver, struct draft *draft, struct buffer *out)
{
    if (draft->lines.count == 0)
        return;
    struct draft_line *end = draft->lines.items + draft->lines.count;
    bool has_mark = false;
    for (struct draft_line *line = draft->lines.items; line < end; line++) {
        if (line->kind == LINE_LAMBDA)
            line->text = lambda_text(weaver, line->operand, line->text);
        has_mark |= line->counts && line->kind != LINE_EVENT;
    }
    if (!has_mark)
        return;
    buffer_append(out, SLICE("method "));
    words_add_member(out, recorded_class_name(&weaver->tables->neighbours), pool_utf8(weaver->pool, draft->method.name),
                     pool_utf8(weaver->pool, draft->method.descriptor));
    buffer_format(out, " %08" PRIx32, draft->hashes.deep);
    if (draft->hashes.shallow != draft->hashes.deep)
        buffer_format(out, " %08" PRIx32, draft->hashes.shallow);
    for (const struct draft_line *line = draft->lines.items; line < end; line++) {
        if (line->kind == LINE_EVENT)
            buffer_format(out, "\n000000 %4u%.*s %.*s", line->source_line, SLICE_ARGS(line->guard),
                          SLICE_ARGS(line->text));
        else if (line->counts)
            buffer_format(out, "\n000000        %.*s", SLICE_ARGS(line->text));
    }
    buffer_u1(out, '\n');
}
