/* A class file (JVMS 4.1), parsed down to its attributes, whose contents stay slices of the input.
 * It lives in the job's class arena. Change the lists, then write it. Every function here may unwind. */
#ifndef WEFT_ANALYSIS_CLASSFILE_CLASS_FILE_H
#define WEFT_ANALYSIS_CLASSFILE_CLASS_FILE_H

#include "analysis/classfile/pool.h"

enum access_flag {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_BRIDGE = 0x0040,
    ACC_VOLATILE = 0x0040,
    ACC_VARARGS = 0x0080,
    ACC_TRANSIENT = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ENUM = 0x4000,
    ACC_VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
};

/* Major versions at which something that matters here changed. */
enum class_version {
    VERSION_OLDEST = 45,
    VERSION_GENERICS = 49,
    VERSION_CLASS_CONSTANTS = 49,
    VERSION_FRAMES = 50,
    VERSION_DEFAULT_METHODS = 52,
    VERSION_NEWEST = 71,
};

struct attribute {
    unsigned name;
    struct slice bytes;
};

struct attributes {
    struct attribute *items;
    size_t count, capacity;
};

/* A field or a method. */
struct member {
    unsigned access, name, descriptor;
    struct attributes attributes;
};

struct members {
    struct member *items;
    size_t count, capacity;
};

struct class_file {
    struct job *job;
    unsigned minor_version, major_version;
    struct pool pool;
    unsigned access, this_class, super_class;
    struct slice name;       /* of this_class */
    struct slice interfaces; /* two bytes each */
    struct members fields, methods;
    struct attributes attributes;
};

void class_file_read(struct class_file *file, struct job *job, struct slice bytes);

/* An empty class. */
void class_file_init(struct class_file *file, struct job *job, unsigned access, struct slice name,
                     struct slice super_name);

/* The bytes, in the class arena. */
struct slice class_file_write(const struct class_file *file);

/* Adds a field or method with no attributes. The pointer lasts until the list grows again. */
struct member *class_file_add_member(struct class_file *file, struct members *members, unsigned access,
                                     struct slice name, struct slice descriptor);

/* The name of the interface at this position. */
struct slice class_file_interface(const struct class_file *file, size_t position);

void attributes_read(struct attributes *attributes, struct reader *reader, struct arena *arena);
void attributes_write(const struct attributes *attributes, struct buffer *out);

/* The first attribute with this name, or null. */
struct attribute *attributes_find(const struct attributes *attributes, const struct pool *pool, struct slice name);

/* Adds an attribute. `bytes` must last as long as the class arena. */
void attributes_add(struct attributes *attributes, struct pool *pool, struct slice name, struct slice bytes);

static inline struct reader attribute_reader(const struct attribute *attribute, struct job *job)
{
    return (struct reader){.job = job, .what = "an attribute", .bytes = attribute->bytes};
}

#endif
