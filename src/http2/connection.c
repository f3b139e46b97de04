/* connection.c: the handler of a connection: how it begins, drains, times out and ends. */
#include "http2/connection.h"
#include "support/field_coding.h"

enum {
    MOST_BUCKETS = 4096,
    ASSUMED_MAX_STREAMS = 100, /* Until the server says: RFC 9113 6.5.2 recommends no fewer. */
    OWN_PING = 0,              /* Those of users count from 1. */
    WARNING_MS = 1000,         /* The most that a drain waits for its PING to return. */
    LINGER_MS = 1000,          /* For a request whose response is whole, and whose stream is closing. */
    FIRST_PROBE_GAP_MS = 50,
    LAST_PROBE_GAP_MS = 2000,
    WASTE_BURST_SECONDS = 5
};

#define SECOND_NS UINT64_C(1000000000)

const char *code_name(uint32_t code)
{
    return nghttp2_http2_strerror(code);
}

void connection_check_soon(struct connection *connection)
{
    connection->check_due = true;
    weir_ctx_start_timer(connection->ctx, 0);
}

void connection_note_end_error(struct connection *connection, const weir_error *error)
{
    /* Without the memory, its streams are only told less. */
    if (!connection->end_error && (connection->end_error = weir_malloc(sizeof *error)))
        *connection->end_error = *error;
}

/* Its streams are told by the timer. */
static int end(struct connection *connection, weir_http2_code code, const char *why)
{
    if (connection->phase != PHASE_IDLE && (code != WEIR_HTTP2_NO_ERROR || !connection->said_goaway))
        send_goaway(connection, connection->last_taken_id, code, why);
    connection->phase = PHASE_ENDED;
    connection_check_soon(connection);
    return weir_ctx_close(connection->ctx);
}

COLD int connection_fail(struct connection *connection, weir_http2_code code, const char *why)
{
    if (connection->phase == PHASE_ENDED)
        return 0;
    weir_error error;
    weir_error_set(&error, code == WEIR_HTTP2_NO_ERROR ? WEIR_ETIMEDOUT : WEIR_EPROTO, "HTTP/2 %s: %s",
                   code_name(code), why);
    connection_note_end_error(connection, &error);
    if (connection->is_client)
        connection->error_due = true;
    else
        weir_log_limited(WEIR_LOG_DEBUG, "%s", error.message);
    end(connection, code, why);
    return 0;
}

COLD void connection_abort(struct connection *connection, int err)
{
    connection->phase = PHASE_ENDED;
    connection_check_soon(connection);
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
    connection_check_soon(connection);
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
    if (number == OWN_PING && connection->phase == PHASE_WARNED)
        connection_leave(connection);
    struct ping *ping = TAILQ_FIRST(&connection->pings);
    while (ping && ping->number < number)
        ping = TAILQ_NEXT(ping, link);
    if (ping && ping->number == number)
        finish_ping(connection, ping, 0);
}

struct connection *connection_find(weir_channel *channel)
{
    struct connection *connection = weir_pipeline_find_state(channel, &connection_client_handler);
    if (!connection)
        connection = weir_pipeline_find_state(channel, &connection_server_handler);
    return connection && connection->phase != PHASE_IDLE ? connection : NULL;
}

int weir_http2_ping(weir_channel *channel, weir_callback *answered, void *arg)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    const struct stream *stream = weir_pipeline_find_state(channel, &stream_carrier);
    struct connection *connection = stream ? stream->connection : connection_find(channel);
    if (!answered)
        return WEIR_EINVAL;
    if (!connection && !stream)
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
    if (stream->http.is_client && stream_got_end(stream) && !stream->http.is_tunnel)
        stream_abandon(stream);
    else if (stream->http.is_client && !stream->id)
        stream_fail(stream, WEIR_EAGAIN, "the HTTP/2 connection ended before this request was sent");
    else if (connection->end_error && stream->http.is_client)
        stream_fail_with(stream, connection->end_error);
    else /* A server's streams end as they would if their client reset them, which is not worth a warning. */
        stream_fail(
            stream,
            !stream->http.is_client ? -ECONNRESET
            : reason                ? reason
                                    : WEIR_ETRUNCATED,
            "%s", connection->end_error ? connection->end_error->message : "the HTTP/2 connection has ended");
}

static void tell_everyone(struct connection *connection)
{
    connection->phase = PHASE_ENDED;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link) {
        if (stream_has_place(stream)) {
            cut_off(connection, stream);
        } else if (stream->output.count) {
            flow_discard(stream);
            stream_settle(stream);
        }
    }
    int status = connection->end_error ? connection->end_error->code : WEIR_ECLOSED;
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

