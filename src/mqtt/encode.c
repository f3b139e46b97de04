/* encode.c: writes a packet. The same code runs twice: once to measure the packet, and once to fill it in. */
#include "mqtt/wire.h"

#include <weir/channel/context.h>

enum { STACK_BYTES = 512 };

struct pen {
    uint8_t *data; /* NULL while it only measures */
    size_t len;
};

static inline void put_data(struct pen *pen, const weir_bytes *bytes)
{
    if (pen->data && bytes->len)
        memcpy(pen->data + pen->len, bytes->data, bytes->len);
    pen->len += bytes->len;
}

static inline void put_number(struct pen *pen, weir_layout layout, uint64_t value)
{
    pen->len +=
        pen->data ? weir_number_store(pen->data + pen->len, layout, value) : weir_number_size(layout, value);
}

static inline void put_field(struct pen *pen, const weir_bytes *field)
{
    put_number(pen, WEIR_BE16, field->len);
    put_data(pen, field);
}

static inline void put_properties(struct pen *pen, const weir_mqtt_packet *packet, uint8_t version)
{
    if (version == WEIR_MQTT_V5) {
        put_number(pen, WEIR_VARINT, packet->properties.len);
        put_data(pen, &packet->properties);
    }
}

static void put_connect(struct pen *pen, const weir_mqtt_packet *packet, uint8_t version)
{
    const weir_mqtt_login *login = packet->login;
    const weir_mqtt_packet *will = login->will;
    const weir_bytes protocol = weir_bytes_of_text("MQTT");
    unsigned flags = (login->clean_start ? CONNECT_CLEAN : 0) | (login->user.data ? CONNECT_USER : 0) |
                     (login->password.data ? CONNECT_PASSWORD : 0);
    if (will)
        flags |=
            CONNECT_WILL | will->qos << CONNECT_WILL_QOS_SHIFT | (will->retain ? CONNECT_WILL_RETAIN : 0);
    put_field(pen, &protocol);
    put_number(pen, WEIR_BYTE, version);
    put_number(pen, WEIR_BYTE, flags);
    put_number(pen, WEIR_BE16, login->keep_alive_seconds);
    put_properties(pen, packet, version);
    put_field(pen, &login->client_id);
    if (will) {
        put_properties(pen, will, version);
        put_field(pen, &will->topic);
        put_field(pen, &will->payload);
    }
    if (login->user.data)
        put_field(pen, &login->user);
    if (login->password.data)
        put_field(pen, &login->password);
}

/* The payload of any packet but a PUBLISH. */
static void put_list(struct pen *pen, const weir_mqtt_packet *packet, uint8_t version)
{
    if (!packet->payload.len) {
        put_field(pen, &packet->topic);
        if (packet->kind == WEIR_MQTT_SUBSCRIBE)
            put_number(pen, WEIR_BYTE, packet->qos);
    } else if (packet->kind == WEIR_MQTT_SUBACK && version == WEIR_MQTT_V311) {
        for (size_t i = 0; i < packet->payload.len; i++)
            put_number(pen, WEIR_BYTE,
                       packet->payload.data[i] <= MQTT_MAX_QOS ? packet->payload.data[i] : WEIR_MQTT_FAILURE);
    } else {
        put_data(pen, &packet->payload);
    }
}

static void put_control(struct pen *pen, const weir_mqtt_packet *packet, uint8_t version)
{
    if (has_id(packet))
        put_number(pen, WEIR_BE16, packet->id);
    if (packet->kind == WEIR_MQTT_CONNECT) {
        put_connect(pen, packet, version);
    } else if (packet->kind == WEIR_MQTT_CONNACK) {
        put_number(pen, WEIR_BYTE, packet->session_present);
        put_number(pen, WEIR_BYTE, version == WEIR_MQTT_V5 ? packet->reason : return_code_of(packet->reason));
        put_properties(pen, packet, version);
    } else if (has_payload(packet->kind, version)) {
        put_properties(pen, packet, version);
        put_list(pen, packet, version);
    } else if (version == WEIR_MQTT_V5 && packet->kind != WEIR_MQTT_PINGREQ &&
               packet->kind != WEIR_MQTT_PINGRESP) {
        if (packet->reason || packet->properties.len)
            put_number(pen, WEIR_BYTE, packet->reason);
        /* An AUTH alone may not end at its reason (3.15.2.2.1). */
        if (packet->properties.len || (packet->reason && packet->kind == WEIR_MQTT_AUTH))
            put_properties(pen, packet, version);
    }
}

