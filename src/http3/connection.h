/* connection.h: what the handler of a QUIC connection shares with the handlers of its streams. */
#ifndef HTTP3_CONNECTION_H
#define HTTP3_CONNECTION_H

#include "http3/frame.h"
#include "support/util.h"

#include <sys/queue.h>
#include <weir/http/rules.h>
#include <weir/http3.h>
#include <weir/weir.h>

enum phase {
    PHASE_IDLE, /* Not active yet. */
    PHASE_RUNNING,
    PHASE_WARNED,  /* The first GOAWAY of a drain has gone. Requests that crossed it are still served. */
    PHASE_LEAVING, /* There will be no new requests. */
    PHASE_ENDED
};

/* It is counted, since a stream that has had all its input may read it after the connection has gone. */
struct connection {
    size_t references;
    weir_ctx *ctx;               /* NULL once its handler is removed, and then the phase is ENDED. */
    weir_ctx *control;           /* The handler of its own control stream, or NULL. */
    LIST_HEAD(, stream) streams; /* Requests whose codecs remain. */
    size_t stream_count;
    enum phase phase;
    bool is_client, draining;
    uint8_t peer_stream_types; /* A bit for each enum stream_type that the peer has opened. */
    uint64_t next_id;          /* Server: above that of every request that it has taken. */
    uint64_t peer_goaway_id;   /* The last that the peer has named, or UINT64_MAX. */
    uint64_t idle_since_ms;
    weir_http3_options options; /* Its pointers to other options are NULL. */
    weir_http_codec_options codec;
};

/* connection.c */

static inline struct connection *connection_retain(struct connection *connection)
{
    connection->references++;
    return connection;
}

void h3_connection_release(struct connection *connection);

/* The connection of a client's channel, or NULL. */
struct connection *h3_connection_of_client(weir_channel *channel);

/* Closes it with `code`. It returns 0, so that a hook can end with it. */
int h3_connection_fail(struct connection *connection, weir_http3_code code, const char *why);

/* Its last request has gone. */
void h3_connection_note_idle(struct connection *connection);

/* The server will not process the requests from `id` on. */
void h3_connection_take_goaway(struct connection *connection, uint64_t id);

/* control_send.c: its own control stream. A failure to write ends the connection. */

int control_open(struct connection *connection);
void control_send_goaway(struct connection *connection, uint64_t id);

/* `answered` gets 0 once the peer has acknowledged all so far, which takes a round trip. It runs before the
 * control stream is removed, with an error if need be. After an error here, it never runs. */
int control_ping(struct connection *connection, weir_callback *answered, void *arg);

/* For the hooks of a stream that must last as long as its connection (RFC 9114 6.2.1). */
int control_note_loss(struct connection *connection);

/* control_receive.c: the handler of each one-way stream of the peer's. Its argument is the connection. */
extern const weir_handler one_way_handler;

#endif
