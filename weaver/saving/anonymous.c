#include "weaver/saving/anonymous.h"

#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/assemble/assembler.h"
#include "weaver/saving/code_hash.h"

#define OUTPUT "java/io/ObjectOutputStream"
#define INPUT "java/io/ObjectInputStream"
#define WRITE_TYPE "(L" OUTPUT ";)V"
#define READ_TYPE "(L" INPUT ";)V"

/* A continuation's frames have hashes of their own. */
static bool needs_hooks(const struct survey *survey)
{
    const struct class_summary *summary = survey->summary;
    struct hierarchy *hierarchy = survey->hierarchy;
    return compiler_numbered_class(summary->name) && summary->language == LANGUAGE_JAVA &&
           summary->woven_for == RUNTIME_NONE && hierarchy->runtime == RUNTIME_WEFT &&
           !(summary->access & (ACC_SYNTHETIC | ACC_ENUM | ACC_INTERFACE)) &&
           lies_in_pausable_class(hierarchy, summary->name) && class_is_serializable(hierarchy, summary->name) &&
           !class_implements(survey->node, SLICE("java/io/Externalizable")) &&
           !class_extends(survey->node, SLICE(CONTINUATION)) &&
           !summary_method(summary, method_key(SLICE("writeObject"), SLICE(WRITE_TYPE))) &&
           !summary_method(summary, method_key(SLICE("readObject"), SLICE(READ_TYPE))) &&
           can_call_weft_runtime(hierarchy);
}

static void add_hook(struct class_file *file, struct type_table *types, uint32_t hash, bool writes)
{
    static const struct member_ref DEFAULTS[] = {MEMBER_REF(CONSTANT_METHOD, INPUT, "defaultReadObject", "()V"),
                                                 MEMBER_REF(CONSTANT_METHOD, OUTPUT, "defaultWriteObject", "()V")};
    static const struct member_ref HASHES[] = {
        MEMBER_REF(CONSTANT_METHOD, "kilim/WeftSerialization", "readBody", "(" OBJECT_TYPE "Ljava/io/ObjectInput;I)V"),
        MEMBER_REF(CONSTANT_METHOD, OUTPUT, "writeInt", "(I)V")};
    struct assembler out;
    assembler_init(&out, types);
    emit_load(&out, TYPE_OBJECT, 1);
    emit_member(&out, OP_INVOKEVIRTUAL, &DEFAULTS[writes]);
    if (!writes)
        emit_load(&out, TYPE_OBJECT, 0);
    emit_load(&out, TYPE_OBJECT, 1);
    emit_indexed(&out, OP_LDC_W, pool_add_integer(&file->pool, hash));
    emit_member(&out, writes ? OP_INVOKEVIRTUAL : OP_INVOKESTATIC, &HASHES[writes]);
    emit_op(&out, OP_RETURN);
    out.max_stack = 3;
    assembler_attach(&out,
                     class_file_add_member(file, &file->methods, ACC_PRIVATE | ACC_SYNTHETIC,
                                           writes ? SLICE("writeObject") : SLICE("readObject"),
                                           writes ? SLICE(WRITE_TYPE) : SLICE(READ_TYPE)),
                     type_of_class_constant(types, file->this_class));
}

bool anonymous_add_hooks(const struct survey *survey)
{
    if (!needs_hooks(survey))
        return false;
    struct type_table types;
    struct bootstraps bootstraps = {0};
    type_table_init(&types, &survey->file->pool);
    bootstraps_read(&bootstraps, survey->file);
    struct neighbours neighbours = {survey->hierarchy,
                                    .own = {survey->summary, survey->file, &types, .bootstraps = &bootstraps}};
    uint32_t hash = code_hash_of_class(&neighbours, &neighbours.own);
    add_hook(survey->file, &types, hash, true);
    add_hook(survey->file, &types, hash, false);
    return true;
}
