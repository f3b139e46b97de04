/* connection.c: the handler of a connection: how it begins, drains, times out and ends. */
#include "http2/connection.h"

enum {
    TABLE_BYTES = 4096,
    MOST_BUCKETS = 4096,
    ASSUMED_MAX_STREAMS = 100, /* Until the server says: RFC 9113 6.5.2 recommends no fewer. */
    DRAIN_PING = 0,            /* Those of users count from 1. */
    WARNING_MS = 1000,         /* The most that a drain waits for its PING to return. */
    LINGER_MS = 1000,          /* For a request whose response is whole, and whose stream is closing. */
    WASTE_BURST_SECONDS = 5
};

#define SECOND_NS UINT64_C(1000000000)

const char *code_name(uint32_t code)
{
    return nghttp2_http2_strerror(code);
}

void connection_look_soon(struct connection *connection)
{
    connection->look_due = true;
    weir_ctx_start_timer(connection->ctx, 0);
}

void connection_note_fate(struct connection *connection, const weir_error *error)
{
    /* Without the memory, its streams are only told less. */
    if (!connection->fate && (connection->fate = weir_malloc(sizeof *error)))
        *connection->fate = *error;
}

/* Its streams are told by the timer. */
static int end(struct connection *connection, weir_http2_code code, const char *why)
{
    if (connection->phase != PHASE_IDLE && (code != WEIR_HTTP2_NO_ERROR || !connection->said_goaway))
        send_goaway(connection, connection->last_taken_id, code, why);
    connection->phase = PHASE_ENDED;
    connection_look_soon(connection);
    return weir_ctx_close(connection->ctx);
}

HTTP2_COLD int connection_fail(struct connection *connection, weir_http2_code code, const char *why)
{
    if (connection->phase == PHASE_ENDED)
        return 0;
    weir_error error;
    weir_error_set(&error, code == WEIR_HTTP2_NO_ERROR ? WEIR_ETIMEDOUT : WEIR_EPROTO, "HTTP/2 %s: %s",
                   code_name(code), why);
    connection_note_fate(connection, &error);
    if (connection->is_client)
        connection->error_due = true;
    else
        weir_log(WEIR_LOG_DEBUG, "%s", error.message);
    end(connection, code, why);
    return 0;
}

HTTP2_COLD void connection_abort(struct connection *connection, int err)
{
    connection->phase = PHASE_ENDED;
    connection_look_soon(connection);
    /* One that is closed already may still be sending what it has. */
    if (err != WEIR_ECLOSED)
        weir_channel_abort(connection->channel, err);
}

bool connection_tolerate_waste(struct connection *connection)
{
    uint64_t now_ns = weir_loop_now_ns(connection->loop);
    connection->waste_until_ns =
        MAX(connection->waste_until_ns, now_ns) + SECOND_NS / connection->config.http2.max_resets_per_second;
    if (connection->waste_until_ns - now_ns > WASTE_BURST_SECONDS * SECOND_NS)
        connection_fail(connection, WEIR_HTTP2_ENHANCE_YOUR_CALM, "too many resets or empty frames");
    return connection->phase != PHASE_ENDED;
}

void connection_leave(struct connection *connection)
{
    if (connection->phase >= PHASE_LEAVING)
        return;
    connection->phase = PHASE_LEAVING;
    connection->said_goaway = true;
    send_goaway(connection, connection->last_taken_id, WEIR_HTTP2_NO_ERROR, "");
    connection_look_soon(connection);
}

/* PING */

static void send_ping(struct connection *connection, uint64_t number)
{
    uint8_t payload[PING_BYTES];
    store32(store32(payload, (uint32_t)(number >> 32)), (uint32_t)number);
    send_control(connection, (struct frame){.len = PING_BYTES, .type = FRAME_PING}, payload);
}

static void finish_ping(struct connection *connection, struct ping *ping, int status)
{
    TAILQ_REMOVE(&connection->pings, ping, link);
    ping->answered(ping->arg, status);
    weir_free(ping);
}

void connection_take_pong(struct connection *connection, uint64_t number)
{
    if (number == DRAIN_PING && connection->phase == PHASE_WARNED)
        connection_leave(connection);
    struct ping *ping = TAILQ_FIRST(&connection->pings);
    while (ping && ping->number < number)
        ping = TAILQ_NEXT(ping, link);
    if (ping && ping->number == number)
        finish_ping(connection, ping, 0);
}

