/* drain_test.c: what becomes of the messages in a client's session when its group drains. */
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

/* Returns how the client's group stopped. */
static int run(struct trial *trial)
{
    static const weir_handler publisher = WEIR_HANDLER(.read = publish_and_drain);
    weir_group *brokers;
    weir_server *server;
    MUST(weir_group_new(NULL, &brokers, NULL));
    MUST(weir_group_new(NULL, &trial->clients, NULL));
    MUST(weir_server_start(
        &WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_broker, .arg = trial, .workers = brokers),
        &server, NULL));
    MUST(weir_mqtt_session_new(&WEIR_MQTT_SESSION(.max_in_flight = 2), &trial->session, NULL));
    MUST(weir_mqtt_connect(
        &WEIR_MQTT_CLIENT(.client =
                              &WEIR_CLIENT(.address = weir_address_text(weir_server_address(server)).text,
                                           .group = trial->clients, .handler = &publisher, .arg = trial),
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
    assert_int_equal(run(&trial), 0);
    assert_int_equal(trial.delivered, MESSAGES);
}

static void a_silent_broker_holds_a_drain_only_until_its_deadline(void **unused)
{
    struct trial trial = {.broker_is_silent = true, .drain_ms = 100};
    assert_int_equal(run(&trial), WEIR_ETIMEDOUT);
    assert_int_equal(trial.cancelled, MESSAGES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drain_waits_until_the_broker_has_every_message),
        cmocka_unit_test(a_silent_broker_holds_a_drain_only_until_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
