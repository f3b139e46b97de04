/* output.c: the queue of output.h. Small writes are copied into the room behind the last, and large ones are
 * referenced. */
#include "quic/output.h"

#include "support/util.h"

#include <weir/base/recycler.h>
#include <weir/channel/carrier.h>

enum {
    FIRST_ROOM_BYTES = 256,
    MOST_ROOM_BYTES = 16 << 10,
    FILE_STEP_BYTES = 64 << 10,
    FILE_WEIGHT_BYTES = 128 << 10,
    PACKET_WORTH_BYTES = 1500,
};

/* Bytes, or a marker, or the part of a file that has yet to be read. */
struct piece {
    struct piece *next;
    weir_buf buf;
    size_t sent, acknowledged, memory_bytes;
    weir_msg marker;
    weir_file_range range;
};

static weir_recycler spare_pieces = WEIR_RECYCLER(sizeof(struct piece), 1024);

static size_t weight_of_file(const struct piece *piece)
{
    return (size_t)MIN(piece->range.len, FILE_WEIGHT_BYTES);
}

static bool has_unsent(const struct piece *piece)
{
    return piece->sent < piece->buf.bytes.len || piece->range.len;
}

static struct piece *add_piece(struct output *output, struct piece *after, weir_pool *pool)
{
    struct piece *piece = weir_recycler_get(&spare_pieces);
    if (!piece)
        return NULL;
    struct piece **link = after ? &after->next : &output->first;
    *piece = (struct piece){.next = *link, .buf = weir_buf_in(pool), .memory_bytes = sizeof *piece};
    *link = piece;
    if (after == output->last)
        output->last = piece;
    output->memory_bytes += piece->memory_bytes;
    return piece;
}

static void count_storage(struct output *output, struct piece *piece)
{
    size_t bytes = piece->buf.bytes.len + piece->buf.room;
    piece->memory_bytes += bytes;
    output->memory_bytes += bytes;
}

static void free_piece(struct output *output, struct piece *piece)
{
    output->memory_bytes -= piece->memory_bytes;
    weir_buf_release(&piece->buf);
    if (piece->marker.type)
        weir_msg_release(&piece->marker);
    if (piece->range.file)
        weir_file_release(piece->range.file);
    weir_recycler_put(&spare_pieces, piece);
}

static void note_added(struct output *output, size_t bytes)
{
    output->unsent_bytes += bytes;
    if (!output->cursor)
        output->cursor = output->last;
}

static int add_bytes(struct output *output, const weir_bytes *bytes, weir_pool *pool)
{
    struct piece *piece = output->last;
    bool is_shared = bytes->len >= PACKET_WORTH_BYTES && weir_bytes_worth_sharing(bytes);
    if (is_shared || !piece || piece->buf.room < bytes->len) {
        size_t room = piece ? MIN(2 * piece->memory_bytes, MOST_ROOM_BYTES) : FIRST_ROOM_BYTES;
        if (!(piece = add_piece(output, piece, pool)))
            return WEIR_ENOMEM;
        int err = is_shared ? weir_buf_append_bytes(&piece->buf, bytes)
                            : weir_buf_ensure(&piece->buf, MAX(room, bytes->len));
        if (err)
            return err;
        count_storage(output, piece);
    }
    uint8_t *end = NULL;
    if (!is_shared && weir_buf_reserve(&piece->buf, bytes->len, &end) == 0) {
        memcpy(end, bytes->data, bytes->len);
        weir_buf_commit(&piece->buf, bytes->len);
    }
    note_added(output, bytes->len);
    return 0;
}

static int add_file(struct output *output, const weir_file_range *range, weir_pool *pool)
{
    struct piece *piece = add_piece(output, output->last, pool);
    if (!piece)
        return WEIR_ENOMEM;
    piece->range = *range;
    weir_file_retain(range->file);
    note_added(output, weight_of_file(piece));
    return 0;
}

