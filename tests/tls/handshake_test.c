/* handshake_test.c: who is let in, who is refused and why, and what is agreed. transports: none */
#include "tls/link.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static struct link pair;
static weir_tls_config *configs[16];
static size_t config_count;

static weir_tls_config *until_the_end(weir_tls_config *config)
{
    return configs[config_count++] = config;
}

#define SERVER(...) until_the_end(server_config(WEIR_TLS(__VA_ARGS__)))
#define CLIENT(...) until_the_end(client_config(WEIR_TLS(__VA_ARGS__)))
#define LIBSSL_CLIENT(...) until_the_end(libssl_client_config(WEIR_TLS(__VA_ARGS__)))

static int clean_up(void **unused)
{
    link_free(&pair);
    pair = (struct link){0};
    while (config_count)
        weir_tls_config_release(configs[--config_count]);
    return 0;
}

static bool connects(weir_tls_config *server, weir_tls_config *client, const char *host)
{
    link_free(&pair);
    return link_connect(&pair, server, client, host);
}

static struct certificate issue(const char *name, const char *hosts)
{
    return certificate_make((struct certificate_request){name, certificate_authority(), hosts});
}

static void both_sides_learn_what_was_agreed(void **unused)
{
    assert_true(connects(SERVER(.alpn = "h2, http/1.1"), CLIENT(.alpn = "http/1.1,h2"), "LocalHost."));
    assert_string_equal(pair.client.info.protocol, "TLSv1.3");
    assert_string_equal(pair.client.info.cipher, "TLS_AES_128_GCM_SHA256");
    assert_string_equal(pair.client.info.alpn, "h2");
    assert_string_equal(pair.client.info.peer_subject, "CN=localhost");
    assert_true(pair.client.info.peer_verified);

    weir_tls_info info = WEIR_TLS_INFO;
    assert_int_equal(weir_tls_get_info(pair.server.channel, &info), 0);
    assert_memory_equal(&info, &pair.server.info, sizeof info);
    assert_string_equal(info.server_name, "localhost");
    assert_string_equal(info.peer_subject, "");
    assert_false(info.peer_verified);
    assert_true(weir_tls_negotiated(pair.server.channel, "h2"));
    assert_false(weir_tls_negotiated(pair.server.channel, "http/1.1"));
    assert_int_equal(weir_tls_get_info(pair.client.channel, &info), 0);
    assert_memory_equal(&info, &pair.client.info, sizeof info);
    assert_int_equal(!weir_tls_ssl(pair.client.channel), modes.compact_client);
    assert_int_equal(!weir_tls_ssl(pair.server.channel), modes.compact_server);
    if (!modes.compact_server)
        assert_int_equal(SSL_version(weir_tls_ssl(pair.server.channel)), TLS1_3_VERSION);
}

static void one_connection_may_offer_other_protocols(void **unused)
{
    weir_tls_config *server = SERVER(.alpn = "h2,http/1.1"), *client = CLIENT(.alpn = "h2");
    static const char *const offers[] = {"http/1.1", ""};
    for (size_t i = 0; i < 2; i++) {
        link_free(&pair);
        side_open(&pair.server, weir_tls_server(server), NULL);
        side_open(&pair.client,
                  weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = "localhost", .alpn = offers[i])),
                  NULL);
        link_run(&pair);
        assert_int_equal(pair.server.handshakes, 1);
        assert_string_equal(pair.server.info.alpn, offers[i]);
    }
}

static void an_address_is_verified_but_not_sent(void **unused)
{
    weir_tls_config *server = SERVER(), *client = CLIENT();
    assert_true(connects(server, client, "127.0.0.1"));
    assert_string_equal(pair.server.info.server_name, "");
    assert_false(connects(server, client, "[::1]"));
    side_expect_error(&pair.client, WEIR_ETLS, "IP address mismatch");
}

