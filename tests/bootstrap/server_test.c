/* server_test.c: listening, handing connections to workers, and what keeps a server from starting. */
#include "loop/fixture.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static weir_group *workers;
static int descriptors_before;

static int set_up(void **state)
{
    descriptors_before = count_descriptors();
    workers = new_group(&WEIR_GROUP(.loops = 3));
    return 0;
}

static int tear_down(void **state)
{
    weir_group_free(workers);
    expect_descriptors(descriptors_before);
    return 0;
}

/* Greets with the index of its loop among the workers. */
static int greet(weir_ctx *ctx)
{
    size_t index = 0;
    while (index < weir_group_size(workers) && weir_group_loop(workers, index) != weir_loop_current())
        index++;
    return weir_ctx_printf(ctx, "%zu", index);
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler greeter = WEIR_HANDLER(.name = "greeter", .active = greet, .read = echo);

static weir_server_options completed(const weir_server_options *given)
{
    weir_server_options options = *given;
    options.address = options.address ? options.address : "127.0.0.1:0";
    options.handler = options.handler ? options.handler : &greeter;
    options.workers = workers;
    return options;
}

static weir_server *start(const weir_server_options *given)
{
    weir_server_options options = completed(given);
    weir_server *server = NULL;
    weir_error error;
    if (weir_server_start(&options, &server, &error))
        fail_msg("%s", error.message);
    return server;
}

static void expect_refusal(const weir_server_options *given, int code, const char *words)
{
    weir_server_options options = completed(given);
    weir_server *server;
    weir_error error;
    assert_int_equal(weir_server_start(&options, &server, &error), code);
    if (!strstr(error.message, words))
        fail_msg("'%s' lacks '%s'", error.message, words);
}

static int port_of(const weir_server *server)
{
    return weir_address_port(weir_server_address(server));
}

static void expect_greetings(const weir_server *server, const char *greetings)
{
    for (; *greetings; greetings++) {
        int peer = peer_connect(port_of(server));
        peer_expect(peer, greetings, 1);
        close(peer);
    }
}

static void listeners_share_a_group_and_its_workers_take_turns(void **state)
{
    weir_server *first = start(&WEIR_SERVER()), *second = start(&WEIR_SERVER());
    expect_greetings(first, "0120");
    expect_greetings(second, "12");
    weir_server_free(first);
    expect_greetings(second, "0");
    weir_server_free(second);
}

static weir_loop *accepting_loop;

/* Lets every second connection through. */
static int screen(weir_ctx *ctx, weir_msg accepted)
{
    weir_address peer;
    int *seen = weir_ctx_state(ctx), err = weir_accepted_peer_address(accepted, &peer);
    accepting_loop = weir_loop_current();
    if (err || strcmp(weir_address_host(&peer).text, "127.0.0.1") != 0 || ++*seen % 2 == 0)
        return err;
    return weir_ctx_fire_read(ctx, accepted);
}

static int add_screen(weir_channel *listener, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.state_size = sizeof(int), .read = screen);
    return weir_pipeline_add(listener, weir_stage_of(&handler, NULL));
}

static void the_listener_is_a_channel_on_the_accepting_group(void **state)
{
    weir_group *acceptors = new_group(&WEIR_GROUP(.loops = 1));
    weir_server *server = start(&WEIR_SERVER(.acceptors = acceptors, .listener_setup = add_screen));
    expect_greetings(server, "0");
    int screened = peer_connect(port_of(server));
    assert_int_equal(peer_expect_closed(screened), 0);
    close(screened);
    expect_greetings(server, "1");
    weir_server_free(server);
    assert_ptr_equal(accepting_loop, weir_group_loop(acceptors, 0));
    weir_group_free(acceptors);
}

static struct burst {
    int current, longest;
    struct counter accepted;
} burst;

static int count_in_burst(weir_ctx *ctx, weir_msg accepted)
{
    if (++burst.current > burst.longest)
        burst.longest = burst.current;
    counter_add(&burst.accepted, 1);
    return 0;
}

static int end_burst(weir_ctx *ctx)
{
    burst.current = 0;
    return 0;
}

static int add_burst_counter(weir_channel *listener, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.read_complete = end_burst, .read = count_in_burst);
    return weir_pipeline_add(listener, weir_stage_of(&handler, NULL));
}

static void a_crowd_is_accepted_sixteen_at_a_time(void **state)
{
    weir_server *server = start(&WEIR_SERVER(.listener_setup = add_burst_counter));
    static struct gate gate;
    block_loop(weir_group_loop(workers, 0), &gate);
    for (int i = 0; i < 50; i++)
        close(peer_connect(port_of(server)));
    counter_add(&gate.opened, 1);
    counter_wait(&burst.accepted, 50);
    assert_in_range(burst.longest, 1, 16);
    weir_server_free(server);
}

