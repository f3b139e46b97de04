/* memory_test.c: what a connection holds, its limit, and the budget that connections share. */
#include "crowd.h"
#include "support/log_capture.h"

#include <unistd.h>

enum { KIB = 1024, BUDGET = 1024 * KIB };

static int wait_for_more(weir_ctx *ctx, weir_bytes *input)
{
    return 0;
}

static const weir_handler hoarder = WEIR_HANDLER(.decode = wait_for_more);

/* Each byte that it reads stands for a KiB that it holds. */
static int hold_more(weir_ctx *ctx, weir_msg msg)
{
    size_t *bytes = weir_ctx_state(ctx);
    *bytes += weir_msg_size(msg) * KIB;
    return weir_ctx_set_memory(ctx, *bytes);
}

static const weir_handler holder =
    WEIR_HANDLER(.name = "holder", .state_size = sizeof(size_t), .read = hold_more);

static struct client *join_holding(size_t kib)
{
    struct client *client = crowd_join(weir_stage_of(&holder, NULL));
    client_send_zeros(client, kib);
    return client;
}

static int reason(const struct client *client)
{
    return weir_channel_close_reason(client->channel);
}

static void expect_echo(const struct client *light)
{
    peer_send_text(light->peer, "x");
    turn_until(client_take(light));
}

static void nothing_is_counted_or_limited_by_default(void **unused)
{
    crowd_start(NULL, NULL);
    assert_int_equal(reason(join_holding(16 * KIB)), 0);
    assert_int_equal(crowd_stats().held_bytes, 0);
}

static void small_rests_pin_no_receive_buffers(void **unused)
{
    enum { CLIENTS = 100, REST = 5000 };
    crowd_start(NULL, NULL);
    client_send_zeros(crowd_join(weir_stage_of(&hoarder, NULL)), REST);
    size_t before = crowd_pool_used_bytes();
    for (size_t i = 0; i < CLIENTS; i++)
        client_send_zeros(crowd_join(weir_stage_of(&hoarder, NULL)), REST);
    assert_in_range(crowd_pool_used_bytes() - before, CLIENTS * REST, 2 * CLIENTS * REST);
}

static void the_end_of_a_large_write_does_not_pin_its_block(void **unused)
{
    enum { SIZE = 4096 * KIB };
    crowd_start(NULL, NULL);
    struct client *client = crowd_join({0});
    setsockopt(client->peer, SOL_SOCKET, SO_RCVBUF, &(int){32 * KIB}, sizeof(int));
    weir_channel_set_socket_option(client->channel, SOL_SOCKET, SO_SNDBUF, &(int){32 * KIB}, sizeof(int));
    weir_bytes bytes = weir_bytes_of_block(weir_block_new(crowd.pool, SIZE));
    memset(weir_block_data(bytes.block), 0, SIZE);
    weir_channel_write(client->channel, weir_msg_of_bytes(&bytes));
    weir_bytes_release(&bytes);
    turn_until(weir_channel_pending_bytes(client->channel) < SIZE / 16 || (client_take(client), false));
    assert_true(weir_channel_pending_bytes(client->channel) > 0);
    assert_true(crowd_pool_used_bytes() < SIZE / 4);
}

static void input_output_and_handlers_all_count_until_they_go(void **unused)
{
    static const char output[512 * KIB];
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = WEIR_UNLIMITED), NULL);
    struct client *client = join_holding(100);
    assert_int_equal(crowd_stats().held_bytes, 100 * KIB);
    weir_pipeline_replace(weir_pipeline_find(client->channel, "holder"), weir_stage_of(&hoarder, NULL));
    client_send_zeros(client, 10 * KIB);
    assert_in_range(crowd_stats().held_bytes, 10 * KIB, 20 * KIB);

    for (int i = 0; i < 4; i++)
        weir_channel_write_data(client->channel, output, sizeof output);
    turn_until(crowd_stats().sent_bytes);
    assert_true(crowd_stats().held_bytes > weir_channel_pending_bytes(client->channel));
    size_t got = 0;
    turn_until((got += client_take(client)) == 4 * sizeof output && crowd_stats().held_bytes <= 20 * KIB);
    weir_channel_abort(client->channel, 0);
    turn_until(crowd_stats().held_bytes == 0);
}

