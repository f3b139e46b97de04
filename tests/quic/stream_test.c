/* A QUIC stream behaves as a TCP channel does: bytes, half-close, pauses, writability, marks and resets. */
#include "quic/pair.h"
#include "support/log_capture.h"

#include <stdio.h>

static void expect_bytes(const struct seen *seen, weir_bytes expected)
{
    assert_int_equal(seen->input.bytes.len, expected.len);
    assert_true(weir_bytes_equal(&seen->input.bytes, &expected));
}

static void write_bytes(const struct seen *stream, size_t len)
{
    weir_bytes bytes = pair_bytes(len);
    assert_int_equal(weir_channel_write(stream->channel, weir_msg_of_bytes(&bytes)), 0);
}

static void many_streams_echo_at_once(void **unused)
{
    enum { STREAMS = 20 };
    struct seen *streams[STREAMS];
    (void)unused;
    pair.echoes = true;
    pair_up(NULL);
    for (size_t i = 0; i < STREAMS; i++) {
        streams[i] = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
        assert_int_equal(weir_quic_stream_id(streams[i]->channel), 4 * i);
        write_bytes(streams[i], i * i * i * 200);
        weir_channel_shutdown(streams[i]->channel);
    }
    for (size_t i = 0; i < STREAMS; i++) {
        WAIT_FOR(streams[i]->is_gone);
        expect_bytes(streams[i], pair_bytes(i * i * i * 200));
        assert_true(streams[i]->has_ended);
        assert_reason(streams[i], 0);
    }
    assert_int_equal(log_capture_count(""), 0);
}

static void each_half_ends_by_itself(void **unused)
{
    (void)unused;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "question");
    weir_channel_shutdown(own->channel);
    assert_int_equal(weir_channel_write_text(own->channel, "more"), WEIR_ECLOSED);
    struct seen *peer = pair_accept();
    WAIT_FOR(peer->has_ended);
    assert_int_equal(peer->length_at_last_read, strlen("question"));
    weir_channel_write_text(peer->channel, "answer");
    WAIT_FOR(own->reads);
    assert_true(own->length_at_last_read == WEIR_UNLIMITED);
    assert_false(own->has_ended);
    weir_channel_close(peer->channel);
    WAIT_FOR(own->is_gone && peer->is_gone);
    assert_input(own, "answer");
    assert_reason(own, 0);
    assert_reason(peer, 0);
}

static void a_pause_withholds_the_window_of_that_stream_alone(void **unused)
{
    enum { WINDOW = 32 << 10, LEN = 3 << 20 };
    (void)unused;
    pair.pauses = true;
    pair_up(&WEIR_QUIC(.window_bytes = WINDOW));
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    int mark = 1;
    write_bytes(own, LEN);
    weir_channel_mark(own->channel, pair_note_status, &mark);
    weir_channel_shutdown(own->channel);
    struct seen *peer = pair_accept();
    WAIT_FOR(weir_channel_pending_bytes(own->channel) == LEN - WINDOW);
    pair.pauses = false;
    pair_expect_echo(pair.client);
    assert_int_equal(weir_channel_pending_bytes(own->channel), LEN - WINDOW);
    assert_false(weir_channel_is_writable(own->channel));
    assert_int_equal(peer->reads, 0);
    assert_int_equal(mark, 1);

    weir_ctx_resume(peer->ctx);
    WAIT_FOR(peer->has_ended && mark != 1);
    expect_bytes(peer, pair_bytes(LEN));
    assert_int_equal(mark, 0);
}

static void an_echo_that_is_not_read_stops_reading(void **unused)
{
    enum { WINDOW = 16 << 10, LEN = 2 << 20 };
    (void)unused;
    pair.echoes = true;
    pair_up(&WEIR_QUIC(.window_bytes = WINDOW));
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    weir_ctx_pause(own->ctx);
    write_bytes(own, LEN);
    struct seen *peer = pair_accept();
    WAIT_FOR(!weir_channel_is_writable(peer->channel));
    pair_run_for(30);
    assert_in_range(weir_channel_pending_bytes(peer->channel), 1, (64 << 10) + WINDOW);
    weir_ctx_resume(own->ctx);
    WAIT_FOR(own->input.bytes.len == LEN);
    expect_bytes(own, pair_bytes(LEN));
}

