/* encode.h: writes HTTP/1 heads and bodies, for both codecs. */
#ifndef HTTP_ENCODE_H
#define HTTP_ENCODE_H

#include "http/message/rules.h"

#include <weir/channel/context.h>
#include <weir/http/message.h>

/* A head, and perhaps a small body, on the way to being one write. Its room is reckoned first, so that
 * nothing that is put in needs a test. */
struct http_draft {
    uint8_t *start;
    weir_block *block;
    uint8_t room[4096];
};

enum {
    HTTP_FIXED_HEAD_BYTES = 256, /* More than all that a codec adds to a head in words of its own. */
    HTTP_SMALL_BODY_BYTES = 2048 /* Up to this, a copy costs less than a second write. */
};

/* Returns where to put up to `size` bytes, or NULL. End the draft by sending or dropping it. */
static inline uint8_t *http_draft_begin(struct http_draft *draft, weir_ctx *ctx, size_t size)
{
    draft->block = NULL;
    if (size <= sizeof draft->room)
        return draft->start = draft->room;
    draft->block = weir_block_new(weir_ctx_pool(ctx), size);
    return draft->start = draft->block ? weir_block_data(draft->block) : NULL;
}

static inline void http_draft_drop(struct http_draft *draft)
{
    if (draft->block)
        weir_block_release(draft->block);
}

static inline int http_draft_send(struct http_draft *draft, weir_ctx *ctx, const uint8_t *end)
{
    weir_bytes bytes = {draft->start, (size_t)(end - draft->start), draft->block};
    int err = weir_ctx_write(ctx, weir_msg_of_bytes(&bytes));
    http_draft_drop(draft);
    return err;
}

/* Each of these returns the end of what it put. */

static inline uint8_t *http_put(uint8_t *p, const void *data, size_t len)
{
    if (len)
        memcpy(p, data, len);
    return p + len;
}

#define HTTP_PUT(p, literal) http_put(p, "" literal, sizeof(literal) - 1)

/* Given a bound on the length, gcc would make memcpy a string instruction, which is slow to start. */
static inline uint8_t *http_put_bytes(uint8_t *p, const weir_bytes *bytes)
{
    size_t len = bytes->len;
    __asm__("" : "+r"(len));
    return http_put(p, bytes->data, len);
}

uint8_t *http_put_length(uint8_t *p, uint64_t length);

/* What the fields that were put have said. With `drop_host` set beforehand, Host is left out. */
struct http_said {
    bool drop_host;
    bool date, server, host, close, keep_alive;
};

/* Leaves out the fields that frame a body. Returns NULL if one is not well formed. */
uint8_t *http_put_fields(uint8_t *p, weir_http_fields fields, struct http_said *said);

static inline size_t http_fields_size(weir_http_fields fields)
{
    size_t size = 0;
    for (size_t i = 0; i < fields.count; i++)
        size += fields.items[i].name.len + fields.items[i].value.len + sizeof ": \r\n";
    return size;
}

/* Drops the draft, and returns the error for a field that http_put_fields refused. */
int http_refuse_fields(struct http_draft *draft, weir_ctx *ctx);

/* As weir_http_split, but it looks at the trailers before the head has gone. */
int http_send_whole(weir_ctx *ctx, weir_msg whole, weir_http_fields trailers,
                    int (*write)(weir_ctx *, weir_msg));

enum http_sending {
    HTTP_SEND_NOTHING,
    HTTP_SEND_DROPPED,
    HTTP_SEND_COUNTED,
    HTTP_SEND_CHUNKED,
    HTTP_SEND_UNTIL_CLOSE
};

struct http_sender {
    uint64_t left;          /* HTTP_UNKNOWN_LENGTH unless it is counted. */
    enum http_sending mode; /* HTTP_SEND_NOTHING between messages. */
};

int http_send_piece(weir_ctx *ctx, struct http_sender *sender, weir_msg piece, uint64_t len);
int http_send_end(weir_ctx *ctx, struct http_sender *sender, weir_http_fields trailers);

#endif
