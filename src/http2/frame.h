/* frame.h: the layout of HTTP/2's frames (RFC 9113 sections 4 and 6). */
#ifndef HTTP2_FRAME_H
#define HTTP2_FRAME_H

#include <weir/buffer/bytes.h>

#define HTTP2_PREFACE "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"

enum {
    PREFACE_BYTES = sizeof HTTP2_PREFACE - 1,
    FRAME_HEADER_BYTES = 9,
    MAX_PAYLOAD_BYTES = 16384, /* Every peer takes this much, and larger frames would make streams wait. */
    LARGEST_FRAME_SETTING = (1 << 24) - 1,
    FIRST_WINDOW_BYTES = 65535,
    CONNECTION_WINDOW_BYTES = 1 << 30,
    MAX_WINDOW_BYTES = INT32_MAX,
    MAX_STREAM_ID = INT32_MAX,
    PRIORITY_BYTES = 5,
    SETTING_BYTES = 6,
    PING_BYTES = 8,
    GOAWAY_BYTES = 8
};

enum frame_type {
    FRAME_DATA,
    FRAME_HEADERS,
    FRAME_PRIORITY,
    FRAME_RST_STREAM,
    FRAME_SETTINGS,
    FRAME_PUSH_PROMISE,
    FRAME_PING,
    FRAME_GOAWAY,
    FRAME_WINDOW_UPDATE,
    FRAME_CONTINUATION
};

enum { FLAG_ACK = 1, FLAG_END_STREAM = 1, FLAG_END_HEADERS = 4, FLAG_PADDED = 8, FLAG_PRIORITY = 0x20 };

enum setting {
    SETTING_HEADER_TABLE_SIZE = 1,
    SETTING_ENABLE_PUSH,
    SETTING_MAX_CONCURRENT_STREAMS,
    SETTING_INITIAL_WINDOW_SIZE,
    SETTING_MAX_FRAME_SIZE,
    SETTING_MAX_HEADER_LIST_SIZE,
    SETTING_ENABLE_CONNECT_PROTOCOL = 8 /* RFC 8441. */
};

struct frame {
    uint32_t len, stream_id;
    uint8_t type, flags;
};

static inline uint32_t load32(const uint8_t *p)
{
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

/* An identifier or an increment, whose top bit is reserved. */
static inline uint32_t load31(const uint8_t *p)
{
    return load32(p) & INT32_MAX;
}

static inline uint8_t *store32(uint8_t *p, uint32_t value)
{
    weir_number_store(p, WEIR_BE32, value);
    return p + 4;
}

static inline struct frame frame_load(const uint8_t *p)
{
    return (struct frame){.len = load32(p) >> 8, .type = p[3], .flags = p[4], .stream_id = load31(p + 5)};
}

static inline uint8_t *frame_store(uint8_t *p, struct frame frame)
{
    store32(p, frame.len << 8 | frame.type);
    p[4] = frame.flags;
    return store32(p + 5, frame.stream_id);
}

#endif
