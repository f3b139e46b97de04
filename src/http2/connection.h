/* connection.h: a connection and its streams.
 *
 * Whatever a handler's write can reach only queues frames and changes state. Events reach streams from
 * reading, from a stream's `resume`, and from the connection's timer, so never from inside another call. */
#ifndef HTTP2_CONNECTION_H
#define HTTP2_CONNECTION_H

#include "http2/fields.h"
#include "http2/frame.h"

#include <sys/param.h>
#include <sys/queue.h>
#include <weir/channel/carrier.h>
#include <weir/http2.h>

#define HTTP2_COLD __attribute__((cold, noinline))
#define UNKNOWN_LENGTH UINT64_MAX

enum { SMALL_PAYLOAD_BYTES = 1024 }; /* Copied behind its header, to make one write. */

/* Options with every default filled in. */
struct config {
    weir_http2_options http2; /* Its `codec` is NULL. */
    weir_http_codec_options codec;
};

TAILQ_HEAD(stream_list, stream);

/* How far the stream's handlers have written, whatever has left. */
enum writing { WRITE_HEAD_DUE, WRITE_BODY, WRITE_DONE };

/* The state of a stream's carrier. */
struct stream {
    weir_ctx *ctx;
    struct connection *connection; /* NULL once that has gone. */
    struct stream *next_in_bucket;
    TAILQ_ENTRY(stream) link, turn_link;
    struct stream_list *turn_list; /* Where it waits to send, or NULL. */
    uint32_t id;                   /* In a client, 0 until its head is written. */
    bool open;                     /* It counts toward the limit of streams, and frames may flow. */
    bool is_costly;                /* It is open, or was reset, or ended with input unread. */
    bool got_head, got_end, sent_end;
    bool is_client, is_head, is_connect, is_tunnel;
    bool continue_due, told_to_drain;

    /* Input that waits, in this order. */
    weir_msg_queue unread; /* Heads, and then pieces. */
    weir_buf last_piece;
    weir_msg trailers;
    uint64_t expected_bytes; /* What content-length still promises, or UNKNOWN_LENGTH. */
    uint64_t heard_ms;
    uint32_t unread_bytes;
    uint32_t window_used, window_freed; /* The second part of the first can be given back. */
    bool drops_trailers, delivering, delivered_end, fired_input_end;

    weir_msg_queue output;
    uint64_t front_sent;     /* Of the piece at the front of `output`. */
    uint64_t stated_length;  /* Its own content-length, or UNKNOWN_LENGTH. */
    uint64_t promised_bytes; /* What its handlers have yet to write, or UNKNOWN_LENGTH. */
    uint64_t sent_ms;
    int64_t send_window;
    unsigned marks; /* Markers that are on their way down the connection. */
    enum writing writing;
    bool wrote_end; /* END_STREAM has left or is queued, so that the end will bring nothing more. */
    bool drops_body, cuts_request, abandoned, closing, lingers;
};

struct ping {
    TAILQ_ENTRY(ping) link;
    uint64_t number;
    weir_callback *answered;
    void *arg;
};

enum phase {
    PHASE_IDLE, /* Not active yet. */
    PHASE_RUNNING,
    PHASE_WARNED,  /* The first GOAWAY of a drain has gone. Streams that crossed it are still served. */
    PHASE_LEAVING, /* There will be no new streams. */
    PHASE_ENDED    /* Nothing more is read or written. */
};

struct connection {
    weir_ctx *ctx;
    weir_channel *channel;
    weir_loop *loop;
    enum phase phase;
    bool is_client, is_secure, preface_due, settings_due, settings_acknowledged, input_ended, said_goaway;
    bool draining, look_due;
    size_t server_name_len;

    struct stream_list streams; /* All whose channels remain. */
    struct stream **buckets;    /* The open ones that have an id. */
    uint32_t bucket_mask;
    size_t open_streams, costly_streams, live_streams;
    uint32_t last_id;       /* The highest that has been used. */
    uint32_t last_taken_id; /* The highest that GOAWAY promises to process. */
    uint32_t last_reset_id; /* Frames for closed streams up to this may have crossed a reset. */

    /* The DATA frame that is being read. */
    struct {
        uint32_t stream_id, left, padding;
        bool ends;
    } data;
    uint32_t window_used;

    /* The block of fields that is being read. */
    struct {
        struct frame first; /* Its `stream_id` is 0 between blocks. */
        weir_buf bytes;
        size_t continuations;
        bool depends_on_itself;
    } block;
    struct inflater inflater;

    struct deflater deflater;
    struct stream_list ready, starved; /* The second wait for the connection's window. */
    int64_t send_window;
    uint64_t granted_ms; /* When the peer last added to that. */
    uint32_t peer_window_bytes, peer_max_streams;

    size_t unread_control_frames;
    uint64_t waste_until_ns; /* When the resets so far will have been paid for. */
    uint64_t idle_ms, head_ms, warned_ms;
    bool in_head;

    TAILQ_HEAD(, ping) pings;
    uint64_t last_ping;
    struct config config;
    weir_error *fate; /* Why it ended, for its streams; or NULL. */
    bool error_due;   /* Later handlers have yet to hear of that. */
};

