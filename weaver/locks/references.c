#include "weaver/locks/references.h"

#include "analysis/classfile/descriptor.h"
#include "weaver/lambda/deserializer.h"
#include "weaver/protocol/lock_methods.h"

/* What a lambda captures for a static method must have exactly the types of its parameters. */
static struct slice call_site_descriptor(struct arena *arena, struct slice old, const struct lock_method *method)
{
    struct method_type captured = method_type_parse(arena, old);
    if (captured.parameter_count == 0)
        return old;
    return SLICE_JOIN(arena, SLICE("("), field_type_of_class(arena, method->original.owner),
                      slice_cut(old, 1 + captured.parameters[0].size, old.size));
}

static struct slice entry_with_target(struct pool *pool, struct slice entry, const struct member_ref *target)
{
    uint8_t *copy = arena_copy(&pool->job->class_arena, entry.at, entry.size, 1);
    uint8_t *arguments = copy + 4;
    store_u2(arguments + (size_t)ARGUMENT_TARGET * 2,
             pool_add_handle(pool, REF_INVOKE_STATIC, pool_add_static_member(pool, target)));
    return (struct slice){(const char *)copy, entry.size};
}

const bool *route_lock_references(struct hierarchy *hierarchy, struct type_table *types, struct class_file *file)
{
    struct arena *arena = &file->job->class_arena;
    struct pool *pool = &file->pool;
    struct bootstraps old;
    struct bootstraps new; /* call sites may share an entry */
    bootstraps_read(&old, file);
    bootstraps_read(&new, file);
    bool *is_routed = ARENA_NEW(arena, bool, pool->read_count);
    LIST(struct retargeted_lambda) serializable = {0};
    for (unsigned i = 1; i < pool->read_count; i++) {
        struct metafactory factory;
        if (pool_tag(pool, i) != CONSTANT_INVOKE_DYNAMIC || !metafactory_read(&factory, pool, &old, i) ||
            (factory.target_kind != REF_INVOKE_VIRTUAL && factory.target_kind != REF_INVOKE_INTERFACE))
            continue;
        const struct lock_method *method = lock_method_at(hierarchy, pool, factory.target);
        if (!method || !method->is_routed)
            continue;
        is_routed[i] = true;
        new.items[bootstrap_number(pool, &old, i)] = entry_with_target(pool, factory.entry, &method->in_runtime);
        factory.call_site.descriptor = call_site_descriptor(arena, factory.call_site.descriptor, method);
        pool_redirect_member(pool, i, factory.call_site.name, factory.call_site.descriptor);
        if (factory.is_serializable)
            *LIST_ADD(arena, serializable) = (struct retargeted_lambda){i, factory, method->in_runtime};
    }
    bootstraps_write(&new, file);
    if (serializable.count > 0)
        extend_lambda_deserializer(hierarchy, types, file, serializable.items, serializable.count);
    return is_routed;
}
