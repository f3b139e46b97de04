/* slot.h: the part of slots that the rest of the core inlines. */
#ifndef BASE_SLOT_H
#define BASE_SLOT_H

#include "base/list.h"

#include <weir/base/slot.h>

/* Reached with one load even from a shared library, where the default model calls into the loader. In return,
 * all of libweir's thread-local data comes from a reserve that dlopen can run out of, so keep it small. */
#define FAST_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

struct slot_entry {
    void *value;
    void (*destroy)(void *value);
};

/* Entry 0 is never set, so a slot that has no index yet reads as NULL. */
struct slot_table {
    struct slot_entry *entries;
    size_t count;
    struct list in_threads;
};

extern FAST_THREAD_LOCAL struct slot_table slot_table;

static inline void *slot_get(const weir_slot *slot)
{
    size_t index = __atomic_load_n(&slot->index, __ATOMIC_ACQUIRE);
    return index < slot_table.count ? slot_table.entries[index].value : NULL;
}

/* As weir_slot_set, with a destructor in place of the slot's own. */
int slot_set(weir_slot *slot, void *value, void (*destroy)(void *value));

#endif
