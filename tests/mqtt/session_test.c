/* session_test.c: the session stage in both roles, on the virtual clock. transports: none */
#include "mqtt/wire.h"

#define CONNECT_V3(keep_alive) "\x10\x0c\0\4MQTT\4\2\0" keep_alive "\0\0"
#define CONNECT_V5(keep_alive) "\x10\x0d\0\4MQTT\5\2\0" keep_alive "\0\0\0"

static weir_embedded *new_broker(void)
{
    return rig_new(weir_mqtt_server_codec(NULL), weir_mqtt_session_stage(), rig_pass());
}

#define accept_client(rig, connect, ...)                                                                     \
    do {                                                                                                     \
        feed(rig, connect);                                                                                  \
        expect_read(rig, WEIR_MQTT_CONNECT, NULL);                                                           \
        assert_int_equal(send_packet(rig, WEIR_MQTT_CONNACK, __VA_ARGS__), 0);                               \
        rig_take_output(rig);                                                                                \
    } while (0)

static weir_embedded *new_client(weir_mqtt_session *session)
{
    weir_embedded *rig = rig_new(weir_mqtt_client_codec(NULL), weir_mqtt_session_stage());
    if (session)
        assert_int_equal(weir_mqtt_session_attach(session, weir_embedded_channel(rig)), 0);
    assert_int_equal(
        send_packet(rig, WEIR_MQTT_CONNECT, .login = &(weir_mqtt_login){.keep_alive_seconds = 10}), 0);
    rig_take_output(rig);
    return rig;
}

#define hear_connack(rig, wire) (feed(rig, wire), expect_read(rig, WEIR_MQTT_CONNACK, NULL))

static weir_mqtt_session *new_session(const weir_mqtt_session_options *options)
{
    weir_mqtt_session *session;
    assert_int_equal(weir_mqtt_session_new(options, &session, NULL), 0);
    return session;
}

enum { UNDONE = 1 };

static void note_status(int status, const weir_mqtt_packet *answer, void *arg)
{
    assert_int_equal(*(int *)arg, UNDONE);
    *(int *)arg = status;
}

static int publish(weir_mqtt_session *session, uint8_t qos, const char *payload, int *status)
{
    if (status)
        *status = UNDONE;
    const weir_mqtt_packet packet = {WEIR_MQTT_PUBLISH, .qos = qos, .topic = BYTES("t"),
                                     .payload = weir_bytes_of_text(payload)};
    return weir_mqtt_session_send(session, &packet, status ? note_status : NULL, status);
}

/* Half a packet on the way must not put the deadline off. */
static void expect_drop_after(weir_embedded *rig, uint64_t ms)
{
    weir_embedded_advance(rig, ms - 1);
    feed(rig, "\x30");
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    assert_false(rig_is_open(rig));
}

static void each_packet_earns_one_and_a_half_keep_alives(void **unused)
{
    weir_embedded *rig = new_broker();
    accept_client(rig, CONNECT_V3("\2"), 0);
    for (int i = 0; i < 10; i++) {
        weir_embedded_advance(rig, 2999);
        feed(rig, "\xc0\0");
        expect_wire(rig, "\xd0\0");
    }
    expect_drop_after(rig, 3000);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ETIMEDOUT);
    rig_free(rig);
}

static void a_keep_alive_of_zero_means_none_unless_the_broker_sets_one(void **unused)
{
    weir_embedded *rig = new_broker();
    accept_client(rig, CONNECT_V3("\0"), 0);
    weir_embedded_advance(rig, 100000000);
    assert_true(rig_is_open(rig));
    rig_free(rig);

    rig = new_broker();
    accept_client(rig, CONNECT_V5("\0"), .properties = BYTES("\x13\0\x3c"));
    expect_drop_after(rig, 90000);
    expect_wire(rig, "\xe0\1\x8d");
    rig_free(rig);
}

static void a_client_pings_and_gives_up_on_a_silent_broker(void **unused)
{
    weir_embedded *rig = new_client(NULL);
    hear_connack(rig, "\x20\3\0\0\0");
    for (int i = 0; i < 3; i++) {
        weir_embedded_advance(rig, 10000);
        expect_wire(rig, "\xc0\0");
        feed(rig, "\xd0\0");
    }
    weir_embedded_advance(rig, 19999);
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ETIMEDOUT);
    rig_free(rig);
}

