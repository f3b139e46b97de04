/* slot.h: thread-local variables with destructors, found by index. Up to 65,535 can be in use.
 *
 *     static weir_slot scratch = WEIR_SLOT(free);
 *
 * A slot needs no set-up, and must not move once it is used. Every call works on any thread. */
#ifndef WEIR_BASE_SLOT_H
#define WEIR_BASE_SLOT_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

typedef struct weir_slot {
    void (*destroy)(void *value);
    size_t index; /**< Private. */
} weir_slot;

/** `destroy`, unless NULL, gets a thread's value, unless NULL, when that thread ends. It may use slots. */
/* clang-format off */
#define WEIR_SLOT(destroy) {(destroy), 0}
/* clang-format on */

/** The calling thread's value, which starts as NULL. */
void *weir_slot_get(const weir_slot *slot);

/** Sets the calling thread's value. The old one is not destroyed. Returns 0, or WEIR_ENOMEM. */
int weir_slot_set(weir_slot *slot, void *value);

/**
 * Destroys every thread's value, on the calling thread, and leaves the slot as new. Call it before the slot's
 * own memory goes away. No other thread may be using the slot, though they may be ending.
 */
void weir_slot_clear(weir_slot *slot);

/**
 * Does now what the end of the calling thread would: destroys its values in all slots, which frees the caches
 * that pools and recyclers keep for it. The main thread may call it before exit, which runs no destructors.
 */
void weir_slots_clear_thread(void);

WEIR_END_DECLS
#endif
