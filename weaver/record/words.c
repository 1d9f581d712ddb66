#include "weaver/record/words.h"

enum { MOST_HEX_DIGITS = 8, MOST_DECIMAL_DIGITS = 9 };

/* Modified UTF-8 has NUL in two bytes and surrogates in three, which are no UTF-8. */
static void add_escaped(struct buffer *out, struct slice text, const char *special, bool has_dots)
{
    for (size_t at = 0, pending = 0; at < text.size; at++) {
        uint8_t byte = (uint8_t)text.at[at];
        pending = byte == 0xc0                                                             ? 2
                  : byte == 0xed && at + 1 < text.size && (uint8_t)text.at[at + 1] >= 0xa0 ? 3
                                                                                           : pending;
        if (pending > 0 || byte < ' ' || byte == 0x7f || strchr(special, byte))
            buffer_format(out, "%%%02X", byte);
        else
            buffer_u1(out, has_dots && byte == '/' ? '.' : byte);
        pending -= pending > 0;
    }
}

void words_add_text(struct buffer *out, struct slice text)
{
    add_escaped(out, text, "%\"", false);
}

void words_add_name(struct buffer *out, struct slice name)
{
    add_escaped(out, name, "% :@=\"(", true);
}

void words_add_type(struct buffer *out, struct slice type)
{
    add_escaped(out, type, "% :@=\"<", true);
}

void words_add_member(struct buffer *out, struct slice owner, struct slice name, struct slice descriptor)
{
    words_add_name(out, owner);
    buffer_u1(out, '.');
    words_add_name(out, name);
    words_add_type(out, descriptor);
}

struct slice words_decode(struct arena *arena, struct slice word)
{
    char *bytes = arena_alloc_raw(arena, word.size + 1, 1);
    size_t size = 0;
    for (size_t at = 0; at < word.size; at++) {
        uint32_t byte = word.at[at] == '.' ? '/' : (uint8_t)word.at[at];
        if (byte == '%' && at + 2 < word.size && words_number(slice_cut(word, at + 1, at + 3), 16, &byte))
            at += 2;
        bytes[size++] = (char)byte;
    }
    return (struct slice){bytes, size};
}

struct member_words words_split_member(struct slice word)
{
    struct slice rest = word;
    size_t end = words_take_until(&rest, '(').size;
    size_t start = end;
    while (start > 0 && word.at[start - 1] != '.')
        start--;
    return (struct member_words){slice_cut(word, 0, start - (start > 0)), slice_cut(word, start, end),
                                 slice_cut(word, end, word.size)};
}

struct slice words_take_until(struct slice *rest, char separator)
{
    const char *found = rest->size > 0 ? memchr(rest->at, separator, rest->size) : NULL;
    struct slice taken = {rest->at, found ? (size_t)(found - rest->at) : rest->size};
    if (rest->size > 0)
        *rest = slice_cut(*rest, taken.size + (found != NULL), rest->size);
    return taken;
}

static void skip_blanks(struct slice *text)
{
    while (text->size > 0 && words_is_blank(text->at[0]))
        *text = slice_cut(*text, 1, text->size);
}

struct slice words_take_line(struct slice *rest)
{
    struct slice line = words_take_until(rest, '\n');
    skip_blanks(&line);
    while (line.size > 0 && words_is_blank(line.at[line.size - 1]))
        line.size--;
    return line;
}

struct slice words_take(struct slice *rest)
{
    struct slice word = {rest->at, 0};
    while (word.size < rest->size && (uint8_t)word.at[word.size] > ' ')
        word.size++;
    word.size += word.size == 0 && rest->size > 0; /* a control character */
    if (rest->size > 0)
        *rest = slice_cut(*rest, word.size, rest->size);
    skip_blanks(rest);
    return word;
}

bool words_number(struct slice word, unsigned base, uint32_t *number)
{
    uint32_t value = 0;
    if (word.size == 0 || word.size > (base == 16 ? MOST_HEX_DIGITS : MOST_DECIMAL_DIGITS))
        return false;
    for (size_t at = 0; at < word.size; at++) {
        unsigned digit = (uint8_t)word.at[at] - (unsigned)'0';
        unsigned letter = ((uint8_t)word.at[at] | ' ') - (unsigned)'a';
        if (digit > 9 && (base != 16 || letter > 5))
            return false;
        value = value * base + (digit > 9 ? letter + 10 : digit);
    }
    *number = value;
    return true;
}
