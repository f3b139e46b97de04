/* executor_test.c: blocking jobs, and what becomes of them when either side stops.
 *
 * transports: none
 */
#include "fixture.h"

#include <pthread.h>

struct call {
    struct outcome outcome; /* first, for `record` */
    struct gate *gate;
    weir_executor *executor;
    int accepted;
    bool worked;
    char thread_name[16];
};

static int work(void *arg)
{
    struct call *call = arg;
    call->worked = true;
    pthread_getname_np(pthread_self(), call->thread_name, sizeof call->thread_name);
    if (call->gate)
        wait_at_gate(call->gate, 0);
    return WEIR_EPROTO;
}

static void offload(void *arg, int status)
{
    (void)status;
    struct call *call = arg;
    call->accepted = weir_loop_offload(weir_loop_current(), call->executor, work, record, call);
}

static int submit(weir_group *group, weir_executor *executor, struct call *call)
{
    call->executor = executor;
    run_on(weir_group_loop(group, 0), offload, call);
    return call->accepted;
}

static weir_executor *new_executor(const weir_executor_options *options)
{
    weir_executor *executor = NULL;
    assert_int_equal(weir_executor_new(options, &executor, NULL), 0);
    return executor;
}

static weir_executor_stats figures(weir_executor *executor)
{
    weir_executor_stats stats = WEIR_EXECUTOR_STATS;
    weir_executor_get_stats(executor, &stats);
    return stats;
}

static void count_thread(void *arg)
{
    counter_add(arg, 1);
}

static void threads_start_only_when_none_is_free(void **unused)
{
    (void)unused;
    struct counter hooks = {0};
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_executor *executor = new_executor(&WEIR_EXECUTOR(.threads = 3, .name = "disk", .max_jobs = 2,
                                                          .thread_started = count_thread,
                                                          .thread_stopping = count_thread, .arg = &hooks));
    assert_int_equal(figures(executor).threads, 0);
    for (int i = 0; i < 5; i++) {
        struct call call = {0};
        assert_int_equal(submit(group, executor, &call), 0);
        counter_wait(&call.outcome.calls, 1);
        assert_int_equal(call.outcome.status, WEIR_EPROTO);
        assert_ptr_equal(call.outcome.loop, weir_group_loop(group, 0));
        assert_string_equal(call.thread_name, "disk-0");
    }

    struct gate gate = {0};
    struct call calls[6] = {0};
    for (long i = 0; i < 6; i++) {
        calls[i].gate = &gate;
        assert_int_equal(submit(group, executor, &calls[i]), i < 5 ? 0 : WEIR_EAGAIN);
        counter_wait(&gate.reached, i < 3 ? i + 1 : 3);
    }
    weir_executor_stats stats = figures(executor);
    assert_true(stats.threads == 3 && stats.running_jobs == 3 && stats.queued_jobs == 2);
    assert_true(stats.completed_jobs == 5 && stats.refused_jobs == 1);
    counter_add(&gate.opened, 1);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    for (int i = 0; i < 6; i++)
        assert_int_equal(counter_get(&calls[i].outcome.calls), i < 5);
    weir_group_free(group);
    weir_executor_free(executor);
    assert_int_equal(counter_get(&hooks), 6);
}

static void a_running_job_outlives_its_group_and_a_waiting_one_is_cancelled(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_executor *executor = new_executor(&WEIR_EXECUTOR(.threads = 1));
    struct gate gate = {0};
    struct call running = {.gate = &gate}, waiting = {0}, late = {0};
    assert_int_equal(submit(group, executor, &running), 0);
    assert_int_equal(submit(group, executor, &waiting), 0);
    counter_wait(&gate.reached, 1);

    assert_int_equal(weir_group_stop(group, 10), WEIR_ETIMEDOUT);
    counter_wait(&waiting.outcome.calls, 1);
    assert_true(waiting.outcome.status == WEIR_ECANCELED && !waiting.worked);
    assert_int_equal(submit(group, executor, &late), WEIR_ECLOSED);
    weir_group_free(group);

    assert_int_equal(counter_get(&running.outcome.calls), 0);
    counter_add(&gate.opened, 1);
    counter_wait(&running.outcome.calls, 1);
    assert_int_equal(running.outcome.status, WEIR_EPROTO);
    weir_executor_free(executor);
}

static void *free_executor(void *executor)
{
    weir_executor_free(executor);
    return NULL;
}

