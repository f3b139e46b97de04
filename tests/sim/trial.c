/* trial.c: a trial's hosts, its waves of exchanges, and its accounts. */
#include "sim/trial.h"

#include <stdio.h>
#ifdef WEIR_WITH_QUIC
#include <weir/quic.h>
#endif

const weir_channel_options trial_channel_options =
    WEIR_TABLE(weir_channel_options, .high_water_bytes = TRIAL_HIGH_WATER_BYTES);

/* Nothing else tells an end that only waits that its peer has gone. */
const weir_socket_options trial_keepalive =
    WEIR_TABLE(weir_socket_options, .keepalive_idle_ms = 300000, .keepalive_interval_ms = 10000);

void trial_init(struct trial *trial, const struct scenario *scenario, weir_sim *sim, uint64_t seed)
{
    *trial = (struct trial){.scenario = scenario,
                            .sim = sim,
                            .random = {seed},
                            .wave = TRIAL_WAVE,
                            .shortest_stream = 1,
                            .longest_stream = 20000};
    trial->hoards = trial_random(trial, 3);
    trial_check(trial, !scenario->open || scenario->open(trial) == 0, "the scenario cannot open");
}

void trial_destroy(struct trial *trial)
{
    for (size_t i = 0; i < trial->promised; i++)
        trial_check(trial, trial->promises[i].calls, "%s never ran", trial->promises[i].what);
    trial_check(trial, !trial->busy, "%zu handlers were never removed", trial->busy);
}

bool trial_check(struct trial *trial, bool holds, const char *format, ...)
{
    if (holds || trial->failure[0])
        return holds;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trial->failure, sizeof trial->failure, format, arguments);
    va_end(arguments);
    if (trial->sim)
        weir_sim_check(trial->sim, false, "%s: %s", trial->scenario->name, trial->failure);
    return false;
}

int trial_saw(struct trial *trial, int err)
{
    trial->saw_expected_error |= err && err == trial->expected_error;
    return err;
}

void trial_read(struct trial *trial, const char *words)
{
    if (trial->expected_error && strstr(words, weir_strerror(trial->expected_error)))
        trial->saw_expected_error = true;
}

size_t trial_random(struct trial *trial, size_t bound)
{
    return random_below(&trial->random, bound);
}

uint64_t trial_random_delay_ms(struct trial *trial)
{
    return trial_random(trial, (size_t)1 << trial_random(trial, 10));
}

void trial_hold(struct trial *trial)
{
    trial->busy++;
    trial->idle = false;
}

void trial_let_go(struct trial *trial)
{
    trial->idle = --trial->busy == 0;
}

struct promise *promise_make(struct trial *trial, const char *what, void *arg)
{
    assert(trial->promised < TRIAL_PROMISES);
    struct promise *promise = &trial->promises[trial->promised++];
    *promise = (struct promise){trial, what, arg, 0};
    trial_hold(trial);
    return promise;
}

void *promise_keep(struct promise *promise)
{
    if (trial_check(promise->trial, ++promise->calls == 1, "%s ran twice", promise->what))
        trial_let_go(promise->trial);
    return promise->arg;
}

/* Hosts */

static weir_setup *front_setup_of(const struct scenario *scenario)
{
    return scenario->proxy_setup ? scenario->proxy_setup : scenario->server_setup;
}

static int set_up_front(weir_channel *channel, void *arg)
{
    struct trial *trial = arg;
    int err = trial->front->setup(channel, trial);
    return err ? err : front_setup_of(trial->scenario)(channel, trial);
}

static int listen_as(struct trial *trial, const char *name, weir_setup *setup, weir_group *group,
                     weir_server **server, weir_error *error)
{
    const struct front *front = setup == front_setup_of(trial->scenario) ? trial->front : NULL;
    int err = weir_server_start(&WEIR_SERVER(.address = trial->sim ? ":80" : "127.0.0.1:0", .workers = group,
                                             .setup = front ? set_up_front : setup, .arg = trial,
                                             .channel = front ? &front->channel : &trial_channel_options,
                                             .socket = front ? &front->socket : &trial_keepalive,
                                             .listener_per_loop = trial->sim && trial_random(trial, 4) == 0),
                                server, error);
    if (!err)
        snprintf(trial->front_address, sizeof trial->front_address, "%s:%u", trial->sim ? name : "127.0.0.1",
                 weir_address_port(weir_server_address(*server)));
    return trial_saw(trial, err);
}