struct connection *connection_find(weir_channel *channel)
{
    weir_ctx *ctx = weir_pipeline_find_handler(channel, &connection_client_handler);
    if (!ctx)
        ctx = weir_pipeline_find_handler(channel, &connection_server_handler);
    struct connection *connection = ctx ? weir_ctx_state(ctx) : NULL;
    return connection && connection->phase != PHASE_IDLE ? connection : NULL;
}

int weir_http2_ping(weir_channel *channel, weir_callback *answered, void *arg)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    weir_ctx *carrier = weir_pipeline_find_handler(channel, &stream_carrier);
    struct connection *connection =
        carrier ? ((struct stream *)weir_ctx_state(carrier))->connection : connection_find(channel);
    if (!answered)
        return WEIR_EINVAL;
    if (!connection && !carrier)
        return WEIR_ENOTSUP;
    if (!connection || connection->phase == PHASE_ENDED)
        return WEIR_ECLOSED;
    struct ping *ping = weir_malloc(sizeof *ping);
    if (!ping)
        return WEIR_ENOMEM;
    *ping = (struct ping){.number = ++connection->last_ping, .answered = answered, .arg = arg};
    TAILQ_INSERT_TAIL(&connection->pings, ping, link);
    send_ping(connection, ping->number);
    return 0;
}

/* Endings */

/* For a stream that will hear no more from the peer. */
static void cut_off(struct connection *connection, struct stream *stream)
{
    int reason = weir_channel_close_reason(connection->channel);
    if (stream->is_client && stream->got_end && !stream->is_tunnel)
        stream_abandon(stream);
    else if (stream->is_client && !stream->id)
        stream_fail(stream, WEIR_EAGAIN, "the HTTP/2 connection ended before this request was sent");
    else if (connection->fate && stream->is_client)
        stream_fail_with(stream, connection->fate);
    else /* A server's streams end as they would if their client reset them, which is not worth a warning. */
        stream_fail(stream,
                    !stream->is_client ? -ECONNRESET
                    : reason           ? reason
                                       : WEIR_ETRUNCATED,
                    "%s", connection->fate ? connection->fate->message : "the HTTP/2 connection has ended");
}

static void tell_everyone(struct connection *connection)
{
    connection->phase = PHASE_ENDED;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link) {
        if (stream->open) {
            cut_off(connection, stream);
        } else if (stream->output.count) {
            flow_discard(stream);
            stream_settle(stream);
        }
    }
    int status = connection->fate ? connection->fate->code : WEIR_ECLOSED;
    while (!TAILQ_EMPTY(&connection->pings))
        finish_ping(connection, TAILQ_FIRST(&connection->pings), status);
}

/* Whether a wait has run out. If not, it brings `*next_ms` forward to when it will. */
static bool is_overdue(uint64_t now_ms, uint64_t since_ms, uint64_t limit_ms, uint64_t *next_ms)
{
    uint64_t waited_ms = now_ms - since_ms;
    if (waited_ms < limit_ms && limit_ms != WEIR_UNLIMITED)
        *next_ms = MIN(*next_ms, limit_ms - waited_ms);
    return waited_ms >= limit_ms;
}

static void check_stream(struct connection *connection, struct stream *stream, uint64_t now_ms,
                         uint64_t *next_ms)
{
    const struct config *config = &connection->config;
    /* A socket that is not being read has a timeout of its own. */
    bool is_stuck = !weir_channel_is_writable(connection->channel);
    if (is_stuck)
        stream->sent_ms = now_ms;
    /* Streams share the connection's window in turns, and a slow round is no stall. */
    if (stream->turn_list == &connection->starved)
        stream->sent_ms = MAX(stream->sent_ms, connection->granted_ms);
    if (is_stuck || weir_ctx_is_paused(stream->ctx))
        stream->heard_ms = now_ms;
    bool awaits_window = stream->output.count && stream->turn_list != &connection->ready;
    if (stream->lingers) {
        if (connection->input_ended || is_overdue(now_ms, stream->sent_ms, LINGER_MS, next_ms)) {
            stream_reset(stream, WEIR_HTTP2_NO_ERROR);
            stream_settle(stream);
        }
    } else if (awaits_window &&
               is_overdue(now_ms, stream->sent_ms, config->http2.stall_timeout_ms, next_ms)) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        stream_fail(stream, WEIR_ESTALLED, "an HTTP/2 stream is given no window");
    } else if (connection->input_ended && stream->is_client) {
        cut_off(connection, stream);
    } else if (connection->input_ended && (!stream->got_end || awaits_window)) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        cut_off(connection, stream);
    } else if (!stream->is_client && !stream->got_end && !stream->is_tunnel &&
               is_overdue(now_ms, stream->heard_ms, config->codec.body_timeout_ms, next_ms)) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        stream_fail(stream, WEIR_ETIMEDOUT, "HTTP/2 request: its body is too slow");
    }
}

