/* client_codec.c: the client's side of HTTP/1. How a response is framed depends on its request, so a few bits
 * are kept for each request that awaits one. */
#include "http/h1/encode.h"
#include "http/h1/parse.h"
#include "http/handlers.h"

#include <weir/channel/channel.h>
#include <weir/channel/pipeline.h>
#include <weir/http/rules.h>

enum { MAX_AWAITED = 64 };

enum reading { READ_BETWEEN, READ_HEAD, READ_BODY, READ_END_DUE, READ_STOPPED };

struct client {
    struct http_parser parser;
    struct http_sender sender;
    uint64_t heads, connects, upgrades; /* Bit 0 is for the oldest request. */
    unsigned awaited;
    enum reading reading;
    bool said_close, heard_close;
};

static COLD int fail(weir_ctx *ctx, struct client *client, int code, const char *text)
{
    client->reading = READ_STOPPED;
    weir_ctx_report(ctx, code, "HTTP response: %s", text);
    return weir_ctx_close(ctx);
}

static int fail_with(weir_ctx *ctx, struct client *client, enum http_step step)
{
    return fail(ctx, client, http_fault_of(step)->code, http_fault_of(step)->text);
}

static int end_response(weir_ctx *ctx, struct client *client, const weir_http_fields *trailers)
{
    client->awaited--;
    client->heads >>= 1;
    client->connects >>= 1;
    client->upgrades >>= 1;
    bool last = client->heard_close || (client->said_close && !client->awaited);
    client->reading = last ? READ_STOPPED : READ_BETWEEN;
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_end_type, trailers));
    if (last && client->awaited)
        return fail(ctx, client, WEIR_ETRUNCATED, "the server closed with requests unanswered");
    return last ? weir_ctx_close(ctx) : 0;
}

static int end_if_due(weir_ctx *ctx)
{
    static const weir_http_fields no_trailers;
    struct client *client = weir_ctx_state(ctx);
    return client->reading == READ_END_DUE && !weir_ctx_is_paused(ctx)
               ? end_response(ctx, client, &no_trailers)
               : 0;
}

static int take_head(weir_ctx *ctx, struct client *client, weir_http_response *response,
                     const struct http_framing *framing)
{
    int status = response->status;
    if (status == 101 && !(client->upgrades & 1))
        return fail(ctx, client, WEIR_EPROTO, "an upgrade that was not offered");
    enum http_method method = client->heads & 1      ? HTTP_METHOD_HEAD
                              : client->connects & 1 ? HTTP_METHOD_CONNECT
                                                     : HTTP_METHOD_OTHER;
    enum http_sequel sequel = http_sequel_of(method, status);
    bool switches = sequel == HTTP_SEQUEL_TUNNEL;
    if (!http_sequel_has_length(sequel))
        response->content_length = 0;
    if (sequel != HTTP_SEQUEL_BODY)
        client->parser.body = HTTP_BODY_NONE;
    response->bodiless = client->parser.body == HTTP_BODY_NONE;

    if (switches) {
        client->reading = READ_STOPPED;
    } else if (sequel == HTTP_SEQUEL_HEAD) {
        client->reading = READ_BETWEEN;
    } else {
        client->reading = response->bodiless ? READ_END_DUE : READ_BODY;
        client->heard_close =
            !http_persists(framing, response->version) || client->parser.body == HTTP_BODY_UNTIL_CLOSE;
    }
    /* The codec leaves first, so that the new protocol can write from the hook that reads this head. */
    if (switches) {
        weir_pipeline_remove(ctx);
        http_announce_upgrade(ctx);
    }
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_response_type, response));
    return end_if_due(ctx);
}

static int decode_head(weir_ctx *ctx, struct client *client, weir_bytes *input)
{
    if (client->reading == READ_BETWEEN && !http_skip_empty_lines(input))
        return 0;
    if (!client->awaited)
        return fail(ctx, client, WEIR_EPROTO, "no request awaits it");
    weir_http_response response;
    struct http_framing framing;
    struct http_field_store store;
    client->reading = READ_HEAD;
    enum http_step step = http_parse_response(&client->parser, input, &response, &framing, &store);
    if (step != HTTP_DONE)
        return step == HTTP_MORE ? 0 : fail_with(ctx, client, step);
    int err = take_head(ctx, client, &response, &framing);
    http_field_store_release(&store);
    return err;
}

static int decode_body(weir_ctx *ctx, struct client *client, weir_bytes *input)
{
    weir_bytes piece;
    struct http_field_store trailers;
    enum http_step step = http_parse_body(&client->parser, input, &piece, &trailers);
    if (step == HTTP_DONE) {
        int err = end_response(ctx, client, &trailers.fields);
        http_field_store_release(&trailers);
        return err;
    }
    if (step != HTTP_PIECE)
        return step == HTTP_MORE ? 0 : fail_with(ctx, client, step);
    if (client->parser.body == HTTP_BODY_NONE)
        client->reading = READ_END_DUE;
    weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece));
    return end_if_due(ctx);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct client *client = weir_ctx_state(ctx);
    int err = end_if_due(ctx);
    if (err || weir_ctx_is_paused(ctx) || client->reading >= READ_END_DUE)
        return err;
    return client->reading == READ_BODY ? decode_body(ctx, client, input) : decode_head(ctx, client, input);
}