static void ipv6_works(void **state)
{
    int unused = peer_try_connect("::1", 1);
    if (unused != -ECONNREFUSED)
        skip();
    weir_server *server = start(&WEIR_SERVER(.address = "[::1]:0"));
    int peer = peer_try_connect("::1", port_of(server));
    peer_expect_text(peer, "0");
    close(peer);
    weir_server_free(server);
}

WEIR_DEFINE_ATTRIBUTE(motto, char, NULL);

static int option_of(weir_ctx *ctx, int level, int name)
{
    int value = -1;
    weir_channel_get_socket_option(weir_ctx_channel(ctx), level, name, &value, &(size_t){sizeof value});
    return value;
}

static int describe(weir_ctx *ctx)
{
    const char *motto = motto_get(weir_ctx_channel(ctx));
    return weir_ctx_printf(ctx, "%s nodelay=%d keepalive=%d timeout=%d.", motto ? motto : "none",
                           option_of(ctx, IPPROTO_TCP, TCP_NODELAY),
                           option_of(ctx, SOL_SOCKET, SO_KEEPALIVE) *
                               option_of(ctx, IPPROTO_TCP, TCP_KEEPIDLE),
                           option_of(ctx, IPPROTO_TCP, TCP_USER_TIMEOUT));
}

static const weir_handler describer = WEIR_HANDLER(.active = describe);

static void expect_description(const weir_server_options *options, const char *expected)
{
    char text[100];
    weir_server *server = start(options);
    int peer = peer_connect(port_of(server));
    peer_receive_until(peer, ".", text, sizeof text);
    assert_string_equal(text, expected);
    close(peer);
    weir_server_free(server);
}

static void connections_get_the_options_and_attributes_of_their_server(void **state)
{
    expect_description(&WEIR_SERVER(.handler = &describer), "none nodelay=1 keepalive=0 timeout=0.");
    expect_description(&WEIR_SERVER(.handler = &describer,
                                    .attributes = (weir_attribute_value[]){{&motto_attribute, "hello"}, {0}},
                                    .socket = &WEIR_SOCKET(.nagle = true, .keepalive_idle_ms = 2500,
                                                           .user_timeout_ms = 9000)),
                       "hello nodelay=0 keepalive=3 timeout=9000.");
}

static void connections_outlive_their_server_and_the_port_is_free_at_once(void **state)
{
    weir_server *server = start(&WEIR_SERVER());
    weir_address_string address = weir_address_text(weir_server_address(server));
    int peer = peer_connect(port_of(server));
    peer_expect_text(peer, "0");
    weir_server_free(server);
    weir_server_free(start(&WEIR_SERVER(.address = address.text)));
    peer_send_text(peer, "still here");
    peer_expect_text(peer, "still here");
    close(peer);
}

static int fail_setup(weir_channel *channel, void *arg)
{
    return -EACCES;
}

static void a_failure_to_start_names_its_cause(void **state)
{
    char address[32], message[100];
    int port, holder = peer_listen(&port);
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    snprintf(message, sizeof message, "listen on %s: address already in use", address);
    expect_refusal(&WEIR_SERVER(.address = address), -EADDRINUSE, message);
    close(holder);
    expect_refusal(&WEIR_SERVER(.address = "127.0.0.1:99999"), WEIR_EINVAL, "127.0.0.1:99999");
    expect_refusal(&WEIR_SERVER(.address = "no port"), WEIR_EINVAL, "no port");
    expect_refusal(&WEIR_SERVER(.inherited_fd = &holder), WEIR_EINVAL, "either `address` or `inherited_fd`");
    expect_refusal(&WEIR_SERVER(.listener_setup = fail_setup), -EACCES, "set up the pipeline");
    weir_group_stop(workers, 0);
    expect_refusal(&WEIR_SERVER(), WEIR_ECLOSED, "listen on 127.0.0.1:");
}

static void a_setup_that_fails_costs_only_its_connection(void **state)
{
    weir_server *server = start(&WEIR_SERVER(.setup = fail_setup));
    log_capture_start(WEIR_LOG_WARNING);
    for (int i = 0; i < 2; i++) {
        int peer = peer_try_connect("127.0.0.1", port_of(server));
        if (peer != -ECONNRESET) {
            peer_expect_reset(peer);
            close(peer);
        }
    }
    assert_int_equal(log_capture_count("set up the pipeline: permission denied"), 2);
    log_capture_stop();
    weir_server_free(server);
}

static uint64_t turns_of(const weir_loop *loop)
{
    weir_loop_stats stats = stats_of(loop);
    uint64_t turns = 0;
    for (int i = 0; i < WEIR_LAG_BUCKETS; i++)
        turns += stats.lag[i];
    return turns;
}

