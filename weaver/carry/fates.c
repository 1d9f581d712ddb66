#include "weaver/carry/fates.h"

#include "weaver/carry/orders.h"
#include "weaver/carry/places.h"
#include "weaver/carry/renames.h"
#include "weaver/carry/values.h"

static void settle(struct check *check, struct past *past);

static void make_pasts(struct check *check, struct lineage *lineage)
{
    size_t count = lineage->then->versions.count;
    lineage->pasts = ARENA_NEW(check->arena, struct past, count);
    for (size_t i = 0; i < count; i++) {
        const struct version *version = &lineage->then->versions.items[i];
        lineage->pasts[i] =
            (struct past){lineage->now ? renames_apply(check, lineage, version, lineage_today(lineage)) : *version,
                          .lineage = lineage};
    }
}

/* The version that was recorded next, of the method or of what it became. Null if there is none. */
static struct past *past_after(struct check *check, struct past *past)
{
    struct lineage *lineage = past->lineage;
    if (past + 1 < lineage->pasts + lineage->then->versions.count)
        return past + 1;
    if (lineage->next && !lineage->next->pasts)
        make_pasts(check, lineage->next);
    return lineage->next ? lineage->next->pasts : NULL;
}

/* The next after `later` that was built with `past` in its record. */
static struct past *heir_after(struct check *check, const struct past *past, struct past *later)
{
    const struct lineage *lineage = past->lineage;
    do
        later = past_after(check, later);
    while (later && later->lineage == lineage &&
           !version_follows(lineage->then, (size_t)(later - lineage->pasts), (size_t)(past - lineage->pasts)));
    return later;
}

static const struct fate *fate_of(struct check *check, struct past *past, const struct mark *mark)
{
    settle(check, past);
    return &past->fates[mark - past->version.marks];
}

static const struct mark *pause_numbered(const struct version *version, struct pause_name name)
{
    for (uint32_t i = 0; i < version->mark_count && version->hash == name.hash; i++)
        if (version->marks[i].kind == MARK_PAUSE && version->marks[i].number == name.call)
            return &version->marks[i];
    return NULL;
}

/* A line whose target was edited again before it was recorded is passed over, and the build asks for a new one. */
static const struct mark *mapped_pause(struct check *check, struct past *past, const struct mark *pause)
{
    for (size_t i = check->then.orders.count; i-- > 0;) {
        const struct order *order = &check->then.orders.items[i];
        struct slice rest = order->arguments;
        struct pause_name from;
        struct pause_name to;
        if (order->kind != ORDER_MAP || !slice_equals(order->member, past->lineage->then->parts.name) ||
            !pause_name_parse(words_take(&rest), &from) || !pause_name_parse(rest, &to) ||
            pause_numbered(&past->version, from) != pause)
            continue;
        const struct mark *target = pause_numbered(lineage_today(past->lineage), to);
        struct past *other = past->lineage->pasts;
        for (; other && !target; other = past_after(check, other))
            if (pause_numbered(&other->version, to))
                target = fate_of(check, other, pause_numbered(&other->version, to))->target;
        if (target)
            return target;
    }
    return NULL;
}

/* The last one is kept, since a version's marks mostly ask for the same. */
static const struct alignment *alignment_with(const struct check *check, struct past *past, const struct past *later)
{
    if (past->onwards.new != &later->version)
        past->onwards = align(check->arena, &past->version, &later->version);
    return &past->onwards;
}

/* What became of the same pause in the first later version that has it. */
static const struct fate *later_fate(struct check *check, struct past *past, const struct mark *pause)
{
    for (struct past *later = heir_after(check, past, past); later; later = heir_after(check, past, later)) {
        struct fault place = place_find(alignment_with(check, past, later), pause);
        if (place.kind == FAULT_NONE)
            return fate_of(check, later, place.target);
    }
    return NULL;
}

static bool has_pause(const struct version *version, uint64_t key)
{
    for (uint32_t i = 0; i < version->mark_count; i++)
        if (version->marks[i].kind == MARK_PAUSE && version->events[version->marks[i].event].key == key)
            return true;
    return false;
}

