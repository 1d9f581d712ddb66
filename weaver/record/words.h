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

static inline bool words_is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

/* These cut their result off the front of `rest`. A line has no blanks at its ends, and a word is empty at the end. */
struct slice words_take_line(struct slice *rest);
struct slice words_take(struct slice *rest);

/* What lies before the first `separator`, or all. `rest` loses that and the separator. */
struct slice words_take_until(struct slice *rest, char separator);

/* False unless the whole word is such a number, of at most 32 bits. */
bool words_number(struct slice word, unsigned base, uint32_t *number);

#endif
