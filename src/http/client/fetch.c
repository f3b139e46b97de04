/* fetch.c: one whole request and its whole response, as an exchange of stock handlers. */
#include "http/client/client.h"

#include <weir/base/memory.h>
#include <weir/channel/pipeline.h>
#include <weir/http/content.h>

struct fetch {
    weir_http_client *client;
    weir_http_fetch_options options;
    weir_msg request;
    bool staged; /* The handler's removal will free it. */
    char url[];
};

static void finish(struct fetch *fetch, const weir_http_response *response, const weir_error *error)
{
    weir_http_fetched *done = fetch->options.done;
    fetch->options.done = NULL;
    if (done)
        done(response, error, fetch->options.arg);
}

static void free_fetch(struct fetch *fetch)
{
    weir_msg_release(&fetch->request);
    http_client_release(fetch->client);
    weir_free(fetch);
}

static int send_request(weir_ctx *ctx)
{
    struct fetch *fetch = weir_ctx_arg(ctx);
    int err = weir_ctx_write(ctx, fetch->request);
    weir_msg_release(&fetch->request);
    return err;
}

static int read_response(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    if (!response || (response->status < 200 && response->status != 101))
        return 0;
    finish(weir_ctx_arg(ctx), response, NULL);
    return weir_ctx_close(ctx);
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    finish(weir_ctx_arg(ctx), NULL, error);
    return weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    weir_error error;
    weir_error_set(&error, reason ? reason : WEIR_ECANCELED, "HTTP request");
    finish(weir_ctx_arg(ctx), NULL, &error);
    free_fetch(weir_ctx_arg(ctx));
}

static int set_up(weir_channel *exchange, void *arg)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http-fetch", .active = send_request, .removed = removed, .read = read_response,
                     .error = take_error);
    struct fetch *fetch = arg;
    size_t most = fetch->options.max_body_bytes;
    int err = weir_pipeline_add(
        exchange, weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = WEIR_UNLIMITED)),
        weir_http_aggregator(&WEIR_HTTP_AGGREGATOR(.max_body_bytes = most)), weir_stage_of(&handler, fetch));
    fetch->staged = !err;
    return err;
}

static void start(void *arg, int status)
{
    struct fetch *fetch = arg;
    weir_error error;
    if (status)
        weir_error_set(&error, status, "HTTP request");
    else
        weir_http_open(fetch->client,
                       &WEIR_HTTP_EXCHANGE(.url = fetch->url, .setup = set_up, .arg = fetch,
                                           .timeout_ms = fetch->options.timeout_ms),
                       NULL, &error);
    if (fetch->staged)
        return;
    finish(fetch, NULL, &error);
    free_fetch(fetch);
}

/* It offers gzip, unless the request says what it accepts, or asks for a range, which would not inflate. */
static int keep_request(weir_http_request request, weir_msg *kept)
{
    size_t count = request.fields.count;
    weir_http_field *fields = weir_calloc(count + 1, sizeof *fields);
    if (!fields)
        return WEIR_ENOMEM;
    for (size_t i = 0; i < count; i++)
        fields[i] = request.fields.items[i];
    if (!weir_http_find(request.fields, "accept-encoding") && !weir_http_find(request.fields, "range"))
        fields[count++] = weir_http_field_of("Accept-Encoding", "gzip");
    request.fields = (weir_http_fields){fields, count};
    int err = weir_msg_keep(weir_msg_of(&weir_http_whole_request_type, &request), kept);
    weir_free(fields);
    return err;
}

int weir_http_fetch(weir_http_client *client, const weir_http_fetch_options *given, weir_error *error)
{
    weir_http_fetch_options options;
    weir_http_request request;
    weir_http_url url;
    if (weir_options_copy(&options, sizeof options, given) || !options.done ||
        weir_options_copy(&request, sizeof request, options.request))
        return weir_error_set(error, WEIR_EINVAL, "a fetch needs `done`, and options made by their macros");
    int err = weir_http_url_parse(options.url, &url, error);
    if (err)
        return err;

    size_t url_size = strlen(options.url) + 1;
    struct fetch *fetch = weir_calloc(1, sizeof *fetch + url_size);
    if (!fetch)
        return weir_error_set(error, WEIR_ENOMEM, "HTTP request");
    memcpy(fetch->url, options.url, url_size);
    fetch->options = options;
    fetch->client = client;
    atomic_fetch_add(&client->references, 1);
    err = keep_request(request, &fetch->request);
    if (!err)
        err = weir_loop_post(client->options.loop, start, fetch);
    if (err)
        free_fetch(fetch);
    return err ? weir_error_set(error, err, "HTTP request") : 0;
}
