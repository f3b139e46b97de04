/* tie.c: a pending operation that does nothing but hear of its handler's end. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"

#include <weir/base/recycler.h>
#include <weir/channel/tie.h>

struct weir_tie {
    struct pending_op op;
    weir_callback *gone;
    void *arg;
};

static weir_recycler spare_ties = WEIR_RECYCLER(sizeof(weir_tie), 0);

void weir_tie_undo(weir_tie *tie)
{
    if (!tie)
        return;
    list_remove(&tie->op.link);
    weir_recycler_put(&spare_ties, tie);
}

static void call_back(struct pending_op *op)
{
    weir_tie *tie = CONTAINER_OF(op, weir_tie, op);
    weir_callback *gone = tie->gone;
    void *arg = tie->arg;
    weir_tie_undo(tie);
    gone(arg, WEIR_ECANCELED);
}

int weir_ctx_tie(weir_ctx *ctx, weir_callback *gone, void *arg, weir_tie **made)
{
    if (misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    if (!gone)
        return WEIR_EINVAL;
    if (channel_is_stand_in(ctx->channel) || !weir_loop_is_current(ctx->channel->loop))
        return WEIR_ETHREAD;
    weir_tie *tie = weir_recycler_get(&spare_ties);
    if (!tie)
        return WEIR_ENOMEM;
    *tie = (weir_tie){.op = {.ctx = ctx, .cancel = call_back}, .gone = gone, .arg = arg};
    int err = pending_op_add(ctx->channel, &tie->op);
    if (err)
        weir_recycler_put(&spare_ties, tie);
    else
        *made = tie;
    return err;
}
