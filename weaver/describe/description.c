#include "weaver/describe/description.h"

#include <inttypes.h>

#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/describe/draft.h"
#include "weaver/members/serial_version.h"
#include "weaver/record/words.h"

struct description {
    struct class_weaver *weaver;
    bool is_for_lambdas;
    LIST(struct draft) drafts;
    size_t *draft_of; /* by surveyed method: its position plus one, or 0 */
};

struct description *description_new(struct class_weaver *weaver, bool is_for_lambdas)
{
    struct arena *arena = &weaver->job->class_arena;
    struct description *description = ARENA_NEW(arena, struct description, 1);
    description->weaver = weaver;
    description->is_for_lambdas = is_for_lambdas;
    description->draft_of = ARENA_NEW(arena, size_t, weaver->survey->summary->method_count);
    weaver->tables->keeps_sites = true;
    return description;
}

static void add_draft(struct description *description, struct draft draft, size_t surveyed)
{
    const struct member *own = &description->weaver->file->methods.items[surveyed];
    draft.surveyed = surveyed;
    *LIST_ADD(&description->weaver->job->class_arena, description->drafts) = draft;
    if (own->name == draft.method.name && own->descriptor == draft.method.descriptor)
        description->draft_of[surveyed] = description->drafts.count;
}

void description_add_twin(struct description *description, struct flow *flow, const struct plan *plan,
                          const struct tabled_method *tabled, size_t surveyed)
{
    if (tabled->sites)
        add_draft(description, draft_make(description->weaver, flow, plan, tabled), surveyed);
}

static bool extends(struct hierarchy *hierarchy, struct class_node *node, struct slice name)
{
    hierarchy_link(hierarchy, node);
    return class_extends(node, name);
}

/* A save holds a lambda that is not serialisable only as the name of a static field. */
static bool can_be_entered(const struct description *description, const struct draft *draft)
{
    const struct class_weaver *weaver = description->weaver;
    const struct survey *survey = weaver->survey;
    struct slice name = pool_utf8(weaver->pool, draft->method.name);
    const struct method_survey *own = &survey->methods[draft->surveyed];
    if (compiler_numbered_accessor(name) ||
        (!(draft->method.access & ACC_STATIC) && extends(survey->hierarchy, survey->node, SLICE(TASK))))
        return false;
    if (description->draft_of[draft->surveyed] == (size_t)(draft - description->drafts.items) + 1)
        return !own->pausable_use || own->pausable_use->factory.is_serializable ||
               slice_starts_with(name, SLICE("lambda$static$"));
    for (size_t i = 0; i < survey->lambdas.count; i++)
        if (survey->lambdas.items[i].factory.is_serializable && slice_equals(weaver->targets[i].method.name, name))
            return true;
    return false;
}

/* The runtime's other methods wait for something, and a stack that waits is never saved. */
static bool runtime_lets_save(struct declaration callee, struct slice name)
{
    struct slice class = callee.owner->name;
    return (callee.method->access & ACC_ABSTRACT) || slice_starts_with(class, SLICE(FIBER)) ||
           slice_starts_with(class, SLICE(PAUSABLE)) || slice_equals(class, SLICE("kilim/Generator")) ||
           slice_equals(class, SLICE(CONTINUATION)) ||
           (slice_equals(class, SLICE(TASK)) && slice_equals(name, SLICE("yield")));
}

static bool may_reach_save(const struct description *description, const struct draft_line *pause)
{
    struct survey *survey = description->weaver->survey;
    struct hierarchy *hierarchy = survey->hierarchy;
    struct callee callee = survey_callee(survey, pause->operand);
    struct declaration declaration = callee.declaration;
    unsigned access = declaration.method->access;
    const struct class_summary *fiber = hierarchy_find(hierarchy, SLICE(FIBER))->summary;
    if (fiber && declaration.owner->summary->origin == fiber->origin &&
        slice_starts_with(declaration.owner->name, SLICE("kilim/")))
        return runtime_lets_save(declaration, pool_member(&survey->file->pool, pause->operand).name);
    if (!(access & ACC_STATIC) && extends(hierarchy, declaration.owner, SLICE(TASK)))
        return false;
    const struct method_survey *own = survey_own_method(survey, callee);
    bool is_exact =
        pause->is_exact || (access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL)) || (survey->file->access & ACC_FINAL);
    size_t draft = own ? description->draft_of[own - survey->methods] : 0;
    return !own || !is_exact || !own->is_woven || (draft > 0 && description->drafts.items[draft - 1].can_be_saved);
}

static bool find_saved_pauses(struct description *description)
{
    bool has_any = false;
    for (bool has_grown = true; has_grown; has_any |= has_grown) {
        has_grown = false;
        for (size_t at = 0; at < description->drafts.count; at++) {
            struct draft *draft = &description->drafts.items[at];
            for (size_t i = can_be_entered(description, draft) ? 0 : draft->lines.count; i < draft->lines.count; i++) {
                struct draft_line *line = &draft->lines.items[i];
                if (!line->counts && may_reach_save(description, line))
                    line->counts = draft->can_be_saved = has_grown = true;
            }
        }
    }
    return has_any;
}

