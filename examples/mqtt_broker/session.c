/* session.c: see session.h. */
#include "session.h"

#include "packet.h"
#include "topics.h"

#include <pthread.h>
#include <search.h>

enum { ACCEPTED = 0, WRONG_VERSION = 1, WRONG_CLIENT_ID = 2, GRANTED_QOS_0 = 0, NOT_GRANTED = 0x80 };

/* It begins with its key in `named`. */
struct session {
    weir_bytes client_id;
    struct subscriber subscriber;
    weir_bytes will_topic, will_payload;
    uint64_t patience_ms;
    bool connected;
};

/* The sessions that have a client identifier, on all loops. Each leaves before its channel is freed. */
static void *named;
static pthread_mutex_t named_lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_ids(const void *a, const void *b)
{
    return weir_bytes_compare(a, b);
}

/* A client that connects again takes over from its old connection, which is probably dead. */
static int claim_id(struct session *session)
{
    pthread_mutex_lock(&named_lock);
    struct session **holder = tsearch(session, &named, compare_ids);
    if (holder && *holder != session) {
        weir_channel_abort((*holder)->subscriber.channel, WEIR_EEXIST);
        *holder = session;
    }
    pthread_mutex_unlock(&named_lock);
    return holder ? 0 : WEIR_ENOMEM;
}

static void give_up_id(struct session *session)
{
    pthread_mutex_lock(&named_lock);
    struct session **holder = tfind(session, &named, compare_ids);
    if (holder && *holder == session)
        tdelete(session, &named, compare_ids);
    pthread_mutex_unlock(&named_lock);
}

/* Most answers have a body of one 16-bit number: a packet identifier, or the code of a CONNACK. */
static int answer(weir_ctx *ctx, enum mqtt_kind kind, uint16_t number)
{
    uint8_t wire[4] = {(uint8_t)(kind << 4), 2};
    weir_number_store(wire + 2, WEIR_BE16, number);
    return weir_ctx_write_data(ctx, wire, sizeof wire);
}

static int refuse(weir_ctx *ctx, uint16_t code)
{
    int err = answer(ctx, MQTT_CONNACK, code);
    return err ? err : weir_ctx_close(ctx);
}

static int on_connect(weir_ctx *ctx, struct session *session, const struct mqtt_packet *packet)
{
    if (packet->other_version)
        return refuse(ctx, WRONG_VERSION);
    if (packet->client_id.len == 0 && !packet->clean_session)
        return refuse(ctx, WRONG_CLIENT_ID);
    int err = weir_bytes_keep(&packet->client_id, &session->client_id);
    if (!err)
        err = weir_bytes_keep(&packet->topic, &session->will_topic);
    if (!err)
        err = weir_bytes_keep(&packet->payload, &session->will_payload);
    if (!err && session->client_id.len)
        err = claim_id(session);
    if (err)
        return err;
    session->connected = true;
    session->patience_ms = packet->keep_alive_seconds ? packet->keep_alive_seconds * 1500ULL : WEIR_UNLIMITED;
    weir_ctx_start_timer(ctx, session->patience_ms);
    return answer(ctx, MQTT_CONNACK, ACCEPTED);
}

static int publish(weir_ctx *ctx, const weir_bytes *topic, const weir_bytes *payload)
{
    weir_buf wire = weir_buf_in(weir_ctx_pool(ctx));
    int err = mqtt_append_publish(&wire, topic, payload);
    if (!err)
        topics_publish(*topic, &wire.bytes);
    weir_buf_release(&wire);
    return err;
}

static int on_publish(weir_ctx *ctx, const struct mqtt_packet *packet)
{
    int err = publish(ctx, &packet->topic, &packet->payload);
    if (err || packet->qos == 0)
        return err;
    return answer(ctx, packet->qos == 1 ? MQTT_PUBACK : MQTT_PUBREC, packet->id);
}

static int on_subscribe(weir_ctx *ctx, struct session *session, struct mqtt_packet packet)
{
    size_t count = 0;
    for (struct mqtt_packet rest = packet; rest.filters.len; count++)
        mqtt_take_filter(&rest);
    weir_buf wire = weir_buf_in(weir_ctx_pool(ctx));
    int err = mqtt_begin(&wire, MQTT_SUBACK, 2 + count);
    if (err)
        return err;
    weir_buf_write_uint(&wire, WEIR_BE16, packet.id);
    while (packet.filters.len) {
        bool granted = topics_subscribe(&session->subscriber, mqtt_take_filter(&packet));
        weir_buf_write_uint(&wire, WEIR_BYTE, granted ? GRANTED_QOS_0 : NOT_GRANTED);
    }
    err = weir_ctx_write(ctx, weir_msg_of_bytes(&wire.bytes));
    weir_buf_release(&wire);
    return err;
}

static int on_unsubscribe(weir_ctx *ctx, struct session *session, struct mqtt_packet packet)
{
    while (packet.filters.len)
        topics_unsubscribe(&session->subscriber, mqtt_take_filter(&packet));
    return answer(ctx, MQTT_UNSUBACK, packet.id);
}

static int on_packet(weir_ctx *ctx, weir_msg msg)
{
    struct session *session = weir_ctx_state(ctx);
    const struct mqtt_packet *packet = weir_msg_as(msg, &mqtt_packet_type);
    if (session->connected == (packet->kind == MQTT_CONNECT))
        return weir_ctx_fail(ctx, WEIR_EPROTO, "CONNECT must come first, and only once");
    if (packet->kind == MQTT_CONNECT)
        return on_connect(ctx, session, packet);

    /* Only a whole packet counts, so a client cannot hold on by sending a byte now and then. */
    weir_ctx_start_timer(ctx, session->patience_ms);
    switch (packet->kind) {
    case MQTT_PUBLISH:
        return on_publish(ctx, packet);
    case MQTT_PUBREL:
        return answer(ctx, MQTT_PUBCOMP, packet->id);
    case MQTT_SUBSCRIBE:
        return on_subscribe(ctx, session, *packet);
    case MQTT_UNSUBSCRIBE:
        return on_unsubscribe(ctx, session, *packet);
    case MQTT_PINGREQ:
        return weir_ctx_write_data(ctx, (uint8_t[]){MQTT_PINGRESP << 4, 0}, 2);
    default: /* The decoder passes on nothing else but DISCONNECT. */
        weir_bytes_release(&session->will_topic);
        return weir_ctx_close(ctx);
    }
}

static int await_connect(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    session->subscriber.channel = weir_ctx_channel(ctx);
    weir_ctx_start_timer(ctx, MQTT_CONNECT_TIMEOUT_MS);
    return 0;
}

/* Closing would wait for output that a dead client never takes. */
static int drop(weir_ctx *ctx)
{
    weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETIMEDOUT);
    return 0;
}

static void end(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    topics_unsubscribe_all(&session->subscriber);
    give_up_id(session);
    if (session->connected && session->will_topic.len)
        publish(ctx, &session->will_topic, &session->will_payload);
    weir_bytes_release(&session->client_id);
    weir_bytes_release(&session->will_topic);
    weir_bytes_release(&session->will_payload);
}

const weir_handler mqtt_session =
    WEIR_HANDLER(.name = "mqtt-session", .state_size = sizeof(struct session), .active = await_connect,
                 .timer = drop, .removed = end, .read = on_packet);
