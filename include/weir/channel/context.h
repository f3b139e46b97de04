/* context.h: what a handler does from its place in the pipeline.
 *
 * Thread: every call here is for the thread that runs the handler's hooks. Messages are borrowed. */
#ifndef WEIR_CHANNEL_CONTEXT_H
#define WEIR_CHANNEL_CONTEXT_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** The handler's `state_size` bytes, and its stage's argument. */
void *weir_ctx_state(weir_ctx *ctx);
void *weir_ctx_arg(const weir_ctx *ctx);

/** For `added` to take the stage's argument as options, by weir_options_copy. Returns 0, or WEIR_EINVAL in
 * words. */
int weir_ctx_copy_options(weir_ctx *ctx, void *copy, size_t size);

/** Ownership: all are borrowed. Retain the channel to use it after the handler is removed. */
weir_channel *weir_ctx_channel(const weir_ctx *ctx);
weir_loop *weir_ctx_loop(const weir_ctx *ctx);
weir_pool *weir_ctx_pool(const weir_ctx *ctx);

/** The stage's name, or else the handler's. Ownership: the context's. */
const char *weir_ctx_name(const weir_ctx *ctx);

/* Inbound events start at the next handler. They return 0, so that a hook can end with one: what goes wrong
 * further on becomes an error event there. Once the channel has closed they do nothing. */

int weir_ctx_fire_read(weir_ctx *ctx, weir_msg msg);
int weir_ctx_fire_input_end(weir_ctx *ctx);
int weir_ctx_fire_event(weir_ctx *ctx, weir_msg event);
int weir_ctx_fire_error(weir_ctx *ctx, const weir_error *error);

/** Ends the wait that this handler's `active` began by returning WEIR_PENDING. */
int weir_ctx_fire_active(weir_ctx *ctx);

/** Ends a burst of reads that this handler began by itself. It is not needed in `read` or `resume`. */
int weir_ctx_fire_read_complete(weir_ctx *ctx);

/**
 * Returns `code`, for the hook to return in turn; the error will read "<text>: <weir_strerror(code)>". The
 * words are dropped if the hook fires a message or an event first. A hook that returns the code of a refused
 * write or add passes on its words, unless it has written since.
 */
int weir_ctx_fail(weir_ctx *ctx, int code, const char *format, ...) WEIR_PRINTF(3, 4);

/** The same with plain text, for languages that cannot call a variadic function. */
WEIR_STATIC inline int weir_ctx_fail_text(weir_ctx *ctx, int code, const char *text)
{
    return weir_ctx_fail(ctx, code, "%s", text);
}

/** Fires an error with those words, so that the hook can carry on. Returns 0. */
int weir_ctx_report(weir_ctx *ctx, int code, const char *format, ...) WEIR_PRINTF(3, 4);

/* Outbound operations start at the handler before this one. Each returns 0, a handler's error, or
 * WEIR_ECLOSED. The events that they cause come later, from the loop. */

/**
 * Queues `msg`, which is sent before the loop next waits. Small pieces are copied, and large ones referenced.
 *
 * Returns also: WEIR_ETYPE if a message reaches the head that it cannot send; and, having aborted a stream,
 * WEIR_EOVERFLOW if `max_output_bytes` are queued already, or WEIR_ENOMEM.
 */
int weir_ctx_write(weir_ctx *ctx, weir_msg msg);

/** Writes a copy of some bytes, of a string, or of formatted text, as one message. */
int weir_ctx_write_data(weir_ctx *ctx, const void *data, size_t len);
int weir_ctx_write_text(weir_ctx *ctx, const char *text);
int weir_ctx_printf(weir_ctx *ctx, const char *format, ...) WEIR_PRINTF(2, 3);

/**
 * A short cut for encoders: writes `len` bytes that the caller fills in, before it calls weir again.
 *
 * Returns: where they are; or NULL, having done nothing, unless they can go straight into room that the
 *          socket's queue already has. Write them in the usual way then.
 */
void *weir_ctx_write_in_place(weir_ctx *ctx, size_t len);

/**
 * Sends a marker behind earlier writes. `callback` gets 0 once the kernel has taken them all, the close
 * reason if the channel is aborted, or WEIR_ECANCELED if the marker is dropped or this handler removed. It
 * runs before `removed`, so `arg` may be the context.
 */
int weir_ctx_mark(weir_ctx *ctx, weir_callback *callback, void *arg);

/** Sends what is queued now, rather than before the loop next waits. */
int weir_ctx_flush(weir_ctx *ctx);

/** Sends what is queued and then FIN. Reading goes on. */
int weir_ctx_shutdown(weir_ctx *ctx);

/** Stops reading, sends what is queued and then FIN, and closes. Closing again succeeds. Tasks that this
 * thread gave weir_channel_post go first. */
int weir_ctx_close(weir_ctx *ctx);

/**
 * Says how many bytes of output this handler holds back, so that they count toward writability and the limit.
 * They never pause reading. While it holds any, its own writes are not tested against the limit again.
 */
void weir_ctx_set_held(weir_ctx *ctx, size_t bytes);

/**
 * Stops the socket, every handler before this one, its own `decode`, and the end of input. A handler has one
 * pause, however often it asks; only it can end it, and its removal does.
 */
void weir_ctx_pause(weir_ctx *ctx);
void weir_ctx_resume(weir_ctx *ctx);

/**
 * Whether something after this handler wants no more reads, or the channel is closing. A `read` hook that
 * makes many messages of one asks between them, and keeps the rest for its `resume` hook.
 */
bool weir_ctx_is_paused(const weir_ctx *ctx);

/**
 * Starts or restarts this handler's timer, which runs its `timer` hook once; that may start it again.
 * WEIR_UNLIMITED stops it, as do removal and `inactive`; it runs on while a close sends and lingers. Without
 * the hook, nothing happens.
 */
void weir_ctx_start_timer(weir_ctx *ctx, uint64_t delay_ms);
void weir_ctx_stop_timer(weir_ctx *ctx);

/** Follows blocking work, on the loop. An error that it returns becomes an error event. */
typedef int weir_work_done(weir_ctx *ctx, void *arg, int status);

/**
 * Runs `work` on `executor`, then `done` with its result. Reading is paused meanwhile, so answers keep their
 * order and outlast a half-close. If the handler is removed or the channel closes first, `done` gets
 * WEIR_ECANCELED, once `work` is not running and before `removed`.
 *
 * Ownership: `arg` is theirs from now on, unless this fails.
 * Returns:   0, or what weir_loop_offload does.
 */
int weir_ctx_offload(weir_ctx *ctx, weir_executor *executor, weir_work *work, weir_work_done *done,
                     void *arg);

WEIR_END_DECLS
#endif
