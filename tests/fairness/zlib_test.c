/* zlib_test.c: deflating and inflating heed the share of a turn, and count what they hold. */
#include "crowd.h"

#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>
#include <weir/http.h>
#include <weir/websocket.h>
#include <weir/zlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { KIB = 1024, LARGE = 2048 * KIB, BOMB = 12 * KIB * KIB, RAW = -MAX_WBITS, GZIP = MAX_WBITS + 16 };

/* Inflating gives 512 KiB and deflating takes 64 KiB in one budget, of which a run of the loop has up to
 * three. */
enum { LEAST_TURNS_TO_INFLATE = BOMB / (3 * 600 * KIB), LEAST_TURNS_TO_DEFLATE = LARGE / (3 * 80 * KIB) };

static uint8_t zeros[BOMB], wire[64 * KIB], plain[BOMB + KIB];
static size_t wire_len, turns;

static weir_bytes pack(size_t len, int window_bits)
{
    static uint8_t packed[32 * KIB];
    z_stream stream = {
        .next_in = zeros, .avail_in = (uInt)len, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, 6, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, window_bits == RAW ? Z_SYNC_FLUSH : Z_FINISH);
    deflateEnd(&stream);
    return weir_bytes_of(packed, stream.total_out - (window_bits == RAW ? 4 : 0));
}

/* Inflates into `plain`, and leaves in `packed` what follows the stream. */
static size_t unpack(weir_bytes *packed, int window_bits)
{
    z_stream stream = {
        .next_in = packed->data, .avail_in = (uInt)packed->len, .next_out = plain, .avail_out = sizeof plain};
    inflateInit2(&stream, window_bits);
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    weir_bytes_skip(packed, stream.total_in);
    return stream.total_out;
}

/* Returns all that comes until the server ends its side, and counts the turns in which the server yielded. */
static weir_bytes receive_to_end(const struct client *client)
{
    ssize_t got;
    wire_len = 0;
    turn_until((got = recv(client->peer, wire + wire_len, sizeof wire - wire_len, MSG_DONTWAIT)) == 0 ||
               (wire_len += (size_t)MAX(got, 0), false));
    turns = crowd_stats().yields;
    return weir_bytes_of(wire, wire_len);
}

static weir_bytes after_head(weir_bytes answer)
{
    weir_bytes_skip(&answer, weir_bytes_find(&answer, 0, "\r\n\r\n", 4) + 4);
    return answer;
}

static int count_bytes(weir_ctx *ctx, weir_msg msg)
{
    *(size_t *)weir_ctx_arg(ctx) += weir_msg_size(msg);
    return 0;
}

static void the_decoder_inflates_over_many_turns(void **unused)
{
    static const weir_handler counter = WEIR_HANDLER(.read = count_bytes);
    static size_t total;
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = WEIR_UNLIMITED), NULL);
    struct client *client = crowd_join(weir_zlib_decoder(NULL), weir_stage_of(&counter, &total));
    weir_bytes bomb = pack(BOMB, MAX_WBITS);
    peer_send(client->peer, bomb.data, bomb.len);
    turn_until(total == BOMB);
    assert_true(crowd_stats().yields >= LEAST_TURNS_TO_INFLATE);
    assert_in_range(crowd_stats().held_bytes, 32 * KIB, 64 * KIB);
}

static void note_status(void *status_seen, int status)
{
    *(int *)status_seen = status;
}

/* From inside a turn, since between turns nobody is kept waiting. */
static void write_and_close(weir_channel *channel, void *marker_status, int status)
{
    assert_int_equal(weir_channel_write_data(channel, zeros, LARGE), 0);
    assert_false(weir_channel_is_writable(channel));
    assert_int_equal(weir_channel_mark(channel, note_status, marker_status), 0);
    assert_int_equal(weir_channel_write_text(channel, "end"), 0);
    assert_int_equal(weir_channel_close(channel), 0);
    assert_int_equal(weir_channel_write_text(channel, "late"), WEIR_ECLOSED);
}

static void the_encoder_deflates_over_many_turns_and_keeps_the_order(void **unused)
{
    static int marker_status = 1;
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_zlib_encoder(NULL));
    weir_channel_post(client->channel, write_and_close, &marker_status);
    weir_bytes packed = receive_to_end(client);
    assert_true(turns >= LEAST_TURNS_TO_DEFLATE);
    assert_int_equal(unpack(&packed, MAX_WBITS), LARGE + 3);
    assert_memory_equal(plain + LARGE - 1, "\0end", 4);
    assert_int_equal(marker_status, 0);
}

static void write_and_remove(weir_channel *channel, void *arg, int status)
{
    weir_channel_write_data(channel, zeros, LARGE);
    weir_channel_flush(channel);
    weir_pipeline_remove(weir_pipeline_find(channel, "zlib-encoder"));
    weir_channel_write_text(channel, "plain");
    weir_channel_close(channel);
}

static void an_encoder_that_is_removed_first_finishes_what_it_holds(void **unused)
{
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_zlib_encoder(NULL));
    weir_channel_post(client->channel, write_and_remove, NULL);
    weir_bytes packed = receive_to_end(client);
    packed.len -= 5;
    assert_memory_equal(packed.data + packed.len, "plain", 5);
    assert_int_equal(unpack(&packed, MAX_WBITS), LARGE);
}

static void write_regardless(weir_channel *channel, void *arg, int status)
{
    for (size_t written = 0; written < BOMB; written += 64 * KIB)
        assert_int_equal(weir_channel_write_data(channel, zeros, 64 * KIB), 0);
    weir_channel_close(channel);
}

