/* wire.h: MQTT's bytes in a test, as string literals. */
#ifndef TESTS_MQTT_WIRE_H
#define TESTS_MQTT_WIRE_H

#include "support/rig.h"

#include <weir/mqtt.h>

/* clang-format off */
#define BYTES(literal) {(const uint8_t *)(literal), sizeof(literal) - 1, NULL}
/* clang-format on */
#define feed(rig, literal) weir_embedded_feed_data(rig, literal, sizeof(literal) - 1)
#define expect_wire(rig, literal) rig_expect_output_data(rig, literal, sizeof(literal) - 1)
#define send_packet(rig, ...) write_packet(rig, &(weir_mqtt_packet){__VA_ARGS__})

static inline int write_packet(weir_embedded *rig, const weir_mqtt_packet *packet)
{
    return weir_channel_write(weir_embedded_channel(rig), weir_msg_of(&weir_mqtt_type, packet));
}

/* Takes the next read, which must be of this kind, and have this payload unless that is NULL. */
static inline void expect_read(weir_embedded *rig, weir_mqtt_kind kind, const char *payload)
{
    weir_msg msg;
    assert_true(weir_embedded_take_read(rig, &msg));
    assert_int_equal(weir_msg_mqtt(msg)->kind, kind);
    assert_true(!payload || weir_bytes_equal_text(&weir_msg_mqtt(msg)->payload, payload));
    weir_msg_release(&msg);
}

static inline void expect_no_read(weir_embedded *rig)
{
    weir_msg msg;
    assert_false(weir_embedded_take_read(rig, &msg));
}

#endif
