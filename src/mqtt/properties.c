/* properties.c: one table of MQTT 5's properties (2.2.2.2), by which they are read, written and checked. */
#include "mqtt/wire.h"
#include "support/util.h"

#include <weir/mqtt/properties.h>

enum form { UNKNOWN, FLAG, TWO_BYTES, FOUR_BYTES, VARINT, DATA, TEXT, TEXT_PAIR };

#define IN(kind) (1u << WEIR_MQTT_##kind)
#define IN_WILL (1u << MQTT_WILL)
#define IN_MESSAGES (IN(PUBLISH) | IN_WILL)
#define IN_HANDSHAKE (IN(CONNECT) | IN(CONNACK))
#define IN_ANSWERS                                                                                           \
    (IN(CONNACK) | IN(PUBACK) | IN(PUBREC) | IN(PUBREL) | IN(PUBCOMP) | IN(SUBACK) | IN(UNSUBACK) |          \
     IN(DISCONNECT) | IN(AUTH))

static const struct definition {
    enum form form;
    uint16_t kinds;
    bool never_zero;
} definitions[] = {
    [WEIR_MQTT_PAYLOAD_FORMAT] = {FLAG, IN_MESSAGES},
    [WEIR_MQTT_MESSAGE_EXPIRY] = {FOUR_BYTES, IN_MESSAGES},
    [WEIR_MQTT_CONTENT_TYPE] = {TEXT, IN_MESSAGES},
    [WEIR_MQTT_RESPONSE_TOPIC] = {TEXT, IN_MESSAGES},
    [WEIR_MQTT_CORRELATION_DATA] = {DATA, IN_MESSAGES},
    [WEIR_MQTT_SUBSCRIPTION_ID] = {VARINT, IN(PUBLISH) | IN(SUBSCRIBE), .never_zero = true},
    [WEIR_MQTT_SESSION_EXPIRY] = {FOUR_BYTES, IN_HANDSHAKE | IN(DISCONNECT)},
    [WEIR_MQTT_ASSIGNED_CLIENT_ID] = {TEXT, IN(CONNACK)},
    [WEIR_MQTT_SERVER_KEEP_ALIVE] = {TWO_BYTES, IN(CONNACK)},
    [WEIR_MQTT_AUTHENTICATION_METHOD] = {TEXT, IN_HANDSHAKE | IN(AUTH)},
    [WEIR_MQTT_AUTHENTICATION_DATA] = {DATA, IN_HANDSHAKE | IN(AUTH)},
    [WEIR_MQTT_REQUEST_PROBLEM_INFORMATION] = {FLAG, IN(CONNECT)},
    [WEIR_MQTT_WILL_DELAY] = {FOUR_BYTES, IN_WILL},
    [WEIR_MQTT_REQUEST_RESPONSE_INFORMATION] = {FLAG, IN(CONNECT)},
    [WEIR_MQTT_RESPONSE_INFORMATION] = {TEXT, IN(CONNACK)},
    [WEIR_MQTT_SERVER_REFERENCE] = {TEXT, IN(CONNACK) | IN(DISCONNECT)},
    [WEIR_MQTT_REASON_STRING] = {TEXT, IN_ANSWERS},
    [WEIR_MQTT_RECEIVE_MAXIMUM] = {TWO_BYTES, IN_HANDSHAKE, .never_zero = true},
    [WEIR_MQTT_TOPIC_ALIAS_MAXIMUM] = {TWO_BYTES, IN_HANDSHAKE},
    [WEIR_MQTT_TOPIC_ALIAS] = {TWO_BYTES, IN(PUBLISH)},
    [WEIR_MQTT_MAXIMUM_QOS] = {FLAG, IN(CONNACK)},
    [WEIR_MQTT_RETAIN_AVAILABLE] = {FLAG, IN(CONNACK)},
    [WEIR_MQTT_USER_PROPERTY] = {TEXT_PAIR, (uint16_t) ~(IN(PINGREQ) | IN(PINGRESP))},
    [WEIR_MQTT_MAXIMUM_PACKET_SIZE] = {FOUR_BYTES, IN_HANDSHAKE, .never_zero = true},
    [WEIR_MQTT_WILDCARDS_AVAILABLE] = {FLAG, IN(CONNACK)},
    [WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE] = {FLAG, IN(CONNACK)},
    [WEIR_MQTT_SHARING_AVAILABLE] = {FLAG, IN(CONNACK)},
};

static struct definition definition_of(weir_mqtt_property_id id)
{
    return (size_t)id < COUNT_OF(definitions) ? definitions[id] : (struct definition){UNKNOWN};
}

static bool is_number(enum form form)
{
    return form >= FLAG && form <= VARINT;
}

static weir_layout layout_of(enum form form)
{
    return form == FLAG         ? WEIR_BYTE
           : form == TWO_BYTES  ? WEIR_BE16
           : form == FOUR_BYTES ? WEIR_BE32
                                : WEIR_VARINT;
}

