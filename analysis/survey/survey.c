#include "analysis/survey/survey.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/calls.h"
#include "analysis/survey/dependencies.h"
#include "analysis/survey/lambdas.h"
#include "analysis/survey/rivals.h"

/* The class whose methods a pool entry can reach: a method's owner or a lambda's interface. */
static struct slice class_behind(const struct pool *pool, unsigned index)
{
    unsigned tag = pool_tag(pool, index);
    if (tag == CONSTANT_METHOD || tag == CONSTANT_INTERFACE_METHOD)
        return pool_class(pool, load_u2(pool->entries[index] + 1));
    if (tag != CONSTANT_INVOKE_DYNAMIC)
        return SLICE("");
    struct slice result = method_type_parse(&pool->job->class_arena, pool_member(pool, index).descriptor).result;
    return field_type_is_reference(result) ? field_type_class(result) : SLICE("");
}

/* Whether the pool entry, which reaches the methods of `node`, has to do with pausing. */
static bool is_pausable_use(struct survey *survey, const struct class_node *node, struct member_ref ref)
{
    return ref.tag == CONSTANT_INVOKE_DYNAMIC || descriptor_is_twin(ref.descriptor) ||
           resolve_call(survey->hierarchy, node->name, method_key(ref.name, ref.descriptor)).kind != CALLEE_PLAIN;
}

/* Scala's optimiser copies the code of a plain form out of a woven class, and that call would block at each pause. */
static bool is_inlined_plain_form(const struct survey *survey, struct slice owner)
{
    return survey->summary->language != LANGUAGE_JAVA && survey->summary->woven_for == RUNTIME_NONE &&
           slice_equals(owner, SLICE(PROTOCOL_CLASS));
}

/* Whether anything in the class can have to do with pausing. Refuses a use of another runtime's pausable code. */
static bool touches_pausable_code(struct survey *survey)
{
    const struct pool *pool = &survey->file->pool;
    hierarchy_scan(survey->hierarchy, survey->node);
    if (survey->node->foreign) {
        refuse_foreign_class(survey->hierarchy, survey->summary, "extends", survey->node->foreign);
        return false;
    }
    if (survey->summary->language == LANGUAGE_KOTLIN && compiler_copied_woven_class(survey->file)) {
        refuse_inlined_code(survey);
        return false;
    }
    bool touches = survey->node->may_pause || survey->summary->woven_for != RUNTIME_NONE;
    struct slice previous = SLICE("");
    const struct class_node *node = NULL;
    for (unsigned i = 1; i < pool->count; i++) {
        struct slice name = class_behind(pool, i);
        if (name.size == 0)
            continue;
        if (is_inlined_plain_form(survey, name)) {
            refuse_inlined_code(survey);
            return false;
        }
        if (name.at != previous.at)
            node = hierarchy_find_scanned(survey->hierarchy, name);
        previous = name;
        if (!node || !node->may_pause)
            continue;
        struct member_ref ref = pool_member(pool, i);
        if (slice_equals(ref.name, SLICE("<init>")))
            check_instance_is_woven(survey, node);
        if (node->foreign && is_pausable_use(survey, node, ref)) {
            refuse_foreign_class(survey->hierarchy, survey->summary, "calls", node->foreign);
            return false;
        }
        touches = touches || is_pausable_use(survey, node, ref);
    }
    return touches;
}

/* False if the method can have no twin. */
static bool check_pausable_method(const struct survey *survey, size_t index)
{
    struct job *job = survey->job;
    const struct method_survey *method = &survey->methods[index];
    bool is_initialiser = slice_starts_with(method->name, SLICE("<"));
    unsigned slots = method_type_parse(&job->method_arena, method->descriptor).parameter_slots +
                     !(survey->file->methods.items[index].access & ACC_STATIC);
    if (!is_initialiser && slots < MAX_PARAMETER_SLOTS)
        return true;
    struct place place = survey_place(survey, index, 0);
    const char *subject = survey_subject(survey, index);
    if (is_initialiser) {
        job_report(job, SEVERITY_ERROR, place, "the constructor %s is pausable", subject);
        job_report(job, SEVERITY_NOTE, place, "an object under construction cannot be saved");
        job_report(job, SEVERITY_HELP, place,
                   "pause in a static factory method, and pass the results to the constructor");
    } else {
        job_report(job, SEVERITY_ERROR, place, "%s has too many parameters to be pausable", subject);
        job_report(job, SEVERITY_NOTE, place, "a method has 255 parameter slots, and weaving needs one for the fiber");
        job_report(job, SEVERITY_HELP, place, "pass some of the values in an object");
    }
    return false;
}

bool survey_has_local_class(const struct survey *survey)
{
    const struct class_file *file = survey->file;
    const struct attribute *nested = attributes_find(&file->attributes, &file->pool, SLICE("InnerClasses"));
    if (!nested)
        return false;
    struct reader reader = attribute_reader(nested, file->job);
    for (unsigned count = read_u2(&reader); count > 0; count--) {
        const uint8_t *entry = reader_take(&reader, 8);
        struct slice name = pool_class(&file->pool, load_u2(entry));
        bool is_member = load_u2(entry + 2) != 0;
        if (!is_member && name.size > file->name.size && slice_starts_with(name, file->name))
            return true;
    }
    return false;
}

