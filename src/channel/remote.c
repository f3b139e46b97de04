/* remote.c: the channel's calls that work from any thread. Off the loop, each becomes a task,
 * though small writes in a row share one: see batch.c.
 *
 * What a thread has had accepted takes effect before its later close. So a close waits in the same line, and
 * the tasks ahead of it find the channel open, though everyone else is refused from the moment that it was
 * asked for.
 *
 * No task needs its status: a loop closes every channel before it cancels tasks. */
#include "channel/remote.h"
#include "channel/batch.h"
#include "channel/marker.h"
#include "channel/output.h"

#include <inttypes.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/base/recycler.h>

struct remote {
    struct loop_task task;
    weir_channel *channel;
    void (*perform)(struct remote *remote);
    bool is_recycled;
    union {
        struct {
            weir_ctx *from;
            weir_msg msg;
            weir_bytes small; /* if `msg` points here, the bytes are in `copy` */
            size_t weight;
            bool crossed_mark;
        } write;
        struct {
            weir_callback *callback;
            void *arg;
        } mark;
        struct {
            weir_channel_task *task;
            void *arg;
        } post;
        int (*operation)(weir_channel *channel);
    };
    uint8_t copy[];
};

/* malloc is slow when one thread allocates what another frees. */
enum { RECYCLED_COPY_BYTES = 128 };
static weir_recycler remotes = WEIR_RECYCLER(sizeof(struct remote) + RECYCLED_COPY_BYTES, 2048);

/* The channel of this thread's latest call, if that was a write. It is only compared. */
static FAST_THREAD_LOCAL const weir_channel *last_written;

static void free_remote(struct remote *remote)
{
    weir_channel_release(remote->channel);
    if (remote->is_recycled)
        weir_recycler_put(&remotes, remote);
    else
        weir_free(remote);
}

static void run(struct loop_task *task, int status)
{
    struct remote *remote = CONTAINER_OF(task, struct remote, task);
    (void)status;
    remote->perform(remote);
    free_remote(remote);
}

static struct remote *new_remote(weir_channel *channel, void (*perform)(struct remote *), size_t copy_size)
{
    last_written = NULL;
    batch_end_row();
    bool is_recycled = copy_size <= RECYCLED_COPY_BYTES;
    struct remote *remote =
        is_recycled ? weir_recycler_get(&remotes) : weir_malloc(sizeof *remote + copy_size);
    if (remote)
        *remote = (struct remote){.task.run = run,
                                  .channel = weir_channel_retain(channel),
                                  .perform = perform,
                                  .is_recycled = is_recycled};
    return remote;
}

static int submit(struct remote *remote, int (*submit_task)(weir_loop *, struct loop_task *))
{
    int err = submit_task(remote->channel->loop, &remote->task);
    if (err)
        free_remote(remote);
    return err;
}

/* The caller has gone, so the handlers are told instead. */
static void report(weir_channel *channel, int err, const char *doing)
{
    if (err >= 0 || err == WEIR_ECLOSED || channel_is_closed(channel))
        return;
    weir_error error;
    words_describe(channel, NULL, err, doing, &error);
    failure_deliver(channel, channel->first, &error);
}

static void release_msg(struct remote *remote)
{
    if (remote->write.msg.value != &remote->write.small)
        weir_msg_release(&remote->write.msg);
}

void remote_deliver(weir_channel *channel, weir_ctx *from, weir_msg msg)
{
    if (!channel_is_closed(channel))
        report(channel, from ? weir_ctx_write(from, msg) : outbound_write(channel, msg),
               "write from another thread");
}

static void perform_write(struct remote *remote)
{
    weir_channel *channel = remote->channel;
    remote_deliver(channel, remote->write.from, remote->write.msg);
    if (remote->write.crossed_mark && !channel_is_closed(channel))
        flow_announce(channel);
    release_msg(remote);
    atomic_fetch_sub(&channel->remote_bytes, remote->write.weight);
    flow_update(channel);
}

static void request(weir_channel *channel, uint8_t what);

static bool is_over_limit(const weir_channel *channel)
{
    size_t queued =
        channel->shared & SHARED_HAS_FILES ? channel->remote_bytes : weir_channel_pending_bytes(channel);
    return queued > channel->settings->max_output;
}

static int refuse_write(weir_channel *channel, int err)
{
    if ((err == WEIR_EOVERFLOW || err == WEIR_ENOMEM) && !(channel->shared & SHARED_DROPS_WRITES)) {
        channel_set_reason(channel, err);
        request(channel, SHARED_ABORT_REQUEST);
    }
    return err;
}

