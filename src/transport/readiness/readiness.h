/* readiness.h: the transport that every readiness poller shares, and what it asks of one. */
#ifndef TRANSPORT_READINESS_READINESS_H
#define TRANSPORT_READINESS_READINESS_H

#include "transport/kernel/input.h"
#include "transport/kernel/watch_set.h"

#include <sys/epoll.h>

/* The readiness transport's own bits of io_socket.state. */
enum {
    /* What the poller is asked to report, besides errors and hang-ups. */
    SOCKET_POLLS_IN = SOCKET_FIRST_FREE_BIT,
    SOCKET_POLLS_OUT = SOCKET_FIRST_FREE_BIT << 1,
    /* What it has reported. */
    SOCKET_WRITABLE = SOCKET_FIRST_FREE_BIT << 2,
    SOCKET_HUNG_UP = SOCKET_FIRST_FREE_BIT << 3 /* in both directions; poll would say so for ever */
};

struct readiness;

struct poller {
    int most_events; /* of one `wait` */
    int (*add)(struct readiness *self, struct io_socket *socket);
    /* Follows a change in the SOCKET_POLLS bits. */
    void (*change)(struct readiness *self, struct io_socket *socket);
    void (*remove)(struct readiness *self, struct io_socket *socket);
    /* The watch set has just been opened. */
    int (*add_watch_set)(struct readiness *self);
    /* Points `self->events` at what happened, and returns the count or an error. An event's data is a
     * socket, `&self->wake_fd` or `&self->watches`. It waits for `timeout_ms`, or for `brief`, which is
     * under a millisecond, unless that is NULL. */
    int (*wait)(struct readiness *self, int timeout_ms, const struct timespec *brief);
    /* Replaces the kernel's object, after the watch set has been replaced. */
    void (*rebuild)(struct readiness *self);
    int (*descriptor)(struct readiness *self);
    /* Frees `self` too. */
    void (*destroy)(struct readiness *self);
};

/* The first member of each poller. Every attached socket is in one of the three lists. */
struct readiness {
    struct transport transport;
    const struct poller *poller;
    struct list waiting; /* for the poller */
    struct list due;     /* have work that the poller will not announce */
    struct list closed;  /* are yet to be told so */
    const struct epoll_event *events;
    int event_count;
    int wake_fd;
    bool edge_triggered, shares_thread, skipped_wait;
    weir_block *receive_block;
    struct kernel_inbox *inbox;
    struct watch_set watches;
};

/* Even if this fails, the transport's `destroy` cleans up. */
int readiness_init(struct readiness *self, const struct poller *poller,
                   const struct transport_options *options);

/* From sockets.c, for readiness.c. */
void readiness_note(struct readiness *self, struct io_socket *socket, uint32_t happened);
void readiness_serve(struct readiness *self, struct io_socket *socket);
int readiness_attach(struct transport *transport, struct io_socket *socket);
void readiness_set_reading(struct transport *transport, struct io_socket *socket, bool reading);
void readiness_connect(struct transport *transport, struct io_socket *socket, const weir_address *address);
ssize_t readiness_send(struct transport *transport, struct io_socket *socket, struct msghdr *message);
ssize_t readiness_send_file(struct transport *transport, struct io_socket *socket, int file, uint64_t offset,
                            size_t len);
ssize_t readiness_send_datagrams(struct transport *transport, struct io_socket *socket,
                                 const struct io_datagram *datagrams, size_t count);
void readiness_close(struct transport *transport, struct io_socket *socket, enum io_close how);

static inline struct readiness *readiness_of(struct transport *transport)
{
    return (struct readiness *)transport;
}

#endif
