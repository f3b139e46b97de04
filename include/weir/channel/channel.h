/* channel.h: a connection with a pipeline. It lives on one loop, and its handle is counted. */
#ifndef WEIR_CHANNEL_CHANNEL_H
#define WEIR_CHANNEL_CHANNEL_H

#include <weir/base/address.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** Whether a channel stops reading while its own output is over the high mark. */
typedef enum weir_backpressure {
    /** Accepted channels do. Others do not: two peers that both did could deadlock. */
    WEIR_BACKPRESSURE_DEFAULT,
    WEIR_BACKPRESSURE_ON,
    WEIR_BACKPRESSURE_OFF
} weir_backpressure;

typedef struct weir_channel_options {
    size_t struct_size;
    size_t high_water_bytes WEIR_ZERO; /**< Unwritable above this. Default: 64 KiB. */
    size_t low_water_bytes WEIR_ZERO;  /**< Writable again below this. Default: half the high mark. */
    size_t max_output_bytes WEIR_ZERO; /**< A write that finds more queued fails. Default: 64 MiB. */
    /** A decoder that leaves more unconsumed fails. Default: 64 MiB. */
    size_t max_undecoded_bytes WEIR_ZERO;
    /** Output that makes no progress for this long ends the channel, in a close too. Default: 60 s. */
    uint64_t stall_timeout_ms WEIR_ZERO;
    /** How long a close waits for the peer's FIN, once all output is acknowledged. Default: 2 s. */
    uint64_t linger_ms WEIR_ZERO;
    weir_pool *pool WEIR_ZERO; /**< Retained. Default: the loop's. */
    weir_backpressure backpressure WEIR_ZERO;
    bool manual_flush WEIR_ZERO; /**< Writes wait for a flush, a shutdown or a close, as in Netty. */
    /** In its group's drain it is told only once accepted work has ended, as a database's client should be.
     */
    bool outlasts_drain WEIR_ZERO;
    /** A Unix socket then carries weir_descriptor_type too. It counts only as the channel opens. */
    bool passes_descriptors WEIR_ZERO;
    bool reserved[1] WEIR_ZERO;
    /**
     * A connection that holds more, with all its streams, is aborted with WEIR_ESHED. Buffers count by their
     * capacity, which may be twice their contents. Default: none.
     */
    size_t max_memory_bytes WEIR_ZERO;
    /**
     * TCP takes no more output while this much of it is yet to be sent for the first time, so the rest waits
     * where weir_newest can replace it. 1 is the least. Default: as much as the kernel's buffer holds.
     */
    size_t max_unsent_bytes WEIR_ZERO;
} weir_channel_options;
WEIR_ENDS_WITH(weir_channel_options, max_unsent_bytes);
#define WEIR_CHANNEL(...) WEIR_OPTIONS(weir_channel_options, __VA_ARGS__)

/* These work from any thread, in order per thread, even once the channel has closed and its loop has gone. */

/** Keeps the handle valid, though not the channel open, until a matching release, which ignores NULL. */
weir_channel *weir_channel_retain(weir_channel *channel);
void weir_channel_release(weir_channel *channel);

/** A number above 0 that no other channel of this process ever has. */
uint64_t weir_channel_id(const weir_channel *channel);

/** Ownership: valid as long as the handle. */
weir_loop *weir_channel_loop(const weir_channel *channel);

/** Whether it still takes writes: it is not closed, and no close has been asked for. A task that was posted
 * before a close finds it open. */
bool weir_channel_is_open(const weir_channel *channel);

/** Whether it is open, and its output is within the water marks. */
bool weir_channel_is_writable(const weir_channel *channel);

/** The output that waits: queued for the socket, held by handlers, or on its way from other threads. */
size_t weir_channel_pending_bytes(const weir_channel *channel);

/** The error that ended the channel, or is ending it; or 0. It is not 0 if output was left undelivered. */
int weir_channel_close_reason(const weir_channel *channel);

/**
 * As weir_ctx_write, from the tail. From another thread `msg` is kept (see weir_msg_keep), counts toward the
 * water marks and the limit before this returns, and a handler's error becomes an error event. Until
 * the loop takes it, it counts as 32 bytes at least.
 */