static void input_waits_for_the_connack_and_dies_with_a_refusal(void **unused)
{
    for (int reason = 0; reason <= WEIR_MQTT_BANNED; reason += WEIR_MQTT_BANNED) {
        weir_embedded *rig = new_broker();
        feed(rig, CONNECT_V3("\0") "\x30\4\0\1tx");
        expect_read(rig, WEIR_MQTT_CONNECT, NULL);
        expect_no_read(rig);
        assert_int_equal(send_packet(rig, WEIR_MQTT_CONNACK, .reason = reason), 0);
        rig_expect_output_data(rig, reason ? "\x20\2\0\5" : "\x20\2\0\0", 4);
        assert_int_equal(rig_is_open(rig), !reason);
        if (!reason)
            expect_read(rig, WEIR_MQTT_PUBLISH, "x");
        rig_free(rig);
    }
}

static void authentication_takes_turns_and_nothing_else(void **unused)
{
    weir_embedded *rig = new_broker();
    feed(rig, "\x10\x11\0\4MQTT\5\2\0\0\4\x15\0\1m\0\0");
    expect_read(rig, WEIR_MQTT_CONNECT, NULL);
    for (int i = 0; i < 2; i++) {
        send_packet(rig, WEIR_MQTT_AUTH, .reason = WEIR_MQTT_CONTINUE_AUTHENTICATION,
                    .properties = BYTES("\x15\0\1m"));
        expect_wire(rig, "\xf0\6\x18\4\x15\0\1m");
        if (i == 0) {
            feed(rig, "\xf0\6\x18\4\x15\0\1m");
            expect_read(rig, WEIR_MQTT_AUTH, NULL);
        }
    }
    feed(rig, "\x30\4\0\1t\0");
    expect_wire(rig, "\x20\3\0\x82\0");
    rig_expect_error(rig, WEIR_EPROTO, "only AUTH");
    rig_free(rig);
}

static void a_repeated_message_is_passed_on_once_until_its_release(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    weir_embedded *rig = new_client(session);
    hear_connack(rig, "\x20\3\0\0\0");
    feed(rig, "\x34\7\0\1t\0\7\0a");
    expect_read(rig, WEIR_MQTT_PUBLISH, "a");
    expect_wire(rig, "\x50\2\0\7");
    rig_free(rig);

    rig = new_client(session);
    hear_connack(rig, "\x20\3\1\0\0");
    feed(rig, "\x3c\7\0\1t\0\7\0a\x62\2\0\7\x62\2\0\7\x34\7\0\1t\0\7\0b");
    expect_read(rig, WEIR_MQTT_PUBLISH, "b");
    expect_wire(rig, "\x50\2\0\7\x70\2\0\7\x70\3\0\7\x92\x50\2\0\7");
    rig_free(rig);

    rig = new_client(session);
    hear_connack(rig, "\x20\3\0\0\0");
    feed(rig, "\x34\7\0\1t\0\7\0c");
    expect_read(rig, WEIR_MQTT_PUBLISH, "c");
    rig_free(rig);
    weir_mqtt_session_release(session);
}

