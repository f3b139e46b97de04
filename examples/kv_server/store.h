/* store.h: the keys and values, which all loops share. */
#ifndef EXAMPLES_KV_SERVER_STORE_H
#define EXAMPLES_KV_SERVER_STORE_H

#include <weir/buffer/bytes.h>

/* One key's place in the store, locked from store_lock to store_unlock. */
struct place {
    weir_bytes key;
    size_t bucket;
};

void store_open(size_t max_bytes);
void store_close(void);

struct place store_lock(weir_bytes key);
void store_unlock(const struct place *place);

/* The value, borrowed until it is changed or the place is unlocked; or NULL. */
const weir_bytes *store_get(const struct place *place);

/* Copies the value. Returns 0, or WEIR_ENOMEM if memory is short or the store is full. */
int store_set(const struct place *place, const weir_bytes *value);

/* Returns whether there was a value. */
bool store_delete(const struct place *place);

#endif
