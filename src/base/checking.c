/* checking.c: see checking.h. Its memory bypasses weir_malloc, so that checking does not change what a
 * program's allocator sees. */
#include "base/checking.h"

#include "support/tsan.h"
#include "support/util.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/log.h>

enum { KEPT_RECORDS = 4096, KEPT_BUFFERS = 64, LARGEST_KEPT_BUFFER = 256 << 10 };

/* NULL unless the program has AddressSanitizer, whether or not weir was built with it. NOLINTNEXTLINE */
extern void __asan_poison_memory_region(const volatile void *memory, size_t size)
    __attribute__((weak, visibility("default")));

bool checking_is_on, checking_spends_blocks;
static bool has_tool;

static _Thread_local void (*current_listener)(void *arg, const weir_error *mistake);
static _Thread_local void *listener_arg;

static void look(void)
{
    const char *asked = secure_getenv("WEIR_CHECK"), *preloaded = getenv("LD_PRELOAD");
    bool has_asan = __asan_poison_memory_region;
    checking_is_on = asked && *asked ? strcmp(asked, "0") != 0 : has_asan;
    has_tool = has_asan || TSAN_NEEDS_HELP || (preloaded && strstr(preloaded, "vgpreload_memcheck"));
    checking_spends_blocks = checking_is_on || has_tool;
}

bool checking_look(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look);
    return checking_spends_blocks;
}

void checking_forbid(void *memory, size_t size)
{
    memset(memory, CHECKING_POISON, size);
    if (__asan_poison_memory_region)
        __asan_poison_memory_region(memory, size);
}

/* Frees the oldest of `ring` to make room. */
static void keep_in(void *_Atomic *ring, size_t size, atomic_size_t *count, void *memory)
{
    void *oldest =
        atomic_exchange(&ring[atomic_fetch_add_explicit(count, 1, memory_order_relaxed) % size], memory);
    free(oldest);
}

void checking_free_bytes(void *memory, size_t size)
{
    static void *_Atomic ring[KEPT_BUFFERS];
    static atomic_size_t count;
    /* A tool reports the use of freed memory by itself, and with the place where it was freed. */
    if (has_tool || size > LARGEST_KEPT_BUFFER) {
        free(memory);
        return;
    }
    checking_forbid(memory, size);
    keep_in(ring, KEPT_BUFFERS, &count, memory);
}

void checking_free_later(void *memory)
{
    static void *_Atomic ring[KEPT_RECORDS];
    static atomic_size_t count;
    keep_in(ring, KEPT_RECORDS, &count, memory);
}

void checking_report(const weir_error *mistake)
{
    weir_log_limited(WEIR_LOG_ERROR, "%s", mistake->message);
    if (current_listener)
        current_listener(listener_arg, mistake);
}

void checking_listen(void (*listener)(void *arg, const weir_error *mistake), void *arg)
{
    current_listener = listener;
    listener_arg = arg;
}
