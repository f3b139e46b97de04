/* phases_test.c: what goes on working while accepted work finishes, and who is told when. */
#include "drain/scene.h"

#include <stdio.h>

static struct test {
    struct counter held, told, connected, refused, finishing, closing, ticks;
    int upstream, status;
    char upstream_address[32];
    weir_drain_hook *hooks[3];
    weir_timer *timer;
    weir_channel *children[2];
} test;

/* Accepted work that lasts until its peer sends something. */
static int hold_event(weir_ctx *ctx, weir_msg event)
{
    counter_add(&test.held, event.type == &weir_drain_event);
    return 0;
}

static int end_work(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_close(ctx);
}

static const weir_handler worker = WEIR_HANDLER(.name = "worker", .read = end_work, .event = hold_event);

static int count_event(weir_ctx *ctx, weir_msg event)
{
    counter_add(&test.told, event.type == &weir_drain_event);
    return weir_ctx_fire_event(ctx, event);
}

static const weir_handler told = WEIR_HANDLER(.name = "told", .read = weir_ctx_write, .event = count_event);

static void note_connected(weir_channel *channel, const weir_error *error, void *unused)
{
    if (error)
        test.status = error->code;
    counter_add(error ? &test.refused : &test.connected, 1);
}

static int set_up(void **state)
{
    int port;
    scene_set_up(state);
    test = (struct test){.upstream = scene_own(peer_listen(&port))};
    snprintf(test.upstream_address, sizeof test.upstream_address, "127.0.0.1:%d", port);
    return 0;
}

#define drain_test(test) cmocka_unit_test_setup_teardown(test, set_up, scene_tear_down)
#define UPSTREAM(...)                                                                                        \
    WEIR_CLIENT(.address = test.upstream_address, .handler = &told, .done = note_connected,                  \
                .loop = scene_worker(1), __VA_ARGS__)

static int accept_upstream(void)
{
    return scene_own(peer_accept(test.upstream));
}

static int begin_work(void)
{
    scene_serve(WEIR_SERVER(.handler = &worker));
    return scene_connect();
}

static void drain_with_work_held(void)
{
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    counter_wait(&test.held, 1);
    scene_sync();
}

static void finish_work(int peer)
{
    peer_send_text(peer, "done");
    peer_expect_eof(peer);
    scene_hang_up(peer);
}

static void expect_echo(int peer)
{
    peer_send_text(peer, "still there");
    peer_expect_text(peer, "still there");
}

static void expect_close(int peer)
{
    peer_expect_eof(peer);
    scene_hang_up(peer);
}

static void tick(void *unused, int status)
{
    counter_add(&test.ticks, status == 0);
}

static int do_nothing(void *unused)
{
    return 0;
}

static void start_timer_and_job(void *executor, int status)
{
    if (weir_timer_new(weir_loop_current(), tick, NULL, &test.timer) == 0)
        weir_timer_start(test.timer, 1, 0);
    weir_loop_offload(weir_loop_current(), executor, do_nothing, tick, NULL);
}

