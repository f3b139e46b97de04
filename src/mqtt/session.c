/* session.c: a session, which any thread may send through, and which moves from connection to connection. */
#include "mqtt/session.h"
#include "mqtt/outbox.h"
#include "mqtt/rules.h"
#include "support/util.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>

#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/mqtt/properties.h>

enum {
    DEFAULT_IN_FLIGHT = 20,
    MAX_IN_FLIGHT = INT16_MAX, /* as many messages and as many requests still leave an id free */
    DEFAULT_QUEUED_BYTES = 32 << 20
};

struct weir_mqtt_session {
    atomic_size_t references;
    size_t max_queued_bytes;
    uint16_t max_in_flight;
    atomic_bool is_waking;

    /* It is held while writing, and a handler that sees the write may send in turn, so it is recursive. */
    pthread_mutex_t lock;
    struct holder holder;
    weir_channel *channel; /* the holder's, which other threads may use */
    uint16_t quota;        /* of messages in flight, or 0 until the holder's CONNACK */
    bool is_sending;
    struct outbox outbox;
    uint8_t *received; /* a bit for each id, while `received_count` is not 0 */
    size_t received_count;
};

int weir_mqtt_session_new(const weir_mqtt_session_options *given, weir_mqtt_session **session,
                          weir_error *error)
{
    weir_mqtt_session_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL,
                              "an MQTT session's options must be made by WEIR_MQTT_SESSION");
    weir_mqtt_session *made = weir_calloc(1, sizeof *made);
    if (!made)
        return weir_error_set(error, WEIR_ENOMEM, "make an MQTT session");
    atomic_init(&made->references, 1);
    made->max_queued_bytes = options.max_queued_bytes ? options.max_queued_bytes : DEFAULT_QUEUED_BYTES;
    made->max_in_flight =
        options.max_in_flight ? (uint16_t)MIN(options.max_in_flight, MAX_IN_FLIGHT) : DEFAULT_IN_FLIGHT;
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&made->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    *session = made;
    return 0;
}

weir_mqtt_session *session_retain(weir_mqtt_session *session)
{
    atomic_fetch_add(&session->references, 1);
    return session;
}

void weir_mqtt_session_release(weir_mqtt_session *session)
{
    if (!session || atomic_fetch_sub(&session->references, 1) > 1)
        return;
    struct entries ended = {0};
    outbox_cancel(&session->outbox, &ended);
    pthread_mutex_destroy(&session->lock);
    weir_free(session->received);
    weir_free(session);
    entries_finish(&ended, NULL);
}

/* Takes the lock, if `ctx` still holds the session. */
static bool lock_as(weir_mqtt_session *session, const weir_ctx *ctx)
{
    pthread_mutex_lock(&session->lock);
    if (session->holder.ctx == ctx)
        return true;
    pthread_mutex_unlock(&session->lock);
    return false;
}

/* A connection that cannot be told must not carry on as if nothing had happened. */
static void tell_holder(weir_mqtt_session *session, weir_channel_task *task)
{
    int err = weir_channel_post(session->channel, task, NULL);
    if (err && err != WEIR_ECLOSED)
        weir_channel_abort(session->channel, err);
}

static void set_holder(weir_mqtt_session *session, struct holder holder)
{
    session->holder = holder;
    session->channel = holder.ctx ? weir_ctx_channel(holder.ctx) : NULL;
    session->quota = 0;
    atomic_store(&session->is_waking, false);
}

void session_take(weir_mqtt_session *session, struct holder holder)
{
    pthread_mutex_lock(&session->lock);
    if (session->channel)
        tell_holder(session, session->holder.evicted);
    set_holder(session, holder);
    pthread_mutex_unlock(&session->lock);
}

void weir_mqtt_session_evict(weir_mqtt_session *session)
{
    session_take(session, (struct holder){0});
}

void session_leave(weir_mqtt_session *session, const weir_ctx *ctx)
{
    if (!lock_as(session, ctx))
        return;
    set_holder(session, (struct holder){0});
    pthread_mutex_unlock(&session->lock);
}

static void forget_all_received(weir_mqtt_session *session)
{
    weir_free(session->received);
    session->received = NULL;
    session->received_count = 0;
}

static void send_waiting(weir_mqtt_session *session, bool closing, struct entries *ended)
{
    if (session->is_sending || !session->quota)
        return;
    session->is_sending = true;
    outbox_send(&session->outbox, session->holder.ctx, (struct quota){session->quota, session->max_in_flight},
                closing, ended);
    session->is_sending = false;
}

void session_open(weir_mqtt_session *session, weir_ctx *ctx, bool is_remembered, uint16_t receive_maximum)
{
    struct entries ended = {0};
    if (!lock_as(session, ctx))
        return;
    session->quota = MIN(session->max_in_flight, receive_maximum);
    if (!is_remembered)
        forget_all_received(session);
    outbox_rewind(&session->outbox, is_remembered, &ended);
    send_waiting(session, false, &ended);
    pthread_mutex_unlock(&session->lock);
    entries_finish(&ended, NULL);
}

bool session_is_waking(const weir_mqtt_session *session)
{
    return atomic_load_explicit(&session->is_waking, memory_order_relaxed);
}

