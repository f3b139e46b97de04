/* dial.h: one try at a channel, from the name to the end of its handshakes, under one deadline.
 * Everything here is for the target's loop. */
#ifndef BOOTSTRAP_DIAL_H
#define BOOTSTRAP_DIAL_H

#include "bootstrap/target.h"
#include "loop/loop.h"

struct dial;

/* The owner may free the dial, or start it again, in the last event that it gets. */
struct dial_events {
    void (*connected)(struct dial *dial, weir_channel *channel);
    /* In place of `connected`. A channel that was made has gone by now. */
    void (*failed)(struct dial *dial, const weir_error *error);
    /* Optional: follows `connected`, when the channel has closed and its handlers are removed. */
    void (*gone)(struct dial *dial);
};

/* Lives inside its owner, which sets the first four. */
struct dial {
    const struct dial_events *events;
    const struct target *target;
    const atomic_bool *cancelled; /* optional: a cancellation that may not have reached dial_cancel yet */
    bool keeps_channel;           /* the owner goes on using it, so it outlasts a drain */

    enum { DIAL_IDLE, DIAL_RACING, DIAL_HANDSHAKING, DIAL_FAILING, DIAL_CONNECTED } state;
    bool awaits_ready;
    weir_timer deadline;
    struct drain_hook stop;
    struct race *race;
    weir_channel *channel; /* until it has gone */
    weir_address peer;
    weir_error failure;
};

/* No event comes inside this call, or after its error, which is WEIR_ECANCELED if the loop is CLOSING. */
int dial_start(struct dial *dial, weir_error *error);

/* Makes a dial that has yet to connect fail, perhaps inside this call. */
void dial_cancel(struct dial *dial);

/* The dial that made `channel`, if it has these events. */
struct dial *dial_of(weir_channel *channel, const struct dial_events *events);

#endif
