/* packet.h: MQTT's packets as messages. One struct serves both versions, in the terms of version 5.
 *
 * The protocol fixes these structs, so they never grow, and may be copied. Thread: any, unless stated. */
#ifndef WEIR_MQTT_PACKET_H
#define WEIR_MQTT_PACKET_H

#include <weir/buffer/buf.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef enum weir_mqtt_kind {
    WEIR_MQTT_CONNECT = 1,
    WEIR_MQTT_CONNACK,
    WEIR_MQTT_PUBLISH,
    WEIR_MQTT_PUBACK,
    WEIR_MQTT_PUBREC,
    WEIR_MQTT_PUBREL,
    WEIR_MQTT_PUBCOMP,
    WEIR_MQTT_SUBSCRIBE,
    WEIR_MQTT_SUBACK,
    WEIR_MQTT_UNSUBSCRIBE,
    WEIR_MQTT_UNSUBACK,
    WEIR_MQTT_PINGREQ,
    WEIR_MQTT_PINGRESP,
    WEIR_MQTT_DISCONNECT,
    WEIR_MQTT_AUTH
} weir_mqtt_kind;

/** The versions, by the number that CONNECT carries. */
enum { WEIR_MQTT_V311 = 4, WEIR_MQTT_V5 = 5 };

/** Reason codes (MQTT 5, 2.4). From WEIR_MQTT_FAILURE on, they are refusals. A SUBACK grants a QoS as 0 to 2.
 */
enum {
    WEIR_MQTT_SUCCESS = 0x00,
    WEIR_MQTT_DISCONNECT_WITH_WILL = 0x04,
    WEIR_MQTT_NO_SUBSCRIBERS = 0x10,
    WEIR_MQTT_NO_SUBSCRIPTION = 0x11,
    WEIR_MQTT_CONTINUE_AUTHENTICATION = 0x18,
    WEIR_MQTT_REAUTHENTICATE = 0x19,
    WEIR_MQTT_FAILURE = 0x80,
    WEIR_MQTT_MALFORMED = 0x81,
    WEIR_MQTT_PROTOCOL_ERROR = 0x82,
    WEIR_MQTT_IMPLEMENTATION_ERROR = 0x83,
    WEIR_MQTT_UNSUPPORTED_VERSION = 0x84,
    WEIR_MQTT_INVALID_CLIENT_ID = 0x85,
    WEIR_MQTT_BAD_CREDENTIALS = 0x86,
    WEIR_MQTT_NOT_AUTHORIZED = 0x87,
    WEIR_MQTT_SERVER_UNAVAILABLE = 0x88,
    WEIR_MQTT_SERVER_BUSY = 0x89,
    WEIR_MQTT_BANNED = 0x8a,
    WEIR_MQTT_SHUTTING_DOWN = 0x8b,
    WEIR_MQTT_BAD_AUTHENTICATION_METHOD = 0x8c,
    WEIR_MQTT_KEEP_ALIVE_TIMEOUT = 0x8d,
    WEIR_MQTT_SESSION_TAKEN_OVER = 0x8e,
    WEIR_MQTT_INVALID_FILTER = 0x8f,
    WEIR_MQTT_INVALID_TOPIC = 0x90,
    WEIR_MQTT_ID_IN_USE = 0x91,
    WEIR_MQTT_ID_NOT_FOUND = 0x92,
    WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED = 0x93,
    WEIR_MQTT_INVALID_TOPIC_ALIAS = 0x94,
    WEIR_MQTT_PACKET_TOO_LARGE = 0x95,
    WEIR_MQTT_RATE_TOO_HIGH = 0x96,
    WEIR_MQTT_QUOTA_EXCEEDED = 0x97,
    WEIR_MQTT_ADMINISTRATIVE_ACTION = 0x98,
    WEIR_MQTT_INVALID_PAYLOAD_FORMAT = 0x99,
    WEIR_MQTT_RETAIN_UNSUPPORTED = 0x9a,
    WEIR_MQTT_QOS_UNSUPPORTED = 0x9b,
    WEIR_MQTT_USE_ANOTHER_SERVER = 0x9c,
    WEIR_MQTT_SERVER_MOVED = 0x9d,
    WEIR_MQTT_SHARING_UNSUPPORTED = 0x9e,
    WEIR_MQTT_CONNECTION_RATE_EXCEEDED = 0x9f,
    WEIR_MQTT_MAXIMUM_CONNECT_TIME = 0xa0,
    WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED = 0xa1,
    WEIR_MQTT_WILDCARDS_UNSUPPORTED = 0xa2
};

