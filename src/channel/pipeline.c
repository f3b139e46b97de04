/* pipeline.c: changes the list of handlers, and brings each to `active`. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"
#include "channel/widen.h"

#include <weir/channel/pipeline.h>

/* Of all this thread's pipelines. It shows whether a hook has added a handler. */
static FAST_THREAD_LOCAL size_t insertions;

/* A removed decoder goes on taking reads until it has handed its kept bytes over. Its pause cannot stop a
 * read that an earlier handler is firing already, and that read must not overtake those bytes. */
static bool has_yet_to_hand_over(weir_ctx *ctx)
{
    return (ctx->flags & CTX_REMOVED) && ctx->handler->decode && !channel_is_stand_in(ctx->channel) &&
           !channel_is_closed(ctx->channel) && decoder_undecoded(ctx);
}

static inline void relink_readers(weir_ctx *ctx)
{
    weir_ctx *next = ctx->next;
    ctx->next_reader = !next || (next->flags & CTX_TAKES_READS) ? next : next->next_reader;
    bool takes_reads = ctx_reads(ctx) || has_yet_to_hand_over(ctx);
    ctx->flags = takes_reads ? ctx->flags | CTX_TAKES_READS : ctx->flags & ~(uint32_t)CTX_TAKES_READS;
    weir_ctx *reader = takes_reads ? ctx : ctx->next_reader;
    for (weir_ctx *prev = ctx->prev; prev && prev->next_reader != reader; prev = prev->prev) {
        prev->next_reader = reader;
        if (prev->flags & CTX_TAKES_READS)
            break;
    }
}

/* What a replaced handler writes goes through its replacement, so its own hop says nothing of its neighbours.
 */
static inline void relink_writers(weir_ctx *changed)
{
    bool all = changed->flags & (CTX_REPLACED | CTX_REPLACEMENT);
    weir_ctx *writer = all ? NULL : changed->prev;
    while (writer && (writer->flags & CTX_REPLACED))
        writer = writer->prev;
    if (writer && !ctx_writes(writer))
        writer = writer->prev_writer;
    for (weir_ctx *ctx = all ? changed->channel->first : changed; ctx; ctx = ctx->next) {
        if (!all && ctx != changed && ctx->prev_writer == writer && !(ctx->flags & CTX_REPLACED))
            break;
        weir_ctx *start = ctx_outbound_start(ctx);
        ctx->prev_writer = start != ctx->prev && ctx_writes(start) ? start : writer;
        if (ctx_writes(ctx))
            writer = ctx;
    }
}

/* Mends the hops for a context that has come or gone, only as far as they change. */
static inline void relink(weir_ctx *ctx)
{
    relink_readers(ctx);
    relink_writers(ctx);
}

static void link_after(weir_ctx *prev, weir_ctx *ctx)
{
    weir_channel *channel = ctx->channel;
    ctx->prev = prev;
    ctx->next = prev ? prev->next : channel->first;
    *(ctx->next ? &ctx->next->prev : &channel->last) = ctx;
    *(prev ? &prev->next : &channel->first) = ctx;
    relink(ctx);
    channel->all_active = false;
    insertions++;
}

/* A new handler goes behind removed neighbours, so that it gets what they still pass on, and inside the
 * anchors. */
static weir_ctx *place_after(weir_channel *channel, weir_ctx *prev, uint32_t flags)
{
    if (prev && (prev->flags & CTX_LAST_ANCHOR))
        return prev->prev;
    /* A replacement takes over a write in progress, which must not queue at an adapter a second time. */
    uint32_t passed = CTX_REMOVED | CTX_FIRST_ANCHOR | (flags & CTX_REPLACEMENT ? 0 : CTX_LEAVING);
    for (weir_ctx *next = prev ? prev->next : channel->first; next && (next->flags & passed);
         next = next->next)
        prev = next;
    return prev;
}

