/* request.c: takes what an exchange's handlers write, gives it to a connection when there is one, and keeps
 * it for as long as it may have to be sent again. Nothing here runs a handler of the exchange. */
#include "http/client/connection.h"
#include "http/client/exchange.h"
#include "http/handlers.h"

enum { LEAST_PART_BYTES = 128 }; /* About what keeping a message takes, however small it is. */

/* Keeping */

bool http_request_is_sent(const struct http_request_log *request)
{
    return request->head_sent && (request->state == REQUEST_ENDED || request->became_get);
}

static void give_up_replay(struct http_request_log *request)
{
    request->replayable = request->sent_bare_end = false;
    if (request->sent.count)
        weir_msg_queue_clear(&request->sent);
}

void http_request_forget(struct http_request_log *request)
{
    give_up_replay(request);
    weir_msg_release(&request->head);
}

size_t http_request_kept_bytes(const struct http_request_log *request)
{
    return weir_msg_size(request->head) + request->sent.size_bytes + request->unsent.size_bytes;
}

static void keep_for_replay(struct http_request_log *request, weir_msg msg)
{
    if (!request->replayable || msg.type == &weir_marker_type)
        return;
    if (msg.type == &weir_http_end_type && !weir_msg_http_end(msg)->count && !request->is_connect) {
        request->sent_bare_end = true;
        return;
    }
    size_t bytes = msg.type == &weir_http_end_type     ? 0
                   : msg.type == &weir_file_range_type ? LEAST_PART_BYTES
                                                       : MAX(weir_msg_size(msg), (size_t)LEAST_PART_BYTES);
    if (bytes > request->replay_room || weir_msg_queue_push(&request->sent, msg))
        give_up_replay(request);
    else
        request->replay_room -= bytes;
}

int http_request_rewind(struct http_request_log *request)
{
    static const weir_http_fields no_trailers;
    int err = request->sent_bare_end
                  ? weir_msg_queue_push(&request->sent, weir_msg_of(&weir_http_end_type, &no_trailers))
                  : 0;
    request->sent_bare_end = false;
    for (weir_msg msg; !err && weir_msg_queue_pop(&request->unsent, &msg); weir_msg_release(&msg))
        err = weir_msg_queue_push(&request->sent, msg);
    if (err) {
        give_up_replay(request);
        return err;
    }
    request->unsent = request->sent;
    request->sent = (weir_msg_queue){0};
    request->replay_room = request->max_replay_bytes;
    request->head_sent = false;
    return 0;
}

/* Sending */

static int send_part(struct http_exchange *exchange, weir_msg msg)
{
    int err = weir_ctx_write(exchange->connection->ctx, msg);
    if (err == WEIR_ECLOSED && exchange->state != EXCHANGE_TUNNEL)
        err = 0; /* The connection is about to say why. */
    if (!err)
        keep_for_replay(&exchange->request, msg);
    return err;
}

int http_request_send(struct http_exchange *exchange)
{
    struct http_request_log *request = &exchange->request;
    if (request->state == REQUEST_DUE)
        return 0;
    int err = weir_ctx_write(exchange->connection->ctx, request->head);
    if (err == WEIR_EAGAIN || err == WEIR_ECLOSED) {
        /* Nothing has left. The connection's end will have the exchange try another. */
        weir_channel_abort(weir_ctx_channel(exchange->connection->ctx), err);
        return 0;
    }
    if (err)
        return err;
    request->head_sent = true;
    exchange->tries++;
    exchange->retry.tries++;
    for (weir_msg msg; !err && exchange->connection && weir_msg_queue_pop(&request->unsent, &msg);) {
        err = send_part(exchange, msg);
        weir_msg_release(&msg);
    }
    return err;
}

/* Writing */

/* RFC 9110 9.2.2. */
static bool is_idempotent(const weir_bytes *method)
{
    static const char *const methods[] = {"", "GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE"};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (weir_bytes_equal_text(method, methods[i]))
            return true;
    return false;
}

