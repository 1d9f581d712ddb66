#include "weaver/carry/places.h"

/* An event's side of a pause is these flags, and how many loops it shares with the pause. */
enum { SIDE_AHEAD = 1, SIDE_PAIRED = 2, SIDE_LOOP = 4 };

/* Takes such as 2-4,7. */
static void add_to_sides(uint32_t *sides, uint32_t count, struct slice ranges, uint32_t amount)
{
    while (ranges.size > 0) {
        struct slice range = words_take_until(&ranges, ',');
        uint32_t first = 0;
        words_number(words_take_until(&range, '-'), 10, &first);
        uint32_t last = first;
        words_number(range, 10, &last);
        for (uint32_t number = first; number > 0 && number <= last && number <= count; number++)
            sides[number - 1] = amount == SIDE_AHEAD ? 0 : sides[number - 1] + amount;
    }
}

static uint32_t *sides_of(struct arena *arena, const struct version *version, const struct mark *pause)
{
    uint32_t *sides = arena_alloc_raw(arena, version->event_count, sizeof *sides);
    for (uint32_t event = 0; event < version->event_count; event++)
        sides[event] = event > pause->event ? SIDE_AHEAD : 0;
    add_to_sides(sides, version->event_count, mark_option(pause, SLICE("skips=")), SIDE_AHEAD);
    for (struct slice rest = pause->options, loop; option_take(&rest, SLICE("loop="), &loop);)
        add_to_sides(sides, version->event_count, loop, SIDE_LOOP);
    sides[pause->event] = SIDE_PAIRED;
    return sides;
}

/* What could not follow the pause, and came later in the source, had not run. So it may follow now. */
static enum fault_kind move_of(uint32_t old, uint32_t now, bool came_earlier)
{
    return (old & SIDE_AHEAD) && !(now & SIDE_AHEAD) ? FAULT_NOW_BEFORE
           : came_earlier && (now & SIDE_AHEAD)      ? FAULT_NOW_AFTER
           : old / SIDE_LOOP != now / SIDE_LOOP      ? FAULT_OTHER_LOOP
                                                     : FAULT_NONE;
}

static bool has_exceptions(const struct mark *pause)
{
    return mark_option(pause, SLICE("skips=")).size > 0 || mark_option(pause, SLICE("loop=")).size > 0;
}

struct comparison {
    const struct alignment *alignment;
    const struct mark *pause;
    uint32_t *old, *new;
};

static enum fault_kind compare(const struct comparison *sides, uint32_t old, uint32_t new)
{
    return move_of(sides->old[old], sides->new[new], old < sides->pause->event);
}

static bool pair(struct comparison *sides, uint32_t old, uint32_t new)
{
    bool pairs = !(sides->new[new] & SIDE_PAIRED) && compare(sides, old, new) == FAULT_NONE;
    sides->old[old] |= pairs ? SIDE_PAIRED : 0;
    sides->new[new] |= pairs ? SIDE_PAIRED : 0;
    return pairs;
}

/* What a method or an arm of an expression gives has no effect, and counts only to tell equal calls apart. */
static bool is_beside_the_point(const struct alignment *alignment, uint32_t old, const struct mark *target)
{
    const struct version *new = alignment->new;
    struct slice print = alignment->old->events[old].print;
    bool is_return = slice_starts_with(print, SLICE("return ")) || slice_starts_with(print, SLICE("yield "));
    for (uint32_t event = 0; event < new->event_count &&is_return; event++)
        if (event != target->event && new->events[event].key == new->events[target->event].key)
            return false;
    return is_return;
}

/* Equal events can stand in for each other. One has moved if it has no like on its own side, and one is to spare on
 * another. */