static void draft_if_it_makes_saved_objects(struct description *description, size_t index)
{
    struct class_weaver *weaver = description->weaver;
    const struct member *method = &weaver->file->methods.items[index];
    struct flow flow;
    bool makes = false;
    if (description->draft_of[index] > 0 || (method->access & (ACC_ABSTRACT | ACC_NATIVE)) ||
        slice_equals(weaver->survey->methods[index].name, SLICE("$deserializeLambda$")))
        return;
    arena_reset(&weaver->job->method_arena);
    flow_read(&flow, &weaver->types, weaver->file, method);
    for (const struct insn *insn = flow.insns; insn < flow.insns + flow.insn_count && !makes; insn++) {
        const struct lambda *lambda = lambda_made_by(weaver->survey, insn);
        makes = lambda ? lambda->factory.is_serializable : saved_anonymous_made_by(weaver, insn) != NULL;
    }
    if (!makes)
        return;
    struct neighbours *neighbours = &weaver->tables->neighbours;
    flow_analyse(&flow, weaver->survey->hierarchy, &weaver->types, weaver->file, method);
    struct tabled_method tabled = {code_hashes(neighbours, &flow), finally_copies_find(neighbours, &flow), NULL};
    add_draft(description, draft_make(weaver, &flow, NULL, &tabled), index);
}

static bool is_first_mention(const struct draft *draft, const struct draft_line *last, const char *name)
{
    for (const struct draft_line *line = draft->lines.items; line < last; line++)
        for (size_t i = 0; line->counts && i < line->misfits.count; i++)
            if (strcmp(line->misfits.items[i].name, name) == 0)
                return false;
    return true;
}

static void warn_of_misfits(const struct survey *survey, const struct draft *draft)
{
    for (size_t i = 0; i < draft->lines.count; i++) {
        const struct draft_line *line = &draft->lines.items[i];
        for (size_t j = 0; line->counts && j < line->misfits.count; j++) {
            struct misfit misfit = line->misfits.items[j];
            if (!is_first_mention(draft, line, misfit.name))
                continue;
            struct place place = summary_place(survey->job, survey->summary, line->source_line);
            job_report(survey->job, SEVERITY_WARNING, place,
                       "%s cannot be saved here: the variable '%s' holds a %s, which is not serialisable",
                       survey_subject(survey, draft->surveyed), misfit.name, misfit.type);
            job_report(survey->job, SEVERITY_HELP, place,
                       "take what you need from it before the pause, or get it again afterwards");
        }
    }
}

/* Without -g no method has a table of variables. With it, each has one that has a `this`, or in Java a parameter. */
static bool is_nameless(const struct class_weaver *weaver)
{
    struct arena *arena = &weaver->job->method_arena;
    bool would_have = false;
    for (size_t i = 0; i < weaver->survey->summary->method_count; i++) {
        const struct member *method = &weaver->file->methods.items[i];
        struct code code;
        if (!code_read(&code, weaver->file, method, arena))
            continue;
        if (code_local_variables(&code, weaver->pool, arena).count > 0)
            return false;
        would_have |= !(method->access & ACC_STATIC) ||
                      (weaver->survey->summary->language == LANGUAGE_JAVA &&
                       !slice_starts_with(pool_utf8(weaver->pool, method->descriptor), SLICE("()")));
    }
    return would_have;
}

/* pin_serial_version() has given the class one, if it needs one. */
static void add_serial(const struct description *description, struct buffer *out)
{
    const struct survey *survey = description->weaver->survey;
    if ((survey->file->access & ACC_INTERFACE) || extends(survey->hierarchy, survey->node, SLICE("java/lang/Enum")) ||
        class_extends(survey->node, SLICE("java/lang/Record")) ||
        !class_implements(survey->node, SLICE("java/io/Serializable")))
        return;
    buffer_append(out, SLICE("serial "));
    words_add_name(out, survey->file->name);
    buffer_format(out, " %" PRId64 "\n", serial_version_of(survey->file));
}

struct slice description_finish(struct description *description,
                                bool (*ignores)(const void *context, struct slice name), const void *context)
{
    struct class_weaver *weaver = description->weaver;
    const struct survey *survey = weaver->survey;
    struct buffer out = {.arena = &weaver->job->class_arena};
    if (!find_saved_pauses(description) && !extends(survey->hierarchy, survey->node, SLICE(CONTINUATION)) &&
        !description->is_for_lambdas)
        return SLICE("");
    for (size_t i = 0; i < survey->summary->method_count; i++)
        draft_if_it_makes_saved_objects(description, i);
    add_serial(description, &out);
    for (size_t i = 0; i < description->drafts.count; i++) {
        struct draft *draft = &description->drafts.items[i];
        draft_write(weaver, draft, &out);
        if (!ignores(context, pool_utf8(weaver->pool, draft->method.name)))
            warn_of_misfits(survey, draft);
    }
    buffer_append(&out, is_nameless(weaver) ? SLICE("nameless\nstatics") : SLICE("statics"));
    const struct references *references = &weaver->tables->references;
    for (size_t i = 0; i < references->all.count; i++) {
        if (references->all.items[i].name.size > 0)
            buffer_u1(&out, ' ');
        words_add_name(&out, references->all.items[i].name);
    }
    return buffer_slice(&out);
}
