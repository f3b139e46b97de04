/* udp_offload_test.c: batches of datagrams, offload, ECN and fragments, on loopback. */
#include "ear.h"
#include "support/random.h"

#include <netinet/udp.h>
#include <sys/syscall.h>
#include <unistd.h>

static uint8_t data[200000];
static size_t messages_sent;
static bool fills_often;

#ifdef __GLIBC__
typedef int send_flags;
#else
typedef unsigned send_flags;
#endif

/* Counts what the kernel is given. A loopback socket never fills, so this can also pretend that it does. */
__attribute__((visibility("default"))) int sendmmsg(int fd, struct mmsghdr *messages, unsigned count,
                                                    send_flags flags)
{
    static unsigned calls;
    if (fills_often && calls++ % 2) {
        /* Setting the buffer's size announces room, which an edge-triggered poller waits for. */
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){1 << 17}, sizeof(int));
        errno = EAGAIN;
        return -1;
    }
    int sent = (int)syscall(SYS_sendmmsg, fd, messages, fills_often && count > 3 ? 3 : count, flags);
    messages_sent += sent > 0 ? (size_t)sent : 0;
    return sent;
}

static int set_up(void **unused)
{
    messages_sent = 0;
    fills_often = false;
    random_fill(&(struct random){1}, data, sizeof data);
    return stage_set_up(unused);
}

/* Before Linux 5.11, the loopback device cuts a run into its datagrams. */
static void need_offload(void)
{
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    char run[2] = {0};
    bool arrives_whole = !setsockopt(fd, IPPROTO_UDP, UDP_GRO, &(int){1}, sizeof(int)) &&
                         !setsockopt(fd, IPPROTO_UDP, UDP_SEGMENT, &(int){1}, sizeof(int)) &&
                         !bind(fd, (struct sockaddr *)&own, sizeof own) &&
                         !getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own}) &&
                         sendto(fd, run, 2, 0, (struct sockaddr *)&own, sizeof own) == 2 &&
                         recv(fd, run, 2, 0) == 2;
    close(fd);
    if (!arrives_whole)
        skip();
}

#define send_batch(ear, ...)                                                                                 \
    weir_channel_write((ear)->channel, weir_msg_of_datagram_batch(&WEIR_DATAGRAM_BATCH(__VA_ARGS__)))

static void expect_segments(struct ear *ear, size_t len, size_t segment_bytes)
{
    for (size_t at = 0; at < len; at += segment_bytes)
        expect(ear, data + at, len - at < segment_bytes ? len - at : segment_bytes, false);
}

static void expect_batch(struct ear *ear, size_t len, size_t segment_bytes, weir_ecn ecn)
{
    weir_msg kept;
    turn_until(weir_msg_queue_pop(&ear->heard, &kept));
    const weir_datagram_batch *batch = weir_msg_datagram_batch(kept);
    assert_int_equal(batch->bytes.len, len);
    assert_true(weir_bytes_starts_with(&batch->bytes, data, len));
    assert_int_equal(batch->segment_bytes, segment_bytes);
    assert_int_equal(batch->ecn, ecn);
    weir_msg_release(&kept);
}

static void a_batch_arrives_as_its_datagrams_whoever_offloads(void **unused)
{
    const size_t cases[][2] = {{1, 1}, {130, 1}, {2700, 1350}, {2701, 1350}, {70000, 1350}, {90000, 40000}};
    for (unsigned mode = 0; mode < 8; mode++) {
        struct ear from, to;
        open_ear(&from, .address = ":0", .offload = mode & 1);
        open_ear(&to, .address = "127.0.0.1:0", .offload = mode & 2);
        fills_often = mode & 4;
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            assert_int_equal(send_batch(&from, .bytes = weir_bytes_of(data, cases[i][0]), .peer = &to.address,
                                        .segment_bytes = cases[i][1]),
                             0);
            say(&from, &to.address, "end");
            expect_segments(&to, cases[i][0], cases[i][1]);
            expect_text(&to, "end");
        }
        assert_int_equal(from.errors, 0);
        close_ear(&from);
        close_ear(&to);
    }
}

static void plain_writes_join_a_run_that_is_read_as_one_batch(void **unused)
{
    need_offload();
    struct ear from, to;
    open_ear(&to, .address = "127.0.0.1:0", .offload = true, .read_batches = true);
    open_ear(&from, .address = "127.0.0.1:0", .offload = true);
    for (size_t i = 0; i < 40; i++)
        assert_int_equal(send_to(&from, &to.address, data + i * 1000, i < 39 ? 1000 : 7), 0);
    expect_batch(&to, 39007, 1000, WEIR_ECN_NONE);
    assert_int_equal(messages_sent, 1);
    close_ear(&from);
    close_ear(&to);
}

static void joining_keeps_every_boundary_and_every_peer(void **unused)
{
    static const size_t lengths[] = {0, 1, 99, 100, 100, 100, 100, 100, 101};
    struct ear from, to[2];
    open_ear(&from, .address = "127.0.0.1:0", .offload = true);
    open_ear(&to[0], .address = "127.0.0.1:0", .offload = true);
    open_ear(&to[1], .address = "127.0.0.1:0");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        for (int pass = 0; pass < 2; pass++) {
            uint8_t choices[100];
            random_fill(&(struct random){seed}, choices, sizeof choices);
            for (size_t i = 0; i < sizeof choices; i++) {
                struct ear *ear = &to[choices[i] < 32];
                size_t len = lengths[choices[i] % 9];
                if (pass == 0)
                    assert_int_equal(send_to(&from, &ear->address, data + i, len), 0);
                else
                    expect(ear, data + i, len, false);
            }
        }
    }
    close_ear(&from);
    close_ear(&to[0]);
    close_ear(&to[1]);
}

