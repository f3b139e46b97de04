/* batching.c: sleeping and waking is much of what a small message costs, and a batch shares that cost.
 *
 * But a wait delays whoever came first. So batching begins only on a loop so busy that messages queue anyway.
 * It stops when waits gather little, or when arrivals slow down, which shows that the peers are waiting for
 * the loop. Since it lowers the load that justified it, the load is measured afresh from time to time. */
#include "transport/uring/batching.h"

#include "base/clock.h"

enum {
    FEWEST_SOCKETS = 16,
    PERIOD_ARRIVALS = 512,
    BUSY_PERCENT = 75,
    BATCHING_PERIODS = 32,
    LEAN_ARRIVALS = 2, /* a wait that gathers no more has saved nothing */
    MOST_LEAN_WAITS = 16,
    TOLERATED_SLOWING_PERCENT = 5,
    MOST_LAG_PERCENT = 50, /* of a period */
    LONGEST_REST_PERIODS = 256
};

/* The period under way is spoilt as a measurement, so the rest is never shorter than that. */
static void give_up(struct batching *batching)
{
    batching->on = false;
    batching->rest_periods = MIN(2 * batching->rest_periods + 1, LONGEST_REST_PERIODS);
    batching->periods_left = batching->rest_periods;
}

static void judge_batched_period(struct batching *batching, uint64_t period_ns)
{
    int64_t pace_ns = (int64_t)batching->unbatched_period_ns;
    batching->lag_ns += (int64_t)period_ns - pace_ns * (100 + TOLERATED_SLOWING_PERCENT) / 100;
    if (batching->lag_ns > pace_ns * MOST_LAG_PERCENT / 100) {
        give_up(batching);
    } else if (--batching->periods_left == 0) {
        batching->on = false;
        batching->rest_periods = 0;
    }
}

static NOINLINE void end_period(struct batching *batching)
{
    uint64_t now_ns = clock_read_ns(CLOCK_MONOTONIC), cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    uint64_t elapsed_ns = now_ns - batching->began_ns, busy_ns = cpu_ns - batching->began_cpu_ns;
    uint64_t period_ns = elapsed_ns / batching->arrivals * PERIOD_ARRIVALS;
    batching->began_ns = now_ns;
    batching->began_cpu_ns = cpu_ns;
    batching->arrivals = 0;

    if (batching->on) {
        judge_batched_period(batching, period_ns);
    } else if (batching->periods_left) {
        batching->periods_left--;
    } else if (busy_ns >= elapsed_ns / 100 * BUSY_PERCENT) {
        batching->on = true;
        batching->periods_left = BATCHING_PERIODS;
        batching->unbatched_period_ns = period_ns;
        batching->lag_ns = 0;
        batching->lean_waits = 0;
    }
}

bool batching_note_turn(struct batching *batching, unsigned arrivals, bool waited, size_t sockets)
{
    if (sockets < FEWEST_SOCKETS)
        return false;
    if (waited && arrivals > LEAN_ARRIVALS)
        batching->lean_waits -= batching->lean_waits > 0;
    else if (waited && ++batching->lean_waits == MOST_LEAN_WAITS)
        give_up(batching);
    batching->arrivals += arrivals;
    if (batching->arrivals >= PERIOD_ARRIVALS)
        end_period(batching);
    return batching->on && arrivals > 0;
}
