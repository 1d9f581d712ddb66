#include "flow/flow.h"

#include "analysis/classfile/wording.h"

/* A stored slot takes 8 bytes, so these come to about a second and 256 MB. */
static const uint64_t MAX_WORK = UINT64_C(1) << 30;
enum { WORK_PER_STORED_SLOT = 32 };

void flow_fail(const struct flow *flow, const char *format, ...)
{
    const struct pool *pool = &flow->file->pool;
    const char *method = wording_method(flow->job, flow->file->name, pool_utf8(pool, flow->method->name),
                                        pool_utf8(pool, flow->method->descriptor));
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&flow->job->class_arena, format, arguments);
    va_end(arguments);
    job_fail(flow->job, "'%s' %s", method, message);
}

void flow_spend(struct flow *flow, uint64_t slots_visited, uint64_t slots_stored)
{
    flow->work += slots_visited + slots_stored * WORK_PER_STORED_SLOT;
    if (flow->work > MAX_WORK)
        flow_fail(flow, "has too many branches, handlers and locals to analyse: split it");
}
