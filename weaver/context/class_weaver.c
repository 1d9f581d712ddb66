#include "weaver/context/class_weaver.h"

#include "analysis/hierarchy/convention.h"

unsigned twin_index(struct class_weaver *weaver, unsigned plain)
{
    bool is_cached = plain < weaver->pool->read_count;
    if (is_cached && weaver->twin_indexes[plain] != 0)
        return weaver->twin_indexes[plain];
    struct member_ref ref = pool_member(weaver->pool, plain);
    ref.descriptor = descriptor_to_twin(&weaver->job->method_arena, ref.descriptor);
    unsigned twin = pool_add_member(weaver->pool, ref);
    if (is_cached)
        weaver->twin_indexes[plain] = twin;
    return twin;
}
