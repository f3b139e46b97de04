/* util.h: small macros for the core and the modules alike. */
#ifndef SUPPORT_UTIL_H
#define SUPPORT_UTIL_H

#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> /* MIN, MAX */

#define CONTAINER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Keeps a rare path out of its caller, which then needs no stack frame for it. */
#define NOINLINE __attribute__((noinline))
/* The same for a path so rare, such as an error's, that it may also be made small rather than fast. */
#define COLD __attribute__((cold, noinline))

#define NS_PER_MS UINT64_C(1000000)
#define NEVER UINT64_MAX

/* The time `delay_ms` after `now_ns`, or NEVER if that is beyond the clock. */
static inline uint64_t deadline_after(uint64_t now_ns, uint64_t delay_ms)
{
    return delay_ms >= (NEVER - now_ns) / NS_PER_MS ? NEVER : now_ns + delay_ms * NS_PER_MS;
}

#endif
