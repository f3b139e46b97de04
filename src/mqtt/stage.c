/* stage.c: carries a session out on one connection: its handshake, keep-alive, acknowledgements and end. */
#include "mqtt/rules.h"
#include "mqtt/session.h"
#include "support/util.h"

#include <weir/channel/context.h>
#include <weir/channel/drain.h>
#include <weir/channel/pipeline.h>
#include <weir/mqtt/properties.h>

/* How long a peer that is being dropped has to take its DISCONNECT. */
enum { FAREWELL_MS = 1000 };

enum phase {
    AWAITS_PEER,    /* for a CONNECT, or for the answer to a CONNECT or an AUTH */
    AWAITS_HANDLER, /* for the answer to the peer's CONNECT or AUTH; input is paused */
    OPEN,
    ENDED,   /* a DISCONNECT has passed, or none is due */
    DROPPING /* and the timer will abort the channel */
};

struct stage {
    weir_mqtt_session *session;
    uint64_t heard_at_ms;
    enum phase phase;
    int drop_reason;
    uint16_t keep_alive_seconds;
    uint16_t receive_maximum, peer_receive_maximum;
    uint16_t unreleased; /* QoS 2 messages that came on this connection */
    uint16_t owed_id;    /* of the PUBLISH whose acknowledgement is due */
    uint8_t owed_qos;
    uint8_t version;
    bool is_client, awaits_pong, drains;
    bool is_kept; /* The broker keeps the session after this connection. */
};

static const weir_handler stage_handler;

/* A client's session ends with its process, so a drain waits until the broker has all that is in it. */
static void hold_drain_while_busy(weir_ctx *ctx)
{
    const struct stage *stage = weir_ctx_state(ctx);
    if (stage->drains && stage->is_client)
        weir_ctx_hold_drain(ctx, stage->phase == OPEN && weir_channel_drain_ms(weir_ctx_channel(ctx)) &&
                                     session_is_busy(stage->session, ctx));
}

static void send_waiting(weir_ctx *ctx, bool closing)
{
    const struct stage *stage = weir_ctx_state(ctx);
    if (stage->phase == OPEN)
        session_send_waiting(stage->session, ctx, closing);
    hold_drain_while_busy(ctx);
}

/* Writes behind what the session was given earlier, though its wake has yet to come. */
static int write_in_turn(weir_ctx *ctx, weir_msg msg)
{
    const struct stage *stage = weir_ctx_state(ctx);
    if (stage->phase == OPEN && session_is_waking(stage->session))
        send_waiting(ctx, false);
    return weir_ctx_write(ctx, msg);
}

static int answer(weir_ctx *ctx, weir_mqtt_kind kind, uint16_t id, uint8_t reason)
{
    return weir_mqtt_send(ctx, &(weir_mqtt_packet){kind, id, .reason = reason});
}

static int pay_acknowledgement(weir_ctx *ctx)
{
    struct stage *stage = weir_ctx_state(ctx);
    uint8_t qos = stage->owed_qos;
    stage->owed_qos = 0;
    /* After a handler's failure, the peer should send the message again. */
    if (!qos || stage->phase != OPEN || weir_channel_close_reason(weir_ctx_channel(ctx)))
        return 0;
    return answer(ctx, qos == 1 ? WEIR_MQTT_PUBACK : WEIR_MQTT_PUBREC, stage->owed_id, WEIR_MQTT_SUCCESS);
}

/* Sends all that still can be, and then the DISCONNECT, if there is one. */
static int say_goodbye(weir_ctx *ctx, const weir_mqtt_packet *disconnect)
{
    struct stage *stage = weir_ctx_state(ctx);
    pay_acknowledgement(ctx);
    send_waiting(ctx, true);
    int err = disconnect ? weir_mqtt_send(ctx, disconnect) : 0;
    if (!err)
        stage->phase = MAX(stage->phase, ENDED);
    return err;
}

/* Ends a connection whose peer is probably gone, so that an orderly close could wait for long. */
static void drop(weir_ctx *ctx, uint8_t reason, int code)
{
    struct stage *stage = weir_ctx_state(ctx);
    if (stage->phase != OPEN || stage->version != WEIR_MQTT_V5 || stage->is_client) {
        weir_channel_abort(weir_ctx_channel(ctx), code);
        return;
    }
    stage->phase = DROPPING;
    stage->drop_reason = code;
    answer(ctx, WEIR_MQTT_DISCONNECT, 0, reason);
    weir_ctx_start_timer(ctx, FAREWELL_MS);
    weir_ctx_close(ctx);
}