/** Describes a reason code in a few words, in lower case. The text is static. */
const char *weir_mqtt_reason_text(uint8_t reason);

/** What a packet's kind does not have is zero when it is read, and ignored when it is written. */
typedef struct weir_mqtt_packet {
    weir_mqtt_kind kind WEIR_ZERO;
    uint16_t id WEIR_ZERO; /**< The packet identifier. A session chooses it for what it sends. */
    uint8_t qos WEIR_ZERO;
    uint8_t reason WEIR_ZERO;
    bool retain WEIR_ZERO;
    bool duplicate WEIR_ZERO;
    bool session_present WEIR_ZERO; /**< Of a CONNACK. */
    /** Of a PUBLISH. To write a SUBSCRIBE or UNSUBSCRIBE of one filter, set this and `qos` in place of
     * `payload`. */
    weir_bytes topic WEIR_ZERO;
    /** A PUBLISH's message; a SUBSCRIBE's or UNSUBSCRIBE's filters; or their answer's reason codes, a byte
     * each. */
    weir_bytes payload WEIR_ZERO;
    weir_bytes properties WEIR_ZERO;               /**< See properties.h. Version 3.1.1 leaves them out. */
    const struct weir_mqtt_login *login WEIR_ZERO; /**< Of a CONNECT. */
} weir_mqtt_packet;

typedef struct weir_mqtt_login {
    weir_bytes client_id WEIR_ZERO;
    weir_bytes user WEIR_ZERO; /**< This and the password are absent if their `data` is NULL. */
    weir_bytes password WEIR_ZERO;
    const weir_mqtt_packet *will WEIR_ZERO; /**< A PUBLISH, or NULL. */
    uint16_t keep_alive_seconds WEIR_ZERO;  /**< 0 means none. */
    uint8_t version WEIR_ZERO;              /**< Default: WEIR_MQTT_V5. */
    bool clean_start WEIR_ZERO;             /**< Version 3.1.1 calls it "clean session". */
} weir_mqtt_login;

/** A weir_mqtt_packet. It can be kept, with all that it points to. */
extern const weir_msg_type weir_mqtt_type;

/** The packet in a message, or NULL. Ownership: the message's. */
const weir_mqtt_packet *weir_msg_mqtt(weir_msg msg);

/** weir_ctx_write with a packet. codec.h and session.h name its errors. Thread: the channel's loop. */
int weir_mqtt_send(weir_ctx *ctx, const weir_mqtt_packet *packet);

/** When a subscription is sent the retained messages that it matches. */
typedef enum weir_mqtt_retained {
    WEIR_MQTT_RETAINED_ALWAYS,
    WEIR_MQTT_RETAINED_IF_NEW,
    WEIR_MQTT_RETAINED_NEVER
} weir_mqtt_retained;

/** One entry of a SUBSCRIBE. An UNSUBSCRIBE has only the text, and version 3.1.1 only that and the QoS. */
typedef struct weir_mqtt_filter {
    weir_bytes text WEIR_ZERO;
    weir_mqtt_retained retained WEIR_ZERO;
    uint8_t qos WEIR_ZERO;
    bool no_local WEIR_ZERO;
    bool retain_as_published WEIR_ZERO;
} weir_mqtt_filter;

/**
 * Takes the first filter from `payload`, which is (the rest of) that of a packet of this kind.
 *
 * Ownership: the filter's text is the packet's.
 * Returns:   false if none is left.
 */
bool weir_mqtt_take_filter(weir_bytes *payload, weir_mqtt_kind kind, weir_mqtt_filter *filter);

/** Appends a filter to the payload of such a packet. Returns 0, WEIR_EINVAL, or the buffer's error. */
int weir_mqtt_append_filter(weir_buf *payload, weir_mqtt_kind kind, const weir_mqtt_filter *filter);

WEIR_END_DECLS
#endif
