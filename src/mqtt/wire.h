/* wire.h: packets as bytes (MQTT 5, sections 1.5 to 3). What the bytes may mean is for rules.h. */
#ifndef MQTT_WIRE_H
#define MQTT_WIRE_H

#include "mqtt/rules.h"

enum publish_flag { FLAG_RETAIN = 0x01, FLAG_QOS_SHIFT = 1, FLAG_DUPLICATE = 0x08 };

enum connect_flag {
    CONNECT_RESERVED = 0x01,
    CONNECT_CLEAN = 0x02,
    CONNECT_WILL = 0x04,
    CONNECT_WILL_QOS_SHIFT = 3,
    CONNECT_WILL_QOS = 0x18,
    CONNECT_WILL_RETAIN = 0x20,
    CONNECT_PASSWORD = 0x40,
    CONNECT_USER = 0x80
};

enum filter_option {
    OPTION_QOS = 0x03,
    OPTION_NO_LOCAL = 0x04,
    OPTION_AS_PUBLISHED = 0x08,
    OPTION_RETAINED_SHIFT = 4
};

/* The first byte of any packet but a PUBLISH. */
static inline uint8_t first_byte_of(weir_mqtt_kind kind)
{
    return (uint8_t)(kind << 4 | (kind == WEIR_MQTT_PUBREL || is_request(kind) ? 2 : 0));
}

static inline weir_bytes read_field(weir_reader *reader)
{
    return weir_reader_bytes(reader, weir_reader_uint(reader, WEIR_BE16));
}

/* Version 5 allows only the shortest form (1.5.5). */
static inline uint32_t read_varint(weir_reader *reader)
{
    size_t before = reader->rest.len;
    uint64_t value = weir_reader_uint(reader, WEIR_VARINT);
    if (!reader->status &&
        (value > MQTT_MAX_VARINT || before - reader->rest.len != weir_number_size(WEIR_VARINT, value)))
        reader->status = WEIR_EPROTO;
    return (uint32_t)value;
}

/* A packet, and room for what it points to. */
struct parsed {
    weir_mqtt_packet packet, will;
    weir_mqtt_login login;
};

/* parse.c. A CONNECT sets `*version` as soon as it is known, so that a refusal can be sent in it. */
struct fault wire_parse(uint8_t first_byte, weir_bytes body, uint8_t *version, struct parsed *parsed);

/* encode.c. The packet must have passed rules_check. Returns WEIR_ETOOLONG over `max_bytes`. */
int wire_write(weir_ctx *ctx, const weir_mqtt_packet *packet, uint8_t version, size_t max_bytes);

/* reasons.c: a CONNACK's return code in version 3.1.1, for a reason code and back. */
uint8_t return_code_of(uint8_t reason);
uint8_t reason_of_return_code(uint8_t code);

#endif
