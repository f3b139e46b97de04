/* room.h: whether the process's limits leave a pool room to work in. */
#ifndef BUFFER_ROOM_H
#define BUFFER_ROOM_H

#include <weir/buffer/pool.h>

/* Whether the first chunk of each of so many threads can still be mapped. Returns 0 or WEIR_ENOMEM. Any
 * thread. */
int pool_check_room(weir_pool *pool, size_t threads, weir_error *error);

#endif
