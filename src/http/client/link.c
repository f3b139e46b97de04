/* link.c: the last handler of a client's connections and streams, which hands all it hears to an exchange. */
#include "http/client/client.h"
#include "http/handlers.h"

#include <weir/channel/carrier.h>
#include <weir/channel/pipeline.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

static const weir_handler link_handler;

/* The argument of a link's stage. */
struct making {
    struct http_origin *origin;
    struct http_link *made;
};

static int added(weir_ctx *ctx)
{
    struct making *making = weir_ctx_arg(ctx);
    making->made = weir_ctx_state(ctx);
    *making->made = (struct http_link){.ctx = ctx, .origin = making->origin};
    making->origin->users++;
    return 0;
}

static struct http_link *link_of(weir_channel *channel)
{
    weir_ctx *ctx = channel ? weir_pipeline_find_handler(channel, &link_handler) : NULL;
    return ctx ? weir_ctx_state(ctx) : NULL;
}

static int add_protocol(weir_channel *connection, void *arg)
{
    struct making making = {.origin = arg};
    const weir_http_client_options *options = &making.origin->client->options;
    const weir_http_multiplexer *multiplexer = options->multiplexer;
    bool multiplexes = options->prior_knowledge;
#ifdef WEIR_WITH_TLS
    if (making.origin->secure)
        multiplexes = multiplexer && weir_tls_negotiated(connection, multiplexer->alpn);
#endif
    int err = multiplexes ? multiplexer->start(connection, options->codec, multiplexer->arg)
                          : weir_pipeline_add(connection, weir_http_client_codec(options->codec));
    if (!err)
        err = weir_pipeline_add(connection, weir_stage_of(&link_handler, &making));
    if (making.made)
        making.made->multiplexes = multiplexes;
    return err;
}

int http_link_set_up(weir_channel *connection, void *arg)
{
#ifdef WEIR_WITH_TLS
    const struct http_origin *origin = arg;
    if (origin->secure)
        return weir_pipeline_add(
            connection,
            weir_tls_client(&WEIR_TLS_CLIENT(.config = origin->client->options.tls, .host = origin->host)),
            weir_initializer(&WEIR_INITIALIZER(.setup = add_protocol, .arg = arg)));
#endif
    return add_protocol(connection, arg);
}

static void set_busy(struct http_link *link, bool busy)
{
    link->origin->busy += (size_t)busy - link->busy;
    link->busy = busy;
}

struct http_link *http_link_borrow(weir_channel *connection)
{
    struct http_link *link = link_of(connection);
    set_busy(link, true);
    if (link->multiplexes) {
        LIST_INSERT_HEAD(&link->origin->multiplexed, link, in_origin);
        link->listed = true;
        weir_ctx_start_timer(link->ctx, link->origin->client->options.idle_timeout_ms);
    }
    return link;
}

static void unlist(struct http_link *link)
{
    if (link->listed)
        LIST_REMOVE(link, in_origin);
    link->listed = false;
}

int http_link_open_stream(struct http_link *connection, struct http_link **stream)
{
    const weir_http_multiplexer *multiplexer = &connection->origin->client->multiplexer;
    weir_channel *channel = weir_ctx_channel(connection->ctx);
    struct making making = {.origin = connection->origin};
    int err = weir_channel_is_open(channel)
                  ? multiplexer->open_stream(channel, weir_stage_of(&link_handler, &making), multiplexer->arg)
                  : WEIR_ECLOSED;
    if (err && err != WEIR_EAGAIN)
        http_link_finish(connection, 0);
    if (err)
        return err;
    connection->streams++;
    *stream = making.made;
    making.made->is_stream = true;
    making.made->reused = connection->reused;
    return 0;
}

void http_link_finish(struct http_link *link, int reason)
{
    weir_channel *channel = weir_ctx_channel(link->ctx);
    if (link->exchange) {
        link->exchange->link = NULL;
        link->exchange = NULL;
    }
    unlist(link);
    set_busy(link, false);
    weir_ctx_resume(link->ctx);
    if (reason) {
        weir_channel_abort(channel, reason);
    } else if (!link->spent && http_client_codec_is_reusable(channel)) {
        link->reused = true;
        weir_client_pool_give_back(channel);
    } else if (link->streams) {
        link->spent = true;
    } else {
        weir_ctx_close(link->ctx);
    }
}

static void note_stream_gone(struct http_link *connection)
{
    connection->reused = true;
    if (--connection->streams)
        return;
    if (connection->spent)
        weir_ctx_close(connection->ctx);
    else
        weir_ctx_start_timer(connection->ctx, connection->origin->client->options.idle_timeout_ms);
}

static int expire_if_idle(weir_ctx *ctx)
{
    struct http_link *connection = weir_ctx_state(ctx);
    if (!connection->streams)
        http_link_finish(connection, 0);
    return 0;
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct http_link *link = weir_ctx_state(ctx);
    if (link->exchange)
        http_exchange_read(link->exchange, msg);
    return 0;
}

static int input_end(weir_ctx *ctx)
{
    struct http_link *link = weir_ctx_state(ctx);
    if (!link->exchange || !link->exchange->tunnel)
        return weir_ctx_close(ctx);
    http_exchange_end_input(link->exchange);
    return 0;
}

static int writability(weir_ctx *ctx)
{
    struct http_link *link = weir_ctx_state(ctx);
    if (link->exchange)
        http_exchange_update_writability(link->exchange);
    return 0;
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct http_link *link = weir_ctx_state(ctx);
    if (msg.type != &weir_drain_event || !(link->exchange || link->streams))
        return weir_ctx_fire_event(ctx, msg);
    link->spent = true;
    return 0;
}

/* Nobody needs to hear of a connection that fails while it is idle. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct http_link *link = weir_ctx_state(ctx);
    if (!link->exchange)
        return weir_ctx_close(ctx);
    weir_error named = *error;
    weir_error_prefix(&named, "request to %s", link->origin->address);
    http_exchange_lose_link(link->exchange, &named);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct http_link *link = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    unlist(link);
    set_busy(link, false);
    if (link->exchange) {
        int reason = weir_channel_close_reason(channel);
        weir_error error;
        weir_error_set(&error, reason ? reason : WEIR_ECLOSED, "connection to %s", link->origin->address);
        http_exchange_lose_link(link->exchange, &error);
    }
    struct http_link *connection = link->is_stream ? link_of(weir_channel_parent(channel)) : NULL;
    if (connection)
        note_stream_gone(connection);
    http_origin_serve(link->origin);
    http_origin_leave(link->origin);
}

static const weir_handler link_handler =
    WEIR_HANDLER(.name = "http-link", .state_size = sizeof(struct http_link), .added = added,
                 .writability = writability, .timer = expire_if_idle, .removed = removed,
                 .read = read_message, .input_end = input_end, .event = event, .error = take_error);
