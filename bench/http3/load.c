/* load.c: loads an HTTP/3 server on loopback, and checks each status and length. It prints the server's CPU
 * time for each response, or its memory for each idle connection. */
#include "common/example.h"
#include "yardstick/meter.h"

#include <err.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>
#include <weir/http3.h>

enum { WARM_UP_MS = 100, HANDSHAKES_AT_ONCE = 16, FIRST_IDLERS = 200, PATIENCE_MS = 10000 };

static size_t port, server_pid, connections = 16, depth = 1, body_bytes = 13, milliseconds = 300, requests;
static const char *path = "/plaintext";
static bool churns, idles, is_over;
static weir_loop *loop;
static weir_tls_config *tls;
static size_t dialled, connected, asked, answered;

static void ask(weir_channel *connection);
static void dial(void);

static int send_request(weir_ctx *ctx)
{
    weir_http_field agent = weir_http_field_of("user-agent", "weir-load");
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_whole_request_type,
                                           &WEIR_HTTP_REQUEST(.target = weir_bytes_of_text(path),
                                                              .authority = weir_bytes_of_text("localhost"),
                                                              .fields = {&agent, 1})));
}

static int read_response(weir_ctx *ctx, weir_msg msg)
{
    size_t *received = weir_ctx_state(ctx);
    if (weir_msg_http_response(msg) && weir_msg_http_response(msg)->status != 200)
        errx(1, "the status is %d", weir_msg_http_response(msg)->status);
    if (weir_msg_bytes(msg))
        *received += weir_msg_bytes(msg)->len;
    if (!weir_msg_http_end(msg))
        return 0;
    if (*received != body_bytes)
        errx(1, "a body has %zu bytes", *received);
    answered++;
    weir_channel *connection = weir_channel_parent(weir_ctx_channel(ctx));
    if (is_over)
        return 0;
    if (churns) {
        weir_channel_close(connection);
        dial();
    } else if (!idles) {
        ask(connection);
    }
    return 0;
}

static void fail_unless_over(const weir_error *error)
{
    if (!is_over)
        example_fail(error);
}

static int give_up(weir_ctx *ctx, const weir_error *error)
{
    fail_unless_over(error);
    return weir_ctx_close(ctx);
}

/* A connection's state is the number of requests that wait for the server to allow more streams. */
static const weir_handler asker;

static void ask(weir_channel *connection)
{
    static const weir_handler exchange = WEIR_HANDLER(.state_size = sizeof(size_t), .active = send_request,
                                                      .read = read_response, .error = give_up);
    if (is_over || (requests && asked == requests))
        return;
    weir_error error;
    int err = weir_http3_open_stream(connection, weir_stage_of(&exchange, NULL), NULL, &error);
    if (err == WEIR_EAGAIN)
        ++*(size_t *)weir_pipeline_find_state(connection, &asker);
    else if (err)
        example_fail(&error);
    asked += !err;
}

static int ask_again(weir_ctx *ctx, weir_msg event)
{
    size_t *waiting = weir_ctx_state(ctx), count = *waiting;
    for (*waiting = 0; count; count--)
        ask(weir_ctx_channel(ctx));
    return 0;
}

static const weir_handler asker =
    WEIR_HANDLER(.state_size = sizeof(size_t), .event = ask_again, .error = give_up);

static int set_up(weir_channel *connection, void *arg)
{
    return weir_pipeline_add(connection, weir_http3_client(NULL), weir_stage_of(&asker, NULL));
}

static void begin(weir_channel *connection, const weir_error *error, void *arg)
{
    if (!connection) {
        fail_unless_over(error);
        return;
    }
    connected++;
    for (size_t i = 0; i < depth; i++)
        ask(connection);
}

static void dial(void)
{
    char address[32];
    weir_error error;
    snprintf(address, sizeof address, "127.0.0.1:%zu", port);
    dialled++;
    if (weir_quic_connect(loop,
                          &WEIR_QUIC_CLIENT(.address = address, .tls = tls, .host = "localhost",
                                            .alpn = WEIR_HTTP3_ALPN, .setup = set_up, .done = begin,
                                            .quic = &WEIR_QUIC(.idle_timeout_ms = 120000)),
                          NULL, &error))
        example_fail(&error);
}

static void run_for(size_t ms)
{
    for (int64_t end_ns = meter_now_ns() + (int64_t)ms * 1000000; meter_now_ns() < end_ns;)
        weir_loop_run_once(loop, 1);
}