static int add_marker(struct output *output, weir_msg marker, weir_pool *pool)
{
    if (!output->first) {
        weir_marker_reached(marker);
        return 0;
    }
    struct piece *piece = add_piece(output, output->last, pool);
    return piece ? weir_msg_keep(marker, &piece->marker) : WEIR_ENOMEM;
}

int quic_output_add(struct output *output, weir_msg msg, weir_pool *pool)
{
    const weir_bytes *parts;
    size_t count;
    if (LIKELY(weir_msg_parts(msg, &parts, &count))) {
        int err = 0;
        for (size_t i = 0; i < count && !err; i++)
            err = parts[i].len ? add_bytes(output, &parts[i], pool) : 0;
        return err;
    }
    const weir_file_range *range = weir_msg_as(msg, &weir_file_range_type);
    if (range)
        return range->len ? add_file(output, range, pool) : 0;
    return msg.type == &weir_marker_type ? add_marker(output, msg, pool) : WEIR_ETYPE;
}

/* The piece becomes the file's next bytes, and the rest of the file a new one behind it. */
static int read_file(struct output *output, struct piece *piece, weir_pool *pool)
{
    struct piece *rest = NULL;
    if (piece->range.len > FILE_STEP_BYTES && !(rest = add_piece(output, piece, pool)))
        return WEIR_ENOMEM;
    size_t weight = weight_of_file(piece);
    int err = weir_file_range_read(&piece->range, FILE_STEP_BYTES, &piece->buf);
    if (err)
        return err;
    count_storage(output, piece);
    output->unsent_bytes += piece->buf.bytes.len + weight_of_file(piece) - weight;
    if (rest) {
        rest->range = piece->range;
        piece->range = (weir_file_range){0};
    }
    return 0;
}

int quic_output_show(struct output *output, weir_pool *pool, struct output_front *front)
{
    struct piece *piece = output->cursor;
    front->count = front->len = 0;
    for (; piece; piece = piece->next) {
        if (!has_unsent(piece))
            continue;
        if (front->count == COUNT_OF(front->parts) || front->len >= PACKET_WORTH_BYTES)
            break;
        int err = UNLIKELY(piece->range.len) ? read_file(output, piece, pool) : 0;
        if (err)
            return err;
        size_t len = piece->buf.bytes.len - piece->sent;
        front->parts[front->count++] =
            (ngtcp2_vec){(uint8_t *)(uintptr_t)piece->buf.bytes.data + piece->sent, len};
        front->len += len;
    }
    front->is_all = !piece;
    return 0;
}

void quic_output_note_sent(struct output *output, size_t len)
{
    output->unsent_bytes -= len;
    output->unacknowledged_bytes += len;
    for (struct piece *piece; (piece = output->cursor); output->cursor = piece->next) {
        size_t step = MIN(len, piece->buf.bytes.len - piece->sent);
        piece->sent += step;
        len -= step;
        if (has_unsent(piece))
            break;
    }
}

void quic_output_note_acknowledged(struct output *output, size_t len)
{
    output->unacknowledged_bytes -= len;
    for (struct piece *piece; (piece = output->first);) {
        size_t step = MIN(len, piece->sent - piece->acknowledged);
        piece->acknowledged += step;
        len -= step;
        if (piece->acknowledged < piece->sent || has_unsent(piece))
            return;
        if (piece->marker.type)
            weir_marker_reached(piece->marker);
        output->first = piece->next;
        free_piece(output, piece);
    }
    output->last = NULL;
}

void quic_output_drop_unsent(struct output *output)
{
    output->last = output->cursor = NULL;
    output->unsent_bytes = 0;
    for (struct piece **link = &output->first, *piece; (piece = *link);) {
        if (piece->acknowledged < piece->sent) {
            piece->buf.bytes.len = piece->sent;
            piece->buf.room = 0;
            output->last = piece;
            link = &piece->next;
        } else {
            *link = piece->next;
            free_piece(output, piece);
        }
    }
}

void quic_output_clear(struct output *output)
{
    for (struct piece *piece; (piece = output->first);) {
        output->first = piece->next;
        free_piece(output, piece);
    }
    *output = (struct output){0};
}
