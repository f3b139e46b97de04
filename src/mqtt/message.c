/* message.c: the message type, and the copying of packets. */
#include "mqtt/copy.h"

#include <weir/base/memory.h>
#include <weir/channel/context.h>

static size_t field_bytes(const weir_mqtt_packet *packet)
{
    return packet->topic.len + packet->properties.len + packet->payload.len;
}

static const weir_mqtt_login *login_of(const weir_mqtt_packet *packet)
{
    return packet->kind == WEIR_MQTT_CONNECT ? packet->login : NULL;
}

static size_t login_bytes(const weir_mqtt_login *login)
{
    if (!login)
        return 0;
    return sizeof *login + login->client_id.len + login->user.len + login->password.len +
           (login->will ? sizeof *login->will + field_bytes(login->will) : 0);
}

size_t copy_room_bytes(const weir_mqtt_packet *packet)
{
    size_t shared = weir_bytes_worth_sharing(&packet->payload) ? packet->payload.len : 0;
    return field_bytes(packet) - shared + login_bytes(login_of(packet));
}

static void *take_room(uint8_t **room, const void *data, size_t len)
{
    void *copy = len ? memcpy(*room, data, len) : *room;
    *room += len;
    return copy;
}

/* An absent field stays absent, and an empty one present. */
static void move_field(weir_bytes *field, uint8_t **room)
{
    if (field->data)
        *field = weir_bytes_of(take_room(room, field->data, field->len), field->len);
}

static const weir_mqtt_login *copy_login(const weir_mqtt_login *given, uint8_t **room)
{
    weir_mqtt_login *login = take_room(room, given, sizeof *given);
    if (given->will) {
        weir_mqtt_packet *will = take_room(room, given->will, sizeof *will);
        move_field(&will->topic, room);
        move_field(&will->properties, room);
        move_field(&will->payload, room);
        login->will = will;
    }
    move_field(&login->client_id, room);
    move_field(&login->user, room);
    move_field(&login->password, room);
    return login;
}

void copy_packet(const weir_mqtt_packet *packet, weir_mqtt_packet *copy, uint8_t *room)
{
    *copy = *packet;
    copy->login = login_of(packet) ? copy_login(packet->login, &room) : NULL;
    move_field(&copy->topic, &room);
    move_field(&copy->properties, &room);
    if (weir_bytes_worth_sharing(&packet->payload))
        weir_block_retain(packet->payload.block);
    else
        move_field(&copy->payload, &room);
}

static int keep(const void *value, void **kept)
{
    weir_mqtt_packet *copy = weir_malloc(sizeof *copy + copy_room_bytes(value));
    if (!copy)
        return WEIR_ENOMEM;
    copy_packet(value, copy, (uint8_t *)(copy + 1));
    *kept = copy;
    return 0;
}

static void release(void *kept)
{
    weir_bytes_release(&((weir_mqtt_packet *)kept)->payload);
    weir_free(kept);
}

static size_t size(const void *value)
{
    return sizeof(weir_mqtt_packet) + field_bytes(value) + login_bytes(login_of(value));
}

const weir_msg_type weir_mqtt_type =
    WEIR_MSG_TYPE(.name = "MQTT packet", .keep = keep, .release = release, .size = size);

const weir_mqtt_packet *weir_msg_mqtt(weir_msg msg)
{
    return weir_msg_as(msg, &weir_mqtt_type);
}

int weir_mqtt_send(weir_ctx *ctx, const weir_mqtt_packet *packet)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_mqtt_type, packet));
}
