/* target.h: a client's options, checked and copied: where to connect, how, and on which loop. */
#ifndef BOOTSTRAP_TARGET_H
#define BOOTSTRAP_TARGET_H

#include <weir/bootstrap/client.h>

struct target {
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

/* Any thread. A target that was made must be destroyed. */
int target_init(struct target *target, const weir_client_options *options, weir_error *error);
void target_destroy(struct target *target);

static inline bool target_has_name(const struct target *target)
{
    return target->endpoint.address.len == 0;
}

/* Puts "connect to <endpoint>" before the message, with the address that was tried unless that is NULL. */
void target_blame(const struct target *target, const weir_address *tried, weir_error *error);

/* Fills `error` with "connect to <endpoint>: <weir_strerror(code)>", and returns `code`. */
int target_error(const struct target *target, int code, weir_error *error);

/* Calls the user's `done`, or logs the failure that nobody would hear of. */
void target_report(const struct target *target, weir_channel *channel, const weir_error *error);

#endif