/* The kernel refuses runs from a socket that sends no checksums. */
static void a_run_that_is_refused_goes_one_by_one(void **unused)
{
    need_offload();
    struct ear from, to;
    open_ear(&to, .address = "127.0.0.1:0");
    open_ear(&from, .peer = weir_address_text(&to.address).text, .offload = true);
    assert_int_equal(
        weir_channel_set_socket_option(from.channel, SOL_SOCKET, SO_NO_CHECK, &(int){1}, sizeof(int)), 0);
    assert_int_equal(send_batch(&from, .bytes = weir_bytes_of(data, 9950), .segment_bytes = 100), 0);
    expect_segments(&to, 9950, 100);
    assert_int_equal(messages_sent, 100);
    assert_int_equal(from.errors, 0);
    close_ear(&from);
    close_ear(&to);
}

static void the_limit_cuts_each_datagram_of_a_run(void **unused)
{
    struct ear from, to;
    open_ear(&to, .address = "127.0.0.1:0", .offload = true, .max_datagram_bytes = 60);
    open_ear(&from, .address = "127.0.0.1:0", .offload = true);
    send_batch(&from, .bytes = weir_bytes_of(data, 250), .peer = &to.address, .segment_bytes = 100);
    expect(&to, data, 60, true);
    expect(&to, data + 100, 60, true);
    expect(&to, data + 200, 50, false);
    close_ear(&from);
    close_ear(&to);
}

static void exchange_ecn(const char *bound, const char *asked)
{
    struct ear from, to;
    weir_address peer;
    if (try_open(&to, &WEIR_UDP(.address = bound, .read_batches = true)))
        skip();
    assert_int_equal(weir_address_parse(asked, &peer, NULL), 0);
    weir_address_set_port(&peer, weir_address_port(&to.address));
    open_ear(&from, .peer = weir_address_text(&peer).text, .offload = true,
             .socket = &WEIR_SOCKET(.traffic_class = 0x20));
    for (weir_ecn ecn = WEIR_ECN_NONE; ecn <= WEIR_ECN_CE; ecn++)
        assert_int_equal(send_batch(&from, .bytes = weir_bytes_of(data, 10), .ecn = ecn), 0);
    for (weir_ecn ecn = WEIR_ECN_NONE; ecn <= WEIR_ECN_CE; ecn++)
        expect_batch(&to, 10, 10, ecn);
    close_ear(&from);
    close_ear(&to);
}

static void ecn_travels_in_both_families(void **unused)
{
    exchange_ecn(":0", "127.0.0.1:1");
    exchange_ecn("[::1]:0", "[::1]:1");
    exchange_ecn("[::]:0", "127.0.0.1:1");
    exchange_ecn("[::]:0", "[::ffff:127.0.0.1]:1");
}

static void what_needs_fragments_is_dropped_alone_if_they_are_forbidden(void **unused)
{
    struct ear from, to;
    if (try_open(&to, &WEIR_UDP(.address = "[::1]:0")))
        skip();
    for (int forbidden = 0; forbidden < 2; forbidden++) {
        open_ear(&from, .address = "[::1]:0", .offload = true, .dont_fragment = forbidden);
        /* With the headers, the first is over loopback's own MTU of 65,536. */
        assert_int_equal(send_to(&from, &to.address, data, 65500), 0);
        say(&from, &to.address, "small");
        if (!forbidden)
            expect(&to, data, 65500, false);
        expect_text(&to, "small");
        turn_until(from.errors == (size_t)forbidden);
        assert_int_equal(from.error.code, forbidden ? -EMSGSIZE : 0);
        close_ear(&from);
    }
    close_ear(&to);
}

static void a_batch_that_cannot_be_sent_is_refused_whole(void **unused)
{
    struct ear ear;
    open_ear(&ear, .address = "127.0.0.1:0", .offload = true);
    weir_bytes bytes = weir_bytes_of(data, 200000);
    assert_int_equal(send_batch(&ear, .bytes = bytes, .segment_bytes = 1000), -EDESTADDRREQ);
    assert_int_equal(send_batch(&ear, .bytes = bytes, .peer = &ear.address), -EMSGSIZE);
    assert_int_equal(send_batch(&ear, .bytes = bytes, .peer = &ear.address, .segment_bytes = 65508),
                     -EMSGSIZE);
    assert_int_equal(send_batch(&ear, .peer = &ear.address, .ecn = (weir_ecn)4), WEIR_EINVAL);
    assert_int_equal(weir_channel_write(ear.channel, weir_msg_of_datagram_batch(&(weir_datagram_batch){0})),
                     WEIR_EINVAL);
    assert_int_equal(weir_channel_pending_bytes(ear.channel), 0);
    close_ear(&ear);
}

#define offload_test(test) cmocka_unit_test_setup_teardown(test, set_up, stage_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        offload_test(a_batch_arrives_as_its_datagrams_whoever_offloads),
        offload_test(plain_writes_join_a_run_that_is_read_as_one_batch),
        offload_test(joining_keeps_every_boundary_and_every_peer),
        offload_test(a_run_that_is_refused_goes_one_by_one),
        offload_test(the_limit_cuts_each_datagram_of_a_run),
        offload_test(ecn_travels_in_both_families),
        offload_test(what_needs_fragments_is_dropped_alone_if_they_are_forbidden),
        offload_test(a_batch_that_cannot_be_sent_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
