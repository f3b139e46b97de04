/* calls.h: socket calls that never wait, for every I/O model. Each returns errors as negative codes. */
#ifndef TRANSPORT_KERNEL_CALLS_H
#define TRANSPORT_KERNEL_CALLS_H

#include "transport/transport.h"

enum { KERNEL_DATAGRAM_BATCH = 32 };

/* Room for one batch of received datagrams. They are valid until the next batch. */
struct kernel_inbox;

ssize_t kernel_send(int fd, const struct msghdr *message);
ssize_t kernel_send_file(int fd, int file, uint64_t offset, size_t len, bool thread_blocks_signals);
ssize_t kernel_send_datagrams(int fd, const struct io_datagram *datagrams, size_t count);

/* Makes `*inbox` on first use; free it with weir_free. Returns how many `*datagrams` there are. */
int kernel_receive_datagrams(int fd, struct kernel_inbox **inbox, const struct io_datagram **datagrams);

int kernel_shutdown(struct transport *transport, struct io_socket *socket);

/* Makes the socket's close send a reset. */
void kernel_reset_on_close(int fd);

/* Takes the socket's pending error, or 0. */
int kernel_take_error(int fd);

int kernel_accept(int listener);
/* Whether a failed accept has only lost that connection, so that the next may succeed. */
bool kernel_concerns_one_connection(int err);

#endif
