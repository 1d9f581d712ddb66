#include "weaver/lambda/adapter.h"

#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/assembler.h"
#include "weaver/plan/dispatch.h"
#include "weaver/twin/twin.h"

static const enum opcode CALLS[] = {
    [REF_INVOKE_VIRTUAL] = OP_INVOKEVIRTUAL,     [REF_INVOKE_STATIC] = OP_INVOKESTATIC,
    [REF_INVOKE_SPECIAL] = OP_INVOKESPECIAL,     [REF_NEW_INVOKE_SPECIAL] = OP_INVOKESPECIAL,
    [REF_INVOKE_INTERFACE] = OP_INVOKEINTERFACE,
};

/* A lambda's values in order: what the lambda class has, and what the target wants, its receiver included. */
struct adaptation {
    struct member_ref target;
    struct slice *given, *wanted;
    unsigned count, captured;
    bool has_receiver;
    struct slice given_result, wanted_result; /* what the target gives, and what the lambda class wants */
};

static struct adaptation adaptation_of(const struct class_weaver *weaver, const struct metafactory *factory)
{
    struct arena *arena = &weaver->job->method_arena;
    struct member_ref ref = pool_member(weaver->pool, factory->target);
    struct method_type captured = method_type_parse(arena, factory->call_site.descriptor);
    struct method_type passed = method_type_parse(arena, factory->instantiated_type);
    struct method_type target = method_type_parse(arena, ref.descriptor);
    bool constructs = factory->target_kind == REF_NEW_INVOKE_SPECIAL;
    struct adaptation adaptation = {
        .target = ref,
        .count = captured.parameter_count + passed.parameter_count,
        .captured = captured.parameter_count,
        .has_receiver = !constructs && factory->target_kind != REF_INVOKE_STATIC,
        .given_result = constructs ? field_type_of_class(arena, ref.owner) : target.result,
        .wanted_result = passed.result,
    };
    if (adaptation.count != target.parameter_count + adaptation.has_receiver)
        job_fail(weaver->job, "a lambda's target takes another number of arguments than it is given");
    adaptation.given = ARENA_NEW(arena, struct slice, adaptation.count);
    adaptation.wanted = ARENA_NEW(arena, struct slice, adaptation.count);
    for (unsigned i = 0; i < adaptation.count; i++) {
        adaptation.given[i] =
            i < adaptation.captured ? captured.parameters[i] : passed.parameters[i - adaptation.captured];
        adaptation.wanted[i] =
            i < adaptation.has_receiver ? adaptation.given[i] : target.parameters[i - adaptation.has_receiver];
    }
    return adaptation;
}

static bool unboxes(struct slice given, struct slice wanted)
{
    return field_type_is_reference(given) && !field_type_is_reference(wanted) && wanted.at[0] != 'V';
}

bool lambda_needs_adapter(struct class_weaver *weaver, const struct lambda *lambda)
{
    struct adaptation adaptation = adaptation_of(weaver, &lambda->factory);
    struct callee target = survey_callee(weaver->survey, lambda->factory.target);
    /* A serialised lambda names the class that declares its target, which only this class can be sure of. */
    bool needs = target.kind != CALLEE_PAUSABLE || (adaptation.has_receiver && adaptation.captured == 0) ||
                 call_may_be_intercepted(weaver->survey, CALLS[lambda->factory.target_kind], lambda->factory.target) ||
                 (lambda->factory.is_serializable && target.declaration.owner != weaver->survey->node) ||
                 unboxes(adaptation.given_result, adaptation.wanted_result);
    for (unsigned i = 0; i < adaptation.count; i++)
        needs |= unboxes(adaptation.given[i], adaptation.wanted[i]);
    return needs;
}

/* Every widening of a number is one of Number's methods. */
void emit_unboxing(struct assembler *out, struct slice given, struct slice wanted)
{
    static const struct member_ref METHODS[] = {
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Character", "charValue", "()C"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Boolean", "booleanValue", "()Z"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "byteValue", "()B"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "shortValue", "()S"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "intValue", "()I"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "longValue", "()J"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "floatValue", "()F"),
        MEMBER_REF(CONSTANT_METHOD, "java/lang/Number", "doubleValue", "()D"),
    };
    if (!unboxes(given, wanted))
        return;
    bool is_character = slice_equals(given, SLICE("Ljava/lang/Character;"));
    const struct member_ref *method = METHODS;
    while (!is_character && method->descriptor.at[2] != wanted.at[0])
        method++;
    emit_indexed(out, OP_CHECKCAST, pool_add_text(out->pool, CONSTANT_CLASS, method->owner));
    emit_member(out, OP_INVOKEVIRTUAL, method);
    if (is_character && strchr("JFD", wanted.at[0]))
        emit_op(out, wanted.at[0] == 'J' ? OP_I2L : wanted.at[0] == 'F' ? OP_I2F : OP_I2D);
}

