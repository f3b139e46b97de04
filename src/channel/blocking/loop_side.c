/* loop_side.c: the loop's side of a handler that runs on an executor.
 *
 * Events wait here, and go over in batches, one job at a time: that keeps their order without a lock. Every
 * inbound event makes the trip, even one that the handler has no hook for, so that none overtakes another. */
#include "channel/blocking/adapter.h"

#include <weir/base/memory.h>
#include <weir/channel/pipeline.h>

enum {
    BATCH_MOST = 16, /* then other channels get their turn on the thread */
    BACKLOG_MOST_COUNT = 256,
    BACKLOG_MOST_BYTES = 256 * 1024
};

const weir_msg_type adapter_error_type = WEIR_MSG_TYPE(.name = "error", .plain_size = sizeof(weir_error));

static void start_next_job(struct adapter *adapter);

struct parcel *parcel_new(struct adapter *adapter, enum parcel_kind kind, weir_msg msg, int *err)
{
    struct parcel *parcel = weir_malloc(sizeof *parcel);
    *err = WEIR_ENOMEM;
    if (!parcel)
        return NULL;
    *parcel = (struct parcel){.adapter = adapter, .kind = kind, .weight = message_weight(msg)};
    *err = msg.type ? weir_msg_keep(msg, &parcel->msg) : 0;
    if (!*err)
        return parcel;
    weir_free(parcel);
    return NULL;
}

void parcel_free(struct parcel *parcel)
{
    weir_msg_release(&parcel->msg);
    if (parcel != &parcel->adapter->farewell)
        weir_free(parcel);
}

static struct parcel *take_parcel(struct list *list)
{
    if (list_is_empty(list))
        return NULL;
    struct parcel *parcel = CONTAINER_OF(list->next, struct parcel, link);
    list_remove(&parcel->link);
    return parcel;
}

/* To the executor */

static void count_backlog(struct adapter *adapter, const struct parcel *parcel, size_t sign)
{
    if (parcel->kind == PARCEL_WRITE) {
        adapter->held_bytes += sign * parcel->weight;
    } else {
        adapter->backlog_count += sign;
        adapter->backlog_bytes += sign * parcel->weight;
    }
}

static bool is_backlogged(const struct adapter *adapter, size_t divisor)
{
    return adapter->backlog_count > BACKLOG_MOST_COUNT / divisor ||
           adapter->backlog_bytes > BACKLOG_MOST_BYTES / divisor;
}

static void enqueue(struct parcel *parcel)
{
    struct adapter *adapter = parcel->adapter;
    list_append(&adapter->waiting, &parcel->link);
    count_backlog(adapter, parcel, 1);
    if (parcel->kind == PARCEL_WRITE)
        weir_ctx_set_held(adapter->ctx, adapter->ctx->held + parcel->weight);
    if (is_backlogged(adapter, 1))
        weir_ctx_pause(adapter->ctx);
    start_next_job(adapter);
}

static struct adapter *adapter_of(weir_ctx *ctx)
{
    return weir_ctx_state(ctx);
}

static int send_over(weir_ctx *ctx, enum parcel_kind kind, weir_msg msg)
{
    if (adapter_of(ctx)->is_cancelled)
        return WEIR_ECLOSED;
    int err;
    struct parcel *parcel = parcel_new(adapter_of(ctx), kind, msg, &err);
    if (parcel)
        enqueue(parcel);
    else if (err == WEIR_ETYPE)
        weir_ctx_fail(ctx, err, "pass a %s to the executor of %s",
                      msg.type->name ? msg.type->name : "message", weir_ctx_name(ctx));
    return err;
}

static int send_bare(weir_ctx *ctx, enum parcel_kind kind)
{
    return send_over(ctx, kind, weir_msg_of(NULL, NULL));
}

static int work(struct job *job)
{
    stand_in_run(CONTAINER_OF(job, struct adapter, job));
    return 0;
}

