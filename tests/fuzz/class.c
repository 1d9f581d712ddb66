/* libFuzzer harness: the class reader, the summary and the flow analysis, on one class file with no others around. */
#include <stdlib.h>

#include "analysis/hierarchy/summary_reader.h"
#include "flow/flow.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct input {
    struct slice bytes;
    struct hierarchy hierarchy;
    struct class_summary *summary;
};

static const struct class_summary *find_nothing(void *context, struct job *job, struct slice name)
{
    (void)context;
    (void)job;
    (void)name;
    return NULL;
}

static void read_class(struct job *job, void *context)
{
    static const struct origin ORIGIN = {.path = "fuzz"};
    struct input *input = context;
    struct class_file file;
    class_file_read(&file, job, input->bytes);
    if (!slice_equals(class_file_write(&file), input->bytes))
        abort();
    input->summary = summary_read(job, input->bytes, &ORIGIN);
    hierarchy_focus(&input->hierarchy, input->summary);
    struct type_table types;
    type_table_init(&types, &file.pool);
    for (size_t i = 0; i < file.methods.count; i++) {
        struct flow flow;
        arena_reset(&job->method_arena);
        if (!(file.methods.items[i].access & (ACC_ABSTRACT | ACC_NATIVE)))
            flow_analyse(&flow, &input->hierarchy, &types, &file, &file.methods.items[i]);
    }
    struct origin module = {0};
    summary_read_module(job, input->bytes, &job->class_arena, &module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct job job;
    job_init(&job);
    job_begin(&job, "fuzz");
    struct input input = {{(const char *)data, size}, {.job = &job, .source.find = find_nothing}, NULL};
    if (!job_try(&job, read_class, &input) && job.error_count == 0)
        abort();
    hierarchy_release(&input.hierarchy);
    free(input.summary);
    job_release(&job);
    return 0;
}
