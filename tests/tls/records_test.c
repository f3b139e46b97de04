/* records_test.c: every kind of record that a peer can send after the handshake, in both modes.
 * transports: none */
#include "support/random.h"
#include "support/test.h"
#include "tls_forger.h"

#include <openssl/ssl.h>
#include <weir/tls.h>

enum { FULL = 16384, ALERT = 21, HANDSHAKE = 22, DATA = 23, UNSEALED = 255, NONE = FORGER_NO_ALERT };

static uint8_t noise[FULL + 1];

#define BYTES(text)                                                                                          \
    {                                                                                                        \
        (const uint8_t *)(text), sizeof(text) - 1                                                            \
    }
#define TICKET_START "\0\0\0\x3c\0\0\0\0\0\0\2TT"

struct record {
    uint8_t type;
    weir_bytes content;
    size_t padding, repeats;
    bool changes_key;
};

/* Each is followed by a record of data, which arrives unless the stream has been refused or has ended. */
static const struct row {
    const char *name;
    struct record records[3];
    int alert; /* that the stage answers with */
    const char *words;
    enum { EITHER, TO_SERVER, TO_CLIENT } direction;
    bool passes_newer_libssl_clients;
} rows[] = {
    {"a full record", {{DATA, {noise, FULL}}}, NONE},
    {"data that ends in zeros, and padding", {{DATA, BYTES("a\0\0"), 100}}, NONE},
    {"all the padding that fits", {{DATA, BYTES("a"), FULL - 1}}, NONE},
    {"32 empty records", {{DATA, .repeats = 31}}, NONE},
    {"33 empty records", {{DATA, .repeats = 32}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"too much content", {{DATA, {noise, FULL + 1}}}, SSL_AD_RECORD_OVERFLOW, "length too long"},
    {"too long a record", {{UNSEALED, BYTES("\x17\3\3\x41\1")}}, SSL_AD_RECORD_OVERFLOW, "too long"},
    {"nothing but padding", {{0, .padding = 9}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"an unknown type", {{24, BYTES("a")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"a sealed change_cipher_spec", {{20, BYTES("\1")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"a late change_cipher_spec",
     {{UNSEALED, BYTES("\x14\3\3\0\1\1")}},
     SSL_AD_UNEXPECTED_MESSAGE,
     .passes_newer_libssl_clients = true},
    {"an unsealed close_notify", {{UNSEALED, BYTES("\x15\3\3\0\2\1\0")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"a tag alone",
     {{UNSEALED, BYTES("\x17\3\3\0\20sixteen bytes...")}},
     SSL_AD_BAD_RECORD_MAC,
     "bad record mac"},
    {"a new key, unannounced", {{DATA, BYTES("a"), .changes_key = true}}, SSL_AD_BAD_RECORD_MAC},

    {"a warning that is an error", {{ALERT, BYTES("\1\x28")}}, NONE, "alert handshake failure"},
    {"user_canceled", {{ALERT, BYTES("\1\x5a"), .repeats = 3}}, NONE},
    {"user_canceled without end", {{ALERT, BYTES("\1\x5a"), .repeats = 4}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"two runs of user_canceled",
     {{ALERT, BYTES("\1\x5a"), .repeats = 3}, {DATA, BYTES("a")}, {ALERT, BYTES("\1\x5a"), .repeats = 3}},
     NONE},
    {"an empty alert", {{ALERT}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"a split alert", {{ALERT, BYTES("\1")}, {ALERT, BYTES("\0")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"two alerts in a record", {{ALERT, BYTES("\1\x5a\1\0")}}, SSL_AD_UNEXPECTED_MESSAGE},

    {"a split KeyUpdate",
     {{HANDSHAKE, BYTES("\x18\0")},
      {HANDSHAKE, BYTES("\0\1")},
      {HANDSHAKE, BYTES("\0"), .changes_key = true}},
     NONE},
    {"a KeyUpdate and the old key", {{HANDSHAKE, BYTES("\x18\0\0\1\0")}}, SSL_AD_BAD_RECORD_MAC},
    {"two KeyUpdates in a record",
     {{HANDSHAKE, BYTES("\x18\0\0\1\0\x18\0\0\1\0")}},
     SSL_AD_UNEXPECTED_MESSAGE},
    {"a KeyUpdate of 2", {{HANDSHAKE, BYTES("\x18\0\0\1\2")}}, SSL_AD_ILLEGAL_PARAMETER, "bad key update"},
    {"an empty KeyUpdate", {{HANDSHAKE, BYTES("\x18\0\0\0")}}, SSL_AD_DECODE_ERROR},
    {"a long KeyUpdate", {{HANDSHAKE, BYTES("\x18\0\0\2\0\0")}}, SSL_AD_ILLEGAL_PARAMETER},
    {"data inside a message's header", {{HANDSHAKE, BYTES("\x18\0")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"data inside a message's body", {{HANDSHAKE, BYTES("\x18\0\0\1")}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"an alert inside a message",
     {{HANDSHAKE, BYTES("\x18\0")}, {ALERT, BYTES("\1\0")}},
     SSL_AD_UNEXPECTED_MESSAGE},
    {"an empty handshake record", {{HANDSHAKE}}, SSL_AD_UNEXPECTED_MESSAGE},
    {"a new hello", {{HANDSHAKE, BYTES("\1\0\0\x40")}}, SSL_AD_UNEXPECTED_MESSAGE, "unexpected message"},
    {"a CertificateRequest", {{HANDSHAKE, BYTES("\x0d\0\0\3\0\0\0")}}, SSL_AD_UNEXPECTED_MESSAGE},

    {"a client's ticket",
     {{HANDSHAKE, BYTES("\4\0\0\x0f" TICKET_START "\0\0")}},
     SSL_AD_UNEXPECTED_MESSAGE,
     .direction = TO_SERVER},
    {"tickets across records, and a KeyUpdate behind",
     {{HANDSHAKE, BYTES("\4\0\0\x0f" TICKET_START "\0\0\4\0\0\x13" TICKET_START)},
      {HANDSHAKE, BYTES("\0\4\x1a\x1a\0\0\x18\0\0\1\0"), .changes_key = true}},
     NONE,
     .direction = TO_CLIENT},
    {"a ticket that is cut short",
     {{HANDSHAKE, BYTES("\4\0\0\x0d" TICKET_START)}},
     SSL_AD_DECODE_ERROR,
     .direction = TO_CLIENT},
    {"a ticket with a server_name",
     {{HANDSHAKE, BYTES("\4\0\0\x13" TICKET_START "\0\4\0\0\0\0")}},
     SSL_AD_ILLEGAL_PARAMETER,
     .direction = TO_CLIENT},
    {"a ticket of 1 MiB",
     {{HANDSHAKE, BYTES("\4\x10\0\0")}},
     SSL_AD_ILLEGAL_PARAMETER,
     .direction = TO_CLIENT},
};

static void check_row(const struct row *row, struct forger_plan plan, size_t step)
{
    struct forger forger;
    weir_buf expected = {0};
    bool refused = row->alert != NONE || row->words;
    forger_open(&forger, plan);
    for (size_t i = 0; i < 3 && (i == 0 || row->records[i].type); i++) {
        const struct record *record = &row->records[i];
        for (size_t count = 0; count <= record->repeats; count++) {
            if (record->type == UNSEALED)
                weir_buf_append_bytes(&forger.wire, &record->content);
            else
                forger_add_record(&forger, record->type, record->content, record->padding);
        }
        if (record->changes_key)
            forger_use_next_key(&forger);
        if (record->type == DATA && record->content.len <= FULL)
            weir_buf_append_bytes(&expected, &record->content);
    }
    forger_add_record(&forger, DATA, weir_bytes_of_text("last"), 0);
    if (!refused)
        weir_buf_append_text(&expected, "last");
    forger_exchange(&forger, step);
    if (forger.alert_heard != row->alert || forger.error.code != (refused ? WEIR_ETLS : 0) ||
        (row->words && !strstr(forger.error.message, row->words)) || forger.input_ended ||
        !weir_bytes_equal(&forger.delivered.bytes, &expected.bytes))
        fail_msg("%s, to a %s %s: alert %d, %zu bytes, \"%s\"", row->name,
                 plan.compact ? "compact" : "libssl", plan.stage_is_client ? "client" : "server",
                 forger.alert_heard, forger.delivered.bytes.len, forger.error.message);
    weir_buf_release(&expected);
    forger_free(&forger);
}

static void each_record_gets_the_answer_of_rfc_8446(void **unused)
{
    static const size_t steps[] = {SIZE_MAX, 1, 7, 4099, 30};
    unsigned turn = 0;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        for (int variant = 0; variant < 4; variant++, turn++) {
            struct forger_plan plan = {variant & 1, variant & 2, i % 2, turn % FORGER_SUITES};
            bool is_lax = rows[i].passes_newer_libssl_clients && OPENSSL_VERSION_PREREQ(3, 2) &&
                          plan.stage_is_client && !plan.compact;
            if (!is_lax && rows[i].direction != (plan.stage_is_client ? TO_SERVER : TO_CLIENT))
                check_row(&rows[i], plan, steps[turn % 5]);
        }
    }
}

static void stage_writes(struct forger *forger, size_t len)
{
    weir_bytes bytes = weir_bytes_of(noise, len);
    assert_int_equal(weir_channel_write(forger->channel, weir_msg_of_bytes(&bytes)), 0);
    forger_exchange(forger, SIZE_MAX);
    assert_true(weir_bytes_equal(&forger->heard.bytes, &bytes));
    weir_buf_release(&forger->heard);
}

static void keys_are_updated_both_ways_in_every_suite(void **unused)
{
    for (unsigned variant = 0; variant < 4 * FORGER_SUITES; variant++) {
        struct forger forger;
        forger_open(&forger, (struct forger_plan){variant & 1, variant & 2, .suite = variant / 4});
        stage_writes(&forger, FULL + 1);
        forger_add_key_update(&forger, false);
        forger_exchange(&forger, SIZE_MAX);
        stage_writes(&forger, 1);
        assert_int_equal(forger.key_updates_heard, 0);
        for (size_t round = 1; round <= 2; round++) {
            /* A compact stage answers many requests with one update, so that they cannot fill its output. */
            for (int i = 0; i < 3; i++)
                forger_add_key_update(&forger, true);
            forger_add_record(&forger, DATA, weir_bytes_of_text("a"), 0);
            forger_exchange(&forger, SIZE_MAX);
            stage_writes(&forger, 600);
            assert_in_range(forger.key_updates_heard, round, forger.plan.compact ? round : 3 * round);
        }
        /* user_canceled, and close_notify, whose level means nothing. */
        forger_add_record(&forger, ALERT, weir_bytes_of("\1\x5a", 2), 0);
        forger_add_record(&forger, ALERT, weir_bytes_of(variant < 4 ? "\2" : "\1", 2), 0);
        forger_add_record(&forger, DATA, weir_bytes_of_text("after close_notify"), 0);
        forger_exchange(&forger, SIZE_MAX);
        assert_true(forger.input_ended && weir_bytes_equal_text(&forger.delivered.bytes, "aa"));
        stage_writes(&forger, 5);
        weir_channel_close(forger.channel);
        forger_exchange(&forger, SIZE_MAX);
        assert_int_equal(forger.alert_heard, SSL_AD_CLOSE_NOTIFY);
        assert_int_equal(forger.error.code, 0);
        forger_free(&forger);
    }
}

static void a_compact_stage_limits_the_rate_of_key_updates(void **unused)
{
    struct forger forger;
    forger_open(&forger, (struct forger_plan){.compact = true});
    for (int second = 0; second < 3; second++) {
        assert_int_equal(forger.error.code, 0);
        weir_embedded_advance(forger.embedded, 1000);
        for (int i = 0; i < (second < 2 ? 256 : 257); i++)
            forger_add_key_update(&forger, true);
        forger_exchange(&forger, SIZE_MAX);
    }
    assert_non_null(strstr(forger.error.message, "too many key updates"));
    assert_int_equal(forger.alert_heard, SSL_AD_UNEXPECTED_MESSAGE);
    forger_free(&forger);
}

static void random_streams_fare_alike_in_both_modes(void **unused)
{
    enum { STREAMS = 100 };
    int refusals = 0;
    for (uint64_t seed = 1; seed <= STREAMS; seed++) {
        uint8_t script[24];
        struct random random = {seed};
        random_fill(&random, script, sizeof script);
        bool refused;
        const char *difference = forger_compare_modes(weir_bytes_of(script, 3 + seed % 22), &refused);
        if (difference)
            fail_msg("seed %d: the modes differ in %s", (int)seed, difference);
        refusals += refused;
    }
    assert_in_range(refusals, STREAMS / 10, STREAMS - STREAMS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_record_gets_the_answer_of_rfc_8446),
        cmocka_unit_test(keys_are_updated_both_ways_in_every_suite),
        cmocka_unit_test(a_compact_stage_limits_the_rate_of_key_updates),
        cmocka_unit_test(random_streams_fare_alike_in_both_modes),
    };
    random_fill(&(struct random){1}, noise, sizeof noise);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
