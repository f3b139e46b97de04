/* peer_h2o.c: libh2o on its own event loop, answering GET /plaintext over HTTP/1.1 and HTTP/2:
 * --port N [CERT KEY]. */
#define H2O_USE_LIBUV 0
#include "must.h"
#include "server.h"

#include <h2o.h>
#include <openssl/ssl.h>

static int on_request(h2o_handler_t *handler, h2o_req_t *request)
{
    static h2o_generator_t generator;
    h2o_iovec_t body = h2o_iovec_init(H2O_STRLIT("Hello, World!"));
    if (!h2o_memis(request->method.base, request->method.len, H2O_STRLIT("GET")))
        return -1;
    request->res.status = 200;
    request->res.reason = "OK";
    request->res.content_length = body.len;
    h2o_add_header(&request->pool, &request->res.headers, H2O_TOKEN_CONTENT_TYPE, NULL,
                   H2O_STRLIT("text/plain"));
    h2o_start_response(request, &generator);
    h2o_send(request, &body, 1, H2O_SEND_STATE_FINAL);
    return 0;
}

static void on_accept(h2o_socket_t *listener, const char *error)
{
    for (h2o_socket_t *accepted; !error && (accepted = h2o_evloop_socket_accept(listener));)
        h2o_accept(listener->data, accepted);
}

static SSL_CTX *tls_context_new(const char *cert, const char *key)
{
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    MUST(context && SSL_CTX_use_certificate_chain_file(context, cert) == 1 &&
         SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) == 1);
    h2o_ssl_register_alpn_protocols(context, h2o_http2_alpn_protocols);
    return context;
}

int main(int argc, char **argv)
{
    h2o_globalconf_t config;
    h2o_config_init(&config);
    h2o_hostconf_t *host = h2o_config_register_host(&config, h2o_iovec_init(H2O_STRLIT("default")), 65535);
    h2o_pathconf_t *path = h2o_config_register_path(host, "/plaintext", 0);
    h2o_create_handler(path, sizeof(h2o_handler_t))->on_req = on_request;

    h2o_context_t context;
    h2o_context_init(&context, h2o_evloop_create(), &config);
    h2o_accept_ctx_t acceptor = {.ctx = &context, .hosts = config.hosts};
    int fd = server_listen(argc, argv, SOCK_NONBLOCK);
    if (argc - optind == 2)
        acceptor.ssl_ctx = tls_context_new(argv[optind], argv[optind + 1]);
    h2o_socket_t *listener = h2o_evloop_socket_create(context.loop, fd, H2O_SOCKET_FLAG_DONT_READ);
    listener->data = &acceptor;
    h2o_socket_read_start(listener, on_accept);
    for (;;)
        h2o_evloop_run(context.loop, INT32_MAX);
}
