/* embedded.h: a channel for testing handlers, with no socket, no thread and a virtual clock.
 *
 * Thread: the one that made it, which counts as the channel's loop. Each call here first lets the loop do all
 * that is due, so the effects of other weir calls on the channel show at once. */
#ifndef WEIR_CHANNEL_EMBEDDED_H
#define WEIR_CHANNEL_EMBEDDED_H

#include <weir/buffer/buf.h>
#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_embedded weir_embedded;

typedef struct weir_embedded_options {
    size_t struct_size;
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    void *arg WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
    /** One whose loop and clock it shares, as a room's members do. Either may be freed first. Default: none.
     */
    weir_embedded *beside WEIR_ZERO;
} weir_embedded_options;
WEIR_ENDS_WITH(weir_embedded_options, beside);
#define WEIR_EMBEDDED(...) WEIR_OPTIONS(weir_embedded_options, __VA_ARGS__)

/**
 * Makes an active channel. Reads, events and errors that reach its tail are kept, and an error does not close
 * it.
 *
 * Ownership: free it with weir_embedded_free, which aborts the channel if it is open, and ignores NULL.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or the error of `setup` or `handler`.
 */
int weir_embedded_new(const weir_embedded_options *options, weir_embedded **embedded, weir_error *error);
void weir_embedded_free(weir_embedded *embedded);

/** Ownership: valid until the embedded channel is freed. */
weir_channel *weir_embedded_channel(weir_embedded *embedded);

/** Feeds one read in at the head; it waits there during a pause. Returns 0, WEIR_ECLOSED, or weir_msg_keep's
 * error. */
int weir_embedded_feed(weir_embedded *embedded, weir_msg msg);
int weir_embedded_feed_data(weir_embedded *embedded, const void *data, size_t len);

/** Ends the input, as a peer's FIN does. */
void weir_embedded_end_input(weir_embedded *embedded);

/** Moves the clock on, and fires timers as it passes them. With 0, it only does what is due. */
void weir_embedded_advance(weir_embedded *embedded, uint64_t ms);

/**
 * Take the oldest read or event that reached the tail, or write that was flushed to the head. A write counts
 * toward the water marks, and holds back markers, until it is taken.
 *
 * Ownership: release the message with weir_msg_release.
 * Returns:   false if there is none.
 */
bool weir_embedded_take_read(weir_embedded *embedded, weir_msg *kept);
bool weir_embedded_take_event(weir_embedded *embedded, weir_msg *kept);
bool weir_embedded_take_write(weir_embedded *embedded, weir_msg *kept);

/** Takes all flushed writes, and appends their bytes to `output`. Returns 0, WEIR_ETYPE, or the buffer's
 * error. */
int weir_embedded_take_output(weir_embedded *embedded, weir_buf *output);

/** Takes the oldest error that reached the tail. Returns its code, or 0 if there is none. */
int weir_embedded_take_error(weir_embedded *embedded, weir_error *error);

/** Whether a shutdown or a close has reached the head. */
bool weir_embedded_output_ended(weir_embedded *embedded);

WEIR_END_DECLS
#endif