static void bad_certificates_are_refused_with_their_reason(void **unused)
{
    struct certificate stranger = certificate_make((struct certificate_request){"stranger"});
    const struct {
        struct certificate_request request;
        const char *reason;
    } cases[] = {
        {{"expired", certificate_authority(), "DNS:localhost", true}, "certificate has expired"},
        {{"untrusted", &stranger, "DNS:localhost"}, "unable to get local issuer certificate"},
        {{"self", NULL, "DNS:localhost"}, "self-signed certificate"},
        {{"misnamed", certificate_authority(), "DNS:other.test"}, "hostname mismatch"},
    };
    weir_tls_config *client = CLIENT(), *careless = CLIENT(.unsafe_skip_verification = true);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct certificate files = certificate_make(cases[i].request);
        weir_tls_config *server = SERVER(.cert_file = files.cert, .key_file = files.key);
        assert_false(connects(server, client, "localhost"));
        side_expect_error(&pair.client, WEIR_ETLS, cases[i].reason);
        side_expect_error(&pair.server, WEIR_ETLS, "alert");
        assert_int_equal(pair.client.actives + pair.server.actives, 0);
        assert_true(connects(server, careless, "localhost"));
        assert_false(pair.client.info.peer_verified);
    }
}

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add(channel, *(weir_stage *)stage);
}

static void expect_refused(weir_stage stage, const char *words)
{
    weir_embedded *embedded;
    weir_error error;
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stage, .arg = &stage), &embedded, &error),
                     WEIR_EINVAL);
    assert_non_null(strstr(error.message, words));
}

static void a_stage_that_could_not_verify_is_refused(void **unused)
{
    weir_tls_config *client = CLIENT();
    expect_refused(weir_tls_client(&WEIR_TLS_CLIENT(.config = client)), "needs the host");
    static const char *const hosts[] = {
        "", ".", ".example.test", "localhost:443", "a b", "https://localhost"};
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++)
        expect_refused(weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = hosts[i])),
                       "not a bare name");
    expect_refused(weir_tls_server(client), "weir_tls_server_config_new");
    expect_refused(weir_tls_server(NULL), "weir_tls_server_config_new");
}

static void the_default_client_trusts_the_system_store_alone(void **unused)
{
    static struct certificate system; /* the store is read once in a process */
    if (!system.cert[0])
        system = certificate_make((struct certificate_request){"system"});
    struct certificate site =
        certificate_make((struct certificate_request){"site", &system, "DNS:localhost"});
    setenv("SSL_CERT_FILE", system.cert, 1);
    assert_true(connects(SERVER(.cert_file = site.cert, .key_file = site.key), NULL, "localhost"));
    assert_false(connects(SERVER(), NULL, "localhost"));
    side_expect_error(&pair.client, WEIR_ETLS, "unable to get local issuer");
}

static void versions_and_protocols_must_overlap(void **unused)
{
    weir_tls_config *old = CLIENT(.customize = only_tls12);
    assert_true(connects(SERVER(.alpn = "h2"), old, "localhost"));
    assert_string_equal(pair.server.info.protocol, "TLSv1.2");
    assert_string_equal(pair.server.info.alpn, "");
    assert_false(connects(SERVER(.require_tls13 = true), old, "localhost"));
    side_expect_error(&pair.server, WEIR_ETLS, "unsupported protocol");
    assert_false(connects(SERVER(.alpn = "h2"), CLIENT(.alpn = "imap"), "localhost"));
    side_expect_error(&pair.server, WEIR_ETLS, "no application protocol");
}