static void a_writer_that_heeds_nothing_overflows_nothing(void **unused)
{
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_output_bytes = 256 * KIB,
                                                            .max_memory_bytes = 1024 * KIB)));
    struct client *client = crowd_join(weir_zlib_encoder(NULL));
    weir_channel_post(client->channel, write_regardless, NULL);
    weir_bytes packed = receive_to_end(client);
    assert_int_equal(unpack(&packed, MAX_WBITS), BOMB);
}

static int answer_with_length(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_http_field type = weir_http_field_of("Content-Type", "text/plain");
    weir_bytes body = weir_bytes_of(zeros, request->body.len / (BOMB / LARGE));
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .body = body));
}

static int mirror(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_websocket_accept(ctx, request, &WEIR_WEBSOCKET(.deflate = true),
                                 weir_stage_of(&echo_handler, NULL));
}

static struct client *join_site(void)
{
    static const weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/", .answer = answer_with_length),
                                             WEIR_HTTP_ROUTE(.path = "/ws", .answer = mirror)};
    return crowd_join(weir_http_server_codec(NULL), weir_http_decompressor(NULL), weir_http_compressor(NULL),
                      weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = 2)));
}

static struct client *post_bomb(void)
{
    struct client *client = join_site();
    weir_bytes bomb = pack(BOMB, GZIP);
    dprintf(client->peer,
            "POST / HTTP/1.1\r\nHost: a\r\nContent-Encoding: gzip\r\nAccept-Encoding: "
            "gzip\r\nContent-Length: %zu\r\n\r\n",
            bomb.len);
    peer_send(client->peer, bomb.data, bomb.len);
    return client;
}

static void http_bodies_take_many_turns_both_ways_and_the_next_answer_waits(void **unused)
{
    crowd_start(NULL, NULL);
    struct client *client = post_bomb();
    peer_send_text(client->peer, "GET /none HTTP/1.1\r\nHost: a\r\n\r\n");
    shutdown(client->peer, SHUT_WR);
    weir_bytes rest = after_head(receive_to_end(client));
    assert_true(turns >= LEAST_TURNS_TO_INFLATE + LEAST_TURNS_TO_DEFLATE);
    assert_int_equal(unpack(&rest, GZIP), LARGE);
    assert_true(weir_bytes_starts_with(&rest, "HTTP/1.1 404", 12));
}

static void expect_shed_early(const struct client *client)
{
    size_t peak = 0;
    turn_until((peak = MAX(peak, crowd_pool_used_bytes()), !weir_channel_is_open(client->channel)));
    assert_int_equal(weir_channel_close_reason(client->channel), WEIR_ESHED);
    assert_true(peak < BOMB / 3);
}

static void a_gathered_body_counts(void **unused)
{
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 1024 * KIB)));
    expect_shed_early(post_bomb());
}

static struct client *send_websocket_bomb(size_t len)
{
    struct client *client = join_site();
    peer_send_text(client->peer,
                   "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                   "Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n");
    weir_bytes bomb = pack(len, RAW);
    uint8_t head[] = {0xc2, 0xfe, (uint8_t)(bomb.len >> 8), (uint8_t)bomb.len, 1, 2, 3, 4};
    for (size_t i = 0; i < bomb.len; i++)
        plain[i] = bomb.data[i] ^ head[4 + i % 4];
    peer_send(client->peer, head, sizeof head);
    peer_send(client->peer, plain, bomb.len);
    return client;
}

static void a_websocket_message_takes_many_turns_both_ways_and_the_close_waits(void **unused)
{
    crowd_start(NULL, NULL);
    struct client *client = send_websocket_bomb(BOMB);
    peer_send(client->peer, "\x81\x82\0\0\0\0hi\x88\x80\0\0\0\0", 14);
    weir_bytes frames = after_head(receive_to_end(client));
    assert_true(turns >= LEAST_TURNS_TO_INFLATE + BOMB / LARGE * LEAST_TURNS_TO_DEFLATE);
    assert_memory_equal(weir_bytes_take(&frames, 2).data, "\xc2\x7e", 2);
    weir_bytes payload =
        weir_bytes_take(&frames, weir_number_load(weir_bytes_take(&frames, 2).data, WEIR_BE16));
    assert_int_equal(unpack(&payload, RAW), BOMB);
    assert_true(weir_bytes_starts_with(&frames, "\x81\x02hi\x88", 5));
}

static void an_unfinished_websocket_message_counts(void **unused)
{
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 1024 * KIB)));
    expect_shed_early(send_websocket_bomb(BOMB));
}

static void the_state_of_zlib_goes_back_to_the_pool(void **unused)
{
    weir_pool_stats before = WEIR_POOL_STATS, now = before;
    weir_pool_get_stats(NULL, &before);
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = WEIR_UNLIMITED), NULL);
    struct client *client = send_websocket_bomb(200 * KIB);
    turn_until(crowd_stats().sent_bytes > 300 && crowd_stats().held_bytes < 400 * KIB);
    weir_pool_get_stats(NULL, &now);
    assert_in_range(now.used_bytes - before.used_bytes, 256 * KIB, crowd_stats().held_bytes);
    weir_channel_abort(client->channel, 0);
    turn_until((weir_pool_get_stats(NULL, &now), now.used_bytes == before.used_bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(the_decoder_inflates_over_many_turns),
        crowd_test(the_encoder_deflates_over_many_turns_and_keeps_the_order),
        crowd_test(an_encoder_that_is_removed_first_finishes_what_it_holds),
        crowd_test(a_writer_that_heeds_nothing_overflows_nothing),
        crowd_test(http_bodies_take_many_turns_both_ways_and_the_next_answer_waits),
        crowd_test(a_gathered_body_counts),
        crowd_test(a_websocket_message_takes_many_turns_both_ways_and_the_close_waits),
        crowd_test(an_unfinished_websocket_message_counts),
        crowd_test(the_state_of_zlib_goes_back_to_the_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
