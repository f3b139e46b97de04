/* peer.h: the other end of a connection, on plain blocking loopback sockets.
 *
 * A call that goes wrong, or waits longer than TEST_PATIENCE_MS, fails the running test. So call these
 * from the test's own thread. Sockets have TCP_NODELAY, and are closed with close() or peer_reset(). */
#ifndef TESTS_SUPPORT_PEER_H
#define TESTS_SUPPORT_PEER_H

#include "support/test.h"

/** Connects to 127.0.0.1. */
int peer_connect(int port);
/** Connects to a numeric loopback address of either family. Returns the socket, or a negative errno. */
int peer_try_connect(const char *host, int port);
/** Connects to 127.0.0.1 with the smallest receive buffer, so that the sender soon has to queue. */
int peer_connect_narrow(int port);
int peer_connect_unix(const char *path);

/** Listens on a free port of 127.0.0.1, and stores it. */
int peer_listen(int *port);
/** Holds a free port of 127.0.0.1 without listening: connections are refused until listen() is called. */
int peer_reserve_port(int *port);
int peer_accept(int listener);
int peer_local_port(int fd);

void peer_send(int fd, const void *data, size_t size);
void peer_send_text(int fd, const char *text);

/** Receives exactly `size` bytes. */
void peer_receive(int fd, void *data, size_t size);
/** Receives up to and including `ending`, as a string. Returns its length. */
size_t peer_receive_until(int fd, const char *ending, char *text, size_t capacity);

/** The next bytes must be these. */
void peer_expect(int fd, const void *data, size_t size);
void peer_expect_text(int fd, const char *text);
/** An orderly end of the stream must come next. */
void peer_expect_eof(int fd);
/** A reset must come. Bytes before it are dropped. */
void peer_expect_reset(int fd);
/** The connection must end, in either way. Returns the count of the bytes before that, which are dropped. */
size_t peer_expect_closed(int fd);
/** Whether bytes, an end or a connection arrive within `wait_ms`. */
bool peer_readable(int fd, int wait_ms);

/** Closes with a reset. */
void peer_reset(int fd);

/** The count of this process's open descriptors. */
int count_descriptors(void);
/** Waits until that count is `expected`. */
void expect_descriptors(int expected);

#endif
