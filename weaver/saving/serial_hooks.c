#include "weaver/saving/serial_hooks.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/assembler.h"

#define RUNTIME "kilim/WeftSerialization"
#define OUTPUT "java/io/ObjectOutputStream"
#define INPUT "java/io/ObjectInputStream"

/* Serialisation ignores a namesake that is not private, or that is not public if the class is Externalizable. */
struct hooks {
    struct member_ref write, read;
    unsigned access;
};

static const struct hooks SERIALIZABLE = {MEMBER_REF(CONSTANT_METHOD, "", "writeObject", "(L" OUTPUT ";)V"),
                                          MEMBER_REF(CONSTANT_METHOD, "", "readObject", "(L" INPUT ";)V"), ACC_PRIVATE};
static const struct hooks EXTERNALIZABLE = {
    MEMBER_REF(CONSTANT_METHOD, "", "writeExternal", "(Ljava/io/ObjectOutput;)V"),
    MEMBER_REF(CONSTANT_METHOD, "", "readExternal", "(Ljava/io/ObjectInput;)V"), ACC_PUBLIC};

static struct member *own_method(const struct class_file *file, const struct member_ref *hook)
{
    for (struct member *method = file->methods.items; method < file->methods.items + file->methods.count; method++)
        if (slice_equals(pool_utf8(&file->pool, method->name), hook->name) &&
            slice_equals(pool_utf8(&file->pool, method->descriptor), hook->descriptor))
            return method;
    return NULL;
}

static bool can_hook(const struct class_file *file, const struct member_ref *hook, unsigned access)
{
    const struct member *own = own_method(file, hook);
    return own ? (own->access & (ACC_VISIBILITY | ACC_STATIC | ACC_ABSTRACT | ACC_NATIVE)) == access
               : access == ACC_PRIVATE;
}

static const struct hooks *hooks_of(const struct survey *survey)
{
    return class_implements(survey->node, SLICE("java/io/Externalizable")) ? &EXTERNALIZABLE : &SERIALIZABLE;
}

bool serial_hooks_are_needed(const struct survey *survey)
{
    if (!survey->methods || survey->summary->woven_for != RUNTIME_NONE || survey->hierarchy->runtime != RUNTIME_WEFT ||
        !survey->node->may_pause)
        return false;
    hierarchy_link(survey->hierarchy, survey->node);
    return class_extends(survey->node, SLICE(CONTINUATION)) &&
           class_implements(survey->node, SLICE("java/io/Serializable")) &&
           can_hook(survey->file, &hooks_of(survey)->write, hooks_of(survey)->access) &&
           can_hook(survey->file, &hooks_of(survey)->read, hooks_of(survey)->access);
}

/* The class's own code moves to a private method, and its declaration stays for the hook. */
static void emit_body(struct assembler *out, struct class_file *file, const struct member_ref *hook,
                      const struct member_ref *default_body)
{
    struct member *own = own_method(file, hook);
    struct attribute *code = own ? attributes_find(&own->attributes, &file->pool, SLICE("Code")) : NULL;
    if (!code) {
        emit_load(out, TYPE_OBJECT, 1);
        emit_member(out, slice_equals(default_body->owner, SLICE(RUNTIME)) ? OP_INVOKESTATIC : OP_INVOKEVIRTUAL,
                    default_body);
        return;
    }
    struct member_ref ref = {CONSTANT_METHOD, file->name,
                             SLICE_JOIN(&file->job->class_arena, hook->name, SLICE("$own")), hook->descriptor};
    struct member *moved = class_file_add_member(file, &file->methods, ACC_PRIVATE, ref.name, ref.descriptor);
    attributes_add(&moved->attributes, &file->pool, SLICE("Code"), code->bytes);
    emit_load(out, TYPE_OBJECT, 0);
    emit_load(out, TYPE_OBJECT, 1);
    emit_call(out, OP_INVOKESPECIAL, pool_add_member(&file->pool, ref), 2);
}

