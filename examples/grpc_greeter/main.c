/* main.c: the gRPC service of greeter.proto, with the code that protobuf-c makes from that. */
#include "common/example.h"
#include "greeter.pb-c.h"

#include <protobuf-c/protobuf-c.h>
#include <stdio.h>
#include <weir/grpc.h>

static int reply(weir_ctx *ctx, const ProtobufCMessage *message)
{
    weir_buf packed = weir_buf_in(weir_ctx_pool(ctx));
    uint8_t *room;
    int err = weir_buf_reserve(&packed, protobuf_c_message_get_packed_size(message), &room);
    if (err)
        return err;
    weir_buf_commit(&packed, protobuf_c_message_pack(message, room));
    err = weir_grpc_reply(ctx, &packed.bytes);
    weir_buf_release(&packed);
    return err;
}

static int greet(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    (void)head, (void)arg;
    Greeter__Visitor *visitor = greeter__visitor__unpack(NULL, request->len, request->data);
    if (!visitor)
        return weir_grpc_fail(ctx, WEIR_GRPC_INTERNAL, "the request is no Visitor");
    char text[256];
    bool fits = snprintf(text, sizeof text, "Hello, %s!", visitor->name) < (int)sizeof text;
    greeter__visitor__free_unpacked(visitor, NULL);
    Greeter__Greeting greeting = GREETER__GREETING__INIT;
    greeting.text = text;
    return fits ? reply(ctx, &greeting.base)
                : weir_grpc_fail(ctx, WEIR_GRPC_INVALID_ARGUMENT, "the name is too long");
}

static int set_up_call(weir_channel *stream, void *arg)
{
    (void)arg;
    static const weir_grpc_method methods[] = {
        WEIR_GRPC_METHOD(.path = "/greeter.Greeter/Greet", .answer = greet)};
    return weir_pipeline_add(stream, weir_grpc_server(&WEIR_GRPC_SERVER(.methods = methods, .count = 1)));
}

static int set_up_connection(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_http2_server(&WEIR_HTTP2(.setup = set_up_call)));
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Answers the gRPC method /greeter.Greeter/Greet.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = set_up_connection));
}
