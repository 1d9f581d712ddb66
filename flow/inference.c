/* Merges types for code that has no frames, as the old verifier does (JVMS 4.10.2.2). It is the only part of the flow
 * that looks at other classes. */
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "flow/passes.h"

enum { MAX_ARRAY_DIMENSIONS = 255 };

static void require(const struct flow *flow, const struct class_node *node)
{
    if (node->summary)
        return;
    struct job *job = flow->job;
    const struct pool *pool = &flow->file->pool;
    struct place place = summary_place(job, flow->hierarchy->focus->summary, flow->insns[0].line);
    job_report(job, SEVERITY_ERROR, place, "cannot find class '%s'", wording_full_class(job, node->name));
    job_report(job, SEVERITY_NOTE, place, "'%s' has no stack map frames, so its types must be inferred from it",
               wording_method(job, flow->file->name, pool_utf8(pool, flow->method->name),
                              pool_utf8(pool, flow->method->descriptor)));
    job_report(job, SEVERITY_HELP, place, "add its jar or folder to -cp or CLASSPATH");
    job_unwind(job);
}

static const struct class_node *linked(struct flow *flow, struct slice name)
{
    struct class_node *node = hierarchy_find(flow->hierarchy, name);
    hierarchy_link(flow->hierarchy, node);
    return node;
}

/* An interface's superclass is Object, which the verifier lets stand for any interface. */
static struct slice common_superclass(struct flow *flow, struct slice a, struct slice b)
{
    const struct class_node *first = linked(flow, a);
    const struct class_node *second = linked(flow, b);
    for (const struct class_node *x = first; x; x = x->super) {
        for (const struct class_node *y = second; y; y = y->super) {
            flow_spend(flow, 1, 0);
            if (slice_equals(x->name, y->name))
                return x->name;
        }
    }
    for (; first; first = first->super)
        require(flow, first);
    for (; second; second = second->super)
        require(flow, second);
    return SLICE(OBJECT);
}

static vtype merge_objects(struct flow *flow, vtype a, vtype b)
{
    struct type_table *types = flow->types;
    vtype object = type_of_class(types, SLICE(OBJECT));
    unsigned dimensions = 0;
    while (type_element(types, a) != TYPE_TOP && type_element(types, b) != TYPE_TOP) {
        a = type_element(types, a);
        b = type_element(types, b);
        if (++dimensions > MAX_ARRAY_DIMENSIONS)
            flow_fail(flow, "uses an array of more than %d dimensions", MAX_ARRAY_DIMENSIONS);
    }
    vtype merged = object;
    if (a != object && b != object && type_name(types, a).at[0] != '[' && type_name(types, b).at[0] != '[')
        merged = type_of_class(types, common_superclass(flow, type_name(types, a), type_name(types, b)));
    for (; dimensions > 0; dimensions--)
        merged = type_array_of(types, merged);
    return merged;
}

vtype flow_merge_types(struct flow *flow, vtype a, vtype b)
{
    if (type_tag(a) == TYPE_OBJECT && type_tag(b) == TYPE_OBJECT)
        return merge_objects(flow, a, b);
    if (a == TYPE_NULL && type_tag(b) == TYPE_OBJECT)
        return b;
    return b == TYPE_NULL && type_tag(a) == TYPE_OBJECT ? a : TYPE_TOP;
}
