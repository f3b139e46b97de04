/* codec_test.c: every packet on the wire in both versions, and every rule that ends a connection.
 * transports: none */
#include "mqtt/wire.h"

enum { V3 = WEIR_MQTT_V311, V5 = WEIR_MQTT_V5 };
enum sender { CLIENT, BROKER };

/* The two ends of a connection, past its handshake. Each side takes aliases up to 2 and 100 bytes. */
struct pair {
    weir_embedded *ends[2];
};

static void carry(weir_embedded *from, weir_embedded *to, weir_mqtt_kind kind)
{
    weir_buf wire = {0};
    assert_int_equal(weir_embedded_take_output(from, &wire), 0);
    weir_embedded_feed(to, weir_msg_of_bytes(&wire.bytes));
    weir_buf_release(&wire);
    expect_read(to, kind, NULL);
}

static struct pair connect_with(uint8_t version, weir_bytes connack_properties)
{
    struct pair pair = {{rig_new(weir_mqtt_client_codec(NULL)), rig_new(weir_mqtt_server_codec(NULL))}};
    const weir_mqtt_login login = {.version = version, .clean_start = true};
    assert_int_equal(send_packet(pair.ends[CLIENT], WEIR_MQTT_CONNECT, .login = &login,
                                 .properties = BYTES("\x22\0\2\x27\0\0\0\x64\x15\0\1m")),
                     0);
    carry(pair.ends[CLIENT], pair.ends[BROKER], WEIR_MQTT_CONNECT);
    assert_int_equal(send_packet(pair.ends[BROKER], WEIR_MQTT_CONNACK, .properties = connack_properties), 0);
    carry(pair.ends[BROKER], pair.ends[CLIENT], WEIR_MQTT_CONNACK);
    return pair;
}

static struct pair connected(uint8_t version)
{
    return connect_with(version, (weir_bytes)BYTES("\x22\0\2\x27\0\0\0\x64"));
}

static void free_pair(struct pair pair)
{
    rig_free(pair.ends[CLIENT]);
    rig_free(pair.ends[BROKER]);
}

static bool same_packet(const weir_mqtt_packet *a, const weir_mqtt_packet *b)
{
    return a->kind == b->kind && a->id == b->id && a->qos == b->qos && a->reason == b->reason &&
           a->retain == b->retain && a->duplicate == b->duplicate &&
           a->session_present == b->session_present && weir_bytes_equal(&a->topic, &b->topic) &&
           weir_bytes_equal(&a->payload, &b->payload) && weir_bytes_equal(&a->properties, &b->properties);
}

