/* helpers_test.c: checks the helpers that other tests rely on. transports: none */
#include "support/counter.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <errno.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

static void peers_tell_an_orderly_end_from_a_reset(void **unused)
{
    int before = count_descriptors(), port, listener = peer_listen(&port);
    int client = peer_connect(port), server = peer_accept(listener);
    assert_int_equal(count_descriptors(), before + 3);

    char line[16];
    peer_send_text(client, "one\r\ntwo");
    shutdown(client, SHUT_WR);
    assert_int_equal(peer_receive_until(server, "\r\n", line, sizeof line), 5);
    peer_expect_text(server, "two");
    peer_expect_eof(server);
    assert_false(peer_readable(client, 0));
    peer_reset(server);
    peer_expect_reset(client);

    close(client);
    close(listener);
    expect_descriptors(before);
}

static void a_reserved_port_refuses(void **unused)
{
    int port, fd = peer_reserve_port(&port);
    assert_int_equal(peer_try_connect("127.0.0.1", port), -ECONNREFUSED);
    close(fd);
}

static void *log_and_count(void *counter)
{
    weir_log(WEIR_LOG_INFO, "from a thread");
    counter_add(counter, 2);
    return NULL;
}

static void events_of_other_threads_can_be_awaited(void **unused)
{
    struct counter events = {0};
    pthread_t thread;
    log_capture_start(WEIR_LOG_INFO);
    assert_int_equal(pthread_create(&thread, NULL, log_and_count, &events), 0);
    log_capture_expect("a thread");
    counter_wait(&events, 2);
    assert_false(counter_try_wait(&events, 3, 1));
    assert_int_equal(log_capture_count("absent"), 0);
    pthread_join(thread, NULL);
    log_capture_stop();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_tell_an_orderly_end_from_a_reset),
        cmocka_unit_test(a_reserved_port_refuses),
        cmocka_unit_test(events_of_other_threads_can_be_awaited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
