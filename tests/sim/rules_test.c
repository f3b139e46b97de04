/* rules_test.c: nothing is lost at a close, a stall or a drain, in any scenario. transports: none
 *
 * 1. Sent is not delivered.  2. Look before timing out.  3. A drain has phases.  4. A thread keeps its order.
 * Each rule has an ordeal that provokes it, and every ordeal ends with the checks of all. */
#include "sim/ordeal.h"
#include "support/test.h"

#include <inttypes.h>
#include <weir/sim/datagram.h>
#ifdef WEIR_WITH_QUIC
#include <weir/quic.h>
#endif

enum { ROOMY_BYTES = 256 << 10, BEGUN_BYTES = 3000 };
enum { STALL_MS = 1200, PATIENCE_MS = 2500, DRAIN_MS = 30000, SLACK_MS = 1000 };

static struct ordeal *prepare(weir_sim *sim, const struct scenario *scenario, size_t wave,
                              size_t stream_bytes)
{
    struct ordeal *ordeal = weir_sim_state(sim);
    struct trial *trial = &ordeal->trial;
    trial_init(trial, scenario, sim, weir_sim_random(sim, UINT64_MAX));
    trial->wave = wave;
    trial->shortest_stream = stream_bytes;
    trial->longest_stream = stream_bytes / 4;
    trial->front = &ordeal->front;
    ordeal->front = (struct front){
        witness_set_up,
        WEIR_CHANNEL(.high_water_bytes = TRIAL_HIGH_WATER_BYTES, .linger_ms = ORDEAL_LINGER_MS),
        WEIR_SOCKET(.receive_buffer_bytes = ROOMY_BYTES, .send_buffer_bytes = ROOMY_BYTES)};
    ORDEAL_CHECK(ordeal, !weir_executor_new(NULL, &ordeal->executor, NULL), "no executor");
    return ordeal;
}

static bool is_quic(const struct scenario *scenario)
{
    return scenario->boot_server && !scenario->is_one_datagram;
}

static void add_hosts(struct ordeal *ordeal)
{
    weir_sim_host *server;
    trial_add_hosts(&ordeal->trial, &server);
    valve_add(ordeal);
    if (is_quic(ordeal->trial.scenario) && (ordeal->is_slow || ordeal->is_slow_to_client))
        weir_sim_set_datagram_link(ordeal->is_slow ? server : ordeal->trial.client_host,
                                   &WEIR_SIM_DATAGRAM_LINK(.bytes_per_second = 5000));
}

static void pass(struct ordeal *ordeal, uint64_t ms)
{
    weir_sim_run(ordeal->trial.sim, ms);
}

#define AWAIT(ordeal, condition, patience_ms)                                                                \
    for (uint64_t left_ms = (patience_ms); !(condition) && left_ms; left_ms -= ORDEAL_BEAT_MS)               \
    pass(ordeal, ORDEAL_BEAT_MS)

#define WIRE_FOR_EACH(wire, ordeal)                                                                          \
    for (struct wire *wire = (ordeal)->wires; wire < (ordeal)->wires + (ordeal)->wire_count; wire++)

static weir_group *front_group(struct ordeal *ordeal)
{
    return weir_sim_group(ordeal->trial.front_host);
}

static bool valve_has_all(struct ordeal *ordeal)
{
    WIRE_FOR_EACH (wire, ordeal)
        if (wire->is_gone && wire->upstream && !wire->got_end)
            return false;
    return true;
}

static void must_complete(struct ordeal *ordeal, int rule)
{
    struct trial *trial = &ordeal->trial;
    weir_sim_run_until(trial->sim, &trial->answered, 2 * DRAIN_MS);
    for (const struct exchange *each = trial->exchanges; each < trial->exchanges + trial->begun; each++)
        ORDEAL_CHECK(ordeal, each->complete, "rule %d: an exchange got %zu of %zu bytes: %s", rule,
                     each->received, each->length, weir_strerror(each->error));
}

