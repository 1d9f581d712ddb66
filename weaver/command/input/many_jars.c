#include "weaver/command/input/many_jars.h"

#include "weaver/command/process/parallel.h"

enum { JARS_PER_THREAD = 2 };

static void prepare(void *context, unsigned thread, size_t index)
{
    const container_list *containers = context;
    (void)thread;
    container_prepare(containers->items[index]);
}

void many_jars_prepare(struct job *job, container_list containers, struct console *console, unsigned most_threads)
{
    unsigned thread_count = parallel_thread_count(containers.count / JARS_PER_THREAD, most_threads);
    parallel_run(
        job, &(struct parallel_loop){"opening jars", console, thread_count, containers.count, prepare, &containers});
}
