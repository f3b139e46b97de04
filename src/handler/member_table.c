/* member_table.c: a hash table with open addressing, which spares each member a link. */
#include "handler/member_table.h"

#include <weir/base/memory.h>

enum { FIRST_BITS = 4 };

static size_t capacity_of(const struct member_table *table)
{
    return table->slots ? (size_t)1 << table->bits : 0;
}

static size_t wrap(const struct member_table *table, size_t slot)
{
    return slot & (capacity_of(table) - 1);
}

static size_t home_of(const struct member_table *table, uint64_t id)
{
    return id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - table->bits);
}

/* Where the member with that id is, or else where it would go. */
static size_t slot_of(const struct member_table *table, uint64_t id)
{
    size_t slot = home_of(table, id);
    while (table->slots[slot] && weir_channel_id(table->slots[slot]->channel) != id)
        slot = wrap(table, slot + 1);
    return slot;
}

struct member *member_table_find(const struct member_table *table, uint64_t id)
{
    return table->count ? table->slots[slot_of(table, id)] : NULL;
}

int member_table_reserve(struct member_table *table)
{
    if (table->count < capacity_of(table) / 4 * 3)
        return 0;
    struct member_table larger = {.bits = table->slots ? table->bits + 1 : FIRST_BITS};
    larger.slots = weir_calloc((size_t)1 << larger.bits, sizeof(struct member *));
    if (!larger.slots)
        return WEIR_ENOMEM;
    for (size_t slot = 0; slot < capacity_of(table); slot++)
        if (table->slots[slot])
            member_table_insert(&larger, table->slots[slot]);
    weir_free(table->slots);
    *table = larger;
    return 0;
}

void member_table_insert(struct member_table *table, struct member *member)
{
    table->slots[slot_of(table, weir_channel_id(member->channel))] = member;
    table->count++;
}

/* Later members of the run move back into the hole, unless that would put them before their home. */
void member_table_remove(struct member_table *table, const struct member *member)
{
    size_t hole = slot_of(table, weir_channel_id(member->channel));
    for (size_t slot = wrap(table, hole + 1); table->slots[slot]; slot = wrap(table, slot + 1)) {
        size_t home = home_of(table, weir_channel_id(table->slots[slot]->channel));
        if (wrap(table, slot - home) >= wrap(table, slot - hole)) {
            table->slots[hole] = table->slots[slot];
            hole = slot;
        }
    }
    table->slots[hole] = NULL;
    table->count--;
}

void member_table_retain_all(const struct member_table *table, weir_channel **channels)
{
    for (size_t slot = 0; slot < capacity_of(table); slot++)
        if (table->slots[slot])
            *channels++ = weir_channel_retain(table->slots[slot]->channel);
}
