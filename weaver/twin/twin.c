#include "weaver/twin/twin.h"

#include "analysis/classfile/versions.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/describe/description.h"
#include "weaver/emit/body.h"
#include "weaver/emit/relocation.h"
#include "weaver/explain/explain.h"
#include "weaver/members/twin_signature.h"
#include "weaver/protocol/receiver_test.h"

/* HotSpot interprets a longer method for ever. */
enum { HUGE_METHOD_LIMIT = 8000 };

static struct state_use **bind_state_classes(struct class_weaver *weaver, const struct plan *plan)
{
    struct state_use **uses = ARENA_NEW(&weaver->job->method_arena, struct state_use *, plan->sites.count);
    for (size_t i = 0; i < plan->groups.count; i++) {
        const struct site *first = plan->groups.items[i]->members.items[0];
        uses[first->number] = state_bind(&weaver->states, &first->shape);
    }
    return uses;
}

static void bind_receiver_test(struct class_weaver *weaver, const struct plan *plan)
{
    for (size_t i = 0; i < plan->sites.count && weaver->receiver_test == 0; i++)
        if (plan->sites.items[i].tests_receiver)
            weaver->receiver_test = receiver_test_add(weaver->survey, weaver->states.cache, &weaver->generated);
}

/* False if the twin does not fit in a class file. */
static bool check_size(const struct emitter *emitter, const struct method_source *source)
{
    const struct survey *survey = emitter->weaver->survey;
    struct job *job = survey->job;
    size_t before = emitter->flow->code.bytes.size;
    size_t after = emitter->out.code.size;
    bool fits = !emitter_is_too_large(emitter);
    if (fits && (before > HUGE_METHOD_LIMIT || after <= HUGE_METHOD_LIMIT))
        return true;
    struct place place = survey_place(survey, source->surveyed, 0);
    const char *subject = survey_subject(survey, source->surveyed);
    if (fits)
        job_report(job, SEVERITY_WARNING, place, "%s grows to %zu bytes, and HotSpot compiles no method over %d",
                   subject, after, HUGE_METHOD_LIMIT);
    else
        job_report(job, SEVERITY_ERROR, place, "%s would outgrow a method's limit of 65535 bytes, slots or handlers",
                   subject);
    job_report(job, SEVERITY_NOTE, place, "it has %zu bytes of code and %zu pausing calls", before,
               emitter->plan->sites.count);
    job_report(job, SEVERITY_HELP, place, "move some of its pausing calls to other methods");
    return fits;
}

void add_twin(struct class_weaver *weaver, const struct method_source *source)
{
    const struct member *plain = &source->method;
    struct flow flow;
    struct plan plan;
    struct emitter emitter;
    flow_analyse(&flow, weaver->survey->hierarchy, &weaver->types, weaver->file, plain);
    version_check_code(weaver->file, &flow.code);
    if (!plan_make(&plan, &weaver->planner, &flow, source->surveyed))
        return;
    bind_receiver_test(weaver, &plan);
    struct state_use **states = bind_state_classes(weaver, &plan);
    emit_twin_code(&emitter, weaver, &flow, &plan, states);
    if (!check_size(&emitter, source))
        return;
    struct tabled_method tabled = tables_add_method(weaver->tables, &flow, &plan, states);
    if (weaver->description)
        description_add_twin(weaver->description, &flow, &plan, &tabled, source->surveyed);
    if (weaver->explanation)
        explain_twin(weaver->explanation, &emitter, source->surveyed, source->is_adapter);

    /* Annotations and the generic signature stay on the plain form, where reflection expects them. */
    struct member twin = {.access = plain->access & ~(unsigned)ACC_VARARGS, .name = plain->name};
    twin.descriptor =
        pool_add_utf8(weaver->pool, descriptor_to_twin(flow.arena, pool_utf8(weaver->pool, plain->descriptor)));
    struct attributes tables = relocate_code_attributes(&emitter);
    attributes_add(&twin.attributes, weaver->pool, SLICE("Code"),
                   assembler_finish(&emitter.out, &twin, weaver->this_type, &tables));
    const struct attribute *exceptions = attributes_find(&plain->attributes, weaver->pool, SLICE("Exceptions"));
    if (exceptions && !(plain->access & (ACC_PRIVATE | ACC_SYNTHETIC)))
        *LIST_ADD(&weaver->job->class_arena, twin.attributes) = *exceptions;
    add_twin_signature(weaver->survey, &weaver->types, &twin);
    *LIST_ADD(&weaver->job->class_arena, weaver->file->methods) = twin;
    weaver->method_count++;
    weaver->site_count += (unsigned)plan.sites.count;
}
