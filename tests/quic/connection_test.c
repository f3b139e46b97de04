/* A QUIC connection: its handshake, keys, datagrams and ends, and its server's limits and drain. */
#include "quic/pair.h"
#include "support/log_capture.h"

#include <openssl/ssl.h>
#include <stdio.h>
#include <unistd.h>
#include <weir/quic.h>

static weir_tls_info tls_info(const struct seen *connection)
{
    weir_tls_info info = WEIR_TLS_INFO;
    assert_int_equal(weir_tls_get_info(connection->channel, &info), 0);
    return info;
}

static void replace_client_tls(weir_tls_options options)
{
    weir_tls_config_release(pair.client_tls);
    options.ca_file = certificate_authority()->cert;
    options.alpn = "echo";
    assert_int_equal(weir_tls_client_config_new(&options, &pair.client_tls, NULL), 0);
}

static void expect_refusal(weir_quic_client_options options, int code, const char *words)
{
    struct seen *client = pair_dial(options);
    WAIT_FOR(client->is_decided);
    if (client->error.code != code || !strstr(client->error.message, words))
        fail_msg("%d: %s", client->error.code, client->error.message);
}

static int offer_suite(void *name, SSL_CTX *context)
{
    return SSL_CTX_set_ciphersuites(context, name) ? 0 : WEIR_ETLS;
}

static void each_suite_carries_bytes_across_key_updates(void **unused)
{
    static char suites[][32] = {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384",
                                "TLS_CHACHA20_POLY1305_SHA256"};
    pair_serve(WEIR_QUIC_SERVER());
    for (size_t i = 0; i < 3; i++) {
        replace_client_tls(WEIR_TLS(.customize = offer_suite, .arg = suites[i]));
        pair_connect(WEIR_QUIC_CLIENT());
        pair_expect_echo(pair.client);
        assert_string_equal(tls_info(pair.served).cipher, suites[i]);
        assert_string_equal(tls_info(pair.client).alpn, "echo");
        for (uint64_t updates = 1; updates <= 2; updates++) {
            assert_int_equal(weir_quic_update_keys((updates == 1 ? pair.client : pair.served)->channel), 0);
            WAIT_FOR((pair_expect_echo(pair.client), pair_run_for(10),
                      pair_info(pair.client).key_updates == updates));
            pair_expect_echo(pair.client);
            assert_int_equal(pair_info(pair.served).key_updates, updates);
        }
    }
}

static void a_second_connection_resumes_even_through_a_retry(void **unused)
{
    pair_serve(WEIR_QUIC_SERVER(.always_retry = true));
    for (int i = 0; i < 2; i++) {
        pair_connect(WEIR_QUIC_CLIENT(.host = "localhost"));
        pair_expect_echo(pair.client);
        assert_int_equal(tls_info(pair.client).resumed, i);
        assert_int_equal(tls_info(pair.served).resumed, i);
    }
}

static void a_server_may_demand_a_certificate(void **unused)
{
    const struct certificate *own = certificate_localhost();
    weir_tls_config_release(pair.server_tls);
    assert_int_equal(
        weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key, .alpn = "echo",
                                             .ca_file = certificate_authority()->cert,
                                             .client_auth = WEIR_TLS_CLIENT_AUTH_REQUIRED),
                                   &pair.server_tls, NULL),
        0);
    pair_serve(WEIR_QUIC_SERVER());
    struct seen *stranger = pair_dial(WEIR_QUIC_CLIENT());
    WAIT_FOR(stranger->error.code);
    assert_int_equal(stranger->error.code, WEIR_ETLS);
    assert_null(pair.served);
    replace_client_tls(WEIR_TLS(.cert_file = own->cert, .key_file = own->key));
    pair_connect(WEIR_QUIC_CLIENT());
    pair_expect_echo(pair.client);
    assert_true(tls_info(pair.served).peer_verified);
}

