/* executor_test.c: handshakes on an executor, with both ends on one loop that the test itself runs. */
#include "support/counter.h"
#include "tls/link.h"

#include <time.h>

struct caller {
    weir_ctx *ctx;
    weir_buf received;
    bool has_failed;
};

static weir_group *group;
static weir_loop *loop;
static weir_executor *executor;
static weir_server *server;
static weir_tls_config *server_side, *client_side;
static struct caller callers[3];
static struct counter hellos_held, hellos_let_go, hellos_on_loop, servers_gone;
static weir_error server_error;

#define RUN_UNTIL(condition)                                                                                 \
    for (time_t deadline = time(NULL) + TEST_PATIENCE_MS / 1000; !(condition); weir_loop_run_once(loop, 1))  \
    assert_true(time(NULL) < deadline)

/* Keeps a handshake in the middle of its step, for as long as the test likes. */
static weir_tls_config *hold_slow_hello(void *unused, const char *name)
{
    counter_add(&hellos_on_loop, weir_loop_current() != NULL);
    if (strcmp(name, "slow.test") == 0) {
        counter_add(&hellos_held, 1);
        counter_try_wait(&hellos_let_go, 1, TEST_PATIENCE_MS);
    }
    return NULL;
}

static int note_server_error(weir_ctx *ctx, const weir_error *error)
{
    server_error = *error;
    return 0;
}

static void note_server_gone(weir_ctx *ctx)
{
    counter_add(&servers_gone, 1);
}

static int set_up_server(weir_channel *channel, void *unused)
{
    static const weir_handler echo =
        WEIR_HANDLER(.read = weir_ctx_write, .error = note_server_error, .removed = note_server_gone);
    return weir_pipeline_add(channel, weir_tls_server(server_side), weir_stage_of(&echo, NULL));
}

static void start(weir_tls_options options, size_t threads, bool lends_client)
{
    assert_int_equal(
        weir_executor_new(&WEIR_EXECUTOR(.threads = threads, .max_jobs = threads), &executor, NULL), 0);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL), 0);
    loop = weir_group_loop(group, 0);
    options.executor = executor;
    options.choose_host = hold_slow_hello;
    options.ignore_truncation = true;
    server_side = server_config(options);
    client_side =
        client_config(WEIR_TLS(.unsafe_skip_verification = true, .executor = lends_client ? executor : NULL));
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .workers = group, .setup = set_up_server),
                          &server, NULL),
        0);
}

static int clean_up(void **unused)
{
    counter_add(&hellos_let_go, 1);
    weir_server_free(server);
    weir_group_free(group);
    weir_executor_free(executor);
    weir_tls_config_release(server_side);
    weir_tls_config_release(client_side);
    for (size_t i = 0; i < 3; i++) {
        weir_buf_release(&callers[i].received);
        callers[i] = (struct caller){0};
    }
    assert_int_equal(counter_get(&hellos_on_loop), 0);
    hellos_held = hellos_let_go = servers_gone = (struct counter){0};
    server_error = (weir_error){0};
    return 0;
}

/* The greeting waits for the handshake, and so reaches the server in one read with the last flight. */
static int greet(weir_ctx *ctx)
{
    struct caller *caller = weir_ctx_arg(ctx);
    caller->ctx = ctx;
    return weir_ctx_write_text(ctx, "early");
}

static int gather(weir_ctx *ctx, weir_msg msg)
{
    struct caller *caller = weir_ctx_arg(ctx);
    return weir_buf_append_bytes(&caller->received, weir_msg_bytes(msg));
}

static int set_up_client(weir_channel *channel, void *caller)
{
    static const weir_handler greeter = WEIR_HANDLER(.added = greet, .read = gather);
    const char *host = caller == &callers[0] ? "slow.test" : "localhost";
    return weir_pipeline_add(channel, weir_tls_client(&WEIR_TLS_CLIENT(.config = client_side, .host = host)),
                             weir_stage_of(&greeter, caller));
}

static void note_result(weir_channel *channel, const weir_error *error, void *caller)
{
    ((struct caller *)caller)->has_failed = !channel;
}

static void call(struct caller *caller)
{
    assert_int_equal(
        weir_connect(&WEIR_CLIENT(.address = weir_address_text(weir_server_address(server)).text,
                                  .loop = loop, .setup = set_up_client, .done = note_result, .arg = caller),
                     NULL, NULL),
        0);
}

static void call_and_be_held(void)
{
    call(&callers[0]);
    RUN_UNTIL(counter_get(&hellos_held) == 1);
}

static void the_loop_serves_others_while_a_handshake_is_busy(void **unused)
{
    start(WEIR_TLS(), 3, true);
    call_and_be_held();
    call(&callers[1]);
    RUN_UNTIL(weir_bytes_equal_text(&callers[1].received.bytes, "early"));
    assert_int_equal(callers[0].received.bytes.len, 0);
    counter_add(&hellos_let_go, 1);
    RUN_UNTIL(weir_bytes_equal_text(&callers[0].received.bytes, "early"));
    assert_int_equal(!weir_tls_ssl(weir_ctx_channel(callers[0].ctx)), modes.compact_client);
    assert_int_equal(server_error.code, 0);
}

static void the_deadline_holds_while_the_executor_has_the_handshake(void **unused)
{
    start(WEIR_TLS(.handshake_timeout_ms = 20), 1, false);
    call(&callers[0]);
    RUN_UNTIL(callers[0].has_failed);
    assert_int_equal(server_error.code, WEIR_ETIMEDOUT);
    counter_add(&hellos_let_go, 1);
    RUN_UNTIL(counter_get(&servers_gone) == 1);
}

static void a_full_executor_refuses_at_once(void **unused)
{
    start(WEIR_TLS(), 1, false);
    call_and_be_held();
    call(&callers[1]);
    call(&callers[2]);
    RUN_UNTIL(callers[1].has_failed || callers[2].has_failed);
    assert_int_equal(server_error.code, WEIR_EAGAIN);
    assert_non_null(strstr(server_error.message, "max_jobs"));
    assert_false(callers[0].has_failed);
}

static void let_go(void *unused, int status)
{
    counter_add(&hellos_let_go, 1);
}

static void a_stop_waits_for_the_step_that_is_running(void **unused)
{
    start(WEIR_TLS(), 1, false);
    call_and_be_held();
    assert_int_equal(weir_loop_post(loop, let_go, NULL), 0);
    weir_group_stop(group, 0);
    RUN_UNTIL(counter_get(&servers_gone) == 1);
}

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_loop_serves_others_while_a_handshake_is_busy),
        TEST(the_deadline_holds_while_the_executor_has_the_handshake),
        TEST(a_full_executor_refuses_at_once),
        TEST(a_stop_waits_for_the_step_that_is_running),
    };
    return run_in_every_mode(tests, sizeof tests / sizeof *tests, NULL, NULL);
}
