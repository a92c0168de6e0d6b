#include "cli/parallel.h"

#include "cli/cli.h"

#include <malloc.h>

// How far the threads may run ahead of a slow file.
enum { TASKS_PER_JOB = 4 };

typedef struct Task {
    unsigned index;
    A2cResult *result;
    bool is_done; // known to the caller's thread alone
} Task;

typedef struct Run {
    const Parallel *work;
    GThreadPool *pool;
    GAsyncQueue *done;
    Task *tasks; // a ring
    unsigned capacity, started;
} Run;

static void perform(void *item, void *data)
{
    Task *task = item;
    const Run *run = data;
    task->result = run->work->produce(task->index, run->work->data);
    g_async_queue_push(run->done, task);
}

static void start_tasks(Run *run, unsigned oldest)
{
    for (; run->started < MIN(oldest + run->capacity, run->work->count); run->started++) {
        Task *task = &run->tasks[run->started % run->capacity];
        *task = (Task){.index = run->started};
        g_thread_pool_push(run->pool, task, NULL);
    }
}

static A2cResult *await_result(Run *run, unsigned index)
{
    const Task *task = &run->tasks[index % run->capacity];
    while (!task->is_done)
        ((Task *)g_async_queue_pop(run->done))->is_done = true;
    return task->result;
}

static bool consume_all(Run *run)
{
    const Parallel *work = run->work;
    const bool shows_progress = is_terminal(stderr);
    bool is_wanted = true;
    for (unsigned index = 0; index < (is_wanted ? work->count : run->started); index++) {
        if (is_wanted)
            start_tasks(run, index);
        if (shows_progress)
            fprintf(stderr, "%s %u of %u", work->activity, index + 1, work->count);
        A2cResult *result = await_result(run, index);
        if (shows_progress)
            fputs("\r\033[K", stderr);
        is_wanted = is_wanted && work->consume(index, result, work->data);
        a2c_result_free(result);
    }
    return is_wanted;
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
    Run run = {.work = work, .done = g_async_queue_new(), .capacity = jobs * TASKS_PER_JOB};
    run.tasks = g_new0(Task, run.capacity);
    g_autoptr(GError) error = NULL;
    run.pool = g_thread_pool_new(perform, &run, (int)jobs, true, &error);
    if (error)
        usage_error("cannot run %u jobs at once; ask for fewer with --jobs: %s", jobs, error->message);
    const bool is_complete = !error && consume_all(&run);
    if (run.pool)
        g_thread_pool_free(run.pool, false, true);
    g_async_queue_unref(run.done);
    g_free(run.tasks);
    return is_complete;
}
