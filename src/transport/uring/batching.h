/* batching.h: decides when a busy loop waits a moment for several arrivals, rather than waking for each. */
#ifndef TRANSPORT_URING_BATCHING_H
#define TRANSPORT_URING_BATCHING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A batching wait ends after this many arrivals, or this long. */
enum { BATCH_ARRIVALS = 16, BATCH_WAIT_NS = 60000 };

/* Starts as zero. Time is divided into periods of a fixed number of arrivals. */
struct batching {
    bool on;
    unsigned arrivals;     /* in this period */
    unsigned periods_left; /* of batching if it is on, and otherwise until it may be tried */
    unsigned rest_periods; /* that the last failure cost */
    unsigned lean_waits;
    uint64_t began_ns, began_cpu_ns; /* this period */
    uint64_t unbatched_period_ns;
    int64_t lag_ns; /* how far batching has fallen behind the unbatched pace */
};

/* Notes a turn's arrivals, and whether it `waited` for a batch. Returns whether the next one should. */
bool batching_note_turn(struct batching *batching, unsigned arrivals, bool waited, size_t sockets);

#endif
