/* timers_libuv.c: many timers on one libuv loop. See timers.h. */
#include "timers.h"

#include <uv.h>

static uv_timer_t *timers;

static void on_timer(uv_timer_t *timer)
{
    (void)timer;
    fired++;
}

static void make_timers(size_t count)
{
    MUST(timers = calloc(count, sizeof *timers));
    for (size_t i = 0; i < count; i++)
        MUST(uv_timer_init(uv_default_loop(), &timers[i]) == 0);
}

static void start_timer(size_t index, uint64_t delay_ms)
{
    uv_timer_start(&timers[index], on_timer, delay_ms, 0);
}

static void stop_timer(size_t index)
{
    uv_timer_stop(&timers[index]);
}

static void run_on_loop(void (*step)(void))
{
    uv_update_time(uv_default_loop());
    step();
}

static void run_one_turn(void)
{
    uv_run(uv_default_loop(), UV_RUN_ONCE);
}

int main(int argc, char **argv)
{
    return measure_timers(argc, argv);
}
