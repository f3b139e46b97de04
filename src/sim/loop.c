/* loop.c: a simulated loop. Each of its turns is an event, a little late, so that loops interleave anyhow. */
#include "loop/share.h"
#include "sim/socket.h"

#include <inttypes.h>
#include <weir/base/memory.h>

enum { DEFAULT_LOOPS = 2 };

static struct sim_loop *loop_of(struct transport *transport)
{
    return CONTAINER_OF(transport, struct sim_loop, transport);
}

struct sim_loop *sim_loop_of(weir_loop *loop)
{
    struct transport *transport = loop ? loop_core(loop)->transport : NULL;
    return transport && transport->io == WEIR_IO_SIM ? loop_of(transport) : NULL;
}

/* Turns */

static void turn_after(struct sim_loop *self, uint64_t delay_ns, uint64_t lag_ns)
{
    weir_sim *sim = self->host->sim;
    const uint64_t longest_ns = SIM_LONGEST_LAG_MS * NS_PER_MS;
    if (delay_ns >= NEVER - sim->now_ns - longest_ns)
        return;
    uint64_t most_ns = sim_one_in(sim, sim->weather.pause_odds) ? longest_ns : sim->weather.turn_ns;
    uint64_t late_ns = sim_between(sim, NS_PER_US, most_ns);
    uint64_t when_ns = sim->now_ns + delay_ns + MAX(late_ns, lag_ns);
    sim_event_at(sim, &self->turn, MIN(when_ns, sim_event_due_ns(sim, &self->turn)));
}

void sim_loop_rouse(struct sim_loop *self)
{
    if (self->roused || self->ended)
        return;
    self->roused = true;
    turn_after(self, 0, loop_is_turning(self->loop) ? 0 : sim_lag_ns(self->host->sim, &self->lag));
}

void sim_loop_thaw(struct sim_loop *self)
{
    if (self->missed_turn && !self->ended)
        turn_after(self, 0, 0);
}

static void turn(struct sim_event *event)
{
    struct sim_loop *self = CONTAINER_OF(event, struct sim_loop, turn);
    if (self->host->frozen) {
        self->missed_turn = true;
        return;
    }
    /* It may be further up the stack, in a long turn or waiting for a group to stop. */
    if (loop_is_turning(self->loop) || !loop_turn(self->loop, 0))
        return;
    uint64_t delay_ns = loop_prepare_to_wait(self->loop);
    sim_event_at(self->host->sim, &self->turn, NEVER);
    turn_after(self, self->roused ? 0 : delay_ns, 0);
}

/* For a turn that is not this file's, and so is followed by no other. */
static void ensure_next_turn(struct sim_loop *self)
{
    sim_event_at(self->host->sim, &self->turn, self->host->sim->now_ns + NS_PER_US);
}

/* Long turns. The rest of the world goes on inside them, on the same stack. */

static void spend(struct sim_loop *self, uint64_t end_ns)
{
    weir_sim *sim = self->host->sim;
    sim_trace_fault(sim, self->host, "loop %u is held up for %" PRIu64 " ms", self->number,
                    (end_ns - sim->now_ns) / NS_PER_MS);
    struct share own_share = share;
    const char *own_handler = atomic_exchange(&loop_running_handler, NULL);
    while (!self->host->crashed && !sim->stopped && !sim->failure.code && sim->now_ns < end_ns)
        if (!sim_step(sim, end_ns))
            sim->now_ns = MAX(sim->now_ns, end_ns);
    share = own_share;
    loop_running_handler = own_handler;
    if (!self->ended)
        ensure_next_turn(self);
}

void sim_loop_dawdle(struct sim_loop *self)
{
    weir_sim *sim = self->host->sim;
    if (!self->long_turns_left || sim_one_in(sim, 2))
        return;
    self->long_turns_left--;
    spend(self, sim->now_ns + self->long_turn_ns);
}

void weir_sim_spend(weir_sim *sim, uint64_t duration_ms)
{
    const uint64_t day_ms = UINT64_C(24) * 60 * 60 * 1000;
    struct sim_loop *self = sim_loop_of(weir_loop_current());
    bool may_spend = self && (loop_is_turning(self->loop) || sim_host_is_booting(&self->host->loop_host));
    if (weir_sim_check(sim, may_spend, "only a loop's callback or a `boot` may spend time") && self &&
        weir_sim_check(sim, duration_ms <= day_ms, "a callback may spend a day at most"))
        spend(self, deadline_after(sim->now_ns, duration_ms));
}

/* The transport */

/* Like a kernel, it serves a crowd in order, and leaves the rest for later turns. What arrives after this is
 * not seen in this turn, however long that takes. */
static void take_ready(struct sim_loop *self)
{
    /* SIGCONT ends a wait with no events. */
    bool is_interrupted = self->missed_turn && sim_one_in(self->host->sim, 2);
    size_t room = is_interrupted ? 0 : self->sockets_per_turn ? self->sockets_per_turn : SIZE_MAX;
    self->missed_turn = false;
    self->report = (struct transport_report){.reads_late = true};
    LIST_FOR_EACH (node, &self->due) {
        if (node != &self->wake_up && room-- == 0)
            break;
        list_remove(node);
        if (node == &self->wake_up)
            self->report.was_woken = true;
        else
            list_append(&self->ready, node);
    }
    self->roused = self->report.is_behind = !list_is_empty(&self->due);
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
    /* No two waits of a real loop read the same time, which is how it tells one look from the next. */
    sim->now_ns++;
    take_ready(self);
    ensure_next_turn(self);
    sim_loop_dawdle(self);
}

static void wake(struct transport *transport)
{
    struct sim_loop *self = loop_of(transport);
    if (list_is_empty(&self->wake_up))
        list_append(&self->due, &self->wake_up);
    sim_loop_rouse(self);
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
    self->number = host->loops_made++;
    self->lag = sim_draw_lag(host->sim);
    self->sockets_per_turn = sim_one_in(host->sim, 4) ? sim_between(host->sim, 1, 4) : 0;
    list_init(&self->due);
    list_init(&self->ready);
    list_init(&self->wake_up);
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
            adopt(loop_of(transports[i]), group_loop(*group, i));
    }
    weir_free(transports);
    return err;
}
