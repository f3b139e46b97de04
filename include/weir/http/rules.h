/* rules.h: for authors of codecs: the HTTP half of a stream, which HTTP/2 and HTTP/3 have in common.
 *
 * Such a version carries each exchange on a stream of its own, as lists of fields and runs of bytes. Its
 * codec frames and compresses those, and a weir_http_stream gives them their meaning: pseudo-fields,
 * forbidden fields, cookies, lengths, HEAD, 100 Continue and tunnels. src/http2/exchange.c is a model.
 *
 * Thread: the loop of the stream's `ctx`. Whatever a call or a hook is given is borrowed. */
#ifndef WEIR_HTTP_RULES_H
#define WEIR_HTTP_RULES_H

#include <weir/buffer/buf.h>
#include <weir/http/codec.h>

WEIR_BEGIN_DECLS

/**
 * For `added`: copies `given`, which may be NULL, to `copy`, which has `size` bytes, checks it, and fills in
 * every default. An `alt_svc` that is empty becomes NULL.
 *
 * Returns: 0, or WEIR_EINVAL in words.
 */
int weir_http_codec_options_load(weir_ctx *ctx, weir_http_codec_options *copy, size_t size,
                                 const weir_http_codec_options *given);

typedef struct weir_http_stream weir_http_stream;

/** What a version does for its streams. Every hook is needed. The first three return 0 or an error. */
typedef struct weir_http_framer {
    size_t struct_size;
    /**
     * Sends a head, and then `body` unless that is NULL. The fields are ready for compression: checked, in
     * lower case, with the pseudo-fields first and any content-length last. With `ends`, nothing follows.
     */
    int (*send_head)(weir_http_stream *stream, weir_http_fields fields, const weir_bytes *body,
                     bool ends) WEIR_ZERO;
    /** Sends bytes, a composite or a file range, which is not empty. */
    int (*send_piece)(weir_http_stream *stream, weir_msg piece) WEIR_ZERO;
    /** Ends the output, after trailers if there are any. */
    int (*send_end)(weir_http_stream *stream, weir_http_fields trailers) WEIR_ZERO;
    /**
     * Takes a head or an end that has been read, for the handlers. After a head that leaves `reading` at
     * WEIR_HTTP_ENDED, the codec adds the end. In a tunnel, it gives them the end of input in its place.
     */
    void (*take)(weir_http_stream *stream, weir_msg msg) WEIR_ZERO;
    /** Ends a stream whose input is bad. A server that has yet to answer should first send `status`. */
    void (*refuse)(weir_http_stream *stream, int status, int err, const char *why) WEIR_ZERO;
    int version WEIR_ZERO; /**< For the messages that are read: 20, say. */
    bool reserved[4] WEIR_ZERO;
} weir_http_framer;
WEIR_ENDS_WITH(weir_http_framer, reserved);
#define WEIR_HTTP_FRAMER(...) WEIR_TABLE(weir_http_framer, __VA_ARGS__)

/** How far one direction of an exchange has come. An interim response leaves it where it is. */
typedef enum weir_http_progress { WEIR_HTTP_HEAD_DUE, WEIR_HTTP_IN_BODY, WEIR_HTTP_ENDED } weir_http_progress;

/**
 * One exchange. It begins as all zero but for the first group of fields. It owns nothing and never grows,
 * so a codec keeps it in its own state, and may copy it there from within `take`.
 */
struct weir_http_stream {
    /* The codec sets these. */
    weir_ctx *ctx; /**< The codec's. Errors and events start there. */
    const weir_http_framer *framer;
    const weir_http_codec_options *options; /**< From weir_http_codec_options_load. */
    bool is_client;
    bool is_secure;       /**< A client's default scheme is https. */
    bool takes_websocket; /**< A server has announced extended CONNECT (RFC 8441). */

