/* exchange.c: the channel of one request and its response. Its carrier writes to a link and reads from it. */
#include "http/client/client.h"
#include "http/handlers.h"

#include <inttypes.h>
#include <sys/param.h>
#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/pipeline.h>

/* The link applies the limit on output, under which a file does not count. */
enum { MOST_HELD_BYTES = 32 << 20 };

/* A server that refuses a stream is busy for a moment. The waits double from 1 ms, and come to about 1 s. */
enum { MOST_REFUSALS = 10 };

static uint64_t now_ms(const struct http_exchange *exchange)
{
    return weir_loop_now_ms(weir_ctx_loop(exchange->ctx));
}

static void forget_sent(struct http_exchange *exchange)
{
    exchange->replayable = false;
    weir_msg_queue_clear(&exchange->sent);
}

void http_exchange_update_writability(struct http_exchange *exchange)
{
    weir_channel *below = exchange->link ? weir_ctx_channel(exchange->link->ctx) : NULL;
    size_t held = exchange->unsent.size_bytes + weir_msg_queue_overhead_bytes(&exchange->unsent);
    if (below && !weir_channel_is_writable(below))
        held = MIN(weir_channel_pending_bytes(below), (size_t)MOST_HELD_BYTES);
    exchange->since_ms = now_ms(exchange);
    weir_ctx_set_held(exchange->ctx, held);
}

void http_exchange_fail(struct http_exchange *exchange, const weir_error *error)
{
    http_origin_dequeue(exchange);
    if (exchange->link)
        http_link_finish(exchange->link, error->code);
    if (weir_channel_is_open(weir_ctx_channel(exchange->ctx)))
        weir_ctx_fire_error(exchange->ctx, error);
    weir_channel_abort(weir_ctx_channel(exchange->ctx), error->code);
}

/* Traffic only moves `since_ms`, and the timer catches up when it fires. */
static int check_time(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    const weir_http_client_options *options = &exchange->origin->client->options;
    uint64_t now = now_ms(exchange);
    if (exchange->resting && now < exchange->deadline_ms) {
        exchange->resting = false;
        exchange->since_ms = now;
        http_origin_enqueue(exchange);
    }
    uint64_t limit = exchange->waiting                     ? options->connect_timeout_ms
                     : exchange->link && !exchange->tunnel ? options->silence_timeout_ms
                                                           : WEIR_UNLIMITED;
    /* Output that makes no progress is for the connection to notice. */
    if (exchange->link &&
        (weir_ctx_is_paused(ctx) || weir_channel_pending_bytes(weir_ctx_channel(exchange->link->ctx))))
        exchange->since_ms = now;
    uint64_t waited = now - exchange->since_ms;
    if (now < exchange->deadline_ms && waited < limit) {
        weir_ctx_start_timer(ctx, MIN(exchange->deadline_ms - now, limit - waited));
        return 0;
    }
    weir_error error;
    if (waited < limit)
        weir_error_set(&error, WEIR_ETIMEDOUT, "request to %s", exchange->origin->address);
    else
        weir_error_set(&error, WEIR_ETIMEDOUT, "request to %s: %s for %" PRIu64 " ms",
                       exchange->origin->address, exchange->waiting ? "no connection" : "silence", limit);
    http_exchange_fail(exchange, &error);
    return 0;
}

/* Outbound */

static int send_part(weir_ctx *ctx, weir_msg msg)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (!exchange->link)
        return exchange->waiting || exchange->resting ? weir_msg_queue_push(&exchange->unsent, msg)
                                                      : WEIR_ECLOSED;
    int err = weir_ctx_write(exchange->link->ctx, msg);
    if (err == WEIR_ECLOSED && !exchange->tunnel)
        err = 0; /* The link is about to say why. */
    if (!err && exchange->replayable && msg.type != &weir_marker_type &&
        weir_msg_queue_push(&exchange->sent, msg))
        forget_sent(exchange);
    return err;
}

/* RFC 9110 9.2.2. */
static bool is_idempotent(const weir_bytes *method)
{
    static const char *const methods[] = {"", "GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE"};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (weir_bytes_equal_text(method, methods[i]))
            return true;
    return false;
}

