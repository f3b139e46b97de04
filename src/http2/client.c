/* client.c: opens streams, for users and for the HTTP client. */
#include "http2/connection.h"

static int find_room(weir_channel *channel, struct connection **found)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    struct connection *connection = *found = connection_find(channel);
    if (!connection || !connection->is_client)
        return WEIR_ENOTSUP;
    /* Every stream that is open may still need an identifier. */
    if (connection->phase != PHASE_RUNNING ||
        connection->last_id + 2 * (connection->open_streams + 1) > MAX_STREAM_ID)
        return WEIR_ECLOSED;
    size_t most = MIN(connection->peer_max_streams, connection->config.http2.max_streams);
    return connection->open_streams < most ? 0 : WEIR_EAGAIN;
}

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add_all(channel, stage, 1);
}

int weir_http2_open_stream(weir_channel *channel, weir_stage stage, weir_channel **opened, weir_error *error)
{
    struct connection *connection;
    int err = find_room(channel, &connection);
    if (err)
        return weir_error_set(error, err, "open an HTTP/2 stream");
    struct stream *stream;
    weir_error unwanted;
    err = stream_new(connection, &connection->blank_http, &stream, error);
    if (!err)
        err = weir_carrier_start(stream->http.ctx, add_stage, NULL, &stage, error ? error : &unwanted);
    if (!err && opened)
        *opened = weir_channel_retain(weir_ctx_channel(stream->http.ctx));
    return err;
}

static void pass_probe_on(void *ctx, int status)
{
    if (!status)
        weir_ctx_fire_event(ctx, weir_msg_of(&weir_http_probe_event, NULL));
}

/* The connection's end answers every PING before any handler is removed, so `ctx` outlasts this one. */
static int ping_on_probe(weir_ctx *ctx, weir_msg event)
{
    if (event.type != &weir_http_probe_event)
        return weir_ctx_fire_event(ctx, event);
    weir_http2_ping(weir_ctx_channel(ctx), pass_probe_on, ctx); /* A failure counts as no answer. */
    return 0;
}

static int start(weir_channel *connection, const weir_http_codec_options *codec, void *given)
{
    static const weir_handler prober = WEIR_HANDLER(.name = "http2-prober", .event = ping_on_probe);
    weir_http2_options options;
    /* The stage says what is wrong with them. */
    if (weir_options_copy(&options, sizeof options, given) != 0)
        return weir_pipeline_add(connection, weir_http2_client(given));
    options.codec = options.codec ? options.codec : codec;
    return weir_pipeline_add(connection, weir_http2_client(&options), weir_stage_of(&prober, NULL));
}

static int open_stream(weir_channel *connection, weir_stage stage, void *options)
{
    return weir_http2_open_stream(connection, stage, NULL, NULL);
}

const weir_http_multiplexer weir_http2_multiplexer =
    WEIR_HTTP_MULTIPLEXER(.alpn = "h2", .start = start, .open_stream = open_stream);
