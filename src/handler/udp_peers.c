/* udp_peers.c: a child channel for each address that a UDP channel hears from.
 * Senders can forge any address, so they are kept in a balanced tree, which no choice of them makes slow. */
#include "support/util.h"

#include <search.h>
#include <weir/base/log.h>
#include <weir/bootstrap/udp.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/handler/udp_peers.h>

enum { DEFAULT_IDLE_MS = 60000, DEFAULT_MAX_PEERS = 10000, DEFAULT_MAX_WAITING_BYTES = 64 << 10 };

struct link {
    struct link *next, **from; /* `from` is NULL unless it is in a list */
};

/* The state of a child's carrier. */
struct peer {
    weir_address address; /* first, since the tree compares these */
    weir_address local;   /* what it asked last; empty if the socket has one address */
    struct peers *peers;  /* NULL once it is no longer listed */
    weir_ctx *carrier;
    struct link in_all, in_blocked;
    weir_msg_queue waiting;
    uint64_t heard_ms, idle_timeout_ms;
    bool has_closed;
};

struct peers {
    weir_udp_peers_options options;
    weir_ctx *ctx;
    void *tree;
    struct link *all, *blocked;
    size_t count;
    struct peer *in_burst; /* it is owed `read_complete` */
    bool is_draining;
};

static void link_first(struct link **list, struct link *link)
{
    *link = (struct link){*list, list};
    if (link->next)
        link->next->from = &link->next;
    *list = link;
}

static void link_remove(struct link *link)
{
    *link->from = link->next;
    if (link->next)
        link->next->from = link->from;
    link->from = NULL;
}

static int compare(const void *left, const void *right)
{
    const weir_address *a = left, *b = right;
    return a->len != b->len ? (int)a->len - (int)b->len : memcmp(&a->as, &b->as, a->len);
}

static weir_channel *channel_of(const struct peer *peer)
{
    return weir_ctx_channel(peer->carrier);
}

static void unblock(struct peer *peer)
{
    if (!peer->in_blocked.from)
        return;
    link_remove(&peer->in_blocked);
    weir_ctx_set_held(peer->carrier, 0);
}

/* A child */

/* The socket has one queue, so a child that finds it full waits until it has room again. */
static int send_to(struct peer *peer, weir_bytes bytes)
{
    weir_ctx *parent = peer->peers->ctx;
    weir_datagram datagram = {bytes, &peer->address, peer->local.len ? &peer->local : NULL};
    int err = weir_ctx_write(parent, weir_msg_of_datagram(&datagram));
    if (!err && peer->peers && !peer->in_blocked.from &&
        !weir_channel_is_writable(weir_ctx_channel(parent))) {
        link_first(&peer->peers->blocked, &peer->in_blocked);
        weir_ctx_set_held(peer->carrier, weir_channel_pending_bytes(weir_ctx_channel(parent)));
    }
    return err;
}

static int peer_write(weir_ctx *carrier, weir_msg msg)
{
    struct peer *peer = weir_ctx_state(carrier);
    const weir_bytes *parts;
    size_t count;
    if (!peer->peers)
        return WEIR_ECLOSED;
    if (msg.type == &weir_marker_type)
        return weir_ctx_write(peer->peers->ctx, msg);
    if (!weir_msg_parts(msg, &parts, &count))
        return weir_ctx_fail(carrier, WEIR_ETYPE, "send a message that is not bytes to a UDP peer");
    if (count == 1)
        return send_to(peer, parts[0]);
    weir_buf whole = weir_buf_in(weir_ctx_pool(carrier));
    int err = 0;
    for (size_t i = 0; i < count && !err; i++)
        err = weir_buf_append_bytes(&whole, &parts[i]);
    if (!err)
        err = send_to(peer, whole.bytes);
    weir_buf_release(&whole);
    return err;
}

static int peer_shutdown(weir_ctx *carrier)
{
    return weir_ctx_fail(carrier, WEIR_ENOTSUP, "shut down the channel of a UDP peer");
}

/* The address may open a new channel at once, even later in this burst. */
static int peer_close(weir_ctx *carrier)
{
    ((struct peer *)weir_ctx_state(carrier))->has_closed = true;
    return weir_ctx_close(carrier);
}