static int bound_socket(char address[64])
{
    weir_address any;
    weir_address_parse("127.0.0.1:0", &any, NULL);
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, &any.as.any, any.len), 0);
    assert_int_equal(getsockname(fd, &any.as.any, &any.len), 0);
    snprintf(address, 64, "127.0.0.1:%u", weir_address_port(&any));
    return fd;
}

static void a_failed_connect_names_its_cause(void **unused)
{
    char address[64];
    pair_serve(WEIR_QUIC_SERVER(.max_connections = 1));
    pair_connect(WEIR_QUIC_CLIENT());
    expect_refusal(WEIR_QUIC_CLIENT(), -ECONNREFUSED, "takes no more");
    WAIT_FOR(pair.served);
    weir_channel_close(pair.client->channel);
    WAIT_FOR(pair.served->is_gone);
    expect_refusal(WEIR_QUIC_CLIENT(.alpn = "other"), WEIR_ETLS, "alert 120");
    expect_refusal(WEIR_QUIC_CLIENT(.host = "elsewhere"), WEIR_ETLS, "elsewhere");
    int silent = bound_socket(address);
    expect_refusal(WEIR_QUIC_CLIENT(.address = address, .timeout_ms = 50), WEIR_ETIMEDOUT, address);
    close(silent);
    expect_refusal(WEIR_QUIC_CLIENT(.address = address), -ECONNREFUSED, address);
}

static void a_server_checks_its_options_and_its_port(void **unused)
{
    weir_quic_server *other;
    weir_error error;
    pair_serve(WEIR_QUIC_SERVER());
    weir_quic_server_options options = WEIR_QUIC_SERVER(.address = pair.address, .workers = pair.group);
    assert_int_equal(weir_quic_server_start(&options, &other, &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "`tls`"));
    options.tls = pair.server_tls;
    assert_int_equal(weir_quic_server_start(&options, &other, &error), -EADDRINUSE);
}

static void datagrams_keep_their_bounds_and_grow_with_the_path(void **unused)
{
    pair_up(&WEIR_QUIC(.datagrams = true));
    pair.served->echoes = true;
    WAIT_FOR(pair_info(pair.client).packet_bytes > 1400 &&
             pair_info(pair.served).packet_bytes >= pair_info(pair.client).packet_bytes);
    size_t most = pair_info(pair.client).max_datagram_bytes;
    assert_int_equal(weir_channel_write_data(pair.client->channel, pair_bytes(most + 1).data, most + 1),
                     -EMSGSIZE);
    assert_int_equal(weir_channel_write_text(pair.client->channel, "a"), 0);
    assert_int_equal(weir_channel_write_data(pair.client->channel, pair_bytes(most).data, most), 0);
    WAIT_FOR(pair.client->reads == 2);
    assert_int_equal(pair.client->input.bytes.len, 1 + most);
    pair_connect(WEIR_QUIC_CLIENT());
    WAIT_FOR(pair.served);
    assert_int_equal(weir_channel_write_text(pair.served->channel, "a"), WEIR_ENOTSUP);
}

static void a_close_carries_its_code_and_words_to_the_streams(void **unused)
{
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a");
    pair_accept();
    assert_int_equal(weir_quic_close(pair.served->channel, 77, "no\nmore"), 0);
    WAIT_FOR(own->is_gone && pair.client->is_gone);
    assert_true(pair.client->closure.by_application && pair.client->closure.code == 77);
    assert_non_null(strstr(own->error.message, "no?more"));
    assert_reason(own, -ECONNRESET);
}

static void an_open_stream_keeps_a_quiet_connection_alive(void **unused)
{
    pair_up(&WEIR_QUIC(.idle_timeout_ms = 600));
    pair.echoes = true;
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "a");
    pair_run_for(900);
    assert_false(own->is_gone);
    weir_channel_close(own->channel);
    WAIT_FOR(pair.client->is_gone && pair.served->is_gone);
    assert_reason(pair.served, WEIR_ETIMEDOUT);
    assert_int_equal(log_capture_count(""), 0);
}

