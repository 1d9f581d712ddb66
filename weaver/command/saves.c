#include "weaver/command/saves.h"

#include "analysis/classfile/wording.h"
#include "analysis/input/limits.h"
#include "weaver/carry/orders.h"
#include "weaver/command/output/commit.h"

void saves_open(struct job *job, struct run *run)
{
    const char *path = run->options.saves;
    if (!path)
        return;
    if (run->lookup.runtime == RUNTIME_KILIM)
        job_fail(job, "--saves needs Weft's runtime, and the class path has Kilim's");
    enum file_kind kind = file_kind_at(path);
    if (kind == FILE_ABSENT && !run->options.records)
        file_fail(job, path, "there is no such record: --record makes it");
    if (kind != FILE_ABSENT && kind != FILE_REGULAR)
        file_fail(job, path, "a record must be a file");
    run->saves.mapping = kind == FILE_ABSENT ? SLICE("") : file_map(job, path);
    file_check_size(job, path, run->saves.mapping.size, LIMIT_RECORD_MIB);
    run->lookup.record = record_read(job, path, run->saves.mapping);
}

void saves_keep(struct job *job, const struct run *run, const struct input_class *item, const struct verdict *verdict,
                struct outcome *outcome)
{
    struct arena *arena = &job->lasting_arena;
    if (!run->options.saves)
        return;
    if (verdict->obstacle && run->options.records)
        job_report(job, SEVERITY_ERROR, summary_place(job, item->summary, 0), "'%s' cannot be recorded, since %s",
                   wording_full_class(job, item->summary->name), verdict->obstacle);
    struct verdict *kept = outcome->verdict = ARENA_NEW(arena, struct verdict, 1);
    kept->carried_count = verdict->carried_count;
    for (size_t i = 0; i < verdict->additions.count; i++) {
        struct addition addition = verdict->additions.items[i];
        *LIST_ADD(arena, kept->additions) =
            (struct addition){SLICE_JOIN(arena, addition.class), SLICE_JOIN(arena, addition.text), addition.after};
    }
    for (size_t i = 0; i < verdict->unrecorded.count; i++)
        *LIST_ADD(arena, kept->unrecorded) = arena_text(arena, slice_of(verdict->unrecorded.items[i]));
    for (size_t i = 0; i < verdict->notices.count; i++)
        *LIST_ADD(arena, kept->notices) = arena_text(arena, slice_of(verdict->notices.items[i]));
}

static void check_absent_class(struct job *job, const struct run *run, const struct passage *passage, struct slice name)
{
    const struct record *record = run->lookup.record;
    struct chapter chapter = record_chapter(job, record, passage->class);
    if (inputs_find(&run->inputs, name, 0) || chapter.methods.count == 0 ||
        class_path_find(job, run->lookup.class_path, name, 0))
        return;
    for (const struct method *method = chapter.methods.items; method < chapter.methods.items + chapter.methods.count;
         method++) {
        for (size_t i = 0; i < method->versions.count && !orders_ignore(&chapter, method->parts.name); i++) {
            if (orders_have_version(&chapter, ORDER_RETIRE, method->parts.name, &method->versions.items[i], NULL))
                continue;
            struct place place = {record->path, method->versions.items[i].line};
            job_report(job, SEVERITY_ERROR, place, "saves of '%s.%.*s' cannot resume: its class has gone",
                       wording_full_class(job, name), SLICE_ARGS(method->parts.name));
            job_report(job, SEVERITY_NOTE, place, "a save names its classes, so they cannot be renamed or moved");
            job_report(job, SEVERITY_HELP, place, "if none is left, add this line to %s: ignore %.*s.*", record->path,
                       SLICE_ARGS(passage->class));
            return;
        }
    }
}

static void gather(struct job *job, struct run *run)
{
    struct arena *arena = &job->lasting_arena;
    struct verdict *all = &run->saves.all;
    for (size_t i = 0; i < run->inputs.classes.count; i++) {
        const struct verdict *verdict = run->outcomes[i].verdict;
        for (size_t j = 0; verdict && j < verdict->additions.count; j++)
            *LIST_ADD(arena, all->additions) = verdict->additions.items[j];
        for (size_t j = 0; verdict && j < verdict->unrecorded.count; j++)
            *LIST_ADD(arena, all->unrecorded) = verdict->unrecorded.items[j];
        for (size_t j = 0; verdict && j < verdict->notices.count; j++)
            *LIST_ADD(arena, all->notices) = verdict->notices.items[j];
        all->carried_count += verdict ? verdict->carried_count : 0;
    }
}

void saves_check_rest(struct job *job, struct run *run)
{
    const struct record *record = run->lookup.record;
    for (size_t i = 0; record && i < record->passages.count; i++) {
        const struct passage *passage = &record->passages.items[i];
        if (i > 0 && slice_equals(passage->class, passage[-1].class))
            continue;
        struct slice name = words_decode(&job->class_arena, passage->class);
        struct slice constant = name;
        name = words_take_until(&constant, '#');
        const struct input_class *item = inputs_find(&run->inputs, name, 0);
        if (!item || constant.size > 0 || item->is_excluded || !item->destination)
            check_absent_class(job, run, passage, name);
        run_flush(run);
    }
    if (record)
        gather(job, run);
}

void saves_stage(struct job *job, struct run *run)
{
    struct saves *saves = &run->saves;
    const char *path = run->options.saves;
    if (!run->options.records || (saves->all.additions.count == 0 && saves->mapping.size > 0))
        return;
    struct slice folder = path_folder(slice_of(path));
    staging_open(job, &saves->staging, folder.size > 0 ? arena_text(&job->lasting_arena, folder) : ".", false);
    struct destination destination = staging_look(job, &saves->staging, path + folder.size, path);
    staging_write(job, &saves->staging, &destination, CHANGE_WRITE,
                  record_with(job, run->lookup.record, saves->all.additions.items, saves->all.additions.count));
}

void saves_commit(struct job *job, struct run *run)
{
    file_unmap(&run->saves.mapping);
    if (run->saves.staging.folder)
        commit_changes(job, &run->saves.staging, &run->console, 1);
}