static void finish_batch(struct adapter *adapter)
{
    for (struct parcel *parcel; (parcel = take_parcel(&adapter->batch));) {
        count_backlog(adapter, parcel, SIZE_MAX);
        parcel_free(parcel);
    }
    const weir_channel *stand_in = &adapter->stand_in.channel;
    weir_ctx_set_held(adapter->ctx, adapter->held_bytes + channel_pending(stand_in));
    if (stand_in->flags & PAUSED_BY_HANDLER)
        weir_ctx_pause(adapter->ctx);
    else if (!is_backlogged(adapter, 2))
        weir_ctx_resume(adapter->ctx);
    if (adapter->phase != ADAPTER_RUNNING)
        adapter->phase++;
    channel_schedule(adapter->ctx->channel, 0); /* it may have waited for this batch, to close */
}

/* An adapter whose handler has passed a close on stays in the pipeline. It has been dropping input since, and
 * input that got past it now would follow a gap. */
static void go_if_empty(struct adapter *adapter)
{
    weir_ctx *ctx = adapter->ctx;
    if ((ctx->flags & (CTX_LEAVING | CTX_REMOVED)) == CTX_LEAVING && !adapter->is_cancelled &&
        !adapter->job_runs && list_is_empty(&adapter->returned) &&
        !channel_is_closing(&adapter->stand_in.channel))
        pipeline_take_out(ctx);
}

/* With no executor left, what must still run once (callbacks, `inactive`, `removed`) runs here. */
static void run_without_executor(struct adapter *adapter, int err)
{
    channel_fail(adapter->ctx->channel, err);
    stand_in_run(adapter);
}

static void job_done(struct job *job, int status)
{
    struct adapter *adapter = CONTAINER_OF(job, struct adapter, job);
    if (status)
        run_without_executor(adapter, status);
    adapter->job_runs = false;
    finish_batch(adapter);
    start_next_job(adapter);
    go_if_empty(adapter);
}

static bool prepare_job(struct adapter *adapter)
{
    if (adapter->job_runs || adapter->phase == ADAPTER_DONE)
        return false;
    struct parcel *parcel;
    /* The last job takes all that is left, since each cancelled marker's callback must run. */
    size_t most = adapter->phase == ADAPTER_REMOVING ? SIZE_MAX : BATCH_MOST;
    for (size_t count = 0; count < most && (parcel = take_parcel(&adapter->waiting)); count++)
        list_append(&adapter->batch, &parcel->link);
    if (adapter->phase == ADAPTER_RUNNING && list_is_empty(&adapter->batch)) {
        if (!adapter->is_cancelled)
            return false;
        adapter->phase = ADAPTER_ENDING;
    }
    return true;
}

/* A job that cannot start ends like one that was cancelled: from a task, not inside a hook. */
static void start_next_job(struct adapter *adapter)
{
    weir_ctx *ctx = adapter->ctx;
    if (adapter->phase == ADAPTER_DONE && (ctx->flags & CTX_PINNED)) {
        ctx->flags &= ~(uint32_t)CTX_PINNED;
        channel_schedule(ctx->channel, RESUME_DUE);
    }
    if (!prepare_job(adapter))
        return;
    adapter->job_runs = true;
    int err =
        job_submit(&adapter->job, ctx->channel->loop, adapter->stage.executor, JOB_UNBOUNDED | JOB_ESSENTIAL);
    if (err) {
        adapter->refusal_status = err;
        loop_submit(ctx->channel->loop, &adapter->refusal);
    }
}

static void job_refused(struct loop_task *task, int status)
{
    struct adapter *adapter = CONTAINER_OF(task, struct adapter, refusal);
    (void)status;
    job_done(&adapter->job, adapter->refusal_status);
}

/* Back from the executor */

