/* output.h: a stream's output, from its write until the peer has acknowledged it.
 * ngtcp2 copies nothing, so bytes that it has been shown stay where they are until then. */
#ifndef QUIC_OUTPUT_H
#define QUIC_OUTPUT_H

#include "quic/library.h"

#include <weir/channel/message.h>

/* All zero is empty. */
struct output {
    struct piece *first, *last;
    struct piece *cursor; /* the first that has something left to send */
    size_t unsent_bytes;  /* with each file as 128 KiB at most */
    size_t unacknowledged_bytes;
    size_t memory_bytes;
};

/* Takes bytes, a composite, a file range or a marker. Returns 0, WEIR_ETYPE or WEIR_ENOMEM. */
int quic_output_add(struct output *output, weir_msg msg, weir_pool *pool);

/* The front of what is unsent: a packet's worth, if there is that much. */
struct output_front {
    ngtcp2_vec parts[8];
    size_t count, len;
    bool is_all;
};

/* Returns 0, or the error of reading a file. */
int quic_output_show(struct output *output, weir_pool *pool, struct output_front *front);

void quic_output_note_sent(struct output *output, size_t len);

/* Frees the oldest `len` bytes, and reaches the markers behind them. */
void quic_output_note_acknowledged(struct output *output, size_t len);

/* Drops the markers, and all that has not been sent. */
void quic_output_drop_unsent(struct output *output);

/* Drops all. */
void quic_output_clear(struct output *output);

#endif