static enum plain_form plain_form_of_body(const struct survey *survey, size_t index)
{
    const struct method_survey *body = &survey->methods[index];
    if (body->plain_use)
        return PLAIN_FORM_STAYS;
    bool is_private = survey->summary->methods[index].access & ACC_PRIVATE;
    return is_private && !body->is_named && !survey_has_local_class(survey) ? PLAIN_FORM_IS_GONE
                                                                            : PLAIN_FORM_CALLS_TWIN;
}

/* Only its code tells that a forwarder or a bridge is pausable, and only its code can be inlined. */
static enum plain_form plain_form_of_method(const struct survey *survey, size_t index)
{
    const struct method_summary *method = &survey->summary->methods[index];
    bool stays = method->text->role == ROLE_FORWARDER || (method->access & ACC_BRIDGE) ||
                 (survey->summary->language == LANGUAGE_KOTLIN &&
                  compiler_inlines(survey->file, &survey->file->methods.items[index]));
    return stays ? PLAIN_FORM_STAYS : PLAIN_FORM_CALLS_TWIN;
}

static void decide_method(struct survey *survey, size_t index)
{
    struct method_survey *method = &survey->methods[index];
    const struct method_summary *summary = &survey->summary->methods[index];
    bool is_lambda = method->pausable_use || method->plain_use;
    method->is_pausable =
        is_lambda ? method->pausable_use != NULL
                  : method->is_pausing_part ||
                        declaration_is_pausable(survey->hierarchy, (struct declaration){survey->node, summary});
    bool is_woven_already = survey->summary->woven_for != RUNTIME_NONE;
    if (!method->is_pausable || (!is_woven_already && !check_pausable_method(survey, index)))
        return;
    struct slice twin = descriptor_to_twin(&survey->job->method_arena, method->descriptor);
    if (summary_method(survey->summary, method_key(method->name, twin))) {
        survey->needs_mark = true;
        return;
    }
    if (is_woven_already) {
        if (summary->text && summary->text->role == ROLE_FORWARDER)
            refuse_stale_class(survey, survey_place(survey, index, 0),
                               arena_format(&survey->job->class_arena, "its bridge %s has become pausable",
                                            survey_subject(survey, index)));
        return;
    }
    if (summary->access & (ACC_ABSTRACT | ACC_NATIVE)) {
        *LIST_ADD(&survey->job->class_arena, survey->forwarders) =
            (struct forwarder){.name = method->name, .descriptor = method->descriptor, .access = summary->access};
        return;
    }
    method->is_woven = true;
    method->plain_form = is_lambda ? plain_form_of_body(survey, index) : plain_form_of_method(survey, index);
}

static bool has_work(const struct survey *survey)
{
    bool found = survey->needs_mark || survey->forwarders.count > 0 || survey->rivalled_twins.count > 0;
    for (size_t i = 0; i < survey->summary->method_count; i++)
        found |= survey->methods[i].is_woven;
    for (size_t i = 0; i < survey->lambdas.count; i++)
        found |= survey->lambdas.items[i].implemented.kind == CALLEE_PAUSABLE;
    return found && survey->summary->woven_for == RUNTIME_NONE;
}

bool survey_class(struct survey *survey, struct hierarchy *hierarchy, const struct class_summary *summary,
                  struct class_file *file, bool thorough)
{
    struct job *job = hierarchy->job;
    *survey = (struct survey){.job = job, .hierarchy = hierarchy, .file = file, .summary = summary};
    survey->node = hierarchy_focus(hierarchy, summary);
    /* What the weaver generated cannot be recompiled, so it is never out of date. */
    bool is_generated = summary->woven_for != RUNTIME_NONE && !hierarchy_is_foreign(hierarchy, summary) &&
                        (summary->access & ACC_SYNTHETIC) && (summary->access & ACC_INTERFACE);
    if ((is_generated || !touches_pausable_code(survey)) && !thorough)
        return false;

    size_t count = file->methods.count;
    survey->callees = ARENA_NEW(&job->class_arena, struct callee, file->pool.read_count);
    survey->methods = ARENA_NEW(&job->class_arena, struct method_survey, count);
    for (size_t i = 0; i < count; i++) {
        survey->methods[i].name = pool_utf8(&file->pool, file->methods.items[i].name);
        survey->methods[i].descriptor = pool_utf8(&file->pool, file->methods.items[i].descriptor);
    }
    bootstraps_read(&survey->bootstraps, file);
    struct calls calls = {0};
    for (size_t i = 0; i < count; i++)
        survey_code(survey, i, &calls);
    survey_lambdas(survey);
    survey_parts(survey, &calls);
    for (size_t i = 0; i < count; i++)
        decide_method(survey, i);
    survey_overrides(survey);
    survey_rivalled_twins(survey);
    survey_calls(survey, &calls);
    return has_work(survey);
}