static void conclude(struct ordeal *ordeal)
{
    AWAIT(ordeal, valve_has_all(ordeal), DRAIN_MS);
    WIRE_FOR_EACH (wire, ordeal) {
        ORDEAL_CHECK(ordeal, !wire->is_gone || wire->reason || wire->got == wire->said,
                     "rule 1: a close had no error, but the peer got %zu of %zu bytes", wire->got,
                     wire->said);
        ORDEAL_CHECK(ordeal, wire->heard >= wire->owed || wire->reason,
                     "rule 3: %" PRIu64 " bytes had arrived before the drain, and %zu were read", wire->owed,
                     wire->heard);
    }
    ordeal->runs_errands = false;
    ordeal->long_turns_left = 0;
    weir_sim_stop(ordeal->trial.sim);
    weir_executor_free(ordeal->executor);
    trial_destroy(&ordeal->trial);
}

/* Rule 1. The front drains while its answer crawls to the valve. */

enum reader { PATIENT, CLINGING, DEAF, LATE, READERS };

static bool answer_has_begun(struct ordeal *ordeal)
{
    WIRE_FOR_EACH (wire, ordeal)
        if (wire->got > BEGUN_BYTES)
            return true;
    return false;
}

static bool request_has_arrived(struct ordeal *ordeal)
{
    WIRE_FOR_EACH (wire, ordeal)
        if (wire->acknowledged >= ordeal->trial.exchanges[0].length)
            return true;
    return false;
}

static void judge_patient_reader(struct ordeal *ordeal)
{
    if (!ordeal->trial.scenario->needs_round_trips)
        must_complete(ordeal, 1);
    WIRE_FOR_EACH (wire, ordeal) {
        if (wire->got <= BEGUN_BYTES)
            continue;
        ORDEAL_CHECK(ordeal, !wire->reason, "rule 1: a slow reader was given up on: %s",
                     weir_strerror(wire->reason));
        ORDEAL_CHECK(ordeal, wire->gone_ms < wire->last_got_ms + ORDEAL_LINGER_MS + 2 * SLACK_MS,
                     "rule 1: a close lasted %" PRIu64 " ms beyond its last byte",
                     wire->gone_ms - wire->last_got_ms);
    }
}

static void judge_abandoned_reader(struct ordeal *ordeal)
{
    WIRE_FOR_EACH (wire, ordeal)
        ORDEAL_CHECK(ordeal, wire->reason || wire->said < wire->got + VALVE_HOLDS_BYTES,
                     "rule 1: a close gave up on %zu bytes, and its reason is 0", wire->said - wire->got);
    ordeal->is_deaf = false;
    AWAIT(ordeal, valve_has_all(ordeal), DRAIN_MS);
    WIRE_FOR_EACH (wire, ordeal)
        ORDEAL_CHECK(ordeal, !wire->ended_output || (wire->got == wire->said && wire->got_end),
                     "rule 1: the kernel had all %zu bytes, and the peer got %zu", wire->said, wire->got);
}

static void a_close_delivers_or_says_so(weir_sim *sim, void *scenario)
{
    struct ordeal *ordeal = prepare(sim, scenario, 1, 30000);
    enum reader reader = weir_sim_seed(sim) % READERS;
    bool reads_on = reader == PATIENT || reader == CLINGING;
    ordeal->is_slow = ordeal->beats = true;
    ordeal->clings = reader == CLINGING;
    ordeal->front.channel.stall_timeout_ms = STALL_MS;
    /* A third of this takes the valve longer than a stall, so only acknowledgements show its progress. */
    if (reader == PATIENT)
        ordeal->front.socket.send_buffer_bytes = 21000;
    if (!reads_on)
        ordeal->beats = false;
    add_hosts(ordeal);
    trial_begin_wave(&ordeal->trial);
    AWAIT(ordeal, answer_has_begun(ordeal), DRAIN_MS);
    AWAIT(ordeal, request_has_arrived(ordeal), SLACK_MS); /* a client under a rate limit needs longer */
    ordeal->is_deaf = reader == DEAF;
    ordeal->is_mute = !reads_on;
    pass(ordeal, 2 * ORDEAL_BEAT_MS);
    weir_group_drain(front_group(ordeal), reader == LATE   ? 3 * SLACK_MS / 2
                                          : reader == DEAF ? 4 * STALL_MS
                                                           : DRAIN_MS);
    AWAIT(ordeal, !front_group(ordeal), 2 * DRAIN_MS);
    if (reads_on)
        judge_patient_reader(ordeal);
    else
        judge_abandoned_reader(ordeal);
    conclude(ordeal);
}

