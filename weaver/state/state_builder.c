#include "weaver/state/state_builder.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/assemble/assembler.h"
#include "weaver/members/marks.h"

struct builder {
    struct class_file file;
    struct type_table types;
    struct state_use use;
    struct assembler out;
};

static struct assembler *start_method(struct builder *builder)
{
    assembler_init(&builder->out, &builder->types);
    builder->out.max_stack = STACK_THAT_C1_LEAVES_OUT;
    return &builder->out;
}

static void end_method(struct builder *builder, unsigned access, struct slice name, struct slice descriptor)
{
    struct member *method = class_file_add_member(&builder->file, &builder->file.methods, access, name, descriptor);
    assembler_attach(&builder->out, method, type_of_class(&builder->types, builder->use.name));
}

static void add_constructor(struct builder *builder)
{
    static const struct member_ref SUPER = MEMBER_REF(CONSTANT_METHOD, STATE, "<init>", "()V");
    struct assembler *out = start_method(builder);
    emit_op(out, OP_ALOAD_0);
    emit_member(out, OP_INVOKESPECIAL, &SUPER);
    emit_op(out, OP_RETURN);
    end_method(builder, ACC_PUBLIC, SUPER.name, SUPER.descriptor);
}

static void add_claim(struct builder *builder)
{
    static const struct member_ref CLAIM = MEMBER_REF(CONSTANT_METHOD, FIBER, "claim", "()" STATE_TYPE);
    static const struct member_ref ADOPT = MEMBER_REF(CONSTANT_METHOD, FIBER, "adopt", "(" STATE_TYPE ")V");
    struct assembler *out = start_method(builder);
    unsigned class = state_class_index(out->pool, &builder->use);
    label fits = labels_new(out, 1);
    emit_op(out, OP_ALOAD_0);
    emit_member(out, OP_INVOKEVIRTUAL, &CLAIM); /* old */
    emit_op(out, OP_DUP);
    emit_indexed(out, OP_INSTANCEOF, class);
    emit_branch(out, OP_IFNE, fits); /* old */
    emit_op(out, OP_ALOAD_0);
    emit_indexed(out, OP_NEW, class);
    emit_op(out, OP_DUP_X1); /* old, new, fiber, new */
    emit_op(out, OP_DUP);
    emit_indexed(out, OP_INVOKESPECIAL, state_constructor_index(out->pool, &builder->use));
    emit_member(out, OP_INVOKEVIRTUAL, &ADOPT); /* old, new */
    emit_op(out, OP_ARETURN);
    label_place(out, fits);
    vtype fiber = type_of_class(out->types, SLICE(FIBER));
    vtype state = type_of_class(out->types, SLICE(STATE));
    emit_frame(out, &fiber, 1, &state, 1);
    emit_indexed(out, OP_CHECKCAST, class);
    emit_op(out, OP_ARETURN);
    struct member_ref ref = state_claim_ref(out->pool, &builder->use);
    end_method(builder, ACC_PUBLIC | ACC_STATIC, ref.name, ref.descriptor);
}

static void add_save(struct builder *builder)
{
    struct assembler *out = start_method(builder);
    emit_op(out, OP_ALOAD_0);
    emit_indexed(out, OP_INVOKESTATIC, state_claim_index(out->pool, &builder->use)); /* state */
    for (unsigned field = 0, slot = 2; field < builder->use.field_count; field++) {
        vtype type = type_of_field_type(out->types, shape_field_type(&builder->use.shape, field));
        emit_op(out, OP_DUP);
        emit_load(out, type, slot); /* state, state, value */
        emit_indexed(out, OP_PUTFIELD, state_field_index(out->pool, &builder->use, field));
        slot += type_slots(type);
    }
    emit_op(out, OP_DUP);
    emit_op(out, OP_ILOAD_1);
    emit_member(out, OP_PUTFIELD, &STATE_PC);
    emit_op(out, OP_ARETURN);
    struct member_ref ref = state_save_ref(out->pool, &builder->use);
    end_method(builder, ACC_PUBLIC | ACC_STATIC, ref.name, ref.descriptor);
}

static void add_old_save(struct builder *builder)
{
    struct assembler *out = start_method(builder);
    struct member_ref ref = state_old_save_ref(out->pool, &builder->use);
    out->max_stack += emit_parameters(out, signature_of(out->types, pool_add_utf8(out->pool, ref.descriptor)), false);
    emit_indexed(out, OP_INVOKESTATIC, state_save_index(out->pool, &builder->use));
    emit_op(out, OP_RETURN);
    end_method(builder, ACC_PUBLIC | ACC_STATIC, ref.name, ref.descriptor);
}

static void add_clear(struct builder *builder)
{
    struct assembler *out = start_method(builder);
    for (unsigned field = 0; field < builder->use.shape.counts[FIELD_OBJECT]; field++) {
        emit_op(out, OP_ALOAD_0);
        emit_op(out, OP_ACONST_NULL);
        emit_indexed(out, OP_PUTFIELD, state_field_index(out->pool, &builder->use, field));
    }
    emit_op(out, OP_RETURN);
    end_method(builder, ACC_PUBLIC, SLICE("clear"), SLICE("()V"));
}

struct slice state_class_build(struct job *job, enum runtime runtime, const struct state_use *state)
{
    struct builder builder = {.use = *state};
    struct class_file *file = &builder.file;
    builder.use.class_index = builder.use.save_index = 0;
    builder.use.field_indexes = ARENA_NEW(&job->class_arena, unsigned, state->field_count);
    class_file_init(file, job, ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, state->name, SLICE(STATE));
    type_table_init(&builder.types, &file->pool);
    for (unsigned field = 0; field < state->field_count; field++) {
        struct member_ref ref = state_field_ref(&file->pool, state, field);
        class_file_add_member(file, &file->fields, ACC_PUBLIC, ref.name, ref.descriptor);
    }
    add_constructor(&builder);
    if (runtime == RUNTIME_WEFT) {
        add_claim(&builder);
        if (state_has_save_method(state)) {
            add_save(&builder);
            add_old_save(&builder);
        }
        if (state->shape.counts[FIELD_OBJECT] > 0)
            add_clear(&builder);
    }
    mark_protocol(file, runtime);
    return class_file_write(file);
}
