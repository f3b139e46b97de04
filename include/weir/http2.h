/* http2.h: HTTP/2 (RFC 9113), with each stream a channel. Link with weir-http2.
 *
 * A stream is a child of its connection (see carrier.h), with a pipeline of its own that carries one exchange
 * in the messages of http/message.h. Pausing it withholds its window, and it is unwritable while its output
 * waits for a window or for the socket. Once both halves have ended and all is read, it gets the end of
 * input, and so closes. Closing it sooner, or aborting it, resets it. See docs/http2.md. */
#ifndef WEIR_HTTP2_H
#define WEIR_HTTP2_H

#include <weir/http.h>

WEIR_BEGIN_DECLS

/** All is copied, except what `arg` and the codec's `server` point to. */
typedef struct weir_http2_options {
    size_t struct_size;
    weir_setup *setup WEIR_ZERO;           /**< Server: builds each stream's pipeline. */
    const weir_handler *handler WEIR_ZERO; /**< Server: added with `arg`, after whatever `setup` adds. */
    void *arg WEIR_ZERO;
    /** What all versions of HTTP share: the sizes of heads, timeouts, and the server's name. */
    const weir_http_codec_options *codec WEIR_ZERO;
    size_t max_streams WEIR_ZERO; /**< Open at once. Default: 128. */
    /** The most input that a paused stream holds. Default: 256 KiB in a server, 1 MiB in a client. */
    size_t window_bytes WEIR_ZERO;
    size_t max_continuations WEIR_ZERO; /**< CONTINUATION frames in one head. Default: 64. */
    /** Resets that a peer sends or provokes before the answer has ended, and empty frames. Five seconds'
     * worth may come at once. Default: 200. */
    size_t max_resets_per_second WEIR_ZERO;
    /** Acknowledgements and other control frames that may wait for a peer to read. Default: 1,000. */
    size_t max_control_frames WEIR_ZERO;
    /** A stream whose output gets no window for this long is reset (WEIR_ESTALLED). Default: 60 s. */
    uint64_t stall_timeout_ms WEIR_ZERO;
    /** Server: takes WebSocket on a stream (RFC 8441). Handlers read such a request as HTTP/1.1 has it, a GET
     * with "Upgrade: websocket", and accept it with 101, as weir_websocket_accept does. */
    bool websocket WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_http2_options;
WEIR_ENDS_WITH(weir_http2_options, reserved);
#define WEIR_HTTP2(...) WEIR_OPTIONS(weir_http2_options, __VA_ARGS__)

/**
 * The last stage of a connection that speaks only HTTP/2. On weir_drain_event it sends GOAWAY, and closes
 * once its streams have finished. Adding it fails with WEIR_EINVAL unless there is a `setup` or a `handler`.
 */
weir_stage weir_http2_server(const weir_http2_options *options);

/**
 * Serves both versions. It becomes weir_http2_server if ALPN chose "h2" or, without ALPN, if the client
 * begins with HTTP/2's preface. Otherwise it becomes weir_http_server_codec, and `setup` and `handler`
 * complete the connection's own pipeline.
 */
weir_stage weir_http2_or_http1(const weir_http2_options *options);

/** The last stage of a client's connection. A peer that breaks the protocol is an error event. */
weir_stage weir_http2_client(const weir_http2_options *options);

/**
 * Opens a stream on a client's connection, with `stage` as its pipeline. Write one request to it, and it
 * reads the response. If the server refuses it unprocessed, so that it may be sent again, it ends with
 * WEIR_EAGAIN. That write returns the same, if the server has since lowered its limit and no place is free.
 *
 * Ownership: unless `stream` is NULL, release `*stream`.
 * Thread:    the connection's loop.
 * Returns:   0, WEIR_EAGAIN at the limit of streams, WEIR_ECLOSED if the connection will take no more,
 *            WEIR_ENOTSUP if it is not an active HTTP/2 client, WEIR_ENOMEM, WEIR_ETHREAD, or the error
 *            of the stage.
 */
int weir_http2_open_stream(weir_channel *connection, weir_stage stage, weir_channel **stream,
                           weir_error *error);

/** The `multiplexer` of a weir_http_client. For other than the default options, copy it, and point its `arg`
 * at a weir_http2_options that outlives the client's connections. Its `codec` defaults to the client's. */
extern const weir_http_multiplexer weir_http2_multiplexer;

/**
 * Sends PING on a connection, or on that of a stream. `answered` gets 0, or why the connection ended first.
 *
 * Thread:  the channel's loop.
 * Returns: 0, WEIR_ENOTSUP if it is not active HTTP/2, WEIR_ECLOSED, WEIR_EINVAL without `answered`,
 *          WEIR_ENOMEM or WEIR_ETHREAD. After an error, `answered` is not called.
 */
int weir_http2_ping(weir_channel *channel, weir_callback *answered, void *arg);

/** The error codes of RFC 9113 section 7. A peer may send others. */
typedef enum weir_http2_code {
    WEIR_HTTP2_NO_ERROR,
    WEIR_HTTP2_PROTOCOL_ERROR,
    WEIR_HTTP2_INTERNAL_ERROR,
    WEIR_HTTP2_FLOW_CONTROL_ERROR,
    WEIR_HTTP2_SETTINGS_TIMEOUT,
    WEIR_HTTP2_STREAM_CLOSED,
    WEIR_HTTP2_FRAME_SIZE_ERROR,
    WEIR_HTTP2_REFUSED_STREAM,
    WEIR_HTTP2_CANCEL,
    WEIR_HTTP2_COMPRESSION_ERROR,
    WEIR_HTTP2_CONNECT_ERROR,
    WEIR_HTTP2_ENHANCE_YOUR_CALM,
    WEIR_HTTP2_INADEQUATE_SECURITY,
    WEIR_HTTP2_HTTP_1_1_REQUIRED
} weir_http2_code;

/**
 * Aborts a stream with a code of one's choice. weir_channel_abort sends INTERNAL_ERROR from a server, and
 * CANCEL from a client.
 *
 * Thread:  the stream's loop.
 * Returns: 0, WEIR_ENOTSUP if the channel is not a stream, WEIR_ECLOSED if it has gone, or WEIR_ETHREAD.
 */
int weir_http2_reset(weir_channel *stream, uint32_t code);

/** The event on a stream that the peer has reset. Its value is the code, a uint32_t. The error -ECONNRESET
 * (or WEIR_EAGAIN) follows, and the stream closes. */
extern const weir_msg_type weir_http2_reset_event;

WEIR_END_DECLS
#endif
