/* server_waits.c: how long an HTTP/1 server waits for its client. Timeouts and a drain share one timer. */
#include "http/h1/server.h"

#include <weir/channel/drain.h>

enum {
    /* A client that was answered less than this long ago may be sending its next request, which a close would
     * lose. So a drain waits for that request, and answers it with `Connection: close`. */
    BUSY_MS = 500,
    SHORTEST_REQUEST_BYTES = sizeof "A / HTTP/1.0\n\n" - 1
};

/* The last response did not say `Connection: close`, so its client gets a moment, if the drain has one. */
COLD int h1_server_rest_while_draining(weir_ctx *ctx, struct server *server)
{
    if (server->draining == DRAIN_LET_GO || !weir_channel_drain_ms(weir_ctx_channel(ctx)))
        return h1_server_stop(ctx, server);
    weir_ctx_start_timer(ctx, 0);
    return 0;
}

/* In a drain, a response is the last unless a request that came before the drain may be waiting behind it. */
COLD void h1_server_answer_while_draining(weir_ctx *ctx, struct server *server)
{
    if (server->early_requests && weir_channel_unread_bytes(weir_ctx_channel(ctx)))
        server->early_requests--;
    else
        server->exchange.last = true;
    weir_ctx_start_timer(ctx, 0);
}

static void share_drain(weir_ctx *ctx, struct server *server, enum draining state)
{
    server->draining = (uint8_t)state;
    weir_ctx_hold_drain(ctx, state != DRAIN_LET_GO);
    weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL));
}

/* Returns when to look again. */
static COLD uint64_t check_drain(weir_ctx *ctx, struct server *server)
{
    /* A response of no stated length may never end unless it is asked to. */
    bool is_open_ended =
        server->sender.mode == HTTP_SEND_CHUNKED || server->sender.mode == HTTP_SEND_UNTIL_CLOSE;
    if (server->answering == ANSWER_BEGUN && is_open_ended && !server->exchange.told_to_drain) {
        server->exchange.told_to_drain = true;
        share_drain(ctx, server, DRAIN_SHARED);
    }
    if (server->reading != READ_IDLE)
        return WEIR_UNLIMITED;
    uint64_t quiet_ms = weir_loop_now_ms(weir_ctx_loop(ctx)) - server->since_ms;
    uint64_t busy_ms = MIN((uint64_t)BUSY_MS, weir_channel_drain_ms(weir_ctx_channel(ctx)) / 2);
    if (quiet_ms < busy_ms)
        return busy_ms - quiet_ms;
    if (server->draining == DRAIN_KEPT)
        share_drain(ctx, server, DRAIN_LET_GO);
    else if (server->draining == DRAIN_SHARED)
        h1_server_stop(ctx, server);
    return WEIR_UNLIMITED;
}

/* Returns when to look again, or 0 if the client seems to have gone. A close would have been answered with a
 * reset, so only a client that is still there takes delivery. */
static COLD uint64_t check_half_close(weir_ctx *ctx, struct server *server)
{
    uint64_t now = weir_loop_now_ms(weir_ctx_loop(ctx)), limit = server->half_close_timeout_ms;
    if (now - server->since_ms < limit)
        return limit - (now - server->since_ms);
    weir_channel *channel = weir_ctx_channel(ctx);
    uint64_t before = server->delivered_bytes;
    server->delivered_bytes = weir_channel_delivered_bytes(channel);
    server->since_ms = now;
    return server->delivered_bytes != before || weir_channel_pending_bytes(channel) ? limit : 0;
}

/* Traffic only moves `since_ms`. The timer never sleeps longer than the shortest timeout, and so is in time
 * for whichever wait has begun meanwhile. */
int h1_server_check_timeouts(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    uint64_t body_ms = server->exchange.has_own_timeout ? server->own_timeout_ms : server->body_timeout_ms;
    uint64_t limit = server->reading == READ_IDLE   ? server->idle_timeout_ms
                     : server->reading == READ_HEAD ? server->head_timeout_ms
                     : server->reading == READ_BODY ? body_ms
                                                    : WEIR_UNLIMITED;
    bool held_up = weir_ctx_is_paused(ctx) || !weir_channel_is_writable(channel) ||
                   (server->reading == READ_IDLE && weir_channel_pending_bytes(channel));
    uint64_t now = weir_loop_now_ms(weir_ctx_loop(ctx));
    if (held_up)
        server->since_ms = now;
    /* A whole exchange may yet follow within this millisecond, so a wait that young is not begun. */
    uint64_t left = server->reading == READ_IDLE && now != server->since_ms
                        ? weir_peer_wait_check(&server->idleness, channel, server->since_ms, limit)
                    : limit == WEIR_UNLIMITED ? limit
                                              : limit - MIN(now - server->since_ms, limit);
    if (!left)
        return server->reading == READ_IDLE ? h1_server_stop(ctx, server)
                                            : h1_server_refuse(ctx, server, HTTP_TOO_SLOW);
    uint64_t shortest = MIN(server->idle_timeout_ms / WEIR_PEER_WAIT_SAMPLES + 1,
                            MIN(server->head_timeout_ms, server->body_timeout_ms));
    if (UNLIKELY(server->exchange.is_half_closed) && server->reading != READ_STOPPED &&
        !(left = check_half_close(ctx, server)))
        return h1_server_give_up_client(ctx);
    if (UNLIKELY(server->draining)) {
        uint64_t drain_ms = check_drain(ctx, server);
        left = MIN(left, drain_ms);
    }
    weir_ctx_start_timer(ctx, MIN(shortest, left));
    return 0;
}

int h1_server_hear_drain(weir_ctx *ctx, weir_msg msg)
{
    struct server *server = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    if (msg.type != &weir_drain_event || server->reading == READ_STOPPED)
        return weir_ctx_fire_event(ctx, msg);
    server->draining = DRAIN_KEPT;
    weir_ctx_hold_drain(ctx, true);
    size_t early_bytes = weir_channel_drain_ms(channel) ? weir_channel_unread_bytes(channel) : 0;
    server->early_requests = (uint32_t)MIN(early_bytes / SHORTEST_REQUEST_BYTES, UINT32_MAX);
    /* A client whose handshake is under way is about to ask for something. */
    if (!server->is_active)
        begin_wait(ctx, server, READ_IDLE);
    return h1_server_check_timeouts(ctx);
}
