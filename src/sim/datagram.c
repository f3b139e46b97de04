/* datagram.c: UDP. Each datagram on its way is an event of its own. */
#include "sim/socket.h"

#include <string.h>
#include <weir/base/memory.h>

enum { MAX_DATAGRAM_BYTES = 65507, OVERHEAD_BYTES = 256, LONGEST_DETOUR_MS = 1000 };

static bool misbehaves(const struct sim_datagram *datagram)
{
    weir_sim *sim = datagram->from->sim;
    return (sim->faults & WEIR_SIM_BAD_DATAGRAMS) && datagram->source.as.any.sa_family != AF_UNIX &&
           sim_one_in(sim, sim->weather.datagram_odds);
}

bool sim_address_is_broadcast(const weir_address *address)
{
    return address->as.any.sa_family == AF_INET && address->as.ipv4.sin_addr.s_addr == INADDR_BROADCAST;
}

static void land(struct sim_datagram *datagram)
{
    sim_event_destroy(datagram->from->sim, &datagram->arrival);
    list_remove(&datagram->link);
}

/* Only a connected socket hears of a closed port. */
static void report_refusal(const struct sim_datagram *datagram)
{
    struct sim_socket *sender = sim_socket_find(datagram->from->sim, datagram->sender_fd);
    if (sender && sender->remote.len && !sim_address_is_broadcast(&datagram->destination)) {
        sender->error = -ECONNREFUSED;
        sim_io_notify(sender);
    }
}

static struct sim_socket *find_receiver(struct sim_datagram *datagram)
{
    if (!sim_can_reach(datagram->from, datagram->to) || !sim_path_enter(datagram))
        return NULL;
    struct sim_socket *socket = sim_socket_receiving(datagram);
    if (!socket) {
        report_refusal(datagram);
        return NULL;
    }
    if (socket->inbox_size < socket->inbox_limit)
        return socket;
    SOCKET_TRACE(socket, "has no room for %zu bytes", datagram->len);
    return NULL;
}

static void arrive(struct sim_event *event)
{
    struct sim_datagram *datagram = CONTAINER_OF(event, struct sim_datagram, arrival);
    land(datagram);
    struct sim_socket *socket = find_receiver(datagram);
    if (!socket) {
        weir_free(datagram);
        return;
    }
    /* Its reader is told an address that a reply can come from. */
    if (sim_address_is_broadcast(&datagram->destination))
        datagram->destination = sim_address_of(datagram->to, AF_INET, 0);
    list_append(&socket->inbox, &datagram->link);
    socket->inbox_size += datagram->len + OVERHEAD_BYTES;
    sim_io_notify(socket);
}

static int launch(const struct sim_datagram *header, const void *data, uint64_t wait_ns)
{
    weir_sim *sim = header->from->sim;
    struct sim_datagram *datagram = weir_malloc(sizeof *datagram + header->len);
    if (datagram)
        *datagram = *header;
    if (!datagram || sim_event_init(sim, &datagram->arrival, arrive)) {
        weir_free(datagram);
        return WEIR_ENOMEM;
    }
    if (header->len)
        memcpy(datagram->data, data, header->len);
    list_append(&sim->datagrams, &datagram->link);
    /* With no jitter, they keep their order. */
    uint64_t delay_ns = header->from == header->to ? NS_PER_US : sim->weather.delay_ns;
    if (misbehaves(header)) {
        sim_trace_fault(sim, NULL, "the datagram is delayed");
        delay_ns += sim_between(sim, NS_PER_MS, LONGEST_DETOUR_MS * NS_PER_MS);
    }
    sim_event_at(sim, &datagram->arrival, sim->now_ns + wait_ns + delay_ns);
    return 0;
}

static int send_to_host(const struct sim_socket *sender, const struct sim_datagram *sent, const void *data)
{
    weir_sim *sim = sent->from->sim;
    struct sim_datagram changed = *sent, *header = &changed;
    uint64_t wait_ns;
    if (!sim_path_leave(sender, header, &wait_ns))
        return 0;
    if (misbehaves(header)) {
        sim_trace_fault(sim, NULL, "the datagram is lost");
        return 0;
    }
    int err = launch(header, data, wait_ns);
    if (!err && misbehaves(header) && launch(header, data, wait_ns) == 0)
        sim_trace_fault(sim, NULL, "the datagram is duplicated");
    return err;
}

static int send_from(const struct sim_socket *socket, const weir_address *local, weir_address *source)
{
    weir_address plain = sim_address_plain(local);
    if (sim_route(socket->host, &plain) != socket->host)
        return -ENETUNREACH;
    weir_address_set_port(&plain, weir_address_port(source));
    if (!sim_address_is_any(&plain))
        *source = plain;
    return 0;
}