static void each_packet_has_its_bytes(void **unused)
{
    static const struct {
        uint8_t version;
        enum sender sender;
        weir_bytes wire;
        weir_mqtt_packet packet;
    } cases[] = {
        {V3,
         CLIENT,
         BYTES("\x30\5\0\1thi"),
         {WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .payload = BYTES("hi")}},
        {V3,
         BROKER,
         BYTES("\x3d\5\0\1t\1\2"),
         {WEIR_MQTT_PUBLISH, 258, 2, .retain = true, .duplicate = true, .topic = BYTES("t")}},
        {V5,
         CLIENT,
         BYTES("\x32\x09\0\1t\0\7\2\1\1x"),
         {WEIR_MQTT_PUBLISH, 7, 1, .topic = BYTES("t"), .properties = BYTES("\1\1"), .payload = BYTES("x")}},
        {V5,
         BROKER,
         BYTES("\x30\x08\0\1t\4\x0b\1\x0b\2"),
         {WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .properties = BYTES("\x0b\1\x0b\2")}},
        {V3, BROKER, BYTES("\x40\2\0\7"), {WEIR_MQTT_PUBACK, 7}},
        {V5, CLIENT, BYTES("\x40\2\0\7"), {WEIR_MQTT_PUBACK, 7}},
        {V5, BROKER, BYTES("\x50\3\0\7\x87"), {WEIR_MQTT_PUBREC, 7, .reason = WEIR_MQTT_NOT_AUTHORIZED}},
        {V3, CLIENT, BYTES("\x62\2\0\7"), {WEIR_MQTT_PUBREL, 7}},
        {V5,
         CLIENT,
         BYTES("\x70\x08\0\7\0\4\x1f\0\1w"),
         {WEIR_MQTT_PUBCOMP, 7, .properties = BYTES("\x1f\0\1w")}},
        {V3,
         CLIENT,
         BYTES("\x82\x0a\0\7\0\1#\2\0\1+\0"),
         {WEIR_MQTT_SUBSCRIBE, 7, .payload = BYTES("\0\1#\2\0\1+\0")}},
        {V5,
         CLIENT,
         BYTES("\x82\x09\0\7\2\x0b\5\0\1t\x2d"),
         {WEIR_MQTT_SUBSCRIBE, 7, .properties = BYTES("\x0b\5"), .payload = BYTES("\0\1t\x2d")}},
        {V3, BROKER, BYTES("\x90\4\0\7\2\x80"), {WEIR_MQTT_SUBACK, 7, .payload = BYTES("\2\x80")}},
        {V5, BROKER, BYTES("\x90\5\0\7\0\2\x97"), {WEIR_MQTT_SUBACK, 7, .payload = BYTES("\2\x97")}},
        {V3, CLIENT, BYTES("\xa2\5\0\7\0\1t"), {WEIR_MQTT_UNSUBSCRIBE, 7, .payload = BYTES("\0\1t")}},
        {V3, BROKER, BYTES("\xb0\2\0\7"), {WEIR_MQTT_UNSUBACK, 7}},
        {V5, BROKER, BYTES("\xb0\4\0\7\0\x11"), {WEIR_MQTT_UNSUBACK, 7, .payload = BYTES("\x11")}},
        {V5, CLIENT, BYTES("\xc0\0"), {WEIR_MQTT_PINGREQ}},
        {V3, BROKER, BYTES("\xd0\0"), {WEIR_MQTT_PINGRESP}},
        {V3, CLIENT, BYTES("\xe0\0"), {WEIR_MQTT_DISCONNECT}},
        {V5, BROKER, BYTES("\xe0\1\x8b"), {WEIR_MQTT_DISCONNECT, .reason = WEIR_MQTT_SHUTTING_DOWN}},
        {V5,
         CLIENT,
         BYTES("\xf0\6\x19\4\x15\0\1m"),
         {WEIR_MQTT_AUTH, .reason = WEIR_MQTT_REAUTHENTICATE, .properties = BYTES("\x15\0\1m")}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct pair pair = connected(cases[i].version);
        weir_embedded *sender = pair.ends[cases[i].sender], *receiver = pair.ends[!cases[i].sender];
        assert_int_equal(write_packet(sender, &cases[i].packet), 0);
        rig_expect_output_data(sender, cases[i].wire.data, cases[i].wire.len);
        for (size_t at = 0; at < cases[i].wire.len; at++)
            weir_embedded_feed_data(receiver, cases[i].wire.data + at, 1);
        weir_msg msg;
        if (!weir_embedded_take_read(receiver, &msg) || !same_packet(weir_msg_mqtt(msg), &cases[i].packet))
            fail_msg("row %zu was not read as it was written", i);
        weir_msg_release(&msg);
        free_pair(pair);
    }
}

static void a_login_has_all_its_fields_and_can_be_kept(void **unused)
{
#define WIRE "\x10\x20\0\4MQTT\5\xf6\0\x3c\0\0\2id\5\x18\0\0\0\x09\0\1w\0\1g\0\0\0\1p"
    const weir_mqtt_packet will = {WEIR_MQTT_PUBLISH,     .qos = 2,
                                   .retain = true,        .topic = BYTES("w"),
                                   .payload = BYTES("g"), .properties = BYTES("\x18\0\0\0\x09")};
    const weir_mqtt_login login = {BYTES("id"), BYTES(""), BYTES("p"), &will, 60, .clean_start = true};
    weir_embedded *client = rig_new(weir_mqtt_client_codec(NULL)),
                  *broker = rig_new(weir_mqtt_server_codec(NULL));
    assert_int_equal(send_packet(client, WEIR_MQTT_CONNECT, .login = &login), 0);
    expect_wire(client, WIRE);
    feed(broker, WIRE);
    weir_msg msg;
    assert_true(weir_embedded_take_read(broker, &msg));
    free_pair((struct pair){{client, broker}});
    const weir_mqtt_login *read = weir_msg_mqtt(msg)->login;
    assert_true(weir_bytes_equal_text(&read->client_id, "id") && weir_bytes_equal_text(&read->password, "p"));
    assert_true(read->user.data && !read->user.len && read->clean_start);
    assert_true(read->version == V5 && read->keep_alive_seconds == 60 && same_packet(read->will, &will));
    weir_msg_release(&msg);
}

static void expect_end(weir_embedded *rig, weir_bytes told, int code, const char *words)
{
    rig_expect_output_data(rig, told.data, told.len);
    rig_expect_error(rig, code, words);
    assert_false(rig_is_open(rig));
}

static void a_broken_rule_ends_the_connection_with_its_reason(void **unused)
{
    static const struct {
        uint8_t version;
        enum sender sender;
        weir_bytes wire;
        uint8_t reason;
        const char *words;
    } cases[] = {
        {V5, CLIENT, BYTES("\0"), WEIR_MQTT_MALFORMED, "begins with 0x00"},
        {V5, CLIENT, BYTES("\x60"), WEIR_MQTT_MALFORMED, "begins with 0x60"},
        {V5, CLIENT, BYTES("\xd0"), WEIR_MQTT_PROTOCOL_ERROR, "from a client begins with 0xd0"},
        {V5, BROKER, BYTES("\x82"), WEIR_MQTT_PROTOCOL_ERROR, "from a broker begins with 0x82"},
        {V3, BROKER, BYTES("\xe0"), 0, "begins with 0xe0"},
        {V3, CLIENT, BYTES("\xf0"), 0, "begins with 0xf0"},
        {V5, CLIENT, BYTES("\x10"), WEIR_MQTT_PROTOCOL_ERROR, "CONNECT must come first, and only once"},
        {V5, BROKER, BYTES("\x20"), WEIR_MQTT_PROTOCOL_ERROR, "CONNACK must come first, and only once"},
        {V5, CLIENT, BYTES("\x30\x80\x80\x80\x80"), WEIR_MQTT_MALFORMED, "over 4 bytes"},
        {V5, CLIENT, BYTES("\xc0\x80\0"), WEIR_MQTT_MALFORMED, "shortest form"},
        {V5, CLIENT, BYTES("\xc0\1\0"), WEIR_MQTT_MALFORMED, "fields do not match"},
        {V3, CLIENT, BYTES("\x40\3\0\7\0"), 0, "fields do not match"},
        {V5, CLIENT, BYTES("\x36\6\0\1t\0\1\0"), WEIR_MQTT_MALFORMED, "QoS over 2"},
        {V5, CLIENT, BYTES("\x38\4\0\1t\0"), WEIR_MQTT_MALFORMED, "duplicate at QoS 0"},
        {V5, CLIENT, BYTES("\x32\6\0\1t\0\0\0"), WEIR_MQTT_PROTOCOL_ERROR, "identifier of 0"},
        {V5, CLIENT, BYTES("\x30\3\0\0\0"), WEIR_MQTT_PROTOCOL_ERROR, "empty topic"},
        {V5, BROKER, BYTES("\x30\4\0\1#\0"), WEIR_MQTT_PROTOCOL_ERROR, "misplaced wildcard"},
        {V5, CLIENT, BYTES("\x30\4\0\1\0\0"), WEIR_MQTT_MALFORMED, "not UTF-8"},
        {V5, CLIENT, BYTES("\x30\6\0\1t\2\x7f\0"), WEIR_MQTT_MALFORMED, "unknown or cut short"},
        {V5, CLIENT, BYTES("\x30\6\0\1t\2\x24\0"), WEIR_MQTT_MALFORMED, "another kind of packet"},
        {V5, CLIENT, BYTES("\x30\6\0\1t\2\1\2"), WEIR_MQTT_PROTOCOL_ERROR, "out of range"},
        {V5, CLIENT, BYTES("\x30\x08\0\1t\4\1\1\1\1"), WEIR_MQTT_PROTOCOL_ERROR, "repeated property"},
        {V5, CLIENT, BYTES("\x30\6\0\1t\2\x0b\1"), WEIR_MQTT_PROTOCOL_ERROR, "only the other side"},
        {V5, CLIENT, BYTES("\x30\x08\0\1t\4\x08\0\1+"), WEIR_MQTT_PROTOCOL_ERROR, "misplaced wildcard"},
        {V5, CLIENT, BYTES("\x30\x0a\0\1t\6\x26\0\1\xff\0\0"), WEIR_MQTT_MALFORMED, "not UTF-8"},
        {V5, CLIENT, BYTES("\x30\7\0\1t\3\x23\0\0"), WEIR_MQTT_INVALID_TOPIC_ALIAS, "alias out of range"},
        {V5, BROKER, BYTES("\x30\7\0\1t\3\x23\0\3"), WEIR_MQTT_INVALID_TOPIC_ALIAS, "alias out of range"},
        {V5, CLIENT, BYTES("\x30\6\0\0\3\x23\0\1"), WEIR_MQTT_PROTOCOL_ERROR, "never set"},
        {V5, CLIENT, BYTES("\x82\3\0\7\0"), WEIR_MQTT_PROTOCOL_ERROR, "no filter"},
        {V5, CLIENT, BYTES("\x82\6\0\7\0\0\1t"), WEIR_MQTT_MALFORMED, "cut short"},
        {V5, CLIENT, BYTES("\x82\7\0\7\0\0\1t\3"), WEIR_MQTT_PROTOCOL_ERROR, "QoS over 2"},
        {V5, CLIENT, BYTES("\x82\7\0\7\0\0\1t\x30"), WEIR_MQTT_PROTOCOL_ERROR, "Retain Handling"},
        {V5, CLIENT, BYTES("\x82\7\0\7\0\0\1t\x40"), WEIR_MQTT_MALFORMED, "options"},
        {V3, CLIENT, BYTES("\x82\6\0\7\0\1t\4"), 0, "options"},
        {V5, CLIENT, BYTES("\x82\x09\0\7\2\x0b\0\0\1t\0"), WEIR_MQTT_PROTOCOL_ERROR, "out of range"},
        {V5, CLIENT, BYTES("\x82\x0e\0\7\0\0\x08$share/g\0"), WEIR_MQTT_PROTOCOL_ERROR, "without a name"},
        {V5, CLIENT, BYTES("\x82\x10\0\7\0\0\x0a$share/+/t\0"), WEIR_MQTT_PROTOCOL_ERROR, "without a name"},
        {V5, CLIENT, BYTES("\x82\x10\0\7\0\0\x0a$share/g/t\4"), WEIR_MQTT_PROTOCOL_ERROR, "no_local"},
        {V5, BROKER, BYTES("\x90\3\0\7\0"), WEIR_MQTT_PROTOCOL_ERROR, "no reason code"},
        {V5, BROKER, BYTES("\xe0\7\0\5\x11\0\0\0\1"), WEIR_MQTT_PROTOCOL_ERROR, "only the other side"},
        {V5, CLIENT, BYTES("\xf0\6\x19\4\x16\0\1d"), WEIR_MQTT_PROTOCOL_ERROR, "without a method"},
        {V5, CLIENT, BYTES("\x30\x63"), WEIR_MQTT_PACKET_TOO_LARGE, "over 100 bytes"},
        {V3, CLIENT, BYTES("\x30\x81\x80\x80\x08"), WEIR_MQTT_PACKET_TOO_LARGE, "over 16777216 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct pair pair = connected(cases[i].version);
        weir_embedded *receiver = pair.ends[!cases[i].sender];
        const uint8_t disconnect[] = {0xe0, 1, cases[i].reason};
        weir_embedded_feed(receiver, weir_msg_of_bytes(&cases[i].wire));
        if (rig_is_open(receiver))
            fail_msg("row %zu, \"%s\", was taken", i, cases[i].words);
        expect_end(receiver, weir_bytes_of(disconnect, cases[i].version == V5 ? 3 : 0),
                   cases[i].reason == WEIR_MQTT_PACKET_TOO_LARGE ? WEIR_ETOOLONG : WEIR_EPROTO,
                   cases[i].words);
        free_pair(pair);
    }
}

static void a_bad_login_is_refused_as_its_version_allows(void **unused)
{
    static const struct {
        weir_bytes wire, told;
        const char *words;
    } cases[] = {
        {BYTES("\xc0"), BYTES(""), "CONNECT must come first"},
        {BYTES("\x10\x0c\0\4MQTX\4\2\0\0\0\0"), BYTES(""), "unknown protocol"},
        {BYTES("\x10\x0c\0\4MQTT\6\2\0\0\0\0"), BYTES("\x20\2\0\1"), "version"},
        {BYTES("\x10\x0e\0\6MQIsdp\3\2\0\0\0\0"), BYTES("\x20\2\0\1"), "version"},
        {BYTES("\x10\x0c\0\4MQTT\4\0\0\0\0\0"), BYTES("\x20\2\0\2"), "no client identifier"},
        {BYTES("\x10\x0c\0\4MQTT\4\3\0\0\0\0"), BYTES(""), "impossible connect flags"},
        {BYTES("\x10\x0e\0\4MQTT\4\x42\0\0\0\0\0\0"), BYTES(""), "password without a user"},
        {BYTES("\x10\x0d\0\4MQTT\5\x22\0\0\0\0\0"), BYTES("\x20\3\0\x81\0"), "impossible connect flags"},
        {BYTES("\x10\x13\0\4MQTT\5\x1e\0\0\0\0\0\0\0\1w\0\0"), BYTES("\x20\3\0\x81\0"), "QoS over 2"},
        {BYTES("\x10\x10\0\4MQTT\5\2\0\0\3\x21\0\0\0\0"), BYTES("\x20\3\0\x82\0"), "out of range"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *broker = rig_new(weir_mqtt_server_codec(NULL));
        weir_embedded_feed(broker, weir_msg_of_bytes(&cases[i].wire));
        expect_end(broker, cases[i].told, WEIR_EPROTO, cases[i].words);
        rig_free(broker);
    }
}

static void an_old_brokers_refusal_is_read_in_either_version(void **unused)
{
    static const uint8_t cases[][3] = {{V5, 1, WEIR_MQTT_UNSUPPORTED_VERSION},
                                       {V3, 4, WEIR_MQTT_BAD_CREDENTIALS}};
    for (size_t i = 0; i < 2; i++) {
        weir_embedded *client = rig_new(weir_mqtt_client_codec(NULL));
        send_packet(client, WEIR_MQTT_CONNECT,
                    .login = &(weir_mqtt_login){.version = cases[i][0], .clean_start = true});
        weir_embedded_feed_data(client, (uint8_t[]){0x20, 2, 0, cases[i][1]}, 4);
        weir_msg msg;
        assert_true(weir_embedded_take_read(client, &msg));
        assert_int_equal(weir_msg_mqtt(msg)->reason, cases[i][2]);
        weir_msg_release(&msg);
        rig_free(client);
    }
}

static void version_311_gets_what_it_can_say(void **unused)
{
    struct pair pair = connected(V3);
    weir_embedded *broker = pair.ends[BROKER];
    send_packet(broker, WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .properties = BYTES("\1\1"));
    send_packet(broker, WEIR_MQTT_SUBACK, 7, .payload = BYTES("\x97\1"));
    send_packet(broker, WEIR_MQTT_UNSUBACK, 7, .payload = BYTES("\x11"));
    assert_int_equal(send_packet(broker, WEIR_MQTT_DISCONNECT), 0);
    expect_wire(broker, "\x30\3\0\1t\x90\4\0\7\x80\1\xb0\2\0\7");
    send_packet(pair.ends[CLIENT], WEIR_MQTT_SUBSCRIBE, 7, 1, .topic = BYTES("#"));
    send_packet(pair.ends[CLIENT], WEIR_MQTT_DISCONNECT, .reason = WEIR_MQTT_DISCONNECT_WITH_WILL);
    expect_wire(pair.ends[CLIENT], "\x82\6\0\7\0\1#\1");
    free_pair(pair);
}

static void a_write_that_breaks_a_rule_sends_nothing(void **unused)
{
    static const uint8_t large[200];
    struct pair pair = connect_with(V5, (weir_bytes)BYTES("\x24\1\x25\0\x27\0\0\0\x64"));
    weir_embedded *client = pair.ends[CLIENT];
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .topic = BYTES("a/+")), WEIR_EINVAL);
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .qos = 1, .topic = BYTES("t")), WEIR_EINVAL);
    assert_int_equal(send_packet(client, WEIR_MQTT_PINGRESP), WEIR_EINVAL);
    assert_int_equal(send_packet(client, WEIR_MQTT_CONNECT), WEIR_EINVAL);
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, 1, 2, .topic = BYTES("t")), WEIR_ENOTSUP);
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .retain = true, .topic = BYTES("t")),
                     WEIR_ENOTSUP);
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .properties = BYTES("\x23\0\1")), WEIR_ENOTSUP);
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .payload = {large, 95}),
                     WEIR_ETOOLONG);
    expect_wire(client, "");
    assert_int_equal(send_packet(client, WEIR_MQTT_PUBLISH, .topic = BYTES("t"), .payload = {large, 94}), 0);
    assert_int_equal(send_packet(client, WEIR_MQTT_DISCONNECT), 0);
    assert_int_equal(send_packet(client, WEIR_MQTT_PINGREQ), WEIR_ECLOSED);
    assert_int_equal(rig_take_output(client), 102);
    feed(pair.ends[BROKER], "\x34\6\0\1t\0\1\0");
    expect_end(pair.ends[BROKER], (weir_bytes)BYTES("\xe0\1\x9b"), WEIR_EPROTO, "Maximum QoS");
    free_pair(pair);
}

