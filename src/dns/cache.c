/* cache.c: a search tree, so that no choice of names can make it slow, and a list by last use. */
#include "dns/cache.h"

#include <search.h>
#include <string.h>
#include <strings.h>
#include <weir/base/memory.h>

struct cache_entry {
    const char *name; /* follows the addresses */
    TAILQ_ENTRY(cache_entry) link;
    uint64_t expires_ms;
    int status;
    size_t count;
    weir_address addresses[];
};

int compare_names(const void *a, const void *b)
{
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

void cache_init(struct cache *cache, size_t capacity)
{
    *cache = (struct cache){.lock = PTHREAD_MUTEX_INITIALIZER, .capacity = capacity};
    TAILQ_INIT(&cache->by_use);
}

void cache_destroy(struct cache *cache)
{
    tdestroy(cache->by_name, weir_free);
    pthread_mutex_destroy(&cache->lock);
}

static struct cache_entry *find(struct cache *cache, const char *name)
{
    struct cache_entry **node = tfind(&name, &cache->by_name, compare_names);
    return node ? *node : NULL;
}

static void evict(struct cache *cache, struct cache_entry *entry)
{
    tdelete(entry, &cache->by_name, compare_names);
    TAILQ_REMOVE(&cache->by_use, entry, link);
    cache->count--;
    weir_free(entry);
}

bool cache_get(struct cache *cache, const char *name, uint64_t now_ms, struct record *record)
{
    pthread_mutex_lock(&cache->lock);
    struct cache_entry *entry = find(cache, name);
    bool is_fresh = entry && now_ms < entry->expires_ms;
    if (is_fresh) {
        record->status = entry->status;
        record->count = entry->count;
        memcpy(record->addresses, entry->addresses, entry->count * sizeof(weir_address));
        TAILQ_REMOVE(&cache->by_use, entry, link);
        TAILQ_INSERT_TAIL(&cache->by_use, entry, link);
    } else if (entry) {
        evict(cache, entry);
    }
    pthread_mutex_unlock(&cache->lock);
    return is_fresh;
}

void cache_put(struct cache *cache, const char *name, uint64_t expires_ms, const struct record *record)
{
    size_t addresses_size = record->count * sizeof(weir_address), name_size = strlen(name) + 1;
    struct cache_entry *entry = weir_malloc(sizeof *entry + addresses_size + name_size);
    if (!entry)
        return;
    *entry = (struct cache_entry){.expires_ms = expires_ms, .status = record->status, .count = record->count};
    entry->name = memcpy(mempcpy(entry->addresses, record->addresses, addresses_size), name, name_size);

    pthread_mutex_lock(&cache->lock);
    struct cache_entry *old = find(cache, name);
    if (old || cache->count == cache->capacity)
        evict(cache, old ? old : TAILQ_FIRST(&cache->by_use));
    if (tsearch(entry, &cache->by_name, compare_names)) {
        TAILQ_INSERT_TAIL(&cache->by_use, entry, link);
        cache->count++;
    } else {
        weir_free(entry);
    }
    pthread_mutex_unlock(&cache->lock);
}
