#include "weaver/describe/phrases.h"

#include <inttypes.h>

#include "analysis/classfile/descriptor.h"
#include "weaver/record/words.h"
#include "weaver/saving/neighbours.h"

enum { LONGEST = 120, KEPT = 90 };

struct phrase *phrase_new(struct arena *arena, enum phrase_kind kind, uint32_t first, const char *format, ...)
{
    struct phrase *phrase = ARENA_NEW(arena, struct phrase, 1);
    *phrase = (struct phrase){.kind = kind, .text.arena = arena, .first = first};
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    buffer_append(&phrase->text, slice_of(text));
    return phrase;
}

struct slice phrase_shorten(struct arena *arena, struct slice text)
{
    if (text.size <= LONGEST)
        return text;
    size_t size = KEPT;
    while (size > 0 && ((uint8_t)text.at[size] & 0xc0) == 0x80)
        size--;
    bool is_in_quotes = false;
    for (size_t at = 0; at < size; at++)
        is_in_quotes ^= text.at[at] == '"';
    return slice_of(arena_format(arena, "%.*s%s...%08" PRIx32, (int)size, text.at, is_in_quotes ? "\"" : "",
                                 (uint32_t)slice_hash(text, 0)));
}

const char *phrase_name(struct arena *arena, struct slice name)
{
    struct buffer text = {.arena = arena};
    words_add_name(&text, name);
    return buffer_text(&text);
}

const char *phrase_class(struct arena *arena, struct slice name)
{
    return phrase_name(arena, without_class_numbers(arena, slice_cut(name, class_name_package(name).size, name.size)));
}

static struct phrase *whole_number(const struct flow *flow, int64_t number, uint32_t index)
{
    struct phrase *phrase = phrase_new(flow->arena, PHRASE_NUMBER, index, "%" PRId64, number);
    phrase->number = number;
    return phrase;
}

/* By its bits, since C libraries differ in how they print one. */
static struct phrase *real_number(const struct flow *flow, uint64_t bits, uint32_t index)
{
    return phrase_new(flow->arena, PHRASE_OTHER, index, "0x%" PRIx64, bits);
}

struct phrase *phrase_of_pool_entry(const struct flow *flow, unsigned entry, uint32_t index)
{
    const struct pool *pool = &flow->file->pool;
    enum constant_tag tag = pool_tag(pool, entry);
    if (tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE) {
        const uint8_t *bytes = pool_entry(pool, entry, tag);
        uint64_t bits = tag >= CONSTANT_LONG ? (uint64_t)load_u4(bytes) << 32 | load_u4(bytes + 4) : load_u4(bytes);
        return tag == CONSTANT_INTEGER ? whole_number(flow, (int32_t)bits, index)
               : tag == CONSTANT_LONG  ? whole_number(flow, (int64_t)bits, index)
                                       : real_number(flow, bits, index);
    }
    if (tag == CONSTANT_CLASS)
        return phrase_new(flow->arena, PHRASE_OTHER, index, "%s.class",
                          phrase_class(flow->arena, pool_class(pool, entry)));
    if (tag != CONSTANT_STRING)
        return phrase_new(flow->arena, PHRASE_OTHER, index, "constant");
    struct phrase *phrase = phrase_new(flow->arena, PHRASE_STRING, index, "\"");
    words_add_text(&phrase->text, pool_text(pool, entry, tag));
    buffer_u1(&phrase->text, '"');
    phrase->is_constant = true;
    return phrase;
}

struct phrase *phrase_of_constant(const struct flow *flow, uint32_t index)
{
    const struct insn *insn = &flow->insns[index];
    if (insn->op >= OP_LDC)
        return phrase_of_pool_entry(flow, (unsigned)insn->operand, index);
    if (insn->op == OP_ACONST_NULL)
        return phrase_new(flow->arena, PHRASE_OTHER, index, "null");
    return whole_number(flow,
                        insn->op >= OP_BIPUSH     ? insn->operand
                        : insn->op >= OP_DCONST_0 ? insn->op - OP_DCONST_0
                        : insn->op >= OP_FCONST_0 ? insn->op - OP_FCONST_0
                        : insn->op >= OP_LCONST_0 ? insn->op - OP_LCONST_0
                                                  : insn->op - OP_ICONST_0,
                        index);
}

static void join_escaped(struct phrase *string, struct slice text)
{
    if (text.size == 0)
        return;
    if (string->ends_in_quote)
        string->text.size--;
    else
        buffer_format(&string->text, "%s\"", string->text.size > 0 ? " + " : "");
    buffer_append(&string->text, text);
    buffer_u1(&string->text, '"');
    string->ends_in_quote = true;
}

void phrase_join_text(struct phrase *string, struct slice text)
{
    struct buffer escaped = {.arena = string->text.arena};
    words_add_text(&escaped, text);
    join_escaped(string, buffer_slice(&escaped));
}

static void join_character(struct phrase *string, unsigned character)
{
    char bytes[3] = {(char)character};
    size_t size = character > 0 && character < 0x80 ? 1 : character < 0x800 ? 2 : 3;
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    if (size > 1)
        bytes[0] = (char)((size == 2 ? 0xc0 : 0xe0) | character);
    phrase_join_text(string, (struct slice){bytes, size});
}

void phrase_join(struct phrase *string, struct phrase *piece, char type)
{
    struct slice text = buffer_slice(&piece->text);
    if (piece->is_constant) {
        join_escaped(string, slice_cut(text, 1, text.size - 1));
    } else if (piece->kind == PHRASE_NUMBER && type == 'C') {
        join_character(string, (uint16_t)piece->number);
    } else if (piece->kind == PHRASE_NUMBER && strchr("ZBSIJ", type)) {
        join_escaped(string, type != 'Z' ? text : piece->number ? SLICE("true") : SLICE("false"));
    } else {
        const char *shortened = phrase_text(piece);
        buffer_format(&string->text, "%s%s", string->text.size > 0 ? " + " : "", shortened);
        string->ends_in_quote = false;
    }
}
