/* routing.c: who is sent a message: subscriptions, shared ones, and retained messages (MQTT 5, 3.3 and 4.8).
 *
 * Sending under the lock is safe: it never blocks, and the events that it causes come later. */
#include "broker.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

/* What a struct costs beyond its size, in the heap and in a search tree. */
enum { OVERHEAD_BYTES = 64 };

/* Those who subscribe with the same text. That is its key in `audiences`. */
struct audience {
    weir_bytes text, filter;          /* they differ if it is shared: each message then goes to one member */
    struct audience *next, *previous; /* with the same filter; the tree has the first */
    LIST_HEAD(, subscription) members;
    size_t count;
    atomic_size_t turn;
    uint8_t text_data[];
};

/* It begins with its key in its client's `subscriptions`. */
struct subscription {
    weir_mqtt_filter filter;
    struct client *client;
    struct audience *audience;
    LIST_ENTRY(subscription) link;
    uint32_t id;
    uint8_t retained_due; /* a SUBSCRIBE may name the filter more than once */
};

struct retained {
    weir_msg message;
    uint64_t stored_at_ms;
};

/* Sends the message as a subscription asks for it, `age_seconds` after it came. */
static void deliver(const struct subscription *subscription, weir_mqtt_packet message, uint64_t age_seconds)
{
    const struct client *client = subscription->client;
    message.qos = MIN(message.qos, subscription->filter.qos);
    message.duplicate = false;
    if (!message.qos && !client->connection)
        return;
    weir_buf properties = weir_buf_in(weir_loop_pool(weir_loop_current()));
    weir_mqtt_property property;
    int err = 0;
    while (!err && message.properties.len && weir_mqtt_take_property(&message.properties, &property)) {
        if (property.id == WEIR_MQTT_MESSAGE_EXPIRY)
            property.number -= MIN(property.number, age_seconds);
        if (property.id != WEIR_MQTT_TOPIC_ALIAS && property.id != WEIR_MQTT_WILL_DELAY)
            err = weir_mqtt_append_property(&properties, &property);
    }
    if (!err && subscription->id)
        err = weir_mqtt_append_property(&properties,
                                        &(weir_mqtt_property){WEIR_MQTT_SUBSCRIPTION_ID, subscription->id});
    message.properties = properties.bytes;
    if ((err || (err = weir_mqtt_session_send(client->session, &message, NULL, NULL))) && message.qos)
        weir_log_limited(WEIR_LOG_WARNING, "a subscriber misses a message: %s", weir_strerror(err));
    weir_buf_release(&properties);
}

struct publication {
    const struct client *sender;
    const weir_mqtt_packet *message;
};

static void forward(const struct subscription *subscription, const struct publication *publication)
{
    weir_mqtt_packet message = *publication->message;
    message.retain &= subscription->filter.retain_as_published;
    if (!subscription->filter.no_local || subscription->client != publication->sender)
        deliver(subscription, message, 0);
}

/* Members take turns. One that is absent is chosen only if all are. */
static const struct subscription *choose_member(struct audience *audience)
{
    const struct subscription *member = LIST_FIRST(&audience->members);
    for (size_t skip = audience->turn++ % audience->count; skip; skip--)
        member = LIST_NEXT(member, link);
    for (size_t tries = audience->count; tries && !member->client->connection; tries--)
        member = LIST_NEXT(member, link) ? LIST_NEXT(member, link) : LIST_FIRST(&audience->members);
    return member;
}

static void forward_to_audiences(void *first, void *publication)
{
    const struct subscription *member;
    for (struct audience *audience = first; audience; audience = audience->next) {
        if (audience->filter.len < audience->text.len)
            forward(choose_member(audience), publication);
        else
            LIST_FOREACH (member, &audience->members, link)
                forward(member, publication);
    }
}

void routing_free_retained(void *retained)
{
    weir_msg_release(&((struct retained *)retained)->message);
    free(retained);
}

/* An empty message only removes the one before it, and so does one for which there is no room. */
static void retain(struct broker *broker, const weir_mqtt_packet *message)
{
    struct retained *retained = weir_mqtt_tree_get(broker->retained, &message->topic);
    if (retained) {
        broker->retained_bytes -= weir_msg_size(retained->message) + OVERHEAD_BYTES;
        routing_free_retained(retained);
    }
    bool has_room =
        broker->retained_bytes + weir_mqtt_tree_memory_bytes(broker->retained) < MAX_RETAINED_BYTES;
    retained = message->payload.len && has_room ? calloc(1, sizeof *retained) : NULL;
    if (retained && weir_msg_keep(weir_msg_of(&weir_mqtt_type, message), &retained->message) == 0 &&
        weir_mqtt_tree_set(broker->retained, &message->topic, retained) == 0) {
        retained->stored_at_ms = now_ms();
        broker->retained_bytes += weir_msg_size(retained->message) + OVERHEAD_BYTES;
        return;
    }
    weir_mqtt_tree_set(broker->retained, &message->topic, NULL);
    if (retained)
        routing_free_retained(retained);
}

void routing_publish(struct broker *broker, const struct client *sender, const weir_mqtt_packet *message)
{
    if (message->retain)
        retain(broker, message);
    weir_mqtt_tree_find_filters(broker->filters, &message->topic, forward_to_audiences,
                                &(struct publication){sender, message});
}

