/* console.h: joins stdin to a client's connection, for the examples that are used from a terminal. */
#ifndef EXAMPLES_COMMON_CONSOLE_H
#define EXAMPLES_COMMON_CONSOLE_H

#include <weir/weir.h>

struct console {
    const char *address;
    weir_setup *setup;
    void *arg;
    /* Sends a line, which has its ending. It runs on the main thread. */
    int (*send_line)(weir_channel *channel, weir_bytes line);
};

/* Connects, sends each line of stdin, shuts the output down, and waits for the peer to close.
 * Returns the exit status, having printed the cause of any failure. */
int console_run(const struct console *console);

/* Writes to stdout at once. Blocking is harmless here: the loop has nothing else to do. */
int console_print(weir_ctx *ctx, weir_bytes text);

#endif
