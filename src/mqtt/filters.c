/* filters.c: the payload of a SUBSCRIBE or an UNSUBSCRIBE (MQTT 5, 3.8.3). */
#include "mqtt/wire.h"

bool weir_mqtt_take_filter(weir_bytes *payload, weir_mqtt_kind kind, weir_mqtt_filter *filter)
{
    weir_reader reader = weir_reader_of(payload);
    weir_bytes text = read_field(&reader);
    uint64_t options = kind == WEIR_MQTT_SUBSCRIBE ? weir_reader_uint(&reader, WEIR_BYTE) : 0;
    if (weir_reader_finish(&reader, payload))
        return false;
    /* The reserved bits stay in `retained`, and put it out of range. */
    *filter = (weir_mqtt_filter){.text = text,
                                 .retained = (weir_mqtt_retained)(options >> OPTION_RETAINED_SHIFT),
                                 .qos = options & OPTION_QOS,
                                 .no_local = options & OPTION_NO_LOCAL,
                                 .retain_as_published = options & OPTION_AS_PUBLISHED};
    return true;
}

int weir_mqtt_append_filter(weir_buf *payload, weir_mqtt_kind kind, const weir_mqtt_filter *filter)
{
    if (!is_request(kind) || rules_check_filter(filter, WEIR_MQTT_V5).words)
        return WEIR_EINVAL;
    bool has_options = kind == WEIR_MQTT_SUBSCRIBE;
    int err = weir_buf_ensure(payload, 2 + filter->text.len + has_options);
    if (err)
        return err;
    weir_buf_write_uint(payload, WEIR_BE16, filter->text.len);
    weir_buf_append(payload, filter->text.data, filter->text.len);
    if (has_options)
        weir_buf_write_uint(payload, WEIR_BYTE,
                            filter->qos | (filter->no_local ? OPTION_NO_LOCAL : 0) |
                                (filter->retain_as_published ? OPTION_AS_PUBLISHED : 0) |
                                filter->retained << OPTION_RETAINED_SHIFT);
    return 0;
}
