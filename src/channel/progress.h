/* progress.h: how far a stream's peer had acknowledged its output, when that was last seen to change. */
#ifndef CHANNEL_PROGRESS_H
#define CHANNEL_PROGRESS_H

#include <stdint.h>

/* Starts as zero. */
struct progress {
    uint64_t position, at_ns;
};

#endif
