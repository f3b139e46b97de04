/* turn_test.c: turns, timers and stopping, exactly, on a transport that is only a clock and a tally.
 *
 * transports: none
 * sources: src/base/heap.c src/loop/cgroup.c src/loop/executor.c src/loop/group.c src/loop/job.c
 * sources: src/loop/loop.c src/loop/roster.c src/loop/run.c src/loop/stats.c src/loop/stop.c src/loop/task.c
 * sources: src/loop/thread.c src/loop/timer.c src/loop/timer_queue.c src/loop/turn.c src/loop/watcher.c
 * sources: src/loop/budget.c src/loop/fork.c src/loop/share.c src/loop/slots.c
 * sources: src/loop/check.c src/loop/drain.c src/loop/drain_hook.c src/loop/look.c src/base/checking.c
 */
#include "base/log.h"
#include "buffer/room.h"
#include "loop/executor.h"
#include "support/random.h"
#include "support/test.h"
#include "support/util.h"

#include <weir/loop/run.h>

/* The library hides these two, and neither has a part in a turn. */
int pool_reserve_room(weir_pool *pool, size_t threads, weir_error *error)
{
    return 0;
}

bool log_count_left_out(bool at_once)
{
    return false;
}

static struct world {
    struct network network;
    struct transport transport;
    struct loop_scheduler scheduler;
    struct loop_host host;
    weir_group *group;
    weir_loop *loop;
    uint64_t now_ns, last_timeout_ns;
    int clock_reads, wakes, dispatches, destroyed, released, drains, aborts, scheduler_freed;
    struct job *diverted;
} world;

static uint64_t read_clock(struct network *network)
{
    (void)network;
    world.clock_reads++;
    return world.now_ns;
}

static int start(struct transport *transport, weir_error *error)
{
    (void)transport, (void)error;
    return 0;
}

static void pass_time(struct transport *transport, uint64_t timeout_ns)
{
    (void)transport;
    world.last_timeout_ns = timeout_ns;
    if (timeout_ns != NEVER)
        world.now_ns += timeout_ns;
}

static bool dispatch(struct transport *transport, bool expected)
{
    (void)transport, (void)expected;
    world.dispatches++;
    return false;
}

static void wake(struct transport *transport)
{
    (void)transport;
    world.wakes++;
}

static void destroy(struct transport *transport)
{
    (void)transport;
    world.destroyed++;
}

/* Stands in for the real one, which src/loop/group.c calls. */
int transport_new(const struct transport_options *options, struct transport **transport, weir_error *error)
{
    (void)options, (void)error;
    static const struct transport_ops ops = {
        .start = start, .destroy = destroy, .wait = pass_time, .dispatch = dispatch, .wake = wake};
    world = (struct world){.network = {.now_ns = read_clock, .wall_ns = read_clock, .seed = read_clock},
                           .transport = {.ops = &ops, .network = &world.network}};
    *transport = &world.transport;
    return 0;
}

static void release_host(struct loop_host *host)
{
    (void)host;
    world.released++;
}

static int set_up(void **unused)
{
    (void)unused;
    struct transport *transport;
    transport_new(NULL, &transport, NULL);
    world.host = (struct loop_host){.release = release_host, .owns_thread = true};
    assert_int_equal(group_new_hosted(NULL, &transport, 1, &world.host, &world.group, NULL), 0);
    world.loop = weir_group_loop(world.group, 0);
    return 0;
}

static int tear_down(void **unused)
{
    (void)unused;
    weir_group_free(world.group);
    assert_int_equal(world.destroyed, 1);
    assert_int_equal(world.released, 1);
    return 0;
}

struct calls {
    int count, status;
    uint64_t at_ms;
    weir_timer *timer;
};

static void count(void *arg, int status)
{
    struct calls *calls = arg;
    calls->count++;
    calls->status = status;
    calls->at_ms = world.now_ns / NS_PER_MS;
}

static void post_many(int many, weir_callback *task, struct calls *calls)
{
    for (int i = 0; i < many; i++)
        assert_int_equal(weir_loop_post(world.loop, task, calls), 0);
}

