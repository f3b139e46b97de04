/* http_proxy.c: a reverse proxy. Bodies of any size stream both ways, each no faster than it is taken.
 * Try `http_proxy --to http://127.0.0.1:8080`. */
#include "common/example.h"

#include <weir/http.h>

static void free_client(void *client)
{
    weir_http_client_free(client);
}

/* Each loop has a client of its own, so that no request crosses threads. */
static int get_client(weir_http_client **client, weir_error *error)
{
    static weir_slot slot = WEIR_SLOT(free_client);
    *client = weir_slot_get(&slot);
    if (*client)
        return 0;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.max_connections = 1024), client, error);
    if (!err && weir_slot_set(&slot, *client)) {
        weir_http_client_free(*client);
        err = weir_error_set(error, WEIR_ENOMEM, "keep the client");
    }
    return err;
}

/* The origin's side. Its argument is the context of the client's side. */

static int forward_response(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx *front = weir_ctx_arg(ctx);
    if (!weir_msg_http_response(msg))
        return weir_ctx_write(front, msg);
    weir_http_response response = *weir_msg_http_response(msg);
    if (response.status == 100)
        return 0; /* The server codec has sent its own. */
    weir_http_edit edit = {.fields = response.fields};
    int err = weir_http_edit_drop_hop_by_hop(&edit);
    response.fields = edit.fields;
    if (!err)
        err = weir_http_begin_response(front, &response);
    weir_http_edit_release(&edit);
    return err;
}

/* Once a response has begun, only a reset can tell the client that it is not whole. */
static void give_up(weir_ctx *front, const weir_error *error)
{
    if (!weir_channel_is_open(weir_ctx_channel(front)))
        return;
    weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
    int status = error->code == WEIR_ETIMEDOUT ? 504 : error->code == WEIR_EAGAIN ? 503 : 502;
    if (weir_http_reply(front, status, NULL, NULL))
        weir_channel_abort(weir_ctx_channel(front), error->code);
}

static int origin_failed(weir_ctx *ctx, const weir_error *error)
{
    give_up(weir_ctx_arg(ctx), error);
    return weir_ctx_close(ctx);
}

static const weir_handler back_handler =
    WEIR_HANDLER(.name = "to-origin", .read = forward_response, .error = origin_failed);

/* The client's side. Its argument is the origin's URL, and its state the exchange of the present request. */

static void drop_exchange(weir_ctx *ctx)
{
    weir_channel **exchange = weir_ctx_state(ctx);
    if (!*exchange)
        return;
    weir_pipeline_remove(weir_pipeline_find_handler(*exchange, &back_handler)); /* It points to `ctx`. */
    weir_channel_close(*exchange);
    weir_channel_release(*exchange);
    *exchange = NULL;
}

static int forward_head(weir_channel *front, weir_channel *exchange, weir_http_request request)
{
    weir_address peer;
    int err = weir_channel_peer_address(front, &peer);
    if (err)
        return err;
    weir_address_string host = weir_address_host(&peer);
    weir_http_edit edit = {.fields = request.fields};
    err = weir_http_edit_drop_hop_by_hop(&edit);
    if (!err)
        err = weir_http_edit_add(&edit, weir_http_field_of("X-Forwarded-For", host.text));
    if (!err)
        err = weir_http_edit_add(&edit,
                                 weir_http_field_of("Via", request.version == 10 ? "1.0 weir" : "1.1 weir"));
    request.fields = edit.fields;
    if (!err)
        err = weir_channel_write(exchange, weir_msg_of(&weir_http_request_type, &request));
    weir_http_edit_release(&edit);
    if (!err)
        err = weir_channel_pace(front, exchange);
    return err ? err : weir_channel_pace(exchange, front);
}

static int forward_request(weir_ctx *ctx, weir_msg msg)
{
    weir_channel **exchange = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request) {
        /* The origin may have answered, or failed, without waiting for the rest. */
        int err = *exchange ? weir_channel_write(*exchange, msg) : 0;
        return err == WEIR_ECLOSED ? 0 : err;
    }
    drop_exchange(ctx);
    if (weir_bytes_equal_text(&request->method, "CONNECT"))
        return weir_http_reply(ctx, 501, NULL, NULL);
    weir_error error;
    weir_http_client *client;
    if (!get_client(&client, &error) &&
        !weir_http_open(client,
                        &WEIR_HTTP_EXCHANGE(.url = weir_ctx_arg(ctx), .handler = &back_handler, .arg = ctx),
                        exchange, &error))
        return forward_head(weir_ctx_channel(ctx), *exchange, *request);
    give_up(ctx, &error);
    return 0;
}

static int setup(weir_channel *channel, void *origin)
{
    static const weir_handler front_handler =
        WEIR_HANDLER(.name = "from-client", .state_size = sizeof(weir_channel *), .read = forward_request,
                     .removed = drop_exchange);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_stage_of(&front_handler, origin));
}

int main(int argc, char **argv)
{
    const char *origin = NULL;
    const struct flag flags[] = {{"to", "URL", "The origin: its scheme, host and port", .text = &origin},
                                 {0}};
    struct example example;
    example_parse(&example, argc, argv, "Forwards HTTP requests to another server.", flags);
    weir_http_url url;
    weir_error error;
    if (weir_http_url_parse(origin, &url, &error))
        flags_reject("--to: %s", error.message);
    if (url.target.len > 1)
        flags_reject("--to takes no path");
    return example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = (void *)origin));
}
