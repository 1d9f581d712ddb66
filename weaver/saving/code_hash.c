#include "weaver/saving/code_hash.h"

#include "analysis/hierarchy/compilers.h"

/* A dynamic constant can name itself, and so can a lambda. */
enum { MAX_CONSTANT_DEPTH = 16, MAX_BODY_DEPTH = 32 };

/* What stands in a hash for a name that other methods have a say in. */
enum { MARK_BODY = 256, MARK_CLASS, MARK_ACCESSOR, MARK_SWITCH, MARK_TABLE };

struct hashing {
    struct neighbours *neighbours;
    struct neighbour *class;
    const struct pool *pool;
    unsigned body_depth;
    bool is_shallow;
    bool is_within; /* another method or a table, whose hash does not cover the tables that it reads */
    bool went_deep; /* it has met something that a shallow hash sees otherwise */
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

static uint64_t flow_hash(struct hashing *hashing, const struct flow *flow);

static uint64_t method_hash(const struct hashing *outer, struct neighbour *class, size_t index)
{
    if (!class->method_hashes)
        class->method_hashes = ARENA_NEW(&class->file->job->class_arena, uint64_t, class->summary->method_count);
    uint64_t *known = &class->method_hashes[index];
    if (*known != 0 || outer->body_depth == MAX_BODY_DEPTH ||
        (class->summary->methods[index].access & (ACC_ABSTRACT | ACC_NATIVE)))
        return *known;
    *known = MARK_BODY; /* for a body that leads back here */
    struct hashing inner = {outer->neighbours, class, &class->file->pool, .body_depth = outer->body_depth + 1,
                            .is_within = true};
    struct flow flow;
    flow_read(&flow, class->types, class->file, &class->file->methods.items[index]);
    *known = flow_hash(&inner, &flow);
    return *known;
}

/* A descriptor or a class's name, without the numbers of anonymous classes. */
static uint64_t add_type(struct hashing *hashing, uint64_t hash, struct slice text)
{
    struct slice kept = hashing->is_shallow ? text : without_class_numbers(&hashing->pool->job->method_arena, text);
    hashing->went_deep |= kept.size != text.size;
    return add_text(hash, kept);
}

static uint64_t anonymous_hash(const struct hashing *hashing, struct neighbour *class)
{
    const struct class_summary *summary = class->summary;
    struct hashing own = {hashing->neighbours, class, &class->file->pool, .body_depth = hashing->body_depth};
    uint64_t hash = add_type(&own, MARK_CLASS, summary->super_name);
    for (size_t i = 0; i < summary->interface_count; i++)
        hash = add_text(hash, summary->interfaces[i]);
    for (size_t i = 0; i < summary->method_count; i++) {
        struct slice name = pool_utf8(own.pool, class->file->methods.items[i].name);
        if (!(summary->methods[i].access & ACC_SYNTHETIC))
            hash = add(add_text(hash, name), method_hash(hashing, class, i));
    }
    return hash;
}

/* A stream knows an anonymous class by its number, so that counts if the class is serialisable. */
static uint64_t add_class(struct hashing *hashing, uint64_t hash, struct slice name)
{
    struct neighbour *class = hashing->is_shallow ? NULL : neighbour_made_by(hashing->neighbours, hashing->class, name);
    if (!class)
        return add_type(hashing, hash, name);
    hashing->went_deep = true;
    hash = add(hash, anonymous_hash(hashing, class));
    return class_is_serializable(hashing->neighbours->hierarchy, name) ? add_text(hash, name) : hash;
}

static uint64_t add_insn(struct hashing *hashing, const struct flow *flow, uint64_t hash, uint32_t index);

/* Whether it makes a lambda or an anonymous object, whose code reads otherwise once its class is woven. */
static bool may_be_woven(const struct pool *pool, const struct insn *insn)
{
    return insn->op == OP_INVOKEDYNAMIC ||
           (insn->op == OP_NEW && compiler_numbered_class(pool_class(pool, (unsigned)insn->operand))) ||
           (insn->op == OP_INVOKESPECIAL && compiler_numbered_class(pool_member(pool, (unsigned)insn->operand).owner));
}

/* 0 unless the field is a table. */
static uint64_t table_hash(const struct hashing *outer, struct member_ref field)
{
    struct table table;
    if (!table_find(outer->neighbours, field, &table))
        return 0;
    struct hashing inner = {outer->neighbours, table.class, &table.class->file->pool, outer->body_depth + 1,
                            .is_within = true};
    uint64_t hash = MARK_TABLE;
    for (size_t i = 0; i < table.insns.count; i++) {
        const struct insn *insn = &table.flow.insns[table.insns.items[i]];
        bool is_bare = OPCODES[insn->op].operands >= OPERANDS_LOCAL ||
                       (table.class != &outer->neighbours->own && may_be_woven(inner.pool, insn));
        hash = is_bare ? add(hash, insn->op) : add_insn(&inner, &table.flow, hash, table.insns.items[i]);
    }
    return hash | 1;
}

static uint64_t add_names(struct hashing *hashing, uint64_t hash, struct member_ref member)
{
    return add_type(hashing, add_text(add_class(hashing, hash, member.owner), member.name), member.descriptor);
}

static uint64_t add_member(struct hashing *hashing, uint64_t hash, struct member_ref member)
{
    if (hashing->is_shallow)
        return add_names(hashing, hash, member);
    struct access access;
    int body = is_lambda_name(member.name) ? neighbour_method(hashing->class, member) : NO_METHOD;
    if (body != NO_METHOD)
        hash = add(add(hash, MARK_BODY), method_hash(hashing, hashing->class, (size_t)body));
    else if (is_switch_map(member.name))
        hash = add(hash, MARK_SWITCH);
    else if (neighbour_access(hashing->neighbours, member, &access))
        hash = add_names(hashing, add(add(hash, MARK_ACCESSOR), access.ops), access.member);
    else
        return add_names(hashing, hash, member);
    hashing->went_deep = true;
    return hash;
}

static uint64_t constant_hash(struct hashing *hashing, unsigned index, unsigned depth);

static uint64_t add_bootstrap(struct hashing *hashing, uint64_t hash, unsigned number, unsigned depth)
{
    struct job *job = hashing->pool->job;
    if (number >= hashing->class->bootstraps->count)
        job_fail(job, "bootstrap method %u is missing", number);
    struct slice entry = hashing->class->bootstraps->items[number];
    hash = add(hash, constant_hash(hashing, load_u2((const uint8_t *)entry.at), depth));
    for (size_t i = 0; i < load_u2((const uint8_t *)entry.at + 2); i++)
        hash = add(hash, constant_hash(hashing, bootstrap_argument(job, entry, i), depth));
    return hash;
}

static uint64_t handle_hash(struct hashing *hashing, const uint8_t *entry)
{
    struct member_ref target = pool_member(hashing->pool, load_u2(entry + 1));
    bool is_lambda = is_lambda_name(target.name);
    hashing->went_deep |= is_lambda;
    if (is_lambda && hashing->is_shallow)
        target.name = SLICE("");
    return add_member(hashing, add(CONSTANT_METHOD_HANDLE, is_lambda ? 0 : entry[0]), target);
}

static uint64_t compute_constant_hash(struct hashing *hashing, unsigned index, unsigned depth)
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
        return add_class(hashing, tag, pool_text(pool, index, tag));
    case CONSTANT_STRING:
        return add_text(tag, pool_text(pool, index, tag));
    case CONSTANT_METHOD_TYPE:
        return add_type(hashing, tag, pool_text(pool, index, tag));
    case CONSTANT_METHOD_HANDLE:
        return handle_hash(hashing, entry);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        if (depth == MAX_CONSTANT_DEPTH)
            return tag;
        return add_bootstrap(hashing, add_names(hashing, tag, pool_member(pool, index)), load_u2(entry), depth + 1);
    default:
        return add_member(hashing, tag, pool_member(pool, index));
    }
}