static void a_drain_finishes_open_streams_and_refuses_new_clients(void **unused)
{
    int status = 1;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "question"), *peer = pair_accept();
    peer->keeps_drain = true;
    assert_int_equal(weir_quic_server_drain(pair.server, TEST_PATIENCE_MS, pair_note_status, &status), 0);
    assert_int_equal(weir_quic_server_drain(pair.server, 0, NULL, NULL), WEIR_EEXIST);
    WAIT_FOR(peer->was_drained);
    expect_refusal(WEIR_QUIC_CLIENT(), -ECONNREFUSED, "takes no more");
    weir_channel_write_data(peer->channel, pair_bytes(1 << 20).data, 1 << 20);
    weir_channel_close(peer->channel);
    WAIT_FOR(status != 1 && own->has_ended && pair.client->is_gone);
    assert_int_equal(status, 0);
    assert_int_equal(own->input.bytes.len, 1 << 20);
    assert_reason(pair.client, 0);
}

static void a_drain_ends_at_its_deadline(void **unused)
{
    int status = 1;
    pair_up(NULL);
    struct seen *own = pair_open(pair.client, WEIR_QUIC_TWO_WAY, "question");
    pair_accept()->keeps_drain = true;
    assert_int_equal(weir_quic_server_drain(pair.server, 30, pair_note_status, &status), 0);
    WAIT_FOR(status != 1 && own->is_gone);
    assert_int_equal(status, WEIR_ETIMEDOUT);
    assert_reason(own, -ECONNRESET);
}

/* Which loops have served a stream, as bits. */
static _Atomic unsigned loops_used;

static int echo_and_note_loop(weir_ctx *ctx, weir_msg msg)
{
    for (size_t i = 0; i < 3; i++)
        loops_used |= (unsigned)weir_loop_is_current(weir_group_loop(weir_ctx_arg(ctx), i)) << i;
    return weir_ctx_write(ctx, msg);
}

static void serve_on_every_loop(const int *inherited_fd)
{
    static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = echo_and_note_loop);
    weir_group *workers;
    loops_used = 0;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 3), &workers, NULL), 0);
    pair_serve(WEIR_QUIC_SERVER(.workers = workers, .stream_handler = &echo, .arg = workers,
                                .inherited_fd = inherited_fd));
    for (size_t i = 0; i < 100 && loops_used != 7; i++) {
        pair_connect(WEIR_QUIC_CLIENT());
        pair_expect_echo(pair.client);
    }
    assert_int_equal(loops_used, 7);
    weir_group_drain(workers, TEST_PATIENCE_MS);
    WAIT_FOR(pair.client->is_gone);
    assert_reason(pair.client, 0);
    weir_group_free(workers);
}

static void a_server_uses_every_loop(void **unused)
{
    serve_on_every_loop(NULL);
}

static void an_inherited_socket_serves_every_loop(void **unused)
{
    char address[64];
    int fd = bound_socket(address);
    serve_on_every_loop(&fd);
    close(fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(each_suite_carries_bytes_across_key_updates),
        PAIR_TEST(a_second_connection_resumes_even_through_a_retry),
        PAIR_TEST(a_server_may_demand_a_certificate),
        PAIR_TEST(a_failed_connect_names_its_cause),
        PAIR_TEST(a_server_checks_its_options_and_its_port),
        PAIR_TEST(datagrams_keep_their_bounds_and_grow_with_the_path),
        PAIR_TEST(a_close_carries_its_code_and_words_to_the_streams),
        PAIR_TEST(an_open_stream_keeps_a_quiet_connection_alive),
        PAIR_TEST(a_drain_finishes_open_streams_and_refuses_new_clients),
        PAIR_TEST(a_drain_ends_at_its_deadline),
        PAIR_TEST(a_server_uses_every_loop),
        PAIR_TEST(an_inherited_socket_serves_every_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