static void run_until(const size_t *count, size_t least)
{
    for (int64_t since_ns = meter_now_ns(); *count < least;) {
        size_t before = *count;
        weir_loop_run_once(loop, 100);
        if (*count != before)
            since_ns = meter_now_ns();
        else if (meter_now_ns() - since_ns > PATIENCE_MS * INT64_C(1000000))
            errx(1, "the server has stopped answering");
    }
}

/* A few at a time, so that no server finds reason to send Retry. */
static void add_connections(size_t count)
{
    while (count--) {
        dial();
        if (dialled >= HANDSHAKES_AT_ONCE)
            run_until(&connected, dialled - HANDSHAKES_AT_ONCE + 1);
    }
    run_until(idles ? &answered : &connected, dialled);
}

static void measure_memory(void)
{
    add_connections(FIRST_IDLERS); /* They pay the costs that come only once. */
    run_for(WARM_UP_MS);
    double before = meter_resident_bytes((pid_t)server_pid);
    add_connections(connections);
    run_for(WARM_UP_MS);
    printf("{\"kb\": %.1f}\n",
           (meter_resident_bytes((pid_t)server_pid) - before) / 1e3 / (double)connections);
}

static void measure_time(void)
{
    add_connections(connections);
    run_for(WARM_UP_MS);
    size_t answered_before = answered;
    struct usage before = meter_usage((pid_t)server_pid);
    run_for(milliseconds);
    run_until(&answered, answered_before + 1);
    struct usage after = meter_usage((pid_t)server_pid);
    double count = (double)(answered - answered_before), cpu_ns = after.cpu_ns - before.cpu_ns,
           wall_ns = after.wall_ns - before.wall_ns;
    double user_ticks = after.user_ticks - before.user_ticks,
           ticks = user_ticks + after.system_ticks - before.system_ticks;
    printf("{\"cpu_ns\": %.1f, \"cpu_ms_per_gib\": %.1f, \"user_share\": %.3f, \"rate\": %.0f, \"busy\": "
           "%.3f}\n",
           cpu_ns / count, cpu_ns / 1e6 / (count * (double)body_bytes / (1 << 30)),
           user_ticks / MAX(ticks, 1), count * 1e9 / wall_ns, cpu_ns / wall_ns);
}

/* Otherwise the version and configuration of this system's OpenSSL would choose the key exchange, and P-384
 * costs several times as much as all the rest of a connection. */
static int offer_x25519(void *unused, SSL_CTX *context)
{
    return SSL_CTX_set1_groups_list(context, "X25519") ? 0 : WEIR_ETLS;
}

int main(int argc, char **argv)
{
    const char *ca_file = NULL;
    const struct flag flags[] = {
        {"port", "N", "The server's port", .number = &port},
        {"server-pid", "N", "Its process", .number = &server_pid},
        {"cacert", "FILE", "Its certificate, for localhost", .text = &ca_file},
        {"path", "PATH", "What to get (/plaintext)", .text = &path},
        {"bytes", "N", "The length of its body (13)", .number = &body_bytes},
        {"connections", "N", "At once (16)", .number = &connections},
        {"depth", "N", "Requests at once on each (1)", .number = &depth},
        {"milliseconds", "N", "How long to measure (300)", .number = &milliseconds},
        {"requests", "N", "Make exactly this many, and measure nothing", .number = &requests},
        {"churn", .help = "Make a new connection, with a full handshake, for each request", .on = &churns},
        {"idle", .help = "Make one request on each connection, and measure memory", .on = &idles},
        {0},
    };
    flags_parse(argc, argv, &(struct command){"Loads an HTTP/3 server.", flags});
    weir_group *group;
    weir_error error;
    if (weir_tls_client_config_new(
            &WEIR_TLS(.ca_file = ca_file, .no_resumption = true, .customize = offer_x25519), &tls, &error) ||
        weir_group_new(&WEIR_GROUP(.no_thread = true), &group, &error))
        example_fail(&error);
    loop = weir_group_loop(group, 0);
    if (requests) {
        add_connections(connections);
        run_until(&answered, requests);
    } else if (idles) {
        measure_memory();
    } else {
        measure_time();
    }
    fflush(stdout);
    is_over = true;
    /* Connections that were only dropped would have the server send to nobody during the next round. */
    weir_group_drain(group, 0);
    weir_loop_run(loop);
    _exit(0);
}
