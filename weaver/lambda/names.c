#include "weaver/lambda/names.h"

#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/assemble/assembler.h"
#include "weaver/lambda/adapter.h"

/* The survey of the target, if the compiler made that for lambdas alone, and no other class can name it. */
static const struct method_survey *body_of(const struct class_weaver *weaver, const struct lambda *lambda)
{
    struct survey *survey = weaver->survey;
    const struct method_survey *body = survey_own_method(survey, survey_callee(survey, lambda->factory.target));
    return body && (body->pausable_use || body->plain_use) && !body->is_named &&
                   (survey->summary->methods[body - survey->methods].access & ACC_PRIVATE)
               ? body
               : NULL;
}

struct slice lambda_target_name(const struct class_weaver *weaver, const struct lambda *lambda)
{
    const struct method_survey *body = body_of(weaver, lambda);
    return body ? pool_utf8(weaver->pool, weaver->file->methods.items[body - weaver->survey->methods].name)
                : pool_member(weaver->pool, lambda->factory.target).name;
}

/* javac's name ends in a hash and a number, and the other compilers' in a number. */
static struct slice stem_of(struct slice name)
{
    size_t end = name.size;
    for (unsigned parts = slice_starts_with(name, SLICE("lambda$")) ? 2 : 1; parts > 0; parts--) {
        size_t cut = end;
        while (cut > 0 && name.at[cut - 1] != '$')
            cut--;
        end = cut > 0 ? cut - 1 : end;
    }
    return slice_cut(name, 0, end > strlen("lambda") || name.size == end ? end : end + 1);
}

static bool has_method_named(const struct class_file *file, unsigned name)
{
    for (size_t i = 0; i < file->methods.count; i++)
        if (file->methods.items[i].name == name)
            return true;
    return false;
}

/* Equal bodies in one method are told apart by their order. */
static unsigned new_name(struct class_weaver *weaver, size_t index)
{
    struct arena *arena = &weaver->job->method_arena;
    const char *name =
        arena_format(arena, "%.*s" BODY_MARK "%08" PRIx32, SLICE_ARGS(stem_of(weaver->survey->methods[index].name)),
                     code_hash_of_method(&weaver->tables->neighbours, index));
    unsigned constant = pool_add_utf8(weaver->pool, slice_of(name));
    for (unsigned count = 2; has_method_named(weaver->file, constant); count++)
        constant = pool_add_utf8(weaver->pool, slice_of(arena_format(arena, "%s$%u", name, count)));
    return constant;
}

/* Reflection looks for the method that a local class says it lies in. */
static void leave_name_behind(struct class_weaver *weaver, struct member body)
{
    struct assembler out;
    assembler_init(&out, &weaver->types);
    emit_op(&out, OP_ACONST_NULL);
    emit_op(&out, OP_ATHROW);
    out.max_stack = 1;
    assembler_attach(&out,
                     class_file_add_member(weaver->file, &weaver->file->methods, body.access,
                                           pool_utf8(weaver->pool, body.name),
                                           pool_utf8(weaver->pool, body.descriptor)),
                     weaver->this_type);
}

bool lambdas_need_names(struct hierarchy *hierarchy, const struct class_file *file, bool has_record)
{
    const struct class_summary *summary = hierarchy->focus->summary;
    if (summary->woven_for != RUNTIME_NONE || summary->language != LANGUAGE_JAVA ||
        !summary_method(summary, method_key(SLICE("$deserializeLambda$"),
                                            SLICE("(Ljava/lang/invoke/SerializedLambda;)" OBJECT_TYPE))) ||
        !can_call_weft_runtime(hierarchy))
        return false;
    bool found = has_record || lies_in_pausable_class(hierarchy, summary->name);
    for (unsigned i = 1; i < file->pool.read_count && !found; i++) {
        if (pool_tag(&file->pool, i) != CONSTANT_INVOKE_DYNAMIC)
            continue;
        struct slice made = method_type_parse(&file->job->class_arena, pool_member(&file->pool, i).descriptor).result;
        found = made.at[0] == 'L' && lies_in_pausable_class(hierarchy, field_type_class(made));
    }
    return found;
}

void name_lambda_bodies(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    for (size_t i = 0; i < survey->lambdas.count && survey->hierarchy->runtime == RUNTIME_WEFT; i++) {
        const struct lambda *lambda = &survey->lambdas.items[i];
        const struct method_survey *body = lambda->factory.is_serializable ? body_of(weaver, lambda) : NULL;
        arena_reset(&weaver->job->method_arena);
        if (!body || (body->pausable_use && lambda_needs_adapter(weaver, body->pausable_use)))
            continue;
        size_t index = (size_t)(body - survey->methods);
        struct member old = weaver->file->methods.items[index];
        if (slice_equals(pool_utf8(weaver->pool, old.name), body->name)) {
            weaver->file->methods.items[index].name = new_name(weaver, index);
            if (survey_has_local_class(survey))
                leave_name_behind(weaver, old);
        }
    }
}