static int refuse(weir_ctx *ctx, uint8_t reason, const char *words)
{
    ((struct stage *)weir_ctx_state(ctx))->phase = ENDED;
    answer(ctx, WEIR_MQTT_DISCONNECT, 0, reason);
    weir_ctx_report(ctx, WEIR_EPROTO, "%s", words);
    return weir_ctx_close(ctx);
}

/* Holding a session */

static weir_ctx *find_stage(weir_channel *channel, int status)
{
    return status ? NULL : weir_pipeline_find_handler(channel, &stage_handler);
}

static void wake(weir_channel *channel, void *arg, int status)
{
    weir_ctx *ctx = find_stage(channel, status);
    if (ctx)
        send_waiting(ctx, false);
}

static void evicted(weir_channel *channel, void *arg, int status)
{
    weir_ctx *ctx = find_stage(channel, status);
    if (ctx && ((struct stage *)weir_ctx_state(ctx))->phase <= OPEN)
        drop(ctx, WEIR_MQTT_SESSION_TAKEN_OVER, WEIR_EEXIST);
}

static void hold(weir_ctx *ctx, weir_mqtt_session *session)
{
    ((struct stage *)weir_ctx_state(ctx))->session = session;
    session_take(session, (struct holder){ctx, wake, evicted});
}

int weir_mqtt_session_attach(weir_mqtt_session *session, weir_channel *channel)
{
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    weir_ctx *ctx = weir_pipeline_find_handler(channel, &stage_handler);
    if (!ctx)
        return WEIR_ENOENT;
    if (((struct stage *)weir_ctx_state(ctx))->session)
        return WEIR_EEXIST;
    hold(ctx, session_retain(session));
    return 0;
}

static int ensure_session(weir_ctx *ctx)
{
    if (((struct stage *)weir_ctx_state(ctx))->session)
        return 0;
    weir_mqtt_session *session;
    int err = weir_mqtt_session_new(NULL, &session, NULL);
    if (!err)
        hold(ctx, session);
    return err;
}

static void removed(weir_ctx *ctx)
{
    const struct stage *stage = weir_ctx_state(ctx);
    if (stage->session)
        session_leave(stage->session, ctx);
    weir_mqtt_session_release(stage->session);
}

/* Keep-alive (MQTT 5, 3.1.2.10) */

static uint64_t now_ms(const weir_ctx *ctx)
{
    return weir_loop_now_ms(weir_ctx_loop(ctx));
}

static uint64_t patience_ms(const struct stage *stage)
{
    if (!stage->keep_alive_seconds)
        return WEIR_UNLIMITED;
    return stage->keep_alive_seconds * (stage->is_client ? UINT64_C(1000) : UINT64_C(1500));
}

/* A client pings even while it is busy, as that is how it learns of a broker that has died. */
static int ping(weir_ctx *ctx, struct stage *stage)
{
    if (stage->awaits_pong && !weir_ctx_is_paused(ctx) && weir_channel_is_writable(weir_ctx_channel(ctx))) {
        drop(ctx, WEIR_MQTT_KEEP_ALIVE_TIMEOUT, WEIR_ETIMEDOUT);
        return 0;
    }
    stage->awaits_pong = true;
    weir_ctx_start_timer(ctx, patience_ms(stage));
    return answer(ctx, WEIR_MQTT_PINGREQ, 0, 0);
}

/* The answer may wait behind a long message, so any input will do. */
static int read_complete(weir_ctx *ctx)
{
    ((struct stage *)weir_ctx_state(ctx))->awaits_pong = false;
    hold_drain_while_busy(ctx);
    return 0;
}

/* Only a whole packet counts, so a client cannot hold on by sending a byte now and then. */
static void check_silence(weir_ctx *ctx, struct stage *stage)
{
    if (weir_ctx_is_paused(ctx))
        stage->heard_at_ms = now_ms(ctx);
    uint64_t silence_ms = now_ms(ctx) - stage->heard_at_ms;
    if (silence_ms < patience_ms(stage))
        weir_ctx_start_timer(ctx, patience_ms(stage) - silence_ms);
    else
        drop(ctx, WEIR_MQTT_KEEP_ALIVE_TIMEOUT, WEIR_ETIMEDOUT);
}

