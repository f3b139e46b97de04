/* channels.c: one loop with COUNT socketless channels: the memory of each, and the processor time for each of
 * an event that is echoed, a timer and a broadcast. Every size does about as much work in all. */
#include "measure.h"

#include <weir/weir.h>

enum { WORK = 1000000, EVENTS_PER_TURN = 256 };

static weir_loop *loop;
static weir_channelset *members;
static weir_ctx **carriers;
static size_t count, next, written, fired;
static const weir_bytes message = {(const uint8_t *)"a line of chat, to everyone\r\n", 29, NULL};

static int take_write(weir_ctx *ctx, weir_msg msg)
{
    (void)ctx, (void)msg;
    written++;
    return 0;
}

static int take_flush(weir_ctx *ctx)
{
    (void)ctx;
    return 0;
}

static int count_timer(weir_ctx *ctx)
{
    (void)ctx;
    fired++;
    return 0;
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler carrier =
    WEIR_HANDLER(.name = "carrier", .timer = count_timer, .write = take_write, .flush = take_flush);
static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

static void open_all(void *arg, int status)
{
    (void)arg, (void)status;
    for (size_t i = 0; i < count; i++) {
        MUST(weir_channel_open(loop, &WEIR_CARRIER(.handler = &carrier), &carriers[i], NULL) == 0);
        weir_channel *channel = weir_ctx_channel(carriers[i]);
        MUST(weir_pipeline_add(channel, weir_stage_of(&echo_handler, NULL)) == 0);
        MUST(weir_channelset_add(members, channel) == 0);
        weir_ctx_fire_active(carriers[i]);
    }
}

static void fire_events(void *arg, int status)
{
    (void)arg, (void)status;
    for (int i = 0; i < EVENTS_PER_TURN; i++)
        weir_ctx_fire_read(carriers[next++ % count], weir_msg_of_bytes(&message));
}

static void start_timers(void *arg, int status)
{
    (void)arg, (void)status;
    for (size_t i = 0; i < count; i++)
        weir_ctx_start_timer(carriers[i], 1 + i * 10 / count);
}

static void broadcast(void *arg, int status)
{
    (void)arg, (void)status;
    MUST(weir_channelset_broadcast(members, weir_msg_of_bytes(&message), NULL) == 0);
}

/* Runs `task`, which is to add `step` to `*done`, until the work is done. */
static double ns_each(weir_callback *task, size_t *done, size_t step)
{
    double began = cpu_ns();
    for (*done = 0; *done < WORK;) {
        size_t goal = *done + step;
        MUST(weir_loop_post(loop, task, NULL) == 0);
        while (*done < goal)
            MUST(weir_loop_run_once(loop, WEIR_UNLIMITED) == 0);
    }
    return (cpu_ns() - began) / (double)*done;
}

/* These keep their names, for callgrind to count by. */

static __attribute__((noinline)) double measure_event(void)
{
    return ns_each(fire_events, &written, EVENTS_PER_TURN);
}

static __attribute__((noinline)) double measure_timer(void)
{
    return ns_each(start_timers, &fired, count);
}

static __attribute__((noinline)) double measure_broadcast(void)
{
    return ns_each(broadcast, &written, count);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: %s COUNT", argv[0]);
    count = count_argument(argv[1]);
    weir_group *group;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL) == 0);
    MUST(weir_channelset_new(NULL, &members, NULL) == 0);
    MUST(carriers = calloc(count, sizeof(weir_ctx *)));
    loop = weir_group_loop(group, 0);

    double before = resident_bytes();
    MUST(weir_loop_post(loop, open_all, NULL) == 0 && weir_loop_run_once(loop, 0) == 0);
    double bytes = (resident_bytes() - before) / (double)count;
    double event = measure_event();
    double timer = measure_timer();
    double member = measure_broadcast();
    printf("{\"event_ns\": %.1f, \"timer_ns\": %.1f, \"broadcast_ns\": %.1f, \"bytes\": %.0f}\n", event,
           timer, member, bytes);
    weir_group_free(group);
    weir_channelset_free(members);
    free(carriers);
    return 0;
}
