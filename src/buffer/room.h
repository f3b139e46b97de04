/* room.h: keeps a pool room to work in, under a limit on address space. */
#ifndef BUFFER_ROOM_H
#define BUFFER_ROOM_H

#include <weir/buffer/pool.h>

/* If there is such a limit, maps a chunk for each of so many threads, and keeps it. Returns 0 or WEIR_ENOMEM.
 * Any thread. */
int pool_reserve_room(weir_pool *pool, size_t threads, weir_error *error);

#endif
