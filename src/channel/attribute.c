/* attribute.c: a channel's attributes, in a list, since it has few. */
#include "channel/channel.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>

struct attribute {
    struct attribute *next;
    const weir_attribute *key;
    void *value;
};

static void release_value(const weir_attribute *key, void *value)
{
    if (value && key->release)
        key->release(value);
}

static void unlink_attribute(struct attribute **link)
{
    struct attribute gone = **link;
    weir_free(*link);
    *link = gone.next;
    release_value(gone.key, gone.value);
}

int weir_channel_set_attribute(weir_channel *channel, const weir_attribute *key, void *value)
{
    if (!weir_loop_is_current(channel->loop))
        return WEIR_ETHREAD;
    if (value && channel->state >= CHANNEL_DISMANTLED)
        return WEIR_ECLOSED;
    struct attribute **link = &channel->attributes;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    if (*link && value) {
        void *old = (*link)->value;
        (*link)->value = value;
        release_value(key, old == value ? NULL : old);
    } else if (*link) {
        unlink_attribute(link);
    } else if (value) {
        *link = weir_malloc(sizeof **link);
        if (!*link)
            return WEIR_ENOMEM;
        **link = (struct attribute){.key = key, .value = value};
    }
    return 0;
}

void *weir_channel_attribute(const weir_channel *channel, const weir_attribute *key)
{
    for (const weir_channel *owner = channel; owner; owner = weir_channel_parent(owner))
        for (const struct attribute *attribute = owner->attributes; attribute; attribute = attribute->next)
            if (attribute->key == key)
                return attribute->value;
    for (const weir_channel *owner = channel; owner; owner = weir_channel_parent(owner))
        for (const struct channel_settings *settings = owner->settings; settings;
             settings = settings->replaced)
            for (const weir_attribute_value *shared = settings->attributes; shared && shared->key; shared++)
                if (shared->key == key)
                    return shared->value;
    return NULL;
}

void attribute_release_all(weir_channel *channel)
{
    while (channel->attributes)
        unlink_attribute(&channel->attributes);
}
