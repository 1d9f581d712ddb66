/* Tells whether a method's original code has changed. The hash is in users' saved stacks, so it may never change, and
 * it borrows no function that could.
 *
 * It covers the descriptor, the instructions, what their constants say, and the handlers. It does not see the order of
 * the pool, the short and long forms of an instruction, lines, variables' names or the names of lambdas. */
#ifndef WEFT_WEAVER_SAVING_CODE_HASH_H
#define WEFT_WEAVER_SAVING_CODE_HASH_H

#include "analysis/classfile/bootstrap.h"
#include "flow/flow.h"

/* One serves all of a class's methods. Start it with only the bootstraps set. */
struct code_hasher {
    const struct bootstraps *bootstraps;
    uint64_t *constants; /* by pool index; 0 until it is known */
};

/* Its low bits are as good as its high ones. May unwind. */
uint64_t code_hash(struct code_hasher *hasher, const struct flow *flow);

#endif
