#include "weaver/state/state_class.h"

#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/state/state_builder.h"

static struct generated_class generate(struct generated_cache *cache, const struct hierarchy *hierarchy,
                                       const struct state_use *use)
{
    struct job *job = hierarchy->job;
    struct generated_class *class = generated_find(cache, job, use->name);
    if (class->bytes.size == 0)
        class->bytes = SLICE_JOIN(&job->lasting_arena, state_class_build(job, hierarchy->runtime, use));
    return *class;
}

struct generated_class state_class_shared(struct generated_cache *cache, const struct hierarchy *hierarchy,
                                          const struct shape *shape)
{
    struct state_use use = state_use_of(&hierarchy->job->class_arena, shape);
    return generate(cache, hierarchy, &use);
}

static struct slice local_name(const struct state_binder *binder, const struct shape *shape)
{
    struct arena *arena = &binder->survey->job->class_arena;
    uint64_t hash = 0;
    for (unsigned i = 0; i < shape->exact_count; i++)
        hash = slice_hash(shape->exact_types[i], hash);
    return SLICE_JOIN(arena, class_name_package(binder->survey->file->name), SLICE(LOCAL_STATE_PREFIX),
                      shape_text(arena, shape),
                      slice_of(shape->exact_count > 0 ? arena_format(arena, "$%016" PRIx64, hash) : ""));
}

/* Whether the first class of that name is Kilim's, or lacks what this protocol calls. */
static bool is_hidden_by_older(const struct survey *survey, struct slice name)
{
    const struct class_summary *first = hierarchy_find(survey->hierarchy, name)->summary;
    return first && (summary_is_kilims_state_class(first) ||
                     (first->woven_for == RUNTIME_WEFT && first->protocol_version < PROTOCOL_VERSION));
}

static bool may_use_package_kilim(const struct survey *survey, struct slice name, bool is_shipped)
{
    if (survey->hierarchy->runtime == RUNTIME_KILIM)
        return is_shipped || !survey->summary->origin->is_module;
    return is_shipped && !is_hidden_by_older(survey, name);
}

static void provide(struct state_binder *binder, struct state_use *use)
{
    const struct survey *survey = binder->survey;
    struct hierarchy *hierarchy = survey->hierarchy;
    bool is_shipped = use->shape.exact_count == 0 && generated_is_shipped(binder->cache, hierarchy, use->name);
    if (use->shape.exact_count > 0 || !may_use_package_kilim(survey, use->name, is_shipped)) {
        use->name = local_name(binder, &use->shape);
        if (hierarchy->runtime == RUNTIME_WEFT && is_hidden_by_older(survey, use->name))
            use->name = SLICE_JOIN(&survey->job->class_arena, use->name, SLICE("$3"));
        is_shipped = false;
    }
    const struct class_summary *found = hierarchy_find(hierarchy, use->name)->summary;
    if (found && hierarchy_is_foreign(hierarchy, found))
        refuse_foreign_class(hierarchy, survey->summary, "would save its values in", found);
    if (!is_shipped) {
        struct generated_class class = generate(binder->cache, hierarchy, use);
        *LIST_ADD(&survey->job->class_arena, *binder->generated) = class;
    }
}

struct state_use *state_bind(struct state_binder *binder, const struct shape *shape)
{
    struct arena *arena = &binder->survey->job->class_arena;
    for (size_t i = 0; i < binder->uses.count; i++)
        if (shapes_equal(&binder->uses.items[i]->shape, shape))
            return binder->uses.items[i];
    struct state_use *use = ARENA_NEW(arena, struct state_use, 1);
    *use = state_use_of(arena, shape);
    if (use->field_count > 0)
        provide(binder, use);
    *LIST_ADD(arena, binder->uses) = use;
    return use;
}
