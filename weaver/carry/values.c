#include "weaver/carry/values.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/carry/orders.h"

#define RECEIVER SLICE("(receiver)")

bool value_source(const struct mark *old, const struct held *wanted, struct held *source)
{
    bool is_copy = wanted->name.at[0] == '(' && wanted->same_as.size > 0 && !slice_equals(wanted->name, RECEIVER);
    return held_find(old->held, wanted->name, source) || (is_copy && held_find(old->held, wanted->same_as, source));
}

static bool is_subclass(const struct check *check, struct slice type, struct slice wanted)
{
    struct slice super = words_decode(check->arena, wanted);
    struct class_node *node = hierarchy_find(check->hierarchy, words_decode(check->arena, type));
    hierarchy_link(check->hierarchy, node);
    return class_implements(node, super) || class_extends(node, super);
}

static bool type_fits(const struct check *check, const struct held *old, const struct held *new, bool may_widen)
{
    static const char WHOLE[] = "BSIJ";
    if (old->contents.size > 0 && new->contents.size > 0 && !slice_equals(old->contents, new->contents))
        return false;
    if (slice_equals(old->type, new->wanted) || slice_equals(old->type, new->type))
        return true;
    bool old_is_primitive = old->type.size == 1 && strchr("ZCBSIJFD", old->type.at[0]);
    bool new_is_primitive = new->wanted.size == 1 && strchr("ZCBSIJFD", new->wanted.at[0]);
    if (old_is_primitive || new_is_primitive) {
        const char *narrow = old_is_primitive && new_is_primitive && may_widen ? strchr(WHOLE, old->type.at[0]) : NULL;
        return narrow && strchr(narrow, new->wanted.at[0]);
    }
    return slice_equals(old->type, SLICE("null")) || slice_equals(new->wanted, SLICE("java.lang.Object")) ||
           (old->type.at[0] != '[' && is_subclass(check, old->type, new->wanted));
}

static struct slice first_holder(const struct held *held)
{
    return held->same_as.size > 0 ? held->same_as : held->name;
}

/* Slots that hold one value share a field, so the save must not have two for them. */
static bool agrees_with_its_like(const struct mark *old, const struct held *wanted, const struct held *source)
{
    struct held other;
    return wanted->same_as.size == 0 || !held_find(old->held, wanted->same_as, &other) ||
           slice_equals(first_holder(source), first_holder(&other));
}

static struct slice type_with_contents(const struct check *check, struct slice type, const struct held *held)
{
    return held->contents.size > 0 ? SLICE_JOIN(check->arena, type, SLICE(" of "), held->contents) : type;
}

static bool has_lost_one(const struct mark *old, const struct mark *new)
{
    struct held held;
    struct held other;
    for (struct slice rest = old->held; held_take(&rest, &held);)
        if (!held_find(new->held, held.name, &other))
            return true;
    return false;
}

struct fault values_fit(const struct check *check, const struct lineage *lineage, const struct mark *old,
                        const struct mark *new, struct slice after)
{
    struct held wanted;
    struct held source;
    bool is_pause = old->kind == MARK_PAUSE;
    bool has_other_options = !have_same_options(old, new);
    for (struct slice rest = old->options, field; has_other_options && option_take(&rest, SLICE("static="), &field);)
        if (!words_have(check->now.statics, field))
            return (struct fault){FAULT_STATIC, new, .name = field};
    if (old->key == new->key || slice_equals(old->held, new->held))
        return (struct fault){FAULT_NONE, .target = new};
    if (held_find(old->held, RECEIVER, &source) != held_find(new->held, RECEIVER, &wanted))
        return (struct fault){FAULT_RECEIVER, .target = new};
    for (struct slice rest = new->held; held_take(&rest, &wanted);) {
        bool is_passed = after.size > 0;
        after = slice_equals(after, wanted.name) ? SLICE("") : after;
        if (is_passed || wanted.is_constant)
            continue;
        enum fault_kind kind = !value_source(old, &wanted, &source)            ? FAULT_LACKS
                               : !type_fits(check, &source, &wanted, is_pause) ? FAULT_TYPE
                               : !agrees_with_its_like(old, &wanted, &source)  ? FAULT_SHARED
                                                                               : FAULT_NONE;
        if (kind != FAULT_NONE && !(is_pause && orders_leave_variable(check, lineage, wanted.name)))
            return (struct fault){kind,
                                  new,
                                  .name = wanted.name,
                                  .has_lost_one = has_lost_one(old, new),
                                  .wanted = type_with_contents(check, wanted.wanted, &wanted),
                                  .detail = kind == FAULT_TYPE ? type_with_contents(check, source.type, &source)
                                                               : wanted.same_as};
    }
    return (struct fault){FAULT_NONE, .target = new};
}

struct fault tables_fit(const struct mark *old, const struct mark *new)
{
    bool has_other_options = !have_same_options(old, new);
    for (struct slice olds = old->options, table; has_other_options && option_take(&olds, SLICE("table="), &table);) {
        struct slice name = words_take_until(&table, ':');
        for (struct slice news = new->options, other; option_take(&news, SLICE("table="), &other);)
            if (slice_equals(words_take_until(&other, ':'), name) && !slice_equals(other, table))
                return (struct fault){FAULT_TABLE, new, .detail = name};
    }
    return (struct fault){FAULT_NONE, .target = new};
}

struct fault constants_fit(const struct alignment *alignment, const struct mark *new)
{
    for (uint32_t event = 0; event < new->event; event++) {
        const struct event *store = &alignment->new->events[event];
        struct slice rest = store->print;
        struct held held;
        if (alignment->backward[event].other != NO_EVENT || store->mark_count > 0)
            continue;
        struct slice name = words_take(&rest);
        if (slice_starts_with(rest, SLICE("= ")) && held_find(new->held, name, &held) && held.is_constant)
            return (struct fault){FAULT_SET, new, .now = store};
    }
    return (struct fault){FAULT_NONE, .target = new};
}
