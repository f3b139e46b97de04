/* packet.c: see packet.h. */
#include "packet.h"

enum { MAX_HEADER_BYTES = 5, PROTOCOL_LEVEL = 4, MAX_QOS = 2 };
enum { RESERVED = 0x01, CLEAN = 0x02, WILL = 0x04, WILL_QOS = 0x18, WILL_RETAIN = 0x20 };
enum { PASSWORD = 0x40, USER = 0x80 };

const weir_msg_type mqtt_packet_type = WEIR_MSG_TYPE(.name = "mqtt packet");

static weir_bytes read_field(weir_reader *reader)
{
    return weir_reader_bytes(reader, weir_reader_uint(reader, WEIR_BE16));
}

static bool is_text(const weir_bytes *field)
{
    return weir_bytes_is_utf8(field) && weir_bytes_find_byte(field, 0, '\0') == WEIR_NOT_FOUND;
}

/* The checks and parsers return what is wrong, or NULL. A field that is cut short shows in the reader. */

static const char *check_topic(const weir_bytes *topic, bool is_filter)
{
    if (topic->len == 0 || !is_text(topic))
        return "a topic that is empty or not UTF-8";
    size_t levels = 1;
    for (size_t i = 0; i < topic->len; i++) {
        uint8_t byte = topic->data[i];
        levels += byte == '/';
        if (byte != '+' && byte != '#')
            continue;
        bool begins_level = i == 0 || topic->data[i - 1] == '/';
        bool ends_level = i + 1 == topic->len || (byte == '+' && topic->data[i + 1] == '/');
        if (!is_filter || !begins_level || !ends_level)
            return "a misplaced wildcard";
    }
    return levels > MQTT_MAX_TOPIC_LEVELS ? "a topic with too many levels" : NULL;
}

static const char *parse_connect(weir_reader *reader, struct mqtt_packet *packet)
{
    weir_bytes protocol = read_field(reader);
    if (!weir_bytes_equal_text(&protocol, "MQTT") && !weir_bytes_equal_text(&protocol, "MQIsdp"))
        return "an unknown protocol";
    if (weir_reader_uint(reader, WEIR_BYTE) != PROTOCOL_LEVEL) {
        packet->other_version = true;
        weir_reader_bytes(reader, reader->rest.len);
        return NULL;
    }
    uint64_t flags = weir_reader_uint(reader, WEIR_BYTE);
    if (flags & RESERVED || (flags & WILL_QOS) == WILL_QOS || (flags & (USER | PASSWORD)) == PASSWORD ||
        (flags & (WILL_QOS | WILL_RETAIN) && !(flags & WILL)))
        return "impossible connect flags";
    packet->clean_session = flags & CLEAN;
    packet->keep_alive_seconds = (uint16_t)weir_reader_uint(reader, WEIR_BE16);
    packet->client_id = read_field(reader);
    if (flags & WILL) {
        packet->topic = read_field(reader);
        packet->payload = read_field(reader);
    }
    weir_bytes user = flags & USER ? read_field(reader) : weir_bytes_of(NULL, 0);
    if (flags & PASSWORD)
        read_field(reader);
    if (!is_text(&packet->client_id) || !is_text(&user))
        return "a name that is not UTF-8";
    return flags & WILL ? check_topic(&packet->topic, false) : NULL;
}

static const char *parse_id(weir_reader *reader, struct mqtt_packet *packet)
{
    packet->id = (uint16_t)weir_reader_uint(reader, WEIR_BE16);
    return packet->id ? NULL : "a packet identifier of 0";
}

static const char *parse_publish(weir_reader *reader, struct mqtt_packet *packet)
{
    if (packet->qos > MAX_QOS)
        return "a QoS over 2";
    packet->topic = read_field(reader);
    const char *fault = packet->qos ? parse_id(reader, packet) : NULL;
    packet->payload = weir_reader_bytes(reader, reader->rest.len);
    return fault ? fault : check_topic(&packet->topic, false);
}

static const char *parse_filters(weir_reader *reader, struct mqtt_packet *packet)
{
    const char *fault = parse_id(reader, packet);
    packet->filters = reader->rest;
    if (!fault && packet->filters.len == 0)
        return "no filter";
    while (!fault && reader->rest.len && !reader->status) {
        weir_bytes filter = read_field(reader);
        fault = check_topic(&filter, true);
        if (packet->kind == MQTT_SUBSCRIBE && weir_reader_uint(reader, WEIR_BYTE) > MAX_QOS)
            fault = "a QoS over 2";
    }
    return fault;
}