static uint64_t known_table_hash(struct hashing *hashing, unsigned index)
{
    if (hashing->is_within || index >= hashing->pool->read_count)
        return 0;
    constant_hash(hashing, index, 0);
    struct constant_hashes *known = &hashing->class->constants[index];
    if (!known->knows_table)
        known->table = table_hash(hashing, pool_member(hashing->pool, index));
    known->knows_table = true;
    return known->table;
}

static uint64_t constant_hash(struct hashing *hashing, unsigned index, unsigned depth)
{
    struct neighbour *class = hashing->class;
    if (index >= hashing->pool->read_count)
        return compute_constant_hash(hashing, index, depth) | 1;
    if (!class->constants)
        class->constants = ARENA_NEW(&class->file->job->class_arena, struct constant_hashes, hashing->pool->read_count);
    struct constant_hashes *known = &class->constants[index];
    uint64_t *wanted = hashing->is_shallow ? &known->shallow : &known->deep;
    if (*wanted == 0) {
        struct hashing own = *hashing;
        own.went_deep = false;
        *wanted = compute_constant_hash(&own, index, depth) | 1;
        if (!own.went_deep && !own.is_shallow)
            known->shallow = known->deep;
    }
    hashing->went_deep |= known->shallow != known->deep;
    return *wanted;
}

