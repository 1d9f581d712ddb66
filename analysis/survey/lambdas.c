#include "analysis/survey/lambdas.h"

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/callees.h"
#include "analysis/survey/dependencies.h"
#include "analysis/survey/refusals.h"
#include "analysis/survey/subjects.h"

void survey_add_lambda(struct survey *survey, size_t method, const struct insn *insn)
{
    struct lambda lambda = {.call_site = (unsigned)insn->operand, .method = method, .offset = insn->offset};
    pool_entry(&survey->file->pool, lambda.call_site, CONSTANT_INVOKE_DYNAMIC);
    if (survey->callees[lambda.call_site].kind)
        return;
    survey->callees[lambda.call_site].kind = CALLEE_PLAIN; /* marks the call site as seen */
    if (metafactory_read(&lambda.factory, &survey->file->pool, &survey->bootstraps, lambda.call_site))
        *LIST_ADD(&survey->job->class_arena, survey->lambdas) = lambda;
}

/* A lambda may implement several methods, by bridges and marker interfaces. If one is plain, none may pause. */
static struct callee implemented_method(struct survey *survey, const struct metafactory *factory)
{
    const struct pool *pool = &survey->file->pool;
    struct slice name = factory->call_site.name;
    struct callee result = resolve_call(survey->hierarchy, factory->interface, method_key(name, factory->erased_type));
    for (size_t i = 0; i <= factory->marker_count && result.kind == CALLEE_PAUSABLE; i++) {
        struct slice interface = metafactory_interface(factory, pool, i);
        for (size_t j = 0; j <= factory->bridge_count; j++) {
            uint64_t key = method_key(name, metafactory_descriptor(factory, pool, j));
            struct callee other = resolve_declaration(survey->hierarchy, interface, key);
            if (other.kind == CALLEE_PLAIN && method_is_virtual(other.declaration.method) &&
                !declaration_is_auto_close(other.declaration))
                return other;
        }
    }
    return result;
}

/* The target's survey, if it is a body that the compiler made for lambdas alone. */
static struct method_survey *lambda_body(const struct survey *survey, struct declaration target)
{
    if (target.owner != survey->node || !target.method)
        return NULL;
    struct method_survey *body = &survey->methods[target.method - survey->summary->methods];
    bool is_generated = compiler_made_body(survey->summary->language, target.method->access, body->name);
    return is_generated && !body->is_called ? body : NULL;
}

static const char *implemented_name(const struct survey *survey, const struct lambda *lambda, struct slice descriptor)
{
    return wording_method(survey->job, lambda->factory.interface, lambda->factory.call_site.name, descriptor);
}

static void check_woven_lambda(struct survey *survey, const struct lambda *lambda)
{
    struct arena *arena = &survey->job->class_arena;
    const struct metafactory *factory = &lambda->factory;
    struct slice plain = factory->erased_type;
    const char *change = lambda->implemented.kind == CALLEE_PAUSABLE ? "has become" : NULL;
    if (descriptor_is_twin(plain)) {
        plain = descriptor_to_plain(arena, plain);
        struct slice name = factory->call_site.name;
        if (resolve_call(survey->hierarchy, factory->interface, method_key(name, plain)).kind == CALLEE_PLAIN &&
            callee_is_absent(
                resolve_declaration(survey->hierarchy, factory->interface, method_key(name, factory->erased_type))))
            change = "is no longer";
    }
    if (change)
        refuse_stale_class(survey, survey_place(survey, lambda->method, lambda->offset),
                           arena_format(arena, "it has a lambda for '%s', which %s pausable",
                                        implemented_name(survey, lambda, plain), change));
}

static void refuse_plain_interface(const struct survey *survey, const struct lambda *lambda, struct declaration target)
{
    struct job *job = survey->job;
    struct place place = survey_place(survey, lambda->method, lambda->offset);
    job_report(job, SEVERITY_ERROR, place, "%s passes a reference to a pausable method as '%s', which is not pausable",
               survey_subject(survey, lambda->method), implemented_name(survey, lambda, lambda->factory.erased_type));
    note_declaration(job, target, target.method->text, "is pausable");
    job_report(job, SEVERITY_HELP, place, "use a functional interface whose method declares '%s'",
               throws_clause_in(survey->summary));
}

static void refuse_unknown(const struct survey *survey, const struct lambda *lambda, const char *method,
                           const struct class_node *missing)
{
    const char *question =
        arena_format(&survey->job->class_arena, "whether '%s', which a lambda in %s uses, is pausable", method,
                     survey_subject(survey, lambda->method));
    refuse_missing_class(survey, survey_place(survey, lambda->method, lambda->offset), question, missing->name);
}

static void survey_lambda(struct survey *survey, struct lambda *lambda)
{
    struct callee target = survey_callee(survey, lambda->factory.target);
    bool target_pauses = target.kind == CALLEE_PAUSABLE || target.kind == CALLEE_CURRENT_TASK;
    struct method_survey *body = lambda_body(survey, target.declaration);
    check_callee_is_woven(survey, target);
    if (lambda->implemented.kind == CALLEE_UNKNOWN) {
        if (body)
            body->is_named = true;
        if (target_pauses)
            refuse_unknown(survey, lambda, implemented_name(survey, lambda, lambda->factory.erased_type),
                           lambda->implemented.missing);
    } else if (lambda->implemented.kind == CALLEE_PAUSABLE) {
        if (body) {
            body->pausable_use = lambda;
        } else if (target.kind == CALLEE_UNKNOWN) {
            struct member_ref ref = pool_member(&survey->file->pool, lambda->factory.target);
            refuse_unknown(survey, lambda, wording_method(survey->job, ref.owner, ref.name, ref.descriptor),
                           target.missing);
        }
    } else if (body) {
        body->plain_use = lambda;
    } else if (target_pauses && !lambda_may_block(lambda)) {
        refuse_plain_interface(survey, lambda, target.declaration);
    }
}

void survey_handle(struct survey *survey, unsigned index)
{
    const struct pool *pool = &survey->file->pool;
    if (pool_tag(pool, index) != CONSTANT_METHOD_HANDLE || pool->entries[index][1] < REF_INVOKE_VIRTUAL)
        return;
    unsigned method = load_u2(pool->entries[index] + 2);
    struct method_survey *own = survey_own_method(survey, survey_callee(survey, method));
    if (own)
        own->is_named = true;
}

/* Scala's deserialiser, for one, has every lambda's body among its arguments. */
static void survey_other_bootstraps(struct survey *survey)
{
    const struct bootstraps *bootstraps = &survey->bootstraps;
    bool *is_lambda = ARENA_NEW(&survey->job->class_arena, bool, bootstraps->count);
    for (size_t i = 0; i < survey->lambdas.count; i++)
        is_lambda[bootstrap_number(&survey->file->pool, bootstraps, survey->lambdas.items[i].call_site)] = true;
    for (size_t i = 0; i < bootstraps->count; i++)
        for (size_t j = 0; !is_lambda[i] && j < bootstrap_argument_count(bootstraps->items[i]); j++)
            survey_handle(survey, bootstrap_argument(survey->job, bootstraps->items[i], j));
}

void survey_lambdas(struct survey *survey)
{
    survey_other_bootstraps(survey);
    for (size_t i = 0; i < survey->lambdas.count; i++) {
        struct lambda *lambda = &survey->lambdas.items[i];
        lambda->implemented = implemented_method(survey, &lambda->factory);
        if (survey->summary->woven_for == RUNTIME_NONE)
            survey_lambda(survey, lambda);
        else
            check_woven_lambda(survey, lambda);
    }
}
