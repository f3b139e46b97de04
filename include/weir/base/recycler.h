/* recycler.h: a bounded pool of objects of one size, in front of weir_malloc.
 *
 *     static weir_recycler jobs = WEIR_RECYCLER(sizeof(struct job), 64);
 *
 * A recycler needs no set-up, and must not move once it is used. Every call works on any thread. */
#ifndef WEIR_BASE_RECYCLER_H
#define WEIR_BASE_RECYCLER_H

#include <weir/base/slot.h>

WEIR_BEGIN_DECLS

typedef struct weir_recycler {
    weir_slot slot; /**< Private. */
    size_t object_bytes;
    size_t max_idle;
    void *spare; /**< Private. */
} weir_recycler;

/**
 * Each thread holds up to `max_idle` objects for reuse (0 means 256) until it ends. As many again may wait to
 * pass from threads that put to threads that get. The rest are freed.
 */
/* clang-format off */
#define WEIR_RECYCLER(object_bytes, max_idle) {WEIR_SLOT(NULL), (object_bytes), (max_idle), NULL}
/* clang-format on */

/** Takes an object, aligned as by malloc and not cleared. Ownership: put it back. NULL means no memory. */
void *weir_recycler_get(weir_recycler *recycler);

/** Returns an object, even one whose maker has ended. It cannot fail, and does nothing to NULL. */
void weir_recycler_put(weir_recycler *recycler, void *object);

/**
 * Frees every idle object, and leaves the recycler as new. Call it before the recycler's own memory goes
 * away. No other thread may be using the recycler, though they may be ending.
 */
void weir_recycler_clear(weir_recycler *recycler);

WEIR_END_DECLS
#endif
