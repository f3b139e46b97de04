/* stream_test.c: what passes through an open TLS connection, and how it starts and ends. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "tls/link.h"

#include <malloc.h>
#include <openssl/opensslv.h>
#include <stdio.h>
#include <unistd.h>
#include <weir/codec/line.h>

enum { RECORD = 16384 };

static weir_tls_config *server, *client, *old_client;
static struct link pair;
static uint8_t noise[3 << 20];

static int make_configs(void **unused)
{
    server = server_config(WEIR_TLS());
    client = client_config(WEIR_TLS());
    old_client = client_config(WEIR_TLS(.customize = only_tls12));
    random_fill(&(struct random){1}, noise, sizeof noise);
    return 0;
}

static int free_configs(void **unused)
{
    weir_tls_config_release(server);
    weir_tls_config_release(client);
    weir_tls_config_release(old_client);
    return 0;
}

static int clean_up(void **unused)
{
    link_free(&pair);
    pair = (struct link){0};
    return 0;
}

static void connect_pair(void)
{
    assert_true(link_connect(&pair, server, client, "localhost"));
}

static void expect_noise(struct side *side, size_t len)
{
    assert_int_equal(side->received.bytes.len, len);
    assert_int_equal(memcmp(side->received.bytes.data, noise, len), 0);
    weir_buf_release(&side->received);
}

static void note_status(void *status_out, int status)
{
    *(int *)status_out = status;
}

static void records_may_be_split_at_every_byte(void **unused)
{
    weir_tls_config *clients[] = {client, old_client};
    for (int i = 0; i < 2; i++) {
        link_open(&pair, server, clients[i], "localhost");
        pair.step_bytes = 1;
        side_write(&pair.client, noise, RECORD + 100);
        assert_int_equal(weir_channel_shutdown(pair.client.channel), 0);
        link_run(&pair);
        assert_int_equal(pair.server.received_at_end, RECORD + 100);
        expect_noise(&pair.server, RECORD + 100);
        clean_up(NULL);
    }
}

static void any_sizes_of_write_and_read_give_the_same_bytes(void **unused)
{
    struct random random = {7};
    connect_pair();
    for (int round = 0; round < 60; round++) {
        size_t total = 0;
        for (size_t writes = 1 + random_below(&random, 8); writes > 0; writes--) {
            size_t len = random_below(&random, (size_t)1 << random_below(&random, 18));
            weir_bytes parts[] = {weir_bytes_of(noise + total, len), weir_bytes_of(noise + total + len, 1)};
            const weir_composite both = weir_composite_of(parts, 2);
            if (len % 2)
                assert_int_equal(
                    weir_channel_write(pair.server.channel, weir_msg_of(&weir_composite_type, &both)), 0);
            else
                side_write(&pair.server, noise + total, len + 1);
            if (random_below(&random, 2))
                weir_channel_flush(pair.server.channel);
            total += len + 1;
        }
        pair.step_bytes = 500 + random_below(&random, (size_t)1 << random_below(&random, 18));
        link_run(&pair);
        expect_noise(&pair.client, total);
    }
}

static void small_writes_merge_into_full_records(void **unused)
{
    connect_pair();
    size_t before = pair.server.sent_records;
    for (size_t at = 0; at < 40000; at += 10)
        side_write(&pair.server, noise + at, 10);
    link_run(&pair);
    assert_int_equal(pair.server.sent_records - before, 3);
    expect_noise(&pair.client, 40000);
}

static void early_writes_markers_and_close_keep_their_order(void **unused)
{
    int status = 1;
    link_open(&pair, server, client, "localhost");
    side_write(&pair.client, noise, 100000);
    assert_false(weir_channel_is_writable(pair.client.channel));
    assert_int_equal(weir_channel_mark(pair.client.channel, note_status, &status), 0);
    side_write(&pair.client, noise + 100000, 5);
    assert_int_equal(weir_channel_close(pair.client.channel), 0);
    weir_embedded_advance(pair.client.embedded, 0);
    assert_int_equal(status, 1);
    link_run(&pair);
    assert_int_equal(status, 0);
    assert_int_equal(pair.server.received_at_end, 100005);
    expect_noise(&pair.server, 100005);
    assert_true(weir_embedded_output_ended(pair.client.embedded));
}

static void a_failed_handshake_sends_nothing_that_was_held(void **unused)
{
    int status = 1;
    link_open(&pair, server, client, "other.test");
    side_write(&pair.client, noise, 100000);
    assert_int_equal(weir_channel_mark(pair.client.channel, note_status, &status), 0);
    link_run(&pair);
    assert_true(status < 0);
    assert_true(pair.client.sent_bytes < 2000);
}

static void empty_writes_that_await_the_handshake_are_counted(void **unused)
{
    link_open(&pair, server, client, "localhost");
    for (int i = 0; i < 3000; i++)
        side_write(&pair.client, "", 0);
    assert_false(weir_channel_is_writable(pair.client.channel));
    link_run(&pair);
    assert_true(weir_channel_is_writable(pair.client.channel));
}

static void a_marker_waits_for_a_gathered_write(void **unused)
{
    int status = 1;
    connect_pair();
    side_write(&pair.server, "few", 3);
    assert_int_equal(weir_channel_mark(pair.server.channel, note_status, &status), 0);
    weir_embedded_advance(pair.server.embedded, 0);
    assert_int_equal(status, 1);
    link_run(&pair);
    assert_int_equal(status, 0);
    assert_int_equal(weir_channel_pending_bytes(pair.server.channel), 0);
}

static void a_pause_keeps_the_rest_and_the_end_for_the_resume(void **unused)
{
    connect_pair();
    pair.server.pause_on_read = true;
    side_write(&pair.client, noise, 300000);
    weir_channel_shutdown(pair.client.channel);
    link_run(&pair);
    weir_embedded_end_input(pair.server.embedded);
    int resumes = 0;
    for (size_t seen = 0; !pair.server.ends; resumes++) {
        assert_in_range(pair.server.received.bytes.len, seen + 1, seen + 4 * RECORD);
        seen = pair.server.received.bytes.len;
        weir_ctx_resume(pair.server.ctx);
        weir_embedded_advance(pair.server.embedded, 0);
    }
    assert_true(resumes >= 5);
    assert_int_equal(pair.server.error.code, 0);
    expect_noise(&pair.server, 300000);
}

static void half_close_leaves_the_other_way_open(void **unused)
{
    weir_tls_config *clients[] = {client, old_client};
    for (int i = 0; i < 2; i++) {
        assert_true(link_connect(&pair, server, clients[i], "localhost"));
        side_write(&pair.client, "question", 8);
        assert_int_equal(weir_channel_shutdown(pair.client.channel), 0);
        assert_int_equal(weir_ctx_write_text(pair.client.ctx, "more"), WEIR_ECLOSED);
        link_run(&pair);
        weir_embedded_end_input(pair.server.embedded);
        assert_int_equal(pair.server.ends, 1);
        side_write(&pair.server, "answer", 6);
        weir_channel_close(pair.server.channel);
        link_run(&pair);
        assert_int_equal(pair.client.received_at_end, 6);
        assert_int_equal(pair.client.error.code + pair.server.error.code, 0);
        clean_up(NULL);
    }
}

static int close_behind_write(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_write(ctx, msg);
    weir_channel_close(weir_ctx_channel(ctx));
    return err;
}

static void a_close_from_inside_a_write_repeats_no_record(void **unused)
{
    static const weir_handler closer = WEIR_HANDLER(.name = "closer", .write = close_behind_write);
    connect_pair();
    assert_int_equal(weir_pipeline_add_first(pair.client.channel, weir_stage_of(&closer, NULL)), 0);
    side_write(&pair.client, "once", 4);
    link_run(&pair);
    side_expect(&pair.server, "once");
}

static int refuse_once_asked(weir_ctx *ctx, weir_msg msg)
{
    return *(const bool *)weir_ctx_arg(ctx) ? WEIR_ECLOSED : weir_ctx_write(ctx, msg);
}

static int note_second_flight(weir_ctx *ctx, weir_msg msg)
{
    int *flights = weir_ctx_state(ctx);
    *(bool *)weir_ctx_arg(ctx) = ++*flights > 1;
    return weir_ctx_fire_read(ctx, msg);
}

static void active_precedes_reads_even_if_the_output_has_ended(void **unused)
{
    static const weir_handler ender =
        WEIR_HANDLER(.state_size = sizeof(int), .read = note_second_flight, .write = refuse_once_asked);
    static bool has_ended;
    link_open(&pair, server, client, "localhost");
    assert_int_equal(weir_pipeline_add_first(pair.server.channel, weir_stage_of(&ender, &has_ended)), 0);
    link_run(&pair);
    assert_true(has_ended);
    assert_int_equal(pair.server.actives, 1);
}

static void a_cut_stream_is_possible_truncation(void **unused)
{
    connect_pair();
    weir_embedded_end_input(pair.client.embedded);
    side_expect_error(&pair.client, WEIR_ETRUNCATED, "possible truncation");
    assert_int_equal(pair.client.ends, 0);
    clean_up(NULL);

    weir_tls_config *tolerant = server_config(WEIR_TLS(.ignore_truncation = true));
    assert_true(link_connect(&pair, tolerant, client, "localhost"));
    weir_tls_config_release(tolerant);
    weir_embedded_end_input(pair.server.embedded);
    assert_int_equal(pair.server.ends, 1);
    assert_int_equal(pair.server.error.code, 0);
}

static void a_changed_record_ends_the_connection_after_the_good_ones(void **unused)
{
    connect_pair();
    side_write(&pair.client, "good", 4);
    weir_channel_flush(pair.client.channel);
    side_write(&pair.client, "bad", 3);
    weir_buf wire = side_take_output(&pair.client);
    uint8_t *bytes;
    assert_int_equal(weir_buf_edit(&wire, &bytes), 0);
    bytes[wire.bytes.len - 1] ^= 1;
    weir_embedded_feed(pair.server.embedded, weir_msg_of_bytes(&wire.bytes));
    weir_buf_release(&wire);
    side_expect(&pair.server, "good");
    side_expect_error(&pair.server, WEIR_ETLS, "bad record mac");
    link_run(&pair);
    side_expect_error(&pair.client, WEIR_ETLS, "alert bad record mac");
}

static weir_file *noise_file(void)
{
    FILE *stream = tmpfile();
    weir_file *file;
    assert_int_equal(fwrite(noise, 1, sizeof noise, stream), sizeof noise);
    assert_int_equal(fflush(stream), 0);
    assert_int_equal(weir_file_adopt(dup(fileno(stream)), &file, NULL), 0);
    fclose(stream);
    return file;
}

static void write_range(struct side *side, weir_file_range range)
{
    assert_int_equal(weir_channel_write(side->channel, weir_msg_of(&weir_file_range_type, &range)), 0);
}

static void files_are_read_as_the_socket_drains(void **unused)
{
    weir_file *file = noise_file();
    for (int manual = 0; manual < 2; manual++) {
        connect_pair();
        assert_int_equal(
            weir_channel_configure(pair.server.channel,
                                   &WEIR_CHANNEL(.max_output_bytes = 2 << 20, .manual_flush = manual), NULL),
            0);
        side_write(&pair.server, noise, 7);
        write_range(&pair.server, (weir_file_range){file, 7, 0});
        write_range(&pair.server, (weir_file_range){file, 7, 100});
        write_range(&pair.server, (weir_file_range){file, 107, sizeof noise - 110});
        side_write(&pair.server, noise + sizeof noise - 3, 3);
        assert_false(weir_channel_is_writable(pair.server.channel));
        weir_channel_close(pair.server.channel);

        weir_pool_stats stats = WEIR_POOL_STATS;
        weir_embedded_advance(pair.server.embedded, 1000);
        weir_pool_get_stats(weir_loop_pool(weir_channel_loop(pair.server.channel)), &stats);
        assert_in_range(stats.used_bytes, 1, 512 << 10);
        link_run(&pair);
        assert_int_equal(pair.client.ends, 1);
        expect_noise(&pair.client, sizeof noise);
        clean_up(NULL);
    }
    weir_file_release(file);
}

static void a_file_that_is_too_short_aborts(void **unused)
{
    weir_file *file = noise_file();
    log_capture_start(WEIR_LOG_WARNING);
    connect_pair();
    write_range(&pair.server, (weir_file_range){file, sizeof noise - 200000, 300000});
    link_run(&pair);
    assert_int_equal(weir_channel_close_reason(pair.server.channel), WEIR_ETRUNCATED);
    assert_int_equal(pair.client.ends, 0);
    log_capture_expect("read a file to send over TLS");
    log_capture_stop();
    weir_file_release(file);
}

static void an_idle_connection_holds_no_record_buffers(void **unused)
{
    enum { COUNT = 20 };
    static struct link idle[COUNT];
    connect_pair();
    size_t before = mallinfo2().uordblks;
    for (int i = 0; i < COUNT; i++) {
        assert_true(link_connect(&idle[i], server, client, "localhost"));
        if (i % 2) {
            side_write(&idle[i].client, noise, 20000);
            link_run(&idle[i]);
            expect_noise(&idle[i].server, 20000);
        }
        side_free(&idle[i].client);
    }
    size_t held = mallinfo2().uordblks - before;
    for (int i = 0; i < COUNT; i++)
        side_free(&idle[i].server);
    size_t each = (held - (mallinfo2().uordblks - before)) / COUNT;
    for (int i = 0; i < COUNT; i++)
        side_open(&idle[i].server, (weir_stage){0}, NULL);
    held = mallinfo2().uordblks;
    for (int i = 0; i < COUNT; i++)
        side_free(&idle[i].server);
    size_t each_plain = (held - mallinfo2().uordblks) / COUNT;
    print_message("an idle server side takes %zu bytes of heap, and %zu without TLS\n", each, each_plain);
    /* OpenSSL's state grew after 3.0, but one record buffer would add 16,000 to either. */
    size_t by_libssl = OPENSSL_VERSION_NUMBER < 0x30200000 ? 24000 : 38000;
    /* So few compact ones all have their keys ready in the thread's table, at a kilobyte each, or two
     * with libgcrypt. */
    size_t by_weir = 3500;
