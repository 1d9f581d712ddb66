#include "analysis/hierarchy/summary_reader.h"

#include <stdlib.h>

#include "analysis/classfile/code.h"
#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/kilim_members.h"

static unsigned count_nullable_parameters(struct slice descriptor)
{
    unsigned count = 0;
    struct slice last = SLICE("");
    for (size_t at = 1, length;
         at < descriptor.size && (length = field_type_length(slice_cut(descriptor, at, descriptor.size))) > 0;
         at += length) {
        last = slice_cut(descriptor, at, at + length);
        count++;
    }
    return last.size > 1 && !slice_equals(last, SLICE(FIBER_TYPE)) ? count : 0;
}

static void read_throws_clause(const struct class_file *file, const struct member *method,
                               struct method_summary *summary)
{
    const struct attribute *exceptions = attributes_find(&method->attributes, &file->pool, SLICE("Exceptions"));
    if (!exceptions)
        return;
    struct reader reader = attribute_reader(exceptions, file->job);
    for (unsigned count = read_u2(&reader); count > 0; count--) {
        struct slice name = pool_class(&file->pool, read_u2(&reader));
        summary->throws_pausable |= slice_equals(name, SLICE(PAUSABLE));
        summary->throws_not_pausable |= slice_equals(name, SLICE(NOT_PAUSABLE));
    }
    summary->throws_pausable &= !summary->throws_not_pausable;
}

/* A singleton's getInstance(), and before Java 11 the way in which an inner class reads a private static field. */
static void find_getter(const struct class_file *file, const struct code *code, struct method_text *text)
{
    const uint8_t *bytes = (const uint8_t *)code->bytes.at;
    if (code->bytes.size != 4 || bytes[0] != OP_GETSTATIC || bytes[3] != OP_ARETURN)
        return;
    struct member_ref field = pool_member(&file->pool, load_u2(bytes + 1));
    text->role = ROLE_GETTER;
    text->name = SLICE_JOIN(&file->job->class_arena, field.owner, SLICE("."), field.name);
}

static struct method_summary summarise_method(const struct class_file *file, struct compiler compiler,
                                              const struct member *method)
{
    struct arena *arena = &file->job->class_arena;
    struct method_text text = {pool_utf8(&file->pool, method->name), pool_utf8(&file->pool, method->descriptor),
                               ROLE_NONE, SLICE(""), 0};
    uint64_t name_hash = slice_hash(text.name, 0);
    struct method_summary summary = {.key = slice_hash(text.descriptor, name_hash),
                                     .access = (uint16_t)method->access,
                                     .name_hash = name_hash & NAME_HASH_MASK,
                                     .parameter_count = (uint8_t)count_nullable_parameters(text.descriptor)};
    struct code code;
    bool has_code = code_read(&code, file, method, arena);
    if (has_code)
        summary.line = (uint16_t)code_line_at(&code, &file->pool, 0);
    read_throws_clause(file, method, &summary);
    bool may_be_getter = (method->access & (ACC_STATIC | ACC_SYNCHRONIZED)) == ACC_STATIC &&
                         slice_starts_with(text.descriptor, SLICE("()")) && !summary.throws_pausable;
    if (!may_be_getter && !summary.throws_pausable && !(method->access & ACC_BRIDGE) &&
        compiler.language == LANGUAGE_JAVA)
        return summary;
    if (descriptor_is_twin(text.descriptor)) {
        summary.throws_pausable = false;
        return summary;
    }
    text.role = summary.throws_pausable ? ROLE_DECLARED : ROLE_NONE;
    compiler_find_role(compiler, file, method, has_code ? &code : NULL, &text);
    if (text.role == ROLE_NONE && has_code && may_be_getter)
        find_getter(file, &code, &text);
    if (text.role != ROLE_NONE)
        summary.text = arena_copy(arena, &text, 1, sizeof text);
    return summary;
}

static bool declares(const struct class_file *file, const struct members *members, struct slice name)
{
    for (size_t i = 0; i < members->count; i++)
        if (slice_equals(pool_utf8(&file->pool, members->items[i].name), name))
            return true;
    return false;
}

