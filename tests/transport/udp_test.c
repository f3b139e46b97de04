/* udp_test.c: UDP channels, on loopback. */
#include "ear.h"
#include "support/random.h"

#include <sys/syscall.h>
#include <unistd.h>

#define GROUP "239.255.77.1"

static bool socket_is_full;

#ifdef __GLIBC__
typedef int send_flags;
#else
typedef unsigned send_flags;
#endif

/* A loopback socket never fills, so this stands in for libc's call. */
__attribute__((visibility("default"))) int sendmmsg(int fd, struct mmsghdr *messages, unsigned count,
                                                    send_flags flags)
{
    if (!socket_is_full)
        return (int)syscall(SYS_sendmmsg, fd, messages, count, flags);
    socket_is_full = false;
    errno = EAGAIN;
    return -1;
}

static void exchange_every_size(struct ear *a, struct ear *b, size_t most)
{
    static uint8_t data[65536];
    random_fill(&(struct random){most}, data, sizeof data);
    const size_t sizes[] = {0, 1, 1472, 0, 9000, most};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_int_equal(send_to(a, &b->address, data + i, sizes[i]), 0);
        assert_true(weir_address_equal(next_datagram(b)->peer, &a->address));
        assert_int_equal(weir_channel_write(b->channel, weir_msg_queue_peek(&b->heard)), 0);
        expect(b, data + i, sizes[i], false);
        expect(a, data + i, sizes[i], false);
    }
    assert_int_equal(send_to(a, &b->address, data, most + 1), -EMSGSIZE);
    say(a, &b->address, "still open");
    expect_text(b, "still open");
    close_ear(a);
    close_ear(b);
}

static void datagrams_of_every_size_travel_with_their_sender(void **unused)
{
    (void)unused;
    struct ear a, b;
    open_ear(&a, .address = "127.0.0.1:0");
    open_ear(&b, .address = " LocalHost:0 ");
    exchange_every_size(&a, &b, 65507);
}

/* The client is connected, so it hears only the address that it asked. The routes would pick 127.0.0.1. */
static void expect_reply_from(const char *every_interface, const char *asked, const char *host)
{
    struct ear server, client;
    weir_address peer;
    open_ear(&server, .address = every_interface);
    assert_int_equal(weir_address_parse(asked, &peer, NULL), 0);
    weir_address_set_port(&peer, weir_address_port(&server.address));
    open_ear(&client, .peer = weir_address_text(&peer).text);
    for (int i = 0; i < 2; i++) {
        say(&client, NULL, "ping");
        const weir_datagram *request = next_datagram(&server);
        assert_non_null(request->local);
        assert_string_equal(weir_address_host(request->local).text, host);
        assert_int_equal(request->local->len, request->peer->len);
        assert_int_equal(weir_channel_write(server.channel, weir_msg_of_datagram(request)), 0);
        expect_text(&server, "ping");
        assert_null(next_datagram(&client)->local);
        expect_text(&client, "ping");
    }
    close_ear(&client);
    close_ear(&server);
}

static void a_reply_leaves_from_the_address_that_was_asked(void **unused)
{
    (void)unused;
    expect_reply_from(":0", "127.0.0.2:0", "127.0.0.2");
}

static void an_ipv6_socket_replies_so_in_both_families(void **unused)
{
    (void)unused;
    struct ear probe;
    if (try_open(&probe, &WEIR_UDP(.address = "[::1]:0")))
        skip();
    close_ear(&probe);
    expect_reply_from("[::]:0", "127.0.0.2:0", "127.0.0.2");
    expect_reply_from("[::]:0", "[::1]:0", "::1");
}

static void ipv6_carries_twenty_bytes_more(void **unused)
{
    (void)unused;
    struct ear a, b;
    if (try_open(&a, &WEIR_UDP(.address = "[::1]:0")))
        skip(); /* this machine has no IPv6 */
    open_ear(&b, .address = "[::1]:0");
    exchange_every_size(&a, &b, 65527);
}

static void an_ipv6_group_can_be_joined_and_left(void **unused)
{
    (void)unused;
    skip_under_qemu();
    struct ear ear;
    if (try_open(&ear, &WEIR_UDP(.address = "[::1]:0")))
        skip();
    close_ear(&ear);
    open_ear(&ear, .address = "[::1]:0", .multicast_interface = "lo", .multicast_hops = 2);
    assert_int_equal(weir_udp_join(ear.channel, "FF12::77", "lo", NULL), 0);
    assert_int_equal(weir_udp_leave(ear.channel, "ff12::77", "lo", NULL), 0);
    close_ear(&ear);
}

