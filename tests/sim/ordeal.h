/* ordeal.h: a trial in which both ends of each connection to the front host keep count, whatever the
 * protocol.
 *
 *     client --- valve ====== front (--- server, if the front is a proxy)
 *
 * The valve is a host that passes bytes on as a slow, deaf or clinging peer would. Toward the front it wraps
 * them in frames, so that it can send an empty one as a heartbeat at any time. The witness, at the head of
 * the front's pipeline, unwraps them. No fault loses a byte here, so nothing excuses a loss. */
#ifndef TESTS_SIM_ORDEAL_H
#define TESTS_SIM_ORDEAL_H

#include "sim/trial.h"

enum {
    ORDEAL_WIRES = 32,
    ORDEAL_DELAY_MS = 20,
    ORDEAL_BEAT_MS = 100,
    ORDEAL_READ_TIMEOUT_MS = 500,
    ORDEAL_LINGER_MS = 1000,
    VALVE_SIP_BYTES = 200, /* at least, for each beat */
    VALVE_WINDOW_BYTES = 256,
    VALVE_HOLDS_BYTES = 8000 /* at most, that it has acknowledged and not yet counted */
};

/* One connection from the valve to the front. */
struct wire {
    struct ordeal *ordeal;
    uint16_t port;

    weir_ctx *upstream;    /* the valve's end, while it is there */
    weir_channel *client;  /* retained by the valve */
    uint64_t acknowledged; /* of the valve's bytes, at its last beat */
    size_t got, got_at_beat;
    size_t passed_since_beat; /* of the client's bytes */
    uint64_t last_got_ms;
    bool got_end, is_shut;

    weir_ctx *witness; /* while it is there */
    size_t heard, said;
    uint64_t owed;  /* bytes that had arrived when a drain began */
    size_t unheard; /* bytes on their way when the front ended its output, if it was the first to */
    bool ended_output, is_gone;
    unsigned ticks;
    uint64_t gone_ms;
    int reason;
};

struct ordeal {
    struct trial trial; /* first, so that a handler's trial is its ordeal */
    struct front front;
    struct wire wires[ORDEAL_WIRES];
    size_t wire_count;
    uint64_t patience_ms;

    /* The valve */
    weir_server *valve, *database;
    weir_timer *beat;
    weir_channel *pulse; /* sends the heartbeat to a front that takes datagrams; retained */
    char front_address[64];
    bool is_slow, is_slow_to_client, beats; /* slow to read the front's bytes, or the client's */
    bool clings;                            /* it never answers a close with its own */
    bool is_deaf;                           /* it reads nothing from the front */
    bool is_mute;                           /* it sends nothing to the front */
    bool discards;                          /* it passes nothing on to the client */

    /* The witness */
    unsigned long_turns_left;
    uint64_t held_up_until_ms;
    bool pauses, runs_errands;
    weir_executor *executor;
};

/* For a scenario's timeouts that wait for a peer, such as idleness and pings. 0 leaves the defaults. */
static inline uint64_t ordeal_patience_ms(const struct trial *trial)
{
    return trial->front ? ((const struct ordeal *)trial)->patience_ms : 0;
}

/* QUIC goes round the valve. A narrow link makes it crawl, and its packets stand in for the heartbeat. This
 * is how long its server waits for more of a request, or 0 for the default. */
static inline uint64_t ordeal_quic_read_timeout_ms(const struct trial *trial)
{
    return trial->front && ((const struct ordeal *)trial)->beats ? 8 * ORDEAL_READ_TIMEOUT_MS : 0;
}

/* valve.c. Also listens on port 7, as a database that says nothing. */
void valve_add(struct ordeal *ordeal);

/* witness.c */
struct wire *ordeal_wire(struct ordeal *ordeal, uint16_t port);
int witness_set_up(weir_channel *channel, void *ordeal);
/* For a front that is one UDP channel. Only heartbeats go there from the valve, so it counts nothing. */
int witness_set_up_datagrams(weir_channel *channel, void *ordeal);
/* For a QUIC connection, in any trial. It counts nothing either. */
int witness_set_up_quic(weir_channel *connection, struct trial *trial);
/* May take longer than the read timeout, and is apt to right after the last time. */
void witness_dawdle(struct ordeal *ordeal);
size_t witness_count(const struct ordeal *ordeal); /* of those that are there */

/* errand.c. Uses all that accepted work may need, and then fires the drain event on from the witness. */
void errand_begin(struct wire *wire);

#define ORDEAL_CHECK(ordeal, ...) trial_check(&(ordeal)->trial, __VA_ARGS__)

#endif
