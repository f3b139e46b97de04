/* ticket.h: lets a handler wait for an answer that any thread may bring, however late. */
#ifndef WEIR_CHANNEL_TICKET_H
#define WEIR_CHANNEL_TICKET_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_ticket weir_ticket;

/** Runs on the loop. `result` is borrowed, and empty if there is none. An error that it returns becomes an
 * error event. */
typedef int weir_ticket_done(weir_ctx *ctx, void *arg, int status, weir_msg result);

/**
 * Pauses reading until the ticket is completed, and then runs `done`. If the handler is removed or its
 * channel closes first, `done` gets WEIR_ECANCELED at once, before `removed`. So `arg` belongs to the loop:
 * give the other thread only the ticket, and a copy of what it needs.
 *
 * Ownership: complete `*ticket` exactly once, even after `done` has been cancelled.
 * Thread:    the channel's loop.
 * Returns:   0, WEIR_ECLOSED if the handler or its channel has gone already, WEIR_EINVAL without `done`,
 *            WEIR_ENOMEM, or WEIR_ETHREAD, which a handler on an executor always gets.
 */
int weir_ctx_ticket(weir_ctx *ctx, weir_ticket_done *done, void *arg, weir_ticket **ticket);

/**
 * Sends `status` and `result`, which may be NULL, to `done`, and gives up the ticket. It is safe after the
 * handler, its channel and its group have gone. If `result` cannot be kept, `done` gets that error instead.
 *
 * Thread: any. `done` never runs inside this call.
 */
void weir_ticket_complete(weir_ticket *ticket, int status, const weir_msg *result);

/** Whether `done` still waits, so that work for one that does not can be skipped. Thread: any. */
bool weir_ticket_is_awaited(const weir_ticket *ticket);

WEIR_END_DECLS
#endif
