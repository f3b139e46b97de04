/* once.h: remembers texts that have been warned of, for a fault in options that every connection is given. */
#ifndef SUPPORT_ONCE_H
#define SUPPORT_ONCE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ONCE_MOST_TEXTS = 64 };

/* Make it static. Any thread may use it. */
struct once {
    _Atomic uint64_t hashes[ONCE_MOST_TEXTS];
};

/* True the first time that it is given this text, unless it is full. */
static inline bool once_is_first(struct once *once, const void *text, size_t len)
{
    uint64_t hash = len;
    for (size_t i = 0; i < len; i++)
        hash = hash * 1000003 + ((const uint8_t *)text)[i];
    hash = hash << 1 | 1; /* 0 marks a free place. */
    for (size_t i = 0; i < ONCE_MOST_TEXTS; i++) {
        uint64_t known = 0;
        if (atomic_compare_exchange_strong(&once->hashes[i], &known, hash))
            return true;
        if (known == hash)
            return false;
    }
    return false;
}

#endif