static void start_timer(weir_callback *callback, struct calls *calls, uint64_t delay_ms, uint64_t period_ms)
{
    assert_int_equal(weir_timer_new(world.loop, callback, calls, &calls->timer), 0);
    weir_timer_start(calls->timer, delay_ms, period_ms);
}

static void only_a_sleeping_loop_is_woken_and_only_once(void **unused)
{
    (void)unused;
    struct calls calls = {0};
    post_many(100, count, &calls);
    assert_int_equal(world.wakes, 0);
    assert_int_equal(loop_prepare_to_wait(world.loop), 0);
    loop_turn(world.loop, 0);
    assert_true(loop_prepare_to_wait(world.loop) == NEVER);
    post_many(100, count, &calls);
    assert_int_equal(world.wakes, 1);
    loop_turn(world.loop, NEVER);
    assert_int_equal(world.last_timeout_ns, 0);
    assert_int_equal(calls.count, 200);
}

static void a_turn_runs_a_bounded_number_of_tasks_and_seldom_reads_the_clock(void **unused)
{
    (void)unused;
    struct calls calls = {0};
    post_many(1500, count, &calls);
    world.clock_reads = 0;
    loop_turn(world.loop, NEVER);
    assert_int_equal(calls.count, 1024);
    assert_int_equal(world.clock_reads, 2 + 1024 / 64);
    loop_turn(world.loop, NEVER);
    assert_int_equal(calls.count, 1500);
}

static void count_slowly(void *arg, int status)
{
    world.now_ns += NS_PER_MS;
    count(arg, status);
}

static void slow_tasks_give_way_to_timers_and_to_the_deadline(void **unused)
{
    (void)unused;
    struct calls tasks = {0}, timer = {0};
    start_timer(count, &timer, 10, 0);
    post_many(5000, count_slowly, &tasks);
    loop_turn(world.loop, NEVER);
    loop_turn(world.loop, NEVER);
    assert_int_equal(timer.at_ms, 64);
    assert_int_equal(weir_group_stop(world.group, 100), 0);
    assert_int_equal(tasks.count, 5000);
    assert_int_equal(tasks.status, WEIR_ECANCELED);
    weir_timer_free(timer.timer);
}

static void count_and_post(void *arg, int status)
{
    count(arg, status);
    weir_loop_post(world.loop, count_and_post, arg);
}

static void count_and_restart(void *arg, int status)
{
    count(arg, status);
    weir_timer_start(((struct calls *)arg)->timer, 0, 0);
}

static void callbacks_that_renew_themselves_starve_nothing(void **unused)
{
    (void)unused;
    struct calls task = {0}, timer = {0};
    post_many(1, count_and_post, &task);
    start_timer(count_and_restart, &timer, 0, 0);
    for (int turn = 1; turn <= 10; turn++) {
        loop_turn(world.loop, NEVER);
        assert_true(task.count == turn && timer.count == turn && world.dispatches == turn);
    }
    assert_int_equal(weir_group_stop(world.group, 0), 0);
    assert_int_equal(task.status, WEIR_ECANCELED);
    assert_int_equal(timer.status, WEIR_ECANCELED);
    weir_timer_free(timer.timer);
}

enum { TIMERS = 6000 };
static struct planned {
    weir_timer *timer;
    uint64_t due_ms, order;
    bool running;
} plans[TIMERS], last_fired;

static void check_order(void *arg, int status)
{
    struct planned *plan = arg;
    assert_true(status == 0 && plan->running);
    assert_int_equal(weir_loop_now_ms(world.loop), plan->due_ms);
    if (last_fired.timer && last_fired.due_ms == plan->due_ms)
        assert_true(last_fired.order < plan->order);
    plan->running = false;
    last_fired = *plan;
}

