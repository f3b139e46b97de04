/* calls.c: the calls that await their answers, in the order of their requests, and by id in a hash table. */
#include "handler/stock.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>
#include <weir/channel/pipeline.h>
#include <weir/handler/calls.h>
#include <weir/loop/timer.h>

enum { DEFAULT_MAX_CALLS = 1024, DEFAULT_TIMEOUT_MS = 30000, FIRST_BUCKET_BITS = 4 };

struct call {
    struct call *next, *previous, *next_in_bucket;
    weir_ctx *ctx;
    weir_timer *timer;
    weir_answered *done; /* NULL once it has timed out, and only keeps its place in the order */
    void *arg;
    uint64_t id;
};

struct calls {
    weir_calls_options options;
    struct call *first, *last;
    struct call **buckets;
    size_t count, awaited; /* the second leaves out those that have timed out */
    /* What a stage nearer the head passed on from inside a request's write, when no call may complete. */
    weir_msg_queue early_reads;
    bool has_early_end, is_writing;
    uint8_t bucket_bits;
    bool is_overdue; /* a call has timed out, and nothing has been read since */
    bool input_ended, holds_drain;
};

static weir_recycler spare_calls = WEIR_RECYCLER(sizeof(struct call), 0);

/* The caller chooses the ids, so a peer cannot make them collide. */
static struct call **bucket_of(const struct calls *calls, uint64_t id)
{
    return &calls->buckets[id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - calls->bucket_bits)];
}

static struct call *find(const struct calls *calls, uint64_t id)
{
    struct call *call = calls->buckets ? *bucket_of(calls, id) : NULL;
    while (call && call->id != id)
        call = call->next_in_bucket;
    return call;
}

static void index_call(struct calls *calls, struct call *call)
{
    call->next_in_bucket = *bucket_of(calls, call->id);
    *bucket_of(calls, call->id) = call;
}

static int make_room_in_index(struct calls *calls)
{
    if (calls->buckets && calls->count < (size_t)1 << calls->bucket_bits)
        return 0;
    uint8_t bits = calls->buckets ? calls->bucket_bits + 1 : FIRST_BUCKET_BITS;
    struct call **buckets = weir_calloc((size_t)1 << bits, sizeof(struct call *));
    if (!buckets)
        return WEIR_ENOMEM;
    weir_free(calls->buckets);
    calls->buckets = buckets;
    calls->bucket_bits = bits;
    for (struct call *call = calls->first; call; call = call->next)
        index_call(calls, call);
    return 0;
}

static void link_call(struct calls *calls, struct call *call)
{
    call->previous = calls->last;
    *(calls->last ? &calls->last->next : &calls->first) = call;
    calls->last = call;
    calls->count++;
    calls->awaited++;
    if (calls->options.by_id)
        index_call(calls, call);
}

static void free_call(struct calls *calls, struct call *call)
{
    *(call->previous ? &call->previous->next : &calls->first) = call->next;
    *(call->next ? &call->next->previous : &calls->last) = call->previous;
    calls->count--;
    calls->awaited -= call->done != NULL;
    if (calls->options.by_id) {
        struct call **link = bucket_of(calls, call->id);
        while (*link != call)
            link = &(*link)->next_in_bucket;
        *link = call->next_in_bucket;
    }
    weir_timer_free(call->timer);
    weir_recycler_put(&spare_calls, call);
}

static void pass_drain_if_answered(weir_ctx *ctx)
{
    struct calls *calls = weir_ctx_state(ctx);
    if (calls->holds_drain && !calls->awaited) {
        calls->holds_drain = false;
        weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL));
    }
}

static bool has_early_input(const struct calls *calls)
{
    return calls->early_reads.count || calls->has_early_end;
}

static void finish(struct call *call, weir_msg answer, const weir_error *error)
{
    const struct call ended = *call;
    struct calls *calls = weir_ctx_state(ended.ctx);
    free_call(calls, call);
    if (ended.done)
        ended.done(answer, error, ended.arg);
    pass_drain_if_answered(ended.ctx);
}