int remote_write(weir_channel *channel, weir_ctx *from, weir_msg msg)
{
    if (is_over_limit(channel))
        return refuse_write(channel, WEIR_EOVERFLOW);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    bool small = bytes && bytes->len < OUTPUT_ALWAYS_COPIED;
    if (small && last_written == channel && batch_write(channel, from, bytes))
        return 0;
    struct remote *remote = new_remote(channel, perform_write, small ? bytes->len : 0);
    last_written = channel;
    if (!remote)
        return refuse_write(channel, WEIR_ENOMEM);
    if (small) {
        if (bytes->len)
            memcpy(remote->copy, bytes->data, bytes->len);
        remote->write.small = weir_bytes_of(remote->copy, bytes->len);
        remote->write.msg = weir_msg_of_bytes(&remote->write.small);
    } else {
        int err = weir_msg_keep(msg, &remote->write.msg);
        if (err) {
            free_remote(remote);
            return refuse_write(channel, err);
        }
    }
    remote->write.from = from;
    size_t weight = message_weight(msg);
    remote->write.weight = weight = MAX(weight, MESSAGE_LEAST_WEIGHT);
    if (atomic_fetch_add(&channel->remote_bytes, weight) + weight + channel_pending(channel) >
        channel->settings->high_water)
        remote->write.crossed_mark =
            !(atomic_fetch_or(&channel->shared, SHARED_UNWRITABLE) & SHARED_UNWRITABLE);

    int err = loop_submit(channel->loop, &remote->task);
    if (err) {
        atomic_fetch_sub(&channel->remote_bytes, weight);
        release_msg(remote);
        free_remote(remote);
    }
    return err;
}

int weir_channel_write(weir_channel *channel, weir_msg msg)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    return weir_loop_is_current(channel->loop) ? outbound_write(channel, msg)
                                               : remote_write(channel, NULL, msg);
}

int weir_channel_write_data(weir_channel *channel, const void *data, size_t len)
{
    weir_bytes bytes = weir_bytes_of(data, len);
    return weir_channel_write(channel, weir_msg_of_bytes(&bytes));
}

int weir_channel_write_text(weir_channel *channel, const char *text)
{
    return weir_channel_write_data(channel, text, strlen(text));
}

int weir_channel_printf(weir_channel *channel, const char *format, ...)
{
    weir_buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    int err = weir_buf_vprintf(&text, format, arguments);
    va_end(arguments);
    err = err ? refuse_write(channel, err) : weir_channel_write(channel, weir_msg_of_bytes(&text.bytes));
    weir_buf_release(&text);
    return err;
}

static void perform_mark(struct remote *remote)
{
    weir_channel *channel = remote->channel;
    int err = marker_send(channel, NULL, remote->mark.callback, remote->mark.arg);
    if (err)
        remote->mark.callback(remote->mark.arg, channel->reason ? channel->reason : err);
}

int weir_channel_mark(weir_channel *channel, weir_callback *callback, void *arg)
{
    if (!callback)
        return WEIR_EINVAL;
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (weir_loop_is_current(channel->loop))
        return marker_send(channel, NULL, callback, arg);
    struct remote *remote = new_remote(channel, perform_mark, 0);
    if (!remote)
        return WEIR_ENOMEM;
    remote->mark.callback = callback;
    remote->mark.arg = arg;
    return submit(remote, loop_submit);
}

static void perform_operation(struct remote *remote)
{
    report(remote->channel, remote->operation(remote->channel), "operation from another thread");
}

static int operate(weir_channel *channel, int (*operation)(weir_channel *))
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (weir_loop_is_current(channel->loop))
        return operation(channel);
    struct remote *remote = new_remote(channel, perform_operation, 0);
    if (!remote)
        return WEIR_ENOMEM;
    remote->operation = operation;
    return submit(remote, loop_submit);
}

int weir_channel_flush(weir_channel *channel)
{
    return operate(channel, outbound_flush);
}

int weir_channel_shutdown(weir_channel *channel)
{
    return operate(channel, outbound_shutdown);
}

static void perform_post(struct remote *remote)
{
    weir_channel *channel = remote->channel;
    loop_post_begins(channel->loop, (loop_function *)remote->post.task);
    remote->post.task(channel, remote->post.arg, channel_is_closed(channel) ? WEIR_ECLOSED : 0);
}

static int submit_post(weir_loop *loop, struct loop_task *task)
{
    return loop_submit_post(loop, task, (loop_function *)CONTAINER_OF(task, struct remote, task)->post.task);
}

int weir_channel_post(weir_channel *channel, weir_channel_task *task, void *arg)
{
    if (!task)
        return WEIR_EINVAL;
    if (channel->shared & SHARED_CLOSED)
        return WEIR_ECLOSED;
    struct remote *remote = new_remote(channel, perform_post, 0);
    if (!remote)
        return WEIR_ENOMEM;
    if (weir_loop_is_current(channel->loop))
        channel->has_own_post = true;
    remote->post.task = task;
    remote->post.arg = arg;
    return submit(remote, submit_post);
}

