/* broker.h: what all the broker's loops share. One lock guards it, which publishers take only to read. */
#ifndef EXAMPLES_MQTT_BROKER_BROKER_H
#define EXAMPLES_MQTT_BROKER_BROKER_H

#include <pthread.h>
#include <search.h>
#include <sys/queue.h>
#include <weir/mqtt.h>
#include <weir/weir.h>

/* A client that is further behind than its session allows (32 MiB) misses messages. */
enum {
    MAX_PACKET_BYTES = 16 << 20,
    MAX_SUBSCRIPTION_BYTES = 256 << 20, /* of all clients together */
    MAX_RETAINED_BYTES = 256 << 20,
    MAX_SUBSCRIPTIONS = 4096, /* of one client */
    MAX_RETAINED_REPEATS = 8, /* for one SUBSCRIBE that repeats a filter */
    MAX_ABSENT_CLIENTS = 1000000,
    MAX_TOPIC_ALIASES = 64
};

/* It lasts as long as its session. It begins with its key in `clients`. */
struct client {
    weir_bytes id;
    weir_mqtt_session *session;
    struct client **connection; /* its handler's state, which points back; NULL while it is absent */
    weir_msg will;
    uint32_t expiry_seconds, subscription_count;
    uint64_t left_at_ms;
    void *subscriptions;
    LIST_ENTRY(client) absent_link;
    uint8_t id_data[];
};

struct broker {
    pthread_rwlock_t lock;
    pthread_mutex_t turn;
    void *clients, *audiences;
    LIST_HEAD(, client) absent;
    size_t absent_count, subscription_bytes, retained_bytes;
    weir_mqtt_tree *filters, *retained;
    weir_timer *sweeper;
    uint64_t sweep_at_ms;
};

/* clients.c. Destroy the broker once its loops have ended. */
int broker_init(struct broker *broker, weir_loop *sweeping_loop, weir_error *error);
void broker_destroy(struct broker *broker);
void broker_lock(struct broker *broker, bool to_change);
void broker_unlock(struct broker *broker);
/* Gives the connection its client, and returns the reason code of the CONNACK. */
uint8_t clients_arrive(struct broker *broker, weir_ctx *ctx, const weir_mqtt_packet *connect,
                       bool *is_resumed);
void clients_leave(struct broker *broker, struct client *client);

/* routing.c */
void routing_publish(struct broker *broker, const struct client *sender, const weir_mqtt_packet *message);
/* Each returns the filter's reason code. */
uint8_t routing_subscribe(struct broker *broker, struct client *client, const weir_mqtt_filter *filter,
                          uint32_t id);
uint8_t routing_unsubscribe(struct broker *broker, struct client *client, const weir_bytes *filter);
/* Sends the retained messages that a subscription is due, after its SUBACK. */
void routing_send_retained(struct broker *broker, struct client *client, const weir_bytes *filter);
void routing_forget(struct broker *broker, struct client *client);
void routing_free_retained(void *retained);

/* connection.c. A weir_setup, whose argument is the broker. */
int broker_setup(weir_channel *channel, void *broker);

/* For tsearch, on structs that begin with a weir_bytes. */
static inline int compare_keys(const void *a, const void *b)
{
    return weir_bytes_compare(a, b);
}

static inline void *find_key(const weir_bytes *key, void *const *root)
{
    void **found = tfind(key, root, compare_keys);
    return found ? *found : NULL;
}

static inline uint64_t now_ms(void)
{
    return weir_loop_now_ms(weir_loop_current());
}

#endif
