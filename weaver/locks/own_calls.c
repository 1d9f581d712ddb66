#include "weaver/locks/own_calls.h"

#include "flow/flow.h"
#include "weaver/protocol/lock_methods.h"

struct search {
    struct hierarchy *hierarchy;
    struct type_table *types;
    const struct class_file *file;
    const struct member *method;
    bool *is_own;
};

static void search_method(struct job *job, void *context)
{
    struct search *search = context;
    struct flow flow;
    flow_analyse(&flow, search->hierarchy, search->types, search->file, search->method);
    search->is_own = ARENA_NEW(&job->method_arena, bool, flow.code.bytes.size);
    struct state state = state_new(&flow);
    for (const struct block *block = flow.blocks; block < flow.blocks + flow.block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(&flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; state_step(&flow, &state, index++)) {
            const struct insn *insn = &flow.insns[index];
            const struct lock_method *called = lock_method_called(search->hierarchy, &search->file->pool, insn);
            if (!called || called->effect == LOCK_WAITS)
                continue;
            unsigned receiver = state.depth - flow_callee_signature(&flow, insn)->slots - 1;
            search->is_own[insn->offset] = state_stack(&flow, &state)[receiver].id == ID_THIS;
        }
    }
}

const bool *find_own_lock_calls(struct hierarchy *hierarchy, struct type_table *types, const struct class_file *file,
                                const struct member *method)
{
    struct search search = {hierarchy, types, file, method, NULL};
    bool is_found = is_method_of_lock(hierarchy, file, method) && job_attempt(file->job, search_method, &search);
    return is_found ? search.is_own : NULL;
}
