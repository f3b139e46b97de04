/* sum.h: the protocol that docs/writing-a-protocol.md builds.
 *
 * A request is the byte 'S', a 16-bit count, and that many signed 32-bit numbers. The answer is their sum, in
 * 64 bits. All are big-endian. */
#ifndef EXAMPLES_SUM_SERVER_SUM_H
#define EXAMPLES_SUM_SERVER_SUM_H

#include <weir/weir.h>

/* Builds a connection's pipeline. */
weir_setup sum_setup;

#endif
