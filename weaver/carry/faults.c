#include "weaver/carry/faults.h"

#include <inttypes.h>

#include "weaver/carry/remedies.h"
#include "weaver/carry/values.h"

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
    case FAULT_NAME_REUSED:
        return arena_format(arena, "it became '%.*s', and another method has its old name now",
                            SLICE_ARGS(fault->detail));
    case FAULT_SET:
        return arena_format(arena, "they would go on as if they had run %.*s, which is new: keep that value in a field",
                            SLICE_ARGS(fault->now->print));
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
    const char *subject = method_subject(check, report->lineage->then);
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
    remedies_give(report);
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
