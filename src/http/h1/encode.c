/* encode.c: fields, chunks and trailers on their way out. Nothing of a message that is refused is sent. */
#include "http/h1/encode.h"

#include <weir/channel/channel.h>

static inline uint8_t *put_number(uint8_t *p, uint64_t number, unsigned base)
{
    for (uint64_t rest = number; rest >= base; rest /= base)
        p++;
    uint8_t *end = p + 1;
    for (; number >= base; number /= base)
        *p-- = (uint8_t) "0123456789abcdef"[number % base];
    *p = (uint8_t) "0123456789abcdef"[number];
    return end;
}

uint8_t *http_put_length(uint8_t *p, uint64_t length)
{
    return HTTP_PUT(put_number(HTTP_PUT(p, "Content-Length: "), length, 10), "\r\n");
}

/* Notes what the field says, and returns whether it is to be sent. */
static inline bool note_field(const weir_http_field *field, struct http_said *said)
{
    const weir_bytes *name = &field->name;
    if (http_name_is(name, "date")) {
        said->date = true;
    } else if (http_name_is(name, "server")) {
        said->server = true;
    } else if (http_name_is(name, "host")) {
        said->host = true;
        return !said->drop_host;
    } else if (http_name_is(name, "connection")) {
        weir_http_fields one = {field, 1};
        said->close |= weir_http_has_token(one, "connection", "close");
        said->keep_alive |= weir_http_has_token(one, "connection", "keep-alive");
    }
    return !http_name_is(name, "content-length") && !http_name_is(name, "transfer-encoding");
}

uint8_t *http_put_fields(uint8_t *p, weir_http_fields fields, struct http_said *said)
{
    for (size_t i = 0; i < fields.count; i++) {
        const weir_http_field *field = &fields.items[i];
        uint8_t *end = field->name.len ? http_copy(p, &field->name, HTTP_TOKEN) : NULL;
        if (!end || !(end = http_copy(HTTP_PUT(end, ": "), &field->value, HTTP_VALUE)))
            return NULL;
        if (note_field(field, said))
            p = HTTP_PUT(end, "\r\n");
    }
    return p;
}

int http_refuse_fields(struct http_draft *draft, weir_ctx *ctx)
{
    http_draft_drop(draft);
    return http_refuse_field(ctx);
}

int http_send_whole(weir_ctx *ctx, weir_msg whole, weir_http_fields trailers,
                    int (*write)(weir_ctx *, weir_msg))
{
    return weir_http_fields_are_valid(trailers) ? weir_http_split(ctx, whole, write) : http_refuse_field(ctx);
}

static int send_chunk(weir_ctx *ctx, weir_msg piece, uint64_t len)
{
    uint8_t text[sizeof "ffffffffffffffff\r\n\r\n" + HTTP_SMALL_BODY_BYTES];
    uint8_t *p = HTTP_PUT(put_number(text, len, 16), "\r\n");
    const weir_bytes *bytes = weir_msg_bytes(piece);
    if (bytes && len <= HTTP_SMALL_BODY_BYTES)
        return weir_ctx_write_data(ctx, text, (size_t)(HTTP_PUT(http_put_bytes(p, bytes), "\r\n") - text));
    int err = weir_ctx_write_data(ctx, text, (size_t)(p - text));
    if (err)
        return err;
    err = weir_ctx_write(ctx, piece);
    if (!err)
        err = weir_ctx_write_data(ctx, "\r\n", 2);
    if (err)
        weir_channel_abort(weir_ctx_channel(ctx), err); /* Half a chunk has gone. */
    return err;
}

int http_send_piece(weir_ctx *ctx, struct http_sender *sender, weir_msg piece, uint64_t len)
{
    if (!len)
        return 0; /* As a chunk, it would end the body. */
    int err = http_check_piece(ctx, sender->mode != HTTP_SEND_NOTHING, sender->left, len);
    if (err || sender->mode == HTTP_SEND_DROPPED)
        return err;
    err = sender->mode == HTTP_SEND_CHUNKED ? send_chunk(ctx, piece, len) : weir_ctx_write(ctx, piece);
    if (!err)
        http_count_piece(&sender->left, len);
    return err;
}

static int send_last_chunk(weir_ctx *ctx, weir_http_fields trailers)
{
    struct http_draft draft;
    uint8_t *p = http_draft_begin(&draft, ctx, http_fields_size(trailers) + sizeof "0\r\n\r\n");
    if (!p)
        return WEIR_ENOMEM;
    p = http_put_fields(HTTP_PUT(p, "0\r\n"), trailers, &(struct http_said){.drop_host = true});
    return p ? http_draft_send(&draft, ctx, HTTP_PUT(p, "\r\n")) : http_refuse_fields(&draft, ctx);
}

int http_send_end(weir_ctx *ctx, struct http_sender *sender, weir_http_fields trailers)
{
    int err = http_check_end(ctx, sender->mode != HTTP_SEND_NOTHING, sender->left);
    if (!err && sender->mode == HTTP_SEND_CHUNKED)
        err = send_last_chunk(ctx, trailers);
    if (!err)
        sender->mode = HTTP_SEND_NOTHING;
    return err;
}
