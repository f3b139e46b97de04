/* rules.c: see rules.h. Sections are those of MQTT 5. */
#include "mqtt/rules.h"

#include <weir/mqtt/properties.h>
#include <weir/mqtt/topic.h>

bool rules_allow_kind(weir_mqtt_kind kind, struct dialect dialect)
{
    switch (kind) {
    case WEIR_MQTT_PUBLISH:
    case WEIR_MQTT_PUBACK:
    case WEIR_MQTT_PUBREC:
    case WEIR_MQTT_PUBREL:
    case WEIR_MQTT_PUBCOMP:
        return true;
    case WEIR_MQTT_CONNECT:
    case WEIR_MQTT_SUBSCRIBE:
    case WEIR_MQTT_UNSUBSCRIBE:
    case WEIR_MQTT_PINGREQ:
        return dialect.from_client;
    case WEIR_MQTT_CONNACK:
    case WEIR_MQTT_SUBACK:
    case WEIR_MQTT_UNSUBACK:
    case WEIR_MQTT_PINGRESP:
        return !dialect.from_client;
    case WEIR_MQTT_DISCONNECT:
        return dialect.from_client || dialect.version == WEIR_MQTT_V5;
    case WEIR_MQTT_AUTH:
        return dialect.version == WEIR_MQTT_V5;
    }
    return false;
}

static struct fault check_publish(const weir_mqtt_packet *packet, uint8_t version)
{
    if (packet->qos > MQTT_MAX_QOS)
        return MALFORMED("a QoS over 2");
    if (packet->duplicate && !packet->qos)
        return MALFORMED("a duplicate at QoS 0");
    bool has_only_alias = !packet->topic.len && version == WEIR_MQTT_V5 &&
                          weir_mqtt_find_property(&packet->properties, WEIR_MQTT_TOPIC_ALIAS, NULL);
    return has_only_alias ? NO_FAULT : topic_check(&packet->topic);
}

static struct fault check_will(const weir_mqtt_packet *will, uint8_t version)
{
    if (will->payload.len > MQTT_MAX_FIELD_BYTES)
        return MALFORMED("a will of over 65535 bytes");
    struct fault fault =
        version == WEIR_MQTT_V5 ? properties_check(will->properties, MQTT_WILL, true) : NO_FAULT;
    return fault.words ? fault : check_publish(will, version);
}

static struct fault check_login(const weir_mqtt_login *login)
{
    if (!login)
        return MALFORMED("no login");
    uint8_t version = login_version(login);
    if (version != WEIR_MQTT_V311 && version != WEIR_MQTT_V5)
        return UNSUPPORTED_VERSION;
    if (!is_text(&login->client_id) || !is_text(&login->user))
        return MALFORMED("a name that is not UTF-8");
    if (login->password.len > MQTT_MAX_FIELD_BYTES)
        return MALFORMED("a password of over 65535 bytes");
    if (version == WEIR_MQTT_V311 && login->password.data && !login->user.data)
        return MALFORMED("a password without a user name");
    struct fault fault = login->will ? check_will(login->will, version) : NO_FAULT;
    if (!fault.words && version == WEIR_MQTT_V311 && !login->client_id.len && !login->clean_start)
        return (struct fault){"a session to resume, but no client identifier", WEIR_MQTT_INVALID_CLIENT_ID};
    return fault;
}

struct fault rules_check_filter(const weir_mqtt_filter *filter, uint8_t version)
{
    /* 3.8.3.1. Retain Handling has two bits, and those above them are reserved. */
    if (version == WEIR_MQTT_V5 ? filter->retained >> 2
                                : filter->retained || filter->no_local || filter->retain_as_published)
        return MALFORMED("options that its version lacks");
    if (filter->qos > MQTT_MAX_QOS)
        return PROTOCOL_ERROR("a QoS over 2");
    if (filter->retained > WEIR_MQTT_RETAINED_NEVER)
        return PROTOCOL_ERROR("a Retain Handling of 3");
    if (version == WEIR_MQTT_V5 && is_shared(&filter->text)) {
        weir_bytes rest = filter->text;
        if (!weir_mqtt_take_share_name(&rest).len)
            return PROTOCOL_ERROR("a shared subscription without a name and a filter");
        if (filter->no_local) /* 3.8.3.1 */
            return PROTOCOL_ERROR("a shared subscription with no_local");
    }
    return filter_check(&filter->text);
}

static struct fault check_request(const weir_mqtt_packet *packet, uint8_t version)
{
    weir_mqtt_filter filter = {.text = packet->topic, .qos = packet->qos};
    if (!packet->payload.len)
        return filter.text.len ? rules_check_filter(&filter, version) : PROTOCOL_ERROR("no filter");
    struct fault fault = NO_FAULT;
    for (weir_bytes rest = packet->payload; rest.len && !fault.words;)
        fault = weir_mqtt_take_filter(&rest, packet->kind, &filter) ? rules_check_filter(&filter, version)
                                                                    : MALFORMED("a filter that is cut short");
    return fault;
}

static struct fault check_connack(const weir_mqtt_packet *packet)
{
    if (packet->reason && packet->reason < WEIR_MQTT_FAILURE)
        return PROTOCOL_ERROR("a reason that neither accepts nor refuses");
    return packet->reason && packet->session_present ? PROTOCOL_ERROR("a session in a refusal") : NO_FAULT;
}

struct fault rules_check(const weir_mqtt_packet *packet, struct dialect dialect)
{
    if (has_id(packet) && !packet->id)
        return PROTOCOL_ERROR("a packet identifier of 0");
    if (packet->properties.len && dialect.version == WEIR_MQTT_V5) {
        struct fault fault = properties_check(packet->properties, packet->kind, dialect.from_client);
        if (fault.words)
            return fault;
    }
    switch (packet->kind) {
    case WEIR_MQTT_PUBLISH:
        return check_publish(packet, dialect.version);
    case WEIR_MQTT_CONNECT:
        return check_login(packet->login);
    case WEIR_MQTT_CONNACK:
        return check_connack(packet);
    case WEIR_MQTT_SUBSCRIBE:
    case WEIR_MQTT_UNSUBSCRIBE:
        return check_request(packet, dialect.version);
    case WEIR_MQTT_SUBACK:
    case WEIR_MQTT_UNSUBACK:
        return has_payload(packet->kind, dialect.version) && !packet->payload.len
                   ? PROTOCOL_ERROR("no reason code")
                   : NO_FAULT;
    default:
        return NO_FAULT;
    }
}
