/* session_test.c: what a handler sees and may write, the timers, and the ways to end. transports: none */
#include "websocket/rig.h"

#include <stdlib.h>

static struct rig rig;

static int clean_up(void **unused)
{
    rig_free(&rig);
    return 0;
}

static void feed(unsigned flags, const char *payload)
{
    rig_feed_frame(&rig, flags, weir_bytes_of_text(payload));
}

static int send_part(weir_websocket_kind kind, const char *data, bool more)
{
    return weir_websocket_send(
        rig.ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = kind, .data = weir_bytes_of_text(data), .more = more));
}

static void control_frames_are_events(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    feed(PING, "a");
    feed(PONG, "b");
    feed(CLOSE, "\x0f\xa0gone");
    rig_expect_events(&rig, "ping:a pong:b close:4000:gone end ");
    assert_true(weir_embedded_output_ended(rig.embedded));
}

static void a_client_leaves_the_closing_to_the_server_but_not_for_ever(void **unused)
{
    for (int server_closes = 0; server_closes < 2; server_closes++) {
        rig_open(&rig, true, WEIR_WEBSOCKET(), NULL);
        feed(CLOSE, "");
        weir_embedded_advance(rig.embedded, 4999);
        assert_string_equal(rig_take_frames(&rig), "close:0 ");
        assert_false(weir_embedded_output_ended(rig.embedded));
        if (server_closes)
            weir_embedded_end_input(rig.embedded);
        else
            weir_embedded_advance(rig.embedded, 1);
        rig_expect_events(&rig, "close:1005: end ");
        assert_true(weir_embedded_output_ended(rig.embedded));
        assert_int_equal(rig.error.code, 0);
        rig_free(&rig);
    }
}

static void reads_go_on_until_the_close_is_answered(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    rig.silent = true;
    assert_int_equal(weir_websocket_close(rig.ctx, 4001, "enough"), 0);
    assert_int_equal(weir_websocket_send_text(rig.ctx, "late"), WEIR_ECLOSED);
    feed(TEXT, "crossing");
    assert_false(weir_embedded_output_ended(rig.embedded));
    feed(CLOSE, "\x0f\xa1");
    rig_expect_events(&rig, "text:crossing close:4001: end ");
    assert_string_equal(rig_take_frames(&rig), "close:4001 ");
    assert_true(weir_embedded_output_ended(rig.embedded));
}

static void the_wait_for_that_answer_is_bounded(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(.close_timeout_ms = 100), NULL);
    assert_int_equal(weir_channel_shutdown(rig.channel), 0);
    weir_embedded_advance(rig.embedded, 99);
    feed(PING, "");
    weir_embedded_advance(rig.embedded, 1);
    assert_int_equal(rig.error.code, WEIR_ETIMEDOUT);
    assert_string_equal(rig_take_frames(&rig), "close:1000 ");
    assert_true(weir_embedded_output_ended(rig.embedded));
}

static void closing_the_channel_says_why(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    weir_channel_close(rig.channel);
    assert_string_equal(rig_take_frames(&rig), "close:1000 ");
    rig_free(&rig);
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    weir_channel_fire_event(rig.channel, weir_msg_of(&weir_drain_event, NULL));
    weir_channel_close(rig.channel);
    assert_string_equal(rig_take_frames(&rig), "close:1001 ");
}

static void an_end_without_a_close_is_abnormal(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    feed(TEXT, "whole");
    feed(TEXT_START, "half");
    weir_embedded_end_input(rig.embedded);
    rig_expect_events(&rig, "close:1006: end ");
    assert_string_equal(rig_take_frames(&rig), "81:whole ");
}

static void so_is_an_end_that_tls_reports_as_cut(void **unused)
{
    static const weir_handler tls = WEIR_HANDLER(.name = "tls");
    for (int client = 0; client < 2; client++) {
        rig_open(&rig, client, WEIR_WEBSOCKET(), NULL);
        assert_int_equal(weir_pipeline_add_first(rig.channel, weir_stage_of(&tls, NULL)), 0);
        feed(TEXT, "whole");
        weir_ctx_report(weir_pipeline_find(rig.channel, "tls"), WEIR_ETRUNCATED, "no close_notify");
        rig_expect_events(&rig, "close:1006: end ");
        assert_int_equal(rig.error.code, 0);
        assert_string_equal(rig_take_frames(&rig), "81:whole ");
        rig_free(&rig);
    }
}

