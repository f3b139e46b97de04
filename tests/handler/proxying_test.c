/* proxying_test.c: the PROXY header's sender against its reader, and what a SOCKS5 server refuses.
 * transports: none */
#include "support/rig.h"

#define feed(rig, literal) weir_embedded_feed_data(rig, literal, sizeof(literal) - 1)
#define expect_wire(rig, literal) rig_expect_output_data(rig, literal, sizeof(literal) - 1)

static weir_buf header_of(const weir_proxy_sender_options *options)
{
    weir_buf header = {0};
    weir_embedded *rig = rig_new(weir_proxy_sender(options));
    assert_int_equal(weir_embedded_take_output(rig, &header), 0);
    assert_null(weir_pipeline_find(weir_embedded_channel(rig), "proxy_sender"));
    rig_free(rig);
    return header;
}

static weir_address parse(const char *text)
{
    weir_address address;
    assert_int_equal(weir_address_parse(text, &address, NULL), 0);
    return address;
}

static void what_is_sent_is_read_back(void **unused)
{
    static const char *const cases[][3] = {{"192.0.2.1:5000", "192.0.2.2:443"},
                                           {"[2001:db8::1]:1", "[2001:db8::2]:65535"},
                                           {"[::ffff:192.0.2.1]:1", "192.0.2.2:2", "192.0.2.1:1"},
                                           {"192.0.2.1:1", "[2001:db8::2]:2", "[::ffff:192.0.2.1]:1"},
                                           {"unix:/run/a", "unix:@b"}};
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases) - 1; i++) {
        const char *const *row = cases[i / 2];
        weir_address peer = parse(row[0]), local = parse(row[1]), read;
        weir_buf header = header_of(
            &WEIR_PROXY_SENDER(.peer = &peer, .local = &local, .version_1 = i % 2, .checksum = i % 2 == 0));
        weir_embedded *rig = rig_new(weir_proxy_protocol(NULL));
        weir_embedded_feed(rig, weir_msg_of_bytes(&header.bytes));
        peer = parse(row[2] ? row[2] : row[0]);
        assert_true(weir_channel_peer_address(weir_embedded_channel(rig), &read) == 0 &&
                    weir_address_equal(&read, &peer));
        assert_true(weir_channel_local_address(weir_embedded_channel(rig), &read) == 0 &&
                    weir_address_equal(&read, &local));
        weir_buf_release(&header);
        rig_free(rig);
    }
}

static void a_header_without_addresses_says_so(void **unused)
{
    weir_embedded *rig =
        rig_new(weir_proxy_sender(NULL), weir_proxy_sender(&WEIR_PROXY_SENDER(.version_1 = true)));
    expect_wire(rig, "\r\n\r\n\0\r\nQUIT\n\x20\0\0\0PROXY UNKNOWN\r\n");
    rig_free(rig);
    rig_expect_refusal(weir_proxy_sender(&WEIR_PROXY_SENDER(.version_1 = true, .checksum = true)),
                       "version 1");
}

static void a_changed_byte_fails_the_checksum(void **unused)
{
    const weir_address peer = parse("192.0.2.1:1");
    const weir_proxy_tlv id = {WEIR_PROXY_TLV_UNIQUE_ID, weir_bytes_of_text("id")};
    weir_buf header = header_of(
        &WEIR_PROXY_SENDER(.peer = &peer, .local = &peer, .tlvs = &id, .tlv_count = 1, .checksum = true));
    for (int changed = 0; changed < 2; changed++) {
        weir_embedded *rig = rig_new(weir_proxy_protocol(NULL));
        weir_bytes value;
        weir_embedded_feed(rig, weir_msg_of_bytes(&header.bytes));
        if (changed)
            rig_expect_error(rig, WEIR_EPROTO, "checksum is wrong");
        else
            assert_true(weir_proxy_protocol_tlv(weir_embedded_channel(rig), id.type, &value) == 0 &&
                        weir_bytes_equal(&value, &id.value));
        weir_buf_set(&header, 16, "\x7f", 1);
        rig_free(rig);
    }
    weir_buf_release(&header);
}

static bool is_ann(weir_channel *client, const weir_bytes *user, const weir_bytes *password, void *arg)
{
    return weir_bytes_equal_text(user, "ann") && weir_bytes_equal_text(password, "pw");
}

static bool forbid(weir_channel *client, const weir_endpoint *target, void *arg)
{
    *(weir_endpoint *)arg = *target;
    return false;
}

static void a_login_is_asked_for_and_checked(void **unused)
{
    const weir_socks5_server_options options = WEIR_SOCKS5_SERVER(.authenticate = is_ann);
    weir_embedded *rig = rig_new(weir_socks5_server(&options));
    feed(rig, "\5\1\0\5\1\0\1");
    expect_wire(rig, "\5\xff");
    assert_false(rig_is_open(rig));
    rig_free(rig);

    rig = rig_new(weir_socks5_server(&options));
    feed(rig, "\5\2\0\2\1\3ann\2no\5\2\0\1\0\0\0\0\0\0");
    expect_wire(rig, "\5\2\1\1");
    assert_false(rig_is_open(rig));
    rig_free(rig);

    rig = rig_new(weir_socks5_server(&options));
    feed(rig, "\5\2\0\2\1\3ann\2pw\5");
    expect_wire(rig, "\5\2\1\0");
    weir_embedded_advance(rig, 9999);
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ETIMEDOUT);
    rig_free(rig);
}

static void each_refusal_has_its_code(void **unused)
{
#define REQUEST(literal)                                                                                     \
    {                                                                                                        \
        (const uint8_t *)(literal), sizeof(literal) - 1, NULL                                                \
    }
    static const struct {
        weir_bytes request;
        uint8_t code;
        const char *host;
    } cases[] = {
        {REQUEST("\5\1\0\1\x7f\0\0\1\0P"), 2, "127.0.0.1"},
        {REQUEST("\5\1\0\3\7Db.Test\0P"), 2, "db.test"},
        {REQUEST("\5\1\0\3\3::1\0P"), 2, "::1"},
        {REQUEST("\5\1\0\3\4unix\0P"), 4, ""},
        {REQUEST("\5\1\0\3\7unix:/a\0P"), 4, ""},
        {REQUEST("\5\1\0\3\0\0P"), 4, ""},
        {REQUEST("\5\1\0\3\3a\0b\0P"), 4, ""},
        {REQUEST("\5\2\0\1\0\0\0\0\0P"), 7, ""},
        {REQUEST("\5\1\0\2"), 8, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_endpoint asked = {0};
        weir_embedded *rig =
            rig_new(weir_socks5_server(&WEIR_SOCKS5_SERVER(.permit = forbid, .arg = &asked)));
        feed(rig, "\5\1\0");
        for (size_t at = 0; at < cases[i].request.len; at++)
            weir_embedded_feed_data(rig, cases[i].request.data + at, 1);
        rig_expect_output_data(rig, (uint8_t[12]){5, 0, 5, cases[i].code, 0, 1}, 12);
        assert_string_equal(asked.host, cases[i].host);
        assert_false(rig_is_open(rig));
        rig_free(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_sent_is_read_back),
        cmocka_unit_test(a_header_without_addresses_says_so),
        cmocka_unit_test(a_changed_byte_fails_the_checksum),
        cmocka_unit_test(a_login_is_asked_for_and_checked),
        cmocka_unit_test(each_refusal_has_its_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
