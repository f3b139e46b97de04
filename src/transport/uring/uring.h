/* uring.h: the io_uring transport's state, shared by its turn (uring.c), its requests and its completions. */
#ifndef TRANSPORT_URING_URING_H
#define TRANSPORT_URING_URING_H

#include "support/tsan.h"
#include "transport/kernel/input.h"
#include "transport/kernel/watch_set.h"
#include "transport/uring/buffers.h"
#include "transport/uring/ports.h"

/* A socket has at most one request of each kind in flight. Its tag is the socket's address plus the kind. */
enum request {
    REQUEST_NONE, /* not a socket's */
    REQUEST_INPUT,
    REQUEST_SEND,
    REQUEST_CONNECT,
    REQUEST_MONITOR, /* polls for a stream's end or error, which no receive is sure to meet */
    REQUEST_ROOM,    /* polls for room to send */
    REQUEST_REVISIT, /* does nothing but complete, so that an event can come from `dispatch` */
    REQUEST_CLOSE,
    REQUEST_KINDS
};

/* The tags of requests that are no socket's. */
enum {
    TAG_IGNORED,
    TAG_WAKE = REQUEST_KINDS,
    TAG_WATCHES = 2 * REQUEST_KINDS,
    TAG_TRIM = 3 * REQUEST_KINDS,
    TAG_ALARM = 4 * REQUEST_KINDS,
    TAG_SURPLUS = 5 * REQUEST_KINDS,
    TAG_PORTS = 6 * REQUEST_KINDS,
    TAG_MORE_PORTS = 7 * REQUEST_KINDS
};

/* This transport's own bits of io_socket.state. */
#define IN_FLIGHT(request) ((uint32_t)SOCKET_FIRST_FREE_BIT << (request))
#define ANY_IN_FLIGHT (IN_FLIGHT(REQUEST_KINDS) - IN_FLIGHT(REQUEST_INPUT))
enum {
    SOCKET_BULK = IN_FLIGHT(REQUEST_NONE), /* had more than one burst could take, so it is read directly */
    SOCKET_INPUT_CANCELED = IN_FLIGHT(REQUEST_KINDS),
    SOCKET_STARVED = SOCKET_INPUT_CANCELED << 1,
    SOCKET_DETACHING = SOCKET_INPUT_CANCELED << 2,
    SOCKET_RECEIVED_LITTLE = SOCKET_INPUT_CANCELED << 3, /* the last time */
    SOCKET_CHATTY = SOCKET_INPUT_CANCELED << 4,          /* twice in a row, so it gets a multishot receive */
    SOCKET_CLOSE_QUEUED = SOCKET_INPUT_CANCELED << 5
};
static_assert(SOCKET_CLOSE_QUEUED < 1 << SOCKET_ERRNO_SHIFT, "the state's bits overlap");

/* ThreadSanitizer does not see a ring close a descriptor, and would take the number's next use for a race. */
#define URING_CLOSES_BY_CALL UNLIKELY(__tsan_acquire != NULL)

struct uring {
    struct transport transport;
    struct ring ring;
    struct io_socket *due;                          /* may need requests; chained by `link` */
    struct io_socket *first_starved, *last_starved; /* found no buffer; chained by `detail` */
    struct io_socket *wake_follows; /* the last that was starved when a wake-up came, while it still is */
    struct io_socket *in_burst;     /* has received, and is owed `burst_ended` */
    unsigned arrivals;              /* in this turn */
    unsigned long_waits;            /* since the alarm last rang */
    bool single_shot;               /* the kernel cannot limit a multishot receive */
    bool turn_was_long;             /* since the last `dispatch` */
    bool shares_thread;
    bool wake_armed, watches_armed, ports_armed, trim_armed, enter_failed;
    int wake_fd;
    _Atomic int foreign_fd; /* the kernel signals it when the ring has work; -1 until a foreign loop asks */
    struct watch_set watches;
    struct ports ports;
    weir_block *receive_block; /* for what is too much for one buffer */
    struct kernel_inbox *inbox;
    struct buffers buffers;
};

static inline struct uring *uring_of(struct transport *transport)
{
    return (struct uring *)transport;
}

static inline uint64_t uring_tag(const struct io_socket *socket, enum request request)
{
    return (uintptr_t)socket | request;
}

/* requests.c */
void uring_make_due(struct uring *self, struct io_socket *socket);
void uring_starve(struct uring *self, struct io_socket *socket);
void uring_cancel(struct uring *self, struct io_socket *socket, enum request request);
void uring_stop_input(struct uring *self, struct io_socket *socket);
void uring_queue_socket_requests(struct uring *self);
int uring_attach(struct transport *transport, struct io_socket *socket);
void uring_set_reading(struct transport *transport, struct io_socket *socket, bool reading);
void uring_connect(struct transport *transport, struct io_socket *socket, const weir_address *address);
ssize_t uring_send(struct transport *transport, struct io_socket *socket, struct msghdr *message);
ssize_t uring_send_file(struct transport *transport, struct io_socket *socket, int file, uint64_t offset,
                        size_t len);
ssize_t uring_send_datagrams(struct transport *transport, struct io_socket *socket,
                             const struct io_datagram *datagrams, size_t count);
void uring_close(struct transport *transport, struct io_socket *socket, enum io_close how);

/* completions.c */
void uring_complete(struct uring *self, const struct io_uring_cqe *completion);
void uring_end_burst(struct uring *self);
/* Accepts connections and receives datagrams. Returns whether any port had news. */
bool uring_serve_ports(struct uring *self);

#endif
