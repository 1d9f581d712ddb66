#include "weaver/generated/generated.h"

#include "support/hash.h"

struct cached_class {
    struct generated_class class;
    bool was_asked, is_shipped;
    UT_hash_handle hh;
};

static struct cached_class *find(struct generated_cache *cache, struct job *job, struct slice name)
{
    struct cached_class *cached;
    HASH_FIND(hh, cache->classes, name.at, (unsigned)name.size, cached);
    if (cached)
        return cached;
    cached = ARENA_NEW(&job->lasting_arena, struct cached_class, 1);
    cached->class.name = SLICE_JOIN(&job->lasting_arena, name);
    HASH_ADD_KEYPTR(hh, cache->classes, cached->class.name.at, (unsigned)name.size, cached);
    if (!HASH_ADDED(cached))
        job_out_of_memory(job);
    return cached;
}

bool generated_is_shipped(struct generated_cache *cache, const struct hierarchy *hierarchy, struct slice name)
{
    struct cached_class *cached = find(cache, hierarchy->job, name);
    if (!cached->was_asked)
        cached->is_shipped = hierarchy->source.runtime_has(hierarchy->source.context, hierarchy->job, name);
    cached->was_asked = true;
    return cached->is_shipped;
}

struct generated_class *generated_find(struct generated_cache *cache, struct job *job, struct slice name)
{
    return &find(cache, job, name)->class;
}

void generated_release(struct generated_cache *cache)
{
    HASH_CLEAR(hh, cache->classes);
}
