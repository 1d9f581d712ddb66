#include "weaver/carry/report.h"

#include "analysis/classfile/wording.h"
#include "weaver/carry/orders.h"

const char *method_subject(const struct check *check, const struct method *method)
{
    struct job *job = check->job;
    struct slice name = enclosing_name(method->parts.name);
    if (is_compilers_name(method->parts.name))
        return arena_format(check->arena, "a lambda in '%s.%.*s'", wording_class(job, check->summary->name),
                            SLICE_ARGS(name));
    return arena_format(check->arena, "'%s'",
                        wording_method(job, check->summary->name, words_decode(check->arena, name),
                                       words_decode(check->arena, method->parts.descriptor)));
}

const struct event *old_event(const struct report *report)
{
    return &report->past->version.events[report->mark->event];
}

const struct event *new_event(const struct report *report, const struct mark *target)
{
    const struct chapter *now = &report->check->now;
    for (size_t i = 0; target && i < now->methods.count; i++) {
        const struct version *version = now->methods.items[i].versions.items;
        for (uint32_t j = 0; j < version->mark_count; j++)
            if (&version->marks[j] == target)
                return &version->events[target->event];
    }
    return NULL;
}