static void mark_removed(weir_ctx *ctx, uint32_t how)
{
    if (UNLIKELY(ctx->held && (ctx->flags & CTX_AWAITS_SHARE)))
        yield_finish_output(ctx);
    ctx->flags |= CTX_REMOVED | how;
    relink(ctx);
    weir_ctx_stop_timer(ctx);
    if (ctx->handler->decode || ctx->handler->resume)
        pause_set(ctx, CTX_PAUSES_FOR_REMOVAL, true);
    channel_schedule(ctx->channel, RESUME_DUE);
}

static bool can_be_found(const weir_ctx *ctx)
{
    return !(ctx->flags & (CTX_REMOVED | CTX_LEAVING));
}

static bool name_is_taken(weir_channel *channel, const char *name, const weir_ctx *leaving)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (can_be_found(ctx) && ctx != leaving && strcmp(weir_ctx_name(ctx), name) == 0)
            return true;
    return false;
}

/* `given` must last until `added` has run. */
static int make_context(weir_channel *channel, const weir_stage *given, weir_ctx **ctx)
{
    weir_stage stage = *given;
    int err = widen(&stage.handler);
    if (err)
        return err;
    const weir_handler *table = stage.handler;
    if (table->read && table->decode)
        err = WEIR_EINVAL;
    else if (!(*ctx = ctx_new(channel, stage.executor ? adapter_stage(given, table) : stage)))
        err = WEIR_ENOMEM;
    /* An executor's side makes a context of its own. */
    if (err || stage.executor)
        widened_free(table);
    return err;
}

static void free_context(weir_ctx *ctx)
{
    const weir_handler *table = ctx->handler;
    ctx_free(ctx);
    widened_free(table);
}

/* Runs `added`, but not yet `active`. */
static int insert(weir_channel *channel, weir_ctx *prev, weir_stage stage, uint32_t flags, weir_ctx **added)
{
    words_forget(channel);
    if (!stage.handler)
        return WEIR_EINVAL;
    if (stage.name && name_is_taken(channel, stage.name, flags & CTX_REPLACEMENT ? prev : NULL))
        return WEIR_EEXIST;
    weir_ctx *ctx;
    int err = make_context(channel, &stage, &ctx);
    if (err)
        return err;
    ctx->flags |= flags;
    link_after(flags & CTX_LAST_ANCHOR ? prev : place_after(channel, prev, flags), ctx);
    if (added)
        *added = ctx;
    if (!ctx->handler->added)
        return 0;

    uint32_t activates = channel->flags & ACTIVATES;
    channel->flags &= ~activates;
    const char *outer = ctx_enter(ctx);
    err = ctx->handler->added(ctx);
    ctx_leave(outer);
    channel->flags |= activates;
    if (err >= 0) {
        words_forget(channel);
        return 0;
    }
    mark_removed(ctx, CTX_FAILED_TO_ADD);
    words_return(channel, err, false);
    return err;
}

/* Every handler outside the range from `ctx` to just before `end` is active already. */
static void activate_range(weir_channel *channel, weir_ctx *ctx, const weir_ctx *end)
{
    while ((channel->flags & ACTIVATES) && !channel_is_closed(channel)) {
        while (ctx != end &&
               (!ctx_is_live(ctx) || (ctx->flags & (CTX_SAW_ACTIVE | CTX_HOLDS_ACTIVE)) == CTX_SAW_ACTIVE))
            ctx = ctx->next;
        if (ctx == end) {
            channel->all_active = true;
            handshake_report(channel, !channel->reason);
            return;
        }
        if ((ctx->flags & CTX_HOLDS_ACTIVE) || channel_is_closing(channel))
            return;
        ctx->flags |= CTX_SAW_ACTIVE | CTX_HOLDS_ACTIVE;
        size_t insertions_before = insertions;
        if (ctx_call(ctx, ctx->handler->active) != WEIR_PENDING)
            ctx->flags &= ~(uint32_t)CTX_HOLDS_ACTIVE;
        else if ((ctx->flags & CTX_HOLDS_ACTIVE) && !ctx_reads(ctx))
            pause_set(ctx, CTX_PAUSES_FOR_ACTIVE, true);
        if (insertions != insertions_before) {
            ctx = channel->first;
            end = NULL;
        }
    }
}