static void a_connection_over_its_limit_is_aborted_and_named(void **unused)
{
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 100 * KIB)));
    struct client *client = join_holding(100), *light = crowd_join(weir_stage_of(&echo_handler, NULL));
    assert_int_equal(reason(client), 0);
    log_capture_start(WEIR_LOG_WARNING);
    client_send_zeros(client, 1);
    assert_int_equal(reason(client), WEIR_ESHED);
    turn_until(crowd_stats().connections == 1);
    assert_int_equal(log_capture_count("(127.0.0.1:"), 1);
    log_capture_stop();
    peer_expect_reset(client->peer);
    assert_int_equal(crowd_stats().shed_at_limit, 1);
    expect_echo(light);
}

static weir_ctx *open_child(const struct client *parent, size_t kib)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "carrier");
    weir_ctx *ctx;
    assert_int_equal(weir_channel_open(crowd.loop,
                                       &WEIR_CARRIER(.handler = &carrier, .parent = parent->channel), &ctx,
                                       NULL),
                     0);
    assert_int_equal(weir_ctx_set_memory(ctx, kib * KIB), 0);
    return ctx;
}

static void children_count_toward_their_connection(void **unused)
{
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 100 * KIB)));
    struct client *client = join_holding(30);
    weir_channel_abort(weir_ctx_channel(open_child(client, 60)), 0);
    turn_until(crowd_stats().held_bytes == 30 * KIB);
    weir_ctx *first = open_child(client, 30), *second = open_child(client, 30);
    assert_int_equal(weir_ctx_set_memory(second, 41 * KIB), WEIR_ESHED);
    assert_int_equal(reason(client), WEIR_ESHED);
    assert_int_equal(weir_channel_close_reason(weir_ctx_channel(first)), WEIR_ESHED);
    assert_int_equal(crowd_stats().held_bytes, 0);
}

static void a_child_that_outlasts_its_connection_still_counts(void **unused)
{
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = BUDGET), NULL);
    struct client *client = join_holding(30);
    weir_ctx *child = open_child(client, 60);
    weir_channel_abort(client->channel, 0);
    turn_until(crowd_stats().connections == 0);
    assert_in_range(crowd_stats().held_bytes, 60 * KIB, 62 * KIB);
    weir_channel_abort(weir_ctx_channel(child), 0);
    turn_until(crowd_stats().held_bytes == 0);
}

static void far_over_the_budget_the_largest_are_shed_at_once(void **unused)
{
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = BUDGET), NULL);
    struct client *older = join_holding(200), *newer = join_holding(200), *small = join_holding(100);
    struct client *largest = join_holding(500), *last = join_holding(420);
    assert_int_equal(reason(largest), WEIR_ESHED);
    /* An eighth of the budget must be free afterwards, so the next in size goes too. */
    assert_int_equal(reason(last), WEIR_ESHED);
    assert_int_equal(reason(older) | reason(newer) | reason(small), 0);
    assert_int_equal(crowd_stats().shed_at_budget, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(nothing_is_counted_or_limited_by_default),
        crowd_test(small_rests_pin_no_receive_buffers),
        crowd_test(the_end_of_a_large_write_does_not_pin_its_block),
        crowd_test(input_output_and_handlers_all_count_until_they_go),
        crowd_test(a_connection_over_its_limit_is_aborted_and_named),
        crowd_test(children_count_toward_their_connection),
        crowd_test(a_child_that_outlasts_its_connection_still_counts),
        crowd_test(far_over_the_budget_the_largest_are_shed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