int weir_channel_write(weir_channel *channel, weir_msg msg);

/** As the context's calls, from the tail. Text is formatted in the default pool. */
int weir_channel_write_data(weir_channel *channel, const void *data, size_t len);
int weir_channel_write_text(weir_channel *channel, const char *text);
int weir_channel_printf(weir_channel *channel, const char *format, ...) WEIR_PRINTF(2, 3);

/** As weir_ctx_mark, from the tail. `callback` runs on the channel's loop. */
int weir_channel_mark(weir_channel *channel, weir_callback *callback, void *arg);

/** As the context's calls, from the tail. They return 0, WEIR_ECLOSED, WEIR_ENOMEM or a handler's error. */
int weir_channel_flush(weir_channel *channel);
int weir_channel_shutdown(weir_channel *channel);

/**
 * As weir_ctx_close, from the tail. It takes effect after the writes, broadcasts and tasks that this thread
 * has had accepted, and allocates nothing. Returns 0, or WEIR_ECLOSED if not the first.
 */
int weir_channel_close(weir_channel *channel);

/** Drops queued output and resets the connection, past every handler. A `reason` of 0 is -ECONNABORTED. */
void weir_channel_abort(weir_channel *channel, int reason);

/** `status` is 0, or WEIR_ECLOSED if the channel closed before the task's turn. */
typedef void weir_channel_task(weir_channel *channel, void *arg, int status);

/** Runs `task` on the channel's loop. Returns 0, WEIR_ECLOSED, or what weir_loop_post does. */
int weir_channel_post(weir_channel *channel, weir_channel_task *task, void *arg);

/* The rest are for the channel's loop. */

/** Fires `event` from the head. Returns 0, WEIR_ECLOSED or WEIR_ETHREAD. */
int weir_channel_fire_event(weir_channel *channel, weir_msg event);

/**
 * Pauses `source` whenever `sink` is unwritable, in place of its pause on its own output, until either
 * closes. A source has one sink; NULL undoes it.
 *
 * Returns: 0, WEIR_EINVAL if they are on different loops, WEIR_ECLOSED, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_channel_pace(weir_channel *source, weir_channel *sink);

/** Replaces the channel's options, all but its pool. Returns 0, WEIR_EINVAL, WEIR_ECLOSED, WEIR_ENOMEM or
 * WEIR_ETHREAD. */
int weir_channel_configure(weir_channel *channel, const weir_channel_options *options, weir_error *error);

/** The bytes the peer has acknowledged. It asks the kernel, so it shows even a slow reader's progress. */
uint64_t weir_channel_delivered_bytes(weir_channel *channel);

/** They work up to and including `inactive`. Return 0, WEIR_ECLOSED, WEIR_ENOTSUP or the kernel's error. */
int weir_channel_local_address(weir_channel *channel, weir_address *address);
int weir_channel_peer_address(weir_channel *channel, weir_address *address);

/** Sets what those two report, as a PROXY header does. NULL leaves one as it is. Returns 0 or WEIR_ENOMEM. */
int weir_channel_set_addresses(weir_channel *channel, const weir_address *local, const weir_address *peer);

/** As setsockopt and getsockopt. Return 0, WEIR_ECLOSED, WEIR_ENOTSUP or the kernel's error. */
int weir_channel_set_socket_option(weir_channel *channel, int level, int name, const void *value,
                                   size_t size);
int weir_channel_get_socket_option(weir_channel *channel, int level, int name, void *value, size_t *size);

/** Appends lines that describe the pipeline and its queues. Returns 0, WEIR_ETHREAD or the buffer's error. */
int weir_channel_dump(weir_channel *channel, weir_buf *text);

/** `channel` is borrowed. Any result but 0 ends the walk. */
typedef int weir_channel_visitor(weir_channel *channel, void *arg);

/**
 * Calls `visit` for each channel that the loop has now, in no set order: connections, their streams,
 * listeners, and those that are closing. It may open and close channels. The loop does nothing else
 * meanwhile.
 *
 * Returns: 0, the first other result of `visit`, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_loop_walk_channels(weir_loop *loop, weir_channel_visitor *visit, void *arg);

WEIR_END_DECLS
#endif
