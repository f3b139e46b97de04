/* executor.c: threads that share one queue of blocking jobs, and start when no other is free. */
#include "loop/executor.h"

#include "loop/state.h"

#include <weir/base/memory.h>

enum { DEFAULT_MAX_JOBS = 65536, MIN_DEFAULT_THREADS = 4, MAX_THREADS = 65536 };

struct weir_executor {
    weir_executor_options options; /* its name is a copy */
    struct roster_entry entry;
    atomic_size_t references;
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t job_queued;
    struct list queue;
    size_t waiting, waiting_bounded, running;
    size_t started, named;
    uint64_t completed, refused;
    bool closed;
    pthread_t threads[];
};

int weir_executor_new(const weir_executor_options *given, weir_executor **executor, weir_error *error)
{
    weir_executor_options options;
    int err = weir_options_copy(&options, sizeof options, given);
    if (err)
        return weir_error_set(error, err, "executor options must come from WEIR_EXECUTOR");
    if (options.threads > MAX_THREADS)
        return weir_error_set(error, WEIR_EINVAL, "an executor has at most %d threads, not %zu", MAX_THREADS,
                              options.threads);
    if (!options.threads) {
        size_t cores = thread_usable_cores();
        options.threads = MAX(2 * cores, MIN_DEFAULT_THREADS);
    }
    if (!options.max_jobs)
        options.max_jobs = DEFAULT_MAX_JOBS;

    char *name = weir_strdup(options.name ? options.name : "weir-job");
    weir_executor *made = name ? weir_calloc(1, sizeof *made + options.threads * sizeof(pthread_t)) : NULL;
    if (!made) {
        weir_free(name);
        return weir_error_set(error, WEIR_ENOMEM, "make an executor");
    }
    made->options = options;
    made->options.name = name;
    atomic_init(&made->references, 1);
    pthread_mutex_init(&made->lock, NULL);
    thread_init_condition(&made->job_queued);
    list_init(&made->queue);
    err = roster_add(ROSTER_EXECUTORS, &made->entry, name);
    if (err) {
        executor_release(made);
        return weir_error_set(error, err, "make an executor");
    }
    *executor = made;
    return 0;
}

void executor_retain(weir_executor *executor)
{
    atomic_fetch_add_explicit(&executor->references, 1, memory_order_relaxed);
}

void executor_release(weir_executor *executor)
{
    if (atomic_fetch_sub_explicit(&executor->references, 1, memory_order_acq_rel) != 1)
        return;
    pthread_cond_destroy(&executor->job_queued);
    pthread_mutex_destroy(&executor->lock);
    weir_free((char *)executor->options.name);
    weir_free(executor);
}

bool executor_has_one_thread(const weir_executor *executor)
{
    return executor->options.threads == 1;
}

static void unlink_job(weir_executor *executor, struct job *job)
{
    list_remove(&job->in_queue);
    executor->waiting--;
    executor->waiting_bounded -= !(job->flags & JOB_UNBOUNDED);
}

static struct job *take_first(weir_executor *executor)
{
    if (executor->waiting == 0)
        return NULL;
    struct job *job = CONTAINER_OF(executor->queue.next, struct job, in_queue);
    unlink_job(executor, job);
    return job;
}

/* Jobs leave blocks in their thread's caches, so it trims as a loop does, until there is nothing to give. */
static void trim_if_due(uint64_t *due_ns)
{
    uint64_t now_ns = thread_now_ns();
    if (now_ns >= *due_ns)
        *due_ns = weir_pool_trim(NULL, now_ns / NS_PER_MS) ? deadline_after(now_ns, TRIM_INTERVAL_MS) : NEVER;
}