static void deliver_retained(void *value, void *subscription)
{
    const struct retained *retained = value;
    const weir_mqtt_packet *message = weir_msg_mqtt(retained->message);
    uint64_t age_seconds = (MAX(now_ms(), retained->stored_at_ms) - retained->stored_at_ms) / 1000;
    if (age_seconds < weir_mqtt_property_number(&message->properties, WEIR_MQTT_MESSAGE_EXPIRY, UINT32_MAX))
        deliver(subscription, *message, age_seconds);
}

void routing_send_retained(struct broker *broker, struct client *client, const weir_bytes *filter)
{
    struct subscription *subscription = find_key(filter, &client->subscriptions);
    for (; subscription && subscription->retained_due; subscription->retained_due--)
        weir_mqtt_tree_find_topics(broker->retained, filter, deliver_retained, subscription);
}

static void remove_audience_if_empty(struct broker *broker, struct audience *audience)
{
    if (audience->count)
        return;
    if (audience->next)
        audience->next->previous = audience->previous;
    if (audience->previous)
        audience->previous->next = audience->next;
    else
        weir_mqtt_tree_set(broker->filters, &audience->filter, audience->next);
    tdelete(audience, &broker->audiences, compare_keys);
    broker->subscription_bytes -= sizeof *audience + audience->text.len + OVERHEAD_BYTES;
    free(audience);
}

static struct audience *find_or_add_audience(struct broker *broker, const weir_bytes *text)
{
    struct audience *audience = find_key(text, &broker->audiences);
    if (audience || !(audience = calloc(1, sizeof *audience + text->len)))
        return audience;
    audience->text = audience->filter =
        weir_bytes_of(memcpy(audience->text_data, text->data, text->len), text->len);
    weir_mqtt_take_share_name(&audience->filter);
    audience->next = weir_mqtt_tree_get(broker->filters, &audience->filter);
    if (audience->next)
        audience->next->previous = audience;
    broker->subscription_bytes += sizeof *audience + text->len + OVERHEAD_BYTES;
    if (weir_mqtt_tree_set(broker->filters, &audience->filter, audience) == 0 &&
        tsearch(audience, &broker->audiences, compare_keys))
        return audience;
    remove_audience_if_empty(broker, audience);
    return NULL;
}

static void remove_subscription(struct broker *broker, struct subscription *subscription)
{
    tdelete(subscription, &subscription->client->subscriptions, compare_keys);
    LIST_REMOVE(subscription, link);
    subscription->client->subscription_count--;
    subscription->audience->count--;
    broker->subscription_bytes -= sizeof *subscription + OVERHEAD_BYTES;
    remove_audience_if_empty(broker, subscription->audience);
    free(subscription);
}

static struct subscription *add_subscription(struct broker *broker, struct client *client,
                                             const weir_bytes *text)
{
    bool has_room =
        client->subscription_count < MAX_SUBSCRIPTIONS &&
        broker->subscription_bytes + weir_mqtt_tree_memory_bytes(broker->filters) < MAX_SUBSCRIPTION_BYTES;
    struct subscription *subscription = has_room ? malloc(sizeof *subscription) : NULL;
    struct audience *audience = subscription ? find_or_add_audience(broker, text) : NULL;
    if (!audience) {
        free(subscription);
        return NULL;
    }
    *subscription = (struct subscription){{audience->text}, client, audience};
    LIST_INSERT_HEAD(&audience->members, subscription, link);
    client->subscription_count++;
    audience->count++;
    broker->subscription_bytes += sizeof *subscription + OVERHEAD_BYTES;
    if (tsearch(subscription, &client->subscriptions, compare_keys))
        return subscription;
    remove_subscription(broker, subscription);
    return NULL;
}

uint8_t routing_subscribe(struct broker *broker, struct client *client, const weir_mqtt_filter *filter,
                          uint32_t id)
{
    struct subscription *old = find_key(&filter->text, &client->subscriptions);
    struct subscription *subscription = old ? old : add_subscription(broker, client, &filter->text);
    if (!subscription)
        return WEIR_MQTT_QUOTA_EXCEEDED;
    const struct audience *audience = subscription->audience;
    subscription->filter = *filter;
    subscription->filter.text = audience->text;
    subscription->id = id;
    if (audience->filter.len == audience->text.len && subscription->retained_due < MAX_RETAINED_REPEATS)
        subscription->retained_due += filter->retained == WEIR_MQTT_RETAINED_ALWAYS ||
                                      (filter->retained == WEIR_MQTT_RETAINED_IF_NEW && !old);
    return filter->qos;
}

uint8_t routing_unsubscribe(struct broker *broker, struct client *client, const weir_bytes *filter)
{
    struct subscription *subscription = find_key(filter, &client->subscriptions);
    if (!subscription)
        return WEIR_MQTT_NO_SUBSCRIPTION;
    remove_subscription(broker, subscription);
    return WEIR_MQTT_SUCCESS;
}

/* The root of a search tree, like any of its nodes, begins with a pointer to its key. */
void routing_forget(struct broker *broker, struct client *client)
{
    while (client->subscriptions)
        remove_subscription(broker, *(struct subscription **)client->subscriptions);
}
