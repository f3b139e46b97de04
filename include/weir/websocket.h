/* websocket.h: WebSocket (RFC 6455) with permessage-deflate (RFC 7692), in both roles. Link with
 * weir-websocket.
 *
 * Handlers after the codec read and write weir_websocket_message. The codec answers pings, and closes with
 * the right code. A peer that breaks the protocol is told why; then comes an error event (WEIR_EPROTO,
 * WEIR_ETOOLONG or WEIR_ETIMEDOUT), and the channel closes. See docs/websocket.md. */
#ifndef WEIR_WEBSOCKET_H
#define WEIR_WEBSOCKET_H

#include <weir/http/message.h>

WEIR_BEGIN_DECLS

typedef enum weir_websocket_kind {
    WEIR_WEBSOCKET_TEXT = 1,
    WEIR_WEBSOCKET_BINARY = 2,
    WEIR_WEBSOCKET_CLOSE = 8,
    WEIR_WEBSOCKET_PING = 9,
    WEIR_WEBSOCKET_PONG = 10
} weir_websocket_kind;

/** Close codes (RFC 6455, 7.4). Those from 3000 to 4999 are for applications. */
enum {
    WEIR_WEBSOCKET_NORMAL = 1000,
    WEIR_WEBSOCKET_GOING_AWAY = 1001,
    WEIR_WEBSOCKET_PROTOCOL_ERROR = 1002,
    WEIR_WEBSOCKET_UNSUPPORTED_DATA = 1003,
    WEIR_WEBSOCKET_NO_CODE = 1005,  /**< The close frame was empty. */
    WEIR_WEBSOCKET_ABNORMAL = 1006, /**< The input ended without a close frame. It cannot be sent. */
    WEIR_WEBSOCKET_INVALID_DATA = 1007,
    WEIR_WEBSOCKET_POLICY_VIOLATION = 1008,
    WEIR_WEBSOCKET_TOO_LARGE = 1009,
    WEIR_WEBSOCKET_INTERNAL_ERROR = 1011
};

typedef struct weir_websocket_message {
    size_t struct_size;
    /** Text is UTF-8, with no terminator. A ping or pong holds up to 125 bytes, a close's reason 123. */
    weir_bytes data WEIR_ZERO;
    weir_websocket_kind kind WEIR_ZERO;
    uint16_t code WEIR_ZERO; /**< Of a close. Default: WEIR_WEBSOCKET_NORMAL. */
    /** This is a fragment, and more of the same kind follow. Text may then end inside a character. */
    bool more WEIR_ZERO;
    /** For writing a secret, which its compressed size could give away. Set it from the first fragment on. */
    bool uncompressed WEIR_ZERO;
} weir_websocket_message;
WEIR_ENDS_WITH(weir_websocket_message, uncompressed);
#define WEIR_WEBSOCKET_MESSAGE(...) WEIR_OPTIONS(weir_websocket_message, __VA_ARGS__)

/**
 * Text and binary messages come as reads. Pings, pongs and the close come as events, and the end of input
 * follows the close, which closing the channel answers. All kinds can be written and kept. A weir_bytes that
 * is written is a binary message.
 */
extern const weir_msg_type weir_websocket_type;

/** The message in a read or an event, or NULL. Ownership: the read's or the event's. Thread: any. */
WEIR_STATIC inline const weir_websocket_message *weir_msg_websocket(weir_msg msg)
{
    return (const weir_websocket_message *)weir_msg_as(msg, &weir_websocket_type);
}

/**
 * weir_ctx_write with a message. Writing a close begins the closing handshake: reads go on until the peer's.
 *
 * Returns also, having sent nothing: WEIR_EINVAL for text that is not UTF-8, a bad kind or code, or a new
 * message among another's fragments; WEIR_ETOOLONG for a long control frame; -ENOTCONN before the opening
 * handshake has ended; or WEIR_ECLOSED after a close.
 */
int weir_websocket_send(weir_ctx *ctx, const weir_websocket_message *message);
int weir_websocket_send_text(weir_ctx *ctx, const char *text);

/** `reason` may be NULL. */
int weir_websocket_close(weir_ctx *ctx, uint16_t code, const char *reason);

/** All is copied. Lists are separated by commas. */
typedef struct weir_websocket_options {
    size_t struct_size;
    const char *url WEIR_ZERO;       /**< Client: gives the Host and the target. */
    const char *protocols WEIR_ZERO; /**< Subprotocols, best first. See weir_websocket_protocol. */
    /**
     * Server: the pages that may connect, such as "https://example.com", or "*" for all; others get 403.
     * Default: those of the request's own Host. A request without an Origin is no browser's, and passes.
     * An entry that no browser can send is named in one warning, and turns that 403 into WEIR_EINVAL.
     */
    const char *origins WEIR_ZERO;
    weir_http_fields fields WEIR_ZERO;       /**< More fields for the request, or for the 101 response. */
    size_t max_message_bytes WEIR_ZERO;      /**< Of what is read, once inflated (1009). Default: 16 MiB. */
    size_t min_deflate_bytes WEIR_ZERO;      /**< A shorter message is sent as it is. Default: 64. */
    uint64_t handshake_timeout_ms WEIR_ZERO; /**< Client: the wait for the 101. Default: 30 s. */
    uint64_t message_timeout_ms WEIR_ZERO;   /**< Silence within a message, unless paused. Default: 60 s. */
    uint64_t close_timeout_ms WEIR_ZERO;     /**< For the closing handshake. Default: 5 s. */
    /** Pings after this much silence, and gives up after as much again. Default: never. */
    uint64_t ping_interval_ms WEIR_ZERO;
    bool deflate WEIR_ZERO; /**< Offers, or accepts, permessage-deflate. */
    /** Compresses each message by itself: less well, but zlib's 300 KiB are not held between messages. */
    bool no_context_takeover WEIR_ZERO;
    /** Reads each fragment as the peer framed it, not whole messages. The limit is then on a fragment. */
    bool fragments WEIR_ZERO;
    bool reserved[5] WEIR_ZERO;
} weir_websocket_options;
WEIR_ENDS_WITH(weir_websocket_options, reserved);
#define WEIR_WEBSOCKET(...) WEIR_OPTIONS(weir_websocket_options, __VA_ARGS__)

/**
 * Answers a request, as a route does. If it is a good WebSocket handshake, the answer is 101, and the codec
 * and then `application` are added at the tail. Otherwise it is 400, 403, 405 or 426, and nothing is added.
 * Over HTTP/2, that server needs its option `websocket`.
 *
 * Thread:  the channel's loop.
 * Returns: 0 after either answer, WEIR_EINVAL, WEIR_ETHREAD, or the error of writing or of adding.
 */
int weir_websocket_accept(weir_ctx *ctx, const weir_http_request *request,
                          const weir_websocket_options *options, weir_stage application);

/**
 * The client's side, HTTP included. Later handlers, and the connect, wait for the handshake. Adding it fails
 * with WEIR_EINVAL for a bad `url` or `protocols`, or for "wss" unless a stage named "tls" stands before it,
 * as weir_tls_client is by default.
 */
weir_stage weir_websocket_client(const weir_websocket_options *options);

/**
 * Follows the codec, for a protocol that frames itself, such as MQTT: later handlers read and write plain
 * bytes. A text message closes the channel, with 1003 and WEIR_EPROTO. Thread: any.
 */
weir_stage weir_websocket_stream(void);

/** The subprotocol that was agreed, or "". Ownership: the codec's. Thread: the channel's loop. */
const char *weir_websocket_protocol(weir_channel *channel);

WEIR_END_DECLS
#endif
