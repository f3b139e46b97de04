/* load.c: a load generator for TLS and WebSocket echo servers on 127.0.0.1. Each connection sends again as
 * soon as it has its reply. It checks every byte, and prints a line of JSON. */
#include "common/flags.h"
#include "yardstick/meter.h"
#include "yardstick/must.h"

#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/tls.h>
#include <weir/websocket.h>
#include <weir/weir.h>

enum { VARIANTS = 1021, OPENING_AT_ONCE = 16, STALL_SECONDS = 20 };

static struct {
    size_t port, connections, size, milliseconds, server;
    bool websocket, text, churn, idle, spin;
} settings = {.connections = 64, .size = 64, .milliseconds = 1000};

struct connection {
    weir_bytes awaited;
    weir_ctx *ctx;
};

static weir_loop *loop;
static weir_tls_config *tls;
static struct connection *connections;
static size_t in_flight, exchanges;
static bool repeating;

/* Each request starts at a random place in this, so a stale or misrouted reply is caught. */
static weir_bytes content;
static size_t stride = 1;

static void dial(struct connection *connection);

static int ask(struct connection *connection)
{
    MUST(!weir_bytes_slice(&content, (size_t)(random() % VARIANTS) * stride, settings.size,
                           &connection->awaited));
    if (!settings.text)
        return weir_ctx_write(connection->ctx, weir_msg_of_bytes(&connection->awaited));
    return weir_websocket_send(
        connection->ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = connection->awaited));
}

static int active(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_arg(ctx);
    connection->ctx = ctx;
    return ask(connection);
}

static void begin_exchange(struct connection *connection)
{
    in_flight++;
    if (connection->ctx)
        MUST(!ask(connection));
    else
        dial(connection);
}

static int check_reply(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = weir_ctx_arg(ctx);
    const weir_bytes *reply = settings.websocket ? &weir_msg_websocket(msg)->data : weir_msg_bytes(msg);
    if (!weir_bytes_starts_with(&connection->awaited, reply->data, reply->len))
        errx(1, "a reply has wrong bytes");
    weir_bytes_skip(&connection->awaited, reply->len);
    if (connection->awaited.len > 0)
        return 0;
    in_flight--;
    exchanges++;
    if (settings.churn) {
        connection->ctx = NULL;
        weir_ctx_close(ctx);
    }
    if (repeating)
        begin_exchange(connection);
    return 0;
}

static int stop_at_error(weir_ctx *ctx, const weir_error *error)
{
    errx(1, "lost a connection: %s", error->message);
}

static int stop_at_end(weir_ctx *ctx)
{
    errx(1, "the server closed a connection");
}

static void check_connected(weir_channel *channel, const weir_error *error, void *unused)
{
    if (!channel)
        errx(1, "%s", error->message);
}

static int setup(weir_channel *channel, void *unused)
{
    if (settings.websocket)
        return weir_pipeline_add(channel, weir_websocket_client(&WEIR_WEBSOCKET(.url = "ws://localhost/ws")));
    return weir_pipeline_add(channel, weir_tls_client(&WEIR_TLS_CLIENT(.config = tls, .host = "localhost")));
}

static void dial(struct connection *connection)
{
    static const weir_handler checker =
        WEIR_HANDLER(.active = active, .read = check_reply, .input_end = stop_at_end, .error = stop_at_error);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%zu", settings.port);
    MUST(!weir_connect(&WEIR_CLIENT(.address = address, .loop = loop, .setup = setup, .handler = &checker,
                                    .done = check_connected, .arg = connection),
                       NULL, NULL));
}

static void drain_to(size_t level)
{
    repeating = false;
    for (int64_t deadline = meter_now_ns() + STALL_SECONDS * INT64_C(1000000000); in_flight > level;
         weir_loop_run_once(loop, 100))
        if (meter_now_ns() > deadline)
            errx(1, "%zu replies never came", in_flight);
}

static void run_for(size_t milliseconds)
{
    for (int64_t end = meter_now_ns() + (int64_t)milliseconds * 1000000; meter_now_ns() < end;)
        weir_loop_run_once(loop, settings.spin ? 0 : 10);
}

static void open_connections(void)
{
    MUST(connections = calloc(settings.connections, sizeof *connections));
    for (size_t i = 0; i < settings.connections; i++) {
        begin_exchange(&connections[i]);
        drain_to(OPENING_AT_ONCE);
    }
    drain_to(0);
}

