/* proxy.h: which proxy a client uses for which host, and how a request is given to one. */
#ifndef HTTP_CLIENT_PROXY_H
#define HTTP_CLIENT_PROXY_H

#include <weir/http/client.h>

enum { HTTP_PROXY_MAX_CREDENTIAL = 255 };

struct http_proxy {
    enum { PROXY_NONE, PROXY_HTTP, PROXY_SOCKS5 } kind;
    char address[264];
    char username[HTTP_PROXY_MAX_CREDENTIAL + 1], password[HTTP_PROXY_MAX_CREDENTIAL + 1];
};

struct http_proxies {
    struct http_proxy clear, secure; /* For http, and for https. */
    char *exceptions;                /* The list of `no_proxy`, or NULL. */
};

/* A failure leaves nothing to destroy. No message quotes a password. */
int http_proxies_init(struct http_proxies *proxies, const weir_http_client_options *options,
                      weir_error *error);
void http_proxies_destroy(struct http_proxies *proxies);

/* The proxy for a host (in lower case, without brackets), or NULL if it is reached directly. */
const struct http_proxy *http_proxies_choose(const struct http_proxies *proxies, bool secure,
                                             const char *host, uint16_t port);

/* forward.c: a stage after the codec that words requests for the HTTP proxy of an origin, which it borrows.
 */
struct http_origin;
weir_stage http_forwarder(const struct http_origin *origin);

#endif
