/* outbox.c: the sender's half of QoS 1 and 2 (MQTT 5, 4.3 to 4.6), and flow control (4.9). */
#include "mqtt/outbox.h"
#include "mqtt/copy.h"
#include "mqtt/rules.h"

#include <time.h>
#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/mqtt/properties.h>

/* A PUBLISH at QoS 2 turns into its PUBREL, once the peer has it. */
struct entry {
    struct entry *next;
    weir_mqtt_done *done;
    void *arg;
    size_t bytes;
    uint8_t *expiry; /* the number of its WEIR_MQTT_MESSAGE_EXPIRY, among its own properties; or NULL */
    uint64_t expires_at_ms;
    int status;
    weir_mqtt_packet packet;
    uint8_t room[];
};

static void push(struct entries *entries, struct entry *entry)
{
    entry->next = NULL;
    *(entries->last ? &entries->last->next : &entries->first) = entry;
    entries->last = entry;
}

/* Takes the entry that follows `before`, or the first if that is NULL. */
static struct entry *take_after(struct entries *entries, struct entry *before)
{
    struct entry **link = before ? &before->next : &entries->first, *entry = *link;
    *link = entry->next;
    if (entries->last == entry)
        entries->last = before;
    return entry;
}

static bool is_urgent(const struct entry *entry)
{
    return entry->packet.kind != WEIR_MQTT_PUBLISH;
}

static void add_waiting(struct outbox *outbox, struct entry *entry)
{
    outbox->urgent += is_urgent(entry);
    push(&outbox->waiting, entry);
}

static uint16_t *count_in_flight(struct outbox *outbox, const struct entry *entry)
{
    return is_request(entry->packet.kind) ? &outbox->requests : &outbox->messages;
}

static void end(struct outbox *outbox, struct entry *entry, int status, struct entries *ended)
{
    outbox->bytes -= entry->bytes;
    entry->status = status;
    push(ended, entry);
}

