#include "cli/parallel.h"

#include "cli/cli.h"

#include <malloc.h>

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
    GMutex lock; // for all below
    GCond has_room;
    Slot *slots;   // a ring
    unsigned next; // to be handed over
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
        g_cond_broadcast(&run->has_room);
    }
}

// Returns whether the file is still wanted.
static bool await_room(Run *run, unsigned index)
{
    g_mutex_lock(&run->lock);
    while (index >= run->next + run->capacity)
        g_cond_wait(&run->has_room, &run->lock);
    const bool is_wanted = !run->is_stopped;
    g_mutex_unlock(&run->lock);
    return is_wanted;
}

// A task is its file's index plus 1, as the pool takes no null.
static void perform(void *task, void *data)
{
    Run *run = data;
    const unsigned index = GPOINTER_TO_UINT(task) - 1;
    A2cResult *result = await_room(run, index) ? run->work->produce(index, run->work->data) : NULL;
    g_mutex_lock(&run->lock);
    run->slots[index % run->capacity] = (Slot){result, true};
    hand_over_ready(run);
    g_mutex_unlock(&run->lock);
}

static bool perform_all(Run *run, unsigned jobs)
{
    g_autoptr(GError) error = NULL;
    GThreadPool *pool = g_thread_pool_new(perform, run, (int)jobs, true, &error);
    if (error) {
        usage_error("cannot run %u jobs at once; ask for fewer with --jobs: %s", jobs, error->message);
    } else {
        show_progress(run);
        for (unsigned index = 0; index < run->work->count; index++)
            g_thread_pool_push(pool, GUINT_TO_POINTER(index + 1), NULL);
    }
    if (pool)
        g_thread_pool_free(pool, false, true);
    return !error && !run->is_stopped;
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
    g_mutex_init(&run.lock);
    g_cond_init(&run.has_room);
    const bool is_complete = perform_all(&run, jobs);
    g_cond_clear(&run.has_room);
    g_mutex_clear(&run.lock);
    g_free(run.slots);
    return is_complete;
}