static void every_loop_runs_tasks_timers_and_jobs_until_the_work_ends(void **unused)
{
    weir_executor *executor;
    MUST(weir_executor_new(NULL, &executor, NULL));
    int peer = begin_work();
    drain_with_work_held();
    assert_int_equal(peer_try_connect("127.0.0.1", scene.port), -ECONNREFUSED);
    MUST(weir_loop_post(scene_worker(1), start_timer_and_job, executor));
    counter_wait(&test.ticks, 2);
    finish_work(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    assert_int_equal(weir_loop_post(scene_worker(1), tick, NULL), WEIR_ECLOSED);
    weir_timer_free(test.timer);
    weir_executor_free(executor);
}

static void a_loop_that_never_started_serves_a_client_that_is_finishing(void **unused)
{
    MUST(weir_connect(&WEIR_CLIENT(.address = test.upstream_address, .handler = &worker,
                                   .done = note_connected, .loop = scene_worker(0)),
                      NULL, NULL));
    int peer = accept_upstream();
    counter_wait(&test.connected, 1);
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    counter_wait(&test.held, 1);
    MUST(weir_connect(&UPSTREAM(), NULL, NULL));
    int late = accept_upstream();
    expect_echo(late);
    finish_work(peer);
    expect_close(late);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void open_channels_are_told_at_once_and_the_others_after_the_work(void **unused)
{
    int peer = begin_work();
    MUST(weir_connect(&UPSTREAM(), NULL, NULL));
    int ordinary = accept_upstream();
    MUST(weir_connect(&UPSTREAM(.channel = &WEIR_CHANNEL(.outlasts_drain = true)), NULL, NULL));
    int outlasting = accept_upstream();
    counter_wait(&test.connected, 2);
    drain_with_work_held();
    expect_close(ordinary);

    MUST(weir_connect(&UPSTREAM(), NULL, NULL));
    int late = accept_upstream();
    expect_echo(late);
    expect_echo(outlasting);
    assert_int_equal(counter_get(&test.told), 1);

    finish_work(peer);
    expect_close(outlasting);
    expect_close(late);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    assert_int_equal(counter_get(&test.told), 3);
}

static void give_back(weir_channel *channel, const weir_error *error, void *arg)
{
    if (channel)
        weir_client_pool_give_back(channel);
    note_connected(channel, error, arg);
}

static void a_pool_keeps_its_connection_and_lends_it(void **unused)
{
    weir_client_pool *pool;
    int peer = begin_work();
    MUST(weir_client_pool_new(&WEIR_CLIENT_POOL(.client = &UPSTREAM()), &pool, NULL));
    MUST(weir_client_pool_acquire(pool, give_back, NULL, NULL));
    int pooled = accept_upstream();
    counter_wait(&test.connected, 1);
    drain_with_work_held();
    MUST(weir_client_pool_acquire(pool, give_back, NULL, NULL));
    counter_wait(&test.connected, 2);
    expect_echo(pooled);
    finish_work(peer);
    expect_close(pooled);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    weir_client_pool_free(pool);
}

static void only_a_reconnector_that_outlasts_the_drain_dials_again(void **unused)
{
    const weir_backoff_options backoff = WEIR_BACKOFF(.first_delay_ms = 1);
    int peer = begin_work();
    MUST(weir_reconnect(&UPSTREAM(), &backoff, NULL, NULL));
    int ordinary = accept_upstream();
    MUST(weir_reconnect(&UPSTREAM(.channel = &WEIR_CHANNEL(.outlasts_drain = true)), &backoff, NULL, NULL));
    int outlasting = accept_upstream();
    counter_wait(&test.connected, 2);
    drain_with_work_held();
    expect_close(ordinary);
    counter_wait(&test.refused, 1);

    scene_hang_up(outlasting);
    outlasting = accept_upstream();
    expect_echo(outlasting);
    finish_work(peer);
    expect_close(outlasting);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    assert_true(counter_get(&test.refused) == 2 && test.status == WEIR_ECANCELED);
}

static int never_finish(weir_ctx *ctx)
{
    counter_add(&test.ticks, 1);
    return WEIR_PENDING;
}

static int add_slow_handshake(weir_channel *channel, void *unused)
{
    static const weir_handler handshake = WEIR_HANDLER(.name = "handshake", .active = never_finish);
    return weir_pipeline_add(channel, weir_stage_of(&handshake, NULL));
}

static void a_connect_is_cancelled_only_when_the_work_has_ended(void **unused)
{
    int peer = begin_work();
    MUST(weir_connect(&UPSTREAM(.setup = add_slow_handshake), NULL, NULL));
    counter_wait(&test.ticks, 1);
    drain_with_work_held();
    assert_true(counter_get(&test.refused) == 0 && counter_get(&test.told) == 0);
    finish_work(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    assert_true(counter_get(&test.refused) == 1 && test.status == WEIR_ECANCELED);
}

/* With no deadline, anything that the drain waited for would hang the test. */
static void a_group_of_clients_alone_stops_by_itself(void **unused)
{
    MUST(weir_connect(&UPSTREAM(.channel = &WEIR_CHANNEL(.outlasts_drain = true, .linger_ms = 1)), NULL,
                      NULL));
    MUST(weir_connect(&UPSTREAM(.channel = &WEIR_CHANNEL(.linger_ms = 1)), NULL, NULL));
    MUST(weir_connect(&UPSTREAM(.setup = add_slow_handshake, .timeout_ms = WEIR_UNLIMITED), NULL, NULL));
    counter_wait(&test.connected, 2);
    counter_wait(&test.ticks, 1);
    MUST(weir_group_stop(scene.workers, WEIR_UNLIMITED));
    assert_true(counter_get(&test.told) == 2 && test.status == WEIR_ECANCELED);
}

static void the_deadline_bounds_every_phase(void **unused)
{
    int peer = begin_work();
    MUST(weir_connect(&UPSTREAM(.channel = &WEIR_CHANNEL(.outlasts_drain = true)), NULL, NULL));
    int outlasting = accept_upstream();
    counter_wait(&test.connected, 1);
    drain_with_work_held();
    assert_int_equal(weir_group_stop(scene.workers, 10), WEIR_ETIMEDOUT);
    peer_expect_reset(peer);
    peer_expect_eof(outlasting);
    assert_int_equal(counter_get(&test.told), 1);
}

static void count(void *counter, int status)
{
    counter_add(counter, 1);
}

static void add_hooks(void *unused, int status)
{
    weir_loop *loop = weir_loop_current();
    weir_loop_on_drain(loop, WEIR_DRAIN_FINISHING, count, &test.finishing, &test.hooks[0]);
    weir_loop_on_drain(loop, WEIR_DRAIN_CLOSING, count, &test.closing, &test.hooks[1]);
    weir_loop_on_drain(loop, WEIR_DRAIN_CLOSING, count, &test.closing, &test.hooks[2]);
    weir_drain_hook_free(test.hooks[2]);
}

static void add_late_hook(void *unused, int status)
{
    weir_drain_hook *hook;
    test.status =
        weir_loop_on_drain(weir_loop_current(), WEIR_DRAIN_FINISHING, count, &test.finishing, &hook);
}

static void hooks_run_once_in_their_phase(void **unused)
{
    int peer = begin_work();
    assert_int_equal(weir_loop_on_drain(scene_worker(1), WEIR_DRAIN_CLOSING, count, NULL, test.hooks),
                     WEIR_ETHREAD);
    MUST(weir_loop_post(scene_worker(1), add_hooks, NULL));
    drain_with_work_held();
    MUST(weir_loop_post(scene_worker(1), add_late_hook, NULL));
    scene_sync();
    assert_true(counter_get(&test.finishing) == 1 && counter_get(&test.closing) == 0);
    assert_int_equal(test.status, WEIR_ECLOSED);
    finish_work(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    assert_true(counter_get(&test.finishing) == 1 && counter_get(&test.closing) == 1);
    weir_drain_hook_free(test.hooks[0]);
    weir_drain_hook_free(test.hooks[1]);
}

static void no_server_starts_on_draining_workers(void **unused)
{
    weir_server *late;
    int peer = begin_work();
    drain_with_work_held();
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &scene.acceptors, NULL));
    weir_server_options options =
        WEIR_SERVER(.address = "127.0.0.1:0", .handler = &worker, .workers = scene.workers);
    assert_int_equal(weir_server_start(&options, &late, NULL), WEIR_ECLOSED);
    options.acceptors = scene.acceptors;
    assert_int_equal(weir_server_start(&options, &late, NULL), WEIR_ECLOSED);
    finish_work(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

/* One server */

static void note_drained(void *unused, int status)
{
    test.status = status;
    counter_add(&test.closing, 1);
}

static void one_server_drains_while_its_group_lives_on(void **unused)
{
    weir_server *other;
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &told, .workers = scene.workers),
                           &other, NULL));
    int other_port = weir_address_port(weir_server_address(other)),
        bystander = scene_own(peer_connect(other_port));
    int first = begin_work(), second = scene_connect();
    MUST(weir_server_drain(scene.server, TEST_PATIENCE_MS, note_drained, NULL));
    assert_int_equal(weir_server_drain(scene.server, 0, note_drained, NULL), WEIR_EEXIST);
    weir_server_free(scene.server);
    scene.server = NULL;
    assert_int_equal(peer_try_connect("127.0.0.1", scene.port), -ECONNREFUSED);
    counter_wait(&test.held, 2);
    finish_work(first);
    scene_sync();
    assert_int_equal(counter_get(&test.closing), 0);
    finish_work(second);
    counter_wait(&test.closing, 1);
    assert_int_equal(test.status, 0);

    expect_echo(bystander);
    expect_echo(scene_own(peer_connect(other_port)));
    assert_int_equal(counter_get(&test.told), 0);
    weir_server_free(other);
}

static int open_child(weir_ctx *ctx)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "child");
    weir_ctx *child;
    int err =
        weir_channel_open(weir_ctx_loop(ctx),
                          &WEIR_CARRIER(.handler = &carrier, .parent = weir_ctx_channel(ctx)), &child, NULL);
    if (!err)
        test.children[counter_get(&test.connected)] = weir_channel_retain(weir_ctx_channel(child));
    counter_add(&test.connected, !err);
    return err;
}

