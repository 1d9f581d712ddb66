#include "weaver/command/results.h"

#include <stdlib.h>

#include "analysis/input/limits.h"
#include "support/buffer.h"
#include "weaver/command/output/commit.h"
#include "weaver/command/output/folder_output.h"

typedef LIST(struct needed_class) class_list;

static int compare_generated(const void *first, const void *second)
{
    const struct needed_class *a = first;
    const struct needed_class *b = second;
    return a->jar != b->jar ? (a->jar > b->jar) - (a->jar < b->jar) : strcmp(a->path, b->path);
}

/* What all the workers asked for, in order and without repeats. */
static class_list gather_generated(struct job *job, const struct run *run)
{
    class_list generated = {0};
    for (const struct worker *worker = run->workers; worker < run->workers + run->worker_count; worker++)
        for (size_t i = 0; i < worker->needed.count; i++)
            *LIST_ADD(&job->lasting_arena, generated) = worker->needed.items[i];
    if (generated.count == 0)
        return generated;
    qsort(generated.items, generated.count, sizeof *generated.items, compare_generated);
    size_t count = 1;
    for (size_t i = 1; i < generated.count; i++)
        if (compare_generated(&generated.items[i], &generated.items[count - 1]) != 0)
            generated.items[count++] = generated.items[i];
    generated.count = count;
    return generated;
}

static file_list paths_of_generated(struct job *job, class_list generated, const struct input *jar)
{
    file_list paths = {0};
    for (size_t i = 0; i < generated.count; i++)
        if (generated.items[i].jar == jar)
            *LIST_ADD(&job->class_arena, paths) = generated.items[i].path;
    return paths;
}

/* The paths of the state classes that the output must lose. This run may need one of the same name. */
static file_list obsolete_in(struct job *job, const struct run *run, const struct input *input, file_list needed)
{
    file_list paths = {0};
    for (size_t i = input->first_class; i < input->first_class + input->class_count; i++) {
        const char *path = run->inputs.classes.items[i].destination;
        bool is_obsolete = run->outcomes[i].is_obsolete;
        for (size_t j = 0; is_obsolete && j < needed.count; j++)
            is_obsolete = strcmp(needed.items[j], path) != 0;
        if (is_obsolete)
            *LIST_ADD(&job->class_arena, paths) = path;
    }
    return paths;
}

/* A class that this run replaces counts as using only the generated classes that it has asked for. */
static bool knows_all_needs(const struct run *run)
{
    for (size_t i = 0; i < run->inputs.classes.count; i++)
        if (run->outcomes[i].was_woven_before)
            return false;
    return true;
}

static void stage_jar(struct job *job, struct run *run, struct input *input, class_list generated)
{
    struct libdeflate_compressor **deflater = &run->workers[0].deflater;
    jar_edit_list edits = {0};
    for (size_t i = input->first_class; i < input->first_class + input->class_count; i++)
        if (run->outcomes[i].edit)
            *LIST_ADD(&job->class_arena, edits) = *run->outcomes[i].edit;
    for (size_t i = 0; i < generated.count; i++) {
        const struct needed_class *class = &generated.items[i];
        struct slice old;
        if (class->jar != input ||
            (container_read(job, &input->container, slice_of(class->path), LIMIT_CLASS_MIB, &old) &&
             slice_equals(old, class->bytes)))
            continue;
        struct jar_edit edit = jar_output_edit(job, deflater, input, class->path, class->bytes);
        *LIST_ADD(&job->class_arena, edits) = edit;
    }
    file_list needed = paths_of_generated(job, generated, input);
    file_list obsolete = obsolete_in(job, run, input, needed);
    if (edits.count > 0 || obsolete.count > 0) /* a jar that is woven already stays as it is */
        jar_output_withdraw(job, input, &edits, obsolete, needed, knows_all_needs(run));
    jar_output_put(job, deflater, &run->staging, run->jar_target, input, edits, run->options.force);
}

static void warn_if_signed(struct job *job, const struct run *run, const struct input *input)
{
    for (size_t i = 0; input->is_signed && i < input->class_count; i++) {
        if (!run->outcomes[input->first_class + i].is_woven)
            continue;
        struct place place = {input->path, 0};
        job_report(job, SEVERITY_WARNING, place,
                   "the jar is signed and its woven classes are not, so Java refuses to load both into one package");
        job_report(job, SEVERITY_HELP, place, "use -o, which writes a whole jar without the signature");
        return;
    }
}

static bool has_separate_output(const struct run *run)
{
    for (size_t i = 0; i < run->inputs.count; i++)
        if (run->inputs.items[i].is_output)
            return false;
    return run->inputs.count > 0;
}

