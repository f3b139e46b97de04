/* context.c: a context's memory, its timer and its pending operations. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>

enum { SIZE_STEP = 128 };

/* For the contexts of channels with a carrier. Those of connections live long, and take no more than they
 * need. */
static weir_recycler spare_contexts[] = {WEIR_RECYCLER(1 * SIZE_STEP, 0), WEIR_RECYCLER(2 * SIZE_STEP, 0),
                                         WEIR_RECYCLER(3 * SIZE_STEP, 0), WEIR_RECYCLER(4 * SIZE_STEP, 0)};

/* NULL if the memory is malloc's. */
static weir_recycler *recycler_for(const weir_channel *channel, size_t size)
{
    size_t index = (size - 1) / SIZE_STEP;
    return (channel->flags & HAS_CARRIER) && index < COUNT_OF(spare_contexts) ? &spare_contexts[index] : NULL;
}

static size_t prefix_size(const weir_handler *handler)
{
    return (handler->timer ? sizeof(struct ctx_timer) : 0) +
           (handler->decode ? sizeof(struct ctx_decoder) : 0);
}

/* NULL if it has none. A stand-in uses its adapter's. */
static struct loop_alarm *timer_of(weir_ctx *ctx)
{
    if (!ctx->handler->timer || channel_is_stand_in(ctx->channel))
        return NULL;
    return (struct loop_alarm *)(void *)((char *)ctx - prefix_size(ctx->handler));
}

static inline void run_timer(weir_ctx *ctx)
{
    ctx->flags &= ~(uint32_t)CTX_TIMER_PUT_OFF;
    ctx_call(ctx, ctx->handler->timer);
}

/* Most timeouts compare the clock with the time of the last read, so input that came after their deadline
 * counts too. If some is waiting, the timer fires right after it has been read, or at the latest after the
 * next look. */
static NOINLINE void fire_timer_warily(weir_ctx *ctx, uint64_t due_ns, int status)
{
    weir_channel *channel = ctx->channel;
    if (status < 0 || channel_is_closed(channel))
        return;
    bool has_no_delay = due_ns == loop_core(channel->loop)->now_ns;
    if ((ctx->flags & CTX_TIMER_PUT_OFF) || has_no_delay || !stream_is_behind(channel)) {
        run_timer(ctx);
        return;
    }
    alarm_start(timer_of(ctx), channel->loop, 0);
    ctx->flags |= CTX_TIMER_PUT_OFF;
    channel->has_timer_put_off = true;
}

static inline void fire_timer(weir_ctx *ctx, uint64_t due_ns, int status)
{
    if (UNLIKELY(status || (ctx->channel->flags & (PAUSED_BY_CLOSE | PAUSED_BY_SHARE | RESUME_DUE))))
        fire_timer_warily(ctx, due_ns, status);
    else
        run_timer(ctx);
}

void ctx_fire_timers_put_off(weir_channel *channel)
{
    channel->has_timer_put_off = false;
    for (weir_ctx *ctx = channel->first; ctx && !channel_is_closed(channel); ctx = ctx->next) {
        if (ctx->flags & CTX_TIMER_PUT_OFF) {
            alarm_stop(timer_of(ctx), channel->loop);
            run_timer(ctx);
        }
    }
}

/* The alarm has no pointer to its context, which lies right after it, or after the decoder. */
static void ring(struct loop_alarm *alarm, uint64_t due_ns, int status)
{
    fire_timer((void *)((char *)alarm + sizeof(struct ctx_timer)), due_ns, status);
}

static void ring_decoder(struct loop_alarm *alarm, uint64_t due_ns, int status)
{
    fire_timer((void *)((char *)alarm + sizeof(struct ctx_timer) + sizeof(struct ctx_decoder)), due_ns,
               status);
}

static void put_memory(weir_recycler *recycler, void *memory)
{
    if (recycler)
        weir_recycler_put(recycler, memory);
    else
        weir_free(memory);
}

/* A checked context takes its usual memory as well, so that a program's allocator sees no difference. */
static void *get_memory(const weir_channel *channel, weir_recycler *recycler, size_t size)
{
    void *usual = recycler ? weir_recycler_get(recycler) : weir_malloc(size);
    if (LIKELY(!(channel->flags & CHECKED)) || !usual)
        return usual;
    void *memory = misuse_context_memory(usual, size);
    if (!memory)
        put_memory(recycler, usual);
    return memory;
}

static inline void free_memory(weir_ctx *ctx)
{
    size_t prefix = prefix_size(ctx->handler), size = prefix + sizeof *ctx + ctx->handler->state_size;
    weir_recycler *recycler = ctx->flags & CTX_NAMED ? NULL : recycler_for(ctx->channel, size);
    void *memory = (char *)ctx - prefix;
    put_memory(recycler, UNLIKELY(ctx->channel->flags & CHECKED) ? misuse_bury(ctx, memory) : memory);
}