static void finish_hook(struct assembler *out, struct class_file *file, const struct member_ref *hook)
{
    vtype this_type = type_of_class_constant(out->types, file->this_class);
    emit_op(out, OP_RETURN);
    out->max_stack = 4;
    struct member *own = own_method(file, hook);
    struct attribute *code = own ? attributes_find(&own->attributes, &file->pool, SLICE("Code")) : NULL;
    if (code)
        code->bytes = assembler_finish(out, own, this_type, NULL);
    else
        assembler_attach(
            out, class_file_add_member(file, &file->methods, ACC_PRIVATE | ACC_SYNTHETIC, hook->name, hook->descriptor),
            this_type);
}

/* Before Java 5, a class cannot name itself. The runtime takes null for any class. */
static void emit_own_class(struct assembler *out, const struct class_file *file)
{
    if (file->major_version < VERSION_CLASS_CONSTANTS)
        emit_op(out, OP_ACONST_NULL);
    else
        emit_indexed(out, OP_LDC_W, file->this_class);
}

static void add_write_hook(struct class_file *file, struct type_table *types, const struct member_ref *hook,
                           unsigned mark)
{
    static const struct member_ref DEFAULT = MEMBER_REF(CONSTANT_METHOD, OUTPUT, "defaultWriteObject", "()V");
    static const struct member_ref WRITES_STACK =
        MEMBER_REF(CONSTANT_METHOD, RUNTIME, "writesStack", "(Ljava/lang/Object;Ljava/lang/Class;)Z");
    static const struct member_ref WRITE_STACK =
        MEMBER_REF(CONSTANT_METHOD, RUNTIME, "writeStack", "(Ljava/lang/Object;Ljava/io/ObjectOutput;Z)V");
    struct assembler out;
    assembler_init(&out, types);
    emit_load(&out, TYPE_OBJECT, 0);
    emit_op(&out, OP_DUP);
    emit_own_class(&out, file);
    emit_member(&out, OP_INVOKESTATIC, &WRITES_STACK); /* this, follows */
    emit_indexed(&out, OP_PUTFIELD, mark);
    emit_body(&out, file, hook, &DEFAULT);
    emit_load(&out, TYPE_OBJECT, 0);
    emit_load(&out, TYPE_OBJECT, 1);
    emit_load(&out, TYPE_OBJECT, 0);
    emit_indexed(&out, OP_GETFIELD, mark); /* this, stream, follows */
    emit_member(&out, OP_INVOKESTATIC, &WRITE_STACK);
    finish_hook(&out, file, hook);
}

static void add_read_hook(struct class_file *file, struct type_table *types, const struct member_ref *hook,
                          unsigned mark)
{
    static const struct member_ref DEFAULT = MEMBER_REF(CONSTANT_METHOD, RUNTIME, "readFields", "(L" INPUT ";)V");
    static const struct member_ref READ_STACK = MEMBER_REF(
        CONSTANT_METHOD, RUNTIME, "readStack", "(Ljava/lang/Object;Ljava/io/ObjectInput;Ljava/lang/Class;Z)V");
    struct assembler out;
    assembler_init(&out, types);
    emit_body(&out, file, hook, &DEFAULT);
    emit_load(&out, TYPE_OBJECT, 0);
    emit_load(&out, TYPE_OBJECT, 1);
    emit_own_class(&out, file);
    emit_load(&out, TYPE_OBJECT, 0);
    emit_indexed(&out, OP_GETFIELD, mark); /* this, stream, class, follows */
    emit_member(&out, OP_INVOKESTATIC, &READ_STACK);
    finish_hook(&out, file, hook);
}

void serial_hooks_add(const struct survey *survey, struct type_table *types)
{
    struct class_file *file = survey->file;
    struct member_ref field = {CONSTANT_FIELD, file->name, SLICE("$stackFollows"), SLICE("Z")};
    class_file_add_member(file, &file->fields, ACC_PRIVATE | ACC_SYNTHETIC, field.name, field.descriptor);
    unsigned mark = pool_add_member(&file->pool, field);
    add_write_hook(file, types, &hooks_of(survey)->write, mark);
    add_read_hook(file, types, &hooks_of(survey)->read, mark);
}