static void run_request(struct loop_task *task, int status)
{
    weir_channel *channel = CONTAINER_OF(task, weir_channel, request);
    (void)status;
    uint8_t shared = atomic_fetch_and(&channel->shared, (uint8_t)~SHARED_REQUEST_QUEUED);
    if (shared & SHARED_ABORT_REQUEST)
        channel_end(channel, channel->reason == WEIR_EOVERFLOW ? RESETS | ERROR_DUE : RESETS);
    else
        outbound_close_as_asked(channel);
    /* A handler that holds the close back may need more input to finish it. */
    if (channel_take(channel, PAUSED_FOR_POSTS) && channel->state == CHANNEL_OPEN)
        channel_schedule(channel, RESUME_DUE);
    weir_channel_release(channel);
}

/* Has the loop close the channel, or with SHARED_ABORT_REQUEST abort it. */
static void request(weir_channel *channel, uint8_t what)
{
    if (atomic_fetch_or(&channel->shared, what | SHARED_CLOSE_ASKED | SHARED_REQUEST_QUEUED) &
        SHARED_REQUEST_QUEUED)
        return;
    channel->request.run = run_request;
    if (loop_submit(channel->loop, &weir_channel_retain(channel)->request))
        weir_channel_release(channel);
}

void remote_close(weir_channel *channel)
{
    request(channel, 0);
}

/* Returns whether this is the first close. */
static bool ask_to_close(weir_channel *channel, uint8_t also)
{
    uint8_t shared = atomic_load(&channel->shared);
    while (!(shared & SHARED_CLOSE_ASKED))
        if (atomic_compare_exchange_weak(&channel->shared, &shared, shared | SHARED_CLOSE_ASKED | also))
            return true;
    return false;
}

static void join_line(struct loop_task *task, int status)
{
    weir_channel *channel = CONTAINER_OF(task, weir_channel, request);
    if (channel->state == CHANNEL_OPEN)
        atomic_fetch_or(&channel->shared, SHARED_CLOSE_IN_LINE);
    task->run = run_request;
    if (loop_submit(channel->loop, task))
        run_request(task, status);
}

/* Reading stops at once. A task that closes must itself find the channel closed, so the close joins the line
 * only when that task has returned. */
static void close_behind_own_posts(weir_channel *channel)
{
    if (atomic_fetch_or(&channel->shared, SHARED_REQUEST_QUEUED) & SHARED_REQUEST_QUEUED)
        return;
    channel_schedule(weir_channel_retain(channel), PAUSED_FOR_POSTS);
    channel->request.run = join_line;
    if (loop_is_running_task(channel->loop))
        loop_submit_next(channel->loop, &channel->request);
    else
        join_line(&channel->request, 0);
}

bool remote_close_behind_posts(weir_ctx *ctx)
{
    weir_channel *channel = ctx->channel;
    if (ctx->flags & CTX_CLOSES)
        return true;
    if (channel->writing || (ctx->flags & CTX_FIRST_ANCHOR) || !loop_has_own_posts(channel->loop) ||
        !ask_to_close(channel, 0))
        return false;
    ctx->flags |= CTX_CLOSES;
    close_behind_own_posts(channel);
    return true;
}

int weir_channel_close(weir_channel *channel)
{
    bool on_loop = weir_loop_is_current(channel->loop);
    if (!ask_to_close(channel, on_loop ? 0 : SHARED_CLOSE_IN_LINE)) {
        if (loop_is_running_task(channel->loop))
            channel_refuse_writes(channel);
        return WEIR_ECLOSED;
    }
    if (on_loop && loop_has_own_posts(channel->loop))
        close_behind_own_posts(channel);
    else if (!on_loop || channel->remote_bytes) /* Writes accepted from other threads go first too. */
        request(channel, 0);
    else
        outbound_close(channel);
    return 0;
}

void weir_channel_abort(weir_channel *channel, int reason)
{
    if (channel->shared & SHARED_CLOSED)
        return;
    /* No error event tells of an abort, and a shortage is news for the operator. */
    if (reason == WEIR_ENOMEM)
        weir_log_limited(WEIR_LOG_WARNING, "channel %" PRIu64 " is aborted: %s", channel->id,
                         weir_strerror(reason));
    channel_set_reason(channel, reason < 0 ? reason : -ECONNABORTED);
    if (weir_loop_is_current(channel->loop))
        channel_end(channel, RESETS);
    else
        request(channel, SHARED_ABORT_REQUEST);
}
