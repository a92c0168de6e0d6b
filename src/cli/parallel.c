#include "cli/parallel.h"

#include "cli/cli.h"

#include <malloc.h>
#include <pthread.h>

// How far the threads may run ahead of a slow file.
enum { SLOTS_PER_JOB = 4 };

typedef struct Slot {
    A2cResult *result;
    bool is_filled;
} Slot;

// Whichever thread finishes the oldest file hands over all that is ready, so that none has to be woken for
// it.
typedef struct Run {
    const Parallel *work;
    unsigned capacity;
    pthread_mutex_t lock; // for all below; TSan can't see GLib's locks
    pthread_cond_t has_room;
    unsigned taken; // how many files have gone to a thread
    Slot *slots;    // a ring
    unsigned next;  // to be handed over
    bool is_stopped;
} Run;

static void show_progress(const Run *run)
{
    if (run->work->shows_progress && run->next < run->work->count)
        fprintf(stderr, "%s %u of %u", run->work->activity, run->next + 1, run->work->count);
}

static void hand_over_ready(Run *run)
{
    for (Slot *slot; (slot = &run->slots[run->next % run->capacity])->is_filled; *slot = (Slot){0}) {
        if (!run->is_stopped) {
            if (run->work->shows_progress)
                fputs("\r\033[K", stderr);
            run->is_stopped = !run->work->consume(run->next, slot->result, run->work->data);
        }
        a2c_result_free(slot->result);
        run->next++;
        if (!run->is_stopped)
            show_progress(run);
        pthread_cond_broadcast(&run->has_room);
    }
}

// With the lock held. Returns whether a file is left that is still wanted.
static bool await_room(Run *run)
{
    while (run->taken >= run->next + run->capacity)
        pthread_cond_wait(&run->has_room, &run->lock);
    return !run->is_stopped && run->taken < run->work->count;
}

static void *perform(void *data)
{
    Run *run = data;
    pthread_mutex_lock(&run->lock);
    while (await_room(run)) {
        const unsigned index = run->taken++;
        pthread_mutex_unlock(&run->lock);
        A2cResult *result = run->work->produce(index, run->work->data);
        pthread_mutex_lock(&run->lock);
        run->slots[index % run->capacity] = (Slot){result, true};
        hand_over_ready(run);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

// The lock keeps the threads from starting on a file until all of them are there.
static void perform_all(Run *run, unsigned jobs)
{
    g_autoptr(GError) error = NULL;
    g_autofree GThread **threads = g_new0(GThread *, jobs);
    pthread_mutex_lock(&run->lock);
    for (unsigned i = 0; i < jobs && !error; i++)
        threads[i] = g_thread_try_new("job", perform, run, &error);
    run->is_stopped = error != NULL;
    if (error)
        usage_error("cannot run %u jobs at once; ask for fewer with --jobs: %s", jobs, error->message);
    else
        show_progress(run);
    pthread_mutex_unlock(&run->lock);
    for (unsigned i = 0; i < jobs && threads[i]; i++)
        g_thread_join(threads[i]);
}

// Left alone, the allocator gives each file's memory back to the system, and the next file faults it in
// again.
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

bool parallel_run(const Parallel *work)
{
    if (!work->count)
        return true;
    keep_freed_memory();
    const unsigned jobs = MIN(work->jobs ? work->jobs : g_get_num_processors(), work->count);
    Run run = {.work = work, .capacity = jobs * SLOTS_PER_JOB};
    run.slots = g_new0(Slot, run.capacity);
    pthread_mutex_init(&run.lock, NULL);
    pthread_cond_init(&run.has_room, NULL);
    perform_all(&run, jobs);
    pthread_cond_destroy(&run.has_room);
    pthread_mutex_destroy(&run.lock);
    g_free(run.slots);
    return !run.is_stopped;
}