static void without_descriptors_it_neither_spins_nor_floods_and_recovers(void **state)
{
    enum { MOST = 128 };
    struct rlimit usual;
    int hoard[MOST], count = 0;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){MOST, usual.rlim_max}), 0);
    weir_server *server = start(&WEIR_SERVER());
    int early = peer_connect(port_of(server)), waiting = socket(AF_INET, SOCK_STREAM, 0);
    peer_expect_text(early, "0");
    log_capture_start(WEIR_LOG_WARNING);
    while ((hoard[count] = dup(early)) >= 0)
        count++;

    const weir_address *address = weir_server_address(server);
    assert_int_equal(connect(waiting, &address->as.any, address->len), 0);
    log_capture_expect("too many open files");
    uint64_t turns = turns_of(weir_group_loop(workers, 0));
    assert_false(peer_readable(waiting, 250));
    assert_in_range(turns_of(weir_group_loop(workers, 0)) - turns, 0, 100);
    peer_send_text(early, "served");
    peer_expect_text(early, "served");

    while (count)
        close(hoard[--count]);
    peer_expect_text(waiting, "1");
    assert_int_equal(log_capture_count(""), 1);
    log_capture_stop();
    setrlimit(RLIMIT_NOFILE, &usual);
    close(early);
    close(waiting);
    weir_server_free(server);
}

static void use_and_interrupt(weir_server *server, void *signo)
{
    expect_greetings(server, "3");
    kill(getpid(), *(int *)signo);
}

static void serve_runs_until_a_signal_and_then_lets_it_go(void **state)
{
    for (int i = 0; i < 2; i++) {
        int signo = i ? SIGINT : SIGTERM;
        struct sigaction before, after;
        sigaction(signo, NULL, &before);
        assert_int_equal(weir_serve(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &greeter, .arg = &signo,
                                                 .listening = use_and_interrupt),
                                    NULL),
                         0);
        sigaction(signo, NULL, &after);
        assert_true(before.sa_handler == after.sa_handler);
    }
}

static int report_options(weir_ctx *ctx)
{
    int keepalive = 0, send_bytes = 0;
    weir_channel *channel = weir_ctx_channel(ctx);
    weir_channel_get_socket_option(channel, SOL_SOCKET, SO_KEEPALIVE, &keepalive, &(size_t){sizeof(int)});
    weir_channel_get_socket_option(channel, SOL_SOCKET, SO_SNDBUF, &send_bytes, &(size_t){sizeof(int)});
    return weir_ctx_printf(ctx, "%d %d.", keepalive, send_bytes / 2); /* the kernel doubles it */
}

static void connections_that_copied_no_options_from_their_listener_are_given_them(void **state)
{
    static const weir_handler reporter = WEIR_HANDLER(.active = report_options);
    const weir_socket_options *socket = &WEIR_SOCKET(.keepalive_idle_ms = 60000, .send_buffer_bytes = 12345);
    int port, listener = peer_listen(&port), peers[4] = {peer_connect(port), peer_connect(port)};
    weir_server *heir;
    assert_int_equal(weir_server_start(&WEIR_SERVER(.inherited_fd = &listener, .handler = &reporter,
                                                    .workers = workers, .socket = socket),
                                       &heir, NULL),
                     0);
    char address[64];
    snprintf(address, sizeof address, "unix:/tmp/weir-options-%d", (int)getpid());
    weir_server *local = start(&WEIR_SERVER(.address = address, .handler = &reporter, .socket = socket));
    peers[2] = peer_connect(port);
    peers[3] = peer_connect_unix(address + strlen("unix:"));
    for (int i = 0; i < 4; i++) {
        peer_expect_text(peers[i], i < 3 ? "1 12345." : "0 12345.");
        close(peers[i]);
    }
    close(listener);
    weir_server_free(heir);
    weir_server_free(local);
}

#define server_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        server_test(listeners_share_a_group_and_its_workers_take_turns),
        server_test(the_listener_is_a_channel_on_the_accepting_group),
        server_test(a_crowd_is_accepted_sixteen_at_a_time),
        server_test(ipv6_works),
        server_test(connections_get_the_options_and_attributes_of_their_server),
        server_test(connections_that_copied_no_options_from_their_listener_are_given_them),
        server_test(connections_outlive_their_server_and_the_port_is_free_at_once),
        server_test(a_failure_to_start_names_its_cause),
        server_test(a_setup_that_fails_costs_only_its_connection),
        server_test(without_descriptors_it_neither_spins_nor_floods_and_recovers),
        server_test(serve_runs_until_a_signal_and_then_lets_it_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
