#include "weaver/weave.h"

#include <stdlib.h>

#include "analysis/classfile/versions.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/summary_reader.h"
#include "weaver/carry/releases.h"
#include "weaver/context/class_weaver.h"
#include "weaver/convert/convert.h"
#include "weaver/convert/internals.h"
#include "weaver/describe/description.h"
#include "weaver/emit/plain_form.h"
#include "weaver/explain/explain.h"
#include "weaver/lambda/lambda.h"
#include "weaver/lambda/names.h"
#include "weaver/locks/routing.h"
#include "weaver/members/forwarder.h"
#include "weaver/members/marks.h"
#include "weaver/members/serial_version.h"
#include "weaver/members/twin_signature.h"
#include "weaver/protocol/protocol.h"
#include "weaver/saving/anonymous.h"
#include "weaver/saving/serial_hooks.h"
#include "weaver/twin/twin.h"

struct weaver {
    struct hierarchy hierarchy;
    struct generated_cache cache;
    const struct record *record;     /* or null */
    struct class_summary *converted; /* of the last class that was converted */
};

/* The arguments and results of an entry point, on their way through job_try(). */
struct request {
    struct weaver *weaver;
    const struct class_summary *summary;
    struct slice input;
    struct weave_result *result;
    struct explanation *explanation;
    struct generated_class *state_class;
};

struct twin_request {
    struct class_weaver *weaver;
    struct method_source source;
};

struct weaver *weaver_new(struct job *job, struct class_source source, enum runtime runtime)
{
    struct weaver *weaver = malloc(sizeof *weaver);
    if (runtime == RUNTIME_NONE)
        runtime = RUNTIME_WEFT;
    if (weaver)
        *weaver = (struct weaver){.hierarchy = {.job = job, .source = source, .runtime = runtime}};
    return weaver;
}

void weaver_use_record(struct weaver *weaver, const struct record *record)
{
    weaver->record = weaver->hierarchy.runtime == RUNTIME_WEFT ? record : NULL;
}

void weaver_free(struct weaver *weaver)
{
    if (!weaver)
        return;
    hierarchy_release(&weaver->hierarchy);
    generated_release(&weaver->cache);
    free(weaver->converted);
    free(weaver);
}

static void twin_step(struct job *job, void *context)
{
    const struct twin_request *request = context;
    arena_reset(&job->method_arena);
    add_twin(request->weaver, &request->source);
}

/* Each method has a trap of its own, so that one run reports them all. */
static void add_twins(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    for (size_t i = 0; i < survey->summary->method_count; i++) {
        if (!survey->methods[i].is_woven)
            continue;
        struct twin_request request = {weaver, {.method = weaver->file->methods.items[i], .surveyed = i}};
        if (!version_try(weaver->job, weaver->file->major_version, twin_step, &request) &&
            (weaver->job->out_of_memory.message || pool_is_full(weaver->pool)))
            job_unwind(weaver->job);
    }
}

static void settle_plain_forms(struct class_weaver *weaver)
{
    const struct survey *survey = weaver->survey;
    struct members *methods = &weaver->file->methods;
    size_t kept = 0;
    for (size_t i = 0; i < methods->count; i++) {
        bool is_woven = i < survey->summary->method_count && survey->methods[i].is_woven;
        if (is_woven && survey->methods[i].plain_form == PLAIN_FORM_CALLS_TWIN) {
            arena_reset(&weaver->job->method_arena);
            replace_plain_form(weaver, &methods->items[i]);
        }
        if (!is_woven || survey->methods[i].plain_form != PLAIN_FORM_IS_GONE)
            methods->items[kept++] = methods->items[i];
    }
    methods->count = kept;
}

static void weave_members(const struct request *request, struct survey *survey, bool needs_hooks, bool is_for_lambdas)
{
    struct job *job = survey->job;
    struct class_file *file = survey->file;
    enum runtime runtime = survey->hierarchy->runtime;
    struct class_weaver weaver = {
        .job = job,
        .file = file,
        .pool = &file->pool,
        .survey = survey,
        .protocol = runtime == RUNTIME_KILIM ? &KILIM_PROTOCOL : &WEFT_PROTOCOL,
        .states = {.survey = survey, .cache = &request->weaver->cache, .generated = &weaver.generated},
        .twin_indexes = ARENA_NEW(&job->class_arena, unsigned, file->pool.read_count),
        .explanation = request->explanation,
    };
    weaver.planner = (struct planner){.recoveries = {.survey = survey, .types = &weaver.types}};
    type_table_init(&weaver.types, &file->pool);
    weaver.this_type = type_of_class_constant(&weaver.types, file->this_class);
    weaver.tables = tables_new(survey, &weaver.types);
    weaver.description = request->weaver->record ? description_new(&weaver, is_for_lambdas) : NULL;
    pin_serial_version(survey);
    name_lambda_bodies(&weaver);
    add_twins(&weaver);
    if (job->error_count > 0)
        return;
    for (size_t i = 0; i < survey->forwarders.count; i++)
        add_forwarder(survey, &weaver.types, &survey->forwarders.items[i]);
    weaver.method_count += (unsigned)survey->forwarders.count;
    hide_inherited_twins(survey, &weaver.types);
    rewrite_lambdas(&weaver);
    struct verdict verdict = {0};
    if (weaver.description)
        releases_attach(&weaver, request->weaver->record, &verdict);
    if (needs_hooks)
        serial_hooks_add(survey, &weaver.types);
    settle_plain_forms(&weaver);
    tables_attach(weaver.tables, &weaver.types);
    add_constant_field(file, ACC_PUBLIC, SLICE(WOVEN_FIELD), SLICE("Z"), pool_add_integer(&file->pool, 1));
    mark_protocol(file, runtime);
    struct slice bytes = class_file_write(file);
    if (job->error_count == 0)
        *request->result = (struct weave_result){bytes,
                                                 weaver.generated.items,
                                                 weaver.generated.count,
                                                 .method_count = weaver.method_count,
                                                 .site_count = weaver.site_count,
                                                 .verdict = verdict};
}

