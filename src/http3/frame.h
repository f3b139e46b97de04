/* frame.h: the numbers and frame headers of HTTP/3 (RFC 9114 sections 6.2 and 7). */
#ifndef HTTP3_FRAME_H
#define HTTP3_FRAME_H

#include <weir/buffer/bytes.h>

enum frame_type {
    FRAME_DATA = 0x00,
    FRAME_HEADERS = 0x01,
    FRAME_CANCEL_PUSH = 0x03,
    FRAME_SETTINGS = 0x04,
    FRAME_PUSH_PROMISE = 0x05,
    FRAME_GOAWAY = 0x07,
    FRAME_MAX_PUSH_ID = 0x0d,
    FRAME_RESERVED = 0x21 /* It has no meaning, and every peer skips it. */
};

enum stream_type { STREAM_CONTROL, STREAM_PUSH, STREAM_ENCODER, STREAM_DECODER };

enum setting { SETTING_MAX_FIELD_SECTION_SIZE = 0x06, SETTING_ENABLE_CONNECT_PROTOCOL = 0x08 };

enum { MAX_VARINT_BYTES = 8, MAX_FRAME_HEADER_BYTES = 1 + MAX_VARINT_BYTES /* Of the types above. */ };

struct frame {
    uint64_t type, len;
};

/* Whether a frame of this type is an error where it has no use. That includes those of HTTP/2 (7.2.8). */
static inline bool frame_is_known(uint64_t type)
{
    return type <= 0x09 || type == FRAME_MAX_PUSH_ID;
}

/* RFC 9000 16: the two highest bits give the length. It consumes nothing unless the number is whole. */
static inline bool varint_take(weir_bytes *input, uint64_t *value)
{
    if (!input->len)
        return false;
    size_t len = (size_t)1 << (input->data[0] >> 6);
    if (input->len < len)
        return false;
    *value = input->data[0] & 0x3f;
    for (size_t i = 1; i < len; i++)
        *value = *value << 8 | input->data[i];
    weir_bytes_skip(input, len);
    return true;
}

/* The length of the shortest form, as a power of two. */
static inline unsigned varint_order(uint64_t value)
{
    return value < 1 << 6 ? 0 : value < 1 << 14 ? 1 : value < 1 << 30 ? 2 : 3;
}

static inline uint8_t *varint_store(uint8_t *p, uint64_t value)
{
    unsigned order = varint_order(value);
    size_t len = (size_t)1 << order;
    for (size_t i = len; i--; value >>= 8)
        p[i] = (uint8_t)value;
    p[0] |= (uint8_t)(order << 6);
    return p + len;
}

/* If the header is whole, `*rest` is the input that follows it. */
static inline bool frame_peek(const weir_bytes *input, struct frame *frame, weir_bytes *rest)
{
    *rest = *input;
    return varint_take(rest, &frame->type) && varint_take(rest, &frame->len);
}

static inline uint8_t *frame_store(uint8_t *p, enum frame_type type, uint64_t len)
{
    *p = (uint8_t)type;
    return varint_store(p + 1, len);
}

/* The same in front of a payload that lies at `payload` already. Returns where the frame begins. */
static inline uint8_t *frame_store_before(uint8_t *payload, enum frame_type type, uint64_t len)
{
    uint8_t *start = payload - 1 - ((size_t)1 << varint_order(len));
    frame_store(start, type, len);
    return start;
}

#endif
