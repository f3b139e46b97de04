/* frames.h: a look at a packet's frames, for what ngtcp2 neither tells nor limits. */
#ifndef QUIC_FRAMES_H
#define QUIC_FRAMES_H

#include <weir/buffer/buf.h>

/* A STOP_SENDING frame. */
struct stop {
    uint64_t stream_id, code;
};

/* Appends each struct stop in `payload` to `stops`, as far as memory allows. Returns how many frames ask for
 * work on connection ids or paths. It ends at a malformed frame, which is ngtcp2's to refuse. */
size_t quic_frames_skim(weir_bytes payload, weir_buf *stops);

#endif
