/* pipeline.h: adds, finds and removes a channel's handlers, at any time, even in the middle of an event.
 *
 * Thread:  the channel's loop.
 * Returns: the calls that add return 0, the error of the `added` hook (whose words show if a hook or a setup
 *          function returns it), WEIR_EEXIST for a name that is taken, WEIR_EINVAL, WEIR_ECLOSED, WEIR_ENOMEM
 *          or WEIR_ETHREAD. */
#ifndef WEIR_CHANNEL_PIPELINE_H
#define WEIR_CHANNEL_PIPELINE_H

#include <weir/channel/handler.h>
#ifdef __cplusplus
#include <initializer_list>
#endif

WEIR_BEGIN_DECLS

/** Adds stages at the tail, in order, and stops at the first that fails. `active` comes after the last. */
int weir_pipeline_add_all(weir_channel *channel, const weir_stage *stages, size_t count);

/* clang-format off */
/** weir_pipeline_add(channel, stage, ...) is weir_pipeline_add_all on a list. */
#ifdef __cplusplus
#define weir_pipeline_add(channel, ...) \
    [](weir_channel *to_, std::initializer_list<weir_stage> all_) { \
        return weir_pipeline_add_all(to_, all_.begin(), all_.size()); }(channel, {__VA_ARGS__})
#else
#define weir_pipeline_add(channel, ...) \
    weir_pipeline_add_all(channel, (const weir_stage[]){__VA_ARGS__}, \
                          sizeof((const weir_stage[]){__VA_ARGS__}) / sizeof(weir_stage))
#endif
/* clang-format on */

/**
 * Extends a pipeline as a server builds one: runs `setup`, then adds `handler`. Both get `arg`, and either
 * may be NULL. A failure leaves the channel open. Its words go to `error`; if that is NULL, they show when a
 * hook returns the code.
 *
 * Returns also: the error of `setup`.
 */
int weir_pipeline_build(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg,
                        weir_error *error);

int weir_pipeline_add_first(weir_channel *channel, weir_stage stage);
int weir_pipeline_add_before(weir_ctx *ctx, weir_stage stage);
int weir_pipeline_add_after(weir_ctx *ctx, weir_stage stage);

/** Puts `stage` in the place of `ctx`, and gives it whatever `ctx` still passes on, in either direction. */
int weir_pipeline_replace(weir_ctx *ctx, weir_stage stage);

/**
 * Takes a handler out at once. It can still pass on the event at hand; `removed` runs later, from the loop.
 * A decoder's unread bytes go to the next handler, ahead of later input.
 *
 * Returns: 0, WEIR_ENOENT if it is NULL or out already, WEIR_EINVAL for a carrier, or WEIR_ETHREAD.
 */
int weir_pipeline_remove(weir_ctx *ctx);

/**
 * The first handler of that name (see weir_ctx_name), or that table; or NULL. For a handler on an executor,
 * the context marks its place, to add beside, replace or remove; its state and argument are not the
 * handler's.
 *
 * Ownership: the pipeline's.
 */
weir_ctx *weir_pipeline_find(weir_channel *channel, const char *name);
weir_ctx *weir_pipeline_find_handler(weir_channel *channel, const weir_handler *handler);

/** The state of that table's first handler; or NULL if there is none, or it runs on an executor, whose state
 * it is. Ownership: the handler's. */
void *weir_pipeline_find_state(weir_channel *channel, const weir_handler *handler);

/** The bytes that decoders have been given but not consumed. STARTTLS refuses to begin unless it is 0. */
size_t weir_pipeline_undecoded_bytes(weir_channel *channel);

/** What weir_initializer runs. */
typedef struct weir_initializer_options {
    size_t struct_size;
    weir_setup *setup WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_initializer_options;
WEIR_ENDS_WITH(weir_initializer_options, arg);
#define WEIR_INITIALIZER(...) WEIR_OPTIONS(weir_initializer_options, __VA_ARGS__)

/** A stage that runs `setup` once earlier handlers have finished their handshakes, and removes itself. */
weir_stage weir_initializer(const weir_initializer_options *options);

WEIR_END_DECLS
#endif
