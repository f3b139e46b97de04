/* misuse.c: finds and names a program's mistakes with contexts.
 *
 * A removed context is kept for a while, and moved to a channel that is closed and checked. So the test for
 * the flag CHECKED, which each call makes anyway, finds it too. */
#include "channel/misuse.h"

#include "base/checking.h"
#include "buffer/block.h"
#include "channel/stand_in.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Larger ones are freed at once, so that what is kept stays small. */
enum { LARGEST_BURIED_BYTES = 16 << 10, NAME_BYTES = 40 };
/* A longer rest moves only if as much was consumed, so that the copying stays linear. */
enum { SHORT_REST_BYTES = 4096 };

/* It lies in front of a checked context's memory. */
struct grave {
    alignas(max_align_t) void *usual;
    size_t size;
    uint64_t channel_id;
    char name[NAME_BYTES];
};

_Thread_local const weir_channel *misuse_running_stand_in;

static weir_channel *channel_of_removed(const weir_ctx *ctx)
{
    misuse_check(ctx, "weir_ctx_channel");
    return ctx->channel;
}

/* As a stand-in, it is asked for its real channel. The count is so high that no release ends it. */
static struct stand_in graveyard = {.channel = {.flags = CHECKED | STAND_IN | SCHEDULED | PAUSED_BY_CLOSE,
                                                .shared = SHARED_CLOSE_ASKED | SHARED_CLOSED,
                                                .socket.fd = -1,
                                                .refs = INT32_MAX,
                                                .state = CHANNEL_RELEASED},
                                    .ops = &(const struct stand_in_ops){.real_channel = channel_of_removed}};

static COLD int report(int code, const char *call, const char *name, uint64_t channel_id, const char *mistake)
{
    const char *caller = atomic_load_explicit(&loop_running_handler, memory_order_relaxed);
    weir_error error = {.code = code};
    snprintf(error.message, sizeof error.message,
             "misuse: %s%.40s%s called %s on the context of \"%.40s\" (channel %" PRIu64 ") %s",
             caller ? "handler \"" : "the program", caller ? caller : "", caller ? "\"" : "", call, name,
             channel_id, mistake);
    checking_report(&error);
    return code;
}

int misuse_check(const weir_ctx *ctx, const char *call)
{
    const weir_channel *channel = ctx->channel;
    const char *mistake;
    if (channel == &graveyard.channel) {
        const struct grave *grave = (const void *)ctx->prev;
        return report(WEIR_ECLOSED, call, grave->name, grave->channel_id, "after its `removed` hook");
    }
    if (channel_is_stand_in(channel)) {
        if (misuse_running_stand_in == channel)
            return 0;
        mistake = "from outside its hooks, which run on an executor";
    } else if (loop_is_usable_here(channel->loop)) {
        return 0;
    } else {
        mistake = weir_loop_current()
                      ? "from another loop: use its channel, or post a task"
                      : "from a thread or job that is not its loop: use its channel, or post a task";
    }
    return report(WEIR_ETHREAD, call, weir_ctx_name(ctx), channel->id, mistake);
}

void *misuse_context_memory(void *usual, size_t size)
{
    struct grave *grave = malloc(sizeof *grave + size);
    if (!grave)
        return NULL;
    *grave = (struct grave){.usual = usual, .size = size};
    return grave + 1;
}

void *misuse_bury(weir_ctx *ctx, void *memory)
{
    static const weir_handler gone = WEIR_HANDLER(.name = "removed handler");
    struct grave *grave = (struct grave *)memory - 1;
    void *usual = grave->usual;
    if (grave->size > LARGEST_BURIED_BYTES) {
        free(grave);
        return usual;
    }
    grave->usual = NULL;
    grave->channel_id = ctx->channel->id;
    snprintf(grave->name, sizeof grave->name, "%s", weir_ctx_name(ctx));
    *ctx = (weir_ctx){.handler = &gone,
                      .channel = &graveyard.channel,
                      .prev = (void *)grave,
                      .flags = CTX_REMOVED | CTX_CANCELLED};
    checking_forbid(ctx + 1, (size_t)((char *)memory + grave->size - (char *)(ctx + 1)));
    checking_free_later(grave);
    return usual;
}

weir_bytes misuse_lend(weir_bytes bytes)
{
    void *copy = bytes.len ? malloc(bytes.len) : NULL;
    return copy ? weir_bytes_of(memcpy(copy, bytes.data, bytes.len), bytes.len) : bytes;
}

void misuse_take_back(weir_bytes lent, weir_bytes original)
{
    if (lent.data != original.data)
        checking_free_bytes((void *)(uintptr_t)lent.data, lent.len);
}

void misuse_spoil_consumed(weir_buf *kept, size_t len)
{
    weir_block *block = kept->bytes.block;
    if (block_is_writable(block))
        memset((void *)(uintptr_t)(kept->bytes.data - len), CHECKING_POISON, len);
    if (!kept->bytes.len || kept->bytes.len > MAX(len, SHORT_REST_BYTES))
        return;
    /* While the block is shared, compacting takes another. */
    weir_block_retain(block);
    weir_buf_compact(kept);
    weir_block_release(block);
}
