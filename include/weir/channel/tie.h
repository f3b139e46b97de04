/* tie.h: ties outside work, such as a request to another server, to the life of a handler.
 *
 * Thread: the channel's loop. */
#ifndef WEIR_CHANNEL_TIE_H
#define WEIR_CHANNEL_TIE_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_tie weir_tie;

/**
 * Has `gone` called with WEIR_ECANCELED when the handler is removed or its channel closes. It runs from the
 * loop and before `removed`, so `arg` may be the context. Unlike weir_ctx_offload, a tie pauses nothing.
 *
 * Ownership: `*tie` is valid until `gone` is called, or until it is undone.
 * Returns:   0, WEIR_ECLOSED if the handler or its channel has gone already, WEIR_EINVAL without `gone`,
 *            WEIR_ENOMEM, or WEIR_ETHREAD, which a handler on an executor always gets.
 */
int weir_ctx_tie(weir_ctx *ctx, weir_callback *gone, void *arg, weir_tie **tie);

/** Frees a tie, so that its `gone` never runs. NULL is ignored. */
void weir_tie_undo(weir_tie *tie);

WEIR_END_DECLS
#endif
