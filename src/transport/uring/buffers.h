/* buffers.h: the pool blocks that the kernel picks from when bytes arrive.
 *
 * It takes them in turn, so the fewer there are, the warmer they stay. There are none at first; more come
 * when a turn uses them all up, and they go when the need has passed. */
#ifndef TRANSPORT_URING_BUFFERS_H
#define TRANSPORT_URING_BUFFERS_H

#include "transport/uring/ring.h"

#include <weir/buffer/bytes.h>

enum { BUFFER_BYTES = 32 << 10, FEWEST_BUFFERS = 4, MOST_BUFFERS = 256 };

/* Linux 6.1 keeps its place in a group below 64 when the group is withdrawn and registered again, and would
 * then receive into buffers that are long gone. It forgets the higher groups. */
enum { BUFFER_GROUP = 64 };

struct buffers {
    struct io_uring_buf_ring *shared; /* with the kernel */
    struct ring *ring;
    weir_pool *pool;
    unsigned count;
    unsigned unpublished; /* written to `shared`, beyond the tail that the kernel knows */
    unsigned peak;        /* the most that one turn has used since buffers_are_surplus */
    bool registered, grew_this_turn;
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

/* Doubles them, at most once a turn and as far as the pool and the limit on locked memory allow. Returns
 * whether there are any. */
bool buffers_grow(struct buffers *buffers);

/* Hands the kernel what has been offered, and begins a new turn. */
void buffers_publish(struct buffers *buffers);

/* Whether most have gone unneeded since the last call. */
bool buffers_are_surplus(struct buffers *buffers);

/* Takes them all from the kernel. Once the completions that it has already posted are done, release them. */
void buffers_withdraw(struct buffers *buffers);
void buffers_release(struct buffers *buffers);

#endif
