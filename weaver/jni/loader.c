#include "weaver/jni/loader.h"

#include <pthread.h>
#include <stdlib.h>

#include "support/hash.h"

/* An origin under its path, or a summary under its class's name. It never changes once it is in a table.
 * Absence is not recorded, because a loader may gain classes. */
struct entry {
    UT_hash_handle hh;
    struct class_summary *summary;
    struct origin origin;
    struct arena arena; /* the origin's exports */
    char key[];
};

struct loader_cache {
    pthread_mutex_t lock;
    struct entry *origins, *summaries;
};

struct loader_cache *loader_cache_new(void)
{
    struct loader_cache *cache = calloc(1, sizeof *cache);
    if (cache && pthread_mutex_init(&cache->lock, NULL) != 0) {
        free(cache);
        return NULL;
    }
    return cache;
}

static void entry_free(struct entry *entry)
{
    free(entry->summary);
    arena_release(&entry->arena);
    free(entry);
}

static void table_free(struct entry *table)
{
    struct entry *entry = table;
    HASH_CLEAR(hh, table);
    while (entry) {
        struct entry *next = entry->hh.next;
        entry_free(entry);
        entry = next;
    }
}

void loader_cache_free(struct loader_cache *cache)
{
    table_free(cache->summaries);
    table_free(cache->origins);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* The entry under `key`. If there is none, that is `fresh`, which may be null; null too if memory runs out. */
static struct entry *table_share(struct loader_cache *cache, struct entry **table, struct slice key,
                                 struct entry *fresh)
{
    struct entry *found = NULL;
    pthread_mutex_lock(&cache->lock);
    HASH_FIND(hh, *table, key.at, key.size, found);
    if (!found && fresh) {
        HASH_ADD_KEYPTR(hh, *table, fresh->key, key.size, fresh);
        found = HASH_ADDED(fresh) ? fresh : NULL;
    }
    pthread_mutex_unlock(&cache->lock);
    return found;
}

struct reading {
    struct loader *loader;
    jstring class_name;
    struct slice bytes;
    struct entry *entry;
};

/* Makes an entry with `fill` and publishes it. If another thread was quicker, the result is that thread's. */
static struct entry *table_add(struct job *job, struct entry **table, struct slice key,
                               void (*fill)(struct job *job, void *reading), struct reading *reading)
{
    struct entry *fresh = calloc(1, sizeof *fresh + key.size + 1);
    if (!fresh)
        job_out_of_memory(job);
    memcpy(fresh->key, key.at, key.size);
    fresh->arena.job = job;
    reading->entry = fresh;

    const char *input = job->input;
    job->input = fresh->key;
    bool filled = job_try(job, fill, reading);
    job->input = input;
    if (!filled) {
        job->out_of_memory.place.file = input;
        entry_free(fresh);
        job_unwind(job);
    }

    struct entry *shared = table_share(reading->loader->cache, table, key, fresh);
    if (shared != fresh)
        entry_free(fresh);
    if (!shared)
        job_out_of_memory(job);
    return shared;
}

static void fill_origin(struct job *job, void *context)
{
    struct reading *reading = context;
    JNIEnv *env = reading->loader->env;
    jobject files = reading->loader->class_files;
    struct origin *origin = &reading->entry->origin;

    origin->path = reading->entry->key;
    origin->is_jdk = java_call(env, job, files, "isInJdk", "(" JAVA_STRING ")Z", reading->class_name).z;
    origin->is_input = !origin->is_jdk;
    jbyteArray module = java_call(env, job, files, "readModule", "(" JAVA_STRING ")[B", reading->class_name).l;
    if (module)
        summary_read_module(job, java_read_bytes(env, job, module), &reading->entry->arena, origin);
    (*env)->DeleteLocalRef(env, module);
}

const struct origin *loader_origin(struct loader *loader, struct job *job, jstring name)
{
    JNIEnv *env = loader->env;
    jstring place = java_call(env, job, loader->class_files, "origin", "(" JAVA_STRING ")" JAVA_STRING, name).l;
    struct slice path = slice_of(java_read_text(env, job, place));
    (*env)->DeleteLocalRef(env, place);

    struct entry **table = &loader->cache->origins;
    struct entry *entry = table_share(loader->cache, table, path, NULL);
    if (!entry)
        entry = table_add(job, table, path, fill_origin, &(struct reading){.loader = loader, .class_name = name});
    return &entry->origin;
}

static void fill_summary(struct job *job, void *context)
{
    struct reading *reading = context;
    const struct origin *origin = loader_origin(reading->loader, job, reading->class_name);
    reading->entry->summary = summary_read(job, reading->bytes, origin);
}

static const struct class_summary *find(void *context, struct job *job, struct slice name)
{
    struct loader *loader = context;
    if (slice_equals(name, loader->current->name))
        return loader->current;

    struct entry **table = &loader->cache->summaries;
    struct entry *entry = table_share(loader->cache, table, name, NULL);
    if (!entry) {
        JNIEnv *env = loader->env;
        struct reading reading = {.loader = loader, .class_name = java_new_text(env, job, name)};
        jbyteArray file = java_call(env, job, loader->class_files, "read", "(" JAVA_STRING ")[B", reading.class_name).l;
        if (file) {
            reading.bytes = java_read_bytes(env, job, file);
            entry = table_add(job, table, name, fill_summary, &reading);
        }
        (*env)->DeleteLocalRef(env, file);
        (*env)->DeleteLocalRef(env, reading.class_name);
    }
    return entry && slice_equals(entry->summary->name, name) ? entry->summary : NULL;
}

static bool runtime_has(void *context, struct job *job, struct slice name)
{
    struct loader *loader = context;
    JNIEnv *env = loader->env;
    jstring text = java_new_text(env, job, name);
    bool has = java_call(env, job, loader->class_files, "isInRuntime", "(" JAVA_STRING ")Z", text).z;
    (*env)->DeleteLocalRef(env, text);
    return has;
}

struct class_source loader_source(struct loader *loader)
{
    return (struct class_source){.find = find, .runtime_has = runtime_has, .context = loader};
}
