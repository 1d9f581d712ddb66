#include "weaver/carry/alignment.h"

/* Beyond this many pairs of events that differ, they are only matched out of order. */
enum { MOST_PAIRS = 1 << 22 };

/* Events from `start` up to `end`. */
struct span {
    uint32_t start, end;
};

static void match(struct alignment *alignment, uint32_t old, uint32_t new)
{
    alignment->forward[old].other = new;
    alignment->backward[new].other = old;
    alignment->forward[old].key = alignment->backward[new].key;
}

static bool are_equal(const struct alignment *alignment, uint32_t old, uint32_t new)
{
    return alignment->forward[old].key == alignment->backward[new].key;
}

/* The longest common subsequence. Where there are several, it keeps near the diagonal. */
static void match_in_order(struct alignment *alignment, struct span old, struct span new)
{
    size_t rows = old.end - old.start;
    size_t columns = new.end - new.start;
    if (rows == 0 || columns == 0 || rows * columns > MOST_PAIRS)
        return;
    size_t width = columns + 1;
    uint16_t *lengths = ARENA_NEW(alignment->arena, uint16_t, (rows + 1) * width);
    for (size_t row = rows; row-- > 0;) {
        for (size_t column = columns; column-- > 0;) {
            uint16_t *cell = &lengths[row * width + column];
            *cell = are_equal(alignment, old.start + (uint32_t)row, new.start + (uint32_t)column)
                        ? (uint16_t)(cell[width + 1] + 1)
                    : cell[1] > cell[width] ? cell[1]
                                            : cell[width];
        }
    }
    for (size_t row = 0, column = 0; row < rows && column < columns;) {
        const uint16_t *cell = &lengths[row * width + column];
        uint32_t event = old.start + (uint32_t)row;
        uint32_t other = new.start + (uint32_t)column;
        bool old_lags = row < column && rows - row > columns - column && cell[width] == cell[0];
        bool new_lags = column < row && columns - column > rows - row && cell[1] == cell[0];
        if (are_equal(alignment, event, other) && !old_lags && !new_lags) {
            match(alignment, event, other);
            row++;
            column++;
        } else if (!old_lags && cell[1] >= cell[width]) {
            column++;
        } else {
            row++;
        }
    }
}

struct slice event_head(const struct version *version, uint32_t event)
{
    const struct event *own = &version->events[event];
    const struct mark *mark = own->mark_count > 0 ? &version->marks[own->first_mark] : NULL;
    if (mark)
        return mark->kind == MARK_PAUSE    ? mark->subject
               : mark->kind == MARK_LAMBDA ? mark_option(mark, SLICE("as="))
                                           : SLICE("new");
    size_t size = 0;
    while (size < own->print.size && own->print.at[size] != '(' && own->print.at[size] != '=')
        size++;
    return slice_cut(own->print, 0, size);
}

/* The only event in the span with this head. With `matches`, only those count that it has nothing for. */
static uint32_t only_one(const struct version *version, struct span span, struct slice head,
                         const struct pairing *matches)
{
    uint32_t found = NO_EVENT;
    for (uint32_t event = span.start; event < span.end; event++) {
        if ((matches && matches[event].other != NO_EVENT) || !slice_equals(event_head(version, event), head))
            continue;
        if (found != NO_EVENT)
            return NO_EVENT;
        found = event;
    }
    return found;
}

static bool has_text(const struct event *event)
{
    return memchr(event->print.at, '"', event->print.size) != NULL;
}

/* Whether one test leads to the old event and to the new one, by different outcomes. */
static bool are_in_rival_branches(const struct alignment *alignment, uint32_t old, uint32_t new)
{
    struct slice before;
    struct slice after;
    uint32_t old_test = guard_test(alignment->old->events[old].guard, &before);
    uint32_t new_test = guard_test(alignment->new->events[new].guard, &after);
    bool is_one_test = old_test == 0 || old_test > old
                           ? new_test == 0
                           : alignment->forward[old_test - 1].other + 1 == new_test && new_test > 0;
    return is_one_test && !slice_equals(before, after);
}

