/* progress.h: how far a stream's peer had acknowledged its output, when that was last seen to change. */
#ifndef CHANNEL_PROGRESS_H
#define CHANNEL_PROGRESS_H

#include "support/util.h"

#include <stdbool.h>

/* Starts as zero. */
struct progress {
    uint64_t position, at_ns;
};

/* Notes how far the peer has come, and says whether it has been stuck there for `timeout_ms`. */
static inline bool progress_has_stalled(struct progress *progress, uint64_t position, uint64_t now_ns,
                                        uint64_t timeout_ms)
{
    if (!progress->at_ns || position != progress->position)
        *progress = (struct progress){.position = position, .at_ns = now_ns};
    return now_ns >= deadline_after(progress->at_ns, timeout_ms);
}

#endif
