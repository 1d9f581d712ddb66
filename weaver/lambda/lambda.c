#include "weaver/lambda/lambda.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/lambda/adapter.h"
#include "weaver/lambda/companion.h"
#include "weaver/lambda/deserializer.h"
#include "weaver/lambda/names.h"

static const struct member_ref ALT_METAFACTORY =
    MEMBER_REF(CONSTANT_METHOD, METAFACTORY_CLASS, "altMetafactory",
               "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;[" OBJECT_TYPE
               ")Ljava/lang/invoke/CallSite;");

static void add_twin_type(struct buffer *entry, struct pool *pool, struct slice plain)
{
    buffer_u2(entry, pool_add_text(pool, CONSTANT_METHOD_TYPE, descriptor_to_twin(&pool->job->method_arena, plain)));
}

static void add_alternative_arguments(struct buffer *entry, struct pool *pool, const struct metafactory *factory,
                                      struct slice companion)
{
    size_t marker_count = factory->marker_count + (companion.size > 0);
    unsigned flags = (factory->is_serializable ? FLAG_SERIALIZABLE : 0) | (marker_count > 0 ? FLAG_MARKERS : 0) |
                     (factory->bridge_count > 0 ? FLAG_BRIDGES : 0);
    buffer_u2(entry, pool_add_integer(pool, flags));
    if (marker_count > 0)
        buffer_u2(entry, pool_add_integer(pool, (uint32_t)marker_count));
    for (size_t i = 0; i < factory->marker_count; i++)
        buffer_u2(entry, bootstrap_argument(pool->job, factory->entry, factory->first_marker + i));
    if (companion.size > 0)
        buffer_u2(entry, pool_add_text(pool, CONSTANT_CLASS, companion));
    if (factory->bridge_count > 0)
        buffer_u2(entry, pool_add_integer(pool, (uint32_t)factory->bridge_count));
    for (size_t i = 1; i <= factory->bridge_count; i++)
        add_twin_type(entry, pool, metafactory_descriptor(factory, pool, i));
}

/* The bootstrap entry that makes the lambda implement the twin, with the method handle `target`. */
static struct slice woven_entry(struct class_weaver *weaver, const struct metafactory *factory, unsigned target)
{
    struct pool *pool = weaver->pool;
    struct slice companion = provide_companion(weaver, factory);
    bool is_alternative = companion.size > 0 || bootstrap_argument_count(factory->entry) > ARGUMENT_FLAGS;
    struct buffer entry = {.arena = &weaver->job->class_arena};
    buffer_u2(&entry, is_alternative
                          ? pool_add_handle(pool, REF_INVOKE_STATIC, pool_add_static_member(pool, &ALT_METAFACTORY))
                          : load_u2((const uint8_t *)factory->entry.at));
    buffer_u2(&entry, 0); /* the count */
    add_twin_type(&entry, pool, factory->erased_type);
    buffer_u2(&entry, target);
    add_twin_type(&entry, pool, factory->instantiated_type);
    if (is_alternative)
        add_alternative_arguments(&entry, pool, factory, companion);
    size_t count = entry.size / 2 - 2;
    if (count > UINT16_MAX)
        job_fail(weaver->job, "a lambda's argument list is malformed");
    store_u2(entry.bytes + 2, count);
    return buffer_slice(&entry);
}

/* `woven` holds the new entry of each call site that has one, by pool index. Other sites keep theirs, which they may
 * share; an entry that no site has any more is dropped. */
static void write_bootstraps(struct class_weaver *weaver, const struct slice *woven)
{
    struct arena *arena = &weaver->job->class_arena;
    const struct bootstraps *old = &weaver->survey->bootstraps;
    struct bootstraps new = {0};
    size_t *ends = ARENA_NEW(arena, size_t, old->count); /* by old number: the new number plus one, once it has one */
    for (unsigned i = 1; i < weaver->pool->read_count; i++) {
        unsigned tag = pool_tag(weaver->pool, i);
        if (tag != CONSTANT_DYNAMIC && tag != CONSTANT_INVOKE_DYNAMIC)
            continue;
        unsigned number = bootstrap_number(weaver->pool, old, i);
        size_t end = woven[i].size > 0 ? 0 : ends[number];
        if (end == 0) {
            *LIST_ADD(arena, new) = woven[i].size > 0 ? woven[i] : old->items[number];
            end = new.count;
        }
        if (woven[i].size == 0)
            ends[number] = end;
        pool_redirect_bootstrap(weaver->pool, i, (unsigned)end - 1);
    }
    bootstraps_write(&new, weaver->file);
}

/* The old handle stays in the pool even if no call site has it, and tools that link every constant must find its
 * method. */
static void redirect_target(struct class_weaver *weaver, const struct lambda *lambda)
{
    const struct method_survey *body =
        survey_own_method(weaver->survey, survey_callee(weaver->survey, lambda->factory.target));
    struct slice name = lambda_target_name(weaver, lambda);
    bool is_gone = body && body->is_woven && body->plain_form == PLAIN_FORM_IS_GONE;
    if (is_gone || (body && !slice_equals(name, body->name)))
        pool_redirect_member(weaver->pool, lambda->factory.target, name,
                             is_gone ? descriptor_to_twin(&weaver->job->method_arena, body->descriptor)
                                     : body->descriptor);
}

/* Returns the entry of a pausable lambda, and changes `target` to the twin that it calls. */
static struct slice rewrite_lambda(struct class_weaver *weaver, const struct lambda *lambda,
                                   struct lambda_target *target)
{
    if (lambda_needs_adapter(weaver, lambda))
        *target = (struct lambda_target){add_adapter(weaver, lambda), REF_INVOKE_STATIC, true};
    else
        target->method.descriptor = descriptor_to_twin(&weaver->job->class_arena, target->method.descriptor);
    unsigned method = pool_add_member(weaver->pool, target->method);
    return woven_entry(weaver, &lambda->factory, pool_add_handle(weaver->pool, target->kind, method));
}

void rewrite_lambdas(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    struct arena *arena = &weaver->job->class_arena;
    struct slice *woven = NULL;
    bool needs_deserializer = false;
    weaver->targets = ARENA_NEW(arena, struct lambda_target, survey->lambdas.count);
    provide_runtime_companion(weaver);
    for (size_t i = 0; i < survey->lambdas.count; i++) {
        const struct lambda *lambda = &survey->lambdas.items[i];
        struct lambda_target *target = &weaver->targets[i];
        bool pauses = lambda->implemented.kind == CALLEE_PAUSABLE;
        arena_reset(&weaver->job->method_arena);
        *target = (struct lambda_target){pool_member(weaver->pool, lambda->factory.target),
                                         .kind = lambda->factory.target_kind};
        target->method.name = lambda_target_name(weaver, lambda);
        if (pauses) {
            woven = woven ? woven : ARENA_NEW(arena, struct slice, weaver->pool->read_count);
            woven[lambda->call_site] = rewrite_lambda(weaver, lambda, target);
        }
        redirect_target(weaver, lambda);
        needs_deserializer |= lambda->factory.is_serializable && (pauses || survey->hierarchy->runtime == RUNTIME_WEFT);
    }
    if (woven)
        write_bootstraps(weaver, woven);
    if (needs_deserializer)
        wrap_lambda_deserializer(weaver);
}
