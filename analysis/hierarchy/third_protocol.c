#include "analysis/hierarchy/third_protocol.h"

#include "analysis/hierarchy/convention.h"

static bool runtime_has(const struct hierarchy *hierarchy, struct slice name)
{
    return hierarchy->source.runtime_has(hierarchy->source.context, hierarchy->job, name);
}

bool may_call_third_protocol(const struct hierarchy *hierarchy)
{
    struct slice name = hierarchy->focus->summary->name;
    return hierarchy->runtime == RUNTIME_WEFT && runtime_has(hierarchy, SLICE(THIRD_PROTOCOL_CLASS)) &&
           !(slice_starts_with(name, SLICE("kilim/")) && runtime_has(hierarchy, name));
}
