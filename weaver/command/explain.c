#include "weaver/command/explain.h"

#include "weaver/command/explanation_forms.h"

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

/* Keeps the named method with its lambdas; or, for a whole class, the methods that weaving changes. */
static void choose_methods(struct explanation *explanation, struct slice name)
{
    size_t kept = 0;
    for (size_t i = 0; i < explanation->methods.count; i++) {
        const struct explained_method *method = &explanation->methods.items[i];
        bool is_named = slice_equals(slice_of(method->name), name) ||
                        (method->is_pausable && slice_equals(slice_of(method->enclosing_name), name));
        if (name.size > 0 ? is_named : method->is_pausable || method->routes_locks)
            explanation->methods.items[kept++] = *method;
    }
    explanation->methods.count = kept;
}

void explain_run(struct job *job, struct run *run)
{
    static void (*const FORMS[])(struct buffer *, const struct explanation *) = {
        [FORMAT_TEXT] = explanation_to_text, [FORMAT_JSON] = explanation_to_json, [FORMAT_DOT] = explanation_to_dot};
    struct slice method;
    const struct input_class *item = find_subject(job, run, &method);
    job->input = input_class_describe(&job->class_arena, item);
    if (item->summary->woven_for != RUNTIME_NONE)
        job_fail(job, "the class is woven already, so its original code is gone: explain a freshly compiled one");
    struct slice bytes = input_class_bytes(job, item);
    struct view *views = NULL;
    struct weave_result result;
    struct explanation explanation = {0};
    bool is_sound = weave_class(lookup_weaver(job, &run->lookup, &views, item->prefix.release), item->summary, bytes,
                                &result, &explanation);
    lookup_free_views(views);
    if (!is_sound)
        return;
    choose_methods(&explanation, method);
    if (method.size > 0 && explanation.methods.count == 0)
        job_fail(job, "the class has no method '%.*s'", SLICE_ARGS(method));
    struct buffer text = {.arena = &job->class_arena};
    FORMS[run->options.format](&text, &explanation);
    (void)fputs(buffer_text(&text), run->console.out); /* the stream is checked at the end */
}
