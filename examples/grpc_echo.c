/* grpc_echo.c: a gRPC server on raw bytes. The unary method /weir.Echo/Echo returns its message, and
 * /weir.Echo/First returns the first of a stream of them.
 *
 * gRPC is HTTP/2 with a five-byte prefix on each message, and the outcome in the trailers. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/http2.h>

/* The prefix is a flag that means "compressed", and then the length. */
enum { PREFIX_BYTES = 5, MAX_MESSAGE_BYTES = 4 << 20 };

#define GRPC_OK "0"
#define GRPC_RESOURCE_EXHAUSTED "8"
#define GRPC_UNIMPLEMENTED "12"
#define GRPC_INTERNAL "13"

/* A call that fails is answered by a head alone. */
static int fail(weir_ctx *ctx, const char *status, const char *message)
{
    weir_http_field fields[] = {weir_http_field_of("content-type", "application/grpc"),
                                weir_http_field_of("grpc-status", status),
                                weir_http_field_of("grpc-message", message)};
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {fields, 3}));
}

static bool is_grpc(const weir_http_request *request)
{
    const weir_bytes *type = weir_http_find(request->fields, "content-type");
    return type && weir_bytes_starts_with(type, "application/grpc", strlen("application/grpc"));
}

/* `message` has its prefix. */
static int send_back(weir_ctx *ctx, weir_bytes message)
{
    if (message.data[0])
        return fail(ctx, GRPC_UNIMPLEMENTED, "compression is not supported");
    weir_http_field content_type = weir_http_field_of("content-type", "application/grpc");
    weir_http_field status = weir_http_field_of("grpc-status", GRPC_OK);
    return weir_http_respond(
        ctx, &WEIR_HTTP_RESPONSE(.fields = {&content_type, 1}, .body = message, .trailers = {&status, 1}));
}

/* The size of the first message with its prefix, or 0 if the prefix is not whole. */
static uint64_t first_size(weir_bytes body)
{
    uint64_t len;
    weir_bytes_skip(&body, 1);
    return weir_bytes_read_uint(&body, WEIR_BE32, &len) ? 0 : PREFIX_BYTES + len;
}

static int echo(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)arg;
    if (!is_grpc(request))
        return weir_http_reply(ctx, 415, NULL, NULL);
    if (!request->body.len || first_size(request->body) != request->body.len)
        return fail(ctx, GRPC_INTERNAL, "a unary call takes exactly one message");
    return send_back(ctx, request->body);
}

struct stream_call {
    weir_buf body;
    bool answered;
};

static int echo_first(weir_ctx *ctx, weir_msg msg)
{
    struct stream_call *call = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request) {
        call->answered = !is_grpc(request);
        /* A client may think for long between the messages of a stream. */
        return call->answered ? weir_http_reply(ctx, 415, NULL, NULL)
                              : weir_http_set_timeouts(ctx, &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = 600000));
    }
    if (call->answered)
        return 0;
    if (!weir_msg_bytes(msg))
        return fail(ctx, GRPC_INTERNAL, "the stream has no whole message");
    int err = weir_buf_append_bytes(&call->body, weir_msg_bytes(msg));
    uint64_t size = first_size(call->body.bytes);
    bool too_large = size > PREFIX_BYTES + MAX_MESSAGE_BYTES;
    if (err || !size || (size > call->body.bytes.len && !too_large))
        return err;
    call->answered = true;
    weir_bytes rest = call->body.bytes;
    return too_large ? fail(ctx, GRPC_RESOURCE_EXHAUSTED, "the message is too large")
                     : send_back(ctx, weir_bytes_take(&rest, (size_t)size));
}

static void end_call(weir_ctx *ctx)
{
    struct stream_call *call = weir_ctx_state(ctx);
    weir_buf_release(&call->body);
}

static const weir_handler first_handler =
    WEIR_HANDLER(.name = "first", .state_size = sizeof(struct stream_call), .removed = end_call,
                 .read = echo_first);

static int unknown(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)request, (void)arg;
    return fail(ctx, GRPC_UNIMPLEMENTED, "no such method");
}

static int set_up_call(weir_channel *stream, void *arg)
{
    (void)arg;
    static const weir_http_route methods[] = {
        WEIR_HTTP_ROUTE(.method = "POST", .path = "/weir.Echo/Echo", .answer = echo),
        WEIR_HTTP_ROUTE(.method = "POST", .path = "/weir.Echo/First", .handler = &first_handler),
        WEIR_HTTP_ROUTE(.answer = unknown),
    };
    return weir_pipeline_add(
        stream, weir_http_router(&WEIR_HTTP_ROUTER(.routes = methods, .count = 3,
                                                   .max_body_bytes = PREFIX_BYTES + MAX_MESSAGE_BYTES)));
}

static int set_up_connection(weir_channel *channel, void *tls)
{
    int err = tls_flags_setup(channel, tls);
    return err ? err : weir_pipeline_add(channel, weir_http2_server(&WEIR_HTTP2(.setup = set_up_call)));
}

int main(int argc, char **argv)
{
    struct tls_flags tls = {0};
    const struct flag flags[] = {TLS_FLAGS(&tls), {0}};
    struct example example;
    example_parse(&example, argc, argv, "Answers the gRPC methods /weir.Echo/Echo and /weir.Echo/First.",
                  flags);
    tls_flags_load(&tls, "h2");
    int status = example_serve(&example, &WEIR_SERVER(.setup = set_up_connection, .arg = &tls));
    tls_flags_free(&tls);
    return status;
}
