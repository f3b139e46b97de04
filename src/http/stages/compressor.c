/* compressor.c: codes responses (RFC 9110 8.4 and 12.5.3). A flush sends all that a body has so far. */
#include "http/codings/coding.h"
#include "http/stages/content.h"
#include "support/deflate.h"
#include "support/gather.h"

#include <weir/http/negotiate.h>

enum { DEFAULT_MIN_BODY_BYTES = 256, DEFAULT_LEVEL = 6 };

#define DEFAULT_TYPES "text/*,*/json,*+json,*/xml,*+xml,*/javascript,*+javascript"

struct compressor {
    const struct http_encoder *accepted; /* By the present request, or NULL. */
    const struct http_encoder *encoder;  /* That of `stream`. */
    void *stream;                        /* While a body is being compressed. */
    weir_buf whole_body;                 /* What a whole response has shrunk to so far. */
    const char *types;
    struct backlog backlog;
    size_t min_body_bytes;
    int level;
    enum http_method method; /* Of the present request. */
    bool offers_zstd, offers_brotli;
    bool unflushed, amid_whole_body, has_failed;
};

/* Among codings that a request likes equally, the cheapest for its size comes first. */
static const struct http_encoder *choose_encoder(const struct compressor *compressor, weir_http_fields fields)
{
    const struct http_encoder *encoders[3];
    const char *names[COUNT_OF(encoders)];
    size_t count = 0;
    if (compressor->offers_zstd)
        encoders[count++] = http_zstd_encoder;
    if (compressor->offers_brotli)
        encoders[count++] = http_brotli_encoder;
    encoders[count++] = http_gzip_encoder;
    for (size_t i = 0; i < count; i++)
        names[i] = encoders[i]->name;
    int choice = weir_http_negotiate(fields, "Accept-Encoding", names, count);
    return choice < 0 ? NULL : encoders[choice];
}

static bool is_compressible(const struct compressor *compressor, const weir_http_response *response,
                            bool whole)
{
    uint64_t length = whole ? response->body.len : response->content_length;
    /* The answer to HEAD describes what GET would get. */
    enum http_sequel sequel = http_sequel_of(HTTP_METHOD_OTHER, http_status_of(response));
    if (sequel != HTTP_SEQUEL_BODY || compressor->method == HTTP_METHOD_CONNECT ||
        (!whole && response->bodiless) || ((whole || length) && length < compressor->min_body_bytes))
        return false;
    weir_http_fields fields = response->fields;
    return http_type_is_among(weir_http_find(fields, "content-type"), compressor->types) &&
           !weir_http_find(fields, "content-encoding") && !weir_http_find(fields, "content-range") &&
           !weir_http_find(fields, "accept-ranges") &&
           !weir_http_has_token(fields, "cache-control", "no-transform");
}

static int begin_stream(struct compressor *compressor, size_t whole_bytes)
{
    compressor->encoder = compressor->accepted;
    compressor->stream = compressor->encoder->begin(compressor->level, whole_bytes);
    weir_spend_share(compressor->encoder->start_ns);
    return compressor->stream ? 0 : WEIR_ENOMEM;
}

static void end_stream(weir_ctx *ctx)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    if (compressor->stream)
        compressor->encoder->end(compressor->stream);
    compressor->stream = NULL;
    weir_buf_release(&compressor->whole_body);
    compressor->unflushed = compressor->has_failed = false;
}

static int run_encoder(struct compressor *compressor, weir_bytes input, enum coding_step step,
                       weir_buf *output)
{
    int err = compressor->has_failed ? WEIR_ENOMEM
                                     : compressor->encoder->encode(compressor->stream, input, step, output);
    compressor->has_failed = err;
    return err;
}

static int encode_slice(void *compressor, weir_bytes slice, weir_buf *output)
{
    return run_encoder(compressor, slice, CODING_MORE, output);
}