/* A client that is still receiving its responses is not idle. */
static bool has_idled(struct connection *connection, uint64_t *next_ms)
{
    /* A whole exchange may yet follow within this millisecond, so a wait that young is not begun. */
    if (connection->idle_ms == weir_loop_now_ms(connection->loop))
        return false;
    uint64_t left_ms = weir_peer_wait_check(&connection->idleness, connection->channel, connection->idle_ms,
                                            connection->config.codec.idle_timeout_ms);
    if (left_ms)
        *next_ms = MIN(*next_ms, left_ms);
    return !left_ms;
}

static void check_stream_timeouts(struct connection *connection, struct stream *stream, uint64_t now_ms,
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
    if (is_stuck || weir_ctx_is_paused(stream->http.ctx))
        stream->heard_ms = now_ms;
    bool awaits_window = stream->output.count && stream->turn_list != &connection->ready;
    uint64_t stall_ms =
        stream->http.stall_timeout_ms ? stream->http.stall_timeout_ms : config->http2.stall_timeout_ms;
    *next_ms = MIN(*next_ms, stall_ms);
    if (stream->service == SERVICE_LINGERING) {
        if (connection->input_ended || is_overdue(now_ms, stream->sent_ms, LINGER_MS, next_ms)) {
            stream_reset(stream, WEIR_HTTP2_NO_ERROR);
            stream_settle(stream);
        }
    } else if (awaits_window && is_overdue(now_ms, stream->sent_ms, stall_ms, next_ms)) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        stream_fail(stream, WEIR_ESTALLED, "an HTTP/2 stream is given no window");
    } else if (connection->input_ended && stream->http.is_client) {
        cut_off(connection, stream);
    } else if (connection->input_ended &&
               (!stream_got_end(stream) || awaits_window || config->codec.abort_on_half_close)) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        cut_off(connection, stream);
    } else if (!stream_got_end(stream) &&
               is_overdue(now_ms, stream->heard_ms, weir_http_stream_patience_ms(&stream->http), next_ms)) {
        bool answered =
            stream->http.writing == WEIR_HTTP_HEAD_DUE && exchange_send_status(connection, stream->id, 408);
        stream_reset(stream, answered ? WEIR_HTTP2_NO_ERROR : WEIR_HTTP2_CANCEL);
        stream_fail(stream, WEIR_ETIMEDOUT, "HTTP/2 request: its body is too slow");
    }
}

static void drain_streams(struct connection *connection)
{
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        weir_http_stream_drain(&stream->http);
}

/* A client that has gone sends the same FIN as one that only half-closed. But its host answers more bytes
 * with a reset, which fails the write after those, and so ends the streams. */
static void probe_client(struct connection *connection, uint64_t now_ms, uint64_t *next_ms)
{
    if (!is_overdue(now_ms, connection->probed_ms, connection->probe_gap_ms, next_ms))
        return;
    if (!weir_channel_pending_bytes(connection->channel))
        send_ping(connection, OWN_PING);
    connection->probed_ms = now_ms;
    connection->probe_gap_ms = MIN(2 * connection->probe_gap_ms, LAST_PROBE_GAP_MS);
    *next_ms = MIN(*next_ms, connection->probe_gap_ms);
}

/* The hook for `read_complete` in builds that check invariants. */
static int check_invariants(weir_ctx *ctx)
{
    const struct connection *connection = weir_ctx_state(ctx);
    size_t open = 0, costly = 0, live = 0;
    const struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link) {
        stream_check(stream);
        INVARIANT(stream->connection == connection && stream->id <= connection->last_id);
        open += stream_has_place(stream);
        costly += stream->is_costly;
        live++;
    }
    INVARIANT(open == connection->open_streams && open <= connection->config.http2.max_streams);
    INVARIANT(costly == connection->costly_streams && live == connection->live_streams);
    return 0;
}

/* Traffic only moves time stamps. The timer never sleeps longer than the shortest timeout, and so is in time
 * for whichever wait has begun meanwhile. */
