#include "weaver/members/twin_signature.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/survey/rivals.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/assemble/assembler.h"

#define BOUND(argument) ":Ljava/util/Set<" argument ">;"

/* A class name may hold characters that mean something else in a signature. */
static bool fits_signature(struct slice text)
{
    return !memchr(text.at, '<', text.size) && !memchr(text.at, '>', text.size) && !memchr(text.at, ':', text.size);
}

static void set_signature(struct pool *pool, struct member *method, struct slice signature)
{
    uint8_t *index = ARENA_NEW(&pool->job->class_arena, uint8_t, 2);
    store_u2(index, pool_add_utf8(pool, signature));
    attributes_add(&method->attributes, pool, SLICE("Signature"), (struct slice){(const char *)index, 2});
}

/* Nothing calls it. Its signature, which javac goes by, is the twin's erasure. Its descriptor has one more parameter:
 * Byte Buddy then goes by that, and does not take it for the twin. */
static void add_namesake(struct survey *survey, struct type_table *types, struct slice name, struct slice erasure)
{
    struct class_file *file = survey->file;
    size_t end = erasure.size - method_type_parse(&survey->job->method_arena, erasure).result.size - 1;
    struct slice descriptor = SLICE_JOIN(&survey->job->class_arena, slice_cut(erasure, 0, end), SLICE("Z"),
                                         slice_cut(erasure, end, erasure.size));
    if (!fits_signature(erasure) || summary_method(survey->summary, method_key(name, descriptor)))
        return;
    struct member *method = class_file_add_member(file, &file->methods, ACC_PRIVATE | ACC_STATIC, name, descriptor);
    struct assembler out;
    assembler_init(&out, types);
    emit_op(&out, OP_ACONST_NULL);
    emit_op(&out, OP_ATHROW);
    out.max_stack = 1;
    out.max_locals = signature_of(types, method->descriptor)->slots;
    assembler_attach(&out, method, type_of_class_constant(types, file->this_class));
    set_signature(&file->pool, method, erasure);
}

void add_twin_signature(struct survey *survey, struct type_table *types, struct member *twin)
{
    struct class_file *file = survey->file;
    struct arena *arena = &survey->job->class_arena;
    struct slice descriptor = pool_utf8(&file->pool, twin->descriptor);
    /* No program is compiled against the unwoven runtime, and Kilim's programs call its twins. */
    if ((twin->access & (ACC_PRIVATE | ACC_SYNTHETIC)) || file->major_version < VERSION_GENERICS ||
        !fits_signature(descriptor) || !fits_signature(file->name) || is_part_of_runtime(survey->hierarchy))
        return;
    bool is_default = (file->access & ACC_INTERFACE) && !(twin->access & ACC_STATIC);
    struct slice name = pool_utf8(&file->pool, twin->name);
    bool is_rivalled = twin_has_rival(survey, name, descriptor);
    if (!is_default && !is_rivalled)
        return;
    struct slice signature = SLICE_JOIN(
        arena, SLICE("<TWIN:"),
        is_default ? SLICE_JOIN(arena, SLICE(":Ljava/util/Set<L"), file->name, SLICE(";>;")) : SLICE(BOUND("[I")),
        is_rivalled ? SLICE(BOUND("[J")) : SLICE(""), SLICE(">"), descriptor);
    set_signature(&file->pool, twin, signature);
    if (is_default)
        add_namesake(survey, types, name, descriptor);
}

void hide_inherited_twins(struct survey *survey, struct type_table *types)
{
    for (size_t i = 0; i < survey->rivalled_twins.count; i++)
        add_namesake(survey, types, survey->rivalled_twins.items[i].name, survey->rivalled_twins.items[i].descriptor);
}