/* Returns NULL once the executor has closed. */
static struct job *await_job(weir_executor *executor, uint64_t *trim_due_ns)
{
    trim_if_due(trim_due_ns);
    if (*trim_due_ns == NEVER)
        *trim_due_ns = deadline_after(thread_now_ns(), TRIM_INTERVAL_MS);
    pthread_mutex_lock(&executor->lock);
    while (executor->waiting == 0 && !executor->closed) {
        struct timespec rested = thread_deadline(*trim_due_ns == NEVER ? WEIR_UNLIMITED : TRIM_INTERVAL_MS);
        if (!thread_wait_until(&executor->job_queued, &executor->lock, &rested)) {
            pthread_mutex_unlock(&executor->lock);
            trim_if_due(trim_due_ns);
            pthread_mutex_lock(&executor->lock);
        }
    }
    struct job *job = take_first(executor);
    executor->running += job != NULL;
    pthread_mutex_unlock(&executor->lock);
    return job;
}

static void *run_thread(void *arg)
{
    weir_executor *executor = arg;
    const weir_executor_options *options = &executor->options;
    char name[THREAD_NAME_BYTES];
    pthread_mutex_lock(&executor->lock);
    thread_format_name(name, options->name, executor->named++);
    pthread_mutex_unlock(&executor->lock);
    pthread_setname_np(pthread_self(), name);

    if (options->thread_started)
        options->thread_started(options->arg);
    uint64_t trim_due_ns = NEVER;
    for (struct job *job; (job = await_job(executor, &trim_due_ns));) {
        int status = job->work(job);
        /* This thread counts as free before `done` runs, so that a chain of jobs starts no second one. */
        pthread_mutex_lock(&executor->lock);
        executor->running--;
        executor->completed++;
        pthread_mutex_unlock(&executor->lock);
        job_finish(job, status);
    }
    if (options->thread_stopping)
        options->thread_stopping(options->arg);
    return NULL;
}

static int admit(weir_executor *executor, const struct job *job)
{
    if (executor->closed)
        return WEIR_ECLOSED;
    if (!(job->flags & JOB_UNBOUNDED) && executor->waiting_bounded >= executor->options.max_jobs) {
        executor->refused++;
        return WEIR_EAGAIN;
    }
    bool all_taken = executor->waiting + executor->running >= executor->started;
    if (!all_taken || executor->started == executor->options.threads)
        return 0;
    int err = thread_start(&executor->threads[executor->started], run_thread, executor);
    executor->started += !err;
    return executor->started > 0 ? 0 : err;
}

int executor_enqueue(weir_executor *executor, struct job *job)
{
    pthread_mutex_lock(&executor->lock);
    int err = admit(executor, job);
    if (!err) {
        list_append(&executor->queue, &job->in_queue);
        executor->waiting++;
        executor->waiting_bounded += !(job->flags & JOB_UNBOUNDED);
    }
    pthread_mutex_unlock(&executor->lock);
    if (!err)
        pthread_cond_signal(&executor->job_queued);
    return err;
}

bool executor_dequeue(weir_executor *executor, struct job *job)
{
    pthread_mutex_lock(&executor->lock);
    bool waiting = !list_is_empty(&job->in_queue);
    if (waiting)
        unlink_job(executor, job);
    pthread_mutex_unlock(&executor->lock);
    return waiting;
}

weir_executor *executor_of_entry(struct roster_entry *entry)
{
    return CONTAINER_OF(entry, weir_executor, entry);
}

void weir_executor_get_stats(weir_executor *executor, weir_executor_stats *stats)
{
    pthread_mutex_lock(&executor->lock);
    weir_executor_stats all = {.threads = executor->started,
                               .running_jobs = executor->running,
                               .queued_jobs = executor->waiting,
                               .completed_jobs = executor->completed,
                               .refused_jobs = executor->refused};
    pthread_mutex_unlock(&executor->lock);
    stats_copy(stats, &all, sizeof all);
}

void weir_executor_free(weir_executor *executor)
{
    if (!executor)
        return;
    roster_remove(&executor->entry);
    pthread_mutex_lock(&executor->lock);
    executor->closed = true;
    for (struct job *job; (job = take_first(executor));)
        job_finish(job, WEIR_ECANCELED);
    pthread_cond_broadcast(&executor->job_queued);
    pthread_mutex_unlock(&executor->lock);
    for (size_t i = 0; i < executor->started; i++)
        pthread_join(executor->threads[i], NULL);
    executor_release(executor);
}
