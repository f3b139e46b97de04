/* job.c: the loop's side of a blocking job: it is listed there from submission until `done`. */
#include "loop/executor.h"
#include "loop/state.h"

#include <weir/base/memory.h>

static struct loop_host *diverting_host(const weir_loop *loop)
{
    return loop->host && loop->host->submit_job ? loop->host : NULL;
}

static void complete(struct loop_task *task, int status)
{
    (void)status; /* never a cancellation, since the loop outlasts its jobs */
    struct job *job = CONTAINER_OF(task, struct job, completion);
    list_remove(&job->in_loop);
    executor_release(job->executor);
    job->done(job, job->status);
}

int job_submit(struct job *job, weir_loop *loop, weir_executor *executor, unsigned flags)
{
    if (loop->state >= (flags & JOB_ESSENTIAL ? LOOP_CANCELLING_TASKS : LOOP_ABORTING))
        return WEIR_ECLOSED;
    job->loop = loop;
    job->executor = executor;
    job->flags = flags;
    job->completion.run = complete;
    executor_retain(executor);
    list_append(&loop->jobs, &job->in_loop);

    struct loop_host *host = diverting_host(loop);
    if (host) {
        host->submit_job(host, job);
        return 0;
    }
    int err = executor_enqueue(executor, job);
    if (err) {
        list_remove(&job->in_loop);
        executor_release(executor);
    }
    return err;
}

/* The loop whose job this thread is running for a host, or NULL. */
static _Thread_local const weir_loop *loop_of_hosted_job;

void job_run_hosted(struct job *job)
{
    const weir_loop *outer = loop_of_hosted_job;
    loop_of_hosted_job = job->loop;
    int status = job->work(job);
    loop_of_hosted_job = outer;
    job_finish(job, status);
}

bool loop_is_usable_here(const weir_loop *loop)
{
    if (loop_current == loop)
        return true;
    if (loop->driver == DRIVEN_BY_THREAD || loop_of_hosted_job == loop ||
        !pthread_equal(loop->thread, pthread_self()))
        return false;
    return loop->has_owner || !loop_current || loop_current->has_owner;
}

void job_finish(struct job *job, int status)
{
    job->status = status;
    (void)loop_submit(job->loop, &job->completion); /* cannot fail, since the job keeps its loop running */
}

bool job_cancel(struct job *job)
{
    struct loop_host *host = diverting_host(job->loop);
    bool cancelled =
        host ? host->cancel_job && host->cancel_job(host, job) : executor_dequeue(job->executor, job);
    if (cancelled)
        job_finish(job, WEIR_ECANCELED);
    return cancelled;
}

void jobs_cancel_waiting(weir_loop *loop)
{
    LIST_FOR_EACH (node, &loop->jobs) {
        struct job *job = CONTAINER_OF(node, struct job, in_loop);
        if (!(job->flags & JOB_ESSENTIAL))
            job_cancel(job);
    }
}

struct offload {
    struct job job;
    weir_work *work;
    weir_callback *done;
    void *arg;
};

static int offload_work(struct job *job)
{
    struct offload *offload = CONTAINER_OF(job, struct offload, job);
    return offload->work(offload->arg);
}

static void offload_done(struct job *job, int status)
{
    struct offload *offload = CONTAINER_OF(job, struct offload, job);
    if (offload->done)
        offload->done(offload->arg, status);
    weir_free(offload);
}

int weir_loop_offload(weir_loop *loop, weir_executor *executor, weir_work *work, weir_callback *done,
                      void *arg)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (!executor || !work)
        return WEIR_EINVAL;
    struct offload *offload = weir_malloc(sizeof *offload);
    if (!offload)
        return WEIR_ENOMEM;
    *offload = (struct offload){
        {.work = offload_work, .done = offload_done, .function = (loop_function *)work}, work, done, arg};
    int err = job_submit(&offload->job, loop, executor, 0);
    if (err)
        weir_free(offload);
    return err;
}
