/* route.c: checks a client's options, and words its errors. */
#include "bootstrap/route.h"

#include "channel/settings.h"

#include <stdio.h>
#include <weir/base/log.h>

enum { DEFAULT_TIMEOUT_MS = 30000, DEFAULT_RACE_DELAY_MS = 250 /* RFC 8305, section 8 */ };

static int read_addresses(struct route *route, const weir_client_options *options, weir_error *error)
{
    if (!options->address)
        return weir_error_set(error, WEIR_EINVAL, "the client has no address");
    int err = weir_endpoint_parse(options->address, &route->endpoint, error);
    if (!err && options->local_address)
        err = weir_address_parse(options->local_address, &route->local, error);
    if (err)
        return err;

    const weir_address *peer = &route->endpoint.address;
    bool to_unix = peer->len && peer->as.any.sa_family == AF_UNIX;
    if (!to_unix && route->endpoint.port == 0)
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\": the port is 0", options->address);
    int family = route->local.as.any.sa_family;
    if (route->local.len && (peer->len ? peer->as.any.sa_family != family : family == AF_UNIX))
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\" from \"%s\": their families differ",
                              options->address, options->local_address);
    return 0;
}

int route_init(struct route *route, const weir_client_options *given, weir_error *error)
{
    weir_client_options options;
    *route = (struct route){0};
    if (weir_options_copy(&options, sizeof options, given) ||
        weir_options_copy(&route->socket, sizeof route->socket, options.socket) ||
        weir_options_copy(&route->resolver, sizeof route->resolver, options.resolver))
        return weir_error_set(error, WEIR_EINVAL, "the client's options were not made by their macros");
    int err = read_addresses(route, &options, error);
    if (err)
        return err;
    route->loop = options.loop    ? options.loop
                  : options.group ? weir_group_next(options.group)
                                  : weir_loop_current();
    if (!route->loop)
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\": the client has no loop or group",
                              options.address);
    if (!route->resolver.resolve)
        route->resolver = WEIR_RESOLVER(.resolve = weir_system_resolve);
    route->handler = options.handler;
    route->setup = options.setup;
    route->done = options.done;
    route->arg = options.arg;
    route->timeout_ms = options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS;
    route->race_delay_ms = options.race_delay_ms ? options.race_delay_ms : DEFAULT_RACE_DELAY_MS;
    return channel_settings_new(options.channel, false, &route->channel, error);
}

void route_destroy(struct route *route)
{
    channel_settings_release(route->channel);
    route->channel = NULL;
}

void route_blame(const struct route *route, const weir_address *tried, weir_error *error)
{
    const weir_endpoint *to = &route->endpoint;
    if (!route_has_name(route))
        weir_error_prefix(error, "connect to %s", weir_address_text(&to->address).text);
    else if (tried)
        weir_error_prefix(error, "connect to %s:%u (%s)", to->host, to->port, weir_address_text(tried).text);
    else
        weir_error_prefix(error, "connect to %s:%u", to->host, to->port);
}

int route_error(const struct route *route, int code, weir_error *error)
{
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", weir_strerror(code));
        route_blame(route, NULL, error);
    }
    return code;
}

void route_report(const struct route *route, weir_channel *channel, const weir_error *error)
{
    if (route->done)
        route->done(channel, error, route->arg);
    else if (error && error->code != WEIR_ECANCELED)
        weir_log(WEIR_LOG_WARNING, "%s", error->message);
}
