/* The words of a record: names and texts in a form that fits on a line, and lists of numbers. */
#ifndef WEFT_WEAVER_RECORD_WORDS_H
#define WEFT_WEAVER_RECORD_WORDS_H

#include "support/buffer.h"

/* Each appends modified UTF-8 as plain UTF-8, with %XX for a byte that would not do. All three may unwind.
 * A name and a type become one word, and a type has dots for its slashes. */
void words_add_text(struct buffer *out, struct slice text);
void words_add_name(struct buffer *out, struct slice name);
void words_add_type(struct buffer *out, struct slice type);

/* "shop.Order.ship(I)V". May unwind. */
void words_add_member(struct buffer *out, struct slice owner, struct slice name, struct slice descriptor);

/* What a word stands for in a class file, with slashes for its dots. May unwind. */
struct slice words_decode(struct arena *arena, struct slice word);

/* The parts of what words_add_member() wrote. The descriptor may be empty. */
struct member_words {
    struct slice owner, name, descriptor;
};

struct member_words words_split_member(struct slice word);

/* Takes words with one space between each two. */
bool words_have(struct slice words, struct slice wanted);

static inline bool words_is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

/* The rest cut their result off the front of `rest`. They are inline, since a record may have a million lines. */

static inline struct slice words_cut(struct slice *rest, size_t size, size_t gap)
{
    struct slice taken = {rest->at, size};
    if (rest->size > 0)
        *rest = slice_cut(*rest, size + gap, rest->size);
    return taken;
}

/* What lies before the first `separator`, or all. `rest` loses the separator too. */
static inline struct slice words_take_until(struct slice *rest, char separator)
{
    const char *found = rest->size > 0 ? memchr(rest->at, separator, rest->size) : NULL;
    return words_cut(rest, found ? (size_t)(found - rest->at) : rest->size, found != NULL);
}

static inline void words_skip_blanks(struct slice *rest)
{
    size_t size = 0;
    while (size < rest->size && words_is_blank(rest->at[size]))
        size++;
    words_cut(rest, size, 0);
}

/* Without blanks at its ends. */
static inline struct slice words_take_line(struct slice *rest)
{
    struct slice line = words_take_until(rest, '\n');
    words_skip_blanks(&line);
    while (line.size > 0 && words_is_blank(line.at[line.size - 1]))
        line.size--;
    return line;
}

/* It is empty only at the end. `rest` loses the blanks after it too. */
static inline struct slice words_take(struct slice *rest)
{
    size_t size = rest->size > 0;
    while (size < rest->size && (uint8_t)rest->at[size] > ' ')
        size++;
    struct slice word = words_cut(rest, size, 0);
    words_skip_blanks(rest);
    return word;
}

/* A number of at most 32 bits, in base 10 or 16. False if it starts with none. */
static inline bool words_take_number(struct slice *rest, unsigned base, uint32_t *number)
{
    uint32_t value = 0;
    size_t size = 0;
    for (; size < rest->size && size < (base == 16 ? 8U : 9U); size++) {
        unsigned digit = (uint8_t)rest->at[size] - (unsigned)'0';
        unsigned letter = ((uint8_t)rest->at[size] | ' ') - (unsigned)'a';
        if (digit > 9 && (base != 16 || letter > 5))
            break;
        value = value * base + (digit > 9 ? letter + 10 : digit);
    }
    if (size > 0)
        *number = value;
    return words_cut(rest, size, 0).size > 0;
}

/* False unless the whole word is such a number. */
static inline bool words_number(struct slice word, unsigned base, uint32_t *number)
{
    return words_take_number(&word, base, number) && word.size == 0;
}

#endif
