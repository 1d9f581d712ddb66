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

bool can_call_weft_runtime(struct hierarchy *hierarchy)
{
    return is_user_of_weft_runtime(hierarchy) && !hierarchy->focus->summary->origin->lacks_runtime &&
           hierarchy_find(hierarchy, SLICE(FIBER))->summary;
}

bool lies_in_pausable_class(struct hierarchy *hierarchy, struct slice name)
{
    for (size_t end = name.size; end-- > 1;) {
        const struct class_node *outer =
            name.at[end] == '$' ? hierarchy_find_scanned(hierarchy, slice_cut(name, 0, end)) : NULL;
        if (outer && outer->may_pause)
            return true;
    }
    return false;
}