static int pause_at_publish(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_mqtt(msg)->kind == WEIR_MQTT_PUBLISH)
        weir_ctx_pause(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static void a_handler_that_pauses_puts_the_acknowledgement_off_and_may_refuse(void **unused)
{
    static const weir_handler slow = WEIR_HANDLER(.name = "slow", .read = pause_at_publish);
    weir_embedded *rig =
        rig_new(weir_mqtt_server_codec(NULL), weir_mqtt_session_stage(), weir_stage_of(&slow, NULL));
    accept_client(rig, CONNECT_V5("\1"), 0);
    feed(rig, "\x32\7\0\1t\0\1\0a\x34\7\0\1t\0\2\0b\x34\7\0\1t\0\2\0c");
    expect_read(rig, WEIR_MQTT_PUBLISH, "a");
    weir_embedded_advance(rig, 60000);
    expect_wire(rig, "");
    weir_ctx_resume(rig_ctx(rig, "slow"));
    expect_wire(rig, "\x40\2\0\1");
    expect_read(rig, WEIR_MQTT_PUBLISH, "b");
    assert_int_equal(send_packet(rig, WEIR_MQTT_PUBACK, 2), WEIR_EINVAL);
    assert_int_equal(send_packet(rig, WEIR_MQTT_PUBREC, 2, .reason = WEIR_MQTT_NOT_AUTHORIZED), 0);
    weir_ctx_resume(rig_ctx(rig, "slow"));
    expect_wire(rig, "\x50\3\0\2\x87");
    expect_read(rig, WEIR_MQTT_PUBLISH, "c");
    weir_channel_close(weir_embedded_channel(rig));
    expect_wire(rig, "\x50\2\0\2");
    rig_free(rig);
}

static void a_peer_must_keep_to_the_receive_maximum(void **unused)
{
    weir_embedded *rig = new_broker();
    accept_client(rig, CONNECT_V5("\0"), .properties = BYTES("\x21\0\1"));
    feed(rig, "\x34\6\0\1t\0\1\0\x62\2\0\1\x34\6\0\1t\0\2\0\x3c\6\0\1t\0\2\0\x3c\6\0\1t\0\3\0");
    expect_wire(rig, "\x50\2\0\1\x70\2\0\1\x50\2\0\2\x50\2\0\2\xe0\1\x93");
    rig_expect_error(rig, WEIR_EPROTO, "Receive Maximum");
    expect_read(rig, WEIR_MQTT_PUBLISH, NULL);
    expect_read(rig, WEIR_MQTT_PUBLISH, NULL);
    rig_free(rig);
}

static void messages_wait_for_the_quota_and_requests_do_not(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    int a, b, c;
    publish(session, 2, "a", &a);
    publish(session, 1, "b", &b);
    publish(session, 0, "c", &c);
    weir_embedded *rig = new_client(session);
    hear_connack(rig, "\x20\6\0\0\3\x21\0\1");
    send_packet(rig, WEIR_MQTT_SUBSCRIBE, .topic = BYTES("#"));
    expect_wire(rig, "\x34\7\0\1t\0\1\0a\x82\7\0\2\0\0\1#\0");
    feed(rig, "\x50\2\0\1\x90\4\0\2\0\0");
    expect_wire(rig, "\x62\2\0\1");
    expect_read(rig, WEIR_MQTT_SUBACK, NULL);
    assert_int_equal(a, UNDONE);
    feed(rig, "\x70\2\0\1");
    expect_wire(rig, "\x32\7\0\1t\0\3\0b\x30\5\0\1t\0c");
    assert_true(a == 0 && b == UNDONE && c == 0);
    feed(rig, "\x40\3\0\3\x87");
    assert_int_equal(b, -EREMOTEIO);

    publish(session, 1, "d", &a);
    rig_take_output(rig);
    feed(rig, "\x70\2\0\4");
    expect_wire(rig, "\xe0\1\x82");
    rig_expect_error(rig, WEIR_EPROTO, "wrong kind");
    rig_free(rig);
    weir_mqtt_session_release(session);
    assert_int_equal(a, WEIR_ECANCELED);
}

static void a_resumed_session_sends_again_in_order_and_a_lost_one_says_so(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    int a, b, c, d;
    weir_embedded *rig = new_client(session);
    hear_connack(rig, "\x20\3\0\0\0");
    publish(session, 2, "a", &a);
    publish(session, 2, "b", &b);
    publish(session, 1, "c", &c);
    rig_take_output(rig);
    feed(rig, "\x50\2\0\1");
    rig_free(rig);
    publish(session, 1, "d", &d);

    rig = new_client(session);
    hear_connack(rig, "\x20\6\1\0\3\x21\0\1");
    expect_wire(rig, "\x3c\7\0\1t\0\2\0b\x62\2\0\1");
    feed(rig, "\x50\2\0\3\x50\2\0\x09\x70\3\0\1\x92");
    expect_wire(rig, "\x62\3\0\x09\x92");
    assert_int_equal(a, 0);
    rig_free(rig);

    rig = new_client(session);
    hear_connack(rig, "\x20\3\0\0\0");
    expect_wire(rig, "\x32\7\0\1t\0\4\0d");
    assert_true(b == -ECONNRESET && c == -ECONNRESET && d == UNDONE);
    rig_free(rig);
    weir_mqtt_session_release(session);
}

static void ids_wrap_around_one_that_is_in_use(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    weir_embedded *rig = new_client(session);
    hear_connack(rig, "\x20\3\0\0\0");
    for (unsigned id = 1; id <= UINT16_MAX; id++) {
        publish(session, 1, "", NULL);
        rig_take_output(rig);
        if (id > 1)
            weir_embedded_feed_data(rig, (uint8_t[]){0x40, 2, id >> 8, id & 0xff}, 4);
    }
    publish(session, 1, "", NULL);
    expect_wire(rig, "\x32\6\0\1t\0\2\0");
    rig_free(rig);
    weir_mqtt_session_release(session);
}

static void a_message_ages_while_it_waits_and_one_too_large_is_skipped(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    weir_embedded *rig = new_client(session);
    int expired = UNDONE, large;
    weir_mqtt_packet packet = {WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .properties = BYTES("\2\0\0\0\3")};
    weir_mqtt_session_send(session, &packet, note_status, &expired);
    publish(session, 1, "more than the peer takes", &large);
    packet.properties = (weir_bytes)BYTES("\2\0\0\0\x0a");
    weir_mqtt_session_send(session, &packet, NULL, NULL);
    weir_embedded_advance(rig, 3500);
    hear_connack(rig, "\x20\x08\0\0\5\x27\0\0\0\x14");
    expect_wire(rig, "\x30\x09\0\1t\5\2\0\0\0\7");
    assert_true(expired == WEIR_ETIMEDOUT && large == WEIR_ETOOLONG);
    rig_free(rig);
    weir_mqtt_session_release(session);
}

static void a_session_refuses_what_it_could_not_send_or_hold(void **unused)
{
    weir_mqtt_session *session = new_session(&WEIR_MQTT_SESSION(.max_queued_bytes = 1000));
    const weir_mqtt_packet refused[] = {
        {WEIR_MQTT_PINGREQ},
        {WEIR_MQTT_PUBLISH, .topic = BYTES("#")},
        {WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .properties = BYTES("\x23\0\1")}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(weir_mqtt_session_send(session, &refused[i], NULL, NULL), WEIR_EINVAL);
    int taken = 0;
    while (taken < 100 && publish(session, 1, "", NULL) == 0)
        taken++;
    assert_in_range(taken, 3, 20);
    assert_int_equal(publish(session, 1, "", NULL), WEIR_EAGAIN);
    weir_mqtt_session_release(session);
}

static void an_evicted_connection_is_told_and_delivers_no_more(void **unused)
{
    weir_mqtt_session *session = new_session(NULL);
    weir_embedded *rig = new_broker();
    assert_int_equal(weir_mqtt_session_attach(session, weir_embedded_channel(rig)), 0);
    assert_int_equal(weir_mqtt_session_attach(session, weir_embedded_channel(rig)), WEIR_EEXIST);
    accept_client(rig, CONNECT_V5("\0"), 0);
    weir_mqtt_session_evict(session);
    publish(session, 0, "for the next", NULL);
    feed(rig, "\x34\6\0\1t\0\1\0");
    expect_wire(rig, "\xe0\1\x8e");
    assert_false(rig_is_open(rig));
    rig_free(rig);
    weir_mqtt_session_release(session);
}

static void a_close_or_a_drain_sends_what_waits_and_then_says_why(void **unused)
{
    weir_embedded *rig = new_client(NULL);
    hear_connack(rig, "\x20\3\0\0\0");
    send_packet(rig, WEIR_MQTT_PUBLISH, .qos = 1, .topic = BYTES("t"));
    weir_channel_close(weir_embedded_channel(rig));
    expect_wire(rig, "\x32\6\0\1t\0\1\0\xe0\0");
    rig_free(rig);

    rig = new_broker();
    accept_client(rig, CONNECT_V5("\0"), 0);
    weir_channel_fire_event(weir_embedded_channel(rig), weir_msg_of(&weir_drain_event, NULL));
    weir_channel_close(weir_embedded_channel(rig));
    expect_wire(rig, "\xe0\1\x8b");
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_packet_earns_one_and_a_half_keep_alives),
        cmocka_unit_test(a_keep_alive_of_zero_means_none_unless_the_broker_sets_one),
        cmocka_unit_test(a_client_pings_and_gives_up_on_a_silent_broker),
        cmocka_unit_test(input_waits_for_the_connack_and_dies_with_a_refusal),
        cmocka_unit_test(authentication_takes_turns_and_nothing_else),
        cmocka_unit_test(a_repeated_message_is_passed_on_once_until_its_release),
        cmocka_unit_test(a_handler_that_pauses_puts_the_acknowledgement_off_and_may_refuse),
        cmocka_unit_test(a_peer_must_keep_to_the_receive_maximum),
        cmocka_unit_test(messages_wait_for_the_quota_and_requests_do_not),
        cmocka_unit_test(a_resumed_session_sends_again_in_order_and_a_lost_one_says_so),
        cmocka_unit_test(ids_wrap_around_one_that_is_in_use),
        cmocka_unit_test(a_message_ages_while_it_waits_and_one_too_large_is_skipped),
        cmocka_unit_test(a_session_refuses_what_it_could_not_send_or_hold),
        cmocka_unit_test(an_evicted_connection_is_told_and_delivers_no_more),
        cmocka_unit_test(a_close_or_a_drain_sends_what_waits_and_then_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