static void fire_returned(struct adapter *adapter, bool despite_pause)
{
    weir_ctx *ctx = adapter->ctx;
    struct parcel *parcel;
    while ((despite_pause || !weir_ctx_is_paused(ctx)) && (parcel = take_parcel(&adapter->returned))) {
        if (parcel->kind == PARCEL_READ)
            weir_ctx_fire_read(ctx, parcel->msg);
        else if (parcel->kind == PARCEL_READ_COMPLETE)
            weir_ctx_fire_read_complete(ctx);
        else if (parcel->kind == PARCEL_INPUT_END)
            weir_ctx_fire_input_end(ctx);
        else if (parcel->kind == PARCEL_EVENT)
            weir_ctx_fire_event(ctx, parcel->msg);
        else
            weir_ctx_fire_error(ctx, parcel->msg.value);
        parcel_free(parcel);
    }
}

static void marker_done(void *arg, int status)
{
    struct parcel *parcel = arg;
    parcel->status = status;
    enqueue(parcel);
}

static void leave(weir_ctx *ctx)
{
    struct adapter *adapter = adapter_of(ctx);
    bool is_news = !(ctx->flags & CTX_LEAVING) && !adapter->is_cancelled;
    ctx->flags |= CTX_LEAVING;
    if (is_news) {
        adapter->farewell = (struct parcel){.adapter = adapter, .kind = PARCEL_REMOVE};
        enqueue(&adapter->farewell);
    }
}

static int perform(const struct parcel *parcel)
{
    weir_ctx *ctx = parcel->adapter->ctx;
    switch (parcel->kind) {
    case PARCEL_ACTIVE:
        return weir_ctx_fire_active(ctx);
    case PARCEL_TIMER:
        weir_ctx_start_timer(ctx, parcel->delay_ms);
        return 0;
    case PARCEL_FLUSH:
        return weir_ctx_flush(ctx);
    case PARCEL_SHUTDOWN:
        return weir_ctx_shutdown(ctx);
    case PARCEL_CLOSE:
        return weir_ctx_close(ctx);
    case PARCEL_REMOVE:
        leave(ctx);
        return 0;
    case PARCEL_EVENT:
        return weir_ctx_fire_event(ctx, parcel->msg);
    case PARCEL_ERROR:
        return weir_ctx_fire_error(ctx, parcel->msg.value);
    default:
        return 0;
    }
}

/* Input waits for a pause to end, and other news only for the input before it. */
static bool waits_in_line(const struct parcel *parcel)
{
    if (parcel->kind == PARCEL_EVENT || parcel->kind == PARCEL_ERROR)
        return !list_is_empty(&parcel->adapter->returned);
    return parcel->kind == PARCEL_READ || parcel->kind == PARCEL_READ_COMPLETE ||
           parcel->kind == PARCEL_INPUT_END;
}

static void arrive(struct loop_task *task, int status)
{
    struct parcel *parcel = CONTAINER_OF(task, struct parcel, task);
    struct adapter *adapter = parcel->adapter;
    weir_ctx *ctx = adapter->ctx;
    (void)status;
    if (parcel->kind == PARCEL_MARK) {
        int err = weir_ctx_mark(ctx, marker_done, parcel);
        if (err)
            marker_done(parcel, err == WEIR_ECLOSED ? WEIR_ECANCELED : err);
    } else if (waits_in_line(parcel)) {
        list_append(&adapter->returned, &parcel->link);
        fire_returned(adapter, false);
    } else {
        int err = perform(parcel);
        if (err && err != WEIR_ECLOSED)
            ctx_raise(ctx, err);
        parcel_free(parcel);
    }
}

/* The job keeps the loop running, and its completion queues behind this, so the adapter is still there. */
void parcel_return(struct parcel *parcel)
{
    parcel->task.run = arrive;
    loop_submit(parcel->adapter->ctx->channel->loop, &parcel->task);
}

/* Hooks */

static void cancel(struct pending_op *op)
{
    struct adapter *adapter = CONTAINER_OF(op, struct adapter, op);
    list_remove(&op->link);
    adapter->is_cancelled = true;
    start_next_job(adapter);
}

