/* udp_echo.c: returns each datagram to its sender. Try `nc -u 127.0.0.1 8888`. */
#include "common/example.h"

#include <stdio.h>

/* A datagram that was read names both its ends, so a write sends it back the way that it came. */
static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

/* A socket lives on one loop. To use more loops, each gets a socket, and the kernel spreads the senders. */
static int open_sockets(const struct example *example, weir_address *bound, weir_error *error)
{
    size_t count = example->listener_per_loop ? weir_group_size(example->workers) : 1;
    int err = weir_address_parse(example->address, bound, error);
    for (size_t i = 0; i < count && !err; i++) {
        weir_address_string address = weir_address_text(bound);
        err = weir_udp_open(weir_group_loop(example->workers, i),
                            &WEIR_UDP(.address = address.text, .handler = &echo_handler, .bound = bound,
                                      .socket = &WEIR_SOCKET(.reuse_port = example->reuse_port || count > 1)),
                            NULL, error);
    }
    return err;
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Returns each datagram to its sender.", NULL);
    example_make_groups(&example);
    example_block_stop_signals();

    weir_address bound;
    weir_error error;
    int err = open_sockets(&example, &bound, &error);
    if (err) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        example_announce(&bound);
        example_await_stop(&example);
    }
    weir_group_free(example.acceptors);
    weir_group_free(example.workers);
    return err ? 1 : 0;
}
