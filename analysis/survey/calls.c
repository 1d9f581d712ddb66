#include "analysis/survey/calls.h"

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/callees.h"
#include "analysis/survey/dependencies.h"
#include "analysis/survey/lambdas.h"
#include "analysis/survey/refusals.h"
#include "analysis/survey/subjects.h"

enum { MAX_PART_NESTING = 64 };

/* In a woven class, a call to a twin that has neither a plain form that pauses nor a declaration of its own. */
static void check_twin_call(struct survey *survey, struct call call)
{
    struct job *job = survey->job;
    struct member_ref ref = pool_member(&survey->file->pool, call.index);
    if (slice_starts_with(ref.name, SLICE("<")) || !descriptor_is_twin(ref.descriptor))
        return;
    struct slice plain = descriptor_to_plain(&job->method_arena, ref.descriptor);
    if (!hierarchy_find_scanned(survey->hierarchy, ref.owner))
        return;
    struct callee plain_form = resolve_call(survey->hierarchy, ref.owner, method_key(ref.name, plain));
    check_callee_is_woven(survey, plain_form);
    if (plain_form.kind != CALLEE_PLAIN ||
        !callee_is_absent(resolve_declaration(survey->hierarchy, ref.owner, method_key(ref.name, ref.descriptor))))
        return;
    const char *callee = wording_method(job, ref.owner, ref.name, plain);
    refuse_stale_class(survey, survey_place(survey, call.method, call.offset),
                       arena_format(&job->class_arena, "it calls '%s', which is no longer pausable", callee));
}

/* javac sees the twins in a woven jar, and takes a last argument of null for the fiber. */
static void check_null_argument(struct survey *survey, size_t method, const struct insn *insn)
{
    struct job *job = survey->job;
    struct member_ref ref = pool_member(&survey->file->pool, (unsigned)insn->operand);
    if (!descriptor_is_twin(ref.descriptor))
        return;
    uint64_t key = method_key(ref.name, descriptor_to_plain(&job->method_arena, ref.descriptor));
    struct callee plain = resolve_call(survey->hierarchy, ref.owner, key);
    if (plain.kind != CALLEE_PAUSABLE)
        return;
    struct place place = survey_place(survey, method, insn->offset);
    job_report(job, SEVERITY_ERROR, place, "%s passes null as the fiber of '%s'", survey_subject(survey, method),
               wording_method(job, ref.owner, ref.name, ref.descriptor));
    note_declaration(job, plain.declaration, plain.declaration.method->text, "is pausable, and that is its woven twin");
    job_report(job, SEVERITY_HELP, place, "cast the null to the parameter type that you meant, or drop it");
}

static bool is_part(const struct method_summary *method)
{
    return method->text && method->text->role == ROLE_PART;
}

void survey_code(struct survey *survey, size_t method, struct calls *calls)
{
    struct job *job = survey->job;
    struct code code;
    arena_reset(&job->method_arena);
    if (!code_read(&code, survey->file, &survey->file->methods.items[method], &job->method_arena))
        return;
    bool pushed_null = false;
    for (struct reader reader = code_reader(&code, job); !reader_done(&reader);) {
        struct insn insn = insn_read(&reader);
        if (pushed_null && opcode_is_call(insn.op))
            check_null_argument(survey, method, &insn);
        pushed_null = insn.op == OP_ACONST_NULL || (pushed_null && insn.op == OP_CHECKCAST);
        if (insn.op == OP_INVOKEDYNAMIC)
            survey_add_lambda(survey, method, &insn);
        if (insn.op == OP_LDC)
            survey_handle(survey, (unsigned)insn.operand);
        if (!opcode_is_call(insn.op))
            continue;
        struct callee callee = survey_callee(survey, (unsigned)insn.operand);
        struct method_survey *own = survey_own_method(survey, callee);
        if (own)
            own->is_called = true;
        check_callee_is_woven(survey, callee);
        if (callee.kind != CALLEE_PLAIN || (own && is_part(callee.declaration.method)))
            *LIST_ADD(&job->class_arena, *calls) = (struct call){method, insn.offset, (unsigned)insn.operand};
        else if (survey->summary->woven_for != RUNTIME_NONE)
            check_twin_call(survey, (struct call){method, insn.offset, (unsigned)insn.operand});
    }
}

