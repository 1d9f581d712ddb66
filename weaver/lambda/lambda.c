#include "weaver/lambda/lambda.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/lambda/adapter.h"
#include "weaver/lambda/companion.h"
#include "weaver/lambda/deserializer.h"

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

/* The old handle stays in the pool, and tools that link every constant must find its method. */
static void redirect_if_gone(struct class_weaver *weaver, unsigned target)
{
    const struct method_survey *body = survey_own_method(weaver->survey, survey_callee(weaver->survey, target));
    if (body && body->is_woven && body->plain_form == PLAIN_FORM_IS_GONE)
        pool_redirect_descriptor(weaver->pool, target,
                                 descriptor_to_twin(&weaver->job->method_arena, body->descriptor));
}

void rewrite_lambdas(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    struct arena *arena = &weaver->job->class_arena;
    struct member_ref *targets = ARENA_NEW(arena, struct member_ref, survey->lambdas.count);
    struct slice *woven = NULL;
    bool has_serializable = false;
    provide_runtime_companion(weaver);
    for (size_t i = 0; i < survey->lambdas.count; i++) {
        const struct lambda *lambda = &survey->lambdas.items[i];
        const struct metafactory *factory = &lambda->factory;
        if (lambda->implemented.kind != CALLEE_PAUSABLE)
            continue;
        arena_reset(&weaver->job->method_arena);
        bool is_adapted = lambda_needs_adapter(weaver, lambda);
        unsigned target = is_adapted ? pool_add_member(weaver->pool, add_adapter(weaver, lambda))
                                     : twin_index(weaver, factory->target);
        unsigned handle = pool_add_handle(weaver->pool, is_adapted ? REF_INVOKE_STATIC : factory->target_kind, target);
        woven = woven ? woven : ARENA_NEW(arena, struct slice, weaver->pool->read_count);
        woven[lambda->call_site] = woven_entry(weaver, factory, handle);
        redirect_if_gone(weaver, factory->target);
        targets[i] = pool_member(weaver->pool, target);
        has_serializable |= factory->is_serializable;
    }
    if (woven)
        write_bootstraps(weaver, woven);
    if (has_serializable)
        wrap_lambda_deserializer(weaver, targets);
}
