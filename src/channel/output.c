/* output.c: the output queue. Segments may move while a send is pending; the bytes and iovecs never do. */
#include "channel/output.h"
#include "channel/marker.h"
#include "support/gather.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>

enum { SMALLEST_BLOCK = 256, LARGEST_BLOCK = 64 * 1024 };

/* On io_uring every channel that was answered in a turn has an output until the next. */
static weir_recycler spare_outputs = WEIR_RECYCLER(sizeof(struct output), 1024);

static inline struct output *make_output(weir_pool *pool, size_t first_block_size)
{
    struct output *output = weir_recycler_get(&spare_outputs);
    if (!output)
        return NULL;
    output->end = NULL;
    output->room = output->queued = output->file_bytes = output->reserved = output->flushed = 0;
    output->first = output->segments = output->inline_segments;
    output->last = NULL;
    output->capacity = OUTPUT_INLINE_SEGMENTS;
    output->next_block_size = MIN(MAX(first_block_size, SMALLEST_BLOCK), LARGEST_BLOCK);
    output->pool = pool;
    output->markers = NULL;
    output->markers_end = &output->markers;
    output->progress.at_ns = 0;
    output->failure = 0;
    output->many_iovecs = NULL;
    output->is_small = false;
    return output;
}

struct output *output_new(weir_pool *pool, size_t first_block_size)
{
    return make_output(pool, first_block_size);
}

struct output *output_new_small(weir_pool *pool)
{
    struct output *output = make_output(pool, 4 * OUTPUT_INLINE_BYTES);
    if (!output)
        return NULL;
    output->is_small = true;
    output->end = output->inline_bytes;
    output->room = output->reserved = OUTPUT_INLINE_BYTES;
    output->last = output->first;
    *output->last = (struct segment){.bytes = {.data = output->end}};
    return output;
}

static void drop_first(struct output *output)
{
    struct segment *segment = output->first;
    if (segment->is_file)
        weir_file_release(segment->range.file);
    else
        weir_block_release(segment->bytes.block);
    if (segment == output->last) {
        output->first = output->segments;
        output->last = NULL;
        output->reserved -= output->room;
        output->room = 0;
    } else {
        output->first++;
    }
}

static void drop_marker(struct output *output)
{
    struct marker *marker = output->markers;
    output->markers = marker->next;
    if (!output->markers)
        output->markers_end = &output->markers;
    marker_release(marker);
}

static NOINLINE void release_contents(struct output *output)
{
    while (output->last)
        drop_first(output);
    while (output->markers)
        drop_marker(output);
    if (output->segments != output->inline_segments)
        weir_free(output->segments);
    if (output->many_iovecs)
        weir_free(output->many_iovecs);
}

inline void output_free(struct output *output)
{
    if (!output)
        return;
    if (!output->is_small)
        release_contents(output);
    weir_recycler_put(&spare_outputs, output);
}

static int make_space(struct output *output)
{
    size_t count = (size_t)(output->last - output->first) + 1;
    struct segment *segments = output->segments;
    if (count > output->capacity / 2) {
        segments = weir_malloc(output->capacity * 4 * sizeof *segments);
        if (!segments)
            return WEIR_ENOMEM;
        output->capacity *= 4;
    }
    memmove(segments, output->first, count * sizeof *segments);
    if (segments != output->segments && output->segments != output->inline_segments)
        weir_free(output->segments);
    output->first = output->segments = segments;
    output->last = segments + count - 1;
    return 0;
}

/* The new last segment, for the caller to fill; or NULL. */
static struct segment *push(struct output *output)
{
    if (output->last == output->segments + output->capacity - 1 && make_space(output))
        return NULL;
    output->is_small = false;
    /* Room that is given up shows that small writes come singly, between large ones. */
    if (output->room)
        output->next_block_size = SMALLEST_BLOCK;
    output->reserved -= output->room;
    output->room = 0;
    output->last = output->last ? output->last + 1 : output->first;
    return output->last;
}

static int start_block(struct output *output, size_t least)
{
    weir_block *block = weir_block_new(output->pool, MAX(least, output->next_block_size));
    struct segment *segment = block ? push(output) : NULL;
    if (!segment) {
        weir_block_release(block);
        return WEIR_ENOMEM;
    }
    output->end = weir_block_data(block);
    output->room = weir_block_capacity(block);
    output->reserved += output->room;
    output->next_block_size = MIN(output->next_block_size * 4, LARGEST_BLOCK);
    *segment = (struct segment){.bytes = {.data = output->end, .block = block}};
    return 0;
}

static void copy_some(struct output *output, weir_bytes *bytes)
{
    weir_bytes piece = weir_bytes_take(bytes, output->room);
    if (piece.len)
        memcpy(output_claim(output, piece.len), piece.data, piece.len);
}