/* Each round gets at least one level further out. A part that is nested deeper stays plain, and is refused. */
void survey_parts(struct survey *survey, const struct calls *calls)
{
    bool has_changed = survey->summary->language == LANGUAGE_SCALA;
    for (unsigned round = 0; has_changed && round < MAX_PART_NESTING; round++) {
        has_changed = false;
        for (size_t i = 0; i < calls->count; i++) {
            const struct call *call = &calls->items[i];
            struct method_survey *caller = &survey->methods[call->method];
            if (caller->is_pausing_part || !caller->is_called || !is_part(&survey->summary->methods[call->method]))
                continue;
            enum callee_kind kind = survey_callee(survey, call->index).kind;
            caller->is_pausing_part = kind == CALLEE_PAUSABLE || kind == CALLEE_CURRENT_TASK;
            has_changed |= caller->is_pausing_part;
        }
    }
}

/* A twin may fall back on its own plain form, as forwarders do. */
static bool calls_own_plain_form(const struct survey *survey, const struct call *call)
{
    const struct method_survey *caller = &survey->methods[call->method];
    struct member_ref ref = pool_member(&survey->file->pool, call->index);
    return slice_equals(ref.name, caller->name) &&
           slice_equals(descriptor_to_twin(&survey->job->class_arena, ref.descriptor), caller->descriptor);
}

/* Woven code calls a plain form where the receiver asks for that, and then it has a call of the twin as well. */
static bool calls_twin_too(const struct survey *survey, const struct call *call)
{
    struct pool *pool = &survey->file->pool;
    struct member_ref twin = pool_member(pool, call->index);
    twin.descriptor = descriptor_to_twin(&survey->job->class_arena, twin.descriptor);
    return pool_add_member(pool, twin) < pool->read_count;
}

/* Groovy makes its dynamic calls of super and private methods through these: super$2$name() and this$2$name(). */
static bool is_groovy_accessor(const struct survey *survey, size_t method)
{
    struct slice name = survey->methods[method].name;
    size_t prefix = slice_starts_with(name, SLICE("super$"))  ? strlen("super$")
                    : slice_starts_with(name, SLICE("this$")) ? strlen("this$")
                                                              : name.size;
    return (survey->summary->methods[method].access & ACC_SYNTHETIC) && prefix < name.size && name.at[prefix] >= '0' &&
           name.at[prefix] <= '9';
}

static bool may_block(const struct survey *survey, size_t method)
{
    const struct lambda *lambda = survey->methods[method].plain_use;
    return lambda ? lambda_may_block(lambda)
                  : survey->summary->methods[method].throws_not_pausable || is_groovy_accessor(survey, method);
}

static void check_call(struct survey *survey, const struct call *call)
{
    struct job *job = survey->job;
    const struct method_survey *caller = &survey->methods[call->method];
    struct callee callee = survey_callee(survey, call->index);
    if (callee.kind == CALLEE_PLAIN)
        return;
    if (callee.kind == CALLEE_UNKNOWN) {
        if (!caller->is_woven || survey->summary->needs_converting) /* Kilim has found that call plain */
            return;
        struct member_ref ref = pool_member(&survey->file->pool, call->index);
        const char *question = arena_format(&job->class_arena, "whether '%s', which %s calls, is pausable",
                                            wording_method(job, ref.owner, ref.name, ref.descriptor),
                                            survey_subject(survey, call->method));
        refuse_missing_class(survey, survey_place(survey, call->method, call->offset), question, callee.missing->name);
    } else if (may_block(survey, call->method)) {
        survey->needs_mark = true;
    } else if ((caller->is_pausable && !caller->plain_use) || calls_own_plain_form(survey, call)) {
        return;
    } else if (survey->summary->woven_for == RUNTIME_NONE) {
        refuse_plain_caller(survey, call->method, call->offset, callee.declaration);
    } else if (!descriptor_is_twin(caller->descriptor) || !calls_twin_too(survey, call)) {
        const char *name = declaration_name(job, callee.declaration, callee.declaration.method->text);
        refuse_stale_class(survey, survey_place(survey, call->method, call->offset),
                           arena_format(&job->class_arena, "it calls '%s', which has become pausable", name));
    }
}

void survey_calls(struct survey *survey, const struct calls *calls)
{
    for (size_t i = 0; i < calls->count; i++)
        check_call(survey, &calls->items[i]);
    for (size_t i = 0; i < survey->lambdas.count && survey->summary->woven_for != RUNTIME_NONE; i++) {
        const struct lambda *lambda = &survey->lambdas.items[i];
        check_twin_call(survey, (struct call){lambda->method, lambda->offset, lambda->factory.target});
    }
}