#ifdef WEIR_WITH_GCRYPT
    by_weir += 2000;
#endif
    assert_true(each < (modes.compact_server ? each_plain + by_weir : by_libssl));
}

static void the_detector_serves_tls(void **unused)
{
    side_open(&pair.server, weir_tls_detector(&WEIR_TLS_DETECTOR(.config = server)), NULL);
    side_open(&pair.client, weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = "localhost")), NULL);
    pair.step_bytes = 1;
    side_write(&pair.server, "greeting", 8);
    link_run(&pair);
    side_expect(&pair.client, "greeting");
    assert_int_equal(pair.server.handshakes, 1);
    assert_int_equal(!weir_tls_ssl(pair.server.channel), modes.compact_server);
}

static void the_detector_steps_aside_for_plain_text(void **unused)
{
    static const char *const inputs[] = {"hello", "\x16plain", "\x16", "", NULL};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        side_open(&pair.server, weir_tls_detector(&WEIR_TLS_DETECTOR(.config = server, .silence_ms = 300)),
                  NULL);
        side_write(&pair.server, "greeting", 8);
        for (const char *c = inputs[i]; c && *c; c++)
            weir_embedded_feed_data(pair.server.embedded, c, 1);
        if (inputs[i])
            weir_embedded_end_input(pair.server.embedded);
        weir_embedded_advance(pair.server.embedded, 300);
        assert_int_equal(pair.server.error.code, 0);
        side_expect(&pair.server, inputs[i] ? inputs[i] : "");
        assert_int_equal(pair.server.actives, 1);
        assert_int_equal(pair.server.ends, inputs[i] != NULL);
        assert_null(weir_tls_ssl(pair.server.channel));
        weir_buf wire = side_take_output(&pair.server);
        assert_true(weir_bytes_equal_text(&wire.bytes, "greeting"));
        weir_buf_release(&wire);
        clean_up(NULL);
    }
}

