/* handover.h: what the two sides of a hand-over agree on, and what a starting server asks of the new side.
 *
 * The old process starts the new one with the listeners and one end of a socket pair left open, and names
 * them in the environment: WEIR_HANDOVER="PID REPLY SERVER...". A SERVER is "FLAGS:FD", with one more ",FD"
 * for each further listener. The new process sends one byte on REPLY once it serves them all. The two may be
 * different releases, so this form can gain flags, and nothing else. */
#ifndef BOOTSTRAP_HANDOVER_H
#define BOOTSTRAP_HANDOVER_H

#include "base/list.h"

#include <weir/base/address.h>

#define HANDOVER_VARIABLE "WEIR_HANDOVER"

enum handover_flags {
    HANDOVER_ANY_PORT = 1,  /* the server had asked for port 0 */
    HANDOVER_OWNS_FILE = 2, /* it is to remove its Unix socket's file when it stops */
    HANDOVER_DATAGRAMS = 4, /* it is no server, but a UDP channel with its one socket */
};

/* The listeners of one server of the old process. */
struct bequest {
    struct list link;
    weir_address address;
    unsigned flags;
    bool is_claimed;
    size_t count;
    int fds[];
};

/* Sets aside the sockets for a server or UDP channel at `wanted`, or returns NULL. bequest_settle must
 * follow. Any thread. */
struct bequest *bequest_claim(const weir_address *wanted, bool for_datagrams);

/* Frees what a server now serves, and after the last tells the old process. Otherwise puts it back. */
void bequest_settle(struct bequest *bequest, bool is_served);

/* Whether the old process still waits, and so would carry on if this one gave up. Any thread. */
bool takeover_is_pending(void);

#endif