void session_send_waiting(weir_mqtt_session *session, weir_ctx *ctx, bool closing)
{
    struct entries ended = {0};
    if (!lock_as(session, ctx))
        return;
    atomic_store_explicit(&session->is_waking, false, memory_order_relaxed);
    send_waiting(session, closing, &ended);
    pthread_mutex_unlock(&session->lock);
    entries_finish(&ended, NULL);
}

bool session_is_busy(weir_mqtt_session *session, const weir_ctx *ctx)
{
    if (!lock_as(session, ctx))
        return false;
    bool is_busy = session->outbox.waiting.first || session->outbox.in_flight.first;
    pthread_mutex_unlock(&session->lock);
    return is_busy;
}

int session_take_answer(weir_mqtt_session *session, weir_ctx *ctx, const weir_mqtt_packet *answer,
                        bool *is_news)
{
    struct entries answered = {0}, ended = {0};
    *is_news = false;
    if (!lock_as(session, ctx))
        return 0;
    int err = outbox_take_answer(&session->outbox, ctx, answer, &answered);
    if (!err)
        send_waiting(session, false, &ended);
    pthread_mutex_unlock(&session->lock);
    if (answered.first && !entries_finish(&answered, answer))
        *is_news =
            answer->kind == WEIR_MQTT_SUBACK || answer->kind == WEIR_MQTT_UNSUBACK || answer_refuses(answer);
    entries_finish(&ended, NULL);
    return err;
}

int session_note_received(weir_mqtt_session *session, const weir_ctx *ctx, uint16_t id)
{
    if (!lock_as(session, ctx))
        return WEIR_ECLOSED;
    if (!session->received)
        session->received = weir_calloc((UINT16_MAX + 1) / CHAR_BIT, 1);
    uint8_t bit = (uint8_t)(1 << id % CHAR_BIT);
    int err = !session->received ? WEIR_ENOMEM : session->received[id / CHAR_BIT] & bit ? WEIR_EEXIST : 0;
    if (!err) {
        session->received[id / CHAR_BIT] |= bit;
        session->received_count++;
    }
    pthread_mutex_unlock(&session->lock);
    return err;
}

int session_forget_received(weir_mqtt_session *session, const weir_ctx *ctx, uint16_t id)
{
    if (!lock_as(session, ctx))
        return WEIR_ECLOSED;
    uint8_t bit = (uint8_t)(1 << id % CHAR_BIT);
    int err = session->received && session->received[id / CHAR_BIT] & bit ? 0 : WEIR_ENOENT;
    if (!err) {
        session->received[id / CHAR_BIT] ^= bit;
        if (--session->received_count == 0)
            forget_all_received(session);
    }
    pthread_mutex_unlock(&session->lock);
    return err;
}

/* The codec checks it again, but by then the caller has gone. */
static bool is_well_formed(const weir_mqtt_packet *given)
{
    weir_mqtt_packet packet = *given;
    packet.id = 1;
    packet.duplicate = false;
    return !rules_check(&packet, (struct dialect){WEIR_MQTT_V5, is_request(packet.kind)}).words;
}

static bool is_on_own_loop(const weir_mqtt_session *session)
{
    return session->channel && weir_loop_is_current(weir_channel_loop(session->channel));
}

/* A message that needs no answer, and overtakes nothing, needs no copy either. */
static bool can_write_now(const weir_mqtt_session *session, const weir_mqtt_packet *packet)
{
    return packet->kind == WEIR_MQTT_PUBLISH && !packet->qos && !packet->duplicate && session->quota &&
           !session->outbox.waiting.first && is_on_own_loop(session) &&
           weir_channel_is_open(session->channel);
}

static int send_locked(weir_mqtt_session *session, const weir_mqtt_packet *packet, weir_mqtt_done *done,
                       void *arg)
{
    size_t unsent_bytes = session->channel ? weir_channel_pending_bytes(session->channel) : 0;
    if (MAX(session->outbox.bytes, unsent_bytes) > session->max_queued_bytes)
        return WEIR_EAGAIN;
    if (!done && can_write_now(session, packet))
        return weir_mqtt_send(session->holder.ctx, packet);
    const weir_loop *loop =
        is_on_own_loop(session) ? weir_channel_loop(session->channel) : weir_loop_current();
    int err = is_well_formed(packet) ? outbox_add(&session->outbox, loop, packet, done, arg) : WEIR_EINVAL;
    if (!err && session->quota && !atomic_exchange_explicit(&session->is_waking, true, memory_order_relaxed))
        tell_holder(session, session->holder.wake);
    return err;
}

int weir_mqtt_session_send(weir_mqtt_session *session, const weir_mqtt_packet *packet, weir_mqtt_done *done,
                           void *arg)
{
    if ((packet->kind != WEIR_MQTT_PUBLISH && !is_request(packet->kind)) ||
        (packet->properties.len && weir_mqtt_find_property(&packet->properties, WEIR_MQTT_TOPIC_ALIAS, NULL)))
        return WEIR_EINVAL;
    pthread_mutex_lock(&session->lock);
    int err = send_locked(session, packet, done, arg);
    pthread_mutex_unlock(&session->lock);
    return err;
}
