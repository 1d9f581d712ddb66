#include "analysis/classfile/descriptor.h"

size_t field_type_length(struct slice text)
{
    size_t at = 0;
    while (at < text.size && text.at[at] == '[')
        at++;
    if (at == text.size)
        return 0;
    switch (text.at[at]) {
    case 'B':
    case 'C':
    case 'D':
    case 'F':
    case 'I':
    case 'J':
    case 'S':
    case 'Z':
        return at + 1;
    case 'L': {
        const char *end = memchr(text.at + at, ';', text.size - at);
        return end && end > text.at + at + 1 ? (size_t)(end - text.at) + 1 : 0;
    }
    default:
        return 0;
    }
}

struct method_type method_type_parse(struct arena *arena, struct slice descriptor)
{
    struct slice parameters[MAX_PARAMETER_SLOTS];
    struct method_type type = {0};
    size_t at = 1;
    bool legal = slice_starts_with(descriptor, SLICE("("));
    while (legal && at < descriptor.size && descriptor.at[at] != ')') {
        size_t length = field_type_length(slice_cut(descriptor, at, descriptor.size));
        legal = length > 0 && type.parameter_count < MAX_PARAMETER_SLOTS;
        if (legal) {
            parameters[type.parameter_count] = slice_cut(descriptor, at, at + length);
            type.parameter_slots += field_type_slots(parameters[type.parameter_count++]);
            at += length;
        }
    }
    if (!legal || at + 1 >= descriptor.size)
        job_fail(arena->job, "a method descriptor is malformed");
    type.result = slice_cut(descriptor, at + 1, descriptor.size);
    if (!slice_equals(type.result, SLICE("V")) && field_type_length(type.result) != type.result.size)
        job_fail(arena->job, "a method descriptor has a malformed result");
    type.parameters = arena_copy(arena, parameters, type.parameter_count, sizeof *parameters);
    return type;
}

struct slice field_type_class(struct slice type)
{
    return type.at[0] == 'L' ? slice_cut(type, 1, type.size - 1) : type;
}

struct slice field_type_of_class(struct arena *arena, struct slice name)
{
    return slice_starts_with(name, SLICE("[")) ? name : SLICE_JOIN(arena, SLICE("L"), name, SLICE(";"));
}

bool class_name_is_legal(struct slice name)
{
    char previous = '/';
    for (size_t i = 0; i < name.size; i++) {
        char c = name.at[i];
        if (c == '.' || c == ';' || c == '[' || c == '\0' || (c == '/' && previous == '/'))
            return false;
        previous = c;
    }
    return previous != '/';
}

struct slice class_name_package(struct slice name)
{
    while (name.size > 0 && name.at[name.size - 1] != '/')
        name.size--;
    return name;
}

struct slice class_name_dotted(struct arena *arena, struct slice name)
{
    char *copy = arena_text(arena, name);
    for (size_t i = 0; i < name.size; i++)
        if (copy[i] == '/')
            copy[i] = '.';
    return (struct slice){copy, name.size};
}