/* The head of the call that a lambda is passed to, which is the next event; or nothing. */
static struct slice taker_of(const struct version *version, uint32_t event)
{
    const struct event *own = &version->events[event];
    bool is_passed =
        version->marks[own->first_mark].kind != MARK_PAUSE && event + 1 < version->event_count &&
        (memchr(own[1].print.at, '{', own[1].print.size) || memchr(own[1].print.at, ':', own[1].print.size)) &&
        (own[1].mark_count == 0 || version->marks[own[1].first_mark].kind == MARK_PAUSE);
    return is_passed ? event_head(version, event + 1) : SLICE("");
}

static void match_edited(struct alignment *alignment, struct span old, struct span new)
{
    const struct version *before = alignment->old;
    const struct version *after = alignment->new;
    for (uint32_t event = old.start; event < old.end; event++) {
        bool is_plain = before->events[event].mark_count == 0;
        if (alignment->forward[event].other != NO_EVENT || (is_plain && has_text(&before->events[event])))
            continue;
        struct slice head = event_head(before, event);
        uint32_t other = is_plain ? only_one(after, (struct span){0, after->event_count}, head, NULL)
                                  : only_one(after, new, head, alignment->backward);
        if (other == NO_EVENT || alignment->backward[other].other != NO_EVENT ||
            (is_plain ? has_text(&after->events[other])
                      : are_in_rival_branches(alignment, event, other) ||
                            !slice_equals(taker_of(before, event), taker_of(after, other))))
            continue;
        if ((is_plain ? only_one(before, (struct span){0, before->event_count}, head, NULL)
                      : only_one(before, old, head, alignment->forward)) == event)
            match(alignment, event, other);
    }
}

/* `anchors` has the matches that keep their order. */
static void match_left_over(struct alignment *alignment, struct span old, struct span new,
                            const struct pairing *anchors)
{
    for (uint32_t event = old.start; event < old.end; event++)
        for (uint32_t other = new.start; other < new.end && alignment->forward[event].other == NO_EVENT; other++)
            if (alignment->backward[other].other == NO_EVENT &&
                alignment->old->events[event].key == alignment->new->events[other].key)
                match(alignment, event, other);
    for (uint32_t event = old.start; event <= old.end; event++) {
        if (event < old.end && anchors[event].other == NO_EVENT)
            continue;
        uint32_t other = event < old.end ? anchors[event].other : new.end;
        match_edited(alignment, (struct span){old.start, event}, (struct span){new.start, other});
        old.start = event + 1;
        new.start = other + 1;
    }
}

static void fall_back_on_prints(const struct version *version, struct span span, struct pairing *pairings,
                                const struct version *other)
{
    for (uint32_t event = span.start; event < span.end; event++) {
        uint32_t like = 0;
        while (like < other->event_count && other->events[like].guarded_key != pairings[event].key)
            like++;
        if (like == other->event_count)
            pairings[event].key = version->events[event].key;
    }
}

static struct pairing *pairings_of(struct arena *arena, const struct version *version)
{
    struct pairing *pairings = arena_alloc_raw(arena, version->event_count, sizeof *pairings);
    for (uint32_t event = 0; event < version->event_count; event++)
        pairings[event] = (struct pairing){version->events[event].guarded_key, NO_EVENT};
    return pairings;
}

struct alignment align(struct arena *arena, const struct version *old, const struct version *new)
{
    struct alignment alignment = {arena, old, new, pairings_of(arena, old), pairings_of(arena, new), true, true};
    struct span before = {0, old->event_count};
    struct span after = {0, new->event_count};
    while (before.start < before.end && after.start < after.end && are_equal(&alignment, before.start, after.start))
        match(&alignment, before.start++, after.start++);
    while (before.start < before.end && after.start < after.end && are_equal(&alignment, before.end - 1, after.end - 1))
        match(&alignment, --before.end, --after.end);
    fall_back_on_prints(old, before, alignment.forward, new);
    fall_back_on_prints(new, after, alignment.backward, old);
    if (before.start < before.end && after.start < after.end) {
        match_in_order(&alignment, before, after);
        match_left_over(&alignment, before, after,
                        arena_copy(arena, alignment.forward, before.end, sizeof *alignment.forward));
    }
    for (uint32_t event = 0, next = 0; event < old->event_count; event++) {
        uint32_t other = alignment.forward[event].other;
        alignment.keeps_order &= other >= next;
        alignment.keeps_numbers &= other == event || other == NO_EVENT;
        next = other == NO_EVENT ? next : other;
    }
    return alignment;
}
