/* stream.h: a stream, as the protocol sees it and as a channel.
 *
 * The two lives are apart: a stream may close for the protocol, and its connection may go, long before its
 * handlers have read what it holds. What is about HTTP itself is in `http` (weir/http/rules.h).
 *
 *   state               frames come   frames go   has a place   handlers' writes are
 *   IDLE                no            no          yes           taken: the head begins it
 *   OPEN                yes           yes         yes           taken
 *   HALF_CLOSED_LOCAL   yes           no          yes           taken, but there is nothing left to send
 *   HALF_CLOSED_REMOTE  no            yes         yes           taken
 *   CLOSED              no            no          no            taken, but there is nothing left to send
 *   ABANDONED           no            no          no            dropped
 *   RESET               no            no          no            refused
 *
 * stream.c has the moves between these, and stream_check what must hold in each. */
#ifndef HTTP2_STREAM_H
#define HTTP2_STREAM_H

#include <sys/queue.h>
#include <weir/http2.h>

/* RFC 9113 5.1, with "closed" told apart by its cause. */
enum stream_state {
    STREAM_IDLE, /* A client's, which has no identifier until its head is written. */
    STREAM_OPEN,
    STREAM_HALF_CLOSED_LOCAL,
    STREAM_HALF_CLOSED_REMOTE,
    STREAM_CLOSED,    /* Both sides have ended it. */
    STREAM_ABANDONED, /* A client has its whole response, and the rest of the request is not wanted. */
    STREAM_RESET,
    STREAM_STATES
};

enum stream_move { MOVE_BEGIN, MOVE_SEND_END, MOVE_RECEIVE_END, MOVE_ABANDON, MOVE_RESET, STREAM_MOVES };

/* How far the handlers have been told of the peer's end. */
enum stream_input {
    INPUT_COMING,
    INPUT_END_DUE,  /* It has come, and waits behind held input or a pause. */
    INPUT_END_FIRED /* The channel's end of input follows, once all is written. */
};

enum stream_service {
    SERVICE_RUNNING,
    SERVICE_CLOSING,  /* Handlers get no more, and may write no more. What is queued is still sent. */
    SERVICE_LINGERING /* All is sent, and a server gives the client a moment to end its request. */
};

/* What a message costs to keep, or a peer could have millions of tiny ones. */
enum { QUEUED_MESSAGE_BYTES = 128 };

TAILQ_HEAD(stream_list, stream);

/* The state of a stream's carrier. */
struct stream {
    weir_http_stream http;         /* Its `ctx` is the carrier's. */
    struct connection *connection; /* NULL once that has gone. */
    struct stream *next_in_bucket;
    TAILQ_ENTRY(stream) link, turn_link;
    struct stream_list *turn_list; /* Where it waits to send, or NULL. */
    uint32_t id;
    enum stream_state state;
    enum stream_input input;
    enum stream_service service;
    bool is_costly;       /* It has a place, or was reset, or closed with input unread. */
    bool delivering;      /* A call further up the stack is firing its input. */
    bool ended_handshake; /* A request for an upgrade has been given the end that follows its head. */

    /* Input that waits, in this order. */
    weir_msg_queue unread; /* Heads, and then pieces. */
    weir_buf last_piece;
    weir_msg trailers;
    uint64_t heard_ms;
    uint32_t unread_bytes;
    uint32_t window_used, window_freed; /* Of what the peer has sent, `window_freed` can be given back. */

    unsigned marks; /* Markers that are on their way down the connection. */
    weir_msg_queue output;
    size_t output_file_bytes; /* What file ranges add to its size, though they take no memory. */
    uint64_t front_sent;      /* Of the piece at the front of `output`. */
    uint64_t sent_ms;
    int64_t send_window;
};

/* Whether it counts toward the limit of streams. */
static inline bool stream_has_place(const struct stream *stream)
{
    return stream->state < STREAM_CLOSED;
}

static inline bool stream_got_end(const struct stream *stream)
{
    return stream->input != INPUT_COMING;
}

/* Whether the peer's final head has come. */
static inline bool stream_got_head(const struct stream *stream)
{
    return stream->http.reading != WEIR_HTTP_HEAD_DUE;
}

static inline bool stream_holds_input(const struct stream *stream)
{
    return stream->unread.count || stream->last_piece.bytes.len;
}

static inline bool stream_has_written_all(const struct stream *stream)
{
    return (stream->http.writing == WEIR_HTTP_ENDED || stream->state == STREAM_ABANDONED) &&
           !stream->output.count && !stream->marks;
}

static inline weir_http2_code stream_abort_code(const struct stream *stream)
{
    return stream->http.is_client ? WEIR_HTTP2_CANCEL : WEIR_HTTP2_INTERNAL_ERROR;
}

extern const weir_handler stream_carrier;

/* stream.c */
int stream_new(struct connection *connection, const weir_http_stream *http, struct stream **stream,
               weir_error *error);
void stream_begin(struct stream *stream, uint32_t id);
/* Changes its state, and sends nothing. */
void stream_move(struct stream *stream, enum stream_move move);
/* Sends RST_STREAM if the peer still knows the stream, and drops its output. Its channel remains. */
void stream_reset(struct stream *stream, uint32_t code);
/* Ends it with nothing sent, tells its handlers why, and aborts its channel. */
void stream_fail(struct stream *stream, int err, const char *format, ...) WEIR_PRINTF(3, 4);
void stream_fail_with(struct stream *stream, const weir_error *error);
/* The same after a reset, for a peer's mistake that leaves the connection sound. Returns 0. */
int stream_refuse(struct stream *stream, weir_http2_code code, int err, const char *why);
void stream_abandon(struct stream *stream);
/* Follows any progress of its output. */
void stream_settle(struct stream *stream);
void stream_check(const struct stream *stream);

/* deliver.c */
void stream_take_head(struct stream *stream, weir_msg head);
void stream_take_piece(struct stream *stream, const weir_bytes *piece);
void stream_take_end(struct stream *stream, const weir_http_fields *trailers);
void stream_free_window(struct stream *stream, size_t len);
void stream_drop_input(struct stream *stream);
/* Tells the channel what the stream holds, in both directions. That may abort the connection. */
void stream_count_memory(struct stream *stream);
/* The carrier's `resume` hook, and a call that has it run from the loop. */
int stream_resume(weir_ctx *ctx);
void stream_deliver_soon(struct stream *stream);

/* exchange.c */
extern const weir_http_framer exchange_framer;
/* Sends a whole response of just a status, past any queue. Returns false if the peer is not reading. */
bool exchange_send_status(struct connection *connection, uint32_t id, int status);
/* For input that is refused with `status`. */
void exchange_refuse(struct stream *stream, int status, weir_http2_code code, int err, const char *why);
/* The carrier's outbound hooks. */
int exchange_write(weir_ctx *ctx, weir_msg msg);
int exchange_shutdown(weir_ctx *ctx);
int exchange_close(weir_ctx *ctx);

/* flow.c. The first four send what they can at once, and queue the rest. */
int flow_head(struct stream *stream, weir_http_fields fields, const weir_bytes *body, bool ends);
int flow_bytes(struct stream *stream, weir_bytes bytes, bool ends);
int flow_end(struct stream *stream, weir_http_fields trailers);
int flow_queue(struct stream *stream, weir_msg msg);
void flow_discard(struct stream *stream);
/* Gives a stream whose window has grown another turn, at the next flow_pump. */
void flow_wake(struct stream *stream);
void flow_pump(struct connection *connection);

#endif
