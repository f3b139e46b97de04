/* job.c: blocking jobs, which run as events in place of their executors' threads. */
#include "loop/executor.h"
#include "sim/world.h"

enum { RIVALS = 4, LONGEST_JOB_MS = 5 };

static weir_sim *sim_of(struct loop_host *loop_host)
{
    return CONTAINER_OF(loop_host, weir_sim_host, loop_host)->sim;
}

static struct job *job_of(struct list *node)
{
    return CONTAINER_OF(node, struct job, in_queue);
}

/* A job keeps its loop from ending. */
static weir_sim_host *host_of(const struct job *job)
{
    return sim_loop_of(job->loop)->host;
}

void sim_schedule_job(weir_sim *sim)
{
    if (list_is_empty(&sim->jobs) || sim_event_due_ns(sim, &sim->next_job) != NEVER)
        return;
    uint64_t usual_ns = sim_between(sim, NS_PER_US, LONGEST_JOB_MS * NS_PER_MS);
    uint64_t lag_ns = sim_lag_ns(sim, &sim->job_lag);
    sim_event_at(sim, &sim->next_job, sim->now_ns + MAX(usual_ns, lag_ns));
}

void sim_submit_job(struct loop_host *loop_host, struct job *job)
{
    weir_sim *sim = sim_of(loop_host);
    list_append(&sim->jobs, &job->in_queue);
    sim_schedule_job(sim);
}

bool sim_cancel_job(struct loop_host *loop_host, struct job *job)
{
    /* A real thread may have begun it already. */
    if (list_is_empty(&job->in_queue) || sim_one_in(sim_of(loop_host), 2))
        return false;
    list_remove(&job->in_queue);
    return true;
}

/* Any of the oldest few may finish first, unless they share a single thread. */
static struct job *pick(weir_sim *sim)
{
    struct list *node = sim->jobs.next;
    for (uint64_t skip = weir_sim_random(sim, RIVALS); skip && node->next != &sim->jobs; skip--)
        node = node->next;
    const weir_executor *executor = job_of(node)->executor;
    if (executor_has_one_thread(executor))
        for (node = sim->jobs.next; job_of(node)->executor != executor;)
            node = node->next;
    return job_of(node);
}

/* NULL if every job belongs to a frozen host. */
static struct job *pick_unfrozen(weir_sim *sim)
{
    struct job *job = list_is_empty(&sim->jobs) ? NULL : pick(sim);
    if (!job || !host_of(job)->frozen)
        return job;
    LIST_FOR_EACH (node, &sim->jobs)
        if (!host_of(job_of(node))->frozen)
            return job_of(node);
    return NULL;
}

void sim_run_job(struct sim_event *event)
{
    weir_sim *sim = CONTAINER_OF(event, weir_sim, next_job);
    struct job *job = pick_unfrozen(sim);
    if (!job)
        return;
    list_remove(&job->in_queue);
    if (job->function)
        sim_trace_job(host_of(job), job->function);
    job_run_hosted(job);
    sim_schedule_job(sim);
}