bool weir_mqtt_take_property(weir_bytes *properties, weir_mqtt_property *property)
{
    weir_reader reader = weir_reader_of(properties);
    weir_mqtt_property taken = {(weir_mqtt_property_id)weir_reader_uint(&reader, WEIR_BYTE)};
    enum form form = definition_of(taken.id).form;
    if (form == TEXT_PAIR)
        taken.name = read_field(&reader);
    if (form == VARINT)
        taken.number = read_varint(&reader);
    else if (is_number(form))
        taken.number = (uint32_t)weir_reader_uint(&reader, layout_of(form));
    else
        taken.value = read_field(&reader);
    if (form == UNKNOWN || weir_reader_finish(&reader, properties))
        return false;
    *property = taken;
    return true;
}

bool weir_mqtt_find_property(const weir_bytes *properties, weir_mqtt_property_id id,
                             weir_mqtt_property *property)
{
    weir_mqtt_property each;
    for (weir_bytes rest = *properties; rest.len && weir_mqtt_take_property(&rest, &each);) {
        if (each.id != id)
            continue;
        if (property)
            *property = each;
        return true;
    }
    return false;
}

uint32_t weir_mqtt_property_number(const weir_bytes *properties, weir_mqtt_property_id id, uint32_t absent)
{
    weir_mqtt_property property;
    return weir_mqtt_find_property(properties, id, &property) ? property.number : absent;
}

static struct fault check_value(const weir_mqtt_property *property, struct definition definition)
{
    static const uint32_t most[] = {
        [FLAG] = 1, [TWO_BYTES] = UINT16_MAX, [FOUR_BYTES] = UINT32_MAX, [VARINT] = MQTT_MAX_VARINT};
    if (is_number(definition.form))
        return property->number > most[definition.form] || property->number < definition.never_zero
                   ? PROTOCOL_ERROR("a property whose number is out of range")
                   : NO_FAULT;
    if (property->id == WEIR_MQTT_RESPONSE_TOPIC)
        return topic_check(&property->value);
    bool fits = definition.form == DATA ? property->value.len <= MQTT_MAX_FIELD_BYTES
                                        : is_text(&property->value) && is_text(&property->name);
    return fits ? NO_FAULT : MALFORMED("a property that is not UTF-8");
}

static void append_field(weir_buf *buf, const weir_bytes *field)
{
    weir_buf_write_uint(buf, WEIR_BE16, field->len);
    weir_buf_append(buf, field->data, field->len);
}

int weir_mqtt_append_property(weir_buf *properties, const weir_mqtt_property *property)
{
    struct definition definition = definition_of(property->id);
    enum form form = definition.form;
    if (form == UNKNOWN || check_value(property, definition).words)
        return WEIR_EINVAL;
    size_t len = is_number(form) ? weir_number_size(layout_of(form), property->number)
                                 : 2 + property->value.len + (form == TEXT_PAIR ? 2 + property->name.len : 0);
    int err = weir_buf_ensure(properties, 1 + len);
    if (err)
        return err;
    weir_buf_write_uint(properties, WEIR_BYTE, property->id);
    if (form == TEXT_PAIR)
        append_field(properties, &property->name);
    if (is_number(form))
        weir_buf_write_uint(properties, layout_of(form), property->number);
    else
        append_field(properties, &property->value);
    return 0;
}

/* Of the properties that a packet's kind allows, two are for one side alone (3.3.4 and 3.14.2.2.2). */
static bool suits_sender(weir_mqtt_property_id id, unsigned kind, bool from_client)
{
    return from_client ? !(id == WEIR_MQTT_SUBSCRIPTION_ID && kind == WEIR_MQTT_PUBLISH)
                       : !(id == WEIR_MQTT_SESSION_EXPIRY && kind == WEIR_MQTT_DISCONNECT);
}

struct fault properties_check(weir_bytes properties, unsigned kind, bool from_client)
{
    uint64_t seen = 0;
    while (properties.len) {
        weir_mqtt_property property;
        if (!weir_mqtt_take_property(&properties, &property))
            return MALFORMED("a property that is unknown or cut short");
        struct definition definition = definition_of(property.id);
        if (!(definition.kinds & 1u << kind))
            return MALFORMED("a property of another kind of packet");
        if (!suits_sender(property.id, kind, from_client))
            return PROTOCOL_ERROR("a property that only the other side may send");
        bool may_repeat = property.id == WEIR_MQTT_USER_PROPERTY ||
                          (property.id == WEIR_MQTT_SUBSCRIPTION_ID && kind == WEIR_MQTT_PUBLISH);
        if (seen >> property.id & 1 && !may_repeat)
            return PROTOCOL_ERROR("a repeated property");
        seen |= UINT64_C(1) << property.id;
        struct fault fault = check_value(&property, definition);
        if (fault.words)
            return fault;
    }
    if (seen >> WEIR_MQTT_AUTHENTICATION_DATA & 1 && !(seen >> WEIR_MQTT_AUTHENTICATION_METHOD & 1))
        return PROTOCOL_ERROR("authentication data without a method");
    return NO_FAULT;
}
