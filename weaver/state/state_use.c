#include "weaver/state/state_use.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"

const struct member_ref STATE_PC = MEMBER_REF(CONSTANT_FIELD, STATE, "pc", "I");

struct state_use state_use_of(struct arena *arena, const struct shape *shape)
{
    struct state_use use = {.shape = *shape, .name = SLICE(STATE)};
    use.field_count = shape_field_count(shape);
    use.slot_count = use.field_count + shape->counts[FIELD_LONG] + shape->counts[FIELD_DOUBLE];
    use.shape.exact_types = arena_copy(arena, shape->exact_types, shape->exact_count, sizeof *shape->exact_types);
    use.field_indexes = ARENA_NEW(arena, unsigned, use.field_count);
    if (use.field_count > 0)
        use.name = SLICE_JOIN(arena, SLICE(STATE_CLASS_PREFIX), shape_text(arena, shape));
    return use;
}

struct member_ref state_field_ref(struct pool *pool, const struct state_use *use, unsigned field)
{
    char digits[16];
    size_t start = sizeof digits;
    for (unsigned rest = field; start == sizeof digits || rest > 0; rest /= 10)
        digits[--start] = (char)('0' + rest % 10);
    struct slice name = SLICE_JOIN(&pool->job->method_arena, SLICE("f"), {digits + start, sizeof digits - start});
    return (struct member_ref){CONSTANT_FIELD, use->name, name, shape_field_type(&use->shape, field)};
}

static struct member_ref save_ref(struct pool *pool, const struct state_use *use, struct slice name, struct slice end)
{
    struct buffer descriptor = {.arena = &pool->job->method_arena};
    buffer_append(&descriptor, SLICE("(" FIBER_TYPE "I"));
    for (unsigned field = 0; field < use->field_count; field++)
        buffer_append(&descriptor, shape_field_type(&use->shape, field));
    buffer_append(&descriptor, end);
    return (struct member_ref){CONSTANT_METHOD, use->name, name, buffer_slice(&descriptor)};
}

struct member_ref state_save_ref(struct pool *pool, const struct state_use *use)
{
    return save_ref(pool, use, SLICE("saveForWeftProtocol3"), SLICE(")" STATE_TYPE));
}

struct member_ref state_old_save_ref(struct pool *pool, const struct state_use *use)
{
    return save_ref(pool, use, SLICE("save"), SLICE(")V"));
}

struct member_ref state_claim_ref(struct pool *pool, const struct state_use *use)
{
    struct slice descriptor = SLICE_JOIN(&pool->job->method_arena, SLICE("(" FIBER_TYPE ")L"), use->name, SLICE(";"));
    return (struct member_ref){CONSTANT_METHOD, use->name, SLICE("claim"), descriptor};
}

unsigned state_class_index(struct pool *pool, struct state_use *use)
{
    if (use->class_index == 0)
        use->class_index = pool_add_text(pool, CONSTANT_CLASS, use->name);
    return use->class_index;
}

unsigned state_field_index(struct pool *pool, struct state_use *use, unsigned field)
{
    if (use->field_indexes[field] == 0)
        use->field_indexes[field] = pool_add_member(pool, state_field_ref(pool, use, field));
    return use->field_indexes[field];
}

unsigned state_save_index(struct pool *pool, struct state_use *use)
{
    if (use->save_index == 0)
        use->save_index = pool_add_member(pool, state_save_ref(pool, use));
    return use->save_index;
}

unsigned state_claim_index(struct pool *pool, const struct state_use *use)
{
    return pool_add_member(pool, state_claim_ref(pool, use));
}

unsigned state_constructor_index(struct pool *pool, const struct state_use *use)
{
    return pool_add_member(pool, (struct member_ref){CONSTANT_METHOD, use->name, SLICE("<init>"), SLICE("()V")});
}

bool state_has_save_method(const struct state_use *use)
{
    return use->slot_count + 2 <= MAX_PARAMETER_SLOTS;
}
