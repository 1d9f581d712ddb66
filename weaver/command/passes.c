#include "weaver/command/passes.h"

#include "support/hash.h"
#include "weaver/command/input/generated.h"
#include "weaver/command/output/folder_output.h"
#include "weaver/command/process/parallel.h"
#include "weaver/command/reports.h"
#include "weaver/command/saves.h"

/* A class takes several times as long with a record. */
enum { CLASSES_PER_THREAD = 48, RECORDED_CLASSES_PER_THREAD = 12 };

/* Where a worker last asked for a generated class, so that it asks only once for the many classes that share it. */
struct noted_class {
    UT_hash_handle hh;
    const struct input *jar;
    struct slice root;
};

struct task {
    struct run *run;
    struct worker *worker;
    struct input_class *item;
    struct outcome *outcome;
    void (*step)(struct job *job, const struct task *task);
};

void passes_start_workers(struct job *job, struct run *run)
{
    size_t class_count = run->inputs.classes.count;
    unsigned wanted = run->options.thread_count;
    size_t share = run->options.saves ? RECORDED_CLASSES_PER_THREAD : CLASSES_PER_THREAD;
    unsigned count = parallel_thread_count(wanted ? class_count : class_count / share, wanted);
    run->outcomes = ARENA_NEW(&job->lasting_arena, struct outcome, class_count);
    run->workers = ARENA_NEW(&job->lasting_arena, struct worker, count);
    for (; run->worker_count < count; run->worker_count++)
        job_init(&run->workers[run->worker_count].job);
}

void passes_release_workers(struct run *run)
{
    for (struct worker *worker = run->workers; run->worker_count > 0; worker++, run->worker_count--) {
        lookup_free_views(worker->views);
        libdeflate_free_compressor(worker->deflater);
        HASH_CLEAR(hh, worker->noted_classes);
        job_release(&worker->job);
    }
}

static void start_task(struct job *job, void *context)
{
    const struct task *task = context;
    if (task->item)
        job->input = input_class_describe(&job->class_arena, task->item);
    task->step(job, task);
}

static void keep_diagnostics(struct job *job, void *context)
{
    struct diagnostic **end = context;
    while (*end)
        end = &(*end)->next;
    for (const struct diagnostic *diagnostic = job->diagnostics; diagnostic; diagnostic = diagnostic->next) {
        struct diagnostic copy = {.severity = diagnostic->severity, .place.line = diagnostic->place.line};
        copy.unwoven_path = diagnostic->unwoven_path; /* an origin lasts for the run */
        copy.message = arena_text(&job->lasting_arena, slice_of(diagnostic->message));
        if (diagnostic->place.file)
            copy.place.file = arena_text(&job->lasting_arena, slice_of(diagnostic->place.file));
        *end = arena_copy(&job->lasting_arena, &copy, 1, sizeof copy);
        end = &(*end)->next;
    }
}

static void do_task(void *context, unsigned thread, size_t index)
{
    struct task task = *(const struct task *)context;
    task.worker = &task.run->workers[thread];
    task.item = &task.run->inputs.classes.items[index];
    task.outcome = &task.run->outcomes[index];
    struct job *job = &task.worker->job;
    job_begin(job, NULL);
    job_try(job, start_task, &task);
    if (job->diagnostics && !job_try(job, keep_diagnostics, &task.outcome->diagnostics))
        task.worker->lost_diagnostics = true;
    if (job->error_count > 0)
        atomic_store(&task.run->has_failed, true);
}

static void for_each_class(struct job *job, struct run *run, const char *title,
                           void (*step)(struct job *job, const struct task *task))
{
    struct task pattern = {.run = run, .step = step};
    size_t count = run->inputs.classes.count;
    parallel_run(job, &(struct parallel_loop){title, &run->console, run->worker_count, count, do_task, &pattern});
    reports_print(job, run);
    for (unsigned i = 0; i < run->worker_count; i++)
        if (run->workers[i].lost_diagnostics)
            job_out_of_memory(job);
}

/* Runs a step as the first worker, whose weavers already know most classes. No other worker may be running. */
static void do_alone(struct run *run, void (*step)(struct job *job, const struct task *task))
{
    struct task task = {.run = run, .worker = &run->workers[0], .step = step};
    struct job *job = &task.worker->job;
    job_begin(job, NULL);
    job_try(job, start_task, &task);
    console_report(&run->console, job->diagnostics);
}

static void read_class(struct job *job, const struct task *task)
{
    inputs_read(job, &task->run->inputs, task->item);
}

void passes_read_classes(struct job *job, struct run *run)
{
    for_each_class(job, run, "reading classes", read_class);
}

static struct weaver *weaver_for(struct job *job, const struct task *task, unsigned release)
{
    return lookup_weaver(job, &task->run->lookup, &task->worker->views, release);
}

