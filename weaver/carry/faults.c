#include "weaver/carry/faults.h"

#include <inttypes.h>

#include "analysis/classfile/wording.h"
#include "weaver/carry/orders.h"
#include "weaver/carry/places.h"
#include "weaver/carry/renames.h"
#include "weaver/carry/values.h"

/* A fault of the newest version that has it. */
struct report {
    struct check *check;
    struct job *job;
    const struct lineage *lineage;
    const struct past *past;
    const struct mark *mark;
    struct fault fault;
    struct place place;     /* in today's source */
    struct slice method;    /* as a line of the record names it */
    struct buffer versions; /* all that have the fault, as such a line lists them */
};

const char *faults_subject(const struct check *check, const struct method *method)
{
    struct job *job = check->job;
    struct slice name = enclosing_name(method->parts.name);
    if (is_compilers_name(method->parts.name))
        return arena_format(check->arena, "a lambda in '%s.%.*s'", wording_class(job, check->summary->name),
                            SLICE_ARGS(name));
    return arena_format(check->arena, "'%s'",
                        wording_method(job, check->summary->name, words_decode(check->arena, name),
                                       words_decode(check->arena, method->parts.descriptor)));
}

static const struct event *old_event(const struct report *report)
{
    return &report->past->version.events[report->mark->event];
}

static const struct event *new_event(const struct report *report, const struct mark *target)
{
    const struct chapter *now = &report->check->now;
    for (size_t i = 0; target && i < now->methods.count; i++) {
        const struct version *version = now->methods.items[i].versions.items;
        for (uint32_t j = 0; j < version->mark_count; j++)
            if (&version->marks[j] == target)
                return &version->events[target->event];
    }
    return NULL;
}

static const char *value_name(const struct report *report, struct slice name)
{
    struct arena *arena = report->check->arena;
    struct slice rest = slice_cut(name, 1, name.size);
    struct slice role = words_take_until(&rest, ')');
    struct held held;
    if (slice_starts_with(name, SLICE("val$"))) /* what an anonymous class captures */
        name = slice_cut(name, strlen("val$"), name.size);
    if (name.at[0] != '(' && !slice_starts_with(name, SLICE("captured$")))
        return arena_format(arena, "the variable '%.*s'", SLICE_ARGS(name));
    if (slice_equals(role, SLICE("receiver")) || name.at[0] != '(')
        return "the object that it is called on";
    if (held_find(report->fault.target->held, name, &held) && held.place % 2 == 1)
        return "a value in its unfinished expression";
    return slice_equals(role, SLICE("thrown"))   ? "the exception that a finally block runs for"
           : slice_equals(role, SLICE("result")) ? "a value that is about to be returned"
                                                 : arena_format(arena, "the loop over '%.*s'", SLICE_ARGS(role));
}

static const char *reason(const struct report *report)
{
    struct arena *arena = report->check->arena;
    const struct fault *fault = &report->fault;
    switch (fault->kind) {
    case FAULT_METHOD_GONE:
        return "the method has gone, or no longer pauses";
    case FAULT_OPAQUE:
        return "the lambda has changed or moved, and is not serialisable, so a save knows it only by its position";
    case FAULT_GONE:
        return report->mark->kind == MARK_PAUSE ? "that call has gone, or has changed with the calls around it"
                                                : "it has gone, or has changed with the code around it";
    case FAULT_AMBIGUOUS:
        return "more than one call may be that one now";
    case FAULT_NO_COPY:
        return "a finally block is involved, and the save's way out of the try block is not certain now";
    case FAULT_NOW_BEFORE:
        return arena_format(arena, "%.*s came after it and no longer does, so it would be skipped",
                            SLICE_ARGS(fault->before->print));
    case FAULT_NOW_AFTER:
        return arena_format(arena, "%.*s came before it and now comes after, so it would run twice",
                            SLICE_ARGS(fault->before->print));
    case FAULT_OTHER_LOOP:
        return arena_format(arena, "%.*s no longer shares the same loops with it", SLICE_ARGS(fault->before->print));
    case FAULT_TABLE:
        return arena_format(arena, "the elements of %.*s have changed, and a save knows its place there by number",
                            SLICE_ARGS(fault->detail));
    case FAULT_SERIAL:
        return arena_format(arena, "its serialVersionUID must stay %.*sL", SLICE_ARGS(fault->detail));
    case FAULT_BAD_MAP:
        return "a line of the record maps it to a call of another method";
    case FAULT_LACKS:
        return arena_format(arena, "the new code needs %s, which they lack", value_name(report, fault->name));
    case FAULT_TYPE:
        return arena_format(arena, "%s was of type %.*s, and must now be of type %.*s", value_name(report, fault->name),
                            SLICE_ARGS(fault->detail), SLICE_ARGS(fault->wanted));
    case FAULT_SHARED:
        return arena_format(arena, "%s is now a copy of '%.*s', and was not", value_name(report, fault->name),
                            SLICE_ARGS(fault->detail));
    case FAULT_RECEIVER:
        return "the call is made on another object, or through another kind of lambda, now";
    case FAULT_STATIC:
        return arena_format(arena, "they may name the static field %.*s, which the class no longer reads",
                            SLICE_ARGS(fault->name));
    default:
        return arena_format(arena, "its class was %.*s, and is now %.*s", SLICE_ARGS(report->mark->subject),
                            SLICE_ARGS(fault->target->subject));
    }
}