static void finish_folder(struct job *job, struct run *run, class_list generated)
{
    struct staging *staging = &run->staging;
    for (size_t i = 0; i < generated.count; i++)
        folder_output_put_generated(job, staging, generated.items[i].path, generated.items[i].bytes,
                                    run->options.force);
    bool ignores_case = staging_ignores_case(job, staging);
    for (size_t i = 0; i < run->inputs.classes.count && ignores_case; i++) {
        const struct input_class *item = &run->inputs.classes.items[i];
        if (item->destination && !item->input->is_output && !run->outcomes[i].is_woven)
            folder_output_check_unhidden(job, staging, item);
    }
    file_list needed = paths_of_generated(job, generated, NULL);
    for (size_t i = 0; i < run->inputs.count; i++) {
        file_list obsolete = obsolete_in(job, run, &run->inputs.items[i], needed);
        for (size_t j = 0; j < obsolete.count; j++)
            folder_output_remove(job, staging, obsolete.items[j]);
    }
    if (has_separate_output(run))
        folder_output_withdraw_state_classes(job, staging, run->lookup.runtime);
    if (knows_all_needs(run))
        folder_output_withdraw_leftovers(job, staging, &run->inputs, needed);
}

void results_write(struct job *job, struct run *run)
{
    class_list generated = gather_generated(job, run);
    for (size_t i = 0; i < run->inputs.count; i++) {
        if (run->options.jar) {
            console_progress(&run->console, "writing jars", i, run->inputs.count);
            stage_jar(job, run, &run->inputs.items[i], generated);
        } else {
            warn_if_signed(job, run, &run->inputs.items[i]);
        }
        run_flush(run);
    }
    if (!run->options.jar)
        finish_folder(job, run, generated);
    class_path_unmap(run->lookup.class_path);
    for (size_t i = 0; i < run->inputs.count; i++)
        file_unmap(&run->inputs.items[i].container.mapping);
    commit_changes(job, &run->staging, &run->console, run->worker_count);
}

static const char *counted(struct job *job, size_t count, const char *noun)
{
    const char *plural = slice_ends_with(slice_of(noun), SLICE("s")) ? "es" : "s";
    return arena_format(&job->class_arena, "%zu %s%s", count, noun, count == 1 ? "" : plural);
}

static const char *describe_work(struct job *job, size_t method_count, size_t site_count)
{
    return arena_format(&job->class_arena, "%s, %s", counted(job, method_count, "method"),
                        counted(job, site_count, "pausing call"));
}

static void describe_changes(struct job *job, const struct run *run, struct buffer *line)
{
    size_t removed = 0;
    for (const struct change *change = run->staging.changes; change; change = change->next)
        removed += change->kind == CHANGE_REMOVE;
    size_t written = run->staging.change_count - removed;
    const char *output = run->options.jar ? run->options.jar : run->options.folder;
    if (run->staging.change_count == 0)
        buffer_format(line, "; %s is up to date", output);
    else if (run->jar_target.name)
        buffer_format(line, "; wrote %s", output);
    else
        buffer_format(line, "; wrote %s to %s", counted(job, written, run->options.jar ? "jar" : "file"), output);
    if (removed > 0)
        buffer_format(line, " and removed %s", counted(job, removed, "outdated class"));
}

static void summarise_saves(struct job *job, struct run *run)
{
    const struct verdict *all = &run->saves.all;
    struct buffer line = {.arena = &job->class_arena};
    buffer_format(&line, "weft: carried the saves of %s in %s", counted(job, all->carried_count, "changed version"),
                  run->options.saves);
    if (all->unrecorded.count > 0)
        buffer_format(&line, run->options.records ? "; recorded %s" : "; not yet recorded: %s",
                      counted(job, all->unrecorded.count, "new version"));
    console_print(&run->console, buffer_text(&line));
    for (size_t i = 0; i < all->notices.count; i++)
        console_print(&run->console, arena_format(&job->class_arena, "weft: %s", all->notices.items[i]));
}

void results_summarise(struct job *job, struct run *run)
{
    struct totals *totals = ARENA_NEW(&job->lasting_arena, struct totals, 1);
    for (size_t i = 0; i < run->inputs.classes.count; i++) {
        const struct outcome *outcome = &run->outcomes[i];
        if (!outcome->is_woven)
            continue;
        totals->woven_count++;
        totals->converted_count += outcome->was_converted;
        totals->method_count += outcome->method_count;
        totals->site_count += outcome->site_count;
        if (run->options.verbose)
            console_print(&run->console,
                          arena_format(&job->class_arena, "%s: %s", run->inputs.classes.items[i].destination,
                                       describe_work(job, outcome->method_count, outcome->site_count)));
    }
    run->totals = totals;
    if (run->options.quiet || run->options.report)
        return;
    struct buffer line = {.arena = &job->class_arena};
    if (run->options.action == ACTION_STATE_CLASSES)
        buffer_format(&line, "weft: generated %s", counted(job, run->workers[0].needed.count, "state class"));
    else
        buffer_format(&line, "weft: %s %zu of %s (%s)", run->staging.folder ? "wove" : "no errors; would weave",
                      totals->woven_count, counted(job, run->inputs.classes.count, "class"),
                      describe_work(job, totals->method_count, totals->site_count));
    buffer_format(&line, " for %s runtime", run->lookup.runtime == RUNTIME_KILIM ? "Kilim's" : "Weft's");
    if (totals->converted_count > 0)
        buffer_format(&line, "; %s %s from Kilim", run->staging.folder ? "converted" : "would convert",
                      counted(job, totals->converted_count, "class"));
    if (run->staging.folder)
        describe_changes(job, run, &line);
    console_print(&run->console, buffer_text(&line));
    if (run->options.saves)
        summarise_saves(job, run);
}
