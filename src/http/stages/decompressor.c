/* decompressor.c: decodes compressed bodies. During a pause it holds input, which is small, and never output,
 * which may be a thousand times larger. */
#include "http/codings/coding.h"
#include "http/stages/content.h"

#include <stdio.h>

enum { DEFAULT_MAX_BODY_BYTES = 1 << 30, STEP_NS = 100 /* besides the bytes that it gives */ };

enum { MAGIC_BYTES = 2 }; /* zlib knows from so many whether a member begins. */

enum coding {
    PLAIN,
    GZIP,
    DEFLATE,
    ZSTD,
    BROTLI,
    STRAY, /* What follows a whole body and is no further member is ignored, as gzip(1) and browsers do. */
    FAILED
};

struct decompressor {
    z_stream *stream;       /* From a body's first byte to its end. */
    void *decoding;         /* The same, for a coding that is not zlib's. */
    weir_msg_queue backlog; /* Its first piece has been inflated up to `offset`. */
    size_t offset;
    uint64_t inflated_bytes, max_body_bytes;
    enum coding coding;
    bool is_request, is_raw, inside_stream, has_whole_member;
    bool takes_zstd, takes_brotli;
};

static const struct http_decoder *decoder_of(const struct decompressor *decompressor)
{
    return decompressor->coding == ZSTD ? http_zstd_decoder : http_brotli_decoder;
}

static void end_stream(struct decompressor *decompressor, enum coding next)
{
    if (decompressor->decoding)
        decoder_of(decompressor)->end(decompressor->decoding);
    decompressor->decoding = NULL;
    zstream_free(&decompressor->stream, inflateEnd);
    decompressor->inflated_bytes = 0;
    decompressor->inside_stream = decompressor->has_whole_member = false;
    decompressor->coding = next;
}

static int begin_stream(struct decompressor *decompressor, uint8_t first_byte)
{
    /* RFC 9110 8.4.1.2: some senders of "deflate" leave out zlib's header. */
    bool has_header = (first_byte & 0x8f) == Z_DEFLATED;
    int window = decompressor->coding == GZIP ? HTTP_GZIP_WINDOW : has_header ? MAX_WBITS : -MAX_WBITS;
    decompressor->is_raw = window < 0;
    z_stream *stream = zstream_new();
    if (!stream || inflateInit2(stream, window) != Z_OK) {
        weir_free(stream);
        return WEIR_ENOMEM;
    }
    decompressor->stream = stream;
    return 0;
}

static void fail(weir_ctx *ctx, struct decompressor *decompressor, int code, const char *text)
{
    end_stream(decompressor, FAILED);
    if (decompressor->is_request) {
        char cause[160];
        snprintf(cause, sizeof cause, "the body's Content-Encoding cannot be undone: %s", text);
        http_refuse_request_with(ctx, code == WEIR_ETOOLONG ? 413 : code == WEIR_ENOMEM ? 503 : 400, cause);
    }
    weir_ctx_report(ctx, code, "inflate an HTTP body: %s", text);
    weir_ctx_close(ctx);
}

