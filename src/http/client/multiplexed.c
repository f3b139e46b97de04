/* multiplexed.c: the last handler of a connection that carries many streams. It keeps within the server's
 * limit on them, and finds out when the server has gone without a word. */
#include "http/client/connection.h"
#include "http/client/exchange.h"

static const weir_handler multiplexed_handler;

static uint64_t now_ms(const struct http_multiplexed *shared)
{
    return weir_loop_now_ms(weir_ctx_loop(shared->ctx));
}

static const weir_http_client_options *options_of(const struct http_multiplexed *shared)
{
    return &shared->origin->client->options;
}

static void enlist(struct http_multiplexed *shared)
{
    struct http_multiplexed *first = LIST_FIRST(&shared->origin->multiplexed);
    if (first && first->is_http3 && !shared->is_http3)
        LIST_INSERT_AFTER(first, shared, in_origin);
    else
        LIST_INSERT_HEAD(&shared->origin->multiplexed, shared, in_origin);
}

static void set_state(struct http_multiplexed *shared, enum http_multiplexed_state state)
{
    if (shared->state == MULTIPLEXED_OPEN)
        LIST_REMOVE(shared, in_origin);
    if (state == MULTIPLEXED_OPEN)
        enlist(shared);
    shared->state = state;
}

static bool is_unheard(const struct http_multiplexed *shared)
{
    return shared->busy_streams && !shared->answered && shared->stream_limit == SIZE_MAX;
}

static void wake_within(struct http_multiplexed *shared, uint64_t delay_ms)
{
    weir_ctx_start_timer(shared->ctx, is_unheard(shared) ? MIN(delay_ms, HTTP_UNHEARD_MS) : delay_ms);
}

/* Input only moves `quiet_since_ms`, and the timer catches up when it fires. */
static void start_quiet(struct http_multiplexed *shared)
{
    const weir_http_client_options *options = options_of(shared);
    shared->quiet_since_ms = now_ms(shared);
    bool is_idle = !shared->busy_streams && shared->state == MULTIPLEXED_OPEN;
    wake_within(shared,
                is_idle ? options->idle_timeout_ms : options->probe_timeout_ms / WEIR_PEER_WAIT_SAMPLES);
}

void http_multiplexed_leave(struct http_multiplexed *shared)
{
    set_state(shared, MULTIPLEXED_LEAVING);
    if (LIST_EMPTY(&shared->streams))
        weir_ctx_close(shared->ctx);
}

static void reopen(struct http_multiplexed *shared)
{
    if (shared->origin->shut) {
        http_multiplexed_leave(shared);
        return;
    }
    set_state(shared, MULTIPLEXED_OPEN);
    start_quiet(shared);
}

struct http_multiplexed *http_multiplexed_of(weir_channel *channel)
{
    return weir_pipeline_find_state(channel, &multiplexed_handler);
}

void http_multiplexed_begin(struct http_multiplexed *shared)
{
    shared->is_counted = true;
    shared->origin->connection_count++;
    if (shared->state == MULTIPLEXED_NEW)
        reopen(shared);
}

/* Streams */

int http_multiplexed_open_stream(struct http_multiplexed *shared, struct http_connection **stream)
{
    /* Until the server states its limit here, the one that it stated on another connection is the best guess.
     */
    size_t limit =
        shared->stream_limit != SIZE_MAX ? shared->stream_limit : MAX(shared->origin->stream_limit, 1);
    if (shared->busy_streams >= limit)
        return WEIR_EAGAIN;
    const weir_http_multiplexer *multiplexer =
        shared->is_http3 ? &options_of(shared)->http3->multiplexer : options_of(shared)->multiplexer;
    weir_channel *channel = weir_ctx_channel(shared->ctx);
    struct http_connection_making making = {.origin = shared->origin, .shared = shared};
    int err = weir_channel_is_open(channel)
                  ? multiplexer->open_stream(channel, http_connection_stage(&making), multiplexer->arg)
                  : WEIR_ECLOSED;
    if (err && err != WEIR_EAGAIN)
        http_multiplexed_leave(shared);
    *stream = making.made;
    return err;
}

void http_multiplexed_note_busy(struct http_multiplexed *shared, bool busy)
{
    bool changes = busy ? shared->busy_streams++ == 0 : --shared->busy_streams == 0;
    if (changes && shared->state == MULTIPLEXED_OPEN)
        start_quiet(shared);
}

void http_multiplexed_note_stream_gone(struct http_multiplexed *shared)
{
    if (shared->state == MULTIPLEXED_LEAVING)
        http_multiplexed_leave(shared);
}

/* Silence */

static void note_life(struct http_multiplexed *shared)
{
    shared->heard_ms = shared->quiet_since_ms = now_ms(shared);
    if (shared->state == MULTIPLEXED_PROBING)
        reopen(shared);
}

void http_multiplexed_note_input(struct http_multiplexed *shared)
{
    shared->answered = shared->may_probe = true;
    if (shared->is_http3 && shared->state == MULTIPLEXED_OPEN)
        shared->origin->alternative.failures = 0;
    note_life(shared);
}