/* A loop's clock is this one too, unless it is simulated. */
static uint64_t now_ms(const weir_loop *loop)
{
    if (loop)
        return weir_loop_now_ms(loop);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void note_expiry(struct entry *entry, const weir_loop *loop)
{
    weir_mqtt_property property;
    for (weir_bytes rest = entry->packet.properties; weir_mqtt_take_property(&rest, &property);) {
        if (property.id == WEIR_MQTT_MESSAGE_EXPIRY && property.number) {
            entry->expiry = entry->room + (rest.data - entry->room) - sizeof(uint32_t);
            entry->expires_at_ms = now_ms(loop) + property.number * UINT64_C(1000);
        }
    }
}

/* A message goes on with the life that it has left. One that was never sent may be dropped (3.3.2.3.3). */
static bool has_expired(struct entry *entry, const weir_loop *loop)
{
    if (!entry->expiry)
        return false;
    uint64_t now = now_ms(loop), left_ms = entry->expires_at_ms > now ? entry->expires_at_ms - now : 0;
    if (left_ms < weir_number_load(entry->expiry, WEIR_BE32) * 1000)
        weir_number_store(entry->expiry, WEIR_BE32, (left_ms + 999) / 1000);
    return !left_ms && !entry->packet.id;
}

int outbox_add(struct outbox *outbox, const weir_loop *loop, const weir_mqtt_packet *packet,
               weir_mqtt_done *done, void *arg)
{
    struct entry *entry = weir_malloc(sizeof *entry + copy_room_bytes(packet));
    if (!entry)
        return WEIR_ENOMEM;
    size_t bytes = sizeof *entry + packet->topic.len + packet->properties.len + packet->payload.len;
    *entry = (struct entry){.done = done, .arg = arg, .bytes = bytes};
    copy_packet(packet, &entry->packet, entry->room);
    entry->packet.id = 0;
    entry->packet.duplicate = false;
    note_expiry(entry, loop);
    outbox->bytes += bytes;
    add_waiting(outbox, entry);
    return 0;
}

/* The search is short: few are in flight, and the oldest is answered first. */
static struct entry *find(const struct entries *entries, uint16_t id, struct entry **before)
{
    *before = NULL;
    for (struct entry *entry = entries->first; entry && entry->packet.id;
         *before = entry, entry = entry->next)
        if (entry->packet.id == id)
            return entry;
    return NULL;
}

static uint16_t choose_id(struct outbox *outbox)
{
    struct entry *before;
    do
        outbox->last_id = (uint16_t)(outbox->last_id % UINT16_MAX + 1);
    while (find(&outbox->in_flight, outbox->last_id, &before) ||
           find(&outbox->waiting, outbox->last_id, &before));
    return outbox->last_id;
}

static bool is_within(const struct outbox *outbox, const weir_mqtt_packet *packet, struct quota quota)
{
    if (is_request(packet->kind))
        return outbox->requests < quota.requests;
    return packet->kind == WEIR_MQTT_PUBREL || !packet->qos || outbox->messages < quota.messages;
}

/* The codec's refusals of a packet. Any other error is the connection's, and the packet waits for the next.
 */
static bool is_refusal(int err)
{
    return err == WEIR_EINVAL || err == WEIR_ETOOLONG || err == WEIR_ENOTSUP;
}

/* Sends the waiting entry that follows `before`. Returns false if the connection has failed. */
static bool send_entry(struct outbox *outbox, weir_ctx *ctx, struct entry *before, struct entries *ended)
{
    struct entry *entry = before ? before->next : outbox->waiting.first;
    weir_mqtt_packet packet = entry->packet;
    int err = has_expired(entry, weir_ctx_loop(ctx)) ? WEIR_ETIMEDOUT : 0;
    if (!err) {
        packet.duplicate = packet.id != 0;
        if (has_id(&packet) && !packet.id)
            packet.id = choose_id(outbox);
        err = weir_mqtt_send(ctx, &packet);
        if (err && !is_refusal(err)) {
            if (err != WEIR_ECLOSED)
                weir_channel_abort(weir_ctx_channel(ctx), err);
            return false;
        }
    }
    take_after(&outbox->waiting, before);
    outbox->urgent -= is_urgent(entry);
    if (err || !packet.id) {
        end(outbox, entry, err, ended);
        return true;
    }
    entry->packet.id = packet.id;
    ++*count_in_flight(outbox, entry);
    push(&outbox->in_flight, entry);
    return true;
}

void outbox_send(struct outbox *outbox, weir_ctx *ctx, struct quota quota, bool closing,
                 struct entries *ended)
{
    /* Once an entry is held up, only urgent ones behind it may go (3.3.4). `held` is the last one passed
     * over. */
    struct entry *held = NULL, *entry;
    while ((entry = held ? held->next : outbox->waiting.first) && (!held || outbox->urgent) &&
           (closing || weir_channel_is_writable(weir_ctx_channel(ctx)))) {
        bool may_go = is_within(outbox, &entry->packet, quota);
        if (!may_go && is_request(entry->packet.kind))
            return;
        if (!may_go || (held && !is_urgent(entry)))
            held = entry;
        else if (!send_entry(outbox, ctx, held, ended))
            return;
    }
}

bool answer_refuses(const weir_mqtt_packet *answer)
{
    for (size_t i = 0; i < answer->payload.len; i++)
        if (answer->payload.data[i] >= WEIR_MQTT_FAILURE)
            return true;
    /* A PUBREL is sent again if its PUBCOMP was lost, and then the peer no longer knows it (3.7.2.1). */
    return answer->reason >= WEIR_MQTT_FAILURE && answer->kind != WEIR_MQTT_PUBCOMP;
}

static bool answers(const weir_mqtt_packet *answer, const weir_mqtt_packet *packet)
{
    switch (packet->kind) {
    case WEIR_MQTT_PUBLISH:
        return answer->kind == (packet->qos == 1 ? WEIR_MQTT_PUBACK : WEIR_MQTT_PUBREC);
    case WEIR_MQTT_PUBREL:
        return answer->kind == WEIR_MQTT_PUBCOMP || answer->kind == WEIR_MQTT_PUBREC;
    case WEIR_MQTT_SUBSCRIBE:
        return answer->kind == WEIR_MQTT_SUBACK;
    default:
        return answer->kind == WEIR_MQTT_UNSUBACK;
    }
}

int outbox_take_answer(struct outbox *outbox, weir_ctx *ctx, const weir_mqtt_packet *answer,
                       struct entries *ended)
{
    bool asks_for_release = answer->kind == WEIR_MQTT_PUBREC && !answer_refuses(answer);
    weir_mqtt_packet release = {WEIR_MQTT_PUBREL, answer->id};
    struct entry *before, *entry = find(&outbox->in_flight, answer->id, &before);
    if (!entry) {
        /* To release a message that is about to be sent again would deliver it twice. */
        release.reason = WEIR_MQTT_ID_NOT_FOUND;
        return asks_for_release && !find(&outbox->waiting, answer->id, &before)
                   ? weir_mqtt_send(ctx, &release)
                   : 0;
    }
    if (!answers(answer, &entry->packet))
        return WEIR_EPROTO;
    take_after(&outbox->in_flight, before);
    if (!asks_for_release) {
        --*count_in_flight(outbox, entry);
        end(outbox, entry, answer_refuses(answer) ? -EREMOTEIO : 0, ended);
        return 0;
    }
    weir_bytes_release(&entry->packet.payload);
    entry->packet = release;
    push(&outbox->in_flight, entry);
    return weir_mqtt_send(ctx, &release);
}

/* Empties the outbox into one queue, oldest first. */
static struct entries take_all(struct outbox *outbox)
{
    struct entries all = outbox->in_flight;
    *(all.last ? &all.last->next : &all.first) = outbox->waiting.first;
    if (outbox->waiting.last)
        all.last = outbox->waiting.last;
    *outbox = (struct outbox){.bytes = outbox->bytes, .last_id = outbox->last_id};
    return all;
}

void outbox_rewind(struct outbox *outbox, bool is_remembered, struct entries *ended)
{
    for (struct entries all = take_all(outbox); all.first;) {
        struct entry *entry = take_after(&all, NULL);
        /* To subscribe twice does no harm, but to publish twice would. */
        if (is_remembered || !entry->packet.id || is_request(entry->packet.kind))
            add_waiting(outbox, entry);
        else
            end(outbox, entry, -ECONNRESET, ended);
    }
}

void outbox_cancel(struct outbox *outbox, struct entries *ended)
{
    for (struct entries all = take_all(outbox); all.first;)
        end(outbox, take_after(&all, NULL), WEIR_ECANCELED, ended);
}

bool entries_finish(struct entries *ended, const weir_mqtt_packet *answer)
{
    bool had_callback = false;
    while (ended->first) {
        struct entry *entry = take_after(ended, NULL);
        had_callback |= entry->done != NULL;
        if (entry->done)
            entry->done(entry->status, answer, entry->arg);
        weir_bytes_release(&entry->packet.payload);
        weir_free(entry);
    }
    return had_callback;
}