/* An exchange ends by itself, but a tunnel needs asking, even one that opens during the drain. */
static void drain_tunnels(struct connection *connection)
{
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        if (stream->is_tunnel && !stream->told_to_drain) {
            stream->told_to_drain = true;
            weir_ctx_fire_event(stream->ctx, weir_msg_of(&weir_drain_event, NULL));
        }
}

/* Traffic only moves time stamps. The timer never sleeps longer than the shortest timeout, and so is in time
 * for whichever wait has begun meanwhile. */
static int look(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    const weir_http_codec_options *codec = &connection->config.codec;
    uint64_t now_ms = weir_loop_now_ms(connection->loop);
    uint64_t next_ms = MIN(MIN(codec->head_timeout_ms, codec->body_timeout_ms),
                           MIN(codec->idle_timeout_ms, connection->config.http2.stall_timeout_ms));
    connection->look_due = false;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        if (stream->open && connection->phase != PHASE_ENDED)
            check_stream(connection, stream, now_ms, &next_ms);
    if (connection->draining)
        drain_tunnels(connection);
    if (connection->phase == PHASE_WARNED && is_overdue(now_ms, connection->warned_ms, WARNING_MS, &next_ms))
        connection_leave(connection);
    if (connection->in_head && is_overdue(now_ms, connection->head_ms, codec->head_timeout_ms, &next_ms))
        connection_fail(connection, WEIR_HTTP2_NO_ERROR, "the peer is too slow with its preface or a head");
    if (weir_channel_pending_bytes(connection->channel))
        connection->idle_ms = now_ms;
    if (!connection->open_streams && !connection->is_client &&
        is_overdue(now_ms, connection->idle_ms, codec->idle_timeout_ms, &next_ms))
        connection_leave(connection);
    if (!connection->open_streams && connection->phase == PHASE_LEAVING)
        end(connection, WEIR_HTTP2_NO_ERROR, "");
    if (connection->phase != PHASE_ENDED) {
        /* A handler that was called above may have begun a wait on a stream that was already checked. */
        weir_ctx_start_timer(ctx, connection->look_due ? 0 : next_ms);
        return 0;
    }
    tell_everyone(connection);
    bool reports = connection->error_due && connection->fate;
    connection->error_due = false;
    return reports ? weir_ctx_fire_error(ctx, connection->fate) : 0;
}

/* RFC 9113 6.8: requests may be on their way, so the last stream is named only after a round trip. */
static void drain(struct connection *connection)
{
    if (connection->is_client) {
        connection_leave(connection);
    } else if (connection->phase == PHASE_RUNNING) {
        connection->phase = PHASE_WARNED;
        connection->warned_ms = weir_loop_now_ms(connection->loop);
        send_goaway(connection, MAX_STREAM_ID, WEIR_HTTP2_NO_ERROR, "");
        send_ping(connection, DRAIN_PING);
        connection_look_soon(connection);
    }
    connection->draining = true;
    drain_tunnels(connection);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (msg.type != &weir_drain_event || connection->phase == PHASE_IDLE)
        return weir_ctx_fire_event(ctx, msg);
    drain(connection);
    return 0;
}

/* Whole requests are still answered, as far as their windows reach. */
static int input_end(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase == PHASE_IDLE)
        return weir_ctx_fire_input_end(ctx);
    connection->input_ended = true;
    connection->in_head = false;
    /* The peer has most likely gone, and a GOAWAY would only be answered with a reset. */
    connection->said_goaway = true;
    connection->phase = MAX(connection->phase, PHASE_LEAVING);
    return look(ctx);
}

static int error(weir_ctx *ctx, const weir_error *error)
{
    connection_note_fate(weir_ctx_state(ctx), error);
    return weir_ctx_fire_error(ctx, error);
}

