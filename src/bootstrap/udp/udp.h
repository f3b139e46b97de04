/* udp.h: the inside of a UDP channel. */
#ifndef BOOTSTRAP_UDP_UDP_H
#define BOOTSTRAP_UDP_UDP_H

#include "channel/channel.h"

#include <weir/bootstrap/udp.h>

/* Datagrams and markers that wait to be sent, packed into one buffer. It starts as zero, but for the pool. */
struct outbox {
    weir_buf entries;
    size_t flushed;          /* how much of `entries` may go */
    size_t last_flush_bytes; /* the next buffer starts with this much room */
};

enum { OUTBOX_BATCH = 32 };

struct outbox_batch {
    size_t count;
    struct io_datagram datagrams[OUTBOX_BATCH];
    weir_address peers[OUTBOX_BATCH], locals[OUTBOX_BATCH];
};

/* outbox.c. `peer` and `local` are IP addresses or NULL, and `len` the sum of the parts. */
int outbox_add_datagram(struct outbox *outbox, const weir_address *peer, const weir_address *local,
                        const weir_bytes *parts, size_t count, size_t len);
int outbox_add_marker(struct outbox *outbox, weir_msg marker);
void outbox_flush(struct outbox *outbox);
/* Passes the markers at the front, then shows the flushed datagrams up to the next. False if none. */
bool outbox_next_batch(struct outbox *outbox, struct outbox_batch *batch);
void outbox_drop_datagrams(struct outbox *outbox, size_t count);
void outbox_release(struct outbox *outbox);

/* carrier.c: opens a channel on `fd`, which it takes over whatever the result. `peer` may be empty. */
int udp_carrier_open(weir_loop *loop, int fd, const weir_address *peer, const weir_udp_options *options,
                     weir_channel **channel, weir_error *error);

/* multicast.c */
int multicast_configure(struct network *network, int fd, int family, const weir_udp_options *options,
                        weir_error *error);

#endif
