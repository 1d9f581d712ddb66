/* Packs a table into a string constant, which is the one kind of data in a class file that code can read cheaply on any
 * JVM. TableBits.java unpacks it. All of it may unwind.
 *
 * Each character holds seven bits, the lowest first. They are inverted, since NUL takes two bytes. */
#ifndef WEFT_WEAVER_SAVING_TABLE_BITS_H
#define WEFT_WEAVER_SAVING_TABLE_BITS_H

#include "support/buffer.h"

/* Start it with only the text's arena set. */
struct table_bits {
    struct buffer text;
    uint64_t pending;
    unsigned pending_count;
};

enum { MOST_RECENT = 64 };

/* What was mentioned lately, the latest first. */
struct recent {
    uint64_t keys[MOST_RECENT];
    unsigned count;
};

/* Moves the whole characters that are pending to the text. */
void bits_flush(struct table_bits *out);

/* The low bits of the value, at most 32. */
static inline void bits_add(struct table_bits *out, uint64_t value, unsigned count)
{
    out->pending |= (value & ((UINT64_C(1) << count) - 1)) << out->pending_count;
    out->pending_count += count;
    if (out->pending_count >= 32)
        bits_flush(out);
}

/* With n = number + 1, which has k bits below its highest: k zeros, a one, and those k bits. */
void bits_add_number(struct table_bits *out, uint32_t number);

/* 0, -1, 1, -2 and so on as the numbers 0, 1, 2, 3. */
void bits_add_signed(struct table_bits *out, int32_t number);

/* Five bits each: 0 to 25 are a to z, 26 is the end, 27 comes before a character of 7 bits and 28 before one of 16. */
void bits_add_text(struct table_bits *out, struct slice text);

/* Writes the number 0 for the latest key, 1 for one that is not among the recent, and otherwise its position plus one.
 * The key becomes the latest. True if it was not there, and then the caller writes what it stands for. */
bool bits_add_mention(struct table_bits *out, struct recent *recent, uint64_t key);

/* The modified UTF-8 of all that was written. */
struct slice bits_finish(struct table_bits *out);

/* The top bits of a hash that the runtime can make too: from String.hashCode() of the two parts, with dots for
 * slashes. */
uint32_t text_digest(struct slice first, struct slice second, unsigned bit_count);

#endif
