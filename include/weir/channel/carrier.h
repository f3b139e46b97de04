/* carrier.h: a channel without a socket, such as an HTTP/2 stream. Its first handler, the carrier, stands in.
 *
 * The carrier feeds the channel with weir_carrier_feed, stops its own source while weir_ctx_is_paused, and
 * starts that again in `resume`. It takes `write`, `flush` and `shutdown`, and sets writability with
 * weir_ctx_set_held. It passes `close` on when it has finished, which closes the channel at once. It learns
 * of the end, aborts too, in `inactive`, before the other handlers do, and in `removed`, after they have
 * gone. See docs/carriers.md. */
#ifndef WEIR_CHANNEL_CARRIER_H
#define WEIR_CHANNEL_CARRIER_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_carrier_options {
    size_t struct_size;
    const weir_handler *handler WEIR_ZERO; /**< The carrier. Its `active` hook never runs. */
    void *arg WEIR_ZERO;                   /**< For the carrier. */
    /** Retained. It lends its addresses, attributes and options, and gets weir_drain_event in the child's
     * place. */
    weir_channel *parent WEIR_ZERO;
    /** With backpressure on, the carrier's held bytes pause it. */
    const weir_channel_options *channel WEIR_ZERO;
    bool outlasts_drain WEIR_ZERO; /**< As in `channel`, which costs an allocation that this does not. */
    bool reserved[7] WEIR_ZERO;
} weir_carrier_options;
WEIR_ENDS_WITH(weir_carrier_options, reserved);
#define WEIR_CARRIER(...) WEIR_OPTIONS(weir_carrier_options, __VA_ARGS__)

/**
 * Opens a channel whose only handler is the carrier. Add the rest, then call weir_ctx_fire_active(*carrier).
 * It gets weir_drain_event when the loop stops, like any other. To hear of that alone, use
 * weir_loop_on_drain.
 *
 * Ownership: the loop owns the channel until it closes.
 * Thread:    the loop's.
 * Returns:   0, WEIR_ECLOSED if there is no open parent and a drain has reached WEIR_DRAIN_CLOSING,
 *            WEIR_EINVAL, WEIR_ENOMEM, WEIR_ETHREAD, or the error of the carrier's `added`.
 */
int weir_channel_open(weir_loop *loop, const weir_carrier_options *options, weir_ctx **carrier,
                      weir_error *error);

/**
 * Builds the rest of the pipeline as a server would, with `setup` and then `handler`, either of which may be
 * NULL, and makes the channel active. A failure aborts it, and is logged unless there is an `error` to fill.
 *
 * Thread:  the channel's loop.
 * Returns: 0, or the error of `setup` or `handler`.
 */
int weir_carrier_start(weir_ctx *carrier, weir_setup *setup, const weir_handler *handler, void *arg,
                       weir_error *error);

/**
 * Fires `msg` as a read. During a pause it is kept instead, and fired in its turn when the pause ends, before
 * the carrier's `resume` hook. Nothing limits what is kept, so the carrier must stop its source. A channel
 * that is closing drops it. End each burst with weir_ctx_fire_read_complete.
 *
 * Ownership: `msg` is borrowed.
 * Thread:    the channel's loop.
 * Returns:   0, WEIR_ECLOSED after weir_carrier_end_input, or the error of weir_msg_keep.
 */
int weir_carrier_feed(weir_ctx *carrier, weir_msg msg);

/** Fires the end of input, behind all that was fed. Later calls do nothing. Thread: the channel's loop. */
void weir_carrier_end_input(weir_ctx *carrier);

/** Whether the end of input has been fired, and waits behind a pause, a decoder or an executor. A carrier
 * that closes by itself must not yet. An executor's end runs no `resume` hook. Thread: the channel's loop. */
bool weir_carrier_end_is_held(const weir_ctx *carrier);

/**
 * Runs `hook` once the stack has unwound, paused or not, unless the channel has closed by then. Its error
 * becomes an error event. A carrier has one such call waiting, so asking again replaces it. It allocates
 * nothing, and leaves the carrier's timer alone.
 *
 * Thread: the channel's loop.
 */
void weir_carrier_defer(weir_ctx *carrier, int (*hook)(weir_ctx *carrier));

/**
 * Readies a channel to carry many children: whatever its options say, it flushes by itself and never pauses
 * on its own output, so that one child's backlog does not hold up the input of the others. The children still
 * inherit those options. The caller must then limit what a peer can make it write. Thread: its loop's.
 */
void weir_channel_multiplex(weir_channel *channel);

/**
 * For a carrier that has no socket under it and hears the peer's acknowledgements itself, as QUIC's does: how
 * much of its children's output is on its way. A fall counts as progress for weir_peer_wait_check, so say it
 * between taking acknowledgements and sending more. Thread: the channel's loop.
 */
void weir_carrier_set_unacknowledged(weir_ctx *carrier, size_t bytes);

/** The channel's parent, or NULL. Ownership: borrowed, until the channel's handlers are removed. Thread: its
 * loop's. */
weir_channel *weir_channel_parent(const weir_channel *channel);

/** The type of the message that weir_ctx_mark sends. Its callback is due once nobody keeps it. */
extern const weir_msg_type weir_marker_type;

/** For a carrier: records that all before `marker` has left. Otherwise its callback gets an error. Thread:
 * its loop's. */
void weir_marker_reached(weir_msg marker);

WEIR_END_DECLS
#endif
