#include "analysis/survey/overrides.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/dependencies.h"
#include "analysis/survey/refusals.h"
#include "analysis/survey/subjects.h"

/* The nearest method of each kind that some method overrides. */
struct overridden {
    struct declaration pausable, plain;
};

static void add_overridden(struct hierarchy *hierarchy, struct overridden *found, struct declaration declaration)
{
    struct declaration *kind = declaration_is_pausable(hierarchy, declaration) ? &found->pausable : &found->plain;
    if (!kind->method && !declaration_is_auto_close(declaration))
        *kind = declaration;
}

/* A package-private method is overridden from its own package, or through an override that is in that package. */
static bool reaches_package(const struct class_node *node, const struct class_node *super, uint64_t key)
{
    if (class_names_share_package(node->name, super->name))
        return true;
    for (const struct class_node *between = node->super; between != super; between = between->super) {
        const struct method_summary *method = summary_method(between->summary, key);
        if (method_is_virtual(method) && (method->access & (ACC_PUBLIC | ACC_PROTECTED)) &&
            class_names_share_package(between->name, super->name))
            return true;
    }
    return false;
}

static struct overridden find_overridden(struct hierarchy *hierarchy, const struct class_node *node, uint64_t key)
{
    struct overridden found = {0};
    unsigned visible = node->summary->access & ACC_INTERFACE ? ACC_PUBLIC : ACC_PUBLIC | ACC_PROTECTED;
    for (struct class_node *super = node->super; super && super->summary; super = super->super) {
        const struct method_summary *method = summary_method(super->summary, key);
        if (method_is_virtual(method) && ((method->access & visible) || reaches_package(node, super, key)))
            add_overridden(hierarchy, &found, (struct declaration){super, method});
    }
    for (size_t i = 0; i < node->interface_count; i++) {
        struct class_node *interface = node->interfaces[i];
        const struct method_summary *method = interface->summary ? summary_method(interface->summary, key) : NULL;
        if (method_is_virtual(method))
            add_overridden(hierarchy, &found, (struct declaration){interface, method});
    }
    return found;
}

static const struct method_summary *twin_in(struct job *job, const struct class_summary *summary,
                                            const struct method_text *text)
{
    return summary_method(summary, method_key(text->name, descriptor_to_twin(&job->method_arena, text->descriptor)));
}

/* The first method is usually a constructor, at or near the class's line. */
static struct place place_of_class(const struct survey *survey)
{
    const struct class_summary *summary = survey->summary;
    return summary_place(survey->job, summary, summary->method_count > 0 ? summary->methods[0].line : 0);
}

/* A bridge's line is its class's, so prefer the line of the method behind it. */
static struct place place_of(const struct survey *survey, struct declaration own)
{
    if (own.owner != survey->node)
        return place_of_class(survey);
    const struct method_text *text = own.method->text;
    const struct method_summary *target = text ? summary_method(survey->summary, text->target_key) : NULL;
    return summary_place(survey->job, survey->summary, (target ? target : own.method)->line);
}

static void refuse_pausable_override(const struct survey *survey, struct declaration own, struct declaration plain)
{
    struct job *job = survey->job;
    const struct method_text *text = own.method->text;
    struct place place = place_of(survey, own);
    const char *name = declaration_name(job, own, text);
    const char *base = declaration_name(job, plain, text);
    if (survey->summary->woven_for != RUNTIME_NONE) {
        refuse_stale_class(survey, place,
                           arena_format(&job->class_arena, "it overrides '%s', which is no longer pausable", base));
        return;
    }
    if (own.owner == survey->node)
        job_report(job, SEVERITY_ERROR, place, "'%s' is pausable but overrides a method that is not", name);
    else
        job_report(job, SEVERITY_ERROR, place, "'%s' inherits the pausable '%s' to implement a method that is not",
                   wording_class(job, survey->summary->name), name);
    note_declaration(job, plain, text, "is not pausable, so its callers cannot pause");
    if (plain.owner->summary->origin->is_input)
        job_report(job, SEVERITY_HELP, place, "add '%s' to '%s', or rename '%s'",
                   throws_clause_in(plain.owner->summary), base, name);
    else
        job_report(job, SEVERITY_HELP, place, "rename '%s', or let it start a task that does the pausing", name);
}

