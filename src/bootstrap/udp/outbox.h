/* outbox.h: a UDP channel's output queue. A run is datagrams of one length, but for the last, that go the
 * same way and can be given to the kernel as one. */
#ifndef BOOTSTRAP_UDP_OUTBOX_H
#define BOOTSTRAP_UDP_OUTBOX_H

#include "transport/transport.h"

#include <weir/buffer/buf.h>
#include <weir/channel/message.h>

enum { MOST_BYTES_TO_IPV4 = 65507, MOST_DATAGRAM_BYTES = 65527, OUTBOX_BATCH = 32 };

/* Datagrams, runs and markers, packed into one buffer. It starts as zero, but for the pool and `sends_runs`.
 */
struct outbox {
    weir_buf entries;
    size_t flushed;          /* how much of `entries` may go */
    size_t last_flush_bytes; /* the next buffer starts with this much room */
    size_t open_run_bytes;   /* the size of the last entry, if a datagram may yet join it */
    size_t sent_of_first;    /* of a run that goes datagram by datagram */
    bool sends_runs, splits_first;
};

/* The way that a datagram goes. Either address may be NULL. */
struct outbox_way {
    const weir_address *peer, *local;
    uint8_t traffic_class;
};

struct outbox_batch {
    size_t count;
    struct io_datagram datagrams[OUTBOX_BATCH];
    weir_address peers[OUTBOX_BATCH], locals[OUTBOX_BATCH];
};

/* `len` is the sum of the parts. */
int outbox_add_datagram(struct outbox *outbox, const struct outbox_way *way, const weir_bytes *parts,
                        size_t count, size_t len);
/* Adds all of `bytes`, as datagrams of `segment_bytes`, or none. */
int outbox_add_runs(struct outbox *outbox, const struct outbox_way *way, weir_bytes bytes,
                    size_t segment_bytes);
int outbox_add_marker(struct outbox *outbox, weir_msg marker);
void outbox_flush(struct outbox *outbox);
/* Passes the markers at the front, then shows what is flushed up to the next. False if there is nothing. */
bool outbox_next_batch(struct outbox *outbox, struct outbox_batch *batch);
/* Drops the first `count` of the batch that was shown last. */
void outbox_drop(struct outbox *outbox, const struct outbox_batch *batch, size_t count);
void outbox_release(struct outbox *outbox);

#endif