    /* The codec only reads these. */
    uint8_t reading, writing; /**< Each is a weir_http_progress. */
    bool sent_end;            /**< The framer has been given the end, perhaps with the head. */
    bool is_tunnel;           /**< Both directions carry plain bytes from now on. */
    /** The request offers an upgrade that has not been accepted. Give the handlers an end after its head,
     * and keep its bytes from them. */
    bool awaits_upgrade;
    /** The response has ended, and the rest of the request is not wanted. */
    bool cuts_request;

    /* Private. */
    bool continue_due, unwanted_request, drops_body, drops_trailers;
    uint8_t method;
    bool told_to_drain;
    bool reserved[5];

    /** As a head's `never_indexed`. The codec sets the first before it has fields read, and heeds the second
     * whenever it sends some. */
    uint16_t never_indexed_in, never_indexed_out;

    /* Private. */
    uint64_t expected_bytes, promised_bytes;

    /** The codec enforces these, or else its own where they are 0. See weir_http_timeouts. */
    uint64_t body_timeout_ms, stall_timeout_ms;
};

/** Tells all that one field that was read shows by itself. The result is never 0, and depends on nothing
 * else, so a decoder may keep it with an entry of its table. Thread: any. */
uint8_t weir_http_field_kind(const weir_http_field *field);

/**
 * Reads a head or trailers as they were decompressed, each field with its kind, and calls `take` or
 * `refuse`. It may change `items`. With `ends`, nothing follows.
 */
void weir_http_stream_read_fields(weir_http_stream *stream, weir_http_field *items, const uint8_t *kinds,
                                  size_t count, bool ends);

/** Counts `len` bytes of body, which the codec then passes on. Returns false if it has called `refuse`. */
bool weir_http_stream_read_data(weir_http_stream *stream, uint64_t len);

/** Reads an end without trailers, and calls `take` or `refuse`. */
void weir_http_stream_read_end(weir_http_stream *stream);

/** Call it when the handlers have read all so far and none has paused. It sends 100 Continue if that is due.
 * Returns 0, or the framer's error. */
int weir_http_stream_await_body(weir_http_stream *stream);

/**
 * For the codec's outbound hooks. Closing ends a tunnel, and answers an unanswered request with 500. Unless
 * `sent_end` is then set, the codec must reset the stream, so that half a message never looks whole.
 *
 * Returns: 0, an error of message.h in words, WEIR_ETYPE, WEIR_ENOMEM, or the framer's error.
 */
int weir_http_stream_write(weir_http_stream *stream, weir_msg msg);
int weir_http_stream_shutdown(weir_http_stream *stream);
int weir_http_stream_close(weir_http_stream *stream);

/** How long the body of a request may now be silent, or WEIR_UNLIMITED if this stream awaits none. */
uint64_t weir_http_stream_patience_ms(const weir_http_stream *stream);

/**
 * Call it in a drain, and again after each head, though never inside a write. An exchange ends by itself. A
 * tunnel, or a response of no stated length, has to be asked, and this gives it weir_drain_event once.
 */
void weir_http_stream_drain(weir_http_stream *stream);

/**
 * Has a summary made of the exchange, if the options ask for one. Call it once `ctx` is the stream's own
 * carrier, before weir_carrier_start. The stream must then stay where it is.
 *
 * Returns: 0; or, having aborted the channel, WEIR_ENOMEM.
 */
int weir_http_stream_observe(weir_http_stream *stream);

/**
 * Gives the summary of a request that the codec refuses, whether or not its stream has a channel. `status` is
 * what was sent, or 0. `fields` is the head as it was decompressed, or empty. A stream with a channel has one
 * summary, so a later call does nothing.
 */
void weir_http_stream_note_refusal(weir_http_stream *stream, weir_http_fields fields, int status, int err,
                                   const char *why);

/** For the carrier's `describe` hook: appends the phase of the exchange. Returns 0, or the buffer's error. */
int weir_http_stream_describe(const weir_http_stream *stream, weir_buf *text);

WEIR_END_DECLS
#endif
