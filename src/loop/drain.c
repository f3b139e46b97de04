/* drain.c: moves a group from one phase of its drain to the next. stop.c has each loop's part. */
#include "loop/state.h"

#include <weir/base/memory.h>

struct drain *drain_new(size_t loops)
{
    struct drain *drain = weir_malloc(sizeof *drain);
    if (!drain)
        return NULL;
    *drain = (struct drain){.work = loops, .busy = loops + 1, .references = 1};
    pthread_mutex_init(&drain->lock, NULL);
    list_init(&drain->loops);
    list_init(&drain->watchers);
    return drain;
}

struct drain *drain_retain(struct drain *drain)
{
    atomic_fetch_add_explicit(&drain->references, 1, memory_order_relaxed);
    return drain;
}

void drain_release(struct drain *drain)
{
    if (!drain || atomic_fetch_sub_explicit(&drain->references, 1, memory_order_acq_rel) != 1)
        return;
    pthread_mutex_destroy(&drain->lock);
    weir_free(drain);
}

/* Returns false if the group had got there already. */
static bool advance(struct drain *drain, enum group_phase phase)
{
    struct list ended;
    list_init(&ended);
    pthread_mutex_lock(&drain->lock);
    bool is_news = drain->phase < phase;
    if (is_news) {
        drain->phase = phase;
        LIST_FOR_EACH (node, &drain->loops)
            stop_nudge(CONTAINER_OF(node, weir_loop, stop.in_drain));
    }
    if (phase == GROUP_ENDING)
        list_splice(&ended, &drain->loops);
    pthread_mutex_unlock(&drain->lock);
    LIST_FOR_EACH (node, &ended)
        loop_release(CONTAINER_OF(node, weir_loop, stop.in_drain));
    return is_news;
}

void drain_enlist(weir_loop *loop)
{
    struct drain *drain = loop->stop.drain;
    pthread_mutex_lock(&drain->lock);
    if (drain->phase == GROUP_RUNNING) {
        drain->phase = GROUP_FINISHING;
        LIST_FOR_EACH (node, &drain->watchers) {
            struct drain_watcher *watcher = CONTAINER_OF(node, struct drain_watcher, link);
            watcher->began(watcher);
        }
    }
    if (drain->phase != GROUP_ENDING) {
        loop_retain(loop);
        list_append(&drain->loops, &loop->stop.in_drain);
    }
    pthread_mutex_unlock(&drain->lock);
}

static void count_idle(struct drain *drain)
{
    if (atomic_fetch_sub(&drain->busy, 1) == 1)
        advance(drain, GROUP_ENDING);
}

void drain_set_busy(weir_loop *loop, bool busy)
{
    if (atomic_exchange(&loop->stop.is_busy, busy) == busy)
        return;
    if (busy)
        atomic_fetch_add(&loop->stop.drain->busy, 1);
    else
        count_idle(loop->stop.drain);
}

void drain_give_up(weir_loop *loop)
{
    advance(loop->stop.drain, GROUP_ENDING);
}

void drain_hold(weir_loop *loop)
{
    atomic_fetch_add_explicit(&loop->stop.drain->work, 1, memory_order_relaxed);
}

void drain_let_go(weir_loop *loop)
{
    struct drain *drain = loop->stop.drain;
    if (atomic_fetch_sub(&drain->work, 1) == 1 && advance(drain, GROUP_CLOSING))
        count_idle(drain);
}

int drain_watch(weir_loop *loop, struct drain_watcher *watcher)
{
    struct drain *drain = loop->stop.drain;
    list_init(&watcher->link);
    pthread_mutex_lock(&drain->lock);
    bool is_running = drain->phase == GROUP_RUNNING;
    if (is_running)
        list_append(&drain->watchers, &watcher->link);
    pthread_mutex_unlock(&drain->lock);
    return is_running ? 0 : WEIR_ECLOSED;
}

void drain_unwatch(weir_loop *loop, struct drain_watcher *watcher)
{
    pthread_mutex_lock(&loop->stop.drain->lock);
    list_remove(&watcher->link);
    pthread_mutex_unlock(&loop->stop.drain->lock);
}
