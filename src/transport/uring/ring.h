/* ring.h: the kernel's submission and completion queues, set up with the best flags that work. */
#ifndef TRANSPORT_URING_RING_H
#define TRANSPORT_URING_RING_H

#include "support/util.h"

#include <liburing.h>

struct ring {
    struct io_uring queues;
    unsigned enter_flags;
};

/* Any thread. The ring takes no requests until it is started, which ties it to the calling thread.
 * Fails with -ENOSYS before Linux 5.19 or, with `only_if_tested`, before 6.1. */
int ring_open(struct ring *ring, bool only_if_tested);
int ring_start(struct ring *ring);
void ring_close(struct ring *ring);

/* Submits what is queued, and waits until there is a completion or `timeout_ns` has passed. */
int ring_enter(struct ring *ring, uint64_t timeout_ns);

void ring_make_room(struct ring *ring);

/* Queues a request, whose other fields are zero. */
static inline struct io_uring_sqe *ring_queue(struct ring *ring, uint8_t opcode, int fd, uint64_t tag)
{
    struct io_uring_sqe *request;
    while (UNLIKELY(!(request = io_uring_get_sqe(&ring->queues))))
        ring_make_room(ring);
    *request = (struct io_uring_sqe){.opcode = opcode, .fd = fd, .user_data = tag};
    return request;
}

/* A poll that is `repeating` is edge-triggered. Errors and both kinds of hang-up are always reported. */
static inline void ring_queue_poll(struct ring *ring, int fd, unsigned events, bool repeating, uint64_t tag)
{
    struct io_uring_sqe *request = ring_queue(ring, IORING_OP_POLL_ADD, fd, tag);
    (repeating ? io_uring_prep_poll_multishot : io_uring_prep_poll_add)(request, fd, events);
}

#endif
