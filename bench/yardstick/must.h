/* must.h: a measuring program that meets an error says so and stops, as its figures would mean nothing. */
#ifndef BENCH_YARDSTICK_MUST_H
#define BENCH_YARDSTICK_MUST_H

#include <err.h>

#define MUST(condition) ((condition) ? (void)0 : err(1, "%s:%d: %s", __FILE__, __LINE__, #condition))

#endif
