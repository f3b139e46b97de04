/* idle.c: idle events. Traffic only stores a time stamp; the timer works out what is due when it fires.
 *
 * A download makes no calls while it drains, so the timer also samples what the peer has acknowledged. The
 * first sample comes soon after a write: what it finds is that write's own doing, and no further traffic. */
#include <weir/channel/carrier.h>
#include <weir/handler/timeout.h>

#include "handler/stock.h"
#include "support/util.h"

enum { KINDS = 3, SAMPLES_PER_PERIOD = 8 };
#define NO_PERIOD UINT32_MAX
#define MAX_PERIOD_MS (UINT32_C(30) * 24 * 3600 * 1000)

const weir_msg_type weir_idle_event = WEIR_MSG_TYPE(.name = "idle", .plain_size = sizeof(weir_idle_info));

enum sampling { SAMPLING_OFF, SAMPLING_AFTER_WRITE, SAMPLING_DOWNLOAD };

/* Every idle connection has one, so times are 32 bits wide. They wrap, but never within a period. */
struct idle {
    uint64_t delivered_bytes;
    uint32_t period_ms[KINDS];
    uint32_t since_ms[KINDS]; /* The last traffic or event of each kind. */
    enum sampling sampling;
    bool fired[KINDS];
    bool active;
};

static uint32_t now_ms(const weir_ctx *ctx)
{
    return (uint32_t)weir_loop_now_ms(weir_ctx_loop(ctx));
}

static uint32_t shortest_output_period(const struct idle *idle)
{
    return MIN(idle->period_ms[WEIR_IDLE_WRITER], idle->period_ms[WEIR_IDLE_ALL]);
}

static void note_traffic(struct idle *idle, weir_idle_kind kind, uint32_t now)
{
    idle->since_ms[kind] = idle->since_ms[WEIR_IDLE_ALL] = now;
    idle->fired[kind] = idle->fired[WEIR_IDLE_ALL] = false;
}

static uint32_t time_left(const struct idle *idle, int kind, uint32_t now)
{
    uint32_t period = idle->period_ms[kind];
    return period == NO_PERIOD ? NO_PERIOD : period - MIN(period, now - idle->since_ms[kind]);
}

static void schedule(weir_ctx *ctx, const struct idle *idle, uint32_t now)
{
    uint32_t delay = idle->sampling ? shortest_output_period(idle) / SAMPLES_PER_PERIOD + 1 : NO_PERIOD;
    for (int kind = 0; kind < KINDS; kind++)
        delay = MIN(delay, time_left(idle, kind, now));
    weir_ctx_start_timer(ctx, delay == NO_PERIOD ? WEIR_UNLIMITED : delay);
}

static int added(weir_ctx *ctx)
{
    struct idle *idle = weir_ctx_state(ctx);
    weir_idle_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (!options.reader_ms && !options.writer_ms && !options.all_ms)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "one of reader_ms, writer_ms and all_ms must be set");
    static const char *const names[KINDS] = {"reader_ms", "writer_ms", "all_ms"};
    const uint64_t periods[KINDS] = {options.reader_ms, options.writer_ms, options.all_ms};
    for (int kind = 0; kind < KINDS; kind++) {
        bool is_off = !periods[kind] || periods[kind] == WEIR_UNLIMITED;
        if (!is_off && periods[kind] > MAX_PERIOD_MS)
            return weir_ctx_fail(ctx, WEIR_EINVAL, "%s is over 30 days", names[kind]);
        idle->period_ms[kind] = is_off ? NO_PERIOD : (uint32_t)periods[kind];
    }
    return 0;
}

static int active(weir_ctx *ctx)
{
    struct idle *idle = weir_ctx_state(ctx);
    uint32_t now = now_ms(ctx);
    note_traffic(idle, WEIR_IDLE_READER, now);
    note_traffic(idle, WEIR_IDLE_WRITER, now);
    idle->active = true;
    /* A handshake, or whatever came before this handler, has been written. */
    if (shortest_output_period(idle) != NO_PERIOD)
        idle->sampling = SAMPLING_AFTER_WRITE;
    schedule(ctx, idle, now);
    return 0;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    note_traffic(weir_ctx_state(ctx), WEIR_IDLE_READER, now_ms(ctx));
    return weir_ctx_fire_read(ctx, msg);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct idle *idle = weir_ctx_state(ctx);
    if (idle->active && shortest_output_period(idle) != NO_PERIOD && msg.type != &weir_marker_type &&
        weir_channel_is_writable(weir_ctx_channel(ctx))) {
        uint32_t now = now_ms(ctx);
        bool was_sampling = idle->sampling;
        note_traffic(idle, WEIR_IDLE_WRITER, now);
        idle->sampling = SAMPLING_AFTER_WRITE;
        if (!was_sampling)
            schedule(ctx, idle, now);
    }
    return weir_ctx_write(ctx, msg);
}

static void sample(weir_ctx *ctx, struct idle *idle, uint32_t now)
{
    weir_channel *channel = weir_ctx_channel(ctx);
    bool after_write = idle->sampling == SAMPLING_AFTER_WRITE;
    /* The peer has not had time to acknowledge so young a write. */
    if (after_write &&
        now - idle->since_ms[WEIR_IDLE_WRITER] < shortest_output_period(idle) / SAMPLES_PER_PERIOD)
        return;
    uint64_t delivered = weir_channel_delivered_bytes(channel);
    bool moved = delivered != idle->delivered_bytes;
    idle->delivered_bytes = delivered;
    idle->sampling = moved ? SAMPLING_DOWNLOAD : SAMPLING_OFF;
    if (moved && (!after_write || weir_channel_pending_bytes(channel)))
        note_traffic(idle, WEIR_IDLE_WRITER, now);
}

static int timer(weir_ctx *ctx)
{
    struct idle *idle = weir_ctx_state(ctx);
    uint32_t now = now_ms(ctx);
    if (shortest_output_period(idle) != NO_PERIOD)
        sample(ctx, idle, now);

    /* One event to a turn of the timer: its handler may write, close or remove this one. */
    int kind = 0;
    while (kind < KINDS && time_left(idle, kind, now))
        kind++;
    if (kind == KINDS) {
        schedule(ctx, idle, now);
        return 0;
    }
    weir_idle_info info = {(weir_idle_kind)kind, !idle->fired[kind]};
    idle->fired[kind] = true;
    idle->since_ms[kind] = now;
    schedule(ctx, idle, now);
    /* A closing channel reads nothing, and lingers once all is sent: neither is the peer's silence. */
    const weir_channel *channel = weir_ctx_channel(ctx);
    if (!weir_channel_is_open(channel) && (kind == WEIR_IDLE_READER || !weir_channel_pending_bytes(channel)))
        return 0;
    return weir_ctx_fire_event(ctx, weir_msg_of(&weir_idle_event, &info));
}

weir_stage weir_idle(const weir_idle_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "idle", .state_size = sizeof(struct idle), .added = added, .active = active,
                     .timer = timer, .read = on_read, .write = on_write);
    return weir_stage_of(&handler, options);
}