/* Whether another method has gained the very call. Then the one that stands in its place is no edit of it. */
static bool has_moved_away(const struct check *check, const struct past *past, const struct mark *pause)
{
    uint64_t key = past->version.events[pause->event].key;
    for (size_t at = 0; at < check->now.methods.count; at++) {
        const struct method *other = &check->now.methods.items[at];
        if (other == past->lineage->now || !has_pause(other->versions.items, key))
            continue;
        const struct method *then = chapter_method(&check->then, other->word);
        if ((then && !has_pause(then->versions.items, key)) ||
            (version_calls(lineage_today(past->lineage), other->word) && !version_calls(&past->version, other->word)))
            return true;
    }
    return false;
}

/* For a pause that no later version has carried. One that a later version has, and has not, may only be the very same.
 */
static struct fault place_alone(const struct check *check, const struct past *past, const struct alignment *alignment,
                                const struct mark *pause, bool has_heir)
{
    struct fault fault = place_find(alignment, pause);
    bool is_doubtful = !alignment_is_exact(alignment, pause->event) &&
                       ((has_heir && fault.kind == FAULT_NONE) || has_moved_away(check, past, pause));
    return is_doubtful ? (struct fault){.kind = FAULT_GONE} : fault;
}

static void place_pause(struct check *check, struct past *past, const struct alignment *alignment,
                        const struct mark *pause, struct fate *fate)
{
    const struct mark *mapped = mapped_pause(check, past, pause);
    const struct fate *later = mapped ? NULL : later_fate(check, past, pause);
    mapped = later && later->is_mapped ? later->target : mapped;
    fate->is_mapped = mapped != NULL;
    fate->is_secondary = later && fate_has_fault(later);
    if (mapped)
        fate->fault = (struct fault){have_same_callee(mapped, pause) ? FAULT_NONE : FAULT_BAD_MAP, .target = mapped};
    else if (later && later->target)
        fate->fault = place_at(alignment, pause, later->target->event);
    else
        fate->fault = place_alone(check, past, alignment, pause, later != NULL);
    if (fate->fault.kind == FAULT_NONE) {
        fate->target = fate->fault.target;
        fate->fault = values_fit(check, past->lineage, pause, fate->target, SLICE(""));
    }
    if (fate->fault.kind == FAULT_NONE && !fate->is_mapped)
        fate->fault = tables_fit(pause, fate->target);
    if (fate->fault.kind == FAULT_NONE && !fate->is_mapped)
        fate->fault = constants_fit(alignment, fate->target);
}

static bool are_of_a_kind(const struct mark *a, const struct mark *b)
{
    return a->kind == b->kind && slice_equals(mark_option(a, SLICE("as=")), mark_option(b, SLICE("as=")));
}

enum likeness { SAME_SUBJECT, NEW_NAME, SAME_PRINT };

static const struct mark *lambda_like(const struct check *check, const struct past *past, const struct mark *lambda,
                                      enum likeness likeness)
{
    struct slice new_name = orders_new_name(&check->then, words_split_member(lambda->subject).name);
    for (size_t i = 0; i < check->now.methods.count; i++) {
        const struct version *version = check->now.methods.items[i].versions.items;
        for (const struct mark *mark = version->marks; mark < version->marks + version->mark_count; mark++)
            if (mark->kind == lambda->kind &&
                (likeness == SAME_SUBJECT ? slice_equals(mark->subject, lambda->subject)
                 : likeness == NEW_NAME
                     ? slice_equals(words_split_member(mark->subject).name, new_name)
                     : version->events[mark->event].key == past->version.events[lambda->event].key) &&
                are_of_a_kind(mark, lambda))
                return mark;
    }
    return NULL;
}

