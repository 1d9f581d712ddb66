/* Checks the class-file code and the flow analysis against classes that javac wrote, which arrive on standard input,
 * each after its length. JAVA_HOME must be the JDK that they come from.
 *
 * - Reading and writing a class gives the same bytes, and so does decoding and assembling a method.
 * - Wherever control reaches a declared frame, the types that we stepped to are assignable to it.
 * - So are the types that we infer when the frames are ignored, as for an old class. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/class_path.h"
#include "flow/flow.h"
#include "weaver/assemble/assembler.h"

struct checker {
    struct class_path *path;
    struct hierarchy hierarchy;
    struct slice bytes;
    struct class_summary *summary;
    size_t classes, methods, frames, edges, failures;
};

static const struct class_summary *find(void *context, struct job *job, struct slice name)
{
    return class_path_find(job, context, name, 0);
}

/* As the verifier has it: any object will do for an interface. */
static bool is_subclass(struct flow *flow, struct slice from, struct slice to)
{
    const struct class_summary *wanted = hierarchy_find(flow->hierarchy, to)->summary;
    if (wanted && (wanted->access & ACC_INTERFACE))
        return true;
    struct class_node *node = hierarchy_find(flow->hierarchy, from.at[0] == '[' ? SLICE(OBJECT) : from);
    hierarchy_link(flow->hierarchy, node);
    while (node && !slice_equals(node->name, to))
        node = node->super;
    return node != NULL;
}

static bool is_assignable(struct flow *flow, vtype from, vtype to)
{
    if (from == to || to == TYPE_TOP || (from == TYPE_NULL && type_tag(to) == TYPE_OBJECT))
        return true;
    if (type_tag(from) != TYPE_OBJECT || type_tag(to) != TYPE_OBJECT)
        return false;
    if (type_name(flow->types, to).at[0] != '[')
        return is_subclass(flow, type_name(flow->types, from), type_name(flow->types, to));
    vtype element = type_element(flow->types, to);
    return element != TYPE_TOP && is_assignable(flow, type_element(flow->types, from), element);
}

/* `live` limits the check to those locals, unless it is null. */
static void check_state(struct flow *flow, const struct state *state, const struct block *block, const uint64_t *live)
{
    for (unsigned slot = 0; slot < flow->code.max_locals + state->depth; slot++)
        if ((!live || slot >= flow->code.max_locals || live_has(live, slot)) &&
            !is_assignable(flow, state->slots[slot].type, block->entry.slots[slot].type))
            flow_fail(flow, "has the wrong %s type in slot %u at offset %u", live ? "inferred" : "stepped", slot,
                      flow->insns[block->first].offset);
}

static void check_edges(struct checker *checker, struct flow *flow, const struct block *block, struct state *state)
{
    state_copy(flow, state, &block->entry);
    for (uint32_t index = block->first; index < block->end; index++) {
        for (size_t i = 0; i < block->handlers.count; i++, checker->edges++)
            check_state(flow, &(struct state){.slots = state->slots}, flow_handler_block(flow, block, i), NULL);
        state_step(flow, state, index);
    }
    for (size_t i = 0; i < block->successors.count; i++) {
        const struct block *next = &flow->blocks[block->successors.items[i]];
        check_state(flow, state, next, NULL);
        checker->edges += next->frame != NULL;
    }
}

static void check_inference(struct flow *framed)
{
    struct class_file old = *framed->file;
    old.major_version = VERSION_FRAMES - 1;
    struct flow inferred;
    flow_analyse(&inferred, framed->hierarchy, framed->types, &old, framed->method);
    for (size_t i = 0; i < inferred.block_count; i++) {
        const struct block *block = &inferred.blocks[i];
        const struct block *declared = flow_block_at(framed, block->first);
        if (block->entry.slots && declared->frame)
            check_state(framed, &block->entry, declared, block->live);
    }
}

