/* group_test.c: groups, their threads, and tasks from other threads. */
#include "fixture.h"
#include "support/peer.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

enum { PRODUCERS = 3 };

struct portrait {
    char name[16];
    sigset_t blocked;
    cpu_set_t cores;
};

static void portray(void *arg, int status)
{
    (void)status;
    struct portrait *portrait = arg;
    pthread_getname_np(pthread_self(), portrait->name, sizeof portrait->name);
    pthread_sigmask(SIG_BLOCK, NULL, &portrait->blocked);
    sched_getaffinity(0, sizeof portrait->cores, &portrait->cores);
}

static void threads_are_named_and_block_signals(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 12, .name = "a-name-that-is-too-long"));
    struct portrait portrait;
    run_on(weir_group_loop(group, 11), portray, &portrait);
    assert_string_equal(portrait.name, "a-name-that--11");
    assert_true(sigismember(&portrait.blocked, SIGINT) && sigismember(&portrait.blocked, SIGPIPE));
    assert_false(sigismember(&portrait.blocked, SIGSEGV));
    assert_null(weir_group_loop(group, 12));
    weir_group_free(group);
}

static void an_unused_loop_never_turns_and_leaks_nothing(void **unused)
{
    (void)unused;
    int descriptors = count_descriptors();
    weir_group *group = new_group(NULL);
    assert_true(weir_group_size(group) >= 2 && weir_group_size(group) % 2 == 0);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    weir_loop *loop = weir_group_loop(group, 0);
    assert_int_equal(stats_of(loop).tasks_run, 0);
    assert_int_equal(weir_loop_post(loop, record, NULL), WEIR_ECLOSED);
    weir_group_free(group);
    expect_descriptors(descriptors);
}

struct nested_start {
    weir_loop *other;
    struct portrait portrait;
    struct outcome done;
};

static void start_other_loop(void *arg, int status)
{
    (void)status;
    struct nested_start *start = arg;
    weir_loop_post(start->other, portray, &start->portrait);
    weir_loop_post(start->other, record, &start->done);
}

static void pinning_gives_cores_in_turn_and_is_not_inherited(void **unused)
{
    (void)unused;
    struct portrait own, first, second;
    portray(&own, 0);
    weir_group *pinned = new_group(&WEIR_GROUP(.loops = 2, .pin_threads = true));
    weir_group *loose = new_group(&WEIR_GROUP(.loops = 1));
    run_on(weir_group_loop(pinned, 0), portray, &first);
    run_on(weir_group_loop(pinned, 1), portray, &second);
    assert_int_equal(CPU_COUNT(&first.cores), 1);
    assert_int_equal(CPU_COUNT(&second.cores), 1);
    assert_int_equal(CPU_EQUAL(&first.cores, &second.cores), CPU_COUNT(&own.cores) == 1);

    struct nested_start start = {.other = weir_group_loop(loose, 0)};
    run_on(weir_group_loop(pinned, 0), start_other_loop, &start);
    counter_wait(&start.done.calls, 1);
    assert_true(CPU_EQUAL(&start.portrait.cores, &own.cores));
    weir_group_free(pinned);
    weir_group_free(loose);
}

static void the_default_is_two_loops_for_each_usable_core(void **unused)
{
    (void)unused;
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    weir_group *group = new_group(NULL);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_int_equal(weir_group_size(group), 2);
    weir_group_free(group);
}

static size_t choose_given(void *arg, weir_group *group)
{
    (void)group;
    return *(size_t *)arg;
}

static void loops_are_chosen_in_turn_or_by_the_chooser(void **unused)
{
    (void)unused;
    for (size_t size = 1; size <= 4; size++) {
        weir_group *group = new_group(&WEIR_GROUP(.loops = size));
        for (size_t i = 0; i < 3 * size; i++)
            assert_ptr_equal(weir_group_next(group), weir_group_loop(group, i % size));
        weir_group_free(group);
    }
    size_t pick = 8;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 3, .chooser = choose_given, .arg = &pick));
    assert_ptr_equal(weir_group_next(group), weir_group_loop(group, 2));
    weir_group_free(group);
}

static void bad_options_are_named(void **unused)
{
    (void)unused;
    weir_group *group;
    weir_error error;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = SIZE_MAX), &group, &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "at most 4096 loops"));
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 2, .no_thread = true), &group, &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "no_thread"));
}

struct producer {
    pthread_t thread;
    weir_loop *loop;
    struct step {
        struct producer *producer;
    } steps[20000];
    long accepted, ran, out_of_order;
    int refusal;
    struct counter began;
};

static void take_step(void *arg, int status)
{
    (void)status;
    struct step *step = arg;
    struct producer *producer = step->producer;
    producer->out_of_order += step != &producer->steps[producer->ran++];
}

static void *produce(void *arg)
{
    struct producer *producer = arg;
    counter_add(&producer->began, 1);
    for (size_t i = 0; i < sizeof producer->steps / sizeof producer->steps[0] && !producer->refusal; i++) {
        producer->steps[i].producer = producer;
        producer->refusal = weir_loop_post(producer->loop, take_step, &producer->steps[i]);
        producer->accepted += !producer->refusal;
        if (i % 256 == 0)
            sched_yield();
    }
    return NULL;
}

