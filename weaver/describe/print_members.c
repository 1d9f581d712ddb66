/* Prints fields, calls, lambdas and new objects. */
#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/compilers.h"
#include "weaver/describe/effects.h"
#include "weaver/describe/printer.h"

/* Of lambdas within lambdas. A body can name itself. */
enum { MOST_NESTING = 8 };

/* A call's operands, the receiver first. */
struct operands_taken {
    struct phrase **items;
    char *types;
    unsigned count;
};

const struct lambda *lambda_made_by(const struct survey *survey, const struct insn *insn)
{
    for (size_t i = 0; insn->op == OP_INVOKEDYNAMIC && i < survey->lambdas.count; i++)
        if (survey->lambdas.items[i].call_site == (unsigned)insn->operand)
            return &survey->lambdas.items[i];
    return NULL;
}

/* Null unless the instruction allocates one. */
static struct neighbour *anonymous_made_by(struct class_weaver *weaver, const struct insn *insn)
{
    struct neighbours *neighbours = &weaver->tables->neighbours;
    return insn->op == OP_NEW
               ? neighbour_made_by(neighbours, &neighbours->own, pool_class(weaver->pool, (unsigned)insn->operand))
               : NULL;
}

struct neighbour *saved_anonymous_made_by(struct class_weaver *weaver, const struct insn *insn)
{
    struct neighbour *class = anonymous_made_by(weaver, insn);
    return class && !(class->summary->access & ACC_ENUM) &&
                   class_is_serializable(weaver->survey->hierarchy, class->summary->name)
               ? class
               : NULL;
}

/* "Cart." for another class's static member, and nothing for the class's own. */
static const char *qualifier(struct printer *printer, struct slice owner)
{
    return slice_equals(owner, printer->weaver->file->name)
               ? ""
               : arena_format(printer->arena, "%s.", phrase_class(printer->arena, owner));
}

static struct operands_taken take_operands(struct printer *printer, struct slice descriptor, bool has_receiver)
{
    struct method_type type = method_type_parse(printer->arena, descriptor);
    struct operands_taken taken = {.count = type.parameter_count + has_receiver};
    taken.items = ARENA_NEW(printer->arena, struct phrase *, taken.count);
    taken.types = ARENA_NEW(printer->arena, char, taken.count);
    for (unsigned i = taken.count; i-- > 0;) {
        taken.types[i] = (char)(i < has_receiver ? 'L' : type.parameters[i - has_receiver].at[0]);
        taken.items[i] = pop(printer, taken.types[i]);
    }
    return taken;
}

static uint32_t start_of(const struct printer *printer, const struct operands_taken *taken, unsigned position)
{
    return position < taken->count ? taken->items[position]->first : printer->index;
}

/* The operands are the object, unless the field is static, and then any new value. */
static struct phrase *print_field(struct printer *printer, enum opcode op, struct member_ref field,
                                  const struct operands_taken *taken)
{
    bool has_object = op >= OP_GETFIELD && taken->count > 0;
    if (is_switch_map(field.name))
        return phrase_new(printer->arena, PHRASE_SWITCH_MAP, printer->index, "switch");
    struct phrase *place = SAY(printer, start_of(printer, taken, 0), "%s%s%s",
                               has_object ? phrase_text(taken->items[0]) : qualifier(printer, field.owner),
                               has_object ? "." : "", phrase_name(printer->arena, field.name));
    if (op == OP_PUTFIELD || op == OP_PUTSTATIC)
        add_event(printer, SAY(printer, 0, "%s = %s", phrase_text(place),
                               taken->count > has_object ? phrase_text(taken->items[has_object]) : "next"));
    return place;
}

struct phrase *print_field_access(struct printer *printer, const struct insn *insn)
{
    enum opcode op = insn->op;
    struct member_ref field = pool_member(printer->weaver->pool, (unsigned)insn->operand);
    struct slice value = op == OP_PUTSTATIC || op == OP_PUTFIELD ? field.descriptor : SLICE("");
    struct operands_taken taken =
        take_operands(printer, SLICE_JOIN(printer->arena, SLICE("("), value, SLICE(")V")), op >= OP_GETFIELD);
    return print_field(printer, op, field, &taken);
}

static void drop_getters(struct printer *printer, uint32_t first)
{
    flow_spend(printer->flow, printer->index > first ? printer->index - first : 0, 0);
    for (uint32_t index = first; index < printer->index; index++)
        if (printer->is_getter[index])
            printer->prints.events[index] = SLICE("");
}