static void client_certificates_are_checked(void **unused)
{
    struct certificate alice = issue("alice", "DNS:alice");
    struct certificate forged = certificate_make((struct certificate_request){"forged", NULL, "DNS:alice"});
    const char *ca = certificate_authority()->cert;
    weir_tls_config *strict = SERVER(.ca_file = ca, .client_auth = WEIR_TLS_CLIENT_AUTH_REQUIRED);
    weir_tls_config *lenient = SERVER(.ca_file = ca, .client_auth = WEIR_TLS_CLIENT_AUTH_OPTIONAL);
    weir_tls_config *known = CLIENT(.cert_file = alice.cert, .key_file = alice.key);
    for (int round = 0; round < 2; round++) {
        assert_true(connects(strict, known, "localhost"));
        assert_string_equal(pair.server.info.peer_subject, "CN=alice");
        assert_true(pair.server.info.peer_verified);
        assert_int_equal(pair.server.info.resumed, round);
    }
    assert_false(connects(strict, CLIENT(), "localhost"));
    side_expect_error(&pair.server, WEIR_ETLS, "did not return a certificate");
    side_expect_error(&pair.client, WEIR_ETLS, "certificate required");
    assert_true(connects(lenient, CLIENT(), "localhost"));
    assert_false(pair.server.info.peer_verified);
    assert_false(connects(lenient, CLIENT(.cert_file = forged.cert, .key_file = forged.key), "localhost"));
    side_expect_error(&pair.server, WEIR_ETLS, "self-signed certificate");
}

/* Appends to the file `name`, whose path it returns: what `part` holds, or else the issuer's revocation list.
 */
static struct certificate append(const char *name, const struct certificate *part,
                                 const struct certificate *issuer, const struct certificate *revoked)
{
    struct certificate file = {0};
    snprintf(file.cert, sizeof file.cert, "%s/%s.%d%d", certificate_folder(), name, modes.compact_server,
             modes.compact_client);
    BIO *out = BIO_new_file(file.cert, "a");
    X509 *certificate = read_certificate(part ? part : issuer);
    if (part) {
        PEM_write_bio_X509(out, certificate);
    } else {
        X509_CRL *list = X509_CRL_new();
        EVP_PKEY *key = read_key(issuer);
        X509_CRL_set_issuer_name(list, X509_get_subject_name(certificate));
        X509_CRL_set1_lastUpdate(list, X509_get0_notBefore(certificate));
        X509_CRL_set1_nextUpdate(list, X509_get0_notAfter(certificate));
        if (revoked) {
            X509 *victim = read_certificate(revoked);
            X509_REVOKED *entry = X509_REVOKED_new();
            X509_REVOKED_set_serialNumber(entry, X509_get_serialNumber(victim));
            X509_REVOKED_set_revocationDate(entry, X509_getm_notBefore(victim));
            X509_CRL_add0_revoked(list, entry);
            X509_free(victim);
        }
        assert_true(X509_CRL_sign(list, key, EVP_sha256()) && PEM_write_bio_X509_CRL(out, list));
        X509_CRL_free(list);
        EVP_PKEY_free(key);
    }
    X509_free(certificate);
    BIO_free(out);
    return file;
}

static void an_issuing_authority_is_trusted_without_its_root(void **unused)
{
    struct certificate issuer = issue("issuer", NULL), sibling = issue("sibling", NULL);
    struct certificate old =
        certificate_make((struct certificate_request){"old", certificate_authority(), NULL, true});
    struct certificate site =
        certificate_make((struct certificate_request){"site", &issuer, "DNS:localhost"});
    struct certificate late = certificate_make((struct certificate_request){"late", &old, "DNS:localhost"});
    struct certificate chain = append("chain", &site, NULL, NULL);
    append("chain", &issuer, NULL, NULL);
    weir_tls_config *server = SERVER(.cert_file = chain.cert, .key_file = site.key, .ca_file = issuer.cert,
                                     .client_auth = WEIR_TLS_CLIENT_AUTH_OPTIONAL);
    assert_true(connects(server, CLIENT(.ca_file = issuer.cert, .cert_file = site.cert, .key_file = site.key),
                         "localhost"));
    assert_true(pair.client.info.peer_verified && pair.server.info.peer_verified);
    assert_false(connects(server, CLIENT(.ca_file = issuer.cert), "other.test"));
    side_expect_error(&pair.client, WEIR_ETLS, "hostname mismatch");
    assert_false(connects(server, CLIENT(.ca_file = sibling.cert), "localhost"));
    side_expect_error(&pair.client, WEIR_ETLS, "unable to get local issuer");
    assert_false(connects(SERVER(), CLIENT(.ca_file = issuer.cert), "localhost"));
    assert_false(connects(SERVER(.cert_file = late.cert, .key_file = late.key), CLIENT(.ca_file = old.cert),
                          "localhost"));
    side_expect_error(&pair.client, WEIR_ETLS, "certificate has expired");
}

