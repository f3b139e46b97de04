/* fork.c: gives a child process pollers of its own. A poller that came through fork is one kernel object in
 * both processes, so each would take the other's events, and a ring would use the parent's buffers. */
#include "loop/state.h"

int fork_renew_transport(weir_loop *loop, weir_error *error)
{
    struct transport_options wanted = {
        .io = loop->wanted_io, .pool = loop->pool, .shares_thread = loop->driver == DRIVEN_BY_OWNER};
    struct transport *own;
    int err = transport_new(&wanted, &own, error);
    if (err)
        return err;
    loop->core.transport->ops->destroy(loop->core.transport);
    loop->core.transport = own;
    loop->transport_is_parents = false;
    if (loop->io != own->io)
        loop->io = own->io;
    loop->random_state = own->network->seed(own->network);
    return 0;
}

static bool is_unused_by_this_owner(const weir_loop *loop)
{
    return loop->driver == DRIVEN_BY_OWNER && pthread_equal(loop->thread, pthread_self()) &&
           loop->state == LOOP_RUNNING && !loop->has_run && !loop->core.scheduler &&
           loop->core.transport->sockets == 0 && list_is_empty(&loop->watchers);
}

/* A loop without a thread has no start at which to do this. If it fails, the loop keeps the parent's poller,
 * which serves as long as the parent leaves it alone. */
static void renew_at_once(weir_loop *loop)
{
    if (fork_renew_transport(loop, NULL) || !loop->core.transport->ops->start(loop->core.transport, NULL))
        return;
    loop->core.transport->ops->destroy(loop->core.transport);
    loop->core.transport = NULL;
    loop_announce_end(loop);
}

/* Most children only call exec, so a loop with a thread is left as it is until it starts. */
static void in_child(void)
{
    LIST_FOR_EACH (node, roster_list(ROSTER_GROUPS)) {
        weir_group *group = CONTAINER_OF(node, weir_group, entry.link);
        for (size_t i = 0; i < group->size; i++) {
            weir_loop *loop = group->loops[i];
            if (loop->state == LOOP_UNSTARTED)
                loop->transport_is_parents = true;
            else if (is_unused_by_this_owner(loop))
                renew_at_once(loop);
        }
    }
    roster_unlock();
}

static int watch_status;

static void install_handlers(void)
{
    watch_status = -pthread_atfork(roster_lock, roster_unlock, in_child);
}

int fork_watch(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    return watch_status;
}
