/* Tells whether a method's original code has changed. The hashes are in users' saved stacks, so they may never change,
 * and they borrow no function that could.
 *
 * Both cover the descriptor, the instructions, what their constants say, and the handlers. Neither sees the order of
 * the pool, the short and long forms of an instruction, lines, variables' names or the names of lambdas. The deep one
 * also covers what neighbours.h finds, in place of the compiler's numbers for it. All of it may unwind. */
#ifndef WEFT_WEAVER_SAVING_CODE_HASH_H
#define WEFT_WEAVER_SAVING_CODE_HASH_H

#include "weaver/saving/neighbours.h"

/* They are equal for most methods. */
struct code_hashes {
    uint32_t deep;    /* the method's version */
    uint32_t shallow; /* what a save in form 1 has */
};

/* These take code of the class that is being woven, and give a deep hash unless they give both. */
struct code_hashes code_hashes(struct neighbours *neighbours, const struct flow *flow);
uint32_t code_hash_of_method(struct neighbours *neighbours, size_t index);
uint32_t code_hash_of_class(struct neighbours *neighbours, struct neighbour *anonymous);
uint32_t code_hash_of_table(struct neighbours *neighbours, unsigned field); /* 0 if it is none */
uint32_t code_hash_of_insn(struct neighbours *neighbours, const struct flow *flow, uint32_t index);

#endif
