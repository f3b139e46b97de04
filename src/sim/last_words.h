/* last_words.h: names the seed on stderr if the process dies between `begin` and `end`. */
#ifndef SIM_LAST_WORDS_H
#define SIM_LAST_WORDS_H

#include <stdint.h>

void last_words_begin(void);
void last_words_set(uint64_t seed);
void last_words_end(void);
/* For a child of fork, which must die of a signal and never go on with its parent's tests. */
void last_words_be_final(void);

#endif
