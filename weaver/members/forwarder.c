#include "weaver/members/forwarder.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/assembler.h"

/* An interface is initialised along with its implementations if it has a default method (JVMS 5.5). */
static bool default_method_would_change_initialisation(const struct survey *survey)
{
    const struct class_summary *summary = survey->summary;
    for (size_t i = 0; i < summary->method_count; i++)
        if (!(summary->methods[i].access & (ACC_ABSTRACT | ACC_STATIC)) &&
            !slice_starts_with(survey->methods[i].name, SLICE("<")))
            return false;
    return summary_method(summary, method_key(SLICE("<clinit>"), SLICE("()V"))) != NULL;
}

/* It is synthetic, so javac does not see it: abstract methods stay abstract and functional interfaces functional. */
void add_forwarder(struct survey *survey, struct type_table *types, const struct forwarder *forwarder)
{
    struct class_file *file = survey->file;
    bool in_interface = file->access & ACC_INTERFACE;
    bool is_abstract =
        in_interface && (file->major_version < VERSION_DEFAULT_METHODS ||
                         (!forwarder->overridden.method && default_method_would_change_initialisation(survey)));
    unsigned access =
        (forwarder->access & (ACC_VISIBILITY | ACC_STATIC)) | ACC_SYNTHETIC | (is_abstract ? ACC_ABSTRACT : 0);
    struct member *twin = class_file_add_member(file, &file->methods, access, forwarder->name,
                                                descriptor_to_twin(&survey->job->method_arena, forwarder->descriptor));
    if (is_abstract)
        return;

    /* A super call arrives here too, so only an abstract method is called virtually. */
    enum opcode op = access & ACC_STATIC ? OP_INVOKESTATIC : OP_INVOKESPECIAL;
    if (forwarder->access & ACC_ABSTRACT)
        op = in_interface ? OP_INVOKEINTERFACE : OP_INVOKEVIRTUAL;
    const struct signature *signature = signature_of(types, pool_add_utf8(&file->pool, forwarder->descriptor));
    struct assembler out;
    assembler_init(&out, types);
    unsigned slot = emit_parameters(&out, signature, op != OP_INVOKESTATIC);
    struct member_ref plain = {in_interface ? CONSTANT_INTERFACE_METHOD : CONSTANT_METHOD, file->name, forwarder->name,
                               forwarder->descriptor};
    emit_call(&out, op, pool_add_member(&file->pool, plain), slot);
    emit_return(&out, signature->result);
    out.max_stack = slot > 2 ? slot : 2;
    assembler_attach(&out, twin, type_of_class_constant(types, file->this_class));
}
