/* send.c: queues output as a stream does, and writes it to a descriptor. */
#include "buffer/file.h"
#include "channel/descriptor/descriptor.h"
#include "channel/output.h"
#include "channel/stream.h"
#include "transport/kernel/sigpipe.h"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/descriptor.h>

enum {
    MAX_SEND_BYTES = 256 << 10,
    SENDS_PER_TURN = 4,
    FILE_PIECE_BYTES = 32 << 10,
    FILE_MOST_HELD_BYTES = 128 << 10, /* a file takes no memory, so it must not count toward the limit */
    CHECKS_PER_TIMEOUT = 4,
    TERMINAL_CHECK_MS = 20
};

struct enclosure {
    struct list link;
    uint64_t position; /* of the byte that it travels with */
    int fd;
};

static size_t queued(const struct descriptors *self)
{
    return self->output ? self->output->queued : 0;
}

static void count_held(struct descriptors *self)
{
    size_t file_bytes = output_file_bytes(self->output);
    weir_ctx_set_held(self->ctx, queued(self) - file_bytes + MIN(file_bytes, FILE_MOST_HELD_BYTES) +
                                     self->enclosure_count * DESCRIPTOR_WEIGHT);
}

/* Queueing */

static int enclose(struct descriptors *self, int fd)
{
    uint64_t position = self->sent + queued(self);
    bool follows_another = self->enclosure_count &&
                           CONTAINER_OF(self->enclosures.prev, struct enclosure, link)->position == position;
    size_t in_a_row = follows_another ? self->enclosures_in_a_row + 1 : 1;
    if (in_a_row > MAX_DESCRIPTORS_PER_SEND)
        return weir_ctx_fail(self->ctx, WEIR_ETOOLONG, "over %d descriptors with no byte between them",
                             MAX_DESCRIPTORS_PER_SEND);
    struct enclosure *enclosure = weir_malloc(sizeof *enclosure);
    int copy = enclosure ? descriptor_duplicate(fd) : WEIR_ENOMEM;
    if (copy < 0) {
        weir_free(enclosure);
        return weir_ctx_fail(self->ctx, copy, "write descriptor %d", fd);
    }
    *enclosure = (struct enclosure){.position = position, .fd = copy};
    list_append(&self->enclosures, &enclosure->link);
    self->enclosure_count++;
    self->enclosures_in_a_row = in_a_row;
    return 0;
}

static void drop_enclosures(struct descriptors *self, uint64_t before_position)
{
    LIST_FOR_EACH (node, &self->enclosures) {
        struct enclosure *enclosure = CONTAINER_OF(node, struct enclosure, link);
        if (enclosure->position >= before_position)
            break;
        list_remove(node);
        close(enclosure->fd);
        weir_free(enclosure);
        self->enclosure_count--;
    }
}

void descriptors_drop_output(struct descriptors *self)
{
    drop_enclosures(self, UINT64_MAX);
    output_free(self->output);
    self->output = NULL;
}

int descriptors_write(weir_ctx *ctx, weir_msg msg)
{
    struct descriptors *self = weir_ctx_state(ctx);
    if (self->sending != SENDING_OPEN)
        return WEIR_ECLOSED;
    int err;
    if (msg.type == &weir_descriptor_type && self->passes_descriptors)
        err = enclose(self, weir_msg_descriptor(msg));
    else if (self->output || (self->output = output_new(weir_ctx_pool(ctx), 1)))
        err = stream_enqueue(ctx->channel, self->output, self->sent, msg);
    else
        err = WEIR_ENOMEM;
    count_held(self);
    return err;
}

/* Sending */

/* Gathers the descriptors of the next byte. `*most` then stops short of the next byte that has any. */
static size_t gather_enclosures(struct descriptors *self, union descriptor_control *control, size_t *most)
{
    size_t len = 0;
    LIST_FOR_EACH (node, &self->enclosures) {
        const struct enclosure *enclosure = CONTAINER_OF(node, struct enclosure, link);
        if (enclosure->position > self->sent) {
            *most = MIN(*most, enclosure->position - self->sent);
            break;
        }
        memcpy(control->room + CMSG_LEN(len), &enclosure->fd, sizeof(int));
        len += sizeof(int);
    }
    if (!len)
        return 0;
    memset(control->room + CMSG_LEN(len), 0, CMSG_SPACE(len) - CMSG_LEN(len));
    control->header =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(len), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    return CMSG_SPACE(len);
}

static ssize_t write_message(struct descriptors *self, const struct msghdr *message)
{
    if (self->out.is_socket) {
        ssize_t sent = sendmsg(self->out.fd, message, MSG_NOSIGNAL);
        return sent < 0 ? -errno : sent;
    }
    struct sigpipe_guard guard;
    bool blocks_signals = !loop_has_owner(weir_ctx_loop(self->ctx));
    if (!blocks_signals)
        sigpipe_block(&guard);
    ssize_t sent = writev(self->out.fd, message->msg_iov, (int)message->msg_iovlen);
    if (sent < 0)
        sent = errno == EIO && self->out.is_terminal ? -EPIPE : -errno;
    if (!blocks_signals)
        sigpipe_restore(&guard, sent != -EAGAIN);
    return sent;
}

