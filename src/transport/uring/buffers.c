/* buffers.c: a provided-buffer ring of pool blocks. */
#include "transport/uring/buffers.h"

#include <sys/mman.h>

#define SHARED_BYTES (MOST_BUFFERS * sizeof(struct io_uring_buf))

static int register_with_kernel(struct buffers *buffers)
{
    struct io_uring_buf_reg request = {
        .ring_addr = (uintptr_t)buffers->shared, .ring_entries = MOST_BUFFERS, .bgid = BUFFER_GROUP};
    io_uring_buf_ring_init(buffers->shared);
    int err = io_uring_register_buf_ring(&buffers->ring->queues, &request, 0);
    buffers->registered = !err;
    return err;
}

int buffers_open(struct buffers *buffers, struct ring *ring, weir_pool *pool)
{
    buffers->ring = ring;
    buffers->pool = pool;
    buffers->shared = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffers->shared == MAP_FAILED)
        return -errno;
    int err = register_with_kernel(buffers);
    if (err)
        munmap(buffers->shared, SHARED_BYTES);
    return err;
}

void buffers_close(struct buffers *buffers)
{
    buffers_release(buffers);
    munmap(buffers->shared, SHARED_BYTES);
}

static void offer(struct buffers *buffers, unsigned id)
{
    io_uring_buf_ring_add(buffers->shared, weir_block_data(buffers->blocks[id]), BUFFER_BYTES,
                          (unsigned short)id, MOST_BUFFERS - 1, (int)buffers->unpublished++);
}

void buffers_recycle(struct buffers *buffers, unsigned id)
{
    if (weir_block_is_shared(buffers->blocks[id])) {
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
    if (buffers->grew_this_turn && buffers->count)
        return true;
    if (!buffers->registered && register_with_kernel(buffers) != 0)
        return false;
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
    return buffers->count > 0;
}

void buffers_publish(struct buffers *buffers)
{
    io_uring_buf_ring_advance(buffers->shared, (int)buffers->unpublished);
    buffers->peak = MAX(buffers->peak, buffers->unpublished);
    buffers->unpublished = 0;
    buffers->grew_this_turn = false;
}

bool buffers_are_surplus(struct buffers *buffers)
{
    bool surplus = buffers->count > FEWEST_BUFFERS && buffers->peak <= buffers->count / 4;
    buffers->peak = 0;
    return surplus;
}

void buffers_withdraw(struct buffers *buffers)
{
    io_uring_unregister_buf_ring(&buffers->ring->queues, BUFFER_GROUP);
}

void buffers_release(struct buffers *buffers)
{
    for (unsigned id = 0; id < MOST_BUFFERS; id++) {
        weir_block_release(buffers->blocks[id]);
        buffers->blocks[id] = NULL;
    }
    buffers->count = buffers->unpublished = 0;
    buffers->registered = false;
}