static void starttls_begins_on_a_channel_in_use(void **unused)
{
    side_open(&pair.server, (weir_stage){0}, NULL);
    side_open(&pair.client, (weir_stage){0}, NULL);
    side_write(&pair.server, "go ahead", 8);
    assert_int_equal(weir_tls_start(pair.server.channel, weir_tls_server(server)), 0);
    assert_int_equal(weir_tls_start(pair.server.channel, weir_tls_server(server)), WEIR_EEXIST);
    side_write(&pair.server, "secret", 6);
    link_run(&pair);
    side_expect(&pair.client, "go ahead");
    assert_int_equal(weir_tls_start(pair.client.channel,
                                    weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = "localhost"))),
                     0);
    link_run(&pair);
    side_expect(&pair.client, "secret");
    assert_int_equal(pair.client.handshakes + pair.server.handshakes, 2);
    assert_int_equal(pair.client.actives + pair.server.actives, 2);
}

static void starttls_refuses_plain_text_behind_the_command(void **unused)
{
    side_open(&pair.server, weir_line_decoder(NULL), NULL);
    pair.server.pause_on_read = true;
    weir_embedded_feed_data(pair.server.embedded, "STARTTLS\r\nDELETE\r\n", 18);
    assert_int_equal(weir_tls_start(pair.server.channel, weir_tls_server(server)), WEIR_EPROTO);
    weir_ctx_resume(pair.server.ctx);
    side_expect(&pair.server, "STARTTLS");
    assert_int_equal(weir_channel_close_reason(pair.server.channel), WEIR_EPROTO);
}

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(records_may_be_split_at_every_byte),
        TEST(any_sizes_of_write_and_read_give_the_same_bytes),
        TEST(small_writes_merge_into_full_records),
        TEST(early_writes_markers_and_close_keep_their_order),
        TEST(a_failed_handshake_sends_nothing_that_was_held),
        TEST(empty_writes_that_await_the_handshake_are_counted),
        TEST(a_marker_waits_for_a_gathered_write),
        TEST(a_pause_keeps_the_rest_and_the_end_for_the_resume),
        TEST(half_close_leaves_the_other_way_open),
        TEST(a_close_from_inside_a_write_repeats_no_record),
        TEST(active_precedes_reads_even_if_the_output_has_ended),
        TEST(a_cut_stream_is_possible_truncation),
        TEST(a_changed_record_ends_the_connection_after_the_good_ones),
        TEST(files_are_read_as_the_socket_drains),
        TEST(a_file_that_is_too_short_aborts),
        TEST(an_idle_connection_holds_no_record_buffers),
        TEST(the_detector_serves_tls),
        TEST(the_detector_steps_aside_for_plain_text),
        TEST(starttls_begins_on_a_channel_in_use),
        TEST(starttls_refuses_plain_text_behind_the_command),
    };
    return run_in_every_mode(tests, sizeof tests / sizeof *tests, make_configs, free_configs);
}
