/* session.h: what the stage asks of a session. Once `ctx` has been evicted, these calls leave the session
 * alone. */
#ifndef MQTT_SESSION_H
#define MQTT_SESSION_H

#include <weir/channel/channel.h>
#include <weir/mqtt/session.h>

/* The stage, as a session sees it. Both tasks run on its loop. */
struct holder {
    weir_ctx *ctx;
    weir_channel_task *wake;    /* there is something to send: call session_send_waiting */
    weir_channel_task *evicted; /* another has the session, or nobody */
};

weir_mqtt_session *session_retain(weir_mqtt_session *session);

void session_take(weir_mqtt_session *session, struct holder holder);
void session_leave(weir_mqtt_session *session, const weir_ctx *ctx);

/* The CONNACK has passed, so sending begins. */
void session_open(weir_mqtt_session *session, weir_ctx *ctx, bool is_remembered, uint16_t receive_maximum);

/* Whether a wake is on its way. It takes no lock. */
bool session_is_waking(const weir_mqtt_session *session);
void session_send_waiting(weir_mqtt_session *session, weir_ctx *ctx, bool closing);

/* Whether any packet has yet to be sent or answered. */
bool session_is_busy(weir_mqtt_session *session, const weir_ctx *ctx);

/* Returns 0, WEIR_EPROTO for an answer of the wrong kind, or a write's error. `*is_news` is false if the
 * answer is of no concern to the handlers. */
int session_take_answer(weir_mqtt_session *session, weir_ctx *ctx, const weir_mqtt_packet *answer,
                        bool *is_news);

/* The ids of the QoS 2 messages that have come, and are not yet released. Each returns 0; WEIR_EEXIST or
 * WEIR_ENOENT if that changes nothing; WEIR_ECLOSED after an eviction; or WEIR_ENOMEM. */
int session_note_received(weir_mqtt_session *session, const weir_ctx *ctx, uint16_t id);
int session_forget_received(weir_mqtt_session *session, const weir_ctx *ctx, uint16_t id);

#endif