static int send_request(struct http_exchange *exchange, weir_msg msg)
{
    weir_http_request request = *weir_msg_http_request(msg);
    if (!request.target.len)
        request.target = exchange->url.target;
    if (!request.authority.len && !weir_http_find(request.fields, "host"))
        request.authority = exchange->url.authority;
    if (!request.scheme.len)
        request.scheme = weir_bytes_of_text(exchange->url.secure ? "https" : "http");
    const char *fault = exchange->began ? "an exchange takes only one" : http_request_fault(&request);
    if (fault)
        return weir_ctx_fail(exchange->ctx, WEIR_EINVAL, "write an HTTP request: %s", fault);

    bool whole = weir_msg_http_is_whole(msg);
    exchange->began = true;
    exchange->request_ended = whole;
    exchange->is_connect = weir_bytes_equal_text(&request.method, "CONNECT");
    exchange->idempotent = is_idempotent(&request.method);
    exchange->replayable &= whole || request.bodiless;
    return send_part(exchange->ctx, weir_msg_of(msg.type, &request));
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (!exchange->began && !weir_msg_http_request(msg) && msg.type != &weir_marker_type)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP exchange must begin with a request");
    if (exchange->tunnel && weir_msg_http_end(msg))
        return 0; /* The answer overtook it. */
    int err = weir_msg_http_request(msg) ? send_request(exchange, msg) : send_part(ctx, msg);
    if (!err && weir_msg_http_end(msg))
        exchange->request_ended = true;
    http_exchange_update_writability(exchange);
    return err;
}

static int shut_down(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (!exchange->tunnel || !exchange->link)
        return 0;
    return weir_ctx_shutdown(exchange->link->ctx);
}

void http_exchange_join(struct http_exchange *exchange, struct http_link *link)
{
    http_origin_dequeue(exchange);
    exchange->link = link;
    link->exchange = exchange;
    int err = 0;
    for (weir_msg msg; !err && exchange->link && weir_msg_queue_pop(&exchange->unsent, &msg);) {
        err = send_part(exchange->ctx, msg);
        weir_msg_release(&msg);
    }
    http_exchange_update_writability(exchange);
    if (err) {
        weir_error error;
        weir_error_set(&error, err, "write the request to %s", exchange->origin->address);
        http_exchange_fail(exchange, &error);
    } else {
        check_time(exchange->ctx);
    }
}

/* Inbound */

static int pass_on_unread(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    for (weir_msg msg; !weir_ctx_is_paused(ctx) && weir_msg_queue_pop(&exchange->unread, &msg);) {
        weir_ctx_fire_read(ctx, msg);
        weir_msg_release(&msg);
    }
    if (exchange->link && weir_ctx_is_paused(ctx))
        weir_ctx_pause(exchange->link->ctx);
    else if (exchange->link)
        weir_ctx_resume(exchange->link->ctx);
    if (exchange->link)
        exchange->since_ms = now_ms(exchange);
    if (!exchange->input_ended || exchange->end_fired || exchange->unread.count)
        return 0;
    exchange->end_fired = true;
    return weir_ctx_fire_input_end(ctx);
}

void http_exchange_end_input(struct http_exchange *exchange)
{
    exchange->input_ended = true;
    pass_on_unread(exchange->ctx);
}

void http_exchange_read(struct http_exchange *exchange, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    if (response) {
        forget_sent(exchange);
        exchange->tunnel = response->status == 101 || (exchange->is_connect && response->status / 100 == 2);
    }
    if (weir_msg_http_end(msg) && exchange->tunnel) {
        http_exchange_end_input(exchange);
        return;
    }
    if (weir_msg_http_end(msg)) {
        exchange->input_ended = true;
        http_link_finish(exchange->link, exchange->request_ended ? 0 : WEIR_ECANCELED);
    }
    if (!exchange->unread.count && !weir_ctx_is_paused(exchange->ctx)) {
        weir_ctx_fire_read(exchange->ctx, msg);
        weir_ctx_fire_read_complete(exchange->ctx);
    } else if (weir_msg_queue_push(&exchange->unread, msg)) {
        weir_error error;
        weir_error_set(&error, WEIR_ENOMEM, "response from %s", exchange->origin->address);
        http_exchange_fail(exchange, &error);
        return;
    }
    pass_on_unread(exchange->ctx);
}

/* RFC 9112 9.3.1: a server may close an idle connection just as a request sets out on it. */
static bool may_replay(const struct http_exchange *exchange, int code)
{
    bool lost = code == WEIR_ETRUNCATED || code == WEIR_ECLOSED || code == -ECONNRESET || code == -EPIPE;
    bool harmless = !exchange->began || (exchange->idempotent && exchange->link->reused);
    return exchange->replayable && (code == WEIR_EAGAIN ? exchange->refusals < MOST_REFUSALS
                                                        : lost && harmless && !exchange->replayed);
}

