/* errand.c: what a draining connection does before it ends: a task on the other loop, and there a timer, a
 * job and a connect by name. */
#include "sim/ordeal.h"

#include <stdlib.h>

struct errand {
    struct wire *wire;
    weir_loop *home;
    weir_timer *timer;
};

/* Once its connection has gone, an errand is no accepted work. */
static bool goes_on(struct errand *errand, int status, const char *step)
{
    if (!status)
        return true;
    ORDEAL_CHECK(errand->wire->ordeal, errand->wire->is_gone, "rule 3: accepted work lost %s: %s", step,
                 weir_strerror(status));
    free(errand);
    return false;
}

static void come_home(void *arg, int status)
{
    struct errand *errand = arg;
    if (!goes_on(errand, status, "a task"))
        return;
    if (errand->wire->witness && weir_channel_is_open(weir_ctx_channel(errand->wire->witness)))
        weir_ctx_fire_event(errand->wire->witness, weir_msg_of(&weir_drain_event, NULL));
    free(errand);
}

static void connected(weir_channel *channel, const weir_error *error, void *arg)
{
    struct errand *errand = arg;
    if (goes_on(errand, error ? error->code : 0, "a connect"))
        goes_on(errand, weir_loop_post(errand->home, come_home, errand), "a task");
}

static int work(void *errand)
{
    return 0;
}

static void worked(void *errand, int status)
{
    static const weir_handler quiet = WEIR_HANDLER(.name = "errand");
    const weir_client_options options =
        WEIR_CLIENT(.address = "valve:7", .handler = &quiet, .done = connected, .arg = errand);
    if (goes_on(errand, status, "a job"))
        goes_on(errand, weir_connect(&options, NULL, NULL), "a connect");
}

static void waited(void *arg, int status)
{
    struct errand *errand = arg;
    weir_timer_free(errand->timer);
    if (goes_on(errand, status, "a timer"))
        goes_on(errand,
                weir_loop_offload(weir_loop_current(), errand->wire->ordeal->executor, work, worked, errand),
                "a job");
}

static void set_out(void *arg, int status)
{
    struct errand *errand = arg;
    if (goes_on(errand, status, "a task") &&
        goes_on(errand, weir_timer_new(weir_loop_current(), waited, errand, &errand->timer), "a timer"))
        weir_timer_start(errand->timer, trial_random(&errand->wire->ordeal->trial, 50), 0);
}

void errand_begin(struct wire *wire)
{
    weir_group *group = weir_sim_group(wire->ordeal->trial.front_host);
    struct errand *errand = malloc(sizeof *errand);
    *errand = (struct errand){wire, weir_loop_current()};
    weir_loop *away = weir_group_loop(group, weir_group_loop(group, 0) == errand->home);
    goes_on(errand, weir_loop_post(away, set_out, errand), "a task");
}
