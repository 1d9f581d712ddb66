/* One method, analysed: its instructions and blocks, and at each point the types, which locals are live, and which
 * slots hold a constant or a copy of another. It lives in the job's method arena. Malformed code unwinds.
 *
 * flow_analyse() lists the passes. The flow trusts the code to verify: it checks only what keeps itself safe. */
#ifndef WEFT_FLOW_FLOW_H
#define WEFT_FLOW_FLOW_H

#include "analysis/classfile/switch_table.h"
#include "analysis/classfile/types.h"
#include "analysis/hierarchy/hierarchy.h"

/* A slot's content. Slots with the same id hold the same value at that point. The id is one of: */
enum {
    ID_NONE,
    ID_THIS,
    ID_PARAMETER,                /* + its slot */
    ID_INSN = 1024,              /* + the index of the instruction that made it */
    ID_MERGE = ID_INSN + 0x20000 /* + a number for the block and slot where different values met */
};

struct value {
    vtype type;
    uint32_t id;
};

/* The locals, then the operand stack. */
struct state {
    struct value *slots;
    unsigned depth;                      /* the stack's size in slots */
    unsigned changed_start, changed_end; /* the locals that the last step wrote */
};

enum { HANDLER_SIZE = 8 }; /* in the exception table */

struct handler {
    uint32_t start, end, target; /* instruction indexes */
    unsigned catch_type;         /* a pool index, or 0 for anything */
    unsigned number;             /* its position in the table that was read */
};

/* A frame from the StackMapTable, one type for each slot. */
struct declared_frame {
    uint32_t insn;
    const vtype *locals, *stack;
    unsigned local_count, depth;
};

struct indexes {
    uint32_t *items;
    size_t count, capacity;
};

/* Instructions that run in a row, under the same handlers. */
struct block {
    uint32_t first, end;
    struct indexes successors; /* blocks, not counting handlers */
    struct indexes handlers;   /* in flow->handlers, in order */
    const struct declared_frame *frame;
    uint64_t *live;     /* a bit for each local that is live on entry */
    struct state entry; /* its slots are null if the block is unreachable */
    unsigned monitors;  /* the most that may be held on entry */
    uint32_t first_merge_id;
    bool is_dirty;
};

struct flow {
    struct job *job;
    struct arena *arena;
    struct hierarchy *hierarchy;
    struct type_table *types;
    const struct class_file *file;
    const struct member *method;
    const struct signature *signature;
    struct code code;
    bool is_static;
    unsigned parameter_slots; /* `this` included */
    struct state initial;     /* on entry to the method */
    uint64_t work;

    /* Here a jump's target is an instruction index, and a switch's operand is an index in `switches`. */
    struct insn *insns;
    size_t insn_count;
    LIST(struct switch_table) switches;
    LIST(struct handler) handlers;
    uint32_t *insn_at; /* by offset: the index plus one, or 0 inside an instruction */
    bool has_subroutines, has_monitors;

    bool has_frames; /* types come from the compiler's frames; otherwise they are inferred */
    LIST(struct declared_frame) frames;

    struct block *blocks;
    size_t block_count;
    uint32_t *block_of; /* by instruction index */

    uint32_t merge_ids;
};

/* Only decodes the instructions, handlers and lines. The method must have code. */
void flow_read(struct flow *flow, struct type_table *types, const struct class_file *file, const struct member *method);

/* What `has_frames` will be. It needs only flow_read(). */
bool flow_has_frames(const struct flow *flow);

/* Runs every pass. The method must have code. */
void flow_analyse(struct flow *flow, struct hierarchy *hierarchy, struct type_table *types,
                  const struct class_file *file, const struct member *method);

/* Unwinds with a message about this method. */
noreturn void flow_fail(const struct flow *flow, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts slots visited or stored, and refuses a method that needs far more than any compiler's output does. */
void flow_spend(struct flow *flow, uint64_t slots_visited, uint64_t slots_stored);

static inline struct block *flow_block_at(const struct flow *flow, uint32_t insn)
{
    return &flow->blocks[flow->block_of[insn]];
}

/* The instruction whose result this one only casts, or else this one. */
static inline uint32_t flow_before_casts(const struct flow *flow, uint32_t insn)
{
    while (flow->insns[insn].op == OP_CHECKCAST && insn > flow_block_at(flow, insn)->first)
        insn--;
    return insn;
}

static inline struct block *flow_handler_block(const struct flow *flow, const struct block *block, size_t position)
{
    return flow_block_at(flow, flow->handlers.items[block->handlers.items[position]].target);
}

static inline bool handler_catches_everything(const struct flow *flow, const struct handler *handler)
{
    return handler->catch_type == 0 ||
           slice_equals(pool_class(&flow->file->pool, handler->catch_type), SLICE("java/lang/Throwable"));
}

/* The length of the exception table that was read. Copying subroutines adds handlers. */
static inline unsigned flow_handlers_read(const struct flow *flow)
{
    return (unsigned)(flow->code.handlers.size / HANDLER_SIZE);
}

/* Liveness. A set has a bit for each local. */
static inline size_t live_words(const struct flow *flow)
{
    return (flow->code.max_locals + 63) / 64;
}

static inline bool live_has(const uint64_t *live, unsigned slot)
{
    return live[slot / 64] >> slot % 64 & 1;
}

static inline void live_add(uint64_t *live, unsigned slot)
{
    live[slot / 64] |= UINT64_C(1) << slot % 64;
}

/* Sets `live` to what is live after the block; adds what its handlers read; moves it back over one instruction. */
void live_after_block(const struct flow *flow, const struct block *block, uint64_t *live);
void live_add_handlers(const struct flow *flow, const struct block *block, uint64_t *live);
void live_step_back(const struct insn *insn, uint64_t *live);

/* States. A new one has room for the whole stack, and holds the method's parameters. */
struct state state_new(struct flow *flow);
void state_copy(const struct flow *flow, struct state *to, const struct state *from);
struct state state_snapshot(struct flow *flow, const struct state *from);

static inline struct value *state_stack(const struct flow *flow, const struct state *state)
{
    return state->slots + flow->code.max_locals;
}

/* Runs the instruction at this index. */
void state_step(struct flow *flow, struct state *state, uint32_t index);

/* The signature of the method that an invoke instruction calls. */
const struct signature *flow_callee_signature(struct flow *flow, const struct insn *insn);

/* The instruction that pushes this value, if it is a constant; otherwise null. */
const struct insn *value_constant(const struct flow *flow, struct value value);

/* The most monitors that may be held after the instruction, given the most before it. */
unsigned monitors_after(const struct insn *insn, unsigned before);

#endif
