/* contexts_test.c: what the checking mode says of a misused context, and what it lets pass. */
#include "loop/fixture.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    weir_ctx *_Atomic ctx;
    struct counter active;
    weir_executor *executor;
    int result;
} seen;

static int remember(weir_ctx *ctx)
{
    seen.ctx = ctx;
    counter_add(&seen.active, 1);
    return 0;
}

static const weir_handler victim =
    WEIR_HANDLER(.name = "victim", .state_size = 8, .active = remember, .read = weir_ctx_write);

static void never_called(void *arg, int status)
{
    abort();
}

static void expect_named(const char *call, const char *mistake)
{
    char words[100];
    snprintf(words, sizeof words, "called %s on the context of \"victim\"", call);
    log_capture_expect(words);
    assert_int_equal(log_capture_count(mistake), 1);
    log_capture_start(WEIR_LOG_ERROR);
}

#define REFUSED(call, ...) (assert_int_equal(call(__VA_ARGS__), code), expect_named(#call, mistake))
#define IGNORED(call, ...) (call(__VA_ARGS__), expect_named(#call, mistake))

static void misuse_in_every_way(weir_ctx *ctx, int code, const char *mistake)
{
    weir_bytes bytes = weir_bytes_of_text("x");
    assert_null(weir_ctx_write_in_place(ctx, 1));
    REFUSED(weir_ctx_write, ctx, weir_msg_of_bytes(&bytes));
    REFUSED(weir_ctx_printf, ctx, "x");
    REFUSED(weir_ctx_mark, ctx, never_called, NULL);
    REFUSED(weir_ctx_flush, ctx);
    REFUSED(weir_ctx_shutdown, ctx);
    REFUSED(weir_ctx_close, ctx);
    REFUSED(weir_ctx_fire_read, ctx, weir_msg_of_bytes(&bytes));
    REFUSED(weir_ctx_fire_read_complete, ctx);
    REFUSED(weir_ctx_fire_event, ctx, weir_msg_of(&weir_drain_event, NULL));
    REFUSED(weir_ctx_fire_input_end, ctx);
    REFUSED(weir_ctx_fire_active, ctx);
    REFUSED(weir_ctx_fire_error, ctx, &(weir_error){.code = WEIR_EPROTO});
    IGNORED(weir_ctx_pause, ctx);
    IGNORED(weir_ctx_resume, ctx);
    IGNORED(weir_ctx_start_timer, ctx, 1);
    IGNORED(weir_ctx_set_held, ctx, 1);
}

static int set_up(void **unused)
{
    memset(&seen, 0, sizeof seen);
    log_capture_start(WEIR_LOG_ERROR);
    return weir_executor_new(&WEIR_EXECUTOR(.threads = 1), &seen.executor, NULL);
}

static int tear_down(void **unused)
{
    weir_executor_free(seen.executor);
    size_t others = log_capture_count("misuse");
    log_capture_stop();
    return others ? -1 : 0;
}

static void do_nothing(void *arg, int status)
{
}

static void misuse_a_server(const weir_server_options *given, const char *mistake)
{
    weir_server *server;
    weir_server_options options = *given;
    options.address = "127.0.0.1:0";
    options.workers = new_group(&WEIR_GROUP(.loops = 1));
    assert_int_equal(weir_server_start(&options, &server, NULL), 0);
    int peer = peer_connect(weir_address_port(weir_server_address(server)));
    counter_wait(&seen.active, 1);
    /* The loop is let come to rest, and then told, or ThreadSanitizer would name the misuse too. */
    for (int turn = 0; turn < 3; turn++)
        run_on(weir_group_loop(options.workers, 0), do_nothing, NULL);
    misuse_in_every_way(seen.ctx, WEIR_ETHREAD, mistake);
    run_on(weir_group_loop(options.workers, 0), do_nothing, NULL);
    peer_send_text(peer, "unharmed");
    peer_expect_text(peer, "unharmed");
    close(peer);
    weir_server_free(server);
    weir_group_free(options.workers);
}

static void another_thread_is_refused_and_so_is_a_use_after_removal(void **unused)
{
    misuse_a_server(&WEIR_SERVER(.handler = &victim), "that is not its loop");
    misuse_in_every_way(seen.ctx, WEIR_ECLOSED, "after its `removed` hook");
}

static int add_on_executor(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_stage_on(seen.executor, weir_stage_of(&victim, NULL)));
}

static void a_context_on_an_executor_is_for_its_hooks_alone(void **unused)
{
#ifdef __SANITIZE_THREAD__
    skip(); /* The misuse is a true race with the executor's thread. */
#endif
    misuse_a_server(&WEIR_SERVER(.setup = add_on_executor), "from outside its hooks");
}

static int write_to_victim(void *arg)
{
    return seen.result = weir_ctx_write_text(seen.ctx, "x");
}

static int read_and_write_to_victim(weir_ctx *ctx, weir_msg msg)
{
    write_to_victim(NULL);
    return 0;
}

