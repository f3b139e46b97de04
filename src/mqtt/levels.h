/* levels.h: walks a topic or a filter, level by level. */
#ifndef MQTT_LEVELS_H
#define MQTT_LEVELS_H

#include <weir/buffer/bytes.h>

/* A level may be empty, so an empty `rest` does not mean the end: "a/" has two. */
struct levels {
    weir_bytes rest;
    bool ended;
};

static inline weir_bytes levels_take(struct levels *levels)
{
    size_t slash = weir_bytes_find_byte(&levels->rest, 0, '/');
    weir_bytes level = weir_bytes_take(&levels->rest, slash);
    weir_bytes_skip(&levels->rest, 1);
    levels->ended = slash == WEIR_NOT_FOUND;
    return level;
}

static inline bool level_is(weir_bytes level, char wildcard)
{
    return level.len == 1 && level.data[0] == (uint8_t)wildcard;
}

/* Such topics are the server's own, and hidden from a filter that begins with a wildcard (MQTT 5, 4.7.2). */
static inline bool is_reserved(weir_bytes topic)
{
    return topic.len && topic.data[0] == '$';
}

#endif
