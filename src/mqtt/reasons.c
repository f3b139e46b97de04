/* reasons.c: reason codes in words, and as version 3.1.1 has them. */
#include "mqtt/wire.h"

static const char *const texts[UINT8_MAX + 1] = {
    [WEIR_MQTT_SUCCESS] = "success",
    [1] = "granted at QoS 1",
    [2] = "granted at QoS 2",
    [WEIR_MQTT_DISCONNECT_WITH_WILL] = "disconnect with the will",
    [WEIR_MQTT_NO_SUBSCRIBERS] = "no subscribers",
    [WEIR_MQTT_NO_SUBSCRIPTION] = "no such subscription",
    [WEIR_MQTT_CONTINUE_AUTHENTICATION] = "continue authentication",
    [WEIR_MQTT_REAUTHENTICATE] = "authenticate again",
    [WEIR_MQTT_FAILURE] = "unspecified error",
    [WEIR_MQTT_MALFORMED] = "malformed packet",
    [WEIR_MQTT_PROTOCOL_ERROR] = "protocol error",
    [WEIR_MQTT_IMPLEMENTATION_ERROR] = "error of the implementation",
    [WEIR_MQTT_UNSUPPORTED_VERSION] = "unsupported version",
    [WEIR_MQTT_INVALID_CLIENT_ID] = "invalid client identifier",
    [WEIR_MQTT_BAD_CREDENTIALS] = "bad user name or password",
    [WEIR_MQTT_NOT_AUTHORIZED] = "not authorized",
    [WEIR_MQTT_SERVER_UNAVAILABLE] = "server unavailable",
    [WEIR_MQTT_SERVER_BUSY] = "server busy",
    [WEIR_MQTT_BANNED] = "banned",
    [WEIR_MQTT_SHUTTING_DOWN] = "server shutting down",
    [WEIR_MQTT_BAD_AUTHENTICATION_METHOD] = "bad authentication method",
    [WEIR_MQTT_KEEP_ALIVE_TIMEOUT] = "keep-alive timed out",
    [WEIR_MQTT_SESSION_TAKEN_OVER] = "session taken over",
    [WEIR_MQTT_INVALID_FILTER] = "invalid topic filter",
    [WEIR_MQTT_INVALID_TOPIC] = "invalid topic",
    [WEIR_MQTT_ID_IN_USE] = "packet identifier in use",
    [WEIR_MQTT_ID_NOT_FOUND] = "packet identifier not found",
    [WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED] = "receive maximum exceeded",
    [WEIR_MQTT_INVALID_TOPIC_ALIAS] = "invalid topic alias",
    [WEIR_MQTT_PACKET_TOO_LARGE] = "packet too large",
    [WEIR_MQTT_RATE_TOO_HIGH] = "message rate too high",
    [WEIR_MQTT_QUOTA_EXCEEDED] = "quota exceeded",
    [WEIR_MQTT_ADMINISTRATIVE_ACTION] = "administrative action",
    [WEIR_MQTT_INVALID_PAYLOAD_FORMAT] = "invalid payload format",
    [WEIR_MQTT_RETAIN_UNSUPPORTED] = "retaining is not supported",
    [WEIR_MQTT_QOS_UNSUPPORTED] = "that QoS is not supported",
    [WEIR_MQTT_USE_ANOTHER_SERVER] = "use another server",
    [WEIR_MQTT_SERVER_MOVED] = "server moved",
    [WEIR_MQTT_SHARING_UNSUPPORTED] = "shared subscriptions are not supported",
    [WEIR_MQTT_CONNECTION_RATE_EXCEEDED] = "connection rate exceeded",
    [WEIR_MQTT_MAXIMUM_CONNECT_TIME] = "connected for too long",
    [WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED] = "subscription identifiers are not supported",
    [WEIR_MQTT_WILDCARDS_UNSUPPORTED] = "wildcards are not supported",
};

const char *weir_mqtt_reason_text(uint8_t reason)
{
    return texts[reason] ? texts[reason] : "unknown reason";
}

/* By return code (MQTT 3.1.1, 3.2.2.3). */
static const uint8_t reasons[] = {WEIR_MQTT_SUCCESS,           WEIR_MQTT_UNSUPPORTED_VERSION,
                                  WEIR_MQTT_INVALID_CLIENT_ID, WEIR_MQTT_SERVER_UNAVAILABLE,
                                  WEIR_MQTT_BAD_CREDENTIALS,   WEIR_MQTT_NOT_AUTHORIZED};

uint8_t reason_of_return_code(uint8_t code)
{
    return code < sizeof reasons ? reasons[code] : WEIR_MQTT_FAILURE;
}

uint8_t return_code_of(uint8_t reason)
{
    const uint8_t *found = memchr(reasons, reason, sizeof reasons);
    if (found)
        return (uint8_t)(found - reasons);
    return return_code_of(reason == WEIR_MQTT_BANNED ? WEIR_MQTT_NOT_AUTHORIZED
                                                     : WEIR_MQTT_SERVER_UNAVAILABLE);
}
