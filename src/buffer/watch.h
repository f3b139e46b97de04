/* watch.h: blocks that are watched for leaks, or by a memory checker.
 *
 * A watched block is a stand-in that holds the real one, so blocks that are not watched pay nothing. */
#ifndef BUFFER_WATCH_H
#define BUFFER_WATCH_H

#include "buffer/block.h"

/* Reads WEIR_LEAKS. Returns 0, or WEIR_EINVAL. */
int watch_level_from_environment(weir_leak_detection *level, weir_error *error);

/* Returns a stand-in for `block`, of which `size` bytes were asked for, or `block` if it needs or can get
 * none. */
weir_block *watch_block(weir_block *block, size_t size, weir_leak_detection level);

void watch_note_kept(weir_block *stand_in);

/* Frees a stand-in, and returns the real block. */
weir_block *watch_end(weir_block *stand_in);

#endif
