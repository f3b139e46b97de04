/* http_checker.c: see http_checker.h. */
#undef NDEBUG
#include "http_checker.h"

#include <assert.h>
#include <weir/http.h>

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
    struct http_checks *checks = weir_ctx_arg(ctx);
    ((struct seen *)weir_ctx_state(ctx))->hash = ++checks->streams;
    return 0;
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    const struct http_checks *checks = weir_ctx_arg(ctx);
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
    switch (checks->meddles ? seen->hash % 16 : 16) {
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
        return checks->ping ? checks->ping(weir_ctx_channel(ctx), ignore, NULL) : 0;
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
    struct http_checks *checks = weir_ctx_arg(ctx);
    checks->digest += ((struct seen *)weir_ctx_state(ctx))->hash;
    checks->removed++;
}

const weir_handler http_checker =
    WEIR_HANDLER(.state_size = sizeof(struct seen), .added = added, .timer = read_on, .removed = removed,
                 .read = read_message, .error = take_error);

void http_checker_ask(struct http_checks *checks, weir_channel *connection, http_stream_opener *open_stream)
{
    static const char *const methods[] = {"GET", "POST", "HEAD", "CONNECT"};
    for (size_t i = 0; i < 4; i++) {
        weir_channel *stream;
        assert(open_stream(connection, weir_stage_of(&http_checker, checks), &stream, NULL) == 0);
        weir_http_request request = WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(methods[i]),
                                                      .target = weir_bytes_of_text(i == 3 ? "a:1" : "/"));
        const weir_msg_type *type = i % 2 ? &weir_http_request_type : &weir_http_whole_request_type;
        assert(weir_channel_write(stream, weir_msg_of(type, &request)) == 0);
        weir_channel_release(stream);
    }
}

void http_checker_compare_splits(http_player *play, unsigned timed_modes, const uint8_t *data, size_t size)
{
    if (size < 2)
        return;
    weir_bytes input = weir_bytes_of(data + 2, size - 2);
    uint64_t digest = play(data[0], data[1] + 1u, input);
    assert((data[0] & timed_modes) || digest == play(data[0], SIZE_MAX, input));
}
