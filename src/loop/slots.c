/* slots.c: a loop's values, in a list with the newest first, since it has few. */
#include "loop/state.h"

#include <weir/base/memory.h>
#include <weir/loop/slot.h>

struct loop_value {
    struct loop_value *next;
    const weir_loop_slot *slot;
    void *value;
};

static void release_value(const weir_loop_slot *slot, void *value)
{
    if (slot->release)
        slot->release(value);
}

static void remove_value(struct loop_value **link)
{
    struct loop_value gone = **link;
    weir_free(*link);
    *link = gone.next;
    release_value(gone.slot, gone.value);
}

void *weir_loop_slot_get(const weir_loop *loop, const weir_loop_slot *slot)
{
    for (const struct loop_value *entry = loop->values; entry; entry = entry->next)
        if (entry->slot == slot)
            return entry->value;
    return NULL;
}

int weir_loop_slot_set(weir_loop *loop, const weir_loop_slot *slot, void *value)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (value && loop->state >= LOOP_CANCELLING_TIMERS)
        return WEIR_ECLOSED;
    struct loop_value **link = &loop->values;
    while (*link && (*link)->slot != slot)
        link = &(*link)->next;
    if (*link && value) {
        void *old = (*link)->value;
        (*link)->value = value;
        if (old != value)
            release_value(slot, old);
    } else if (*link) {
        remove_value(link);
    } else if (value) {
        struct loop_value *entry = weir_malloc(sizeof *entry);
        if (!entry)
            return WEIR_ENOMEM;
        *entry = (struct loop_value){loop->values, slot, value};
        loop->values = entry;
    }
    return 0;
}

void slots_close(weir_loop *loop)
{
    while (loop->values)
        remove_value(&loop->values);
}
