/* fixture.h: a loop that the test's own thread turns, and records of what clients report. */
#ifndef TESTS_CLIENT_FIXTURE_H
#define TESTS_CLIENT_FIXTURE_H

#include "support/peer.h"

#include <unistd.h>
#include <weir/weir.h>

extern weir_group *group;
extern weir_loop *loop;

/* Stopping fails the test if a descriptor is left open. */
int start_loop(void **unused);
int stop_loop(void **unused);
#define loop_test(test) cmocka_unit_test_setup_teardown(test, start_loop, stop_loop)

#define TURN_UNTIL(condition)                                                                                \
    for (uint64_t began_ms = weir_loop_now_ms(loop); !(condition); weir_loop_run_once(loop, 1))              \
        if (weir_loop_now_ms(loop) - began_ms > TEST_PATIENCE_MS)                                            \
    fail_msg("never true: %s", #condition)

/* Lets the loop do what is due, and what follows from that. */
void settle(void);
void turn_for(uint64_t ms);

/* Runs `scenario` again and again, failing its first allocation, then its second, until none is left. */
void fail_each_allocation(void (*scenario)(void));

/* The argument of `record` and of `recorder`. */
struct result {
    int calls;
    weir_channel *channel; /* retained, until `forget` */
    weir_error error;
    int added, activations, removed;
    char input[256];
};

void record(weir_channel *channel, const weir_error *error, void *result);
void forget(struct result *result);
/* Keeps its input. `staller` also holds the channel back, as a handshake that never ends would. */
extern const weir_handler recorder, staller;

/* Turns the loop until the callback has run, and checks what it got. */
void expect_channel(struct result *result);
void expect_failure(struct result *result, int code, const char *format, ...) WEIR_PRINTF(3, 4);

/* The message must contain `words`. */
void expect_words(const weir_error *error, const char *words);

/* "host:port", to be used as `at("127.0.0.1", port).text`. */
weir_address_string at(const char *host, int port);
#define LOOPBACK(port) at("127.0.0.1", port).text

/* As the peer's calls, but they turn the loop until they would not block. */
int accept_next(int listener);
void expect_text(int fd, const char *text);
void expect_closed(int fd);

/* A listener on a numeric loopback address. `port` may point at 0, to take any. */
int listen_at(const char *host, int *port);

/* A listener whose backlog is full, so that the kernel leaves connects unanswered. */
struct silent_server {
    int listener, filler, port;
};
struct silent_server silent_server_start(const char *host, int port);
void silent_server_stop(struct silent_server server);

#endif