/* Code that was written with longer forms than it needs comes out shorter. */
static void check_assembly(struct flow *flow)
{
    struct assembler out;
    assembler_init(&out, flow->types);
    do {
        assembler_restart(&out);
        labels_new(&out, flow->insn_count);
        for (uint32_t index = 0; index < flow->insn_count; index++) {
            const struct insn *insn = &flow->insns[index];
            label_place(&out, index);
            if (opcode_has_target(insn->op))
                emit_branch(&out, insn->op, (label)insn->operand);
            else if (OPCODES[insn->op].control == CONTROL_SWITCH)
                emit_switch(&out, insn->op, &flow->switches.items[insn->operand], 0);
            else
                emit_insn(&out, *insn);
        }
    } while (!assembler_resolve(&out));
    bool has_long_form = false;
    for (const struct insn *insn = flow->insns; insn < flow->insns + flow->insn_count; insn++) {
        uint8_t written = (uint8_t)flow->code.bytes.at[insn->offset];
        has_long_form |= written == OP_GOTO_W || (written == OP_LDC_W && insn->operand <= UINT8_MAX) ||
                         (OPCODES[written].operands == OPERANDS_LOCAL && insn->operand < 4);
    }
    if (has_long_form ? out.code.size > flow->code.bytes.size
                      : !slice_equals(buffer_slice(&out.code), flow->code.bytes))
        flow_fail(flow, "assembles to other bytes");
}

static void check_class(struct job *job, void *context)
{
    static const struct origin ORIGIN = {.path = "the JDK"};
    struct checker *checker = context;
    struct class_file file;
    class_file_read(&file, job, checker->bytes);
    job->input = arena_text(&job->class_arena, file.name);
    if (!slice_equals(class_file_write(&file), checker->bytes))
        job_fail(job, "is written back with other bytes");
    checker->summary = summary_read(job, checker->bytes, &ORIGIN);
    hierarchy_focus(&checker->hierarchy, checker->summary);
    struct type_table types;
    type_table_init(&types, &file.pool);
    for (size_t i = 0; i < file.methods.count; i++) {
        if (file.methods.items[i].access & (ACC_ABSTRACT | ACC_NATIVE))
            continue;
        struct flow flow;
        arena_reset(&job->method_arena);
        flow_analyse(&flow, &checker->hierarchy, &types, &file, &file.methods.items[i]);
        struct state state = state_new(&flow);
        for (size_t j = 0; j < flow.block_count; j++)
            if (flow.blocks[j].entry.slots)
                check_edges(checker, &flow, &flow.blocks[j], &state);
        check_inference(&flow);
        if (!flow.has_subroutines) /* those are copied as they are decoded */
            check_assembly(&flow);
        checker->methods++;
        checker->frames += flow.frames.count;
    }
}

static void open_jdk(struct job *job, void *context)
{
    struct checker *checker = context;
    checker->path = class_path_new(job, getenv("JAVA_HOME"), NULL);
    checker->hierarchy = (struct hierarchy){.job = job, .source = {.find = find, .context = checker->path}};
}

int main(void)
{
    static char bytes[8 << 20];
    struct checker checker = {0};
    struct job job;
    job_init(&job);
    if (!job_try(&job, open_jdk, &checker))
        return 1;
    for (uint8_t length[4]; fread(length, sizeof length, 1, stdin) == 1; checker.classes++) {
        checker.bytes = (struct slice){bytes, load_u4(length)};
        if (checker.bytes.size > sizeof bytes || fread(bytes, checker.bytes.size, 1, stdin) != 1)
            return 1;
        job_begin(&job, "a class");
        checker.summary = NULL;
        if (!job_try(&job, check_class, &checker) && checker.failures++ < 20)
            printf("%s: %s\n", job.input, job.diagnostics->message);
        free(checker.summary);
    }
    printf("%zu classes, %zu methods, %zu frames, %zu edges, %zu failures\n", checker.classes, checker.methods,
           checker.frames, checker.edges, checker.failures);
    hierarchy_release(&checker.hierarchy);
    class_path_free(checker.path);
    job_release(&job);
    return checker.failures > 0 || checker.frames == 0;
}
