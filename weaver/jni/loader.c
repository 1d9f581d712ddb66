#include "weaver/jni/loader.h"

#include <stdlib.h>

#include "analysis/classfile/class_file.h"
#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "analysis/hierarchy/summary_reader.h"

static jvalue call_with_name(struct loader *loader, struct job *job, const char *method, const char *descriptor,
                             struct slice name)
{
    jstring string = java_new_name(loader->env, job, name);
    jvalue result = java_call(loader->env, job, loader->class_files, method, descriptor, string);
    (*loader->env)->DeleteLocalRef(loader->env, string);
    return result;
}

/* Calls a method of ClassFiles that answers yes or no for a class's name. */
static bool ask(struct loader *loader, struct job *job, const char *question, struct slice name)
{
    return call_with_name(loader, job, question, "(" JAVA_STRING ")Z", name).z;
}

/* Calls a method of ClassFiles that gives bytes for a class's name. Null becomes a slice at null. */
static struct slice fetch(struct loader *loader, struct job *job, const char *method, struct slice name)
{
    jbyteArray array = call_with_name(loader, job, method, "(" JAVA_STRING ")[B", name).l;
    struct slice bytes = array ? java_read_bytes(loader->env, job, array) : (struct slice){0};
    (*loader->env)->DeleteLocalRef(loader->env, array);
    return bytes;
}

static const struct origin *origin_of(struct loader *loader, struct job *job, struct slice name)
{
    struct slice path = fetch(loader, job, "originInUtf8", name);
    const struct origin *known = cache_origin(loader->cache, path);
    if (known)
        return known;
    struct origin origin = {.path = arena_text(&job->class_arena, path), .is_jdk = ask(loader, job, "isInJdk", name)};
    origin.is_input = !origin.is_jdk;
    struct slice module = fetch(loader, job, "readModule", name);
    if (module.at)
        summary_read_module(job, module, &job->class_arena, &origin);
    return cache_add_origin(loader->cache, job, &origin);
}

struct reading {
    struct loader *loader;
    struct slice bytes;
    struct class_summary *summary;
};

static void read_step(struct job *job, void *context)
{
    struct reading *reading = context;
    reading->summary = summary_read(job, reading->bytes, NULL);
    reading->summary->origin = origin_of(reading->loader, job, reading->summary->name);
    if (reading->summary->unwoven) /* it is in the same block, which nobody else has seen yet */
        ((struct class_summary *)reading->summary->unwoven)->origin = reading->summary->origin;
}

static bool mentions(struct slice whole, struct slice part)
{
    for (size_t i = 0; i < whole.size; i++)
        if (slice_starts_with(slice_cut(whole, i, whole.size), part))
            return true;
    return false;
}

struct class_summary *loader_read(struct loader *loader, struct job *job, struct slice bytes)
{
    struct reading reading = {loader, bytes, NULL};
    struct diagnostic *last = job->last_diagnostic;
    unsigned error_count = job->error_count;
    if (job_try(job, read_step, &reading))
        return reading.summary;
    if (reading.summary || job->out_of_memory.message || mentions(bytes, SLICE(PAUSABLE))) {
        free(reading.summary);
        job_unwind(job);
    }
    *(last ? &last->next : &job->diagnostics) = NULL;
    job->last_diagnostic = last;
    job->error_count = error_count;
    return NULL;
}

static const struct class_summary *read_resource(struct loader *loader, struct job *job, struct slice name)
{
    struct slice bytes = fetch(loader, job, "read", name);
    if (!bytes.at)
        return NULL;
    const char *input = job->input;
    job->input = wording_text(job, name);
    struct class_summary *summary = loader_read(loader, job, bytes);
    job->input = input;
    if (summary && slice_equals(summary->name, name))
        return cache_add_summary(loader->cache, job, summary, false);
    free(summary);
    return NULL;
}

static const struct class_summary *find(void *context, struct job *job, struct slice name)
{
    struct loader *loader = context;
    if (slice_equals(name, loader->current->name))
        return loader->current;
    const struct class_summary *summary = cache_summary(loader->cache, name);
    if (!summary)
        summary = read_resource(loader, job, name);
    /* A class that has no class file is known only to the loader that has defined it. */
    for (struct cache *cache = cache_parent(loader->cache); !summary && cache; cache = cache_parent(cache))
        summary = cache_summary(cache, name);
    return summary;
}

static bool runtime_has(void *context, struct job *job, struct slice name)
{
    return ask(context, job, "isInRuntime", name);
}

struct class_source loader_source(struct loader *loader)
{
    return (struct class_source){.find = find, .runtime_has = runtime_has, .context = loader};
}

static bool declares_a_twin(struct job *job, const struct class_summary *summary)
{
    for (size_t i = 0; i < summary->method_count; i++) {
        const struct method_text *text = summary->methods[i].text;
        if (text &&
            summary_method(summary, method_key(text->name, descriptor_to_twin(&job->class_arena, text->descriptor))))
            return true;
    }
    return false;
}

/* Whether a class is a proxy or an accessor that was made at run time. Those pass calls on, and ahead-of-time weaving
 * never sees them either. A generator that copies the twins of its superclass has no source to name. */
static bool is_plumbing(struct loader *loader, struct job *job)
{
    const struct class_summary *summary = loader->current;
    bool looks_generated = (summary->access & ACC_SYNTHETIC) || mentions(summary->name, SLICE("$$")) ||
                           mentions(summary->name, SLICE("/reflect/Generated")) ||
                           slice_equals(summary->super_name, SLICE("java/lang/reflect/Proxy")) ||
                           (summary->source_file.size == 0 && declares_a_twin(job, summary));
    return looks_generated && ask(loader, job, "isInMemory", summary->name);
}

bool loader_leaves_alone(struct loader *loader, struct job *job)
{
    const struct class_summary *summary = loader->current;
    return summary->origin->is_jdk || is_plumbing(loader, job) ||
           (slice_starts_with(summary->name, SLICE("kilim/")) && ask(loader, job, "isInRuntime", summary->name));
}