static void revocation_lists_cover_the_whole_chain(void **unused)
{
    const struct certificate *root = certificate_authority();
    struct certificate issuer = issue("issuer", NULL);
    struct certificate site =
        certificate_make((struct certificate_request){"site", &issuer, "DNS:localhost"});
    struct certificate both = append("both", root, NULL, NULL);
    append("both", &issuer, NULL, NULL);
    const struct {
        const char *name, *trusted;
        bool root_has_list;
        const struct certificate *revoked_by_root, *revoked_by_issuer;
        const char *refusal;
    } cases[] = {
        {"none revoked", both.cert, true},
        {"only the issuer is known", issuer.cert, false},
        {"a list of an unknown root", issuer.cert, true},
        {"a missing list", both.cert, false, NULL, NULL, "unable to get certificate CRL"},
        {"site revoked", issuer.cert, false, NULL, &site, "certificate revoked"},
        {"issuer revoked", both.cert, true, &issuer, NULL, "certificate revoked"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct certificate lists = append(cases[i].name, NULL, &issuer, cases[i].revoked_by_issuer);
        if (cases[i].root_has_list)
            append(cases[i].name, NULL, root, cases[i].revoked_by_root);
        weir_tls_options shows = WEIR_TLS(.cert_file = site.cert, .key_file = site.key);
        weir_tls_options checks = WEIR_TLS(.ca_file = cases[i].trusted, .crl_file = lists.cert);
        for (int by_server = 0; by_server < 2; by_server++) {
            checks.client_auth = by_server ? WEIR_TLS_CLIENT_AUTH_REQUIRED : WEIR_TLS_CLIENT_AUTH_NONE;
            bool accepted = connects(until_the_end(server_config(by_server ? checks : shows)),
                                     until_the_end(client_config(by_server ? shows : checks)), "localhost");
            if (accepted != !cases[i].refusal)
                fail_msg("%s: %s%s", cases[i].name, pair.client.error.message, pair.server.error.message);
            if (cases[i].refusal)
                side_expect_error(by_server ? &pair.server : &pair.client, WEIR_ETLS, cases[i].refusal);
            clean_up(NULL);
        }
    }
}

static weir_tls_config *choose_special(void *config, const char *name)
{
    return strcmp(name, "special.shop.test") == 0 ? config : NULL;
}

static void the_name_chooses_the_host(void **unused)
{
    struct certificate shop = issue("shop", "DNS:*.shop.test"),
                       special = issue("special", "DNS:special.shop.test");
    weir_tls_config *hosts[] = {SERVER(.cert_file = shop.cert, .key_file = shop.key, .alpn = "h2"), NULL};
    weir_tls_config *chosen = SERVER(.cert_file = special.cert, .key_file = special.key);
    weir_tls_config *server = SERVER(.hosts = hosts, .choose_host = choose_special, .arg = chosen);
    weir_tls_config *client = CLIENT(.alpn = "h2", .unsafe_skip_verification = true);
    static const char *const cases[][3] = {
        {"www.shop.test", "CN=shop", "h2"}, {"SPECIAL.shop.test", "CN=special", ""},
        {"localhost", "CN=localhost", ""},  {"a.b.shop.test", "CN=localhost", ""},
        {NULL, "CN=localhost", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(connects(server, client, cases[i][0]));
        assert_string_equal(pair.client.info.peer_subject, cases[i][1]);
        assert_string_equal(pair.client.info.alpn, cases[i][2]);
    }
}

static void a_chosen_host_keeps_its_own_rules(void **unused)
{
    struct certificate vault = issue("vault", "DNS:vault.test"), modern = issue("modern", "DNS:modern.test");
    struct certificate bob = issue("bob", "DNS:bob");
    weir_tls_config *hosts[] = {
        SERVER(.cert_file = vault.cert, .key_file = vault.key, .ca_file = certificate_authority()->cert,
               .client_auth = WEIR_TLS_CLIENT_AUTH_REQUIRED),
        SERVER(.cert_file = modern.cert, .key_file = modern.key, .require_tls13 = true), NULL};
    weir_tls_config *server = SERVER(.hosts = hosts),
                    *known = CLIENT(.cert_file = bob.cert, .key_file = bob.key);
    weir_tls_config *anonymous[] = {LIBSSL_CLIENT(), CLIENT(.customize = only_tls12)};
    for (int i = 0; i < 2; i++) {
        assert_true(connects(server, known, "vault.test"));
        assert_int_equal(pair.server.info.resumed, i);

        /* Not even with a ticket from the host that asks for nothing. */
        assert_true(connects(server, anonymous[i], "localhost"));
        SSL_SESSION *ticket = SSL_SESSION_dup(SSL_get_session(weir_tls_ssl(pair.client.channel)));
        assert_true(SSL_SESSION_has_ticket(ticket));
        link_free(&pair);
        weir_stage client = weir_tls_client(&WEIR_TLS_CLIENT(.config = anonymous[i], .host = "vault.test"));
        side_open(&pair.server, weir_tls_server(server), NULL);
        side_open_with_session(&pair.client, client, ticket);
        link_run(&pair);
        side_expect_error(&pair.server, WEIR_ETLS, "did not return a certificate");
        SSL_SESSION_free(ticket);
    }
    assert_false(connects(server, anonymous[1], "modern.test"));
    side_expect_error(&pair.server, WEIR_ETLS, "unsupported protocol");
}

static void an_update_of_a_host_or_its_server_changes_its_ticket_key(void **unused)
{
    struct certificate shop = issue("shop", "DNS:shop.test");
    const struct certificate *files[] = {&shop, certificate_localhost()};
    weir_tls_config *hosts[] = {SERVER(.cert_file = shop.cert, .key_file = shop.key), NULL};
    weir_tls_config *server = SERVER(.hosts = hosts), *client = LIBSSL_CLIENT();
    uint8_t key_names[3][16];
    for (int i = 0; i < 3; i++) {
        for (int round = 0; round < 3; round++) {
            assert_true(connects(server, client, "shop.test"));
            assert_int_equal(pair.client.info.resumed, round > 0);
        }
        const uint8_t *ticket;
        size_t len;
        SSL_SESSION_get0_ticket(SSL_get_session(weir_tls_ssl(pair.client.channel)), &ticket, &len);
        memcpy(key_names[i], ticket, sizeof key_names[i]);
        if (i > 0)
            assert_memory_not_equal(key_names[i], key_names[i - 1], sizeof key_names[i]);
        if (i < 2)
            assert_int_equal(
                weir_tls_config_update(i ? server : hosts[0],
                                       &WEIR_TLS(.cert_file = files[i]->cert, .key_file = files[i]->key,
                                                 .hosts = i ? hosts : NULL),
                                       NULL),
                0);
    }
}

static void pass_on(struct side *from, struct side *to)
{
    weir_buf flight = side_take_output(from);
    weir_embedded_feed(to->embedded, weir_msg_of_bytes(&flight.bytes));
    weir_buf_release(&flight);
}

static void a_write_between_the_records_of_a_ticket_is_delivered(void **unused)
{
    for (int completes = 0; completes < 2; completes++) {
        link_free(&pair);
        link_open(&pair, SERVER(.customize = split_tickets), CLIENT(), "localhost");
        pass_on(&pair.client, &pair.server);
        pass_on(&pair.server, &pair.client);
        pass_on(&pair.client, &pair.server);
        weir_buf ticket = side_take_output(&pair.server);
        weir_bytes first =
            weir_bytes_take(&ticket.bytes, 5 + weir_number_load(ticket.bytes.data + 3, WEIR_BE16));
        assert_true(ticket.bytes.len > 0);
        weir_embedded_feed(pair.client.embedded, weir_msg_of_bytes(&first));
        side_write(&pair.client, "hello", 5);
        weir_channel_shutdown(pair.client.channel);
        weir_embedded_advance(pair.client.embedded, completes ? 0 : 10000);
        if (completes) {
            weir_embedded_feed(pair.client.embedded, weir_msg_of_bytes(&ticket.bytes));
            link_run(&pair);
            side_expect(&pair.server, "hello");
            assert_int_equal(pair.server.ends, 1);
        } else if (modes.compact_client) { /* whose records never wait for a ticket */
            link_run(&pair);
            side_expect(&pair.server, "hello");
        } else {
            side_expect_error(&pair.client, WEIR_ETIMEDOUT, "10000 ms");
        }
        weir_buf_release(&ticket);
    }
}

static void sessions_resume_unless_switched_off(void **unused)
{
    weir_tls_config *server = SERVER(), *forgetful = SERVER(.no_resumption = true);
    weir_tls_config *clients[] = {CLIENT(), CLIENT(.customize = only_tls12)};
    for (int i = 0; i < 2; i++) {
        for (int round = 0; round < 3; round++) {
            assert_true(connects(server, clients[i], "localhost"));
            assert_int_equal(pair.client.info.resumed, round > 0);
            assert_string_equal(pair.server.info.server_name, "localhost");
        }
        /* A session must not stand in for another name's verification. */
        assert_false(connects(server, clients[i], "other.test"));
        for (int round = 0; round < 2; round++)
            assert_true(connects(forgetful, clients[i], "localhost") && !pair.client.info.resumed);
    }
}

static void an_update_reaches_only_new_connections(void **unused)
{
    struct certificate renewed = issue("renewed", "DNS:localhost");
    weir_tls_config *server = SERVER(), *client = CLIENT();
    struct link earlier;
    link_open(&earlier, server, client, "localhost");
    assert_int_equal(
        weir_tls_config_update(server, &WEIR_TLS(.cert_file = renewed.cert, .key_file = renewed.key), NULL),
        0);
    assert_int_equal(weir_tls_config_update(server, &WEIR_TLS(.cert_file = "/nonexistent"), NULL),
                     WEIR_ENOENT);
    link_run(&earlier);
    assert_string_equal(earlier.client.info.peer_subject, "CN=localhost");
    link_free(&earlier);
    assert_true(connects(server, client, "localhost"));
    assert_string_equal(pair.client.info.peer_subject, "CN=renewed");
}

static void *connect_repeatedly(void *failures)
{
    for (int i = 0; i < 8; i++) {
        struct link own;
        *(int *)failures += !link_connect(&own, configs[0], configs[1], "localhost");
        link_free(&own);
    }
    return NULL;
}

static void threads_share_configurations_while_they_are_updated(void **unused)
{
    weir_tls_config *server = SERVER(), *client = CLIENT();
    const struct certificate *files = certificate_localhost();
    pthread_t threads[2];
    int failures[2] = {0};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, connect_repeatedly, &failures[i]), 0);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(
            weir_tls_config_update(server, &WEIR_TLS(.cert_file = files->cert, .key_file = files->key), NULL),
            0);
        assert_int_equal(
            weir_tls_config_update(client, &WEIR_TLS(.ca_file = certificate_authority()->cert), NULL), 0);
    }
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(failures[0] + failures[1], 0);
}

