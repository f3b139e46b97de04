/* newest.h: for snapshots, prices and the like, of which a slow peer wants only the latest. */
#ifndef WEIR_HANDLER_NEWEST_H
#define WEIR_HANDLER_NEWEST_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_newest_options {
    size_t struct_size;
    /**
     * Returns whether `msg` may be replaced, and sets `*key`, which starts as 0, to what it is about.
     * Default: any message replaces any other.
     */
    bool (*key)(weir_msg msg, uint64_t *key, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_newest_options;
WEIR_ENDS_WITH(weir_newest_options, arg);
#define WEIR_NEWEST(...) WEIR_OPTIONS(weir_newest_options, __VA_ARGS__)

/**
 * Keeps a write back while earlier output has yet to leave, and drops it if a newer one with its key comes
 * meanwhile. What is not dropped keeps its order. Put it after the encoders, where a write is a whole
 * message, and set the channel's `max_unsent_bytes`, or the kernel will queue what this stage could have
 * dropped. Removing it while it holds messages aborts the channel.
 *
 * Errors: a write that must wait returns what weir_msg_keep does.
 */
weir_stage weir_newest(const weir_newest_options *options);

WEIR_END_DECLS
#endif
