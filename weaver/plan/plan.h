/* What a method must save at each pausing call, and how each value comes back. A plan is plain data in the method
 * arena; making one emits nothing. */
#ifndef WEFT_WEAVER_PLAN_PLAN_H
#define WEFT_WEAVER_PLAN_PLAN_H

#include "flow/flow.h"
#include "weaver/plan/shape.h"

/* How a slot is filled when the method resumes. */
enum source {
    SOURCE_NOTHING,  /* it is dead, or it is slot 0 and holds `this` */
    SOURCE_ZERO,     /* it is null */
    SOURCE_CONSTANT, /* value_constant() pushes it again */
    SOURCE_THIS,
    SOURCE_FIELD,
};

struct recipe {
    enum source source;
    unsigned field;
    bool needs_cast; /* the field is an Object, which the verifier will not take for the value */
};

/* The locals that an earlier resume may have left without their value, as two sets in the form of liveness. All of them
 * are dead. A parameter's slot still holds a zero of its type, so frames may go on listing it. */
struct losses {
    const uint64_t *untrue; /* a debugger must not show these */
    const uint64_t *empty;  /* and a frame must not list these */
};

enum { NO_LOCAL = -1, NO_SLOT = INT32_MAX };

/* A call that may pause. Slots are numbered as in a state: the locals, then the stack. */
struct site {
    uint32_t insn;
    uint32_t number; /* what it saves as its place. The sites of a group have consecutive ones */
    const struct block *block;
    const struct group *group;
    const struct signature *callee;
    struct state state;     /* just before the call */
    uint64_t *live;         /* the locals that are read after it or by its handlers, and see plan_loops() */
    struct losses losses;   /* after it */
    unsigned waiting;       /* the stack slots under the receiver and arguments */
    bool has_receiver;      /* then it is in the slot after those */
    bool tests_receiver;    /* the call goes to the plain form if the receiver's class overrides only that */
    bool keeps_receiver;    /* it must be copied before the call uses it up */
    int receiver_local;     /* a local that holds it too, or NO_LOCAL */
    struct recipe *recipes; /* by slot, up to the receiver */
    struct shape shape;     /* it may have fields that this site does not use, which hold zeros */
    unsigned *field_slots;  /* by field: the slot that it is saved from, or NO_SLOT for padding */
    uint32_t tail_end;      /* if not 0, resuming runs its own copy of the instructions from the call up to this one */
};

/* Sites that share the code that saves and restores. They have the same handlers, and the same types on the stack. */
struct group {
    LIST(struct site *) members; /* in the code's order */
    bool is_shared;              /* if not, there is one member, which is its own layout */
    /* A made-up site, at which everything is live that is live at any member. Its losses say what not all members have.
     * It has a receiver if some member must save one. */
    struct site *layout;
};

/* An object is allocated late if it would otherwise wait for its constructor across a pause. This is that constructor
 * call, or a branch that tests the object before it. */
struct late_use {
    uint32_t insn;
    struct state state; /* just before the instruction */
};

/* What the exceptions of one class take the place of, unless an earlier route has that class or a superclass. */
struct route {
    unsigned catch_type;  /* a pool index, or 0 for anything */
    struct indexes slots; /* the locals that hold what is displaced, the innermost first */
    uint32_t target;      /* if there are none, the handler that they go straight to */
};

/* What becomes of an exception that some instructions of one block throw: see displacement.h. */
struct displacement {
    uint32_t insn;             /* the first of them */
    LIST(struct route) routes; /* in order. What takes none of them displaces nothing */
    size_t first_route;        /* how many the earlier displacements have */
    struct state state;        /* the locals have these types at each of the instructions, */
    const uint64_t *empty;     /* and a frame must not list these */
};

/* What a loop takes from its source. The runtime has the same numbers. */
enum loop_view { VIEW_ITSELF, VIEW_DESCENDING, VIEW_KEYS, VIEW_VALUES, VIEW_ENTRIES, VIEW_SUBLIST };

/* A loop over an iterator, which a pause can interrupt: see loops.h. */
struct loop {
    uint32_t call; /* the instruction that gets the iterator */
    enum loop_view view;
    bool removes;
    struct value source; /* the collection, or the map or list that it is a view of */
};

/* The instruction that is called on its source. */
static inline uint32_t loop_start(const struct loop *loop)
{
    return loop->call - (loop->view >= VIEW_KEYS);
}

/* A state says which method it belongs to. So only the runtime's last step before a hand-written twin does without. */
enum frame_use {
    FRAME_SAVED,     /* the method saves a state whenever it pauses */
    FRAME_STATELESS, /* it has one call and nothing to save, so it knows where to resume */
    FRAME_REPLAYED,  /* it only passes its arguments on and the result back, so resuming is just calling it */
};

struct plan {
    LIST(struct site) sites;     /* in the code's order */
    const struct site **site_at; /* by instruction; null where there is none */
    LIST(struct group *) groups; /* in the order of the sites' numbers */
    LIST(struct late_use) late_uses;
    bool *is_allocated_late; /* by the index of a new */
    struct losses *losses;   /* by instruction, just before it */
    LIST(struct displacement) displacements;
    uint32_t *displacement_at; /* by instruction: a position in those plus one, or 0. Null if there are none */
    size_t route_count;        /* of all displacements */
    struct loop **loop_at;     /* by instruction: those that open or step one. Null if there are none */
    unsigned loop_stack;       /* the stack that those need */
    bool overwrites_this;
    enum frame_use frame_use;
};

static inline unsigned site_receiver_slot(const struct flow *flow, const struct site *site)
{
    return flow->code.max_locals + site->waiting;
}

/* Null unless the value is the iterator of one. */
static inline const struct loop *plan_loop_of(const struct plan *plan, struct value value)
{
    const struct loop *loop =
        plan->loop_at && value.id >= ID_INSN && value.id < ID_MERGE ? plan->loop_at[value.id - ID_INSN] : NULL;
    return loop && loop->call == value.id - ID_INSN ? loop : NULL;
}

/* Null if the instruction has none. */
static inline const struct displacement *plan_displacement_at(const struct plan *plan, uint32_t index)
{
    uint32_t number = plan->displacement_at ? plan->displacement_at[index] : 0;
    return number > 0 ? &plan->displacements.items[number - 1] : NULL;
}

#endif
