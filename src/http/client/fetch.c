/* fetch.c: one whole request and its whole response, as an exchange of stock handlers. */
#include "http/client/exchange.h"
#include "http/message/rules.h"

#include <weir/base/memory.h>
#include <weir/http/content.h>
#include <weir/http/edit.h>

/* Other threads touch only the atomic fields. */
struct weir_http_call {
    atomic_size_t references; /* The user's handle, and the work. */
    atomic_bool cancelled;
    _Atomic(weir_channel *) exchange; /* Retained. NULL until the handlers are in place. */
    weir_http_client *client;
    weir_http_fetch_options options; /* Its text is in `text`. Its `done` is NULL once that has run. */
    weir_tie *tie;
    weir_msg request;
    char text[];
};

void weir_http_call_release(weir_http_call *call)
{
    if (!call || atomic_fetch_sub(&call->references, 1) > 1)
        return;
    weir_channel_release(call->exchange);
    weir_free(call);
}

/* If the exchange is not there yet, `send_request` will see the flag. */
void weir_http_call_cancel(weir_http_call *call)
{
    weir_channel *exchange = call && !atomic_exchange(&call->cancelled, true) ? call->exchange : NULL;
    if (exchange)
        weir_channel_abort(exchange, WEIR_ECANCELED);
}

static void fill_outcome(const weir_http_call *call, weir_http_outcome *outcome)
{
    if (call->exchange && weir_http_get_outcome(call->exchange, outcome) == 0)
        return;
    const weir_http_outcome unsent = {
        .struct_size = outcome->struct_size, .url = call->options.url, .safe_to_repeat = true};
    memcpy(outcome, &unsent, MIN(unsent.struct_size, sizeof unsent));
}

static void finish(weir_http_call *call, const weir_http_response *response, const weir_error *error)
{
    weir_http_fetched *done = call->options.done;
    if (!done)
        return;
    call->options.done = NULL;
    weir_tie_undo(call->tie);
    call->tie = NULL;
    if (call->options.outcome)
        fill_outcome(call, call->options.outcome);
    weir_error cancelled;
    if (call->cancelled) {
        weir_error_set(&cancelled, WEIR_ECANCELED, "HTTP request");
        done(NULL, &cancelled, call->options.arg);
    } else {
        done(response, error, call->options.arg);
    }
}

static void fail(weir_http_call *call, int code)
{
    weir_error error;
    if (call->options.done) {
        weir_error_set(&error, code, "HTTP request");
        finish(call, NULL, &error);
    }
}

static void end_work(weir_http_call *call)
{
    weir_tie_undo(call->tie);
    weir_msg_release(&call->request);
    http_client_release(call->client);
    weir_http_call_release(call);
}

static void owner_gone(void *arg, int status)
{
    weir_http_call *call = arg;
    call->tie = NULL;
    weir_http_call_cancel(call);
    fail(call, status);
}

static int send_request(weir_ctx *ctx)
{
    weir_http_call *call = weir_ctx_arg(ctx);
    int err = call->cancelled ? WEIR_ECANCELED : weir_ctx_write(ctx, call->request);
    weir_msg_release(&call->request);
    return err;
}

static int read_response(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    if (!response || http_is_interim(response->status))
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
    fail(weir_ctx_arg(ctx), reason ? reason : WEIR_ECANCELED);
    end_work(weir_ctx_arg(ctx));
}

static int set_up(weir_channel *exchange, void *arg)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http-fetch", .active = send_request, .removed = removed, .read = read_response,
                     .error = take_error);
    weir_http_call *call = arg;
    size_t most = call->options.max_body_bytes;
    int err = weir_pipeline_add(
        exchange, weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = WEIR_UNLIMITED)),
        weir_http_aggregator(&WEIR_HTTP_AGGREGATOR(.max_body_bytes = most)), weir_stage_of(&handler, call));
    if (!err)
        call->exchange = weir_channel_retain(exchange);
    return err;
}

