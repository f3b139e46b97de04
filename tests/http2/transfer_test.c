/* weir's client against weir's server, over TLS on real sockets. */
#include "support/certificates.h"
#include "support/counter.h"

#include <stdio.h>
#include <unistd.h>
#include <weir/http2.h>
#include <weir/tls.h>

enum { STREAMS = 4, BODY_BYTES = 8 << 20, PIECE_BYTES = 20000, WINDOW_BYTES = 24000, PERIOD = 251 };

static const weir_channel_options low_marks =
    WEIR_TABLE(weir_channel_options, .high_water_bytes = 4096, .low_water_bytes = 1024);
static uint8_t pattern[PERIOD + 64 * 1024];
static weir_tls_config *server_tls, *client_tls;
static weir_group *group;
static weir_executor *executor;
static weir_server *server;
static struct counter connections, mebibytes_read;

/* The server */

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE())
                                      : weir_ctx_write(ctx, msg);
}

/* A finished stream's last hooks then queue behind the next requests, so that many such streams remain. */
static int repeat(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    usleep(1000);
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.body = request->body));
}

static int add_routes(weir_channel *stream, void *arg)
{
    static const weir_handler echo_handler = WEIR_HANDLER(.read = echo);
    static weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/echo", .handler = &echo_handler),
                                       WEIR_HTTP_ROUTE(.path = "/blocking", .answer = repeat)};
    if (!routes[1].executor)
        routes[1].executor = executor;
    return weir_pipeline_add(stream, weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = 2)));
}

static int set_up_server(weir_channel *channel, void *arg)
{
    counter_add(&connections, 1);
    return weir_pipeline_add(
        channel, weir_tls_server(server_tls),
        weir_http2_or_http1(
            &WEIR_HTTP2(.setup = add_routes, .window_bytes = WINDOW_BYTES, .max_streams = 8)));
}

/* Streaming both ways */

struct transfer {
    size_t shift, written, read, most_pending;
    bool intact, ended;
    struct counter *finished;
};

static int write_more(weir_ctx *ctx)
{
    struct transfer *transfer = weir_ctx_arg(ctx);
    weir_channel *stream = weir_ctx_channel(ctx);
    int err = 0;
    while (!err && transfer->written < BODY_BYTES && weir_channel_is_writable(stream)) {
        size_t left = BODY_BYTES - transfer->written, len = left < PIECE_BYTES ? left : PIECE_BYTES;
        err = weir_ctx_write_data(ctx, pattern + (transfer->written + transfer->shift) % PERIOD, len);
        transfer->written += len;
        if (!err && transfer->written == BODY_BYTES)
            err = weir_http_end(ctx, NULL);
        if (weir_channel_pending_bytes(stream) > transfer->most_pending)
            transfer->most_pending = weir_channel_pending_bytes(stream);
    }
    return err;
}

static int begin(weir_ctx *ctx)
{
    int err = weir_http_begin_request(
        ctx, &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"), .target = weir_bytes_of_text("/echo")));
    return err ? err : write_more(ctx);
}

static int check_piece(weir_ctx *ctx, weir_msg msg)
{
    struct transfer *transfer = weir_ctx_arg(ctx);
    const weir_bytes *piece = weir_msg_bytes(msg);
    transfer->ended = weir_msg_http_end(msg);
    if (!piece)
        return 0;
    transfer->intact &=
        memcmp(piece->data, pattern + (transfer->read + transfer->shift) % PERIOD, piece->len) == 0;
    transfer->read += piece->len;
    /* Now and then it stops reading for a while, which pushes back all the way round to its own writing. */
    if (transfer->read % (1 << 20) < piece->len) {
        counter_add(&mebibytes_read, 1);
        weir_ctx_pause(ctx);
        weir_ctx_start_timer(ctx, 2);
    }
    return 0;
}

static int read_on(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return 0;
}

static void finish(weir_ctx *ctx)
{
    counter_add(((struct transfer *)weir_ctx_arg(ctx))->finished, 1);
}

static int set_up_client(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel,
                             weir_tls_client(&WEIR_TLS_CLIENT(.config = client_tls, .host = "localhost")),
                             weir_http2_client(&WEIR_HTTP2(.window_bytes = WINDOW_BYTES)));
}

static void open_streams(weir_channel *connection, const weir_error *error, void *transfers)
{
    static const weir_handler handler =
        WEIR_HANDLER(.active = begin, .writability = write_more, .timer = read_on, .removed = finish,
                     .read = check_piece);
    for (size_t i = 0; connection && i < STREAMS; i++)
        weir_http2_open_stream(connection, weir_stage_of(&handler, (struct transfer *)transfers + i), NULL,
                               NULL);
}

static uint64_t turns(void)
{
    uint64_t total = 0;
    for (size_t loop = 0; loop < weir_group_size(group); loop++) {
        weir_loop_stats stats = WEIR_LOOP_STATS;
        weir_loop_get_stats(weir_group_loop(group, loop), &stats);
        for (size_t i = 0; i < WEIR_LAG_BUCKETS; i++)
            total += stats.lag[i];
    }
    return total;
}

