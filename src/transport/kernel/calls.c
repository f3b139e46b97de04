/* calls.c: socket calls that never wait, and never raise SIGPIPE. */
#include "transport/kernel/calls.h"

#include "support/util.h"
#include "transport/kernel/packet_info.h"
#include "transport/kernel/sigpipe.h"

#include <sys/sendfile.h>
#include <unistd.h>
#include <weir/base/memory.h>

/* The odd 64 bytes keep the slots' first lines out of one cache set. Only what datagrams fill is touched. */
enum { DATAGRAM_BYTES = 65536, SLOT_BYTES = DATAGRAM_BYTES + 64 };

/* sendfile may wait for the disk, so one call does only so much. */
enum { MAX_FILE_SEND_BYTES = 2 << 20, FILE_PIECE_BYTES = 32 << 10 };

struct kernel_inbox {
    struct mmsghdr headers[KERNEL_DATAGRAM_BATCH];
    struct iovec segments[KERNEL_DATAGRAM_BATCH];
    struct io_datagram datagrams[KERNEL_DATAGRAM_BATCH];
    weir_address peers[KERNEL_DATAGRAM_BATCH], locals[KERNEL_DATAGRAM_BATCH];
    struct packet_info infos[KERNEL_DATAGRAM_BATCH];
    uint8_t slots[KERNEL_DATAGRAM_BATCH][SLOT_BYTES];
};

ssize_t kernel_send(int fd, const struct msghdr *message)
{
    const int flags = MSG_NOSIGNAL | MSG_DONTWAIT | message->msg_flags;
    const struct iovec *first = message->msg_iov;
    ssize_t sent = message->msg_iovlen == 1 ? send(fd, first->iov_base, first->iov_len, flags)
                                            : sendmsg(fd, message, flags);
    return sent < 0 ? -errno : sent;
}

