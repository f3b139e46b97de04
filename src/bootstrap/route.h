/* route.h: a client's options, checked and copied: where to connect, how, and on which loop. */
#ifndef BOOTSTRAP_ROUTE_H
#define BOOTSTRAP_ROUTE_H

#include <weir/bootstrap/client.h>

struct route {
    weir_endpoint endpoint;
    weir_address local; /* empty for any */
    weir_socket_options socket;
    weir_resolver resolver;
    struct channel_settings *channel;
    weir_loop *loop;
    const weir_handler *handler;
    weir_setup *setup;
    weir_connected *done;
    void *arg;
    uint64_t timeout_ms, race_delay_ms;
};

/* Any thread. A route that was made must be destroyed. */
int route_init(struct route *route, const weir_client_options *options, weir_error *error);
void route_destroy(struct route *route);

static inline bool route_has_name(const struct route *route)
{
    return route->endpoint.address.len == 0;
}

/* Puts "connect to <endpoint>" before the message, with the address that was tried unless that is NULL. */
void route_blame(const struct route *route, const weir_address *tried, weir_error *error);

/* Fills `error` with "connect to <endpoint>: <weir_strerror(code)>", and returns `code`. */
int route_error(const struct route *route, int code, weir_error *error);

/* Calls the user's `done`, or logs the failure that nobody would hear of. */
void route_report(const struct route *route, weir_channel *channel, const weir_error *error);

#endif
