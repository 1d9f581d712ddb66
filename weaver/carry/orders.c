#include "weaver/carry/orders.h"

struct slice enclosing_name(struct slice name)
{
    struct slice rest = name;
    return slice_equals(words_take_until(&rest, '$'), SLICE("lambda")) && rest.size > 0 ? words_take_until(&rest, '$')
                                                                                        : name;
}

/* Steps to the next order of this kind. Start with null. */
static bool next_order(const struct chapter *chapter, enum order_kind kind, const struct order **order)
{
    for (size_t i = *order ? (size_t)(*order - chapter->orders.items) + 1 : 0; i < chapter->orders.count; i++) {
        *order = &chapter->orders.items[i];
        if ((*order)->kind == kind)
            return true;
    }
    return false;
}

bool orders_ignore(const struct chapter *chapter, struct slice name)
{
    for (const struct order *order = NULL; next_order(chapter, ORDER_IGNORE, &order);)
        if (slice_equals(order->member, SLICE("*")) || slice_equals(order->member, name) ||
            slice_equals(order->member, enclosing_name(name)))
            return true;
    return false;
}

bool orders_have_version(const struct chapter *chapter, enum order_kind kind, struct slice name,
                         const struct version *version, const struct mark *pause)
{
    for (const struct order *order = NULL; next_order(chapter, kind, &order);) {
        struct pause_name named;
        for (struct slice rest = order->arguments; rest.size > 0 && slice_equals(order->member, name);)
            if (pause_name_parse(words_take(&rest), &named) && named.hash == version->hash &&
                (!named.has_call || (pause && pause->kind == MARK_PAUSE && named.call == pause->number)))
                return true;
    }
    return false;
}

bool orders_retire_lambda(const struct chapter *chapter, struct slice name)
{
    for (const struct order *order = NULL; next_order(chapter, ORDER_RETIRE, &order);)
        if (order->arguments.size == 0 && slice_equals(order->member, name))
            return true;
    return false;
}

struct slice orders_new_name(const struct chapter *chapter, struct slice name)
{
    struct slice found = SLICE("");
    for (const struct order *order = NULL; next_order(chapter, ORDER_RENAME, &order);) {
        struct slice rest = order->arguments;
        if (words_take(&rest).size == order->arguments.size && slice_equals(order->member, name))
            found = order->arguments;
    }
    return found;
}

bool order_is_for(const struct order *order, const struct lineage *lineage)
{
    bool found = lineage->now && slice_equals(order->member, enclosing_name(lineage->now->parts.name));
    for (; lineage && !found; lineage = lineage->next)
        found = slice_equals(order->member, enclosing_name(lineage->then->parts.name));
    return found;
}

/* A carryOver() that names any method of the class speaks only of those. */
static bool carry_over_may_mean(const struct check *check, const struct lineage *lineage)
{
    bool names_another = false;
    for (size_t i = 0; i < check->carry_over_texts.count; i++) {
        struct member_words named = words_split_member(check->carry_over_texts.items[i]);
        if (named.owner.size > 0 && slice_ends_with(check->class, named.owner)) {
            if (slice_equals(named.name, lineage->then->parts.name))
                return true;
            names_another = true;
        }
    }
    return !names_another;
}

bool orders_leave_variable(const struct check *check, const struct lineage *lineage, struct slice variable)
{
    for (size_t i = 0; i < check->carry_over_texts.count; i++)
        if (slice_equals(check->carry_over_texts.items[i], variable) && carry_over_may_mean(check, lineage))
            return true;
    for (const struct order *order = NULL; next_order(&check->then, ORDER_CARRY_OVER, &order);)
        for (struct slice rest = order->arguments; rest.size > 0;)
            if (slice_equals(words_take(&rest), variable) && order_is_for(order, lineage))
                return true;
    return false;
}

bool orders_leave_pause(const struct check *check, const struct past *past, const struct mark *pause)
{
    struct pause_name named;
    for (size_t i = 0; i < check->carry_over_texts.count; i++)
        if (pause_name_parse(check->carry_over_texts.items[i], &named) && named.hash == past->version.hash)
            return true;
    return orders_have_version(&check->then, ORDER_CARRY_OVER, past->lineage->then->parts.name, &past->version, pause);
}