static void the_handshake_has_a_deadline(void **unused)
{
    link_open(&pair, SERVER(), CLIENT(.handshake_timeout_ms = 50), "localhost");
    weir_tls_info info = WEIR_TLS_INFO;
    assert_int_equal(weir_tls_get_info(pair.server.channel, &info), WEIR_EAGAIN);
    weir_embedded_advance(pair.server.embedded, 9999);
    weir_embedded_feed_data(pair.server.embedded, "\x16", 1);
    assert_int_equal(pair.server.error.code, 0);
    weir_embedded_advance(pair.server.embedded, 1);
    side_expect_error(&pair.server, WEIR_ETIMEDOUT, "10000 ms");
    side_write(&pair.client, "never sent", 10);
    weir_channel_close(pair.client.channel);
    weir_embedded_advance(pair.client.embedded, 50);
    side_expect_error(&pair.client, WEIR_ETIMEDOUT, "50 ms");
    assert_true(weir_embedded_output_ended(pair.client.embedded));
}

static void an_early_end_is_an_error_unless_nothing_was_said(void **unused)
{
    link_open(&pair, SERVER(), CLIENT(), "localhost");
    weir_embedded_end_input(pair.server.embedded);
    assert_true(weir_embedded_output_ended(pair.server.embedded));
    assert_int_equal(pair.server.error.code, 0);
    weir_embedded_end_input(pair.client.embedded);
    side_expect_error(&pair.client, WEIR_ETRUNCATED, "handshake");
}