static int ignore_result(weir_ctx *ctx, void *arg, int status)
{
    return 0;
}

static void embedded_channels_share_their_thread_but_not_with_jobs(void **unused)
{
    static const weir_handler culprit = WEIR_HANDLER(.name = "culprit", .read = read_and_write_to_victim);
    weir_embedded *first, *second;
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &victim), &first, NULL), 0);
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &culprit), &second, NULL), 0);
    assert_int_equal(write_to_victim(NULL), 0);
    weir_embedded_feed_data(second, "x", 1);
    assert_int_equal(seen.result, 0);

    assert_int_equal(weir_ctx_offload(seen.ctx, seen.executor, write_to_victim, ignore_result, NULL), 0);
    weir_embedded_advance(first, 0);
    assert_int_equal(seen.result, WEIR_ETHREAD);
    expect_named("weir_ctx_write", "a thread or job");

    assert_int_equal(weir_pipeline_remove(seen.ctx), 0);
    weir_embedded_advance(first, 0);
    weir_embedded_feed_data(second, "x", 1);
    assert_int_equal(seen.result, WEIR_ECLOSED);
    expect_named("weir_ctx_write", "handler \"culprit\" called");
    assert_false(weir_channel_is_open(weir_ctx_channel(seen.ctx)));
    expect_named("weir_ctx_channel", "after its `removed` hook");
    assert_int_equal(weir_pipeline_remove(seen.ctx), WEIR_ECLOSED);
    expect_named("weir_pipeline_remove", "after its `removed` hook");
    weir_embedded_free(first);
    weir_embedded_free(second);
}

static void post_write(void *arg, int status)
{
    write_to_victim(NULL);
}

static void write_from_loop(weir_sim *sim, void *index)
{
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "host", .loops = 2)));
    weir_udp_open(weir_group_loop(group, 0), &WEIR_UDP(.peer = "10.0.0.9:9", .handler = &victim), NULL, NULL);
    weir_sim_check(sim, write_to_victim(NULL) == 0, "the test's own code may not write");
    weir_loop_post(weir_group_loop(group, *(size_t *)index), post_write, NULL);
    weir_sim_run(sim, 60000);
}

static void ignore_line(void *arg, const char *line)
{
}

static void a_simulation_fails_for_a_write_from_another_loop(void **unused)
{
    weir_error error;
    size_t index = 0;
    weir_sim_options options = WEIR_SIM(.seeds = 5, .arg = &index, .trace = ignore_line);
    assert_int_equal(weir_sim_explore(&options, write_from_loop, &error), 0);
    index = 1;
    assert_int_equal(weir_sim_explore(&options, write_from_loop, &error), WEIR_EPROTO);
    assert_non_null(strstr(error.message, "called weir_ctx_write on the context of \"victim\""));
    assert_non_null(strstr(error.message, "from another loop"));
}

static void write_after_a_while(void *sim, int status)
{
    weir_sim_spend(sim, 10000);
    write_to_victim(NULL);
}

/* The other loop's turn runs inside this call, on the same thread. */
static void write_around_a_long_turn(void *sim, int status)
{
    weir_sim_spend(sim, 30000);
    weir_sim_check(sim, write_to_victim(NULL) == 0, "a loop may not write after its long turn");
}

static void write_inside_a_long_turn(weir_sim *sim, void *intrudes)
{
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "host", .loops = 2)));
    weir_udp_open(weir_group_loop(group, 0), &WEIR_UDP(.peer = "10.0.0.9:9", .handler = &victim), NULL, NULL);
    weir_loop_post(weir_group_loop(group, 0), write_around_a_long_turn, sim);
    if (*(bool *)intrudes)
        weir_loop_post(weir_group_loop(group, 1), write_after_a_while, sim);
    weir_sim_run(sim, 60000);
}

static void a_long_turn_lends_its_contexts_to_no_other_loop(void **unused)
{
    weir_error error;
    bool intrudes = false;
    weir_sim_options options = WEIR_SIM(.seeds = 5, .arg = &intrudes, .trace = ignore_line);
    assert_int_equal(weir_sim_explore(&options, write_inside_a_long_turn, &error), 0);
    intrudes = true;
    assert_int_equal(weir_sim_explore(&options, write_inside_a_long_turn, &error), WEIR_EPROTO);
    assert_non_null(strstr(error.message, "from another loop"));
}

#define checking_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    setenv("WEIR_CHECK", "1", 1);
    const struct CMUnitTest tests[] = {
        checking_test(another_thread_is_refused_and_so_is_a_use_after_removal),
        checking_test(a_context_on_an_executor_is_for_its_hooks_alone),
        checking_test(embedded_channels_share_their_thread_but_not_with_jobs),
        checking_test(a_simulation_fails_for_a_write_from_another_loop),
        checking_test(a_long_turn_lends_its_contexts_to_no_other_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
