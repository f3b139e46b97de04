/* rules.h: what makes a packet well-formed, whether it is read or written. */
#ifndef MQTT_RULES_H
#define MQTT_RULES_H

#include <weir/mqtt/packet.h>

enum {
    MQTT_MAX_QOS = 2,
    MQTT_MAX_FIELD_BYTES = UINT16_MAX,
    MQTT_MAX_VARINT = (1 << 28) - 1,
    MQTT_MAX_VARINT_BYTES = 4,
    MQTT_DEFAULT_PACKET_BYTES = 16 << 20,
    MQTT_WILL = 0 /* stands among the kinds of packet, as it has properties of its own */
};

/* What is wrong, in words that follow "an MQTT packet with", and what to tell the peer. No words, no fault.
 */
struct fault {
    const char *words;
    uint8_t reason;
};

#define NO_FAULT ((struct fault){0})
#define MALFORMED(words) ((struct fault){words, WEIR_MQTT_MALFORMED})
#define PROTOCOL_ERROR(words) ((struct fault){words, WEIR_MQTT_PROTOCOL_ERROR})
#define UNSUPPORTED_VERSION                                                                                  \
    ((struct fault){"a version other than 3.1.1 and 5", WEIR_MQTT_UNSUPPORTED_VERSION})

/* What the rules depend on. */
struct dialect {
    uint8_t version;
    bool from_client;
};

static inline uint8_t login_version(const weir_mqtt_login *login)
{
    return login->version ? login->version : WEIR_MQTT_V5;
}

static inline bool is_request(weir_mqtt_kind kind)
{
    return kind == WEIR_MQTT_SUBSCRIBE || kind == WEIR_MQTT_UNSUBSCRIBE;
}

static inline bool has_id(const weir_mqtt_packet *packet)
{
    return packet->kind == WEIR_MQTT_PUBLISH
               ? packet->qos > 0
               : packet->kind >= WEIR_MQTT_PUBACK && packet->kind <= WEIR_MQTT_UNSUBACK;
}

static inline bool has_payload(weir_mqtt_kind kind, uint8_t version)
{
    return kind == WEIR_MQTT_PUBLISH || is_request(kind) || kind == WEIR_MQTT_SUBACK ||
           (kind == WEIR_MQTT_UNSUBACK && version == WEIR_MQTT_V5);
}

/* rules.c */
bool rules_allow_kind(weir_mqtt_kind kind, struct dialect dialect);
struct fault rules_check(const weir_mqtt_packet *packet, struct dialect dialect);
struct fault rules_check_filter(const weir_mqtt_filter *filter, uint8_t version);

/* properties.c. `kind` may be MQTT_WILL. */
struct fault properties_check(weir_bytes properties, unsigned kind, bool from_client);

/* topic.c */
bool is_text(const weir_bytes *field);
struct fault topic_check(const weir_bytes *topic);
struct fault filter_check(const weir_bytes *filter);
bool is_shared(const weir_bytes *filter); /* it claims to be, well-formed or not */

#endif