static void four_streams_with_small_windows_neither_stall_nor_spin(void **unused)
{
    static struct counter finished;
    static struct transfer transfers[STREAMS];
    for (size_t i = 0; i < STREAMS; i++)
        transfers[i] = (struct transfer){.shift = i, .intact = true, .finished = &finished};
    uint64_t before = turns();
    MUST(weir_connect(&WEIR_CLIENT(.address = weir_address_text(weir_server_address(server)).text,
                                   .group = group, .setup = set_up_client, .done = open_streams,
                                   .arg = transfers, .channel = &low_marks),
                      NULL, NULL));
    /* In steps, so that only a stall runs out of patience, and a slow machine does not. */
    for (long step = 1; step <= STREAMS * BODY_BYTES >> 20; step++)
        counter_wait(&mebibytes_read, step);
    counter_wait(&finished, STREAMS);
    for (size_t i = 0; i < STREAMS; i++) {
        assert_int_equal(transfers[i].read, BODY_BYTES);
        assert_true(transfers[i].intact && transfers[i].ended);
        assert_in_range(transfers[i].most_pending, 1, 2 * PIECE_BYTES);
    }
    /* Every turn has work to do: a few for each window's worth. */
    assert_in_range(turns() - before, 1, 12 * (STREAMS * BODY_BYTES / WINDOW_BYTES));
}

/* The HTTP client */

struct fetches {
    struct counter answered;
    long right;
    weir_error error;
};

static void note_response(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct fetches *fetches = arg;
    if (error)
        fetches->error = *error;
    fetches->right += response && response->version == 20 && response->status == 200 &&
                      weir_bytes_equal(&response->body, &(weir_bytes){pattern, 50000, NULL});
    counter_add(&fetches->answered, 1);
}

static const char *url_of(const char *path)
{
    static _Thread_local char url[192];
    snprintf(url, sizeof url, "https://%s%s", weir_address_text(weir_server_address(server)).text, path);
    return url;
}

static void post(weir_http_client *client, struct fetches *fetches)
{
    MUST(weir_http_fetch(
        client,
        &WEIR_HTTP_FETCH(.url = url_of("/blocking"), .done = note_response, .arg = fetches,
                         .request = &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"),
                                                       .body = weir_bytes_of(pattern, 50000))),
        NULL));
}

static void the_http_client_shares_a_connection_and_waits_at_its_limit(void **unused)
{
    enum { FETCHES = 60 };
    static struct fetches fetches;
    weir_http_client *client;
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .tls = client_tls,
                                                .multiplexer = &weir_http2_multiplexer, .max_connections = 1),
                              &client, NULL));
    long before = counter_get(&connections);
    for (int i = 0; i < FETCHES; i++)
        post(client, &fetches);
    counter_wait(&fetches.answered, FETCHES);
    weir_http_client_free(client);
    assert_string_equal(fetches.error.message, "");
    assert_int_equal(fetches.right, FETCHES);
    assert_int_equal(counter_get(&connections) - before, 1);
}

static void the_http_clients_codec_options_bind_http2_too(void **unused)
{
    static struct fetches fetches;
    weir_http_client *client;
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .tls = client_tls,
                                                .multiplexer = &weir_http2_multiplexer,
                                                .codec = &WEIR_HTTP_CODEC(.max_header_bytes = 50)),
                              &client, NULL));
    post(client, &fetches);
    counter_wait(&fetches.answered, 1);
    weir_http_client_free(client);
    assert_int_equal(fetches.error.code, WEIR_ETOOLONG);
}

static int begin_endless_request(weir_ctx *ctx)
{
    return weir_http_begin_request(ctx, &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST")));
}

static int cancel(weir_ctx *ctx, weir_msg msg)
{
    weir_channel_abort(weir_ctx_channel(ctx), 0);
    return 0;
}

static void open_quitter(void *client, int status)
{
    static const weir_handler quitter = WEIR_HANDLER(.active = begin_endless_request, .read = cancel);
    MUST(
        weir_http_open(client, &WEIR_HTTP_EXCHANGE(.url = url_of("/echo"), .handler = &quitter), NULL, NULL));
}

static void a_cancelled_exchange_gives_its_place_to_the_next(void **unused)
{
    static const weir_http2_options one_stream = WEIR_TABLE(weir_http2_options, .max_streams = 1);
    static struct fetches fetches;
    weir_http_multiplexer multiplexer = weir_http2_multiplexer;
    multiplexer.arg = (void *)&one_stream;
    weir_http_client *client;
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .tls = client_tls,
                                                .multiplexer = &multiplexer, .max_connections = 1),
                              &client, NULL));
    MUST(weir_loop_post(weir_http_client_loop(client), open_quitter, client));
    post(client, &fetches);
    counter_wait(&fetches.answered, 1);
    weir_http_client_free(client);
    assert_int_equal(fetches.right, 1);
}

static int start(void **unused)
{
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (uint8_t)(i % PERIOD);
    const struct certificate *own = certificate_localhost();
    MUST(weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key, .alpn = "h2"),
                                    &server_tls, NULL));
    MUST(weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert, .alpn = "h2"),
                                    &client_tls, NULL));
    MUST(weir_executor_new(&WEIR_EXECUTOR(.threads = 1), &executor, NULL));
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL));
    return weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_server, .workers = group,
                                          .channel = &low_marks),
                             &server, NULL);
}

static int stop(void **unused)
{
    weir_server_free(server);
    int err = weir_group_stop(group, TEST_PATIENCE_MS);
    weir_group_free(group);
    weir_executor_free(executor);
    weir_tls_config_release(server_tls);
    weir_tls_config_release(client_tls);
    return err;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_streams_with_small_windows_neither_stall_nor_spin),
        cmocka_unit_test(the_http_client_shares_a_connection_and_waits_at_its_limit),
        cmocka_unit_test(the_http_clients_codec_options_bind_http2_too),
        cmocka_unit_test(a_cancelled_exchange_gives_its_place_to_the_next),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
