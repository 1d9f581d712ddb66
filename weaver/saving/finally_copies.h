/* A compiler copies a finally block to each way out of its try statement, and so it does with the close() of a
 * try-with-resources. This finds the instructions that are copies of one another, and says which way out each lies on.
 * An edit can add and move copies, so their order alone does not tell them apart. */
#ifndef WEFT_WEAVER_SAVING_FINALLY_COPIES_H
#define WEFT_WEAVER_SAVING_FINALLY_COPIES_H

#include "weaver/saving/neighbours.h"

/* In the method arena. Both are by instruction, and are null if the method has no such block. */
struct finally_copies {
    uint32_t *last;
    const char **exits;
};

/* Needs an analysed flow. May unwind. */
struct finally_copies finally_copies_find(struct neighbours *neighbours, struct flow *flow);

/* The last of an instruction's copies, which lies where the source has the block. */
static inline uint32_t finally_last_copy(const struct finally_copies *copies, uint32_t index)
{
    while (copies->last && copies->last[index] != index)
        index = copies->last[index];
    return index;
}

/* Nothing for the copy at the end of the try block, and outside any copy. Otherwise such as "throw", "return", "break"
 * or "catch-java/io/IOException". In a block within a block, it has both, with a comma. Saved stacks hold its digest.
 */
static inline const char *finally_exit(const struct finally_copies *copies, uint32_t index)
{
    return copies->exits && copies->exits[index] ? copies->exits[index] : "";
}

#endif
