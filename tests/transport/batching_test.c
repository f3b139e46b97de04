/* batching_test.c: when a loop waits for batches, on clocks that the test sets.
 *
 * transports: none
 * sources: src/transport/uring/batching.c
 */
#include "support/test.h"
#include "transport/uring/batching.h"

#include <time.h>

enum { TURNS = 20000, SECOND_NS = 1000000000 };

/* How traffic looks to a loop in one turn. */
struct turn {
    unsigned arrivals;
    uint64_t wall_ns, cpu_ns;
};

static uint64_t wall_ns, cpu_ns;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *time)
{
    uint64_t ns = clock == CLOCK_THREAD_CPUTIME_ID ? cpu_ns : wall_ns;
    *time = (struct timespec){(time_t)(ns / SECOND_NS), (long)(ns % SECOND_NS)};
    return 0;
}

/* The share of the arrivals that came in a batching wait. */
static unsigned percent_batched(struct batching *batching, size_t sockets, struct turn plain,
                                struct turn batched)
{
    unsigned all = 0, in_batches = 0;
    bool waits = false;
    for (int i = 0; i < TURNS; i++) {
        struct turn turn = waits ? batched : plain;
        wall_ns += turn.wall_ns;
        cpu_ns += turn.cpu_ns;
        all += turn.arrivals;
        in_batches += waits ? turn.arrivals : 0;
        waits = batching_note_turn(batching, turn.arrivals, waits, sockets);
    }
    return 100 * in_batches / all;
}

static const struct turn busy = {4, 40000, 38000}, quiet = {4, 400000, 38000}, paying = {12, 120000, 70000};

static void a_loop_batches_only_while_it_pays(void **unused)
{
    (void)unused;
    const struct {
        const char *name;
        size_t sockets;
        struct turn plain, batched;
        unsigned least, most;
    } cases[] = {
        {"busy, and as fast in batches", 64, busy, paying, 90, 100},
        {"few connections", 4, busy, paying, 0, 0},
        {"mostly idle", 64, quiet, paying, 0, 0},
        {"waits gather nothing", 64, {1, 10000, 9500}, {1, 70000, 9500}, 0, 1},
        {"the peers wait for the loop", 64, busy, {8, 130000, 50000}, 0, 5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wall_ns = cpu_ns = 0;
        unsigned percent =
            percent_batched(&(struct batching){0}, cases[i].sockets, cases[i].plain, cases[i].batched);
        if (percent < cases[i].least || percent > cases[i].most)
            fail_msg("%s: %u%% came in batches", cases[i].name, percent);
    }
}

static void batching_follows_the_load(void **unused)
{
    (void)unused;
    struct batching batching = {0};
    assert_in_range(percent_batched(&batching, 64, busy, paying), 90, 100);
    assert_in_range(percent_batched(&batching, 64, quiet, (struct turn){1, 100000, 15000}), 0, 0);
    assert_in_range(percent_batched(&batching, 64, busy, paying), 90, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_batches_only_while_it_pays),
        cmocka_unit_test(batching_follows_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