static int send_one(struct sim_socket *socket, const struct io_datagram *datagram)
{
    weir_sim *sim = socket->host->sim;
    if (!datagram->peer && !socket->remote.len)
        return -EDESTADDRREQ;
    if (datagram->bytes.len > MAX_DATAGRAM_BYTES)
        return -EMSGSIZE;
    struct sim_datagram header = {.from = socket->host, .sender_fd = socket->fd, .len = datagram->bytes.len};
    header.traffic_class =
        datagram->traffic_class ? datagram->traffic_class : (uint8_t)socket->options.traffic_class;
    header.destination = datagram->peer ? sim_address_plain(datagram->peer) : socket->remote;
    if (sim_address_is_broadcast(&header.destination) && !socket->options.broadcast)
        return -EACCES;
    int err = sim_socket_source(socket, &header.destination, &header.source);
    if (!err && datagram->local)
        err = send_from(socket, datagram->local, &header.source);
    if (err)
        return err;
    sim_trace_bytes(socket, "sends the datagram", datagram->bytes.data, header.len);
    if (sim_address_is_broadcast(&header.destination)) {
        for (size_t i = 0; i < sim->host_count && !err; i++) {
            header.to = sim->hosts[i];
            err = send_to_host(socket, &header, datagram->bytes.data);
        }
        return err;
    }
    socket->remote_host = header.to = sim_path_route(socket->host, &header.destination);
    sim_tempt_fate(socket);
    return sim_can_reach(header.from, header.to) ? send_to_host(socket, &header, datagram->bytes.data) : 0;
}

int sim_datagram_send(struct sim_socket *socket, const struct io_datagram *datagram)
{
    struct io_datagram one = *datagram;
    weir_bytes rest = datagram->bytes;
    int err;
    do {
        one.bytes = weir_bytes_take(&rest, datagram->segment_bytes ? datagram->segment_bytes : SIZE_MAX);
        err = send_one(socket, &one);
    } while (!err && rest.len);
    return err;
}

static bool continues_run(const struct sim_socket *socket, const struct sim_datagram *run,
                          size_t segment_bytes)
{
    if (!socket->reads_runs || list_is_empty(&socket->inbox))
        return false;
    const struct sim_datagram *next = CONTAINER_OF(socket->inbox.next, struct sim_datagram, link);
    return next->len && next->len <= segment_bytes && run->len % segment_bytes == 0 &&
           run->len + next->len <= MAX_DATAGRAM_BYTES && next->traffic_class == run->traffic_class &&
           weir_address_equal(&next->source, &run->source) &&
           weir_address_equal(&next->destination, &run->destination) && !sim_one_in(socket->host->sim, 8);
}

static struct sim_datagram *read_next(struct sim_socket *socket)
{
    struct sim_datagram *datagram = sim_datagram_take(socket);
    sim_trace_bytes(socket, "reads the datagram", datagram->data, datagram->len);
    return datagram;
}

void sim_datagram_deliver(struct sim_socket *socket)
{
    struct sim_datagram *run = read_next(socket);
    const size_t segment_bytes = run->len;
    while (continues_run(socket, run, segment_bytes)) {
        struct sim_datagram *grown = weir_realloc(run, sizeof *run + run->len + segment_bytes);
        if (!grown)
            break;
        run = grown;
        struct sim_datagram *next = read_next(socket);
        memcpy(run->data + run->len, next->data, next->len);
        run->len += next->len;
        weir_free(next);
    }
    weir_address peer = sim_address_for(socket->family, &run->source);
    weir_address local = sim_address_for(socket->family, &run->destination);
    socket->io->events->received_datagram(
        socket->io, &(struct io_datagram){.bytes = weir_bytes_of(run->data, run->len),
                                          .peer = &peer,
                                          .local = sim_address_is_any(&socket->local) ? &local : NULL,
                                          .segment_bytes = (uint16_t)segment_bytes,
                                          .traffic_class = run->traffic_class});
    weir_free(run);
}

struct sim_datagram *sim_datagram_take(struct sim_socket *socket)
{
    struct sim_datagram *datagram = CONTAINER_OF(socket->inbox.next, struct sim_datagram, link);
    list_remove(&datagram->link);
    socket->inbox_size -= datagram->len + OVERHEAD_BYTES;
    return datagram;
}

void sim_datagrams_drop(weir_sim *sim)
{
    LIST_FOR_EACH (node, &sim->datagrams)
        weir_free(CONTAINER_OF(node, struct sim_datagram, link));
}
