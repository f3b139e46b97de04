/* rules.h: the rules of HTTP that no version owns (RFC 9110). HTTP/1's codecs apply them directly, and later
 * versions by way of weir_http_stream. */
#ifndef HTTP_RULES_H
#define HTTP_RULES_H

#include "http/message/text.h"
#include "support/http_status.h"

#include <weir/buffer/buf.h>
#include <weir/channel/context.h>
#include <weir/http/codec.h>

#define HTTP_UNKNOWN_LENGTH UINT64_MAX

/* What weir_http_set_timeouts writes. Its value is a weir_http_timeouts of this library's size. */
extern const weir_msg_type http_timeouts_type;

/* Requests */

/* The methods that change what a response means. */
enum http_method { HTTP_METHOD_OTHER, HTTP_METHOD_HEAD, HTTP_METHOD_CONNECT };

static inline enum http_method http_method_of(const weir_bytes *method)
{
    return weir_bytes_equal_text(method, "HEAD")      ? HTTP_METHOD_HEAD
           : weir_bytes_equal_text(method, "CONNECT") ? HTTP_METHOD_CONNECT
                                                      : HTTP_METHOD_OTHER;
}

static inline weir_bytes http_method_to_send(const weir_http_request *request)
{
    return request->method.len ? request->method : weir_bytes_of_text("GET");
}

/* Whether a target is to be sent with a slash before it, as those of "http://a" and "http://a?b" are. */
static inline bool http_target_lacks_path(const weir_bytes *target)
{
    return !target->len || target->data[0] == '?';
}

int http_prepend_slash(const weir_bytes *target, weir_buf *path);

/* 9.3.6: the bytes that follow a CONNECT are not its body but the tunnel's, so nobody may wait for them. */
static inline bool http_request_has_body(const weir_http_request *request)
{
    return !request->bodiless && http_method_of(&request->method) != HTTP_METHOD_CONNECT;
}

/* The length of the body of a request that is being written, or HTTP_UNKNOWN_LENGTH. */
static inline uint64_t http_request_length(const weir_http_request *request, bool whole)
{
    if (whole)
        return request->body.len;
    if (request->content_length && !request->bodiless)
        return request->content_length;
    return http_request_has_body(request) ? HTTP_UNKNOWN_LENGTH : 0;
}

bool http_request_states_length(const weir_http_request *request, uint64_t length);

/* Why no version may write this request, or NULL. */
const char *http_request_objection(const weir_http_request *request);

/* The same but for its fields, for a writer that checks those as it copies them. */
const char *http_request_line_objection(const weir_http_request *request);

/* Whether text is "host[:port]" or empty; and whether it has both parts, as the target of CONNECT must. */
bool http_is_authority(const weir_bytes *text);
bool http_is_host_and_port(const weir_bytes *text);

/* Fields */

/* 7.6.1: whether a field concerns one connection alone, whatever Connection says. The name is a token. */
WEIR_INLINE bool http_is_of_one_hop(const weir_bytes *name)
{
    return http_name_is(name, "connection") || http_name_is(name, "keep-alive") ||
           http_name_is(name, "proxy-connection") || http_name_is(name, "transfer-encoding") ||
           http_name_is(name, "upgrade") ||
           (name->len == 2 && ascii_lower(name->data[0]) == 't' && ascii_lower(name->data[1]) == 'e');
}

/* Reads a Content-Length into `*length`, which is HTTP_UNKNOWN_LENGTH or what an earlier one said. Returns
 * false if it is malformed or disagrees. */
bool http_read_length(weir_bytes value, uint64_t *length);

/* Reads an Expect, and returns these bits. */
enum { HTTP_EXPECTS_CONTINUE = 1, HTTP_EXPECTS_OTHER = 2 };
unsigned http_read_expectations(weir_bytes value);

/* Returns the error for a field that may not be written. */
int http_refuse_field(weir_ctx *ctx);

/* Responses */

static inline int http_status_of(const weir_http_response *response)
{
    return response->status ? response->status : 200;
}

/* Why a response may not be written, or NULL. */
static inline const char *http_response_objection(int status, bool is_awaited, bool offers_upgrade)
{
    if (!is_awaited)
        return "no request awaits it";
    if (status < 100 || status > 999)
        return "its status is bad";
    return status == 101 && !offers_upgrade ? "the request offered no upgrade" : NULL;
}

/* RFC 8441 5: on a stream any success accepts an upgrade, which a handler that ignores it does not mean. */
static inline int http_status_for_extended_connect(int status)
{
    return status == 101 ? 200 : status / 100 == 2 ? 501 : status;
}

/* 6.4.1: what follows the head of a response. */
enum http_sequel {
    HTTP_SEQUEL_BODY,
    HTTP_SEQUEL_UNSENT_BODY, /* Only the end, though the head may state the length of a body. */
    HTTP_SEQUEL_NO_BODY,
    HTTP_SEQUEL_HEAD, /* It is an interim response. */
    HTTP_SEQUEL_TUNNEL
};

static inline enum http_sequel http_sequel_of(enum http_method method, int status)
{
    if (status == 101 || (method == HTTP_METHOD_CONNECT && status / 100 == 2))
        return HTTP_SEQUEL_TUNNEL;
    if (status < 200)
        return HTTP_SEQUEL_HEAD;
    if (status == 204)
        return HTTP_SEQUEL_NO_BODY;
    return method == HTTP_METHOD_HEAD || status == 304 ? HTTP_SEQUEL_UNSENT_BODY : HTTP_SEQUEL_BODY;
}

static inline bool http_sequel_has_length(enum http_sequel sequel)
{
    return sequel == HTTP_SEQUEL_BODY || sequel == HTTP_SEQUEL_UNSENT_BODY;
}

/* The length that a response which is being written is to state, or HTTP_UNKNOWN_LENGTH for none. */
static inline uint64_t http_response_length(const weir_http_response *response, enum http_sequel sequel,
                                            bool whole)
{
    uint64_t given = response->content_length ? response->content_length : HTTP_UNKNOWN_LENGTH;
    if (sequel == HTTP_SEQUEL_BODY)
        return whole ? response->body.len : response->bodiless ? 0 : given;
    if (sequel != HTTP_SEQUEL_UNSENT_BODY)
        return HTTP_UNKNOWN_LENGTH;
    /* A body that comes with a 304 is not the one that the client has. */
    if (!whole || response->status == 304)
        return given;
    return response->body.len ? response->body.len : response->content_length;
}

/* 10.1.1: a success that streams may depend on the body, so a client that waits is first told to send it. */
static inline bool http_continues_first(bool continue_due, int status, bool whole)
{
    return continue_due && !whole && status / 100 == 2;
}

/* Whether a final response ends its exchange without waiting for the rest of the request. A client that was
 * not told to continue may never send the body, and what follows a refused CONNECT is not HTTP. */
static inline bool http_cuts_request(enum http_method method, bool continue_due, bool says_close)
{
    return says_close || continue_due || method == HTTP_METHOD_CONNECT;
}

/* Bodies that are being written. `left` is what the stated length still asks for, or HTTP_UNKNOWN_LENGTH.
 * Both return 0, or an error in words. */

int http_check_piece(weir_ctx *ctx, bool has_head, uint64_t left, uint64_t len);
int http_check_end(weir_ctx *ctx, bool has_head, uint64_t left);

static inline void http_count_piece(uint64_t *left, uint64_t len)
{
    if (*left != HTTP_UNKNOWN_LENGTH)
        *left -= len;
}

/* Tells the handlers after a codec that what follows is not HTTP. */
void http_announce_upgrade(weir_ctx *codec);

#endif
