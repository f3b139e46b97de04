/* codings_test.c: zstd, Brotli and the decoder of events heed the share of a turn, and count what they hold.
 */
#include "crowd.h"

#include <stdio.h>
#include <sys/socket.h>
#include <weir/http.h>

enum { KIB = 1024, LARGE = 8 * KIB * KIB };

static uint8_t newlines[LARGE];
static size_t plain_bytes;
static bool has_ended;

static int answer(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_http_field type = weir_http_field_of("Content-Type", "text/event-stream");
    int err = weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}));
    if (!err)
        err = weir_ctx_write_data(ctx, newlines, request->target.len > 1 ? 1 : LARGE);
    return err || request->target.len > 1 ? err : weir_http_end(ctx, NULL);
}

static struct client *ask_server(const char *coding, const char *target)
{
    static const weir_http_route route = WEIR_HTTP_ROUTE(.answer = answer);
    struct client *client =
        crowd_join(weir_http_server_codec(NULL),
                   weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.zstd = true, .brotli = true)),
                   weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
    dprintf(client->peer, "GET %s HTTP/1.0\r\nAccept-Encoding: %s\r\n\r\n", target, coding);
    return client;
}

static int ask(weir_ctx *ctx)
{
    plain_bytes = has_ended = 0;
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_whole_request_type,
                                           &WEIR_HTTP_REQUEST(.authority = weir_bytes_of_text("a"))));
}

static int count(weir_ctx *ctx, weir_msg msg)
{
    plain_bytes += weir_msg_bytes(msg) ? weir_msg_size(msg) : 0;
    has_ended |= weir_msg_http_end(msg) != NULL;
    return 0;
}

static const weir_handler counter = WEIR_HANDLER(.active = ask, .read = count);

static void large_bodies_take_many_turns_both_ways(void **coding)
{
    if (!weir_http_has_coding(*coding))
        skip();
    crowd_start(NULL, NULL);
    struct client *client = ask_server(*coding, "/");
    static uint8_t response[64 * KIB];
    size_t len = 0;
    ssize_t got;
    turn_until((got = recv(client->peer, response + len, sizeof response - len, MSG_DONTWAIT)) == 0 ||
               (len += got > 0 ? (size_t)got : 0, false));
    uint64_t yields = crowd_stats().yields;
    assert_true(yields >= 16);

    client = crowd_join(weir_http_client_codec(NULL),
                        weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.zstd = true, .brotli = true)),
                        weir_stage_of(&counter, NULL));
    peer_send(client->peer, response, len);
    shutdown(client->peer, SHUT_WR);
    turn_until(has_ended);
    assert_int_equal(plain_bytes, LARGE);
    assert_true(crowd_stats().yields >= yields + 4);
}

static void an_encoder_counts_toward_the_limit(void **coding)
{
    if (!weir_http_has_coding(*coding))
        skip();
    crowd_start(&WEIR_GROUP(.memory_budget_bytes = WEIR_UNLIMITED), NULL);
    struct client *client = ask_server(*coding, "/open");
    turn_until(client_take(client));
    assert_in_range(crowd_stats().held_bytes, 256 * KIB, 1536 * KIB);
}

static void many_lines_of_events_take_many_turns(void **unused)
{
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_http_client_codec(NULL), weir_http_event_decoder(NULL),
                                       weir_stage_of(&counter, NULL));
    peer_send_text(client->peer,
                   "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: 200000\r\n\r\n");
    size_t sent = 0;
    ssize_t took;
    turn_until((took = send(client->peer, newlines, 200000 - sent, MSG_DONTWAIT),
                sent += took > 0 ? (size_t)took : 0, has_ended));
    assert_true(crowd_stats().yields >= 5);
}

#define coding_test(test, coding)                                                                            \
    {                                                                                                        \
#test " in " coding, test, NULL, crowd_stop, coding                                                  \
    }

int main(void)
{
    memset(newlines, '\n', sizeof newlines);
    const struct CMUnitTest tests[] = {
        coding_test(large_bodies_take_many_turns_both_ways, "zstd"),
        coding_test(large_bodies_take_many_turns_both_ways, "br"),
        coding_test(an_encoder_counts_toward_the_limit, "zstd"),
        coding_test(an_encoder_counts_toward_the_limit, "br"),
        crowd_test(many_lines_of_events_take_many_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