static void run_producers(bool stop_meanwhile)
{
    static struct producer producers[PRODUCERS];
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    for (struct producer *producer = producers; producer < producers + PRODUCERS; producer++) {
        memset(producer, 0, sizeof *producer);
        producer->loop = weir_group_loop(group, 0);
        assert_int_equal(pthread_create(&producer->thread, NULL, produce, producer), 0);
    }
    counter_wait(&producers[0].began, 1);
    if (stop_meanwhile)
        assert_int_equal(weir_group_stop(group, 0), 0);
    for (size_t i = 0; i < PRODUCERS; i++)
        pthread_join(producers[i].thread, NULL);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    for (struct producer *producer = producers; producer < producers + PRODUCERS; producer++) {
        assert_true(producer->refusal == 0 || (stop_meanwhile && producer->refusal == WEIR_ECLOSED));
        assert_int_equal(producer->ran, producer->accepted);
        assert_int_equal(producer->out_of_order, 0);
    }
    assert_int_equal(stats_of(producers[0].loop).queued_tasks, 0);
    weir_group_free(group);
}

static void each_threads_tasks_keep_their_order(void **unused)
{
    (void)unused;
    run_producers(false);
}

static void a_post_that_races_with_the_end_is_run_or_refused(void **unused)
{
    (void)unused;
    for (int round = 0; round < 10; round++)
        run_producers(true);
}

static void no_wake_up_is_lost(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    struct outcome outcome = {0};
    for (long round = 1; round <= 300; round++) {
        assert_int_equal(weir_loop_post(weir_group_next(group), record, &outcome), 0);
        counter_wait(&outcome.calls, round);
    }
    assert_ptr_equal(outcome.loop, weir_group_loop(group, 0));
    assert_false(weir_loop_is_current(outcome.loop));
    weir_group_free(group);
}

static void posts_are_bounded(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1, .max_tasks = 5));
    weir_loop *loop = weir_group_loop(group, 0);
    for (int round = 0; round < 2; round++) {
        struct gate gate = {0};
        struct outcome outcome = {0};
        block_loop(loop, &gate);
        for (int i = 0; i < 5; i++)
            assert_int_equal(weir_loop_post(loop, record, &outcome), 0);
        assert_int_equal(weir_loop_post(loop, record, &outcome), WEIR_EAGAIN);
        assert_int_equal(stats_of(loop).queued_tasks, 5);
        counter_add(&gate.opened, 1);
        counter_wait(&outcome.calls, 5);
    }
    weir_group_free(group);
}

static void repost(void *arg, int status)
{
    int *last_refusal = arg;
    int err = weir_loop_post(weir_loop_current(), repost, arg);
    if (status == WEIR_ECANCELED)
        *last_refusal = err;
}

static void a_task_that_never_stops_posting_is_cancelled(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    int last_refusal = 0;
    run_on(weir_group_next(group), repost, &last_refusal);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    assert_int_equal(last_refusal, WEIR_ECLOSED);
    weir_group_free(group);
}

struct self_stop {
    weir_group *group;
    int result;
};

static void stop_own_group(void *arg, int status)
{
    (void)status;
    struct self_stop *stop = arg;
    stop->result = weir_group_stop(stop->group, 0);
}

static void a_loop_cannot_wait_for_a_stop(void **unused)
{
    (void)unused;
    struct self_stop stop = {new_group(&WEIR_GROUP(.loops = 1)), 0};
    run_on(weir_group_next(stop.group), stop_own_group, &stop);
    assert_int_equal(stop.result, WEIR_ETHREAD);
    weir_group_free(stop.group);
}

static void use_48_mib_after_a_trim(void *pool, int status)
{
    (void)status;
    weir_block *blocks[48];
    weir_pool_trim(pool, weir_loop_now_ms(weir_loop_current()));
    for (size_t i = 0; i < 48; i++)
        blocks[i] = weir_block_new(pool, 1 << 20);
    for (size_t i = 0; i < 48; i++)
        weir_block_release(blocks[i]);
    weir_pool_trim(pool, weir_loop_now_ms(weir_loop_current()));
}

static void a_loop_that_ends_gives_back_what_it_would_have_trimmed(void **state)
{
    for (int no_thread = 0; no_thread < 2; no_thread++) {
        weir_pool *pool;
        assert_int_equal(weir_pool_new(NULL, &pool, NULL), 0);
        weir_group *group = new_group(&WEIR_GROUP(.loops = 1, .pool = pool, .no_thread = no_thread));
        assert_int_equal(weir_loop_post(weir_group_next(group), use_48_mib_after_a_trim, pool), 0);
        weir_group_free(group);
        weir_pool_stats stats = WEIR_POOL_STATS;
        weir_pool_get_stats(pool, &stats);
        assert_in_range(stats.resident_bytes, 0, 1 << 20);
        weir_pool_release(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_are_named_and_block_signals),
        cmocka_unit_test(an_unused_loop_never_turns_and_leaks_nothing),
        cmocka_unit_test(pinning_gives_cores_in_turn_and_is_not_inherited),
        cmocka_unit_test(the_default_is_two_loops_for_each_usable_core),
        cmocka_unit_test(loops_are_chosen_in_turn_or_by_the_chooser),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(each_threads_tasks_keep_their_order),
        cmocka_unit_test(a_post_that_races_with_the_end_is_run_or_refused),
        cmocka_unit_test(no_wake_up_is_lost),
        cmocka_unit_test(posts_are_bounded),
        cmocka_unit_test(a_task_that_never_stops_posting_is_cancelled),
        cmocka_unit_test(a_loop_cannot_wait_for_a_stop),
        cmocka_unit_test(a_loop_that_ends_gives_back_what_it_would_have_trimmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
