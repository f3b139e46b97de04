/* connection.c: answers one client's packets. weir-mqtt has checked them, and sees to QoS and keep-alive. */
#include "broker.h"

/* NULL until the CONNECT, and once another connection has taken over. */
static struct client *client_of(weir_ctx *ctx)
{
    return *(struct client **)weir_ctx_state(ctx);
}

static int on_connect(weir_ctx *ctx, struct broker *broker, const weir_mqtt_packet *connect)
{
    weir_mqtt_packet connack = {WEIR_MQTT_CONNACK, .reason = WEIR_MQTT_BAD_AUTHENTICATION_METHOD};
    if (!weir_mqtt_find_property(&connect->properties, WEIR_MQTT_AUTHENTICATION_METHOD, NULL))
        connack.reason = clients_arrive(broker, ctx, connect, &connack.session_present);
    if (connack.reason)
        return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNACK, .reason = connack.reason});

    const weir_mqtt_property terms[] = {{WEIR_MQTT_TOPIC_ALIAS_MAXIMUM, MAX_TOPIC_ALIASES},
                                        {WEIR_MQTT_MAXIMUM_PACKET_SIZE, MAX_PACKET_BYTES},
                                        {WEIR_MQTT_ASSIGNED_CLIENT_ID, .value = client_of(ctx)->id}};
    weir_buf properties = weir_buf_in(weir_ctx_pool(ctx));
    int err = 0;
    for (int i = 0; !err && i < (connect->login->client_id.len ? 2 : 3); i++)
        err = weir_mqtt_append_property(&properties, &terms[i]);
    connack.properties = properties.bytes;
    if (!err)
        err = weir_mqtt_send(ctx, &connack);
    weir_buf_release(&properties);
    return err;
}

static int on_request(weir_ctx *ctx, struct broker *broker, struct client *client,
                      const weir_mqtt_packet *request)
{
    bool subscribes = request->kind == WEIR_MQTT_SUBSCRIBE;
    uint32_t id = weir_mqtt_property_number(&request->properties, WEIR_MQTT_SUBSCRIPTION_ID, 0);
    weir_buf codes = weir_buf_in(weir_ctx_pool(ctx));
    weir_mqtt_filter filter;
    int err = 0;
    for (weir_bytes rest = request->payload; !err && weir_mqtt_take_filter(&rest, request->kind, &filter);)
        err = weir_buf_write_uint(&codes, WEIR_BYTE,
                                  subscribes ? routing_subscribe(broker, client, &filter, id)
                                             : routing_unsubscribe(broker, client, &filter.text));
    if (!err)
        err = weir_mqtt_send(ctx, &(weir_mqtt_packet){subscribes ? WEIR_MQTT_SUBACK : WEIR_MQTT_UNSUBACK,
                                                      request->id, .payload = codes.bytes});
    weir_buf_release(&codes);
    for (weir_bytes rest = request->payload;
         !err && subscribes && weir_mqtt_take_filter(&rest, request->kind, &filter);)
        routing_send_retained(broker, client, &filter.text);
    return err;
}

static int on_disconnect(weir_ctx *ctx, struct broker *broker, struct client *client,
                         const weir_mqtt_packet *packet)
{
    uint32_t expiry_seconds =
        weir_mqtt_property_number(&packet->properties, WEIR_MQTT_SESSION_EXPIRY, client->expiry_seconds);
    bool is_valid = client->expiry_seconds || !expiry_seconds; /* MQTT 5, 3.14.2.2.2 */
    if (is_valid)
        client->expiry_seconds = expiry_seconds;
    if (is_valid && packet->reason == WEIR_MQTT_SUCCESS)
        weir_msg_release(&client->will);
    clients_leave(broker, client);
    const weir_mqtt_packet refusal = {WEIR_MQTT_DISCONNECT, .reason = WEIR_MQTT_PROTOCOL_ERROR};
    return is_valid ? 0 : weir_mqtt_send(ctx, &refusal);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct broker *broker = weir_ctx_arg(ctx);
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    int err = 0;
    broker_lock(broker, packet->kind != WEIR_MQTT_PUBLISH || packet->retain);
    struct client *client = client_of(ctx);
    /* A message counts as delivered even if another connection has just taken over, so it must go out. */
    if (packet->kind == WEIR_MQTT_PUBLISH)
        routing_publish(broker, client, packet);
    else if (packet->kind == WEIR_MQTT_CONNECT)
        err = on_connect(ctx, broker, packet);
    else if (client && (packet->kind == WEIR_MQTT_SUBSCRIBE || packet->kind == WEIR_MQTT_UNSUBSCRIBE))
        err = on_request(ctx, broker, client, packet);
    else if (client && packet->kind == WEIR_MQTT_DISCONNECT)
        err = on_disconnect(ctx, broker, client, packet);
    broker_unlock(broker);
    return err;
}

static void leave(weir_ctx *ctx)
{
    broker_lock(weir_ctx_arg(ctx), true);
    if (client_of(ctx))
        clients_leave(weir_ctx_arg(ctx), client_of(ctx));
    broker_unlock(weir_ctx_arg(ctx));
}

static void leave_if_open(weir_channel *channel, void *ctx, int status)
{
    (void)channel;
    if (!status)
        leave(ctx);
}

/* The close that follows may linger, and the will should not wait for that. The lock may be held now. */
static int on_error(weir_ctx *ctx, const weir_error *error)
{
    weir_channel_post(weir_ctx_channel(ctx), leave_if_open, ctx);
    return weir_ctx_fire_error(ctx, error);
}

int broker_setup(weir_channel *channel, void *broker)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "broker", .state_size = sizeof(struct client *),
                                                     .removed = leave, .read = on_read, .error = on_error);
    return weir_pipeline_add(channel,
                             weir_mqtt_server_codec(&WEIR_MQTT_CODEC(.max_packet_bytes = MAX_PACKET_BYTES)),
                             weir_mqtt_session_stage(), weir_stage_of(&handler, broker));
}
