/* connection.c: the handler of a connection: how it begins, admits streams, drains, idles and ends. */
#include "http3/stream.h"

enum {
    WARNING_MS = 1000, /* The most that a drain waits for its first GOAWAY to be acknowledged. */
    ID_STEP = 4,       /* From one request's stream to the next. */
    ONE_WAY_BIT = 2
};

#define HIGHEST_REQUEST_ID ((UINT64_C(1) << 62) - ID_STEP)

static const weir_handler client_handler;

static struct connection *connection_of(weir_ctx *ctx)
{
    return *(struct connection **)weir_ctx_state(ctx);
}

struct connection *h3_connection_of_client(weir_channel *channel)
{
    weir_ctx *ctx = weir_pipeline_find_handler(channel, &client_handler);
    return ctx ? connection_of(ctx) : NULL;
}

void h3_connection_release(struct connection *connection)
{
    if (--connection->references == 0)
        weir_free(connection);
}

/* Endings */

static void cut_off_streams(struct connection *connection, const weir_error *error)
{
    struct stream *stream;
    connection->phase = PHASE_ENDED;
    LIST_FOREACH (stream, &connection->streams, link)
        h3_stream_cut_off(stream, error);
}

/* Only input leads here, so no handler is inside a write. */
COLD int h3_connection_fail(struct connection *connection, weir_http3_code code, const char *why)
{
    if (connection->phase == PHASE_ENDED)
        return 0;
    connection->phase = PHASE_ENDED;
    weir_error error;
    weir_error_set(&error, code == WEIR_HTTP3_INTERNAL_ERROR ? WEIR_ENOMEM : WEIR_EPROTO,
                   "HTTP/3 error 0x%x: %s", (unsigned)code, why);
    weir_ctx *ctx = connection->ctx;
    if (connection->is_client)
        weir_ctx_fire_error(ctx, &error);
    else
        weir_log_limited(WEIR_LOG_DEBUG, "%s", error.message);
    cut_off_streams(connection, &error);
    weir_quic_close(weir_ctx_channel(ctx), code, why);
    return 0;
}

/* A server names the first request that it will not serve. A client names a push, of which it allows none. */
static void leave(struct connection *connection)
{
    if (connection->phase == PHASE_IDLE || connection->phase >= PHASE_LEAVING)
        return;
    connection->phase = PHASE_LEAVING;
    control_send_goaway(connection, connection->next_id);
    weir_ctx_start_timer(connection->ctx, 0);
}

void h3_connection_take_goaway(struct connection *connection, uint64_t id)
{
    struct stream *stream;
    connection->phase = MAX(connection->phase, PHASE_LEAVING);
    LIST_FOREACH (stream, &connection->streams, link)
        if ((uint64_t)weir_quic_stream_id(weir_ctx_channel(stream->http.ctx)) >= id)
            h3_stream_fail(stream, WEIR_EAGAIN,
                           "the HTTP/3 server is leaving, and has not processed this request");
    if (connection->ctx)
        weir_ctx_start_timer(connection->ctx, 0);
}

void h3_connection_note_idle(struct connection *connection)
{
    if (connection->phase == PHASE_ENDED)
        return;
    connection->idle_since_ms = weir_loop_now_ms(weir_ctx_loop(connection->ctx));
    if (connection->phase == PHASE_LEAVING)
        weir_ctx_start_timer(connection->ctx, 0);
}

/* Traffic only moves `idle_since_ms`, and the timer catches up when it fires. */
static int check_idleness(struct connection *connection)
{
    uint64_t limit_ms = connection->codec.idle_timeout_ms;
    uint64_t idle_ms = connection->stream_count
                           ? 0
                           : weir_loop_now_ms(weir_ctx_loop(connection->ctx)) - connection->idle_since_ms;
    if (idle_ms >= limit_ms)
        leave(connection);
    else if (limit_ms != WEIR_UNLIMITED)
        weir_ctx_start_timer(connection->ctx, limit_ms - idle_ms);
    return 0;
}

static int timer(weir_ctx *ctx)
{
    struct connection *connection = connection_of(ctx);
    if (connection->phase == PHASE_RUNNING)
        return check_idleness(connection);
    leave(connection);
    return connection->stream_count ? 0 : weir_ctx_close(ctx);
}

static void end_warning(void *arg, int status)
{
    if (!status)
        leave(arg);
}

/* RFC 9114 5.2: requests may be on their way, so the last is named only after a round trip. */
static void drain(struct connection *connection)
{
    connection->draining = true;
    if (connection->phase == PHASE_RUNNING && !connection->is_client) {
        connection->phase = PHASE_WARNED;
        control_send_goaway(connection, HIGHEST_REQUEST_ID);
        control_ping(connection, end_warning, connection); /* If that fails, the timer ends the warning. */
        weir_ctx_start_timer(connection->ctx,
                             MIN(WARNING_MS, weir_channel_drain_ms(weir_ctx_channel(connection->ctx)) / 2));
    } else if (connection->phase == PHASE_RUNNING) {
        leave(connection);
    }
    struct stream *stream;
    LIST_FOREACH (stream, &connection->streams, link)
        h3_stream_drain(stream);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = connection_of(ctx);
    if (msg.type == &weir_drain_event && connection->phase != PHASE_IDLE) {
        drain(connection);
        return 0;
    }
    const weir_quic_closure *closure = weir_msg_as(msg, &weir_quic_close_event);
    if (closure) {
        weir_error error;
        weir_error_set(&error, -ECONNRESET, "the peer has closed the HTTP/3 connection with 0x%jx%s%s",
                       (uintmax_t)closure->code, *closure->reason ? ", " : "", closure->reason);
        connection->phase = PHASE_ENDED;
        weir_ctx_fire_event(ctx, msg);
        cut_off_streams(connection, &error);
        return 0;
    }
    return weir_ctx_fire_event(ctx, msg);
}

