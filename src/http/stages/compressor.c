/* compressor.c: gzip for responses (RFC 9110 8.4 and 12.5.3). A flush sends all that a body has so far. */
#include "http/stages/content.h"
#include "support/deflate.h"
#include "support/gather.h"

enum { DEFAULT_MIN_BODY_BYTES = 256, DEFAULT_LEVEL = 6, MEMORY_LEVEL = 8 };

struct compressor {
    z_stream *stream;    /* While a body is being compressed. */
    weir_buf whole_body; /* What a whole response has deflated to so far. */
    struct backlog backlog;
    size_t min_body_bytes;
    int level;
    enum http_method method; /* Of the present request. */
    bool accepted;
    bool unflushed, amid_whole_body;
};

/* Whether the parameters of a coding hold "q=0", in any of its spellings. */
static bool is_refused(weir_bytes parameters)
{
    for (weir_bytes parameter; weir_http_list_next(&parameters, ';', &parameter);) {
        if (parameter.len < 3 || ascii_lower(parameter.data[0]) != 'q' || parameter.data[1] != '=')
            continue;
        size_t i = 2;
        while (i < parameter.len && (parameter.data[i] == '0' || parameter.data[i] == '.'))
            i++;
        return i == parameter.len;
    }
    return false;
}

static bool accepts_gzip(weir_http_fields fields)
{
    bool accepts_any = false;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, "accept-encoding"))
            continue;
        for (weir_bytes list = fields.items[i].value, item, coding; weir_http_list_next(&list, ',', &item);) {
            if (!weir_http_list_next(&item, ';', &coding))
                continue;
            if (weir_http_text_is(&coding, "gzip") || weir_http_text_is(&coding, "x-gzip"))
                return !is_refused(item);
            if (weir_http_text_is(&coding, "*"))
                accepts_any = !is_refused(item);
        }
    }
    return accepts_any;
}

static bool is_compressible_type(const weir_bytes *content_type)
{
    weir_bytes rest = content_type ? *content_type : weir_bytes_of(NULL, 0), type, kind;
    if (!weir_http_list_next(&rest, ';', &type) || !weir_http_list_next(&type, '/', &kind))
        return false;
    weir_bytes suffix = type;
    while (weir_http_list_next(&type, '+', &suffix) && type.len)
        continue;
    return weir_http_text_is(&kind, "text") || weir_http_text_is(&suffix, "json") ||
           weir_http_text_is(&suffix, "xml") || weir_http_text_is(&suffix, "javascript");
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
    return is_compressible_type(weir_http_find(fields, "content-type")) &&
           !weir_http_find(fields, "content-encoding") && !weir_http_find(fields, "content-range") &&
           !weir_http_find(fields, "accept-ranges") &&
           !weir_http_has_token(fields, "cache-control", "no-transform");
}

static int begin_stream(struct compressor *compressor)
{
    z_stream *stream = zstream_new();
    if (!stream || deflateInit2(stream, compressor->level, Z_DEFLATED, HTTP_GZIP_WINDOW, MEMORY_LEVEL,
                                Z_DEFAULT_STRATEGY) != Z_OK) {
        weir_free(stream);
        return WEIR_ENOMEM;
    }
    weir_spend_share(ZSTREAM_START_DEFLATE_NS);
    compressor->stream = stream;
    return 0;
}

static void end_stream(weir_ctx *ctx)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    zstream_free(&compressor->stream, deflateEnd);
    weir_buf_release(&compressor->whole_body);
    compressor->unflushed = false;
}

/* `mode` is zlib's. Returns WEIR_PENDING if a part of the input must wait for a later turn. */
static int write_deflated(weir_ctx *ctx, const weir_bytes *parts, size_t count, int mode)
{
    struct compressor *compressor = weir_ctx_state(ctx);
    weir_buf output = weir_buf_in(weir_ctx_pool(ctx));
    int result = mode == Z_NO_FLUSH
                     ? deflate_parts(ctx, &compressor->backlog, compressor->stream, parts, count, &output)
                     : deflate_onto(compressor->stream, weir_bytes_of(NULL, 0), mode, &output);
    compressor->unflushed = mode == Z_NO_FLUSH;
    int err = result >= 0 && output.bytes.len ? weir_ctx_write(ctx, weir_msg_of_bytes(&output.bytes)) : 0;
    result = err ? err : result;
    weir_buf_release(&output);
    if (result < 0 && result != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(ctx), result); /* zlib cannot give back what it has taken. */
    return result;
}

static int catch_up(weir_ctx *ctx)
{
    const struct compressor *compressor = weir_ctx_state(ctx);
    return compressor->unflushed ? write_deflated(ctx, NULL, 0, Z_SYNC_FLUSH) : 0;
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

static int label(weir_http_edit *edit, bool compresses, weir_buf *tag)
{
    int err = compresses ? weaken_tag(edit, tag) : 0;
    if (!err && !weir_http_has_token(edit->fields, "vary", "accept-encoding"))
        err = weir_http_edit_add(edit, weir_http_field_of("Vary", "Accept-Encoding"));
    return err || !compresses ? err
                              : weir_http_edit_add(edit, weir_http_field_of("Content-Encoding", "gzip"));
}

static int write_labelled(weir_ctx *ctx, const struct compressor *compressor, weir_msg msg)
{
    weir_http_response response = *weir_msg_http_response(msg);
    weir_buf tag = weir_buf_in(weir_ctx_pool(ctx));
    weir_http_edit edit = {.fields = response.fields};
    int err = label(&edit, compressor->stream, &tag);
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

/* A whole response states its length, so nothing of it goes until all is deflated. That may take turns. */
static int write_compressible(weir_ctx *ctx, struct compressor *compressor, weir_msg msg)
{
    bool whole = weir_msg_http_is_whole(msg);
    int result = compressor->accepted && !compressor->stream ? begin_stream(compressor) : 0;
    if (!result && compressor->stream && whole) {
        result = deflate_parts(ctx, &compressor->backlog, compressor->stream,
                               &weir_msg_http_response(msg)->body, 1, &compressor->whole_body);
        compressor->amid_whole_body = result == WEIR_PENDING;
        if (!result)
            result =
                deflate_onto(compressor->stream, weir_bytes_of(NULL, 0), Z_FINISH, &compressor->whole_body);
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
        return write_deflated(ctx, parts, count, Z_NO_FLUSH);
    if (msg.type == &weir_file_range_type)
        return weir_ctx_fail(ctx, WEIR_ETYPE, "a file range needs the chunked writer to be compressed");
    int err = weir_msg_http_end(msg) ? write_deflated(ctx, NULL, 0, Z_FINISH) : catch_up(ctx);
    if (weir_msg_http_end(msg))
        end_stream(ctx);
    return err ? err : weir_ctx_write(ctx, msg);
}

static int flush_now(weir_ctx *ctx)
{
    int err = catch_up(ctx);
    return err && err != WEIR_ECLOSED ? err : weir_ctx_flush(ctx);
}

static size_t footprint(weir_ctx *ctx)
{
    const struct compressor *compressor = weir_ctx_state(ctx);
    return zstream_footprint(compressor->stream) + gather_footprint(&compressor->whole_body);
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
        compressor->accepted = accepts_gzip(request->fields);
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
