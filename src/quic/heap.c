/* heap.c: ngtcp2's memory, from weir's heap and counted for each connection, since a peer decides on it. */
#include "quic/connection.h"

#include <weir/base/memory.h>

/* Each block begins with its size. */
enum { HEADER_BYTES = _Alignof(max_align_t) };

static void *resize(void *memory, size_t size, void *arg)
{
    struct connection *connection = arg;
    char *block = memory ? (char *)memory - HEADER_BYTES : NULL;
    size_t old_size = 0;
    if (block)
        memcpy(&old_size, block, sizeof old_size);
    if (size > PTRDIFF_MAX || !(block = weir_realloc(block, HEADER_BYTES + size)))
        return NULL;
    memcpy(block, &size, sizeof size);
    connection->library_bytes += size - old_size;
    return block + HEADER_BYTES;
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
    struct connection *connection = arg;
    if (!memory)
        return;
    char *block = (char *)memory - HEADER_BYTES;
    size_t size;
    memcpy(&size, block, sizeof size);
    connection->library_bytes -= size;
    weir_free(block);
}

ngtcp2_mem quic_heap_for(struct connection *connection)
{
    return (ngtcp2_mem){.user_data = connection,
                        .malloc = allocate,
                        .free = release,
                        .calloc = allocate_zeroed,
                        .realloc = resize};
}
