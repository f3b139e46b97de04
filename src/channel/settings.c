/* settings.c: checks channel options, and applies them. */
#include "channel/settings.h"
#include "channel/channel.h"
#include "channel/stream.h"
#include "loop/budget.h"

#include <weir/base/memory.h>

enum {
    HIGH_WATER = 64 * 1024,
    MAX_OUTPUT = 64 * 1024 * 1024,
    MAX_UNDECODED = 64 * 1024 * 1024,
    STALL_TIMEOUT_MS = 60 * 1000,
    LINGER_MS = 2 * 1000
};

static struct channel_settings defaults = {.high_water = HIGH_WATER,
                                           .low_water = HIGH_WATER / 2,
                                           .max_output = MAX_OUTPUT,
                                           .max_undecoded = MAX_UNDECODED,
                                           .stall_timeout_ms = STALL_TIMEOUT_MS,
                                           .linger_ms = LINGER_MS};

struct channel_settings *channel_settings_default(void)
{
    return &defaults;
}

static int read_options(const weir_channel_options *given, weir_channel_options *options, weir_error *error)
{
    if (weir_options_copy(options, sizeof *options, given) || options->backpressure > WEIR_BACKPRESSURE_OFF)
        return weir_error_set(error, WEIR_EINVAL, "channel options");
    if (!options->high_water_bytes)
        options->high_water_bytes = HIGH_WATER;
    if (!options->low_water_bytes)
        options->low_water_bytes = MAX(options->high_water_bytes / 2, 1);
    if (options->low_water_bytes > options->high_water_bytes)
        return weir_error_set(error, WEIR_EINVAL, "low_water_bytes (%zu) is above high_water_bytes (%zu)",
                              options->low_water_bytes, options->high_water_bytes);
    return 0;
}

static void apply(struct channel_settings *settings, const weir_channel_options *options)
{
    settings->high_water = options->high_water_bytes;
    settings->low_water = options->low_water_bytes;
    settings->max_output = options->max_output_bytes ? options->max_output_bytes : MAX_OUTPUT;
    settings->max_undecoded = options->max_undecoded_bytes ? options->max_undecoded_bytes : MAX_UNDECODED;
    settings->stall_timeout_ms = options->stall_timeout_ms ? options->stall_timeout_ms : STALL_TIMEOUT_MS;
    settings->max_memory = options->max_memory_bytes;
    settings->linger_ms = options->linger_ms ? options->linger_ms : LINGER_MS;
    settings->backpressure = options->backpressure == WEIR_BACKPRESSURE_DEFAULT
                                 ? settings->accepted
                                 : options->backpressure == WEIR_BACKPRESSURE_ON;
    settings->manual_flush = options->manual_flush;
    settings->outlasts_drain = options->outlasts_drain;
    settings->passes_descriptors = options->passes_descriptors;
    settings->max_unsent = options->max_unsent_bytes;
    /* TCP tests its limit only when it begins a packet, and would first fill the last one, to 64 KiB. */
    settings->send_flags = options->max_unsent_bytes ? MSG_EOR : 0;
}

static struct channel_settings *allocate(bool accepted, weir_pool *pool)
{
    struct channel_settings *settings = weir_calloc(1, sizeof *settings);
    if (settings) {
        atomic_init(&settings->refs, 1);
        settings->accepted = accepted;
        settings->pool = pool;
        weir_pool_retain(pool);
    }
    return settings;
}

int channel_settings_new(const weir_channel_options *options, bool accepted,
                         struct channel_settings **settings, weir_error *error)
{
    weir_channel_options checked;
    int err = read_options(options, &checked, error);
    if (err)
        return err;
    *settings = allocate(accepted, checked.pool);
    if (!*settings)
        return weir_error_set(error, WEIR_ENOMEM, "channel options");
    apply(*settings, &checked);
    return 0;
}

int channel_settings_set_for_server(struct channel_settings *settings, const weir_attribute_value *attributes,
                                    size_t budget_bytes)
{
    if (budget_bytes && !(settings->budget = budget_new(budget_bytes)))
        return WEIR_ENOMEM;
    size_t count = 0;
    while (attributes && attributes[count].key)
        count++;
    if (!count)
        return 0;
    settings->attributes = weir_calloc(count + 1, sizeof *attributes);
    if (!settings->attributes)
        return WEIR_ENOMEM;
    memcpy(settings->attributes, attributes, count * sizeof *attributes);
    return 0;
}

struct channel_settings *channel_settings_retain(struct channel_settings *settings)
{
    if (settings != &defaults)
        atomic_fetch_add_explicit(&settings->refs, 1, memory_order_relaxed);
    return settings;
}

void channel_settings_release(struct channel_settings *settings)
{
    while (settings && settings != &defaults &&
           atomic_fetch_sub_explicit(&settings->refs, 1, memory_order_acq_rel) == 1) {
        struct channel_settings *replaced = settings->replaced;
        weir_pool_release(settings->pool);
        budget_release(settings->budget);
        weir_free(settings->attributes);
        weir_free(settings);
        settings = replaced;
    }
}

int channel_settings_join_budget(weir_channel *channel, struct budget *budget)
{
    int err = channel_check_usable(channel);
    if (err || !budget)
        return err;
    struct channel_settings *old = channel->settings;
    if (old->budget || (channel->flags & IS_CHILD))
        return WEIR_EINVAL;
    struct channel_settings *own = weir_malloc(sizeof *own);
    if (!own)
        return WEIR_ENOMEM;
    *own = *old;
    atomic_init(&own->refs, 1);
    own->replaced = old;
    own->budget = budget_retain(budget);
    own->attributes = NULL; /* they stay with `replaced` */
    weir_pool_retain(own->pool);
    channel->settings = own;
    channel->counts_memory = true;
    channel_schedule(channel, 0);
    return 0;
}

int weir_channel_configure(weir_channel *channel, const weir_channel_options *options, weir_error *error)
{
    int err = channel_check_usable(channel);
    if (err)
        return weir_error_set(error, err, "configure a channel");
    weir_channel_options checked;
    err = read_options(options, &checked, error);
    if (err)
        return err;
    if (checked.pool && checked.pool != channel_pool(channel))
        return weir_error_set(error, WEIR_EINVAL, "an open channel's pool cannot change");

    struct channel_settings *old = channel->settings, *own = old;
    if (!old->replaced || atomic_load(&old->refs) > 1) {
        own = allocate(old->accepted, old->pool);
        if (!own)
            return weir_error_set(error, WEIR_ENOMEM, "configure a channel");
        own->replaced = old;
        own->cohort = old->cohort;
        own->budget = budget_retain(old->budget);
    }
    bool was_manual = old->manual_flush, limits_anew = old->max_unsent != checked.max_unsent_bytes;
    apply(own, &checked);
    channel->settings = own;
    channel->counts_memory |= own->max_memory != 0;
    if (limits_anew)
        stream_limit_unsent(channel);
    if (own->manual_flush && !was_manual)
        stream_flush(channel);
    channel_schedule(channel, FLUSH_DUE | SEND_DUE);
    flow_update(channel);
    return 0;
}