static struct fault compare_sides(const struct alignment *alignment, const struct mark *pause,
                                  const struct mark *target)
{
    const struct version *old = alignment->old;
    const struct version *new = alignment->new;
    if (alignment->keeps_order && alignment->forward[pause->event].other == target->event &&
        have_same_options(pause, target) && (alignment->keeps_numbers || !has_exceptions(pause)))
        return (struct fault){FAULT_NONE, .target = target};
    struct comparison sides = {alignment, pause, sides_of(alignment->arena, old, pause),
                               sides_of(alignment->arena, new, target)};
    bool agrees = alignment->forward[pause->event].other == target->event;
    for (uint32_t event = 0; event < old->event_count; event++)
        if (event != pause->event && alignment->forward[event].other != NO_EVENT)
            agrees &= pair(&sides, event, alignment->forward[event].other);
    struct fault fault = {FAULT_NONE, .target = target};
    for (int is_last_round = 0; is_last_round < 2 && !agrees; is_last_round++) {
        for (uint32_t event = 0; event < old->event_count; event++) {
            bool says_more =
                fault.kind == FAULT_NONE || (fault.before->mark_count == 0 && old->events[event].mark_count > 0);
            for (uint32_t other = 0; other < new->event_count && !(sides.old[event] & SIDE_PAIRED); other++)
                if (alignment->backward[other].key == alignment->forward[event].key &&
                    !(sides.new[other] & SIDE_PAIRED) && !pair(&sides, event, other) && is_last_round && says_more &&
                    !is_beside_the_point(alignment, event, target))
                    fault = (struct fault){compare(&sides, event, other), target, &old->events[event],
                                           .now = &new->events[other]};
        }
    }
    return fault;
}

static bool have_same_exit(const struct mark *a, const struct mark *b)
{
    return have_same_options(a, b) || slice_equals(mark_option(a, SLICE("exit=")), mark_option(b, SLICE("exit=")));
}

bool have_like_exits(const struct mark *a, const struct mark *b)
{
    struct slice first = mark_option(a, SLICE("exit="));
    struct slice second = mark_option(b, SLICE("exit="));
    while (first.size > 0 || second.size > 0) {
        struct slice one = words_take_until(&first, ',');
        struct slice other = words_take_until(&second, ',');
        if (!slice_equals(one, other) &&
            !(slice_starts_with(one, SLICE("return-")) && slice_starts_with(other, SLICE("return-"))))
            return false;
    }
    return true;
}

/* The only one of `marks` that returns a constant, as the pause does, which none of `others` returns. */
static const struct mark *only_unlike(const struct mark *pause, const struct mark *marks, uint32_t count,
                                      const struct mark *others, uint32_t other_count)
{
    const struct mark *found = NULL;
    for (const struct mark *mark = marks; mark < marks + count; mark++) {
        bool is_unlike = have_like_exits(mark, pause);
        for (uint32_t i = 0; i < other_count && is_unlike; i++)
            is_unlike = !have_same_exit(mark, &others[i]);
        if (is_unlike && found)
            return NULL;
        found = is_unlike ? mark : found;
    }
    return found;
}

static bool has_constant(const struct mark *pause)
{
    struct held held;
    for (struct slice rest = pause->held; held_take(&rest, &held);)
        if (held.is_constant)
            return true;
    return false;
}

/* Several copies can have one kind of exit. If their number has changed, any will do only if all go on alike. */
static const struct mark *copy_for(const struct alignment *alignment, const struct mark *pause,
                                   const struct event *event)
{
    const struct event *own = &alignment->old->events[pause->event];
    const struct mark *siblings = alignment->old->marks + own->first_mark;
    const struct mark *copies = alignment->new->marks + event->first_mark;
    if (own->mark_count == 1 && event->mark_count == 1)
        return have_same_exit(pause, copies) ? copies : NULL;
    const struct mark *first = NULL;
    const struct mark *in_place = NULL;
    unsigned position = 0;
    unsigned count = 0;
    unsigned found = 0;
    bool are_alike = true;
    for (const struct mark *sibling = siblings; sibling < siblings + own->mark_count; sibling++) {
        count += sibling == pause || have_same_exit(sibling, pause);
        position = sibling == pause ? count : position;
    }
    for (const struct mark *copy = copies; copy < copies + event->mark_count; copy++) {
        if (!have_same_exit(copy, pause))
            continue;
        in_place = ++found == position ? copy : in_place;
        are_alike &=
            !first || (slice_equals(copy->options, first->options) && !has_constant(copy) && !has_constant(first));
        first = first ? first : copy;
    }
    if (found == 0 && only_unlike(pause, siblings, own->mark_count, copies, event->mark_count) == pause)
        return only_unlike(pause, copies, event->mark_count, siblings, own->mark_count);
    return found == count ? in_place : are_alike && (found > 1 || !first || !has_constant(first)) ? first : NULL;
}

