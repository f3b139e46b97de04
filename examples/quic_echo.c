/* quic_echo.c: returns the bytes of each QUIC stream, and each datagram. Its ALPN name is "echo". */
#include "common/example.h"
#include "common/tls_flags.h"

#include <stdio.h>
#include <weir/quic.h>

/* A stream is a channel like any other, so this is the whole of a TCP echo too. */
static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);

/* Datagrams may be lost, so one that cannot go back, as when it is too long for the path, is dropped. */
static int return_datagram(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_write(ctx, msg);
    return 0;
}

static const weir_handler datagram_echo = WEIR_HANDLER(.name = "datagram-echo", .read = return_datagram);

/* A one-way stream cannot be answered on itself, so its bytes go back on a new one, the stage's argument. */
static int write_back(weir_ctx *ctx, weir_msg msg)
{
    return weir_channel_write(weir_ctx_arg(ctx), msg);
}

static void end_way_back(weir_ctx *ctx)
{
    weir_channel *back = weir_ctx_arg(ctx);
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    if (reason)
        weir_channel_abort(back, reason);
    else
        weir_channel_close(back);
    weir_channel_release(back);
}

static const weir_handler one_way_echo =
    WEIR_HANDLER(.name = "echo", .read = write_back, .removed = end_way_back);

static int set_up_stream(weir_channel *stream, void *arg)
{
    (void)arg;
    if (!(weir_quic_stream_id(stream) & 2))
        return weir_pipeline_add(stream, weir_stage_of(&echo, NULL));
    weir_channel *back;
    int err =
        weir_quic_open_stream(weir_channel_parent(stream), WEIR_QUIC_ONE_WAY, (weir_stage){0}, &back, NULL);
    if (err)
        return err;
    err = weir_pipeline_add(stream, weir_stage_of(&one_way_echo, back));
    if (err) {
        weir_channel_abort(back, err);
        weir_channel_release(back);
    }
    return err ? err : weir_channel_pace(stream, back);
}

static int start(const struct example *example, weir_tls_config *tls, weir_quic_server **server,
                 weir_error *error)
{
    int fd, err = weir_activation_fd(NULL, 0, &fd, error);
    if (err && err != WEIR_ENOENT)
        return err;
    return weir_quic_server_start(
        &WEIR_QUIC_SERVER(.address = err ? example->address : NULL, .inherited_fd = err ? NULL : &fd,
                          .tls = tls, .workers = example->workers, .handler = &datagram_echo,
                          .stream_setup = set_up_stream, .quic = &WEIR_QUIC(.datagrams = true),
                          .channel = &WEIR_CHANNEL(.max_memory_bytes = example->connection_mib << 20),
                          .socket = &WEIR_SOCKET(.reuse_port = example->reuse_port)),
        server, error);
}

int main(int argc, char **argv)
{
    struct example example;
    struct tls_flags tls = {0};
    example_parse(&example, argc, argv, "Returns the bytes of each QUIC stream, and each datagram.",
                  (const struct flag[]){TLS_FLAGS(&tls), {0}});
    if (!tls.cert_file)
        flags_reject("--cert is required");
    tls_flags_load(&tls, "echo");
    example_make_groups(&example);
    example_block_stop_signals();

    weir_quic_server *server = NULL;
    weir_error error;
    int err = start(&example, tls.config, &server, &error);
    if (err) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        example_announce(weir_quic_server_address(server));
        example_await_stop(&example);
    }
    weir_quic_server_free(server);
    weir_group_free(example.acceptors);
    weir_group_free(example.workers);
    tls_flags_free(&tls);
    return err ? 1 : 0;
}
