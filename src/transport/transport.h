/* transport.h: all that a loop asks of the outside world: sockets, time and wake-ups.
 *
 * The interface is shaped by completions. Whatever is handed to an operation stays alive and unmoved until it
 * completes. Events come only from `dispatch`, never from inside another call, and an event may call anything
 * here but `wait`, `dispatch` and `destroy`. Only `wake` and struct network are for other threads too. */
#ifndef TRANSPORT_TRANSPORT_H
#define TRANSPORT_TRANSPORT_H

#include "base/list.h"
#include "support/util.h"

#include <limits.h>
#include <sys/types.h>
#include <sys/uio.h>
#include <weir/base/address.h>
#include <weir/buffer/bytes.h>
#include <weir/buffer/pool.h>
#include <weir/transport/io.h>

/* A result that will come later, as an event. */
#define IO_PENDING (-EINPROGRESS)

enum { IO_ACCEPTS_PER_TURN = 16, IO_RECEIVES_PER_TURN = 16, IO_MAX_SEGMENTS = 1024 };
enum io_kind { IO_STREAM, IO_LISTENER, IO_DATAGRAM };
enum io_close { IO_CLOSE, IO_RESET, IO_DETACH /* leaves the descriptor open, to be attached again */ };
enum io_interest { IO_READABLE = 1, IO_WRITABLE = 2 };

/* A timeout as poll takes it. It rounds up, or a loop would spin through a timer's last millisecond. */
static inline int io_timeout_ms(uint64_t ns)
{
    return ns == NEVER ? -1 : (int)((MIN(ns, INT_MAX * NS_PER_MS) + NS_PER_MS - 1) / NS_PER_MS);
}

struct io_socket;

struct io_datagram {
    weir_bytes bytes;
    const weir_address *peer; /* NULL to send on a connected socket */
    bool truncated;
    const weir_address *local; /* the address that was asked, or to send from; NULL leaves it to the routes */
    uint16_t segment_bytes;    /* unless 0, `bytes` is a run of datagrams of this length, but for the last */
    uint8_t traffic_class;     /* with the ECN bits; 0 sends with the socket's own */
};

/* After `close` is called, only `sent` (for a send that is pending) and `closed` come. */
struct io_events {
    enum io_kind kind;
    bool is_unix; /* a stream whose receive stops short behind bytes that carried a descriptor */
    /* The bytes are borrowed. If their block is shared afterwards, the transport takes another. */
    void (*received)(struct io_socket *socket, const weir_bytes *bytes);
    /* Gives `fd` away. A negative one is the error of a shortage, and has turned reading off. */
    void (*accepted)(struct io_socket *socket, int fd);
    void (*received_datagram)(struct io_socket *socket, const struct io_datagram *datagram);
    /* Ends each run of the three above. */
    void (*burst_ended)(struct io_socket *socket);
    /* A datagram socket has had its share of this turn, and more may be waiting. */
    void (*fell_behind)(struct io_socket *socket);
    void (*input_ended)(struct io_socket *socket);
    /* A stream's reset (even while it is not reading) or lack of a receive buffer, after which nothing more
     * is received; or a datagram socket's passing error, after which it carries on. */
    void (*failed)(struct io_socket *socket, int status);
    void (*connected)(struct io_socket *socket, int status);
    /* Ends a pending send: how much went, or an error. 0 means that there is room now: send again. */
    void (*sent)(struct io_socket *socket, ssize_t result);
    /* The last event. The owner may free the socket in it. */
    void (*closed)(struct io_socket *socket);
};

/* Lives inside its owner. Every idle connection has one, so it must not grow. */
struct io_socket {
    const struct io_events *events;
    int fd;
    uint32_t state; /* this and what follows belong to the transport, and start as zero */
    union {
        struct {
            struct io_socket *link;
            void *detail;
        };
        struct list node;
    };
};

/* A foreign descriptor, watched level-triggered. Its owner may close it at any time. If the number is opened
 * again, calling `watch` again follows it. A descriptor has one watch on a loop: a second is WEIR_EEXIST. */
struct io_watch {
    void (*ready)(struct io_watch *watch,
                  unsigned ready /* errors and hang-ups count as all that is wanted */);
    int fd;
    void *detail; /* the transport's; starts as NULL */
};

struct transport;

struct transport_ops {
    /* Runs once, on the loop's own thread, before any other but `wake` and `destroy`. */
    int (*start)(struct transport *transport, weir_error *error);
    /* Every socket has closed by now, and every watch has ended. On the loop's thread, if it was started. */
    void (*destroy)(struct transport *transport);

    /* Submits what is queued, then blocks until there is something to dispatch, `wake` is called or
     * `timeout_ns` (0: not at all; NEVER: no limit) has passed. */
    void (*wait)(struct transport *transport, uint64_t timeout_ns);
    /* Delivers events, a bounded number for each socket. `expected` says that the loop has work of its own,
     * so that an empty wake-up is no sign of spinning. Returns whether there were any. */
    bool (*dispatch)(struct transport *transport, bool expected);
    void (*wake)(struct transport *transport);
    /* For a foreign loop that is about to sleep: submits what is queued, and returns whether it may. */
    bool (*prepare_to_sleep)(struct transport *transport);
    /* A descriptor that turns readable when `wait` would return. It never changes. Or an error. */
    int (*descriptor)(struct transport *transport);

