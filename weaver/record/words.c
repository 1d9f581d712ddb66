#include "weaver/record/words.h"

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
        uint32_t escaped = 0;
        if (byte == '%' && at + 2 < word.size && words_number(slice_cut(word, at + 1, at + 3), 16, &escaped)) {
            byte = escaped;
            at += 2;
        }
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

bool words_have(struct slice words, struct slice wanted)
{
    while (words.size > 0)
        if (slice_equals(words_take_until(&words, ' '), wanted))
            return true;
    return false;
}
