#include "weaver/saving/references.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/assembler.h"
#include "weaver/saving/neighbours.h"

/* Each takes at most 12 bytes of the method. */
enum { MOST_REFERENCES = 5000 };

static unsigned add(struct references *references, struct reference wanted)
{
    for (unsigned i = 0; i < references->all.count; i++) {
        const struct insn *known = &references->all.items[i].insn;
        if (known->op == wanted.insn.op && known->operand == wanted.insn.operand)
            return i;
    }
    struct job *job = references->survey->job;
    if (references->all.count == MOST_REFERENCES)
        job_fail(job, "it pauses with more than %d static fields and classes in hand: split it", MOST_REFERENCES);
    *LIST_ADD(&job->class_arena, references->all) = wanted;
    return (unsigned)references->all.count - 1;
}

static bool holds_constant(struct hierarchy *hierarchy, struct member_ref field)
{
    if (slice_equals(field.descriptor, SLICE("Ljava/lang/String;")))
        return true;
    if (field.descriptor.at[0] != 'L' || !slice_equals(field_type_class(field.descriptor), field.owner))
        return false;
    const struct class_summary *owner = hierarchy_find(hierarchy, field.owner)->summary;
    return owner && (owner->access & ACC_ENUM);
}

/* The field that a method stands for, or nothing. The JDK's fields have no lasting names. */
static struct slice field_behind(struct hierarchy *hierarchy, struct member_ref callee)
{
    if (slice_starts_with(callee.owner, SLICE("java/")))
        return SLICE("");
    const struct method_summary *method =
        resolve_declaration(hierarchy, callee.owner, method_key(callee.name, callee.descriptor)).declaration.method;
    return method && method->text && method->text->role == ROLE_GETTER ? method->text->name : SLICE("");
}

int reference_to_static(struct references *references, const struct flow *flow, struct value value)
{
    if (type_tag(value.type) != TYPE_OBJECT || value.id < ID_INSN || value.id >= ID_MERGE)
        return NO_REFERENCE;
    struct reference reference = {.insn = flow->insns[value.id - ID_INSN]};
    if (reference.insn.op != OP_GETSTATIC && reference.insn.op != OP_INVOKESTATIC)
        return NO_REFERENCE;
    struct member_ref member = pool_member(&flow->file->pool, (unsigned)reference.insn.operand);
    if (is_switch_map(member.name)) /* its class has only a number */
        reference.name = member.name;
    else if (reference.insn.op == OP_INVOKESTATIC && slice_starts_with(member.descriptor, SLICE("()")))
        reference.name = field_behind(flow->hierarchy, member);
    else if (reference.insn.op == OP_GETSTATIC && !holds_constant(flow->hierarchy, member))
        reference.name = SLICE_JOIN(&flow->job->class_arena, member.owner, SLICE("."), member.name);
    return reference.name.size == 0 ? NO_REFERENCE : (int)add(references, reference);
}

bool references_have_static(const struct references *references, struct slice name)
{
    for (size_t i = 0; i < references->all.count; i++)
        if (slice_equals(references->all.items[i].name, name))
            return true;
    return false;
}

void references_keep_static(struct references *references, unsigned field)
{
    struct member_ref member = pool_member(&references->survey->file->pool, field);
    add(references, (struct reference){{.op = OP_GETSTATIC, .operand = (int32_t)field},
                                       .name = SLICE_JOIN(&references->survey->job->class_arena, member.owner,
                                                          SLICE("."), member.name)});
}

unsigned reference_to_class(struct references *references, struct insn ldc)
{
    return add(references, (struct reference){.insn = ldc, .name = SLICE("")});
}

unsigned reference_to_state(struct references *references, struct state_use *state)
{
    int32_t class = (int32_t)state_class_index(&references->survey->file->pool, state);
    return add(references,
               (struct reference){.insn = {.op = OP_NEW, .operand = class}, .name = SLICE(""), .state = state});
}

static void emit_reference(struct assembler *out, const struct reference *reference)
{
    emit_insn(out, reference->insn);
    if (reference->state) {
        emit_op(out, OP_DUP);
        emit_indexed(out, OP_INVOKESPECIAL, state_constructor_index(out->pool, reference->state));
    }
    emit_op(out, OP_ARETURN);
}

void references_attach(const struct references *references, struct type_table *types)
{
    struct class_file *file = references->survey->file;
    size_t count = references->all.count;
    if (count == 0)
        return;
    struct assembler out;
    assembler_init(&out, types);
    label cases = labels_new(&out, count);
    int32_t *keys = ARENA_NEW(out.arena, int32_t, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = (int32_t)i;
    if (count > 1) {
        emit_load(&out, TYPE_INT, 0);
        emit_switch(&out, OP_TABLESWITCH, &(struct switch_table){count - 1, keys, (uint32_t *)keys}, cases);
    }
    for (size_t i = 0; i < count; i++) {
        label_place(&out, cases + (label)i);
        if (count > 1)
            emit_frame(&out, &(vtype){TYPE_INT}, 1, NULL, 0);
        emit_reference(&out, &references->all.items[i]);
    }
    out.max_stack = 2;
    assembler_attach(&out,
                     class_file_add_member(file, &file->methods, ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
                                           SLICE(TABLE_NAME), SLICE("(I)" OBJECT_TYPE)),
                     type_of_class_constant(types, file->this_class));
}