static void note_lines(const struct report *report, struct place place, const char *whose, const struct event *a,
                       const struct event *b)
{
    const struct event *first = b && b < a ? b : a;
    const struct event *second = first == a ? b : a;
    job_report(report->job, SEVERITY_NOTE, place, "%s has %.*s on line %" PRIu32 "%s", whose, SLICE_ARGS(first->print),
               first->line,
               second ? arena_format(report->check->arena, ", and %.*s on line %" PRIu32, SLICE_ARGS(second->print),
                                     second->line)
                      : "");
}

static void ask_for_line(const struct report *report, const char *when, const char *line)
{
    job_report(report->job, SEVERITY_HELP, report->place, "%s, add this line to %s: %s", when,
               report->check->record->path, line);
}

static void offer_map(const struct report *report, const struct mark *pause, const struct mark *target)
{
    struct arena *arena = report->check->arena;
    const struct event *event = new_event(report, target);
    struct slice exit = mark_option(pause, SLICE("exit="));
    ask_for_line(
        report,
        arena_format(arena, "if they are to go on after %.*s on line %" PRIu32 "%s%.*s", SLICE_ARGS(event->print),
                     event->line, exit.size > 0 ? " and then " : "", SLICE_ARGS(exit)),
        arena_format(arena, "map %.*s %08" PRIx32 ":%" PRIu32 " %08" PRIx32 ":%" PRIu32, SLICE_ARGS(report->method),
                     report->past->version.hash, pause->number, lineage_today(report->lineage)->hash, target->number));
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

static void offer_maps(const struct report *report)
{
    const struct event *event = old_event(report);
    for (uint32_t i = event->first_mark; i < event->first_mark + event->mark_count; i++) {
        const struct mark *pause = &report->past->version.marks[i];
        struct fault fault = report->past->fates[i].fault;
        const struct mark *target = fault.kind != report->fault.kind ? NULL
                                    : fault.kind == FAULT_GONE || fault.kind == FAULT_BAD_MAP
                                        ? nearest_place(report, pause)
                                        : fault.target;
        if (target)
            offer_map(report, pause, target);
    }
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
                   "it is in %s now, and a save cannot gain or lose a frame", faults_subject(check, owner));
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

/* Takes the next of the old values that the one it lacks may have been. */
static bool take_former_name(const struct fault *fault, struct slice *rest, struct slice *name)
{
    struct held old;
    struct held other;
    while (fault->kind == FAULT_LACKS && fault->target->kind != MARK_ANONYMOUS && held_take(rest, &old)) {
        *name = bare(old.name);
        if (!held_find(fault->target->held, old.name, &other) && held_find(fault->target->held, fault->name, &other) &&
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

static bool is_about_value(enum fault_kind kind)
{
    return kind >= FAULT_LACKS && kind <= FAULT_SHARED;
}

static void give_help(const struct report *report)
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
    if (is_pause)
        ask_for_line(report, "if no save is paused there",
                     arena_format(check->arena, "retire %.*s%.*s", SLICE_ARGS(report->method),
                                  SLICE_ARGS(buffer_slice(&report->versions))));
    else if (report->mark->kind == MARK_LAMBDA)
        ask_for_line(report, "if no save holds it",
                     arena_format(check->arena, "retire %.*s.%.*s", SLICE_ARGS(check->class), SLICE_ARGS(object)));
    else
        ask_for_line(report, "if no save of these versions is left",
                     arena_format(check->arena, "retire %.*s%.*s", SLICE_ARGS(report->method),
                                  SLICE_ARGS(buffer_slice(&report->versions))));
}

/* Where the pause would be: after the last event before it that is still there. */
static unsigned line_today(const struct report *report)
{
    const struct event *event = new_event(report, report->fault.target);
    if (event || !report->lineage->now)
        return event ? event->line : 0;
    struct alignment alignment = align(report->check->arena, &report->past->version, lineage_today(report->lineage));
    for (uint32_t old = report->mark->event + 1; old-- > 0;)
        if (alignment.forward[old].other != NO_EVENT)
            return alignment.new->events[alignment.forward[old].other].line;
    return alignment.new->events[0].line;
}

static void report_fault(struct report *report)
{
    struct check *check = report->check;
    const struct version *version = &report->past->version;
    const struct event *now = new_event(report, report->fault.target);
    const char *subject = faults_subject(check, report->lineage->then);
    report->place = summary_place(report->job, check->summary, line_today(report));
    if (report->mark->kind == MARK_PAUSE)
        job_report(report->job, SEVERITY_ERROR, report->place, "saves of %s that are paused in %.*s cannot resume: %s",
                   subject, SLICE_ARGS(old_event(report)->print), reason(report));
    else
        job_report(report->job, SEVERITY_ERROR, report->place, "saves that hold the %s %.*s from %s cannot be read: %s",
                   report->mark->kind == MARK_LAMBDA ? "lambda" : "anonymous object",
                   SLICE_ARGS(old_event(report)->print), subject, reason(report));
    note_lines(report, (struct place){check->record->path, version->line},
               arena_format(check->arena, "version %08" PRIx32, version->hash), old_event(report),
               report->fault.before);
    if (now)
        note_lines(report, report->place, "the new code", now, report->fault.now);
    give_help(report);
}

/* A missing method or variable is one fault, however many pauses meet it. */
static bool is_same_fault(const struct report *report, const struct past *past, uint32_t index)
{
    const struct fault *fault = &past->fates[index].fault;
    const struct mark *mark = &past->version.marks[index];
    if (!fate_has_fault(&past->fates[index]) || fault->kind != report->fault.kind || mark->kind != report->mark->kind ||
        !slice_equals(fault->name, report->fault.name))
        return false;
    if (mark->kind != MARK_PAUSE)
        return slice_equals(mark->subject, report->mark->subject);
    return fault->kind <= FAULT_OPAQUE || fault->name.size > 0 ||
           (past->version.events[mark->event].key == old_event(report)->key &&
            (past != report->past || mark->event == report->mark->event));
}

/* Moves each mark that has the fault on to its next one, if it has any. */
static void pass_over(const struct report *report)
{
    const struct lineage *lineage = report->lineage;
    for (const struct past *past = lineage->pasts; past < lineage->pasts + lineage->then->versions.count; past++) {
        for (uint32_t i = 0; i < past->version.mark_count; i++) {
            struct fault *fault = &past->fates[i].fault;
            if (is_same_fault(report, past, i))
                *fault = is_about_value(fault->kind)
                             ? values_fit(report->check, lineage, &past->version.marks[i], fault->target, fault->name)
                             : (struct fault){.kind = FAULT_NONE};
        }
    }
}

static void list_versions(struct report *report)
{
    for (size_t i = report->lineage->then->versions.count; i-- > 0;) {
        const struct past *past = &report->lineage->pasts[i];
        bool is_listed = false;
        for (uint32_t j = 0; j < past->version.mark_count; j++) {
            if (!is_same_fault(report, past, j))
                continue;
            bool is_whole = report->mark->kind != MARK_PAUSE || report->fault.kind <= FAULT_OPAQUE;
            if (!is_whole || !is_listed)
                buffer_format(&report->versions, " %08" PRIx32, past->version.hash);
            if (!is_whole)
                buffer_format(&report->versions, ":%" PRIu32, past->version.marks[j].number);
            is_listed = true;
        }
    }
}

/* A variable's new name changes the prints that it feeds, so calls only seem to have gone until a line gives it. */
static bool may_lack_a_rename(const struct lineage *lineage)
{
    for (const struct past *past = lineage->pasts; past < lineage->pasts + lineage->then->versions.count; past++) {
        for (uint32_t i = 0; i < past->version.mark_count; i++) {
            struct slice rest = past->version.marks[i].held;
            struct slice name;
            if (fate_has_fault(&past->fates[i]) && take_former_name(&past->fates[i].fault, &rest, &name))
                return true;
        }
    }
    return false;
}

void faults_report(struct check *check, const struct lineage *lineage)
{
    struct slice word = lineage->then->word;
    bool awaits_rename = may_lack_a_rename(lineage);
    for (size_t i = lineage->then->versions.count; i-- > 0;) {
        const struct past *past = &lineage->pasts[i];
        for (uint32_t j = 0; j < past->version.mark_count; j++) {
            const struct fate *fate = &past->fates[j];
            while (fate_has_fault(fate) && !(fate->is_secondary && check->job->error_count > 0) &&
                   !(awaits_rename && fate->fault.kind == FAULT_GONE)) {
                struct report report = {check,
                                        check->job,
                                        lineage,
                                        past,
                                        &past->version.marks[j],
                                        fate->fault,
                                        .method = slice_cut(word, 0, word.size - lineage->then->parts.descriptor.size),
                                        .versions.arena = check->arena};
                list_versions(&report);
                report_fault(&report);
                pass_over(&report);
            }
        }
    }
}
