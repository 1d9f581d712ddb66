#include "analysis/survey/runtime_classes.h"

#include "analysis/hierarchy/convention.h"

bool is_part_of_runtime(const struct survey *survey)
{
    if (!slice_starts_with(survey->summary->name, SLICE("kilim/")))
        return false;
    const struct class_summary *fiber = hierarchy_find(survey->hierarchy, SLICE(FIBER))->summary;
    return fiber && fiber->origin == survey->summary->origin;
}
