#include "weaver/command/run.h"

/* The class that `--explain CLASS[.method]` names, and the method's name, which is empty for a whole class. */
static const struct input_class *find_subject(struct job *job, const struct run *run, struct slice *method)
{
    char *name = arena_text(&job->lasting_arena, slice_of(run->options.explained));
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    struct slice whole = slice_of(name);
    struct slice owner = path_folder(whole);
    const struct input_class *item = inputs_find(&run->inputs, whole, 0);
    *method = item ? SLICE("") : path_name(whole);
    if (!item && owner.size > 0)
        item = inputs_find(&run->inputs, slice_cut(owner, 0, owner.size - 1), 0);
    if (!item)
        job_fail(job, "no input has a class for '%s': give its package too, and '$' before a nested class",
                 run->options.explained);
    return item;
}

void run_explain(struct job *job, struct run *run)
{
    struct slice method;
    const struct input_class *item = find_subject(job, run, &method);
    struct view *views = NULL;
    struct weaver *weaver = lookup_weaver(job, &run->lookup, &views, item->prefix.release);
    struct weave_result result;
    job->input = input_class_describe(&job->class_arena, item);
    weave_class(weaver, item->summary, input_class_bytes(job, item), &result, NULL);
    lookup_free_views(views);
    job_fail(job, "this build cannot print explanations");
}