static void time_out(void *arg, int status)
{
    struct call *call = arg;
    weir_ctx *ctx = call->ctx;
    struct calls *calls = weir_ctx_state(ctx);
    weir_error error;
    weir_error_set(&error, status ? status : WEIR_ETIMEDOUT, "wait for an answer");
    if (calls->options.by_id) {
        finish(call, (weir_msg){0}, &error);
        return;
    }
    if (!calls->is_overdue && !has_early_input(calls)) {
        weir_ctx_start_timer(ctx, calls->options.timeout_ms);
        calls->is_overdue = true;
    }
    weir_answered *done = call->done;
    call->done = NULL;
    calls->awaited--;
    done((weir_msg){0}, &error, call->arg);
    pass_drain_if_answered(ctx);
}

static int give_up_on_peer(weir_ctx *ctx)
{
    const struct calls *calls = weir_ctx_state(ctx);
    if (calls->is_overdue && weir_ctx_is_paused(ctx))
        weir_ctx_start_timer(ctx, calls->options.timeout_ms);
    else if (calls->is_overdue)
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETIMEDOUT);
    return 0;
}

static int note_input(weir_ctx *ctx)
{
    ((struct calls *)weir_ctx_state(ctx))->is_overdue = false;
    return 0;
}

static int match(weir_ctx *ctx, weir_msg msg)
{
    struct calls *calls = weir_ctx_state(ctx);
    uint64_t id = 0;
    if (calls->options.is_answer && !calls->options.is_answer(msg, &id, calls->options.arg))
        return weir_ctx_fire_read(ctx, msg);
    struct call *call = calls->options.by_id ? find(calls, id) : calls->first;
    if (call)
        finish(call, msg, NULL);
    return call || calls->options.by_id ? 0 : weir_ctx_fail(ctx, WEIR_EPROTO, "an answer came to no request");
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct calls *calls = weir_ctx_state(ctx);
    if (!calls->is_writing && !calls->early_reads.count)
        return match(ctx, msg);
    calls->is_overdue = false;
    weir_ctx_start_timer(ctx, 0);
    return weir_msg_queue_push(&calls->early_reads, msg);
}

/* Those that the callbacks provoke wait for the next turn, so that a chain of calls cannot hold the loop. */
static void match_early_reads(weir_ctx *ctx)
{
    struct calls *calls = weir_ctx_state(ctx);
    weir_msg msg;
    for (size_t left = calls->early_reads.count; left && weir_msg_queue_pop(&calls->early_reads, &msg);
         left--) {
        int err = match(ctx, msg);
        weir_msg_release(&msg);
        if (err)
            weir_ctx_report(ctx, err, "%s: a read from inside a write", weir_ctx_name(ctx));
    }
}

static void fail_all(weir_ctx *ctx)
{
    struct calls *calls = weir_ctx_state(ctx);
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    weir_error error;
    calls->input_ended = true;
    match_early_reads(ctx);
    if (calls->first)
        weir_error_set(&error, reason ? reason : WEIR_ECLOSED, "the connection ended before the answer");
    while (calls->first)
        finish(calls->first, (weir_msg){0}, &error);
}

static int input_end(weir_ctx *ctx)
{
    struct calls *calls = weir_ctx_state(ctx);
    calls->has_early_end = calls->is_writing;
    if (calls->has_early_end) {
        weir_ctx_start_timer(ctx, 0);
        return 0;
    }
    fail_all(ctx);
    return weir_ctx_fire_input_end(ctx);
}

static int on_timer(weir_ctx *ctx)
{
    const struct calls *calls = weir_ctx_state(ctx);
    if (!has_early_input(calls))
        return give_up_on_peer(ctx);
    match_early_reads(ctx);
    return calls->has_early_end ? input_end(ctx) : 0;
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct calls *calls = weir_ctx_state(ctx);
    if (event.type != &weir_drain_event || !calls->awaited)
        return weir_ctx_fire_event(ctx, event);
    calls->holds_drain = true;
    return 0;
}

