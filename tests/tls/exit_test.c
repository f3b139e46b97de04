/* exit_test.c: a loop can still shake hands while the process is in `exit`. The process must be a new one,
 * since making certificates has started OpenSSL in this. transports: epoll */
#include "support/certificates.h"
#include "support/child.h"

#include <openssl/ssl.h>
#include <unistd.h>
#include <weir/tls.h>
#include <weir/weir.h>

static weir_group *group;
static weir_server *server;

static int add_tls(weir_channel *channel, void *config)
{
    return weir_pipeline_add(channel, weir_tls_server(config));
}

/* It was registered first, so it runs after any handler of OpenSSL's. */
static void shake_hands(void)
{
    const weir_address *address = weir_server_address(server);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL *ssl = context ? SSL_new(context) : NULL;
    bool has_shaken = ssl && connect(fd, &address->as.any, address->len) == 0 && SSL_set_fd(ssl, fd) == 1 &&
                      SSL_connect(ssl) == 1;
    _exit(has_shaken ? 0 : 1);
}

static int serve_and_exit(const char *cert, const char *key)
{
    weir_tls_config *config;
    if (atexit(shake_hands) ||
        weir_tls_server_config_new(&WEIR_TLS(.cert_file = cert, .key_file = key), &config, NULL) ||
        weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL) ||
        weir_server_start(
            &WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_tls, .arg = config, .workers = group),
            &server, NULL))
        _exit(2);
    exit(3);
}

static const char *self;
static const struct certificate *identity;

static int run_anew(void)
{
    return execl(self, self, identity->cert, identity->key, (char *)NULL);
}

static void openssl_outlasts_exit(void **unused)
{
    skip_under_qemu();
    identity = certificate_localhost();
    child_expect_status(child_start(run_anew), 0);
}

int main(int argc, char **argv)
{
    if (argc == 3)
        return serve_and_exit(argv[1], argv[2]);
    self = argv[0];
    const struct CMUnitTest tests[] = {cmocka_unit_test(openssl_outlasts_exit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
