/* remnants.c: the closing and draining states of RFC 9000, 10.2, at a small part of a connection's memory. */
#include "quic/server.h"

#include <weir/base/memory.h>

enum { LIFE_MS = 3000, MOST_REMNANTS = 4096 };

struct remnant {
    STAILQ_ENTRY(remnant) link;
    struct route *routes;
    uint64_t end_ms;
    size_t packets_heard, len;
    uint8_t farewell[];
};

static void drop_oldest(struct endpoint *endpoint)
{
    struct remnant *remnant = STAILQ_FIRST(&endpoint->remnants);
    STAILQ_REMOVE_HEAD(&endpoint->remnants, link);
    endpoint->remnant_count--;
    while (remnant->routes)
        quic_routes_remove(&endpoint->routes, &remnant->routes);
    weir_free(remnant);
}

void quic_remnants_add(struct endpoint *endpoint, struct connection *connection, weir_bytes farewell)
{
    /* One that was dropped without a word must not keep a client's next try from being heard. */
    bool is_wanted = endpoint->ctx && (farewell.len || connection->was_established);
    struct remnant *remnant = is_wanted ? weir_malloc(sizeof *remnant + farewell.len) : NULL;
    if (!remnant) {
        while (connection->routes)
            quic_routes_remove(&endpoint->routes, &connection->routes);
        return;
    }
    *remnant = (struct remnant){.routes = connection->routes,
                                .end_ms = weir_loop_now_ms(endpoint->loop) + LIFE_MS,
                                .len = farewell.len};
    if (farewell.len)
        memcpy(remnant->farewell, farewell.data, farewell.len);
    connection->routes = NULL;
    for (struct route *route = remnant->routes; route; route = route->next_of_holder) {
        route->connection = NULL;
        route->remnant = remnant;
    }
    if (endpoint->remnant_count == MOST_REMNANTS)
        drop_oldest(endpoint);
    if (!endpoint->remnant_count++ && !endpoint->is_draining)
        weir_ctx_start_timer(endpoint->ctx, LIFE_MS);
    STAILQ_INSERT_TAIL(&endpoint->remnants, remnant, link);
}

/* It answers the 1st, 2nd, 4th, ... packet, and never with over three times as much, as the sender's address
 * may be forged. */
void quic_remnants_answer(struct endpoint *endpoint, struct remnant *remnant, const struct arrival *arrival)
{
    if (!remnant->len || remnant->len > 3 * arrival->packet.len)
        return;
    size_t heard = ++remnant->packets_heard;
    if ((heard & (heard - 1)) == 0)
        quic_endpoint_answer(endpoint, arrival, weir_bytes_of(remnant->farewell, remnant->len));
}

uint64_t quic_remnants_expire(struct endpoint *endpoint, uint64_t now_ms)
{
    for (struct remnant *oldest; (oldest = STAILQ_FIRST(&endpoint->remnants)); drop_oldest(endpoint))
        if (oldest->end_ms > now_ms)
            return oldest->end_ms - now_ms;
    return WEIR_UNLIMITED;
}
