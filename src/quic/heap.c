/* heap.c: ngtcp2's memory, from weir's heap and counted for each connection, since a peer decides on it. */
#include "quic/connection.h"

#include <weir/base/memory.h>

/* What comes before each block. */
struct heap_block {
    _Alignas(max_align_t) LIST_ENTRY(heap_block) link;
    size_t size;
};

static void enter(struct connection *connection, struct heap_block *block)
{
    LIST_INSERT_HEAD(&connection->heap_blocks, block, link);
    connection->library_bytes += block->size;
}

static struct heap_block *withdraw(struct connection *connection, void *memory)
{
    struct heap_block *block = (struct heap_block *)memory - 1;
    LIST_REMOVE(block, link);
    connection->library_bytes -= block->size;
    return block;
}

static void *resize(void *memory, size_t size, void *arg)
{
    struct heap_block *old = memory ? withdraw(arg, memory) : NULL;
    struct heap_block *block = size > PTRDIFF_MAX ? NULL : weir_realloc(old, sizeof *block + size);
    if (!block) {
        if (old)
            enter(arg, old);
        return NULL;
    }
    block->size = size;
    enter(arg, block);
    return block + 1;
}

static void *allocate(size_t size, void *arg)
{
    return resize(NULL, size, arg);
}

static void *allocate_zeroed(size_t count, size_t size, void *arg)
{
    size_t total;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : allocate(total, arg);
    return memory ? memset(memory, 0, total) : NULL;
}

static void release(void *memory, void *arg)
{
    if (memory)
        weir_free(withdraw(arg, memory));
}

/* ngtcp2 0.12 loses track of a frame of many parts that it has split in order to send it again. */
void quic_heap_free_rest(struct connection *connection)
{
    for (struct heap_block *block = LIST_FIRST(&connection->heap_blocks), *next; block; block = next) {
        next = LIST_NEXT(block, link);
        release(block + 1, connection);
    }
}

ngtcp2_mem quic_heap_for(struct connection *connection)
{
    return (ngtcp2_mem){.user_data = connection,
                        .malloc = allocate,
                        .free = release,
                        .calloc = allocate_zeroed,
                        .realloc = resize};
}
