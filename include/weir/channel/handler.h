/* handler.h: a handler, which is a constant table of hooks, and a stage, which is one ready to be added.
 *
 * Inbound events go from the head (the socket) to the tail, and outbound operations from the tail to the
 * head. A NULL hook is skipped. Hooks run on the channel's loop, and need no locks. Any hook may add, remove
 * or replace any handler, or close any channel: weir marks now and frees later.
 *
 * An inbound hook's error becomes an error event, which starts at that same handler. An outbound hook's error
 * returns to its caller. Return weir_ctx_fail(...) to give either some words. */
#ifndef WEIR_CHANNEL_HANDLER_H
#define WEIR_CHANNEL_HANDLER_H

#include <weir/buffer/buf.h>
#include <weir/channel/message.h>
#include <weir/loop/executor.h>

WEIR_BEGIN_DECLS

typedef struct weir_channel weir_channel;

/** One handler's place in one pipeline. It is valid from `added` to the end of `removed`. */
typedef struct weir_ctx weir_ctx;

/**
 * An `active` hook returns this to keep later handlers waiting until it calls weir_ctx_fire_active. If the
 * handler has no `read` or `decode`, reading is paused meanwhile.
 */
#define WEIR_PENDING 1

typedef struct weir_handler {
    size_t struct_size;
    const char *name WEIR_ZERO;
    /** Zeroed, fully aligned bytes for each channel: see weir_ctx_state. */
    size_t state_size WEIR_ZERO;

    /* Notices. Each reaches every handler by itself. */

    /** Runs in the call that adds the handler. If it fails, so does that call, and `removed` never runs. */
    int (*added)(weir_ctx *ctx) WEIR_ZERO;
    /**
     * The channel is ready for use: connected, and past the handshake of every earlier handler. It comes
     * once, before any read. A handler that is added later gets it inside the call that adds it.
     */
    int (*active)(weir_ctx *ctx) WEIR_ZERO;
    /** A burst of reads is over. */
    int (*read_complete)(weir_ctx *ctx) WEIR_ZERO;
    /** weir_channel_is_writable has changed, perhaps more than once. */
    int (*writability)(weir_ctx *ctx) WEIR_ZERO;
    /** The last pause after this handler has ended: pass on what was kept back. See weir_ctx_is_paused. */
    int (*resume)(weir_ctx *ctx) WEIR_ZERO;
    /** This handler's timer has fired. See weir_ctx_start_timer. */
    int (*timer)(weir_ctx *ctx) WEIR_ZERO;
    /** The channel has closed. It comes only if `active` did. See weir_channel_close_reason. */
    void (*inactive)(weir_ctx *ctx) WEIR_ZERO;
    /** The last hook, once the stack has unwound. On closing, it goes from the last handler to the first. */
    void (*removed)(weir_ctx *ctx) WEIR_ZERO;

    /* Inbound events. Each stops at a handler with its hook, unless that passes it on by weir_ctx_fire_*. */

    int (*read)(weir_ctx *ctx, weir_msg msg) WEIR_ZERO;
    /**
     * In place of `read`, makes the handler a decoder. Consume from the front of `input`, then fire what that
     * made, one message to a call; or consume nothing, to wait for more. weir gathers the bytes, calls again
     * while there is progress and no pause, and hands the rest on if the handler is removed. After an error,
     * all input is discarded: use weir_ctx_report for one that can be survived. Other types pass by.
     */
    int (*decode)(weir_ctx *ctx, weir_bytes *input) WEIR_ZERO;
    /**
     * Sees what `decode` left, if anything, at the end of input and before `input_end`. If it consumes only
     * a part, it is called again.
     */
    int (*decode_last)(weir_ctx *ctx, weir_bytes *input) WEIR_ZERO;
    /** The peer will send no more. Waits behind kept input and every pause. The tail closes the channel. */
    int (*input_end)(weir_ctx *ctx) WEIR_ZERO;
    /** Any other news. Pass on the types that you do not know. */
    int (*event)(weir_ctx *ctx, weir_msg event) WEIR_ZERO;
    /** The tail logs an error and closes a stream. An error this hook returns goes to the next handler. */
    int (*error)(weir_ctx *ctx, const weir_error *error) WEIR_ZERO;

    /* Outbound operations. Each stops at a handler with its hook, unless that passes it on by weir_ctx_*. */

    /** Pass on the types that you do not know, in their turn: markers are among them. */
    int (*write)(weir_ctx *ctx, weir_msg msg) WEIR_ZERO;
    int (*flush)(weir_ctx *ctx) WEIR_ZERO;
    int (*shutdown)(weir_ctx *ctx) WEIR_ZERO;
    /** It may come more than once. If it fails, the channel is aborted. */
    int (*close)(weir_ctx *ctx) WEIR_ZERO;

    /** Appends a few words on the handler's state for weir_channel_dump, and changes nothing. It returns 0 or
     * the buffer's error. A handler on an executor is not asked. */
    int (*describe)(weir_ctx *ctx, weir_buf *text) WEIR_ZERO;
} weir_handler;
WEIR_ENDS_WITH(weir_handler, describe);
#define WEIR_HANDLER(...) WEIR_TABLE(weir_handler, __VA_ARGS__)

/** A handler with its argument, as a pipeline takes it. Stock handlers are functions that return one. Any
 * thread may call those, and they cannot fail: the options are checked when the stage is added. */
typedef struct weir_stage {
    const weir_handler *handler;
    const void *arg;
    const char *name;
    weir_executor *executor;
} weir_stage;

/** `arg` is what weir_ctx_arg will give. `handler` must outlive the channel. Thread: any. */
WEIR_STATIC inline weir_stage weir_stage_of(const weir_handler *handler, const void *arg)
{
    weir_stage stage = {handler, arg, NULL, NULL};
    return stage;
}

/** Gives the stage a name, which is copied when it is added, and must be unique in its pipeline. */
WEIR_STATIC inline weir_stage weir_stage_named(const char *name, weir_stage stage)
{
    stage.name = name;
    return stage;
}

/**
 * Runs all the stage's hooks on `executor`, one at a time and in order, so that they may block. Its argument
 * must outlive the channel, since even `added` runs later. See docs/blocking.md.
 */
WEIR_STATIC inline weir_stage weir_stage_on(weir_executor *executor, weir_stage stage)
{
    stage.executor = executor;
    return stage;
}

/** Builds a new pipeline, on its loop, before `active`. An error is logged, and aborts the channel. */
typedef int weir_setup(weir_channel *channel, void *arg);

/** The event (with a NULL value) that asks a channel to finish and close. The tail closes once no handler
 * pauses. */
extern const weir_msg_type weir_drain_event;

WEIR_END_DECLS
#endif