static int check_timeouts(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase == PHASE_IDLE && connection->draining)
        return weir_ctx_close(ctx); /* Its handshake has outlasted the drain's patience. */
    const weir_http_codec_options *codec = &connection->config.codec;
    uint64_t now_ms = weir_loop_now_ms(connection->loop);
    uint64_t next_ms = MIN(
        MIN(codec->head_timeout_ms, codec->body_timeout_ms),
        MIN(codec->idle_timeout_ms / WEIR_PEER_WAIT_SAMPLES + 1, connection->config.http2.stall_timeout_ms));
    connection->check_due = false;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        if (stream_has_place(stream) && connection->phase != PHASE_ENDED)
            check_stream_timeouts(connection, stream, now_ms, &next_ms);
    if (CHECKS_INVARIANTS)
        check_invariants(ctx);
    if (connection->draining)
        drain_streams(connection);
    if (connection->input_ended && connection->open_streams)
        probe_client(connection, now_ms, &next_ms);
    if (connection->phase == PHASE_WARNED && is_overdue(now_ms, connection->warned_ms, WARNING_MS, &next_ms))
        connection_leave(connection);
    if (connection->in_head && is_overdue(now_ms, connection->head_ms, codec->head_timeout_ms, &next_ms))
        connection_fail(connection, WEIR_HTTP2_NO_ERROR, "the peer is too slow with its preface or a head");
    if (weir_channel_pending_bytes(connection->channel))
        connection->idle_ms = now_ms;
    if (!connection->open_streams && !connection->is_client && has_idled(connection, &next_ms))
        connection_leave(connection);
    if (!connection->open_streams && connection->phase == PHASE_LEAVING)
        end(connection, WEIR_HTTP2_NO_ERROR, "");
    if (connection->phase != PHASE_ENDED) {
        /* A handler that was called above may have begun a wait on a stream that was already checked. */
        weir_ctx_start_timer(ctx, connection->check_due ? 0 : next_ms);
        return 0;
    }
    tell_everyone(connection);
    bool reports = connection->error_due && connection->end_error;
    connection->error_due = false;
    return reports ? weir_ctx_fire_error(ctx, connection->end_error) : 0;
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
        send_ping(connection, OWN_PING);
        connection_check_soon(connection);
    }
    connection->draining = true;
    drain_streams(connection);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (msg.type != &weir_drain_event)
        return weir_ctx_fire_event(ctx, msg);
    if (connection->phase != PHASE_IDLE) {
        drain(connection);
        return 0;
    }
    uint64_t wait_ms = connection->is_client ? 0 : newcomer_ms(connection->channel);
    if (!wait_ms)
        return weir_ctx_fire_event(ctx, msg);
    connection->draining = true;
    weir_ctx_start_timer(ctx, wait_ms);
    return 0;
}

/* Whole requests are still answered, as far as their windows reach. */
static int input_end(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase == PHASE_IDLE)
        return weir_ctx_fire_input_end(ctx);
    connection->input_ended = true;
    connection->probed_ms = weir_loop_now_ms(connection->loop);
    connection->probe_gap_ms = FIRST_PROBE_GAP_MS;
    connection->in_head = false;
    /* The peer has most likely gone, and a GOAWAY would only be answered with a reset. */
    connection->said_goaway = true;
    connection->phase = MAX(connection->phase, PHASE_LEAVING);
    return check_timeouts(ctx);
}

static int error(weir_ctx *ctx, const weir_error *error)
{
    struct connection *connection = weir_ctx_state(ctx);
    connection_note_end_error(connection, error);
    /* Many clients leave TLS without close_notify. Frames show what that has cut off, and each stream that
     * is still open hears of it. */
    if (error->code == WEIR_ETRUNCATED && !connection->is_client && connection->phase != PHASE_IDLE) {
        connection->said_goaway = true;
        return end(connection, WEIR_HTTP2_NO_ERROR, "");
    }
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
    if (connection->decoder.table)
        nghttp2_hd_inflate_del(connection->decoder.table);
    if (connection->encoder.table)
        nghttp2_hd_deflate_del(connection->encoder.table);
    weir_buf_release(&connection->block.bytes);
    weir_free(connection->buckets);
    weir_free(connection->end_error);
}

/* Beginnings */

static int active(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase != PHASE_IDLE)
        return 0;
    connection->phase = PHASE_RUNNING;
    connection->blank_http.is_secure = connection->is_client && alpn_of(connection->channel) != ALPN_NO_TLS;
    connection->idle_ms = connection->head_ms = weir_loop_now_ms(connection->loop);
    connection->in_head = true;
    weir_channel_multiplex(connection->channel);
    send_preface(connection);
    if (connection->draining)
        drain(connection);
    return check_timeouts(ctx);
}

static int set_up(weir_ctx *ctx, bool is_client)
{
    static nghttp2_mem allocator = {NULL, field_coder_malloc, field_coder_free, field_coder_calloc,
                                    field_coder_realloc};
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
    connection->blank_http = (weir_http_stream){.ctx = ctx,
                                                .options = &connection->config.codec,
                                                .is_client = is_client,
                                                .takes_websocket = connection->config.http2.websocket};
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
    if (connection->buckets && nghttp2_hd_inflate_new2(&connection->decoder.table, &allocator) == 0 &&
        nghttp2_hd_deflate_new2(&connection->encoder.table, HPACK_TABLE_BYTES, &allocator) == 0)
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
                 .active = active, .writability = writability, .timer = check_timeouts,                      \
                 .inactive = inactive, .removed = removed, .decode = receive_frame, .input_end = input_end,  \
                 .event = event, .error = error,                                                             \
                 .read_complete = CHECKS_INVARIANTS ? check_invariants : NULL, .close = close_connection)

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