static void a_datagram_over_the_limit_is_marked_as_truncated(void **unused)
{
    (void)unused;
    struct ear ear;
    open_ear(&ear, .address = "127.0.0.1:0", .max_datagram_bytes = 4);
    say(&ear, &ear.address, "fives");
    say(&ear, &ear.address, "four");
    expect(&ear, "five", 4, true);
    expect_text(&ear, "four");
    close_ear(&ear);
}

static void a_connected_channel_sends_plain_bytes_and_hears_only_its_peer(void **unused)
{
    (void)unused;
    struct ear server, client, stranger;
    open_ear(&server, .address = "127.0.0.1:0");
    open_ear(&stranger, .address = "127.0.0.1:0");
    open_ear(&client, .peer = weir_address_text(&server.address).text);
    weir_address peer;
    assert_int_equal(weir_channel_peer_address(client.channel, &peer), 0);
    assert_true(weir_address_equal(&peer, &server.address));

    weir_composite parts = {0};
    weir_bytes word = weir_bytes_of_text("two");
    assert_int_equal(weir_composite_append(&parts, &word) || weir_composite_append(&parts, &word), 0);
    assert_int_equal(weir_ctx_write_text(client.ctx, "one"), 0);
    assert_int_equal(weir_ctx_write(client.ctx, weir_msg_of(&weir_composite_type, &parts)), 0);
    weir_composite_release(&parts);
    say(&client, NULL, "three");
    expect_text(&server, "one");
    expect_text(&server, "twotwo");
    expect_text(&server, "three");

    say(&stranger, &client.address, "unheard");
    weir_channel_flush(stranger.channel);
    say(&server, &client.address, "heard");
    expect_text(&client, "heard");
    assert_int_equal(weir_ctx_write_text(server.ctx, "to nobody"), -EDESTADDRREQ);
    assert_int_equal(weir_ctx_write(server.ctx, weir_msg_of(&weir_drain_event, NULL)), WEIR_ETYPE);
    close_ear(&server);
    close_ear(&client);
    close_ear(&stranger);
}

static void an_icmp_error_is_reported_and_costs_no_later_datagram(void **unused)
{
    (void)unused;
    /* A socket that is connected elsewhere holds the port, and refuses the client. */
    struct ear client, server;
    weir_address address;
    assert_int_equal(weir_address_parse("127.0.0.1:0", &address, NULL), 0);
    int holder = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(setsockopt(holder, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)), 0);
    assert_int_equal(bind(holder, &address.as.any, address.len), 0);
    weir_address_set_port(&address, (uint16_t)peer_local_port(holder));
    assert_int_equal(connect(holder, &address.as.any, address.len), 0);
    weir_address_string text = weir_address_text(&address);
    open_ear(&client, .peer = text.text);

    say(&client, NULL, "refused");
    turn_until(client.errors == 1);
    assert_int_equal(client.error.code, -ECONNREFUSED);
    assert_non_null(strstr(client.error.message, text.text));

    /* This time it is the next send that meets the error. */
    say(&client, NULL, "refused");
    weir_channel_flush(client.channel);
    open_ear(&server, .address = text.text, .socket = &WEIR_SOCKET(.reuse_port = true));
    close(holder);
    say(&client, NULL, "taken");
    weir_channel_flush(client.channel);
    assert_int_equal(client.errors, 1);
    expect_text(&server, "taken");
    turn_until(client.errors == 2);
    say(&server, &client.address, "reply");
    expect_text(&client, "reply");
    stage_expect_rest();
    close_ear(&client);
    close_ear(&server);
}

static void datagrams_that_the_kernel_refuses_are_dropped_alone(void **unused)
{
    (void)unused;
    struct ear ear;
    open_ear(&ear, .address = "127.0.0.1:0");
    weir_address no_port = ear.address;
    weir_address_set_port(&no_port, 0);
    say(&ear, &ear.address, "before");
    for (int i = 0; i < 3; i++)
        say(&ear, &no_port, "dropped");
    say(&ear, &ear.address, "after");
    expect_text(&ear, "before");
    expect_text(&ear, "after");
    turn_until(ear.errors == 1);
    assert_non_null(strstr(ear.error.message, "send to 127.0.0.1:0 (and 2 more"));
    close_ear(&ear);
}