static void an_alias_stands_for_its_latest_topic(void **unused)
{
    struct pair pair = connected(V5);
    feed(pair.ends[BROKER],
         "\x30\7\0\1a\3\x23\0\2\x30\6\0\0\3\x23\0\2\x30\7\0\1b\3\x23\0\2\x30\6\0\0\3\x23\0\2");
    for (const char *topic = "aabb"; *topic; topic++) {
        weir_msg msg;
        assert_true(weir_embedded_take_read(pair.ends[BROKER], &msg));
        assert_true(weir_bytes_equal(&weir_msg_mqtt(msg)->topic, &(weir_bytes){(const uint8_t *)topic, 1}));
        weir_msg_release(&msg);
    }
    free_pair(pair);
}

static void properties_and_filters_come_back_as_they_were_appended(void **unused)
{
    weir_buf buf = {0};
    weir_mqtt_property property;
    assert_int_equal(weir_mqtt_append_property(&buf, &(weir_mqtt_property){WEIR_MQTT_SUBSCRIPTION_ID, 300}),
                     0);
    assert_int_equal(weir_mqtt_append_property(
                         &buf, &(weir_mqtt_property){WEIR_MQTT_USER_PROPERTY, 0, BYTES("v"), BYTES("n")}),
                     0);
    assert_int_equal(weir_mqtt_append_property(&buf, &(weir_mqtt_property){WEIR_MQTT_TOPIC_ALIAS, 65536}),
                     WEIR_EINVAL);
    assert_int_equal(weir_mqtt_append_property(&buf, &(weir_mqtt_property){(weir_mqtt_property_id)4}),
                     WEIR_EINVAL);
    assert_true(weir_bytes_equal(&buf.bytes, &(weir_bytes)BYTES("\x0b\xac\2\x26\0\1n\0\1v")));
    assert_int_equal(weir_mqtt_property_number(&buf.bytes, WEIR_MQTT_SUBSCRIPTION_ID, 0), 300);
    assert_int_equal(weir_mqtt_property_number(&buf.bytes, WEIR_MQTT_TOPIC_ALIAS, 9), 9);
    assert_true(weir_mqtt_find_property(&buf.bytes, WEIR_MQTT_USER_PROPERTY, &property));
    assert_true(weir_bytes_equal_text(&property.name, "n") && weir_bytes_equal_text(&property.value, "v"));

    weir_buf_truncate(&buf, 0);
    weir_mqtt_filter filter = {BYTES("a/#"), WEIR_MQTT_RETAINED_NEVER, 1, true, true};
    assert_int_equal(weir_mqtt_append_filter(&buf, WEIR_MQTT_SUBSCRIBE, &filter), 0);
    assert_int_equal(weir_mqtt_append_filter(&buf, WEIR_MQTT_SUBSCRIBE, &(weir_mqtt_filter){BYTES("a#")}),
                     WEIR_EINVAL);
    assert_true(weir_bytes_equal(&buf.bytes, &(weir_bytes)BYTES("\0\3a/#\x2d")));
    filter = (weir_mqtt_filter){0};
    assert_true(weir_mqtt_take_filter(&buf.bytes, WEIR_MQTT_SUBSCRIBE, &filter));
    assert_true(filter.retained == WEIR_MQTT_RETAINED_NEVER && filter.qos == 1 && filter.no_local &&
                filter.retain_as_published);
    assert_false(weir_mqtt_take_filter(&buf.bytes, WEIR_MQTT_SUBSCRIBE, &filter));
    weir_buf_release(&buf);
}

