/* message.c: the types of HTTP's messages, how they are kept, and the calls that write them. */
#include "http/message/text.h"

#include <weir/channel/context.h>
#include <weir/http/message.h>

/* One block holds this, then the fields, then all their text. Only a body lies elsewhere. */
struct kept {
    union {
        weir_http_request request;
        weir_http_response response;
        weir_http_fields trailers;
    } as;
    weir_block *block;
    weir_bytes body;
    weir_http_field *next_field;
    uint8_t *next_text;
};

static size_t text_size(weir_http_fields fields)
{
    size_t size = 0;
    for (size_t i = 0; i < fields.count; i++)
        size += fields.items[i].name.len + fields.items[i].value.len;
    return size;
}

static size_t request_text_size(const weir_http_request *request)
{
    return request->method.len + request->target.len + request->scheme.len + request->authority.len +
           text_size(request->fields) + text_size(request->trailers);
}

static size_t response_text_size(const weir_http_response *response)
{
    return response->reason.len + text_size(response->fields) + text_size(response->trailers);
}

static struct kept *new_kept(size_t fields, size_t text_bytes, const weir_bytes *body)
{
    weir_block *block =
        weir_block_new(NULL, sizeof(struct kept) + fields * sizeof(weir_http_field) + text_bytes);
    if (!block)
        return NULL;
    struct kept *kept = (struct kept *)(void *)weir_block_data(block);
    kept->block = block;
    kept->body = weir_bytes_of(NULL, 0);
    kept->next_field = (weir_http_field *)(kept + 1);
    kept->next_text = (uint8_t *)(kept->next_field + fields);
    if (body && body->len && weir_bytes_keep(body, &kept->body) != 0) {
        weir_block_release(block);
        return NULL;
    }
    return kept;
}

static void move_text(struct kept *kept, weir_bytes *text)
{
    if (text->len)
        memcpy(kept->next_text, text->data, text->len);
    *text = weir_bytes_of(kept->next_text, text->len);
    kept->next_text += text->len;
}

static void move_fields(struct kept *kept, weir_http_fields *fields)
{
    weir_http_field *copies = kept->next_field;
    for (size_t i = 0; i < fields->count; i++) {
        copies[i] = fields->items[i];
        move_text(kept, &copies[i].name);
        move_text(kept, &copies[i].value);
    }
    kept->next_field += fields->count;
    fields->items = copies;
}

static int keep_request(const void *value, void **result)
{
    const weir_http_request *request = value;
    struct kept *kept =
        new_kept(request->fields.count + request->trailers.count, request_text_size(request), &request->body);
    if (!kept)
        return WEIR_ENOMEM;
    weir_http_request *copy = &kept->as.request;
    *copy = *request;
    copy->body = kept->body;
    move_text(kept, &copy->method);
    move_text(kept, &copy->target);
    move_text(kept, &copy->scheme);
    move_text(kept, &copy->authority);
    move_fields(kept, &copy->fields);
    move_fields(kept, &copy->trailers);
    *result = kept;
    return 0;
}

static int keep_response(const void *value, void **result)
{
    const weir_http_response *response = value;
    struct kept *kept = new_kept(response->fields.count + response->trailers.count,
                                 response_text_size(response), &response->body);
    if (!kept)
        return WEIR_ENOMEM;
    weir_http_response *copy = &kept->as.response;
    *copy = *response;
    copy->body = kept->body;
    move_text(kept, &copy->reason);
    move_fields(kept, &copy->fields);
    move_fields(kept, &copy->trailers);
    *result = kept;
    return 0;
}

static int keep_end(const void *value, void **result)
{
    const weir_http_fields *trailers = value;
    struct kept *kept = new_kept(trailers->count, text_size(*trailers), NULL);
    if (!kept)
        return WEIR_ENOMEM;
    kept->as.trailers = *trailers;
    move_fields(kept, &kept->as.trailers);
    *result = kept;
    return 0;
}

static void release(void *value)
{
    struct kept *kept = value;
    weir_bytes_release(&kept->body);
    weir_block_release(kept->block);
}

/* A kept field takes more than its text, and a peer can send thousands that have next to none. */
static size_t items_size(weir_http_fields fields, weir_http_fields trailers)
{
    return (fields.count + trailers.count) * sizeof(weir_http_field);
}

static size_t request_size(const void *value)
{
    const weir_http_request *request = value;
    return sizeof *request + items_size(request->fields, request->trailers) + request_text_size(request) +
           request->body.len;
}

static size_t response_size(const void *value)
{
    const weir_http_response *response = value;
    return sizeof *response + items_size(response->fields, response->trailers) +
           response_text_size(response) + response->body.len;
}