static int added(weir_ctx *ctx)
{
    struct adapter *adapter = adapter_of(ctx);
    adapter->stage = *(const weir_stage *)ctx->arg;
    adapter->stage.name = weir_ctx_name(ctx);
    adapter->ctx = ctx;
    adapter->job = (struct job){.work = work, .done = job_done};
    adapter->refusal.run = job_refused;
    adapter->op = (struct pending_op){.ctx = ctx, .cancel = cancel};
    list_init(&adapter->waiting);
    list_init(&adapter->returned);
    list_init(&adapter->batch);
    int err = pending_op_add(ctx->channel, &adapter->op);
    if (err)
        return err;
    executor_retain(adapter->stage.executor);
    ctx->flags |= CTX_ADAPTER | CTX_PINNED;
    stand_in_init(adapter);
    start_next_job(adapter);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct adapter *adapter = adapter_of(ctx);
    fire_returned(adapter, true); /* Something is left only if the channel has closed. */
    channel_settings_release(adapter->stand_in.channel.settings);
    executor_release(adapter->stage.executor);
}

static int active(weir_ctx *ctx)
{
    int err = send_bare(ctx, PARCEL_ACTIVE);
    /* Even a channel that survives errors cannot go on with a handler that never became active. */
    if (err)
        channel_fail(ctx->channel, err);
    /* A later handler that is active already goes on firing reads, so none added after it may be kept
     * waiting. */
    for (const weir_ctx *later = ctx->next; later; later = later->next)
        if (ctx_is_live(later) && (later->flags & CTX_SAW_ACTIVE))
            return err;
    return err ? err : WEIR_PENDING;
}

static int read_complete(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_READ_COMPLETE);
}

static int writability(weir_ctx *ctx)
{
    return adapter_of(ctx)->stage.handler->writability ? send_bare(ctx, PARCEL_WRITABILITY) : 0;
}

static int resume(weir_ctx *ctx)
{
    fire_returned(adapter_of(ctx), false);
    go_if_empty(adapter_of(ctx));
    return 0;
}

static bool holds_input(weir_ctx *ctx)
{
    return adapter_of(ctx)->backlog_count || !list_is_empty(&adapter_of(ctx)->returned);
}

static const weir_handler *stands_for(weir_ctx *ctx)
{
    return adapter_of(ctx)->stage.handler;
}

static int timer(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_TIMER);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    return send_over(ctx, PARCEL_READ, msg);
}

static int input_end(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_INPUT_END);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    return send_over(ctx, PARCEL_EVENT, msg);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    /* On a closed channel an error would not come back from the executor, so it passes a handler by here if
     * that has no hook for it. */
    if (channel_is_closed(ctx->channel) && !adapter_of(ctx)->stage.handler->error)
        return error->code;
    return send_over(ctx, PARCEL_ERROR, weir_msg_of(&adapter_error_type, error)) ? error->code : 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    return send_over(ctx, PARCEL_WRITE, msg);
}

static int flush(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_FLUSH);
}

static int on_shutdown(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_SHUTDOWN);
}

static int on_close(weir_ctx *ctx)
{
    return send_bare(ctx, PARCEL_CLOSE);
}

#define INBOUND_HOOKS                                                                                        \
    .name = "executor", .state_size = sizeof(struct adapter), .added = added, .active = active,              \
    .read_complete = read_complete, .writability = writability, .resume = resume, .timer = timer,            \
    .removed = removed, .read = on_read, .input_end = input_end, .event = event, .error = on_error

weir_stage adapter_stage(const weir_stage *blocking, const weir_handler *handler)
{
    static const struct adapter_ops inbound = {WEIR_HANDLER(INBOUND_HOOKS), stands_for, leave, holds_input};
    static const struct adapter_ops duplex = {WEIR_HANDLER(INBOUND_HOOKS, .write = on_write, .flush = flush,
                                                           .shutdown = on_shutdown, .close = on_close),
                                              stands_for, leave, holds_input};
    bool has_outbound = handler->write || handler->flush || handler->shutdown || handler->close;
    return weir_stage_named(blocking->name ? blocking->name : handler->name,
                            weir_stage_of(has_outbound ? &duplex.handler : &inbound.handler, blocking));
}
