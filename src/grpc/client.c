/* client.c: a client's side of one call, which turns whatever ends its HTTP exchange into one status. */
#include "grpc/fields.h"
#include "support/ascii.h"

#include <stdio.h>

struct client {
    struct call call;
    weir_grpc_code reset_code; /* what the server's reset of the stream means, or OK */
};

static void finish(weir_ctx *ctx, const weir_grpc_status *status)
{
    struct call *call = weir_ctx_state(ctx);
    call->reading = call->writing = ENDED;
    weir_ctx_stop_timer(ctx);
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_grpc_status_type, status));
    /* To close here would drop what later handlers have yet to get, such as one on an executor. */
    weir_ctx_fire_input_end(ctx);
}

static void fail(weir_ctx *ctx, weir_grpc_code code, const char *words)
{
    if (((struct call *)weir_ctx_state(ctx))->reading != ENDED)
        finish(ctx, &WEIR_GRPC_STATUS(.code = code, .message = weir_bytes_of_text(words)));
}

static int take_status(weir_ctx *ctx, const weir_http_fields *fields)
{
    const weir_bytes *code = weir_http_find(*fields, "grpc-status"),
                     *text = weir_http_find(*fields, "grpc-message");
    weir_grpc_status status = WEIR_GRPC_STATUS(.metadata = *fields, .code = WEIR_GRPC_UNKNOWN);
    weir_buf message = weir_buf_in(weir_ctx_pool(ctx));
    uint64_t number;
    if (code && ascii_parse_decimal(code->data, code->len, &number) && number <= WEIR_GRPC_UNAUTHENTICATED)
        status.code = (weir_grpc_code)number;
    if (text)
        status.message = status_message_decode(*text, &message) ? *text : message.bytes;
    else if (!code)
        status.message = weir_bytes_of_text("the server sent no grpc-status");
    finish(ctx, &status);
    weir_buf_release(&message);
    return 0;
}

/* As gRPC's "HTTP to gRPC Status Code Mapping" has it, for the answers of proxies. */
static weir_grpc_code code_of_http_status(int status)
{
    switch (status) {
    case 400:
        return WEIR_GRPC_INTERNAL;
    case 401:
        return WEIR_GRPC_UNAUTHENTICATED;
    case 403:
        return WEIR_GRPC_PERMISSION_DENIED;
    case 404:
        return WEIR_GRPC_UNIMPLEMENTED;
    case 429:
    case 502:
    case 503:
    case 504:
        return WEIR_GRPC_UNAVAILABLE;
    default:
        return WEIR_GRPC_UNKNOWN;
    }
}

static weir_grpc_code code_of_reset(uint32_t code)
{
    switch (code) {
    case WEIR_HTTP2_REFUSED_STREAM:
        return WEIR_GRPC_UNAVAILABLE;
    case WEIR_HTTP2_CANCEL:
        return WEIR_GRPC_CANCELLED;
    case WEIR_HTTP2_ENHANCE_YOUR_CALM:
        return WEIR_GRPC_RESOURCE_EXHAUSTED;
    case WEIR_HTTP2_INADEQUATE_SECURITY:
        return WEIR_GRPC_PERMISSION_DENIED;
    default:
        return WEIR_GRPC_INTERNAL;
    }
}