static void a_pause_holds_between_datagrams_and_keeps_only_one_batch(void **unused)
{
    (void)unused;
    enum { COUNT = 100, BATCH = 32 };
    struct ear ear;
    open_ear(&ear, .address = "127.0.0.1:0");
    ear.pauses = true;
    for (uint8_t i = 0; i < (uint8_t)COUNT; i++)
        assert_int_equal(send_to(&ear, &ear.address, &i, 1), 0);
    for (uint8_t i = 0; i < (uint8_t)COUNT; i++) {
        expect(&ear, &i, 1, false);
        if (i == 0)
            stage_expect_rest();
        weir_loop_run_once(stage.loop, 0);
        assert_int_equal(ear.heard.count, 0);
        assert_in_range(stage_loop_stats().received_bytes, i + 1, i + BATCH);
        weir_ctx_resume(ear.ctx);
    }
    close_ear(&ear);
}

static void note_status(void *arg, int status)
{
    *(int *)arg = status;
}

static void a_full_socket_queues_up_to_the_limit_and_closing_waits_for_it(void **unused)
{
    (void)unused;
    struct ear sender, receiver;
    open_ear(&receiver, .address = "127.0.0.1:0");
    open_ear(&sender, .address = "127.0.0.1:0",
             .channel = &WEIR_CHANNEL(.high_water_bytes = 500, .max_output_bytes = 2000));
    socket_is_full = true;
    int err, marked = 1;
    size_t taken = 0;
    for (; (err = send_to(&sender, &receiver.address, NULL, 0)) == 0; taken++)
        assert_int_equal(weir_channel_flush(sender.channel), 0);
    assert_int_equal(err, WEIR_EOVERFLOW);
    assert_true(weir_channel_is_open(sender.channel) && !weir_channel_is_writable(sender.channel));
    assert_int_equal(weir_channel_mark(sender.channel, note_status, &marked), 0);
    close_ear(&sender);
    assert_int_equal(marked, 0);
    turn_until(receiver.heard.count == taken);
    close_ear(&receiver);
}

static void manual_flush_holds_datagrams_and_an_abort_drops_them(void **unused)
{
    (void)unused;
    struct ear sender, receiver;
    open_ear(&receiver, .address = "127.0.0.1:0");
    open_ear(&sender, .address = "127.0.0.1:0", .channel = &WEIR_CHANNEL(.manual_flush = true));
    int marked = 1;
    say(&sender, &receiver.address, "flushed");
    weir_channel_flush(sender.channel);
    say(&sender, &receiver.address, "held");
    assert_int_equal(weir_channel_mark(sender.channel, note_status, &marked), 0);
    expect_text(&receiver, "flushed");
    weir_channel_abort(sender.channel, -ETIMEDOUT);
    close_ear(&sender);
    assert_int_equal(marked, -ETIMEDOUT);
    say(&receiver, &receiver.address, "next");
    expect_text(&receiver, "next");
    close_ear(&receiver);
}

static void only_members_of_a_group_hear_it(void **unused)
{
    (void)unused;
    skip_under_qemu();
    struct ear sender, members[2];
    open_ear(&sender, .address = "127.0.0.1:0", .multicast_interface = "lo");
    open_ear(&members[0], .address = GROUP ":0", .socket = &WEIR_SOCKET(.reuse_port = true));
    const weir_address group = members[0].address;
    open_ear(&members[1], .address = weir_address_text(&group).text,
             .socket = &WEIR_SOCKET(.reuse_port = true));
    for (int i = 0; i < 2; i++)
        assert_int_equal(weir_udp_join(members[i].channel, " " GROUP "\r\n", "lo", NULL), 0);
    say(&sender, &group, "both");
    expect_text(&members[0], "both");
    expect_text(&members[1], "both");

    assert_int_equal(weir_udp_leave(members[0].channel, GROUP, "lo", NULL), 0);
    say(&sender, &group, "one");
    expect_text(&members[1], "one");
    assert_int_equal(weir_udp_join(members[0].channel, GROUP, "lo", NULL), 0);
    say(&sender, &group, "both again");
    expect_text(&members[0], "both again");

    weir_error error;
    assert_int_equal(weir_udp_join(sender.channel, "127.0.0.1", "lo", &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "\"127.0.0.1\" is not a multicast address"));
    assert_int_equal(weir_udp_join(sender.channel, GROUP, "absent0", &error), -ENODEV);
    assert_non_null(strstr(error.message, "absent0"));
    close_ear(&sender);
    close_ear(&members[0]);
    close_ear(&members[1]);
}

