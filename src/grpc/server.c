/* server.c: a server's side of one call: its method, its deadline, and its head and status as HTTP. */
#include "grpc/fields.h"

#include <stdio.h>

struct server {
    struct call call;
    weir_grpc_server_options options;
    weir_grpc_method method;
    bool peer_takes_gzip;
};

static int write_head(weir_ctx *ctx, const weir_grpc_head *head)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->call.writing != HEAD_DUE)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the head of a gRPC call has been sent already");
    bool gzip = head->gzip && server->peer_takes_gzip;
    struct field_list list;
    int err = field_list_init(&list, head->metadata);
    if (err)
        return err;
    field_list_add_head(&list, gzip);
    err = weir_http_begin_response(ctx,
                                   &WEIR_HTTP_RESPONSE(.fields = field_list_finish(&list, head->metadata)));
    field_list_release(&list);
    if (err)
        return err;
    server->call.writing = IN_MESSAGES;
    return gzip ? output_begin_gzip(ctx) : 0;
}

/* With no message before it, the status goes in a head that ends the response: "Trailers-Only". */
static int write_status(weir_ctx *ctx, const weir_grpc_status *status)
{
    struct call *call = weir_ctx_state(ctx);
    char code[12] = "0";
    if (status->code)
        snprintf(code, sizeof code, "%u", (unsigned)status->code);
    weir_buf message = weir_buf_in(weir_ctx_pool(ctx));
    struct field_list list;
    int err = field_list_init(&list, status->metadata);
    if (err)
        return err;
    if (call->writing == HEAD_DUE)
        field_list_add_head(&list, false);
    field_list_add(&list, "grpc-status", weir_bytes_of_text(code));
    if (status->message.len && status_message_encode(status->message, &message) == 0)
        field_list_add(&list, "grpc-message", message.bytes);
    const weir_http_fields fields = field_list_finish(&list, status->metadata);
    err = call->writing == HEAD_DUE ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = fields))
                                    : weir_http_end(ctx, &fields);
    field_list_release(&list);
    weir_buf_release(&message);
    if (err)
        return err;
    call->reading = call->writing = ENDED;
    return weir_ctx_close(ctx);
}

static void fail(weir_ctx *ctx, weir_grpc_code code, const char *words)
{
    struct call *call = weir_ctx_state(ctx);
    int err = call->writing == ENDED
                  ? 0
                  : write_status(ctx, &WEIR_GRPC_STATUS(.code = code, .message = weir_bytes_of_text(words)));
    call->reading = call->writing = ENDED;
    if (err)
        weir_channel_abort(weir_ctx_channel(ctx), err);
}

static int take_end(weir_ctx *ctx, const weir_http_fields *trailers)
{
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_grpc_status_type, &WEIR_GRPC_STATUS()));
}

/* The methods may be shorter or longer than this release's, so the array is walked by their own size. */
static int find_method(struct server *server, const weir_bytes *path)
{
    const char *next = (const char *)server->options.methods;
    if (server->options.health && health_find_method(server->options.health, path, &server->method))
        return 0;
    for (size_t i = 0; i < server->options.count; i++) {
        const weir_grpc_method *method = (const weir_grpc_method *)next;
        if (!method->struct_size || !method->path || weir_bytes_equal_text(path, method->path)) {
            int err = weir_options_copy(&server->method, sizeof server->method, method);
            return err || !server->method.answer == !server->method.handler ? WEIR_EINVAL : 0;
        }
        next += method->struct_size;
    }
    return WEIR_ENOENT;
}

static int start_method(weir_ctx *ctx, struct server *server, const weir_grpc_head *head)
{
    const weir_grpc_method *method = &server->method;
    weir_stage stage =
        method->answer ? weir_stage_of(&unary_handler, method) : weir_stage_of(method->handler, method->arg);
    int err = weir_pipeline_add_after(ctx, method->executor ? weir_stage_on(method->executor, stage) : stage);
    if (!err && method->handler)
        err = weir_http_set_timeouts(
            ctx, &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = server->options.silence_timeout_ms));
    if (head->timeout_ms)
        weir_ctx_start_timer(ctx, head->timeout_ms);
    return err ? err : weir_ctx_fire_read(ctx, weir_msg_of(&weir_grpc_head_type, head));
}

static int refuse(weir_ctx *ctx, weir_grpc_code code, const char *words)
{
    fail(ctx, code, words);
    return 0;
}

