/* rate_limit.c: rate limits, for one channel and for many.
 *
 * A bucket is one number: the time at which all that it has promised will have been paid for. A channel books
 * a slice by moving that time on, and waits for its slot. So a shared bucket needs no lock, and is fair. */
#include <stdatomic.h>
#include <weir/base/memory.h>
#include <weir/handler/rate_limit.h>

#include "handler/stock.h"
#include "support/util.h"

enum {
    DEFAULT_BURST_MS = 100,
    MAX_BURST_MS = 3600 * 1000,
    SLICES_PER_SECOND = 50,
    MAX_SLICE_BYTES = 64 << 10,
    PAUSE_ABOVE_BYTES = 256 << 10,
    /* A file takes no memory, so it counts for enough to show in writability and never reaches the limit. */
    FILE_WEIGHT_BYTES = 128 << 10
};
#define NS_PER_SECOND UINT64_C(1000000000)

enum direction { READING, WRITING, DIRECTIONS };

struct bucket {
    size_t bytes_per_second; /* 0 for no limit. */
    uint64_t burst_ns;
    _Atomic uint64_t paid_at_ns;
};

struct weir_rate_budget {
    atomic_size_t references;
    struct bucket buckets[DIRECTIONS];
};

/* Bytes that are booked, and may pass from `ready_ns` on. */
struct booking {
    size_t len;
    uint64_t ready_ns;
};

struct limiter {
    struct bucket buckets[DIRECTIONS];
    struct booking bookings[DIRECTIONS];
    weir_rate_budget *shared;
    weir_msg_queue queue;
    uint64_t front_sent_bytes;
    size_t held_bytes;
    bool read_waits, shutdown_waits, close_waits;
};

/* Returns what is wrong with the options, or NULL. */
static const char *fill_buckets(struct bucket *buckets, const weir_rate_options *options)
{
    const size_t rates[DIRECTIONS] = {options->read_bytes_per_second, options->write_bytes_per_second};
    if (!rates[READING] && !rates[WRITING] && !options->shared)
        return "read_bytes_per_second or write_bytes_per_second must be set";
    if (options->burst_ms > MAX_BURST_MS)
        return "burst_ms is over an hour";
    for (int i = 0; i < DIRECTIONS; i++) {
        buckets[i].bytes_per_second = rates[i] == WEIR_UNLIMITED ? 0 : rates[i];
        buckets[i].burst_ns = (options->burst_ms ? options->burst_ms : DEFAULT_BURST_MS) * NS_PER_MS;
    }
    return NULL;
}

int weir_rate_budget_new(const weir_rate_options *given, weir_rate_budget **out, weir_error *error)
{
    weir_rate_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_RATE");
    weir_rate_budget *budget = weir_calloc(1, sizeof *budget);
    if (!budget)
        return weir_error_set(error, WEIR_ENOMEM, "make a rate budget");
    const char *fault =
        options.shared ? "shared is for stages, not budgets" : fill_buckets(budget->buckets, &options);
    if (fault) {
        weir_free(budget);
        return weir_error_set(error, WEIR_EINVAL, "%s", fault);
    }
    atomic_init(&budget->references, 1);
    *out = budget;
    return 0;
}

void weir_rate_budget_free(weir_rate_budget *budget)
{
    if (budget && atomic_fetch_sub(&budget->references, 1) == 1)
        weir_free(budget);
}

static bool limits(const struct bucket *bucket)
{
    return bucket && bucket->bytes_per_second;
}

static size_t slice_of(const struct bucket *bucket, size_t len)
{
    return limits(bucket)
               ? MIN(len, MIN(MAX(bucket->bytes_per_second / SLICES_PER_SECOND, 1), MAX_SLICE_BYTES))
               : len;
}

