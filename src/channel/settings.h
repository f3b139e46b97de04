/* settings.h: channel options with their defaults filled in, counted so that a server's channels share one
 * copy. */
#ifndef CHANNEL_SETTINGS_H
#define CHANNEL_SETTINGS_H

#include <stdatomic.h>
#include <weir/channel/attribute.h>
#include <weir/channel/channel.h>

struct channel_settings {
    /* Atomic because other threads' writes read them while weir_channel_configure may change them. */
    _Atomic size_t high_water, max_output;
    size_t low_water, max_undecoded;
    size_t max_memory;     /* 0 for none */
    struct budget *budget; /* a server's, or NULL; retained */
    uint64_t stall_timeout_ms, linger_ms;
    weir_pool *pool; /* NULL for the loop's */
    bool accepted, backpressure, manual_flush, outlasts_drain, passes_descriptors;
    int send_flags;
    size_t max_unsent;                /* 0 for none */
    struct cohort *cohort;            /* a server's, which outlives its connections; or NULL */
    weir_attribute_value *attributes; /* a server's; owned, and ends with a NULL key */
    /* Set only on one channel's private copy: what it replaced, which another thread may still be reading. */
    struct channel_settings *replaced;
    atomic_size_t refs;
};

int channel_settings_new(const weir_channel_options *options, bool accepted,
                         struct channel_settings **settings, weir_error *error);
int channel_settings_set_for_server(struct channel_settings *settings, const weir_attribute_value *attributes,
                                    size_t budget_bytes);
/* Has an open channel count toward a server's budget, which may be NULL. Returns as weir_server_share_budget.
 */
int channel_settings_join_budget(weir_channel *channel, struct budget *budget);
struct channel_settings *channel_settings_retain(struct channel_settings *settings);
void channel_settings_release(struct channel_settings *settings);

/* What a channel with no options uses. It needs no release. */
struct channel_settings *channel_settings_default(void);

#endif