/* The compiler chooses the instruction and the order of its cases by their numbers, so neither counts. */
static uint64_t add_labels(uint64_t hash, const struct switch_table *table, const struct slice *labels)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < table->count; i++)
        if (table->targets[i] != table->targets[table->count])
            sum += add(add_text(labels[i].size > 0 ? 0 : (uint32_t)table->keys[i], labels[i]), table->targets[i]);
    return add(add(add(hash, MARK_SWITCH), sum), table->targets[table->count]);
}

static uint64_t add_switch(struct hashing *hashing, const struct flow *flow, uint64_t hash, uint32_t index)
{
    const struct switch_table *table = &flow->switches.items[flow->insns[index].operand];
    const struct slice *labels = hashing->is_shallow ? NULL : switch_labels(hashing->neighbours, flow, index);
    hashing->went_deep |= labels != NULL;
    if (labels)
        return add_labels(hash, table, labels);
    hash = add(hash, flow->insns[index].op);
    for (size_t i = 0; i < table->count; i++)
        hash = add(add(hash, (uint32_t)table->keys[i]), table->targets[i]);
    return add(hash, table->targets[table->count]);
}

static uint64_t add_insn(struct hashing *hashing, const struct flow *flow, uint64_t hash, uint32_t index)
{
    struct insn insn = flow->insns[index];
    if (OPCODES[insn.op].operands == OPERANDS_SWITCH)
        return add_switch(hashing, flow, hash, index);
    uint64_t table =
        insn.op == OP_GETSTATIC && !hashing->is_shallow ? known_table_hash(hashing, (unsigned)insn.operand) : 0;
    hashing->went_deep |= table != 0;
    hash = add(hash, insn.op ^ table);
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
    default:
        return add(hash, (uint32_t)insn.operand);
    }
}

static uint64_t flow_hash(struct hashing *hashing, const struct flow *flow)
{
    uint64_t hash = add_type(hashing, flow->is_static, pool_utf8(hashing->pool, flow->method->descriptor));
    for (uint32_t i = 0; i < flow->insn_count; i++)
        hash = add_insn(hashing, flow, hash, i);
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        hash = add(add(add(hash, handler->start), handler->end), handler->target);
        hash = add(hash, handler->catch_type ? constant_hash(hashing, handler->catch_type, 0) : 0);
    }
    return add(hash, flow->insn_count);
}

static struct hashing hashing_of(struct neighbours *neighbours)
{
    return (struct hashing){neighbours, &neighbours->own, .pool = &neighbours->own.file->pool};
}

struct code_hashes code_hashes(struct neighbours *neighbours, const struct flow *flow)
{
    struct hashing hashing = hashing_of(neighbours);
    uint32_t deep = (uint32_t)flow_hash(&hashing, flow);
    hashing.is_shallow = true;
    return (struct code_hashes){deep, hashing.went_deep ? (uint32_t)flow_hash(&hashing, flow) : deep};
}

uint32_t code_hash_of_method(struct neighbours *neighbours, size_t index)
{
    struct hashing hashing = hashing_of(neighbours);
    return (uint32_t)method_hash(&hashing, &neighbours->own, index);
}

uint32_t code_hash_of_class(struct neighbours *neighbours, struct neighbour *anonymous)
{
    struct hashing hashing = hashing_of(neighbours);
    return (uint32_t)anonymous_hash(&hashing, anonymous);
}

uint32_t code_hash_of_table(struct neighbours *neighbours, unsigned field)
{
    struct hashing hashing = hashing_of(neighbours);
    return (uint32_t)known_table_hash(&hashing, field);
}

uint32_t code_hash_of_insn(struct neighbours *neighbours, const struct flow *flow, uint32_t index)
{
    struct hashing hashing = hashing_of(neighbours);
    return (uint32_t)add_insn(&hashing, flow, 0, index);
}