/* Returns when the bytes may pass. */
static uint64_t book(struct bucket *bucket, size_t len, uint64_t now_ns)
{
    if (!limits(bucket))
        return 0;
    uint64_t cost_ns = (len * NS_PER_SECOND - 1) / bucket->bytes_per_second + 1;
    uint64_t before = bucket->paid_at_ns, after;
    do
        after = MAX(before, now_ns) + cost_ns;
    while (!atomic_compare_exchange_weak(&bucket->paid_at_ns, &before, after));
    return after - MIN(after, bucket->burst_ns);
}

static uint64_t now_ns(const weir_ctx *ctx)
{
    return weir_loop_now_ns(weir_ctx_loop(ctx));
}

/* How many of `len` bytes, at least one, may pass now. If none may, they have a booking. */
static size_t admit(weir_ctx *ctx, struct limiter *limiter, enum direction direction, size_t len)
{
    struct booking *booking = &limiter->bookings[direction];
    uint64_t now = now_ns(ctx);
    if (!booking->len) {
        struct bucket *own = &limiter->buckets[direction];
        struct bucket *shared = limiter->shared ? &limiter->shared->buckets[direction] : NULL;
        booking->len = slice_of(own, slice_of(shared, len));
        uint64_t own_ns = book(own, booking->len, now), shared_ns = book(shared, booking->len, now);
        booking->ready_ns = MAX(own_ns, shared_ns);
    }
    if (now < booking->ready_ns)
        return 0;
    len = MIN(len, booking->len);
    booking->len -= len;
    return len;
}

/* Brings the timer, the pause and the held bytes into line with what waits. */
static void settle(weir_ctx *ctx, const struct limiter *limiter)
{
    uint64_t ready = limiter->read_waits ? limiter->bookings[READING].ready_ns : UINT64_MAX,
             now = now_ns(ctx);
    if (limiter->queue.count)
        ready = MIN(ready, limiter->bookings[WRITING].ready_ns);
    if (ready != UINT64_MAX)
        weir_ctx_start_timer(ctx, (ready - MIN(ready, now) + NS_PER_MS - 1) / NS_PER_MS);
    size_t held = limiter->held_bytes + weir_msg_queue_overhead_bytes(&limiter->queue);
    weir_ctx_set_held(ctx, held);
    if (limiter->read_waits || held > PAUSE_ABOVE_BYTES)
        weir_ctx_pause(ctx);
    else
        weir_ctx_resume(ctx);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    weir_bytes slice = weir_bytes_take(input, admit(ctx, limiter, READING, input->len));
    if (slice.len)
        return weir_ctx_fire_read(ctx, weir_msg_of_bytes(&slice));
    limiter->read_waits = true;
    settle(ctx, limiter);
    return 0;
}

/* The length that the rate applies to. */
static uint64_t metered_len(weir_msg msg)
{
    const weir_file_range *range = weir_msg_as(msg, &weir_file_range_type);
    return range ? range->len : weir_msg_bytes(msg) ? weir_msg_bytes(msg)->len : 0;
}

static size_t weight(weir_msg msg, uint64_t sent)
{
    uint64_t left = metered_len(msg) - sent;
    return msg.type == &weir_file_range_type ? MIN(left, FILE_WEIGHT_BYTES) : left;
}

static int write_slice(weir_ctx *ctx, weir_msg msg, uint64_t offset, size_t len)
{
    const weir_file_range *range = weir_msg_as(msg, &weir_file_range_type);
    if (range) {
        weir_file_range slice = {range->file, range->offset + offset, len};
        return weir_ctx_write(ctx, weir_msg_of(&weir_file_range_type, &slice));
    }
    const weir_bytes *bytes = weir_msg_bytes(msg);
    weir_bytes slice = {bytes->data + offset, len, bytes->block};
    return weir_ctx_write(ctx, weir_msg_of_bytes(&slice));
}

