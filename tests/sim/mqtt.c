/* mqtt.c: the scenario of MQTT messages, which the broker's side sends back. Each exchange has a version and
 * a QoS. */
#include "sim/trial.h"

#include <weir/mqtt.h>

static int accept_all(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_mqtt(msg)->kind != WEIR_MQTT_CONNECT)
        return weir_ctx_fire_read(ctx, msg);
    return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNACK});
}

static int serve(weir_channel *channel, void *trial)
{
    static const weir_handler doorman = WEIR_HANDLER(.name = "doorman", .read = accept_all);
    int err =
        weir_pipeline_add(channel, stream_meddler(trial),
                          weir_mqtt_server_codec(&WEIR_MQTT_CODEC(.connect_timeout_ms = WEIR_UNLIMITED)),
                          weir_mqtt_session_stage(), weir_stage_of(&doorman, NULL), meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static int log_in(weir_ctx *ctx)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    const weir_mqtt_login login = {.version = WEIR_MQTT_V311 + exchange->length % 2, .clean_start = true};
    return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNECT, .login = &login});
}

static int talk(weir_channel *channel, void *arg)
{
    static const weir_handler login = WEIR_HANDLER(.name = "login", .active = log_in);
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(
        channel, stream_meddler(exchange->trial),
        weir_mqtt_client_codec(&WEIR_MQTT_CODEC(.connect_timeout_ms = WEIR_UNLIMITED)),
        weir_mqtt_session_stage(), weir_stage_of(&login, exchange), meddler(exchange->trial));
    return err ? err : trial_add_talker(channel, exchange);
}

static int publish(weir_ctx *ctx, weir_bytes piece)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_PUBLISH, .qos = exchange->length % 3,
                                                   .topic = weir_bytes_of_text("echo"), .payload = piece});
}

static const weir_bytes *payload(weir_msg msg)
{
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    return packet && packet->kind == WEIR_MQTT_PUBLISH ? &packet->payload : NULL;
}

const struct scenario mqtt_scenario = {.name = "MQTT",
                                       .server_setup = serve,
                                       .client_setup = talk,
                                       .send = publish,
                                       .payload = payload,
                                       .keeps_boundaries = true,
                                       .flushes_at_close = true,
                                       .needs_round_trips = true};