/* Rule 1 again. A request or its answer crawls for several times as long as the protocol waits for a peer. */

static void a_wait_counts_progress_as_life(weir_sim *sim, void *arg)
{
    const struct scenario *scenario = arg;
    struct ordeal *ordeal = prepare(sim, scenario, 1, 30000);
    ordeal->patience_ms = PATIENCE_MS;
    ordeal->is_slow = weir_sim_seed(sim) % 2;
    ordeal->is_slow_to_client = !ordeal->is_slow;
    add_hosts(ordeal);
    trial_begin_wave(&ordeal->trial);
    must_complete(ordeal, 1);
    /* An echo answers a half-close with its own, and TLS's comes before the valve sees the end of input. */
    bool may_end_first = scenario->needs_round_trips ||
                         (ordeal->trial.exchanges[0].half_closes && !scenario->always_ends_output);
    WIRE_FOR_EACH (wire, ordeal)
        ORDEAL_CHECK(ordeal, wire->unheard < VALVE_HOLDS_BYTES || may_end_first,
                     "rule 1: a peer was taken for idle with %zu bytes on their way to it", wire->unheard);
    conclude(ordeal);
}

/* Rule 2. The front is frozen, or slow in its hooks and tasks, for longer than its read timeout. */

static void dawdle(void *ordeal, int status)
{
    if (!status)
        witness_dawdle(ordeal);
}

static void a_timeout_looks_first(weir_sim *sim, void *scenario)
{
    struct ordeal *ordeal = prepare(sim, scenario, 2 + weir_sim_seed(sim) % 2, 14000);
    struct trial *trial = &ordeal->trial;
    ordeal->is_slow = ordeal->beats = true;
    add_hosts(ordeal);
    trial_begin_wave(trial);
    pass(ordeal, SLACK_MS);
    ordeal->long_turns_left = 8;
    ordeal->pauses = trial_random(trial, 2);
    for (int step = 0; step < 10; step++) {
        if (trial_random(trial, 5) == 0) {
            uint64_t frozen_ms = ORDEAL_READ_TIMEOUT_MS + trial_random(trial, ORDEAL_READ_TIMEOUT_MS);
            weir_sim_freeze(trial->front_host, frozen_ms);
            ordeal->held_up_until_ms = weir_sim_now_ms(sim) + frozen_ms;
            pass(ordeal, frozen_ms);
        }
        weir_loop_post(weir_group_loop(front_group(ordeal), trial_random(trial, 2)), dawdle, ordeal);
        pass(ordeal, trial_random(trial, 3 * ORDEAL_BEAT_MS));
    }
    must_complete(ordeal, 2);
    conclude(ordeal);
}

/* Rule 2 for QUIC. The front is frozen for longer than it waits for the rest of a request, which crawls in.
 */

static void a_timeout_looks_at_packets_first(weir_sim *sim, void *scenario)
{
    struct ordeal *ordeal = prepare(sim, scenario, 1, 30000);
    struct trial *trial = &ordeal->trial;
    ordeal->is_slow_to_client = ordeal->beats = true;
    add_hosts(ordeal);
    trial_begin_wave(trial);
    pass(ordeal, 2 * SLACK_MS + trial_random(trial, 2 * SLACK_MS));
    weir_sim_freeze(trial->front_host, ordeal_quic_read_timeout_ms(trial) + trial_random(trial, SLACK_MS));
    must_complete(ordeal, 2);
    conclude(ordeal);
}

/* Rule 3. Requests reach a frozen front, which wakes to a drain. */

enum moment { IN_THE_BACKLOG, ON_OPEN_CONNECTIONS, UNDER_LOAD, MOMENTS };

