/* pair.h: a QUIC server and its clients on loopback, on one loop that the test turns. */
#ifndef TESTS_QUIC_PAIR_H
#define TESTS_QUIC_PAIR_H

#include "support/certificates.h"

#include <weir/quic.h>
#include <weir/weir.h>

/* What a connection or a stream has seen. */
struct seen {
    weir_channel *channel; /* retained */
    weir_ctx *ctx;
    weir_buf input;
    size_t reads, credits;
    bool has_ended, is_gone, was_reset, was_stopped, was_drained, was_closed_by_peer;
    bool echoes, keeps_drain;
    uint64_t code, length_at_last_read;
    weir_quic_closure closure;
    weir_error error;
    /* Of a client's connection. */
    bool is_decided;
};

enum { MOST_SEEN = 2048 };

struct pair {
    weir_group *group;
    weir_loop *loop;
    weir_tls_config *server_tls, *client_tls;
    weir_quic_server *server;
    char address[64];
    bool echoes, pauses;          /* the server's streams, from their start */
    struct seen *client, *served; /* the latest connection's two ends */
    struct seen *accepted[MOST_SEEN];
    size_t accepted_count;
    struct seen all[MOST_SEEN];
    size_t count;
};

extern struct pair pair;

/* cmocka's set-up and tear-down. */
int pair_begin(void **unused);
int pair_end(void **unused);
#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, pair_begin, pair_end)

/* Each fills in what `options` leave out. Dialling does not wait, and connecting does and must succeed. */
void pair_serve(weir_quic_server_options options);
struct seen *pair_dial(weir_quic_client_options options);
void pair_connect(weir_quic_client_options options);

/* Serves and connects with the same options on both sides. */
void pair_up(const weir_quic_options *options);

/* Opens a stream, and writes `text` unless it is NULL. */
struct seen *pair_open(struct seen *connection, weir_quic_direction direction, const char *text);

/* Waits for the next stream that either side accepts. */
struct seen *pair_accept(void);

/* Sends some text on a new stream of `connection`, and waits for the echo. */
void pair_expect_echo(struct seen *connection);

weir_quic_info pair_info(const struct seen *connection);

/* The same `len` bytes each time, up to 4 MiB. */
weir_bytes pair_bytes(size_t len);

/* A weir_callback, whose argument is an int. */
void pair_note_status(void *arg, int status);

void pair_turn(uint64_t since_ms);
void pair_run_for(uint64_t duration_ms);
#define WAIT_FOR(condition)                                                                                  \
    for (uint64_t since_ms_ = weir_loop_now_ms(pair.loop); !(condition);)                                    \
    pair_turn(since_ms_)

#define assert_input(seen, text) assert_true(weir_bytes_equal_text(&(seen)->input.bytes, text))
#define assert_reason(seen, reason) assert_int_equal(weir_channel_close_reason((seen)->channel), reason)

#endif
