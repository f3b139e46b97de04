/* aggregator.c: gathers bodies into whole messages, for the aggregator and for the router. */
#include "http/handlers.h"
#include "http/message/rules.h"
#include "support/gather.h"

#include <weir/channel/context.h>
#include <weir/channel/fairness.h>
#include <weir/http/content.h>

enum { DEFAULT_MAX_BODY_BYTES = 16 * 1024 * 1024 };

void http_gatherer_clear(struct http_gatherer *gatherer)
{
    weir_msg_release(&gatherer->head);
    gatherer->head_bytes = 0;
    weir_buf_release(&gatherer->body);
}

int http_refuse_request(weir_ctx *ctx, int status)
{
    return http_refuse_request_with(ctx, status, weir_http_reason(status));
}

int http_refuse_request_with(weir_ctx *ctx, int status, const char *cause)
{
    weir_http_field fields[] = {weir_http_field_of("Content-Type", "text/plain"),
                                weir_http_field_of("Connection", "close")};
    return weir_http_respond(
        ctx, &WEIR_HTTP_RESPONSE(.status = status, .fields = {fields, 2}, .body = weir_bytes_of_text(cause)));
}

static int refuse(weir_ctx *ctx, bool is_request, size_t max_bytes)
{
    return is_request
               ? http_refuse_request(ctx, 413)
               : weir_ctx_fail(ctx, WEIR_ETOOLONG, "the HTTP response's body is over %zu bytes", max_bytes);
}

static int count_memory(weir_ctx *ctx, const struct http_gatherer *gatherer)
{
    return weir_ctx_set_memory(ctx, gatherer->head_bytes + gather_footprint(&gatherer->body));
}

int http_gather_head(weir_ctx *ctx, struct http_gatherer *gatherer, weir_msg head, size_t max_bytes)
{
    const weir_http_request *request = weir_msg_http_request(head);
    const weir_http_response *response = weir_msg_http_response(head);
    uint64_t length = request ? request->content_length : response->bodiless ? 0 : response->content_length;
    http_gatherer_clear(gatherer);
    gatherer->body = weir_buf_in(weir_ctx_pool(ctx));
    gatherer->body.max_bytes = max_bytes ? max_bytes : DEFAULT_MAX_BODY_BYTES;
    if (length > gatherer->body.max_bytes)
        return refuse(ctx, request != NULL, gatherer->body.max_bytes);
    int err = weir_msg_keep(head, &gatherer->head);
    gatherer->head_bytes = weir_msg_size(gatherer->head);
    return err ? err : count_memory(ctx, gatherer);
}

int http_gather_piece(weir_ctx *ctx, struct http_gatherer *gatherer, const weir_bytes *piece)
{
    int err = gatherer->head.type ? gather_bytes(&gatherer->body, piece) : 0;
    if (!err)
        return count_memory(ctx, gatherer);
    bool is_request = gatherer->head.type == &weir_http_request_type;
    http_gatherer_clear(gatherer);
    count_memory(ctx, gatherer);
    return err == WEIR_ETOOLONG ? refuse(ctx, is_request, gatherer->body.max_bytes) : err;
}

int http_gather_end(weir_ctx *ctx, struct http_gatherer *gatherer, weir_http_fields trailers,
                    http_take_whole *take)
{
    /* From here on it is the next handler's to count, if that keeps it. */
    int err = weir_ctx_set_memory(ctx, 0);
    if (gatherer->head.type == &weir_http_request_type) {
        weir_http_request whole = *weir_msg_http_request(gatherer->head);
        whole.body = gatherer->body.bytes;
        whole.trailers = trailers;
        err = take(ctx, weir_msg_of(&weir_http_whole_request_type, &whole));
    } else if (gatherer->head.type) {
        weir_http_response whole = *weir_msg_http_response(gatherer->head);
        whole.body = gatherer->body.bytes;
        whole.trailers = trailers;
        err = take(ctx, weir_msg_of(&weir_http_whole_response_type, &whole));
    }
    http_gatherer_clear(gatherer);
    return err;
}

struct aggregator {
    struct http_gatherer gatherer;
    size_t max_bytes;
    bool in_message;         /* Bytes at other times belong to a tunnel. */
    enum http_method method; /* Of the request that was last written. */
};

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct aggregator *aggregator = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_as(msg, &weir_http_request_type);
    const weir_http_response *response = weir_msg_as(msg, &weir_http_response_type);
    if (request && !http_request_has_body(request)) {
        aggregator->in_message = request->bodiless;
        return weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_whole_request_type, request));
    }
    enum http_sequel sequel =
        response ? http_sequel_of(aggregator->method, response->status) : HTTP_SEQUEL_HEAD;
    if (request || (sequel != HTTP_SEQUEL_HEAD && sequel != HTTP_SEQUEL_TUNNEL)) {
        aggregator->in_message = true;
        return http_gather_head(ctx, &aggregator->gatherer, msg, aggregator->max_bytes);
    }
    if (aggregator->in_message && weir_msg_bytes(msg))
        return http_gather_piece(ctx, &aggregator->gatherer, weir_msg_bytes(msg));
    if (aggregator->in_message && weir_msg_http_end(msg)) {
        aggregator->in_message = false;
        return http_gather_end(ctx, &aggregator->gatherer, *weir_msg_http_end(msg), weir_ctx_fire_read);
    }
    return weir_ctx_fire_read(ctx, msg);
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct aggregator *aggregator = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request)
        aggregator->method = http_method_of(&request->method);
    return weir_ctx_write(ctx, msg);
}

static int added(weir_ctx *ctx)
{
    struct aggregator *aggregator = weir_ctx_state(ctx);
    weir_http_aggregator_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    aggregator->max_bytes = options.max_body_bytes;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct aggregator *aggregator = weir_ctx_state(ctx);
    http_gatherer_clear(&aggregator->gatherer);
}

const weir_handler http_aggregator_handler =
    WEIR_HANDLER(.name = "http-aggregator", .state_size = sizeof(struct aggregator), .added = added,
                 .removed = removed, .read = read_message, .write = write_message);

weir_stage weir_http_aggregator(const weir_http_aggregator_options *options)
{
    return weir_stage_of(&http_aggregator_handler, options);
}
