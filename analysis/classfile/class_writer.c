#include "analysis/classfile/class_file.h"

static void write_count(struct buffer *out, size_t count, const char *what)
{
    if (count > UINT16_MAX)
        job_fail(out->arena->job, "weaving would give the class more than 65535 %s: split it", what);
    buffer_u2(out, count);
}

void attributes_write(const struct attributes *attributes, struct buffer *out)
{
    write_count(out, attributes->count, "attributes");
    for (size_t i = 0; i < attributes->count; i++) {
        buffer_u2(out, attributes->items[i].name);
        buffer_u4(out, attributes->items[i].bytes.size);
        buffer_append(out, attributes->items[i].bytes);
    }
}

void attributes_add(struct attributes *attributes, struct pool *pool, struct slice name, struct slice bytes)
{
    unsigned index = pool_add_utf8(pool, name);
    *LIST_ADD(&pool->job->class_arena, *attributes) = (struct attribute){index, bytes};
}

static void members_write(const struct members *members, struct buffer *out, const char *what)
{
    write_count(out, members->count, what);
    for (size_t i = 0; i < members->count; i++) {
        buffer_u2(out, members->items[i].access);
        buffer_u2(out, members->items[i].name);
        buffer_u2(out, members->items[i].descriptor);
        attributes_write(&members->items[i].attributes, out);
    }
}

struct slice class_file_write(const struct class_file *file)
{
    struct buffer out = {.arena = &file->job->class_arena};
    buffer_reserve(&out, file->pool.bytes.size * 4);
    buffer_u4(&out, 0xcafebabe);
    buffer_u2(&out, file->minor_version);
    buffer_u2(&out, file->major_version);
    pool_write(&file->pool, &out);
    buffer_u2(&out, file->access);
    buffer_u2(&out, file->this_class);
    buffer_u2(&out, file->super_class);
    buffer_u2(&out, file->interfaces.size / 2);
    buffer_append(&out, file->interfaces);
    members_write(&file->fields, &out, "fields");
    members_write(&file->methods, &out, "methods");
    attributes_write(&file->attributes, &out);
    return buffer_slice(&out);
}

void class_file_init(struct class_file *file, struct job *job, unsigned access, struct slice name,
                     struct slice super_name)
{
    *file = (struct class_file){.job = job, .major_version = VERSION_DEFAULT_METHODS, .access = access, .name = name};
    pool_init(&file->pool, job);
    file->this_class = pool_add_text(&file->pool, CONSTANT_CLASS, name);
    file->super_class = pool_add_text(&file->pool, CONSTANT_CLASS, super_name);
}

struct member *class_file_add_member(struct class_file *file, struct members *members, unsigned access,
                                     struct slice name, struct slice descriptor)
{
    struct member *member = LIST_ADD(&file->job->class_arena, *members);
    *member = (struct member){.access = access, .name = pool_add_utf8(&file->pool, name)};
    member->descriptor = pool_add_utf8(&file->pool, descriptor);
    return member;
}
