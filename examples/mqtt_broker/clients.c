/* clients.c: who has a session, and what becomes of it and its will once it has gone (MQTT 5, 3.1.2). */
#include "broker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum { SWEEP_MS = 250 };
#define NEVER_EXPIRES UINT32_MAX

/* The lock alone prefers readers, so steady publishing would keep a subscriber waiting for ever. */
void broker_lock(struct broker *broker, bool to_change)
{
    pthread_mutex_lock(&broker->turn);
    (to_change ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&broker->lock);
    pthread_mutex_unlock(&broker->turn);
}

void broker_unlock(struct broker *broker)
{
    pthread_rwlock_unlock(&broker->lock);
}

static void add_absent(struct broker *broker, struct client *client)
{
    if (client->connection)
        *client->connection = NULL;
    client->connection = NULL;
    client->left_at_ms = now_ms();
    LIST_INSERT_HEAD(&broker->absent, client, absent_link);
    broker->absent_count++;
}

static void remove_absent(struct broker *broker, struct client *client)
{
    LIST_REMOVE(client, absent_link);
    broker->absent_count--;
}

static struct client *add_client(struct broker *broker, const weir_bytes *id)
{
    struct client *client = calloc(1, sizeof *client + id->len);
    if (!client)
        return NULL;
    client->id = weir_bytes_of(memcpy(client->id_data, id->data, id->len), id->len);
    if (weir_mqtt_session_new(NULL, &client->session, NULL) ||
        !tsearch(client, &broker->clients, compare_keys)) {
        weir_mqtt_session_release(client->session);
        free(client);
        return NULL;
    }
    add_absent(broker, client);
    return client;
}

static void remove_client(struct broker *broker, struct client *client)
{
    routing_forget(broker, client);
    tdelete(client, &broker->clients, compare_keys);
    remove_absent(broker, client);
    weir_mqtt_session_release(client->session);
    weir_msg_release(&client->will);
    free(client);
}

/* Publishes an absent client's will and ends its session, when each is due. Says whether it lives on. */
static bool settle(struct broker *broker, struct client *client)
{
    uint64_t now = MAX(now_ms(), client->left_at_ms);
    uint64_t end_ms = client->expiry_seconds == NEVER_EXPIRES
                          ? UINT64_MAX
                          : client->left_at_ms + client->expiry_seconds * UINT64_C(1000);
    const weir_mqtt_packet *will = weir_msg_mqtt(client->will);
    uint64_t delay = will ? weir_mqtt_property_number(&will->properties, WEIR_MQTT_WILL_DELAY, 0) : 0;
    uint64_t will_ms = MIN(client->left_at_ms + delay * 1000, end_ms);
    if (will && now >= will_ms) {
        routing_publish(broker, client, will);
        weir_msg_release(&client->will);
    }
    if (now >= end_ms)
        remove_client(broker, client);
    else
        broker->sweep_at_ms = MIN(broker->sweep_at_ms, now < will_ms ? will_ms : end_ms);
    return now < end_ms;
}

static void sweep(void *arg, int status)
{
    struct broker *broker = arg;
    broker_lock(broker, true);
    if (!status && now_ms() >= broker->sweep_at_ms) {
        broker->sweep_at_ms = UINT64_MAX;
        for (struct client *client = LIST_FIRST(&broker->absent), *next; client; client = next) {
            next = LIST_NEXT(client, absent_link);
            settle(broker, client);
        }
    }
    broker_unlock(broker);
}

void clients_leave(struct broker *broker, struct client *client)
{
    add_absent(broker, client);
    settle(broker, client);
}

/* Returns the absent client whose session goes on, if there is one. */
static struct client *take_over(struct broker *broker, const weir_mqtt_login *login)
{
    struct client *client = find_key(&login->client_id, &broker->clients);
    if (!client)
        return NULL;
    weir_mqtt_session_evict(client->session);
    if (client->connection)
        add_absent(broker, client);
    if (login->clean_start)
        client->expiry_seconds = 0;
    return settle(broker, client) ? client : NULL;
}

uint8_t clients_arrive(struct broker *broker, weir_ctx *ctx, const weir_mqtt_packet *connect,
                       bool *is_resumed)
{
    const weir_mqtt_login *login = connect->login;
    bool lasts = login->version == WEIR_MQTT_V311 && !login->clean_start;
    uint32_t expiry_seconds =
        weir_mqtt_property_number(&connect->properties, WEIR_MQTT_SESSION_EXPIRY, lasts ? NEVER_EXPIRES : 0);
    struct client *client = take_over(broker, login);
    *is_resumed = client != NULL;
    if (!client && expiry_seconds && broker->absent_count >= MAX_ABSENT_CLIENTS)
        return WEIR_MQTT_QUOTA_EXCEEDED;

    char text[20];
    weir_bytes id = login->client_id;
    while (!login->client_id.len && (!id.len || find_key(&id, &broker->clients)))
        id = weir_bytes_of(
            text, (size_t)snprintf(text, sizeof text, "%" PRIx64, weir_loop_random(weir_ctx_loop(ctx))));
    weir_msg will = {0};
    if ((login->will && weir_msg_keep(weir_msg_of(&weir_mqtt_type, login->will), &will)) ||
        (!client && !(client = add_client(broker, &id)))) {
        weir_msg_release(&will);
        return WEIR_MQTT_SERVER_UNAVAILABLE;
    }
    remove_absent(broker, client);
    weir_msg_release(&client->will);
    client->will = will;
    client->expiry_seconds = expiry_seconds;
    client->connection = weir_ctx_state(ctx);
    *client->connection = client;
    return weir_mqtt_session_attach(client->session, weir_ctx_channel(ctx)) ? WEIR_MQTT_SERVER_UNAVAILABLE
                                                                            : WEIR_MQTT_SUCCESS;
}

static void start_sweeping(void *arg, int status)
{
    struct broker *broker = arg;
    if (!status && weir_timer_new(weir_loop_current(), sweep, broker, &broker->sweeper) == 0)
        weir_timer_start(broker->sweeper, SWEEP_MS, SWEEP_MS);
}

int broker_init(struct broker *broker, weir_loop *sweeping_loop, weir_error *error)
{
    *broker = (struct broker){PTHREAD_RWLOCK_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
    int err = weir_mqtt_tree_new(&broker->filters);
    if (!err)
        err = weir_mqtt_tree_new(&broker->retained);
    if (!err)
        err = weir_loop_post(sweeping_loop, start_sweeping, broker);
    return err ? weir_error_set(error, err, "start the broker") : 0;
}

void broker_destroy(struct broker *broker)
{
    while (!LIST_EMPTY(&broker->absent))
        remove_client(broker, LIST_FIRST(&broker->absent));
    weir_mqtt_tree_free(broker->filters, NULL);
    weir_mqtt_tree_free(broker->retained, routing_free_retained);
    weir_timer_free(broker->sweeper);
}