static void require_forwarder(struct survey *survey, struct declaration own, struct declaration pausable)
{
    struct job *job = survey->job;
    const struct method_text *text = pausable.method->text;
    if (twin_in(job, survey->summary, text)) {
        survey->needs_mark = true;
        return;
    }
    if (survey->summary->woven_for != RUNTIME_NONE) {
        refuse_stale_class(survey, place_of(survey, own),
                           arena_format(&job->class_arena, "it overrides '%s', which has become pausable",
                                        declaration_name(job, pausable, text)));
        return;
    }
    for (size_t i = 0; i < survey->forwarders.count && own.owner != survey->node; i++) {
        const struct forwarder *other = &survey->forwarders.items[i];
        if (slice_equals(other->name, text->name) && slice_equals(other->descriptor, text->descriptor))
            return;
    }
    *LIST_ADD(&job->class_arena, survey->forwarders) =
        (struct forwarder){text->name, text->descriptor, own.method->access, pausable};
}

static void check_override(struct survey *survey, struct declaration own, struct overridden overridden)
{
    if (!declaration_is_pausable(survey->hierarchy, own)) {
        if (overridden.pausable.method)
            require_forwarder(survey, own, overridden.pausable);
    } else if (overridden.plain.method) {
        refuse_pausable_override(survey, own, overridden.plain);
    }
}

/* The method of a superclass that implements an interface's method for this class. */
static struct declaration inherited_implementation(const struct class_node *node, uint64_t key)
{
    for (struct class_node *super = node->super; super && super->summary; super = super->super) {
        const struct method_summary *method = summary_method(super->summary, key);
        if (method_is_virtual(method))
            return (struct declaration){super, method};
    }
    return (struct declaration){0};
}

static void check_inherited(struct survey *survey, struct class_node *interface)
{
    for (size_t i = 0; i < interface->summary->method_count; i++) {
        const struct method_summary *method = &interface->summary->methods[i];
        if (!method_is_virtual(method) || summary_method(survey->summary, method->key))
            continue;
        struct declaration inherited = inherited_implementation(survey->node, method->key);
        if (!inherited.method)
            continue;
        struct overridden overridden = {0};
        add_overridden(survey->hierarchy, &overridden, (struct declaration){interface, method});
        const struct method_summary *pausable = overridden.pausable.method;
        const struct method_summary *twin =
            pausable ? twin_in(survey->job, inherited.owner->summary, pausable->text) : NULL;
        if (!twin || (twin->access & ACC_SYNTHETIC)) /* a twin that was written by hand serves as it is */
            check_override(survey, inherited, overridden);
    }
}

void survey_overrides(struct survey *survey)
{
    struct class_node *node = survey->node;
    if (!node->may_pause)
        return;
    hierarchy_link(survey->hierarchy, node);
    if (!node->super)
        return;
    if (!node->super->summary && slice_starts_with(node->super->name, SLICE("java/")))
        refuse_missing_class(survey, summary_place(survey->job, survey->summary, 0), "what its methods override",
                             node->super->name);
    check_superclasses_are_woven(survey);
    for (size_t i = 0; i < survey->summary->method_count; i++) {
        struct declaration own = {node, &survey->summary->methods[i]};
        if (method_is_virtual(own.method) && !slice_starts_with(survey->methods[i].name, SLICE("<")))
            check_override(survey, own, find_overridden(survey->hierarchy, node, own.method->key));
    }
    if (survey->summary->access & ACC_INTERFACE)
        return;
    for (size_t i = node->super->interface_count; i < node->interface_count; i++) /* the superclass's come first */
        if (node->interfaces[i]->summary)
            check_inherited(survey, node->interfaces[i]);
}
