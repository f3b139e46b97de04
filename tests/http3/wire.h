/* wire.h: one HTTP/3 connection on loopback, whose peer is the test, on bare QUIC with frames written as
 * text.
 *
 * Steps are joined by "; ". A step is FIN, "RESET CODE", "STOP CODE", a frame "TYPE WORD...", or words alone.
 * A type is a name or a number, and numbers are in hex. A word is:
 *   name=value  a field, as a literal      GET, POST  the pseudo-fields of such a request for "/"
 *   'text       those bytes                xHEX       those bytes                *N  N bytes (in decimal)
 * What comes back has the same form, without Date and Server, and with DATA frames joined. */
#ifndef TESTS_HTTP3_WIRE_H
#define TESTS_HTTP3_WIRE_H

#include "support/test.h"

#include <weir/http3.h>
#include <weir/weir.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The peer's streams, by place: two-way ones in their order, its own one-way ones, and weir's control stream.
 */
enum { WIRE_REQUESTS = 8, CONTROL = WIRE_REQUESTS, ONE_WAY, OTHER_ONE_WAY, WEIRS_CONTROL, WIRE_STREAMS };

struct wire_stream {
    weir_ctx *ctx; /* NULL before it is opened, and once it has gone. */
    weir_buf input;
    uint64_t reset_code, stop_code;
    bool is_opened, has_fin;
};

extern struct wire {
    weir_group *group;
    weir_loop *loop;
    weir_quic_server *server;
    weir_channel *peer, *connection; /* The test's side, and weir's. */
    struct wire_stream streams[WIRE_STREAMS];
    uint64_t close_code; /* That weir has sent. */
    bool peer_has_ended;
    weir_error error; /* The first on a client's connection. */

    weir_ctx *probes[WIRE_REQUESTS]; /* In order of opening. NULL once one is removed. */
    size_t opened, removed;
    bool pauses_at_once;
    int (*on_read)(weir_ctx *ctx, weir_msg msg); /* It runs after the journal has noted a read. */
} wire;

/* Notes what a stream's pipeline sees in the journal. */
extern const weir_handler wire_probe;

/* Each connects, and has the peer say nothing. A server's default handler is the probe. */
void wire_open_server(weir_http3_options options);
void wire_open_client(weir_http3_options options);
int wire_close(void **unused);
#define wire_test(test) cmocka_unit_test_teardown(test, wire_close)

/* Opens the stream if need be. Slowly, each byte travels in a packet of its own. */
void wire_say(size_t place, const char *steps);
void wire_say_slowly(size_t place, const char *steps);

/* Runs the loop once. It fails the test if a wait that began at `since_ms` has lasted too long. */
void wire_turn(uint64_t since_ms, const char *awaited);
#define wire_await(condition)                                                                                \
    for (uint64_t since_ms_ = weir_loop_now_ms(wire.loop); !(condition);)                                    \
    wire_turn(since_ms_, #condition)

/* Returns once weir has read all that the peer has said, and the peer what weir said to that. */
void wire_settle(void);

/* All that has come on a stream so far. The text lasts until the next call. */
const char *wire_heard(size_t place);

/* Each waits for just this text. The journal is then emptied. */
void expect_heard(size_t place, const char *expected);
void expect_journal(const char *expected);

/* For tests of the client: opens a stream with the probe, and writes a whole request, or only a head for
 * POST. */
void wire_ask(const char *method);

/* A server's and a client's, for localhost. They last as long as the process. */
weir_tls_config *wire_server_tls(void);
weir_tls_config *wire_client_tls(void);

#endif