/* What the descriptor does not take is read again by the next call. */
static NOINLINE ssize_t write_file_piece(struct descriptors *self, struct msghdr message, size_t most)
{
    const weir_file_range *range = &self->output->first->range;
    int fd = file_borrow_fd(range->file);
    if (fd < 0)
        return fd;
    uint8_t piece[FILE_PIECE_BYTES];
    ssize_t got = pread(fd, piece, MIN(MIN(most, sizeof piece), range->len), (off_t)range->offset);
    int err = got < 0 ? -errno : WEIR_ETRUNCATED;
    file_return_fd(range->file, fd);
    if (got <= 0)
        return err;
    message.msg_iov = &(struct iovec){piece, (size_t)got};
    message.msg_iovlen = 1;
    return write_message(self, &message);
}

static ssize_t write_front(struct descriptors *self)
{
    union descriptor_control control;
    size_t most = MIN(self->output->flushed, MAX_SEND_BYTES);
    size_t control_len = gather_enclosures(self, &control, &most);
    bool is_file = self->output->first->is_file;
    struct msghdr message = is_file ? (struct msghdr){0} : *output_gather(self->output, most);
    message.msg_control = control_len ? &control : NULL;
    message.msg_controllen = control_len;
    return is_file ? write_file_piece(self, message, most) : write_message(self, &message);
}

static void count_sent(struct descriptors *self, size_t len)
{
    self->sent += len;
    self->output->flushed -= len;
    counter_add(&loop_core(weir_ctx_loop(self->ctx))->counters.bytes_sent, len);
    output_advance(self->output, len, self->sent);
    drop_enclosures(self, self->sent);
}

/* Returns 0 once all that was flushed has gone, -EAGAIN if the rest must wait, or another error. */
static int write_flushed(struct descriptors *self)
{
    for (int sends = 0; self->output && self->output->flushed; sends++) {
        ssize_t result = sends < SENDS_PER_TURN ? write_front(self) : -EAGAIN;
        if (result <= 0)
            return result == 0 || result == -EINTR ? -EAGAIN : (int)result;
        count_sent(self, (size_t)result);
    }
    if (self->output && !self->output->queued) {
        count_sent(self, 0);
        output_free(self->output);
        self->output = NULL;
    }
    return 0;
}

/* What a serial port's driver has yet to transmit. Closing the port would block until it has. */
static size_t left_in_terminal(const struct descriptors *self)
{
    int count = 0;
    return self->out.is_terminal && ioctl(self->out.fd, TIOCOUTQ, &count) == 0 ? (size_t)count : 0;
}

/* The handler's timer comes back to descriptors_send, at the latest after `check_ms`. */
static void watch_progress(struct descriptors *self, uint64_t check_ms)
{
    weir_channel *channel = self->ctx->channel;
    uint64_t timeout_ms = channel->settings->stall_timeout_ms;
    if (progress_has_stalled(&self->progress, self->sent - left_in_terminal(self),
                             weir_loop_now_ns(channel->loop), timeout_ms))
        channel_fail(channel, WEIR_ESTALLED);
    else
        weir_ctx_start_timer(self->ctx, MIN(check_ms, timeout_ms / CHECKS_PER_TIMEOUT + 1));
}

static void end_output(struct descriptors *self, int reason)
{
    if (reason)
        channel_set_reason(self->ctx->channel, reason);
    descriptors_drop_output(self);
    if (self->out.is_socket)
        shutdown(self->out.fd, SHUT_WR);
    descriptors_close_side(&self->out);
    self->sending = SENDING_ENDED;
    weir_carrier_defer(self->ctx, descriptors_close_if_ended);
}

void descriptors_send(struct descriptors *self)
{
    weir_channel *channel = self->ctx->channel;
    if (self->sending == SENDING_ENDED || channel_is_closed(channel))
        return;
    int err = write_flushed(self);
    descriptors_watch(self, &self->out, err == -EAGAIN);
    if (err == -EAGAIN) {
        watch_progress(self, WEIR_UNLIMITED);
    } else if ((err == -EPIPE || err == -ECONNRESET) && self->in.fd >= 0) {
        /* A program that has stopped reading, as `head` does, may still have its answer to give. */
        end_output(self, err);
    } else if (err) {
        channel_fail(channel, err);
    } else if (self->sending == SENDING_OPEN) {
        self->progress = (struct progress){0};
        weir_ctx_stop_timer(self->ctx);
    } else if (left_in_terminal(self)) {
        watch_progress(self, TERMINAL_CHECK_MS);
    } else {
        end_output(self, self->enclosure_count ? WEIR_ETRUNCATED : 0);
    }
    count_held(self);
}

int descriptors_flush(weir_ctx *ctx)
{
    struct descriptors *self = weir_ctx_state(ctx);
    if (self->output)
        self->output->flushed = self->output->queued;
    if (!self->out.is_watched)
        descriptors_send(self);
    return 0;
}

int descriptors_shutdown(weir_ctx *ctx)
{
    struct descriptors *self = weir_ctx_state(ctx);
    if (self->sending == SENDING_OPEN)
        self->sending = SENDING_ENDING;
    return descriptors_flush(ctx);
}
