/* pair.c: the carrier of two channels that read each other's writes.
 *
 * A flush moves kept messages to the other end's inbox, and wakes its loop. They count as the writer's output
 * until the reader has taken them, so a pause there makes the writer unwritable. */
#include "bootstrap/local/local.h"
#include "channel/carrier.h"
#include "channel/marker.h"

#include <pthread.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/channel/carrier.h>

enum { READS_PER_TURN = 1024, CHECKS_PER_TIMEOUT = 4 };

/* What an end tells the other. It only moves forward, and may skip a state. */
enum end_state { END_OPEN, END_SHUT_DOWN, END_CLOSED, END_ABORTED };

struct report {
    enum end_state state;
    uint64_t taken; /* the weight of all that it has read */
};

struct end {
    struct pair *pair;
    struct end *peer;
    weir_local_options options;        /* its loop is retained */
    struct channel_settings *settings; /* until it opens */
    struct loop_task task;

    /* Under the pair's lock. */
    weir_msg_queue inbox;
    struct report told;
    bool task_is_queued;

    /* Its loop's own. */
    weir_ctx *ctx;
    struct report own, heard;
    weir_msg_queue outbox, arrived, markers;
    uint64_t written; /* the weight of all that it was given */
    struct progress progress;
    weir_error failure; /* of its setup, for `done` */
};

/* It lasts until both ends have closed, and neither has a task queued. */
struct pair {
    pthread_mutex_t lock;
    struct end ends[2];
};

static uint64_t weight_of(const weir_msg_queue *queue)
{
    return queue->size_bytes + queue->count * MESSAGE_LEAST_WEIGHT;
}

/* Between the ends */

static bool is_over(const struct end *end)
{
    return end->told.state >= END_CLOSED && !end->task_is_queued;
}

static void free_pair(struct pair *pair)
{
    for (struct end *end = pair->ends; end < pair->ends + 2; end++) {
        weir_msg_queue_clear(&end->inbox);
        channel_settings_release(end->settings);
        loop_release(end->options.loop);
    }
    pthread_mutex_destroy(&pair->lock);
    weir_free(pair);
}

static void unlock_or_free(struct pair *pair)
{
    bool is_unused = is_over(&pair->ends[0]) && is_over(&pair->ends[1]);
    pthread_mutex_unlock(&pair->lock);
    if (is_unused)
        free_pair(pair);
}

/* Needs the lock. A loop refuses tasks only once its channels have gone. */
static void wake(struct end *end)
{
    if (!end->task_is_queued && end->told.state < END_CLOSED)
        end->task_is_queued = loop_submit(end->options.loop, &end->task) == 0;
}

/* Passes on `messages`, and what has changed in the end's report. After the last report, the end may be gone.
 */
static void tell_peer(struct end *end, weir_msg_queue *messages)
{
    pthread_mutex_lock(&end->pair->lock);
    if (messages->count || end->told.state != end->own.state || end->told.taken != end->own.taken)
        wake(end->peer);
    message_queue_splice(&end->peer->inbox, messages);
    end->told = end->own;
    unlock_or_free(end->pair);
}

static void hear_peer(struct end *end)
{
    pthread_mutex_lock(&end->pair->lock);
    message_queue_splice(&end->arrived, &end->inbox);
    end->heard = end->peer->told;
    pthread_mutex_unlock(&end->pair->lock);
}

/* Output */

static bool output_has_ended(const struct end *end)
{
    return end->heard.state >= END_CLOSED || (end->own.state != END_OPEN && end->heard.taken == end->written);
}

static int close_if_ended(weir_ctx *ctx)
{
    return output_has_ended(weir_ctx_arg(ctx)) ? carrier_close_if_read(ctx) : 0;
}