static int close_connection(weir_ctx *ctx)
{
    return end(weir_ctx_state(ctx), WEIR_HTTP2_NO_ERROR, "");
}

static int writability(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (weir_channel_is_writable(connection->channel))
        connection->unread_control_frames = 0;
    flow_pump(connection);
    return 0;
}

static void inactive(weir_ctx *ctx)
{
    tell_everyone(weir_ctx_state(ctx));
}

static void removed(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    tell_everyone(connection);
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        stream->connection = NULL;
    if (connection->inflater.hpack)
        nghttp2_hd_inflate_del(connection->inflater.hpack);
    if (connection->deflater.hpack)
        nghttp2_hd_deflate_del(connection->deflater.hpack);
    weir_buf_release(&connection->block.bytes);
    weir_free(connection->buckets);
    weir_free(connection->fate);
}

/* Beginnings */

static int active(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase != PHASE_IDLE)
        return 0;
    connection->phase = PHASE_RUNNING;
    connection->is_secure = connection->is_client && alpn_of(connection->channel) != ALPN_NO_TLS;
    connection->idle_ms = connection->head_ms = weir_loop_now_ms(connection->loop);
    connection->in_head = true;
    weir_channel_multiplex(connection->channel);
    send_preface(connection);
    return look(ctx);
}

static void *hpack_malloc(size_t size, void *arg)
{
    return weir_malloc(size);
}

static void hpack_free(void *memory, void *arg)
{
    weir_free(memory);
}

static void *hpack_calloc(size_t count, size_t size, void *arg)
{
    return weir_calloc(count, size);
}

static void *hpack_realloc(void *memory, size_t size, void *arg)
{
    return weir_realloc(memory, size);
}

static int set_up(weir_ctx *ctx, bool is_client)
{
    static nghttp2_mem allocator = {NULL, hpack_malloc, hpack_free, hpack_calloc, hpack_realloc};
    struct connection *connection = weir_ctx_state(ctx);
    int err = config_load(ctx, is_client, &connection->config);
    if (err)
        return err;
    connection->ctx = ctx;
    connection->channel = weir_ctx_channel(ctx);
    connection->loop = weir_ctx_loop(ctx);
    connection->is_client = is_client;
    connection->preface_due = !is_client;
    connection->settings_due = true;
    connection->server_name_len = strlen(connection->config.codec.server);
    connection->block.bytes = weir_buf_in(weir_ctx_pool(ctx));
    connection->send_window = connection->peer_window_bytes = FIRST_WINDOW_BYTES;
    connection->peer_max_streams = ASSUMED_MAX_STREAMS;
    TAILQ_INIT(&connection->streams);
    TAILQ_INIT(&connection->ready);
    TAILQ_INIT(&connection->starved);
    TAILQ_INIT(&connection->pings);

    uint32_t buckets = 1;
    while (buckets < MIN(connection->config.http2.max_streams / 2, MOST_BUCKETS))
        buckets *= 2;
    connection->bucket_mask = buckets - 1;
    connection->buckets = weir_calloc(buckets, sizeof(struct stream *));
    if (connection->buckets && nghttp2_hd_inflate_new2(&connection->inflater.hpack, &allocator) == 0 &&
        nghttp2_hd_deflate_new2(&connection->deflater.hpack, TABLE_BYTES, &allocator) == 0)
        return 0;
    removed(ctx);
    return WEIR_ENOMEM;
}

static int server_added(weir_ctx *ctx)
{
    return set_up(ctx, false);
}

static int client_added(weir_ctx *ctx)
{
    return set_up(ctx, true);
}

#define CONNECTION_HANDLER(name_, added_)                                                                    \
    WEIR_HANDLER(.name = (name_), .state_size = sizeof(struct connection), .added = (added_),                \
                 .active = active, .writability = writability, .timer = look, .inactive = inactive,          \
                 .removed = removed, .decode = receive_frame, .input_end = input_end, .event = event,        \
                 .error = error, .close = close_connection)

const weir_handler connection_server_handler = CONNECTION_HANDLER("http2-server", server_added);
const weir_handler connection_client_handler = CONNECTION_HANDLER("http2-client", client_added);

weir_stage weir_http2_server(const weir_http2_options *options)
{
    return weir_stage_of(&connection_server_handler, options);
}

weir_stage weir_http2_client(const weir_http2_options *options)
{
    return weir_stage_of(&connection_client_handler, options);
}
