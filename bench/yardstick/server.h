/* server.h: what the floors and peers share: their flags, the listener and the framing by hand. */
#ifndef BENCH_YARDSTICK_SERVER_H
#define BENCH_YARDSTICK_SERVER_H

#include <stdbool.h>
#include <sys/types.h>

enum { BACKLOG = 4096, READ_MAX = 65536, FRAME_MAX = 65536, REPLY_MAX = READ_MAX + FRAME_MAX + 4 };

/** Set by --framed: decode frames and encode them again, instead of echoing bytes. */
extern bool server_framed;

/** Reads the flags, and binds a socket to --port on 127.0.0.1. */
int server_bind(int argc, char **argv, int type);

/** The same for TCP, and listens. Accepted sockets inherit TCP_NODELAY. */
int server_listen(int argc, char **argv, int socket_flags);

/** The unfinished frame that is left over from earlier reads. */
struct carry {
    char *data;
    size_t size;
};

/**
 * Decodes each whole frame of `carry` and `in`, and encodes it again into `out`, which needs room for both.
 * Returns the count of bytes written, or -1 if a frame is too long.
 */
ssize_t server_reframe(struct carry *carry, const char *in, size_t size, char *out);

#endif
