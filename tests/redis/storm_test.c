/* storm_test.c: the client in the simulator, under every fault. Each call ends once, no reply goes to the
 * wrong call, a command that is said to be unsent never ran, and a subscription comes back. transports: none
 */
#include "support/test.h"

#include <stdlib.h>
#include <weir/redis.h>
#include <weir/weir.h>

enum { CALLS = 60, HOUR_MS = 3600 * 1000 };

struct call {
    struct run *run;
    uint8_t number;
    int runs, completions, code;
};

struct run {
    weir_sim *sim;
    weir_server *server;
    weir_redis_client *client;
    struct call calls[CALLS + 1];
    size_t subscribers;
    bool is_subscribed;
};

static size_t answered, unsent, cut;

static int execute(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    weir_redis_value words = *weir_msg_redis(msg), items[3] = {[2] = {WEIR_REDIS_INTEGER, .integer = 1}};
    weir_redis_take(&words, &items[0]);
    if (!weir_redis_take(&words, &items[1]))
        return weir_redis_send(ctx, &items[0]);
    if (weir_bytes_equal_text(&items[0].text, "HELLO"))
        weir_redis_set_version(ctx, 3);
    if (weir_bytes_equal_text(&items[0].text, "ECHO"))
        run->calls[items[1].text.data[0]].runs++;
    if (!weir_bytes_equal_text(&items[0].text, "subscribe"))
        return weir_redis_send(ctx, &items[1]);
    run->subscribers += !*(bool *)weir_ctx_state(ctx);
    *(bool *)weir_ctx_state(ctx) = true;
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_PUSH, .count = 3, .items = items});
}

static void forget_subscriber(weir_ctx *ctx)
{
    ((struct run *)weir_ctx_arg(ctx))->subscribers -= *(bool *)weir_ctx_state(ctx);
}

static int set_up(weir_channel *channel, void *run)
{
    static const weir_handler commands =
        WEIR_HANDLER(.state_size = sizeof(bool), .removed = forget_subscriber, .read = execute);
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 100000)),
                             weir_redis_server_codec(NULL), weir_stage_of(&commands, run));
}

static int boot(weir_group *group, void *run, weir_error *error)
{
    return weir_server_start(
        &WEIR_SERVER(.address = "[::]:6379", .setup = set_up, .arg = run, .workers = group),
        &((struct run *)run)->server, error);
}

static void halt(void *run)
{
    weir_server_free(((struct run *)run)->server);
}

static void replied(const weir_redis_value *reply, const weir_error *error, void *arg)
{
    struct call *call = arg;
    call->completions++;
    call->code = error ? error->code : 0;
    weir_sim_check(call->run->sim, !reply || reply->text.data[0] == call->number,
                   "call %d got another's reply", call->number);
}

static void subscribed(const weir_redis_value *reply, const weir_error *error, void *run)
{
    ((struct run *)run)->is_subscribed = reply != NULL;
}

static void echo(struct run *run, uint8_t number)
{
    static uint8_t payload[5000];
    payload[0] = number;
    run->calls[number] = (struct call){run, number};
    const weir_bytes words[] = {weir_bytes_of_text("ECHO"),
                                weir_bytes_of(payload, 1 + weir_sim_random(run->sim, sizeof payload))};
    int err = weir_redis_call(
        run->client,
        &WEIR_REDIS_COMMAND(.words = words, .count = 2, .done = replied, .arg = &run->calls[number],
                            .timeout_ms = number < CALLS ? weir_sim_random(run->sim, 3000) : 0));
    weir_sim_check(run->sim, !err, "a call was refused: %s", weir_strerror(err));
}

