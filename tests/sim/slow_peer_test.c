/* slow_peer_test.c: a transfer that takes many timeouts keeps its connection, and the timeout then counts
 * from its end. The kernel takes the whole of it at once. transports: none */
#include "sim/scene.h"
#include "support/test.h"

#include <weir/http.h>
#include <weir/http2.h>
#include <weir/websocket.h>

enum {
    TIMEOUT_MS = 4000,
    BODY_BYTES = 60000, /* within HTTP/2's first window, and below the high-water mark */
    BYTES_PER_SECOND = 4000,
    WINDOW_BYTES = 512,
    DOWNLOAD_MS = BODY_BYTES / BYTES_PER_SECOND * 1000
};

static const uint8_t body[BODY_BYTES];

#define SLOW_SOCKET WEIR_SOCKET(.receive_buffer_bytes = WINDOW_BYTES)
#define ROOMY_SOCKET WEIR_SOCKET(.send_buffer_bytes = 4 * BODY_BYTES)

struct row {
    const char *name;
    weir_setup *server;
    weir_bytes request;
    int reason;
    bool counts_progress;
};

static const struct row *row;

struct run {
    weir_sim *sim;
    weir_server *server;
    weir_channel *sender, *reader;
    weir_http_client *client;
    size_t received;
    uint64_t last_read_ms, gave_up_ms;
    int reason;
};

/* The slow side */

static int note_read(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    if (run->received < BODY_BYTES)
        run->last_read_ms = weir_sim_now_ms(run->sim);
    run->received += weir_msg_size(msg);
    return 0;
}

static int ignore(weir_ctx *ctx)
{
    return 0;
}

static int read_slowly(weir_channel *channel, void *run)
{
    static const weir_handler reader = WEIR_HANDLER(.read = note_read, .input_end = ignore);
    int err =
        weir_pipeline_add(channel, weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = BYTES_PER_SECOND)),
                          weir_stage_of(&reader, run));
    ((struct run *)run)->reader = weir_channel_retain(channel);
    return err ? err : weir_channel_write(channel, weir_msg_of_bytes(&row->request));
}

/* The servers */

static int answer_and_close(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_write_data(ctx, body, sizeof body);
    return err ? err : weir_ctx_close(ctx);
}

static int closing_server(weir_channel *channel, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.read = answer_and_close);
    return weir_pipeline_add(channel, weir_stage_of(&handler, NULL));
}

static int answer(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write_data(ctx, body, sizeof body);
}

static int read_timeout_server(weir_channel *channel, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.read = answer);
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = TIMEOUT_MS)),
                             weir_stage_of(&handler, NULL));
}

static int respond(weir_ctx *ctx, weir_msg msg)
{
    weir_http_response response = WEIR_HTTP_RESPONSE(.body = weir_bytes_of(body, sizeof body));
    return weir_msg_http_end(msg) ? weir_http_respond(ctx, &response) : 0;
}

static const weir_handler responder = WEIR_HANDLER(.read = respond);

static int http_server(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http_server_codec(&WEIR_HTTP_CODEC(.idle_timeout_ms = TIMEOUT_MS)),
                             weir_stage_of(&responder, NULL));
}

static int http2_server(weir_channel *channel, void *arg)
{
    weir_http_codec_options codec = WEIR_HTTP_CODEC(.idle_timeout_ms = TIMEOUT_MS);
    return weir_pipeline_add(channel, weir_http2_server(&WEIR_HTTP2(.handler = &responder, .codec = &codec)));
}

static int send_body(weir_ctx *ctx)
{
    return weir_ctx_write_data(ctx, body, sizeof body);
}

static int send_body_and_close_frame(weir_ctx *ctx)
{
    int err = send_body(ctx);
    return err ? err : weir_websocket_close(ctx, WEIR_WEBSOCKET_NORMAL, NULL);
}

static int start_late(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, TIMEOUT_MS + 100);
    return 0;
}

static int upgrade(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    weir_websocket_options options =
        WEIR_WEBSOCKET(.ping_interval_ms = TIMEOUT_MS, .close_timeout_ms = TIMEOUT_MS);
    return request ? weir_websocket_accept(ctx, request, &options, weir_stage_of(weir_ctx_arg(ctx), NULL))
                   : 0;
}

static int websocket_server(weir_channel *channel, const weir_handler *application)
{
    static const weir_handler upgrader = WEIR_HANDLER(.read = upgrade);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_stage_of(&upgrader, application));
}

static int pinging_server(weir_channel *channel, void *arg)
{
    static const weir_handler application = WEIR_HANDLER(.active = send_body);
    return websocket_server(channel, &application);
}

static int parting_server(weir_channel *channel, void *arg)
{
    static const weir_handler application = WEIR_HANDLER(.active = send_body_and_close_frame);
    return websocket_server(channel, &application);
}

static int late_server(weir_channel *channel, void *arg)
{
    static const weir_handler application = WEIR_HANDLER(.active = start_late, .timer = send_body);
    return websocket_server(channel, &application);
}

/* The runs */

static int set_up_sender(weir_channel *channel, void *arg)
{
    ((struct run *)arg)->sender = weir_channel_retain(channel);
    return row->server(channel, NULL);
}

