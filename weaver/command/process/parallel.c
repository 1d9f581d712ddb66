/* Each thread starts on a stretch of its own, then helps with the others. Neighbouring classes share a folder and
 * their supertypes, so this keeps threads off each other's folder locks and makes good use of their caches. */
#include "weaver/command/process/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "support/platform/platform.h"

enum { MOST_CHOSEN_THREADS = 16, STACK_SIZE = 2 << 20 };

struct share {
    const struct parallel_loop *loop;
    struct share *all;
    atomic_size_t next;
    size_t start, end;
    pthread_t thread;
};

unsigned parallel_thread_count(size_t share_count, unsigned wanted)
{
    if (share_count < 2)
        return 1;
    if (wanted == 0) {
        unsigned cores = platform_core_count();
        wanted = cores < MOST_CHOSEN_THREADS ? cores : MOST_CHOSEN_THREADS;
    }
    return share_count < wanted ? (unsigned)share_count : wanted;
}

static void show_progress(const struct parallel_loop *loop, struct share *shares)
{
    size_t done = 0;
    for (unsigned i = 0; i < loop->thread_count; i++) {
        size_t next = atomic_load(&shares[i].next);
        done += (next < shares[i].end ? next : shares[i].end) - shares[i].start;
    }
    console_progress(loop->console, loop->title, done, loop->item_count);
}

static void *work(void *context)
{
    struct share *own = context;
    const struct parallel_loop *loop = own->loop;
    unsigned thread = (unsigned)(own - own->all);
    for (unsigned i = 0; i < loop->thread_count; i++) {
        struct share *share = &own->all[(thread + i) % loop->thread_count];
        for (size_t item; (item = atomic_fetch_add(&share->next, 1)) < share->end;) {
            loop->body(loop->context, thread, item);
            if (thread == 0 && loop->console->has_progress)
                show_progress(loop, own->all);
        }
    }
    return NULL;
}

void parallel_run(struct job *job, const struct parallel_loop *loop)
{
    struct share *shares = ARENA_NEW(&job->class_arena, struct share, loop->thread_count);
    for (unsigned i = 0; i < loop->thread_count; i++) {
        shares[i] = (struct share){.loop = loop, .all = shares};
        shares[i].start = loop->item_count * i / loop->thread_count;
        shares[i].end = loop->item_count * (i + 1) / loop->thread_count;
        atomic_init(&shares[i].next, shares[i].start);
    }
    unsigned started = 1;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        while (started < loop->thread_count &&
               pthread_create(&shares[started].thread, &attributes, work, &shares[started]) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(&shares[0]);
    while (--started > 0)
        pthread_join(shares[started].thread, NULL);
}
