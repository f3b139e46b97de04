/* properties.h: the properties of MQTT 5. A packet holds them as they are on the wire, so that reading one
 * allocates nothing, and a broker passes them on in their order. Thread: any. */
#ifndef WEIR_MQTT_PROPERTIES_H
#define WEIR_MQTT_PROPERTIES_H

#include <weir/buffer/buf.h>

WEIR_BEGIN_DECLS

/** MQTT 5, 2.2.2.2. */
typedef enum weir_mqtt_property_id {
    WEIR_MQTT_PAYLOAD_FORMAT = 0x01,
    WEIR_MQTT_MESSAGE_EXPIRY = 0x02,
    WEIR_MQTT_CONTENT_TYPE = 0x03,
    WEIR_MQTT_RESPONSE_TOPIC = 0x08,
    WEIR_MQTT_CORRELATION_DATA = 0x09,
    WEIR_MQTT_SUBSCRIPTION_ID = 0x0b,
    WEIR_MQTT_SESSION_EXPIRY = 0x11,
    WEIR_MQTT_ASSIGNED_CLIENT_ID = 0x12,
    WEIR_MQTT_SERVER_KEEP_ALIVE = 0x13,
    WEIR_MQTT_AUTHENTICATION_METHOD = 0x15,
    WEIR_MQTT_AUTHENTICATION_DATA = 0x16,
    WEIR_MQTT_REQUEST_PROBLEM_INFORMATION = 0x17,
    WEIR_MQTT_WILL_DELAY = 0x18,
    WEIR_MQTT_REQUEST_RESPONSE_INFORMATION = 0x19,
    WEIR_MQTT_RESPONSE_INFORMATION = 0x1a,
    WEIR_MQTT_SERVER_REFERENCE = 0x1c,
    WEIR_MQTT_REASON_STRING = 0x1f,
    WEIR_MQTT_RECEIVE_MAXIMUM = 0x21,
    WEIR_MQTT_TOPIC_ALIAS_MAXIMUM = 0x22,
    WEIR_MQTT_TOPIC_ALIAS = 0x23,
    WEIR_MQTT_MAXIMUM_QOS = 0x24,
    WEIR_MQTT_RETAIN_AVAILABLE = 0x25,
    WEIR_MQTT_USER_PROPERTY = 0x26,
    WEIR_MQTT_MAXIMUM_PACKET_SIZE = 0x27,
    WEIR_MQTT_WILDCARDS_AVAILABLE = 0x28,
    WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE = 0x29,
    WEIR_MQTT_SHARING_AVAILABLE = 0x2a
} weir_mqtt_property_id;

/** Its id decides whether it has a `number` or a `value`. Times are in seconds. It never grows. */
typedef struct weir_mqtt_property {
    weir_mqtt_property_id id WEIR_ZERO;
    uint32_t number WEIR_ZERO;
    weir_bytes value WEIR_ZERO;
    weir_bytes name WEIR_ZERO; /**< Of a user property. */
} weir_mqtt_property;

/** Takes the first of `properties`, and returns false if none is left. Ownership: its bytes are theirs. */
bool weir_mqtt_take_property(weir_bytes *properties, weir_mqtt_property *property);

/** Finds the first with that id, and says whether there is one. `property` may be NULL. Ownership: as above.
 */
bool weir_mqtt_find_property(const weir_bytes *properties, weir_mqtt_property_id id,
                             weir_mqtt_property *property);

/** The number of the first with that id, or `absent` if there is none. */
uint32_t weir_mqtt_property_number(const weir_bytes *properties, weir_mqtt_property_id id, uint32_t absent);

/** Returns 0, WEIR_EINVAL for an unknown id or a value that does not fit it, or the buffer's error. */
int weir_mqtt_append_property(weir_buf *properties, const weir_mqtt_property *property);

WEIR_END_DECLS
#endif