/* As a socket's buffer would, the pair lets a little wait for as long as the reader likes. */
static void watch_progress(struct end *end, uint64_t waiting)
{
    weir_channel *channel = end->ctx->channel;
    uint64_t timeout_ms = channel->settings->stall_timeout_ms;
    if (waiting <= (channel_is_closing(channel) ? 0 : channel->settings->low_water))
        end->progress = (struct progress){0};
    else if (progress_has_stalled(&end->progress, end->heard.taken, weir_loop_now_ns(channel->loop),
                                  timeout_ms))
        channel_fail(channel, WEIR_ESTALLED);
    else
        weir_ctx_start_timer(end->ctx, timeout_ms / CHECKS_PER_TIMEOUT + 1);
}

static void follow_output(struct end *end)
{
    for (weir_msg marker; (marker = weir_msg_queue_peek(&end->markers)).type &&
                          ((const struct marker *)marker.value)->position <= end->heard.taken;) {
        weir_msg_queue_pop(&end->markers, &marker);
        weir_marker_reached(marker);
        weir_msg_release(&marker);
    }
    if (end->heard.state >= END_CLOSED && end->written != end->heard.taken) {
        channel_set_reason(end->ctx->channel, end->heard.state == END_ABORTED ? -ECONNRESET : -EPIPE);
        weir_msg_queue_clear(&end->outbox);
        weir_msg_queue_clear(&end->markers);
        end->written = end->heard.taken;
    }
    weir_ctx_set_held(end->ctx, end->written - end->heard.taken);
    watch_progress(end, end->written - end->heard.taken - weight_of(&end->outbox));
    if (output_has_ended(end))
        weir_carrier_defer(end->ctx, close_if_ended);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct end *end = weir_ctx_arg(ctx);
    if (end->own.state != END_OPEN || end->heard.state >= END_CLOSED)
        return WEIR_ECLOSED;
    if (msg.type == &weir_marker_type) {
        ((struct marker *)(uintptr_t)msg.value)->position = end->written;
        return weir_msg_queue_push(&end->markers, msg);
    }
    uint64_t before = weight_of(&end->outbox);
    int err = weir_msg_queue_push(&end->outbox, msg);
    if (err)
        return weir_ctx_fail(ctx, err, "keep a message for the other end of a local channel");
    end->written += weight_of(&end->outbox) - before;
    weir_ctx_set_held(ctx, end->written - end->heard.taken);
    return 0;
}

static int on_flush(weir_ctx *ctx)
{
    struct end *end = weir_ctx_arg(ctx);
    tell_peer(end, &end->outbox);
    follow_output(end);
    return 0;
}

static int on_shutdown(weir_ctx *ctx)
{
    ((struct end *)weir_ctx_arg(ctx))->own.state = END_SHUT_DOWN;
    return on_flush(ctx);
}

/* Input */

static void wake_self(struct end *end)
{
    pthread_mutex_lock(&end->pair->lock);
    wake(end);
    pthread_mutex_unlock(&end->pair->lock);
}

/* A closing channel takes input only to discard it, so that two which close at once do not wait for each
 * other. */
static bool takes_input(const struct end *end)
{
    return !weir_ctx_is_paused(end->ctx) || channel_is_closing(end->ctx->channel);
}

static void feed_arrived(struct end *end)
{
    size_t count = 0;
    for (; end->arrived.count && takes_input(end) && count < READS_PER_TURN && !(count && share_is_spent());
         count++) {
        uint64_t before = weight_of(&end->arrived);
        weir_msg msg;
        weir_msg_queue_pop(&end->arrived, &msg);
        end->own.taken += before - weight_of(&end->arrived);
        int err = weir_carrier_feed(end->ctx, msg);
        weir_msg_release(&msg);
        if (err)
            channel_fail(end->ctx->channel, err);
    }
    if (count) {
        weir_ctx_fire_read_complete(end->ctx);
        tell_peer(end, &(weir_msg_queue){0});
    }
}

static int work(weir_ctx *ctx)
{
    struct end *end = weir_ctx_arg(ctx);
    hear_peer(end);
    feed_arrived(end);
    if (channel_is_closed(ctx->channel))
        return 0;
    if (end->arrived.count && takes_input(end))
        wake_self(end);
    else if (end->heard.state == END_ABORTED)
        channel_fail(ctx->channel, -ECONNRESET);
    else if (end->heard.state != END_OPEN && !end->arrived.count)
        weir_carrier_end_input(ctx);
    if (end->heard.state != END_ABORTED)
        follow_output(end);
    return 0;
}