static void files_composites_and_shared_blocks_keep_their_order(void **unused)
{
    enum { FILE_BYTES = 300000, SHARED_BYTES = 50000 };
    (void)unused;
    char path[200];
    snprintf(path, sizeof path, "%s/body", certificate_folder());
    FILE *stream = fopen(path, "wb");
    weir_bytes all = pair_bytes(10 + FILE_BYTES + SHARED_BYTES + 20), rest = all;
    assert_int_equal(fwrite(all.data, 1, all.len, stream), all.len);
    fclose(stream);
    weir_file *file;
    assert_int_equal(weir_file_open(path, &file, NULL), 0);

    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    weir_channel_write_data(own->channel, weir_bytes_take(&rest, 10).data, 10);
    weir_channel_write(own->channel,
                       weir_msg_of(&weir_file_range_type, &(weir_file_range){file, 10, FILE_BYTES}));
    weir_file_release(file);
    weir_bytes_skip(&rest, FILE_BYTES);
    weir_bytes middle = weir_bytes_take(&rest, SHARED_BYTES), parts[2] = {{0}, rest};
    assert_int_equal(weir_bytes_copy(&middle, NULL, &parts[0]), 0);
    weir_channel_write(own->channel,
                       weir_msg_of(&weir_composite_type, &(weir_composite){.parts = parts, .count = 2}));
    weir_bytes_release(&parts[0]);
    weir_channel_shutdown(own->channel);
    struct seen *peer = pair_accept();
    WAIT_FOR(peer->has_ended);
    expect_bytes(peer, all);
}

static void one_way_streams_go_either_way_and_come_back_to_the_limit(void **unused)
{
    (void)unused;
    pair_up(&WEIR_QUIC(.max_one_way_streams = 2));
    for (int i = 0; i < 10; i++) {
        struct seen *connection = i % 2 ? pair.served : pair.client;
        WAIT_FOR(pair_info(connection).one_way_streams_left);
        struct seen *own = pair_open(connection, WEIR_QUIC_ONE_WAY, "news");
        assert_int_equal(weir_quic_stream_id(own->channel) & 3, 2 | i % 2);
        struct seen *peer = pair_accept();
        assert_int_equal(weir_channel_write_text(peer->channel, "no"), WEIR_ENOTSUP);
        weir_channel_close(own->channel);
        WAIT_FOR(own->is_gone && peer->is_gone);
        assert_input(peer, "news");
        assert_true(peer->has_ended && !own->has_ended);
        assert_reason(own, 0);
        assert_reason(peer, 0);
    }
}

static void a_reset_carries_its_code(void **unused)
{
    (void)unused;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a"), *peer = pair_accept();
    assert_int_equal(weir_quic_reset(own->channel, WEIR_QUIC_CODE_MAX + 1), WEIR_EINVAL);
    assert_int_equal(weir_quic_reset(own->channel, WEIR_QUIC_CODE_MAX), 0);
    assert_int_equal(weir_channel_write_text(own->channel, "b"), -EPIPE);
    WAIT_FOR(peer->is_gone && own->is_gone);
    assert_true(peer->was_reset && peer->code == WEIR_QUIC_CODE_MAX);
    assert_reason(peer, -ECONNRESET);
}

static void a_stop_ends_only_the_peers_writing(void **unused)
{
    (void)unused;
    pair.pauses = true;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    int mark = 1;
    write_bytes(own, 1 << 20);
    weir_channel_mark(own->channel, pair_note_status, &mark);
    struct seen *peer = pair_accept();
    assert_int_equal(weir_quic_stop_sending(peer->channel, UINT64_C(1) << 40), 0);
    WAIT_FOR(own->was_stopped && mark != 1);
    assert_true(own->code == UINT64_C(1) << 40);
    assert_int_equal(mark, WEIR_ECANCELED);
    assert_int_equal(weir_channel_pending_bytes(own->channel), 0);
    assert_int_equal(weir_channel_write_text(own->channel, "more"), -EPIPE);

    weir_channel_write_text(peer->channel, "too large");
    weir_channel_close(peer->channel);
    WAIT_FOR(own->is_gone && peer->is_gone);
    assert_input(own, "too large");
    assert_true(own->has_ended && !peer->was_reset);
    assert_reason(own, -EPIPE);
    assert_reason(peer, 0);
}

static void a_protocol_chooses_the_codes(void **unused)
{
    (void)unused;
    pair_up(NULL);
    struct seen *aborted = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a"), *peer = pair_accept();
    assert_int_equal(
        weir_quic_set_protocol(pair.served->channel,
                               &WEIR_QUIC_PROTOCOL(.close_code = 1, .abort_code = 2, .refuse_code = 3)),
        0);
    weir_channel_abort(peer->channel, 0);
    struct seen *refused = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "b");
    WAIT_FOR(aborted->is_gone && refused->is_gone);
    assert_true(aborted->was_reset && aborted->code == 2);
    assert_true(refused->was_reset && refused->code == 3);
    weir_channel_close(pair.served->channel);
    WAIT_FOR(pair.client->is_gone);
    assert_true(pair.client->closure.by_application && pair.client->closure.code == 1);
}

