/* stream.h: the codec of a request's stream. QUIC keeps the order, windows and pauses; this frames the bytes.
 * What is about HTTP itself is in `http` (weir/http/rules.h).
 *
 * Whatever a handler's write can reach fires no event. It starts the codec's timer, which then does. */
#ifndef HTTP3_STREAM_H
#define HTTP3_STREAM_H

#include "http3/connection.h"

enum stream_state {
    STREAM_UNSERVED, /* A server's, which has no handlers until its head is found good. */
    STREAM_RUNNING,
    STREAM_DELIVERING, /* It was closed in mid-response, and is reset once the client has what was written. */
    STREAM_OVER        /* Handlers get no more, and may write no more. */
};

/* How far the handlers have been told of the peer's end. */
enum stream_input {
    INPUT_COMING,
    INPUT_END_DUE,   /* It came with the head, and waits for a pause to end. */
    INPUT_END_FIRED, /* The channel's end of input follows, once all is written. */
    INPUT_FINISHED
};

struct stream {
    weir_http_stream http; /* Its `ctx` is the codec's. */
    struct connection *connection;
    LIST_ENTRY(stream) link;
    const struct field_list *list; /* While one is being read. */
    weir_msg held_head;            /* A request whose new pipeline paused before it could read. */
    uint64_t read_bytes;           /* All that `decode` has consumed. */
    uint64_t frame_left;           /* Of a DATA frame, or of one that is skipped. */
    uint64_t heard_ms;             /* When the present wait for a head or a body began. */
    enum stream_state state;
    enum stream_input input;
    bool in_data, sent_piece;
    bool in_hook;         /* One of the codec's own is on the stack, and will call h3_stream_carry_on. */
    bool ended_handshake; /* A request for an upgrade has been given the end that follows its head. */
    bool output_unwanted; /* The server has stopped this client's request. */
    bool draining;
};

static inline struct stream *stream_of(weir_http_stream *http)
{
    return CONTAINER_OF(http, struct stream, http);
}

static inline weir_http3_code stream_abort_code(bool is_client)
{
    return is_client ? WEIR_HTTP3_REQUEST_CANCELLED : WEIR_HTTP3_INTERNAL_ERROR;
}

/* stream.c. The handler's argument is the connection. */
extern const weir_handler h3_stream_codec;

/* Passes on whatever is due, unless a handler has paused; and ends the input when nothing is left to do. */
int h3_stream_carry_on(struct stream *stream);
void h3_stream_drain(struct stream *stream);
/* Tells its handlers why it ends, and aborts it. */
void h3_stream_fail(struct stream *stream, int err, const char *format, ...) WEIR_PRINTF(3, 4);
/* Its connection has ended. */
void h3_stream_cut_off(struct stream *stream, const weir_error *error);
/* Ends it for input that is bad or late. A server that has yet to answer sends `status`. */
void h3_stream_refuse(struct stream *stream, int status, weir_http3_code code, int err, const char *why);

/* stream_receive.c */
int h3_stream_decode(weir_ctx *ctx, weir_bytes *input);
int h3_stream_decode_last(weir_ctx *ctx, weir_bytes *input);
void h3_stream_take(weir_http_stream *http, weir_msg msg);

/* stream_send.c: the framer's hooks, and then the codec's outbound ones. */
int h3_stream_send_head(weir_http_stream *http, weir_http_fields fields, const weir_bytes *body, bool ends);
int h3_stream_send_piece(weir_http_stream *http, weir_msg piece);
int h3_stream_send_end(weir_http_stream *http, weir_http_fields trailers);
int h3_stream_write(weir_ctx *ctx, weir_msg msg);
int h3_stream_shutdown(weir_ctx *ctx);
int h3_stream_close(weir_ctx *ctx);

#endif
