/* slot.c: indexed thread-local variables. A thread reads its own table freely; every change takes the lock,
 * because weir_slot_clear reaches into all tables. Destructors run with the lock free. */
#include "base/slot.h"
#include "support/util.h"

#include <pthread.h>
#include <string.h>
#include <weir/base/memory.h>

enum {
    MAX_SLOTS = 65536,
    /* A destructor may set a slot again. As with pthread keys, that cannot go on for ever. */
    DESTRUCTOR_ROUNDS = 8
};

FAST_THREAD_LOCAL struct slot_table slot_table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list threads = {&threads, &threads};
static uint64_t taken[MAX_SLOTS / 64];
static pthread_key_t thread_end;
static bool has_thread_end;

static void on_thread_end(void *unused)
{
    (void)unused;
    weir_slots_clear_thread();
}

static int assign_index(weir_slot *slot)
{
    taken[0] |= 1;
    for (size_t word = 0; word < COUNT_OF(taken); word++) {
        if (taken[word] == UINT64_MAX)
            continue;
        size_t bit = (size_t)__builtin_ctzll(~taken[word]);
        taken[word] |= UINT64_C(1) << bit;
        __atomic_store_n(&slot->index, word * 64 + bit, __ATOMIC_RELEASE);
        return 0;
    }
    return WEIR_ENOMEM;
}

static int grow_table(size_t index)
{
    struct slot_table *table = &slot_table;
    if (!has_thread_end)
        has_thread_end = pthread_key_create(&thread_end, on_thread_end) == 0;
    if (!has_thread_end || pthread_setspecific(thread_end, table) != 0)
        return WEIR_ENOMEM;
    size_t count = MAX(16, 2 * index);
    struct slot_entry *entries = weir_realloc(table->entries, count * sizeof *entries);
    if (!entries)
        return WEIR_ENOMEM;
    memset(entries + table->count, 0, (count - table->count) * sizeof *entries);
    if (!table->count)
        list_append(&threads, &table->in_threads);
    table->entries = entries;
    table->count = count;
    return 0;
}

void *weir_slot_get(const weir_slot *slot)
{
    return slot_get(slot);
}

int slot_set(weir_slot *slot, void *value, void (*destroy)(void *value))
{
    pthread_mutex_lock(&lock);
    int err = slot->index ? 0 : assign_index(slot);
    if (!err && slot->index >= slot_table.count)
        err = grow_table(slot->index);
    if (!err)
        slot_table.entries[slot->index] = (struct slot_entry){value, destroy};
    pthread_mutex_unlock(&lock);
    return err;
}

int weir_slot_set(weir_slot *slot, void *value)
{
    size_t index = __atomic_load_n(&slot->index, __ATOMIC_ACQUIRE);
    /* Only the clearing of this very slot touches this entry, and that cannot run now. */
    if (index && index < slot_table.count) {
        slot_table.entries[index] = (struct slot_entry){value, slot->destroy};
        return 0;
    }
    return value ? slot_set(slot, value, slot->destroy) : 0;
}

/* Empties an entry. The lock is held before and after, but tables may have changed in between. */
static void destroy_entry(struct slot_entry *entry)
{
    struct slot_entry old = *entry;
    entry->value = NULL;
    if (!old.destroy)
        return;
    pthread_mutex_unlock(&lock);
    old.destroy(old.value);
    pthread_mutex_lock(&lock);
}

static struct slot_entry *find_any_value(size_t index)
{
    LIST_FOR_EACH (node, &threads) {
        struct slot_table *table = CONTAINER_OF(node, struct slot_table, in_threads);
        if (index < table->count && table->entries[index].value)
            return &table->entries[index];
    }
    return NULL;
}

void weir_slot_clear(weir_slot *slot)
{
    pthread_mutex_lock(&lock);
    size_t index = slot->index;
    if (index) {
        for (struct slot_entry *entry; (entry = find_any_value(index));)
            destroy_entry(entry);
        taken[index / 64] &= ~(UINT64_C(1) << index % 64);
        __atomic_store_n(&slot->index, 0, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&lock);
}

void weir_slots_clear_thread(void)
{
    struct slot_table *table = &slot_table;
    pthread_mutex_lock(&lock);
    bool found = true;
    for (int round = 0; found && round < DESTRUCTOR_ROUNDS; round++) {
        found = false;
        for (size_t i = 1; i < table->count; i++) {
            if (table->entries[i].value) {
                found = true;
                destroy_entry(&table->entries[i]);
            }
        }
    }
    if (table->count)
        list_remove(&table->in_threads);
    struct slot_entry *entries = table->entries;
    *table = (struct slot_table){0};
    pthread_mutex_unlock(&lock);
    weir_free(entries);
}
