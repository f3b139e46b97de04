/* topic.h: MQTT's topics and filters, and a tree in which a broker finds those that match. */
#ifndef WEIR_MQTT_TOPIC_H
#define WEIR_MQTT_TOPIC_H

#include <weir/buffer/bytes.h>

WEIR_BEGIN_DECLS

/** The most levels that a topic or a filter may have. */
#define WEIR_MQTT_MAX_LEVELS 128

/**
 * Whether `filter` matches `topic`. A wildcard at its start matches no topic that begins with '$'. Both must
 * be well-formed, as those are that the codec reads. Thread: any.
 */
bool weir_mqtt_matches(const weir_bytes *filter, const weir_bytes *topic);

/**
 * Takes "$share/NAME/" from the front of a shared subscription's filter, and returns NAME, which is part of
 * it. Any other filter stays whole, and gives an empty name. Thread: any.
 */
weir_bytes weir_mqtt_take_share_name(weir_bytes *filter);

/**
 * Maps filters, or else topics, to the caller's values. A search costs as much as the keys that could match.
 *
 * Thread: one at a time may change it, and any number may search it while none does.
 */
typedef struct weir_mqtt_tree weir_mqtt_tree;

/** It must not change the tree. */
typedef void weir_mqtt_visitor(void *value, void *arg);

/** Ownership: free it with weir_mqtt_tree_free. Returns 0, or WEIR_ENOMEM. */
int weir_mqtt_tree_new(weir_mqtt_tree **tree);

/** Gives each value to `release`, unless that is NULL, and frees the tree. A NULL tree is ignored. */
void weir_mqtt_tree_free(weir_mqtt_tree *tree, void (*release)(void *value));

/** The value of exactly this key, or NULL. */
void *weir_mqtt_tree_get(const weir_mqtt_tree *tree, const weir_bytes *key);

/**
 * Sets a key's value. NULL removes the key; that, and replacing a value, cannot fail.
 *
 * Ownership: the key is copied. Values stay the caller's.
 * Returns:   0, WEIR_ETOOLONG for more than WEIR_MQTT_MAX_LEVELS, or WEIR_ENOMEM.
 */
int weir_mqtt_tree_set(weir_mqtt_tree *tree, const weir_bytes *key, void *value);

/** About how much memory the tree's keys take, for a limit of the caller's. */
size_t weir_mqtt_tree_memory_bytes(const weir_mqtt_tree *tree);

/** In a tree of filters, such as subscriptions, visits each one that matches `topic`. */
void weir_mqtt_tree_find_filters(const weir_mqtt_tree *tree, const weir_bytes *topic,
                                 weir_mqtt_visitor *visit, void *arg);

/** In a tree of topics, such as retained messages, visits each one that `filter` matches. */
void weir_mqtt_tree_find_topics(const weir_mqtt_tree *tree, const weir_bytes *filter,
                                weir_mqtt_visitor *visit, void *arg);

WEIR_END_DECLS
#endif
