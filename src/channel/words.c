/* words.c: carries the words of weir_ctx_fail up the stack, beside the code that a hook returns.
 *
 * A code is all that is returned, and the next failure may have the same one. So words count only for as long
 * as their error can still be on its way:
 * - until the next hook of the channel begins, apart from the outbound ones that the failing hook calls;
 * - if a call gave them to the hook, only until the hook writes again, which is how it would handle them;
 * - and only for the hook that they have come back to. */
#include "channel/channel.h"
#include "channel/misuse.h"

enum words_place {
    WORDS_OWN,      /* with the hook that made them */
    WORDS_OUTBOUND, /* inside an outbound operation, which may yet succeed */
    WORDS_RETURNED, /* with the caller of an operation that failed */
    WORDS_FATAL     /* that failure aborted the channel, whose last error they describe */
};

static _Thread_local struct {
    uint64_t channel_id, serial;
    const weir_ctx *author;
    const char *holder; /* the name of the handler that has them; nothing else is known of a caller */
    enum words_place place;
    weir_error error;
} words;

static const char *running_handler(void)
{
    return atomic_load_explicit(&loop_running_handler, memory_order_relaxed);
}

static weir_error *begin(weir_channel *channel, const weir_ctx *author)
{
    words.channel_id = channel->id;
    words.serial++;
    words.author = author;
    words.holder = running_handler();
    words.place = channel->writing ? WORDS_OUTBOUND : WORDS_OWN;
    channel->has_words = true;
    channel->wrote_since_words = false;
    return &words.error;
}

int weir_ctx_fail(weir_ctx *ctx, int code, const char *format, ...)
{
    if (misuse_of(ctx, __func__))
        return code;
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(begin(ctx->channel, ctx), code, format, arguments);
    va_end(arguments);
    return code;
}

int words_unsendable(weir_channel *channel, weir_msg msg)
{
    const char *name = msg.type && msg.type->name ? msg.type->name : "unnamed";
    return weir_error_set(begin(channel, NULL), WEIR_ETYPE, "no handler encodes the message \"%s\"", name);
}

static bool are_about(const weir_channel *channel, int code)
{
    return words.channel_id == channel->id && words.error.code == code;
}

void words_return(weir_channel *channel, int code, bool is_fatal)
{
    if (!are_about(channel, code) || channel->wrote_since_words)
        channel->has_words = false;
    if (!channel->has_words || (channel->writing && !is_fatal))
        return;
    words.author = NULL;
    words.holder = running_handler();
    words.place = is_fatal ? WORDS_FATAL : WORDS_RETURNED;
}

uint64_t words_set_aside(weir_channel *channel)
{
    return channel->has_words && !channel->wrote_since_words ? words.serial : 0;
}

void words_take_back(weir_channel *channel, uint64_t serial)
{
    channel->has_words = serial && serial == words.serial;
    channel->wrote_since_words = false;
}

/* A hook that `ctx` called by firing an event may have dealt with a failure, and returned. */
static bool may_be_a_later_hooks(const weir_ctx *ctx)
{
    if (words.author == ctx)
        return false;
    for (const weir_ctx *later = ctx->next; later; later = later->next)
        if (later->handler->name == words.holder && !(later->flags & CTX_FAILED_TO_ADD))
            return true;
    return false;
}

static bool still_count(const weir_channel *channel, const weir_ctx *ctx)
{
    if (!channel->has_words || (ctx && may_be_a_later_hooks(ctx)))
        return false;
    if (words.place == WORDS_OWN)
        return true;
    return !channel->wrote_since_words && (words.place != WORDS_OUTBOUND || channel->writing);
}

void words_describe(weir_channel *channel, const weir_ctx *ctx, int code, const char *doing,
                    weir_error *error)
{
    if (are_about(channel, code) && still_count(channel, ctx))
        *error = words.error;
    else
        weir_error_set(error, code, "%s", doing);
    words_forget(channel);
}

void words_describe_abort(const weir_channel *channel, weir_error *error)
{
    if (are_about(channel, channel->reason) && words.place == WORDS_FATAL)
        *error = words.error;
    else
        weir_error_set(error, channel->reason, "connection");
}