bool http_request_narrow_key(const weir_http_client *client, const weir_http_request *head,
                             struct http_origin_key *key)
{
    bool may_be_forwarded = client->proxies.clear.kind == PROXY_HTTP && !key->secure && !key->needs_tunnel;
    if (key->protocols == PROTOCOLS_HTTP1 && !may_be_forwarded)
        return false;
    bool upgrades = weir_http_find(head->fields, "upgrade");
    bool needs_tunnel = may_be_forwarded && (upgrades || weir_bytes_equal_text(&head->method, "CONNECT"));
    key->needs_tunnel |= needs_tunnel;
    if (upgrades)
        key->protocols = PROTOCOLS_HTTP1; /* RFC 9113 8.6: HTTP/2 has no upgrades. */
    return upgrades || needs_tunnel;
}

/* An exchange is given an origin before its head is known. */
static int suit_origin(struct http_exchange *exchange, const weir_http_request *head)
{
    struct http_origin_key key = exchange->origin->key;
    if (!http_request_narrow_key(exchange->origin->client, head, &key))
        return 0;
    http_origin_dequeue(exchange);
    if (exchange->connection)
        http_connection_release(exchange->connection);
    if (exchange->state != EXCHANGE_OPENING)
        http_exchange_rest(exchange, 0);
    return http_exchange_move(exchange, &key, NULL);
}

static int write_head(struct http_exchange *exchange, weir_msg msg)
{
    struct http_request_log *request = &exchange->request;
    weir_http_request head = *weir_msg_http_request(msg);
    if (!head.target.len)
        head.target = exchange->target;
    if (!head.authority.len && !weir_http_find(head.fields, "host"))
        head.authority = exchange->authority;
    if (!head.scheme.len)
        head.scheme = weir_bytes_of_text(exchange->origin->key.secure ? "https" : "http");
    /* A guide's head is seldom bad, and it is enough that the connection's codec finds that out. */
    const char *fault = request->state != REQUEST_DUE ? "an exchange takes only one"
                        : exchange->guide             ? NULL
                                                      : http_request_fault(&head);
    if (fault)
        return weir_ctx_fail(exchange->ctx, WEIR_EINVAL, "write an HTTP request: %s", fault);
    int err = suit_origin(exchange, &head);
    if (!err)
        err = weir_msg_keep(weir_msg_of(msg.type, &head), &request->head);
    if (err)
        return err;
    request->state = weir_msg_http_is_whole(msg) ? REQUEST_ENDED : REQUEST_OPEN;
    request->body_bytes = weir_msg_http_is_whole(msg) ? head.body.len : 0;
    request->is_connect = weir_bytes_equal_text(&head.method, "CONNECT");
    request->idempotent |= is_idempotent(&head.method);
    return exchange->connection ? http_request_send(exchange) : 0;
}

static int write_part(struct http_exchange *exchange, weir_msg msg)
{
    struct http_request_log *request = &exchange->request;
    uint64_t len = 0;
    bool is_end = weir_msg_http_end(msg), is_body = is_end || weir_msg_http_piece(msg, &len);
    if (request->state == REQUEST_DUE && msg.type != &weir_marker_type)
        return weir_ctx_fail(exchange->ctx, WEIR_EINVAL, "an HTTP exchange must begin with a request");
    if (exchange->state == EXCHANGE_TUNNEL && is_end)
        return 0; /* The answer overtook it. */
    if (request->became_get && is_body && exchange->state != EXCHANGE_TUNNEL)
        return 0;
    int err = exchange->connection && request->head_sent ? send_part(exchange, msg)
                                                         : weir_msg_queue_push(&request->unsent, msg);
    if (err)
        return err;
    request->body_bytes += len;
    if (is_end)
        request->state = REQUEST_ENDED;
    return 0;
}

int http_request_write(weir_ctx *ctx, weir_msg msg)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (exchange->state >= EXCHANGE_TUNNEL && !exchange->connection)
        return WEIR_ECLOSED;
    int err = weir_msg_http_request(msg) ? write_head(exchange, msg) : write_part(exchange, msg);
    http_exchange_note_output(exchange);
    return err;
}
