#include "analysis/hierarchy/summary.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"

uint64_t method_key(struct slice name, struct slice descriptor)
{
    return slice_hash(descriptor, slice_hash(name, 0));
}

struct wanted_method {
    const struct method_summary *methods;
    uint64_t key;
};

static inline bool is_wanted_method(const void *context, uint32_t number)
{
    const struct wanted_method *wanted = context;
    return wanted->methods[number - 1].key == wanted->key;
}

uint32_t *summary_index_place(const struct class_summary *summary, uint64_t key)
{
    return hash_index_find(&summary->method_index, key, is_wanted_method,
                           &(struct wanted_method){summary->methods, key});
}

const struct method_summary *summary_method(const struct class_summary *summary, uint64_t key)
{
    uint32_t number = *summary_index_place(summary, key);
    return number == 0 ? NULL : &summary->methods[number - 1];
}

bool summary_is_kilims_state_class(const struct class_summary *summary)
{
    return summary->woven_for == RUNTIME_KILIM && summary->protocol_version == 0 && summary->method_count == 1 &&
           slice_starts_with(summary->name, SLICE(STATE_CLASS_PREFIX));
}

enum runtime summary_runtime(const struct class_summary *fiber)
{
    return summary_method(fiber, method_key(SLICE("upEx"), SLICE("()I"))) ? RUNTIME_KILIM : RUNTIME_WEFT;
}

struct place summary_place(struct job *job, const struct class_summary *summary, unsigned line)
{
    struct arena *arena = &job->class_arena;
    if (summary->source_file.size > 0) {
        struct slice path = SLICE_JOIN(arena, class_name_package(summary->name), summary->source_file);
        return (struct place){wording_text(job, path), line};
    }
    const char *origin = wording_text(job, slice_of(summary->origin->path ? summary->origin->path : ""));
    bool is_jar = slice_ends_with(slice_of(origin), SLICE(".jar"));
    return (struct place){
        arena_format(arena, "%s%s%s.class", origin, is_jar ? "!/" : "/", wording_text(job, summary->name)), line};
}