static struct {
    bool is_told, server_is_drained;
    int status;
} watch;

static int note_database_drain(weir_ctx *ctx, weir_msg event)
{
    struct ordeal *ordeal = weir_ctx_arg(ctx);
    watch.is_told = true;
    ORDEAL_CHECK(ordeal, watch.server_is_drained || !witness_count(ordeal),
                 "rule 3: a connection that outlasts the drain was told before accepted work had ended");
    return weir_ctx_fire_event(ctx, event);
}

static void server_drained(void *ordeal, int status)
{
    watch.server_is_drained = true;
    ORDEAL_CHECK((struct ordeal *)ordeal, !status && !witness_count(ordeal),
                 "rule 3: a server's drain ended with %zu connections: %s", witness_count(ordeal),
                 weir_strerror(status));
}

static void connect_to_database(struct ordeal *ordeal)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "database client", .event = note_database_drain);
    watch.is_told = watch.server_is_drained = false;
    weir_connect(&WEIR_CLIENT(.address = "valve:7", .loop = weir_group_loop(front_group(ordeal), 0),
                              .handler = &handler, .arg = ordeal,
                              .channel = &WEIR_CHANNEL(.outlasts_drain = true)),
                 NULL, NULL);
    pass(ordeal, SLACK_MS / 2);
}

/* Notes what the front owes, and returns whether that is every request, whole. */
static bool note_arrivals(struct ordeal *ordeal, enum moment moment)
{
    const struct trial *trial = &ordeal->trial;
    uint64_t arrived = 0, asked = 0;
    bool all_are_sent = true;
    WIRE_FOR_EACH (wire, ordeal)
        arrived += wire->owed = wire->acknowledged;
    for (const struct exchange *each = trial->exchanges; each < trial->exchanges + trial->begun; each++) {
        all_are_sent &= each->sent == each->length;
        asked += each->length;
    }
    /* A frozen host acknowledges nothing over UDP. But short requests fit an open connection's first flight.
     */
    if (trial->scenario->boot_server)
        return trial->scenario->is_one_datagram || (all_are_sent && moment == ON_OPEN_CONNECTIONS);
    return all_are_sent && arrived >= asked;
}

static void freeze_with_requests_waiting(struct ordeal *ordeal, enum moment moment)
{
    struct trial *trial = &ordeal->trial;
    trial->is_hushed = moment == ON_OPEN_CONNECTIONS;
    if (moment != IN_THE_BACKLOG) {
        trial_begin_wave(trial);
        pass(ordeal, moment == UNDER_LOAD ? trial_random_delay_ms(trial) : SLACK_MS);
    }
    weir_sim_freeze(trial->front_host, WEIR_UNLIMITED);
    trial->is_hushed = false;
    if (moment == IN_THE_BACKLOG)
        trial_begin_wave(trial);
    pass(ordeal, 2 * SLACK_MS);
}

static void a_drain_answers_what_had_arrived(weir_sim *sim, void *arg)
{
    const struct scenario *scenario = arg;
    enum moment moment = weir_sim_seed(sim) % MOMENTS;
    struct ordeal *ordeal =
        prepare(sim, scenario, 1 + weir_sim_random(sim, 2), moment == UNDER_LOAD ? 30000 : 3000);
    struct trial *trial = &ordeal->trial;
    ordeal->runs_errands = trial_random(trial, 2);
    trial->meddling = trial_random(trial, 2) ? MEDDLING_HARMLESS : MEDDLING_NONE;
    trial->meddling_odds = 4;
    add_hosts(ordeal);
    connect_to_database(ordeal);
    freeze_with_requests_waiting(ordeal, moment);
    bool all_have_arrived = note_arrivals(ordeal, moment);
    weir_sim_sometimes(all_have_arrived, "whole requests wait for a drain");

    trial->meddling_budget = 20;
    weir_server *server = scenario->proxy_setup ? trial->proxy : trial->server;
    bool drains_group = (!server && !trial->quic_server) || trial_random(trial, 4);
    if (drains_group)
        weir_group_drain(front_group(ordeal), DRAIN_MS);
#ifdef WEIR_WITH_QUIC
    else if (trial->quic_server)
        weir_quic_server_drain(trial->quic_server, DRAIN_MS, server_drained, ordeal);
#endif
    else
        weir_server_drain(server, DRAIN_MS, server_drained, ordeal);
    weir_sim_freeze(trial->front_host, 0);
    if (all_have_arrived && !scenario->needs_round_trips)
        must_complete(ordeal, 3);
    AWAIT(ordeal, !front_group(ordeal) || watch.server_is_drained, DRAIN_MS / 2);
    ORDEAL_CHECK(ordeal, drains_group ? !front_group(ordeal) : watch.server_is_drained,
                 "rule 3: a drain outlasts its work");
    ORDEAL_CHECK(ordeal, watch.is_told == drains_group, "rule 3: the database's client was %stold",
                 watch.is_told ? "" : "not ");
    conclude(ordeal);
}