/* On a server, a client that has gone is not worth a warning. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct connection *connection = connection_of(ctx);
    bool is_departure =
        !connection->is_client && (error->code == -ECONNRESET || error->code == WEIR_ETIMEDOUT);
    connection->phase = PHASE_ENDED;
    if (!is_departure)
        weir_ctx_fire_error(ctx, error);
    cut_off_streams(connection, error);
    return weir_ctx_close(ctx);
}

static int close_connection(weir_ctx *ctx)
{
    leave(connection_of(ctx));
    return weir_ctx_close(ctx);
}

static void inactive(weir_ctx *ctx)
{
    connection_of(ctx)->phase = PHASE_ENDED;
}

static void removed(weir_ctx *ctx)
{
    struct connection *connection = connection_of(ctx);
    weir_quic_set_protocol(weir_ctx_channel(ctx), &WEIR_QUIC_PROTOCOL(.close_code = WEIR_HTTP3_NO_ERROR));
    connection->phase = PHASE_ENDED;
    connection->ctx = NULL;
    h3_connection_release(connection);
}

/* Beginnings */

static COLD int reject(weir_channel *stream)
{
    weir_quic_reset(stream, WEIR_HTTP3_REQUEST_REJECTED);
    weir_quic_stop_sending(stream, WEIR_HTTP3_REQUEST_REJECTED);
    weir_channel_abort(stream, WEIR_EAGAIN);
    return 0;
}

static int admit_stream(weir_channel *stream, void *arg)
{
    struct connection *connection = arg;
    uint64_t id = (uint64_t)weir_quic_stream_id(stream);
    if (id & ONE_WAY_BIT)
        return weir_pipeline_add(stream, weir_stage_of(&one_way_handler, connection));
    if (connection->is_client)
        return h3_connection_fail(connection, WEIR_HTTP3_STREAM_CREATION_ERROR,
                                  "the server has opened a two-way stream");
    if (connection->phase >= PHASE_LEAVING && id >= connection->next_id)
        return reject(stream);
    connection->next_id = MAX(connection->next_id, id + ID_STEP);
    return weir_pipeline_add(stream, weir_stage_of(&h3_stream_codec, connection));
}

static int active(weir_ctx *ctx)
{
    struct connection *connection = connection_of(ctx);
    connection->phase = PHASE_RUNNING;
    connection->idle_since_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    int err = control_open(connection);
    if (err == WEIR_EAGAIN)
        return h3_connection_fail(connection, WEIR_HTTP3_GENERAL_PROTOCOL_ERROR,
                                  "the peer allows no control stream");
    return err || connection->is_client ? err : check_idleness(connection);
}

static int load_options(weir_ctx *ctx, struct connection *connection)
{
    weir_http3_options *options = &connection->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (!err)
        err = weir_http_codec_options_load(ctx, &connection->codec, sizeof connection->codec, options->codec);
    if (err)
        return err;
    if (!connection->is_client && !options->setup && !options->handler)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP/3 server needs a `setup` or a `handler`");
    options->codec = NULL;
    options->quic = NULL;
    options->tls = NULL;
    err = weir_quic_set_protocol(weir_ctx_channel(ctx),
                                 &WEIR_QUIC_PROTOCOL(.setup = admit_stream, .arg = connection,
                                                     .close_code = WEIR_HTTP3_NO_ERROR,
                                                     .abort_code = stream_abort_code(connection->is_client),
                                                     .refuse_code = WEIR_HTTP3_REQUEST_REJECTED));
    return err ? weir_ctx_fail(ctx, err, "HTTP/3 needs a QUIC connection") : 0;
}

static int added(weir_ctx *ctx, bool is_client)
{
    struct connection *connection = weir_malloc(sizeof *connection);
    if (!connection)
        return WEIR_ENOMEM;
    *connection = (struct connection){
        .references = 1, .ctx = ctx, .is_client = is_client, .peer_goaway_id = UINT64_MAX};
    int err = load_options(ctx, connection);
    if (err)
        weir_free(connection);
    else
        *(struct connection **)weir_ctx_state(ctx) = connection;
    return err;
}

static int server_added(weir_ctx *ctx)
{
    return added(ctx, false);
}

static int client_added(weir_ctx *ctx)
{
    return added(ctx, true);
}

#define CONNECTION_HANDLER(name_, added_)                                                                    \
    WEIR_HANDLER(.name = (name_), .state_size = sizeof(struct connection *), .added = (added_),              \
                 .active = active, .timer = timer, .inactive = inactive, .removed = removed, .event = event, \
                 .error = take_error, .close = close_connection)

static const weir_handler server_handler = CONNECTION_HANDLER("http3-server", server_added);
static const weir_handler client_handler = CONNECTION_HANDLER("http3-client", client_added);

weir_stage weir_http3_server(const weir_http3_options *options)
{
    return weir_stage_of(&server_handler, options);
}

weir_stage weir_http3_client(const weir_http3_options *options)
{
    return weir_stage_of(&client_handler, options);
}