int output_add_bytes(struct output *output, const weir_bytes *bytes, bool frugal)
{
    if (bytes->len >= OUTPUT_ALWAYS_COPIED &&
        (frugal ? gather_may_share(bytes) : weir_bytes_worth_sharing(bytes))) {
        struct segment *segment = push(output);
        if (!segment)
            return WEIR_ENOMEM;
        *segment = (struct segment){.bytes = *bytes};
        weir_block_retain(bytes->block);
        output->queued += bytes->len;
        return 0;
    }
    weir_bytes rest = *bytes;
    copy_some(output, &rest);
    int err = rest.len ? start_block(output, rest.len) : 0;
    if (!err)
        copy_some(output, &rest);
    return err;
}

int output_add_file(struct output *output, const weir_file_range *range)
{
    output->is_small = false;
    if (!range->len)
        return 0;
    if (!range->file || range->len > INT64_MAX || range->offset > INT64_MAX - range->len ||
        range->len > INT64_MAX - output->queued)
        return WEIR_EINVAL;
    struct segment *segment = push(output);
    if (!segment)
        return WEIR_ENOMEM;
    *segment = (struct segment){.is_file = true, .range = *range};
    weir_file_retain(range->file);
    output->queued += range->len;
    output->file_bytes += range->len;
    return 0;
}

int output_add_marker(struct output *output, weir_msg msg, uint64_t position)
{
    if (((const struct marker *)msg.value)->queued)
        return WEIR_EINVAL;
    struct marker *marker = marker_retain(msg);
    output->is_small = false;
    marker->queued = true;
    marker->position = position;
    *output->markers_end = marker;
    output->markers_end = &marker->next;
    return 0;
}

/* The block at the front, if it is large and nobody else keeps it; or NULL. */
static weir_block *large_front_block(const struct output *output)
{
    weir_block *block = output->last && !output->first->is_file ? output->first->bytes.block : NULL;
    return block && weir_block_capacity(block) > LARGEST_BLOCK && !weir_block_is_shared(block) ? block : NULL;
}

size_t output_footprint(const struct output *output)
{
    if (!output)
        return 0;
    const weir_block *block = large_front_block(output);
    size_t sent_bytes = block ? (size_t)(output->first->bytes.data - weir_block_data(block)) : 0;
    return sent_bytes + output->queued - output->file_bytes + output->room +
           output->capacity * sizeof(struct segment);
}

/* A peer that takes all but the end of a large write must not pin its block. Failing to copy does no harm. */
static NOINLINE void shrink_front(struct output *output)
{
    weir_bytes *rest = &output->first->bytes, copy;
    if (!large_front_block(output) || weir_bytes_worth_sharing(rest) ||
        weir_bytes_copy(rest, output->pool, &copy))
        return;
    weir_block_release(rest->block);
    *rest = copy;
    if (output->first == output->last) {
        output->reserved -= output->room;
        output->room = 0;
    }
}

static NOINLINE struct msghdr *gather_segments(struct output *output, size_t most)
{
    struct iovec *iovecs = output->iovecs;
    size_t capacity = OUTPUT_INLINE_SEGMENTS, wanted = (size_t)(output->last - output->first) + 1;
    if (wanted > capacity) {
        /* Without the memory it only takes more sends. */
        wanted = MIN(wanted, IO_MAX_SEGMENTS);
        struct iovec *many = weir_realloc(output->many_iovecs, wanted * sizeof *many);
        if (many) {
            iovecs = output->many_iovecs = many;
            capacity = wanted;
        }
    }
    size_t count = 0;
    for (const struct segment *segment = output->first;
         segment <= output->last && !segment->is_file && most && count < capacity; segment++) {
        size_t len = MIN(segment->bytes.len, most);
        iovecs[count++] = (struct iovec){(void *)(uintptr_t)segment->bytes.data, len};
        most -= len;
    }
    output->message = (struct msghdr){.msg_iov = iovecs, .msg_iovlen = count};
    return &output->message;
}

struct msghdr *output_gather(struct output *output, size_t most)
{
    if (!output->is_small)
        return gather_segments(output, most);
    output->iovecs[0] = (struct iovec){(void *)(uintptr_t)output->first->bytes.data, most};
    output->message = (struct msghdr){.msg_iov = output->iovecs, .msg_iovlen = 1};
    return &output->message;
}

static NOINLINE void drop_sent(struct output *output, size_t len, uint64_t position)
{
    while (len) {
        struct segment *segment = output->first;
        size_t size = segment->is_file ? segment->range.len : segment->bytes.len, taken = MIN(size, len);
        len -= taken;
        if (segment->is_file) {
            segment->range.offset += taken;
            segment->range.len -= taken;
            output->file_bytes -= taken;
        } else {
            weir_bytes_skip(&segment->bytes, taken);
        }
        if (taken == size)
            drop_first(output);
        else
            shrink_front(output);
    }
    while (output->markers && output->markers->position <= position) {
        output->markers->reached = true;
        drop_marker(output);
    }
}

void output_advance(struct output *output, size_t len, uint64_t position)
{
    output->queued -= len;
    if (!output->is_small || output->queued) {
        drop_sent(output, len, position);
        return;
    }
    output->last = NULL;
    output->room = 0;
}
