/* console.c: the main thread blocks on stdin, and writes to a channel that a loop serves. */
#include "common/console.h"

#include <stdio.h>
#include <stdlib.h>

struct run {
    const struct console *console;
    weir_future *connected, *closed;
    weir_channel *channel;
    weir_error error;
};

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct run *run = weir_ctx_arg(ctx);
    if (!run->error.code)
        run->error = *error;
    return weir_ctx_close(ctx);
}

static void note_close(weir_ctx *ctx)
{
    const struct run *run = weir_ctx_arg(ctx);
    weir_future_complete(run->closed, 0);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler watcher =
        WEIR_HANDLER(.name = "console", .error = note_error, .removed = note_close);
    const struct run *run = arg;
    int err = run->console->setup(channel, run->console->arg);
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&watcher, run));
}

static void note_connected(weir_channel *channel, const weir_error *error, void *arg)
{
    struct run *run = arg;
    if (channel)
        run->channel = weir_channel_retain(channel);
    else
        run->error = *error;
    weir_future_complete(run->connected, channel ? 0 : error->code);
}

static void send_lines(const struct run *run)
{
    char *line = NULL;
    size_t size = 0;
    for (ssize_t len; weir_channel_wait_writable(run->channel, WEIR_UNLIMITED) == 0 &&
                      (len = getline(&line, &size, stdin)) > 0;) {
        int err = run->console->send_line(run->channel, weir_bytes_of(line, (size_t)len));
        if (err && err != WEIR_ECLOSED)
            weir_channel_abort(run->channel, err);
    }
    free(line);
    weir_channel_shutdown(run->channel);
}

int console_run(const struct console *console)
{
    struct run run = {.console = console};
    weir_group *group = NULL;
    weir_error *error = &run.error;
    if (weir_future_new(NULL, &run.connected) || weir_future_new(NULL, &run.closed))
        weir_error_set(error, WEIR_ENOMEM, "start");
    else if (!weir_group_new(&WEIR_GROUP(.loops = 1), &group, error) &&
             !weir_connect(&WEIR_CLIENT(.address = console->address, .group = group, .setup = setup,
                                        .done = note_connected, .arg = &run),
                           NULL, error) &&
             !weir_future_wait(run.connected, WEIR_UNLIMITED)) {
        send_lines(&run);
        weir_future_wait(run.closed, WEIR_UNLIMITED);
        if (!error->code && weir_channel_close_reason(run.channel))
            weir_error_set(error, weir_channel_close_reason(run.channel), "%s", console->address);
    }
    weir_group_free(group);
    weir_channel_release(run.channel);
    weir_future_release(run.connected);
    weir_future_release(run.closed);
    if (error->code)
        fprintf(stderr, "%s\n", error->message);
    return error->code ? 1 : 0;
}

int console_print(weir_ctx *ctx, weir_bytes text)
{
    if (fwrite(text.data, 1, text.len, stdout) < text.len || fflush(stdout) != 0)
        return weir_ctx_fail(ctx, -errno, "write to stdout");
    return 0;
}
