/* decoding.h: checks that no split of its input, and no pause, changes what a decoder gives. */
#ifndef FUZZ_DECODING_H
#define FUZZ_DECODING_H

#include <weir/weir.h>

/* Takes one byte of settings from the front of a fuzzer's input, or 0 if it has run out. */
uint8_t decoding_setting(weir_bytes *input);

/* Appends a message to the record of what was decoded. */
typedef void decoding_recorder(weir_buf *record, weir_msg msg);

/* Records bytes with their length, so that the boundaries of frames count. */
decoding_recorder decoding_record_frame;

/* Takes the way to split from the front of `input`, and decodes the rest. It aborts on a difference.
 * Settings that the decoder refuses are no fault. */
void decoding_check(weir_stage decoder, weir_bytes input, decoding_recorder *recorder);

#endif
