/* wait.c: blocks a thread until a channel is writable.
 *
 * The thread puts a lookout at the end of the pipeline, so channels that nobody waits on pay nothing. A
 * lookout leaves after a short while, whatever happens: the thread may have given up, or the channel may have
 * begun to close, of which there is no notice while its output is stuck. */
#include "loop/loop.h"
#include "support/util.h"

#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/channel/wait.h>
#include <weir/loop/future.h>

enum { LOOKOUT_MS = 200 };

static int lookout_added(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, LOOKOUT_MS);
    return 0;
}

static int lookout_leave(weir_ctx *ctx)
{
    weir_pipeline_remove(ctx);
    return 0;
}

static void lookout_removed(weir_ctx *ctx)
{
    weir_future_callback(weir_ctx_arg(ctx), 0);
}

static const weir_handler lookout =
    WEIR_HANDLER(.name = "wait_writable", .added = lookout_added, .writability = lookout_leave,
                 .timer = lookout_leave, .removed = lookout_removed);

static void post_lookout(weir_channel *channel, void *news, int status)
{
    if (!status && !weir_channel_is_writable(channel)) {
        status = weir_pipeline_add(channel, weir_stage_of(&lookout, news));
        if (!status)
            return;
    }
    weir_future_callback(news, status);
}

static int wait_for_news(weir_channel *channel, uint64_t deadline_ns)
{
    uint64_t now_ns = weir_loop_now_ns(weir_channel_loop(channel));
    if (now_ns >= deadline_ns)
        return WEIR_ETIMEDOUT;
    weir_future *news;
    int err = weir_future_new(NULL, &news);
    if (err)
        return err;
    err = weir_channel_post(channel, post_lookout, weir_future_retain(news));
    if (err)
        weir_future_release(news);
    else
        err = weir_future_wait(news, (deadline_ns - now_ns) / NS_PER_MS + 1);
    weir_future_release(news);
    return err;
}

int weir_channel_wait_writable(weir_channel *channel, uint64_t timeout_ms)
{
    if ((weir_loop_current() || weir_loop_is_current(weir_channel_loop(channel))) && !loop_is_starting_up())
        return WEIR_ETHREAD;
    if (weir_channel_is_writable(channel))
        return 0;
    uint64_t deadline_ns = deadline_after(weir_loop_now_ns(weir_channel_loop(channel)), timeout_ms);
    int err = 0;
    while (!err && weir_channel_is_open(channel)) {
        err = wait_for_news(channel, deadline_ns);
        if (weir_channel_is_writable(channel))
            return 0;
    }
    return err ? err : WEIR_ECLOSED;
}