static void find_protocol(const struct class_file *file, struct class_summary *summary)
{
    const struct attribute *attribute = attributes_find(&file->attributes, &file->pool, SLICE(PROTOCOL_ATTRIBUTE));
    if (attribute) {
        struct reader reader = attribute_reader(attribute, file->job);
        summary->woven_for = read_u1(&reader) == RUNTIME_KILIM ? RUNTIME_KILIM : RUNTIME_WEFT;
        summary->protocol_version = read_u1(&reader);
    } else if (declares(file, &file->fields, SLICE(WOVEN_FIELD))) { /* a shrinker drops the attribute */
        summary->woven_for = needs_kilims_runtime(file) ? RUNTIME_KILIM : RUNTIME_WEFT;
    } else if (slice_starts_with(file->name, SLICE(STATE_CLASS_PREFIX))) {
        summary->woven_for = RUNTIME_KILIM;
    }
}

/* A summary whose text still points into the class file, and which has no method index yet. */
static struct class_summary summarise(const struct class_file *file)
{
    struct arena *arena = &file->job->class_arena;
    struct slice *interfaces = ARENA_NEW(arena, struct slice, file->interfaces.size / 2);
    struct method_summary *methods = arena_alloc_raw(arena, file->methods.count, sizeof *methods);
    struct compiler compiler = compiler_of(file);
    struct class_summary summary = {
        .name = file->name,
        .language = compiler.language,
        .super_name = file->super_class ? pool_class(&file->pool, file->super_class) : SLICE(""),
        .source_file = SLICE(""),
        .interfaces = interfaces,
        .methods = methods,
        .interface_count = (uint16_t)(file->interfaces.size / 2),
        .method_count = (uint16_t)file->methods.count,
        .access = (uint16_t)file->access,
        .major_version = (uint16_t)file->major_version,
    };
    for (size_t i = 0; i < summary.interface_count; i++)
        interfaces[i] = class_file_interface(file, i);
    for (size_t i = 0; i < summary.method_count; i++) {
        methods[i] = summarise_method(file, compiler, &file->methods.items[i]);
        summary.may_pause |= methods[i].throws_pausable || (compiler.is_default_impls && methods[i].text);
    }
    const struct attribute *source = attributes_find(&file->attributes, &file->pool, SLICE("SourceFile"));
    if (source) {
        struct reader reader = attribute_reader(source, file->job);
        summary.source_file = pool_utf8(&file->pool, read_u2(&reader));
    }
    find_protocol(file, &summary);
    return summary;
}

/* Lays a summary out in one block. It runs twice: with no block to measure, and then to copy. */
struct packer {
    char *block;
    size_t size;
};

static void *pack(struct packer *packer, const void *bytes, size_t size, size_t alignment)
{
    size_t start = (packer->size + alignment - 1) & ~(alignment - 1);
    packer->size = start + size;
    if (!packer->block)
        return NULL;
    return bytes ? memcpy(packer->block + start, bytes, size) : memset(packer->block + start, 0, size);
}

static struct slice pack_text(struct packer *packer, struct slice text)
{
    return (struct slice){pack(packer, text.at, text.size, 1), text.size};
}

static const struct method_text *pack_method_text(struct packer *packer, struct method_text text)
{
    text.name = pack_text(packer, text.name);
    text.descriptor = pack_text(packer, text.descriptor);
    text.target_owner = pack_text(packer, text.target_owner);
    return pack(packer, &text, sizeof text, sizeof(uint64_t));
}

