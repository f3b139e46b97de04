/* blocking_server.c: each line holds a number of milliseconds, which its handler really sleeps, on an
 * executor. */
#include "common/example.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_SLEEP_MS = 60 * 60 * 1000 };

static bool parse_milliseconds(const weir_bytes *line, long *ms)
{
    char text[64], *end;
    snprintf(text, sizeof text, "%.*s", (int)line->len, (const char *)line->data);
    *ms = strtol(text, &end, 10);
    return end != text && (size_t)(end - text) + strspn(end, " \t") == line->len && *ms >= 0 &&
           *ms <= MAX_SLEEP_MS;
}

/* It runs on the executor, so it may block. Its writes find their own way back to the loop. */
static int sleep_and_answer(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *line = weir_msg_bytes(msg);
    long ms;
    if (line->len == 0)
        return 0;
    if (!parse_milliseconds(line, &ms))
        return weir_ctx_printf(ctx, "error: expected milliseconds, from 0 to %d\r\n", MAX_SLEEP_MS);
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000}, NULL);
    return weir_ctx_printf(ctx, "slept %ld\r\n", ms);
}

static atomic_size_t channels;

static int count_in(weir_ctx *ctx)
{
    (void)ctx;
    channels++;
    return 0;
}

static void count_out(weir_ctx *ctx)
{
    (void)ctx;
    channels--;
}

static const weir_handler sleeper =
    WEIR_HANDLER(.name = "sleeper", .added = count_in, .removed = count_out, .read = sleep_and_answer);

static int setup(weir_channel *channel, void *executor)
{
    return weir_pipeline_add(channel, weir_line_decoder(NULL),
                             weir_stage_on(executor, weir_stage_of(&sleeper, NULL)));
}

int main(int argc, char **argv)
{
    size_t workers = 0;
    const struct flag flags[] = {
        {"workers", "N", "Threads that may sleep at once", .number = &workers, .least = 1, .most = 4096},
        {0}};
    struct example example;
    example_parse(&example, argc, argv, "Sleeps for as many milliseconds as each line says.", flags);

    weir_executor *executor;
    weir_error error;
    if (weir_executor_new(&WEIR_EXECUTOR(.threads = workers), &executor, &error))
        example_fail(&error);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = executor));
    /* Freeing would wait for a sleep that has outlasted the drain, and that may take an hour. */
    if (channels == 0)
        weir_executor_free(executor);
    return status;
}