static int input_end(weir_ctx *ctx)
{
    struct client *client = weir_ctx_state(ctx);
    if (client->reading == READ_END_DUE ||
        (client->reading == READ_BODY && client->parser.body == HTTP_BODY_UNTIL_CLOSE)) {
        client->reading = READ_END_DUE;
        client->heard_close = true;
        return end_if_due(ctx);
    }
    if (client->reading == READ_STOPPED || !client->awaited)
        return weir_ctx_fire_input_end(ctx);
    if (client->reading == READ_BETWEEN)
        return fail(ctx, client, WEIR_ETRUNCATED, "the server closed without answering");
    return fail_with(ctx, client, HTTP_CUT_SHORT);
}

static const char *lack_of_host(const weir_http_request *request)
{
    return request->authority.len || weir_http_find(request->fields, "host")
               ? NULL
               : "it has neither an authority nor a Host field";
}

const char *http_request_fault(const weir_http_request *request)
{
    const char *why = lack_of_host(request);
    return why ? why : http_request_objection(request);
}

static int write_head(weir_ctx *ctx, struct client *client, const weir_http_request *request)
{
    const char *why =
        client->sender.mode == HTTP_SEND_NOTHING ? lack_of_host(request) : "the one before it has not ended";
    if (!why)
        why = http_request_line_objection(request);
    if (why)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "write an HTTP request: %s", why);
    if (client->said_close || client->reading == READ_STOPPED)
        return WEIR_ECLOSED;
    if (client->awaited == MAX_AWAITED)
        return weir_ctx_fail(ctx, WEIR_EAGAIN, "%d HTTP requests await their answers", MAX_AWAITED);

    weir_bytes method = http_method_to_send(request);
    struct http_draft draft;
    struct http_said said = {.drop_host = request->authority.len > 0};
    uint8_t *p = http_draft_begin(&draft, ctx,
                                  HTTP_FIXED_HEAD_BYTES + method.len + request->target.len +
                                      request->authority.len + http_fields_size(request->fields));
    if (!p)
        return WEIR_ENOMEM;
    p = HTTP_PUT(http_put_bytes(p, &method), " ");
    if (http_target_lacks_path(&request->target))
        *p++ = '/';
    p = HTTP_PUT(http_put_bytes(p, &request->target), " HTTP/1.1\r\n");
    if (request->authority.len)
        p = HTTP_PUT(http_put_bytes(HTTP_PUT(p, "Host: "), &request->authority), "\r\n");
    p = http_put_fields(p, request->fields, &said);
    if (!p)
        return http_refuse_fields(&draft, ctx);

    uint64_t length = http_request_length(request, false);
    bool chunked = length == HTTP_UNKNOWN_LENGTH;
    if (http_request_states_length(request, length))
        p = http_put_length(p, length);
    if (chunked)
        p = HTTP_PUT(p, "Transfer-Encoding: chunked\r\n");
    int err = http_draft_send(&draft, ctx, HTTP_PUT(p, "\r\n"));
    if (err)
        return err;
    client->sender = (struct http_sender){length, chunked ? HTTP_SEND_CHUNKED : HTTP_SEND_COUNTED};
    client->heads |= (uint64_t)(http_method_of(&method) == HTTP_METHOD_HEAD) << client->awaited;
    client->connects |= (uint64_t)(http_method_of(&method) == HTTP_METHOD_CONNECT) << client->awaited;
    client->upgrades |= (uint64_t)(weir_http_find(request->fields, "upgrade") != NULL) << client->awaited;
    client->awaited++;
    client->said_close = said.close;
    return 0;
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = weir_ctx_state(ctx);
    uint64_t len;
    if (msg.type == &weir_http_whole_request_type)
        return http_send_whole(ctx, msg, weir_msg_http_request(msg)->trailers, write_message);
    if (msg.type == &weir_http_request_type)
        return write_head(ctx, client, msg.value);
    if (msg.type == &weir_http_end_type)
        return http_send_end(ctx, &client->sender, *weir_msg_http_end(msg));
    if (weir_msg_http_piece(msg, &len))
        return http_send_piece(ctx, &client->sender, msg, len);
    return weir_ctx_write(ctx, msg);
}

static int added(weir_ctx *ctx)
{
    struct client *client = weir_ctx_state(ctx);
    weir_http_codec_options options;
    int err = weir_http_codec_options_load(ctx, &options, sizeof options, weir_ctx_arg(ctx));
    if (err)
        return err;
    http_parser_init(&client->parser, weir_ctx_pool(ctx), &options);
    client->parser.tidies = true;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct client *client = weir_ctx_state(ctx);
    http_parser_release(&client->parser);
}

static const weir_handler handler =
    WEIR_HANDLER(.name = "http-client", .state_size = sizeof(struct client), .added = added,
                 .resume = end_if_due, .removed = removed, .decode = decode, .input_end = input_end,
                 .write = write_message);

weir_stage weir_http_client_codec(const weir_http_codec_options *options)
{
    return weir_stage_of(&handler, options);
}

bool http_client_codec_is_reusable(weir_channel *channel)
{
    const struct client *client = weir_pipeline_find_state(channel, &handler);
    return client && client->reading == READ_BETWEEN && !client->awaited &&
           client->sender.mode == HTTP_SEND_NOTHING;
}