static int open_child_and_close(weir_ctx *ctx, weir_msg event)
{
    open_child(ctx);
    return weir_ctx_close(ctx);
}

static void a_servers_drain_waits_for_children_that_outlast_their_connection(void **unused)
{
    static const weir_handler parent =
        WEIR_HANDLER(.name = "parent", .active = open_child, .event = open_child_and_close);
    scene_serve(WEIR_SERVER(.handler = &parent));
    int peer = scene_connect();
    counter_wait(&test.connected, 1);
    MUST(weir_server_drain(scene.server, TEST_PATIENCE_MS, note_drained, NULL));
    expect_close(peer);
    counter_wait(&test.connected, 2);
    for (int i = 0; i < 2; i++) {
        scene_sync();
        assert_int_equal(counter_get(&test.closing), 0);
        weir_channel_close(test.children[i]);
        weir_channel_release(test.children[i]);
    }
    counter_wait(&test.closing, 1);
    assert_int_equal(test.status, 0);
}

static void a_servers_deadline_aborts_its_connections(void **unused)
{
    int first = begin_work(), second = scene_connect();
    scene_sync();
    MUST(weir_server_drain(scene.server, 20, note_drained, NULL));
    peer_expect_reset(first);
    peer_expect_reset(second);
    counter_wait(&test.closing, 1);
    assert_int_equal(test.status, WEIR_ETIMEDOUT);
    scene_sync();
}

