#include "weaver/carry/remedies.h"

#include <inttypes.h>

#include "weaver/carry/orders.h"
#include "weaver/carry/places.h"
#include "weaver/carry/renames.h"

enum { MOST_OFFERS = 8 };

static void ask_for_line(const struct report *report, const char *when, const char *line)
{
    job_report(report->job, SEVERITY_HELP, report->place, "%s, add this line to %s: %s", when,
               report->check->record->path, line);
}

/* Once for each copy that has the pause's kind of way out. */
static void offer_map(const struct report *report, const struct mark *pause, const struct event *event)
{
    struct arena *arena = report->check->arena;
    const struct version *today = lineage_today(report->lineage);
    const struct mark *copies = today->marks + event->first_mark;
    unsigned count = 0;
    for (uint32_t i = 0; i < event->mark_count; i++)
        count += have_like_exits(&copies[i], pause);
    for (uint32_t i = 0, position = 0; i < event->mark_count; i++) {
        struct slice exit = mark_option(&copies[i], SLICE("exit="));
        if (count > 0 && !have_like_exits(&copies[i], pause))
            continue;
        if (slice_starts_with(exit, SLICE("return-")))
            exit = SLICE("return");
        ask_for_line(
            report,
            arena_format(arena, "if they are to go on after %.*s on line %" PRIu32 "%s%.*s%s", SLICE_ARGS(event->print),
                         event->line, exit.size > 0 ? " and then " : "", SLICE_ARGS(exit),
                         count > 1 ? arena_format(arena, " (number %" PRIu32 " of %u in the source)", ++position, count)
                                   : ""),
            arena_format(arena, "map %.*s %08" PRIx32 ":%" PRIu32 " %08" PRIx32 ":%" PRIu32, SLICE_ARGS(report->method),
                         report->past->version.hash, pause->number, today->hash, copies[i].number));
    }
}

/* A call of the same method that nothing has changed sides of. It is a new one if there is one, or else the last. */
static const struct mark *nearest_place(const struct report *report, const struct mark *pause)
{
    struct alignment alignment = align(report->check->arena, &report->past->version, lineage_today(report->lineage));
    const struct mark *found = NULL;
    unsigned rank = 0;
    for (uint32_t event = 0; event < pause->event; event++)
        rank += alignment.forward[event].other == NO_EVENT &&
                slice_equals(event_head(alignment.old, event), pause->subject);
    for (uint32_t event = 0; event < alignment.new->event_count; event++) {
        struct fault place = place_at(&alignment, pause, event);
        uint32_t former = alignment.backward[event].other;
        if (former != NO_EVENT && former > pause->event)
            continue;
        found = place.kind == FAULT_NONE ? place.target : found;
        if (place.kind == FAULT_NONE && alignment.backward[event].other == NO_EVENT && rank-- == 0)
            break;
    }
    return found;
}

/* How many of the first `end` events pause in the same callee. */
static unsigned count_like(const struct version *version, uint32_t end, const struct mark *pause)
{
    unsigned count = 0;
    for (uint32_t event = 0; event < end; event++)
        count += version->events[event].mark_count > 0 && slice_equals(event_head(version, event), pause->subject);
    return count;
}

/* The calls that say the same may each be meant, and so may the one in the same position. If there is none, it is the
 * nearest. */
static void offer_places(const struct report *report, const struct mark *pause, struct fault fault)
{
    const struct version *old = &report->past->version;
    const struct version *today = lineage_today(report->lineage);
    bool keeps_count = count_like(old, old->event_count, pause) == count_like(today, today->event_count, pause);
    bool is_placed = fault.kind == FAULT_NO_COPY || fault.kind == FAULT_TABLE || fault.kind == FAULT_SET;
    unsigned offered = 0;
    for (uint32_t event = 0; event < today->event_count && offered < MOST_OFFERS; event++) {
        const struct event *own = &today->events[event];
        if (own->mark_count == 0 || today->marks[own->first_mark].kind != MARK_PAUSE ||
            !have_same_callee(&today->marks[own->first_mark], pause))
            continue;
        if ((fault.target && fault.target->event == event && fault.kind != FAULT_BAD_MAP) ||
            (!is_placed &&
             (own->key == old_event(report)->key ||
              (keeps_count && count_like(today, event, pause) == count_like(old, pause->event, pause))))) {
            offer_map(report, pause, own);
            offered++;
        }
    }
    const struct mark *nearest = offered == 0 ? nearest_place(report, pause) : NULL;
    if (nearest)
        offer_map(report, pause, &today->events[nearest->event]);
}