static const char *list_of(struct printer *printer, const struct operands_taken *taken, unsigned start)
{
    struct buffer list = {.arena = printer->arena};
    for (unsigned i = start; i < taken->count; i++) {
        buffer_format(&list, "%s%s", i > start ? ", " : "", phrase_text(taken->items[i]));
        if (taken->items[i]->kind == PHRASE_STRING)
            drop_getters(printer, start_of(printer, taken, start));
    }
    return buffer_text(&list);
}

/* Null unless it is a step in making a string. */
static struct phrase *print_builder(struct printer *printer, struct member_ref callee,
                                    const struct operands_taken *taken)
{
    struct phrase *builder = taken->count > 0 ? taken->items[0] : NULL;
    if (!builder || builder->kind != PHRASE_BUILDER || !slice_equals(callee.owner, SLICE("java/lang/StringBuilder")) ||
        taken->count > 2)
        return NULL;
    if (slice_equals(callee.name, SLICE("toString"))) {
        drop_getters(printer, builder->first);
        builder->kind = PHRASE_STRING;
    } else if (!slice_equals(callee.name, SLICE("append")) && !slice_equals(callee.name, SLICE("<init>"))) {
        return NULL;
    } else if (taken->count == 2) {
        phrase_join(builder, taken->items[1], taken->types[1]);
    }
    return builder;
}

static struct phrase *print_call(struct printer *printer, enum opcode op, struct member_ref callee,
                                 const struct operands_taken *taken, bool pauses)
{
    struct phrase *receiver = op != OP_INVOKESTATIC && taken->count > 0 ? taken->items[0] : NULL;
    struct phrase *result = print_builder(printer, callee, taken);
    if (result || (taken->count == 1 && !pauses && call_only_converts(callee)))
        return result ? result : taken->items[0];
    if (is_switch_map(callee.name))
        return phrase_new(printer->arena, PHRASE_SWITCH_MAP, printer->index, "switch");
    const char *arguments = list_of(printer, taken, receiver != NULL);
    if (receiver && slice_equals(callee.name, SLICE("<init>")) && receiver->kind != PHRASE_THIS) {
        result = receiver;
        if (compiler_numbered_class(callee.owner))
            return result;
        buffer_format(&result->text, "(%s)", arguments);
    } else {
        bool is_own = receiver && receiver->kind == PHRASE_THIS;
        const char *prefix = !receiver ? qualifier(printer, callee.owner)
                             : !is_own ? arena_format(printer->arena, "%s.", phrase_text(receiver))
                             : op == OP_INVOKESPECIAL && !slice_equals(callee.owner, printer->weaver->file->name)
                                 ? "super."
                                 : "";
        result = SAY(printer, start_of(printer, taken, 0), "%s%s(%s)", prefix, phrase_name(printer->arena, callee.name),
                     arguments);
    }
    if (pauses || (!call_has_no_effect(callee) && strcmp(phrase_text(result), "_.next()") != 0))
        add_event(printer, result);
    printer->is_getter[printer->index] = !pauses && receiver && taken->count == 1;
    return result;
}

struct phrase *print_invoke(struct printer *printer, const struct insn *insn)
{
    struct member_ref callee = pool_member(printer->weaver->pool, (unsigned)insn->operand);
    bool pauses = (unsigned)insn->operand < printer->weaver->pool->read_count &&
                  survey_callee(printer->weaver->survey, (unsigned)insn->operand).kind == CALLEE_PAUSABLE;
    if (pauses) {
        struct slice *stack = ARENA_NEW(printer->arena, struct slice, printer->depth);
        for (unsigned slot = 0; slot < printer->depth; slot++)
            stack[slot] = slice_of(phrase_text(printer->stack[slot]));
        printer->prints.stack[printer->index] = stack;
    }
    struct operands_taken taken = take_operands(printer, callee.descriptor, insn->op != OP_INVOKESTATIC);
    struct access access = {insn->op, callee, 0};
    if (!neighbour_access(&printer->weaver->tables->neighbours, callee, &access))
        access = (struct access){insn->op, callee, 0};
    return opcode_is_call(access.op) ? print_call(printer, access.op, access.member, &taken, pauses)
                                     : print_field(printer, access.op, access.member, &taken);
}