int trial_boot_server(weir_group *group, void *arg, weir_error *error)
{
    struct trial *trial = arg;
    if (trial->scenario->boot_server)
        return trial->scenario->boot_server(group, trial, error);
    char front[sizeof trial->front_address];
    memcpy(front, trial->front_address, sizeof front);
    int err = listen_as(trial, "server", trial->scenario->server_setup, group, &trial->server, error);
    memcpy(trial->server_address, trial->front_address, sizeof front);
    if (front[0])
        memcpy(trial->front_address, front, sizeof front);
    return err;
}

int trial_boot_proxy(weir_group *group, void *arg, weir_error *error)
{
    struct trial *trial = arg;
    return listen_as(trial, "proxy", trial->scenario->proxy_setup, group, &trial->proxy, error);
}

int trial_boot_client(weir_group *group, void *arg, weir_error *error)
{
    struct trial *trial = arg;
    trial->client_loop = weir_group_loop(group, 0);
    return 0;
}

void trial_halt_server(void *arg)
{
    struct trial *trial = arg;
    weir_server_free(trial->server);
    trial->server = NULL;
#ifdef WEIR_WITH_QUIC
    weir_quic_server_free(trial->quic_server);
    trial->quic_server = NULL;
#endif
}

void trial_halt_proxy(void *arg)
{
    struct trial *trial = arg;
    weir_server_free(trial->proxy);
    trial->proxy = NULL;
}

void trial_halt_client(void *arg)
{
    struct trial *trial = arg;
    if (trial->client)
        trial->scenario->halt_client(trial);
    for (size_t i = 0; i < trial->begun; i++) {
        weir_attempt_release(trial->exchanges[i].attempt);
        trial->exchanges[i].attempt = NULL;
    }
    trial->client = NULL;
    trial->client_loop = NULL;
}

weir_client_options trial_client_options(struct trial *trial, weir_setup *setup, void *arg)
{
    return WEIR_CLIENT(.address = trial->front_address, .loop = trial->client_loop, .setup = setup,
                       .arg = arg, .channel = &trial_channel_options, .socket = &trial_keepalive);
}

/* Waves */

static void begin(void *promise, int status)
{
    struct exchange *exchange = promise_keep(promise);
    struct trial *trial = exchange->trial;
    const struct scenario *scenario = trial->scenario;
    if (!status && scenario->boot_client && !trial->client)
        status = scenario->boot_client(trial);
    if (!status)
        status = (scenario->begin ? scenario->begin : exchange_connect)(exchange);
    exchange_end(exchange, status);
}

void trial_begin_wave(struct trial *trial)
{
    for (size_t i = 0; i < trial->wave; i++) {
        struct exchange *exchange = &trial->exchanges[trial->begun++];
        size_t longest = trial_random(trial, 2) ? trial->longest_stream : 200;
        *exchange = (struct exchange){.trial = trial,
                                      .length = trial->shortest_stream + trial_random(trial, longest)};
        exchange->half_closes =
            trial->scenario->always_ends_output || (trial->scenario->end_output && trial_random(trial, 2));
        exchange_hold(exchange);
        struct promise *promise = promise_make(trial, "a posted task", exchange);
        int err = trial->client_loop ? weir_loop_post(trial->client_loop, begin, promise) : WEIR_ECLOSED;
        if (err)
            begin(promise, err);
    }
}

size_t trial_judge_wave(struct trial *trial)
{
    size_t incomplete = 0;
    for (size_t i = trial->begun - trial->wave; i < trial->begun; i++) {
        const struct exchange *exchange = &trial->exchanges[i];
        trial_check(trial, !exchange->holds, "exchange %zu is stuck, with %zu of %zu bytes sent and %zu back",
                    i, exchange->sent, exchange->length, exchange->received);
        /* A server that cannot take a connection on can only close it. */
        bool was_turned_away = trial->saw_expected_error && !exchange->received;
        incomplete += !exchange->complete;
        trial_check(trial, exchange->complete || exchange->error || trial->ruined || was_turned_away,
                    "exchange %zu got %zu of %zu bytes, and no error", i, exchange->received,
                    exchange->length);
    }
    return incomplete;
}
