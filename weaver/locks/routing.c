#include "weaver/locks/routing.h"

#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/survey/runtime_classes.h"
#include "weaver/locks/balance.h"
#include "weaver/locks/own_calls.h"
#include "weaver/locks/references.h"
#include "weaver/protocol/lock_methods.h"

struct router {
    struct hierarchy *hierarchy;
    struct class_file file;
    struct type_table types;
    bool is_woven;
    const bool *is_routed_site; /* by pool index */
};

struct lock_call {
    struct insn insn;
    const struct lock_method *method;
};

bool locks_may_need_routing(struct hierarchy *hierarchy, const struct class_file *file)
{
    const struct class_summary *summary = hierarchy->focus->summary;
    if (hierarchy->runtime != RUNTIME_WEFT || summary->woven_for != RUNTIME_NONE)
        return false;
    for (unsigned i = 1; i < file->pool.read_count; i++) {
        const struct lock_method *method = lock_method_at(hierarchy, &file->pool, i);
        if (method && method->is_routed)
            return is_user_of_weft_runtime(hierarchy);
    }
    return false;
}

/* Kotlin copies an inline function from its class file. The copy is routed where it lands, and has its own hash. */
static bool keeps_calls(struct router *router, const struct member *method)
{
    if (router->hierarchy->focus->summary->language == LANGUAGE_KOTLIN && compiler_inlines(&router->file, method))
        return true;
    return !router->is_woven && locks_are_balanced(router->hierarchy, &router->types, &router->file, method);
}

/* An invokeinterface leaves two bytes over. */
static void replace_call(uint8_t *code, struct pool *pool, struct lock_call call)
{
    uint8_t *at = code + call.insn.offset;
    at[0] = OP_INVOKESTATIC;
    store_u2(at + 1, pool_add_static_member(pool, &call.method->in_runtime));
    if (call.insn.op == OP_INVOKEINTERFACE)
        at[3] = at[4] = OP_NOP;
}

/* True if the method then goes through the runtime, by a call or by a reference. */
static bool route_method(struct router *router, struct member *method)
{
    struct job *job = router->file.job;
    struct pool *pool = &router->file.pool;
    struct code code;
    arena_reset(&job->method_arena);
    if (!code_read(&code, &router->file, method, &job->method_arena))
        return false;
    const bool *is_own = find_own_lock_calls(router->hierarchy, &router->types, &router->file, method);
    LIST(struct lock_call) calls = {0};
    bool has_reference = false;
    for (struct reader reader = code_reader(&code, job); !reader_done(&reader);) {
        struct insn insn = insn_read(&reader);
        const struct lock_method *called = lock_method_called(router->hierarchy, pool, &insn);
        if (called && called->is_routed && !(is_own && is_own[insn.offset]))
            *LIST_ADD(&job->method_arena, calls) = (struct lock_call){insn, called};
        has_reference |= insn.op == OP_INVOKEDYNAMIC && (unsigned)insn.operand < pool->read_count &&
                         router->is_routed_site[insn.operand];
    }
    if (calls.count == 0 || keeps_calls(router, method))
        return has_reference;
    struct attribute *attribute = attributes_find(&method->attributes, pool, SLICE("Code"));
    char *copy = arena_copy(&job->class_arena, attribute->bytes.at, attribute->bytes.size, 1);
    for (size_t i = 0; i < calls.count; i++)
        replace_call((uint8_t *)copy + (code.bytes.at - attribute->bytes.at), pool, calls.items[i]);
    attribute->bytes.at = copy;
    return true;
}

struct routed_class route_locks(struct hierarchy *hierarchy, struct slice bytes, bool is_woven)
{
    struct routed_class routed = {0};
    if (!is_woven && !can_call_weft_runtime(hierarchy))
        return routed;
    struct router router = {.hierarchy = hierarchy, .is_woven = is_woven};
    struct class_file *file = &router.file;
    class_file_read(file, hierarchy->job, bytes);
    type_table_init(&router.types, &file->pool);
    router.is_routed_site = route_lock_references(hierarchy, &router.types, file);
    for (struct member *method = file->methods.items; method < file->methods.items + file->methods.count; method++)
        if (route_method(&router, method))
            *LIST_ADD(&hierarchy->job->class_arena, routed.method_keys) =
                method_key(pool_utf8(&file->pool, method->name), pool_utf8(&file->pool, method->descriptor));
    if (routed.method_keys.count > 0)
        routed.bytes = class_file_write(file);
    return routed;
}

bool locks_were_routed(const struct class_file *file)
{
    const struct pool *pool = &file->pool;
    for (unsigned i = 1; i < pool->count; i++) {
        unsigned name = pool_tag(pool, i) == CONSTANT_CLASS ? load_u2(pool->entries[i] + 1) : 0;
        if (i != file->this_class && pool_tag(pool, name) == CONSTANT_UTF8 &&
            slice_equals(pool_utf8(pool, name), SLICE(THIRD_PROTOCOL_CLASS)))
            return true;
    }
    return false;
}
