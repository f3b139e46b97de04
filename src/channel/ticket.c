/* ticket.c: a pending operation that another thread ends, by a task that lives inside it. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"

#include <weir/base/recycler.h>
#include <weir/channel/ticket.h>

struct weir_ticket {
    struct loop_task task;
    struct pending_op op;
    weir_loop *loop; /* retained */
    weir_ticket_done *done;
    void *arg;
    weir_msg result;
    int status;
    _Atomic bool is_awaited;
    _Atomic int owners; /* the handler, until `done` has run; and whoever completes it, or else the task */
};

static weir_recycler spare_tickets = WEIR_RECYCLER(sizeof(weir_ticket), 0);

static void release(weir_ticket *ticket)
{
    if (atomic_fetch_sub(&ticket->owners, 1) > 1)
        return;
    weir_loop *loop = ticket->loop;
    weir_msg_release(&ticket->result);
    weir_recycler_put(&spare_tickets, ticket);
    loop_release(loop);
}

static void cancel(struct pending_op *op);

static bool has_tickets(const weir_ctx *ctx)
{
    LIST_FOR_EACH (node, &ctx->channel->extras->pending_ops) {
        const struct pending_op *op = CONTAINER_OF(node, struct pending_op, link);
        if (op->ctx == ctx && op->cancel == cancel)
            return true;
    }
    return false;
}

static void finish(weir_ticket *ticket, int status, weir_msg result)
{
    weir_ctx *ctx = ticket->op.ctx;
    ticket->is_awaited = false;
    list_remove(&ticket->op.link);
    bool wanted = ctx_is_live(ctx) && ctx->channel->state == CHANNEL_OPEN;
    words_forget(ctx->channel);
    const char *outer = ctx_enter(ctx);
    int err = wanted ? ticket->done(ctx, ticket->arg, status, result)
                     : ticket->done(ctx, ticket->arg, WEIR_ECANCELED, weir_msg_of(NULL, NULL));
    ctx_leave(outer);
    if (err < 0 && wanted)
        ctx_raise(ctx, err);
    if (!has_tickets(ctx))
        pause_set(ctx, CTX_PAUSES_FOR_TICKET, false);
}

static void cancel(struct pending_op *op)
{
    weir_ticket *ticket = CONTAINER_OF(op, weir_ticket, op);
    finish(ticket, WEIR_ECANCELED, weir_msg_of(NULL, NULL));
    release(ticket);
}

/* A loop cancels its tasks only once its channels have gone, so nothing awaits the ticket by then. */
static void deliver(struct loop_task *task, int status)
{
    weir_ticket *ticket = CONTAINER_OF(task, weir_ticket, task);
    if (ticket->is_awaited) {
        finish(ticket, ticket->status, ticket->result);
        ticket->owners--;
    }
    release(ticket);
}

int weir_ctx_ticket(weir_ctx *ctx, weir_ticket_done *done, void *arg, weir_ticket **made)
{
    if (misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    if (!done)
        return WEIR_EINVAL;
    weir_loop *loop = ctx->channel->loop;
    if (channel_is_stand_in(ctx->channel) || !weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    weir_ticket *ticket = weir_recycler_get(&spare_tickets);
    if (!ticket)
        return WEIR_ENOMEM;
    *ticket = (weir_ticket){.task.run = deliver,
                            .op = {.ctx = ctx, .cancel = cancel},
                            .loop = loop,
                            .done = done,
                            .arg = arg,
                            .is_awaited = true,
                            .owners = 2};
    int err = pending_op_add(ctx->channel, &ticket->op);
    if (err) {
        weir_recycler_put(&spare_tickets, ticket);
        return err;
    }
    loop_retain(loop);
    pause_set(ctx, CTX_PAUSES_FOR_TICKET, true);
    *made = ticket;
    return 0;
}

void weir_ticket_complete(weir_ticket *ticket, int status, const weir_msg *result)
{
    int err = result && result->type && ticket->is_awaited ? weir_msg_keep(*result, &ticket->result) : 0;
    ticket->status = err ? err : status;
    if (!ticket->is_awaited || loop_submit(ticket->loop, &ticket->task) != 0)
        release(ticket);
}

bool weir_ticket_is_awaited(const weir_ticket *ticket)
{
    return ticket->is_awaited;
}
