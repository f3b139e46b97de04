/* outbox.h: the packets that a session has yet to send, or to hear the answer to. Its session's lock guards
 * it. */
#ifndef MQTT_OUTBOX_H
#define MQTT_OUTBOX_H

#include <weir/loop/loop.h>
#include <weir/mqtt/session.h>

struct entry;

/* All zero is an empty queue. */
struct entries {
    struct entry *first, *last;
};

struct outbox {
    struct entries in_flight; /* sent on this connection, in the order in which to send them again */
    struct entries waiting;   /* first those that were in flight on an earlier connection, which have an id */
    size_t bytes;
    size_t urgent;               /* how many of `waiting` may overtake a PUBLISH that flow control holds up */
    uint16_t messages, requests; /* how many of each are in flight */
    uint16_t last_id;
};

/* How many of each may be in flight. */
struct quota {
    uint16_t messages, requests;
};

/* Calls that end packets put them in `ended`, so that their callbacks can run once the lock is free. */

/* `loop` is the calling one, or NULL. */
int outbox_add(struct outbox *outbox, const weir_loop *loop, const weir_mqtt_packet *packet,
               weir_mqtt_done *done, void *arg);

/* Writes what the quota allows: while the channel is writable, or regardless of that if it is `closing`. */
void outbox_send(struct outbox *outbox, weir_ctx *ctx, struct quota quota, bool closing,
                 struct entries *ended);

/* Takes an acknowledgement, and writes the PUBREL that it may call for. */
int outbox_take_answer(struct outbox *outbox, weir_ctx *ctx, const weir_mqtt_packet *answer,
                       struct entries *ended);

/* Readies it for a new connection, whose peer may or may not remember what was in flight. */
void outbox_rewind(struct outbox *outbox, bool is_remembered, struct entries *ended);

void outbox_cancel(struct outbox *outbox, struct entries *ended);

/* Runs the callbacks, and frees the entries. `answer` may be NULL. Says whether there was a callback. */
bool entries_finish(struct entries *ended, const weir_mqtt_packet *answer);

/* Whether an acknowledgement refuses its packet, or any of that packet's filters. */
bool answer_refuses(const weir_mqtt_packet *answer);

#endif
