/* http3.h: HTTP/3 (RFC 9114) on weir-quic, for the handlers that serve HTTP/1 and HTTP/2. Link with
 * weir-http3.
 *
 * Each request is a QUIC stream (see quic.h), whose pipeline begins with a codec and carries one exchange in
 * the messages of http/message.h. Once both halves have ended and all is read, it gets the end of input, and
 * so closes. Closing it sooner, or aborting it, resets it. See docs/http3.md. */
#ifndef WEIR_HTTP3_H
#define WEIR_HTTP3_H

#include <weir/bootstrap/server.h>
#include <weir/http.h>
#include <weir/quic.h>

WEIR_BEGIN_DECLS

/** The name of the protocol in ALPN. */
#define WEIR_HTTP3_ALPN "h3"

/** All is copied, except what `handler`, `arg` and the codec's text point to. */
typedef struct weir_http3_options {
    size_t struct_size;
    weir_setup *setup WEIR_ZERO; /**< Server: builds a stream's pipeline, once its head is found good. */
    const weir_handler *handler WEIR_ZERO; /**< Server: added with `arg`, after whatever `setup` adds. */
    void *arg WEIR_ZERO;
    /** What all versions of HTTP share: the sizes of heads, timeouts, and the server's name. */
    const weir_http_codec_options *codec WEIR_ZERO;
    /** For weir_http3_serve, which needs it. It may be the one that the TCP server uses. */
    weir_tls_config *tls WEIR_ZERO;
    /** For weir_http3_serve and weir_http3_dialer: the limits on streams, windows and resets. */
    const weir_quic_options *quic WEIR_ZERO;
    bool websocket WEIR_ZERO; /**< Server: takes WebSocket on a stream (RFC 9220), as in HTTP/2. */
    /** For weir_http3_serve: if the UDP port is in use, it serves TCP alone until the port is free. A process
     * that has taken over from another needs this, since that one keeps the port while it drains. */
    bool waits_for_port WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_http3_options;
WEIR_ENDS_WITH(weir_http3_options, reserved);
#define WEIR_HTTP3(...) WEIR_OPTIONS(weir_http3_options, __VA_ARGS__)

/**
 * weir_serve, with HTTP/3 on the UDP port of the same address. The HTTP codecs of the TCP connections name it
 * in Alt-Svc. Both servers use the `workers`, `channel` and `memory_budget_bytes` of `server`, and drain
 * together.
 *
 * Thread:  any but a loop's.
 * Returns: what weir_serve or weir_quic_server_start does.
 */
int weir_http3_serve(const weir_server_options *server, const weir_http3_options *options, weir_error *error);

/**
 * The last stage of a QUIC server's connection, whose `alpn` is WEIR_HTTP3_ALPN. On weir_drain_event it sends
 * GOAWAY, and closes once its streams have finished. Adding it fails with WEIR_EINVAL unless there is a
 * `setup` or a `handler`, and with WEIR_ENOTSUP on any other kind of channel.
 */
weir_stage weir_http3_server(const weir_http3_options *options);

/** The last stage of a QUIC client's connection. A peer that breaks the protocol is an error event. */
weir_stage weir_http3_client(const weir_http3_options *options);

/**
 * Opens a stream on a client's connection, with `stage` behind its codec. Write one request to it, and it
 * reads the response. If the server refuses it unprocessed, so that it may be sent again, it ends with
 * WEIR_EAGAIN.
 *
 * Ownership: unless `stream` is NULL, release `*stream`.
 * Thread:    the connection's loop.
 * Returns:   0, WEIR_EAGAIN at the server's limit (see weir_quic_credit_event), WEIR_ECLOSED if the
 *            connection will take no more, WEIR_ENOTSUP if it is not an active HTTP/3 client, WEIR_ENOMEM,
 *            WEIR_ETHREAD, or the error of the stage.
 */
int weir_http3_open_stream(weir_channel *connection, weir_stage stage, weir_channel **stream,
                           weir_error *error);

/** The `http3` of a weir_http_client. For other than the default options, copy it, and point its
 * `multiplexer.arg` at a weir_http3_options that outlives the client's connections. Its `codec` defaults to
 * the client's. */
extern const weir_http_dialer weir_http3_dialer;

/** The codes of RFC 9114 8.1 and RFC 9204 6, for the resets and closes of quic.h. A peer may send others. */
typedef enum weir_http3_code {
    WEIR_HTTP3_NO_ERROR = 0x100,
    WEIR_HTTP3_GENERAL_PROTOCOL_ERROR,
    WEIR_HTTP3_INTERNAL_ERROR,
    WEIR_HTTP3_STREAM_CREATION_ERROR,
    WEIR_HTTP3_CLOSED_CRITICAL_STREAM,
    WEIR_HTTP3_FRAME_UNEXPECTED,
    WEIR_HTTP3_FRAME_ERROR,
    WEIR_HTTP3_EXCESSIVE_LOAD,
    WEIR_HTTP3_ID_ERROR,
    WEIR_HTTP3_SETTINGS_ERROR,
    WEIR_HTTP3_MISSING_SETTINGS,
    WEIR_HTTP3_REQUEST_REJECTED,
    WEIR_HTTP3_REQUEST_CANCELLED,
    WEIR_HTTP3_REQUEST_INCOMPLETE,
    WEIR_HTTP3_MESSAGE_ERROR,
    WEIR_HTTP3_CONNECT_ERROR,
    WEIR_HTTP3_VERSION_FALLBACK,
    WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED = 0x200,
    WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR,
    WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR
} weir_http3_code;

WEIR_END_DECLS
#endif
