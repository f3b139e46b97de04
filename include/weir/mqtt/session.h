/* session.h: what MQTT remembers between connections, and the stage that carries it out on one, in either
 * role.
 *
 * The stage follows a codec. It keeps the connection alive, acknowledges what is read, passes a QoS 2 message
 * on once, and sends within the peer's Receive Maximum. Later handlers see no ping, and no acknowledgement of
 * a PUBLISH but a refusal. The PUBLISH, SUBSCRIBE and UNSUBSCRIBE that they write go to
 * weir_mqtt_session_send.
 *
 * A PUBLISH is acknowledged when their `read` has returned, or if one pauses there, when it resumes. Until
 * then they may refuse it, by writing the PUBACK or PUBREC themselves. A pause also holds up the peer's
 * acknowledgements, so it must never wait for a weir_mqtt_done of the same connection.
 *
 * In a drain, a client stays connected until all that its session holds is answered, or until the deadline.
 * If the broker keeps the session, further messages of QoS 1 and 2 are left to it, unread and unacknowledged.
 *
 * A broker's handler answers a CONNECT with a CONNACK or an AUTH, at once or later: input waits meanwhile. A
 * refusing CONNACK closes the channel, as does a DISCONNECT in either direction. */
#ifndef WEIR_MQTT_SESSION_H
#define WEIR_MQTT_SESSION_H

#include <weir/mqtt/packet.h>

WEIR_BEGIN_DECLS

/** A connection that is given no session gets a new one, with default options, which ends with it. Thread:
 * any. */
weir_stage weir_mqtt_session_stage(void);

/** The packets that wait to be sent or answered, and the QoS 2 messages that have come. */
typedef struct weir_mqtt_session weir_mqtt_session;

typedef struct weir_mqtt_session_options {
    size_t struct_size;
    /**
     * Messages sent and not yet answered, up to 32,767. Default: 20, as a peer of version 3.1.1 cannot say
     * how many it takes, and Mosquitto silently drops what is past that.
     */
    size_t max_in_flight WEIR_ZERO;
    /** A packet that finds more than this waiting, in flight or unsent, is refused. Default: 32 MiB. */
    size_t max_queued_bytes WEIR_ZERO;
} weir_mqtt_session_options;
WEIR_ENDS_WITH(weir_mqtt_session_options, max_queued_bytes);
#define WEIR_MQTT_SESSION(...) WEIR_OPTIONS(weir_mqtt_session_options, __VA_ARGS__)

/**
 * Ownership: release it. A client holds it too, and so does a stage while it is attached.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_mqtt_session_new(const weir_mqtt_session_options *options, weir_mqtt_session **session,
                          weir_error *error);

/** The last release cancels what still waits. NULL is ignored. Thread: any. */
void weir_mqtt_session_release(weir_mqtt_session *session);

/**
 * Gives the session to the channel's stage, before the CONNACK, and evicts the connection that had it. If the
 * CONNACK has `session_present`, what was in flight is sent again. If not, that fails with -ECONNRESET.
 *
 * Thread:  the channel's loop.
 * Returns: 0, WEIR_ENOENT if it has no such stage, WEIR_EEXIST if that has a session, or WEIR_ETHREAD.
 */
int weir_mqtt_session_attach(weir_mqtt_session *session, weir_channel *channel);

/** Ends the session's connection, if it has one, as taken over. Thread: any. */
void weir_mqtt_session_evict(weir_mqtt_session *session);

/**
 * Tells how a packet fared. `status` is 0 once it is answered, or at QoS 0 written; -EREMOTEIO if the answer
 * refuses any of it; WEIR_ETIMEDOUT if its WEIR_MQTT_MESSAGE_EXPIRY passed first; -ECONNRESET if the peer
 * lost the session, and may or may not have it; WEIR_ECANCELED; or the codec's refusal.
 *
 * Ownership: `answer` is borrowed, and NULL if there was none.
 * Thread:    the loop of the session's connection; for WEIR_ECANCELED, that of the session's last release.
 */
typedef void weir_mqtt_done(int status, const weir_mqtt_packet *answer, void *arg);

/**
 * Sends a PUBLISH, SUBSCRIBE or UNSUBSCRIBE on the session's connection, or on its next, until it is
 * answered. Messages keep their order. `done` may be NULL: a SUBACK or UNSUBACK then goes to the handlers.
 *
 * Ownership: the packet is copied. `done` runs exactly once, unless this call fails.
 * Thread:    any.
 * Returns:   0, WEIR_EAGAIN past `max_queued_bytes`, WEIR_EINVAL, WEIR_ENOMEM, or the error of writing it. A
 *            topic alias is WEIR_EINVAL, as it would mean nothing to the next connection.
 */
int weir_mqtt_session_send(weir_mqtt_session *session, const weir_mqtt_packet *packet, weir_mqtt_done *done,
                           void *arg);

WEIR_END_DECLS
#endif
