/* attribute.h: values that are attached to a channel, for all its handlers to see. Thread: the channel's
 * loop. */
#ifndef WEIR_CHANNEL_ATTRIBUTE_H
#define WEIR_CHANNEL_ATTRIBUTE_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** A key, whose address is its identity. It must last while any channel has a value for it. */
typedef struct weir_attribute {
    size_t struct_size;
    const char *name WEIR_ZERO;
    /** Runs when a value is replaced, or after the channel has closed and its handlers are removed. */
    void (*release)(void *value) WEIR_ZERO;
} weir_attribute;
WEIR_ENDS_WITH(weir_attribute, release);
#define WEIR_ATTRIBUTE(...) WEIR_TABLE(weir_attribute, __VA_ARGS__)

/**
 * Sets a value, or with NULL removes it.
 *
 * Ownership: takes `value`, unless this fails.
 * Returns:   0, WEIR_ENOMEM, WEIR_ETHREAD, or WEIR_ECLOSED once the channel's values have been released.
 */
int weir_channel_set_attribute(weir_channel *channel, const weir_attribute *key, void *value);

/** The value, or else its parent's (see carrier.h) or its server's, or NULL. Ownership: the channel's. */
void *weir_channel_attribute(const weir_channel *channel, const weir_attribute *key);

/** A value that a server shares with all its connections. It is borrowed, and never released. */
typedef struct weir_attribute_value {
    const weir_attribute *key;
    void *value;
} weir_attribute_value;

/* clang-format off */
/** Defines, for one file, the key NAME_attribute and its typed calls NAME_get(channel) and NAME_set(channel, value). */
#define WEIR_DEFINE_ATTRIBUTE(name_, type, release_) \
    typedef type name_##_value; \
    static const weir_attribute name_##_attribute = WEIR_ATTRIBUTE(.name = #name_, .release = (release_)); \
    __attribute__((unused)) static inline name_##_value *name_##_get(const weir_channel *channel) \
    { return (name_##_value *)weir_channel_attribute(channel, &name_##_attribute); } \
    __attribute__((unused)) static inline int name_##_set(weir_channel *channel, name_##_value *value) \
    { return weir_channel_set_attribute(channel, &name_##_attribute, value); } \
    static_assert(1, "takes the semicolon")
/* clang-format on */

WEIR_END_DECLS
#endif
