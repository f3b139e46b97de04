/* embedded.c: a carrier channel on a loop that is turned by hand, with a handler at its tail that keeps what
 * comes. Blocking jobs run on the same thread, between turns, so a test needs no waiting. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "loop/executor.h"
#include "transport/manual/manual.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/embedded.h>

/* A task that posts itself for ever must not hang the test. */
enum { MOST_TURNS = 10000 };

/* The loop and the clock of one embedded channel, or of several. */
struct bench {
    struct loop_host host;
    struct manual_transport manual;
    struct list jobs;
    struct list leavers; /* channels that were freed before their handlers could be removed */
    weir_group *group;
    weir_loop *loop;
    size_t users;
    bool is_running;
};

struct weir_embedded {
    struct bench *bench;
    struct list in_leavers;
    weir_channel *channel;
    weir_ctx *carrier; /* NULL once it is removed */
    weir_msg_queue unflushed, flushed, reads, events, errors;
    bool output_ended;
};

static const weir_msg_type error_type = WEIR_MSG_TYPE(.name = "error", .plain_size = sizeof(weir_error));

/* The loop */

static void submit_job(struct loop_host *host, struct job *job)
{
    list_append(&((struct bench *)host)->jobs, &job->in_queue);
}

static bool cancel_job(struct loop_host *host, struct job *job)
{
    (void)host;
    bool waits = !list_is_empty(&job->in_queue);
    list_remove(&job->in_queue);
    return waits;
}

static void free_host(struct loop_host *host)
{
    weir_free(host);
}

static bool run_job(struct bench *bench)
{
    if (list_is_empty(&bench->jobs))
        return false;
    struct job *job = CONTAINER_OF(bench->jobs.next, struct job, in_queue);
    list_remove(&job->in_queue);
    job_run_hosted(job);
    return true;
}

/* Does all that is due, and returns how long until more is. A handler may call in from inside a turn. */
static uint64_t run_due(weir_embedded *embedded)
{
    struct bench *bench = embedded->bench;
    uint64_t wait_ns = 0;
    if (bench->is_running)
        return NEVER;
    bench->is_running = true;
    /* Work that is merely spread over many turns does come to an end. */
    for (int turn = 0; turn < MOST_TURNS && !wait_ns;
         turn += !embedded->channel || !scheduler_has_line(embedded->channel)) {
        loop_turn(bench->loop, 0);
        wait_ns = run_job(bench) ? 0 : loop_prepare_to_wait(bench->loop);
    }
    bench->is_running = false;
    return wait_ns;
}

void weir_embedded_advance(weir_embedded *embedded, uint64_t ms)
{
    struct manual_transport *manual = &embedded->bench->manual;
    uint64_t end_ns = MIN(deadline_after(manual->now_ns, ms), NEVER - 1);
    for (uint64_t wait_ns = run_due(embedded); manual->now_ns < end_ns; wait_ns = run_due(embedded))
        manual->now_ns += MIN(MAX(wait_ns, 1000), end_ns - manual->now_ns);
}

/* The head */

static void count_output(weir_embedded *embedded)
{
    weir_msg marker;
    while (weir_msg_queue_peek(&embedded->flushed).type == &weir_marker_type &&
           weir_msg_queue_pop(&embedded->flushed, &marker)) {
        weir_marker_reached(marker);
        weir_msg_release(&marker);
    }
    if (embedded->carrier)
        weir_ctx_set_held(embedded->carrier, embedded->unflushed.size_bytes + embedded->flushed.size_bytes);
}

static int head_write(weir_ctx *ctx, weir_msg msg)
{
    weir_embedded *embedded = weir_ctx_arg(ctx);
    int err = embedded->output_ended ? WEIR_ECLOSED : weir_msg_queue_push(&embedded->unflushed, msg);
    count_output(embedded);
    return err;
}

static int head_flush(weir_ctx *ctx)
{
    weir_embedded *embedded = weir_ctx_arg(ctx);
    message_queue_splice(&embedded->flushed, &embedded->unflushed);
    count_output(embedded);
    return 0;
}

static int head_shutdown(weir_ctx *ctx)
{
    ((weir_embedded *)weir_ctx_arg(ctx))->output_ended = true;
    return head_flush(ctx);
}