static void one_failure_harms_no_other_connection(void **unused)
{
    weir_tls_config *server = SERVER();
    link_open(&pair, server, CLIENT(), "localhost");
    for (int round = 0; round < 2; round++) {
        struct side stranger;
        side_open(&stranger, weir_tls_server(server), NULL);
        weir_embedded_feed_data(stranger.embedded, "GET / HTTP/1.1\r\n\r\n", 18);
        side_expect_error(&stranger, WEIR_ETLS, "http request");
        side_free(&stranger);
        /* As other code on the thread might leave it. */
        ERR_raise(ERR_LIB_SSL, SSL_R_BAD_LENGTH);
        pair.step_bytes = 3;
        side_write(&pair.client, "fine", 4);
        link_run(&pair);
        side_expect(&pair.server, "fine");
    }
}

static int build_by_protocol(weir_channel *channel, void *chosen)
{
    *(const char **)chosen = weir_tls_negotiated(channel, "h2") ? "h2" : "other";
    return 0;
}

static void an_initializer_builds_the_rest_from_alpn(void **unused)
{
    const char *chosen = NULL;
    link_open(&pair, SERVER(.alpn = "h2,http/1.1"), CLIENT(.alpn = "h2"), "localhost");
    assert_int_equal(
        weir_pipeline_add(pair.server.channel,
                          weir_initializer(&WEIR_INITIALIZER(.setup = build_by_protocol, .arg = &chosen))),
        0);
    assert_null(chosen);
    link_run(&pair);
    assert_string_equal(chosen, "h2");
}