    /* Takes `socket->fd` over. Reading starts off. On failure the descriptor is still the caller's. */
    int (*attach)(struct transport *transport, struct io_socket *socket);
    /* Starts or stops receiving or accepting. A bounded amount may still arrive after a stop. */
    void (*set_reading)(struct transport *transport, struct io_socket *socket, bool reading);
    /* For a stream, right after `attach`: until then it looks hung up. Always ends in `connected`, unless
     * closed first. */
    void (*connect)(struct transport *transport, struct io_socket *socket, const weir_address *address);
    /* A socket has one send at a time. Each returns how much went at once (above 0), an error, or IO_PENDING.
     * `send` takes the iovecs and flags of `message`; `send_file` fails with WEIR_ETRUNCATED at the file's
     * end; `send_datagrams` counts datagrams, and its error concerns the first alone. None raises SIGPIPE. */
    ssize_t (*send)(struct transport *transport, struct io_socket *socket, struct msghdr *message);
    ssize_t (*send_file)(struct transport *transport, struct io_socket *socket, int file, uint64_t offset,
                         size_t len);
    ssize_t (*send_datagrams)(struct transport *transport, struct io_socket *socket,
                              const struct io_datagram *datagrams, size_t count);
    /* Sends FIN. No send is pending. */
    int (*shutdown)(struct transport *transport, struct io_socket *socket);
    /* Cancels what is pending, and ends in `closed`. It allocates nothing. */
    void (*close)(struct transport *transport, struct io_socket *socket, enum io_close how);

    /* Heavy work is about to make this turn long, so what is put off to a later turn would wait for it. NULL
     * where nothing is put off. It delivers no event. */
    void (*expect_long_turn)(struct transport *transport);

    /* Sets what is wanted. With 0 the watch ends at once: no more events come, and it may be freed. */
    int (*watch)(struct transport *transport, struct io_watch *watch, unsigned wanted);
};

/* Calls that never wait, and work from any thread. Those that make a socket return it, or an error. */
struct network {
    uint64_t (*now_ns)(struct network *network); /* monotonic */
    /* Cheaper, and up to a tick of the kernel behind. NULL where `now_ns` is cheap. */
    uint64_t (*coarse_now_ns)(struct network *network);
    uint64_t (*wall_ns)(struct network *network); /* since 1970 */
    uint64_t (*seed)(struct network *network);
    /* Replaces a stale Unix socket file, but not a live one. `backlog` 0 is the system's most. */
    int (*listen)(struct network *network, const weir_address *address, const weir_socket_options *options,
                  int backlog);
    /* Checks that `fd` listens, and returns a duplicate that is fit for `attach`. */
    int (*inherit)(struct network *network, int fd, const weir_socket_options *options);
    /* The same for a datagram socket. NULL where nothing can be inherited. */
    int (*inherit_datagram)(struct network *network, int fd, const weir_socket_options *options);
    /* Applies options to an accepted socket. NULL where each has its listener's in any case. */
    int (*configure)(struct network *network, int fd, const weir_socket_options *options);
    /* An unconnected socket of `family`, bound to `local` unless that is NULL. */
    int (*open)(struct network *network, enum io_kind kind, int family, const weir_address *local,
                const weir_socket_options *options);
    /* Connects a datagram socket, which takes no time. */
    int (*set_peer)(struct network *network, int fd, const weir_address *peer);
    /* For a descriptor that is not attached. */
    void (*close)(struct network *network, int fd);
    int (*local_address)(struct network *network, int fd, weir_address *address);
    /* Works after a reset too. */
    int (*peer_address)(struct network *network, int fd, weir_address *address);
    int (*set_option)(struct network *network, int fd, int level, int name, const void *value, size_t size);
    int (*get_option)(struct network *network, int fd, int level, int name, void *value, size_t *size);
    /* Bytes that were sent, and that the peer has yet to acknowledge. */
    size_t (*unacknowledged)(struct network *network, int fd);
    /* Bytes that have arrived on a stream, and that no receive has taken. */
    size_t (*unread)(struct network *network, int fd);
    /* Takes the oldest connection from a listener's backlog, or returns WEIR_EAGAIN or a shortage. */
    int (*accept)(struct network *network, int fd);
    /* NULL unless the network has names of its own. Finds an IPv4 and an IPv6 address, or WEIR_ERESOLVE. */
    int (*resolve)(struct network *network, const char *name, weir_address found[2]);
};

struct transport {
    const struct transport_ops *ops;
    struct network *network;
    weir_pool *pool; /* for receive buffers; borrowed */
    weir_io io;
    size_t sockets;     /* attached, and not yet `closed` */
    uint64_t rebuilds;  /* of a spinning poller */
    bool waits_exactly; /* the loop has fine timers, so `wait` must not round up; it may return early */
    /* `dispatch` sets these, and the loop then clears the last two. See loop/look.c. */
    struct transport_report {
        bool is_behind;  /* sockets that were ready when `wait` began may be left for later turns */
        bool was_woken;  /* a `wake` has come through, behind the sockets that were ready before it */
        bool reads_late; /* what is received from now on may have arrived after `wait` returned */
    } report;
};

struct transport_options {
    weir_io io; /* DEFAULT and AUTO are settled here */
    weir_pool *pool;
    bool shares_thread; /* runs on a user's thread, which may not block SIGPIPE and may sleep elsewhere */
};

/* Any thread. Fails here, rather than in `start`, if the I/O model is unusable. */
int transport_new(const struct transport_options *options, struct transport **transport, weir_error *error);

#endif
