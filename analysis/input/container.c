#include "analysis/input/container.h"

#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/attempt.h"
#include "analysis/input/limits.h"

bool container_may_be_jar(struct job *job, struct container *container)
{
    if (!container->mapping.at)
        container->mapping = file_map(job, container->path);
    struct jar_start start;
    return path_has_extension(slice_of(container->path), ".jar") || jar_start_find(container->mapping, &start);
}

static void prepare(struct job *job, void *context)
{
    struct container *container = context;
    if (file_kind_at(container->path) == FILE_REGULAR && container_may_be_jar(job, container))
        jar_open(job, &container->jar, container->path, container->mapping);
}

void container_prepare(struct container *container)
{
    attempt(prepare, container);
}

void container_open_jar(struct job *job, struct arena *arena, struct container *container, struct slice bytes)
{
    if (!container->jar.zip)
        jar_open(job, &container->jar, container->path, bytes);
    container->is_jar = true;
    struct jar *jar = &container->jar;
    if (jar->manifest != JAR_NO_ENTRY)
        container->manifest = manifest_read(arena, jar_read(job, jar, jar->manifest, LIMIT_TEXT_MIB));
}

void container_close(struct container *container)
{
    jar_close(&container->jar);
    file_unmap(&container->mapping);
}

char *container_describe(struct arena *arena, const struct container *container, struct slice path)
{
    return container->is_jar ? jar_describe(arena, &container->jar, path) : path_join(arena, container->path, path);
}

bool container_read(struct job *job, struct container *container, struct slice path, unsigned limit_mib,
                    struct slice *bytes)
{
    if (!container->is_jar)
        return file_read(job, path_join(&job->class_arena, container->path, path), limit_mib, bytes);
    size_t index = jar_find(job, &container->jar, path);
    if (index != JAR_NO_ENTRY)
        *bytes = jar_read(job, &container->jar, index, limit_mib);
    return index != JAR_NO_ENTRY;
}

bool container_read_module(struct job *job, struct arena *arena, struct container *container, struct slice path,
                           struct origin *origin)
{
    struct slice bytes;
    if (!container_read(job, container, path, LIMIT_CLASS_MIB, &bytes))
        return false;
    const char *outer = job->input;
    job->input = container_describe(&job->class_arena, container, path);
    summary_read_module(job, bytes, arena, origin);
    job->input = outer;
    return true;
}
