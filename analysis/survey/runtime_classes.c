#include "analysis/survey/runtime_classes.h"

#include "analysis/hierarchy/convention.h"

bool is_part_of_runtime(struct hierarchy *hierarchy)
{
    const struct class_summary *summary = hierarchy->focus->summary;
    if (!slice_starts_with(summary->name, SLICE("kilim/")))
        return false;
    const struct class_summary *fiber = hierarchy_find(hierarchy, SLICE(FIBER))->summary;
    return fiber && fiber->origin == summary->origin;
}

bool is_user_of_weft_runtime(struct hierarchy *hierarchy)
{
    return hierarchy->runtime == RUNTIME_WEFT && !is_part_of_runtime(hierarchy);
}
