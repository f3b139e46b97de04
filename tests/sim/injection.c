/* injection.c: the countdown to a fault, and an allocator that heeds it and counts what is in use. */
#include "sim/injection.h"
#include "support/peer.h"
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>

static struct {
    struct trial *_Atomic trial; /* NULL while it is not armed */
    _Atomic size_t doomed, calls;
    const char *struck;
} fault;

static _Atomic size_t allocations;
static bool every_call;

bool injection_strikes(const char *call, int code)
{
    struct trial *trial = fault.trial;
    if (!trial || ++fault.calls != fault.doomed)
        return false;
    fault.struck = call;
    trial->expected_error = code;
    if (trial->sim)
        weir_sim_note(trial->sim, "%s fails", call);
    return true;
}

static void *allocate(void *arg, void *memory, size_t size)
{
    if (!size) {
        allocations--;
        free(memory);
        return NULL;
    }
    if (injection_strikes("an allocation", WEIR_ENOMEM))
        return NULL;
    allocations += !memory;
    return realloc(memory, size);
}

void injection_arm(struct trial *trial)
{
    fault.trial = trial;
    trial->meddling = MEDDLING_HARMLESS;
    trial->meddling_odds = 8;
    trial->meddling_budget = 20;
}

void injection_disarm(void)
{
    fault.trial = NULL;
}

void injection_read_line(const char *line)
{
    struct trial *trial = fault.trial;
    if (trial)
        trial_read(trial, line);
}

void injection_judge(struct trial *trial)
{
    size_t harmed = trial_judge_wave(trial);
    trial_check(trial, !harmed || trial->saw_expected_error,
                "an exchange failed, and nothing named the cause");
    trial_check(trial, harmed <= 1 || trial->scenario->shares_connections, "%zu exchanges failed", harmed);
}

struct job {
    const char *(*run)(const struct scenario *scenario);
    const struct scenario *scenario;
    const char *complaint;
};

static void *do_job(void *arg)
{
    struct job *job = arg;
    job->complaint = job->run(job->scenario);
    return NULL;
}

/* A thread's caches end with it, so each run allocates all that it uses, and must free it. */
static const char *run_doomed(struct job *job, size_t doomed)
{
    fault.doomed = doomed;
    fault.calls = 0;
    fault.struck = NULL;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, do_job, job), 0);
    pthread_join(thread, NULL);
    return job->complaint;
}

size_t injection_sweep(const char *(*run)(const struct scenario *scenario), const struct scenario *scenario,
                       size_t stride)
{
    struct job job = {run, scenario};
    /* The first run makes what lasts as long as the process. */
    const char *complaint = run_doomed(&job, 0);
    if (complaint)
        fail_msg("with no fault: %s", complaint);
    size_t usual_allocations = allocations, count = 0;
    int usual_descriptors = count_descriptors();
    for (size_t doomed = 1;; doomed += every_call ? 1 : stride, count++) {
        complaint = run_doomed(&job, doomed);
        weir_pool_stats pool = WEIR_POOL_STATS;
        weir_pool_get_stats(NULL, &pool);
        if (!complaint && (allocations != usual_allocations || pool.used_blocks))
            complaint = "memory was not freed";
        if (!complaint && count_descriptors() != usual_descriptors)
            complaint = "a descriptor was not closed";
        if (complaint)
            fail_msg("when call %zu (%s) fails: %s", doomed, fault.struck ? fault.struck : "none", complaint);
        if (!fault.struck)
            return count;
    }
}

int injection_main(int argc, char **argv, void (*test)(void **scenario))
{
    weir_set_allocator(allocate, NULL);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--every-call") == 0)
            every_call = true;
        else
            cmocka_set_test_filter(argv[i]);
    }
    return scenarios_run(test);
}
