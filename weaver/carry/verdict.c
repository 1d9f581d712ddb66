#include "weaver/carry/verdict.h"

#include <inttypes.h>

#include "analysis/classfile/code.h"
#include "analysis/classfile/wording.h"
#include "weaver/carry/carried.h"
#include "weaver/carry/fates.h"
#include "weaver/carry/faults.h"
#include "weaver/carry/orders.h"
#include "weaver/carry/renames.h"
#include "weaver/carry/report.h"

#define CARRY_OVER_TYPE "(Lkilim/ChangedFrame;)V"

static void read_carry_over(struct check *check, const struct class_file *file)
{
    const struct method_summary *method =
        summary_method(check->summary, method_key(SLICE("carryOver"), SLICE(CARRY_OVER_TYPE)));
    struct code code;
    if (!method || !code_read(&code, file, &file->methods.items[method - check->summary->methods], check->arena))
        return;
    for (struct reader reader = code_reader(&code, check->job); !reader_done(&reader);) {
        struct insn insn = insn_read(&reader);
        struct buffer text = {.arena = check->arena};
        if (insn.op != OP_LDC || pool_tag(&file->pool, (unsigned)insn.operand) != CONSTANT_STRING)
            continue;
        words_add_name(&text, pool_text(&file->pool, (unsigned)insn.operand, CONSTANT_STRING));
        *LIST_ADD(check->arena, check->carry_over_texts) = buffer_slice(&text);
    }
}

static void check_serial(const struct check *check)
{
    const struct chapter *then = &check->then;
    struct place place = summary_place(check->job, check->summary, 0);
    if (then->serial.size == 0 || slice_equals(then->serial, check->now.serial) || check->now.methods.count == 0)
        return;
    job_report(check->job, SEVERITY_ERROR, place, "saves of '%s' cannot be read: its serialVersionUID has changed",
               wording_full_class(check->job, check->summary->name));
    job_report(check->job, SEVERITY_HELP, place, "declare 'private static final long serialVersionUID = %.*sL'",
               SLICE_ARGS(then->serial));
    job_report(check->job, SEVERITY_HELP, (struct place){check->record->path, then->serial_line},
               "if no save is left, delete this line");
}

/* Variables are matched by their names. So without those, only code that has not changed can be judged. */
static void require_unchanged(const struct check *check, const struct lineage *lineage)
{
    bool is_same = lineage->now != NULL;
    for (size_t i = 0; i < lineage->then->versions.count && is_same; i++)
        is_same = lineage->then->versions.items[i].hash == lineage_today(lineage)->hash;
    if (!is_same && !lineage->is_ignored) {
        struct place place = summary_place(check->job, check->summary, 0);
        job_report(check->job, SEVERITY_ERROR, place,
                   "%s has changed, and its variables have no names to match the record's",
                   method_subject(check, lineage->then));
        job_report(check->job, SEVERITY_HELP, place, "compile it with -g");
    }
}

static void notice_new_steps(const struct check *check, const struct lineage *lineage, struct verdict *verdict)
{
    const struct past *last = &lineage->pasts[lineage->then->versions.count - 1];
    const struct version *today = lineage_today(lineage);
    bool *is_old = ARENA_NEW(check->arena, bool, today->event_count);
    uint32_t end = 0;
    for (uint32_t i = 0; i < last->version.mark_count; i++) {
        const struct mark *target = last->version.marks[i].kind == MARK_PAUSE ? last->fates[i].fault.target : NULL;
        if (target) {
            is_old[target->event] = true;
            end = target->event > end && !last->fates[i].is_retired ? target->event : end;
        }
    }
    for (uint32_t i = 0; i < end && !lineage->next; i++) {
        const struct event *event = &today->events[i];
        struct place place = summary_place(check->job, check->summary, event->line);
        if (!is_old[i] && event->mark_count > 0 && today->marks[event->first_mark].kind == MARK_PAUSE)
            *LIST_ADD(check->arena, verdict->notices) =
                arena_format(check->arena, "%s:%u: %.*s is a new step, and saves of %s that are past it do not run it",
                             place.file, place.line, SLICE_ARGS(event->print), method_subject(check, lineage->now));
    }
}

/* Its hash stays the same if a variable is renamed, or another method comes to pause. Its tag does not. */
static bool is_recorded(const struct method *then, const struct version *today)
{
    for (size_t i = 0; then && i < then->versions.count; i++)
        if (then->versions.items[i].hash == today->hash && then->versions.items[i].tag == today->tag)
            return true;
    return false;
}

