/* What the files of this folder share while they write one twin. Every function here may unwind.
 *
 * The fiber is put in among the locals, and those after it move up, so that frames stay as short as they were:
 *
 *     | parameters | fiber | a copy of `this`, if slot 0 is overwritten | other locals | temporaries |
 *
 * While it resumes, the method keeps its state and level where the other locals will be. No frame lists a temporary,
 * or a local that resuming may have left empty. */
#ifndef WEFT_WEAVER_EMIT_EMITTER_H
#define WEFT_WEAVER_EMIT_EMITTER_H

#include "weaver/context/class_weaver.h"

/* What the shared code that saves finds on top of the waiting values: a result, a receiver and the site's number. */
enum { SHARED_SAVE_SLOTS = 4 };

/* Instructions that were emitted in their old order. Instruction i starts at label `labels` + i. */
struct stretch {
    uint32_t first, end;
    label labels;
};

struct emitter {
    struct assembler out;
    struct class_weaver *weaver;
    const struct protocol *protocol;
    struct flow *flow;
    const struct plan *plan;
    struct state_use *const *state_classes; /* by the number of a group's first site */
    struct twin_code code;
    unsigned shift, state_slot, first_temporary;
    int32_t first_site; /* what the site with number 0 saves as its place */
    vtype fiber_type;
    vtype *frame_locals, *frame_stack; /* scratch */
    /* Label i is where instruction i starts, with anything that was put before it; body_labels + i is the instruction
     * itself. For the site with number n, return_labels + n follows the call of the twin, and next_labels + n the whole
     * site. The group that it is first in has its shared code from save_labels + n to saved_labels + n. */
    label body_labels, return_labels, next_labels, save_labels, saved_labels;
    label stub_labels;          /* by position among the routes of the plan's displacements */
    LIST(struct stretch) tails; /* the copies that resuming runs */
    bool *is_guarded;           /* by instruction: a handler that covers a pausing call starts there */
    bool has_guarded_handlers;
    unsigned line;
    unsigned *temporary_of;    /* by stack slot, while values are off the stack */
    unsigned *handler_numbers; /* by position in the old exception table: the new position plus one, or 0 */
};

static inline bool emitter_is_too_large(const struct emitter *emitter)
{
    const struct assembler *out = &emitter->out;
    return out->code.size > MAX_CODE_SIZE || out->handlers.count > UINT16_MAX || out->max_locals > UINT16_MAX ||
           out->max_stack > UINT16_MAX;
}

static inline unsigned emitter_slot(const struct emitter *emitter, unsigned old_slot)
{
    return old_slot < emitter->code.fiber_slot ? old_slot : old_slot + emitter->shift;
}

/* Raises max_stack to `depth`. Ask for no more than is used: C1 reserves all of it in each frame of the thread's stack.
 */
void emitter_needs_stack(struct emitter *emitter, unsigned depth);

void emit_line_of(struct emitter *emitter, const struct insn *insn);

/* Code that serves several lines takes the method's first, which a coverage tool has seen run in any case. */
static inline void emit_shared_line(struct emitter *emitter)
{
    emit_line_of(emitter, emitter->flow->insns);
}

/* Fills `frame_locals` from a state, less the `empty` locals, if any. Returns how many slots that takes. */
unsigned emitter_list_locals(struct emitter *emitter, const struct state *state, const uint64_t *empty);

/* The frame for those locals and the bottom `depth` slots of the state's stack, with `more` slots on top, which the
 * caller has put in `frame_stack`. */
void emit_state_frame(struct emitter *emitter, const struct state *state, const uint64_t *empty, unsigned depth,
                      unsigned more);

/* The frame where a site's call has returned. */
void emit_next_frame(struct emitter *emitter, const struct site *site);

/* The frame at the start of a block. */
void emit_entry_frame(struct emitter *emitter, const struct block *block);

/* Passes the fiber after the arguments on the stack, and calls the twin of the site's callee. */
void emit_twin_call(struct emitter *emitter, const struct site *site);

/* Pushes a copy of the site's receiver, which is `this`, in a local, or kept in the first temporary. */
void emit_receiver(struct emitter *emitter, const struct site *site);

/* The depth of the stack when the site's call has returned. */
static inline unsigned depth_after_call(const struct site *site)
{
    return site->waiting + (site->callee->result == TYPE_TOP ? 0 : type_slots(site->callee->result));
}

/* What the site saves as its place. */
static inline int32_t emitter_site_number(const struct emitter *emitter, const struct site *site)
{
    return emitter->first_site + (int32_t)site->number;
}

static inline struct state_use *emitter_state_class(const struct emitter *emitter, const struct site *site)
{
    return emitter->state_classes[site->group->members.items[0]->number];
}

#endif
