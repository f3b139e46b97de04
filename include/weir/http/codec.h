/* codec.h: HTTP/1.0 and 1.1 (RFC 9112), between bytes and the messages of message.h.
 *
 * Upgrades and tunnels. A 101, or a 2xx to CONNECT, is a head (or a whole response) with no end after it. As
 * it passes, the codec leaves the pipeline, and takes the router and the handlers of content.h with it. All
 * later bytes go on as they are, beginning with any that shared a read with the HTTP. So, in one hook, write
 * the response (or, in a client, read it) and add the handlers of the new protocol. Other handlers that
 * should leave learn of it from weir_http_upgrade_event. */
#ifndef WEIR_HTTP_CODEC_H
#define WEIR_HTTP_CODEC_H

#include <weir/channel/attribute.h>
#include <weir/http/summary.h>

WEIR_BEGIN_DECLS

/** Sizes are capped at 1 GiB. The fields after `max_trailer_bytes` are for servers. */
typedef struct weir_http_codec_options {
    size_t struct_size;
    size_t max_line_bytes WEIR_ZERO;    /**< The request or status line (414). Default: 8 KiB. */
    size_t max_header_bytes WEIR_ZERO;  /**< All header lines together (431). Default: 64 KiB. */
    size_t max_trailer_bytes WEIR_ZERO; /**< All trailer lines together (431). Default: 16 KiB. */
    uint64_t head_timeout_ms WEIR_ZERO; /**< From a head's first byte to its last (408). Default: 30 s. */
    uint64_t body_timeout_ms WEIR_ZERO; /**< Silence within a body, unless paused (408). Default: 60 s. */
    uint64_t idle_timeout_ms WEIR_ZERO; /**< Silence before or between requests. Default: 120 s. */
    /** The Server field, or "" for none. It must outlive the channel. Default: "weir". */
    const char *server WEIR_ZERO;
    /** Leaves 100 Continue to later handlers. Otherwise it is sent when the body is first waited for. */
    bool manual_continue WEIR_ZERO;
    /**
     * Takes the end of a client's input, while a request awaits its answer, to mean that the client has gone:
     * the handlers get the error -ECONNRESET. Otherwise a client that only half-closes gets its answer.
     */
    bool abort_on_half_close WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
    /** The Alt-Svc field (RFC 7838) of each response that has none, such as `h3=":443"`, or "" for none. It
     * must outlive the channel. Default: the channel's weir_http_alt_svc_attribute. */
    const char *alt_svc WEIR_ZERO;
    /** Gets a summary of each exchange, from a stage, "http-observer", that the codec adds after itself. */
    weir_http_summary_hook *on_summary WEIR_ZERO;
    void *summary_arg WEIR_ZERO; /**< It must outlive the channel. */
    /** A milder `abort_on_half_close`: a client whose input has ended counts as gone once nothing has been
     * delivered to it for this long, or at most twice as long. Default: it never does. */
    uint64_t half_close_timeout_ms WEIR_ZERO;
} weir_http_codec_options;
WEIR_ENDS_WITH(weir_http_codec_options, half_close_timeout_ms);
#define WEIR_HTTP_CODEC(...) WEIR_OPTIONS(weir_http_codec_options, __VA_ARGS__)

/** The key of a default for `alt_svc`, which a server can give to all its connections. Its value is that
 * text. Thread: any. */
const weir_attribute *weir_http_alt_svc_attribute(void);

/**
 * Reads requests and writes responses. It reads the next request only once the present one is answered, so
 * an answer may come at any time and from any thread, and outlasts a half-close. It adds Date and Server
 * unless the response has them, and closes after "Connection: close" in either direction.
 *
 * It answers a bad head by itself, and closes. A body that is bad or cut short is also an error event. If the
 * channel is closed before a request has any answer, that is 500.
 * weir_drain_event waits for the answer, but a response of no stated length gets it, so that it can end.
 */
weir_stage weir_http_server_codec(const weir_http_codec_options *options);

/**
 * Writes requests, of which up to 64 may await their answers, and reads responses. A response that is bad,
 * cut short, missing at the end of input or not asked for is an error event. After a response that ends the
 * connection, it closes the channel.
 */
weir_stage weir_http_client_codec(const weir_http_codec_options *options);

/**
 * The event (with a NULL value) that says that all later bytes belong to another protocol, in any version.
 * It comes inside the write of the response, or in a client just before its read. A handler that knows only
 * HTTP passes it on, and removes itself.
 */
extern const weir_msg_type weir_http_upgrade_event;

/** For one exchange of a server, in place of its options. Each field that is 0 stays as it is. */
typedef struct weir_http_timeouts {
    size_t struct_size;
    uint64_t body_timeout_ms WEIR_ZERO; /**< Silence within the request's body. */
    /** Output that gets no window on its stream. In HTTP/1 the wait is the socket's, and this is ignored. */
    uint64_t stall_timeout_ms WEIR_ZERO;
} weir_http_timeouts;
WEIR_ENDS_WITH(weir_http_timeouts, stall_timeout_ms);
#define WEIR_HTTP_TIMEOUTS(...) WEIR_OPTIONS(weir_http_timeouts, __VA_ARGS__)

/**
 * Changes the timeouts of the exchange that is under way. It travels to the codec as a write does.
 *
 * Thread:  that of the handler's hooks.
 * Returns: 0, WEIR_EINVAL, WEIR_ECLOSED, or WEIR_ETYPE if no server's codec comes before `ctx`.
 */
int weir_http_set_timeouts(weir_ctx *ctx, const weir_http_timeouts *timeouts);

WEIR_END_DECLS
#endif
