/* peers_test.c: Retry, suites, key updates and moves with gtlsclient and gtlsserver, whose keys are GnuTLS's.
 * They speak HTTP/3, of which this side only hears the bytes.
 * transports: epoll */
#include "quic/pair.h"
#include "support/child.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/quic.h>

static char command[1024];
static pid_t peer;

static int run_command(void)
{
    return execl("/bin/sh", "sh", "-c", command, (char *)NULL);
}

static void end_peer(void)
{
    kill(peer, SIGKILL);
    waitpid(peer, NULL, 0);
}

/* HTTP/3 ignores a frame of this type. But its bytes are acknowledged, from the peer's newest address and
 * under its newest keys. */
static bool prod(const struct seen *stream)
{
    assert_int_equal(weir_channel_write_data(stream->channel, (uint8_t[]){0x21, 0}, 2), 0);
    pair_run_for(10);
    return true;
}

static void gtlsclient_follows_a_retry_updates_keys_and_moves(void **unused)
{
    static const char *const suites[][2] = {{"AES-128-GCM", "TLS_AES_128_GCM_SHA256"},
                                            {"AES-256-GCM", "TLS_AES_256_GCM_SHA384"},
                                            {"CHACHA20-POLY1305", "TLS_CHACHA20_POLY1305_SHA256"}};
    pair_serve(WEIR_QUIC_SERVER(.alpn = "h3", .always_retry = true));
    for (size_t i = 0; i < 3; i++) {
        snprintf(command, sizeof command,
                 "exec gtlsclient -q --key-update=300ms --change-local-addr=100ms "
                 "--ciphers=NORMAL:-VERS-ALL:+VERS-TLS1.3:-CIPHER-ALL:+%s 127.0.0.1 %s https://localhost/",
                 suites[i][0], strchr(pair.address, ':') + 1);
        pair.served = NULL;
        peer = child_start(run_command);
        WAIT_FOR(pair.served);
        weir_address first, now;
        weir_tls_info info = WEIR_TLS_INFO;
        assert_int_equal(weir_tls_get_info(pair.served->channel, &info), 0);
        assert_string_equal(info.cipher, suites[i][1]);
        assert_int_equal(weir_channel_peer_address(pair.served->channel, &first), 0);
        struct seen *own = pair_open(pair.served, WEIR_QUIC_ONE_WAY, NULL);
        weir_channel_write_data(own->channel, (uint8_t[]){0, 4, 0},
                                3); /* a control stream, and its SETTINGS */
        WAIT_FOR(prod(own) && !weir_channel_peer_address(pair.served->channel, &now) &&
                 !weir_address_equal(&first, &now));
        WAIT_FOR(prod(own) && pair_info(pair.served).key_updates);
        static int mark;
        mark = 1;
        prod(own);
        weir_channel_mark(own->channel, pair_note_status, &mark);
        WAIT_FOR(mark != 1);
        assert_int_equal(mark, 0);
        end_peer();
    }
}

static void gtlsclient_is_told_of_version_1(void **unused)
{
    pair_serve(WEIR_QUIC_SERVER(.alpn = "h3"));
    snprintf(command, sizeof command,
             "exec gtlsclient -q --version=0x1a2a3a4a --preferred-versions=v1 127.0.0.1 %s "
             "https://localhost/ 2>/dev/null",
             strchr(pair.address, ':') + 1);
    peer = child_start(run_command);
    WAIT_FOR(pair.served);
    end_peer();
}

static bool try_to_connect(void)
{
    pair_run_for(20);
    pair.client = pair_dial(WEIR_QUIC_CLIENT(.alpn = "h3"));
    WAIT_FOR(pair.client->is_decided);
    return pair.client->error.code != -ECONNREFUSED;
}

static void the_client_follows_gtlsservers_retry(void **unused)
{
    const struct certificate *own = certificate_localhost();
    pair_serve(WEIR_QUIC_SERVER()); /* to find a free port */
    static int status = 1;
    weir_quic_server_drain(pair.server, 0, pair_note_status, &status);
    WAIT_FOR(status != 1);
    snprintf(command, sizeof command,
             "PATH=$PATH:/usr/sbin; exec gtlsserver -q --validate-addr 127.0.0.1 %s %s %s >/dev/null 2>&1",
             strchr(pair.address, ':') + 1, own->key, own->cert);
    peer = child_start(run_command);
    WAIT_FOR(try_to_connect());
    assert_string_equal(pair.client->error.message, "");
    struct seen *control = pair_accept();
    WAIT_FOR(control->reads);
    end_peer();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(gtlsclient_follows_a_retry_updates_keys_and_moves),
        PAIR_TEST(gtlsclient_is_told_of_version_1),
        PAIR_TEST(the_client_follows_gtlsservers_retry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
