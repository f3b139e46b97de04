/* allocate.c: times taking a block, writing its first byte and releasing it. Allocate.java does the same.
 *
 * Usage: allocate weir|LIBRARY pair|burst|across MILLISECONDS
 * LIBRARY is part of the name of the one that malloc must come from; choose it with LD_PRELOAD. Every
 * allocator is called through a pointer, so that none is inlined. */
#include "timing.h"
#include "yardstick/must.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/buffer/pool.h>

enum { BURST = 32, BURSTS_IN_FLIGHT = 4 };

static size_t size;
static void *(*take_memory)(size_t size) = malloc;
static void (*release)(void *handle) = free;
static bool is_weir;

static void *take_block(size_t bytes)
{
    return weir_block_new(NULL, bytes);
}

static void release_block(void *block)
{
    weir_block_release(block);
}

static inline void *take(void)
{
    void *handle = take_memory(size);
    MUST(handle);
    *(volatile uint8_t *)(is_weir ? weir_block_data(handle) : handle) = 1;
    return handle;
}

static void run_pairs(size_t count)
{
    while (count--)
        release(take());
}

static void take_burst(void **burst)
{
    for (size_t i = 0; i < BURST; i++)
        burst[i] = take();
}

static void release_burst(void **burst)
{
    for (size_t i = 0; i < BURST; i++)
        release(burst[i]);
}

static void run_bursts(size_t count)
{
    void *burst[BURST];
    for (; count; count -= BURST) {
        take_burst(burst);
        release_burst(burst);
    }
}

struct ring {
    void *bursts[BURSTS_IN_FLIGHT][BURST];
    size_t total;
    _Alignas(128) atomic_size_t taken;
    _Alignas(128) atomic_size_t released;
};

static void *release_bursts(void *arg)
{
    struct ring *ring = arg;
    for (size_t i = 0; i < ring->total; i++) {
        while (atomic_load(&ring->taken) == i)
            sched_yield();
        release_burst(ring->bursts[i % BURSTS_IN_FLIGHT]);
        atomic_store_explicit(&ring->released, i + 1, memory_order_release);
    }
    return NULL;
}

static void run_across(size_t count)
{
    struct ring ring = {.total = count / BURST};
    pthread_t releaser;
    MUST(pthread_create(&releaser, NULL, release_bursts, &ring) == 0);
    for (size_t i = 0; i < ring.total; i++) {
        while (i - atomic_load(&ring.released) == BURSTS_IN_FLIGHT)
            sched_yield();
        take_burst(ring.bursts[i % BURSTS_IN_FLIGHT]);
        atomic_store_explicit(&ring.taken, i + 1, memory_order_release);
    }
    pthread_join(releaser, NULL);
}

static void choose_allocator(const char *name)
{
    Dl_info info;
    is_weir = strcmp(name, "weir") == 0;
    if (is_weir) {
        take_memory = take_block;
        release = release_block;
    } else if (!dladdr(dlsym(RTLD_DEFAULT, "malloc"), &info) || !strstr(info.dli_fname, name)) {
        errx(1, "malloc does not come from %s", name);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *column;
        size_t bytes;
    } sizes[] = {{"ns_64", 64}, {"ns_1k", 1 << 10}, {"ns_16k", 16 << 10}, {"ns_256k", 256 << 10}};
    void (*run)(size_t) = argc != 4                        ? NULL
                          : strcmp(argv[2], "pair") == 0   ? run_pairs
                          : strcmp(argv[2], "burst") == 0  ? run_bursts
                          : strcmp(argv[2], "across") == 0 ? run_across
                                                           : NULL;
    if (!run)
        errx(2, "usage: allocate weir|LIBRARY pair|burst|across MILLISECONDS");
    choose_allocator(argv[1]);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        size = sizes[i].bytes;
        printf("%s\"%s\": %.2f", i ? ", " : "{", sizes[i].column,
               ns_per_operation(run, strtod(argv[3], NULL)));
    }
    puts("}");
    return 0;
}
