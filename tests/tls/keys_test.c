/* keys_test.c: weir's record layer by itself: RFC 8448's trace, and the life of keys and nonces.
 * transports: none
 * sources: src/tls/compact/keys.c src/tls/compact/seal.c src/tls/compact/open.c src/tls/compact/messages.c
 * sources: src/tls/crypto/cipher.c src/tls/crypto/aead_openssl.c */
#include "support/test.h"
#include "tls/compact/records.h"

#include <openssl/ssl.h>
#include <stdlib.h>

/* RFC 8448, 3: a simple 1-RTT handshake. Each side then sends the bytes 0 to 49, and close_notify. */
#define CLIENT_SECRET "9e40646ce79a7f9dc05af8889bce6552875afa0b06df0087f792ebb7c17504a5"
#define SERVER_SECRET "a11af9f05531f856ad47116b45a950328204b4f44bfb6b3a4b4f1f3fcb631643"
#define TICKET_RECORD                                                                                        \
    "17030300de3a6b8f90414a97d6959c3487680de5134a2b240e6cffac116e95d41d6af8f6b580dcf3d11d63c758db289a0159"   \
    "40252f55713e061dc13e078891a38efbcf5753ad8ef170ad3c7353d16d9da773b9ca7f2b9fa1b6c0d4a3d03f75e09c30ba1e"   \
    "62972ac46f75f7b981be63439b2999ce13064615139891d5e4c5b406f16e3fc181a77ca475840025db2f0a77f81b5ab05b94"   \
    "c01346755f69232c86519d86cbeeac87aac347d143f9605d64f650db4d023e70e952ca49fe5137121c74bc2697687e248746"   \
    "d6df353005f3bce18696129c8153556b3b6c6779b37bf15985684f"
#define CLIENT_RECORDS                                                                                       \
    "1703030043a23f7054b62c94d0affafe8228ba55cbefacea42f914aa66bcab3f2b9819a8a5b46b395bd54a9a20441e2b6297"   \
    "4e1f5a6292a2977014bd1e3deae63aeebb21694915e4"                                                           \
    "1703030013c9872760655666b74d7ff1153efd6db6d0b0e3"
#define SERVER_RECORDS                                                                                       \
    "17030300432e937e11ef4ac740e538ad36005fc4a46932fc3225d05f82aa1b36e30efaf97d90e6dffc602dcb501a59a8fcc4"   \
    "9c4bf2e5f0a21c0047c2abf332540dd032e167c2955d"                                                           \
    "1703030013b58fd67166ebf599d24720cfbe7efa7a8864a9"

struct octets {
    uint8_t data[512];
    size_t len;
};

static struct records client, server;
static weir_buf wire;
static uint8_t counting[50], plain[RECORD_SEALED_MAX];

static struct octets from_hex(const char *hex)
{
    struct octets octets;
    assert_true(OPENSSL_hexstr2buf_ex(octets.data, sizeof octets.data, &octets.len, hex, '\0'));
    return octets;
}

static void start(struct records *records, bool is_client, uint16_t suite)
{
    *records = (struct records){.is_client = is_client};
    memcpy(records->out.secret, from_hex(is_client ? CLIENT_SECRET : SERVER_SECRET).data, 32);
    memcpy(records->in.secret, from_hex(is_client ? SERVER_SECRET : CLIENT_SECRET).data, 32);
    assert_int_equal(records_start(records, cipher_suite_find(suite), NULL), 0);
}

static int set_up(void **unused)
{
    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)i;
    start(&client, true, 0x1301);
    start(&server, false, 0x1301);
    return 0;
}

static int clean_up(void **unused)
{
    records_wipe(&client);
    records_wipe(&server);
    weir_buf_release(&wire);
    return 0;
}

static void say(struct records *records)
{
    assert_int_equal(records_seal_data(records, weir_bytes_of(counting, sizeof counting), &wire), 0);
}

static struct record_batch expect_heard(struct records *records, weir_bytes *input,
                                        enum record_outcome outcome)
{
    struct record_batch batch = {plain, sizeof plain, SIZE_MAX};
    assert_int_equal(records_open(records, input, &batch), outcome);
    assert_int_equal(batch.len, sizeof counting);
    assert_memory_equal(plain, counting, sizeof counting);
    return batch;
}

static void the_trace_of_rfc_8448_is_sealed_byte_for_byte(void **unused)
{
    struct octets ticket = from_hex(TICKET_RECORD), expected = from_hex(CLIENT_RECORDS SERVER_RECORDS);
    assert_memory_equal(client.out.key.bytes, from_hex("17422dda596ed5d9acd890e3c63f5051").data, 16);
    assert_memory_equal(client.out.key.iv, from_hex("5b78923dee08579033e523d9").data, 12);
    assert_true(records_follow(&server, weir_bytes_of(ticket.data, ticket.len), NULL));
    struct records *sides[] = {&client, &server};
    for (size_t i = 0; i < 2; i++) {
        say(sides[i]);
        assert_int_equal(records_seal_alert(sides[i], SSL_AD_CLOSE_NOTIFY, &wire), 0);
    }
    assert_int_equal(wire.bytes.len, expected.len);
    assert_memory_equal(wire.bytes.data, expected.data, expected.len);
}

static void the_trace_of_rfc_8448_is_opened(void **unused)
{
    struct octets up = from_hex(CLIENT_RECORDS), down = from_hex(TICKET_RECORD SERVER_RECORDS);
    expect_heard(&server, &(weir_bytes){up.data, up.len}, RECORD_PEER_CLOSED);
    expect_heard(&client, &(weir_bytes){down.data, down.len}, RECORD_PEER_CLOSED);
    assert_true(client.has_ticket);
}