static void a_groups_stop_ends_a_servers_drain(void **unused)
{
    begin_work();
    MUST(weir_server_drain(scene.server, WEIR_UNLIMITED, note_drained, NULL));
    counter_wait(&test.held, 1);
    assert_int_equal(weir_group_stop(scene.workers, 0), WEIR_ETIMEDOUT);
    assert_true(counter_get(&test.closing) == 1 && counter_get(&test.held) == 1);
    assert_int_equal(test.status, WEIR_ETIMEDOUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        drain_test(every_loop_runs_tasks_timers_and_jobs_until_the_work_ends),
        drain_test(a_loop_that_never_started_serves_a_client_that_is_finishing),
        drain_test(open_channels_are_told_at_once_and_the_others_after_the_work),
        drain_test(a_pool_keeps_its_connection_and_lends_it),
        drain_test(only_a_reconnector_that_outlasts_the_drain_dials_again),
        drain_test(a_connect_is_cancelled_only_when_the_work_has_ended),
        drain_test(a_group_of_clients_alone_stops_by_itself),
        drain_test(the_deadline_bounds_every_phase),
        drain_test(hooks_run_once_in_their_phase),
        drain_test(no_server_starts_on_draining_workers),
        drain_test(one_server_drains_while_its_group_lives_on),
        drain_test(a_servers_drain_waits_for_children_that_outlast_their_connection),
        drain_test(a_servers_deadline_aborts_its_connections),
        drain_test(a_groups_stop_ends_a_servers_drain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