/* Passes on one piece. Returns whether `bytes` have more to give. */
static bool inflate_piece(weir_ctx *ctx, struct decompressor *decompressor, const weir_bytes *bytes)
{
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    if ((!decompressor->stream && begin_stream(decompressor, bytes->data[0])) ||
        weir_buf_reserve(&piece, HTTP_ZLIB_PIECE_BYTES, &decompressor->stream->next_out)) {
        fail(ctx, decompressor, WEIR_ENOMEM, "no room");
        return false;
    }
    z_stream *stream = decompressor->stream;
    stream->next_in = bytes->data + decompressor->offset;
    stream->avail_in = (uInt)MIN(bytes->len - decompressor->offset, (size_t)ZSTREAM_MAX_STEP_BYTES);
    stream->avail_out = HTTP_ZLIB_PIECE_BYTES;
    int status = inflate(stream, Z_SYNC_FLUSH);
    weir_buf_commit(&piece, HTTP_ZLIB_PIECE_BYTES - stream->avail_out);
    decompressor->offset = (size_t)(stream->next_in - bytes->data);
    decompressor->inflated_bytes += piece.bytes.len;
    weir_spend_share(piece.bytes.len * ZSTREAM_INFLATE_NS_PER_BYTE);
    bool may_be_stray = decompressor->has_whole_member && stream->total_in <= MAGIC_BYTES;
    decompressor->inside_stream =
        status != Z_STREAM_END && !(decompressor->has_whole_member && stream->total_in < MAGIC_BYTES);
    decompressor->has_whole_member |= status == Z_STREAM_END;
    /* Raw deflate has no header by which to know another member. */
    if ((may_be_stray && status == Z_DATA_ERROR) || (decompressor->is_raw && status == Z_STREAM_END)) {
        decompressor->coding = STRAY;
        decompressor->inside_stream = false;
        status = Z_OK;
    }
    bool has_more = decompressor->offset < bytes->len || (!stream->avail_out && status != Z_STREAM_END);
    if (status == Z_STREAM_END)
        status = inflateReset(stream); /* Another member may follow. */

    if (decompressor->inflated_bytes > decompressor->max_body_bytes)
        fail(ctx, decompressor, WEIR_ETOOLONG, "over max_body_bytes");
    else if (status != Z_OK && status != Z_BUF_ERROR)
        fail(ctx, decompressor, status == Z_MEM_ERROR ? WEIR_ENOMEM : WEIR_EPROTO,
             stream->msg ? stream->msg : zError(status));
    else if (piece.bytes.len)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece.bytes));
    weir_buf_release(&piece);
    return has_more;
}

/* The same for a coding that is not zlib's. */
static bool decode_piece(weir_ctx *ctx, struct decompressor *decompressor, const weir_bytes *bytes)
{
    const struct http_decoder *decoder = decoder_of(decompressor);
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    weir_bytes rest = *bytes;
    weir_bytes_skip(&rest, decompressor->offset);
    if (!decompressor->decoding)
        decompressor->decoding = decoder->begin();
    const char *why = "no room";
    int result = decompressor->decoding && weir_buf_ensure(&piece, HTTP_ZLIB_PIECE_BYTES) == 0
                     ? decoder->decode(decompressor->decoding, &rest, HTTP_ZLIB_PIECE_BYTES, &piece, &why)
                     : WEIR_ENOMEM;
    size_t used = bytes->len - rest.len - decompressor->offset;
    decompressor->offset += used;
    decompressor->inflated_bytes += piece.bytes.len;
    decompressor->inside_stream = result != CODING_WHOLE;
    weir_spend_share(MAX(piece.bytes.len, used) * decoder->ns_per_byte);
    bool has_more = rest.len || (result == 0 && piece.bytes.len == HTTP_ZLIB_PIECE_BYTES);
    if (decompressor->inflated_bytes > decompressor->max_body_bytes)
        fail(ctx, decompressor, WEIR_ETOOLONG, "over max_body_bytes");
    else if (result < 0)
        fail(ctx, decompressor, result, why);
    else if (piece.bytes.len)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece.bytes));
    weir_buf_release(&piece);
    return has_more;
}

/* Several codings, or a part of a coded whole, are left as they are. */
static enum coding coding_of(const struct decompressor *decompressor, weir_http_fields fields)
{
    const weir_bytes *name = NULL;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, "content-encoding"))
            continue;
        if (name)
            return PLAIN;
        name = &fields.items[i].value;
    }
    if (!name || weir_http_find(fields, "content-range"))
        return PLAIN;
    if (weir_http_text_is(name, "gzip") || weir_http_text_is(name, "x-gzip"))
        return GZIP;
    if (decompressor->takes_zstd && weir_http_text_is(name, "zstd"))
        return ZSTD;
    if (decompressor->takes_brotli && weir_http_text_is(name, "br"))
        return BROTLI;
    return weir_http_text_is(name, "deflate") ? DEFLATE : PLAIN;
}

/* `fields` and `content_length` are those of `head`, a copy that may be changed. */
static void pass_head(weir_ctx *ctx, weir_msg head, weir_http_fields *fields, uint64_t *content_length)
{
    struct decompressor *decompressor = weir_ctx_state(ctx);
    end_stream(decompressor, coding_of(decompressor, *fields));
    decompressor->is_request = head.type == &weir_http_request_type;
    if (decompressor->coding == PLAIN) {
        weir_ctx_fire_read(ctx, head);
        return;
    }
    weir_http_edit edit = {.fields = *fields};
    if (weir_http_edit_drop(&edit, "content-encoding") || weir_http_edit_drop(&edit, "content-length")) {
        fail(ctx, decompressor, WEIR_ENOMEM, "no room");
    } else {
        *fields = edit.fields;
        *content_length = 0;
        weir_ctx_fire_read(ctx, head);
    }
    weir_http_edit_release(&edit);
}

