/* exactly_once_test.c: weir's client and the example broker in the simulator, under every fault but the
 * broker's crash. A client's session outlasts its host, as if it were on a disk. */
/* transports: none */
/* sources: examples/mqtt_broker/clients.c examples/mqtt_broker/connection.c */
/* sources: examples/mqtt_broker/routing.c */
#include "mqtt/wire.h"
#include "mqtt_broker/broker.h"

enum { CLIENTS = 3, MESSAGES = 30, PATIENCE_MS = 3600 * 1000 };

/* Each client publishes numbers, and hears everybody's. */
struct party {
    struct run *run;
    weir_mqtt_session *session;
    uint8_t number, version;
    bool is_subscribed;
    uint8_t heard[CLIENTS];
};

struct run {
    weir_sim *sim;
    uint8_t qos;
    struct broker broker;
    weir_server *server;
    struct party parties[CLIENTS];
    size_t subscribed, finished;
    bool all_subscribed, all_finished;
};

static size_t connections, repeats;

static void note_progress(struct run *run)
{
    run->all_finished = ++run->finished == CLIENTS * MESSAGES * (CLIENTS + 1);
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct party *party = weir_ctx_arg(ctx);
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (packet->kind == WEIR_MQTT_CONNACK) {
        connections++;
        weir_sim_check(party->run->sim, packet->session_present || !party->is_subscribed,
                       "a session was lost");
    }
    if (packet->kind != WEIR_MQTT_PUBLISH)
        return 0;
    uint8_t *due = &party->heard[packet->payload.data[0]], got = packet->payload.data[1];
    if (got < *due && party->run->qos == 1) {
        repeats++;
    } else if (weir_sim_check(party->run->sim, got == *due, "client %d heard %d, not %d", party->number, got,
                              *due)) {
        ++*due;
        note_progress(party->run);
    }
    return 0;
}

static void subscribed(int status, const weir_mqtt_packet *answer, void *arg)
{
    struct party *party = arg;
    party->is_subscribed = weir_sim_check(party->run->sim, !status, "subscribe: %s", weir_strerror(status));
    party->run->all_subscribed = ++party->run->subscribed == CLIENTS;
}

static void published(int status, const weir_mqtt_packet *answer, void *arg)
{
    struct party *party = arg;
    weir_sim_check(party->run->sim, !status, "publish: %s", weir_strerror(status));
    note_progress(party->run);
}

static void ignore_tries(weir_channel *channel, const weir_error *error, void *arg)
{
}

static int boot_client(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler listener = WEIR_HANDLER(.name = "listener", .read = hear);
    struct party *party = arg;
    const uint8_t id = 'a' + party->number;
    return weir_mqtt_connect(
        &WEIR_MQTT_CLIENT(.client = &WEIR_CLIENT(.address = "broker:1883", .group = group,
                                                 .handler = &listener, .done = ignore_tries, .arg = party),
                          .login = &(weir_mqtt_login){.client_id = {&id, 1},
                                                      .keep_alive_seconds = 5,
                                                      .version = party->version},
                          .properties = BYTES("\x11\xff\xff\xff\xff\x21\0\3"), .session = party->session,
                          .backoff = &WEIR_BACKOFF(.max_delay_ms = 1000)),
        NULL, error);
}

static int boot_broker(weir_group *group, void *arg, weir_error *error)
{
    struct run *run = arg;
    int err = broker_init(&run->broker, weir_group_loop(group, 0), error);
    return err ? err
               : weir_server_start(&WEIR_SERVER(.address = "[::]:1883", .setup = broker_setup,
                                                .arg = &run->broker, .workers = group),
                                   &run->server, error);
}

static void halt_broker(void *arg)
{
    struct run *run = arg;
    weir_server_free(run->server);
    broker_destroy(&run->broker);
}

static void publish_all(struct run *run)
{
    static uint8_t payload[3000];
    for (int count = 0; count < MESSAGES; count++) {
        for (struct party *party = run->parties; party < run->parties + CLIENTS; party++) {
            payload[0] = party->number;
            payload[1] = (uint8_t)count;
            const weir_mqtt_packet message = {
                WEIR_MQTT_PUBLISH, .qos = run->qos, .topic = BYTES("news"),
                .payload = {payload, 2 + weir_sim_random(run->sim, sizeof payload - 2)}};
            weir_sim_check(run->sim, !weir_mqtt_session_send(party->session, &message, published, party),
                           "not taken");
        }
        weir_sim_run(run->sim, weir_sim_random(run->sim, 2) * weir_sim_random(run->sim, 2000));
    }
}

static void exchange_news(weir_sim *sim, void *qos)
{
    struct run *run = weir_sim_state(sim);
    run->sim = sim;
    run->qos = *(uint8_t *)qos;
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "broker", .loops = 3, .boot = boot_broker,
                                          .halt = halt_broker, .arg = run, .never_crashes = true));
    for (int i = 0; i < CLIENTS; i++) {
        struct party *party = &run->parties[i];
        *party =
            (struct party){run, .number = (uint8_t)i, .version = WEIR_MQTT_V311 + weir_sim_random(sim, 2)};
        weir_mqtt_session_new(&WEIR_MQTT_SESSION(.max_in_flight = 1 + weir_sim_random(sim, 8)),
                              &party->session, NULL);
        weir_mqtt_session_send(party->session,
                               &(weir_mqtt_packet){WEIR_MQTT_SUBSCRIBE, .qos = 2, .topic = BYTES("#")},
                               subscribed, party);
        weir_sim_add_host(sim,
                          &WEIR_SIM_HOST(.name = (char[]){'a' + i, 0}, .boot = boot_client, .arg = party));
    }
    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    if (weir_sim_check(sim, weir_sim_run_until(sim, &run->all_subscribed, PATIENCE_MS),
                       "not all could subscribe"))
        publish_all(run);
    weir_sim_run_until(sim, &run->all_finished, 60000);
    weir_sim_set_faults(sim, 0);
    weir_sim_check(sim, weir_sim_run_until(sim, &run->all_finished, PATIENCE_MS), "a message was lost");
    weir_sim_run(sim, 10000);
    weir_sim_stop(sim);
    for (size_t i = 0; i < CLIENTS; i++)
        weir_mqtt_session_release(run->parties[i].session);
}

static void explore(uint8_t qos, size_t seeds)
{
    weir_error error;
    connections = repeats = 0;
    if (weir_sim_explore(&WEIR_SIM(.seeds = seeds, .state_size = sizeof(struct run), .arg = &qos),
                         exchange_news, &error))
        fail_msg("%s", error.message);
    print_message("%zu connections, %zu repeats\n", connections, repeats);
}

static void qos_2_delivers_exactly_once_and_in_order(void **unused)
{
    explore(2, 100);
    assert_true(connections > 2 * CLIENTS * 100 || getenv("WEIR_SIM_SEED"));
}

/* The repeats show that the faults are harsh enough to make QoS 2 necessary. */
static void qos_1_loses_nothing_but_repeats(void **unused)
{
    explore(1, 30);
    assert_true(repeats > 0 || getenv("WEIR_SIM_SEED"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(qos_2_delivers_exactly_once_and_in_order),
        cmocka_unit_test(qos_1_loses_nothing_but_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