static int added(weir_ctx *ctx)
{
    weir_calls_options *options = &((struct calls *)weir_ctx_state(ctx))->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (!err && options->by_id && !options->is_answer)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "by_id needs is_answer");
    if (!options->max_calls)
        options->max_calls = DEFAULT_MAX_CALLS;
    if (!options->timeout_ms)
        options->timeout_ms = DEFAULT_TIMEOUT_MS;
    return err;
}

static void removed(weir_ctx *ctx)
{
    struct calls *calls = weir_ctx_state(ctx);
    fail_all(ctx);
    weir_msg_queue_clear(&calls->early_reads);
    weir_free(calls->buckets);
}

static const weir_handler handler =
    WEIR_HANDLER(.name = "calls", .state_size = sizeof(struct calls), .added = added,
                 .read_complete = note_input, .timer = on_timer, .removed = removed, .read = on_read,
                 .input_end = input_end, .event = on_event);

weir_stage weir_calls(const weir_calls_options *options)
{
    return weir_stage_of(&handler, options);
}

static int admit(struct calls *calls, uint64_t id)
{
    if (calls->input_ended)
        return WEIR_ECLOSED;
    if (calls->count >= calls->options.max_calls)
        return WEIR_EAGAIN;
    if (!calls->options.by_id)
        return 0;
    return find(calls, id) ? WEIR_EEXIST : make_room_in_index(calls);
}

static int begin(weir_channel *channel, weir_msg request, const weir_call_options *options)
{
    weir_ctx *ctx = weir_pipeline_find_handler(channel, &handler);
    if (!ctx)
        return WEIR_ENOENT;
    struct calls *calls = weir_ctx_state(ctx);
    int err = admit(calls, options->id);
    struct call *call = err ? NULL : weir_recycler_get(&spare_calls);
    if (!call)
        return err ? err : WEIR_ENOMEM;
    *call = (struct call){.ctx = ctx, .done = options->done, .arg = options->arg, .id = options->id};
    link_call(calls, call);
    uint64_t timeout_ms = options->timeout_ms ? options->timeout_ms : calls->options.timeout_ms;
    err = timeout_ms == WEIR_UNLIMITED ? 0 : weir_timer_new(weir_ctx_loop(ctx), time_out, call, &call->timer);
    bool was_writing = calls->is_writing;
    calls->is_writing = true;
    if (!err)
        err = weir_ctx_write(ctx, request);
    calls->is_writing = was_writing;
    if (err)
        free_call(calls, call);
    else if (call->timer)
        weir_timer_start(call->timer, timeout_ms, 0);
    return err;
}

struct posted_call {
    weir_msg request;
    weir_call_options options;
};

static void free_posted(struct posted_call *posted)
{
    weir_msg_release(&posted->request);
    weir_free(posted);
}

static void begin_posted(weir_channel *channel, void *arg, int status)
{
    struct posted_call *posted = arg;
    int err = status ? status : begin(channel, posted->request, &posted->options);
    if (err) {
        weir_error error;
        weir_error_set(&error, err, "send a request");
        posted->options.done((weir_msg){0}, &error, posted->options.arg);
    }
    free_posted(posted);
}

int weir_call(weir_channel *channel, weir_msg request, const weir_call_options *given)
{
    weir_call_options options;
    if (weir_options_copy(&options, sizeof options, given) || !options.done)
        return WEIR_EINVAL;
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    if (weir_loop_is_current(weir_channel_loop(channel)))
        return begin(channel, request, &options);
    struct posted_call *posted = weir_calloc(1, sizeof *posted);
    if (!posted)
        return WEIR_ENOMEM;
    posted->options = options;
    int err = weir_msg_keep(request, &posted->request);
    if (!err)
        err = weir_channel_post(channel, begin_posted, posted);
    if (err)
        free_posted(posted);
    return err;
}
