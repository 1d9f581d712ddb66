/* Runs the passes in order. */
#include "flow/passes.h"

void flow_read(struct flow *flow, struct type_table *types, const struct class_file *file, const struct member *method)
{
    *flow = (struct flow){
        .job = file->job,
        .arena = &file->job->method_arena,
        .types = types,
        .file = file,
        .method = method,
        .signature = signature_of(types, method->descriptor),
        .is_static = method->access & ACC_STATIC,
    };
    flow->parameter_slots = flow->signature->slots + !flow->is_static;
    if (!code_read(&flow->code, file, method, flow->arena))
        flow_fail(flow, "is neither abstract nor native, but has no code");
    if (flow->parameter_slots > flow->code.max_locals)
        flow_fail(flow, "has fewer locals than parameters");
    flow_decode(flow);
}

void flow_analyse(struct flow *flow, struct hierarchy *hierarchy, struct type_table *types,
                  const struct class_file *file, const struct member *method)
{
    flow_read(flow, types, file, method);
    flow->hierarchy = hierarchy;
    flow->initial = state_new(flow);
    if (flow->has_subroutines)
        flow_inline_subroutines(flow);
    flow_read_frames(flow);
    flow_find_blocks(flow);
    flow_find_liveness(flow);
    flow_propagate(flow);
    if (flow->has_monitors)
        flow_count_monitors(flow);
}
