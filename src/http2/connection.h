/* connection.h: a connection and its streams.
 *
 * Whatever a handler's write can reach only queues frames and changes state. Events reach streams from
 * reading, from a stream's `resume`, and from the connection's timer, so never from inside another call. */
#ifndef HTTP2_CONNECTION_H
#define HTTP2_CONNECTION_H

#include "http2/frame.h"
#include "http2/hpack/hpack.h"
#include "http2/stream.h"
#include "support/invariant.h"
#include "support/util.h"

#include <weir/channel/carrier.h>
#include <weir/channel/drain.h>
#include <weir/channel/peer_wait.h>

enum { SMALL_PAYLOAD_BYTES = 1024 }; /* Copied behind its header, to make one write. */

/* Options with every default filled in. */
struct config {
    weir_http2_options http2; /* Its `codec` is NULL. */
    weir_http_codec_options codec;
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

/* How long a drain waits for a client that has only just connected, and has yet to show its protocol. */
static inline uint64_t newcomer_ms(const weir_channel *channel)
{
    enum { MOST_MS = 500 };
    return MIN((uint64_t)MOST_MS, weir_channel_drain_ms(channel) / 2);
}

struct connection {
    weir_ctx *ctx;
    weir_channel *channel;
    weir_loop *loop;
    enum phase phase;
    bool is_client, preface_due, settings_due, settings_acknowledged, input_ended, said_goaway;
    bool draining, check_due;

    struct stream_list streams; /* All whose channels remain. */
    struct stream **buckets;    /* Those that have a place and an identifier. */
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
    struct hpack_decoder decoder;

    struct hpack_encoder encoder;
    struct stream_list ready,
        starved; /* Streams with output. The starved lack only the connection's window. */
    int64_t send_window;
    uint64_t granted_ms; /* When the peer last added to that. */
    uint32_t peer_window_bytes, peer_max_streams;

    size_t unread_control_frames;
    uint64_t waste_until_ns; /* When the resets so far will have been paid for. */
    uint64_t idle_ms, head_ms, warned_ms;
    weir_peer_wait idleness;
    bool in_head;
    uint64_t probed_ms, probe_gap_ms; /* For finding out whether a client that has ended its input is gone. */

    TAILQ_HEAD(, ping) pings;
    uint64_t last_ping;
    struct config config;
    weir_http_stream blank_http; /* What the HTTP half of each stream begins as. */
    weir_error *end_error;       /* Why it ended, for its streams; or NULL. */
    bool error_due;              /* Later handlers have yet to hear of that. */
};

extern const weir_handler connection_server_handler, connection_client_handler;

/* config.c */
int config_load(weir_ctx *ctx, bool is_client, struct config *config);

/* connection.c. Finding gives NULL unless the channel has an active connection. */
struct connection *connection_find(weir_channel *channel);
/* Sends GOAWAY and closes. It returns 0, so that a hook can end with it. */
int connection_fail(struct connection *connection, weir_http2_code code, const char *why);
void connection_abort(struct connection *connection, int err);
void connection_note_end_error(struct connection *connection, const weir_error *error);
/* Has the timer check every wait, from the loop. */
void connection_check_soon(struct connection *connection);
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
/* For END_STREAM without trailers. */
void receive_end(struct stream *stream);
/* For DATA or HEADERS on a stream that is not open. Returns 0. */
int receive_on_closed(struct connection *connection, uint32_t id, weir_http2_code code);

/* send.c. A failure ends the connection, so there is nothing for callers to undo. */
void send_preface(struct connection *connection);
void send_control(struct connection *connection, struct frame frame, const void *payload);
void send_number(struct connection *connection, enum frame_type type, uint32_t id, uint32_t number);
void send_reset(struct connection *connection, uint32_t id, uint32_t code);
void send_goaway(struct connection *connection, uint32_t last_id, weir_http2_code code, const char *why);
/* `body` is NULL, or all of a small one, which ends the stream and goes in the same write. */
void send_fields(struct connection *connection, uint32_t id, weir_http_fields fields, uint16_t never_indexed,
                 const weir_bytes *body, bool ends);
void send_data(struct connection *connection, uint32_t id, weir_bytes bytes, bool ends);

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

#endif