/* A virtual call goes where its saved receiver takes it, whichever class or interface the code names. */
bool have_same_callee(const struct mark *a, const struct mark *b)
{
    if (a->key == b->key || slice_equals(a->subject, b->subject))
        return true;
    struct member_words first = words_split_member(a->subject);
    struct member_words second = words_split_member(b->subject);
    return slice_equals(first.name, second.name) && slice_equals(first.descriptor, second.descriptor) &&
           mark_option(a, SLICE("call=")).size == 0 && mark_option(b, SLICE("call=")).size == 0;
}

struct fault place_at(const struct alignment *alignment, const struct mark *pause, uint32_t event)
{
    const struct event *own = &alignment->new->events[event];
    const struct mark *first = own->mark_count > 0 ? &alignment->new->marks[own->first_mark] : NULL;
    if (!first || first->kind != MARK_PAUSE || !have_same_callee(first, pause))
        return (struct fault){.kind = FAULT_GONE};
    const struct mark *target = copy_for(alignment, pause, own);
    return target ? compare_sides(alignment, pause, target) : (struct fault){FAULT_NO_COPY, .target = first};
}

/* Whether a new event between the two may be an old one that has been edited, and so may have run or not. */
static bool may_hide_edit(const struct alignment *alignment, uint32_t first, uint32_t second)
{
    for (uint32_t now = first; now < second; now++)
        for (uint32_t old = 0;
             old < alignment->old->event_count && !alignment_is_exact(alignment, alignment->backward[now].other); old++)
            if (!alignment_is_exact(alignment, old) &&
                slice_equals(event_head(alignment->old, old), event_head(alignment->new, now)))
                return true;
    return false;
}

/* Any call that is just like it may be the one, if its guards have changed or there are more of them now. Under the
 * same guards the first that fits is taken, so that the new steps between them run. With none between,
 * the choice says only whether the same step runs again, and that is the user's. */
struct fault place_find(const struct alignment *alignment, const struct mark *pause)
{
    const struct version *new = alignment->new;
    uint32_t aligned = alignment->forward[pause->event].other;
    if (aligned == NO_EVENT)
        return (struct fault){.kind = FAULT_GONE};
    struct fault fault = place_at(alignment, pause, aligned);
    bool has_moved = alignment_is_exact(alignment, pause->event) &&
                     new->events[aligned].guarded_key != alignment->old->events[pause->event].guarded_key;
    bool has_rival = has_moved;
    for (uint32_t event = 0; event < new->event_count; event++)
        has_rival |= alignment->backward[event].key == alignment->backward[aligned].key &&
                     alignment->backward[event].other == NO_EVENT;
    const struct mark *first = NULL;
    for (uint32_t event = 0; has_rival && event < new->event_count; event++) {
        if (has_moved ? new->events[event].key != new->events[aligned].key
                      : alignment->backward[event].key != alignment->backward[aligned].key)
            continue;
        struct fault other = event == aligned ? fault : place_at(alignment, pause, event);
        if (other.kind == FAULT_NONE && first &&
            (has_moved || event == first->event + 1 || may_hide_edit(alignment, first->event, event)))
            return (struct fault){FAULT_AMBIGUOUS, first, .now = &new->events[event]};
        first = other.kind == FAULT_NONE && !first ? other.target : first;
    }
    return first ? (struct fault){FAULT_NONE, .target = first} : fault;
}
