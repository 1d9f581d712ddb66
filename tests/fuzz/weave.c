/* libFuzzer harness: the whole weave of one class file, for either runtime, with the classes on CLASSPATH around it.
 * Whatever comes out must be a class that is woven, converted, routed or anonymous, and that a second weave leaves
 * alone. */
#include <stdlib.h>

#include "analysis/hierarchy/compilers.h"
#include "analysis/hierarchy/summary_reader.h"
#include "analysis/input/class_path.h"
#include "weaver/locks/routing.h"
#include "weaver/weave.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct input {
    struct class_path *path;
    struct slice bytes;
    struct weaver *weaver;
    struct class_summary *summary, *woven_summary;
    bool was_woven;
};

static const struct class_summary *find(void *context, struct job *job, struct slice name)
{
    return class_path_find(job, context, name, 0);
}

static bool runtime_has(void *context, struct job *job, struct slice name)
{
    (void)context;
    (void)job;
    return name.size % 2 == 0;
}

static void open_path(struct job *job, void *context)
{
    struct class_path **path = context;
    const char *list = getenv("CLASSPATH");
    *path = class_path_new(job, getenv("JAVA_HOME"), getenv("PATH"));
    class_path_add_list(job, *path, list ? list : "");
}

static void weave(struct job *job, void *context)
{
    static const struct origin ORIGIN = {.path = "fuzz", .is_input = true, .is_stored = true};
    struct input *input = context;
    struct weave_result result;
    if (input->bytes.size % 2 == 1)
        weaver_use_record(input->weaver, record_read(job, "fuzz.saves", SLICE("")));
    input->summary = summary_read(job, input->bytes, &ORIGIN);
    if (!weave_class(input->weaver, input->summary, input->bytes, &result, NULL) || result.bytes.size == 0)
        return;
    input->was_woven = true;
    struct class_file file;
    class_file_read(&file, job, result.bytes);
    bool may_be_unwoven = result.was_converted || locks_were_routed(&file) || compiler_numbered_class(file.name);
    input->woven_summary = summary_read(job, result.bytes, &ORIGIN);
    weave_class(input->weaver, input->woven_summary, result.bytes, &result, NULL);
    if ((input->woven_summary->woven_for == RUNTIME_NONE && !may_be_unwoven) || result.bytes.size > 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct job path_job;
    static struct class_path *path;
    if (!path) {
        job_init(&path_job);
        if (!job_try(&path_job, open_path, &path))
            abort();
    }
    struct job job;
    job_init(&job);
    job_begin(&job, "fuzz");
    struct input input = {.path = path, .bytes = {(const char *)data, size}};
    enum runtime runtime = size % 4 == 0 ? RUNTIME_KILIM : RUNTIME_WEFT;
    input.weaver = weaver_new(&job, (struct class_source){find, runtime_has, path}, runtime);
    if (!job_try(&job, weave, &input) && (input.was_woven || job.error_count == 0))
        abort();
    weaver_free(input.weaver);
    free(input.summary);
    free(input.woven_summary);
    job_release(&job);
    return 0;
}
