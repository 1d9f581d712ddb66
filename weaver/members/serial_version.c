#include "weaver/members/serial_version.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "support/sha1.h"
#include "weaver/members/marks.h"

enum {
    CLASS_MODIFIERS = ACC_PUBLIC | ACC_FINAL | ACC_INTERFACE | ACC_ABSTRACT,
    FIELD_MODIFIERS = ACC_VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT,
    METHOD_MODIFIERS =
        ACC_VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT,
};

/* An interface, a field or a method, as it is hashed. They sort by rank, then name, then descriptor. */
enum rank { RANK_INTERFACE, RANK_FIELD, RANK_INITIALISER, RANK_CONSTRUCTOR, RANK_METHOD };

struct item {
    enum rank rank;
    struct slice name, descriptor;
    unsigned modifiers;
    size_t position; /* keeps fields of one name in their order */
};

static int compare_items(const void *left, const void *right)
{
    const struct item *a = left;
    const struct item *b = right;
    int order = a->rank != b->rank ? (int)a->rank - (int)b->rank : slice_compare(a->name, b->name);
    if (order == 0 && a->rank != RANK_FIELD)
        order = slice_compare(a->descriptor, b->descriptor);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

static void write_text(struct buffer *out, struct slice text)
{
    buffer_u2(out, text.size);
    buffer_append(out, text);
}

/* Reflection gives a nested class the modifiers of its InnerClasses entry. */
static unsigned class_modifiers(const struct class_file *file)
{
    const struct attribute *nested = attributes_find(&file->attributes, &file->pool, SLICE("InnerClasses"));
    if (!nested)
        return file->access;
    struct reader reader = attribute_reader(nested, file->job);
    for (unsigned count = read_u2(&reader); count > 0; count--) {
        const uint8_t *entry = reader_take(&reader, 8);
        if (slice_equals(pool_class(&file->pool, load_u2(entry)), file->name))
            return load_u2(entry + 6);
    }
    return file->access;
}

static size_t list_items(const struct class_file *file, struct arena *arena, struct item *items)
{
    size_t count = 0;
    for (size_t i = 0; i < file->interfaces.size / 2; i++)
        items[count++] =
            (struct item){RANK_INTERFACE, class_name_dotted(arena, class_file_interface(file, i)), SLICE(""), 0, i};
    for (size_t i = 0; i < file->fields.count; i++) {
        const struct member *field = &file->fields.items[i];
        if (!(field->access & ACC_PRIVATE) || !(field->access & (ACC_STATIC | ACC_TRANSIENT)))
            items[count++] =
                (struct item){RANK_FIELD, pool_utf8(&file->pool, field->name),
                              pool_utf8(&file->pool, field->descriptor), field->access & FIELD_MODIFIERS, i};
    }
    for (size_t i = 0; i < file->methods.count; i++) {
        const struct member *method = &file->methods.items[i];
        struct slice name = pool_utf8(&file->pool, method->name);
        if (slice_equals(name, SLICE("<clinit>")))
            items[count++] = (struct item){RANK_INITIALISER, name, SLICE("()V"), ACC_STATIC, i};
        else if (!(method->access & ACC_PRIVATE))
            items[count++] =
                (struct item){slice_equals(name, SLICE("<init>")) ? RANK_CONSTRUCTOR : RANK_METHOD, name,
                              pool_utf8(&file->pool, method->descriptor), method->access & METHOD_MODIFIERS, i};
    }
    return count;
}

static uint64_t default_serial_version(const struct class_file *file)
{
    struct arena *arena = &file->job->method_arena;
    struct item *items =
        ARENA_NEW(arena, struct item, file->interfaces.size / 2 + file->fields.count + file->methods.count);
    size_t count = list_items(file, arena, items);
    qsort(items, count, sizeof *items, compare_items);

    struct buffer stream = {.arena = arena};
    write_text(&stream, class_name_dotted(arena, file->name));
    buffer_u4(&stream, class_modifiers(file) & CLASS_MODIFIERS);
    for (const struct item *item = items; item < items + count; item++) {
        write_text(&stream, item->name);
        if (item->rank == RANK_INTERFACE)
            continue;
        buffer_u4(&stream, item->modifiers);
        write_text(&stream, item->rank == RANK_FIELD ? item->descriptor : class_name_dotted(arena, item->descriptor));
    }
    uint8_t digest[SHA1_SIZE];
    sha1(buffer_slice(&stream), digest);
    uint64_t version = 0;
    for (size_t i = 8; i-- > 0;)
        version = version << 8 | digest[i];
    return version;
}

/* A supertype that cannot be found may be Serializable. Enums and records have no version that counts. */
static bool may_be_serializable(const struct survey *survey)
{
    hierarchy_link(survey->hierarchy, survey->node);
    bool is_in_doubt = survey->node->missing != NULL;
    for (const struct class_node *class = survey->node; class; class = class->super) {
        if (slice_equals(class->name, SLICE("java/lang/Enum")) || slice_equals(class->name, SLICE("java/lang/Record")))
            return false;
        is_in_doubt |= !class->summary;
    }
    return is_in_doubt || class_implements(survey->node, SLICE("java/io/Serializable"));
}

/* Serialisation reads it with Field.getLong(), which widens. */
static bool counts_as_version(const struct pool *pool, const struct member *field)
{
    struct slice type = pool_utf8(pool, field->descriptor);
    return (field->access & ACC_STATIC) && (field->access & ACC_FINAL) && type.size == 1 && strchr("JISCB", type.at[0]);
}

/* The field has the name that a pinned version needs, and may be part of the stored form, so it cannot make way. */
static void refuse_ignored_version(const struct survey *survey)
{
    struct job *job = survey->job;
    struct place place = summary_place(job, survey->summary, 0);
    job_report(job, SEVERITY_ERROR, place, "the serialVersionUID of '%s' is not a static final long",
               wording_full_class(job, survey->summary->name));
    job_report(job, SEVERITY_NOTE, place,
               "Java ignores it and hashes the class's members, so stored objects would not load after weaving");
    job_report(job, SEVERITY_HELP, place,
               "declare 'private static final long serialVersionUID = %" PRId64 "L', the version that it has now",
               (int64_t)default_serial_version(survey->file));
}

static const struct member *version_field(const struct class_file *file)
{
    for (size_t i = 0; i < file->fields.count; i++)
        if (slice_equals(pool_utf8(&file->pool, file->fields.items[i].name), SLICE("serialVersionUID")))
            return &file->fields.items[i];
    return NULL;
}

void pin_serial_version(const struct survey *survey)
{
    struct class_file *file = survey->file;
    const struct member *declared = version_field(file);
    if ((file->access & ACC_INTERFACE) || (declared && counts_as_version(&file->pool, declared)) ||
        !may_be_serializable(survey))
        return;
    if (declared)
        refuse_ignored_version(survey);
    else
        add_constant_field(file, ACC_PRIVATE, SLICE("serialVersionUID"), SLICE("J"),
                           pool_add_long(&file->pool, default_serial_version(file)));
}

int64_t serial_version_of(const struct class_file *file)
{
    const struct pool *pool = &file->pool;
    const struct member *field = version_field(file);
    if (!field || !counts_as_version(pool, field))
        return (int64_t)default_serial_version(file);
    const struct attribute *constant = attributes_find(&field->attributes, pool, SLICE("ConstantValue"));
    unsigned index = constant && constant->bytes.size == 2 ? load_u2((const uint8_t *)constant->bytes.at) : 0;
    const uint8_t *bytes = pool_tag(pool, index) == CONSTANT_LONG ? pool_entry(pool, index, CONSTANT_LONG) : NULL;
    return bytes ? (int64_t)((uint64_t)load_u4(bytes) << 32 | load_u4(bytes + 4)) : 0;
}