static const struct mark *aligned_mark(const struct alignment *alignment, const struct mark *mark)
{
    uint32_t event = alignment ? alignment->forward[mark->event].other : NO_EVENT;
    if (event == NO_EVENT || alignment->new->events[event].mark_count == 0)
        return NULL;
    const struct event *new = &alignment->new->events[event];
    uint32_t copy = (uint32_t)(mark - alignment->old->marks) - alignment->old->events[mark->event].first_mark;
    const struct mark *found = &alignment->new->marks[new->first_mark + (copy < new->mark_count ? copy : 0)];
    return are_of_a_kind(found, mark) ? found : NULL;
}

/* The same through the later versions, one of which may have the name that a line gives it. */
static const struct fate *later_object(struct check *check, struct past *past, const struct mark *mark,
                                       struct slice new_name)
{
    for (struct past *later = heir_after(check, past, past); later; later = heir_after(check, past, later)) {
        const struct mark *found = new_name.size > 0 ? NULL : aligned_mark(alignment_with(check, past, later), mark);
        for (uint32_t i = 0; i < later->version.mark_count && !found; i++)
            if (slice_equals(words_split_member(later->version.marks[i].subject).name, new_name) &&
                are_of_a_kind(&later->version.marks[i], mark))
                found = &later->version.marks[i];
        if (found)
            return fate_of(check, later, found);
    }
    return NULL;
}

static const struct mark *find_object(struct check *check, struct past *past, const struct alignment *alignment,
                                      const struct mark *mark)
{
    bool is_lambda = mark->kind == MARK_LAMBDA;
    struct slice new_name =
        is_lambda ? orders_new_name(&check->then, words_split_member(mark->subject).name) : SLICE("");
    const struct mark *found = is_lambda ? lambda_like(check, past, mark, SAME_SUBJECT) : NULL;
    if (!found && new_name.size > 0)
        found = lambda_like(check, past, mark, NEW_NAME);
    const struct fate *later = !found && new_name.size > 0 ? later_object(check, past, mark, new_name) : NULL;
    found = later ? later->target : found;
    if (!found && alignment && alignment_is_exact(alignment, mark->event))
        found = aligned_mark(alignment, mark);
    found = found ? found : lambda_like(check, past, mark, SAME_PRINT);
    later = found ? NULL : later_object(check, past, mark, SLICE(""));
    return found ? found : later ? later->target : aligned_mark(alignment, mark);
}

static struct fault anonymous_fits(const struct check *check, const struct past *past, const struct mark *old,
                                   const struct mark *new)
{
    struct slice serial = mark_option(old, SLICE("serial="));
    if (!slice_equals(old->subject, new->subject))
        return (struct fault){FAULT_RENUMBERED, .target = new};
    struct fault fault = values_fit(check, past->lineage, old, new, SLICE(""));
    return fault.kind != FAULT_NONE || slice_equals(serial, mark_option(new, SLICE("serial=")))
               ? fault
               : (struct fault){FAULT_SERIAL, new, .detail = serial};
}

/* A stream names the class of a lambda's target, which cannot change. One body takes its values in one order. */
static void place_object(struct check *check, struct past *past, const struct alignment *alignment,
                         const struct mark *mark, struct fate *fate)
{
    const struct mark *found = find_object(check, past, alignment, mark);
    struct member_words old = words_split_member(mark->subject);
    struct lineage *body = lineage_of(check, mark->subject);
    fate->is_retired |= orders_retire_lambda(&check->then, old.name);
    if (!found || (mark->kind == MARK_LAMBDA && !slice_equals(old.owner, words_split_member(found->subject).owner))) {
        fate->fault.kind = FAULT_GONE;
        return;
    }
    fate->target = found;
    if (mark->kind == MARK_ANONYMOUS)
        fate->fault = anonymous_fits(check, past, mark, found);
    else if (!is_compilers_name(old.name) || !slice_equals(found->subject, mark->subject))
        fate->fault = values_fit(check, past->lineage, mark, found, SLICE(""));
    if (body && !body->now)
        renames_link(check, body, found->subject);
}

