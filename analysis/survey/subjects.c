#include "analysis/survey/subjects.h"

#include "analysis/classfile/wording.h"

static const struct lambda *use_of(const struct method_survey *method)
{
    return method->plain_use ? method->plain_use : method->pausable_use;
}

size_t survey_enclosing_method(const struct survey *survey, size_t index)
{
    for (size_t steps = 0; use_of(&survey->methods[index]) && steps < survey->summary->method_count; steps++)
        index = use_of(&survey->methods[index])->method;
    return index;
}

const char *survey_subject(const struct survey *survey, size_t method)
{
    size_t enclosing = survey_enclosing_method(survey, method);
    const struct method_survey *named = &survey->methods[enclosing];
    return arena_format(&survey->job->class_arena, "%s'%s'", enclosing == method ? "" : "a lambda in ",
                        wording_method(survey->job, survey->summary->name, named->name, named->descriptor));
}

struct place survey_place(const struct survey *survey, size_t method, unsigned offset)
{
    struct code code;
    bool has_code = code_read(&code, survey->file, &survey->file->methods.items[method], &survey->job->class_arena);
    return summary_place(survey->job, survey->summary, has_code ? code_line_at(&code, &survey->file->pool, offset) : 0);
}

const char *declaration_name(struct job *job, struct declaration declaration, const struct method_text *text)
{
    return wording_method(job, declaration.owner->name, text->name, text->descriptor);
}