static int timer(weir_ctx *ctx)
{
    struct stage *stage = weir_ctx_state(ctx);
    if (stage->phase == DROPPING)
        weir_channel_abort(weir_ctx_channel(ctx), stage->drop_reason);
    if (stage->phase != OPEN || !weir_channel_is_open(weir_ctx_channel(ctx)))
        return 0;
    if (stage->is_client)
        return ping(ctx, stage);
    check_silence(ctx, stage);
    return 0;
}

/* The handshake. `is_own` says that this side sent the packet. */

static uint32_t term(const struct stage *stage, const weir_mqtt_packet *packet, weir_mqtt_property_id id,
                     uint32_t absent)
{
    return stage->version == WEIR_MQTT_V5 ? weir_mqtt_property_number(&packet->properties, id, absent)
                                          : absent;
}

static void note_terms(struct stage *stage, const weir_mqtt_packet *packet, bool is_own)
{
    if (packet->kind == WEIR_MQTT_CONNECT) {
        stage->is_client = is_own;
        stage->version = login_version(packet->login);
        stage->keep_alive_seconds = packet->login->keep_alive_seconds;
        stage->is_kept = stage->version != WEIR_MQTT_V5 && !packet->login->clean_start;
    }
    stage->is_kept = term(stage, packet, WEIR_MQTT_SESSION_EXPIRY, stage->is_kept) > 0;
    stage->keep_alive_seconds =
        (uint16_t)term(stage, packet, WEIR_MQTT_SERVER_KEEP_ALIVE, stage->keep_alive_seconds);
    *(is_own ? &stage->receive_maximum : &stage->peer_receive_maximum) =
        (uint16_t)term(stage, packet, WEIR_MQTT_RECEIVE_MAXIMUM, UINT16_MAX);
}

static void open_session(weir_ctx *ctx, const weir_mqtt_packet *connack, bool is_own)
{
    struct stage *stage = weir_ctx_state(ctx);
    note_terms(stage, connack, is_own);
    stage->phase = OPEN;
    stage->heard_at_ms = now_ms(ctx);
    weir_ctx_start_timer(ctx, patience_ms(stage));
    session_open(stage->session, ctx, connack->session_present, stage->peer_receive_maximum);
}

/* What a client sends behind its CONNECT must not be acted on unless it is accepted (3.1.4). */
static int ask_handler(weir_ctx *ctx, weir_msg msg)
{
    struct stage *stage = weir_ctx_state(ctx);
    stage->phase = AWAITS_HANDLER;
    weir_ctx_fire_read(ctx, msg);
    if (stage->phase == AWAITS_HANDLER)
        weir_ctx_pause(ctx);
    return 0;
}

static int read_last_word(weir_ctx *ctx, weir_msg msg)
{
    ((struct stage *)weir_ctx_state(ctx))->phase = ENDED;
    weir_ctx_fire_read(ctx, msg);
    return weir_ctx_close(ctx);
}

static int read_handshake(weir_ctx *ctx, weir_msg msg, const weir_mqtt_packet *packet)
{
    switch (packet->kind) {
    case WEIR_MQTT_CONNECT:
        note_terms(weir_ctx_state(ctx), packet, false);
        return ask_handler(ctx, msg);
    case WEIR_MQTT_AUTH:
        return ask_handler(ctx, msg);
    case WEIR_MQTT_CONNACK: {
        int err = packet->reason ? 0 : ensure_session(ctx);
        if (err || packet->reason)
            return err ? err : read_last_word(ctx, msg);
        open_session(ctx, packet, false);
        return weir_ctx_fire_read(ctx, msg);
    }
    case WEIR_MQTT_DISCONNECT:
        return read_last_word(ctx, msg);
    default:
        ((struct stage *)weir_ctx_state(ctx))->phase = ENDED;
        answer(ctx, WEIR_MQTT_CONNACK, 0, WEIR_MQTT_PROTOCOL_ERROR);
        weir_ctx_report(ctx, WEIR_EPROTO, "only AUTH may come while an MQTT client authenticates");
        return weir_ctx_close(ctx);
    }
}

