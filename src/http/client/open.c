/* open.c: opens an exchange, and aims it at the origin that its URL and options name. */
#include "http/client/exchange.h"

enum { DEFAULT_REPLAY_BYTES = 256 << 10 };

static enum http_protocols protocols_of(const weir_http_client_options *options, bool secure, int version)
{
    if (version)
        return version == 11 ? PROTOCOLS_HTTP1 : version == 20 ? PROTOCOLS_MULTIPLEXED : PROTOCOLS_HTTP3;
    if (secure)
        return options->multiplexer || options->http3 ? PROTOCOLS_BOTH : PROTOCOLS_HTTP1;
    return options->prior_knowledge ? PROTOCOLS_MULTIPLEXED : PROTOCOLS_HTTP1;
}

struct http_origin_key http_exchange_key(const weir_http_client *client, const weir_http_url *url,
                                         int version)
{
    return (struct http_origin_key){.host = url->host,
                                    .address = "",
                                    .tls_name = "",
                                    .port = url->port,
                                    .protocols = protocols_of(&client->options, url->secure, version),
                                    .secure = url->secure};
}

static int enter(struct http_exchange *exchange, weir_http_client *client, const struct http_origin_key *key,
                 weir_error *error)
{
    struct http_origin *old = exchange->origin;
    int err = http_origin_enter(client, key, &exchange->origin, error);
    if (err)
        return err;
    exchange->retry.completed = exchange->origin->completed;
    if (old)
        http_origin_leave(old);
    return 0;
}

int http_exchange_move(struct http_exchange *exchange, const struct http_origin_key *key, weir_error *error)
{
    return enter(exchange, exchange->origin->client, key, error);
}

void http_exchange_set_url(struct http_exchange *exchange, weir_buf *text, const weir_http_url *url)
{
    weir_bytes_release(&exchange->url);
    exchange->url = weir_buf_detach(text);
    exchange->authority = url->authority;
    exchange->target = url->target;
}

static int aim(struct http_exchange *exchange, weir_http_client *client,
               const weir_http_exchange_options *options, weir_error *error)
{
    weir_bytes given = weir_bytes_of_text(options->url ? options->url : "");
    weir_buf text = weir_buf_in(weir_ctx_pool(exchange->ctx));
    weir_http_url url;
    int err = weir_http_url_resolve(NULL, &given, &text, &url, error);
    if (err) {
        weir_buf_release(&text);
        return err;
    }
    http_exchange_set_url(exchange, &text, &url);
    struct http_origin_key key = http_exchange_key(client, &url, options->version);
    if (options->address)
        key.address = options->address;
    if (options->tls_name && url.secure)
        key.tls_name = options->tls_name;
    err = enter(exchange, client, &key, error);
    return err ? err : http_origin_admit(exchange->origin, error);
}

void http_exchange_take_options(struct http_exchange *exchange, const weir_http_client_options *defaults,
                                const weir_http_exchange_options *options)
{
    struct http_request_log *request = &exchange->request;
    request->replayable = true;
    request->idempotent = options->idempotent;
    request->replay_room = request->max_replay_bytes =
        options->max_replay_bytes ? options->max_replay_bytes : DEFAULT_REPLAY_BYTES;
    exchange->connect_timeout_ms =
        options->connect_timeout_ms ? options->connect_timeout_ms : defaults->connect_timeout_ms;
    exchange->silence_timeout_ms =
        options->silence_timeout_ms ? options->silence_timeout_ms : defaults->silence_timeout_ms;
    exchange->max_tries = options->max_tries;
    exchange->max_redirects = options->max_redirects;
    exchange->version = options->version;
    if (!options->timeout_ms || __builtin_add_overflow(weir_loop_now_ms(weir_ctx_loop(exchange->ctx)),
                                                       options->timeout_ms, &exchange->deadline_ms))
        exchange->deadline_ms = WEIR_UNLIMITED;
}

static void owner_gone(void *arg, int status)
{
    struct http_exchange *exchange = arg;
    exchange->tie = NULL;
    weir_channel_abort(weir_ctx_channel(exchange->ctx), status);
}

static int prepare(struct http_exchange *exchange, weir_http_client *client,
                   const weir_http_exchange_options *options, weir_error *error)
{
    weir_channel *channel = weir_ctx_channel(exchange->ctx);
    http_exchange_take_options(exchange, &client->options, options);
    int err = aim(exchange, client, options, error);
    if (err)
        return err;
    err = options->owner ? weir_ctx_tie(options->owner, owner_gone, exchange, &exchange->tie) : 0;
    if (err)
        return weir_error_set(error, err, "tie an HTTP exchange to its owner");
    weir_error unwanted;
    return weir_pipeline_build(channel, options->setup, options->handler, options->arg,
                               error ? error : &unwanted);
}

const char *http_sending_fault(const weir_http_client *client, const weir_ctx *owner, int version)
{
    if (version && version != 11 && version != 20 && version != 30)
        return "`version` must be 0, 11, 20 or 30";
    if (version == 30 && !client->options.http3)
        return "version 30 needs a client with `http3`";
    if (version == 20 && !client->options.multiplexer)
        return "version 20 needs a client with a `multiplexer`";
    if (owner && weir_ctx_loop(owner) != client->options.loop)
        return "its `owner` is not on the client's loop";
    return NULL;
}

int http_exchange_open(weir_loop *loop, struct http_exchange **exchange, weir_error *error)
{
    weir_ctx *ctx;
    int err = weir_channel_open(
        loop, &WEIR_CARRIER(.handler = &http_exchange_carrier, .outlasts_drain = true), &ctx, error);
    if (err)
        return err;
    *exchange = weir_ctx_state(ctx);
    (*exchange)->ctx = ctx;
    (*exchange)->wakes_at_ms = WEIR_UNLIMITED;
    return 0;
}

int weir_http_open(weir_http_client *client, const weir_http_exchange_options *given, weir_channel **opened,
                   weir_error *error)
{
    weir_http_exchange_options options;
    const char *fault = weir_options_copy(&options, sizeof options, given)
                            ? "the options were not made by WEIR_HTTP_EXCHANGE"
                            : http_sending_fault(client, options.owner, options.version);
    if (fault)
        return weir_error_set(error, WEIR_EINVAL, "open an HTTP exchange: %s", fault);
    weir_loop *loop = client->options.loop;
    int err = !weir_loop_is_current(loop) ? WEIR_ETHREAD : client->closed ? WEIR_ECLOSED : 0;
    if (err)
        return weir_error_set(error, err, "open an HTTP exchange");
    struct http_exchange *exchange;
    err = http_exchange_open(loop, &exchange, error);
    if (err)
        return err;

    weir_ctx *ctx = exchange->ctx;
    err = prepare(exchange, client, &options, error);
    if (err) {
        weir_channel_abort(weir_ctx_channel(ctx), err);
        return err;
    }
    if (opened)
        *opened = weir_channel_retain(weir_ctx_channel(ctx));
    /* First, since most write their request now, and an upgrade needs a connection of another kind. */
    weir_ctx_fire_active(ctx);
    http_exchange_wait(exchange);
    return 0;
}
