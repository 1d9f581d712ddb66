#include "weaver/command/input/lookup.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/command/input/generated.h"
#include "weaver/command/input/many_jars.h"

struct view {
    struct view *next;
    const struct lookup *lookup;
    unsigned release;
    struct weaver *weaver;
};

static const struct class_summary *find(struct job *job, const struct lookup *lookup, struct slice name,
                                        unsigned release)
{
    const struct input_class *item = inputs_find(lookup->inputs, name, release);
    if (item && !lookup->inputs_off_path)
        return item->summary;
    const struct class_summary *found = class_path_find(job, lookup->class_path, name, release);
    /* An input that is on the class path as well is still about to be woven. */
    return found && item && class_path_found_in(found, &item->input->status) ? item->summary : found;
}

static const struct class_summary *find_in_view(void *context, struct job *job, struct slice name)
{
    const struct view *view = context;
    const struct lookup *lookup = view->lookup;
    const struct class_summary *found = find(job, lookup, name, view->release);
    if (found && found->origin->is_input && found->woven_for != lookup->runtime &&
        (class_is_generated(found) || class_is_foreign_state(found, lookup->runtime)))
        return NULL; /* left by a run for the other runtime, and about to be replaced */
    /* A program on Kilim's runtime never sees the jar that this command added. */
    return found && lookup->runtime == RUNTIME_KILIM && found->origin == lookup->own_runtime ? NULL : found;
}

static bool runtime_has(void *context, struct job *job, struct slice name)
{
    const struct lookup *lookup = ((const struct view *)context)->lookup;
    if (!lookup->fiber)
        return false;
    if (!lookup->fiber_input)
        return class_path_holds_beside(job, lookup->class_path, lookup->fiber, name);
    const struct input_class *item = inputs_find(lookup->inputs, name, 0);
    while (item && item->input != lookup->fiber_input)
        item = item->next_namesake;
    return item != NULL;
}

/* The running program's own file, or null. */
static const char *own_path(struct arena *arena, const char *program)
{
    const char *path = platform_program(arena);
    if (path || strchr(program, '/'))
        return path ? path : platform_resolve(arena, program);
    const char *search_path = platform_variable(arena, "PATH");
    return search_path ? path_find_program(arena, &(struct slice){search_path, strlen(search_path)}, program) : NULL;
}

static void add_own_runtime(struct job *job, struct lookup *lookup, const char *program)
{
    static const char *const places[] = {"weft-runtime.jar", "../share/java/weft-runtime.jar"};
    const char *path = own_path(&job->class_arena, program);
    for (size_t i = 0; path && i < sizeof places / sizeof *places; i++) {
        const char *jar = arena_format(&job->class_arena, "%.*s%s", SLICE_ARGS(path_folder(slice_of(path))), places[i]);
        jar = platform_resolve(&job->class_arena, jar);
        if (jar) {
            lookup->own_runtime = class_path_add(job, lookup->class_path, jar);
            return;
        }
    }
}

struct rival_search {
    const struct lookup *lookup;
    const struct origin *rival; /* the first place that has the runtime that was not chosen */
};

static void note_rival(void *context, const struct class_summary *fiber)
{
    struct rival_search *search = context;
    if (!search->rival && summary_runtime(fiber) != search->lookup->runtime &&
        fiber->origin != search->lookup->own_runtime)
        search->rival = fiber->origin;
}

static void warn_of_two_runtimes(struct job *job, const struct lookup *lookup)
{
    struct rival_search search = {lookup, NULL};
    const struct input_class *item = lookup->inputs_off_path ? NULL : inputs_find(lookup->inputs, SLICE(FIBER), 0);
    for (; item; item = item->next_namesake)
        note_rival(&search, item->summary);
    class_path_visit_all(job, lookup->class_path, SLICE(FIBER), note_rival, &search);
    if (!search.rival)
        return;
    bool chose_kilim = lookup->runtime == RUNTIME_KILIM;
    const char *chosen = lookup->fiber->origin->path;
    struct place place = {0};
    job_report(job, SEVERITY_WARNING, place, "the class path has two runtimes: Weft's in '%s' and Kilim's in '%s'",
               chose_kilim ? search.rival->path : chosen, chose_kilim ? chosen : search.rival->path);
    job_report(job, SEVERITY_NOTE, place, "classes are woven for %s, which comes first and must do so when they run",
               chose_kilim ? "Kilim's" : "Weft's");
    job_report(job, SEVERITY_HELP, place,
               "take one off the class path; if a dependency brings Kilim in, exclude org.db4j:kilim from it");
}

void lookup_open(struct job *job, struct lookup *lookup, const struct inputs *inputs, const struct options *options,
                 const char *program, struct console *console)
{
    *lookup = (struct lookup){.inputs = inputs, .inputs_off_path = options->inputs_off_path, .runtime = RUNTIME_WEFT};
    lookup->class_path = class_path_new(job, platform_variable(&job->lasting_arena, "JAVA_HOME"),
                                        platform_variable(&job->lasting_arena, "PATH"));
    class_path_judge_unwoven(lookup->class_path, options->unwoven_use, options->unwoven_allowed.items,
                             options->unwoven_allowed.count);
    for (size_t i = 0; i < inputs->count && !options->inputs_off_path; i++) {
        struct input *input = &inputs->items[i];
        for (size_t j = 0; j < input->libraries.count; j++)
            class_path_add_nested(job, lookup->class_path, &input->container, input->libraries.items[j]);
        class_path_add_manifest(job, lookup->class_path, &input->container);
    }
    const char *list = options->class_path ? options->class_path : platform_variable(&job->lasting_arena, "CLASSPATH");
    if (list && *list)
        class_path_add_list(job, lookup->class_path, list);
    if (options->action != ACTION_STATE_CLASSES)
        add_own_runtime(job, lookup, program);
    many_jars_prepare(job, class_path_containers(job, lookup->class_path), console, options->thread_count);
    lookup->fiber = find(job, lookup, SLICE(FIBER), 0);
    if (!lookup->fiber)
        return;
    const struct input_class *fiber = inputs_find(inputs, SLICE(FIBER), 0);
    lookup->fiber_input = fiber && fiber->summary == lookup->fiber ? fiber->input : NULL;
    lookup->runtime = summary_runtime(lookup->fiber);
    warn_of_two_runtimes(job, lookup);
}

void lookup_close(struct lookup *lookup)
{
    class_path_free(lookup->class_path);
}

struct weaver *lookup_weaver(struct job *job, const struct lookup *lookup, struct view **views, unsigned release)
{
    for (struct view *view = *views; view; view = view->next)
        if (view->release == release)
            return view->weaver;
    struct view *view = ARENA_NEW(&job->lasting_arena, struct view, 1);
    *view = (struct view){.next = *views, .lookup = lookup, .release = release};
    view->weaver = weaver_new(job, (struct class_source){find_in_view, runtime_has, view}, lookup->runtime);
    if (!view->weaver)
        job_out_of_memory(job);
    weaver_use_record(view->weaver, lookup->record);
    *views = view;
    return view->weaver;
}

void lookup_free_views(struct view *views)
{
    for (; views; views = views->next)
        weaver_free(views->weaver);
}