static int peer_resume(weir_ctx *carrier)
{
    struct peer *peer = weir_ctx_state(carrier);
    for (weir_msg kept; !weir_ctx_is_paused(carrier) && weir_msg_queue_pop(&peer->waiting, &kept);) {
        weir_ctx_fire_read(carrier, kept);
        weir_msg_release(&kept);
    }
    return 0;
}

static int peer_check_idle(weir_ctx *carrier)
{
    const struct peer *peer = weir_ctx_state(carrier);
    uint64_t idle_ms = weir_loop_now_ms(weir_ctx_loop(carrier)) - peer->heard_ms;
    if (idle_ms >= peer->idle_timeout_ms)
        weir_channel_abort(channel_of(peer), WEIR_ETIMEDOUT);
    else
        weir_ctx_start_timer(carrier, peer->idle_timeout_ms - idle_ms);
    return 0;
}

static void unlist(struct peer *peer)
{
    struct peers *peers = peer->peers;
    unblock(peer);
    tdelete(peer, &peers->tree, compare);
    link_remove(&peer->in_all);
    peers->count--;
    if (peers->in_burst == peer)
        peers->in_burst = NULL;
    peer->peers = NULL;
}

static void peer_removed(weir_ctx *carrier)
{
    struct peer *peer = weir_ctx_state(carrier);
    struct peers *peers = peer->peers;
    weir_msg_queue_clear(&peer->waiting);
    if (!peers)
        return;
    unlist(peer);
    if (peers->is_draining && !peers->count)
        weir_ctx_start_timer(peers->ctx, 0);
}

static int open_peer(struct peers *peers, const weir_datagram *first, struct peer **opened)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "udp peer", .state_size = sizeof(struct peer), .resume = peer_resume,
                     .timer = peer_check_idle, .removed = peer_removed, .write = peer_write,
                     .shutdown = peer_shutdown, .close = peer_close);
    weir_ctx *carrier;
    int err = weir_channel_open(weir_ctx_loop(peers->ctx),
                                &WEIR_CARRIER(.handler = &handler, .parent = weir_ctx_channel(peers->ctx)),
                                &carrier, NULL);
    if (err)
        return err;
    struct peer *peer = weir_ctx_state(carrier);
    peer->address = *first->peer;
    peer->carrier = carrier;
    if (first->local && !weir_channel_local_address(channel_of(peer), &peer->local)) {
        uint16_t port = weir_address_port(&peer->local);
        peer->local = *first->local;
        weir_address_set_port(&peer->local, port);
    }
    if (weir_channel_set_addresses(channel_of(peer), &peer->local, &peer->address) ||
        !tsearch(peer, &peers->tree, compare)) {
        weir_channel_abort(channel_of(peer), WEIR_ENOMEM);
        return WEIR_ENOMEM;
    }
    peer->peers = peers;
    peers->count++;
    link_first(&peers->all, &peer->in_all);
    peer->idle_timeout_ms = peers->options.idle_timeout_ms;
    weir_ctx_start_timer(carrier, peer->idle_timeout_ms);
    /* A failure is logged and closes the child, which then drops what it is fed. */
    weir_carrier_start(carrier, peers->options.setup, peers->options.handler, peers->options.arg, NULL);
    *opened = peer;
    return 0;
}

/* The UDP channel */

/* Leaves `*peer` NULL if it is turned away. */
static int find_peer(struct peers *peers, const weir_datagram *datagram, struct peer **peer)
{
    struct peer *const *found = tfind(datagram->peer, &peers->tree, compare);
    if (found && (!(*found)->has_closed || peers->is_draining)) {
        *peer = *found;
        return 0;
    }
    if (peers->is_draining)
        return 0;
    if (found)
        unlist(*found);
    if (peers->count < peers->options.max_peers)
        return open_peer(peers, datagram, peer);
    weir_log_limited(WEIR_LOG_WARNING, "a UDP channel has max_peers (%zu), and drops a datagram from %s",
                     peers->count, weir_address_text(datagram->peer).text);
    return 0;
}

static int end_burst(weir_ctx *ctx)
{
    struct peers *peers = weir_ctx_state(ctx);
    struct peer *peer = peers->in_burst;
    peers->in_burst = NULL;
    return peer ? weir_ctx_fire_read_complete(peer->carrier) : 0;
}

