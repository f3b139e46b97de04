/* watcher.c: watches foreign descriptors. Those that want events are listed, to be ended with the loop. */
#include "loop/state.h"

#include <weir/base/memory.h>
#include <weir/loop/watcher.h>

static_assert((int)WEIR_READABLE == IO_READABLE && (int)WEIR_WRITABLE == IO_WRITABLE,
              "events pass unchanged");

struct weir_watcher {
    struct io_watch watch;
    struct list in_loop;
    weir_loop *loop;
    weir_watcher_callback *callback;
    void *arg;
};

static void on_ready(struct io_watch *watch, unsigned ready)
{
    weir_watcher *watcher = CONTAINER_OF(watch, weir_watcher, watch);
    watcher->callback(watcher->arg, watch->fd, ready);
}

int weir_watcher_new(weir_loop *loop, int fd, weir_watcher_callback *callback, void *arg,
                     weir_watcher **watcher)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (fd < 0)
        return -EBADF;
    weir_watcher *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    *made = (weir_watcher){{.ready = on_ready, .fd = fd}, .loop = loop, .callback = callback, .arg = arg};
    list_init(&made->in_loop);
    loop_retain(loop);
    *watcher = made;
    return 0;
}

static void unwatch(weir_watcher *watcher)
{
    if (list_is_empty(&watcher->in_loop))
        return;
    list_remove(&watcher->in_loop);
    struct transport *transport = watcher->loop->core.transport;
    (void)transport->ops->watch(transport, &watcher->watch, 0);
}

int weir_watcher_set(weir_watcher *watcher, unsigned wanted)
{
    weir_loop *loop = watcher->loop;
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (wanted & ~(unsigned)(WEIR_READABLE | WEIR_WRITABLE))
        return WEIR_EINVAL;
    if (!wanted) {
        unwatch(watcher);
        return 0;
    }
    if (loop->state >= LOOP_CANCELLING_TASKS)
        return WEIR_ECLOSED;
    int err = loop->core.transport->ops->watch(loop->core.transport, &watcher->watch, wanted);
    if (!err && list_is_empty(&watcher->in_loop))
        list_append(&loop->watchers, &watcher->in_loop);
    return err;
}

void weir_watcher_free(weir_watcher *watcher)
{
    if (!watcher)
        return;
    unwatch(watcher);
    loop_release(watcher->loop);
    weir_free(watcher);
}

void watchers_close(weir_loop *loop)
{
    while (!list_is_empty(&loop->watchers)) {
        weir_watcher *watcher = CONTAINER_OF(loop->watchers.next, weir_watcher, in_loop);
        unwatch(watcher);
        on_ready(&watcher->watch, 0);
    }
}
