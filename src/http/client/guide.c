/* guide.c: starts a guided exchange, and takes it to the next origin that its guide names if it fails. */
#include "http/client/guide.h"
#include "http/client/connection.h"
#include "http/client/exchange.h"

int http_guided_open(weir_loop *loop, weir_stage stage, struct http_exchange **exchange, weir_error *error)
{
    int err = http_exchange_open(loop, exchange, error);
    if (err)
        return err;
    weir_ctx *ctx = (*exchange)->ctx;
    err = weir_pipeline_add(weir_ctx_channel(ctx), stage);
    if (!err)
        return weir_ctx_fire_active(ctx);
    weir_channel_abort(weir_ctx_channel(ctx), err);
    return weir_error_set(error, err, "open an HTTP exchange");
}

int http_guided_start(struct http_exchange *exchange, struct http_guide *guide,
                      const struct http_destination *first, const weir_http_exchange_options *options,
                      const weir_http_request *head)
{
    struct http_origin *origin = exchange->origin = first->origin;
    origin->users++;
    http_exchange_take_options(exchange, &origin->client->options, options);
    exchange->guide = guide;
    exchange->authority = first->authority;
    exchange->retry.completed = origin->completed;
    exchange->request.lacks_authority = !head->authority.len;
    int err = http_request_write(exchange->ctx, weir_msg_of(&weir_http_request_type, head));
    if (!err)
        http_exchange_wait(exchange);
    return err;
}

bool http_guided_spare(struct http_exchange *exchange)
{
    weir_channel *channel = weir_ctx_channel(exchange->ctx);
    if (exchange->wakes_at_ms == WEIR_UNLIMITED || exchange->request.unsent.count ||
        weir_ctx_is_paused(exchange->ctx) || !weir_channel_is_open(channel) ||
        !exchange->guide->keeps(exchange->guide))
        return false;
    http_origin_leave(exchange->origin);
    *exchange = (struct http_exchange){.ctx = exchange->ctx, .wakes_at_ms = exchange->wakes_at_ms};
    return true;
}

static bool is_own_fault(int code)
{
    return code == WEIR_ENOMEM || code == WEIR_EINVAL || code == WEIR_ECANCELED || code == -EMFILE ||
           code == -ENFILE;
}

/* The server may be waiting for the rest of the request, as this process is. */
static bool lacks_input(const struct http_exchange *exchange, int code)
{
    return code == WEIR_ETIMEDOUT && exchange->connection && exchange->request.state != REQUEST_ENDED &&
           !http_connection_has_unsent(exchange->connection, false);
}

/* Readies the kept head for another origin. */
static int readdress(struct http_exchange *exchange, const struct http_destination *next)
{
    struct http_request_log *request = &exchange->request;
    struct http_origin_key key = next->origin->key;
    weir_http_request head = *weir_msg_http_request(request->head);
    head.scheme = weir_bytes_of_text(key.secure ? "https" : "http");
    if (request->lacks_authority)
        head.authority = next->authority;
    http_request_narrow_key(next->origin->client, &head, &key);
    weir_msg kept;
    int err = weir_msg_keep(weir_msg_of(request->head.type, &head), &kept);
    if (err)
        return err;
    weir_msg_release(&request->head);
    request->head = kept;
    exchange->retry = (struct http_retry){0};
    return http_exchange_move(exchange, &key, NULL);
}

bool http_guided_move(struct http_exchange *exchange, const weir_error *error, weir_http_phase phase)
{
    struct http_request_log *request = &exchange->request;
    if (phase >= WEIR_HTTP_RECEIVING || !weir_channel_is_open(weir_ctx_channel(exchange->ctx)))
        return false;
    int code = error->code;
    bool is_late = weir_loop_now_ms(weir_ctx_loop(exchange->ctx)) >= exchange->deadline_ms;
    bool is_stale =
        exchange->connection && http_connection_is_proven(exchange->connection) && http_is_loss(code);
    bool is_hopeless = is_own_fault(code) || lacks_input(exchange, code);
    struct http_mishap mishap = {.error = error,
                                 .blames_server = !is_hopeless && !is_stale && phase != WEIR_HTTP_QUEUED,
                                 .may_move = !is_hopeless && !is_late && request->replayable &&
                                             !exchange->retry.heard_interim &&
                                             (!request->head_sent || request->idempotent),
                                 .maybe_processed = request->head_sent};
    struct http_destination next;
    if (!exchange->guide->find_another(exchange->guide, &mishap, &next))
        return false;
    http_origin_dequeue(exchange);
    if (exchange->connection)
        http_connection_abort(exchange->connection, code);
    exchange->processed_before |= mishap.maybe_processed;
    if (http_request_rewind(request) || readdress(exchange, &next))
        return false;
    http_exchange_rest(exchange, 0);
    return true;
}
