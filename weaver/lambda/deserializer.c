#include "weaver/lambda/deserializer.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/reassemble.h"
#include "weaver/lambda/adapter.h"

#define SERIALIZED "java/lang/invoke/SerializedLambda"
#define STRING_TYPE "Ljava/lang/String;"
#define DESERIALIZER "$deserializeLambda$"
#define DESERIALIZER_TYPE "(L" SERIALIZED ";)" OBJECT_TYPE
#define GETTER(name) MEMBER_REF(CONSTANT_METHOD, SERIALIZED, name, "()" STRING_TYPE)

static const struct member_ref INTERFACE = GETTER("getFunctionalInterfaceClass");
static const struct member_ref METHOD_NAME = GETTER("getFunctionalInterfaceMethodName");
static const struct member_ref ERASED_TYPE = GETTER("getFunctionalInterfaceMethodSignature");
static const struct member_ref TARGET_CLASS = GETTER("getImplClass");
static const struct member_ref TARGET_NAME = GETTER("getImplMethodName");
static const struct member_ref TARGET_TYPE = GETTER("getImplMethodSignature");
static const struct member_ref INSTANTIATED_TYPE = GETTER("getInstantiatedMethodType");
static const struct member_ref CAPTURED = MEMBER_REF(CONSTANT_METHOD, SERIALIZED, "getCapturedArg", "(I)" OBJECT_TYPE);
static const struct member_ref EQUALS = MEMBER_REF(CONSTANT_METHOD, OBJECT, "equals", "(" OBJECT_TYPE ")Z");

static void emit_match(struct assembler *out, const struct member_ref *getter, struct slice expected, label otherwise)
{
    emit_op(out, OP_ALOAD_0);
    emit_member(out, OP_INVOKEVIRTUAL, getter);
    emit_string(out, expected);
    emit_member(out, OP_INVOKEVIRTUAL, &EQUALS);
    emit_branch(out, OP_IFEQ, otherwise);
}

static void emit_captured(struct assembler *out, unsigned position)
{
    emit_op(out, OP_ALOAD_0);
    emit_int(out, (int32_t)position);
    emit_member(out, OP_INVOKEVIRTUAL, &CAPTURED);
}

/* Returns the lambda if the stream describes it. */
static void emit_case(struct assembler *out, const struct retargeted_lambda *lambda, bool has_receiver)
{
    const struct metafactory *factory = &lambda->factory;
    struct method_type captured = method_type_parse(out->arena, factory->call_site.descriptor);
    label otherwise = labels_new(out, 1);
    if (lambda->target.owner.size > 0)
        emit_match(out, &TARGET_CLASS, lambda->target.owner, otherwise);
    emit_match(out, &TARGET_NAME, lambda->target.name, otherwise);
    emit_match(out, &TARGET_TYPE, lambda->target.descriptor, otherwise);
    emit_match(out, &INTERFACE, factory->interface, otherwise);
    emit_match(out, &METHOD_NAME, factory->call_site.name, otherwise);
    emit_match(out, &ERASED_TYPE, factory->erased_type, otherwise);
    emit_match(out, &INSTANTIATED_TYPE, factory->instantiated_type, otherwise);
    if (has_receiver && captured.parameter_count > 0) { /* its type is in no descriptor, and sites may differ in it */
        emit_captured(out, 0);
        emit_indexed(out, OP_INSTANCEOF,
                     pool_add_text(out->pool, CONSTANT_CLASS, field_type_class(captured.parameters[0])));
        emit_branch(out, OP_IFEQ, otherwise);
    }
    for (unsigned i = 0; i < captured.parameter_count; i++) {
        struct slice type = captured.parameters[i];
        emit_captured(out, i);
        if (field_type_is_reference(type))
            emit_indexed(out, OP_CHECKCAST, pool_add_text(out->pool, CONSTANT_CLASS, field_type_class(type)));
        else
            emit_unboxing(out, SLICE(OBJECT_TYPE), type);
    }
    emit_insn(out, (struct insn){.op = OP_INVOKEDYNAMIC, .operand = (int32_t)lambda->call_site});
    emit_op(out, OP_ARETURN);
    if (out->max_stack < captured.parameter_slots + 2)
        out->max_stack = captured.parameter_slots + 2;
    label_place(out, otherwise);
    vtype serialized = type_of_class(out->types, SLICE(SERIALIZED));
    emit_frame(out, &serialized, 1, NULL, 0);
}

/* A twin is always in the lambda's own class, so the stream is not asked for that. */
static void emit_twin_case(struct assembler *out, const struct lambda *lambda, struct member_ref twin,
                           bool has_receiver)
{
    struct retargeted_lambda woven = {lambda->call_site, lambda->factory, twin};
    woven.target.owner = SLICE("");
    woven.factory.erased_type = descriptor_to_twin(out->arena, lambda->factory.erased_type);
    woven.factory.instantiated_type = descriptor_to_twin(out->arena, lambda->factory.instantiated_type);
    emit_case(out, &woven, has_receiver);
}

