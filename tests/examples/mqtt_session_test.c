/* mqtt_session_test.c: the deadlines of the example mqtt_broker, on the virtual clock.
 * transports: none
 * sources: examples/mqtt_broker/packet.c examples/mqtt_broker/session.c examples/mqtt_broker/topics.c */
#include "mqtt_broker/packet.h"
#include "mqtt_broker/session.h"
#include "support/rig.h"

static weir_embedded *start(void)
{
    return rig_new(weir_stage_of(&mqtt_decoder, NULL), weir_stage_of(&mqtt_session, NULL));
}

static weir_embedded *start_connected(uint8_t keep_alive_seconds)
{
    const uint8_t connect[] = {0x10, 12, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, keep_alive_seconds, 0, 0};
    weir_embedded *rig = start();
    weir_embedded_feed_data(rig, connect, sizeof connect);
    rig_expect_output_data(rig, "\x20\2\0\0", 4);
    return rig;
}

/* Half a packet on the way must not put the deadline off. */
static void expect_drop_after(weir_embedded *rig, uint64_t ms)
{
    weir_embedded_advance(rig, ms - 1);
    rig_feed(rig, "\x10");
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ETIMEDOUT);
    rig_free(rig);
}

static void a_client_must_connect_in_time(void **unused)
{
    expect_drop_after(start(), MQTT_CONNECT_TIMEOUT_MS);
}

static void each_packet_earns_one_and_a_half_keep_alives(void **unused)
{
    expect_drop_after(start_connected(60), 90000);
    weir_embedded *rig = start_connected(2);
    for (int i = 0; i < 10; i++) {
        weir_embedded_advance(rig, 2999);
        weir_embedded_feed_data(rig, "\xc0\0", 2);
        rig_expect_output_data(rig, "\xd0\0", 2);
    }
    expect_drop_after(rig, 3000);
}

static void a_keep_alive_of_zero_means_none(void **unused)
{
    weir_embedded *rig = start_connected(0);
    weir_embedded_advance(rig, 100000000);
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_must_connect_in_time),
        cmocka_unit_test(each_packet_earns_one_and_a_half_keep_alives),
        cmocka_unit_test(a_keep_alive_of_zero_means_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