extern const weir_handler connection_server_handler, connection_client_handler, stream_carrier;

/* config.c */
int config_load(weir_ctx *ctx, bool is_client, struct config *config);

/* connection.c. Finding gives NULL unless the channel has an active connection. */
struct connection *connection_find(weir_channel *channel);
/* Sends GOAWAY and closes. It returns 0, so that a hook can end with it. */
int connection_fail(struct connection *connection, weir_http2_code code, const char *why);
void connection_abort(struct connection *connection, int err);
void connection_note_fate(struct connection *connection, const weir_error *error);
void connection_look_soon(struct connection *connection);
void connection_leave(struct connection *connection);
/* Counts a frame that cost work and brought nothing. Returns false if that has ended the connection. */
bool connection_tolerate_waste(struct connection *connection);
void connection_take_pong(struct connection *connection, uint64_t number);
const char *code_name(uint32_t code);

/* choose.c */
enum alpn { ALPN_NO_TLS, ALPN_UNDECIDED, ALPN_HTTP1, ALPN_HTTP2 };
enum alpn alpn_of(weir_channel *channel);

/* receive.c */
int receive_frame(weir_ctx *ctx, weir_bytes *input);

/* receive_head.c */
int receive_block(struct connection *connection, const struct frame *first, weir_bytes block);
/* For DATA or HEADERS on a stream that is not open. Returns 0. */
int receive_on_closed(struct connection *connection, uint32_t id, weir_http2_code code);

/* send.c. A failure ends the connection, so there is nothing for callers to undo. */
void send_preface(struct connection *connection);
void send_control(struct connection *connection, struct frame frame, const void *payload);
void send_number(struct connection *connection, enum frame_type type, uint32_t id, uint32_t number);
void send_reset(struct connection *connection, uint32_t id, uint32_t code);
void send_goaway(struct connection *connection, uint32_t last_id, weir_http2_code code, const char *why);
void send_fields(struct connection *connection, uint32_t id, const struct draft *draft, bool ends);
void send_response(struct connection *connection, uint32_t id, int status, struct draft *draft, bool ends);
void send_data(struct connection *connection, uint32_t id, weir_bytes bytes, bool ends);

/* stream.c */
int stream_new(struct connection *connection, struct stream **stream, weir_error *error);
void stream_set_id(struct stream *stream, uint32_t id);
/* Ends it for the protocol, with nothing sent. Its channel remains. */
void stream_retire(struct stream *stream);
void stream_reset(struct stream *stream, uint32_t code);
/* Retires it, tells its handlers why, and aborts its channel. */
void stream_fail(struct stream *stream, int err, const char *format, ...) WEIR_PRINTF(3, 4);
void stream_fail_with(struct stream *stream, const weir_error *error);
/* The same after a reset, for a peer's mistake that leaves the connection sound. Returns 0. */
int stream_refuse(struct stream *stream, weir_http2_code code, int err, const char *why);
/* The peer wants no more of a request that it has answered. */
void stream_abandon(struct stream *stream);
void stream_take_head(struct stream *stream, weir_msg head, bool ends);
void stream_take_piece(struct stream *stream, const weir_bytes *piece);
void stream_take_end(struct stream *stream, weir_http_fields trailers);
void stream_free_window(struct stream *stream, size_t len);
void stream_drop_input(struct stream *stream);
/* Follows any progress of its output. */
void stream_settle(struct stream *stream);

static inline struct stream **stream_bucket(const struct connection *connection, uint32_t id)
{
    return &connection->buckets[id >> 1 & connection->bucket_mask];
}

static inline struct stream *stream_find(const struct connection *connection, uint32_t id)
{
    struct stream *stream = *stream_bucket(connection, id);
    while (stream && stream->id != id)
        stream = stream->next_in_bucket;
    return stream;
}

/* Follows the head of a response. */
static inline void stream_note_status(struct stream *stream, int status)
{
    stream->is_tunnel = stream->is_connect && status / 100 == 2;
    if (stream->is_tunnel && stream->connection->draining)
        connection_look_soon(stream->connection);
}

static inline weir_http2_code stream_abort_code(const struct stream *stream)
{
    return stream->is_client ? WEIR_HTTP2_CANCEL : WEIR_HTTP2_INTERNAL_ERROR;
}

/* exchange.c: the carrier's outbound hooks. */
int write_message(weir_ctx *ctx, weir_msg msg);
int write_shutdown(weir_ctx *ctx);
int write_close(weir_ctx *ctx);
int write_continue(struct stream *stream);

/* flow.c. The first four send what they can at once, and queue the rest. */
int flow_response(struct stream *stream, const weir_http_response *response, int status, bool ends);
int flow_bytes(struct stream *stream, weir_bytes bytes, bool ends);
int flow_end(struct stream *stream, const weir_http_fields *trailers);
int flow_queue(struct stream *stream, weir_msg msg);
/* Sends a whole response with a body and no trailers as one write, if it can. */
bool flow_small_response(struct stream *stream, const weir_http_response *response, int status);
void flow_note_end(struct stream *stream);
void flow_discard(struct stream *stream);
/* Gives a stream whose window has grown another turn, at the next flow_pump. */
void flow_wake(struct stream *stream);
void flow_pump(struct connection *connection);

#endif
