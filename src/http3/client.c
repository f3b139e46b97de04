/* client.c: opens streams, for users and for the HTTP client. */
#include "http3/stream.h"

static int find_open(weir_channel *channel, struct connection **found)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    *found = h3_connection_of_client(channel);
    return !*found || (*found)->phase == PHASE_IDLE ? WEIR_ENOTSUP
           : (*found)->phase == PHASE_RUNNING       ? 0
                                                    : WEIR_ECLOSED;
}

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add_all(channel, stage, 1);
}

int weir_http3_open_stream(weir_channel *channel, weir_stage stage, weir_channel **opened, weir_error *error)
{
    struct connection *connection;
    int err = find_open(channel, &connection);
    if (err)
        return weir_error_set(error, err, "open an HTTP/3 stream");
    weir_channel *stream;
    weir_error unwanted;
    error = error ? error : &unwanted;
    err = weir_quic_open_stream(channel, WEIR_QUIC_TWO_WAY, weir_stage_of(&h3_stream_codec, connection),
                                &stream, error);
    if (err)
        return err;
    err = weir_pipeline_build(stream, add_stage, NULL, &stage, error);
    if (err)
        weir_channel_abort(stream, err);
    if (!err && opened)
        *opened = stream;
    else
        weir_channel_release(stream);
    return err;
}

/* The multiplexer */

static const weir_handler translator;

static void pass_probe_on(void *arg, int status)
{
    const struct connection *connection = arg;
    if (!status && connection->ctx)
        weir_ctx_fire_event(weir_pipeline_find_handler(weir_ctx_channel(connection->ctx), &translator),
                            weir_msg_of(&weir_http_probe_event, NULL));
}

/* Stands between QUIC's events and the HTTP client's. */
static int translate(weir_ctx *ctx, weir_msg event)
{
    weir_channel *channel = weir_ctx_channel(ctx);
    struct connection *connection = h3_connection_of_client(channel);
    if (event.type == &weir_http_probe_event) {
        control_ping(connection, pass_probe_on, connection); /* A failure counts as no answer. */
        return 0;
    }
    weir_quic_info info = WEIR_QUIC_INFO;
    if (event.type != &weir_quic_credit_event || weir_quic_get_info(channel, &info) != 0)
        return weir_ctx_fire_event(ctx, event);
    size_t limit = connection->stream_count + (size_t)MIN(info.streams_left, INT32_MAX);
    return weir_ctx_fire_event(ctx, weir_msg_of(&weir_http_stream_limit_event, &limit));
}

static const weir_handler translator = WEIR_HANDLER(.name = "http3-translator", .event = translate);

static int start(weir_channel *connection, const weir_http_codec_options *codec, void *given)
{
    weir_http3_options options;
    /* The stage says what is wrong with them. */
    if (weir_options_copy(&options, sizeof options, given) != 0)
        return weir_pipeline_add(connection, weir_http3_client(given));
    options.codec = options.codec ? options.codec : codec;
    return weir_pipeline_add(connection, weir_http3_client(&options), weir_stage_of(&translator, NULL));
}

static int open_stream(weir_channel *connection, weir_stage stage, void *options)
{
    return weir_http3_open_stream(connection, stage, NULL, NULL);
}

static int connect_quic(const weir_client_options *client, weir_tls_config *tls, const char *host,
                        weir_channel **connection, weir_error *error, void *given)
{
    weir_http3_options options;
    if (weir_options_copy(&options, sizeof options, given) != 0)
        return weir_error_set(error, WEIR_EINVAL, "the multiplexer's options were not made by WEIR_HTTP3");
    return weir_quic_connect(
        client->loop,
        &WEIR_QUIC_CLIENT(.address = client->address, .tls = tls, .host = host, .alpn = WEIR_HTTP3_ALPN,
                          .setup = client->setup, .handler = client->handler, .done = client->done,
                          .arg = client->arg, .quic = options.quic, .channel = client->channel,
                          .socket = client->socket, .resolver = client->resolver,
                          .timeout_ms = client->timeout_ms),
        connection, error);
}

const weir_http_dialer weir_http3_dialer =
    WEIR_HTTP_DIALER(.multiplexer = WEIR_HTTP_MULTIPLEXER(.alpn = WEIR_HTTP3_ALPN, .start = start,
                                                          .open_stream = open_stream),
                     .connect = connect_quic);