static void a_late_answer_goes_before_the_close(void **unused)
{
    weir_buf wire = {0};
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    rig.silent = rig.pause_on_read = true;
    rig_frame(&rig, &wire, TEXT, weir_bytes_of_text("one"));
    rig_frame(&rig, &wire, TEXT, weir_bytes_of_text("two"));
    rig_frame(&rig, &wire, CLOSE, weir_bytes_of_text("\x03\xe8"));
    rig_feed(&rig, wire.bytes, 0);
    weir_buf_release(&wire);
    rig_expect_events(&rig, "text:one ");
    weir_ctx_resume(rig.ctx);
    rig_expect_events(&rig, "text:two ");
    weir_embedded_advance(rig.embedded, 600000);
    assert_int_equal(weir_websocket_send_text(rig.ctx, "answer"), 0);
    weir_ctx_resume(rig.ctx);
    assert_string_equal(rig_take_frames(&rig), "81:answer close:1000 ");
}

static void keep_alive_pings_a_silent_peer_and_then_gives_up(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(.ping_interval_ms = 1000), NULL);
    weir_embedded_advance(rig.embedded, 900);
    feed(PONG, "");
    weir_embedded_advance(rig.embedded, 999);
    assert_string_equal(rig_take_frames(&rig), "");
    weir_embedded_advance(rig.embedded, 1);
    assert_string_equal(rig_take_frames(&rig), "89: ");
    feed(PONG, "");
    weir_embedded_advance(rig.embedded, 1999);
    assert_string_equal(rig_take_frames(&rig), "89: ");

    weir_ctx_pause(rig.ctx);
    weir_embedded_advance(rig.embedded, 10000);
    assert_int_equal(rig.error.code, 0);
    weir_ctx_resume(rig.ctx);
    weir_embedded_advance(rig.embedded, 2000);
    assert_int_equal(rig.error.code, WEIR_ETIMEDOUT);
    assert_string_equal(rig_take_frames(&rig), "close:1011 ");
}

static void a_long_write_does_not_count_against_the_peer(void **unused)
{
    static const uint8_t zeros[200000];
    for (int way = 0; way < 4; way++) {
        bool client = way & 1, closes = way & 2;
        rig_open(&rig, client, WEIR_WEBSOCKET(.ping_interval_ms = 5000), NULL);
        assert_int_equal(weir_ctx_write_data(rig.ctx, zeros, sizeof zeros), 0);
        if (closes)
            assert_int_equal(weir_websocket_close(rig.ctx, 0, NULL), 0);
        weir_embedded_advance(rig.embedded, 29000);
        assert_int_equal(weir_embedded_take_output(rig.embedded, &rig.output), 0);
        weir_embedded_advance(rig.embedded, closes ? 4999 : 9999);
        assert_int_equal(rig.error.code, 0);
        weir_embedded_advance(rig.embedded, 1);
        assert_int_equal(rig.error.code, WEIR_ETIMEDOUT);
        rig_free(&rig);
    }
}

static void only_an_unfinished_message_times_out(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    feed(TEXT_START, "a");
    weir_embedded_advance(rig.embedded, 59999);
    feed(MIDDLE, "b");
    weir_embedded_advance(rig.embedded, 59999);
    feed(LAST, "c");
    weir_embedded_advance(rig.embedded, 3600000);
    feed(TEXT_START, "d");
    assert_string_equal(rig_take_frames(&rig), "81:abc ");
    weir_embedded_advance(rig.embedded, 60000);
    assert_string_equal(rig_take_frames(&rig), "close:1008 ");
    assert_int_equal(rig.error.code, WEIR_ETIMEDOUT);
}

static void fragments_can_be_read_and_written_one_by_one(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(.fragments = true, .max_message_bytes = 3), NULL);
    feed(TEXT_START, "ab\xc3");
    feed(MIDDLE, "\xa9yz");
    feed(LAST, "");
    assert_string_equal(rig_take_frames(&rig), "01:ab%c3 00:%a9yz 80: ");
}