static void need_generated_class(struct job *job, struct worker *worker, const struct input *jar, struct slice root,
                                 struct generated_class class)
{
    struct arena *arena = &job->lasting_arena;
    struct noted_class *noted;
    HASH_FIND(hh, worker->noted_classes, class.name.at, class.name.size, noted);
    if (noted && noted->jar == jar && slice_equals(noted->root, root))
        return;
    const char *own_path = layout_class_path(&job->class_arena, class.name);
    if (!own_path)
        job_fail(job, "'%.*s' is not a legal class name", SLICE_ARGS(class.name));
    struct needed_class needed = {jar, arena_format(arena, "%.*s%s", SLICE_ARGS(root), own_path), class.bytes};
    *LIST_ADD(arena, worker->needed) = needed;
    if (!noted) {
        noted = ARENA_NEW(arena, struct noted_class, 1);
        HASH_ADD_KEYPTR(hh, worker->noted_classes, class.name.at, class.name.size, noted);
        if (!HASH_ADDED(noted))
            job_out_of_memory(job);
    }
    noted->jar = jar;
    noted->root = root;
}

/* Whether the output takes the place of this class's input, so that the class can be left out of it. */
static bool can_be_removed(const struct task *task)
{
    return !task->run->options.folder || (task->item->input->is_output && !task->item->is_misplaced);
}

static void hand_over(struct job *job, const struct task *task, const struct weave_result *result)
{
    struct run *run = task->run;
    const struct input_class *item = task->item;
    struct input *jar = run->options.jar ? item->input : NULL;
    for (size_t i = 0; i < result->generated_class_count; i++)
        need_generated_class(job, task->worker, jar, item->prefix.root, result->generated_classes[i]);
    if (result->is_obsolete && can_be_removed(task)) {
        task->outcome->is_obsolete = true;
    } else if (result->bytes.size == 0) {
        if (!jar)
            folder_output_withdraw(job, &run->staging, item);
    } else if (jar) {
        struct jar_edit edit = jar_output_edit(job, &task->worker->deflater, jar, item->destination, result->bytes);
        task->outcome->edit = arena_copy(&job->lasting_arena, &edit, 1, sizeof edit);
    } else {
        folder_output_put(job, &run->staging, item, result->bytes, run->options.force);
    }
}

/* One woven class serves every later release that does not replace it, so it must come out the same for each. */
static void check_later_releases(struct job *job, const struct task *task, struct slice bytes, struct slice woven)
{
    const struct inputs *inputs = &task->run->inputs;
    const struct input_class *item = task->item;
    for (size_t i = 0; i < inputs->releases.count; i++) {
        unsigned release = inputs->releases.items[i].number;
        if (!inputs->releases.items[i].may_pause || release <= item->prefix.release ||
            inputs_find(inputs, item->summary->name, release) != item)
            continue;
        struct weave_result result;
        if (weave_class(weaver_for(job, task, release), item->summary, bytes, &result, NULL) &&
            slice_equals(result.bytes, woven))
            continue;
        struct place place = {job->input, 0};
        job_report(job, SEVERITY_ERROR, place, "this class also runs on Java %u, where other methods are pausable",
                   release);
        job_report(job, SEVERITY_HELP, place,
                   "give the methods in " VERSIONS_FOLDER "%u the same 'throws Pausable' as those that they replace",
                   release);
        job_unwind(job);
    }
}

static void weave_one(struct job *job, const struct task *task)
{
    const struct input_class *item = task->item;
    if (!item->destination || item->is_shadowed || class_is_generated(item->summary))
        return;
    if (class_is_foreign_state(item->summary, task->run->lookup.runtime) && can_be_removed(task)) {
        task->outcome->is_obsolete = true;
        return;
    }
    struct weaver *weaver = weaver_for(job, task, item->prefix.release);
    struct weave_result result = {0};
    if (!item->is_excluded) {
        struct slice bytes = input_class_bytes(job, item);
        if (!weave_class(weaver, item->summary, bytes, &result, NULL))
            return;
        check_later_releases(job, task, bytes, result.bytes);
        saves_keep(job, task->run, item, &result.verdict, task->outcome);
    }
    task->outcome->is_woven = result.bytes.size > 0 && !result.is_obsolete;
    task->outcome->was_woven_before = result.was_woven_before;
    task->outcome->was_converted = result.was_converted;
    task->outcome->method_count = result.method_count;
    task->outcome->site_count = result.site_count;
    if (task->run->staging.folder && !atomic_load(&task->run->has_failed))
        hand_over(job, task, &result);
}

static void weave_and_drop(struct job *job, const struct task *task)
{
    weave_one(job, task);
    byte_cache_drop(&task->run->inputs.cache, task->item->bytes);
}

void passes_weave_classes(struct job *job, struct run *run)
{
    for_each_class(job, run, "weaving classes", weave_and_drop);
}

static void generate_state_classes(struct job *job, const struct task *task)
{
    const argument_list *shapes = &task->run->options.shapes;
    for (size_t i = 0; i < shapes->count; i++) {
        struct generated_class state;
        if (weave_state_class(weaver_for(job, task, 0), slice_of(shapes->items[i]), &state))
            need_generated_class(job, task->worker, NULL, SLICE(""), state);
    }
}

void passes_generate_state_classes(struct run *run)
{
    do_alone(run, generate_state_classes);
}
