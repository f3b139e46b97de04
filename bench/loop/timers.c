/* timers.c: many timers on one weir loop. See timers.h. */
#include "timers.h"

#include <weir/weir.h>

static weir_loop *loop;
static weir_timer **timers;

static void on_timer(void *arg, int status)
{
    (void)arg, (void)status;
    fired++;
}

static void make_timers(size_t count)
{
    weir_group *group;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL) == 0);
    loop = weir_group_loop(group, 0);
    MUST(timers = calloc(count, sizeof(weir_timer *)));
    for (size_t i = 0; i < count; i++)
        MUST(weir_timer_new(loop, on_timer, NULL, &timers[i]) == 0);
}

static void start_timer(size_t index, uint64_t delay_ms)
{
    weir_timer_start(timers[index], delay_ms, 0);
}

static void stop_timer(size_t index)
{
    weir_timer_stop(timers[index]);
}

static void run_step(void *step, int status)
{
    (void)status;
    (*(void (**)(void))step)();
}

static void run_on_loop(void (*step)(void))
{
    MUST(weir_loop_post(loop, run_step, &step) == 0);
    run_one_turn();
}

static void run_one_turn(void)
{
    MUST(weir_loop_run_once(loop, WEIR_UNLIMITED) == 0);
}

int main(int argc, char **argv)
{
    return measure_timers(argc, argv);
}