static void freeing_an_executor_cancels_waiting_jobs(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_executor *executor = new_executor(&WEIR_EXECUTOR(.threads = 1));
    struct gate gate = {0};
    struct call running = {.gate = &gate}, waiting = {0};
    assert_int_equal(submit(group, executor, &running), 0);
    assert_int_equal(submit(group, executor, &waiting), 0);
    counter_wait(&gate.reached, 1);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, free_executor, executor), 0);
    counter_wait(&waiting.outcome.calls, 1);
    assert_true(waiting.outcome.status == WEIR_ECANCELED && !waiting.worked);
    counter_add(&gate.opened, 1);
    pthread_join(thread, NULL);
    counter_wait(&running.outcome.calls, 1);
    weir_group_free(group);
}

static void offloading_is_for_the_loops_thread(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_executor *executor = new_executor(NULL);
    assert_int_equal(weir_loop_offload(weir_group_next(group), executor, work, record, NULL), WEIR_ETHREAD);
    weir_group_free(group);
    weir_executor_free(executor);
}

static void a_job_needs_an_executor(void **unused)
{
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    struct call call = {0};
    assert_int_equal(submit(group, NULL, &call), WEIR_EINVAL);
    weir_group_free(group);
    assert_int_equal(counter_get(&call.outcome.calls), 0);
}

/* Returns the size that new threads' stacks had. */
static size_t set_default_stack(size_t bytes)
{
    pthread_attr_t attributes;
    size_t before;
    assert_int_equal(pthread_getattr_default_np(&attributes), 0);
    pthread_attr_getstacksize(&attributes, &before);
    pthread_attr_setstacksize(&attributes, bytes);
    assert_int_equal(pthread_setattr_default_np(&attributes), 0);
    pthread_attr_destroy(&attributes);
    return before;
}

static void jobs_share_the_threads_there_are_when_no_more_can_start(void **unused)
{
#ifndef __GLIBC__
    skip(); /* musl caps the default stack, so threads would still start */
#endif
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_executor *executor = new_executor(&WEIR_EXECUTOR(.threads = 2)), *threadless = new_executor(NULL);
    struct gate gate = {0};
    struct call first = {.gate = &gate}, second = {0}, refused = {0};
    assert_int_equal(submit(group, executor, &first), 0);
    counter_wait(&gate.reached, 1);

    size_t usual = set_default_stack(SIZE_MAX / 4);
    submit(group, executor, &second);
    submit(group, threadless, &refused);
    set_default_stack(usual);
    counter_add(&gate.opened, 1);
    assert_int_equal(second.accepted, 0);
    assert_int_not_equal(refused.accepted, 0);
    counter_wait(&second.outcome.calls, 1);
    assert_string_equal(second.thread_name, first.thread_name);
    weir_group_free(group);
    weir_executor_free(executor);
    weir_executor_free(threadless);
}

static int use_a_block(void *pool)
{
    weir_block_release(weir_block_new(pool, 1000));
    return 0;
}

static size_t cached_bytes(weir_pool *pool)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(pool, &stats);
    return stats.cached_bytes;
}

static void an_idle_thread_empties_its_cache(void **state)
{
    weir_pool *pool;
    assert_int_equal(weir_pool_new(NULL, &pool, NULL), 0);
    weir_executor *executor = new_executor(NULL);
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_next(group);
    uint64_t give_up_ms = weir_loop_now_ms(loop) + TEST_PATIENCE_MS;
    assert_int_equal(weir_loop_offload(loop, executor, use_a_block, NULL, pool), 0);
    while (figures(executor).completed_jobs == 0 || cached_bytes(pool) > 0) {
        assert_true(weir_loop_now_ms(loop) < give_up_ms);
        weir_loop_run_once(loop, 20);
    }
    weir_group_free(group);
    weir_executor_free(executor);
    weir_pool_release(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_start_only_when_none_is_free),
        cmocka_unit_test(a_running_job_outlives_its_group_and_a_waiting_one_is_cancelled),
        cmocka_unit_test(freeing_an_executor_cancels_waiting_jobs),
        cmocka_unit_test(offloading_is_for_the_loops_thread),
        cmocka_unit_test(a_job_needs_an_executor),
        cmocka_unit_test(jobs_share_the_threads_there_are_when_no_more_can_start),
        cmocka_unit_test(an_idle_thread_empties_its_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