static bool is_opaque(struct slice name)
{
    struct slice rest = name;
    words_take_until(&rest, '$');
    uint32_t number;
    return slice_equals(words_take_until(&rest, '$'), SLICE("static")) && words_number(rest, 10, &number);
}

/* The method that this version was renamed to, if both names are in use today. A caller's version does not say which of
 * the two it meant. */
static struct slice name_taken_from(const struct check *check, const struct past *past)
{
    const struct method *own = past->lineage->then;
    for (size_t i = 0; i < check->then.methods.count && past->lineage->now && past->lineage->now->key == own->key;
         i++) {
        const struct lineage *other = &check->lineages[i];
        struct slice was;
        for (struct slice links = other->then->versions.items[0].links; option_take(&links, SLICE("was="), &was);) {
            uint32_t tag = 0;
            if (!other->now || other->now == past->lineage->now ||
                !slice_equals(words_take_until(&was, ':'), own->parts.name) || !words_number(was, 16, &tag))
                continue;
            for (size_t j = (size_t)(past - past->lineage->pasts); j < own->versions.count; j++)
                if (own->versions.items[j].tag == tag)
                    return other->now->parts.name;
        }
    }
    return SLICE("");
}

static void settle(struct check *check, struct past *past)
{
    struct lineage *lineage = past->lineage;
    struct slice name = lineage->then->parts.name;
    if (past->fates)
        return;
    past->fates = ARENA_NEW(check->arena, struct fate, past->version.mark_count);
    struct alignment alignment =
        lineage->now ? align(check->arena, &past->version, lineage_today(lineage)) : (struct alignment){0};
    struct slice heir = check->has_renamed_method ? name_taken_from(check, past) : SLICE("");
    for (uint32_t i = 0; i < past->version.mark_count; i++) {
        const struct mark *mark = &past->version.marks[i];
        struct fate *fate = &past->fates[i];
        fate->is_retired = orders_have_version(&check->then, ORDER_RETIRE, name, &past->version, mark) ||
                           (is_compilers_name(name) && orders_retire_lambda(&check->then, name));
        if (mark->kind != MARK_PAUSE)
            place_object(check, past, lineage->now ? &alignment : NULL, mark, fate);
        else if (heir.size > 0)
            fate->fault = (struct fault){FAULT_NAME_REUSED, .detail = heir};
        else if (!lineage->now)
            fate->fault.kind = is_opaque(name) ? FAULT_OPAQUE : FAULT_METHOD_GONE;
        else if (past->version.hash != lineage_today(lineage)->hash && is_opaque(name))
            fate->fault.kind = FAULT_OPAQUE;
        else
            place_pause(check, past, &alignment, mark, fate);
        fate->is_left = mark->kind == MARK_PAUSE && lineage->now && fate->fault.kind != FAULT_NONE &&
                        orders_leave_pause(check, past, mark);
    }
}

static void settle_lineage(struct check *check, struct lineage *lineage)
{
    if (!lineage->pasts)
        make_pasts(check, lineage);
    for (size_t i = lineage->then->versions.count; i-- > 0;)
        settle(check, &lineage->pasts[i]);
}

/* What a lambda's body has become is known once the method that makes it is settled, even if that has gone. */
void fates_decide(struct check *check)
{
    size_t count = check->then.methods.count;
    bool *is_settled = ARENA_NEW(check->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        check->has_renamed_method |=
            slice_starts_with(check->then.methods.items[i].versions.items[0].links, SLICE("was="));
    for (unsigned patience = 0; patience < 3;) {
        bool has_settled = false;
        for (size_t i = 0; i < count; i++) {
            struct lineage *lineage = &check->lineages[i];
            struct slice name = lineage->then->parts.name;
            if (is_settled[i] || lineage->is_ignored ||
                patience < (lineage->now               ? 0U
                            : !is_compilers_name(name) ? 1
                                                       : 2))
                continue;
            settle_lineage(check, lineage);
            is_settled[i] = has_settled = true;
        }
        patience = has_settled ? 0 : patience + 1;
    }
}
