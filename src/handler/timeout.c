/* timeout.c: the read and write timeouts. Neither touches the timer for each message. */
#include <inttypes.h>
#include <weir/handler/timeout.h>

#include "handler/stock.h"

/* Both handlers' states begin with the timeout. */
static int added(weir_ctx *ctx)
{
    weir_timeout_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (!options.timeout_ms)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "timeout_ms must be set");
    *(uint64_t *)weir_ctx_state(ctx) = options.timeout_ms;
    return 0;
}

struct reading {
    uint64_t timeout_ms;
    uint64_t since_ms;
};

static int note_read(weir_ctx *ctx)
{
    ((struct reading *)weir_ctx_state(ctx))->since_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    return 0;
}

static int begin_period(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, ((struct reading *)weir_ctx_state(ctx))->timeout_ms);
    return note_read(ctx);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    note_read(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static int input_end(weir_ctx *ctx)
{
    weir_ctx_stop_timer(ctx);
    return weir_ctx_fire_input_end(ctx);
}

static int check_reading(weir_ctx *ctx)
{
    const struct reading *reading = weir_ctx_state(ctx);
    uint64_t quiet_ms = weir_loop_now_ms(weir_ctx_loop(ctx)) - reading->since_ms;
    if (weir_ctx_is_paused(ctx))
        return begin_period(ctx);
    if (quiet_ms < reading->timeout_ms) {
        weir_ctx_start_timer(ctx, reading->timeout_ms - quiet_ms);
        return 0;
    }
    weir_ctx_report(ctx, WEIR_ETIMEDOUT, "nothing was read for %" PRIu64 " ms", reading->timeout_ms);
    weir_channel_close(weir_ctx_channel(ctx));
    return 0;
}

weir_stage weir_read_timeout(const weir_timeout_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "read-timeout", .state_size = sizeof(struct reading), .added = added,
                     .active = begin_period, .resume = note_read, .timer = check_reading, .read = on_read,
                     .input_end = input_end);
    return weir_stage_of(&handler, options);
}

/* While there is output the timer ticks, and one marker follows all the writes of a tick. */
enum { TICKS_PER_TIMEOUT = 4 };

struct writing {
    uint64_t timeout_ms;
    unsigned markers; /* Bit N: the marker that was sent N ticks ago has not been reached. */
    bool unmarked;    /* Something was written since the last tick. */
    bool ticking;
};

static void start_tick(weir_ctx *ctx, struct writing *writing)
{
    writing->ticking = true;
    weir_ctx_start_timer(ctx, (writing->timeout_ms - 1) / TICKS_PER_TIMEOUT + 1);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct writing *writing = weir_ctx_state(ctx);
    writing->unmarked = true;
    if (!writing->ticking)
        start_tick(ctx, writing);
    return weir_ctx_write(ctx, msg);
}

/* Markers end in the order in which they were sent. */
static void marker_ended(void *arg, int status)
{
    struct writing *writing = arg;
    (void)status;
    for (int age = TICKS_PER_TIMEOUT; age >= 0; age--) {
        if (writing->markers & 1u << age) {
            writing->markers &= ~(1u << age);
            return;
        }
    }
}

static int tick(weir_ctx *ctx)
{
    struct writing *writing = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    writing->markers <<= 1;
    if (writing->markers >> TICKS_PER_TIMEOUT) {
        weir_ctx_report(ctx, WEIR_ETIMEDOUT, "a write was not sent in %" PRIu64 " ms", writing->timeout_ms);
        weir_channel_abort(channel, WEIR_ETIMEDOUT);
        return 0;
    }
    if (writing->unmarked)
        writing->unmarked = weir_channel_pending_bytes(channel) > 0;
    if (writing->unmarked && weir_ctx_mark(ctx, marker_ended, writing) == 0) {
        writing->markers |= 1;
        writing->unmarked = false;
    }
    writing->ticking = false;
    if (writing->markers || writing->unmarked)
        start_tick(ctx, writing);
    return 0;
}

weir_stage weir_write_timeout(const weir_timeout_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "write-timeout", .state_size = sizeof(struct writing), .added = added,
                     .timer = tick, .write = on_write);
    return weir_stage_of(&handler, options);
}