weir_ctx *ctx_new(weir_channel *channel, weir_stage stage)
{
    size_t prefix = prefix_size(stage.handler), name_size = stage.name ? strlen(stage.name) + 1 : 0, size;
    if (__builtin_add_overflow(prefix + sizeof(weir_ctx) + name_size, stage.handler->state_size, &size))
        return NULL;
    weir_recycler *recycler = stage.name ? NULL : recycler_for(channel, size);
    char *memory = get_memory(channel, recycler, size);
    if (!memory)
        return NULL;
    memset(memory, 0, size);
    weir_ctx *ctx = (weir_ctx *)(void *)(memory + prefix);
    ctx->handler = stage.handler;
    ctx->channel = channel;
    ctx->arg = (void *)(uintptr_t)stage.arg;
    if (stage.name) {
        ctx->flags = CTX_NAMED;
        memcpy(memory + size - name_size, stage.name, name_size);
    }
    struct loop_alarm *timer = timer_of(ctx);
    if (timer)
        timer->ring = stage.handler->decode ? ring_decoder : ring;
    if (timer && alarm_init(timer, channel->loop)) {
        free_memory(ctx);
        return NULL;
    }
    return ctx;
}

void ctx_free(weir_ctx *ctx)
{
    struct loop_alarm *timer = timer_of(ctx);
    if (timer)
        alarm_destroy(timer, ctx->channel->loop);
    if (ctx->handler->decode)
        decoder_discard(ctx);
    if (UNLIKELY(ctx->flags & CTX_SETS_MEMORY))
        account_forget(ctx);
    free_memory(ctx);
}

int ctx_call(weir_ctx *ctx, int (*hook)(weir_ctx *))
{
    if (!hook)
        return 0;
    words_forget(ctx->channel);
    const char *outer = ctx_enter(ctx);
    int result = hook(ctx);
    ctx_leave(outer);
    if (result < 0)
        ctx_raise(ctx, result);
    return result;
}

void ctx_notify(weir_ctx *ctx, void (*hook)(weir_ctx *))
{
    if (!hook)
        return;
    const char *outer = ctx_enter(ctx);
    hook(ctx);
    ctx_leave(outer);
}

void *weir_ctx_state(weir_ctx *ctx)
{
    return ctx + 1;
}

void *weir_ctx_arg(const weir_ctx *ctx)
{
    return ctx->arg;
}

int weir_ctx_copy_options(weir_ctx *ctx, void *copy, size_t size)
{
    if (weir_options_copy(copy, size, ctx->arg))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the options were not made by this release's macro");
    return 0;
}

weir_channel *weir_ctx_channel(const weir_ctx *ctx)
{
    return channel_is_stand_in(ctx->channel) ? stand_in_ops(ctx)->real_channel(ctx) : ctx->channel;
}

weir_loop *weir_ctx_loop(const weir_ctx *ctx)
{
    misuse_after_removal(ctx, __func__);
    return ctx->channel->loop;
}

weir_pool *weir_ctx_pool(const weir_ctx *ctx)
{
    return misuse_after_removal(ctx, __func__) ? NULL : channel_pool(ctx->channel);
}

const char *weir_ctx_name(const weir_ctx *ctx)
{
    if (ctx->flags & CTX_NAMED)
        return (const char *)(ctx + 1) + ctx->handler->state_size;
    return ctx->handler->name ? ctx->handler->name : "handler";
}

void weir_ctx_start_timer(weir_ctx *ctx, uint64_t delay_ms)
{
    IGNORE_MISUSE(ctx);
    struct loop_alarm *timer = timer_of(ctx);
    ctx->flags &= ~(uint32_t)CTX_TIMER_PUT_OFF;
    if (channel_is_stand_in(ctx->channel))
        stand_in_ops(ctx)->start_timer(ctx, delay_ms);
    else if (timer && delay_ms == WEIR_UNLIMITED)
        alarm_stop(timer, ctx->channel->loop);
    else if (timer && ctx_is_live(ctx) && !channel_is_closed(ctx->channel))
        alarm_start(timer, ctx->channel->loop, delay_ms);
}

void weir_ctx_stop_timer(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, WEIR_UNLIMITED);
}

int pending_op_add(weir_channel *channel, struct pending_op *op)
{
    if (channel_is_closed(channel) || (op->ctx && (op->ctx->flags & CTX_CANCELLED)))
        return WEIR_ECLOSED;
    struct channel_extras *extras = channel_extras(channel);
    if (!extras)
        return WEIR_ENOMEM;
    list_append(&extras->pending_ops, &op->link);
    return 0;
}

/* A `cancel` may be called more than once. It may take any operation off the list, since it can run a
 * program's callback, so the walk keeps its place with an entry of its own. */
void pending_op_cancel_all(weir_channel *channel, weir_ctx *only)
{
    if (only)
        only->flags |= CTX_CANCELLED;
    if (!channel->extras)
        return;
    struct list *ops = &channel->extras->pending_ops;
    struct pending_op place = {0};
    for (struct list *node = ops->next; node != ops; node = place.link.next, list_remove(&place.link)) {
        struct pending_op *op = CONTAINER_OF(node, struct pending_op, link);
        list_append(node->next, &place.link); /* which puts it just before that entry */
        if (op->cancel && (!only || op->ctx == only))
            op->cancel(op);
    }
}
