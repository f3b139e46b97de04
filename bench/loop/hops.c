/* hops.c: the processor time, for each of COUNT handlers in one pipeline, to add it and to pass a message
 * through it both ways. */
#include "measure.h"

#include <weir/weir.h>

enum { WORK = 5000000, ADDITIONS = 200000 };

static size_t written;

static int pass_read(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_fire_read(ctx, msg);
}

static int pass_write(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static int take_write(weir_ctx *ctx, weir_msg msg)
{
    (void)ctx, (void)msg;
    written++;
    return 0;
}

static weir_ctx *open_pipeline(weir_loop *loop, size_t count)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "carrier", .write = take_write);
    static const weir_handler relay = WEIR_HANDLER(.name = "relay", .read = pass_read, .write = pass_write);
    static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = pass_write);
    weir_ctx *head;
    MUST(weir_channel_open(loop, &WEIR_CARRIER(.handler = &carrier), &head, NULL) == 0);
    for (size_t i = 1; i <= count; i++)
        MUST(weir_pipeline_add(weir_ctx_channel(head), weir_stage_of(i < count ? &relay : &echo, NULL)) == 0);
    weir_ctx_fire_active(head);
    return head;
}

static void measure(void *arg, int status)
{
    (void)status;
    size_t count = *(size_t *)arg, added = 0, messages = WORK / count;
    weir_ctx *head = NULL;
    double began = cpu_ns();
    for (; added < ADDITIONS; added += count)
        head = open_pipeline(weir_loop_current(), count);
    double add = (cpu_ns() - began) / (double)added;

    weir_bytes message = weir_bytes_of("ping", 4);
    began = cpu_ns();
    for (size_t i = 0; i < messages; i++)
        weir_ctx_fire_read(head, weir_msg_of_bytes(&message));
    MUST(written == messages);
    printf("{\"hop_ns\": %.2f, \"add_ns\": %.1f}\n", (cpu_ns() - began) / (double)(messages * count), add);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: %s COUNT", argv[0]);
    size_t count = count_argument(argv[1]);
    weir_group *group;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL) == 0);
    weir_loop *loop = weir_group_loop(group, 0);
    MUST(weir_loop_post(loop, measure, &count) == 0 && weir_loop_run_once(loop, 0) == 0);
    weir_group_free(group);
    return 0;
}