/* A new version follows each recorded one that no other does. */
static struct slice links_of(const struct check *check, const struct method *now)
{
    struct buffer links = {.arena = check->arena};
    const struct method *then = chapter_method(&check->then, now->word);
    for (size_t i = 0; then && i < then->versions.count; i++) {
        size_t later = i + 1;
        while (later < then->versions.count && !version_follows(then, later, i))
            later++;
        if (later == then->versions.count)
            buffer_format(&links, "%s%06" PRIx32, links.size > 0 ? "+" : " after=", then->versions.items[i].tag);
    }
    for (const struct lineage *lineage = check->lineages;
         !then && lineage < check->lineages + check->then.methods.count; lineage++)
        if (lineage->now == now && !lineage->next && !is_compilers_name(now->parts.name) &&
            !slice_equals(now->parts.name, lineage->then->parts.name))
            buffer_format(&links, " was=%.*s:%06" PRIx32, SLICE_ARGS(lineage->then->parts.name),
                          lineage->then->versions.items[lineage->then->versions.count - 1].tag);
    return buffer_slice(&links);
}

static void find_additions(const struct check *check, struct verdict *verdict)
{
    const char *class_end = NULL;
    for (size_t i = 0; i < check->then.methods.count; i++) {
        struct slice text =
            check->then.methods.items[i].versions.items[check->then.methods.items[i].versions.count - 1].text;
        class_end = !class_end || text.at + text.size - 1 > class_end ? text.at + text.size - 1 : class_end;
    }
    for (size_t at = 0; at < check->now.methods.count; at++) {
        const struct method *method = &check->now.methods.items[at];
        const struct method *then = chapter_method(&check->then, method->word);
        const struct version *today = method->versions.items;
        struct slice last = then ? then->versions.items[then->versions.count - 1].text : SLICE("");
        bool is_retired = orders_have_version(&check->then, ORDER_RETIRE, method->parts.name, today, NULL);
        if (orders_ignore(&check->then, method->parts.name) || (is_recorded(then, today) && !is_retired))
            continue;
        *LIST_ADD(check->arena, verdict->additions) =
            (struct addition){check->class, version_text(check->arena, today, links_of(check, method)),
                              then ? last.at + last.size - 1 : class_end};
        *LIST_ADD(check->arena, verdict->unrecorded) =
            arena_format(check->arena, "%.*s.%.*s", SLICE_ARGS(check->class), SLICE_ARGS(method->parts.name));
        if (is_retired)
            verdict->obstacle = arena_format(
                check->arena, "the record retires today's version of %s, %08" PRIx32 ": take it off that line",
                method_subject(check, method), today->hash);
    }
    if (check->now.serial.size > 0 && check->then.serial.size == 0 && check->now.methods.count > 0 &&
        !orders_ignore(&check->then, SLICE("*")))
        *LIST_ADD(check->arena, verdict->additions) =
            (struct addition){check->class, check->now.serial_text, class_end};
    if (check->now.is_nameless && verdict->additions.count > 0)
        verdict->obstacle = "its variables have no names: compile it with -g";
}

struct slice verdict_reach(struct check *check, const struct class_file *file, struct slice description,
                           struct verdict *verdict)
{
    chapter_parse(check->job, &check->now, description, NULL, 1);
    if (check->then.methods.count + check->now.methods.count == 0)
        return SLICE("");
    read_carry_over(check, file);
    renames_follow_methods(check);
    struct lineage *end = check->lineages + check->then.methods.count;
    for (struct lineage *lineage = check->lineages; lineage < end && check->now.is_nameless; lineage++) {
        require_unchanged(check, lineage);
        lineage->is_ignored = true;
    }
    fates_decide(check);
    if (!orders_ignore(&check->then, SLICE("*")))
        check_serial(check);
    for (const struct lineage *lineage = check->lineages; lineage < end; lineage++) {
        if (!lineage->is_ignored)
            faults_report(check, lineage);
        if (!lineage->is_ignored && lineage->now)
            notice_new_steps(check, lineage, verdict);
    }
    if (check->job->error_count > 0)
        return SLICE("");
    find_additions(check, verdict);
    return carried_table(check, &verdict->carried_count);
}
