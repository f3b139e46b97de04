/* slot.h: the part of slots that the rest of the core inlines. */
#ifndef BASE_SLOT_H
#define BASE_SLOT_H

#include "base/list.h"
#include "support/util.h"

#include <weir/base/slot.h>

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