/* Timers that share a delay wait in a line, and others in a heap: this mixes the two. */
static void check_timers(unsigned percent_with_one_delay)
{
    struct random random = {7};
    last_fired.timer = NULL;
    for (size_t i = 0; i < TIMERS; i++)
        assert_int_equal(weir_timer_new(world.loop, check_order, &plans[i], &plans[i].timer), 0);
    for (uint64_t step = 0; step < 10 * TIMERS; step++) {
        struct planned *plan = &plans[random_below(&random, TIMERS)];
        bool common = random_below(&random, 100) < percent_with_one_delay;
        uint64_t delay_ms = common ? 100 : random_below(&random, 200);
        *plan = (struct planned){plan->timer, world.now_ns / NS_PER_MS + delay_ms, step, step % 4 != 0};
        if (plan->running)
            weir_timer_start(plan->timer, delay_ms, 0);
        else
            weir_timer_stop(plan->timer);
        if (step % 200 == 199)
            loop_turn(world.loop, NEVER);
    }
    while (loop_prepare_to_wait(world.loop) != NEVER)
        loop_turn(world.loop, NEVER);
    for (size_t i = 0; i < TIMERS; i++) {
        assert_false(plans[i].running);
        weir_timer_free(plans[i].timer);
    }
}

static void timers_fire_on_time_and_ties_in_the_order_started(void **unused)
{
    check_timers(0);
    check_timers(50);
    check_timers(99);
    check_timers(100);
}

static void a_repeating_timer_keeps_its_rate_and_skips_missed_beats(void **unused)
{
    (void)unused;
    struct calls calls = {0};
    start_timer(count_slowly, &calls, 5, 10);
    for (int beat = 0; beat < 3; beat++)
        loop_turn(world.loop, NEVER);
    assert_int_equal(calls.at_ms, 25 + 1);
    world.now_ns = 1002 * NS_PER_MS;
    loop_turn(world.loop, 0);
    loop_turn(world.loop, NEVER);
    assert_int_equal(calls.count, 5);
    assert_int_equal(calls.at_ms, 1005 + 1);
    weir_timer_free(calls.timer);
}

static void a_tick_of_30_hz_does_not_drift(void **unused)
{
    (void)unused;
    struct calls calls = {0};
    start_timer(count, &calls, 0, 0);
    weir_timer_start_ns(calls.timer, 33333333, 33333333);
    while (calls.count < 3000)
        loop_turn(world.loop, NEVER);
    assert_int_equal(world.now_ns, UINT64_C(33333333) * 3000);
    weir_timer_start_ns(calls.timer, WEIR_UNLIMITED, 0);
    loop_turn(world.loop, NS_PER_MS);
    assert_int_equal(calls.count, 3000);
    weir_timer_free(calls.timer);
}

static void count_and_free(void *arg, int status)
{
    count(arg, status);
    weir_timer_free(((struct calls *)arg)->timer);
}

static void a_timer_may_free_itself_or_outlive_its_group(void **unused)
{
    (void)unused;
    struct calls brief = {0}, endless = {0};
    start_timer(count_and_free, &brief, 1, 1);
    start_timer(count, &endless, WEIR_UNLIMITED, 0);
    loop_turn(world.loop, NEVER);
    loop_turn(world.loop, NEVER);
    assert_true(brief.count == 1 && endless.count == 0 && world.last_timeout_ns == NEVER);
    weir_group_free(world.group);
    world.group = NULL;
    assert_true(endless.count == 1 && endless.status == WEIR_ECANCELED && world.released == 0);
    weir_timer_free(endless.timer);
}

static void settle(struct loop_scheduler *scheduler)
{
    assert_ptr_equal(weir_loop_current(), world.loop);
    if (scheduler->due_ns <= world.now_ns) {
        scheduler->channels = 0;
        scheduler->due_ns = NEVER;
    }
}

static void drain(struct loop_scheduler *scheduler)
{
    (void)scheduler;
    world.drains += loop_state(world.loop) == LOOP_FINISHING;
}

static void abort_channels(struct loop_scheduler *scheduler)
{
    world.aborts++;
    scheduler->due_ns = world.now_ns + NS_PER_MS;
}

static void free_scheduler(struct loop_scheduler *scheduler)
{
    (void)scheduler;
    world.scheduler_freed++;
}

static void open_channel_until(uint64_t closes_ns)
{
    world.scheduler = (struct loop_scheduler){.settle = settle,
                                              .drain = drain,
                                              .abort = abort_channels,
                                              .free = free_scheduler,
                                              .due_ns = closes_ns,
                                              .channels = 1};
    loop_core(world.loop)->scheduler = &world.scheduler;
}