static void emit_cases(struct assembler *out, struct survey *survey, const struct lambda *lambda,
                       struct lambda_target target)
{
    struct member_ref direct = pool_member(out->pool, lambda->factory.target);
    direct.descriptor = descriptor_to_twin(out->arena, direct.descriptor);
    if (target.is_adapter)
        emit_twin_case(out, lambda, target.method, false);
    /* Where a reference to one of the class's own methods has an adapter, it had none under protocol 1. */
    struct callee callee = survey_callee(survey, lambda->factory.target);
    if (!target.is_adapter || (callee.kind == CALLEE_PAUSABLE && survey_own_method(survey, callee)))
        emit_twin_case(out, lambda, direct, lambda->factory.target_kind != REF_INVOKE_STATIC);
}

/* The text has "/name/the compiler's name/kind" for each body that was renamed. */
static void emit_translation(struct assembler *out, const struct class_weaver *weaver)
{
    static const struct member_ref TRANSLATE =
        MEMBER_REF(CONSTANT_METHOD, "kilim/WeftSerialization", "translateLambda",
                   "(" OBJECT_TYPE "Ljava/lang/Class;" STRING_TYPE ")" OBJECT_TYPE);
    struct buffer names = {.arena = out->arena};
    for (size_t i = 0; i < weaver->survey->lambdas.count; i++) {
        const struct lambda_target *target = &weaver->targets[i];
        struct slice own = pool_member(out->pool, weaver->survey->lambdas.items[i].factory.target).name;
        if (!target->is_adapter && !slice_equals(own, target->method.name))
            buffer_format(&names, "/%.*s/%.*s/%d", SLICE_ARGS(target->method.name), SLICE_ARGS(own), target->kind);
    }
    emit_op(out, OP_ALOAD_0);
    emit_insn(out, (struct insn){.op = OP_LDC, .operand = (int32_t)weaver->file->this_class});
    emit_string(out, buffer_slice(&names));
    emit_member(out, OP_INVOKESTATIC, &TRANSLATE);
    emit_indexed(out, OP_CHECKCAST, pool_add_text(out->pool, CONSTANT_CLASS, SLICE(SERIALIZED)));
    emit_op(out, OP_ASTORE_0);
    if (out->max_stack < 3)
        out->max_stack = 3;
}

void wrap_lambda_deserializer(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    struct class_file *file = weaver->file;
    struct slice name = SLICE(DESERIALIZER);
    struct member_ref renamed = {file->access & ACC_INTERFACE ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD, file->name,
                                 SLICE("$deserializeUnwovenLambda$"), SLICE(DESERIALIZER_TYPE)};
    const struct method_summary *original = summary_method(survey->summary, method_key(name, renamed.descriptor));
    if (!original)
        return;
    file->methods.items[original - survey->summary->methods].name = pool_add_utf8(weaver->pool, renamed.name);

    struct assembler out;
    assembler_init(&out, &weaver->types);
    if (survey->hierarchy->runtime == RUNTIME_WEFT)
        emit_translation(&out, weaver);
    for (size_t i = 0; i < survey->lambdas.count; i++) {
        const struct lambda *lambda = &survey->lambdas.items[i];
        if (lambda->implemented.kind == CALLEE_PAUSABLE && lambda->factory.is_serializable)
            emit_cases(&out, weaver->survey, lambda, weaver->targets[i]);
    }
    emit_op(&out, OP_ALOAD_0);
    emit_indexed(&out, OP_INVOKESTATIC, pool_add_member(weaver->pool, renamed));
    emit_op(&out, OP_ARETURN);
    assembler_attach(&out, class_file_add_member(file, &file->methods, original->access, name, renamed.descriptor),
                     weaver->this_type);
}

static struct member *find_deserializer(const struct class_file *file)
{
    for (struct member *method = file->methods.items; method < file->methods.items + file->methods.count; method++)
        if ((method->access & ACC_STATIC) && slice_equals(pool_utf8(&file->pool, method->name), SLICE(DESERIALIZER)) &&
            slice_equals(pool_utf8(&file->pool, method->descriptor), SLICE(DESERIALIZER_TYPE)))
            return method;
    return NULL;
}

void extend_lambda_deserializer(struct hierarchy *hierarchy, struct type_table *types, struct class_file *file,
                                const struct retargeted_lambda *lambdas, size_t count)
{
    struct member *method = find_deserializer(file);
    if (!method)
        return;
    struct flow flow;
    struct assembler out;
    flow_analyse(&flow, hierarchy, types, file, method);
    assembler_init(&out, types);
    out.max_stack = flow.code.max_stack;
    out.max_locals = flow.code.max_locals;
    do {
        assembler_restart(&out);
        labels_new(&out, flow.insn_count + 1);
        for (size_t i = 0; i < count; i++)
            emit_case(&out, &lambdas[i], false);
        emit_flow(&out, &flow);
        if (out.code.size > MAX_CODE_SIZE)
            flow_fail(&flow, "would outgrow a method's limit of 65535 bytes: move some serializable lambdas elsewhere");
    } while (!assembler_resolve(&out));
    attributes_find(&method->attributes, &file->pool, SLICE("Code"))->bytes =
        assembler_finish(&out, method, TYPE_TOP, NULL);
}
