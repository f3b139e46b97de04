/* marker.h: a message that follows earlier writes, and calls back when they have left. */
#ifndef CHANNEL_MARKER_H
#define CHANNEL_MARKER_H

#include "channel/channel.h"

#include <weir/channel/carrier.h>

struct marker {
    struct pending_op op;
    struct loop_task finish;
    weir_channel *channel;
    weir_callback *callback; /* NULL once it has run */
    void *arg;
    atomic_size_t refs;
    bool reached;
    /* For the output queue that holds it. */
    bool queued;
    struct marker *next;
    uint64_t position;
};

/* On the loop. `from` is NULL for the tail. */
int marker_send(weir_channel *channel, weir_ctx *from, weir_callback *callback, void *arg);
struct marker *marker_retain(weir_msg msg);
void marker_release(void *marker);

#endif