/* The lambda class still does each conversion that is safe. */
static struct slice parameter_type(const struct adaptation *adaptation, unsigned i)
{
    bool as_given = i < adaptation->captured || unboxes(adaptation->given[i], adaptation->wanted[i]);
    return as_given ? adaptation->given[i] : adaptation->wanted[i];
}

static struct slice result_type(const struct adaptation *adaptation)
{
    return unboxes(adaptation->given_result, adaptation->wanted_result) ? adaptation->wanted_result
                                                                        : adaptation->given_result;
}

static struct slice adapter_descriptor(struct arena *arena, const struct adaptation *adaptation)
{
    struct buffer descriptor = {.arena = arena};
    buffer_u1(&descriptor, '(');
    for (unsigned i = 0; i < adaptation->count; i++)
        buffer_append(&descriptor, parameter_type(adaptation, i));
    buffer_u1(&descriptor, ')');
    buffer_append(&descriptor, result_type(adaptation));
    return buffer_slice(&descriptor);
}

/* The name depends on the target alone, so serialised lambdas outlive other changes to the class. */
static struct slice adapter_name(struct arena *arena, const struct metafactory *factory, struct member_ref target)
{
    uint64_t hash = slice_hash(target.owner, method_key(target.name, target.descriptor) + factory->target_kind);
    return SLICE_JOIN(arena, SLICE("lambda$"),
                      factory->target_kind == REF_NEW_INVOKE_SPECIAL ? SLICE("new") : target.name,
                      slice_of(arena_format(arena, "$weft%016" PRIx64, hash)));
}

static void emit_adapter(struct assembler *out, const struct metafactory *factory, const struct adaptation *adaptation)
{
    if (factory->target_kind == REF_NEW_INVOKE_SPECIAL) {
        emit_indexed(out, OP_NEW, pool_add_text(out->pool, CONSTANT_CLASS, adaptation->target.owner));
        emit_op(out, OP_DUP);
    }
    unsigned depth = 0;
    for (unsigned i = 0, slot = 0; i < adaptation->count; i++) {
        struct slice type = parameter_type(adaptation, i);
        emit_load(out, type_of_field_type(out->types, type), slot);
        emit_unboxing(out, type, adaptation->wanted[i]);
        slot += field_type_slots(type);
        depth += field_type_slots(adaptation->wanted[i]);
    }
    emit_call(out, CALLS[factory->target_kind], factory->target, depth);
    emit_unboxing(out, adaptation->given_result, adaptation->wanted_result);
    emit_return(out, type_of_field_type(out->types, result_type(adaptation)));
    out->max_stack = depth + 2;
}

struct member_ref add_adapter(struct class_weaver *weaver, const struct lambda *lambda)
{
    struct arena *arena = &weaver->job->class_arena;
    struct class_file *file = weaver->file;
    struct adaptation adaptation = adaptation_of(weaver, &lambda->factory);
    struct slice plain = adapter_descriptor(arena, &adaptation);
    struct member_ref twin = {file->access & ACC_INTERFACE ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD, file->name,
                              adapter_name(arena, &lambda->factory, adaptation.target),
                              descriptor_to_twin(arena, plain)};
    struct method_source source = {.surveyed = lambda->method, .is_adapter = true};
    source.method = (struct member){.access = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
                                    .name = pool_add_utf8(weaver->pool, twin.name),
                                    .descriptor = pool_add_utf8(weaver->pool, plain)};
    unsigned twin_descriptor = pool_add_utf8(weaver->pool, twin.descriptor);
    for (size_t i = weaver->survey->summary->method_count; i < file->methods.count; i++)
        if (file->methods.items[i].name == source.method.name && file->methods.items[i].descriptor == twin_descriptor)
            return twin;
    if (method_type_parse(arena, plain).parameter_slots >= MAX_PARAMETER_SLOTS)
        job_fail(weaver->job, "a pausable method reference has no parameter slot left for the fiber");

    struct assembler out;
    assembler_init(&out, &weaver->types);
    unsigned line = survey_place(weaver->survey, lambda->method, lambda->offset).line;
    if (line != 0)
        emit_line(&out, line);
    emit_adapter(&out, &lambda->factory, &adaptation);
    assembler_attach(&out, &source.method, weaver->this_type);
    add_twin(weaver, &source);
    return twin;
}
