/* target.c: checks a client's options, and words its errors. */
#include "bootstrap/target.h"

#include "channel/settings.h"

#include <stdio.h>
#include <weir/base/log.h>

enum { DEFAULT_TIMEOUT_MS = 30000, DEFAULT_RACE_DELAY_MS = 250 /* RFC 8305, section 8 */ };

static int read_addresses(struct target *target, const weir_client_options *options, weir_error *error)
{
    if (!options->address)
        return weir_error_set(error, WEIR_EINVAL, "the client has no address");
    int err = weir_endpoint_parse(options->address, &target->endpoint, error);
    if (!err && options->local_address)
        err = weir_address_parse(options->local_address, &target->local, error);
    if (err)
        return err;

    const weir_address *peer = &target->endpoint.address;
    bool to_unix = peer->len && peer->as.any.sa_family == AF_UNIX;
    if (!to_unix && target->endpoint.port == 0)
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\": the port is 0", options->address);
    int family = target->local.as.any.sa_family;
    if (target->local.len && (peer->len ? peer->as.any.sa_family != family : family == AF_UNIX))
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\" from \"%s\": their families differ",
                              options->address, options->local_address);
    return 0;
}

int target_init(struct target *target, const weir_client_options *given, weir_error *error)
{
    weir_client_options options;
    *target = (struct target){0};
    if (weir_options_copy(&options, sizeof options, given) ||
        weir_options_copy(&target->socket, sizeof target->socket, options.socket) ||
        weir_options_copy(&target->resolver, sizeof target->resolver, options.resolver))
        return weir_error_set(error, WEIR_EINVAL, "the client's options were not made by their macros");
    int err = read_addresses(target, &options, error);
    if (err)
        return err;
    target->loop = options.loop    ? options.loop
                   : options.group ? weir_group_next(options.group)
                                   : weir_loop_current();
    if (!target->loop)
        return weir_error_set(error, WEIR_EINVAL, "connect to \"%s\": the client has no loop or group",
                              options.address);
    if (!target->resolver.resolve)
        target->resolver = WEIR_RESOLVER(.resolve = weir_system_resolve);
    target->handler = options.handler;
    target->setup = options.setup;
    target->done = options.done;
    target->arg = options.arg;
    target->timeout_ms = options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS;
    target->race_delay_ms = options.race_delay_ms ? options.race_delay_ms : DEFAULT_RACE_DELAY_MS;
    return channel_settings_new(options.channel, false, &target->channel, error);
}

void target_destroy(struct target *target)
{
    channel_settings_release(target->channel);
    target->channel = NULL;
}

void target_blame(const struct target *target, const weir_address *tried, weir_error *error)
{
    const weir_endpoint *to = &target->endpoint;
    if (!target_has_name(target))
        weir_error_prefix(error, "connect to %s", weir_address_text(&to->address).text);
    else if (tried)
        weir_error_prefix(error, "connect to %s:%u (%s)", to->host, to->port, weir_address_text(tried).text);
    else
        weir_error_prefix(error, "connect to %s:%u", to->host, to->port);
}

int target_error(const struct target *target, int code, weir_error *error)
{
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", weir_strerror(code));
        target_blame(target, NULL, error);
    }
    return code;
}

void target_report(const struct target *target, weir_channel *channel, const weir_error *error)
{
    if (target->done)
        target->done(channel, error, target->arg);
    else if (error && error->code != WEIR_ECANCELED)
        weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
}