static void the_key_log_is_private_and_for_wireshark(void **unused)
{
    char path[128], text[2048] = "";
    struct stat status;
    snprintf(path, sizeof path, "%s/keys.log", certificate_folder());
    remove(path);
    assert_true(connects(SERVER(.key_log_file = path), CLIENT(), "localhost"));
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    FILE *log = fopen(path, "r");
    assert_true(fread(text, 1, sizeof text - 1, log) > 0);
    fclose(log);
    assert_non_null(strstr(text, "\nCLIENT_TRAFFIC_SECRET_0 "));
}

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(both_sides_learn_what_was_agreed),
        TEST(one_connection_may_offer_other_protocols),
        TEST(an_address_is_verified_but_not_sent),
        TEST(bad_certificates_are_refused_with_their_reason),
        TEST(a_stage_that_could_not_verify_is_refused),
        TEST(the_default_client_trusts_the_system_store_alone),
        TEST(versions_and_protocols_must_overlap),
        TEST(client_certificates_are_checked),
        TEST(an_issuing_authority_is_trusted_without_its_root),
        TEST(revocation_lists_cover_the_whole_chain),
        TEST(the_name_chooses_the_host),
        TEST(a_chosen_host_keeps_its_own_rules),
        TEST(an_update_of_a_host_or_its_server_changes_its_ticket_key),
        TEST(a_write_between_the_records_of_a_ticket_is_delivered),
        TEST(sessions_resume_unless_switched_off),
        TEST(an_update_reaches_only_new_connections),
        TEST(threads_share_configurations_while_they_are_updated),
        TEST(the_handshake_has_a_deadline),
        TEST(an_early_end_is_an_error_unless_nothing_was_said),
        TEST(one_failure_harms_no_other_connection),
        TEST(an_initializer_builds_the_rest_from_alpn),
        TEST(the_key_log_is_private_and_for_wireshark),
    };
    return run_in_every_mode(tests, sizeof tests / sizeof *tests, NULL, NULL);
}
