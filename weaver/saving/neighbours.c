#include "weaver/saving/neighbours.h"

#include "analysis/hierarchy/compilers.h"

static struct neighbour *find(struct neighbours *neighbours, struct slice name)
{
    if (slice_equals(name, neighbours->own.summary->name))
        return &neighbours->own;
    if (slice_starts_with(name, SLICE("java/")) || slice_starts_with(name, SLICE("[")))
        return NULL;
    const struct class_summary *summary = hierarchy_find(neighbours->hierarchy, name)->summary;
    if (!summary || summary->bytes.size == 0)
        return NULL;
    for (size_t i = 0; i < neighbours->others.count; i++)
        if (neighbours->others.items[i]->summary == summary)
            return neighbours->others.items[i];
    struct job *job = neighbours->hierarchy->job;
    struct class_file *file = ARENA_NEW(&job->class_arena, struct class_file, 1);
    struct type_table *types = ARENA_NEW(&job->class_arena, struct type_table, 1);
    struct bootstraps *bootstraps = ARENA_NEW(&job->class_arena, struct bootstraps, 1);
    class_file_read(file, job, summary->bytes);
    type_table_init(types, &file->pool);
    bootstraps_read(bootstraps, file);
    struct neighbour *class = ARENA_NEW(&job->class_arena, struct neighbour, 1);
    *class = (struct neighbour){summary, file, types, .bootstraps = bootstraps};
    *LIST_ADD(&job->class_arena, neighbours->others) = class;
    return class;
}

int neighbour_method(const struct neighbour *class, struct member_ref method)
{
    const struct method_summary *found =
        slice_equals(method.owner, class->summary->name)
            ? summary_method(class->summary, method_key(method.name, method.descriptor))
            : NULL;
    return found ? (int)(found - class->summary->methods) : NO_METHOD;
}

struct neighbour *neighbour_made_by(struct neighbours *neighbours, const struct neighbour *user, struct slice name)
{
    struct slice own = user->summary->name;
    bool lies_around = slice_starts_with(own, name) && (own.size == name.size || own.at[name.size] == '$');
    return compiler_numbered_class(name) && !lies_around ? find(neighbours, name) : NULL;
}

struct slice without_class_numbers(struct arena *arena, struct slice text)
{
    if (text.size == 0 || !memchr(text.at, '$', text.size))
        return text;
    char *kept = arena_alloc_raw(arena, text.size, 1);
    size_t size = 0;
    for (size_t at = 0; at < text.size;) {
        size_t end = at + 1;
        while (text.at[at] == '$' && end < text.size && text.at[end] >= '0' && text.at[end] <= '9')
            end++;
        kept[size++] = text.at[at];
        at = end == text.size || text.at[end] == ';' || text.at[end] == '$' ? end : at + 1;
    }
    return (struct slice){kept, size};
}

bool class_is_serializable(struct hierarchy *hierarchy, struct slice name)
{
    struct class_node *node = hierarchy_find(hierarchy, name);
    hierarchy_link(hierarchy, node);
    return class_implements(node, SLICE("java/io/Serializable"));
}

/* False if the class is null, or has no such method with code. */
static bool read_method(struct flow *flow, struct neighbour *class, struct member_ref method)
{
    int index = class ? neighbour_method(class, method) : NO_METHOD;
    if (index == NO_METHOD || (class->summary->methods[index].access & (ACC_ABSTRACT | ACC_NATIVE)))
        return false;
    flow_read(flow, class->types, class->file, &class->file->methods.items[index]);
    return true;
}

static struct member_ref member_at(const struct flow *flow, size_t index)
{
    return pool_member(&flow->file->pool, (unsigned)flow->insns[index].operand);
}

/* One that updates a field may also box and join strings. */
bool neighbour_access(struct neighbours *neighbours, struct member_ref method, struct access *access)
{
    struct flow flow;
    if (!compiler_numbered_accessor(method.name) || !read_method(&flow, find(neighbours, method.owner), method))
        return false;
    *access = (struct access){0};
    for (size_t i = 0; i < flow.insn_count; i++) {
        enum opcode op = flow.insns[i].op;
        access->ops = access->ops * 31 + op;
        if ((op >= OP_GETSTATIC && op <= OP_PUTFIELD) || (opcode_is_call(op) && access->op == OP_NOP)) {
            access->op = op;
            access->member = member_at(&flow, i);
        }
    }
    return access->op != OP_NOP;
}

/* Of javac, Kotlin and ecj. */
bool is_switch_map(struct slice name)
{
    return slice_starts_with(name, SLICE("$SwitchMap$")) || slice_starts_with(name, SLICE("$EnumSwitchMapping$")) ||
           slice_starts_with(name, SLICE("$SWITCH_TABLE$"));
}

static bool is_ordinal(const struct flow *flow, size_t index)
{
    return flow->insns[index].op == OP_INVOKEVIRTUAL && slice_equals(member_at(flow, index).name, SLICE("ordinal"));
}

static void set_label(struct slice *labels, const struct switch_table *table, int32_t key, struct slice name)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->keys[i] == key)
            labels[i] = name;
}

static bool label_by_ordinals(const struct neighbour *class, const struct switch_table *table, struct slice *labels)
{
    const struct members *fields = class ? &class->file->fields : NULL;
    int32_t ordinal = 0;
    for (size_t i = 0; fields && i < fields->count; i++)
        if (fields->items[i].access & ACC_ENUM)
            set_label(labels, table, ordinal++, pool_utf8(&class->file->pool, fields->items[i].name));
    return ordinal > 0;
}