static int on_close(weir_ctx *ctx)
{
    wake_self(weir_ctx_arg(ctx));
    return on_shutdown(ctx);
}

/* Opening and closing */

static void leave(struct end *end, enum end_state state)
{
    end->ctx = NULL;
    weir_msg_queue_clear(&end->outbox);
    weir_msg_queue_clear(&end->arrived);
    weir_msg_queue_clear(&end->markers);
    end->own.state = state;
    tell_peer(end, &(weir_msg_queue){0});
}

static void report_failure(const struct end *end, const weir_error *error)
{
    if (end->options.done)
        end->options.done(NULL, error, end->options.arg);
    else if (error->code != WEIR_ECLOSED && error->code != WEIR_ECANCELED)
        weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
}

static void removed(weir_ctx *ctx)
{
    struct end *end = weir_ctx_arg(ctx);
    if (end->failure.code)
        report_failure(end, &end->failure);
    leave(end, ctx->channel->flags & RESETS ? END_ABORTED : END_CLOSED);
}

static int open_channel(struct end *end)
{
    static const weir_handler carrier =
        WEIR_HANDLER(.name = "local", .resume = work, .timer = work, .removed = removed, .write = on_write,
                     .flush = on_flush, .shutdown = on_shutdown, .close = on_close);
    int err = carrier_open(end->options.loop, end->settings, weir_stage_of(&carrier, end), &end->ctx);
    if (err)
        return err;
    const weir_local_options *options = &end->options;
    if (!channel_build(end->ctx->channel, options->setup, options->handler, options->arg, &end->failure) &&
        options->done)
        options->done(end->ctx->channel, NULL, options->arg);
    return 0;
}

static void run_task(struct loop_task *task, int status)
{
    struct end *end = CONTAINER_OF(task, struct end, task);
    if (end->settings) {
        int err = status ? status : open_channel(end);
        channel_settings_release(end->settings);
        end->settings = NULL;
        if (err) {
            weir_error_set(&end->failure, err, "open a local channel");
            report_failure(end, &end->failure);
            leave(end, END_ABORTED);
        }
    }
    weir_ctx *ctx = end->ctx;
    pthread_mutex_lock(&end->pair->lock);
    end->task_is_queued = false;
    unlock_or_free(end->pair);
    if (ctx && !channel_is_closed(ctx->channel))
        work(ctx);
}

int local_open_pair(const weir_local_options *one, const weir_local_options *other, weir_error *error)
{
    int err = loop_start(one->loop);
    if (err || (err = loop_start(other->loop)))
        return weir_error_set(error, err, "open a local channel");
    struct pair *pair = weir_calloc(1, sizeof *pair);
    if (!pair)
        return weir_error_set(error, WEIR_ENOMEM, "open a local channel");
    pthread_mutex_init(&pair->lock, NULL);
    for (size_t i = 0; i < 2; i++) {
        struct end *end = &pair->ends[i];
        *end = (struct end){.pair = pair,
                            .peer = &pair->ends[1 - i],
                            .options = i ? *other : *one,
                            .task.run = run_task,
                            .task_is_queued = true};
        loop_retain(end->options.loop);
        if (!err)
            err = channel_settings_new(end->options.channel, false, &end->settings, error);
    }
    if (err) {
        free_pair(pair);
        return err;
    }
    /* The pair may be gone as soon as the second task has been submitted. */
    struct end *ends[] = {&pair->ends[0], &pair->ends[1]};
    for (size_t i = 0; i < 2; i++) {
        weir_loop *loop = ends[i]->options.loop;
        loop_retain(loop);
        if (loop_submit(loop, &ends[i]->task))
            run_task(&ends[i]->task, WEIR_ECANCELED);
        loop_release(loop);
    }
    return 0;
}