static int write_handshake(weir_ctx *ctx, const weir_mqtt_packet *packet)
{
    struct stage *stage = weir_ctx_state(ctx);
    bool accepts = packet->kind == WEIR_MQTT_CONNACK && !packet->reason;
    int err = accepts ? ensure_session(ctx) : 0;
    if (err || (err = weir_mqtt_send(ctx, packet)) || stage->phase >= OPEN)
        return err;
    if (stage->phase == AWAITS_HANDLER)
        weir_ctx_resume(ctx);
    stage->phase = AWAITS_PEER;
    if (packet->kind == WEIR_MQTT_CONNECT)
        note_terms(stage, packet, true);
    if (accepts)
        open_session(ctx, packet, true);
    if (accepts || packet->kind != WEIR_MQTT_CONNACK)
        return 0;
    stage->phase = ENDED;
    return weir_ctx_close(ctx);
}

/* The receiver's half of QoS 1 and 2 (4.3) */

static int release(weir_ctx *ctx, uint16_t id)
{
    struct stage *stage = weir_ctx_state(ctx);
    int err = session_forget_received(stage->session, ctx, id);
    if (!err && stage->unreleased)
        stage->unreleased--;
    return err;
}

static int read_publish(weir_ctx *ctx, weir_msg msg, const weir_mqtt_packet *packet)
{
    struct stage *stage = weir_ctx_state(ctx);
    if (!packet->qos)
        return weir_ctx_fire_read(ctx, msg);
    /* What it acknowledged now might not be dealt with by the deadline. The broker sends this again. */
    if (stage->drains && stage->is_client && stage->is_kept)
        return 0;
    int err = packet->qos == 2 ? session_note_received(stage->session, ctx, packet->id) : 0;
    if (err && err != WEIR_EEXIST)
        return err == WEIR_ECLOSED ? 0 : err;
    if (!err && stage->unreleased >= stage->receive_maximum) {
        if (packet->qos == 2)
            release(ctx, packet->id);
        return refuse(ctx, WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED,
                      "more MQTT messages came than the Receive Maximum");
    }
    stage->owed_id = packet->id;
    stage->owed_qos = packet->qos;
    if (err)
        return pay_acknowledgement(ctx);
    stage->unreleased += packet->qos == 2;
    weir_ctx_fire_read(ctx, msg);
    return weir_ctx_is_paused(ctx) ? 0 : pay_acknowledgement(ctx);
}

static int read_release(weir_ctx *ctx, uint16_t id)
{
    int err = release(ctx, id);
    if (err == WEIR_ECLOSED)
        return 0;
    return answer(ctx, WEIR_MQTT_PUBCOMP, id, err ? WEIR_MQTT_ID_NOT_FOUND : WEIR_MQTT_SUCCESS);
}

/* A handler answers the PUBLISH itself. A refusal frees the id, though only version 5 can say so (4.3.3). */
static int write_acknowledgement(weir_ctx *ctx, const weir_mqtt_packet *packet)
{
    struct stage *stage = weir_ctx_state(ctx);
    if (!stage->owed_qos || packet->id != stage->owed_id ||
        packet->kind != (stage->owed_qos == 1 ? WEIR_MQTT_PUBACK : WEIR_MQTT_PUBREC))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "no such MQTT acknowledgement is due");
    int err = weir_mqtt_send(ctx, packet);
    if (err)
        return err;
    if (stage->owed_qos == 2 && packet->reason >= WEIR_MQTT_FAILURE && stage->version == WEIR_MQTT_V5)
        release(ctx, packet->id);
    stage->owed_qos = 0;
    return 0;
}

static int read_answer(weir_ctx *ctx, weir_msg msg, const weir_mqtt_packet *packet)
{
    bool is_news;
    int err = session_take_answer(((struct stage *)weir_ctx_state(ctx))->session, ctx, packet, &is_news);
    if (err == WEIR_EPROTO)
        return refuse(ctx, WEIR_MQTT_PROTOCOL_ERROR, "an MQTT acknowledgement is of the wrong kind");
    hold_drain_while_busy(ctx);
    return is_news ? weir_ctx_fire_read(ctx, msg) : err;
}