/* The map is filled by: getstatic CONSTANT, invokevirtual ordinal, a number, iastore. A class has one for each enum. */
static bool label_by_map(struct neighbours *neighbours, struct member_ref map, struct slice type,
                         const struct switch_table *table, struct slice *labels)
{
    struct flow filler;
    if (map.tag == CONSTANT_FIELD)
        map = (struct member_ref){CONSTANT_METHOD, map.owner, SLICE("<clinit>"), SLICE("()V")};
    if (!read_method(&filler, find(neighbours, map.owner), map))
        return false;
    for (size_t i = 0; i + 3 < filler.insn_count; i++) {
        const struct insn *number = &filler.insns[i + 2];
        if (filler.insns[i].op == OP_GETSTATIC && is_ordinal(&filler, i + 1) && number[1].op == OP_IASTORE &&
            slice_equals(member_at(&filler, i).owner, type))
            set_label(labels, table, number->op < OP_BIPUSH ? number->op - OP_ICONST_0 : number->operand,
                      member_at(&filler, i).name);
    }
    return true;
}

/* The last one that is read before the switch, but for those of switches within its selector. */
static bool find_map(const struct flow *flow, uint32_t ordinal, struct member_ref *map)
{
    unsigned inner = 0;
    for (uint32_t index = ordinal; index-- > 0;) {
        enum opcode op = flow->insns[index].op;
        inner += OPCODES[op].operands == OPERANDS_SWITCH && index > 1 && flow->insns[index - 1].op == OP_IALOAD &&
                 is_ordinal(flow, index - 2);
        if ((op == OP_GETSTATIC || op == OP_INVOKESTATIC) && is_switch_map(member_at(flow, index).name) &&
            inner-- == 0) {
            *map = member_at(flow, index);
            return true;
        }
    }
    return false;
}

const struct slice *switch_labels(struct neighbours *neighbours, const struct flow *flow, uint32_t index)
{
    bool is_mapped = index > 0 && flow->insns[index - 1].op == OP_IALOAD;
    if (index <= is_mapped || !is_ordinal(flow, index - 1 - is_mapped))
        return NULL;
    const struct switch_table *table = &flow->switches.items[flow->insns[index].operand];
    struct slice *labels = ARENA_NEW(flow->arena, struct slice, table->count);
    struct slice type = member_at(flow, index - 1 - is_mapped).owner;
    struct member_ref map;
    bool found = is_mapped ? find_map(flow, index - 2, &map) && label_by_map(neighbours, map, type, table, labels)
                           : label_by_ordinals(find(neighbours, type), table, labels);
    return found ? labels : NULL;
}

static bool read_initialiser(struct flow *flow, struct neighbour *class)
{
    return class &&
           read_method(flow, class,
                       (struct member_ref){CONSTANT_METHOD, class->summary->name, SLICE("<clinit>"), SLICE("()V")});
}

/* A constructor's call is part of an expression, and so is the store into an array that is being filled. */
static bool ends_statement(const struct flow *flow, size_t index)
{
    enum opcode op = flow->insns[index].op;
    return op == OP_PUTSTATIC || op == OP_POP ||
           (opcode_is_call(op) && op != OP_INVOKESPECIAL &&
            slice_ends_with(member_at(flow, index).descriptor, SLICE(")V")));
}

bool table_find(struct neighbours *neighbours, struct member_ref field, struct table *table)
{
    *table = (struct table){.class = descriptor_is_of_table(field.descriptor) && !is_switch_map(field.name)
                                         ? find(neighbours, field.owner)
                                         : NULL};
    const struct class_file *file = table->class ? table->class->file : NULL;
    bool is_table = false;
    for (size_t i = 0; file && i < file->fields.count && !is_table; i++)
        is_table = field_is_table(file, &file->fields.items[i]) &&
                   slice_equals(pool_utf8(&file->pool, file->fields.items[i].name), field.name);
    if (!is_table || !read_initialiser(&table->flow, table->class))
        return false;
    const struct flow *flow = &table->flow;
    bool mentions = false;
    for (uint32_t start = 0, index = 0; index < flow->insn_count; index++) {
        enum opcode op = flow->insns[index].op;
        mentions |= (op == OP_GETSTATIC || op == OP_PUTSTATIC) && slice_equals(member_at(flow, index).name, field.name);
        if (!ends_statement(flow, index) && index + 1 < flow->insn_count)
            continue;
        for (; mentions && start <= index; start++)
            *LIST_ADD(flow->arena, table->insns) = start;
        start = index + 1;
        mentions = false;
    }
    return true;
}

/* The enum's initialiser has: new BODY, dup, ldc "NAME". */
struct slice recorded_class_name(struct neighbours *neighbours)
{
    const struct class_summary *own = neighbours->own.summary;
    struct flow flow;
    if (!(own->access & ACC_ENUM) || !compiler_numbered_class(own->name) ||
        !read_initialiser(&flow, find(neighbours, own->super_name)))
        return own->name;
    const struct pool *pool = &flow.file->pool;
    for (const struct insn *insn = flow.insns; insn + 2 < flow.insns + flow.insn_count; insn++)
        if (insn->op == OP_NEW && slice_equals(pool_class(pool, (unsigned)insn->operand), own->name) &&
            insn[2].op == OP_LDC && pool_tag(pool, (unsigned)insn[2].operand) == CONSTANT_STRING)
            return SLICE_JOIN(&flow.job->class_arena, own->super_name, SLICE("#"),
                              pool_text(pool, (unsigned)insn[2].operand, CONSTANT_STRING));
    return own->name;
}
