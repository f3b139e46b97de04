/* watchdog.c: looks at the age of each loop's turn from a thread of its own. */
#include "loop/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/loop/future.h>
#include <weir/loop/watchdog.h>

enum { DEFAULT_THRESHOLD_MS = 1000, CHECKS_PER_THRESHOLD = 4 };

struct watched {
    weir_loop *loop;
    uint64_t reported_turn_ns; /* when the last turn that was reported began */
};

struct weir_watchdog {
    weir_watchdog_options options;
    weir_future *freed;
    pthread_t thread;
    size_t count;
    struct watched loops[];
};

static void log_blocked(void *arg, weir_loop *loop, const char *handler, uint64_t blocked_ms)
{
    (void)arg;
    if (handler)
        weir_log_limited(WEIR_LOG_WARNING, "loop %s has been blocked for %" PRIu64 " ms, in handler \"%s\"",
                         loop->name, blocked_ms, handler);
    else
        weir_log_limited(WEIR_LOG_WARNING, "loop %s has been blocked for %" PRIu64 " ms, outside any handler",
                         loop->name, blocked_ms);
}

static void check(const weir_watchdog_options *options, struct watched *watched)
{
    weir_loop *loop = watched->loop;
    uint64_t began_ns, age_ms = stats_turn_age_ns(loop, &began_ns) / NS_PER_MS;
    if (age_ms < options->threshold_ms || began_ns == watched->reported_turn_ns)
        return;
    watched->reported_turn_ns = began_ns;

    /* The lock keeps the loop's thread, and so its thread-local variable, from ending. */
    char name[128];
    pthread_mutex_lock(&loop->lock);
    const char *running = loop->running_handler ? *loop->running_handler : NULL;
    if (running)
        snprintf(name, sizeof name, "%s", running);
    pthread_mutex_unlock(&loop->lock);
    options->blocked(options->arg, loop, running ? name : NULL, age_ms);
}

static void *run_thread(void *arg)
{
    weir_watchdog *watchdog = arg;
    pthread_setname_np(pthread_self(), "weir-watchdog");
    uint64_t interval_ms = MAX(watchdog->options.threshold_ms / CHECKS_PER_THRESHOLD, 1);
    while (weir_future_wait(watchdog->freed, interval_ms) == WEIR_ETIMEDOUT)
        for (size_t i = 0; i < watchdog->count; i++)
            check(&watchdog->options, &watchdog->loops[i]);
    return NULL;
}

static void destroy(weir_watchdog *watchdog)
{
    for (size_t i = 0; i < watchdog->count; i++)
        loop_release(watchdog->loops[i].loop);
    weir_future_release(watchdog->freed);
    weir_free(watchdog);
}

int weir_watchdog_new(weir_group *group, const weir_watchdog_options *given, weir_watchdog **watchdog,
                      weir_error *error)
{
    weir_watchdog_options options;
    int err = weir_options_copy(&options, sizeof options, given);
    if (err)
        return weir_error_set(error, err, "watchdog options must come from WEIR_WATCHDOG");
    if (!options.threshold_ms)
        options.threshold_ms = DEFAULT_THRESHOLD_MS;
    if (!options.blocked)
        options.blocked = log_blocked;

    weir_watchdog *made = weir_calloc(1, sizeof *made + group->size * sizeof(struct watched));
    if (!made)
        return weir_error_set(error, WEIR_ENOMEM, "start a watchdog");
    made->options = options;
    for (; made->count < group->size; made->count++) {
        made->loops[made->count] = (struct watched){group->loops[made->count], NEVER};
        loop_retain(group->loops[made->count]);
    }
    err = weir_future_new(NULL, &made->freed);
    if (!err)
        err = thread_start(&made->thread, run_thread, made);
    if (err) {
        destroy(made);
        return weir_error_set(error, err, "start a watchdog");
    }
    *watchdog = made;
    return 0;
}

void weir_watchdog_free(weir_watchdog *watchdog)
{
    if (!watchdog)
        return;
    weir_future_complete(watchdog->freed, 0);
    pthread_join(watchdog->thread, NULL);
    destroy(watchdog);
}
