/* aliases.h: the topics that a peer has given numbers to (MQTT 5, 3.3.2.3.4). */
#ifndef MQTT_ALIASES_H
#define MQTT_ALIASES_H

#include <weir/buffer/bytes.h>

/* NULL is an empty table. */
struct aliases;

/* Returns 0, or WEIR_ENOMEM. */
int aliases_set(struct aliases **aliases, uint16_t alias, const weir_bytes *topic);

/* Empty if the alias is not set. */
weir_bytes aliases_get(const struct aliases *aliases, uint16_t alias);

void aliases_free(struct aliases *aliases);

#endif