static void offer_maps(const struct report *report)
{
    const struct event *event = old_event(report);
    for (uint32_t i = event->first_mark; i < event->first_mark + event->mark_count; i++)
        if (report->past->fates[i].fault.kind == report->fault.kind)
            offer_places(report, &report->past->version.marks[i], report->past->fates[i].fault);
}

/* A mark of today's code that no recorded version has, and that is like the one that has gone. */
static const struct mark *find_elsewhere(const struct report *report, const struct method **owner)
{
    const struct chapter *now = &report->check->now;
    const struct lineage *lineage = report->lineage;
    for (size_t i = 0; i < now->methods.count; i++) {
        *owner = &now->methods.items[i];
        const struct version *version = (*owner)->versions.items;
        for (const struct mark *mark = version->marks; mark < version->marks + version->mark_count; mark++)
            if (!slice_equals((*owner)->parts.name, lineage->then->parts.name) && *owner != lineage->now &&
                mark->kind == MARK_PAUSE && version->events[mark->event].key == old_event(report)->key)
                return mark;
    }
    return NULL;
}

static void help_with_gone_call(const struct report *report)
{
    struct check *check = report->check;
    const struct method *owner;
    const struct mark *moved = find_elsewhere(report, &owner);
    struct member_words callee = words_split_member(report->mark->subject);
    if (moved) {
        job_report(report->job, SEVERITY_NOTE,
                   summary_place(report->job, check->summary, new_event(report, moved)->line),
                   "it is in %s now, and a save cannot gain or lose a frame", method_subject(check, owner));
        job_report(report->job, SEVERITY_HELP, report->place,
                   "leave the call where it was until no save is paused there");
    }
    bool is_like = moved && slice_equals(owner->parts.descriptor, report->lineage->then->parts.descriptor) &&
                   !lineage_of(check, owner->word);
    if (!report->lineage->now && (is_like || !moved))
        ask_for_line(report, "if it has a new name",
                     arena_format(check->arena, "rename %.*s %.*s", SLICE_ARGS(report->method),
                                  SLICE_ARGS(moved ? owner->parts.name : SLICE("NEW_NAME"))));
    else if (report->lineage->now && !callee_exists(check, report->mark->subject) &&
             !lineage_of(check, report->mark->subject))
        ask_for_line(
            report, "if its callee has a new name",
            arena_format(check->arena, "rename %.*s.%.*s NEW_NAME", SLICE_ARGS(callee.owner), SLICE_ARGS(callee.name)));
    if (report->lineage->now && !moved)
        offer_maps(report);
}

static struct slice bare(struct slice name)
{
    struct slice rest = slice_cut(name, name.at[0] == '(', name.size);
    return words_take_until(&rest, ')');
}

/* Whether it is a variable's name, or that of a loop over one or of a copy of one. */
static bool is_of_one_variable(struct slice name)
{
    struct slice inner = bare(name);
    for (size_t at = 0; at < inner.size; at++)
        if (strchr("(+-*/.[", inner.at[at]))
            return false;
    return inner.size > 0 && !slice_starts_with(name, SLICE("captured$"));
}

bool take_former_name(const struct fault *fault, struct slice *rest, struct slice *name)
{
    struct held old;
    struct held other;
    while (fault->kind == FAULT_LACKS && fault->target->kind != MARK_ANONYMOUS && held_take(rest, &old)) {
        *name = bare(old.name);
        bool is_in_use = held_find(fault->target->held, old.name, &other);
        uint32_t its_place = other.place;
        if (held_find(fault->target->held, fault->name, &other) &&
            (!is_in_use || (old.place == other.place && its_place != old.place && fault->has_lost_one)) &&
            slice_equals(old.type, other.type) && slice_equals(old.contents, other.contents) &&
            (old.name.at[0] == '(') == (other.name.at[0] == '(') && is_of_one_variable(old.name) &&
            is_of_one_variable(other.name))
            return true;
    }
    return false;
}

