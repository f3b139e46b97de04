/* address_test.c: where a request goes and how, with weir's own server behind TLS. transports: epoll io_uring
 */
#include "http_client/scene.h"
#include "support/certificates.h"

#include <netinet/tcp.h>
#include <weir/http2.h>
#include <weir/tls.h>
#include <weir/weir.h>

static weir_tls_config *server_tls;
static weir_server *server;
static weir_address_string address;

/* Answers with the version, the authority and the name that TLS was asked for. */
static int describe(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request)
        return 0;
    weir_channel *channel = weir_ctx_channel(ctx), *parent = weir_channel_parent(channel);
    weir_tls_info info = WEIR_TLS_INFO;
    assert_int_equal(weir_tls_get_info(parent ? parent : channel, &info), 0);
    char text[400];
    snprintf(text, sizeof text, "%d %.*s %s", request->version, (int)request->authority.len,
             (const char *)request->authority.data, info.server_name);
    return weir_http_reply(ctx, 200, NULL, text);
}

static int serve(weir_channel *channel, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.read = describe);
    return weir_pipeline_add(channel, weir_tls_server(server_tls),
                             weir_http2_or_http1(&WEIR_HTTP2(.handler = &handler)));
}

static void start(const char *listen_on, const char *server_alpn)
{
    const struct certificate *certificate = certificate_localhost();
    weir_tls_config *tls;
    assert_int_equal(weir_tls_server_config_new(&WEIR_TLS(.cert_file = certificate->cert,
                                                          .key_file = certificate->key, .alpn = server_alpn),
                                                &server_tls, NULL),
                     0);
    assert_int_equal(
        weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert, .alpn = "h2,http/1.1"),
                                   &tls, NULL),
        0);
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = listen_on, .setup = serve, .workers = scene.group), &server,
                          NULL),
        0);
    address = weir_address_text(weir_server_address(server));
    /* The proxy is one that no Unix socket may be sent to. */
    char proxy[32];
    snprintf(proxy, sizeof proxy, "127.0.0.1:%d", scene.port);
    make_client(.tls = tls, .multiplexer = &weir_http2_multiplexer,
                .proxy = *listen_on == 'u' ? proxy : NULL);
    weir_tls_config_release(tls);
}

static int stop(void **state)
{
    weir_server_free(server);
    scene_tear_down(state);
    weir_tls_config_release(server_tls);
    return 0;
}

static void a_request_has_its_own_address_and_tls_name(void **state)
{
    struct result result = {0};
    char path[200];
    snprintf(path, sizeof path, "unix:%s/http.sock", certificate_folder());
    start(path, "h2,http/1.1");
    snprintf(scene.url, sizeof scene.url, "https://shop.test/");
    fetch(&result, .address = path, .tls_name = "localhost");
    expect(&result, 200, "20 shop.test localhost");
    /* A connection that was verified for one name serves no other. */
    fetch(&result, .address = path);
    expect(&result, WEIR_ETLS, "shop.test");
    assert_int_equal(result.outcome.phase, WEIR_HTTP_HANDSHAKING);
    fetch(&result, .address = "no port");
    expect(&result, WEIR_EINVAL, "no port");
}

static void an_upgrade_and_version_11_go_by_http1(void **state)
{
    struct result result = {0};
    start("127.0.0.1:0", "h2,http/1.1");
    snprintf(scene.url, sizeof scene.url, "https://%s/", address.text);
    fetch(&result, );
    expect(&result, 200, "20 127");
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("Upgrade", "x"))));
    expect(&result, 200, "11 127");
    fetch(&result, .version = 11);
    expect(&result, 200, "11 127");
}

static void version_20_never_falls_back(void **state)
{
    struct result result = {0};
    start("127.0.0.1:0", NULL);
    snprintf(scene.url, sizeof scene.url, "https://%s/", address.text);
    fetch(&result, .version = 20);
    expect(&result, -EPROTONOSUPPORT, "does not agree to speak h2");
    fetch(&result, );
    expect(&result, 200, "11 127");
}

static void connections_get_the_socket_options(void **state)
{
    make_client(.socket = &WEIR_SOCKET(.keepalive_idle_ms = 77000));
    struct sockaddr_in wanted, name;
    socklen_t len = sizeof wanted;
    assert_int_equal(getpeername(warm_connection(), (struct sockaddr *)&wanted, &len), 0);
    int seconds = 0;
    for (int fd = 0; fd < 256; fd++)
        if (getsockname(fd, (struct sockaddr *)&name, &(socklen_t){sizeof name}) == 0 &&
            memcmp(&name, &wanted, sizeof name) == 0)
            getsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &seconds, &(socklen_t){sizeof seconds});
    assert_int_equal(seconds, 77);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_request_has_its_own_address_and_tls_name, scene_set_up, stop),
        cmocka_unit_test_setup_teardown(an_upgrade_and_version_11_go_by_http1, scene_set_up, stop),
        cmocka_unit_test_setup_teardown(version_20_never_falls_back, scene_set_up, stop),
        scene_test(connections_get_the_socket_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
