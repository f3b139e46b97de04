/* mask.h: the masking of a client's frames (RFC 6455, 5.3). */
#ifndef WEBSOCKET_MASK_H
#define WEBSOCKET_MASK_H

#include <stddef.h>
#include <stdint.h>

enum { MASK_BYTES = 4 };

/* Masks or unmasks into `to`, which must not overlap `from`, and turns `key` for the bytes that follow. */
void mask_copy(uint8_t *to, const uint8_t *from, size_t len, uint8_t key[MASK_BYTES]);

/* Turns `key` for the bytes that follow `len` others. */
void mask_turn(uint8_t key[MASK_BYTES], size_t len);

#endif
