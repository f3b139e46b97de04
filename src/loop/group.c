/* group.c: makes, chooses among and stops a set of loops. */
#include "base/log.h"
#include "buffer/room.h"
#include "loop/budget.h"
#include "loop/state.h"

#include <weir/base/memory.h>

enum { DEFAULT_MAX_TASKS = 1 << 20, MAX_LOOPS = 4096 };

static int read_options(const weir_group_options *given, weir_group_options *options, weir_error *error)
{
    int err = weir_options_copy(options, sizeof *options, given);
    if (err)
        return weir_error_set(error, err, "group options must come from WEIR_GROUP");
    if (options->loops > MAX_LOOPS)
        return weir_error_set(error, WEIR_EINVAL, "a group has at most %d loops, not %zu", MAX_LOOPS,
                              options->loops);
    if (options->no_thread && (options->loops > 1 || options->pin_threads))
        return weir_error_set(error, WEIR_EINVAL, "a no_thread group has one loop, and no thread to pin");
    if (!options->name || !*options->name)
        options->name = "weir";
    if (!options->pool)
        options->pool = weir_pool_default();
    if (!options->max_tasks)
        options->max_tasks = DEFAULT_MAX_TASKS;
    return 0;
}

static void release_group(weir_group *group)
{
    roster_remove(&group->entry);
    for (size_t i = 0; i < group->size; i++)
        loop_release(group->loops[i]);
    weir_free(group);
}

static bool give_budget(weir_group *group, size_t limit_bytes)
{
    struct budget *budget = budget_new(limit_bytes);
    if (!budget)
        return false;
    for (size_t i = 0; i < group->size; i++)
        group->loops[i]->core.budget = budget_retain(budget);
    budget_release(budget);
    return true;
}

/* Its loops have no transports yet. */
static weir_group *allocate_group(const weir_group_options *options, size_t size, weir_error *error)
{
    struct drain *drain = drain_new(size);
    weir_group *group = drain ? weir_calloc(1, sizeof *group + size * sizeof(weir_loop *)) : NULL;
    if (group) {
        group->chooser = options->chooser;
        group->arg = options->arg;
        while (group->size < size && (group->loops[group->size] = loop_new(options, group->size, drain)))
            group->size++;
    }
    drain_release(drain);
    if (group) {
        if (group->size == size &&
            (!options->memory_budget_bytes || give_budget(group, options->memory_budget_bytes)))
            return group;
        release_group(group);
    }
    weir_error_set(error, WEIR_ENOMEM, "make a group of %zu loops", size);
    return NULL;
}

static int add_transport(weir_loop *loop, const weir_group_options *options, weir_error *error)
{
    struct transport_options wanted = {
        .io = options->io, .pool = options->pool, .shares_thread = options->no_thread};
    struct transport *transport;
    int err = transport_new(&wanted, &transport, error);
    /* A ring is made on a thread that is started for the moment. */
    if (err == -EAGAIN)
        return thread_explain_refusal(loop->name, error);
    if (err)
        return err;
    if (options->no_thread && (err = transport->ops->start(transport, error))) {
        transport->ops->destroy(transport);
        return err;
    }
    loop_adopt(loop, transport, options->no_thread ? DRIVEN_BY_OWNER : DRIVEN_BY_THREAD, NULL);
    if (options->no_thread)
        loop->running_handler = &loop_running_handler;
    return 0;
}

int weir_group_new(const weir_group_options *given, weir_group **group, weir_error *error)
{
    weir_group_options options;
    int err = read_options(given, &options, error);
    if (err)
        return err;
    struct loop_host *host = loop_current ? loop_current->host : NULL;
    if (host && host->make_group)
        return host->make_group(host, &options, group, error);
    err = fork_watch();
    if (err)
        return weir_error_set(error, err, "make a group");
    if (!options.loops)
        options.loops = options.no_thread ? 1 : 2 * thread_usable_cores();
    weir_group *made = allocate_group(&options, options.loops, error);
    if (!made)
        return WEIR_ENOMEM;
    for (size_t i = 0; i < made->size && !err; i++)
        err = add_transport(made->loops[i], &options, error);
    if (!err && (err = roster_add(ROSTER_GROUPS, &made->entry, options.name)))
        weir_error_set(error, err, "make a group");
    if (err) {
        for (size_t i = 0; i < made->size && made->loops[i]->core.transport; i++)
            made->loops[i]->core.transport->ops->destroy(made->loops[i]->core.transport);
        release_group(made);
        return err;
    }
    *group = made;
    return 0;
}

