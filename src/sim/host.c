/* host.c: a host's life: it boots, its loops end or it crashes, it halts, and it may boot again. */
#include "sim/socket.h"

#include <string.h>
#include <weir/base/memory.h>

enum { MAX_HOSTS = 65535, STOP_PATIENCE_MS = 60000 };

static struct sim_loop *loop_of(struct list *node)
{
    return CONTAINER_OF(node, struct sim_loop, in_host);
}

static void boot(weir_sim_host *host)
{
    weir_sim *sim = host->sim;
    weir_error error = {0};
    host->crashed = host->wants_boot = false;
    host->loops_made = 0;
    sim_host_freeze(host, 0);
    sim_trace(sim, host, "boots");
    int err = sim_group_new(host, &WEIR_GROUP(.loops = MAX(host->options.loops, 1), .name = host->name),
                            &host->group, &error);
    if (!err && host->options.boot) {
        weir_loop *previous = loop_enter(group_loop(host->group, 0));
        host->boot_depth = ++sim->depth;
        err = host->options.boot(host->group, host->options.arg, &error);
        sim->depth--;
        host->boot_depth = 0;
        loop_leave(previous);
        /* Its loops may have ended while it waited. */
        sim_event_at(sim, &host->upkeep, 0);
    }
    if (err >= 0 || host->crashed)
        return;
    if (error.code == err)
        weir_error_prefix(&error, "boot %s", host->name);
    else
        weir_error_set(&error, err, "boot %s", host->name);
    sim_fail(sim, &error);
}

static weir_sim_host *host_of(struct loop_host *loop_host)
{
    return CONTAINER_OF(loop_host, weir_sim_host, loop_host);
}

bool sim_host_is_booting(struct loop_host *loop_host)
{
    weir_sim_host *host = host_of(loop_host);
    return host->boot_depth && host->boot_depth == host->sim->depth && !loop_running_handler &&
           weir_loop_current() == group_loop(host->group, 0);
}

static void wait_in_boot(struct loop_host *loop_host, const atomic_bool *done, uint64_t timeout_ms)
{
    weir_sim_host *host = host_of(loop_host);
    weir_sim *sim = host->sim;
    uint64_t limit_ns = deadline_after(sim->now_ns, timeout_ms);
    /* The boot may have written to a channel of the loop that it stands on. */
    sim_loop_rouse(loop_of(host->loops.next));
    while (!*done && !sim->failure.code && sim_step(sim, limit_ns))
        continue;
    if (!*done && limit_ns == NEVER)
        weir_sim_check(sim, host->crashed, "the boot of %s waits for what never comes", host->name);
    else if (!*done && !sim->failure.code)
        sim->now_ns = MAX(sim->now_ns, limit_ns);
    loop_enter(weir_loop_current());
}

static void free_sockets(weir_sim_host *host)
{
    while (!list_is_empty(&host->sockets))
        sim_socket_free(CONTAINER_OF(host->sockets.next, struct sim_socket, in_host));
}

static void halt(weir_sim_host *host)
{
    sim_trace(host->sim, host, "halts");
    if (host->options.halt)
        host->options.halt(host->options.arg);
    weir_group_free(host->group);
    host->group = NULL;
    LIST_FOR_EACH (node, &host->sockets) {
        const struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_host);
        weir_sim_check(host->sim, !socket->open, "leak: %s did not close #%u", host->name, socket->number);
    }
    if (host->crashed)
        free_sockets(host);
}

static void keep_up(struct sim_event *event)
{
    weir_sim_host *host = CONTAINER_OF(event, weir_sim_host, upkeep);
    if (host->boot_depth)
        return;
    LIST_FOR_EACH (node, &host->loops)
        if (loop_of(node)->ended)
            sim_loop_free(loop_of(node));
    if (host->group && list_is_empty(&host->loops))
        halt(host);
    if (!host->group && host->wants_boot && !host->sim->stopped)
        boot(host);
}

void sim_host_loop_ended(weir_sim_host *host)
{
    sim_event_at(host->sim, &host->upkeep, 0);
}

static void thaw(struct sim_event *event)
{
    weir_sim_host *host = CONTAINER_OF(event, weir_sim_host, thaw);
    sim_trace_fault(host->sim, host, "thaws");
    host->frozen = host->frozen_by_chance = false;
    LIST_FOR_EACH (node, &host->loops)
        sim_loop_thaw(loop_of(node));
    sim_schedule_job(host->sim);
}

void sim_host_freeze(weir_sim_host *host, uint64_t until_ns)
{
    weir_sim *sim = host->sim;
    bool freezes = until_ns > sim->now_ns;
    sim_event_at(sim, &host->thaw, freezes ? until_ns : NEVER);
    if (freezes && !host->frozen)
        sim_trace_fault(sim, host, "freezes");
    if (!freezes && host->frozen)
        thaw(&host->thaw);
    host->frozen = freezes;
    host->frozen_by_chance = false;
}

void weir_sim_freeze(weir_sim_host *host, uint64_t duration_ms)
{
    if (host && host->group && !host->crashed && !host->sim->stopped)
        sim_host_freeze(host, deadline_after(host->sim->now_ns, duration_ms));
}

