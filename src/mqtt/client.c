/* client.c: weir_mqtt_connect, which is weir_reconnect with a login on each connection. */
#include "mqtt/rules.h"
#include "mqtt/session.h"

#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/mqtt/client.h>
#include <weir/mqtt/properties.h>

/* It belongs to the attempt's loop, and lasts until the last `done`. */
struct client {
    const weir_handler *handler;
    weir_setup *setup;
    weir_connected *done;
    void *arg;
    weir_mqtt_codec_options codec;
    weir_mqtt_session *session;
    weir_msg connect;
    weir_bytes assigned_id;
    bool has_connected;
};

static void free_client(struct client *client)
{
    weir_mqtt_session_release(client->session);
    weir_msg_release(&client->connect);
    weir_bytes_release(&client->assigned_id);
    weir_free(client);
}

static int log_in(weir_ctx *ctx)
{
    const struct client *client = weir_ctx_arg(ctx);
    weir_mqtt_packet connect = *weir_msg_mqtt(client->connect);
    weir_mqtt_login login = *connect.login;
    connect.login = &login;
    if (client->assigned_id.len)
        login.client_id = client->assigned_id;
    /* In version 3.1.1 the flag also ends the session with the connection, so there is nothing to resume. */
    if (client->has_connected && login_version(&login) == WEIR_MQTT_V5)
        login.clean_start = false;
    int err = weir_mqtt_send(ctx, &connect);
    return err ? err : WEIR_PENDING;
}

static int read_connack(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = weir_ctx_arg(ctx);
    const weir_mqtt_packet *connack = weir_msg_mqtt(msg);
    if (!connack || connack->kind != WEIR_MQTT_CONNACK)
        return weir_ctx_fail(ctx, WEIR_EPROTO, "the MQTT broker sent no CONNACK");
    weir_mqtt_property property = {0};
    if (connack->reason) {
        bool has_words = weir_mqtt_find_property(&connack->properties, WEIR_MQTT_REASON_STRING, &property);
        return weir_ctx_fail(ctx, -ECONNREFUSED, "the MQTT broker answers \"%s%s%.*s\"",
                             weir_mqtt_reason_text(connack->reason), has_words ? ": " : "",
                             (int)property.value.len, has_words ? (const char *)property.value.data : "");
    }
    if (weir_mqtt_find_property(&connack->properties, WEIR_MQTT_ASSIGNED_CLIENT_ID, &property)) {
        weir_bytes_release(&client->assigned_id);
        int err = weir_bytes_keep(&property.value, &client->assigned_id);
        if (err)
            return err;
    }
    client->has_connected = true;
    weir_ctx_fire_active(ctx);
    weir_pipeline_remove(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler login = WEIR_HANDLER(.name = "mqtt-login", .active = log_in,
                                                   .read = read_connack, .input_end = weir_ctx_close);
    const struct client *client = arg;
    int err = client->setup ? client->setup(channel, client->arg) : 0;
    if (!err)
        err = weir_pipeline_add(channel, weir_mqtt_client_codec(&client->codec), weir_mqtt_session_stage(),
                                weir_stage_of(&login, client));
    if (!err && client->handler)
        err = weir_pipeline_add(channel, weir_stage_of(client->handler, client->arg));
    return err ? err : weir_mqtt_session_attach(client->session, channel);
}

static void report(weir_channel *channel, const weir_error *error, void *arg)
{
    struct client *client = arg;
    bool is_last = !channel && error->code == WEIR_ECANCELED;
    if (client->done)
        client->done(channel, error, client->arg);
    else if (!channel && !is_last)
        weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
    if (is_last)
        free_client(client);
}

/* A broker that is not told the limit would send a larger message again on each new connection, for ever. */
static int keep_connect(struct client *client, weir_mqtt_packet connect)
{
    size_t most = client->codec.max_packet_bytes ? client->codec.max_packet_bytes : MQTT_DEFAULT_PACKET_BYTES;
    weir_buf properties = {0};
    int err = weir_buf_append_bytes(&properties, &connect.properties);
    if (!err && most < MQTT_MAX_VARINT &&
        !weir_mqtt_find_property(&connect.properties, WEIR_MQTT_MAXIMUM_PACKET_SIZE, NULL)) {
        size_t with_header = 1 + weir_number_size(WEIR_VARINT, most) + most;
        err = weir_mqtt_append_property(
            &properties, &(weir_mqtt_property){WEIR_MQTT_MAXIMUM_PACKET_SIZE, (uint32_t)with_header});
    }
    connect.properties = properties.bytes;
    if (!err)
        err = weir_msg_keep(weir_msg_of(&weir_mqtt_type, &connect), &client->connect);
    weir_buf_release(&properties);
    return err;
}

static int init_client(struct client *client, const weir_mqtt_client_options *options, weir_error *error)
{
    static const weir_mqtt_login anonymous = {.clean_start = true};
    const weir_mqtt_packet connect = {WEIR_MQTT_CONNECT, .properties = options->properties,
                                      .login = options->login ? options->login : &anonymous};
    struct fault fault = rules_check(&connect, (struct dialect){login_version(connect.login), true});
    if (fault.words)
        return weir_error_set(error, WEIR_EINVAL, "an MQTT login with %s", fault.words);
    if (weir_options_copy(&client->codec, sizeof client->codec, options->codec))
        return weir_error_set(error, WEIR_EINVAL, "codec must be made by WEIR_MQTT_CODEC");
    client->codec.struct_size = sizeof client->codec;
    client->session = session_retain(options->session);
    int err = keep_connect(client, connect);
    return err ? weir_error_set(error, err, "connect by MQTT") : 0;
}

int weir_mqtt_connect(const weir_mqtt_client_options *given, weir_attempt **attempt, weir_error *error)
{
    weir_mqtt_client_options options;
    weir_client_options transport;
    if (weir_options_copy(&options, sizeof options, given) ||
        weir_options_copy(&transport, sizeof transport, options.client))
        return weir_error_set(error, WEIR_EINVAL, "an MQTT client's options must be made by their macros");
    if (!options.session)
        return weir_error_set(error, WEIR_EINVAL, "an MQTT client needs a session");
    struct client *client = weir_calloc(1, sizeof *client);
    if (!client)
        return weir_error_set(error, WEIR_ENOMEM, "connect by MQTT");
    *client = (struct client){transport.handler, transport.setup, transport.done, transport.arg};
    transport.struct_size = sizeof transport;
    transport.handler = NULL;
    transport.setup = setup;
    transport.done = report;
    transport.arg = client;
    int err = init_client(client, &options, error);
    if (!err)
        err = weir_reconnect(&transport, options.backoff, attempt, error);
    if (err)
        free_client(client);
    return err;
}
