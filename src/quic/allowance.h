/* allowance.h: how often a peer may cause some work. All zero is a full allowance. */
#ifndef QUIC_ALLOWANCE_H
#define QUIC_ALLOWANCE_H

#include "support/util.h"

#include <stdbool.h>

struct allowance {
    uint64_t full_ns; /* when all that has been spent will have come back */
};

/* Five seconds' worth may be spent at once. A refusal spends nothing. */
static inline bool allowance_spend(struct allowance *allowance, uint64_t now_ns, size_t count,
                                   size_t per_second)
{
    const uint64_t second_ns = 1000 * NS_PER_MS;
    uint64_t full_ns = MAX(allowance->full_ns, now_ns) + count * (second_ns / per_second);
    if (full_ns - now_ns > 5 * second_ns)
        return false;
    allowance->full_ns = full_ns;
    return true;
}

#endif