static void multicast_options_reach_the_socket(void **unused)
{
    (void)unused;
    struct ear ear;
    open_ear(&ear, .address = "127.0.0.1:0", .multicast_hops = 7, .no_multicast_loop = true);
    int hops, loops;
    size_t size = sizeof(int);
    assert_int_equal(weir_channel_get_socket_option(ear.channel, IPPROTO_IP, IP_MULTICAST_TTL, &hops, &size),
                     0);
    assert_int_equal(
        weir_channel_get_socket_option(ear.channel, IPPROTO_IP, IP_MULTICAST_LOOP, &loops, &size), 0);
    assert_true(hops == 7 && loops == 0);
    close_ear(&ear);
}

static int refuse(weir_channel *channel, void *arg)
{
    (void)channel;
    (void)arg;
    return -EDOM;
}

static void a_failure_to_open_names_its_cause(void **unused)
{
    (void)unused;
    struct ear holder, ear;
    open_ear(&holder, .address = "127.0.0.1:0");
    weir_address_string taken = weir_address_text(&holder.address);
    const struct {
        weir_udp_options options;
        int code;
        const char *words;
    } cases[] = {
        {WEIR_UDP(.address = NULL), WEIR_EINVAL, "needs `address` or `peer`"},
        {WEIR_UDP(.peer = "unix:@weir-nobody"), -ECONNREFUSED, "connect to unix:@weir-nobody"},
        {WEIR_UDP(.address = ":0", .inherited_fd = &(int){0}), WEIR_EINVAL, "or else `inherited_fd`"},
        {WEIR_UDP(.inherited_fd = &(int){-1}), -EBADF, "inherited descriptor -1"},
        {WEIR_UDP(.peer = "127.0.0.1:0"), WEIR_EINVAL, "needs a port"},
        {WEIR_UDP(.address = taken.text), -EADDRINUSE, taken.text},
        {WEIR_UDP(.address = "127.0.0.1:0", .multicast_hops = 256), WEIR_EINVAL, "multicast_hops"},
        {WEIR_UDP(.address = "127.0.0.1:0", .multicast_interface = "absent0"), -ENODEV, "absent0"},
        {WEIR_UDP(.address = "127.0.0.1:0", .setup = refuse), -EDOM, "set up the pipeline"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (try_open(&ear, &cases[i].options) != cases[i].code || !strstr(ear.error.message, cases[i].words))
            fail_msg("wanted \"%s\", got \"%s\"", cases[i].words, ear.error.message);
    close_ear(&holder);
}

static void another_thread_opens_and_writes_and_a_drain_closes(void **unused)
{
    (void)unused;
    struct ear receiver;
    open_ear(&receiver, .address = "127.0.0.1:0");
    weir_group *group;
    struct ear sender;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL), 0);
    weir_loop *loop = weir_group_loop(group, 0);
    assert_int_equal(weir_udp_open(loop, &WEIR_UDP(.address = "127.0.0.1:0"), &sender.channel, NULL), 0);
    assert_int_equal(weir_udp_join(sender.channel, GROUP, "lo", NULL), WEIR_ETHREAD);
    for (uint8_t i = 0; i < 50; i++)
        assert_int_equal(send_to(&sender, &receiver.address, &i, 1), 0);
    for (uint8_t i = 0; i < 50; i++)
        expect(&receiver, &i, 1, false);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_int_equal(send_to(&sender, &receiver.address, "late", 4), WEIR_ECLOSED);
    assert_int_equal(weir_udp_open(loop, &WEIR_UDP(.address = "127.0.0.1:0"), NULL, NULL), WEIR_ECLOSED);
    weir_channel_release(sender.channel);
    weir_group_free(group);
    close_ear(&receiver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(datagrams_of_every_size_travel_with_their_sender),
        stage_test(a_reply_leaves_from_the_address_that_was_asked),
        stage_test(an_ipv6_socket_replies_so_in_both_families),
        stage_test(ipv6_carries_twenty_bytes_more),
        stage_test(an_ipv6_group_can_be_joined_and_left),
        stage_test(a_datagram_over_the_limit_is_marked_as_truncated),
        stage_test(a_connected_channel_sends_plain_bytes_and_hears_only_its_peer),
        stage_test(an_icmp_error_is_reported_and_costs_no_later_datagram),
        stage_test(datagrams_that_the_kernel_refuses_are_dropped_alone),
        stage_test(a_pause_holds_between_datagrams_and_keeps_only_one_batch),
        stage_test(a_full_socket_queues_up_to_the_limit_and_closing_waits_for_it),
        stage_test(manual_flush_holds_datagrams_and_an_abort_drops_them),
        stage_test(only_members_of_a_group_hear_it),
        stage_test(multicast_options_reach_the_socket),
        stage_test(a_failure_to_open_names_its_cause),
        stage_test(another_thread_opens_and_writes_and_a_drain_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
