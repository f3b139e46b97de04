/* buffers.c: a provided-buffer ring of pool blocks. */
#include "transport/uring/buffers.h"

#include "base/checking.h"

#include <sys/mman.h>

#define SHARED_BYTES (MOST_BUFFERS * sizeof(struct io_uring_buf))

int buffers_open(struct buffers *buffers, struct ring *ring, weir_pool *pool)
{
    buffers->pool = pool;
    buffers->shared = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffers->shared == MAP_FAILED)
        return -errno;
    struct io_uring_buf_reg request = {.ring_addr = (uintptr_t)buffers->shared, .ring_entries = MOST_BUFFERS};
    int err = io_uring_register_buf_ring(&ring->queues, &request, 0);
    if (err)
        munmap(buffers->shared, SHARED_BYTES);
    return err;
}

void buffers_close(struct buffers *buffers)
{
    for (unsigned id = 0; id < MOST_BUFFERS; id++)
        weir_block_release(buffers->blocks[id]);
    munmap(buffers->shared, SHARED_BYTES);
}

static void offer(struct buffers *buffers, unsigned id)
{
    io_uring_buf_ring_add(buffers->shared, weir_block_data(buffers->blocks[id]), BUFFER_BYTES,
                          (unsigned short)id, MOST_BUFFERS - 1, (int)buffers->unpublished++);
}

void buffers_recycle(struct buffers *buffers, unsigned id)
{
    /* A block that is checked is used once, so that a view which was not kept points to freed memory. */
    if (weir_block_is_shared(buffers->blocks[id]) || checking_is_on) {
        weir_block_release(buffers->blocks[id]);
        buffers->blocks[id] = weir_block_new(buffers->pool, BUFFER_BYTES);
        if (UNLIKELY(!buffers->blocks[id])) {
            buffers->count--;
            return;
        }
    }
    offer(buffers, id);
}

bool buffers_grow(struct buffers *buffers)
{
    if (buffers->grew_this_turn && buffers->unpublished)
        return true;
    buffers->grew_this_turn = true;
    unsigned goal = MAX(FEWEST_BUFFERS, 2 * buffers->count);
    for (unsigned id = 0; id < MOST_BUFFERS && buffers->count < goal; id++) {
        if (buffers->blocks[id])
            continue;
        buffers->blocks[id] = weir_block_new(buffers->pool, BUFFER_BYTES);
        if (!buffers->blocks[id])
            break;
        buffers->count++;
        offer(buffers, id);
    }
    return buffers->unpublished > 0;
}

void buffers_publish(struct buffers *buffers)
{
    io_uring_buf_ring_advance(buffers->shared, (int)buffers->unpublished);
    buffers->peak = MAX(buffers->peak, buffers->unpublished);
    buffers->unpublished = 0;
    buffers->grew_this_turn = false;
}

unsigned buffers_surplus(struct buffers *buffers)
{
    bool are_idle = buffers->count > FEWEST_BUFFERS && buffers->peak <= buffers->count / 4;
    buffers->peak = 0;
    return are_idle ? buffers->count - FEWEST_BUFFERS : 0;
}

void buffers_retire(struct buffers *buffers, unsigned id)
{
    weir_block_release(buffers->blocks[id]);
    buffers->blocks[id] = NULL;
    buffers->count--;
}
