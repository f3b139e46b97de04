/* size_class.h: the sizes that a pool hands out: 64 bytes, then four even steps to each doubling. */
#ifndef BUFFER_SIZE_CLASS_H
#define BUFFER_SIZE_CLASS_H

#include <stddef.h>

enum {
    PAGE_BYTES = 8192,
    MIN_CLASS_BYTES = 64,
    MIN_CHUNK_BYTES = 64 << 10,
    MAX_CHUNK_BYTES = 16 << 20,
    CLASS_COUNT = 73 /* The last is MAX_CHUNK_BYTES. */
};

/* The smallest class that holds `size`, which is at most MAX_CHUNK_BYTES. */
static inline unsigned class_of_size(size_t size)
{
    unsigned last = (unsigned)(size < MIN_CLASS_BYTES ? MIN_CLASS_BYTES : size) - 1;
    unsigned shift = (31 ^ (unsigned)__builtin_clz(last)) - 2;
    return 4 * shift + (last >> shift) - 19;
}

static inline size_t class_bytes(unsigned size_class)
{
    return (size_t)(4 + size_class % 4) << (4 + size_class / 4);
}

#endif
