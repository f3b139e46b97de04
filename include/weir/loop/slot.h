/* slot.h: state for each loop, such as a cache or a client's pool, which needs no lock. Unlike a thread-local
 * variable it also works in the simulator, where all loops share one thread. */
#ifndef WEIR_LOOP_SLOT_H
#define WEIR_LOOP_SLOT_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

/** A key, whose address is its identity. It must last while any loop has a value for it. */
typedef struct weir_loop_slot {
    size_t struct_size;
    /**
     * Runs on the loop when a value is replaced, and as the loop ends, once its channels have gone and its
     * tasks and timers are cancelled. The slot that was filled last is released first.
     */
    void (*release)(void *value) WEIR_ZERO;
} weir_loop_slot;
WEIR_ENDS_WITH(weir_loop_slot, release);
#define WEIR_LOOP_SLOT(...) WEIR_TABLE(weir_loop_slot, __VA_ARGS__)

/** The loop's value, which starts as NULL. Ownership: the loop's. Thread: the loop's. */
void *weir_loop_slot_get(const weir_loop *loop, const weir_loop_slot *slot);

/**
 * Sets the loop's value, or with NULL removes it.
 *
 * Ownership: takes `value`, unless this fails.
 * Thread:    the loop's.
 * Returns:   0, WEIR_ECLOSED once the loop has begun to cancel its timers, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_loop_slot_set(weir_loop *loop, const weir_loop_slot *slot, void *value);

WEIR_END_DECLS
#endif