static void help_with_value(const struct report *report)
{
    struct check *check = report->check;
    const struct fault *fault = &report->fault;
    struct slice method =
        enclosing_name((report->lineage->now ? report->lineage->now : report->lineage->then)->parts.name);
    for (struct slice rest = report->mark->held, old; take_former_name(fault, &rest, &old);)
        ask_for_line(report, arena_format(check->arena, "if it was called '%.*s'", SLICE_ARGS(old)),
                     arena_format(check->arena, "rename %.*s.%.*s %.*s %.*s", SLICE_ARGS(check->class),
                                  SLICE_ARGS(method), SLICE_ARGS(old), SLICE_ARGS(bare(fault->name))));
    if (report->mark->kind != MARK_PAUSE || fault->name.at[0] == '(')
        return;
    job_report(report->job, SEVERITY_HELP, report->place,
               "to give it a value, override carryOver() and put \"%.*s\" in frame.variables()",
               SLICE_ARGS(fault->name));
    ask_for_line(report, "if another class's carryOver() does that",
                 arena_format(check->arena, "carryOver %.*s.%.*s %.*s", SLICE_ARGS(check->class), SLICE_ARGS(method),
                              SLICE_ARGS(fault->name)));
}

static bool is_recorded(const struct lineage *lineage, const struct mark *lambda)
{
    for (size_t i = 0; i < lineage->then->versions.count; i++)
        for (uint32_t j = 0; j < lineage->pasts[i].version.mark_count; j++)
            if (slice_equals(lineage->pasts[i].version.marks[j].subject, lambda->subject))
                return true;
    return false;
}

static void help_with_gone_lambda(const struct report *report)
{
    struct check *check = report->check;
    const struct version *today = report->lineage->now ? lineage_today(report->lineage) : NULL;
    for (uint32_t i = 0; today && i < today->mark_count; i++) {
        const struct mark *mark = &today->marks[i];
        const struct event *event = &today->events[mark->event];
        if (mark->kind == MARK_LAMBDA && !is_recorded(report->lineage, mark) &&
            slice_equals(words_split_member(mark->subject).owner, words_split_member(report->mark->subject).owner) &&
            slice_equals(event_head(today, mark->event), event_head(&report->past->version, report->mark->event)))
            ask_for_line(report,
                         arena_format(check->arena, "if it has become %.*s on line %" PRIu32, SLICE_ARGS(event->print),
                                      event->line),
                         arena_format(check->arena, "rename %.*s.%.*s %.*s", SLICE_ARGS(check->class),
                                      SLICE_ARGS(words_split_member(report->mark->subject).name),
                                      SLICE_ARGS(words_split_member(mark->subject).name)));
    }
}

void remedies_give(const struct report *report)
{
    struct check *check = report->check;
    enum fault_kind kind = report->fault.kind;
    bool is_pause = report->mark->kind == MARK_PAUSE;
    if (is_about_value(kind))
        help_with_value(report);
    else if (kind == FAULT_RENUMBERED)
        job_report(report->job, SEVERITY_HELP, report->place,
                   "a compiler numbers anonymous classes in order, so put new ones last");
    else if (report->mark->kind == MARK_LAMBDA)
        help_with_gone_lambda(report);
    else if (is_pause && (kind == FAULT_GONE || kind == FAULT_METHOD_GONE))
        help_with_gone_call(report);
    else if (is_pause && kind >= FAULT_AMBIGUOUS && kind <= FAULT_BAD_MAP)
        offer_maps(report);
    struct slice object = words_split_member(report->mark->subject).name;
    if (report->mark->kind == MARK_LAMBDA)
        ask_for_line(report, "if no save holds it",
                     arena_format(check->arena, "retire %.*s.%.*s", SLICE_ARGS(check->class), SLICE_ARGS(object)));
    else
        ask_for_line(report, is_pause ? "if no save is paused there" : "if no save of these versions is left",
                     arena_format(check->arena, "retire %.*s%.*s", SLICE_ARGS(report->method),
                                  SLICE_ARGS(buffer_slice(&report->versions))));
}
