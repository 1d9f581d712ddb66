#include "analysis/survey/dependencies.h"

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/refusals.h"
#include "analysis/survey/subjects.h"

static bool stays_unwoven(const struct survey *survey, const struct class_summary *class)
{
    return class->woven_for == RUNTIME_NONE && !class->origin->is_input &&
           class->origin->unwoven_use != UNWOVEN_IS_EXPECTED && class->origin != survey->unwoven_origin;
}

static void check(struct survey *survey, const char *use, struct declaration used)
{
    struct job *job = survey->job;
    const struct class_summary *class = used.owner->summary;
    const struct method_text *text = used.method->text;
    if (!text || !stays_unwoven(survey, class))
        return;
    uint64_t twin = method_key(text->name, descriptor_to_twin(&job->class_arena, text->descriptor));
    if (summary_method(class, twin) && !class->needs_converting)
        return; /* it was written by hand */
    survey->unwoven_origin = class->origin;
    const char *path = class->origin->path;
    struct place nowhere = {0};
    job_report(job, class->origin->unwoven_use == UNWOVEN_IS_REFUSED ? SEVERITY_ERROR : SEVERITY_WARNING, nowhere,
               "%s has pausable code that %s", path, class->needs_converting ? "is woven by Kilim" : "is not woven");
    job->last_diagnostic->unwoven_path = path;
    job_report(job, SEVERITY_NOTE, nowhere, "'%s' %s '%s' there, and will fail when it runs",
               wording_full_class(job, survey->summary->name), use, declaration_name(job, used, text));
    if (slice_ends_with(slice_of(path), SLICE(".class"))) {
        job_report(job, SEVERITY_HELP, nowhere, "do not exclude it; or leave it to the agent, with --unwoven=allow");
        return;
    }
    bool is_jar = slice_ends_with(slice_of(path), SLICE(".jar"));
    job_report(job, SEVERITY_HELP, nowhere, "%s it, with 'weft %s %s'; or leave it to the agent, with --unwoven=allow",
               class->needs_converting ? "convert" : "weave", is_jar ? "-o new.jar" : "-d new-folder", path);
}

void check_callee_is_woven(struct survey *survey, struct callee callee)
{
    if (callee.kind == CALLEE_PAUSABLE)
        check(survey, "calls", callee.declaration);
}

void check_instance_is_woven(struct survey *survey, const struct class_node *instantiated)
{
    struct callee body =
        resolve_call(survey->hierarchy, instantiated->name, method_key(SLICE("execute"), SLICE("()V")));
    if (body.kind != CALLEE_PAUSABLE || (body.declaration.method->access & ACC_ABSTRACT))
        return;
    if (hierarchy_is_foreign(survey->hierarchy, body.declaration.owner->summary))
        refuse_foreign_class(survey->hierarchy, survey->summary, "makes an object of", body.declaration.owner->summary);
    else
        check(survey, "makes an object that runs", body.declaration);
}

void check_superclasses_are_woven(struct survey *survey)
{
    for (struct class_node *super = survey->node->super; super && super->summary; super = super->super) {
        const struct class_summary *class = super->summary;
        for (size_t i = 0; i < class->method_count && class->may_pause && stays_unwoven(survey, class); i++)
            if (class->methods[i].throws_pausable && !(class->methods[i].access & (ACC_ABSTRACT | ACC_STATIC)))
                check(survey, "inherits", (struct declaration){super, &class->methods[i]});
    }
}
