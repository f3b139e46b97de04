/* grpc_echo.c: a gRPC server on raw bytes. The unary method /weir.Echo/Echo returns its message.
 *
 * gRPC is HTTP/2 with a five-byte prefix on each message, and the outcome in the trailers. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/http2.h>

/* The prefix is a flag that means "compressed", and then the length. */
enum { PREFIX_BYTES = 5, MAX_MESSAGE_BYTES = 4 << 20 };

#define GRPC_OK "0"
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

static int echo(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)arg;
    const weir_bytes *type = weir_http_find(request->fields, "content-type");
    if (!type || !weir_bytes_starts_with(type, "application/grpc", strlen("application/grpc")))
        return weir_http_reply(ctx, 415, NULL, NULL);
    weir_bytes message = request->body;
    uint64_t compressed, len;
    if (weir_bytes_read_uint(&message, WEIR_BYTE, &compressed) ||
        weir_bytes_read_uint(&message, WEIR_BE32, &len) || len != message.len)
        return fail(ctx, GRPC_INTERNAL, "a unary call takes exactly one message");
    if (compressed)
        return fail(ctx, GRPC_UNIMPLEMENTED, "compression is not supported");

    weir_http_field content_type = weir_http_field_of("content-type", "application/grpc");
    weir_http_field status = weir_http_field_of("grpc-status", GRPC_OK);
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&content_type, 1}, .body = request->body,
                                                      .trailers = {&status, 1}));
}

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
        WEIR_HTTP_ROUTE(.answer = unknown),
    };
    return weir_pipeline_add(
        stream, weir_http_router(&WEIR_HTTP_ROUTER(.routes = methods, .count = 2,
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
    example_parse(&example, argc, argv, "Answers the gRPC method /weir.Echo/Echo.", flags);
    tls_flags_load(&tls, "h2");
    int status = example_serve(&example, &WEIR_SERVER(.setup = set_up_connection, .arg = &tls));
    tls_flags_free(&tls);
    return status;
}