static size_t end_size(const void *value)
{
    const weir_http_fields *trailers = value;
    return sizeof *trailers + trailers->count * sizeof(weir_http_field) + text_size(*trailers);
}

#define TYPE(name_, keep_, size_)                                                                            \
    WEIR_MSG_TYPE(.name = (name_), .keep = (keep_), .release = release, .size = (size_))

const weir_msg_type weir_http_request_type = TYPE("HTTP request head", keep_request, request_size);
const weir_msg_type weir_http_response_type = TYPE("HTTP response head", keep_response, response_size);
const weir_msg_type weir_http_end_type = TYPE("HTTP end", keep_end, end_size);
const weir_msg_type weir_http_whole_request_type = TYPE("HTTP request", keep_request, request_size);
const weir_msg_type weir_http_whole_response_type = TYPE("HTTP response", keep_response, response_size);

/* Two different bits of sixteen, by FNV-1a. */
uint16_t weir_http_name_mark(const weir_bytes *name)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < name->len; i++)
        hash = (hash ^ ascii_lower(name->data[i])) * 16777619u;
    uint32_t first = hash >> 28, second = (first + 1 + (hash >> 8) % 15) % 16;
    return (uint16_t)(1u << first | 1u << second);
}

bool weir_msg_http_piece(weir_msg msg, uint64_t *len)
{
    if (msg.type == &weir_bytes_type)
        *len = ((const weir_bytes *)msg.value)->len;
    else if (msg.type == &weir_composite_type)
        *len = ((const weir_composite *)msg.value)->len;
    else if (msg.type == &weir_file_range_type)
        *len = ((const weir_file_range *)msg.value)->len;
    else
        return false;
    return true;
}

/* Makes a head of a copy of a whole message. Trailers need a body of unknown length. */
#define STRIP_TO_HEAD(head)                                                                                  \
    do {                                                                                                     \
        (head).bodiless = !(head).body.len && !(head).trailers.count;                                        \
        if (!(head).bodiless)                                                                                \
            (head).content_length = (head).trailers.count ? 0 : (head).body.len;                             \
        (head).body = weir_bytes_of(NULL, 0);                                                                \
        (head).trailers = (weir_http_fields){NULL, 0};                                                       \
    } while (0)

static int split_rest(weir_ctx *ctx, const weir_bytes *body, const weir_http_fields *trailers,
                      int (*hook)(weir_ctx *, weir_msg))
{
    int err = body->len ? hook(ctx, weir_msg_of_bytes(body)) : 0;
    return err ? err : hook(ctx, weir_msg_of(&weir_http_end_type, trailers));
}

int weir_http_split(weir_ctx *ctx, weir_msg whole, int (*hook)(weir_ctx *ctx, weir_msg part))
{
    const weir_http_request *request = weir_msg_as(whole, &weir_http_whole_request_type);
    if (request) {
        weir_http_request head = *request;
        STRIP_TO_HEAD(head);
        int err = hook(ctx, weir_msg_of(&weir_http_request_type, &head));
        return err ? err : split_rest(ctx, &request->body, &request->trailers, hook);
    }
    const weir_http_response *response = weir_msg_as(whole, &weir_http_whole_response_type);
    if (!response)
        return WEIR_ETYPE;
    weir_http_response head = *response;
    STRIP_TO_HEAD(head);
    int err = hook(ctx, weir_msg_of(&weir_http_response_type, &head));
    return err || head.status / 100 == 1 ? err : split_rest(ctx, &response->body, &response->trailers, hook);
}

int weir_http_respond(weir_ctx *ctx, const weir_http_response *response)
{
    return response ? weir_ctx_write(ctx, weir_msg_of(&weir_http_whole_response_type, response))
                    : WEIR_EINVAL;
}

int weir_http_reply(weir_ctx *ctx, int status, const char *content_type, const char *text)
{
    weir_http_field type =
        weir_http_field_of("Content-Type", content_type ? content_type : "text/plain; charset=utf-8");
    return weir_http_respond(
        ctx, &WEIR_HTTP_RESPONSE(.status = status, .fields = {&type, 1},
                                 .body = weir_bytes_of_text(text ? text : weir_http_reason(status))));
}

int weir_http_begin_response(weir_ctx *ctx, const weir_http_response *response)
{
    return response ? weir_ctx_write(ctx, weir_msg_of(&weir_http_response_type, response)) : WEIR_EINVAL;
}

int weir_http_begin_request(weir_ctx *ctx, const weir_http_request *request)
{
    return request ? weir_ctx_write(ctx, weir_msg_of(&weir_http_request_type, request)) : WEIR_EINVAL;
}

int weir_http_end(weir_ctx *ctx, const weir_http_fields *trailers)
{
    static const weir_http_fields none;
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_end_type, trailers ? trailers : &none));
}