void http_exchange_lose_link(struct http_exchange *exchange, const weir_error *error)
{
    if (exchange->tunnel && error->code == WEIR_ECLOSED) {
        http_link_finish(exchange->link, 0);
        if (exchange->end_fired)
            weir_channel_close(weir_ctx_channel(exchange->ctx));
        else
            http_exchange_end_input(exchange);
    } else if (may_replay(exchange, error->code)) {
        http_link_finish(exchange->link, error->code);
        exchange->unsent = exchange->sent;
        exchange->sent = (weir_msg_queue){0};
        exchange->replayed |= error->code != WEIR_EAGAIN;
        exchange->resting = true;
        http_exchange_update_writability(exchange);
        weir_ctx_start_timer(exchange->ctx, error->code == WEIR_EAGAIN ? 1U << exchange->refusals++ : 0);
    } else {
        http_exchange_fail(exchange, error);
    }
}

/* A request that is under way may finish while its loop stops. */
static int event(weir_ctx *ctx, weir_msg msg)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    return msg.type == &weir_drain_event && !exchange->tunnel ? 0 : weir_ctx_fire_event(ctx, msg);
}

static void removed(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    bool orderly = exchange->tunnel && !weir_channel_close_reason(weir_ctx_channel(ctx));
    http_origin_dequeue(exchange);
    if (exchange->link)
        http_link_finish(exchange->link, orderly ? 0 : WEIR_ECANCELED);
    weir_msg_queue_clear(&exchange->unsent);
    weir_msg_queue_clear(&exchange->sent);
    weir_msg_queue_clear(&exchange->unread);
    weir_free(exchange->url_text);
    if (exchange->origin)
        http_origin_leave(exchange->origin);
}

static int prepare(struct http_exchange *exchange, weir_http_client *client,
                   const weir_http_exchange_options *options, weir_error *error)
{
    weir_channel *channel = weir_ctx_channel(exchange->ctx);
    exchange->url_text = weir_strdup(options->url ? options->url : "");
    if (!exchange->url_text)
        return weir_error_set(error, WEIR_ENOMEM, "open an HTTP exchange");
    int err = weir_http_url_parse(exchange->url_text, &exchange->url, error);
    if (!err)
        err = http_origin_enter(client, &exchange->url, &exchange->origin, error);
    if (err)
        return err;

    exchange->replayable = true;
    exchange->since_ms = now_ms(exchange);
    if (!options->timeout_ms ||
        __builtin_add_overflow(exchange->since_ms, options->timeout_ms, &exchange->deadline_ms))
        exchange->deadline_ms = WEIR_UNLIMITED;
    http_origin_enqueue(exchange);
    if (!weir_channel_is_open(channel))
        return weir_error_set(error, weir_channel_close_reason(channel), "request to %s",
                              exchange->origin->address);
    check_time(exchange->ctx);

    err = options->setup ? options->setup(channel, options->arg) : 0;
    if (!err && options->handler)
        err = weir_pipeline_add(channel, weir_stage_of(options->handler, options->arg));
    return err ? weir_error_set(error, err, "set up an HTTP exchange") : 0;
}

int weir_http_open(weir_http_client *client, const weir_http_exchange_options *given, weir_channel **opened,
                   weir_error *error)
{
    static const weir_handler carrier =
        WEIR_HANDLER(.name = "http-exchange", .state_size = sizeof(struct http_exchange),
                     .resume = pass_on_unread, .timer = check_time, .removed = removed, .event = event,
                     .write = write_message, .shutdown = shut_down, .close = weir_ctx_close);
    weir_http_exchange_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_HTTP_EXCHANGE");
    weir_loop *loop = client->options.loop;
    int err = !weir_loop_is_current(loop) ? WEIR_ETHREAD : client->closed ? WEIR_ECLOSED : 0;
    if (err)
        return weir_error_set(error, err, "open an HTTP exchange");
    weir_ctx *ctx;
    err = weir_channel_open(loop, &WEIR_CARRIER(.handler = &carrier), &ctx, error);
    if (err)
        return err;

    struct http_exchange *exchange = weir_ctx_state(ctx);
    exchange->ctx = ctx;
    err = prepare(exchange, client, &options, error);
    if (err) {
        weir_channel_abort(weir_ctx_channel(ctx), err);
        return err;
    }
    if (opened)
        *opened = weir_channel_retain(weir_ctx_channel(ctx));
    return weir_ctx_fire_active(ctx);
}
