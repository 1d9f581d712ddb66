/* Takes any bytes as a jar, a manifest, an argument file and a class name. A jar that can be read is also rewritten,
 * and must then give the same entries again. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/input/file.h"
#include "analysis/input/layout.h"
#include "analysis/input/manifest.h"
#include "weaver/command/output/jar_writer.h"
#include "weaver/command/process/argfile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { LIMIT_MIB = 1 };

struct trial {
    struct slice bytes;
    struct jar jar, rewritten;
    struct slice *contents;
    bool is_written;
};

static void read_text(struct job *job, void *context)
{
    struct slice text = ((struct trial *)context)->bytes;
    manifest_read(&job->class_arena, text);
    if (manifest_without_digests(&job->class_arena, text).size > text.size)
        abort();
    const char *path = layout_class_path(&job->class_arena, text);
    if (path && (path[0] == '/' || strstr(path, "..")))
        abort();
    argument_list arguments = {0};
    argfile_split(job, "arguments", text, &arguments);
}

static void read_jar(struct job *job, struct trial *trial)
{
    struct jar *jar = &trial->jar;
    jar_open(job, jar, "fuzzed.jar", trial->bytes);
    trial->contents = ARENA_NEW(&job->class_arena, struct slice, jar->count);
    for (size_t i = 0; i < jar->count; i++) {
        struct slice name = jar_entry_at(job, jar, i).name;
        if (jar_find(job, jar, name) < i)
            abort();
        layout_prefix(path_folder(name));
        layout_standard_prefix(name);
        layout_is_signature(name);
        trial->contents[i] = jar_read(job, jar, i, LIMIT_MIB);
    }
}

static void rewrite_jar(struct job *job, void *context)
{
    static FILE *scratch;
    static struct libdeflate_compressor *deflater;
    struct trial *trial = context;
    read_jar(job, trial);
    if (trial->jar.count == 0)
        return;
    scratch = scratch ? scratch : tmpfile();
    if (!scratch || ftruncate(fileno(scratch), 0) != 0)
        abort();
    trial->contents[0] = SLICE("new contents");
    struct jar_edit edit = {.index = 0,
                            .contents = jar_pack(job, &deflater, trial->contents[0], trial->bytes.size % 2)};
    jar_write(job, &trial->jar, &edit, 1, fileno(scratch), "rewritten.jar");

    trial->is_written = true;
    size_t size = (size_t)lseek(fileno(scratch), 0, SEEK_END);
    char *bytes = arena_alloc_raw(&job->class_arena, size, 1);
    if (pread(fileno(scratch), bytes, size, 0) != (ssize_t)size)
        abort();
    jar_open(job, &trial->rewritten, "rewritten.jar", (struct slice){bytes, size});
    if (trial->rewritten.count != trial->jar.count)
        abort();
    for (size_t i = 0; i < trial->jar.count; i++)
        if (!slice_equals(jar_read(job, &trial->rewritten, i, LIMIT_MIB), trial->contents[i]))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trial trial = {.bytes = {(const char *)data, size}};
    struct job job;
    job_init(&job);
    job_try(&job, read_text, &trial);
    job_begin(&job, NULL);
    if (!job_try(&job, rewrite_jar, &trial) && trial.is_written) {
        fprintf(stderr, "%s\n", job.diagnostics->message);
        abort();
    }
    jar_close(&trial.jar);
    jar_close(&trial.rewritten);
    job_release(&job);
    return 0;
}