static void half_a_packet_neither_extends_the_handshake_nor_looks_like_an_end(void **unused)
{
    weir_embedded *broker = rig_new(weir_mqtt_server_codec(NULL));
    weir_embedded_advance(broker, 9999);
    feed(broker, "\x10");
    assert_true(rig_is_open(broker));
    weir_embedded_advance(broker, 1);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(broker)), WEIR_ETIMEDOUT);
    rig_free(broker);

    struct pair pair = connected(V3);
    weir_embedded_advance(pair.ends[BROKER], 1000000);
    feed(pair.ends[BROKER], "\x30\5\0");
    weir_embedded_end_input(pair.ends[BROKER]);
    rig_expect_error(pair.ends[BROKER], WEIR_ETRUNCATED, "MQTT packet");
    free_pair(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_packet_has_its_bytes),
        cmocka_unit_test(a_login_has_all_its_fields_and_can_be_kept),
        cmocka_unit_test(a_broken_rule_ends_the_connection_with_its_reason),
        cmocka_unit_test(a_bad_login_is_refused_as_its_version_allows),
        cmocka_unit_test(an_old_brokers_refusal_is_read_in_either_version),
        cmocka_unit_test(version_311_gets_what_it_can_say),
        cmocka_unit_test(a_write_that_breaks_a_rule_sends_nothing),
        cmocka_unit_test(an_alias_stands_for_its_latest_topic),
        cmocka_unit_test(properties_and_filters_come_back_as_they_were_appended),
        cmocka_unit_test(half_a_packet_neither_extends_the_handshake_nor_looks_like_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