static const char *parse_body(weir_reader *reader, struct mqtt_packet *packet)
{
    switch (packet->kind) {
    case MQTT_CONNECT:
        return parse_connect(reader, packet);
    case MQTT_PUBLISH:
        return parse_publish(reader, packet);
    case MQTT_PUBREL:
        return parse_id(reader, packet);
    case MQTT_SUBSCRIBE:
    case MQTT_UNSUBSCRIBE:
        return parse_filters(reader, packet);
    default:
        return NULL;
    }
}

/* Whether a client of a broker that sends only at QoS 0 may begin a packet with this byte. */
static bool begins_packet(uint8_t first)
{
    switch (first >> 4) {
    case MQTT_PUBLISH:
        return true;
    case MQTT_CONNECT:
    case MQTT_PINGREQ:
    case MQTT_DISCONNECT:
        return (first & 0x0f) == 0;
    case MQTT_PUBREL:
    case MQTT_SUBSCRIBE:
    case MQTT_UNSUBSCRIBE:
        return (first & 0x0f) == 2;
    default:
        return false;
    }
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    weir_reader frame = weir_reader_of(input);
    uint8_t first = (uint8_t)weir_reader_uint(&frame, WEIR_BYTE);
    if (!begins_packet(first))
        return weir_ctx_fail(ctx, WEIR_EPROTO, "no MQTT packet from a client begins with 0x%02x", first);
    uint64_t body_bytes = weir_reader_uint(&frame, WEIR_VARINT);
    if (frame.status ? input->len >= MAX_HEADER_BYTES : input->len - frame.rest.len > MAX_HEADER_BYTES)
        return weir_ctx_fail(ctx, WEIR_EPROTO, "an MQTT length of over 4 bytes");
    if (body_bytes > MQTT_MAX_PACKET_BYTES)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "an MQTT packet of over %d bytes", MQTT_MAX_PACKET_BYTES);
    weir_bytes body = weir_reader_bytes(&frame, body_bytes);
    if (weir_reader_finish(&frame, input))
        return 0;

    struct mqtt_packet packet = {.kind = first >> 4, .qos = first >> 4 == MQTT_PUBLISH ? first >> 1 & 3 : 0};
    weir_reader reader = weir_reader_of(&body);
    const char *fault = parse_body(&reader, &packet);
    if (reader.status || (!fault && reader.rest.len))
        fault = "a length that its fields do not match";
    if (fault)
        return weir_ctx_fail(ctx, WEIR_EPROTO, "an MQTT packet with %s", fault);
    return weir_ctx_fire_read(ctx, weir_msg_of(&mqtt_packet_type, &packet));
}

const weir_handler mqtt_decoder = WEIR_HANDLER(.name = "mqtt-decoder", .decode = decode);

weir_bytes mqtt_take_filter(struct mqtt_packet *packet)
{
    weir_reader reader = weir_reader_of(&packet->filters);
    weir_bytes filter = read_field(&reader);
    if (packet->kind == MQTT_SUBSCRIBE)
        weir_reader_uint(&reader, WEIR_BYTE);
    packet->filters = reader.rest;
    return filter;
}

int mqtt_begin(weir_buf *buf, enum mqtt_kind kind, size_t body_bytes)
{
    int err = weir_buf_ensure(buf, MAX_HEADER_BYTES + body_bytes);
    if (err)
        return err;
    weir_buf_write_uint(buf, WEIR_BYTE, (uint64_t)kind << 4);
    weir_buf_write_uint(buf, WEIR_VARINT, body_bytes);
    return 0;
}

int mqtt_append_publish(weir_buf *buf, const weir_bytes *topic, const weir_bytes *payload)
{
    int err = mqtt_begin(buf, MQTT_PUBLISH, 2 + topic->len + payload->len);
    if (err)
        return err;
    weir_buf_write_uint(buf, WEIR_BE16, topic->len);
    weir_buf_append(buf, topic->data, topic->len);
    weir_buf_append(buf, payload->data, payload->len);
    return 0;
}
