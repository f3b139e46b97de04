/* backoff.h: the growing, jittered wait between tries. */
#ifndef BOOTSTRAP_BACKOFF_H
#define BOOTSTRAP_BACKOFF_H

#include "support/util.h"

#include <weir/bootstrap/client.h>

struct backoff {
    weir_backoff_options options;
    uint64_t ceiling_ms; /* of the last wait, or 0 if nothing has failed since the reset */
};

static inline int backoff_init(struct backoff *backoff, const weir_backoff_options *given, weir_error *error)
{
    weir_backoff_options *options = &backoff->options;
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "the back-off's options were not made by WEIR_BACKOFF");
    if (!options->max_delay_ms)
        options->max_delay_ms = MAX(options->first_delay_ms, 30000);
    if (!options->first_delay_ms)
        options->first_delay_ms = MIN(options->max_delay_ms, 100);
    if (!options->stable_ms)
        options->stable_ms = 1000;
    if (options->first_delay_ms > options->max_delay_ms)
        return weir_error_set(error, WEIR_EINVAL, "first_delay_ms is above max_delay_ms");
    backoff->ceiling_ms = 0;
    return 0;
}

static inline void backoff_reset(struct backoff *backoff)
{
    backoff->ceiling_ms = 0;
}

static inline uint64_t backoff_next_ms(struct backoff *backoff, weir_loop *loop)
{
    uint64_t last = backoff->ceiling_ms, most = backoff->options.max_delay_ms;
    backoff->ceiling_ms = last == 0 ? backoff->options.first_delay_ms : last > most / 2 ? most : last * 2;
    return backoff->ceiling_ms - weir_loop_random(loop) % (backoff->ceiling_ms / 2 + 1);
}

#endif
