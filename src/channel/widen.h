/* widen.h: a handler's table from an earlier release is shorter than the library's. Its context gets a copy
 * of full length, so that no other code has to ask which hooks a table has room for. */
#ifndef CHANNEL_WIDEN_H
#define CHANNEL_WIDEN_H

#include "support/util.h"

#include <weir/base/memory.h>
#include <weir/channel/handler.h>

struct widened {
    weir_handler table; /* its `struct_size` is 0, which no program's table may have */
    const weir_handler *original;
};

/* Replaces `*handler` by a copy if it is short. Returns 0, WEIR_EINVAL or WEIR_ENOMEM. */
static inline int widen(const weir_handler **handler)
{
    size_t size = (*handler)->struct_size;
    if (LIKELY(size >= sizeof **handler))
        return 0;
    if (size < offsetof(weir_handler, added) || size % sizeof(void *))
        return WEIR_EINVAL;
    struct widened *copy = weir_calloc(1, sizeof *copy);
    if (!copy)
        return WEIR_ENOMEM;
    memcpy(&copy->table, *handler, size);
    copy->table.struct_size = 0;
    copy->original = *handler;
    *handler = &copy->table;
    return 0;
}

/* These take what widen has left. The first gives the table by which the program knows the handler. */

static inline const weir_handler *widened_original(const weir_handler *handler)
{
    return LIKELY(handler->struct_size) ? handler : ((const struct widened *)handler)->original;
}

static inline void widened_free(const weir_handler *handler)
{
    if (UNLIKELY(!handler->struct_size))
        weir_free((void *)(uintptr_t)handler);
}

#endif