static void start(void *arg, int status)
{
    weir_http_call *call = arg;
    const weir_http_fetch_options *options = &call->options;
    weir_error error;
    if (status || call->cancelled)
        weir_error_set(&error, status ? status : WEIR_ECANCELED, "HTTP request");
    else
        weir_http_open(call->client,
                       &WEIR_HTTP_EXCHANGE(.url = options->url, .setup = set_up, .arg = call,
                                           .timeout_ms = options->timeout_ms, .address = options->address,
                                           .tls_name = options->tls_name,
                                           .connect_timeout_ms = options->connect_timeout_ms,
                                           .silence_timeout_ms = options->silence_timeout_ms,
                                           .max_redirects = options->max_redirects,
                                           .max_tries = options->max_tries, .version = options->version,
                                           .idempotent = options->idempotent),
                       NULL, &error);
    if (call->exchange)
        return; /* The handler's removal ends the work. */
    finish(call, NULL, &error);
    end_work(call);
}

/* It offers gzip, unless the request says what it accepts, or asks for a range, which would not inflate. */
static int keep_request(weir_http_request request, weir_msg *kept)
{
    weir_http_edit edit = {.fields = request.fields};
    bool offers =
        !weir_http_find(request.fields, "accept-encoding") && !weir_http_find(request.fields, "range");
    int err = offers ? weir_http_edit_add(&edit, weir_http_field_of("Accept-Encoding", "gzip")) : 0;
    request.fields = edit.fields;
    if (!err)
        err = weir_msg_keep(weir_msg_of(&weir_http_whole_request_type, &request), kept);
    weir_http_edit_release(&edit);
    return err;
}

static weir_http_call *new_call(weir_http_client *client, const weir_http_fetch_options *options)
{
    weir_http_fetch_options copy = *options;
    const char **texts[] = {&copy.url, &copy.address, &copy.tls_name};
    size_t size = sizeof(weir_http_call);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += *texts[i] ? strlen(*texts[i]) + 1 : 0;
    weir_http_call *call = weir_calloc(1, size);
    if (!call)
        return NULL;
    char *next = call->text;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = *texts[i];
        if (text) {
            *texts[i] = next;
            next = stpcpy(next, text) + 1;
        }
    }
    call->options = copy;
    call->client = client;
    atomic_init(&call->references, 1);
    atomic_fetch_add(&client->references, 1);
    return call;
}

/* Makes the call, with its URL checked and in ASCII. */
static int prepare(weir_http_client *client, weir_http_fetch_options options, weir_http_call **call,
                   weir_error *error)
{
    weir_bytes given = weir_bytes_of_text(options.url ? options.url : "");
    weir_buf text = {0};
    weir_http_url url;
    int err = weir_http_url_resolve(NULL, &given, &text, &url, error);
    options.url = (const char *)text.bytes.data;
    if (!err && !(*call = new_call(client, &options)))
        err = weir_error_set(error, WEIR_ENOMEM, "HTTP request");
    weir_buf_release(&text);
    return err;
}

int weir_http_call_start(weir_http_client *client, const weir_http_fetch_options *given,
                         weir_http_call **handle, weir_error *error)
{
    weir_http_fetch_options options;
    weir_http_request request;
    if (handle)
        *handle = NULL;
    if (weir_options_copy(&options, sizeof options, given) || !options.done ||
        weir_options_copy(&request, sizeof request, options.request) ||
        (options.outcome && !http_outcome_is_valid(options.outcome)))
        return weir_error_set(error, WEIR_EINVAL, "a fetch needs `done`, and options made by their macros");
    const char *fault = http_sending_fault(client, options.owner, options.version);
    if (fault)
        return weir_error_set(error, WEIR_EINVAL, "HTTP request: %s", fault);
    weir_http_call *call = NULL;
    int err = prepare(client, options, &call, error);
    if (err)
        return err;

    if (handle) {
        atomic_fetch_add(&call->references, 1);
        *handle = call;
    }
    err = keep_request(request, &call->request);
    if (!err && options.owner)
        err = weir_ctx_tie(options.owner, owner_gone, call, &call->tie);
    if (!err)
        err = weir_loop_post(client->options.loop, start, call);
    if (!err)
        return 0;
    if (handle) {
        atomic_fetch_sub(&call->references, 1);
        *handle = NULL;
    }
    end_work(call);
    return weir_error_set(error, err, "HTTP request");
}

int weir_http_fetch(weir_http_client *client, const weir_http_fetch_options *options, weir_error *error)
{
    return weir_http_call_start(client, options, NULL, error);
}
