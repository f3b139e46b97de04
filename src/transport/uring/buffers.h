/* buffers.h: the pool blocks that the kernel picks from when bytes arrive.
 *
 * It takes them in turn, so the fewer there are, the warmer they stay. There are none at first; more come
 * when a turn uses them all up, and they go when the need has passed.
 *
 * A buffer is ours again only once a completion has named it. Taking them all back by unregistering would
 * miss one that a kernel thread is receiving into. Nor is registering again safe: Linux 6.1 resumes at its
 * old place in the ring, and newer kernels may have run out of locked memory meanwhile. */
#ifndef TRANSPORT_URING_BUFFERS_H
#define TRANSPORT_URING_BUFFERS_H

#include "transport/uring/ring.h"

#include <weir/buffer/bytes.h>

enum { BUFFER_BYTES = 32 << 10, FEWEST_BUFFERS = 4, MOST_BUFFERS = 256 };

/* A receive from this group waits for input, takes none, and fails with ENOBUFS. */
enum { NO_BUFFER_GROUP = 1 };

struct buffers {
    struct io_uring_buf_ring *shared; /* with the kernel */
    weir_pool *pool;
    unsigned count;
    unsigned unpublished; /* written to `shared`, beyond the tail that the kernel knows */
    unsigned peak;        /* the most that one turn has used since buffers_surplus */
    bool grew_this_turn;
    weir_block *blocks[MOST_BUFFERS]; /* by id */
};

/* `buffers` starts as zero. */
int buffers_open(struct buffers *buffers, struct ring *ring, weir_pool *pool);
void buffers_close(struct buffers *buffers);

static inline weir_bytes buffers_view(const struct buffers *buffers, unsigned id, size_t len)
{
    return (weir_bytes){weir_block_data(buffers->blocks[id]), len, buffers->blocks[id]};
}

/* Offers a buffer again, or a new one in its place if somebody has kept it. */
void buffers_recycle(struct buffers *buffers, unsigned id);

/* Doubles them, at most once a turn and as far as the pool allows. Returns whether the kernel, which has
 * none now, will have any in the next turn. */
bool buffers_grow(struct buffers *buffers);

/* Hands the kernel what has been offered, and begins a new turn. */
void buffers_publish(struct buffers *buffers);

/* How many can go, if most have gone unneeded since the last call; otherwise 0. */
unsigned buffers_surplus(struct buffers *buffers);

/* Releases a buffer that a completion has named, in place of recycling it. */
void buffers_retire(struct buffers *buffers, unsigned id);

#endif
