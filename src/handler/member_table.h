/* member_table.h: a channel set's members, by their channels' ids. */
#ifndef HANDLER_MEMBER_TABLE_H
#define HANDLER_MEMBER_TABLE_H

#include <stdatomic.h>
#include <weir/channel/channel.h>

/* Too much output may only mean that it all came in one turn, so a member first gets a chance to send it. */
enum member_pace { PACE_KEEPS_UP, PACE_TRYING_TO_SEND, PACE_HAS_TRIED };

/* Every idle member has one, and 24 bytes is what fits in 32 of malloc's. */
struct member {
    weir_channel *channel; /* Retained. */
    struct shard *shard;
    uint32_t index;     /* In its shard, or UNATTACHED. */
    atomic_bool listed; /* It is in the table. */
    uint8_t pace;       /* An enum member_pace. */
};

/* Starts as zero. Its owner frees `slots`. */
struct member_table {
    struct member **slots;
    size_t count;
    unsigned bits;
};

/* NULL if there is none. */
struct member *member_table_find(const struct member_table *table, uint64_t id);

/* Makes room for one more member, so that inserting cannot fail. Returns 0 or WEIR_ENOMEM. */
int member_table_reserve(struct member_table *table);
void member_table_insert(struct member_table *table, struct member *member);
void member_table_remove(struct member_table *table, const struct member *member);

/* Fills `channels`, which has room for `count`, and retains each. */
void member_table_retain_all(const struct member_table *table, weir_channel **channels);

#endif
