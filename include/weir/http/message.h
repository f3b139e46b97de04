/* message.h: HTTP as it travels through a pipeline, the same in both directions and in every version.
 *
 * A request or a response is a head, any number of body pieces, and an end, which comes even without a body.
 * A piece that is read is a weir_bytes; one that is written may also be a weir_composite or a
 * weir_file_range. An interim response (1xx) is a head alone. In place of those parts there may be one whole
 * message: every codec writes it, and weir_http_aggregator makes it. All of them can be kept.
 *
 * Codecs do the framing. A head that is read lists its fields as they came; in one that is written,
 * Content-Length and Transfer-Encoding fields are ignored, and Host is too if there is an `authority`. */
#ifndef WEIR_HTTP_MESSAGE_H
#define WEIR_HTTP_MESSAGE_H

#include <weir/channel/handler.h>
#include <weir/http/fields.h>

WEIR_BEGIN_DECLS

/** The part that requests and responses share. */
#define WEIR_HTTP_CONTENT_FIELDS                                                                             \
    weir_http_fields fields WEIR_ZERO;                                                                       \
    /** Of a head: the body's length, or 0 if that is not known beforehand. */                               \
    uint64_t content_length WEIR_ZERO;                                                                       \
    /** Of a whole message. */                                                                               \
    weir_bytes body WEIR_ZERO;                                                                               \
    weir_http_fields trailers WEIR_ZERO

typedef struct weir_http_request {
    size_t struct_size;
    weir_bytes method WEIR_ZERO; /**< Default: GET. */
    /** The path and query, percent-encoded; "*" for OPTIONS; or "host:port" for CONNECT. Default: "/". */
    weir_bytes target WEIR_ZERO;
    weir_bytes scheme WEIR_ZERO;    /**< From an absolute target or :scheme. Otherwise empty. */
    weir_bytes authority WEIR_ZERO; /**< From an absolute target, Host or :authority. */
    WEIR_HTTP_CONTENT_FIELDS;
    const char *route WEIR_ZERO; /**< The router's pattern, if it has parameters. Keeping does not copy it. */
    int version WEIR_ZERO;       /**< As read: 10, 11, 20 or 30. Writing ignores it. */
    bool bodiless WEIR_ZERO;     /**< Of a head: no piece and no trailer will follow, only the end. */
    bool reserved[1] WEIR_ZERO;
    uint16_t never_indexed WEIR_ZERO; /**< See weir_http_name_mark. */
} weir_http_request;
WEIR_ENDS_WITH(weir_http_request, never_indexed);
#define WEIR_HTTP_REQUEST(...) WEIR_OPTIONS(weir_http_request, __VA_ARGS__)

/** In answer to HEAD, write what GET would get: the codec states the body's length and drops its bytes. */
typedef struct weir_http_response {
    size_t struct_size;
    int status WEIR_ZERO;        /**< From 100 to 999. Default: 200. */
    int version WEIR_ZERO;       /**< As read: 10, 11, 20 or 30. Writing ignores it. */
    weir_bytes reason WEIR_ZERO; /**< Default: weir_http_reason. */
    WEIR_HTTP_CONTENT_FIELDS;
    /** Of a head: no piece and no trailer will follow, only the end. `content_length` may still be stated, in
     * answer to HEAD or with 304. */
    bool bodiless WEIR_ZERO;
    bool reserved[5] WEIR_ZERO;
    uint16_t never_indexed WEIR_ZERO; /**< See weir_http_name_mark. */
} weir_http_response;
WEIR_ENDS_WITH(weir_http_response, never_indexed);
#define WEIR_HTTP_RESPONSE(...) WEIR_OPTIONS(weir_http_response, __VA_ARGS__)

/**
 * The bits that stand for a field's name, in any letter case, in a head's `never_indexed`. A field whose bits
 * are all set there is kept out of compression's tables, where its value could be guessed at, and later hops
 * are told to do the same (RFC 7541 7.1.3). Codecs set the bits of fields that came so. Names can share bits,
 * which costs only some compression. A head's bits hold for its trailers too. Thread: any.
 */
uint16_t weir_http_name_mark(const weir_bytes *name);

WEIR_STATIC inline bool weir_http_is_never_indexed(uint16_t never_indexed, const weir_bytes *name)
{
    return never_indexed && !(weir_http_name_mark(name) & ~never_indexed);
}

/** Heads. Their values are a weir_http_request and a weir_http_response. */
extern const weir_msg_type weir_http_request_type, weir_http_response_type;

/** The end. Its value is a weir_http_fields, the trailers, and is never NULL. */
extern const weir_msg_type weir_http_end_type;

/** Whole messages, with the same values as heads. */
extern const weir_msg_type weir_http_whole_request_type, weir_http_whole_response_type;

/** The request in a head or in a whole message, or NULL. Ownership: the message's. Thread: any. */
WEIR_STATIC inline const weir_http_request *weir_msg_http_request(weir_msg msg)
{
    bool is = msg.type == &weir_http_request_type || msg.type == &weir_http_whole_request_type;
    return is ? (const weir_http_request *)msg.value : NULL;
}

WEIR_STATIC inline const weir_http_response *weir_msg_http_response(weir_msg msg)
{
    bool is = msg.type == &weir_http_response_type || msg.type == &weir_http_whole_response_type;
    return is ? (const weir_http_response *)msg.value : NULL;
}

/** The trailers of an end, or NULL for any other message. */
WEIR_STATIC inline const weir_http_fields *weir_msg_http_end(weir_msg msg)
{
    return (const weir_http_fields *)weir_msg_as(msg, &weir_http_end_type);
}

/** Whether `msg` is bytes, a composite or a file range; if so, it stores the length. Thread: any. */
bool weir_msg_http_piece(weir_msg msg, uint64_t *len);

/**
 * Gives `hook` a whole message as its head, its body (unless empty) and its end (unless interim), for a
 * handler that knows only those: `if (weir_msg_http_is_whole(msg)) return weir_http_split(ctx, msg, write);`.
 *
 * Returns: 0, the first error of `hook`, or WEIR_ETYPE.
 */
int weir_http_split(weir_ctx *ctx, weir_msg whole, int (*hook)(weir_ctx *ctx, weir_msg part));

WEIR_STATIC inline bool weir_msg_http_is_whole(weir_msg msg)
{
    return msg.type == &weir_http_whole_request_type || msg.type == &weir_http_whole_response_type;
}

/* These are weir_ctx_write with an HTTP message. A codec refuses, having sent nothing of it, with:
 *   WEIR_EINVAL      a bad status, method, target or field (CR, LF or NUL, say), or a message out of turn.
 *   WEIR_ETOOLONG    a piece that goes beyond `content_length`.
 *   WEIR_ETRUNCATED  an end that comes short of it. */

/** Writes a whole response, or an interim one. */
int weir_http_respond(weir_ctx *ctx, const weir_http_response *response);

/** Writes a whole response of `text`. NULL means "text/plain; charset=utf-8", and the reason phrase. */
int weir_http_reply(weir_ctx *ctx, int status, const char *content_type, const char *text);

/** Write a head. The pieces follow by weir_ctx_write, and then the end. */
int weir_http_begin_response(weir_ctx *ctx, const weir_http_response *response);
int weir_http_begin_request(weir_ctx *ctx, const weir_http_request *request);

/** Writes the end. `trailers` may be NULL; HTTP/1 drops them unless the body's length was left unknown. */
int weir_http_end(weir_ctx *ctx, const weir_http_fields *trailers);

WEIR_END_DECLS
#endif
