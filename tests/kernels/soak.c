/* soak.c: takes echo_server, with its default options, through bursts and idle spells, and checks every byte.
 * It is in C because the machines that scripts/kernels boots have no Python. */
#include "support/peer.h"
#include "support/random.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A loop gives back its spare buffers within 2 s. */
enum { PEERS = 128, SPELLS = 3, BURSTS = 6, IDLE_SECONDS = 3, MOST_BYTES = 48 << 10 };

static pid_t server;
static int port, peers[PEERS];
static struct random chance = {1};
static uint8_t noise[2 * MOST_BYTES];

static void start_server(void)
{
    int output[2];
    char line[100];
    assert_int_equal(pipe(output), 0);
    server = fork();
    if (server == 0) {
        dup2(output[1], STDOUT_FILENO);
        if (chdir(getenv("WEIR_BUILD") ? getenv("WEIR_BUILD") : "build") == 0)
            execl("examples/echo_server", "echo_server", "--host", "127.0.0.1", "--port", "0", (char *)NULL);
        _exit(1);
    }
    close(output[1]);
    assert_non_null(fgets(line, sizeof line, fdopen(output[0], "r")));
    port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

/* All speak while the server is stopped, so that it hears them in one turn. */
static void burst(void)
{
    size_t starts[PEERS], lens[PEERS];
    kill(server, SIGSTOP);
    assert_int_equal(waitpid(server, NULL, WUNTRACED), server);
    for (size_t i = 0; i < PEERS; i++) {
        starts[i] = random_below(&chance, MOST_BYTES);
        lens[i] = 1 + random_below(&chance, random_below(&chance, 16) ? 200 : MOST_BYTES);
        peer_send(peers[i], noise + starts[i], lens[i]);
    }
    kill(server, SIGCONT);
    for (size_t i = 0; i < PEERS; i++)
        peer_expect(peers[i], noise + starts[i], lens[i]);
}

static void replace_some_peers(void)
{
    for (int n = 0; n < PEERS / 16; n++) {
        int *peer = &peers[random_below(&chance, PEERS)];
        peer_send_text(*peer, "last words");
        if (n % 2) {
            peer_reset(*peer);
        } else {
            shutdown(*peer, SHUT_WR);
            peer_expect_text(*peer, "last words");
            peer_expect_eof(*peer);
            close(*peer);
        }
        *peer = peer_connect(port);
    }
}

static void the_echo_outlasts_bursts_and_idle_spells(void **unused)
{
    (void)unused;
    random_fill(&chance, noise, sizeof noise);
    start_server();
    for (size_t i = 0; i < PEERS; i++)
        peers[i] = peer_connect(port);
    for (int spell = 0; spell <= SPELLS; spell++) {
        sleep(spell ? IDLE_SECONDS : 0);
        for (int n = 0; n < BURSTS; n++) {
            burst();
            replace_some_peers();
        }
    }
    for (size_t i = 0; i < PEERS; i++)
        close(peers[i]);
    int status;
    kill(server, SIGTERM);
    assert_int_equal(waitpid(server, &status, 0), server);
    server = 0;
    assert_int_equal(status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_echo_outlasts_bursts_and_idle_spells)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (server > 0)
        kill(server, SIGKILL);
    return failures;
}