static void route_plain_code(const struct request *request, const struct survey *survey, bool is_woven)
{
    struct slice bytes = request->result->bytes.size > 0 ? request->result->bytes : request->input;
    struct routed_class routed = route_locks(survey->hierarchy, bytes, is_woven);
    if (routed.bytes.size > 0)
        request->result->bytes = routed.bytes;
    for (size_t i = 0; request->explanation && i < routed.method_keys.count; i++)
        explain_locks(request->explanation, survey, routed.method_keys.items[i]);
}

/* An agent sees every library, and only the classes that are in its record are the project's. */
static bool has_lambdas_to_name(const struct request *request, const struct class_file *file)
{
    struct weaver *weaver = request->weaver;
    hierarchy_focus(&weaver->hierarchy, request->summary);
    return lambdas_need_names(&weaver->hierarchy, file,
                              weaver->record && (request->summary->origin->is_stored ||
                                                 record_has_class(file->job, weaver->record, file->name)));
}

static void weave_step(struct job *job, void *context)
{
    const struct request *request = context;
    struct hierarchy *hierarchy = &request->weaver->hierarchy;
    struct class_file file;
    struct survey survey;
    class_file_read(&file, job, request->input);
    if (file.methods.count != request->summary->method_count || !slice_equals(file.name, request->summary->name))
        job_fail(job, "the class changed while it was being woven");
    if (hierarchy->runtime == RUNTIME_WEFT && request->summary->woven_for == RUNTIME_NONE)
        refuse_kilim_internals(hierarchy, request->summary, &file);
    bool has_lambdas = has_lambdas_to_name(request, &file);
    bool has_work = survey_class(&survey, hierarchy, request->summary, &file, request->explanation || has_lambdas);
    if (request->explanation)
        explain_class(request->explanation, &survey);
    bool needs_hooks = serial_hooks_are_needed(&survey);
    bool is_for_lambdas = !has_work && !needs_hooks && has_lambdas;
    bool is_woven = has_work || needs_hooks || is_for_lambdas;
    bool has_changed = job->error_count == 0 && anonymous_add_hooks(&survey);
    if (is_woven)
        weave_members(request, &survey, needs_hooks, is_for_lambdas);
    else if (request->weaver->record && job->error_count == 0)
        has_changed |= releases_update(&survey, request->weaver->record, &request->result->verdict);
    if (has_changed && !is_woven)
        request->result->bytes = class_file_write(&file);
    request->result->was_woven_before = has_changed && request->summary->woven_for != RUNTIME_NONE;
    if (job->error_count == 0 && locks_may_need_routing(hierarchy, &file))
        route_plain_code(request, &survey, is_woven);
}

/* Kilim's state class may stand before the runtime's on a class path, so it becomes the runtime's. */
static void convert_step(struct job *job, void *context)
{
    struct request *request = context;
    struct weaver *weaver = request->weaver;
    const struct class_summary *summary = request->summary;
    struct shape shape;
    if (summary->unwoven) {
        request->input = request->result->bytes = convert_to_unwoven(&weaver->hierarchy, summary, request->input);
        struct class_summary *converted = summary_read(job, request->input, summary->origin);
        converted->needs_converting = true;
        free(weaver->converted);
        request->summary = weaver->converted = converted;
    } else if (summary_is_kilims_state_class(summary) &&
               shape_parse(&shape, &job->class_arena,
                           slice_cut(summary->name, strlen(STATE_CLASS_PREFIX), summary->name.size))) {
        request->result->bytes = state_class_shared(&weaver->cache, &weaver->hierarchy, &shape).bytes;
        request->result->is_obsolete = true;
        return;
    }
    weave_step(job, request);
    request->result->was_converted = summary != request->summary;
}

bool weave_class(struct weaver *weaver, const struct class_summary *summary, struct slice bytes,
                 struct weave_result *result, struct explanation *explanation)
{
    struct job *job = weaver->hierarchy.job;
    struct request request = {weaver, summary, bytes, result, explanation, NULL};
    *result = (struct weave_result){0};
    bool may_convert = weaver->hierarchy.runtime == RUNTIME_WEFT && summary->woven_for == RUNTIME_KILIM;
    return version_try(job, summary->major_version, may_convert ? convert_step : weave_step, &request) &&
           job->error_count == 0;
}

static void state_class_step(struct job *job, void *context)
{
    const struct request *request = context;
    struct shape shape;
    if (!shape_parse(&shape, &job->class_arena, request->input))
        job_fail(job, "'%s' is no state class: count the fields in the order O, I, L, D, F, as in O2I",
                 wording_text(job, request->input));
    *request->state_class = state_class_shared(&request->weaver->cache, &request->weaver->hierarchy, &shape);
}

bool weave_state_class(struct weaver *weaver, struct slice shape, struct generated_class *result)
{
    return job_try(weaver->hierarchy.job, state_class_step,
                   &(struct request){.weaver = weaver, .input = shape, .state_class = result});
}