/* All that follows the fixed header, except a PUBLISH's message. */
static inline void put_body(struct pen *pen, const weir_mqtt_packet *packet, uint8_t version)
{
    if (packet->kind != WEIR_MQTT_PUBLISH) {
        put_control(pen, packet, version);
        return;
    }
    put_field(pen, &packet->topic);
    if (packet->qos)
        put_number(pen, WEIR_BE16, packet->id);
    put_properties(pen, packet, version);
}

static uint8_t first_byte(const weir_mqtt_packet *packet)
{
    if (packet->kind != WEIR_MQTT_PUBLISH)
        return first_byte_of(packet->kind);
    return (uint8_t)(WEIR_MQTT_PUBLISH << 4 | packet->qos << FLAG_QOS_SHIFT |
                     (packet->retain ? FLAG_RETAIN : 0) | (packet->duplicate ? FLAG_DUPLICATE : 0));
}

/* A large message is referenced behind the bytes that are filled in, so that many receivers share it. */
struct layout {
    const weir_mqtt_packet *packet;
    uint8_t version;
    size_t body_bytes, filled_bytes;
    weir_bytes copied, referenced;
};

static void fill(uint8_t *room, const struct layout *layout)
{
    struct pen pen = {room, 0};
    put_number(&pen, WEIR_BYTE, first_byte(layout->packet));
    put_number(&pen, WEIR_VARINT, layout->body_bytes);
    put_body(&pen, layout->packet, layout->version);
    put_data(&pen, &layout->copied);
}

static int write_as_message(weir_ctx *ctx, const struct layout *layout)
{
    uint8_t stack[STACK_BYTES], *room = stack;
    weir_buf buf = weir_buf_in(weir_ctx_pool(ctx));
    int err = layout->filled_bytes > sizeof stack ? weir_buf_reserve(&buf, layout->filled_bytes, &room) : 0;
    if (err)
        return err;
    fill(room, layout);
    weir_bytes parts[] = {{room, layout->filled_bytes, buf.bytes.block}, layout->referenced};
    const weir_composite both = weir_composite_of(parts, 2);
    err = weir_ctx_write(ctx,
                         parts[1].len ? weir_msg_of(&weir_composite_type, &both) : weir_msg_of_bytes(parts));
    weir_buf_release(&buf);
    return err;
}

int wire_write(weir_ctx *ctx, const weir_mqtt_packet *packet, uint8_t version, size_t max_bytes)
{
    struct layout layout = {packet, version};
    if (packet->kind == WEIR_MQTT_PUBLISH)
        *(packet->payload.len > STACK_BYTES ? &layout.referenced : &layout.copied) = packet->payload;
    struct pen ruler = {NULL, layout.copied.len + layout.referenced.len};
    put_body(&ruler, packet, version);
    layout.body_bytes = ruler.len;
    size_t bytes = 1 + weir_number_size(WEIR_VARINT, layout.body_bytes) + layout.body_bytes;
    if (layout.body_bytes > MQTT_MAX_VARINT || bytes > max_bytes)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "an MQTT packet of %zu bytes is more than the peer takes",
                             bytes);
    layout.filled_bytes = bytes - layout.referenced.len;

    uint8_t *room = layout.referenced.len ? NULL : weir_ctx_write_in_place(ctx, bytes);
    if (!room)
        return write_as_message(ctx, &layout);
    fill(room, &layout);
    return 0;
}