static struct run *start(weir_sim *sim, weir_setup *setup, const weir_socket_options *socket,
                         weir_group **other)
{
    struct run *run = weir_sim_state(sim);
    run->sim = sim;
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server")));
    *other = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client")));
    CHECK(
        !weir_server_start(&WEIR_SERVER(.address = ":80", .workers = group, .setup = setup, .arg = run,
                                        .socket = socket, .channel = &WEIR_CHANNEL(.linger_ms = TIMEOUT_MS)),
                           &run->server, NULL));
    return run;
}

static void judge_and_stop(struct run *run)
{
    weir_sim *sim = run->sim;
    CHECK(run->received >= BODY_BYTES && run->last_read_ms > DOWNLOAD_MS - 1000);
    CHECK(run->reason == row->reason);
    /* The last acknowledgement comes when the last bytes fit the reader's buffers, a little before it reads
     * them. */
    if (row->counts_progress)
        CHECK(run->gave_up_ms > run->last_read_ms + TIMEOUT_MS / 4 &&
              run->gave_up_ms < run->last_read_ms + 3 * TIMEOUT_MS / 2);
    else
        CHECK(run->gave_up_ms && run->gave_up_ms < 5 * TIMEOUT_MS / 2);
    weir_http_client_free(run->client);
    weir_channel_release(run->sender);
    weir_channel_release(run->reader);
    weir_server_free(run->server);
}

/* A closing server waits by lingering, which ends when its channel takes no more tasks. */
static void do_nothing(weir_channel *channel, void *arg, int status)
{
}

static bool has_given_up(weir_channel *sender)
{
    return row->server == closing_server ? weir_channel_post(sender, do_nothing, NULL) == WEIR_ECLOSED
                                         : !weir_channel_is_open(sender);
}

static void download(weir_sim *sim, void *arg)
{
    weir_group *group;
    struct run *run = start(sim, set_up_sender, &ROOMY_SOCKET, &group);
    CHECK(!weir_connect(&WEIR_CLIENT(.address = "server:80", .group = group, .setup = read_slowly, .arg = run,
                                     .socket = &SLOW_SOCKET),
                        NULL, NULL));
    while (weir_sim_now_ms(sim) < 3 * DOWNLOAD_MS) {
        weir_sim_run(sim, 100);
        if (run->sender && !run->gave_up_ms && has_given_up(run->sender))
            run->gave_up_ms = weir_sim_now_ms(sim);
    }
    run->reason = weir_channel_close_reason(run->sender);
    judge_and_stop(run);
}

static void note_failure(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct run *run = arg;
    run->reason = error ? error->code : 0;
    run->gave_up_ms = weir_sim_now_ms(run->sim);
}

static void upload(weir_sim *sim, void *arg)
{
    weir_group *group;
    struct run *run = start(sim, read_slowly, &SLOW_SOCKET, &group);
    CHECK(!weir_http_client_new(
        &WEIR_HTTP_CLIENT(.group = group, .silence_timeout_ms = TIMEOUT_MS, .socket = &ROOMY_SOCKET),
        &run->client, NULL));
    weir_http_request request =
        WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"), .body = weir_bytes_of(body, sizeof body));
    CHECK(!weir_http_fetch(
        run->client,
        &WEIR_HTTP_FETCH(.url = "http://server/", .request = &request, .done = note_failure, .arg = run),
        NULL));
    weir_sim_run(sim, 3 * DOWNLOAD_MS);
    judge_and_stop(run);
}

static void run_row(void **state)
{
    weir_error error;
    row = *state;
    if (weir_sim_explore(&WEIR_SIM(.seeds = 5, .state_size = sizeof(struct run)),
                         row->server ? download : upload, &error))
        fail_msg("%s", error.message);
}

#define BYTES(text)                                                                                          \
    {                                                                                                        \
        (const uint8_t *)(text), sizeof(text) - 1                                                            \
    }
#define UPGRADE                                                                                              \
    BYTES("GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"                       \
          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")

int main(void)
{
    static struct row rows[] = {
        {"linger", closing_server, BYTES("?"), 0, true},
        {"HTTP/1 idle", http_server, BYTES("GET / HTTP/1.1\r\nHost: a\r\n\r\n"), 0, true},
        {"HTTP/2 idle", http2_server,
         BYTES("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0\0\0\6\1\5\0\0\0\1\x82\x86\x84\1\1a"), 0,
         true},
        {"HTTP client's silence", NULL, BYTES(""), WEIR_ETIMEDOUT, true},
        {"WebSocket ping", pinging_server, UPGRADE, WEIR_ETIMEDOUT, true},
        {"WebSocket close", parting_server, UPGRADE, WEIR_ETIMEDOUT, true},
        {"output behind a ping", late_server, UPGRADE, WEIR_ETIMEDOUT, false},
        {"read timeout", read_timeout_server, BYTES("?"), WEIR_ETIMEDOUT, false},
    };
    struct CMUnitTest tests[sizeof rows / sizeof *rows];
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        tests[i] = (struct CMUnitTest){.name = rows[i].name, .test_func = run_row, .initial_state = &rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
