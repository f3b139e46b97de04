/* api.h: the habits that every public header shares.
 *
 * Unless a declaration says otherwise:
 * - Arguments are borrowed for the length of the call. Release what you made or kept, and nothing else.
 * - An int result is 0 or a negative code from error.h, and a call that fails changes nothing.
 * - The object comes first, then inputs, then outputs, then a `weir_error *`, which may be NULL.
 * - A callback about a channel, a message or a peer's answer gets that first, and its `arg` later. Most
 *   others, such as weir_callback, get `arg` first.
 * - `_new` goes with `_free`, or with `_release` if the object is counted. `_retain` returns its argument.
 * - Options are made by their macro, and may be NULL. Zero means the default. */
#ifndef WEIR_BASE_API_H
#define WEIR_BASE_API_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define WEIR_BEGIN_DECLS extern "C" { _Pragma("GCC visibility push(default)")
#define WEIR_END_DECLS _Pragma("GCC visibility pop") }
/** Ends each field of an options struct, so that C++ may leave it out without a warning. */
#define WEIR_ZERO = {}
/** The body of an options macro: a constant whose address may be taken within the statement. */
#define WEIR_OPTIONS(type, ...) static_cast<const type &>(type WEIR_TABLE(type, __VA_ARGS__))
#else
#define WEIR_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define WEIR_END_DECLS _Pragma("GCC visibility pop")
#define WEIR_ZERO
#define WEIR_OPTIONS(type, ...) ((const type)WEIR_TABLE(type, __VA_ARGS__))
#endif
/** The body of a table macro: a braced initialiser, fit for a static constant. */
#define WEIR_TABLE(type, ...) {.struct_size = sizeof(type), __VA_ARGS__}
/* clang-format on */

/** A struct that grows has no tail padding, where a later field would read an old caller's garbage. */
#define WEIR_ENDS_WITH(type, field)                                                                          \
    static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type),                        \
                  #type " has tail padding")

/** Begins an inline function that the library exports as well, for languages that cannot compile a header. */
#define WEIR_STATIC static
/** The same, for one that is fast only once its constant arguments are folded in. */
#define WEIR_INLINE WEIR_STATIC inline __attribute__((always_inline, unused))

#define WEIR_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

/** Switches a limit off. Sizes and counts are size_t, and times uint64_t. */
#define WEIR_UNLIMITED UINT64_MAX

WEIR_BEGIN_DECLS

/**
 * Tells how something ended: `status` is 0 or a negative code, WEIR_ECANCELED if it never took place.
 * A callback that was accepted runs exactly once, and never inside the call that registered it.
 */
typedef void weir_callback(void *arg, int status);

/**
 * Copies options that were made by any release's macro into `copy`, which has `size` bytes. Fields that
 * the caller's release lacks become zero, as does everything if `options` is NULL.
 *
 * Thread:  any.
 * Returns: 0, or WEIR_EINVAL if `options` was not made by its macro, or sets a field beyond `size`.
 */
int weir_options_copy(void *copy, size_t size, const void *options);

WEIR_END_DECLS
#endif