static void probe(struct http_multiplexed *shared)
{
    set_state(shared, MULTIPLEXED_PROBING);
    shared->may_probe = false;
    start_quiet(shared);
    weir_channel_fire_event(weir_ctx_channel(shared->ctx), weir_msg_of(&weir_http_probe_event, NULL));
}

void http_multiplexed_note_timeout(struct http_multiplexed *shared, uint64_t joined_ms)
{
    if (shared->state != MULTIPLEXED_OPEN || shared->heard_ms > joined_ms)
        return;
    if (shared->may_probe)
        probe(shared);
    else
        http_multiplexed_leave(shared);
}

/* A server whose loop is blocked looks the same as one that has gone, so what cannot be sent again stays, and
 * waits out its own timeouts. */
static void give_up(struct http_multiplexed *shared)
{
    if (shared->is_http3)
        http_alternative_note_failure(shared->origin);
    http_multiplexed_leave(shared);
    struct http_connection *stream;
    LIST_FOREACH (stream, &shared->streams, in_list)
        if (stream->exchange)
            http_retry_after(stream->exchange, SETBACK_SILENCE, WEIR_ETIMEDOUT);
}

static void check_idle(struct http_multiplexed *shared)
{
    uint64_t idle_ms = now_ms(shared) - shared->quiet_since_ms,
             limit_ms = options_of(shared)->idle_timeout_ms;
    if (idle_ms < limit_ms)
        wake_within(shared, limit_ms - idle_ms);
    else
        http_multiplexed_leave(shared);
}

static void check_silence(struct http_multiplexed *shared)
{
    /* A peer that is still receiving what was written before can answer neither that nor a probe. */
    uint64_t left_ms = weir_peer_wait_check(&shared->quiet, weir_ctx_channel(shared->ctx),
                                            shared->quiet_since_ms, options_of(shared)->probe_timeout_ms);
    if (is_unheard(shared) && now_ms(shared) - shared->quiet_since_ms >= HTTP_UNHEARD_MS)
        http_origin_make_room(shared->origin);
    if (left_ms)
        wake_within(shared, left_ms);
    else if (shared->state == MULTIPLEXED_PROBING)
        give_up(shared);
    else if (shared->may_probe)
        probe(shared);
    else
        start_quiet(shared);
}

static int check_quiet(weir_ctx *ctx)
{
    struct http_multiplexed *shared = weir_ctx_state(ctx);
    if (shared->state == MULTIPLEXED_OPEN && !shared->busy_streams)
        check_idle(shared);
    else if (shared->state != MULTIPLEXED_LEAVING)
        check_silence(shared);
    http_origin_serve(shared->origin);
    return 0;
}

/* The other hooks */

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct http_multiplexed *shared = weir_ctx_state(ctx);
    if (msg.type == &weir_drain_event) {
        http_multiplexed_leave(shared);
        return 0;
    }
    if (msg.type == &weir_http_stream_limit_event)
        shared->stream_limit = shared->origin->stream_limit = *(const size_t *)msg.value;
    else if (msg.type == &weir_http_probe_event)
        note_life(shared);
    else
        return weir_ctx_fire_event(ctx, msg);
    http_origin_serve(shared->origin);
    return 0;
}

/* Each stream hears of the error by itself. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct http_multiplexed *shared = weir_ctx_state(ctx);
    if (shared->is_http3 && shared->busy_streams && !http_is_loss(error->code))
        http_alternative_note_failure(shared->origin);
    shared->has_just_failed |= shared->state != MULTIPLEXED_LEAVING;
    set_state(shared, MULTIPLEXED_LEAVING);
    return weir_ctx_close(ctx);
}

static int added(weir_ctx *ctx)
{
    struct http_multiplexed *shared = weir_ctx_state(ctx);
    *shared = (struct http_multiplexed){
        .ctx = ctx, .origin = weir_ctx_arg(ctx), .stream_limit = SIZE_MAX, .may_probe = true};
    shared->origin->users++;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct http_multiplexed *shared = weir_ctx_state(ctx);
    set_state(shared, MULTIPLEXED_LEAVING);
    struct http_connection *stream;
    LIST_FOREACH (stream, &shared->streams, in_list) {
        stream->shared = NULL;
        stream->answered = shared->answered;
    }
    shared->origin->connection_count -= shared->is_counted;
    http_origin_serve(shared->origin);
    http_origin_leave(shared->origin);
}

static const weir_handler multiplexed_handler =
    WEIR_HANDLER(.name = "http-multiplexed", .state_size = sizeof(struct http_multiplexed), .added = added,
                 .timer = check_quiet, .removed = removed, .event = event, .error = take_error);

int http_multiplexed_add(weir_channel *channel, struct http_origin *origin,
                         const weir_http_multiplexer *multiplexer)
{
    int err = weir_pipeline_add(channel, weir_stage_of(&multiplexed_handler, origin));
    if (!err)
        http_multiplexed_of(channel)->is_http3 = multiplexer == &origin->client->http3.multiplexer;
    return err;
}