/* Rule 3 again. The drain falls between two requests on one connection, which HTTP/1 cannot warn of it. */

static void a_drain_lets_a_busy_client_ask_once_more(weir_sim *sim, void *scenario)
{
    struct ordeal *ordeal = prepare(sim, scenario, 1, 100);
    add_hosts(ordeal);
    trial_begin_wave(&ordeal->trial);
    must_complete(ordeal, 3);
    weir_group_drain(front_group(ordeal), DRAIN_MS);
    pass(ordeal, trial_random(&ordeal->trial, ORDEAL_BEAT_MS));
    trial_begin_wave(&ordeal->trial);
    must_complete(ordeal, 3);
    conclude(ordeal);
}

/* Rule 4. One thread writes, broadcasts and posts, and then closes. */

static const weir_msg_type note_type = WEIR_MSG_TYPE(.name = "note", .plain_size = 1);

static struct {
    struct wire *wire;
    weir_channel *channel;
    weir_channelset *set;
    weir_ctx *clerk;
    size_t accepted, written;
} parting;

/* A note goes round the protocol, as one byte. */
static int write_note(weir_ctx *ctx, weir_msg msg)
{
    if (msg.type != &note_type)
        return weir_ctx_write(ctx, msg);
    if (parting.wire->ordeal->trial.scenario->boot_server) {
        parting.written++; /* No valve counts it, so it is enough that it came this far. */
        return 0;
    }
    int err = weir_ctx_write_text(parting.wire->witness, "!");
    parting.wire->said += !err;
    parting.written += !err;
    return err;
}

static int note_clerk(weir_ctx *ctx)
{
    parting.clerk = ctx;
    return 0;
}

static void hire_clerk(weir_channel *channel, void *arg, int status)
{
    static const weir_handler clerk = WEIR_HANDLER(.name = "clerk", .added = note_clerk, .write = write_note);
    if (!status && weir_pipeline_add(channel, weir_stage_of(&clerk, NULL)) == 0)
        weir_channelset_add(parting.set, channel);
}

static void write_from_task(weir_channel *channel, void *arg, int status)
{
    weir_channel_write(channel, weir_msg_of(&note_type, ""));
}

static void broadcast_from_task(void *arg, int status)
{
    weir_channelset_broadcast(parting.set, weir_msg_of(&note_type, ""), NULL);
}

static void part(void *arg, int status)
{
    struct trial *trial = arg;
    weir_channel *channel = parting.channel;
    const weir_msg note = weir_msg_of(&note_type, "");
    size_t way = trial_random(trial, weir_loop_is_current(weir_channel_loop(channel)) ? 3 : 2);
    for (size_t left = 1 + trial_random(trial, 5); left; left--) {
        size_t kind = trial_random(trial, 4);
        int err = kind == 0   ? weir_channel_write(channel, note)
                  : kind == 1 ? weir_channelset_broadcast(parting.set, note, NULL)
                  : kind == 2 && way == 0
                      ? weir_loop_post(weir_channel_loop(channel), broadcast_from_task, NULL)
                      : weir_channel_post(channel, write_from_task, NULL);
        parting.accepted += !err;
    }
    if (way == 0)
        weir_channel_close(channel);
    else if (way == 1)
        weir_channelset_close(parting.set);
    else
        weir_ctx_close(parting.clerk);
}

