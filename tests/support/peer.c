/* peer.c: the other end of a connection, on plain blocking loopback sockets. */
#include "support/peer.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#define CHUNK_BYTES 16384

/* A socket with a time-out is interrupted by any signal, and by io_uring's work for this thread. */
#define RETRYING(call)                                                                                       \
    __extension__({                                                                                          \
        ssize_t result;                                                                                      \
        while ((result = (call)) < 0 && errno == EINTR)                                                      \
            continue;                                                                                        \
        result;                                                                                              \
    })

static const char *cause(void)
{
    return errno == EAGAIN ? "timed out" : strerror(errno);
}

static int prepared(int fd)
{
    if (fd < 0)
        fail_msg("cannot get a socket: %s", cause());
    struct timeval patience = {.tv_sec = TEST_PATIENCE_MS / 1000};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

static int new_socket(int family)
{
    return prepared(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* Returns `fd`, or closes it and returns a negative errno. */
static int dial(int fd, const void *address, socklen_t size)
{
    if (RETRYING(connect(fd, address, size)) == 0 || errno == EISCONN)
        return fd;
    int err = errno;
    close(fd);
    return -err;
}

static int dial_port(int fd, int port)
{
    struct sockaddr_in address = loopback(port);
    fd = dial(fd, &address, sizeof address);
    if (fd < 0)
        fail_msg("cannot connect to port %d: %s", port, strerror(-fd));
    return fd;
}

int peer_connect(int port)
{
    return dial_port(new_socket(AF_INET), port);
}

int peer_connect_narrow(int port)
{
    int fd = new_socket(AF_INET);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int));
    return dial_port(fd, port);
}

int peer_try_connect(const char *host, int port)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM}, *found;
    assert_int_equal(getaddrinfo(host, service, &hints, &found), 0);
    int fd = dial(new_socket(found->ai_family), found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return fd;
}

int peer_connect_unix(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int fd = dial(new_socket(AF_UNIX), &address, sizeof address);
    if (fd < 0)
        fail_msg("cannot connect to %s: %s", path, strerror(-fd));
    return fd;
}

int peer_local_port(int fd)
{
    /* Both families keep the port in the same place. */
    struct sockaddr_in6 address = {0};
    socklen_t size = sizeof address;
    assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &size), 0);
    return ntohs(address.sin6_port);
}

int peer_reserve_port(int *port)
{
    int fd = new_socket(AF_INET);
    struct sockaddr_in address = loopback(0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    *port = peer_local_port(fd);
    return fd;
}

int peer_listen(int *port)
{
    int fd = peer_reserve_port(port);
    assert_int_equal(listen(fd, SOMAXCONN), 0);
    return fd;
}

int peer_accept(int listener)
{
    return prepared((int)RETRYING(accept4(listener, NULL, NULL, SOCK_CLOEXEC)));
}

void peer_send(int fd, const void *data, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        ssize_t count = RETRYING(send(fd, (const char *)data + sent, size - sent, MSG_NOSIGNAL));
        if (count < 0)
            fail_msg("sent %zu of %zu bytes: %s", sent, size, cause());
        sent += (size_t)count;
    }
}

void peer_send_text(int fd, const char *text)
{
    peer_send(fd, text, strlen(text));
}

static ssize_t receive_some(int fd, void *data, size_t capacity)
{
    return RETRYING(recv(fd, data, capacity, 0));
}

void peer_receive(int fd, void *data, size_t size)
{
    for (size_t got = 0; got < size;) {
        ssize_t count = receive_some(fd, (char *)data + got, size - got);
        if (count <= 0)
            fail_msg("received %zu of %zu bytes: %s", got, size, count ? cause() : "the stream ended");
        got += (size_t)count;
    }
}

size_t peer_receive_until(int fd, const char *ending, char *text, size_t capacity)
{
    size_t ending_length = strlen(ending), length = 0;
    while (length < ending_length || memcmp(text + length - ending_length, ending, ending_length) != 0) {
        if (length + 1 >= capacity)
            fail_msg("no ending in \"%.*s\"", (int)length, text);
        ssize_t count = receive_some(fd, text + length, 1);
        if (count <= 0)
            fail_msg("after \"%.*s\": %s", (int)length, text, count ? cause() : "the stream ended");
        length++;
    }
    text[length] = '\0';
    return length;
}

void peer_expect(int fd, const void *data, size_t size)
{
    char chunk[CHUNK_BYTES];
    for (size_t got = 0; got < size;) {
        const char *expected = (const char *)data + got;
        ssize_t count = receive_some(fd, chunk, size - got < sizeof chunk ? size - got : sizeof chunk);
        if (count <= 0)
            fail_msg("received %zu of %zu bytes: %s", got, size, count ? cause() : "the stream ended");
        if (memcmp(chunk, expected, (size_t)count) != 0) {
            int shown = count < 200 ? (int)count : 200;
            print_error("from byte %zu: got \"%.*s\", not \"%.*s\"\n", got, shown, chunk, shown, expected);
            assert_memory_equal(chunk, expected, (size_t)count);
        }
        got += (size_t)count;
    }
}

void peer_expect_text(int fd, const char *text)
{
    peer_expect(fd, text, strlen(text));
}

void peer_expect_eof(int fd)
{
    char chunk[64];
    ssize_t count = receive_some(fd, chunk, sizeof chunk);
    if (count < 0)
        fail_msg("expected the end of the stream: %s", cause());
    if (count > 0)
        fail_msg("expected the end of the stream, got \"%.*s\"", (int)count, chunk);
}

/* Reads until the connection ends. Returns whether a reset ended it. */
static bool drain(int fd, size_t *dropped)
{
    char chunk[CHUNK_BYTES];
    ssize_t count;
    while ((count = receive_some(fd, chunk, sizeof chunk)) > 0)
        *dropped += (size_t)count;
    if (count < 0 && errno != ECONNRESET)
        fail_msg("expected the connection to end: %s", cause());
    return count < 0;
}

void peer_expect_reset(int fd)
{
    size_t dropped = 0;
    if (!drain(fd, &dropped))
        fail_msg("expected a reset, but the stream ended in order after %zu bytes", dropped);
}

size_t peer_expect_closed(int fd)
{
    size_t dropped = 0;
    drain(fd, &dropped);
    return dropped;
}

bool peer_readable(int fd, int wait_ms)
{
    struct pollfd watched = {.fd = fd, .events = POLLIN};
    return RETRYING(poll(&watched, 1, wait_ms)) > 0;
}

void peer_reset(int fd)
{
    struct linger at_once = {.l_onoff = 1};
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
    close(fd);
}

int count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    int count = -1; /* the folder's own descriptor is listed too */
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

void expect_descriptors(int expected)
{
    /* The kernel offers no event for this. */
    for (int waited_ms = 0; waited_ms < TEST_PATIENCE_MS && count_descriptors() != expected; waited_ms++)
        poll(NULL, 0, 1);
    assert_int_equal(count_descriptors(), expected);
}