int group_new_hosted(const weir_group_options *given, struct transport *const *transports, size_t count,
                     struct loop_host *host, weir_group **group, weir_error *error)
{
    weir_group_options options;
    int err = read_options(given, &options, error);
    if (err)
        return err;
    weir_group *made = allocate_group(&options, count, error);
    if (!made)
        return WEIR_ENOMEM;
    for (size_t i = 0; i < count; i++) {
        err = transports[i]->ops->start(transports[i], error);
        if (err) {
            release_group(made);
            return err;
        }
    }
    for (size_t i = 0; i < count; i++)
        loop_adopt(made->loops[i], transports[i], DRIVEN_BY_HOST, host);
    *group = made;
    return 0;
}

int loop_explain_refusal(const weir_loop *loop, int err, weir_error *error)
{
    return err == -EAGAIN ? thread_explain_refusal(loop->name, error)
                          : weir_error_set(error, err, "use loop %s", loop->name);
}

int group_start(weir_group *group, weir_error *error)
{
    for (size_t i = 0; i < group->size; i++) {
        int err = loop_start(group->loops[i]);
        if (err)
            return loop_explain_refusal(group->loops[i], err, error);
    }
    return pool_reserve_room(group->loops[0]->pool, group->size, error);
}

void weir_group_drain(weir_group *group, uint64_t timeout_ms)
{
    /* Whoever waits for the loops may free the group as soon as the last one has been asked. */
    for (size_t i = 0, size = group->size; i < size; i++) {
        weir_loop *loop = group->loops[i];
        loop_retain(loop);
        stop_request(loop, timeout_ms);
        loop_release(loop);
    }
}

/* Whether it falls to the caller to turn the loops. */
static bool is_turned_by_caller(const weir_group *group)
{
    const weir_loop *first = group->loops[0];
    if (first->driver != DRIVEN_BY_HOST)
        return !loop_current && weir_loop_is_current(first);
    for (size_t i = 0; i < group->size; i++)
        if (group->loops[i]->in_turn)
            return false;
    return true;
}

static void turn_to_the_end(weir_group *group, bool outwait_jobs)
{
    for (bool turning = true; turning;) {
        turning = false;
        for (size_t i = 0; i < group->size; i++) {
            weir_loop *loop = group->loops[i];
            bool may_wait = outwait_jobs || !loop->stop.held_by_jobs;
            turning |= loop_turn(loop, may_wait ? NEVER : 0) && (outwait_jobs || !loop->stop.held_by_jobs);
        }
    }
}

static int wait_for_end(weir_group *group, uint64_t patience_ms, bool freeing)
{
    bool by_hand = is_turned_by_caller(group);
    struct timespec give_up = thread_deadline(by_hand ? 0 : patience_ms);
    /* With no thread of its own, a loop cannot finish in the background once its group is gone. */
    if (by_hand)
        turn_to_the_end(group, freeing);
    int result = 0;
    for (size_t i = 0; i < group->size; i++) {
        int err = stop_wait(group->loops[i], &give_up);
        result = result ? result : err;
    }
    return result;
}

void group_wait(weir_group *group)
{
    wait_for_end(group, 0, false);
}

static int stop(weir_group *group, uint64_t timeout_ms, bool freeing)
{
    if (loop_current && !is_turned_by_caller(group))
        return WEIR_ETHREAD;
    weir_group_drain(group, timeout_ms);
    return wait_for_end(group, timeout_ms, freeing);
}

int weir_group_stop(weir_group *group, uint64_t timeout_ms)
{
    return stop(group, timeout_ms, false);
}

void weir_group_free(weir_group *group)
{
    if (!group)
        return;
    if (stop(group, 0, true) == WEIR_ETHREAD)
        weir_group_drain(group, 0);
    /* A thread that has not ended holds its loop, and frees it. */
    for (size_t i = 0; i < group->size; i++)
        if (group->loops[i]->joinable)
            pthread_detach(group->loops[i]->thread);
    release_group(group);
    /* No loop may be left to do so. */
    log_count_left_out(true);
}

size_t weir_group_size(const weir_group *group)
{
    return group->size;
}

weir_loop *weir_group_loop(weir_group *group, size_t index)
{
    return index < group->size ? group->loops[index] : NULL;
}

weir_loop *group_loop(weir_group *group, size_t index)
{
    return group->loops[index];
}

weir_loop *weir_group_next(weir_group *group)
{
    size_t pick = group->chooser ? group->chooser(group->arg, group)
                                 : atomic_fetch_add_explicit(&group->next, 1, memory_order_relaxed);
    size_t mask = group->size - 1;
    return group->loops[(group->size & mask) == 0 ? pick & mask : pick % group->size];
}