static void records_that_are_not_the_first_under_the_key_are_not_followed(void **unused)
{
    static const char *const flights[] = {SERVER_RECORDS, CLIENT_RECORDS, TICKET_RECORD "17",
                                          TICKET_RECORD TICKET_RECORD};
    for (size_t i = 0; i < sizeof flights / sizeof *flights; i++) {
        struct octets flight = from_hex(flights[i]);
        assert_false(records_follow(&server, weir_bytes_of(flight.data, flight.len), NULL));
        records_wipe(&server);
        start(&server, false, 0x1301);
    }
}

static void a_key_refuses_a_number_that_is_not_new(void **unused)
{
    struct octets ticket = from_hex(TICKET_RECORD);
    weir_bytes data = weir_bytes_of(counting, sizeof counting);
    struct cipher_key *key = &server.out.key;
    assert_true(records_follow(&server, weir_bytes_of(ticket.data, ticket.len), NULL));
    static const struct {
        uint64_t number;
        int result;
    } tries[] = {{0, WEIR_EINVAL}, {1, 0},           {1, WEIR_EINVAL},
                 {9, 0},           {8, WEIR_EINVAL}, {UINT64_MAX, WEIR_EINVAL}};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++)
        assert_int_equal(cipher_seal(key, tries[i].number, data, &data, 1, plain), tries[i].result);
    cipher_key_wipe(key);
    assert_int_equal(cipher_seal(key, 10, data, &data, 1, plain), WEIR_EINVAL);
}

static void a_key_is_replaced_before_the_limit_on_records(void **unused)
{
    assert_true(RECORDS_PER_KEY < 1 << 24);
    for (uint16_t suite = 0x1301; suite <= 0x1303; suite++) {
        clean_up(NULL);
        start(&client, true, suite);
        start(&server, false, suite);
        client.out.sequence = server.in.sequence = RECORDS_PER_KEY - 1;
        for (size_t i = 0; i < 3; i++) {
            say(&client);
            assert_int_equal(expect_heard(&server, &wire.bytes, RECORD_GO_ON).key_updates, i == 1);
        }
        assert_int_equal(client.out.sequence, 2);
        assert_false(server.owes_update);
    }
}

static void expect_wiped(const struct record_direction *direction)
{
    static const uint8_t zeros[sizeof *direction];
    assert_memory_equal(direction, zeros, sizeof zeros);
}

static void each_direction_is_wiped_when_it_ends(void **unused)
{
    say(&client);
    assert_int_equal(records_seal_alert(&client, SSL_AD_CLOSE_NOTIFY, &wire), 0);
    expect_wiped(&client.out);
    assert_int_equal(records_seal_data(&client, weir_bytes_of("a", 1), &wire), WEIR_ECLOSED);
    expect_heard(&server, &wire.bytes, RECORD_PEER_CLOSED);
    expect_wiped(&server.in);
    say(&server);
    assert_int_equal(weir_buf_append_text(&wire, "plain"), 0);
    expect_heard(&client, &wire.bytes, RECORD_FAILED);
    expect_wiped(&client.in);
    records_wipe(&server);
    expect_wiped(&server.out);
}

static size_t library_frees;

static void counted_free(void *memory, const char *file, int line)
{
    library_frees += memory != NULL;
    free(memory);
}

/* OpenSSL wipes a cipher's state as it frees it. A key that was never used has none. */
static void the_library_s_copy_goes_with_the_key(void **unused)
{
    say(&client);
    library_frees = 0;
    records_end(&client.in);
    assert_int_equal(library_frees, 0);
    records_end(&client.out);
    assert_true(library_frees > 0);
}

/* More keys than a thread keeps ready, of mixed suites, so that each displaces another. */
static void many_connections_never_get_each_other_s_keys(void **unused)
{
    enum { PAIRS = 150 };
    static struct records clients[PAIRS], servers[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        start(&clients[i], true, (uint16_t)(0x1301 + i / 40 % 3));
        for (size_t updates = i % 3; updates > 0; updates--)
            assert_int_equal(records_update_key(&clients[i].out), 0);
    }
    for (size_t i = 0; i < PAIRS; i++) {
        start(&servers[i], false, (uint16_t)(0x1301 + i / 40 % 3));
        for (size_t updates = i % 3; updates > 0; updates--)
            assert_int_equal(records_update_key(&servers[i].in), 0);
    }
    for (size_t i = 0; i < 3 * PAIRS; i++) {
        say(&clients[i % PAIRS]);
        expect_heard(&servers[i % PAIRS], &wire.bytes, RECORD_GO_ON);
    }
    for (size_t i = 0; i < PAIRS; i++) {
        records_wipe(&clients[i]);
        records_wipe(&servers[i]);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_trace_of_rfc_8448_is_sealed_byte_for_byte),
        TEST(the_trace_of_rfc_8448_is_opened),
        TEST(records_that_are_not_the_first_under_the_key_are_not_followed),
        TEST(a_key_refuses_a_number_that_is_not_new),
        TEST(a_key_is_replaced_before_the_limit_on_records),
        TEST(each_direction_is_wiped_when_it_ends),
        TEST(the_library_s_copy_goes_with_the_key),
        TEST(many_connections_never_get_each_other_s_keys),
    };
    CRYPTO_set_mem_functions(NULL, NULL, counted_free);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
