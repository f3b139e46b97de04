/* exec_server.c: runs a command for each connection, which it joins to the command's input and output. */
#include "common/example.h"

static int run_command(weir_ctx *ctx)
{
    const char *argv[] = {"/bin/sh", "-c", weir_ctx_arg(ctx), NULL};
    weir_channel *child;
    weir_error error;
    if (weir_spawn(weir_ctx_loop(ctx), &WEIR_PROCESS(.argv = argv), &child, &error))
        return weir_ctx_fire_error(ctx, &error);
    return weir_relay(weir_ctx_channel(ctx), child);
}

int main(int argc, char **argv)
{
    static const weir_handler runner = WEIR_HANDLER(.name = "runner", .active = run_command);
    const char *command = NULL;
    const struct flag flags[] = {
        {"run", "COMMAND", "What `sh -c` runs for each connection", .text = &command}, {0}};
    struct example example;
    example_parse(&example, argc, argv, "Joins each connection to the input and output of a command.", flags);
    if (!command)
        flags_reject("--run is required");
    /* A client that has closed looks like one that has only finished sending, until something is sent to it.
     * If the command is silent, a probe is. */
    const weir_socket_options probing = WEIR_SOCKET(.keepalive_idle_ms = 2000, .keepalive_interval_ms = 2000);
    return example_serve(&example,
                         &WEIR_SERVER(.handler = &runner, .arg = (void *)command, .socket = &probing));
}