static void stop_loops(weir_sim_host *host)
{
    sim_host_freeze(host, 0);
    LIST_FOR_EACH (node, &host->loops)
        stop_request(loop_of(node)->loop, 0);
}

void weir_sim_crash(weir_sim_host *host)
{
    if (!host)
        return;
    host->wants_boot = false;
    sim_event_at(host->sim, &host->recovery, NEVER);
    if (host->crashed)
        return;
    sim_trace_fault(host->sim, host, "crashes");
    host->crashed = true;
    if (host->options.crash)
        host->options.crash(host->options.arg);
    if (!host->group)
        free_sockets(host);
    LIST_FOR_EACH (node, &host->sockets) {
        struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_host);
        if (socket->kind == IO_STREAM)
            sim_stream_sever(socket);
    }
    stop_loops(host);
}

void weir_sim_restart(weir_sim_host *host)
{
    if (!host || (host->group && !loop_is_stopping(group_loop(host->group, 0))))
        return;
    host->wants_boot = true;
    sim_event_at(host->sim, &host->recovery, NEVER);
    sim_event_at(host->sim, &host->upkeep, 0);
}

static void recover(struct sim_event *event)
{
    weir_sim_restart(CONTAINER_OF(event, weir_sim_host, recovery));
}

weir_group *weir_sim_group(weir_sim_host *host)
{
    return host ? host->group : NULL;
}

static int make_group(struct loop_host *loop_host, const weir_group_options *options, weir_group **group,
                      weir_error *error)
{
    return sim_group_new(host_of(loop_host), options, group, error);
}

static void loop_gone(struct loop_host *loop_host)
{
    sim_release(host_of(loop_host)->sim);
}

static int check_options(const weir_sim *sim, const weir_sim_host_options *options, weir_error *error)
{
    if (!options->name || !*options->name)
        return weir_error_set(error, WEIR_EINVAL, "a host needs `name`");
    if (sim_host_named(sim, options->name))
        return weir_error_set(error, WEIR_EEXIST, "add a second host called %.64s", options->name);
    if (sim->host_count == MAX_HOSTS)
        return weir_error_set(error, WEIR_EINVAL, "a simulation has at most %d hosts", MAX_HOSTS);
    return sim->stopped ? weir_error_set(error, WEIR_ECLOSED, "add a host after weir_sim_stop") : 0;
}

static weir_sim_host *allocate(weir_sim *sim, const weir_sim_host_options *options)
{
    weir_sim_host **hosts = weir_realloc(sim->hosts, (sim->host_count + 1) * sizeof(weir_sim_host *));
    if (!hosts)
        return NULL;
    sim->hosts = hosts;
    size_t name_size = strlen(options->name) + 1;
    weir_sim_host *host = weir_calloc(1, sizeof *host + name_size);
    if (!host || sim_event_init(sim, &host->upkeep, keep_up) ||
        sim_event_init(sim, &host->recovery, recover) || sim_event_init(sim, &host->thaw, thaw)) {
        weir_free(host);
        return NULL;
    }
    host->sim = sim;
    host->options = *options;
    memcpy(host->name, options->name, name_size);
    host->loop_host = (struct loop_host){.submit_job = sim_submit_job,
                                         .cancel_job = sim_cancel_job,
                                         .make_group = make_group,
                                         .release = loop_gone,
                                         .note_task = sim->options.trace ? sim_trace_task : NULL,
                                         .is_starting_up = sim_host_is_booting,
                                         .wait = wait_in_boot};
    sim_network_init(&host->network);
    list_init(&host->loops);
    list_init(&host->sockets);
    list_init(&host->bound);
    hosts[sim->host_count++] = host;
    host->number = (uint16_t)sim->host_count;
    return host;
}

weir_sim_host *weir_sim_add_host(weir_sim *sim, const weir_sim_host_options *given)
{
    weir_error error;
    weir_sim_host_options options;
    weir_sim_host *host = NULL;
    if (weir_options_copy(&options, sizeof options, given))
        weir_error_set(&error, WEIR_EINVAL, "host options must come from WEIR_SIM_HOST");
    else if (check_options(sim, &options, &error) == 0 && !(host = allocate(sim, &options)))
        weir_error_set(&error, WEIR_ENOMEM, "add a host");
    if (host)
        boot(host);
    else
        sim_fail(sim, &error);
    return host && host->group ? host : NULL;
}

void sim_hosts_stop(weir_sim *sim)
{
    for (size_t i = 0; i < sim->host_count; i++)
        stop_loops(sim->hosts[i]);
    uint64_t limit_ns = deadline_after(sim->now_ns, STOP_PATIENCE_MS);
    for (size_t i = 0; i < sim->host_count; i++) {
        const weir_sim_host *host = sim->hosts[i];
        while (host->group && sim_step(sim, limit_ns))
            continue;
        weir_sim_check(sim, !host->group, "the loops of %s never ended", host->name);
    }
}

void sim_hosts_free(weir_sim *sim)
{
    for (size_t i = 0; i < sim->host_count; i++)
        free_sockets(sim->hosts[i]);
    for (size_t i = 0; i < sim->host_count; i++)
        weir_free(sim->hosts[i]);
    weir_free(sim->hosts);
}
