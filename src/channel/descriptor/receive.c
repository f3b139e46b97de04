/* receive.c: reads a descriptor, once each time that it is ready. A second read could not be trusted: a
 * serial port with VMIN 0 returns 0 when it merely has no more. */
#include "channel/descriptor/descriptor.h"

#include <unistd.h>
#include <weir/channel/carrier.h>
#include <weir/channel/descriptor.h>

enum { RECEIVE_BYTES = 64 << 10 };

/* Feeds each descriptor unless there is an error, and closes it in any case. */
static int feed_descriptors(struct descriptors *self, struct msghdr *message, int err)
{
    for (struct cmsghdr *header = CMSG_FIRSTHDR(message); header; header = CMSG_NXTHDR(message, header)) {
        if (header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_RIGHTS)
            continue;
        for (size_t i = 0; i < (header->cmsg_len - CMSG_LEN(0)) / sizeof(int); i++) {
            int fd;
            memcpy(&fd, CMSG_DATA(header) + i * sizeof fd, sizeof fd);
            if (!err)
                err = weir_carrier_feed(self->ctx, weir_msg_of_descriptor(&fd));
            close(fd);
        }
    }
    return err;
}

static ssize_t receive_with_descriptors(struct descriptors *self, struct iovec room)
{
    struct {
        alignas(struct cmsghdr) char descriptors[sizeof(union descriptor_control)];
        char credentials[CMSG_SPACE(sizeof(struct ucred))]; /* which SO_PASSCRED would add */
    } control;
    struct msghdr message = {
        .msg_iov = &room, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    ssize_t got = recvmsg(self->in.fd, &message, MSG_CMSG_CLOEXEC);
    if (got < 0)
        return -errno;
    /* The kernel drops what this process has no numbers for. The rest would be matched to the wrong bytes. */
    int err = feed_descriptors(self, &message, message.msg_flags & MSG_CTRUNC ? -EMFILE : 0);
    return err ? err : got;
}

static ssize_t receive(struct descriptors *self, uint8_t *data)
{
    if (self->passes_descriptors)
        return receive_with_descriptors(self, (struct iovec){data, RECEIVE_BYTES});
    ssize_t got = read(self->in.fd, data, RECEIVE_BYTES);
    /* This is how a terminal says that its other side has closed. */
    if (got < 0 && errno == EIO && self->in.is_terminal)
        return 0;
    return got < 0 ? -errno : got;
}

static int feed_bytes(struct descriptors *self, const weir_bytes *bytes)
{
    struct loop_core *core = loop_core(weir_ctx_loop(self->ctx));
    loop_note_input(core);
    counter_add(&core->counters.bytes_received, bytes->len);
    counter_add(&core->counters.events, 1);
    int err = weir_carrier_feed(self->ctx, weir_msg_of_bytes(bytes));
    weir_ctx_fire_read_complete(self->ctx);
    return err;
}

void descriptors_receive(struct descriptors *self)
{
    weir_channel *channel = self->ctx->channel;
    /* A closing channel reads only to discard, so that a peer which is stuck writing can go on to read. */
    bool discards = channel_is_closing(channel) && self->in.watcher;
    if (channel_is_closed(channel) || (weir_ctx_is_paused(self->ctx) && !discards)) {
        descriptors_watch(self, &self->in, false);
        return;
    }
    weir_block *block = weir_block_new(channel_pool(channel), RECEIVE_BYTES);
    ssize_t result = block ? receive(self, weir_block_data(block)) : WEIR_ENOMEM;
    int err = result > 0 ? feed_bytes(self, &(weir_bytes){weir_block_data(block), (size_t)result, block})
                         : (int)result;
    weir_block_release(block);
    if (result == 0) {
        descriptors_watch(self, &self->in, false);
        weir_carrier_end_input(self->ctx);
        weir_carrier_defer(self->ctx, descriptors_close_if_ended);
    } else if (err && err != -EAGAIN && err != -EINTR) {
        channel_fail(channel, err);
    }
}