static void what_is_written_compressed_can_be_read_back(void **unused)
{
    struct rig reader;
    rig_open(&rig, true, WEIR_WEBSOCKET(.deflate = true, .min_deflate_bytes = 1), "permessage-deflate");
    rig_open(&reader, false, WEIR_WEBSOCKET(.deflate = true), "permessage-deflate");
    reader.silent = true;
    static const char *const parts[] = {"", "one", "", "two", "", "", ""};
    for (size_t i = 0; i < 7; i++)
        assert_int_equal(send_part(WEIR_WEBSOCKET_TEXT, parts[i], i != 4 && i != 6), 0);
    assert_int_equal(weir_websocket_send_text(rig.ctx, "onetwo"), 0);
    assert_int_equal(weir_websocket_send_text(rig.ctx, ""), 0);
    rig_feed(&rig, weir_bytes_of(NULL, 0), 0);
    assert_int_equal(rig.output.bytes.data[0], TEXT_START | DEFLATED);
    rig_feed(&reader, rig.output.bytes, 0);
    rig_expect_events(&reader, "text:onetwo text: text:onetwo text: ");
    rig_free(&reader);

    weir_buf_release(&rig.output);
    weir_websocket_send(rig.ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = BYTES("secret"),
                                                         .uncompressed = true));
    assert_string_equal(rig_take_frames(&rig), "81:secret ");
    rig_free(&rig);
    rig_open(&rig, true, WEIR_WEBSOCKET(.deflate = true, .min_deflate_bytes = 1),
             "permessage-deflate; client_max_window_bits=8");
    weir_websocket_send_text(rig.ctx, "narrow");
    assert_string_equal(rig_take_frames(&rig), "81:narrow ");
}

static void bad_writes_are_refused_and_send_nothing(void **unused)
{
    char long_text[127] = "";
    memset(long_text, 'x', 126);
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    assert_int_equal(weir_websocket_send_text(rig.ctx, "\xff"), WEIR_EINVAL);
    assert_int_equal(weir_websocket_send_text(rig.ctx, "\xc3"), WEIR_EINVAL);
    assert_int_equal(send_part(0, "x", false), WEIR_EINVAL);
    assert_int_equal(send_part(WEIR_WEBSOCKET_PING, long_text, false), WEIR_ETOOLONG);
    assert_int_equal(weir_websocket_close(rig.ctx, WEIR_WEBSOCKET_ABNORMAL, NULL), WEIR_EINVAL);
    assert_int_equal(weir_websocket_close(rig.ctx, 0, long_text + 2), WEIR_ETOOLONG);
    assert_int_equal(weir_websocket_close(rig.ctx, 0, "\xff"), WEIR_EINVAL);
    assert_int_equal(weir_ctx_write(rig.ctx, weir_msg_of(&weir_composite_type, &(weir_composite){0})),
                     WEIR_ETYPE);
    assert_int_equal(send_part(WEIR_WEBSOCKET_TEXT, "a", true), 0);
    assert_int_equal(send_part(WEIR_WEBSOCKET_BINARY, "b", false), WEIR_EINVAL);
    assert_int_equal(send_part(WEIR_WEBSOCKET_PING, "c", false), 0);
    assert_int_equal(send_part(WEIR_WEBSOCKET_TEXT, "d", false), 0);
    assert_int_equal(weir_ctx_write_text(rig.ctx, "e"), 0);
    assert_string_equal(rig_take_frames(&rig), "01:a 89:c 80:d 82:e ");
}

static void a_kept_message_outlives_its_bytes(void **unused)
{
    char text[] = "kept";
    weir_msg kept;
    const weir_websocket_message message =
        WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = weir_bytes_of_text(text));
    assert_int_equal(weir_msg_keep(weir_msg_of(&weir_websocket_type, &message), &kept), 0);
    text[0] = '?';
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    assert_int_equal(weir_channel_write(rig.channel, kept), 0);
    weir_msg_release(&kept);
    assert_string_equal(rig_take_frames(&rig), "81:kept ");
}

static void a_client_masks_each_frame_with_a_new_key(void **unused)
{
    enum { FRAMES = 200, FRAME_BYTES = 6 };
    size_t repeats = 0;
    rig_open(&rig, true, WEIR_WEBSOCKET(), NULL);
    for (int i = 0; i < FRAMES; i++)
        weir_websocket_send_text(rig.ctx, "");
    rig_feed(&rig, weir_bytes_of(NULL, 0), 0);
    assert_int_equal(rig.output.bytes.len, FRAMES * FRAME_BYTES);
    for (size_t i = 0; i < FRAMES; i++)
        for (size_t j = 0; j < i; j++)
            repeats += !memcmp(rig.output.bytes.data + i * FRAME_BYTES,
                               rig.output.bytes.data + j * FRAME_BYTES, FRAME_BYTES);
    assert_in_range(repeats, 0, 1);
}

static void a_secret_cannot_join_a_compressed_message(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(.deflate = true), "permessage-deflate");
    assert_int_equal(send_part(WEIR_WEBSOCKET_TEXT, "public", true), 0);
    assert_int_equal(weir_websocket_send(
                         rig.ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .uncompressed = true)),
                     WEIR_EINVAL);
}

