/* store.c: a hash table whose buckets are libc's balanced trees, so keys chosen to collide do little harm. */
#include "store.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <weir/base/error.h>

enum { BUCKETS = 1 << 18, LOCKS = 256, ITEM_OVERHEAD_BYTES = 128, SMALL_VALUE_BYTES = 4096 };

/* It begins with its key, so a bare key can be compared with it. */
struct item {
    weir_bytes key, value;
    uint8_t data[];
};

static struct {
    void *trees[BUCKETS];
    pthread_mutex_t locks[LOCKS];
    atomic_size_t used_bytes;
    size_t max_bytes;
} store;

static int compare_keys(const void *a, const void *b)
{
    return weir_bytes_compare(a, b);
}

static size_t cost_of(const weir_bytes *key, const weir_bytes *value)
{
    return ITEM_OVERHEAD_BYTES + key->len + value->len;
}

static void free_item(void *arg)
{
    struct item *item = arg;
    if (item)
        weir_bytes_release(&item->value);
    free(item);
}

void store_open(size_t max_bytes)
{
    store.max_bytes = max_bytes;
    for (size_t i = 0; i < LOCKS; i++)
        pthread_mutex_init(&store.locks[i], NULL);
}

void store_close(void)
{
    for (size_t i = 0; i < BUCKETS; i++)
        tdestroy(store.trees[i], free_item);
}

struct place store_lock(weir_bytes key)
{
    uint32_t hash = 2166136261; /* FNV-1a */
    for (size_t i = 0; i < key.len; i++)
        hash = (hash ^ key.data[i]) * 16777619;
    struct place place = {key, hash % BUCKETS};
    pthread_mutex_lock(&store.locks[place.bucket % LOCKS]);
    return place;
}

void store_unlock(const struct place *place)
{
    pthread_mutex_unlock(&store.locks[place->bucket % LOCKS]);
}

static struct item *find(const struct place *place)
{
    struct item **node = tfind(&place->key, &store.trees[place->bucket], compare_keys);
    return node ? *node : NULL;
}

const weir_bytes *store_get(const struct place *place)
{
    const struct item *item = find(place);
    return item ? &item->value : NULL;
}

/* A small value lies beside its key, to save a cache miss. A large one has a block, for replies to share. */
static struct item *new_item(const weir_bytes *key, const weir_bytes *value)
{
    bool is_small = value->len < SMALL_VALUE_BYTES;
    struct item *item = malloc(sizeof *item + key->len + (is_small ? value->len : 0));
    if (!item)
        return NULL;
    item->key = weir_bytes_of(memcpy(item->data, key->data, key->len), key->len);
    if (is_small) {
        item->value = weir_bytes_of(memcpy(item->data + key->len, value->data, value->len), value->len);
    } else if (weir_bytes_copy(value, NULL, &item->value)) {
        free(item);
        return NULL;
    }
    return item;
}

int store_set(const struct place *place, const weir_bytes *value)
{
    struct item *old = find(place);
    size_t old_cost = old ? cost_of(&old->key, &old->value) : 0, cost = cost_of(&place->key, value);
    if (cost > old_cost && store.used_bytes + cost - old_cost > store.max_bytes)
        return WEIR_ENOMEM;
    struct item *item = new_item(&place->key, value);
    struct item **node = item ? tsearch(item, &store.trees[place->bucket], compare_keys) : NULL;
    if (!node) {
        free_item(item);
        return WEIR_ENOMEM;
    }
    *node = item;
    free_item(old);
    store.used_bytes += cost - old_cost;
    return 0;
}

bool store_delete(const struct place *place)
{
    struct item *item = find(place);
    if (!item)
        return false;
    tdelete(item, &store.trees[place->bucket], compare_keys);
    store.used_bytes -= cost_of(&item->key, &item->value);
    free_item(item);
    return true;
}