static void a_close_keeps_its_threads_order(weir_sim *sim, void *scenario)
{
    struct ordeal *ordeal = prepare(sim, scenario, 1, 100);
    struct trial *trial = &ordeal->trial;
    trial->is_hushed = !is_quic(scenario); /* a connection's close would wait for a hushed stream */
    ordeal->beats = true;
    ordeal->is_slow = is_quic(scenario);
    add_hosts(ordeal);
    trial_begin_wave(trial);
    pass(ordeal, SLACK_MS);
    memset(&parting, 0, sizeof parting);
    WIRE_FOR_EACH (wire, ordeal)
        if (wire->witness && !wire->ended_output)
            parting.wire = wire;
    weir_sim_sometimes(parting.wire, "a connection is there to close");
    if (parting.wire && ORDEAL_CHECK(ordeal, !weir_channelset_new(NULL, &parting.set, NULL), "no set")) {
        ordeal->discards = true;
        parting.channel = weir_channel_retain(weir_ctx_channel(parting.wire->witness));
        weir_channel_post(parting.channel, hire_clerk, NULL);
        pass(ordeal, ORDEAL_BEAT_MS);
        weir_loop_post(weir_group_loop(front_group(ordeal), trial_random(trial, 2)), part, trial);
        AWAIT(ordeal, parting.wire->is_gone, DRAIN_MS);
        ORDEAL_CHECK(ordeal, parting.accepted && parting.written == parting.accepted && parting.wire->is_gone,
                     "rule 4: %zu of %zu accepted notes were written before the close", parting.written,
                     parting.accepted);
        weir_channel_release(parting.channel);
        weir_channelset_free(parting.set);
    }
    conclude(ordeal);
}

enum { OVER_TCP = 1, OVER_UDP = 2, OVER_QUIC = 4, OVER_ALL = 7 };

/* Nothing acknowledges a datagram, and the valve cannot count QUIC's bytes: see tests/quic/rules_test.c. */
static const struct {
    size_t rule;
    weir_sim_test *test;
    size_t seeds;
    unsigned carriers;
    const char *only_scenario;
} ordeals[] = {{1, a_close_delivers_or_says_so, 8, OVER_TCP},
               {1, a_wait_counts_progress_as_life, 8, OVER_TCP | OVER_QUIC},
               {2, a_timeout_looks_first, 16, OVER_TCP | OVER_UDP},
               {2, a_timeout_looks_at_packets_first, 8, OVER_QUIC},
               {3, a_drain_answers_what_had_arrived, 24, OVER_ALL},
               {3, a_drain_lets_a_busy_client_ask_once_more, 8, OVER_TCP, "HTTP/1.1"},
               {4, a_close_keeps_its_threads_order, 12, OVER_ALL}};

static size_t only_rule;

static void keeps_the_rules(void **state)
{
    const struct scenario *scenario = *state;
    unsigned carrier = is_quic(scenario) ? OVER_QUIC : scenario->boot_server ? OVER_UDP : OVER_TCP;
    for (size_t i = 0; i < sizeof ordeals / sizeof *ordeals; i++) {
        size_t rule = ordeals[i].rule;
        bool applies = ordeals[i].carriers & carrier;
        applies &= !ordeals[i].only_scenario || !strcmp(ordeals[i].only_scenario, scenario->name);
        if (!applies || (only_rule && only_rule != rule))
            continue;
        weir_error error;
        if (weir_sim_explore(&WEIR_SIM(.seeds = ordeals[i].seeds, .state_size = sizeof(struct ordeal),
                                       .arg = *state, .max_delay_ms = ORDEAL_DELAY_MS),
                             ordeals[i].test, &error))
            fail_msg("ordeal of rule %zu: %s", rule, error.message);
    }
}

/* The arguments name the one scenario to run, and the number of the one rule. */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    only_rule = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    return scenarios_run(keeps_the_rules);
}