static void a_place_comes_back_only_when_the_handlers_have_gone(void **unused)
{
    (void)unused;
    pair_up(&WEIR_QUIC(.max_streams = 1));
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a"), *peer = pair_accept();
    weir_ctx_pause(peer->ctx);
    weir_channel_shutdown(own->channel);
    weir_channel_shutdown(peer->channel);
    WAIT_FOR(own->is_gone);
    pair_run_for(30);
    assert_int_equal(
        weir_quic_open_stream(pair.client->channel, WEIR_QUIC_TWO_WAY, (weir_stage){0}, NULL, NULL),
        WEIR_EAGAIN);
    size_t credits = pair.client->credits;
    weir_ctx_resume(peer->ctx);
    WAIT_FOR(pair.client->credits > credits);
    assert_true(peer->is_gone && peer->has_ended);
    pair_expect_echo(pair.client);
}

static void output_that_gets_no_window_stalls(void **unused)
{
    (void)unused;
    pair.pauses = true;
    pair_serve(WEIR_QUIC_SERVER());
    pair_connect(WEIR_QUIC_CLIENT(.channel = &WEIR_CHANNEL(.stall_timeout_ms = 100)));
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    write_bytes(own, 1 << 20);
    weir_channel_close(own->channel);
    WAIT_FOR(own->is_gone);
    assert_reason(own, WEIR_ESTALLED);
    assert_true(weir_channel_is_open(pair.client->channel));
}

static void too_many_resets_end_the_connection(void **unused)
{
    (void)unused;
    pair_up(&WEIR_QUIC(.max_resets_per_second = 1));
    struct seen *streams[30];
    for (size_t i = 0; i < 30; i++)
        streams[i] = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a");
    WAIT_FOR(pair.accepted_count == 30);
    for (size_t i = 0; i < 30; i++)
        weir_channel_abort(streams[i]->channel, 0);
    WAIT_FOR(pair.client->is_gone);
    assert_string_equal(pair.client->closure.reason, "it resets too many streams");
    assert_reason(pair.served, WEIR_EPROTO);
}

static void paused_input_counts_toward_the_connections_memory(void **unused)
{
    (void)unused;
    pair.pauses = true;
    pair_serve(WEIR_QUIC_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 1 << 20)));
    pair_connect(WEIR_QUIC_CLIENT());
    for (size_t i = 0; i < 8; i++)
        write_bytes(pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL), 256 << 10);
    WAIT_FOR(pair.client->is_gone);
    assert_reason(pair.served, WEIR_ESHED);
}

static void calls_refuse_the_wrong_channel(void **unused)
{
    (void)unused;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, NULL);
    assert_int_equal(weir_quic_close(own->channel, 0, NULL), WEIR_ENOTSUP);
    assert_int_equal(weir_quic_reset(pair.client->channel, 0), WEIR_ENOTSUP);
    assert_int_equal(weir_quic_stream_id(pair.client->channel), -1);
    weir_channel_abort(pair.client->channel, 0);
    WAIT_FOR(own->is_gone);
    assert_int_equal(weir_quic_reset(own->channel, 0), WEIR_ECLOSED);
    assert_int_equal(weir_quic_update_keys(pair.client->channel), WEIR_ECLOSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(many_streams_echo_at_once),
        PAIR_TEST(each_half_ends_by_itself),
        PAIR_TEST(a_pause_withholds_the_window_of_that_stream_alone),
        PAIR_TEST(an_echo_that_is_not_read_stops_reading),
        PAIR_TEST(files_composites_and_shared_blocks_keep_their_order),
        PAIR_TEST(one_way_streams_go_either_way_and_come_back_to_the_limit),
        PAIR_TEST(a_reset_carries_its_code),
        PAIR_TEST(a_stop_ends_only_the_peers_writing),
        PAIR_TEST(a_protocol_chooses_the_codes),
        PAIR_TEST(a_place_comes_back_only_when_the_handlers_have_gone),
        PAIR_TEST(output_that_gets_no_window_stalls),
        PAIR_TEST(too_many_resets_end_the_connection),
        PAIR_TEST(paused_input_counts_toward_the_connections_memory),
        PAIR_TEST(calls_refuse_the_wrong_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
