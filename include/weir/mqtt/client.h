/* client.h: an MQTT client that connects again and again, and resumes its session each time. */
#ifndef WEIR_MQTT_CLIENT_H
#define WEIR_MQTT_CLIENT_H

#include <weir/bootstrap/client.h>
#include <weir/mqtt/codec.h>
#include <weir/mqtt/session.h>

WEIR_BEGIN_DECLS

/** All is copied, with the exceptions of weir_client_options. */
typedef struct weir_mqtt_client_options {
    size_t struct_size;
    /**
     * As weir_reconnect takes them. `setup` adds what lies below MQTT, such as TLS. `handler` comes last: on
     * each connection it reads the CONNACK first, and then messages. A refusal reaches `done` as
     * -ECONNREFUSED.
     */
    const weir_client_options *client WEIR_ZERO;
    /** In version 5, `clean_start` holds only until the first CONNACK, and an assigned identifier is kept. */
    const weir_mqtt_login *login WEIR_ZERO;
    /**
     * Of the CONNECT. In version 5, a broker keeps a session only for its WEIR_MQTT_SESSION_EXPIRY. If they
     * have no WEIR_MQTT_MAXIMUM_PACKET_SIZE, the codec's limit is announced.
     */
    weir_bytes properties WEIR_ZERO;
    weir_mqtt_session *session WEIR_ZERO; /**< Retained. Send through it, from any thread. Required. */
    const weir_mqtt_codec_options *codec WEIR_ZERO;
    const weir_backoff_options *backoff WEIR_ZERO;
} weir_mqtt_client_options;
WEIR_ENDS_WITH(weir_mqtt_client_options, backoff);
#define WEIR_MQTT_CLIENT(...) WEIR_OPTIONS(weir_mqtt_client_options, __VA_ARGS__)

/**
 * As weir_reconnect, with an MQTT login on each connection. Cancelling the attempt sends what may be sent,
 * and then DISCONNECT.
 *
 * Ownership: unless `attempt` is NULL, release `*attempt`.
 * Thread:    any.
 * Returns:   what weir_reconnect does, with WEIR_EINVAL for a login that is malformed.
 */
int weir_mqtt_connect(const weir_mqtt_client_options *options, weir_attempt **attempt, weir_error *error);

WEIR_END_DECLS
#endif
