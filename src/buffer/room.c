/* room.c: tries a mapping of the size that a pool is about to need. */
#include "buffer/room.h"

#include "buffer/pool.h"
#include "support/util.h"

#include <sys/mman.h>
#include <sys/resource.h>

/* For each chunk's header, and for what a thread takes from the heap. */
enum { SPARE_BYTES = 256 * 1024 };

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

int pool_check_room(weir_pool *pool, size_t threads, weir_error *error)
{
    if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA))
        return 0;
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(pool, &stats);
    size_t chunks = MIN(threads, POOL_ARENAS), mapped = stats.mapped_bytes / pool->options.chunk_bytes;
    if (chunks <= mapped)
        return 0;
    size_t bytes = (chunks - mapped) * (pool->options.chunk_bytes + SPARE_BYTES);
    void *room =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED)
        return weir_error_set(
            error, WEIR_ENOMEM,
            "no address space is left for %zu KiB of buffers, for %zu loops (see ulimit -v and -d)",
            bytes / 1024, threads);
    munmap(room, bytes);
    return 0;
}
