/* offload.c: one blocking call from a handler, which is paused and pinned until the call has come back. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"
#include "loop/executor.h"

#include <weir/base/memory.h>

struct offload {
    struct job job;
    struct pending_op op;
    weir_work *work;
    weir_work_done *done;
    void *arg;
    bool is_cancelled;
};

static void cancel(struct pending_op *op)
{
    struct offload *offload = CONTAINER_OF(op, struct offload, op);
    if (!offload->is_cancelled)
        job_cancel(&offload->job);
    offload->is_cancelled = true;
}

static int run_work(struct job *job)
{
    struct offload *offload = CONTAINER_OF(job, struct offload, job);
    return offload->work(offload->arg);
}

static bool has_jobs(const weir_ctx *ctx)
{
    LIST_FOR_EACH (node, &ctx->channel->extras->pending_ops) {
        const struct pending_op *op = CONTAINER_OF(node, struct pending_op, link);
        if (op->ctx == ctx && op->cancel == cancel)
            return true;
    }
    return false;
}

static void finish(struct job *job, int status)
{
    struct offload *offload = CONTAINER_OF(job, struct offload, job);
    weir_ctx *ctx = offload->op.ctx;
    list_remove(&offload->op.link);
    bool wanted = ctx_is_live(ctx) && !channel_is_closed(ctx->channel);
    const char *outer = ctx_enter(ctx);
    int err = offload->done(ctx, offload->arg, wanted ? status : WEIR_ECANCELED);
    ctx_leave(outer);
    weir_free(offload);
    if (err < 0 && wanted)
        ctx_raise(ctx, err);
    if (!has_jobs(ctx)) {
        ctx->flags &= ~(uint32_t)CTX_PINNED;
        pause_set(ctx, CTX_PAUSES_FOR_JOB, false);
        channel_schedule(ctx->channel, RESUME_DUE);
    }
}

int weir_ctx_offload(weir_ctx *ctx, weir_executor *executor, weir_work *work, weir_work_done *done, void *arg)
{
    REFUSE_MISUSE(ctx);
    if (!executor || !work || !done)
        return WEIR_EINVAL;
    if (channel_is_stand_in(ctx->channel))
        return WEIR_ETHREAD;
    struct offload *offload = weir_malloc(sizeof *offload);
    if (!offload)
        return WEIR_ENOMEM;
    *offload = (struct offload){.job = {.work = run_work, .done = finish, .function = (loop_function *)work},
                                .op = {.ctx = ctx, .cancel = cancel},
                                .work = work,
                                .done = done,
                                .arg = arg};
    list_init(&offload->op.link);
    int err = pending_op_add(ctx->channel, &offload->op);
    if (!err)
        err = job_submit(&offload->job, ctx->channel->loop, executor, 0);
    if (err) {
        list_remove(&offload->op.link);
        weir_free(offload);
        return err;
    }
    ctx->flags |= CTX_PINNED;
    pause_set(ctx, CTX_PAUSES_FOR_JOB, true);
    return 0;
}