static int take_request(weir_ctx *ctx, struct server *server, const weir_http_request *request)
{
    struct call *call = &server->call;
    if (!fields_say_grpc(request->fields)) {
        call->reading = call->writing = ENDED;
        int err = weir_http_reply(ctx, 415, NULL, NULL);
        return err ? err : weir_ctx_close(ctx);
    }
    call->reading = IN_MESSAGES;
    call->peer_encoding = fields_encoding(request->fields);
    server->peer_takes_gzip = weir_http_has_token(request->fields, "grpc-accept-encoding", "gzip");
    weir_grpc_head head = WEIR_GRPC_HEAD(.method = request->target, .metadata = request->fields,
                                         .gzip = call->peer_encoding == ENCODING_GZIP);
    const weir_bytes *timeout = weir_http_find(request->fields, "grpc-timeout");
    if (timeout && !timeout_parse(timeout, &head.timeout_ms))
        return refuse(ctx, WEIR_GRPC_INTERNAL, "grpc-timeout is malformed");
    if (timeout && !head.timeout_ms)
        return refuse(ctx, WEIR_GRPC_DEADLINE_EXCEEDED, "the deadline has passed");
    int err =
        weir_bytes_equal_text(&request->method, "POST") ? find_method(server, &request->target) : WEIR_ENOENT;
    if (err == WEIR_ENOENT)
        return refuse(ctx, WEIR_GRPC_UNIMPLEMENTED, "no such method");
    if (err)
        return weir_ctx_fail(ctx, err,
                             "a gRPC method must be made by WEIR_GRPC_METHOD, with an answer or a handler");
    return start_method(ctx, server, &head);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    if (msg.type == &weir_http_whole_request_type)
        return weir_http_split(ctx, msg, on_read);
    return msg.type == &weir_http_request_type ? take_request(ctx, weir_ctx_state(ctx), msg.value)
                                               : input_take(ctx, msg);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    const struct call *call = weir_ctx_state(ctx);
    if (!output_is_message(msg) && !weir_msg_grpc_head(msg) && !weir_msg_grpc_status(msg))
        return output_other(ctx, msg);
    if (call->writing == ENDED)
        return WEIR_ECLOSED;
    if (weir_msg_grpc_head(msg))
        return write_head(ctx, msg.value);
    if (weir_msg_grpc_status(msg))
        return write_status(ctx, msg.value);
    int err = call->writing == HEAD_DUE ? write_head(ctx, &WEIR_GRPC_HEAD()) : 0;
    return err ? err : output_message(ctx, msg);
}

static int pass_deadline(weir_ctx *ctx)
{
    return refuse(ctx, WEIR_GRPC_DEADLINE_EXCEEDED, "the deadline has passed");
}

/* To cancel is a client's right, and nothing to log. */
static int on_error(weir_ctx *ctx, const weir_error *error)
{
    if (error->code != -ECONNRESET)
        return weir_ctx_fire_error(ctx, error);
    weir_channel_abort(weir_ctx_channel(ctx), error->code);
    return 0;
}

/* The words of a handler's error are for the log, and not for the client. */
static int on_close(weir_ctx *ctx)
{
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    if (!reason)
        fail(ctx, WEIR_GRPC_UNAVAILABLE, "the server has closed the call");
    else
        fail(ctx,
             reason == WEIR_ENOMEM || reason == WEIR_EAGAIN ? WEIR_GRPC_RESOURCE_EXHAUSTED
                                                            : WEIR_GRPC_UNKNOWN,
             weir_strerror(reason));
    return weir_ctx_close(ctx);
}

static int added(weir_ctx *ctx)
{
    static const struct role role = {fail, take_end, .is_server = true};
    struct server *server = weir_ctx_state(ctx);
    weir_grpc_server_options *options = &server->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    server->call.role = &role;
    server->call.max_message_bytes =
        options->max_message_bytes ? options->max_message_bytes : DEFAULT_MAX_MESSAGE_BYTES;
    if (!options->silence_timeout_ms)
        options->silence_timeout_ms = DEFAULT_SILENCE_MS;
    return err;
}

weir_stage weir_grpc_server(const weir_grpc_server_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = CALL_NAME, .state_size = sizeof(struct server), .added = added,
                     .resume = input_resume, .timer = pass_deadline, .removed = input_release,
                     .read = on_read, .input_end = input_end, .error = on_error, .write = on_write,
                     .close = on_close);
    return weir_stage_of(&handler, options);
}
