/* drain_hook.c: calls that wait for a loop to enter a phase of its drain. */
#include "loop/state.h"

#include <weir/base/memory.h>

struct weir_drain_hook {
    struct drain_hook hook;
    weir_callback *callback;
    void *arg;
};

int drain_hook_add(struct drain_hook *hook, weir_loop *loop, weir_drain_phase phase)
{
    list_init(&hook->link);
    if (loop->state >= (phase == WEIR_DRAIN_FINISHING ? LOOP_FINISHING : LOOP_CLOSING))
        return WEIR_ECLOSED;
    list_append(&loop->stop.hooks[phase], &hook->link);
    return 0;
}

void drain_hooks_run(weir_loop *loop, weir_drain_phase phase)
{
    /* A hook may remove any other. */
    for (struct list *hooks = &loop->stop.hooks[phase]; !list_is_empty(hooks);) {
        struct drain_hook *hook = CONTAINER_OF(hooks->next, struct drain_hook, link);
        drain_hook_remove(hook);
        hook->run(hook);
    }
}

static void call_back(struct drain_hook *hook)
{
    const weir_drain_hook *own = CONTAINER_OF(hook, weir_drain_hook, hook);
    own->callback(own->arg, 0);
}

int weir_loop_on_drain(weir_loop *loop, weir_drain_phase phase, weir_callback *callback, void *arg,
                       weir_drain_hook **hook)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (!callback || (unsigned)phase > WEIR_DRAIN_CLOSING)
        return WEIR_EINVAL;
    weir_drain_hook *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    *made = (weir_drain_hook){{.run = call_back}, callback, arg};
    int err = drain_hook_add(&made->hook, loop, phase);
    if (err)
        weir_free(made);
    else
        *hook = made;
    return err;
}

void weir_drain_hook_free(weir_drain_hook *hook)
{
    if (hook)
        drain_hook_remove(&hook->hook);
    weir_free(hook);
}
