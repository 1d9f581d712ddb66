#include "analysis/input/container.h"

#include "analysis/input/limits.h"

void container_open_jar(struct job *job, struct arena *arena, struct container *container)
{
    if (!container->mapping.at)
        container->mapping = file_map(job, container->path);
    container_open_bytes(job, arena, container, container->mapping);
}

void container_open_bytes(struct job *job, struct arena *arena, struct container *container, struct slice bytes)
{
    if (!container->is_jar)
        jar_open(job, arena, &container->jar, container->path, bytes);
    container->is_jar = true;
    struct slice text;
    if (container_read(job, container, SLICE(MANIFEST_PATH), LIMIT_TEXT_MIB, &text))
        container->manifest = manifest_read(arena, text);
}

void container_close(struct container *container)
{
    jar_close(&container->jar);
    file_unmap(container->mapping);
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
    size_t index = jar_entry_find(&container->jar.directory, path);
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