static void the_codec_flushes_its_own_frames(void **unused)
{
    rig_open(&rig, true, WEIR_WEBSOCKET(.ping_interval_ms = 10), NULL);
    assert_int_equal(weir_channel_configure(rig.channel, &WEIR_CHANNEL(.manual_flush = true), NULL), 0);
    feed(PING, "a");
    assert_string_equal(rig_take_frames(&rig), "8a:a ");
    weir_embedded_advance(rig.embedded, 10);
    assert_string_equal(rig_take_frames(&rig), "89: ");
    feed(CLOSE, "\x03\xe8");
    assert_string_equal(rig_take_frames(&rig), "close:1000 ");
}

static void an_unanswered_close_frame_is_answered_in_the_end(void **unused)
{
    static const weir_handler deaf = WEIR_HANDLER(.input_end = weir_ctx_flush);
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    assert_int_equal(weir_pipeline_add_before(rig.ctx, weir_stage_of(&deaf, NULL)), 0);
    feed(CLOSE, "\x0f\xa0");
    weir_embedded_advance(rig.embedded, 4999);
    assert_string_equal(rig_take_frames(&rig), "");
    weir_embedded_advance(rig.embedded, 1);
    assert_string_equal(rig_take_frames(&rig), "close:4000 ");
    assert_true(weir_embedded_output_ended(rig.embedded));
}

static void half_a_head_times_out_too(void **unused)
{
    rig_open(&rig, false, WEIR_WEBSOCKET(), NULL);
    rig_feed(&rig, weir_bytes_of_text("\x81"), 0);
    weir_embedded_advance(rig.embedded, 60000);
    assert_string_equal(rig_take_frames(&rig), "close:1008 ");
}

static size_t allocations_left = SIZE_MAX;

static void *run_short(void *unused, void *memory, size_t size)
{
    if (size > 0)
        return allocations_left-- == 0 ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

static void any_failed_allocation_gives_the_echo_or_an_end(void **unused)
{
    weir_buf wire = {0};
    weir_buf_append_text(&wire,
                         "GET / HTTP/1.1\r\n" GOOD_REQUEST_FIELDS
                         "Sec-WebSocket-Protocol: a\r\nSec-WebSocket-Extensions: permessage-deflate\r\n\r\n");
    rig.client = false;
    rig_frame(&rig, &wire, TEXT | DEFLATED, (weir_bytes)BYTES("\xf2\x48\xcd\xc9\xc9\x07\x00"));
    size_t ends = 0;
    for (size_t lucky = 0, failed = true; failed; lucky++) {
        rig_start(&rig, false, WEIR_WEBSOCKET(.deflate = true, .min_deflate_bytes = 1, .protocols = "a"));
        allocations_left = lucky;
        weir_embedded_feed(rig.embedded, weir_msg_of_bytes(&wire.bytes));
        failed = allocations_left > lucky;
        allocations_left = SIZE_MAX;
        if (weir_channel_is_open(rig.channel)) {
            rig_take_head(&rig);
            assert_string_equal(rig_take_frames(&rig), "c1:%f2H%cd%c9%c9%07%00 ");
        } else {
            assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_ENOMEM);
            ends++;
        }
        rig_free(&rig);
    }
    assert_true(ends >= 10);
    weir_buf_release(&wire);
}

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(control_frames_are_events),
        TEST(a_client_leaves_the_closing_to_the_server_but_not_for_ever),
        TEST(reads_go_on_until_the_close_is_answered),
        TEST(the_wait_for_that_answer_is_bounded),
        TEST(closing_the_channel_says_why),
        TEST(an_end_without_a_close_is_abnormal),
        TEST(so_is_an_end_that_tls_reports_as_cut),
        TEST(a_late_answer_goes_before_the_close),
        TEST(keep_alive_pings_a_silent_peer_and_then_gives_up),
        TEST(a_long_write_does_not_count_against_the_peer),
        TEST(only_an_unfinished_message_times_out),
        TEST(fragments_can_be_read_and_written_one_by_one),
        TEST(what_is_written_compressed_can_be_read_back),
        TEST(bad_writes_are_refused_and_send_nothing),
        TEST(a_kept_message_outlives_its_bytes),
        TEST(a_client_masks_each_frame_with_a_new_key),
        TEST(a_secret_cannot_join_a_compressed_message),
        TEST(the_codec_flushes_its_own_frames),
        TEST(an_unanswered_close_frame_is_answered_in_the_end),
        TEST(half_a_head_times_out_too),
        TEST(any_failed_allocation_gives_the_echo_or_an_end),
    };
    weir_set_allocator(run_short, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
