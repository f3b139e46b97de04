/* link.h: a TLS client and a TLS server in embedded channels, with the test as the wire between them. */
#ifndef TESTS_TLS_LINK_H
#define TESTS_TLS_LINK_H

#include "support/certificates.h"

#include <openssl/types.h>
#include <weir/tls.h>
#include <weir/weir.h>

/** One side: a TLS stage, and behind it a handler that records what it sees and never closes by itself. */
struct side {
    weir_embedded *embedded;
    weir_channel *channel;
    weir_ctx *ctx;
    weir_stage stage;
    void *session;
    weir_buf received;
    weir_tls_info info;
    weir_error error; /**< The first. */
    size_t sent_bytes, sent_records;
    size_t received_at_end;
    int actives, handshakes, ends;
    bool pause_on_read;
};

struct link {
    struct side client, server;
    size_t step_bytes; /**< The most that one read holds. 0 means all there is. */
};

void side_open(struct side *side, weir_stage stage, const weir_channel_options *options);
/** A client that offers `session`, an SSL_SESSION, whichever host that came from. */
void side_open_with_session(struct side *side, weir_stage stage, void *session);
void side_free(struct side *side);
void side_write(struct side *side, const void *data, size_t len);
void side_expect(struct side *side, const char *text);
void side_expect_error(const struct side *side, int code, const char *words);

/** Takes what the side has sent. Release it. */
weir_buf side_take_output(struct side *side);

/** Opens both sides, and carries nothing yet. */
void link_open(struct link *link, weir_tls_config *server, weir_tls_config *client, const char *host);
/** Carries bytes both ways, until neither side has more to say. */
void link_run(struct link *link);
/** Opens and runs. Returns whether both sides finished the handshake and met no error. */
bool link_connect(struct link *link, weir_tls_config *server, weir_tls_config *client, const char *host);
void link_free(struct link *link);

/** Which sides the configurations below make compact. */
extern struct modes {
    bool compact_server, compact_client;
} modes;

/** Runs the tests with libssl's records on both sides, and then with each side compact against libssl. */
int run_in_every_mode(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
                      CMFixtureFunction tear_down);

/** They use certificate_localhost() for a server, and certificate_authority() for a client, by default. */
weir_tls_config *server_config(weir_tls_options options);
weir_tls_config *client_config(weir_tls_options options);
/** A client that keeps its SSL object in every mode. */
weir_tls_config *libssl_client_config(weir_tls_options options);

/** Free the results with OpenSSL. */
X509 *read_certificate(const struct certificate *files);
EVP_PKEY *read_key(const struct certificate *files);

/** `customize` hooks. The second makes each ticket take several records. */
int only_tls12(void *arg, struct ssl_ctx_st *context);
int split_tickets(void *arg, struct ssl_ctx_st *context);

#endif
