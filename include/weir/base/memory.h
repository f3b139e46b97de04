/* memory.h: the heap that weir's objects come from, which a program may replace. */
#ifndef WEIR_BASE_MEMORY_H
#define WEIR_BASE_MEMORY_H

#include <weir/base/api.h>

WEIR_BEGIN_DECLS

/** Acts as realloc, except that a `size` of 0 frees `memory`. It may run on several threads at once. */
typedef void *weir_allocator(void *arg, void *memory, size_t size);

/**
 * Replaces the heap; NULL restores libc's. Pools map their own memory, unless they are `unpooled`.
 *
 * Ownership: `arg` must last until the process exits, since a few caches do.
 * Thread:    any, before weir is first used.
 */
void weir_set_allocator(weir_allocator *allocator, void *arg);

/** As malloc, calloc, realloc, strdup and free, on weir's heap. NULL means no memory. Thread: any. */
void *weir_malloc(size_t size);
void *weir_calloc(size_t count, size_t size);
void *weir_realloc(void *memory, size_t size);
char *weir_strdup(const char *text);
void weir_free(void *memory);

WEIR_END_DECLS
#endif
