/* run.c: lets the owner of a `no_thread` group turn its loop. */
#include "loop/state.h"

#include <weir/loop/run.h>

static int check_runnable(weir_loop *loop)
{
    if (loop->driver != DRIVEN_BY_OWNER || loop_current || !weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    loop->has_run = true;
    return loop->core.transport ? 0 : WEIR_ECLOSED;
}

/* The owner may have written to channels since the last turn, and time has passed. */
static void catch_up(weir_loop *loop)
{
    weir_loop *previous = loop_enter(loop);
    tasks_rise(loop);
    loop_settle(loop);
    loop_leave(previous);
}

int weir_loop_run_once(weir_loop *loop, uint64_t timeout_ms)
{
    int err = check_runnable(loop);
    if (err)
        return err;
    /* Once the loop has ended, another thread may free the group. */
    loop_retain(loop);
    catch_up(loop);
    bool lives = loop_turn(loop, deadline_after(0, timeout_ms));
    loop_release(loop);
    return lives ? 0 : WEIR_ECLOSED;
}

int weir_loop_run(weir_loop *loop)
{
    int err = check_runnable(loop);
    if (err)
        return err == WEIR_ECLOSED ? 0 : err;
    loop_retain(loop);
    catch_up(loop);
    while (loop_turn(loop, NEVER))
        continue;
    loop_release(loop);
    return 0;
}

int weir_loop_descriptor(weir_loop *loop)
{
    int err = check_runnable(loop);
    return err ? err : loop->core.transport->ops->descriptor(loop->core.transport);
}

int weir_loop_prepare(weir_loop *loop, int *timeout_ms)
{
    int err = check_runnable(loop);
    if (err)
        return err;
    catch_up(loop);
    struct transport *transport = loop->core.transport;
    uint64_t timeout_ns = transport->ops->prepare_to_sleep(transport) ? loop_prepare_to_wait(loop) : 0;
    *timeout_ms = io_timeout_ms(timeout_ns);
    return 0;
}
