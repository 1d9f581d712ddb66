/* A class file spells a character past U+FFFF as two surrogates, of three bytes each. UTF-8 takes four bytes. */
#ifndef WEFT_ANALYSIS_CLASSFILE_SURROGATES_H
#define WEFT_ANALYSIS_CLASSFILE_SURROGATES_H

#include "support/slice.h"

enum { SURROGATE_PAIR_SIZE = 6, SURROGATE_PAIR_UTF8_SIZE = 4 };

static inline bool starts_with_surrogate_pair(const uint8_t *at, size_t size)
{
    return size >= SURROGATE_PAIR_SIZE && at[0] == 0xed && (at[1] & 0xf0) == 0xa0 && at[3] == 0xed &&
           (at[4] & 0xf0) == 0xb0;
}

/* Writes the pair at `at` as UTF-8, and returns the end of that. */
static inline char *put_surrogate_pair(char *out, const uint8_t *at)
{
    uint32_t code = 0x10000 + ((at[1] & 0x0fU) << 16 | (at[2] & 0x3fU) << 10 | (at[4] & 0x0fU) << 6 | (at[5] & 0x3fU));
    *out++ = (char)(0xf0 | code >> 18);
    for (int shift = 12; shift >= 0; shift -= 6)
        *out++ = (char)(0x80 | (code >> shift & 0x3f));
    return out;
}

#endif