static void measure_memory(void)
{
    double before = meter_resident_bytes((pid_t)settings.server);
    open_connections();
    run_for(settings.milliseconds);
    double growth = meter_resident_bytes((pid_t)settings.server) - before;
    printf("{\"bytes_per_connection\": %.0f}\n", growth / (double)settings.connections);
}

/* It begins and ends with nothing in flight, so all the work that is timed is also counted. */
static void measure_speed(void)
{
    open_connections();
    exchanges = 0;
    struct usage before = meter_usage((pid_t)settings.server);
    repeating = true;
    for (size_t i = 0; i < settings.connections; i++)
        begin_exchange(&connections[i]);
    run_for(settings.milliseconds);
    drain_to(0);
    struct usage after = meter_usage((pid_t)settings.server);

    double count = (double)exchanges, wall_ns = after.wall_ns - before.wall_ns,
           cpu_ns = after.cpu_ns - before.cpu_ns;
    double user_ticks = after.user_ticks - before.user_ticks;
    double ticks = user_ticks + after.system_ticks - before.system_ticks;
    printf("{\"messages\": %.0f, \"rate\": %.0f, \"cpu_ns\": %.1f, \"cpu_ms_per_gib\": %.1f, \"user_share\": "
           "%.3f, \"busy\": %.3f}\n",
           count, count * 1e9 / wall_ns, cpu_ns / count,
           cpu_ns / 1e6 / (count * (double)settings.size / (1 << 30)), ticks > 0 ? user_ticks / ticks : 0,
           cpu_ns / wall_ns);
}

static void make_content(void)
{
    static const char *const words[] = {"a plain ", "caf\xc3\xa9s, ", "\xe2\x82\xac 100 ",
                                        "ok \xf0\x9f\x98\x80 "};
    weir_buf all = {0};
    stride = settings.text ? strlen(words[0]) : 1;
    if (settings.size % stride)
        flags_reject("--text needs a size that is a multiple of %zu", stride);
    while (all.bytes.len < VARIANTS * stride + settings.size)
        MUST(!(settings.text ? weir_buf_append_text(&all, words[random() % 4])
                             : weir_buf_write_uint(&all, WEIR_BE16, (uint16_t)random())));
    content = weir_buf_detach(&all);
}

/* So that every server does the same sums, whatever it prefers. */
static int offer_one_suite(void *unused, SSL_CTX *context)
{
    return SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256") &&
                   SSL_CTX_set1_groups_list(context, "X25519")
               ? 0
               : WEIR_ETLS;
}

int main(int argc, char **argv)
{
    const struct flag flags[] = {
        {"port", "N", "The server's", .number = &settings.port, .least = 1, .most = 65535},
        {"websocket", .help = "Speak WebSocket at /ws, and not TLS", .on = &settings.websocket},
        {"text", .help = "Send WebSocket text, of characters of every width", .on = &settings.text},
        {"churn", .help = "A connection for each exchange", .on = &settings.churn},
        {"idle", .help = "One exchange each, and report memory", .on = &settings.idle},
        {"connections", "N", "At once (64)", .number = &settings.connections, .least = 1},
        {"size", "BYTES", "Of a message (64)", .number = &settings.size, .least = 1},
        {"milliseconds", "N", "Of measuring (1000)", .number = &settings.milliseconds},
        {"server-pid", "N", "The process whose CPU time and memory to report", .number = &settings.server},
        {"spin", .help = "Never sleep, so that the server does not pay for waking", .on = &settings.spin},
        {0},
    };
    flags_parse(argc, argv, &(struct command){"Loads a TLS or WebSocket echo server.", flags});
    if (!settings.port || (settings.text && !settings.websocket))
        flags_reject("--port is needed, and --text needs --websocket");
    make_content();
    weir_group *group;
    MUST(!weir_group_new(&WEIR_GROUP(.no_thread = true, .io = WEIR_IO_EPOLL), &group, NULL));
    MUST(
        !weir_tls_client_config_new(&WEIR_TLS(.require_tls13 = true, .no_resumption = true,
                                              .unsafe_skip_verification = true, .customize = offer_one_suite),
                                    &tls, NULL));
    loop = weir_group_loop(group, 0);
    if (settings.idle)
        measure_memory();
    else
        measure_speed();
    return 0;
}
