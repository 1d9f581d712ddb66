/* What woven code asks of the runtime. There are two answers, for Weft's runtime and for Kilim's; the analysis, the
 * plan and the layout of the code are the same for both. Each function emits a few instructions. */
#ifndef WEFT_WEAVER_PROTOCOL_PROTOCOL_H
#define WEFT_WEAVER_PROTOCOL_PROTOCOL_H

#include "analysis/survey/survey.h"
#include "weaver/assemble/assembler.h"
#include "weaver/state/state_use.h"

/* The code being written, and the slots in which it keeps what a protocol needs. */
struct twin_code {
    struct assembler *out;
    const struct class_file *file;
    unsigned fiber_slot, this_slot, level_slot;
    bool is_static;
};

static inline void emit_fiber(const struct twin_code *code)
{
    emit_load(code->out, TYPE_OBJECT, code->fiber_slot);
}

static inline void emit_on_fiber(const struct twin_code *code, enum opcode op, const struct member_ref *ref)
{
    emit_fiber(code);
    emit_member(code->out, op, ref);
}

struct protocol {
    bool has_level;                 /* fetch_state also fills the level slot */
    bool has_save_methods;          /* see state_has_save_method() */
    bool watches_locks;             /* the runtime wants to know of the JDK locks that a task holds */
    const struct member_ref *clear; /* called on a state once its references are read; or null */

    /* These three push an int that is not 0 if the method is being resumed; if the call just made has paused; and if
     * the call just resumed has paused again, which only a method with a state asks. */
    void (*test_resuming)(const struct twin_code *code);
    void (*test_paused)(const struct twin_code *code);
    void (*test_paused_again)(const struct twin_code *code);

    /* The first leaves a state on top of the stack, unless a save method does. The second takes it, filled in. */
    void (*open_state)(const struct twin_code *code, struct state_use *use);
    void (*close_state)(const struct twin_code *code);

    void (*pass_fiber)(const struct twin_code *code);    /* pushes a pausing call's last argument */
    void (*fetch_state)(const struct twin_code *code);   /* pushes the method's state while it is being resumed */
    void (*leave)(const struct twin_code *code);         /* the resumed call has thrown */
    void (*unwound)(const struct twin_code *code);       /* and the locals are back */
    void (*enter_handler)(const struct twin_code *code); /* starts each handler over a pausing call */
    void (*current_task)(const struct twin_code *code,
                         unsigned index); /* in place of Task.getCurrentTask(), at `index` */

    /* Pushes the fiber on which a plain form of the surveyed class calls its twin. Null where the runtime cannot
     * block: the plain form then throws the error that `not_woven` pushes. */
    void (*blocking_fiber)(struct assembler *out, const struct survey *survey);
    void (*not_woven)(struct assembler *out, struct slice class_name);
};

extern const struct protocol WEFT_PROTOCOL, KILIM_PROTOCOL;

#endif