static void a_stop_ends_as_soon_as_the_channels_have(void **unused)
{
    (void)unused;
    open_channel_until(30 * NS_PER_MS);
    assert_int_equal(weir_group_stop(world.group, 1000), 0);
    assert_true(world.drains == 1 && world.aborts == 0 && world.now_ns == 30 * NS_PER_MS);
    assert_false(loop_turn(world.loop, 0));
    weir_group_free(world.group);
    world.group = NULL;
    assert_int_equal(world.scheduler_freed, 1);
}

static void a_stop_aborts_at_the_earliest_deadline(void **unused)
{
    (void)unused;
    open_channel_until(NEVER);
    weir_group_drain(world.group, 500);
    loop_turn(world.loop, 0);
    struct calls calls = {0};
    post_many(1, count, &calls);
    weir_group_drain(world.group, 100);
    assert_int_equal(weir_group_stop(world.group, 9000), WEIR_ETIMEDOUT);
    assert_true(world.drains == 1 && world.aborts == 1 && world.now_ns == 101 * NS_PER_MS);
    assert_true(calls.count == 1 && calls.status == 0);
}

static void divert(struct loop_host *host, struct job *job)
{
    (void)host;
    world.diverted = job;
}

static int work(void *arg)
{
    (void)arg;
    return WEIR_EPROTO;
}

static void a_host_can_take_jobs_from_their_executor(void **unused)
{
    (void)unused;
    weir_executor *executor;
    struct calls calls = {0};
    world.host.submit_job = divert;
    assert_int_equal(weir_executor_new(NULL, &executor, NULL), 0);
    assert_int_equal(weir_loop_offload(world.loop, executor, work, count, &calls), 0);
    assert_int_equal(weir_group_stop(world.group, 10), WEIR_ETIMEDOUT);
    assert_int_equal(world.destroyed, 0);
    job_finish(world.diverted, world.diverted->work(world.diverted));
    assert_false(loop_turn(world.loop, 0));
    assert_true(calls.count == 1 && calls.status == WEIR_EPROTO);
    weir_executor_free(executor);
}

static void the_time_of_day_moves_on(void **unused)
{
    for (int turn = 0; turn < 20; turn++) {
        world.now_ns += turn < 3 ? 5 * NS_PER_MS : NS_PER_MS * 3 / 10;
        loop_turn(world.loop, 0);
        assert_int_equal(weir_loop_wall_ms(world.loop), world.now_ns / NS_PER_MS); /* The clocks agree. */
    }
}

static void an_idle_loop_trims_its_pool_and_then_sleeps_for_good(void **unused)
{
    (void)unused;
    weir_pool *pool;
    assert_int_equal(weir_pool_new(NULL, &pool, NULL), 0);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true, .pool = pool), &world.group, NULL), 0);
    weir_loop *loop = weir_group_loop(world.group, 0);
    weir_block_release(weir_block_new(pool, 1000));
    weir_loop_run_once(loop, 0);
    for (int turns = 0; world.last_timeout_ns != NEVER; turns++) {
        assert_in_range(turns, 0, 60);
        weir_loop_run_once(loop, WEIR_UNLIMITED);
    }
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(pool, &stats);
    assert_int_equal(stats.cached_bytes, 0);
    assert_true(world.now_ns >= 1000 * NS_PER_MS);
    weir_group_free(world.group);
    weir_pool_release(pool);
}

#define HOSTED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOSTED(only_a_sleeping_loop_is_woken_and_only_once),
        HOSTED(a_turn_runs_a_bounded_number_of_tasks_and_seldom_reads_the_clock),
        HOSTED(slow_tasks_give_way_to_timers_and_to_the_deadline),
        HOSTED(callbacks_that_renew_themselves_starve_nothing),
        HOSTED(timers_fire_on_time_and_ties_in_the_order_started),
        HOSTED(a_tick_of_30_hz_does_not_drift),
        HOSTED(a_repeating_timer_keeps_its_rate_and_skips_missed_beats),
        HOSTED(a_timer_may_free_itself_or_outlive_its_group),
        HOSTED(a_stop_ends_as_soon_as_the_channels_have),
        HOSTED(a_stop_aborts_at_the_earliest_deadline),
        HOSTED(a_host_can_take_jobs_from_their_executor),
        HOSTED(the_time_of_day_moves_on),
        cmocka_unit_test(an_idle_loop_trims_its_pool_and_then_sleeps_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
