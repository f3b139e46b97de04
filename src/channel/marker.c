/* marker.c: markers are counted, so a callback runs exactly once, however many handlers keep or drop it. */
#include "channel/marker.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"

#include <weir/base/recycler.h>

static weir_recycler spare_markers = WEIR_RECYCLER(sizeof(struct marker), 64);

static void call_back(struct pending_op *op)
{
    struct marker *marker = CONTAINER_OF(op, struct marker, op);
    weir_callback *callback = marker->callback;
    if (!callback)
        return;
    marker->callback = NULL;
    list_remove(&op->link);
    int reason = channel_is_closed(marker->channel) ? marker->channel->reason : 0;
    callback(marker->arg, marker->reached ? 0 : reason ? reason : WEIR_ECANCELED);
}

static void finish(struct loop_task *task, int status)
{
    struct marker *marker = CONTAINER_OF(task, struct marker, finish);
    (void)status;
    call_back(&marker->op);
    weir_channel_release(marker->channel);
    weir_recycler_put(&spare_markers, marker);
}

struct marker *marker_retain(weir_msg msg)
{
    struct marker *marker = (struct marker *)(uintptr_t)msg.value;
    atomic_fetch_add_explicit(&marker->refs, 1, memory_order_relaxed);
    return marker;
}

/* Inlined, its calls to ThreadSanitizer would cost the end of every write some registers. */
NOINLINE void marker_release(void *kept)
{
    struct marker *marker = kept;
    if (atomic_fetch_sub_explicit(&marker->refs, 1, memory_order_acq_rel) != 1)
        return;
    /* A loop that has ended has closed the channel, which ran the callback. */
    if (loop_submit(marker->channel->loop, &marker->finish))
        finish(&marker->finish, WEIR_ECANCELED);
}

static int keep(const void *value, void **kept)
{
    *kept = marker_retain(weir_msg_of(&weir_marker_type, value));
    return 0;
}

const weir_msg_type weir_marker_type =
    WEIR_MSG_TYPE(.name = "marker", .keep = keep, .release = marker_release);

void weir_marker_reached(weir_msg marker)
{
    if (marker.type == &weir_marker_type)
        ((struct marker *)(uintptr_t)marker.value)->reached = true;
}

int marker_send(weir_channel *channel, weir_ctx *from, weir_callback *callback, void *arg)
{
    struct marker *marker = weir_recycler_get(&spare_markers);
    if (!marker)
        return WEIR_ENOMEM;
    *marker = (struct marker){.op = {.ctx = from, .cancel = call_back},
                              .finish.run = finish,
                              .channel = weir_channel_retain(channel),
                              .arg = arg,
                              .refs = 1};
    list_init(&marker->op.link);
    weir_msg msg = weir_msg_of(&weir_marker_type, marker);
    int err = pending_op_add(channel, &marker->op);
    if (!err)
        err = from ? weir_ctx_write(from, msg) : outbound_write(channel, msg);
    if (err)
        list_remove(&marker->op.link);
    else
        marker->callback = callback;
    marker_release(marker);
    return err;
}

int weir_ctx_mark(weir_ctx *ctx, weir_callback *callback, void *arg)
{
    REFUSE_MISUSE(ctx);
    if (!callback)
        return WEIR_EINVAL;
    if (channel_is_stand_in(ctx->channel))
        return stand_in_ops(ctx)->mark(ctx, callback, arg);
    return marker_send(ctx->channel, ctx, callback, arg);
}