/* What the socket does not take is read again by the next call. */
static NOINLINE ssize_t read_and_send(int fd, int file, uint64_t offset, size_t len)
{
    uint8_t piece[FILE_PIECE_BYTES];
    ssize_t got = pread(file, piece, MIN(len, sizeof piece), (off_t)offset);
    return got <= 0 ? got : send(fd, piece, (size_t)got, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static ssize_t send_file(int fd, int file, uint64_t offset, size_t len)
{
    ssize_t sent = sendfile(fd, file, &(off_t){(off_t)offset}, len);
    /* Some file systems cannot splice, and some sandboxes forbid the call. */
    if (sent < 0 && (errno == EINVAL || errno == EOPNOTSUPP || errno == ENOSYS || errno == EPERM))
        sent = read_and_send(fd, file, offset, len);
    if (sent == 0)
        return WEIR_ETRUNCATED;
    return sent < 0 ? -errno : sent;
}

ssize_t kernel_send_file(int fd, int file, uint64_t offset, size_t len, bool thread_blocks_signals)
{
    len = MIN(len, MAX_FILE_SEND_BYTES);
    if (thread_blocks_signals)
        return send_file(fd, file, offset, len);

    struct sigpipe_guard guard;
    sigpipe_block(&guard);
    ssize_t sent = send_file(fd, file, offset, len);
    /* A short count can hide EPIPE from a later part of the same call. */
    sigpipe_restore(&guard, sent != (ssize_t)len && sent != -EAGAIN);
    return sent;
}

ssize_t kernel_send_datagrams(int fd, const struct io_datagram *datagrams, size_t count)
{
    struct mmsghdr headers[KERNEL_DATAGRAM_BATCH];
    struct iovec segments[KERNEL_DATAGRAM_BATCH];
    struct packet_info infos[KERNEL_DATAGRAM_BATCH];
    count = MIN(count, KERNEL_DATAGRAM_BATCH);
    for (size_t i = 0; i < count; i++) {
        const weir_address *peer = datagrams[i].peer;
        segments[i] = (struct iovec){(void *)datagrams[i].bytes.data, datagrams[i].bytes.len};
        headers[i].msg_hdr = (struct msghdr){.msg_name = peer ? (void *)&peer->as : NULL,
                                             .msg_namelen = peer ? peer->len : 0,
                                             .msg_iov = &segments[i],
                                             .msg_iovlen = 1};
        if (datagrams[i].local || datagrams[i].segment_bytes || datagrams[i].traffic_class)
            packet_info_write(&headers[i].msg_hdr, &infos[i], &datagrams[i]);
    }
    int sent = sendmmsg(fd, headers, (unsigned)count, MSG_NOSIGNAL | MSG_DONTWAIT);
    /* Only a connected Unix socket can wait for its peer to read. Any other would seem to have room at once.
     */
    if (sent < 0 && errno == EAGAIN && datagrams->peer && datagrams->peer->as.any.sa_family == AF_UNIX)
        return -ENOBUFS;
    return sent < 0 ? -errno : sent;
}

static struct kernel_inbox *inbox_new(void)
{
    struct kernel_inbox *inbox = weir_malloc(sizeof *inbox);
    for (size_t i = 0; inbox && i < KERNEL_DATAGRAM_BATCH; i++) {
        inbox->peers[i] = (weir_address){0};
        inbox->segments[i] = (struct iovec){inbox->slots[i], DATAGRAM_BYTES};
        inbox->headers[i].msg_hdr = (struct msghdr){.msg_name = &inbox->peers[i].as,
                                                    .msg_namelen = sizeof inbox->peers[i].as,
                                                    .msg_iov = &inbox->segments[i],
                                                    .msg_iovlen = 1,
                                                    .msg_control = &inbox->infos[i],
                                                    .msg_controllen = sizeof inbox->infos[i]};
    }
    return inbox;
}

int kernel_receive_datagrams(int fd, struct kernel_inbox **made, const struct io_datagram **datagrams)
{
    if (!*made && !(*made = inbox_new())) {
        /* Left in the socket, the datagram would wake the loop again and again. */
        return recv(fd, NULL, 0, MSG_DONTWAIT) < 0 ? -errno : WEIR_ENOMEM;
    }
    struct kernel_inbox *inbox = *made;
    int count = recvmmsg(fd, inbox->headers, KERNEL_DATAGRAM_BATCH, MSG_DONTWAIT | MSG_CMSG_CLOEXEC, NULL);
    if (count < 0)
        return -errno;
    for (int i = 0; i < count; i++) {
        struct msghdr *header = &inbox->headers[i].msg_hdr;
        inbox->peers[i].len = MIN(header->msg_namelen, sizeof inbox->peers[i].as.local);
        if (UNLIKELY(!header->msg_namelen))
            inbox->peers[i] = (weir_address){0};
        header->msg_namelen = sizeof inbox->peers[i].as;
        inbox->datagrams[i] =
            (struct io_datagram){.bytes = weir_bytes_of(inbox->slots[i], inbox->headers[i].msg_len),
                                 .peer = &inbox->peers[i],
                                 .truncated = header->msg_flags & MSG_TRUNC};
        if (header->msg_controllen)
            packet_info_read(header, &inbox->datagrams[i], &inbox->locals[i]);
        header->msg_controllen = sizeof inbox->infos[i];
    }
    *datagrams = inbox->datagrams;
    return count;
}

int kernel_shutdown(struct transport *transport, struct io_socket *socket)
{
    (void)transport;
    if (shutdown(socket->fd, SHUT_WR) == 0)
        return 0;
    return errno == ENOTCONN ? -ECONNRESET : -errno;
}

void kernel_reset_on_close(int fd)
{
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
}

int kernel_take_error(int fd)
{
    int code;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &code, &(socklen_t){sizeof code}) < 0)
        return -errno;
    /* A reset that follows the peer's FIN is recorded as EPIPE. */
    return code == EPIPE ? -ECONNRESET : -code;
}

int kernel_accept(int listener)
{
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    return fd < 0 ? -errno : fd;
}

bool kernel_concerns_one_connection(int err)
{
    static const int codes[] = {ECONNABORTED, EINTR,     EPROTO, ENOPROTOOPT,  ENETDOWN,
                                ENETUNREACH,  EHOSTDOWN, ENONET, EHOSTUNREACH, ETIMEDOUT};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (err == -codes[i])
            return true;
    return false;
}