void pipeline_activate(weir_channel *channel)
{
    if (channel->flags & ACTIVATES)
        activate_range(channel, channel->all_active ? NULL : channel->first, NULL);
}

int weir_ctx_fire_active(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    ctx->flags &= ~(uint32_t)CTX_HOLDS_ACTIVE;
    pause_set(ctx, CTX_PAUSES_FOR_ACTIVE, false);
    if (ctx->flags & CTX_FIRST_ANCHOR)
        ctx->channel->flags |= ACTIVATES;
    pipeline_activate(ctx->channel);
    return 0;
}

int pipeline_add_anchor(weir_channel *channel, weir_stage stage, enum ctx_flag anchor, weir_ctx **added)
{
    if (anchor == CTX_FIRST_ANCHOR)
        return insert(channel, NULL, stage, CTX_FIRST_ANCHOR | CTX_SAW_ACTIVE, added);
    return insert(channel, channel->last, stage, anchor, added);
}

/* The handler is pinned so that, if it removes itself, `removed` still waits for its markers to come back. */
int pipeline_add_stand_in(weir_channel *channel, weir_stage stage)
{
    return insert(channel, channel->last, stage, CTX_PINNED, NULL);
}

/* An `active` hook of the stages that were added must not cost a failed one its words. */
static void activate_after_adding(weir_channel *channel, int err)
{
    uint64_t words = err ? words_set_aside(channel) : 0;
    pipeline_activate(channel);
    if (err)
        words_take_back(channel, words);
}

/* Adds stages after `prev`, or at the end if there are several. In an active pipeline it looks at them alone.
 */
static int add(weir_channel *channel, weir_ctx *prev, const weir_stage *stages, size_t count)
{
    bool was_all_active = channel->all_active;
    size_t expected_insertions = insertions + count;
    weir_ctx *first = NULL, *last = NULL;
    int err = 0;
    for (size_t i = 0; i < count && !err; i++) {
        err = channel_is_closed(channel) ? WEIR_ECLOSED
                                         : insert(channel, i ? channel->last : prev, stages[i], 0, &last);
        first = first ? first : last;
    }
    if (!err && last && was_all_active && insertions == expected_insertions)
        activate_range(channel, first, last->next);
    else
        activate_after_adding(channel, err);
    return err;
}

/* A stand-in's own pipeline is private, and the real one belongs to another thread. */
static int check_neighbour(const weir_ctx *ctx)
{
    if (!ctx)
        return WEIR_EINVAL;
    int err = channel_check_usable(ctx->channel);
    return !err && channel_is_stand_in(ctx->channel) ? WEIR_ETHREAD : err;
}

int weir_pipeline_add_all(weir_channel *channel, const weir_stage *stages, size_t count)
{
    int err = channel_check_usable(channel);
    return err ? err : add(channel, channel->last, stages, count);
}

int weir_pipeline_build(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg,
                        weir_error *error)
{
    int err = channel_check_usable(channel);
    if (!err)
        words_forget(channel);
    if (!err && setup)
        err = setup(channel, arg);
    if (err >= 0 && handler)
        err = weir_pipeline_add(channel, weir_stage_of(handler, arg));
    if (err >= 0)
        return 0;
    if (error)
        words_describe(channel, NULL, err, "set up the pipeline", error);
    return err;
}

int weir_pipeline_add_first(weir_channel *channel, weir_stage stage)
{
    int err = channel_check_usable(channel);
    return err ? err : add(channel, NULL, &stage, 1);
}

