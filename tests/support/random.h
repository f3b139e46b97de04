/* random.h: random numbers that a seed repeats on every machine. Start with `struct random r = {seed};`. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);
/** A number from 0 up to, but without, `bound`. */
size_t random_below(struct random *random, size_t bound);
void random_fill(struct random *random, void *data, size_t size);

#endif
