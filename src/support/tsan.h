/* tsan.h: tells a program's ThreadSanitizer of the order that weir's atomics make, which it cannot see in a
 * library that was built without it.
 *
 * The build includes this first in every source of every library, so the usual calls of <stdatomic.h> need
 * nothing more. Other accesses that hand memory between threads, such as a plain read of an atomic or an
 * explicit order, call tsan_release before and tsan_acquire after. */
#ifndef SUPPORT_TSAN_H
#define SUPPORT_TSAN_H

#include <stdatomic.h>

/* NULL unless the program has ThreadSanitizer. NOLINTBEGIN: the names are its own. */
extern void __tsan_acquire(void *address) __attribute__((weak, visibility("default")));
extern void __tsan_release(void *address) __attribute__((weak, visibility("default")));
/* NOLINTEND */

/* A library that has it too needs no help, and the help could hide a wrong order there. */
#if defined(__SANITIZE_THREAD__)
#define TSAN_NEEDS_HELP 0
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TSAN_NEEDS_HELP 0
#endif
#endif
#ifndef TSAN_NEEDS_HELP
#define TSAN_NEEDS_HELP __builtin_expect(__tsan_acquire != 0, 0)
#endif

static inline void tsan_release(const volatile void *object)
{
    if (TSAN_NEEDS_HELP)
        __tsan_release((void *)object);
}

static inline void tsan_acquire(const volatile void *object)
{
    if (TSAN_NEEDS_HELP)
        __tsan_acquire((void *)object);
}

/* Calls `operation` with `object` and the rest. If it `orders` other accesses, ThreadSanitizer is told. */
#define TSAN_AROUND(orders, operation, object, ...)                                                          \
    __extension__({                                                                                          \
        __auto_type tsan_object = (object);                                                                  \
        const int tsan_tells = (orders) && TSAN_NEEDS_HELP;                                                  \
        if (tsan_tells)                                                                                      \
            __tsan_release((void *)tsan_object);                                                             \
        __auto_type tsan_result = operation(tsan_object, __VA_ARGS__);                                       \
        if (tsan_tells)                                                                                      \
            __tsan_acquire((void *)tsan_object);                                                             \
        tsan_result;                                                                                         \
    })

#ifdef __clang__
#define TSAN_PLAIN_FETCH_SUB __c11_atomic_fetch_sub
#else
#define TSAN_PLAIN_FETCH_SUB __atomic_fetch_sub
#endif

#undef atomic_fetch_sub_explicit
#undef atomic_fetch_sub
#undef atomic_fetch_add
#undef atomic_fetch_or
#undef atomic_fetch_and
#undef atomic_exchange
#undef atomic_compare_exchange_strong
#undef atomic_compare_exchange_weak
#undef atomic_load
#undef atomic_store

#define atomic_fetch_sub_explicit(object, value, order)                                                      \
    TSAN_AROUND((order) != memory_order_relaxed, TSAN_PLAIN_FETCH_SUB, object, value, order)
#define atomic_fetch_sub(object, value) atomic_fetch_sub_explicit(object, value, memory_order_seq_cst)
#define atomic_fetch_add(object, value)                                                                      \
    TSAN_AROUND(1, atomic_fetch_add_explicit, object, value, memory_order_seq_cst)
#define atomic_fetch_or(object, value)                                                                       \
    TSAN_AROUND(1, atomic_fetch_or_explicit, object, value, memory_order_seq_cst)
#define atomic_fetch_and(object, value)                                                                      \
    TSAN_AROUND(1, atomic_fetch_and_explicit, object, value, memory_order_seq_cst)
#define atomic_exchange(object, value)                                                                       \
    TSAN_AROUND(1, atomic_exchange_explicit, object, value, memory_order_seq_cst)
#define atomic_compare_exchange_strong(object, expected, value)                                              \
    TSAN_AROUND(1, atomic_compare_exchange_strong_explicit, object, expected, value, memory_order_seq_cst,   \
                memory_order_seq_cst)
#define atomic_compare_exchange_weak(object, expected, value)                                                \
    TSAN_AROUND(1, atomic_compare_exchange_weak_explicit, object, expected, value, memory_order_seq_cst,     \
                memory_order_seq_cst)

#define atomic_load(object)                                                                                  \
    __extension__({                                                                                          \
        __auto_type tsan_source = (object);                                                                  \
        __auto_type tsan_loaded = atomic_load_explicit(tsan_source, memory_order_seq_cst);                   \
        tsan_acquire(tsan_source);                                                                           \
        tsan_loaded;                                                                                         \
    })
#define atomic_store(object, value)                                                                          \
    __extension__({                                                                                          \
        __auto_type tsan_target = (object);                                                                  \
        tsan_release(tsan_target);                                                                           \
        atomic_store_explicit(tsan_target, value, memory_order_seq_cst);                                     \
    })

#endif
