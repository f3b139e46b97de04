/* watch_set.h: a transport's foreign descriptors, and its guard against spinning.
 *
 * They sit in an epoll set of their own, which the transport waits for as one descriptor. So whatever their
 * owners do to them cannot disturb a socket's registration, nothing holds a closed one open, and they behave
 * alike on every I/O model. */
#ifndef TRANSPORT_KERNEL_WATCH_SET_H
#define TRANSPORT_KERNEL_WATCH_SET_H

#include "transport/transport.h"

struct watch_set {
    int fd; /* readable when there is something to dispatch; -1 until it is opened */
    unsigned empty_wakeups;
    uint32_t generation;
    struct watch_slot *slots; /* by descriptor */
    size_t capacity;
};

#define WATCH_SET_CLOSED ((struct watch_set){.fd = -1})

int watch_set_open(struct watch_set *set);
void watch_set_close(struct watch_set *set);

/* As the transport's `watch`. The set is open, unless `wanted` is 0. */
int watch_set_update(struct watch_set *set, struct io_watch *watch, unsigned wanted);

/* Returns whether any watch was called. */
bool watch_set_dispatch(struct watch_set *set);

/* Notes how a turn went. Returns true when so many in a row were `empty` that the poller must be rebuilt. */
static inline bool watch_set_is_spinning(struct watch_set *set, bool empty)
{
    set->empty_wakeups = empty ? set->empty_wakeups + 1 : 0;
    return empty && set->empty_wakeups % 512 == 0;
}

/* Moves the watches to a new `fd`, and counts and logs that. If it fails, the old one stays. */
int watch_set_rebuild(struct watch_set *set, struct transport *transport);

#endif
