/* The methods of the JDK's locks, and what stands for each in the runtime.
 *
 * A Lock belongs to a thread, so a task that holds one must not leave its thread. Woven code takes and releases it
 * through the runtime, which then knows. It also waits for a StampedLock or a Condition there, so that other tasks can
 * go on. */
#ifndef WEFT_WEAVER_PROTOCOL_LOCK_METHODS_H
#define WEFT_WEAVER_PROTOCOL_LOCK_METHODS_H

#include "analysis/classfile/code.h"
#include "analysis/hierarchy/hierarchy.h"

#define LOCKS_PACKAGE "java/util/concurrent/locks/"

enum lock_effect { LOCK_WAITS, LOCK_TAKES, LOCK_TRIES, LOCK_RELEASES };

struct lock_method {
    struct member_ref original;
    enum lock_effect effect;
    bool is_interruptible;
    bool is_routed; /* the runtime has the next, which takes the receiver first */
    struct member_ref in_runtime;
};

/* What the method at this pool index is, or null. Only a namesake makes it look up a class. May unwind. */
const struct lock_method *lock_method_at(struct hierarchy *hierarchy, const struct pool *pool, unsigned index);

/* The same for an instruction. A call of super.lock() is part of the call that led to it, so it is none. */
static inline const struct lock_method *lock_method_called(struct hierarchy *hierarchy, const struct pool *pool,
                                                           const struct insn *insn)
{
    bool is_virtual = insn->op == OP_INVOKEVIRTUAL || insn->op == OP_INVOKEINTERFACE;
    return is_virtual ? lock_method_at(hierarchy, pool, (unsigned)insn->operand) : NULL;
}

/* Whether this is one of Lock's methods to take or release, in a class whose callers are routed. May unwind. */
bool is_method_of_lock(struct hierarchy *hierarchy, const struct class_file *file, const struct member *method);

#endif
