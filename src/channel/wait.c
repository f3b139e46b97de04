/* wait.c: blocks a thread until a channel is writable.
 *
 * The thread puts a lookout at the end of the pipeline, so channels that nobody waits on pay nothing. A
 * lookout leaves after a short while, whatever happens: the thread may have given up, or the channel may have
 * begun to close, of which there is no notice while its output is stuck. */
#include "base/util.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>
#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/channel/wait.h>

#define NS_PER_SECOND (1000 * NS_PER_MS)
enum { LOOKOUT_MS = 200 };

/* Shared by the thread and its lookout, either of which may leave first. */
struct bell {
    sem_t rung;
    atomic_int references;
    atomic_int status;
};

static void release(struct bell *bell)
{
    if (atomic_fetch_sub(&bell->references, 1) > 1)
        return;
    sem_destroy(&bell->rung);
    weir_free(bell);
}

static void ring(struct bell *bell, int status)
{
    atomic_store(&bell->status, status);
    sem_post(&bell->rung);
    release(bell);
}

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
    ring(weir_ctx_arg(ctx), 0);
}

static const weir_handler lookout =
    WEIR_HANDLER(.name = "wait_writable", .added = lookout_added, .writability = lookout_leave,
                 .timer = lookout_leave, .removed = lookout_removed);

static void post_lookout(weir_channel *channel, void *bell, int status)
{
    if (!status && !weir_channel_is_writable(channel)) {
        status = weir_pipeline_add(channel, weir_stage_of(&lookout, bell));
        if (!status)
            return;
    }
    ring(bell, status);
}

static int wait_for_news(weir_channel *channel, uint64_t deadline_ns)
{
    struct bell *bell = weir_malloc(sizeof *bell);
    if (!bell)
        return WEIR_ENOMEM;
    sem_init(&bell->rung, 0, 0);
    atomic_init(&bell->references, 2);
    atomic_init(&bell->status, 0);
    int err = weir_channel_post(channel, post_lookout, bell);
    if (err) {
        atomic_store(&bell->references, 1);
    } else {
        struct timespec until = {(time_t)(deadline_ns / NS_PER_SECOND), (long)(deadline_ns % NS_PER_SECOND)};
        while ((err = sem_clockwait(&bell->rung, CLOCK_MONOTONIC, &until)) && errno == EINTR)
            continue;
        err = err ? WEIR_ETIMEDOUT : atomic_load(&bell->status);
    }
    release(bell);
    return err;
}

int weir_channel_wait_writable(weir_channel *channel, uint64_t timeout_ms)
{
    if (weir_loop_current() || weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    if (weir_channel_is_writable(channel))
        return 0;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t deadline_ns =
        deadline_after((uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec, timeout_ms);
    int err = 0;
    while (!err && weir_channel_is_open(channel)) {
        err = wait_for_news(channel, deadline_ns);
        if (weir_channel_is_writable(channel))
            return 0;
    }
    return err ? err : WEIR_ECLOSED;
}
