/* channelset.h: a set of channels, on any loops, to find, write to or close together.
 *
 * Members leave when they close. Every call works on any thread, and takes effect in that thread's order. */
#ifndef WEIR_HANDLER_CHANNELSET_H
#define WEIR_HANDLER_CHANNELSET_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_channelset weir_channelset;

/** What a broadcast does to a member that is too far behind. */
typedef enum weir_slow_policy {
    /** Aborts it, with WEIR_ESTALLED. */
    WEIR_SLOW_DROP,
    /** Leaves it out, until it has caught up. */
    WEIR_SLOW_SKIP
} weir_slow_policy;

typedef struct weir_channelset_options {
    size_t struct_size;
    /** A member is slow if more output than this still waits after it has tried to send. Default: 4 MiB. */
    size_t slow_bytes WEIR_ZERO;
    /** A broadcast that finds more on its way to the loops fails. Default: 64 MiB. */
    size_t max_backlog_bytes WEIR_ZERO;
    weir_slow_policy slow WEIR_ZERO;
    bool reserved[4] WEIR_ZERO;
} weir_channelset_options;
WEIR_ENDS_WITH(weir_channelset_options, reserved);
#define WEIR_CHANNELSET(...) WEIR_OPTIONS(weir_channelset_options, __VA_ARGS__)

/**
 * Ownership: free the set with weir_channelset_free, before or after the members' groups. That ignores NULL,
 *            closes no member, and lets earlier broadcasts finish.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_channelset_new(const weir_channelset_options *options, weir_channelset **set, weir_error *error);
void weir_channelset_free(weir_channelset *set);

/** A channel may be in several sets. Returns 0, WEIR_EEXIST, WEIR_ECLOSED, WEIR_ENOMEM or WEIR_EAGAIN. */
int weir_channelset_add(weir_channelset *set, weir_channel *channel);

/** The channel then misses even the broadcasts that are on their way. Returns 0 or WEIR_ENOENT. */
int weir_channelset_remove(weir_channelset *set, weir_channel *channel);

/** The member with that weir_channel_id, or NULL. Ownership: release it with weir_channel_release. */
weir_channel *weir_channelset_find(weir_channelset *set, uint64_t id);

size_t weir_channelset_size(weir_channelset *set);

/**
 * Calls `visit` for each channel that is a member now, in the order of their ids. It runs inside this call,
 * on this thread, and may change the set. A member may have closed or left by the time of its visit. Use
 * weir_channel_post for what needs a member's own loop.
 *
 * Returns: 0; WEIR_ENOMEM, having visited nobody; or the first result of `visit` that is not 0.
 */
int weir_channelset_walk(weir_channelset *set, weir_channel_visitor *visit, void *arg);

/**
 * Writes `msg` to each member but `except`, which may be NULL. The message is kept once, and each other loop
 * gets one task. Members on the calling loop are written to inside the call. A member whose write fails is
 * aborted, since it would otherwise miss the message unawares; each loop logs how many were.
 *
 * Returns: 0; WEIR_EAGAIN if over `max_backlog_bytes` wait, or weir_msg_keep's error, and nobody gets it; or
 *          WEIR_EAGAIN or WEIR_ENOMEM if a loop refused the task, and that loop's members alone miss it.
 */
int weir_channelset_broadcast(weir_channelset *set, weir_msg msg, const weir_channel *except);

/** The broadcasts that some loop has yet to deliver, with their overhead. A fast sender can pause on it. */
size_t weir_channelset_backlog_bytes(const weir_channelset *set);

/** Closes each member, behind earlier broadcasts. Returns 0, WEIR_EAGAIN or WEIR_ENOMEM. */
int weir_channelset_close(weir_channelset *set);

WEIR_END_DECLS
#endif
