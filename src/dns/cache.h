/* cache.h: recent answers, shared by every loop. All calls are for any thread. */
#ifndef DNS_CACHE_H
#define DNS_CACHE_H

#include <pthread.h>
#include <sys/queue.h>
#include <weir/base/address.h>

enum { MAX_PER_FAMILY = 32 };

/* A name's addresses, or, without any, c-ares's reason. */
struct record {
    int status;
    size_t count;
    weir_address addresses[2 * MAX_PER_FAMILY];
};

struct cache {
    pthread_mutex_t lock;
    void *by_name;
    TAILQ_HEAD(, cache_entry) by_use; /* the least recent first */
    size_t count, capacity;
};

/* Orders a tsearch tree of structs that begin with a pointer to their name. */
int compare_names(const void *a, const void *b);

void cache_init(struct cache *cache, size_t capacity);
void cache_destroy(struct cache *cache);

bool cache_get(struct cache *cache, const char *name, uint64_t now_ms, struct record *record);

/* Without memory it keeps nothing. */
void cache_put(struct cache *cache, const char *name, uint64_t expires_ms, const struct record *record);

#endif
