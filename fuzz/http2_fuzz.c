/* http2_fuzz.c: any bytes from a peer, to a server or a client. What the streams read must not depend on how
 * the bytes are split, and what is written must be whole frames.
 *
 * The first byte chooses the role and the limits, and the second the split. The rest follows SETTINGS. */
#undef NDEBUG
#include <assert.h>
#include <weir/http2.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define PREFACE "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"

/* When it is tight, limits are low and handlers pause and close, so that timing rightly matters. */
enum { CLIENT = 1, TIGHT = 2, DRAINS = 4, ENDS_INPUT = 8, UPGRADES = 16, LONGEST_INPUT = 60000 };

struct run {
    unsigned mode;
    uint64_t streams, removed, digest;
};

struct seen {
    uint64_t hash;
    bool head, end, upgraded;
};

static void mix(struct seen *seen, weir_bytes bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        seen->hash = seen->hash * 1099511628211u + bytes.data[i] + 1;
}

static void mix_fields(struct seen *seen, weir_http_fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        assert(weir_http_is_token(&fields.items[i].name) && weir_http_is_field_value(&fields.items[i].value));
        mix(seen, fields.items[i].name);
        mix(seen, fields.items[i].value);
    }
    seen->hash = seen->hash * 31 + fields.count;
}

static void ignore(void *arg, int status)
{
}

static int added(weir_ctx *ctx)
{
    struct run *run = weir_ctx_arg(ctx);
    ((struct seen *)weir_ctx_state(ctx))->hash = ++run->streams;
    return 0;
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    const struct run *run = weir_ctx_arg(ctx);
    struct seen *seen = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    assert(!seen->end && seen->head == !(request || response));
    if (request) {
        assert(weir_http_is_token(&request->method) && weir_http_is_field_value(&request->target));
        mix(seen, request->method);
        mix(seen, request->target);
        mix(seen, request->authority);
        mix_fields(seen, request->fields);
        seen->head = true;
        /* Of the requests for an upgrade, those with a query are refused. */
        seen->upgraded = weir_http_find(request->fields, "upgrade") && !weir_http_query(request).len;
        weir_http_begin_response(
            ctx, &WEIR_HTTP_RESPONSE(.status = seen->upgraded ? 101 : 200, .fields = request->fields));
    } else if (response) {
        seen->hash += (uint64_t)response->status;
        mix_fields(seen, response->fields);
        seen->head = response->status >= 200;
    } else {
        seen->end = weir_msg_http_end(msg);
        assert(!seen->end || !seen->upgraded);
        if (seen->end)
            mix_fields(seen, *weir_msg_http_end(msg));
        else
            mix(seen, *weir_msg_bytes(msg));
        weir_ctx_write(ctx, msg);
    }
    switch (run->mode & TIGHT ? seen->hash % 16 : 16) {
    case 0:
        return weir_ctx_close(ctx);
    case 1:
        weir_channel_abort(weir_ctx_channel(ctx), 0);
        return 0;
    case 2:
        return weir_ctx_shutdown(ctx);
    case 3:
    case 4:
        return weir_ctx_mark(ctx, ignore, NULL);
    case 5:
        return weir_http2_ping(weir_ctx_channel(ctx), ignore, NULL);
    case 6:
    case 7:
    case 8:
        weir_ctx_pause(ctx);
        weir_ctx_start_timer(ctx, seen->hash % 5000);
        return 0;
    default:
        return 0;
    }
}

static int read_on(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return 0;
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    return weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct run *run = weir_ctx_arg(ctx);
    run->digest += ((struct seen *)weir_ctx_state(ctx))->hash;
    run->removed++;
}

static const weir_handler handler =
    WEIR_HANDLER(.state_size = sizeof(struct seen), .added = added, .timer = read_on, .removed = removed,
                 .read = read_message, .error = take_error);