/* The hooks */

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct stage *stage = weir_ctx_state(ctx);
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (!packet)
        return weir_ctx_fire_read(ctx, msg);
    if (stage->phase != OPEN)
        return stage->phase < OPEN ? read_handshake(ctx, msg, packet) : 0;
    stage->heard_at_ms = now_ms(ctx);
    int err = stage->owed_qos ? pay_acknowledgement(ctx) : 0;
    if (err)
        return err;
    switch (packet->kind) {
    case WEIR_MQTT_PUBLISH:
        return read_publish(ctx, msg, packet);
    case WEIR_MQTT_PUBREL:
        return read_release(ctx, packet->id);
    case WEIR_MQTT_PUBACK:
    case WEIR_MQTT_PUBREC:
    case WEIR_MQTT_PUBCOMP:
    case WEIR_MQTT_SUBACK:
    case WEIR_MQTT_UNSUBACK:
        return read_answer(ctx, msg, packet);
    case WEIR_MQTT_PINGREQ:
        return write_in_turn(ctx, weir_msg_of(&weir_mqtt_type, &(weir_mqtt_packet){WEIR_MQTT_PINGRESP}));
    case WEIR_MQTT_PINGRESP:
        return 0;
    case WEIR_MQTT_DISCONNECT:
        return read_last_word(ctx, msg);
    default:
        return weir_ctx_fire_read(ctx, msg);
    }
}

static int write_through_session(weir_ctx *ctx, const weir_mqtt_packet *packet)
{
    const struct stage *stage = weir_ctx_state(ctx);
    int err = stage->phase > OPEN ? WEIR_ECLOSED : ensure_session(ctx);
    return err ? err : weir_mqtt_session_send(stage->session, packet, NULL, NULL);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (!packet)
        return write_in_turn(ctx, msg);
    switch (packet->kind) {
    case WEIR_MQTT_CONNECT:
    case WEIR_MQTT_CONNACK:
    case WEIR_MQTT_AUTH:
        return write_handshake(ctx, packet);
    case WEIR_MQTT_PUBLISH:
    case WEIR_MQTT_SUBSCRIBE:
    case WEIR_MQTT_UNSUBSCRIBE:
        return write_through_session(ctx, packet);
    case WEIR_MQTT_PUBACK:
    case WEIR_MQTT_PUBREC:
        return write_acknowledgement(ctx, packet);
    case WEIR_MQTT_DISCONNECT: {
        int err = say_goodbye(ctx, packet);
        return err ? err : weir_ctx_close(ctx);
    }
    default:
        return write_in_turn(ctx, msg);
    }
}

static int writability(weir_ctx *ctx)
{
    send_waiting(ctx, false);
    return 0;
}

static int resume(weir_ctx *ctx)
{
    hold_drain_while_busy(ctx);
    return pay_acknowledgement(ctx);
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    ((struct stage *)weir_ctx_state(ctx))->drains |= event.type == &weir_drain_event;
    hold_drain_while_busy(ctx);
    return weir_ctx_fire_event(ctx, event);
}

/* A client that fails sends no DISCONNECT, so that its will is published. */
static int on_close(weir_ctx *ctx)
{
    const struct stage *stage = weir_ctx_state(ctx);
    const weir_mqtt_packet disconnect = {
        WEIR_MQTT_DISCONNECT, .reason = stage->is_client ? WEIR_MQTT_SUCCESS : WEIR_MQTT_SHUTTING_DOWN};
    bool has_news = stage->is_client ? !weir_channel_close_reason(weir_ctx_channel(ctx)) : stage->drains;
    if (stage->phase == OPEN)
        say_goodbye(ctx, has_news ? &disconnect : NULL);
    return weir_ctx_close(ctx);
}

static const weir_handler stage_handler =
    WEIR_HANDLER(.name = "mqtt-session", .state_size = sizeof(struct stage), .read_complete = read_complete,
                 .writability = writability, .resume = resume, .timer = timer, .removed = removed,
                 .read = on_read, .event = on_event, .write = on_write, .close = on_close);

weir_stage weir_mqtt_session_stage(void)
{
    return weir_stage_of(&stage_handler, NULL);
}
