#include "weaver/locks/balance.h"

#include "flow/flow.h"
#include "weaver/protocol/lock_methods.h"

/* A method that goes past one of these is in doubt. The last ends the count in a loop that only takes or releases. */
enum { MAX_CALLS = 64, MAX_LOCKS = 8, COUNT_BITS = 8, MAX_VISITS = 16 };

/* What one path has done so far. */
struct holds {
    uint64_t counts;    /* COUNT_BITS for each lock */
    uint64_t succeeded; /* a bit for each tryLock */
};

/* What is known of one instruction. */
struct point {
    const struct lock_method *method; /* null unless it takes or releases */
    uint32_t subject;                 /* the id of that lock, or else of the top of the stack */
    struct holds taking;              /* what it adds if it takes the lock */
    bool reaches_lock;
    LIST(struct holds) visits;
};

struct path {
    uint32_t index;
    struct holds holds;
};

struct balance {
    struct flow flow;
    struct hierarchy *hierarchy;
    struct point *points; /* by instruction index */
    LIST(struct path) paths;
    bool is_in_doubt;
};

static void find_subjects(struct balance *balance)
{
    struct flow *flow = &balance->flow;
    struct state state = state_new(flow);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; index++) {
            struct point *point = &balance->points[index];
            unsigned above = point->method ? flow_callee_signature(flow, &flow->insns[index])->slots : 0;
            if (state.depth > above)
                point->subject = state_stack(flow, &state)[state.depth - above - 1].id;
            state_step(flow, &state, index);
        }
    }
}

static bool stores_field(struct flow *flow, int32_t field)
{
    flow_spend(flow, flow->insn_count, 0);
    for (const struct insn *insn = flow->insns; insn < flow->insns + flow->insn_count; insn++)
        if ((insn->op == OP_PUTFIELD || insn->op == OP_PUTSTATIC) && insn->operand == field)
            return true;
    return false;
}

/* Whether the instruction gives the same value each time that it has the same subject. */
static bool is_repeatable(struct flow *flow, const struct insn *insn)
{
    if (insn->op == OP_GETFIELD || insn->op == OP_GETSTATIC)
        return !stores_field(flow, insn->operand);
    if (insn->op != OP_INVOKEVIRTUAL && insn->op != OP_INVOKEINTERFACE)
        return false;
    struct member_ref callee = pool_member(&flow->file->pool, (unsigned)insn->operand);
    return slice_starts_with(callee.owner, SLICE(LOCKS_PACKAGE)) &&
           slice_ends_with(callee.owner, SLICE("ReadWriteLock")) &&
           (slice_equals(callee.name, SLICE("readLock")) || slice_equals(callee.name, SLICE("writeLock")));
}

static bool is_made_by_insn(uint32_t id)
{
    return id >= ID_INSN && id < ID_MERGE;
}

/* How a lock is reached, backwards: the pool indexes of the fields and methods, and then the id of the first value. */
static struct indexes trace_lock(struct balance *balance, uint32_t id)
{
    struct flow *flow = &balance->flow;
    struct indexes way = {0};
    while (is_made_by_insn(id)) {
        const struct insn *insn = &flow->insns[id - ID_INSN];
        struct point *point = &balance->points[id - ID_INSN];
        flow_spend(flow, 0, 1);
        if (insn->op != OP_CHECKCAST) {
            if (!is_repeatable(flow, insn))
                break;
            *LIST_ADD(flow->arena, way) = (uint32_t)insn->operand;
        }
        point->reaches_lock = true;
        id = insn->op == OP_GETSTATIC ? ID_NONE : point->subject;
    }
    *LIST_ADD(flow->arena, way) = id;
    return way;
}