/* Passes on a message, or one piece of what it inflates to. Returns whether it has more to give. */
static bool step(weir_ctx *ctx, struct decompressor *decompressor, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    if (decompressor->coding == FAILED)
        return false;
    if (bytes && decompressor->coding == STRAY) {
        decompressor->inflated_bytes += bytes->len - decompressor->offset;
        if (decompressor->inflated_bytes > decompressor->max_body_bytes)
            fail(ctx, decompressor, WEIR_ETOOLONG, "over max_body_bytes");
        return false;
    }
    if (bytes && (decompressor->coding == ZSTD || decompressor->coding == BROTLI))
        return bytes->len && decode_piece(ctx, decompressor, bytes);
    if (bytes && decompressor->coding != PLAIN)
        return bytes->len && inflate_piece(ctx, decompressor, bytes);
    if (request && http_request_has_body(request)) {
        weir_http_request head = *request;
        pass_head(ctx, weir_msg_of(msg.type, &head), &head.fields, &head.content_length);
    } else if (response && !response->bodiless && response->status >= 200) {
        weir_http_response head = *response;
        pass_head(ctx, weir_msg_of(msg.type, &head), &head.fields, &head.content_length);
    } else if (weir_msg_http_end(msg) && decompressor->inside_stream) {
        fail(ctx, decompressor, WEIR_ETRUNCATED, "it ends early");
    } else {
        if (weir_msg_http_end(msg))
            end_stream(decompressor, PLAIN);
        weir_ctx_fire_read(ctx, msg);
    }
    return false;
}

static int work_off_backlog(weir_ctx *ctx)
{
    struct decompressor *decompressor = weir_ctx_state(ctx);
    while (decompressor->backlog.count && !weir_ctx_is_paused(ctx) && weir_ctx_ask_share(ctx, STEP_NS)) {
        if (step(ctx, decompressor, weir_msg_queue_peek(&decompressor->backlog)))
            continue;
        weir_msg done;
        weir_msg_queue_pop(&decompressor->backlog, &done);
        weir_msg_release(&done);
        decompressor->offset = 0;
    }
    size_t state_bytes = decompressor->decoding ? decoder_of(decompressor)->footprint(decompressor->decoding)
                                                : zstream_footprint(decompressor->stream);
    return weir_ctx_set_memory(ctx, state_bytes + decompressor->backlog.size_bytes +
                                        weir_msg_queue_overhead_bytes(&decompressor->backlog));
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct decompressor *decompressor = weir_ctx_state(ctx);
    if (weir_msg_http_is_whole(msg))
        return weir_http_split(ctx, msg, read_message);
    if (decompressor->coding == PLAIN && !decompressor->backlog.count) {
        step(ctx, decompressor, msg);
        return 0;
    }
    int err = weir_msg_queue_push(&decompressor->backlog, msg);
    return err ? err : work_off_backlog(ctx);
}

static int added(weir_ctx *ctx)
{
    struct decompressor *decompressor = weir_ctx_state(ctx);
    weir_http_decompressor_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    decompressor->max_body_bytes = options.max_body_bytes ? options.max_body_bytes : DEFAULT_MAX_BODY_BYTES;
    decompressor->takes_zstd = options.zstd && http_zstd_decoder;
    decompressor->takes_brotli = options.brotli && http_brotli_decoder;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct decompressor *decompressor = weir_ctx_state(ctx);
    end_stream(decompressor, PLAIN);
    weir_msg_queue_clear(&decompressor->backlog);
}

const weir_handler http_decompressor_handler =
    WEIR_HANDLER(.name = "http-decompressor", .state_size = sizeof(struct decompressor), .added = added,
                 .resume = work_off_backlog, .removed = removed, .read = read_message);

weir_stage weir_http_decompressor(const weir_http_decompressor_options *options)
{
    return weir_stage_of(&http_decompressor_handler, options);
}
