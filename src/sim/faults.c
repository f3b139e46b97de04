/* faults.c: partitions, and faults at random. Traffic provokes them, so that they strike where something is
 * at stake, and a world with nothing to do falls quiet. */
#include "sim/socket.h"

#include <inttypes.h>
#include <weir/base/memory.h>

enum { MOST_LONG_TURNS = 4 };

struct partition {
    struct list link;
    weir_sim_host *a, *b;
    bool is_one_way;          /* from `a` to `b` */
    struct sim_event healing; /* is due only if chance made the partition */
};

static struct partition *find_partition(const weir_sim_host *a, const weir_sim_host *b, bool is_one_way)
{
    LIST_FOR_EACH (node, &a->sim->partitions) {
        struct partition *partition = CONTAINER_OF(node, struct partition, link);
        bool is_reversed = !is_one_way && partition->a == b && partition->b == a;
        if (partition->is_one_way == is_one_way && ((partition->a == a && partition->b == b) || is_reversed))
            return partition;
    }
    return NULL;
}

bool sim_can_reach(const weir_sim_host *from, const weir_sim_host *to)
{
    return to && !from->crashed && !to->crashed && !find_partition(from, to, false) &&
           !find_partition(from, to, true);
}

static void heal(struct sim_event *event)
{
    struct partition *partition = CONTAINER_OF(event, struct partition, healing);
    weir_sim *sim = partition->a->sim;
    sim_trace_fault(sim, NULL, "the partition %s %s %s %s heals", partition->is_one_way ? "from" : "between",
                    partition->a->name, partition->is_one_way ? "to" : "and", partition->b->name);
    sim_event_destroy(sim, event);
    list_remove(&partition->link);
    weir_free(partition);
}

static void partition_until(weir_sim_host *a, weir_sim_host *b, bool is_one_way, uint64_t end_ns)
{
    weir_sim *sim = a->sim;
    struct partition *partition = find_partition(a, b, is_one_way);
    if (partition) {
        sim_event_at(sim, &partition->healing, MAX(end_ns, sim_event_due_ns(sim, &partition->healing)));
        return;
    }
    partition = weir_malloc(sizeof *partition);
    if (!partition || sim_event_init(sim, &partition->healing, heal)) {
        weir_error error;
        weir_error_set(&error, WEIR_ENOMEM, "make a partition");
        sim_fail(sim, &error);
        weir_free(partition);
        return;
    }
    partition->a = a;
    partition->b = b;
    partition->is_one_way = is_one_way;
    list_append(&sim->partitions, &partition->link);
    sim_event_at(sim, &partition->healing, end_ns);
    if (is_one_way)
        sim_trace_fault(sim, NULL, "a partition lets nothing pass from %s to %s", a->name, b->name);
    else
        sim_trace_fault(sim, NULL, "a partition parts %s and %s", a->name, b->name);
}

void weir_sim_partition(weir_sim_host *a, weir_sim_host *b)
{
    if (a && b && a != b && !a->sim->stopped)
        partition_until(a, b, false, NEVER);
}

void weir_sim_partition_one_way(weir_sim_host *from, weir_sim_host *to)
{
    if (from && to && from != to && !from->sim->stopped)
        partition_until(from, to, true, NEVER);
}

void weir_sim_heal(weir_sim_host *a, weir_sim_host *b)
{
    if (!a || !b)
        return;
    struct partition *found[] = {find_partition(a, b, false), find_partition(a, b, true),
                                 find_partition(b, a, true)};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i])
            heal(&found[i]->healing);
}

void sim_heal_all(weir_sim *sim)
{
    LIST_FOR_EACH (node, &sim->partitions)
        heal(&CONTAINER_OF(node, struct partition, link)->healing);
}

static uint64_t end_of_outage_ns(weir_sim *sim)
{
    return sim->now_ns + sim_between(sim, NS_PER_MS, sim->options.max_outage_ms * NS_PER_MS);
}

static void stall(struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    socket->stalled_until_ns = end_of_outage_ns(sim);
    sim_trace_fault(sim, socket->host, "#%u stalls for %" PRIu64 " ms", socket->number,
                    (socket->stalled_until_ns - sim->now_ns) / NS_PER_MS);
}

static void reset(struct sim_socket *socket)
{
    struct sim_socket *peer = socket->peer;
    sim_trace_fault(socket->host->sim, NULL, "#%u is reset", socket->number);
    sim_stream_break(socket, -ECONNRESET);
    if (peer)
        sim_stream_break(peer, -ECONNRESET);
}

static void crash(weir_sim_host *host)
{
    if (!host || !host->options.boot || host->options.never_crashes || !host->group || host->crashed)
        return;
    weir_sim_crash(host);
    sim_event_at(host->sim, &host->recovery, end_of_outage_ns(host->sim));
}

static void freeze(weir_sim_host *host)
{
    if (!host || !host->group || host->crashed || host->frozen)
        return;
    sim_host_freeze(host, end_of_outage_ns(host->sim));
    host->frozen_by_chance = true;
}

/* What is slow once is often slow again. */
static void hold_up(struct sim_loop *loop)
{
    weir_sim *sim = loop->host->sim;
    loop->long_turns_left = (unsigned)sim_between(sim, 1, MOST_LONG_TURNS);
    loop->long_turn_ns = (end_of_outage_ns(sim) - sim->now_ns) / loop->long_turns_left;
}