static void storm(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    run->sim = sim;
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "redis", .boot = boot, .halt = halt, .arg = run));
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client")));
    if (!weir_sim_check(
            sim,
            !weir_redis_client_new(
                &WEIR_REDIS_CLIENT(.client = &WEIR_CLIENT(.address = "redis:6379", .group = group),
                                   .version = 2 + weir_sim_random(sim, 2)),
                &run->client, NULL),
            "no client"))
        return;
    const weir_bytes subscribe[] = {weir_bytes_of_text("subscribe"), weir_bytes_of_text("news")};
    weir_redis_call(run->client,
                    &WEIR_REDIS_COMMAND(.words = subscribe, .count = 2, .done = subscribed, .arg = run));
    weir_sim_check(sim, weir_sim_run_until(sim, &run->is_subscribed, HOUR_MS), "no subscription");

    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    for (int number = 0; number < CALLS; number++) {
        echo(run, (uint8_t)number);
        weir_sim_run(sim, weir_sim_random(sim, 2) * weir_sim_random(sim, 2000));
    }
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, HOUR_MS / 6);
    echo(run, CALLS);
    weir_sim_run(sim, 60000);
    weir_sim_check(sim, !run->calls[CALLS].code && run->subscribers == 1, "the client did not recover");
    for (const struct call *call = run->calls; call <= run->calls + CALLS; call++) {
        weir_sim_check(sim, call->completions == 1, "call %d ended %d times", call->number,
                       call->completions);
        weir_sim_check(sim, call->runs <= (call->code != -ENOTCONN) && call->runs >= !call->code,
                       "call %d ran %d times", call->number, call->runs);
        ++*(!call->code ? &answered : call->code == -ENOTCONN ? &unsent : &cut);
    }
    weir_redis_client_free(run->client);
}

static void the_client_keeps_its_promises(void **unused)
{
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.state_size = sizeof(struct run)), storm, &error))
        fail_msg("%s", error.message);
    assert_true((answered && unsent && cut) || getenv("WEIR_SIM_SEED"));
}

/* The allocation that counts this down to 0 fails. */
static size_t allocations_left;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (size)
        return allocations_left && --allocations_left == 0 ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

struct sweep {
    size_t doomed;
    bool is_over;
};

/* Once an allocation has failed, a call is refused or ends once, and the client recovers. */
static void starve(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    struct sweep *sweep = arg;
    run->sim = sim;
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "redis", .boot = boot, .halt = halt, .arg = run));
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client")));
    weir_sim_run(sim, 1000);
    allocations_left = sweep->doomed;
    while (weir_redis_client_new(
               &WEIR_REDIS_CLIENT(.client = &WEIR_CLIENT(.address = "redis:6379", .group = group)),
               &run->client, NULL) == WEIR_ENOMEM)
        continue;
    const weir_bytes subscribe[] = {weir_bytes_of_text("subscribe"), weir_bytes_of_text("news")};
    weir_redis_call(run->client,
                    &WEIR_REDIS_COMMAND(.words = subscribe, .count = 2, .done = subscribed, .arg = run));
    for (uint8_t number = 0; number < 4; number++) {
        struct call *call = &run->calls[number];
        const weir_bytes words[] = {weir_bytes_of_text("ECHO"), weir_bytes_of(&number, 1)};
        *call = (struct call){run, number};
        int err = weir_redis_call(
            run->client, &WEIR_REDIS_COMMAND(.words = words, .count = 2, .done = replied, .arg = call));
        weir_sim_run(sim, 100000);
        weir_sim_check(sim, call->completions == !err, "call %d ended %d times", number, call->completions);
    }
    sweep->is_over = allocations_left > 0;
    allocations_left = 0;
    echo(run, CALLS);
    weir_sim_run(sim, 60000);
    weir_sim_check(sim, run->calls[CALLS].completions == 1 && !run->calls[CALLS].code,
                   "the client did not recover");
    weir_sim_check(sim, run->subscribers == run->is_subscribed, "%zu subscribe", run->subscribers);
    weir_redis_client_free(run->client);
}

static void the_client_outlasts_each_failed_allocation(void **unused)
{
    struct sweep sweep = {0};
    while (!sweep.is_over) {
        sweep.doomed++;
        weir_error error;
        if (weir_sim_explore(
                &WEIR_SIM(.first_seed = 1, .seeds = 1, .state_size = sizeof(struct run), .arg = &sweep),
                starve, &error))
            fail_msg("allocation %zu: %s", sweep.doomed, error.message);
    }
    assert_true(sweep.doomed > 20);
}

int main(void)
{
    weir_set_allocator(allocate, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_client_keeps_its_promises),
                                       cmocka_unit_test(the_client_outlasts_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
