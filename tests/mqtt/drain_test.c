/* drain_test.c: what becomes of the messages from and to a client when its group drains. */
#include "support/counter.h"
#include "support/test.h"

#include <weir/mqtt.h>
#include <weir/weir.h>

enum { MESSAGES = 100 };

struct trial {
    bool broker_is_silent;
    uint64_t drain_ms;
    weir_group *clients;
    weir_mqtt_session *session;
    struct counter connected;
    int delivered, cancelled;
    /* For a client that is sent messages: */
    weir_mqtt_login login;
    weir_bytes connect_properties, connack_properties;
    int taken;
};

static int act_as_broker(weir_ctx *ctx, weir_msg msg)
{
    const struct trial *trial = weir_ctx_arg(ctx);
    weir_mqtt_kind kind = weir_msg_mqtt(msg)->kind;
    if (kind == WEIR_MQTT_PUBLISH && trial->broker_is_silent)
        weir_ctx_pause(ctx);
    return kind == WEIR_MQTT_CONNECT ? weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNACK}) : 0;
}

static int set_up_broker(weir_channel *channel, void *arg)
{
    static const weir_handler broker = WEIR_HANDLER(.read = act_as_broker);
    return weir_pipeline_add(channel, weir_mqtt_server_codec(NULL), weir_mqtt_session_stage(),
                             weir_stage_of(&broker, arg));
}

static void count_fate(int status, const weir_mqtt_packet *answer, void *arg)
{
    struct trial *trial = arg;
    trial->delivered += status == 0;
    trial->cancelled += status == WEIR_ECANCELED;
}

static int publish_and_drain(weir_ctx *ctx, weir_msg connack)
{
    struct trial *trial = weir_ctx_arg(ctx);
    int err = 0;
    for (int i = 0; i < MESSAGES && !err; i++) {
        const weir_mqtt_packet message = {WEIR_MQTT_PUBLISH, .qos = (uint8_t)(1 + i % 2),
                                          .topic = weir_bytes_of_text("t")};
        err = weir_mqtt_session_send(trial->session, &message, count_fate, trial);
    }
    weir_group_drain(trial->clients, trial->drain_ms);
    counter_add(&trial->connected, 1);
    return err;
}

static const weir_handler publisher = WEIR_HANDLER(.read = publish_and_drain);

/* Returns how the client's group stopped. */
static int run(struct trial *trial, weir_setup *broker, const weir_handler *client)
{
    weir_group *brokers;
    weir_server *server;
    MUST(weir_group_new(NULL, &brokers, NULL));
    MUST(weir_group_new(NULL, &trial->clients, NULL));
    MUST(weir_server_start(
        &WEIR_SERVER(.address = "127.0.0.1:0", .setup = broker, .arg = trial, .workers = brokers), &server,
        NULL));
    MUST(weir_mqtt_session_new(&WEIR_MQTT_SESSION(.max_in_flight = 2), &trial->session, NULL));
    MUST(weir_mqtt_connect(
        &WEIR_MQTT_CLIENT(.client =
                              &WEIR_CLIENT(.address = weir_address_text(weir_server_address(server)).text,
                                           .group = trial->clients, .handler = client, .arg = trial),
                          .login = &trial->login, .properties = trial->connect_properties,
                          .session = trial->session),
        NULL, NULL));
    counter_wait(&trial->connected, 1);
    int result = weir_group_stop(trial->clients, 60000);
    weir_group_free(trial->clients);
    weir_mqtt_session_release(trial->session);
    weir_server_free(server);
    weir_group_free(brokers);
    return result;
}

static void a_drain_waits_until_the_broker_has_every_message(void **unused)
{
    struct trial trial = {.drain_ms = 20000};
    assert_int_equal(run(&trial, set_up_broker, &publisher), 0);
    assert_int_equal(trial.delivered, MESSAGES);
}

static void a_silent_broker_holds_a_drain_only_until_its_deadline(void **unused)
{
    struct trial trial = {.broker_is_silent = true, .drain_ms = 100};
    assert_int_equal(run(&trial, set_up_broker, &publisher), WEIR_ETIMEDOUT);
    assert_int_equal(trial.cancelled, MESSAGES);
}

/* The last message, at QoS 0, tells the client that all have come. */
static int send_backlog(weir_ctx *ctx, weir_msg msg)
{
    struct trial *trial = weir_ctx_arg(ctx);
    if (weir_msg_mqtt(msg)->kind != WEIR_MQTT_CONNECT)
        return 0;
    weir_mqtt_session *session;
    MUST(weir_mqtt_session_new(&WEIR_MQTT_SESSION(.max_in_flight = MESSAGES + 1), &session, NULL));
    MUST(weir_mqtt_session_attach(session, weir_ctx_channel(ctx)));
    MUST(
        weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNACK, .properties = trial->connack_properties}));
    for (int i = 0; i <= MESSAGES; i++) {
        const weir_mqtt_packet message = {WEIR_MQTT_PUBLISH, .qos = i < MESSAGES,
                                          .topic = weir_bytes_of_text("t")};
        MUST(weir_mqtt_session_send(session, &message, message.qos ? count_fate : NULL, trial));
    }
    weir_mqtt_session_release(session);
    return 0;
}

static int set_up_sender(weir_channel *channel, void *arg)
{
    static const weir_handler sender = WEIR_HANDLER(.read = send_backlog);
    return weir_pipeline_add(channel, weir_mqtt_server_codec(NULL), weir_mqtt_session_stage(),
                             weir_stage_of(&sender, arg));
}

/* The drain finds it at work on the first message. */
static int fall_behind(weir_ctx *ctx, weir_msg msg)
{
    struct trial *trial = weir_ctx_arg(ctx);
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (packet->kind != WEIR_MQTT_PUBLISH)
        return 0;
    weir_ctx_hold_drain(ctx, packet->qos);
    if (packet->qos && ++trial->taken == 1) {
        weir_ctx_pause(ctx);
        counter_add(&trial->connected, 1);
    }
    return 0;
}

static int catch_up(weir_ctx *ctx, weir_msg event)
{
    weir_ctx_resume(ctx);
    return weir_ctx_fire_event(ctx, event);
}

static void expect_taken(struct trial trial, int count)
{
    static const weir_handler laggard = WEIR_HANDLER(.read = fall_behind, .event = catch_up);
    trial.login.client_id = weir_bytes_of_text("laggard");
    MUST(run(&trial, set_up_sender, &laggard));
    assert_int_equal(trial.taken, count);
    assert_int_equal(trial.delivered, count);
}

static void a_draining_client_leaves_its_backlog_to_a_broker_that_keeps_it(void **unused)
{
    const weir_bytes an_hour = weir_bytes_of("\x11\0\0\x0e\x10", 5),
                     no_time = weir_bytes_of("\x11\0\0\0\0", 5);
    expect_taken((struct trial){.login.version = WEIR_MQTT_V311}, 1);
    expect_taken((struct trial){.connect_properties = an_hour}, 1);
    expect_taken((struct trial){.login = {.version = WEIR_MQTT_V311, .clean_start = true}}, MESSAGES);
    expect_taken((struct trial){0}, MESSAGES);
    expect_taken((struct trial){.connect_properties = an_hour, .connack_properties = no_time}, MESSAGES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drain_waits_until_the_broker_has_every_message),
        cmocka_unit_test(a_silent_broker_holds_a_drain_only_until_its_deadline),
        cmocka_unit_test(a_draining_client_leaves_its_backlog_to_a_broker_that_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