static int set_up(weir_channel *channel, void *arg)
{
    const struct run *run = arg;
    bool tight = run->mode & TIGHT;
    weir_http_codec_options codec = WEIR_HTTP_CODEC(.max_header_bytes = tight ? 400 : 0);
    weir_http2_options options =
        WEIR_HTTP2(.handler = &handler, .arg = arg, .codec = &codec, .max_streams = tight ? 4 : 10000,
                   .window_bytes = tight ? 40 : 0, .max_continuations = tight ? 2 : 0,
                   .max_resets_per_second = tight ? 2 : WEIR_UNLIMITED, .max_control_frames = tight ? 3 : 0,
                   .websocket = run->mode & UPGRADES);
    return weir_pipeline_add(channel,
                             run->mode & CLIENT ? weir_http2_client(&options) : weir_http2_server(&options));
}

static void open_streams(weir_channel *connection, struct run *run)
{
    static const char *const methods[] = {"GET", "POST", "HEAD", "CONNECT"};
    for (size_t i = 0; i < 4; i++) {
        weir_channel *stream;
        assert(weir_http2_open_stream(connection, weir_stage_of(&handler, run), &stream, NULL) == 0);
        weir_http_request request = WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(methods[i]),
                                                      .target = weir_bytes_of_text(i == 3 ? "a:1" : "/"));
        const weir_msg_type *type = i % 2 ? &weir_http_request_type : &weir_http_whole_request_type;
        assert(weir_channel_write(stream, weir_msg_of(type, &request)) == 0);
        weir_channel_release(stream);
    }
}

static void check_frames(weir_bytes output, bool has_preface)
{
    weir_bytes_skip(&output, has_preface ? strlen(PREFACE) : 0);
    for (uint64_t len; output.len; weir_bytes_skip(&output, 6 + len))
        assert(weir_bytes_read_uint(&output, WEIR_BE24, &len) == 0 && len <= 16384 && 6 + len <= output.len &&
               output.data[0] <= 9);
}

static uint64_t play(unsigned mode, size_t step, weir_bytes input)
{
    struct run run = {.mode = mode};
    weir_embedded *embedded;
    weir_channel_options marks = WEIR_CHANNEL(.high_water_bytes = mode & TIGHT ? 200 : 1u << 30,
                                              .backpressure = mode & CLIENT ? 0 : WEIR_BACKPRESSURE_ON);
    assert(weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .arg = &run, .channel = &marks), &embedded,
                             NULL) == 0);
    if (mode & CLIENT)
        open_streams(weir_embedded_channel(embedded), &run);
    else
        weir_embedded_feed_data(embedded, PREFACE, strlen(PREFACE));
    weir_embedded_feed_data(embedded, "\0\0\0\4\0\0\0\0\0", 9);

    weir_buf output = weir_buf_in(NULL);
    for (size_t count = 1; input.len; count++) {
        weir_bytes part = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&part));
        if (!(mode & TIGHT) || count % 4)
            continue;
        if ((mode & DRAINS) && count == 8)
            weir_channel_fire_event(weir_embedded_channel(embedded), weir_msg_of(&weir_drain_event, NULL));
        weir_embedded_advance(embedded, 500);
        assert(weir_embedded_take_output(embedded, &output) == 0);
    }
    if (mode & ENDS_INPUT)
        weir_embedded_end_input(embedded);
    for (int i = 0; i < 3; i++) {
        weir_embedded_advance(embedded, 70000);
        assert(weir_embedded_take_output(embedded, &output) == 0);
    }
    check_frames(output.bytes, mode & CLIENT);
    weir_buf_release(&output);
    weir_embedded_free(embedded);
    assert(run.removed == run.streams);
    return run.digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 || size > LONGEST_INPUT)
        return 0;
    weir_bytes input = weir_bytes_of(data + 2, size - 2);
    uint64_t digest = play(data[0], data[1] + 1u, input);
    assert((data[0] & TIGHT) || digest == play(data[0], SIZE_MAX, input));
    return 0;
}
