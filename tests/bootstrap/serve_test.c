/* serve_test.c: a signal that comes while weir_serve is still starting. */
#include "loop/fixture.h"
#include "support/peer.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { HEARING_MS = 500 };

static struct scene {
    weir_group *workers;
    struct gate second_loop;
} scene;

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static void free_second_loop(void *arg, int signo)
{
    counter_add(&scene.second_loop.opened, 1);
}

static int terminate_on_first_loop(weir_channel *listener, void *arg)
{
    return weir_loop_is_current(weir_group_loop(scene.workers, 0)) ? kill(getpid(), SIGTERM) : 0;
}

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* The second loop cannot start its listener until the first has heard the signal. */
static void an_early_signal_still_gives_the_first_clients_time_to_speak(void **state)
{
    static const weir_handler echoer = WEIR_HANDLER(.read = echo);
    int port, listener = peer_listen(&port);
    weir_signal *witness;
    scene.workers = new_group(&WEIR_GROUP(.loops = 2));
    MUST(weir_signal_new(weir_group_loop(scene.workers, 0), SIGTERM, free_second_loop, NULL, &witness, NULL));
    block_loop(weir_group_loop(scene.workers, 1), &scene.second_loop);

    uint64_t began_ms = now_ms();
    MUST(weir_serve(&WEIR_SERVER(.inherited_fd = &listener, .workers = scene.workers, .handler = &echoer,
                                 .listener_per_loop = true, .listener_setup = terminate_on_first_loop),
                    NULL));
    assert_true(now_ms() - began_ms >= HEARING_MS);
    weir_signal_free(witness);
    weir_group_free(scene.workers);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_early_signal_still_gives_the_first_clients_time_to_speak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