static struct phrase *print_body(struct printer *outer, size_t index)
{
    struct class_weaver *weaver = outer->weaver;
    struct flow flow;
    struct printer printer = {weaver, &flow, outer->arena, .nesting = outer->nesting + 1};
    struct phrase *phrase = SAY(outer, outer->index, "{");
    if (printer.nesting > MOST_NESTING)
        return phrase;
    flow_analyse(&flow, weaver->survey->hierarchy, &weaver->types, weaver->file, &weaver->file->methods.items[index]);
    print_code(&printer);
    flow_spend(outer->flow, flow.work, flow.insn_count);
    for (size_t i = 0; i < flow.insn_count; i++) {
        struct slice text = printer.prints.events[i].size > 0 ? printer.prints.events[i] : printer.others[i];
        if (text.size > 0)
            buffer_format(&phrase->text, "%s%.*s", phrase->text.size > 1 ? "; " : "", SLICE_ARGS(text));
    }
    buffer_u1(&phrase->text, '}');
    return phrase;
}

static struct phrase *print_lambda(struct printer *printer, const struct lambda *lambda,
                                   const struct operands_taken *taken)
{
    struct survey *survey = printer->weaver->survey;
    const struct method_survey *body = survey_own_method(survey, survey_callee(survey, lambda->factory.target));
    struct member_ref target = pool_member(printer->weaver->pool, lambda->factory.target);
    struct phrase *phrase =
        body && (body->pausable_use || body->plain_use)
            ? print_body(printer, (size_t)(body - survey->methods))
            : SAY(printer, printer->index, "%s::%s",
                  taken->count > 0 ? phrase_text(taken->items[0]) : phrase_class(printer->arena, target.owner),
                  phrase_name(printer->arena, target.name));
    if (lambda->factory.is_serializable)
        add_event(printer, phrase);
    return phrase;
}

/* In the recipe of StringConcatFactory, 1 stands for the next operand and 2 for the next constant. */
static struct phrase *print_concatenation(struct printer *printer, struct slice entry,
                                          const struct operands_taken *taken)
{
    struct job *job = printer->flow->job;
    struct phrase *string = phrase_new(printer->arena, PHRASE_STRING, start_of(printer, taken, 0), "%s", "");
    struct slice recipe = pool_text(printer->weaver->pool, bootstrap_argument(job, entry, 0), CONSTANT_STRING);
    for (size_t at = 0, start = 0, operand = 0, constant = 1; at <= recipe.size; at++) {
        if (at < recipe.size && recipe.at[at] != 1 && recipe.at[at] != 2)
            continue;
        phrase_join_text(string, slice_cut(recipe, start, at));
        start = at + 1;
        if (at < recipe.size && recipe.at[at] == 2) {
            phrase_join(string, phrase_of_pool_entry(printer->flow, bootstrap_argument(job, entry, constant++), 0),
                        'L');
        } else if (at < recipe.size && operand < taken->count) {
            phrase_join(string, taken->items[operand], taken->types[operand]);
            operand++;
        }
    }
    drop_getters(printer, string->first);
    return string;
}

struct phrase *print_dynamic(struct printer *printer, const struct insn *insn)
{
    const struct survey *survey = printer->weaver->survey;
    const struct pool *pool = printer->weaver->pool;
    struct member_ref site = pool_member(pool, (unsigned)insn->operand);
    struct operands_taken taken = take_operands(printer, site.descriptor, false);
    const struct lambda *lambda = lambda_made_by(survey, insn);
    struct slice entry = survey->bootstraps.items[bootstrap_number(pool, &survey->bootstraps, (unsigned)insn->operand)];
    if (lambda)
        return print_lambda(printer, lambda, &taken);
    if (slice_equals(site.name, SLICE("makeConcatWithConstants")) && bootstrap_argument_count(entry) > 0 &&
        pool_tag(pool, bootstrap_argument(survey->job, entry, 0)) == CONSTANT_STRING)
        return print_concatenation(printer, entry, &taken);
    return SAY(printer, start_of(printer, &taken, 0), "%s(%s)", phrase_name(printer->arena, site.name),
               list_of(printer, &taken, 0));
}

struct phrase *print_new(struct printer *printer, const struct insn *insn)
{
    struct class_weaver *weaver = printer->weaver;
    struct slice class = pool_class(weaver->pool, (unsigned)insn->operand);
    if (slice_equals(class, SLICE("java/lang/StringBuilder")))
        return phrase_new(printer->arena, PHRASE_BUILDER, printer->index, "%s", "");
    struct neighbour *anonymous = anonymous_made_by(weaver, insn);
    if (!anonymous)
        return SAY(printer, printer->index, "new %s", phrase_class(printer->arena, class));
    struct phrase *phrase =
        SAY(printer, printer->index, "new {%08" PRIx32 "}", code_hash_of_class(&weaver->tables->neighbours, anonymous));
    if (saved_anonymous_made_by(weaver, insn))
        add_event(printer, phrase);
    return phrase;
}