static int deliver(struct peers *peers, const weir_datagram *datagram)
{
    struct peer *peer = NULL;
    if (datagram->truncated || !datagram->peer || !datagram->peer->len)
        return 0;
    int err = find_peer(peers, datagram, &peer);
    if (!peer)
        return err;
    peer->heard_ms = weir_loop_now_ms(weir_ctx_loop(peers->ctx));
    if (datagram->local)
        peer->local = *datagram->local;
    if (peers->in_burst != peer)
        end_burst(peers->ctx);
    weir_msg msg = weir_msg_of_bytes(&datagram->bytes);
    if (peer->waiting.count || weir_ctx_is_paused(peer->carrier)) {
        size_t waiting = peer->waiting.size_bytes + weir_msg_queue_overhead_bytes(&peer->waiting);
        return waiting < peers->options.max_waiting_bytes ? weir_msg_queue_push(&peer->waiting, msg) : 0;
    }
    peers->in_burst = peer;
    return weir_carrier_feed(peer->carrier, msg);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct peers *peers = weir_ctx_state(ctx);
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    if (!batch)
        return weir_msg_datagram(msg) ? deliver(peers, msg.value) : weir_ctx_fire_read(ctx, msg);
    weir_datagram datagram = {.peer = batch->peer, .local = batch->local, .truncated = batch->truncated};
    weir_bytes rest = batch->bytes;
    int err;
    do {
        datagram.bytes = weir_bytes_take(&rest, batch->segment_bytes ? batch->segment_bytes : rest.len);
        err = deliver(peers, &datagram);
    } while (!err && rest.len);
    return err;
}

static int on_writability(weir_ctx *ctx)
{
    struct peers *peers = weir_ctx_state(ctx);
    while (peers->blocked && weir_channel_is_writable(weir_ctx_channel(ctx)))
        unblock(CONTAINER_OF(peers->blocked, struct peer, in_blocked));
    return 0;
}

/* The timer's hook. The socket stays open until the last child has finished. */
static int pass_drain_on(weir_ctx *ctx)
{
    return weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL));
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct peers *peers = weir_ctx_state(ctx);
    if (event.type != &weir_drain_event || !peers->count) {
        peers->is_draining |= event.type == &weir_drain_event;
        return weir_ctx_fire_event(ctx, event);
    }
    peers->is_draining = true;
    for (struct link *link = peers->all; link; link = link->next)
        weir_channel_fire_event(channel_of(CONTAINER_OF(link, struct peer, in_all)), event);
    return 0;
}

static int on_added(weir_ctx *ctx)
{
    struct peers *peers = weir_ctx_state(ctx);
    weir_udp_peers_options *options = &peers->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    if (!options->handler && !options->setup)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "UDP peers need `handler` or `setup`");
    if (!weir_loop_is_current(weir_ctx_loop(ctx)))
        return weir_ctx_fail(ctx, WEIR_ETHREAD, "run weir_udp_peers on an executor");
    options->idle_timeout_ms = options->idle_timeout_ms ? options->idle_timeout_ms : DEFAULT_IDLE_MS;
    options->max_peers = options->max_peers ? options->max_peers : DEFAULT_MAX_PEERS;
    options->max_waiting_bytes =
        options->max_waiting_bytes ? options->max_waiting_bytes : DEFAULT_MAX_WAITING_BYTES;
    peers->ctx = ctx;
    weir_channel_multiplex(weir_ctx_channel(ctx));
    return 0;
}

static void on_removed(weir_ctx *ctx)
{
    struct peers *peers = weir_ctx_state(ctx);
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    while (peers->all) {
        struct peer *peer = CONTAINER_OF(peers->all, struct peer, in_all);
        weir_channel_abort(channel_of(peer), reason ? reason : WEIR_ECLOSED);
        unlist(peer);
    }
}

weir_stage weir_udp_peers(const weir_udp_peers_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "udp peers", .state_size = sizeof(struct peers), .added = on_added,
                     .read_complete = end_burst, .writability = on_writability, .timer = pass_drain_on,
                     .removed = on_removed, .read = on_read, .event = on_event);
    return weir_stage_of(&handler, options);
}
