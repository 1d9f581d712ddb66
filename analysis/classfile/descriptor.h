/* Class names and descriptors (JVMS 4.2, 4.3). A "field type" is one type's descriptor: "I", "[Ljava/lang/String;". */
#ifndef WEFT_ANALYSIS_CLASSFILE_DESCRIPTOR_H
#define WEFT_ANALYSIS_CLASSFILE_DESCRIPTOR_H

#include "support/job.h"

enum { MAX_PARAMETER_SLOTS = 255 };

struct method_type {
    const struct slice *parameters;
    unsigned parameter_count, parameter_slots;
    struct slice result; /* a field type, or "V" */
};

/* Splits a method descriptor, with the list in `arena`. Unwinds if it is malformed. */
struct method_type method_type_parse(struct arena *arena, struct slice descriptor);

/* The length of the field type that `text` starts with, or 0 if it starts with none. */
size_t field_type_length(struct slice text);

static inline bool field_type_is_reference(struct slice type)
{
    return type.at[0] == 'L' || type.at[0] == '[';
}

static inline unsigned field_type_slots(struct slice type)
{
    return type.at[0] == 'V' ? 0 : type.at[0] == 'J' || type.at[0] == 'D' ? 2 : 1;
}

/* Between a reference's field type and the name in its class constant. For arrays they are the same. */
struct slice field_type_class(struct slice type);
struct slice field_type_of_class(struct arena *arena, struct slice name);

bool class_name_is_legal(struct slice name);

/* A name or descriptor with dots for its slashes. */
struct slice class_name_dotted(struct arena *arena, struct slice name);

/* The package with its final slash, "java/util/", or nothing. */
struct slice class_name_package(struct slice name);

static inline bool class_names_share_package(struct slice a, struct slice b)
{
    return slice_equals(class_name_package(a), class_name_package(b));
}

#endif