int weir_pipeline_add_before(weir_ctx *ctx, weir_stage stage)
{
    if (ctx && misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    int err = check_neighbour(ctx);
    return err ? err : add(ctx->channel, ctx->prev, &stage, 1);
}

int weir_pipeline_add_after(weir_ctx *ctx, weir_stage stage)
{
    if (ctx && misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    int err = check_neighbour(ctx);
    return err ? err : add(ctx->channel, ctx, &stage, 1);
}

static int check_removable(const weir_ctx *ctx)
{
    if (!ctx || !can_be_found(ctx))
        return WEIR_ENOENT;
    return ctx->flags & (CTX_FIRST_ANCHOR | CTX_LAST_ANCHOR) ? WEIR_EINVAL : 0;
}

int weir_pipeline_replace(weir_ctx *ctx, weir_stage stage)
{
    if (ctx && misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    int err = check_neighbour(ctx);
    if (!err)
        err = check_removable(ctx);
    if (err)
        return err;
    err = insert(ctx->channel, ctx, stage, CTX_REPLACEMENT, NULL);
    if (!err && adapter_ops(ctx))
        adapter_ops(ctx)->leave(ctx);
    else if (!err)
        mark_removed(ctx, CTX_REPLACED);
    activate_after_adding(ctx->channel, err);
    return err;
}

void pipeline_take_out(weir_ctx *ctx)
{
    mark_removed(ctx, 0);
    pipeline_activate(ctx->channel);
}

int weir_pipeline_remove(weir_ctx *ctx)
{
    if (ctx && misuse_after_removal(ctx, __func__))
        return WEIR_ECLOSED;
    int err = check_removable(ctx);
    if (err)
        return err;
    if (channel_is_stand_in(ctx->channel))
        stand_in_ops(ctx)->remove(ctx);
    else if (!weir_loop_is_current(ctx->channel->loop))
        return WEIR_ETHREAD;
    if (adapter_ops(ctx))
        adapter_ops(ctx)->leave(ctx);
    else
        pipeline_take_out(ctx);
    return 0;
}

weir_ctx *pipeline_retire(weir_ctx *ctx)
{
    weir_channel *channel = ctx->channel;
    ctx->flags |= CTX_REMOVED | CTX_CANCELLED;
    relink(ctx);
    if (!(ctx->flags & CTX_FAILED_TO_ADD))
        ctx_notify(ctx, ctx->handler->removed);
    pause_set(ctx, CTX_PAUSES, false);
    weir_ctx_set_held(ctx, 0);

    weir_ctx *prev = ctx->prev;
    if ((ctx->flags & CTX_HOLDS_END) && prev)
        prev->flags |= CTX_HOLDS_END;
    else if (ctx->flags & CTX_HOLDS_END)
        channel->flags |= HEAD_HOLDS_END;
    *(prev ? &prev->next : &channel->first) = ctx->next;
    *(ctx->next ? &ctx->next->prev : &channel->last) = prev;
    free_context(ctx);
    return prev;
}

/* Nothing travels through a closed channel, so its hops, pauses and writability are left as they are. */
void pipeline_retire_all(weir_channel *channel)
{
    for (weir_ctx *ctx; (ctx = channel->last);) {
        ctx->flags |= CTX_REMOVED | CTX_CANCELLED;
        if (!(ctx->flags & CTX_FAILED_TO_ADD))
            ctx_notify(ctx, ctx->handler->removed);
        channel_set_pending(channel, channel_pending(channel) - ctx->held);
        channel->last = ctx->prev;
        *(ctx->prev ? &ctx->prev->next : &channel->first) = NULL;
        free_context(ctx);
    }
}

weir_ctx *weir_pipeline_find(weir_channel *channel, const char *name)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (can_be_found(ctx) && strcmp(weir_ctx_name(ctx), name) == 0)
            return ctx;
    return NULL;
}

weir_ctx *weir_pipeline_find_handler(weir_channel *channel, const weir_handler *handler)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (can_be_found(ctx) && (adapter_ops(ctx) ? adapter_ops(ctx)->stands_for(ctx)
                                                   : widened_original(ctx->handler)) == handler)
            return ctx;
    return NULL;
}

void *weir_pipeline_find_state(weir_channel *channel, const weir_handler *handler)
{
    weir_ctx *ctx = weir_pipeline_find_handler(channel, handler);
    return ctx && !adapter_ops(ctx) ? weir_ctx_state(ctx) : NULL;
}

size_t weir_pipeline_undecoded_bytes(weir_channel *channel)
{
    size_t total = 0;
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (ctx->handler->decode)
            total += decoder_undecoded(ctx);
    return total;
}