static struct class_summary *pack_summary(struct packer *packer, struct class_summary summary)
{
    struct class_summary *packed = pack(packer, NULL, sizeof summary, sizeof(uint64_t));
    struct slice *interfaces = pack(packer, NULL, summary.interface_count * sizeof *interfaces, sizeof(uint64_t));
    struct method_summary *methods =
        pack(packer, summary.methods, summary.method_count * sizeof *methods, sizeof(uint64_t));
    size_t places = hash_index_places(summary.method_count);
    summary.method_index =
        (struct hash_index){pack(packer, NULL, places * sizeof(uint32_t), sizeof(uint32_t)), places - 1};
    summary.name = pack_text(packer, summary.name);
    summary.super_name = pack_text(packer, summary.super_name);
    summary.source_file = pack_text(packer, summary.source_file);
    summary.bytes = pack_text(packer, summary.bytes);
    for (size_t i = 0; i < summary.interface_count; i++) {
        struct slice name = pack_text(packer, summary.interfaces[i]);
        if (packed)
            interfaces[i] = name;
    }
    for (size_t i = 0; i < summary.method_count; i++) {
        const struct method_text *text = summary.methods[i].text;
        text = text ? pack_method_text(packer, *text) : NULL;
        if (!packed)
            continue;
        methods[i].text = text;
        uint32_t *place = summary_index_place(&summary, methods[i].key);
        *place = *place == 0 ? (uint32_t)i + 1 : *place;
    }
    summary.interfaces = interfaces;
    summary.methods = methods;
    if (summary.unwoven)
        summary.unwoven = pack_summary(packer, *summary.unwoven);
    if (packed)
        *packed = summary;
    return packed;
}

struct class_summary *summary_read(struct job *job, struct slice bytes, const struct origin *origin)
{
    struct class_file file;
    class_file_read(&file, job, bytes);
    struct class_summary summary = summarise(&file);
    struct class_summary unwoven;
    summary.origin = origin;
    if (!(origin && origin->is_jdk) && compiler_moved_code_to(&file))
        summary.bytes = bytes;
    if (summary.woven_for == RUNTIME_KILIM && summary.protocol_version == 0 && is_woven_by_kilim(&file)) {
        kilim_members_remove(&file);
        unwoven = summarise(&file);
        unwoven.origin = origin;
        unwoven.needs_converting = true;
        summary.unwoven = &unwoven;
    }
    struct packer measure = {0};
    pack_summary(&measure, summary);
    struct packer packer = {.block = malloc(measure.size)};
    if (!packer.block)
        job_out_of_memory(job);
    pack_summary(&packer, summary);
    return (struct class_summary *)(void *)packer.block;
}

/* True if the module requires the runtime, and not only for compiling. */
static bool read_requirements(struct reader *reader, const struct pool *pool)
{
    enum { REQUIRES_STATIC = 0x40 };
    bool has_runtime = false;
    for (unsigned count = read_u2(reader); count > 0; count--) {
        const uint8_t *entry = reader_take(reader, 6); /* module, flags, version */
        has_runtime |= slice_equals(pool_text(pool, load_u2(entry), CONSTANT_MODULE), SLICE(RUNTIME_MODULE)) &&
                       !(load_u2(entry + 2) & REQUIRES_STATIC);
    }
    return has_runtime;
}

void summary_read_module(struct job *job, struct slice bytes, struct arena *arena, struct origin *origin)
{
    struct class_file file;
    class_file_read(&file, job, bytes);
    const struct attribute *module = attributes_find(&file.attributes, &file.pool, SLICE("Module"));
    if (!module)
        job_fail(job, "the module descriptor has no Module attribute");
    struct reader reader = attribute_reader(module, job);
    reader_take(&reader, 6); /* name, flags, version */
    bool has_runtime = read_requirements(&reader, &file.pool);
    unsigned count = read_u2(&reader);
    struct slice *exports = ARENA_NEW(arena, struct slice, count);
    size_t kept = 0;
    for (; count > 0; count--) {
        struct slice package = pool_text(&file.pool, read_u2(&reader), CONSTANT_PACKAGE);
        read_u2(&reader); /* flags */
        if (read_slice(&reader, (size_t)read_u2(&reader) * 2).size == 0)
            exports[kept++] = SLICE_JOIN(arena, package);
    }
    origin->is_module = true;
    origin->lacks_runtime = !has_runtime;
    origin->exports = exports;
    origin->export_count = kept;
}
