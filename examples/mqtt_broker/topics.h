/* topics.h: who subscribes to what. All loops share it. Topics and filters must be well-formed. */
#ifndef EXAMPLES_MQTT_BROKER_TOPICS_H
#define EXAMPLES_MQTT_BROKER_TOPICS_H

#include <weir/weir.h>

enum {
    TOPICS_MAX_BYTES = 256 * 1024 * 1024, /* for all subscriptions together */
    TOPICS_MAX_SUBSCRIPTIONS = 4096,      /* of one subscriber */
    TOPICS_SLOW_BYTES = 32 * 1024 * 1024  /* a subscriber that is further behind misses messages */
};

/* Set `channel`, and zero the rest. The channel must stay valid until topics_unsubscribe_all. */
struct subscriber {
    weir_channel *channel;
    void *subscriptions;
    size_t count;
};

/* Returns false if a limit is in the way, or memory is short. Subscribing again changes nothing. */
bool topics_subscribe(struct subscriber *subscriber, weir_bytes filter);
void topics_unsubscribe(struct subscriber *subscriber, weir_bytes filter);
void topics_unsubscribe_all(struct subscriber *subscriber);

/* Writes `packet` once for each subscription that matches, whichever loop its channel is on. */
void topics_publish(weir_bytes topic, const weir_bytes *packet);

#endif
