/* fairness_test.c: TLS takes its share of a turn and no more, and counts what it holds.
 * transports: epoll io_uring */
#include "support/random.h"
#include "tls/link.h"

#include <openssl/ssl.h>
#include <sys/param.h>
#include <time.h>

static weir_tls_config *server, *client;
static uint8_t noise[16 << 20];

static int offer_x25519(void *unused, SSL_CTX *context)
{
    return !SSL_CTX_set1_groups_list(context, "X25519");
}

static int make_configs(void **unused)
{
    server = server_config(WEIR_TLS(.ignore_truncation = true));
    client = client_config(WEIR_TLS(.ignore_truncation = true, .customize = offer_x25519));
    return 0;
}

static int free_configs(void **unused)
{
    weir_tls_config_release(server);
    weir_tls_config_release(client);
    return 0;
}

static weir_loop_stats stats_of(weir_channel *channel)
{
    weir_loop_stats stats = WEIR_LOOP_STATS;
    weir_loop_get_stats(weir_channel_loop(channel), &stats);
    return stats;
}

static void unfinished_input_counts_as_held(void **unused)
{
    struct link pair = {0};
    side_open(&pair.server, weir_tls_server(server), &WEIR_CHANNEL(.max_memory_bytes = 100000));
    side_open(&pair.client, weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = "localhost")), NULL);
    link_run(&pair);
    assert_int_equal(stats_of(pair.server.channel).held_bytes, 0);
    side_write(&pair.client, noise, 16000);
    weir_buf record = side_take_output(&pair.client);
    for (size_t len = 15000; record.bytes.len > 0;) {
        weir_bytes piece = weir_bytes_take(&record.bytes, len);
        weir_embedded_feed(pair.server.embedded, weir_msg_of_bytes(&piece));
        assert_in_range(stats_of(pair.server.channel).held_bytes, record.bytes.len ? len : 0,
                        record.bytes.len ? 2 * len : 0);
    }
    weir_buf_release(&record);
    link_free(&pair);

    static const char long_hello[] = "\x16\3\1\x40\0\1\2\0\0";
    side_open(&pair.server, weir_tls_server(server), &WEIR_CHANNEL(.max_memory_bytes = 100000));
    weir_embedded_feed_data(pair.server.embedded, long_hello, sizeof long_hello - 1);
    assert_int_equal(weir_channel_close_reason(pair.server.channel), WEIR_ESHED);
    side_free(&pair.server);
}

/* Both ends of real connections, on one loop that the test runs a turn at a time. */
static struct {
    weir_group *group;
    weir_loop *loop;
    weir_server *listener;
    weir_ctx *client;
    size_t handshakes, received, ends;
} net;

static int note_active(weir_ctx *ctx)
{
    net.handshakes++;
    if (weir_ctx_arg(ctx) == client)
        net.client = ctx;
    return 0;
}

static int check_noise(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *bytes = weir_msg_bytes(msg);
    assert_true(memcmp(bytes->data, noise + net.received, bytes->len) == 0);
    net.received += bytes->len;
    return 0;
}

static int note_end(weir_ctx *ctx)
{
    net.ends++;
    return weir_ctx_fire_input_end(ctx);
}

static int set_up(weir_channel *channel, void *config)
{
    static const weir_handler witness =
        WEIR_HANDLER(.active = note_active, .read = check_noise, .input_end = note_end);
    return weir_pipeline_add(channel,
                             config == server
                                 ? weir_tls_server(server)
                                 : weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = "localhost")),
                             weir_stage_of(&witness, config));
}

static void connect_many(size_t count)
{
    memset(&net, 0, sizeof net);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &net.group, NULL), 0);
    net.loop = weir_group_loop(net.group, 0);
    assert_int_equal(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .workers = net.group,
                                                    .setup = set_up, .arg = server),
                                       &net.listener, NULL),
                     0);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(
            weir_connect(&WEIR_CLIENT(.address = weir_address_text(weir_server_address(net.listener)).text,
                                      .loop = net.loop, .setup = set_up, .arg = client),
                         NULL, NULL),
            0);
}

/* Runs turns until `*figure` reaches `goal`. Returns the most that one turn added to it. */
static size_t run_until(const size_t *figure, size_t goal)
{
    size_t most = 0;
    for (time_t deadline = time(NULL) + TEST_PATIENCE_MS / 1000; *figure < goal;) {
        size_t before = *figure;
        assert_true(time(NULL) < deadline);
        weir_loop_run_once(net.loop, 10);
        most = MAX(most, *figure - before);
    }
    return most;
}

static int disconnect(void **unused)
{
    weir_server_free(net.listener);
    weir_group_free(net.group);
    return 0;
}

static void a_burst_of_handshakes_is_spread_over_turns(void **unused)
{
    enum { COUNT = 40 };
    connect_many(COUNT);
    assert_in_range(run_until(&net.handshakes, 2 * COUNT), 1, COUNT / 2);
    assert_true(stats_of(weir_ctx_channel(net.client)).yields >= COUNT);
}

static int count_sealed(weir_ctx *ctx, weir_msg msg)
{
    *(size_t *)weir_ctx_arg(ctx) += weir_msg_size(msg);
    return weir_ctx_write(ctx, msg);
}

static void write_all_and_close(void *unused, int status)
{
    weir_bytes parts[] = {weir_bytes_of(noise + 3, 1 << 20),
                          weir_bytes_of(noise + 3 + (1 << 20), sizeof noise - (1 << 20) - 5)};
    const weir_composite both = weir_composite_of(parts, 2);
    assert_int_equal(weir_ctx_write_data(net.client, noise, 3), 0);
    assert_int_equal(weir_ctx_write(net.client, weir_msg_of(&weir_composite_type, &both)), 0);
    assert_int_equal(weir_ctx_write_data(net.client, noise + sizeof noise - 2, 2), 0);
    assert_int_equal(weir_ctx_close(net.client), 0);
}

static void a_large_write_is_sealed_over_several_turns_and_keeps_its_order(void **unused)
{
    static const weir_handler meter = WEIR_HANDLER(.write = count_sealed);
    static size_t sealed;
    sealed = 0;
    connect_many(1);
    run_until(&net.handshakes, 2);
    assert_int_equal(weir_pipeline_add_first(weir_ctx_channel(net.client), weir_stage_of(&meter, &sealed)),
                     0);
    assert_int_equal(weir_loop_post(net.loop, write_all_and_close, NULL), 0);
    assert_in_range(run_until(&sealed, sizeof noise), 1, sizeof noise / 2);
    run_until(&net.ends, 1);
    assert_int_equal(net.received, sizeof noise);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unfinished_input_counts_as_held),
        cmocka_unit_test_teardown(a_burst_of_handshakes_is_spread_over_turns, disconnect),
        cmocka_unit_test_teardown(a_large_write_is_sealed_over_several_turns_and_keeps_its_order, disconnect),
    };
    random_fill(&(struct random){1}, noise, sizeof noise);
    return run_in_every_mode(tests, sizeof tests / sizeof *tests, make_configs, free_configs);
}