/* Each run favours a few kinds, since one fault may hide the bug that another would show. */
static unsigned pick_fault(weir_sim *sim, unsigned possible)
{
    unsigned kinds = sim->faults & possible;
    if (kinds & sim->weather.favoured_faults)
        kinds &= sim->weather.favoured_faults;
    for (uint64_t skip = weir_sim_random(sim, (uint64_t)__builtin_popcount(kinds)); skip; skip--)
        kinds &= kinds - 1;
    return kinds & -kinds;
}

static void strike(struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    weir_sim_host *host = socket->host, *other = socket->remote_host;
    unsigned possible = WEIR_SIM_CRASHES | WEIR_SIM_FREEZES;
    const struct sim_socket *held = socket->peer && socket->peer->io ? socket->peer : socket;
    if (held->io)
        possible |= WEIR_SIM_LONG_TURNS;
    if (other && other != host)
        possible |= WEIR_SIM_PARTITIONS | WEIR_SIM_ONE_WAY_PARTITIONS;
    if (socket->established && !socket->error)
        possible |= WEIR_SIM_STALLS | WEIR_SIM_RESETS;
    switch (pick_fault(sim, possible)) {
    case WEIR_SIM_STALLS:
        stall(socket->peer ? socket->peer : socket);
        break;
    case WEIR_SIM_RESETS:
        reset(socket);
        break;
    case WEIR_SIM_PARTITIONS:
        partition_until(host, other, false, end_of_outage_ns(sim));
        break;
    case WEIR_SIM_ONE_WAY_PARTITIONS: {
        bool is_outward = sim_one_in(sim, 2);
        partition_until(is_outward ? host : other, is_outward ? other : host, true, end_of_outage_ns(sim));
        break;
    }
    case WEIR_SIM_FREEZES:
        freeze(sim_one_in(sim, 2) ? host : other);
        break;
    case WEIR_SIM_LONG_TURNS:
        hold_up(held->loop);
        break;
    case WEIR_SIM_CRASHES:
        crash(sim_one_in(sim, 2) ? host : other);
        break;
    default:
        break;
    }
}

void sim_strike_somewhere(struct sim_event *event)
{
    weir_sim *sim = CONTAINER_OF(event, weir_sim, next_fault);
    weir_sim_host *host = sim->hosts[weir_sim_random(sim, sim->host_count)];
    struct sim_socket *victim = NULL;
    unsigned seen = 0;
    LIST_FOR_EACH (node, &host->sockets)
        if (sim_one_in(sim, ++seen))
            victim = CONTAINER_OF(node, struct sim_socket, in_host);
    if (victim)
        strike(victim);
}

void sim_tempt_fate(struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    if (!sim->faults || !sim_one_in(sim, sim->weather.fault_odds))
        return;
    /* Idle connections have their bugs too. */
    if (sim_event_due_ns(sim, &sim->next_fault) == NEVER && sim_one_in(sim, 4))
        sim_event_at(sim, &sim->next_fault, end_of_outage_ns(sim));
    else
        strike(socket);
}

bool sim_refuses(weir_sim *sim)
{
    /* Connects are much rarer than segments. */
    return (sim->faults & WEIR_SIM_REFUSALS) && sim_one_in(sim, sim->weather.fault_odds / 4);
}

static void end_stalls(weir_sim_host *host)
{
    LIST_FOR_EACH (node, &host->sockets) {
        struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_host);
        if (socket->stalled_until_ns > host->sim->now_ns && socket->peer)
            sim_stream_schedule(socket->peer);
        socket->stalled_until_ns = 0;
    }
}

static void end_long_turns(weir_sim_host *host)
{
    LIST_FOR_EACH (node, &host->loops)
        CONTAINER_OF(node, struct sim_loop, in_host)->long_turns_left = 0;
}

void weir_sim_set_faults(weir_sim *sim, unsigned faults)
{
    if (sim->stopped)
        return;
    if (sim->faults && !faults)
        sim_trace(sim, NULL, "no more faults");
    sim->faults = faults & SIM_KNOWN_FAULTS;
    if (!sim->faults)
        sim_event_at(sim, &sim->next_fault, NEVER);
    LIST_FOR_EACH (node, &sim->partitions) {
        struct partition *partition = CONTAINER_OF(node, struct partition, link);
        unsigned kind = partition->is_one_way ? WEIR_SIM_ONE_WAY_PARTITIONS : WEIR_SIM_PARTITIONS;
        if (!(faults & kind) && sim_event_due_ns(sim, &partition->healing) != NEVER)
            heal(&partition->healing);
    }
    for (size_t i = 0; i < sim->host_count; i++) {
        if (!(faults & WEIR_SIM_STALLS))
            end_stalls(sim->hosts[i]);
        if (!(faults & WEIR_SIM_LONG_TURNS))
            end_long_turns(sim->hosts[i]);
        if (!(faults & WEIR_SIM_FREEZES) && sim->hosts[i]->frozen_by_chance)
            sim_host_freeze(sim->hosts[i], 0);
        if (!(faults & WEIR_SIM_CRASHES) && sim_event_due_ns(sim, &sim->hosts[i]->recovery) != NEVER)
            weir_sim_restart(sim->hosts[i]);
    }
}
