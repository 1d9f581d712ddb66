#include "analysis/classfile/wording.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/surrogates.h"
#include "support/buffer.h"

/* The length of the printable character at `at`, or 0 if there is none. */
static size_t character_length(const uint8_t *at, size_t left)
{
    if (at[0] < 0x80)
        return at[0] >= 0x20 && at[0] != 0x7f;
    size_t length = at[0] < 0xe0 ? 2 : 3;
    if (at[0] < 0xc2 || at[0] >= 0xf0 || left < length || (at[1] & 0xc0) != 0x80 || (at[length - 1] & 0xc0) != 0x80)
        return 0;
    bool is_control = at[0] == 0xc2 && at[1] < 0xa0;
    bool is_illegal = (at[0] == 0xe0 && at[1] < 0xa0) || (at[0] == 0xed && at[1] >= 0xa0);
    return is_control || is_illegal ? 0 : length;
}

static void append_text(struct buffer *out, struct slice text, char slash)
{
    for (size_t i = 0; i < text.size;) {
        const uint8_t *at = (const uint8_t *)text.at + i;
        size_t length = character_length(at, text.size - i);
        if (starts_with_surrogate_pair(at, text.size - i)) {
            put_surrogate_pair((char *)buffer_extend(out, SURROGATE_PAIR_UTF8_SIZE), at);
            i += SURROGATE_PAIR_SIZE;
        } else if (length == 0 || *at == '/') {
            buffer_u1(out, *at == '/' ? (size_t)slash : '?');
            i++;
        } else {
            buffer_append(out, slice_cut(text, i, i + length));
            i += length;
        }
    }
}

static const char *text_with(struct job *job, struct slice text, char slash)
{
    struct buffer out = {.arena = &job->class_arena};
    append_text(&out, text, slash);
    return buffer_text(&out);
}

static struct slice simple_name(struct slice name)
{
    return slice_cut(name, class_name_package(name).size, name.size);
}

const char *wording_text(struct job *job, struct slice text)
{
    return text_with(job, text, '/');
}

const char *wording_full_class(struct job *job, struct slice name)
{
    return text_with(job, name, '.');
}

const char *wording_class(struct job *job, struct slice name)
{
    return wording_text(job, simple_name(name));
}

static void append_type(struct buffer *out, struct slice type)
{
    static const char CODES[] = "BCDFIJSZ";
    static const char *const NAMES[] = {"byte", "char", "double", "float", "int", "long", "short", "boolean"};
    size_t dimensions = 0;
    while (type.at[dimensions] == '[')
        dimensions++;
    type = slice_cut(type, dimensions, type.size);
    if (field_type_is_reference(type))
        append_text(out, simple_name(field_type_class(type)), '.');
    else
        buffer_append(out, slice_of(NAMES[strchr(CODES, type.at[0]) - CODES]));
    while (dimensions-- > 0)
        buffer_append(out, SLICE("[]"));
}

const char *wording_method(struct job *job, struct slice owner, struct slice name, struct slice descriptor)
{
    struct method_type type = method_type_parse(&job->class_arena, descriptor);
    struct buffer out = {.arena = &job->class_arena};
    append_text(&out, simple_name(owner), '.');
    buffer_u1(&out, '.');
    append_text(&out, name, '.');
    buffer_u1(&out, '(');
    for (size_t i = 0; i < type.parameter_count; i++) {
        if (i > 0)
            buffer_append(&out, SLICE(", "));
        append_type(&out, type.parameters[i]);
    }
    buffer_u1(&out, ')');
    return buffer_text(&out);
}
