#include "weaver/saving/table_bits.h"

enum { CHARACTER_BITS = 7, CHARACTER_MASK = (1 << CHARACTER_BITS) - 1 };
enum { LETTER_BITS = 5, TEXT_END = 26, TEXT_NARROW, TEXT_WIDE };

void bits_flush(struct table_bits *out)
{
    uint64_t pending = out->pending;
    for (unsigned count = out->pending_count / CHARACTER_BITS; count > 0; count--, pending >>= CHARACTER_BITS) {
        unsigned character = ~pending & CHARACTER_MASK;
        if (character == 0)
            buffer_u2(&out->text, 0xc080);
        else
            buffer_u1(&out->text, character);
    }
    out->pending = pending;
    out->pending_count %= CHARACTER_BITS;
}

void bits_add_number(struct table_bits *out, uint32_t number)
{
    uint64_t next = (uint64_t)number + 1;
    unsigned width = 0;
    while (next >> width > 1)
        width++;
    bits_add(out, 0, width);
    bits_add(out, 1, 1);
    bits_add(out, next, width);
}

void bits_add_signed(struct table_bits *out, int32_t number)
{
    bits_add_number(out, number < 0 ? ~((uint32_t)number << 1) : (uint32_t)number << 1);
}

/* Takes one UTF-16 unit from modified UTF-8. */
static inline uint32_t take_character(struct slice text, size_t *at)
{
    uint32_t character = (uint8_t)text.at[(*at)++];
    if (character <= CHARACTER_MASK)
        return character;
    if (character >= 0xc0)
        character &= character >= 0xe0 ? 0x0f : 0x1f;
    for (; *at < text.size && ((uint8_t)text.at[*at] & 0xc0) == 0x80; ++*at)
        character = character << 6 | ((uint8_t)text.at[*at] & 0x3f);
    return character;
}

void bits_add_text(struct table_bits *out, struct slice text)
{
    for (size_t at = 0; at < text.size;) {
        uint32_t character = take_character(text, &at);
        if (character >= 'a' && character <= 'z') {
            bits_add(out, character - 'a', LETTER_BITS);
        } else {
            bits_add(out, character <= CHARACTER_MASK ? TEXT_NARROW : TEXT_WIDE, LETTER_BITS);
            bits_add(out, character, character <= CHARACTER_MASK ? CHARACTER_BITS : 16);
        }
    }
    bits_add(out, TEXT_END, LETTER_BITS);
}

bool bits_add_mention(struct table_bits *out, struct recent *recent, uint64_t key)
{
    unsigned position = 0;
    while (position < recent->count && recent->keys[position] != key)
        position++;
    bool is_new = position == recent->count;
    bits_add_number(out, is_new ? 1 : position + (position > 0));
    if (position == MOST_RECENT)
        position--;
    else if (is_new)
        recent->count++;
    memmove(recent->keys + 1, recent->keys, position * sizeof key);
    recent->keys[0] = key;
    return is_new;
}

struct slice bits_finish(struct table_bits *out)
{
    bits_add(out, 0, CHARACTER_BITS - 1);
    bits_flush(out);
    return buffer_slice(&out->text);
}

static uint32_t add_characters(uint32_t hash, struct slice text)
{
    for (size_t at = 0; at < text.size;) {
        uint32_t character = take_character(text, &at);
        hash = hash * 31 + (character == '/' ? '.' : character);
    }
    return hash;
}

uint32_t text_digest(struct slice first, struct slice second, unsigned bit_count)
{
    return add_characters(add_characters(0, first), second) * 0x9e3779b1U >> (32 - bit_count);
}