/* What was written can still be taken afterwards, so it counts as having left. */
static int head_close(weir_ctx *ctx)
{
    weir_embedded *embedded = weir_ctx_arg(ctx);
    head_shutdown(ctx);
    message_queue_for_each(&embedded->flushed, weir_marker_reached);
    return weir_ctx_close(ctx);
}

static void head_removed(weir_ctx *ctx)
{
    ((weir_embedded *)weir_ctx_arg(ctx))->carrier = NULL;
}

/* The tail */

static int tail_read(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_queue_push(&((weir_embedded *)weir_ctx_arg(ctx))->reads, msg);
}

static int tail_event(weir_ctx *ctx, weir_msg event)
{
    int err = weir_msg_queue_push(&((weir_embedded *)weir_ctx_arg(ctx))->events, event);
    return err && err != WEIR_ETYPE ? err : weir_ctx_fire_event(ctx, event);
}

static int tail_error(weir_ctx *ctx, const weir_error *error)
{
    return weir_msg_queue_push(&((weir_embedded *)weir_ctx_arg(ctx))->errors,
                               weir_msg_of(&error_type, error));
}

static int open_channel(weir_embedded *embedded, const weir_embedded_options *options, weir_error *error)
{
    static const weir_handler head =
        WEIR_HANDLER(.name = "embedded head", .removed = head_removed, .write = head_write,
                     .flush = head_flush, .shutdown = head_shutdown, .close = head_close);
    static const weir_handler tail =
        WEIR_HANDLER(.name = "embedded tail", .read = tail_read, .event = tail_event, .error = tail_error);
    int err = weir_channel_open(embedded->bench->loop,
                                &WEIR_CARRIER(.handler = &head, .arg = embedded, .channel = options->channel),
                                &embedded->carrier, error);
    if (err)
        return err;
    embedded->channel = weir_channel_retain(embedded->carrier->channel);
    err = pipeline_add_anchor(embedded->channel, weir_stage_of(&tail, embedded), CTX_LAST_ANCHOR, NULL);
    if (err)
        return weir_error_set(error, err, "make an embedded channel");
    return channel_build(embedded->channel, options->setup, options->handler, options->arg,
                         error ? error : &(weir_error){0});
}

static int make_bench(struct bench **made, weir_error *error)
{
    struct bench *bench = weir_calloc(1, sizeof *bench);
    if (!bench)
        return weir_error_set(error, WEIR_ENOMEM, "make an embedded channel");
    bench->host = (struct loop_host){
        .submit_job = submit_job, .cancel_job = cancel_job, .release = free_host, .owns_thread = true};
    list_init(&bench->jobs);
    list_init(&bench->leavers);
    manual_transport_init(&bench->manual);
    int err = group_new_hosted(NULL, &(struct transport *){&bench->manual.transport}, 1, &bench->host,
                               &bench->group, error);
    if (err) {
        weir_free(bench);
        return err;
    }
    bench->loop = group_loop(bench->group, 0);
    *made = bench;
    return 0;
}

int weir_embedded_new(const weir_embedded_options *given, weir_embedded **embedded, weir_error *error)
{
    weir_embedded_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "embedded channel options");
    weir_embedded *made = weir_calloc(1, sizeof *made);
    if (!made)
        return weir_error_set(error, WEIR_ENOMEM, "make an embedded channel");
    made->bench = options.beside ? options.beside->bench : NULL;
    int err = made->bench ? 0 : make_bench(&made->bench, error);
    if (!made->bench) {
        weir_free(made);
        return err;
    }
    made->bench->users++;
    weir_loop *previous = loop_enter(made->bench->loop);
    err = open_channel(made, &options, error);
    loop_leave(previous);
    if (err) {
        weir_embedded_free(made);
        return err;
    }
    run_due(made);
    *embedded = made;
    return 0;
}

/* The head and the tail use their embedded channel until they are removed. */
static void free_leavers(struct bench *bench)
{
    LIST_FOR_EACH (node, &bench->leavers) {
        weir_embedded *embedded = CONTAINER_OF(node, weir_embedded, in_leavers);
        if (bench->users && embedded->channel && embedded->channel->state != CHANNEL_RELEASED)
            continue;
        weir_msg_queue *queues[] = {&embedded->unflushed, &embedded->flushed, &embedded->reads,
                                    &embedded->events, &embedded->errors};
        for (size_t i = 0; i < COUNT_OF(queues); i++)
            weir_msg_queue_clear(queues[i]);
        weir_channel_release(embedded->channel);
        list_remove(node);
        weir_free(embedded);
    }
}

