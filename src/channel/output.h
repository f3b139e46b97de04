/* output.h: the bytes and file ranges that a stream has yet to send. It exists only while there are some. */
#ifndef CHANNEL_OUTPUT_H
#define CHANNEL_OUTPUT_H

#include "channel/progress.h"

#include <sys/socket.h>
#include <weir/channel/message.h>

enum {
    OUTPUT_INLINE_SEGMENTS = 4,
    OUTPUT_INLINE_BYTES = 256,
    OUTPUT_ALWAYS_COPIED = 4096 /* see weir_bytes_worth_sharing */
};

struct segment {
    bool is_file;
    union {
        weir_bytes bytes;
        weir_file_range range;
    };
};

struct output {
    /* Small writes are copied to the end of the last segment, while its block has room. */
    uint8_t *end;
    size_t room;
    struct segment *last;
    size_t queued;
    bool is_small; /* it has never held anything but its inline bytes */

    struct segment *first, *segments;
    size_t capacity;
    size_t file_bytes;
    size_t next_block_size;
    size_t reserved; /* the capacity of all the blocks that were copied into */
    weir_pool *pool;
    struct marker *markers, **markers_end;

    /* For stream.c */
    size_t flushed; /* how much may go, if flushing is manual */
    struct progress progress;
    int failure; /* of a send, while it waits to be reported: see delivery_fail_send */

    /* What a pending send reads. */
    struct msghdr message;
    struct iovec *many_iovecs, iovecs[OUTPUT_INLINE_SEGMENTS];
    struct segment inline_segments[OUTPUT_INLINE_SEGMENTS];
    uint8_t inline_bytes[OUTPUT_INLINE_BYTES];
};

struct output *output_new(weir_pool *pool, size_t first_block_size);
/* The same for the usual small reply, which needs no block: it has OUTPUT_INLINE_BYTES of room. The caller
 * must claim some. */
struct output *output_new_small(weir_pool *pool);
void output_free(struct output *output);

/* False for a `len` of 0, too. */
static inline bool output_has_room(const struct output *output, size_t len)
{
    return output && len - 1 < output->room;
}

/* Queues `len` bytes of the room, for the caller to fill. */
static inline uint8_t *output_claim(struct output *output, size_t len)
{
    uint8_t *to = output->end;
    output->end = to + len;
    output->room -= len;
    output->last->bytes.len += len;
    output->queued += len;
    return to;
}

/* With `frugal`, it references only bytes that fill half of their block, so that what is queued is a fair
 * measure of what is held. */
int output_add_bytes(struct output *output, const weir_bytes *bytes, bool frugal);
int output_add_file(struct output *output, const weir_file_range *range);
int output_add_marker(struct output *output, weir_msg marker, uint64_t position);

/* Leaves no room, so that a closing stream refuses writes without a test of its own on that path. */
static inline void output_seal(struct output *output)
{
    if (output)
        output->room = 0;
}

static inline size_t output_file_bytes(const struct output *output)
{
    return output ? output->file_bytes : 0;
}

/* The memory that the queue holds. `output` may be NULL. */
size_t output_footprint(const struct output *output);

/* Describes the first `most` queued bytes, or those before a file range. It lasts until the next call. */
struct msghdr *output_gather(struct output *output, size_t most);

/* Drops `len` bytes that were sent, and the markers up to `position`. */
void output_advance(struct output *output, size_t len, uint64_t position);

#endif
