/* stream.h: one stream. It has two users, its channel and ngtcp2, and is freed once both have let go. */
#ifndef QUIC_STREAM_H
#define QUIC_STREAM_H

#include "quic/output.h"

#include <sys/queue.h>
#include <weir/channel/channel.h>

enum input_state {
    INPUT_OPEN,
    INPUT_COMPLETE, /* FIN has come, but a pause holds it back */
    INPUT_OVER,     /* the end has been fired, or nothing more is wanted or can come */
};

enum output_state {
    OUTPUT_OPEN,
    OUTPUT_ENDING,  /* FIN follows what is queued */
    OUTPUT_ENDED,   /* it has been sent */
    OUTPUT_DROPPED, /* by a reset, or because the peer wants no more */
    OUTPUT_NONE,    /* of a one-way stream that the peer opened */
};

struct stream {
    weir_ctx *ctx;                 /* the carrier, or NULL once the channel has gone */
    struct connection *connection; /* NULL once that has ended */
    int64_t id;
    TAILQ_ENTRY(stream) link, turn_link;
    struct stream *next_in_bucket;

    weir_buf unread; /* what came during a pause. The peer gets no window for it yet */
    uint64_t input_length;
    struct output output;
    size_t turn_bytes;     /* sent since it came to the front of the line */
    size_t orphaned_bytes; /* the memory that its connection counts for it, once the channel has gone */
    uint64_t stall_timeout_ms, progress_ms;
    uint64_t stop_code;
    int end_reason; /* for its channel, once it is over */

    enum input_state input_state;
    enum output_state output_state;
    bool is_in_library, is_in_line, is_timed;
    bool is_peers, is_control;
    bool is_closing; /* its channel is */
    bool owes_stop_event, was_cancelled;
};

TAILQ_HEAD(stream_list, stream);

static inline bool stream_id_is_one_way(int64_t id)
{
    return id & 2;
}

static inline bool stream_has_work(const struct stream *stream)
{
    return stream->output.cursor || stream->output_state == OUTPUT_ENDING;
}

/* stream.c: its life */

extern const weir_handler quic_stream_carrier;

/* Makes a stream and its channel, which has yet to be started. It has no id until quic_stream_begin. */
int quic_stream_new(struct connection *connection, struct stream **made, weir_error *error);
void quic_stream_begin(struct stream *stream, int64_t id, bool is_peers);
struct stream *quic_stream_find(struct connection *connection, int64_t id);

/* These tell the peer, and do nothing to a direction that has ended. */
void quic_stream_reset(struct stream *stream, uint64_t code);
void quic_stream_stop_sending(struct stream *stream, uint64_t code);

/* The peer wants no more. */
void quic_stream_note_stop(struct stream *stream, uint64_t code);

/* The peer has cancelled a stream that it opened. Each counts once toward the limit. */
void quic_stream_note_cancelled(struct stream *stream);

/* ngtcp2 has let go. This may free the stream, as may the next. */
void quic_stream_leave_library(struct stream *stream);

/* The connection has ended for `reason`, which may be 0. With `error`, the stream's handlers hear of that. */
void quic_stream_lose_connection(struct stream *stream, int reason, const weir_error *error);

/* Has the channel closed soon, if the stream is over and all has been read. */
void quic_stream_settle_soon(struct stream *stream);

/* Gives it a place in the connection's line, if it has something to send; and takes that away. */
void quic_stream_join_line(struct stream *stream);
void quic_stream_leave_line(struct stream *stream);

/* Tells the channel what the stream holds. */
void quic_stream_count(struct stream *stream);

/* stream_input.c */

/* Fills in the callbacks by which ngtcp2 tells of streams. */
void quic_stream_input_install(ngtcp2_callbacks *callbacks);
int quic_stream_input_resume(weir_ctx *ctx);

/* Fires read_complete on the stream that was fed last. */
void quic_stream_input_end_burst(struct connection *connection);

#endif