/* Returns WEIR_PENDING if a part of the input must wait for a later turn. */
static int compress_parts(weir_ctx *ctx, const weir_bytes *parts, size_t count, weir_buf *output)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    return encode_parts(ctx, &compressor->backlog, encode_slice, compressor, compressor->encoder->ns_per_byte,
                        parts, count, output);
}

static int write_compressed(weir_ctx *ctx, const weir_bytes *parts, size_t count, enum coding_step step)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    weir_buf output = weir_buf_in(weir_ctx_pool(ctx));
    int result = step == CODING_MORE ? compress_parts(ctx, parts, count, &output)
                                     : run_encoder(compressor, weir_bytes_of(NULL, 0), step, &output);
    compressor->unflushed = step == CODING_MORE;
    int err = result >= 0 && output.bytes.len ? weir_ctx_write(ctx, weir_msg_of_bytes(&output.bytes)) : 0;
    result = err ? err : result;
    weir_buf_release(&output);
    if (result < 0 && result != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(ctx),
                           result); /* An encoder cannot give back what it has taken. */
    return result;
}

static int catch_up(weir_ctx *ctx)
{
    const struct compressor *compressor = weir_ctx_state(ctx);
    return compressor->unflushed ? write_compressed(ctx, NULL, 0, CODING_FLUSH) : 0;
}

/* A strong ETag names the plain bytes, so becomes the weak one in `tag`. */
static int weaken_tag(weir_http_edit *edit, weir_buf *tag)
{
    const weir_bytes *strong = weir_http_find(edit->fields, "etag");
    if (strong && weir_bytes_starts_with(strong, "\"", 1) &&
        (weir_buf_append_text(tag, "W/") || weir_buf_append(tag, strong->data, strong->len) ||
         weir_http_edit_drop(edit, "etag") ||
         weir_http_edit_add(edit, (weir_http_field){weir_bytes_of_text("ETag"), tag->bytes})))
        return WEIR_ENOMEM;
    return 0;
}

/* `coding` is NULL for a response that goes as it is. */
static int label(weir_http_edit *edit, const char *coding, weir_buf *tag)
{
    int err = coding ? weaken_tag(edit, tag) : 0;
    if (!err && !weir_http_has_token(edit->fields, "vary", "accept-encoding"))
        err = weir_http_edit_add(edit, weir_http_field_of("Vary", "Accept-Encoding"));
    return err || !coding ? err : weir_http_edit_add(edit, weir_http_field_of("Content-Encoding", coding));
}

static int write_labelled(weir_ctx *ctx, const struct compressor *compressor, weir_msg msg)
{
    weir_http_response response = *weir_msg_http_response(msg);
    weir_buf tag = weir_buf_in(weir_ctx_pool(ctx));
    weir_http_edit edit = {.fields = response.fields};
    int err = label(&edit, compressor->stream ? compressor->encoder->name : NULL, &tag);
    response.fields = edit.fields;
    if (compressor->stream) {
        response.content_length = 0;
        response.body = compressor->whole_body.bytes;
    }
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of(msg.type, &response));
    weir_buf_release(&tag);
    weir_http_edit_release(&edit);
    return err;
}

/* A whole response states its length, so nothing of it goes until all is compressed. That may take turns. */
static int write_compressible(weir_ctx *ctx, struct compressor *compressor, weir_msg msg)
{
    bool whole = weir_msg_http_is_whole(msg);
    const weir_bytes *body = &weir_msg_http_response(msg)->body;
    int result =
        compressor->accepted && !compressor->stream ? begin_stream(compressor, whole ? body->len : 0) : 0;
    if (!result && compressor->stream && whole) {
        result = compress_parts(ctx, body, 1, &compressor->whole_body);
        compressor->amid_whole_body = result == WEIR_PENDING;
        if (!result)
            result = run_encoder(compressor, weir_bytes_of(NULL, 0), CODING_FINISH, &compressor->whole_body);
    }
    if (!result)
        result = write_labelled(ctx, compressor, msg);
    if (result < 0 || (whole && !result))
        end_stream(ctx);
    return result;
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    const weir_http_response *response = weir_msg_http_response(msg);
    if (!compressor->stream || compressor->amid_whole_body)
        return response && is_compressible(compressor, response, weir_msg_http_is_whole(msg))
                   ? write_compressible(ctx, compressor, msg)
                   : weir_ctx_write(ctx, msg);
    const weir_bytes *parts;
    size_t count;
    if (weir_msg_parts(msg, &parts, &count))
        return write_compressed(ctx, parts, count, CODING_MORE);
    if (msg.type == &weir_file_range_type)
        return weir_ctx_fail(ctx, WEIR_ETYPE, "a file range needs the chunked writer to be compressed");
    int err = weir_msg_http_end(msg) ? write_compressed(ctx, NULL, 0, CODING_FINISH) : catch_up(ctx);
    if (weir_msg_http_end(msg))
        end_stream(ctx);
    return err ? err : weir_ctx_write(ctx, msg);
}

