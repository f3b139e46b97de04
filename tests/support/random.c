/* random.c: the SplitMix64 generator, for which every seed is a good one. */
#include "support/random.h"

#include <string.h>

uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

size_t random_below(struct random *random, size_t bound)
{
    return random_next(random) % bound;
}

void random_fill(struct random *random, void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t bits = random_next(random);
        memcpy((char *)data + at, &bits, size - at < sizeof bits ? size - at : sizeof bits);
    }
}
