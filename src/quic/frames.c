/* frames.c: steps over the frames of RFC 9000, 19, and RFC 9221. */
#include "quic/frames.h"

#include "support/util.h"

enum {
    PADDING = 0x00,
    PING,
    ACK,
    ACK_WITH_ECN,
    RESET_STREAM,
    STOP_SENDING,
    CRYPTO,
    NEW_TOKEN,
    STREAM, /* and the seven after it, which have these bits: */
    STREAM_HAS_LENGTH = 2,
    STREAM_HAS_OFFSET = 4,
    MAX_DATA = 0x10,
    MAX_STREAM_DATA,
    MAX_TWO_WAY_STREAMS,
    MAX_ONE_WAY_STREAMS,
    DATA_BLOCKED,
    STREAM_DATA_BLOCKED,
    TWO_WAY_STREAMS_BLOCKED,
    ONE_WAY_STREAMS_BLOCKED,
    NEW_CONNECTION_ID,
    RETIRE_CONNECTION_ID,
    PATH_CHALLENGE,
    PATH_RESPONSE,
    HANDSHAKE_DONE = 0x1e,
    DATAGRAM_WITH_LENGTH = 0x31,
};

/* A frame is some numbers, perhaps then a length and that many bytes, and then a fixed number of bytes. */
struct shape {
    uint8_t numbers, has_length, fixed_bytes;
    bool is_known, asks_for_work;
};

/* Frames that take the rest of the packet, or end the connection, are left out. */
static const struct shape shapes[] = {
    [PING] = {0, 0, 0, true, false},
    [RESET_STREAM] = {3, 0, 0, true, false},
    [CRYPTO] = {1, 1, 0, true, false},
    [NEW_TOKEN] = {0, 1, 0, true, false},
    [STREAM | STREAM_HAS_LENGTH] = {1, 1, 0, true, false},
    [STREAM | STREAM_HAS_LENGTH | 1] = {1, 1, 0, true, false},
    [STREAM | STREAM_HAS_LENGTH | STREAM_HAS_OFFSET] = {2, 1, 0, true, false},
    [STREAM | STREAM_HAS_LENGTH | STREAM_HAS_OFFSET | 1] = {2, 1, 0, true, false},
    [MAX_DATA] = {1, 0, 0, true, false},
    [MAX_STREAM_DATA] = {2, 0, 0, true, false},
    [MAX_TWO_WAY_STREAMS] = {1, 0, 0, true, false},
    [MAX_ONE_WAY_STREAMS] = {1, 0, 0, true, false},
    [DATA_BLOCKED] = {1, 0, 0, true, false},
    [STREAM_DATA_BLOCKED] = {2, 0, 0, true, false},
    [TWO_WAY_STREAMS_BLOCKED] = {1, 0, 0, true, false},
    [ONE_WAY_STREAMS_BLOCKED] = {1, 0, 0, true, false},
    [NEW_CONNECTION_ID] = {2, 1, 16, true, true}, /* a length of up to 20 reads the same as a number */
    [RETIRE_CONNECTION_ID] = {1, 0, 0, true, true},
    [PATH_CHALLENGE] = {0, 0, 8, true, true},
    [PATH_RESPONSE] = {0, 0, 8, true, false},
    [HANDSHAKE_DONE] = {0, 0, 0, true, false},
    [DATAGRAM_WITH_LENGTH] = {0, 1, 0, true, false},
};

/* RFC 9000, 16. A number that is cut short leaves nothing, and reads as more than any length. */
static inline uint64_t take_number(weir_bytes *from)
{
    size_t len = from->len ? (size_t)1 << (from->data[0] >> 6) : 1;
    if (UNLIKELY(len > from->len)) {
        from->len = 0;
        return UINT64_MAX;
    }
    uint64_t number = from->data[0] & 0x3f;
    for (size_t i = 1; i < len; i++)
        number = number << 8 | from->data[i];
    from->data += len;
    from->len -= len;
    return number;
}

static void skip_numbers(weir_bytes *from, uint64_t count)
{
    for (; count && from->len; count--)
        take_number(from);
}

/* A probe of the path is little else. */
static void skip_padding(weir_bytes *from)
{
    static const uint8_t zeroes[16];
    while (from->len >= sizeof zeroes && memcmp(from->data, zeroes, sizeof zeroes) == 0)
        weir_bytes_skip(from, sizeof zeroes);
}

size_t quic_frames_skim(weir_bytes payload, weir_buf *stops)
{
    size_t asking = 0;
    while (payload.len) {
        uint8_t type = *payload.data;
        weir_bytes_skip(&payload, 1);
        if (type == PADDING) {
            skip_padding(&payload);
        } else if (type == ACK || type == ACK_WITH_ECN) {
            skip_numbers(&payload, 2);
            uint64_t ranges = take_number(&payload);
            skip_numbers(&payload, 1 + 2 * MIN(ranges, payload.len) + (type == ACK_WITH_ECN ? 3 : 0));
        } else if (type == STOP_SENDING) {
            struct stop stop;
            stop.stream_id = take_number(&payload);
            stop.code = take_number(&payload);
            if (stop.code != UINT64_MAX)
                weir_buf_append(stops, &stop, sizeof stop);
        } else if (type < COUNT_OF(shapes) && shapes[type].is_known) {
            const struct shape *shape = &shapes[type];
            skip_numbers(&payload, shape->numbers);
            uint64_t len = shape->has_length ? take_number(&payload) : 0;
            weir_bytes_skip(&payload, (size_t)MIN(len, payload.len) + shape->fixed_bytes);
            asking += shape->asks_for_work;
        } else {
            break;
        }
    }
    return asking;
}