static int flush_now(weir_ctx *ctx)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    bool encodes = compressor->unflushed;
    int err = catch_up(ctx);
    if (!err && encodes) /* Brotli takes most of its memory only when it first has to give output. */
        err = backlog_count(ctx, &compressor->backlog);
    return err && err != WEIR_ECLOSED ? err : weir_ctx_flush(ctx);
}

static size_t footprint(weir_ctx *ctx)
{
    const struct compressor *compressor = weir_ctx_state(ctx);
    return (compressor->stream ? compressor->encoder->footprint(compressor->stream) : 0) +
           gather_footprint(&compressor->whole_body);
}

static struct backlog *backlog_of(weir_ctx *ctx)
{
    return &((struct compressor *)weir_ctx_state(ctx))->backlog;
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    return backlog_write(ctx, backlog_of(ctx), msg);
}

static int resume(weir_ctx *ctx)
{
    return backlog_resume(ctx, backlog_of(ctx));
}

static int flush(weir_ctx *ctx)
{
    return backlog_flush(ctx, backlog_of(ctx), flush_now);
}

static int shut_down(weir_ctx *ctx)
{
    return backlog_end(ctx, backlog_of(ctx), weir_ctx_shutdown);
}

static int close_channel(weir_ctx *ctx)
{
    return backlog_end(ctx, backlog_of(ctx), weir_ctx_close);
}

static void removed(weir_ctx *ctx)
{
    end_stream(ctx);
    weir_msg_queue_clear(&backlog_of(ctx)->queue);
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request) {
        compressor->accepted = choose_encoder(compressor, request->fields);
        compressor->method = http_method_of(&request->method);
    }
    return weir_ctx_fire_read(ctx, msg);
}

static int added(weir_ctx *ctx)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    static const struct backlog_encoder hooks = {encode, footprint, ZSTREAM_DEFLATE_NS_PER_BYTE};
    compressor->backlog.encoder = &hooks;
    compressor->whole_body = weir_buf_in(weir_ctx_pool(ctx));
    weir_http_compressor_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (options.level < 0 || options.level > Z_BEST_COMPRESSION)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "level is %d, not from 1 to 9", options.level);
    compressor->min_body_bytes = options.min_body_bytes ? options.min_body_bytes : DEFAULT_MIN_BODY_BYTES;
    compressor->level = options.level ? options.level : DEFAULT_LEVEL;
    compressor->types = options.types ? options.types : DEFAULT_TYPES;
    compressor->offers_zstd = options.zstd && http_zstd_encoder;
    compressor->offers_brotli = options.brotli && http_brotli_encoder;
    return 0;
}

const weir_handler http_compressor_handler =
    WEIR_HANDLER(.name = "http-compressor", .state_size = sizeof(struct compressor), .added = added,
                 .resume = resume, .removed = removed, .read = read_message, .write = write_message,
                 .flush = flush, .shutdown = shut_down, .close = close_channel);

weir_stage weir_http_compressor(const weir_http_compressor_options *options)
{
    return weir_stage_of(&http_compressor_handler, options);
}
