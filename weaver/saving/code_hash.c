#include "weaver/saving/code_hash.h"

/* A dynamic constant can name itself. */
enum { MAX_CONSTANT_DEPTH = 16 };

struct hashing {
    struct code_hasher *hasher;
    const struct pool *pool;
};

static uint64_t add(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t add_text(uint64_t hash, struct slice text)
{
    uint64_t word = 0;
    for (size_t i = 0; i < text.size; i++) {
        word = word << 8 | (uint8_t)text.at[i];
        if (i % 8 == 7)
            hash = add(hash, word);
    }
    return add(add(hash, word), text.size);
}

/* Compilers number these through the whole class: javac's lambda$m$0, Kotlin's m$lambda$0 and Scala's $anonfun$m$1. */
static bool is_lambda_name(struct slice name)
{
    for (size_t i = 0; i < name.size; i++) {
        struct slice rest = slice_cut(name, i, name.size);
        if (slice_starts_with(rest, SLICE("$lambda")) || slice_starts_with(rest, SLICE("$anonfun$")))
            return true;
    }
    return slice_starts_with(name, SLICE("lambda$"));
}

static uint64_t add_member(uint64_t hash, struct member_ref member, bool with_name)
{
    return add_text(add_text(add_text(hash, member.owner), with_name ? member.name : SLICE("")), member.descriptor);
}

static uint64_t constant_hash(const struct hashing *hashing, unsigned index, unsigned depth);

static uint64_t add_bootstrap(const struct hashing *hashing, uint64_t hash, unsigned number, unsigned depth)
{
    struct job *job = hashing->pool->job;
    if (number >= hashing->hasher->bootstraps->count)
        job_fail(job, "bootstrap method %u is missing", number);
    struct slice entry = hashing->hasher->bootstraps->items[number];
    hash = add(hash, constant_hash(hashing, load_u2((const uint8_t *)entry.at), depth));
    for (size_t i = 0; i < load_u2((const uint8_t *)entry.at + 2); i++)
        hash = add(hash, constant_hash(hashing, bootstrap_argument(job, entry, i), depth));
    return hash;
}

static uint64_t compute_constant_hash(const struct hashing *hashing, unsigned index, unsigned depth)
{
    const struct pool *pool = hashing->pool;
    enum constant_tag tag = pool_tag(pool, index);
    const uint8_t *entry = pool_entry(pool, index, tag ? tag : CONSTANT_CLASS);
    switch (tag) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        return add_text(tag, (struct slice){(const char *)entry, pool_entry_size(entry - 1) - 1});
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
        return add_text(tag, pool_text(pool, index, tag));
    case CONSTANT_METHOD_HANDLE: {
        struct member_ref target = pool_member(pool, load_u2(entry + 1));
        bool is_lambda = is_lambda_name(target.name);
        return add_member(add(tag, is_lambda ? 0 : entry[0]), target, !is_lambda);
    }
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        if (depth == MAX_CONSTANT_DEPTH)
            return tag;
        return add_bootstrap(hashing, add_member(tag, pool_member(pool, index), true), load_u2(entry), depth + 1);
    default:
        return add_member(tag, pool_member(pool, index), true);
    }
}

static uint64_t constant_hash(const struct hashing *hashing, unsigned index, unsigned depth)
{
    if (index >= hashing->pool->read_count)
        return compute_constant_hash(hashing, index, depth) | 1;
    uint64_t *known = &hashing->hasher->constants[index];
    if (*known == 0)
        *known = compute_constant_hash(hashing, index, depth) | 1;
    return *known;
}

static uint64_t add_switch(uint64_t hash, const struct switch_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        hash = add(add(hash, (uint32_t)table->keys[i]), table->targets[i]);
    return add(hash, table->targets[table->count]);
}

static uint64_t add_insn(const struct hashing *hashing, const struct flow *flow, uint64_t hash, struct insn insn)
{
    hash = add(hash, insn.op);
    switch (OPCODES[insn.op].operands) {
    case OPERANDS_NONE:
        return hash;
    case OPERANDS_DIMENSIONS:
        return add(add(hash, (uint16_t)insn.extra), constant_hash(hashing, (unsigned)insn.operand, 0));
    case OPERANDS_CONSTANT8:
    case OPERANDS_CONSTANT:
    case OPERANDS_CALL:
        return add(hash, constant_hash(hashing, (unsigned)insn.operand, 0));
    case OPERANDS_INCREMENT:
        return add(add(hash, (uint16_t)insn.extra), (uint32_t)insn.operand);
    case OPERANDS_SWITCH:
        return add_switch(hash, &flow->switches.items[insn.operand]);
    default:
        return add(hash, (uint32_t)insn.operand);
    }
}

uint64_t code_hash(struct code_hasher *hasher, const struct flow *flow)
{
    const struct pool *pool = &flow->file->pool;
    struct hashing hashing = {hasher, pool};
    if (!hasher->constants)
        hasher->constants = ARENA_NEW(&flow->job->class_arena, uint64_t, pool->read_count);
    uint64_t hash = add_text(flow->is_static, pool_utf8(pool, flow->method->descriptor));
    for (size_t i = 0; i < flow->insn_count; i++)
        hash = add_insn(&hashing, flow, hash, flow->insns[i]);
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        hash = add(add(add(hash, handler->start), handler->end), handler->target);
        hash = add(hash, handler->catch_type ? constant_hash(&hashing, handler->catch_type, 0) : 0);
    }
    return add(hash, flow->insn_count);
}
