/* address_test.c: addresses as people type them, and Unix sockets as server and client. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void addresses_parse_as_typed(void **unused)
{
    static const char *const cases[][2] = {
        {"127.0.0.1:80", "127.0.0.1:80"},
        {" 10.0.0.1 : 080\r\n", "10.0.0.1:80"},
        {":80", "0.0.0.0:80"},
        {"LocalHost:65535", "127.0.0.1:65535"},
        {"[::1]:80", "[::1]:80"},
        {"\t[ 2001:DB8:0::A ] : 0", "[2001:db8::a]:0"},
        {"[fe80::1%lo]:1", "[fe80::1%1]:1"},
        {" UNIX : /Run/My Socket ", "unix:/Run/My Socket"},
        {"unix:@Name", "unix:@Name"},
        {"unix:relative", "unix:relative"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_address typed, clean;
        assert_int_equal(weir_address_parse(cases[i][0], &typed, NULL), 0);
        assert_string_equal(weir_address_text(&typed).text, cases[i][1]);
        assert_int_equal(weir_address_parse(cases[i][1], &clean, NULL), 0);
        assert_true(weir_address_equal(&typed, &clean));
    }
    weir_endpoint endpoint;
    assert_int_equal(weir_endpoint_parse(" My_DB-1.Example.ORG. :5432", &endpoint, NULL), 0);
    assert_string_equal(endpoint.host, "my_db-1.example.org.");
    assert_int_equal(endpoint.port, 5432);
    assert_int_equal(endpoint.address.len, 0);
}

static void expect_fault(const char *text, const char *fault)
{
    weir_error error;
    assert_int_equal(weir_endpoint_parse(text, &(weir_endpoint){0}, &error), WEIR_EINVAL);
    expect_words(&error, fault);
}

static void a_bad_address_has_its_fault_named(void **unused)
{
    static const char *const cases[][2] = {
        {" ", "it is empty"},
        {"db", "address \"db\": the port is missing"},
        {"db:", "the port is missing"},
        {"[::1]", "the port is missing"},
        {"db:65536", "from 0 to 65535"},
        {"db:-1", "from 0 to 65535"},
        {"db:8 0", "from 0 to 65535"},
        {"db:18446744073709551696", "from 0 to 65535"},
        {"::1:80", "needs brackets"},
        {"[::1:80", "closing bracket"},
        {"[db]:80", "no IPv6 address"},
        {"[fe80::1%nothing]:80", "no interface"},
        {"1.2.3.256:80", "four numbers"},
        {"1.2.3:80", "four numbers"},
        {"my db:80", "only letters"},
        {"a..b:80", "1 to 63"},
        {"http://db:80", "URL"},
        {"/run/db", "unix:/path"},
        {"unix:", "the path is missing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        expect_fault(cases[i][0], cases[i][1]);
    char text[1024];
    snprintf(text, sizeof text, "unix:/%0107d", 0);
    expect_fault(text, "longer than 107");
    snprintf(text, sizeof text, "x%0300d:80", 0);
    expect_fault(text, "longer than 253");
    snprintf(text, sizeof text, "x%01000d:80", 0);
    expect_fault(text, "longer than 511");
}

static void expect_own_credentials(weir_channel *channel)
{
    weir_credentials peer;
    assert_int_equal(weir_channel_peer_credentials(channel, &peer), 0);
    assert_int_equal(peer.pid, getpid());
    assert_int_equal(peer.uid, geteuid());
    assert_int_equal(peer.gid, getegid());
}

static int greet(weir_ctx *ctx)
{
    expect_own_credentials(weir_ctx_channel(ctx));
    int err = weir_ctx_write_text(ctx, "hello");
    return err ? err : weir_ctx_close(ctx);
}

static int serve(const char *address, weir_server **server)
{
    static const weir_handler greeter = WEIR_HANDLER(.name = "greeter", .active = greet);
    return weir_server_start(&WEIR_SERVER(.address = address, .handler = &greeter, .workers = group), server,
                             NULL);
}

static void start_connect(const char *address, struct result *result)
{
    *result = (struct result){0};
    assert_int_equal(weir_connect(&WEIR_CLIENT(.address = address, .loop = loop, .handler = &recorder,
                                               .done = record, .arg = result),
                                  NULL, NULL),
                     0);
}

static void expect_greeting(const char *address)
{
    struct result result;
    start_connect(address, &result);
    expect_channel(&result);
    TURN_UNTIL(result.removed);
    assert_string_equal(result.input, "hello");
    forget(&result);
}

static int listen_unix(const char *text, int backlog)
{
    weir_address address;
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_int_equal(weir_address_parse(text, &address, NULL), 0);
    assert_int_equal(bind(fd, &address.as.any, address.len), 0);
    assert_int_equal(listen(fd, backlog), 0);
    return fd;
}

static const char *abstract_address(void)
{
    static char text[64];
    snprintf(text, sizeof text, "unix:@weir-test-%d", getpid());
    return text;
}

static void an_abstract_socket_serves(void **unused)
{
    weir_server *server, *second;
    assert_int_equal(serve(abstract_address(), &server), 0);
    assert_int_equal(serve(abstract_address(), &second), -EADDRINUSE);
    expect_greeting(abstract_address());
    weir_server_free(server);
}

static void only_a_stale_socket_file_is_replaced(void **unused)
{
    char folder[] = "/tmp/weir-XXXXXX", address[64], *path = address + strlen("unix:");
    struct result result;
    weir_server *server, *second;
    snprintf(address, sizeof address, "unix:%s/socket", mkdtemp(folder));
    start_connect(address, &result);
    expect_failure(&result, -ENOENT, "connect to %s: no such file or directory", address);

    assert_int_equal(mknod(path, S_IFREG | 0600, 0), 0);
    assert_int_equal(serve(address, &server), -EADDRINUSE);
    assert_int_equal(unlink(path), 0);

    int live = listen_unix(address, 1);
    assert_int_equal(serve(address, &server), -EADDRINUSE);
    assert_false(peer_readable(live, 0));
    close(live);
    start_connect(address, &result);
    expect_failure(&result, -ECONNREFUSED, "connect to %s: connection refused", address);

    assert_int_equal(serve(address, &server), 0);
    assert_int_equal(serve(address, &second), -EADDRINUSE);
    expect_greeting(address);
    weir_server_free(server);
    TURN_UNTIL(access(path, F_OK) < 0);
    assert_int_equal(rmdir(folder), 0);
}

static void a_server_leaves_the_socket_file_of_its_successor(void **unused)
{
    char folder[] = "/tmp/weir-XXXXXX", address[64], *path = address + strlen("unix:");
    weir_server *first, *second;
    snprintf(address, sizeof address, "unix:%s/socket", mkdtemp(folder));
    assert_int_equal(serve(address, &first), 0);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(serve(address, &second), 0);
    weir_server_free(first);
    settle();
    expect_greeting(address);

    int heir = dup(weir_server_fd(second));
    weir_server_free(second);
    settle();
    int client = peer_connect_unix(path);
    assert_true(peer_readable(heir, 0));
    close(client);
    close(heir);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

/* The kernel has no connect in progress for a Unix socket: it refuses at once, with EAGAIN. */
static void a_full_backlog_is_waited_out(void **unused)
{
    struct result results[3];
    int listener = listen_unix(abstract_address(), 0);
    for (int i = 0; i < 3; i++)
        start_connect(abstract_address(), &results[i]);
    settle();
    assert_int_equal(results[0].calls + results[1].calls + results[2].calls, 1);
    int accepted[] = {accept_next(listener), accept_next(listener), accept_next(listener)};
    for (int i = 0; i < 3; i++) {
        expect_channel(&results[i]);
        expect_own_credentials(results[i].channel);
        forget(&results[i]);
    }
    for (int i = 0; i < 3; i++)
        close(accepted[i]);
    TURN_UNTIL(results[0].removed && results[1].removed && results[2].removed);
    close(listener);
}

static void tcp_has_no_credentials(void **unused)
{
    struct result result;
    int port, listener = peer_listen(&port);
    start_connect(LOOPBACK(port), &result);
    expect_channel(&result);
    assert_int_equal(weir_channel_peer_credentials(result.channel, &(weir_credentials){0}), WEIR_ENOTSUP);
    close(listener);
    TURN_UNTIL(result.removed);
    forget(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_parse_as_typed),
        cmocka_unit_test(a_bad_address_has_its_fault_named),
        loop_test(an_abstract_socket_serves),
        loop_test(only_a_stale_socket_file_is_replaced),
        loop_test(a_server_leaves_the_socket_file_of_its_successor),
        loop_test(a_full_backlog_is_waited_out),
        loop_test(tcp_has_no_credentials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