static int take_response(weir_ctx *ctx, const weir_http_response *response)
{
    struct call *call = weir_ctx_state(ctx);
    if (response->status < 200 || call->reading != HEAD_DUE)
        return 0;
    if (weir_http_find(response->fields, "grpc-status"))
        return take_status(ctx, &response->fields);
    if (response->status != 200 || !fields_say_grpc(response->fields)) {
        char words[64];
        snprintf(words, sizeof words, "the answer is not gRPC, but HTTP with status %d", response->status);
        fail(ctx, code_of_http_status(response->status), words);
        return 0;
    }
    call->reading = IN_MESSAGES;
    call->peer_encoding = fields_encoding(response->fields);
    const weir_grpc_head head =
        WEIR_GRPC_HEAD(.metadata = response->fields, .gzip = call->peer_encoding == ENCODING_GZIP);
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_grpc_head_type, &head));
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    return msg.type == &weir_http_response_type ? take_response(ctx, msg.value) : input_take(ctx, msg);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct call *call = weir_ctx_state(ctx);
    if (weir_msg_grpc_head(msg))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the head of a gRPC call has been sent already");
    if (!output_is_message(msg) && !weir_msg_grpc_status(msg))
        return output_other(ctx, msg);
    if (call->writing == ENDED)
        return WEIR_ECLOSED;
    if (output_is_message(msg))
        return output_message(ctx, msg);
    call->writing = ENDED;
    return weir_http_end(ctx, NULL);
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    if (event.type == &weir_http2_reset_event)
        ((struct client *)weir_ctx_state(ctx))->reset_code = code_of_reset(*(const uint32_t *)event.value);
    return weir_ctx_fire_event(ctx, event);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    const struct client *client = weir_ctx_state(ctx);
    if (error->code == -ECONNRESET && client->reset_code)
        fail(ctx, client->reset_code, error->message);
    else if (error->code == WEIR_ENOMEM || error->code == WEIR_ETOOLONG)
        fail(ctx, WEIR_GRPC_RESOURCE_EXHAUSTED, error->message);
    else
        fail(ctx, WEIR_GRPC_UNAVAILABLE, error->message);
    return 0;
}

static int pass_deadline(weir_ctx *ctx)
{
    fail(ctx, WEIR_GRPC_DEADLINE_EXCEEDED, "the deadline has passed");
    return 0;
}

static int write_head(weir_ctx *ctx, const weir_grpc_call_options *options)
{
    struct field_list list;
    struct timeout_text timeout = timeout_format(options->timeout_ms);
    int err = field_list_init(&list, options->metadata);
    if (err)
        return err;
    if (options->timeout_ms)
        field_list_add(&list, "grpc-timeout", weir_bytes_of_text(timeout.text));
    field_list_add(&list, "te", weir_bytes_of_text("trailers"));
    field_list_add_head(&list, options->gzip);
    err = weir_http_begin_request(ctx,
                                  &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"),
                                                     .fields = field_list_finish(&list, options->metadata)));
    field_list_release(&list);
    return err;
}

/* The exchange is active before weir_http_open returns, so the options are still there. */
static int begin(weir_ctx *ctx)
{
    static const struct role role = {fail, take_status};
    const weir_grpc_call_options *options = weir_ctx_arg(ctx);
    struct call *call = weir_ctx_state(ctx);
    call->role = &role;
    call->max_message_bytes =
        options->max_message_bytes ? options->max_message_bytes : DEFAULT_MAX_MESSAGE_BYTES;
    call->writing = IN_MESSAGES;
    if (options->timeout_ms)
        weir_ctx_start_timer(ctx, options->timeout_ms);
    int err = write_head(ctx, options);
    return err || !options->gzip ? err : output_begin_gzip(ctx);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = CALL_NAME, .state_size = sizeof(struct client), .active = begin,
                     .resume = input_resume, .timer = pass_deadline, .removed = input_release,
                     .read = on_read, .input_end = input_end, .event = on_event, .error = on_error,
                     .write = on_write);
    const weir_grpc_call_options *options = arg;
    int err = weir_pipeline_add(channel, weir_stage_of(&handler, options));
    if (!err && options->setup)
        err = options->setup(channel, options->arg);
    return err || !options->handler
               ? err
               : weir_pipeline_add(channel, weir_stage_of(options->handler, options->arg));
}

int weir_grpc_open(weir_http_client *client, const weir_grpc_call_options *given, weir_channel **call,
                   weir_error *error)
{
    weir_grpc_call_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "a gRPC call's options must be made by WEIR_GRPC_CALL");
    if (options.done)
        return weir_error_set(error, WEIR_EINVAL, "`done` is for weir_grpc_call, and would never run here");
    if (!weir_http_fields_are_valid(options.metadata))
        return weir_error_set(error, WEIR_EINVAL, "a gRPC call's metadata has a bad name or value");
    if (options.timeout_ms == WEIR_UNLIMITED)
        options.timeout_ms = 0;
    return weir_http_open(
        client,
        &WEIR_HTTP_EXCHANGE(.url = options.url, .setup = setup, .arg = &options, .owner = options.owner,
                            .address = options.address, .version = 20,
                            .silence_timeout_ms =
                                options.silence_timeout_ms ? options.silence_timeout_ms : DEFAULT_SILENCE_MS),
        call, error);
}
