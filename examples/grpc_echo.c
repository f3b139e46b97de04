/* grpc_echo.c: a gRPC server on raw bytes, with methods of all four kinds in /weir.Echo/, and the health
 * service. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/grpc.h>

enum { MAX_MESSAGE_BYTES = 4 << 20 };

static weir_grpc_health *health;

/* Returns its message. */
static int echo(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    (void)arg;
    int err = weir_grpc_begin(ctx, &WEIR_GRPC_HEAD(.gzip = head->gzip));
    return err ? err : weir_grpc_reply(ctx, request);
}

/* Returns each message as it comes, and ends when the client does. */
static int chat(weir_ctx *ctx, weir_msg msg)
{
    const weir_grpc_head *head = weir_msg_grpc_head(msg);
    return head ? weir_grpc_begin(ctx, &WEIR_GRPC_HEAD(.gzip = head->gzip)) : weir_ctx_write(ctx, msg);
}

/* Returns the first message, and ends the call without waiting for the rest. */
static int first(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_grpc_status(msg))
        return weir_grpc_fail(ctx, WEIR_GRPC_INVALID_ARGUMENT, "the stream has no message");
    return weir_msg_bytes(msg) ? weir_grpc_reply(ctx, weir_msg_bytes(msg)) : 0;
}

struct gathered {
    weir_buf buf;
    bool is_whole;
};

static int gather(weir_ctx *ctx, weir_msg msg)
{
    struct gathered *gathered = weir_ctx_state(ctx);
    const weir_bytes *message = weir_msg_bytes(msg);
    gathered->is_whole = weir_msg_grpc_status(msg) != NULL;
    gathered->buf.max_bytes = MAX_MESSAGE_BYTES;
    int err = message ? weir_buf_append_bytes(&gathered->buf, message) : 0;
    if (err == WEIR_ETOOLONG)
        return weir_grpc_fail(ctx, WEIR_GRPC_RESOURCE_EXHAUSTED, "the messages are over 4 MiB together");
    return err ? err : weir_ctx_set_memory(ctx, gathered->buf.bytes.len + gathered->buf.room);
}

static void release(weir_ctx *ctx)
{
    weir_buf_release(&((struct gathered *)weir_ctx_state(ctx))->buf);
}

/* Returns all its messages as one. */
static int join(weir_ctx *ctx, weir_msg msg)
{
    const struct gathered *gathered = weir_ctx_state(ctx);
    int err = gather(ctx, msg);
    return err || !gathered->is_whole ? err : weir_grpc_reply(ctx, &gathered->buf.bytes);
}

/* Returns a message for each byte, no faster than the client takes them. */
static int send_bytes(weir_ctx *ctx)
{
    struct gathered *gathered = weir_ctx_state(ctx);
    while (gathered->is_whole && weir_channel_is_writable(weir_ctx_channel(ctx)) &&
           weir_ctx_ask_share(ctx, 200)) {
        weir_bytes byte = weir_bytes_take(&gathered->buf.bytes, 1);
        int err = byte.len ? weir_ctx_write(ctx, weir_msg_of_bytes(&byte)) : weir_grpc_end(ctx, NULL);
        if (err || !byte.len)
            return err;
    }
    return 0;
}

static int split(weir_ctx *ctx, weir_msg msg)
{
    int err = gather(ctx, msg);
    return err ? err : send_bytes(ctx);
}

static int set_up_call(weir_channel *stream, void *arg)
{
    (void)arg;
    static const weir_handler splitter =
        WEIR_HANDLER(.state_size = sizeof(struct gathered), .writability = send_bytes, .resume = send_bytes,
                     .removed = release, .read = split);
    static const weir_handler joiner =
        WEIR_HANDLER(.state_size = sizeof(struct gathered), .removed = release, .read = join);
    static const weir_handler chatter = WEIR_HANDLER(.read = chat);
    static const weir_handler skimmer = WEIR_HANDLER(.read = first);
    static const weir_grpc_method methods[] = {
        WEIR_GRPC_METHOD(.path = "/weir.Echo/Echo", .answer = echo),
        WEIR_GRPC_METHOD(.path = "/weir.Echo/Split", .handler = &splitter),
        WEIR_GRPC_METHOD(.path = "/weir.Echo/Join", .handler = &joiner),
        WEIR_GRPC_METHOD(.path = "/weir.Echo/Chat", .handler = &chatter),
        WEIR_GRPC_METHOD(.path = "/weir.Echo/First", .handler = &skimmer),
    };
    return weir_pipeline_add(
        stream, weir_grpc_server(&WEIR_GRPC_SERVER(.methods = methods, .count = 5, .health = health)));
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
    example_parse(&example, argc, argv,
                  "Answers the gRPC methods Echo, Split, Join, Chat and First of /weir.Echo/.", flags);
    tls_flags_load(&tls, "h2");
    if (weir_grpc_health_new(&health) || weir_grpc_health_set(health, "weir.Echo", true))
        example_fail(&(weir_error){WEIR_ENOMEM, "out of memory"});
    int status = example_serve(&example, &WEIR_SERVER(.setup = set_up_connection, .arg = &tls));
    weir_grpc_health_free(health);
    tls_flags_free(&tls);
    return status;
}
