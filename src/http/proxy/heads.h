/* heads.h: what a proxy changes in the heads and trailers that it passes on. */
#ifndef HTTP_PROXY_HEADS_H
#define HTTP_PROXY_HEADS_H

#include <weir/http/proxy.h>

/* The client of a connection, worked out once. */
struct http_caller {
    size_t host_len;
    char host[INET6_ADDRSTRLEN]; /* Its IP address, or "unknown". */
    bool is_secure;
};

/* Returns NULL if there is no memory. Ownership: the connection's. */
const struct http_caller *http_caller_of(weir_channel *channel, int version);

/* Room for a changed list of fields and their new text. Only an unusually long list needs `block`. */
struct http_rewrite {
    weir_http_field *items;
    size_t count;
    weir_block *block;
    weir_http_field usual_items[48];
    uint8_t usual_text[512];
};

static inline void http_rewrite_release(struct http_rewrite *rewrite)
{
    if (rewrite->block)
        weir_block_release(rewrite->block);
}

/* Why a head goes no further. */
struct http_refusal {
    int status;
    const char *why;
};

/* Each of these changes a copy of a head, or of trailers, so that it points into `rewrite`, and returns NULL
 * or a refusal. Release `rewrite` in either case. */
const struct http_refusal *http_rewrite_request(struct http_rewrite *rewrite, weir_http_request *request,
                                                const weir_http_proxy_options *options,
                                                const struct http_caller *caller, weir_loop *loop);
const struct http_refusal *http_rewrite_response(struct http_rewrite *rewrite, weir_http_response *response,
                                                 int client_version);
const struct http_refusal *http_rewrite_trailers(struct http_rewrite *rewrite, weir_http_fields *trailers);

#endif
