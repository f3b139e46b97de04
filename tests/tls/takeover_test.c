/* takeover_test.c: which connections become compact, and that their records go on from where libssl's ended.
 * transports: none */
#include "tls/link.h"

#include <openssl/ssl.h>

enum custom {
    AS_IT_IS,
    TLS12,
    CCM,
    SHORT_RECORDS,
    NO_TICKET,
    FIVE_TICKETS,
    SPLIT_AND_PADDED_TICKETS,
    ONLY_P256, /* against a client that guesses another group, and so is asked to try again */
    OWN_KEY_LOG,
    SESSIONS_ON_THE_SERVER,
};

static int lines_logged;

static void count_line(const SSL *ssl, const char *line)
{
    lines_logged++;
}

static int customize(void *arg, SSL_CTX *context)
{
    SSL_CTX_set1_groups_list(context, "X25519:P-256");
    switch (*(const enum custom *)arg) {
    case AS_IT_IS:
        return 0;
    case TLS12:
        return only_tls12(NULL, context);
    case CCM:
        return !SSL_CTX_set_ciphersuites(context, "TLS_AES_128_CCM_SHA256");
    case SHORT_RECORDS:
        return !SSL_CTX_set_tlsext_max_fragment_length(context, TLSEXT_max_fragment_length_512);
    case NO_TICKET:
        return !SSL_CTX_set_num_tickets(context, 0);
    case FIVE_TICKETS:
        return !SSL_CTX_set_num_tickets(context, 5);
    case SPLIT_AND_PADDED_TICKETS:
        return !SSL_CTX_set_block_padding(context, 256) || split_tickets(NULL, context);
    case ONLY_P256:
        return !SSL_CTX_set1_groups_list(context, "P-256");
    case OWN_KEY_LOG:
        SSL_CTX_set_keylog_callback(context, count_line);
        return 0;
    case SESSIONS_ON_THE_SERVER:
        SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
        SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_SERVER);
        return 0;
    }
    return WEIR_EINVAL;
}

static void expect_talk(struct link *pair)
{
    side_write(&pair->client, "question", 8);
    side_write(&pair->server, "answer", 6);
    link_run(pair);
    side_expect(&pair->server, "question");
    side_expect(&pair->client, "answer");
}

static void weir_takes_over_what_it_can_and_leaves_the_rest(void **unused)
{
    static struct {
        enum custom server, client;
        bool is_taken, resumes;
    } cases[] = {
        {AS_IT_IS, AS_IT_IS, true, true},
        {AS_IT_IS, TLS12, false, true},
        {CCM, CCM, false, true},
        {AS_IT_IS, SHORT_RECORDS, false, true},
        {NO_TICKET, AS_IT_IS, true, false},
        {FIVE_TICKETS, AS_IT_IS, true, true},
        {SPLIT_AND_PADDED_TICKETS, AS_IT_IS, true, true},
        {ONLY_P256, AS_IT_IS, true, true},
        {OWN_KEY_LOG, OWN_KEY_LOG, true, true},
        {SESSIONS_ON_THE_SERVER, AS_IT_IS, true, true},
    };
    lines_logged = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_tls_config *server = server_config(WEIR_TLS(.customize = customize, .arg = &cases[i].server));
        weir_tls_config *client = client_config(WEIR_TLS(.customize = customize, .arg = &cases[i].client));
        for (int round = 0; round < 2; round++) {
            struct link pair;
            if (!link_connect(&pair, server, client, "localhost") ||
                !weir_tls_ssl(pair.server.channel) != (cases[i].is_taken && modes.compact_server) ||
                !weir_tls_ssl(pair.client.channel) != (cases[i].is_taken && modes.compact_client) ||
                pair.server.info.resumed != (round && cases[i].resumes))
                fail_msg("case %zu, round %d: %s", i, round, pair.client.error.message);
            expect_talk(&pair);
            weir_channel_close(pair.server.channel);
            link_run(&pair);
            link_free(&pair);
        }
        weir_tls_config_release(server);
        weir_tls_config_release(client);
    }
    /* Two secrets for each direction and one for exporting, on both sides of two connections. */
    assert_int_equal(lines_logged, 5 * 2 * 2);
}

static void the_host_that_is_chosen_decides(void **unused)
{
    struct certificate shop =
        certificate_make((struct certificate_request){"shop", certificate_authority(), "DNS:shop.test"});
    weir_tls_config *hosts[] = {server_config(WEIR_TLS(.cert_file = shop.cert, .key_file = shop.key)), NULL};
    weir_tls_config *client = client_config(WEIR_TLS()), *server;
    const struct certificate *own = certificate_localhost();
    assert_int_equal(weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key,
                                                          .hosts = hosts, .compact = !modes.compact_server),
                                                &server, NULL),
                     0);
    struct link pair;
    assert_true(link_connect(&pair, server, client, "shop.test"));
    assert_int_equal(!weir_tls_ssl(pair.server.channel), modes.compact_server);
    expect_talk(&pair);
    link_free(&pair);
    weir_tls_config_release(hosts[0]);
    weir_tls_config_release(server);
    weir_tls_config_release(client);
}

static void note_free(void *parent, void *value, CRYPTO_EX_DATA *data, int index, long number, void *frees)
{
    ++*(int *)frees;
}

static void a_client_keeps_libssl_only_until_a_ticket_or_the_deadline(void **unused)
{
    static enum custom servers[] = {AS_IT_IS, NO_TICKET};
    int frees, index = SSL_get_ex_new_index(0, &frees, NULL, NULL, note_free);
    for (int variant = 0; variant < 4; variant++) {
        bool waits = variant == 1;
        weir_tls_config *server;
        const struct certificate *own = certificate_localhost();
        assert_int_equal(
            weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key,
                                                 .customize = customize, .arg = &servers[variant % 2]),
                                       &server, NULL),
            0);
        weir_tls_config *client = client_config(WEIR_TLS(.compact = true, .no_resumption = variant > 1));
        struct link pair;
        frees = 0;
        assert_true(link_connect(&pair, server, client, "localhost"));
        expect_talk(&pair);
        assert_int_equal(frees, !waits);
        weir_embedded_advance(pair.client.embedded, 10000);
        assert_int_equal(frees, 1);
        expect_talk(&pair);
        link_free(&pair);
        weir_tls_config_release(server);
        weir_tls_config_release(client);
    }
    CRYPTO_free_ex_index(CRYPTO_EX_INDEX_SSL, index);
}

int main(void)
{
    const struct CMUnitTest in_every_mode[] = {
        cmocka_unit_test(weir_takes_over_what_it_can_and_leaves_the_rest),
        cmocka_unit_test(the_host_that_is_chosen_decides),
    };
    const struct CMUnitTest once[] = {
        cmocka_unit_test(a_client_keeps_libssl_only_until_a_ticket_or_the_deadline)};
    int failures = cmocka_run_group_tests(once, NULL, NULL);
    return failures +
           run_in_every_mode(in_every_mode, sizeof in_every_mode / sizeof *in_every_mode, NULL, NULL);
}