void weir_embedded_free(weir_embedded *embedded)
{
    if (!embedded)
        return;
    struct bench *bench = embedded->bench;
    weir_loop *loop = bench->loop;
    loop_retain(loop); /* its last release frees the bench */
    weir_loop *previous = loop_enter(loop);
    if (embedded->channel)
        weir_channel_abort(embedded->channel, WEIR_ECANCELED);
    loop_leave(previous);
    if (bench->users > 1)
        run_due(embedded);
    if (--bench->users == 0) {
        bench->is_running = true;
        weir_group_drain(bench->group, 0);
        while (loop_turn(loop, 0))
            run_job(bench);
        weir_group_free(bench->group);
    }
    list_append(&bench->leavers, &embedded->in_leavers);
    free_leavers(bench);
    loop_release(loop);
}

weir_channel *weir_embedded_channel(weir_embedded *embedded)
{
    return embedded->channel;
}

/* Between these two the loop is the current one, as it is for any hook. */
static weir_loop *enter(weir_embedded *embedded)
{
    run_due(embedded);
    return loop_enter(embedded->bench->loop);
}

static void leave(weir_embedded *embedded, weir_loop *previous)
{
    loop_leave(previous);
    run_due(embedded);
}

static bool takes_input(const weir_embedded *embedded)
{
    return !(embedded->channel->flags & INPUT_ENDED) && !channel_is_closed(embedded->channel);
}

int weir_embedded_feed(weir_embedded *embedded, weir_msg msg)
{
    weir_channel *channel = embedded->channel;
    weir_loop *previous = enter(embedded);
    int err = takes_input(embedded) ? weir_carrier_feed(embedded->carrier, msg) : WEIR_ECLOSED;
    if (channel->has_read)
        inbound_read_complete(channel, channel->first);
    leave(embedded, previous);
    return err;
}

int weir_embedded_feed_data(weir_embedded *embedded, const void *data, size_t len)
{
    weir_bytes original = weir_bytes_of(data, len), lent = misuse_lend(original);
    int err = weir_embedded_feed(embedded, weir_msg_of_bytes(&lent));
    misuse_take_back(lent, original);
    return err;
}

void weir_embedded_end_input(weir_embedded *embedded)
{
    weir_loop *previous = enter(embedded);
    if (takes_input(embedded))
        weir_carrier_end_input(embedded->carrier);
    leave(embedded, previous);
}

bool weir_embedded_take_read(weir_embedded *embedded, weir_msg *kept)
{
    run_due(embedded);
    return weir_msg_queue_pop(&embedded->reads, kept);
}

bool weir_embedded_take_event(weir_embedded *embedded, weir_msg *kept)
{
    run_due(embedded);
    return weir_msg_queue_pop(&embedded->events, kept);
}

bool weir_embedded_take_write(weir_embedded *embedded, weir_msg *kept)
{
    weir_loop *previous = enter(embedded);
    bool taken = weir_msg_queue_pop(&embedded->flushed, kept);
    count_output(embedded);
    leave(embedded, previous);
    return taken;
}

static int append_message(weir_buf *output, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    if (msg.type == &weir_file_range_type) {
        weir_file_range range = *(const weir_file_range *)msg.value;
        return weir_file_range_read(&range, range.len, output);
    }
    int err = weir_msg_parts(msg, &parts, &count) ? 0 : WEIR_ETYPE;
    for (size_t i = 0; i < count && !err; i++)
        err = weir_buf_append(output, parts[i].data, parts[i].len);
    return err;
}

int weir_embedded_take_output(weir_embedded *embedded, weir_buf *output)
{
    int err = 0;
    for (weir_msg kept; !err && weir_embedded_take_write(embedded, &kept); weir_msg_release(&kept))
        err = append_message(output, kept);
    return err;
}

int weir_embedded_take_error(weir_embedded *embedded, weir_error *error)
{
    weir_msg kept;
    run_due(embedded);
    if (!weir_msg_queue_pop(&embedded->errors, &kept))
        return 0;
    weir_error taken = *(const weir_error *)kept.value;
    weir_msg_release(&kept);
    if (error)
        *error = taken;
    return taken.code;
}

bool weir_embedded_output_ended(weir_embedded *embedded)
{
    run_due(embedded);
    return embedded->output_ended;
}
