/* handlers.h: what the module's handlers know of one another. */
#ifndef HTTP_HANDLERS_H
#define HTTP_HANDLERS_H

#include <weir/buffer/buf.h>
#include <weir/http/message.h>

extern const weir_handler http_router_handler, http_aggregator_handler;
extern const weir_handler http_compressor_handler, http_decompressor_handler;

/* Whether the connection of a client codec could take another request, now that a response has ended. */
bool http_client_codec_is_reusable(weir_channel *channel);

/* Why a request may not be written, or NULL. */
const char *http_request_fault(const weir_http_request *request);

/* Answers with `status`, and asks for the connection to be closed. */
int http_refuse_request(weir_ctx *ctx, int status);

/* Gathers a head, its pieces and end into a whole message. All zero is idle, and drops pieces and ends. */
struct http_gatherer {
    weir_msg head;
    size_t head_bytes;
    weir_buf body;
};

typedef int http_take_whole(weir_ctx *ctx, weir_msg whole);

/* A `max_bytes` of 0 is the default. A request over it is answered with 413, and a response is an error. */
int http_gather_head(weir_ctx *ctx, struct http_gatherer *gatherer, weir_msg head, size_t max_bytes);
int http_gather_piece(weir_ctx *ctx, struct http_gatherer *gatherer, const weir_bytes *piece);
int http_gather_end(weir_ctx *ctx, struct http_gatherer *gatherer, weir_http_fields trailers,
                    http_take_whole *take);
void http_gatherer_clear(struct http_gatherer *gatherer);

/* Appends what the last, starred segment of the request's route matched, or else its path, decoded. */
int http_path_rest(const weir_http_request *request, weir_buf *rest);

#endif
