/* loop.c: a simulated loop. Each of its turns is an event, a little late, so that loops interleave anyhow. */
#include "sim/socket.h"

#include <weir/base/memory.h>

enum { DEFAULT_LOOPS = 2, LONGEST_PAUSE_MS = 20 };

static struct sim_loop *loop_of(struct transport *transport)
{
    return CONTAINER_OF(transport, struct sim_loop, transport);
}

static void turn_after(struct sim_loop *self, uint64_t delay_ns)
{
    weir_sim *sim = self->host->sim;
    uint64_t most_ns =
        sim_one_in(sim, sim->weather.pause_odds) ? LONGEST_PAUSE_MS * NS_PER_MS : sim->weather.turn_ns;
    if (delay_ns >= NEVER - sim->now_ns - most_ns)
        return;
    uint64_t when_ns = sim->now_ns + delay_ns + sim_between(sim, NS_PER_US, most_ns);
    sim_event_at(sim, &self->turn, MIN(when_ns, sim_event_due_ns(sim, &self->turn)));
}

void sim_loop_rouse(struct sim_loop *self)
{
    if (self->roused || self->ended)
        return;
    self->roused = true;
    turn_after(self, 0);
}

static void turn(struct sim_event *event)
{
    struct sim_loop *self = CONTAINER_OF(event, struct sim_loop, turn);
    /* It may be waiting, further up the stack, for a group to stop. */
    if (loop_is_turning(self->loop) || !loop_turn(self->loop, 0))
        return;
    uint64_t delay_ns = loop_prepare_to_wait(self->loop);
    sim_event_at(self->host->sim, &self->turn, NEVER);
    turn_after(self, self->roused ? 0 : delay_ns);
}

/* Only weir_group_stop and weir_group_free make a loop wait here. The rest of the world goes on meanwhile. */
static void wait_for_events(struct transport *transport, uint64_t timeout_ns)
{
    struct sim_loop *self = loop_of(transport);
    weir_sim *sim = self->host->sim;
    uint64_t limit_ns = sim->now_ns + MIN(timeout_ns, NEVER - sim->now_ns);
    while (timeout_ns && !self->roused && sim_step(sim, limit_ns))
        continue;
    if (!self->roused && limit_ns != NEVER)
        sim->now_ns = MAX(sim->now_ns, limit_ns);
    self->roused = false;
    /* For a turn that is not this file's, and so is followed by no other. */
    sim_event_at(sim, &self->turn, sim->now_ns + NS_PER_US);
}

static void wake(struct transport *transport)
{
    sim_loop_rouse(loop_of(transport));
}

static int start(struct transport *transport, weir_error *error)
{
    (void)transport, (void)error;
    return 0;
}

static void destroy(struct transport *transport)
{
    struct sim_loop *self = loop_of(transport);
    self->ended = true;
    sim_event_at(self->host->sim, &self->turn, NEVER);
    sim_host_loop_ended(self->host);
}

static int refuse_watch(struct transport *transport, struct io_watch *watch, unsigned wanted)
{
    (void)transport, (void)watch;
    return wanted ? WEIR_ENOTSUP : 0;
}

static struct transport *new_transport(weir_sim_host *host, weir_pool *pool)
{
    static const struct transport_ops ops = {.start = start,
                                             .destroy = destroy,
                                             .wait = wait_for_events,
                                             .dispatch = sim_io_dispatch,
                                             .wake = wake,
                                             .attach = sim_io_attach,
                                             .set_reading = sim_io_set_reading,
                                             .connect = sim_io_connect,
                                             .send = sim_io_send,
                                             .send_file = sim_io_send_file,
                                             .send_datagrams = sim_io_send_datagrams,
                                             .shutdown = sim_io_shutdown,
                                             .close = sim_io_close,
                                             .watch = refuse_watch};
    struct sim_loop *self = weir_calloc(1, sizeof *self);
    if (!self || sim_event_init(host->sim, &self->turn, turn)) {
        weir_free(self);
        return NULL;
    }
    self->transport =
        (struct transport){.ops = &ops, .network = &host->network, .pool = pool, .io = WEIR_IO_SIM};
    self->host = host;
    list_init(&self->due);
    list_init(&self->closed);
    list_append(&host->loops, &self->in_host);
    return &self->transport;
}

void sim_loop_free(struct sim_loop *self)
{
    list_remove(&self->in_host);
    sim_event_destroy(self->host->sim, &self->turn);
    if (self->loop)
        loop_release(self->loop);
    weir_free(self);
}

static void adopt(struct sim_loop *self, weir_loop *loop)
{
    weir_sim *sim = self->host->sim;
    self->loop = loop;
    loop_retain(loop);
    sim->references++;
    sim_loop_rouse(self);
    if (self->host->crashed || sim->stopped)
        stop_request(loop, 0);
}

int sim_group_new(weir_sim_host *host, const weir_group_options *given, weir_group **group, weir_error *error)
{
    weir_group_options options = *given;
    if (!options.pool || options.pool == weir_pool_default())
        options.pool = host->sim->pool;
    size_t count = options.loops ? options.loops : options.no_thread ? 1 : DEFAULT_LOOPS, made = 0;
    struct transport **transports =
        count <= UINT16_MAX ? weir_calloc(count, sizeof(struct transport *)) : NULL;
    while (transports && made < count && (transports[made] = new_transport(host, options.pool)))
        made++;
    int err = made == count ? group_new_hosted(&options, transports, count, &host->loop_host, group, error)
                            : weir_error_set(error, WEIR_ENOMEM, "make a group of %zu loops", count);
    for (size_t i = 0; i < made; i++) {
        if (err)
            sim_loop_free(loop_of(transports[i]));
        else
            adopt(loop_of(transports[i]), weir_group_loop(*group, i));
    }
    weir_free(transports);
    return err;
}
