/* room.c: a chunk that is mapped only when it is needed may find its room gone, as glibc takes 64 MiB for a
 * thread's heap whenever that much is free. The thread's connections would then all fail. */
#include "buffer/room.h"

#include "buffer/pool.h"
#include "support/util.h"

#include <sys/resource.h>

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

int pool_reserve_room(weir_pool *pool, size_t threads, weir_error *error)
{
    if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA))
        return 0;
    /* Threads take the arenas in order, and one of the program's own may be among them. */
    size_t arenas = MIN(threads + 1, POOL_ARENAS);
    for (size_t i = 0; i < arenas; i++)
        if (!arena_reserve(&pool->arenas[i]))
            return weir_error_set(error, WEIR_ENOMEM,
                                  "no address space is left for %zu KiB of buffers (see ulimit -v and -d)",
                                  arenas * pool->options.chunk_bytes / 1024);
    return 0;
}
