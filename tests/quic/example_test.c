/* quic_echo returns streams of both kinds and datagrams, and stops in order. */
#include "quic/pair.h"
#include "support/child.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <weir/quic.h>

static int output[2];

static int run_example(void)
{
    const struct certificate *own = certificate_localhost();
    dup2(output[1], STDOUT_FILENO);
    return execl(QUIC_ECHO, QUIC_ECHO, "--port", "0", "--threads", "2", "--cert", own->cert, "--key",
                 own->key, (char *)NULL);
}

static void it_returns_everything_and_drains(void **unused)
{
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    pid_t example = child_start(run_example);
    close(output[1]);
    FILE *lines = fdopen(output[0], "r");
    assert_int_equal(fscanf(lines, "listening on %63s", pair.address), 1);
    pair_connect(WEIR_QUIC_CLIENT(.quic = &WEIR_QUIC(.datagrams = true)));

    const weir_bytes bytes = pair_bytes(1 << 20);
    for (weir_quic_direction way = WEIR_QUIC_TWO_WAY; way <= WEIR_QUIC_ONE_WAY; way++) {
        struct seen *own = pair_open(pair.client, way, NULL);
        weir_channel_write_data(own->channel, bytes.data, bytes.len);
        weir_channel_shutdown(own->channel);
        struct seen *back = way == WEIR_QUIC_TWO_WAY ? own : pair_accept();
        WAIT_FOR(back->has_ended);
        assert_true(weir_bytes_equal(&back->input.bytes, &bytes));
    }
    weir_channel_write_text(pair.client->channel, "datagram");
    WAIT_FOR(pair.client->reads);
    assert_input(pair.client, "datagram");

    kill(example, SIGTERM);
    WAIT_FOR(pair.client->is_gone);
    assert_reason(pair.client, 0);
    child_expect_status(example, 0);
    fclose(lines);
}

int main(void)
{
    const struct CMUnitTest tests[] = {PAIR_TEST(it_returns_everything_and_drains)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
