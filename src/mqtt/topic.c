/* topic.c: the syntax and the matching of topics and filters (MQTT 5, 4.7 and 4.8). */
#include "mqtt/levels.h"
#include "mqtt/rules.h"

#include <weir/buffer/utf8.h>
#include <weir/mqtt/topic.h>

#define SHARE_PREFIX "$share/"

bool is_text(const weir_bytes *field)
{
    return field->len <= MQTT_MAX_FIELD_BYTES && weir_bytes_is_utf8(field) &&
           weir_bytes_find_byte(field, 0, '\0') == WEIR_NOT_FOUND;
}

/* One pass serves the usual topic, which is plain ASCII: every PUBLISH comes through here. */
static struct fault check_levels(const weir_bytes *text, bool is_filter)
{
    if (text->len == 0)
        return PROTOCOL_ERROR("an empty topic");
    size_t levels = 1;
    bool is_plain = text->len <= MQTT_MAX_FIELD_BYTES;
    for (size_t i = 0; i < text->len; i++) {
        uint8_t byte = text->data[i];
        if (byte > '/' && byte < 0x80)
            continue;
        levels += byte == '/';
        is_plain &= byte != 0 && byte < 0x80;
        if (byte != '+' && byte != '#')
            continue;
        bool begins_level = i == 0 || text->data[i - 1] == '/';
        bool ends_level = i + 1 == text->len || (byte == '+' && text->data[i + 1] == '/');
        if (!is_filter || !begins_level || !ends_level)
            return PROTOCOL_ERROR("a misplaced wildcard");
    }
    if (!is_plain && !is_text(text))
        return MALFORMED("a topic that is not UTF-8, or over 65535 bytes");
    if (levels > WEIR_MQTT_MAX_LEVELS)
        return (struct fault){"a topic with too many levels",
                              is_filter ? WEIR_MQTT_INVALID_FILTER : WEIR_MQTT_INVALID_TOPIC};
    return NO_FAULT;
}

struct fault topic_check(const weir_bytes *topic)
{
    return check_levels(topic, false);
}

struct fault filter_check(const weir_bytes *filter)
{
    return check_levels(filter, true);
}

bool is_shared(const weir_bytes *filter)
{
    return weir_bytes_starts_with(filter, SHARE_PREFIX, strlen(SHARE_PREFIX));
}

weir_bytes weir_mqtt_take_share_name(weir_bytes *filter)
{
    const weir_bytes none = weir_bytes_of("", 0);
    if (!is_shared(filter))
        return none;
    struct levels levels = {*filter};
    levels_take(&levels);
    weir_bytes name = levels_take(&levels);
    if (!name.len || level_is(name, '+') || !levels.rest.len)
        return none;
    *filter = levels.rest;
    return name;
}

bool weir_mqtt_matches(const weir_bytes *filter, const weir_bytes *topic)
{
    struct levels wanted = {*filter}, given = {*topic};
    for (bool takes_wildcards = !is_reserved(*topic); !wanted.ended; takes_wildcards = true) {
        weir_bytes pattern = levels_take(&wanted);
        if (level_is(pattern, '#'))
            return takes_wildcards;
        if (given.ended)
            return false;
        weir_bytes level = levels_take(&given);
        if (level_is(pattern, '+') ? !takes_wildcards : !weir_bytes_equal(&pattern, &level))
            return false;
    }
    return given.ended;
}