static bool ways_are_equal(struct indexes a, struct indexes b)
{
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static void number_locks(struct balance *balance)
{
    struct indexes locks[MAX_LOCKS];
    unsigned lock_count = 0;
    unsigned call_count = 0;
    for (struct point *point = balance->points; point < balance->points + balance->flow.insn_count; point++) {
        if (!point->method)
            continue;
        struct indexes way = trace_lock(balance, point->subject);
        unsigned lock = 0;
        while (lock < lock_count && !ways_are_equal(locks[lock], way))
            lock++;
        if (lock == MAX_LOCKS || call_count == MAX_CALLS) {
            balance->is_in_doubt = true;
            return;
        }
        locks[lock] = way;
        lock_count += lock == lock_count;
        point->taking = (struct holds){UINT64_C(1) << lock * COUNT_BITS, UINT64_C(1) << call_count++};
    }
}

static void go_to(struct balance *balance, uint32_t index, struct holds holds)
{
    struct point *point = &balance->points[index];
    flow_spend(&balance->flow, point->visits.count + 1, 0);
    for (size_t i = 0; i < point->visits.count; i++)
        if (point->visits.items[i].counts == holds.counts && point->visits.items[i].succeeded == holds.succeeded)
            return;
    balance->is_in_doubt |= point->visits.count == MAX_VISITS;
    *LIST_ADD(balance->flow.arena, point->visits) = holds;
    *LIST_ADD(balance->flow.arena, balance->paths) = (struct path){index, holds};
}

static void throw_in(struct balance *balance, const struct block *block, struct holds holds)
{
    const struct flow *flow = &balance->flow;
    for (size_t i = 0; i < block->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[block->handlers.items[i]];
        go_to(balance, handler->target, holds);
        if (handler_catches_everything(flow, handler))
            return;
    }
    balance->is_in_doubt |= holds.counts != 0;
}

static void pass_call(struct balance *balance, uint32_t index, struct holds holds)
{
    const struct point *point = &balance->points[index];
    if (point->method->effect == LOCK_TRIES) {
        go_to(balance, index + 1, (struct holds){holds.counts, holds.succeeded & ~point->taking.succeeded});
        holds.succeeded |= point->taking.succeeded;
    }
    holds.counts += point->method->effect == LOCK_RELEASES ? -point->taking.counts : point->taking.counts;
    go_to(balance, index + 1, holds);
}

/* The tryLock whose result the instruction tests, or null. */
static const struct point *tested_call(const struct balance *balance, uint32_t index)
{
    enum opcode op = balance->flow.insns[index].op;
    uint32_t id = balance->points[index].subject;
    const struct point *maker = is_made_by_insn(id) ? &balance->points[id - ID_INSN] : NULL;
    return (op == OP_IFEQ || op == OP_IFNE) && maker && maker->method ? maker : NULL;
}

static void follow(struct balance *balance, uint32_t index, struct holds holds)
{
    const struct flow *flow = &balance->flow;
    const struct insn *insn = &flow->insns[index];
    const struct block *block = flow_block_at(flow, index);
    const struct point *point = &balance->points[index];
    const struct point *tested = tested_call(balance, index);
    enum control control = OPCODES[insn->op].control;
    if (point->method ? point->method->is_interruptible
                      : control == CONTROL_THROW || (control == CONTROL_THROWS && !point->reaches_lock))
        throw_in(balance, block, holds);
    if (point->method) {
        pass_call(balance, index, holds);
    } else if (tested) {
        bool has_succeeded = holds.succeeded & tested->taking.succeeded;
        go_to(balance, has_succeeded == (insn->op == OP_IFNE) ? (uint32_t)insn->operand : index + 1, holds);
    } else if (control == CONTROL_RETURN) {
        balance->is_in_doubt |= holds.counts != 0;
    } else if (index + 1 < block->end) {
        go_to(balance, index + 1, holds);
    } else {
        for (size_t i = 0; i < block->successors.count; i++)
            go_to(balance, flow->blocks[block->successors.items[i]].first, holds);
    }
}

static void follow_paths(struct job *job, void *context)
{
    struct balance *balance = context;
    struct flow *flow = &balance->flow;
    (void)job;
    flow_analyse(flow, balance->hierarchy, flow->types, flow->file, flow->method);
    find_subjects(balance);
    number_locks(balance);
    go_to(balance, 0, (struct holds){0});
    for (size_t i = 0; i < balance->paths.count && !balance->is_in_doubt; i++)
        follow(balance, balance->paths.items[i].index, balance->paths.items[i].holds);
}

bool locks_are_balanced(struct hierarchy *hierarchy, struct type_table *types, const struct class_file *file,
                        const struct member *method)
{
    struct balance balance = {.hierarchy = hierarchy};
    struct flow *flow = &balance.flow;
    flow_read(flow, types, file, method);
    balance.points = ARENA_NEW(flow->arena, struct point, flow->insn_count);
    bool changes_holds = false;
    for (size_t i = 0; i < flow->insn_count; i++) {
        const struct lock_method *called = lock_method_called(hierarchy, &file->pool, &flow->insns[i]);
        if (called && called->effect != LOCK_WAITS) {
            balance.points[i].method = called;
            changes_holds = true;
        }
    }
    /* Inferring types would load other classes, and the answer would depend on which can be found. */
    return !changes_holds ||
           (flow_has_frames(flow) && job_attempt(file->job, follow_paths, &balance) && !balance.is_in_doubt);
}
