#include "analysis/survey/refusals.h"

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/subjects.h"

void note_declaration(struct job *job, struct declaration declaration, const struct method_text *text, const char *fact)
{
    job_report(job, SEVERITY_NOTE, summary_place(job, declaration.owner->summary, declaration.method->line), "'%s' %s",
               declaration_name(job, declaration, text), fact);
}

const char *throws_clause_in(const struct class_summary *class)
{
    static const char *const CLAUSES[] = {[LANGUAGE_JAVA] = "throws Pausable",
                                          [LANGUAGE_KOTLIN] = "@Throws(Pausable::class)",
                                          [LANGUAGE_SCALA] = "@throws[Pausable]"};
    return CLAUSES[class->language];
}

void refuse_plain_caller(const struct survey *survey, size_t method, unsigned offset, struct declaration callee)
{
    struct job *job = survey->job;
    const struct method_survey *caller = &survey->methods[method];
    const struct lambda *lambda = caller->plain_use;
    struct place place = survey_place(survey, method, offset);
    const char *subject = survey_subject(survey, method);
    job_report(job, SEVERITY_ERROR, place, "%s calls a pausable method but is not pausable", subject);
    note_declaration(job, callee, callee.method->text, "is pausable");
    const char *clause = throws_clause_in(survey->summary);
    const struct method_text *text = survey->summary->methods[method].text;
    if (lambda)
        job_report(
            job, SEVERITY_HELP, place, "'%s' is not pausable: use a functional interface whose method declares '%s'",
            wording_method(job, lambda->factory.interface, lambda->factory.call_site.name, lambda->factory.erased_type),
            clause);
    else if (text && text->role == ROLE_LAMBDA)
        job_report(job, SEVERITY_HELP, place,
                   "it is a lambda or a reference for '%s': write a lambda for an interface whose method declares '%s'",
                   wording_class(job, text->target_owner), clause);
    else if (text && text->role == ROLE_PART)
        job_report(job, SEVERITY_HELP, place,
                   "it is a lambda for a class, or for a trait with state: write an anonymous class whose method "
                   "declares '%s'",
                   clause);
    else if (slice_starts_with(caller->name, SLICE("<")))
        job_report(job, SEVERITY_HELP, place, "constructors and initialisers cannot pause: move the call to a method");
    else if (descriptor_is_twin(caller->descriptor))
        job_report(job, SEVERITY_HELP, place,
                   "a method whose last parameter is a Fiber is never woven: call the twin, or move that parameter");
    else
        job_report(job, SEVERITY_HELP, place, "add '%s' to %s", clause, subject);
}

void refuse_missing_class(const struct survey *survey, struct place place, const char *question, struct slice missing)
{
    struct job *job = survey->job;
    job_report(job, SEVERITY_ERROR, place, "cannot find class '%s'", wording_full_class(job, missing));
    job_report(job, SEVERITY_NOTE, place, "weaving '%s' needs it, to tell %s",
               wording_class(job, survey->summary->name), question);
    job_report(job, SEVERITY_HELP, place, "%s",
               slice_starts_with(missing, SLICE("java/")) ? "set JAVA_HOME to the JDK that the class was compiled for"
                                                          : "add its jar or folder to -cp or CLASSPATH");
}

void refuse_stale_class(const struct survey *survey, struct place place, const char *change)
{
    struct job *job = survey->job;
    const char *name = wording_full_class(job, survey->summary->name);
    job_report(job, SEVERITY_ERROR, place, "'%s' is woven already, and out of date", name);
    job_report(job, SEVERITY_NOTE, place, "%s", change);
    job_report(job, SEVERITY_HELP, place, "recompile '%s', then weave again", name);
}

void refuse_inlined_code(const struct survey *survey)
{
    struct job *job = survey->job;
    struct place place = summary_place(job, survey->summary, 0);
    job_report(job, SEVERITY_ERROR, place, "'%s' holds code that was inlined from a woven class",
               wording_full_class(job, survey->summary->name));
    job_report(job, SEVERITY_HELP, place,
               "compile it against that library's unwoven classes, or do not inline from there");
}

void refuse_foreign_class(struct hierarchy *hierarchy, const struct class_summary *user, const char *relation,
                          const struct class_summary *foreign)
{
    struct job *job = hierarchy->job;
    struct place place = {0}; /* so all the classes that it concerns give one headline, which is printed once */
    bool for_kilim = foreign->woven_for == RUNTIME_KILIM;
    bool is_newer = foreign->protocol_version > PROTOCOL_VERSION;
    const char *theirs = is_newer ? "a newer Weft" : for_kilim ? "Kilim's runtime" : "Weft's runtime";
    const char *jar = foreign->origin->path ? foreign->origin->path : "the class path";
    const char *ours = hierarchy->runtime == RUNTIME_KILIM ? "Kilim's runtime"
                       : is_newer                          ? "this release's runtime"
                                                           : "Weft's runtime";
    job_report(job, SEVERITY_ERROR, place, "code in %s is woven for %s", jar, theirs);
    if (foreign != user)
        job_report(job, SEVERITY_NOTE, place, "'%s' %s '%s' there", wording_full_class(job, user->name), relation,
                   wording_full_class(job, foreign->name));
    job_report(job, SEVERITY_NOTE, place, "this run weaves for %s, which cannot run it", ours);
    job_report(job, SEVERITY_HELP, place, "replace %s with its unwoven classes and weave those, or %s", jar,
               is_newer    ? "upgrade Weft"
               : for_kilim ? "put Kilim's jar first on the class path to stay on its runtime"
                           : "take Kilim's jar off the class path to use Weft's runtime");
}
