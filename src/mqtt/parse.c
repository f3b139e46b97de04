/* parse.c: finds the fields in the body of a packet. One that is cut short shows in the reader. */
#include "mqtt/wire.h"

static weir_bytes read_properties(weir_reader *reader, uint8_t version)
{
    return version == WEIR_MQTT_V5 ? weir_reader_bytes(reader, read_varint(reader)) : weir_bytes_of(NULL, 0);
}

static weir_bytes read_rest(weir_reader *reader)
{
    return weir_reader_bytes(reader, reader->rest.len);
}

static struct fault parse_connect(weir_reader *reader, uint8_t *version, struct parsed *parsed)
{
    weir_bytes protocol = read_field(reader);
    bool is_version_3_1 = weir_bytes_equal_text(&protocol, "MQIsdp");
    if (!is_version_3_1 && !weir_bytes_equal_text(&protocol, "MQTT"))
        return MALFORMED("an unknown protocol");
    uint64_t level = weir_reader_uint(reader, WEIR_BYTE);
    if (is_version_3_1 || (level != WEIR_MQTT_V311 && level != WEIR_MQTT_V5))
        return UNSUPPORTED_VERSION;
    *version = (uint8_t)level;
    uint64_t flags = weir_reader_uint(reader, WEIR_BYTE);
    if (flags & CONNECT_RESERVED ||
        (flags & (CONNECT_WILL_QOS | CONNECT_WILL_RETAIN) && !(flags & CONNECT_WILL)))
        return MALFORMED("impossible connect flags");

    weir_mqtt_login *login = &parsed->login;
    *login = (weir_mqtt_login){.version = *version, .clean_start = flags & CONNECT_CLEAN};
    login->keep_alive_seconds = (uint16_t)weir_reader_uint(reader, WEIR_BE16);
    parsed->packet.login = login;
    parsed->packet.properties = read_properties(reader, *version);
    login->client_id = read_field(reader);
    if (flags & CONNECT_WILL) {
        weir_mqtt_packet *will = &parsed->will;
        *will = (weir_mqtt_packet){.kind = WEIR_MQTT_PUBLISH,
                                   .qos = (flags & CONNECT_WILL_QOS) >> CONNECT_WILL_QOS_SHIFT,
                                   .retain = flags & CONNECT_WILL_RETAIN};
        will->properties = read_properties(reader, *version);
        will->topic = read_field(reader);
        will->payload = read_field(reader);
        login->will = will;
    }
    if (flags & CONNECT_USER)
        login->user = read_field(reader);
    if (flags & CONNECT_PASSWORD)
        login->password = read_field(reader);
    return NO_FAULT;
}

static struct fault parse_connack(weir_reader *reader, uint8_t version, weir_mqtt_packet *packet)
{
    uint64_t flags = weir_reader_uint(reader, WEIR_BYTE);
    packet->session_present = flags & 1;
    packet->reason = (uint8_t)weir_reader_uint(reader, WEIR_BYTE);
    /* A broker that lacks version 5 refuses it in the form of 3.1.1. */
    if (version == WEIR_MQTT_V311 || (packet->reason == 1 && !reader->rest.len))
        packet->reason = reason_of_return_code(packet->reason);
    else
        packet->properties = read_properties(reader, version);
    return flags > 1 ? MALFORMED("reserved flags") : NO_FAULT;
}

/* Version 5 leaves out the properties if there are none, and then the reason too if it is 0. */
static void parse_outcome(weir_reader *reader, uint8_t version, weir_mqtt_packet *packet)
{
    if (version == WEIR_MQTT_V5 && reader->rest.len)
        packet->reason = (uint8_t)weir_reader_uint(reader, WEIR_BYTE);
    if (reader->rest.len)
        packet->properties = read_properties(reader, version);
}

static struct fault parse_body(weir_reader *reader, uint8_t flags, uint8_t *version, struct parsed *parsed)
{
    weir_mqtt_packet *packet = &parsed->packet;
    if (packet->kind == WEIR_MQTT_PUBLISH) {
        packet->qos = flags >> FLAG_QOS_SHIFT & 3;
        packet->retain = flags & FLAG_RETAIN;
        packet->duplicate = flags & FLAG_DUPLICATE;
        packet->topic = read_field(reader);
    }
    if (has_id(packet))
        packet->id = (uint16_t)weir_reader_uint(reader, WEIR_BE16);
    switch (packet->kind) {
    case WEIR_MQTT_CONNECT:
        return parse_connect(reader, version, parsed);
    case WEIR_MQTT_CONNACK:
        return parse_connack(reader, *version, packet);
    case WEIR_MQTT_PUBLISH:
    case WEIR_MQTT_SUBSCRIBE:
    case WEIR_MQTT_SUBACK:
    case WEIR_MQTT_UNSUBSCRIBE:
    case WEIR_MQTT_UNSUBACK:
        packet->properties = read_properties(reader, *version);
        if (has_payload(packet->kind, *version))
            packet->payload = read_rest(reader);
        break;
    case WEIR_MQTT_PUBACK:
    case WEIR_MQTT_PUBREC:
    case WEIR_MQTT_PUBREL:
    case WEIR_MQTT_PUBCOMP:
    case WEIR_MQTT_DISCONNECT:
    case WEIR_MQTT_AUTH:
        parse_outcome(reader, *version, packet);
        break;
    case WEIR_MQTT_PINGREQ:
    case WEIR_MQTT_PINGRESP:
        break;
    }
    return NO_FAULT;
}

struct fault wire_parse(uint8_t first_byte, weir_bytes body, uint8_t *version, struct parsed *parsed)
{
    parsed->packet = (weir_mqtt_packet){.kind = first_byte >> 4};
    weir_reader reader = weir_reader_of(&body);
    struct fault fault = parse_body(&reader, first_byte, version, parsed);
    if (reader.status || (!fault.words && reader.rest.len))
        return MALFORMED("a length that its fields do not match");
    return fault;
}