/* Writes as much of `msg` as the rate allows, from `*sent` on. Returns 0, WEIR_PENDING or an error. */
static int write_some(weir_ctx *ctx, struct limiter *limiter, weir_msg msg, uint64_t *sent)
{
    uint64_t total = metered_len(msg), from = *sent;
    if (!total)
        return weir_ctx_write(ctx, msg);
    for (size_t len = 1; len && *sent < total; *sent += len)
        len = admit(ctx, limiter, WRITING, total - *sent);
    int err = *sent > from ? write_slice(ctx, msg, from, *sent - from) : 0;
    return err ? err : *sent < total ? WEIR_PENDING : 0;
}

static int write_or_queue(weir_ctx *ctx, struct limiter *limiter, weir_msg msg)
{
    uint64_t sent = 0;
    if (!limiter->queue.count) {
        int result = write_some(ctx, limiter, msg, &sent);
        if (result != WEIR_PENDING)
            return result;
        limiter->front_sent_bytes = sent;
    }
    int err = weir_msg_queue_push(&limiter->queue, msg);
    if (err)
        return err;
    limiter->held_bytes += weight(msg, sent);
    settle(ctx, limiter);
    return 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    const weir_composite *composite = weir_msg_as(msg, &weir_composite_type);
    if (limiter->close_waits || (limiter->shutdown_waits && (composite || metered_len(msg))))
        return WEIR_ECLOSED;
    int err = composite ? 0 : write_or_queue(ctx, limiter, msg);
    for (size_t i = 0; composite && i < composite->count && !err; i++)
        err = write_or_queue(ctx, limiter, weir_msg_of_bytes(&composite->parts[i]));
    if (err == WEIR_ENOMEM) /* Part of it may have gone. */
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

static int drain(weir_ctx *ctx, struct limiter *limiter)
{
    while (limiter->queue.count) {
        weir_msg front = weir_msg_queue_peek(&limiter->queue);
        size_t before = weight(front, limiter->front_sent_bytes);
        int result = write_some(ctx, limiter, front, &limiter->front_sent_bytes);
        limiter->held_bytes -= before - weight(front, limiter->front_sent_bytes);
        if (result)
            return result == WEIR_PENDING ? weir_ctx_flush(ctx) : result;
        weir_msg_queue_pop(&limiter->queue, &front);
        weir_msg_release(&front);
        limiter->front_sent_bytes = 0;
    }
    if (limiter->close_waits)
        return weir_ctx_close(ctx);
    return limiter->shutdown_waits ? weir_ctx_shutdown(ctx) : weir_ctx_flush(ctx);
}

static int timer(weir_ctx *ctx)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    int err = limiter->queue.count ? drain(ctx, limiter) : 0;
    if (err) {
        weir_channel_abort(weir_ctx_channel(ctx), err);
        return 0;
    }
    if (now_ns(ctx) >= limiter->bookings[READING].ready_ns)
        limiter->read_waits = false;
    settle(ctx, limiter);
    return 0;
}

static int on_shutdown(weir_ctx *ctx)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    limiter->shutdown_waits = limiter->queue.count > 0;
    return limiter->shutdown_waits ? 0 : weir_ctx_shutdown(ctx);
}

static int on_close(weir_ctx *ctx)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    limiter->close_waits = limiter->queue.count > 0;
    return limiter->close_waits ? 0 : weir_ctx_close(ctx);
}

static int added(weir_ctx *ctx)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    weir_rate_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    const char *fault = fill_buckets(limiter->buckets, &options);
    if (fault)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s", fault);
    limiter->shared = options.shared;
    if (limiter->shared)
        atomic_fetch_add(&limiter->shared->references, 1);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct limiter *limiter = weir_ctx_state(ctx);
    if (limiter->queue.count) /* Later writes may have overtaken these already. */
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ECANCELED);
    weir_msg_queue_clear(&limiter->queue);
    weir_rate_budget_free(limiter->shared);
}

weir_stage weir_rate_limit(const weir_rate_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "rate-limit", .state_size = sizeof(struct limiter), .added = added,
                     .timer = timer, .removed = removed, .decode = decode, .write = on_write,
                     .shutdown = on_shutdown, .close = on_close);
    return weir_stage_of(&handler, options);
}
