/* descriptor.h: the carrier of a channel on descriptors that the transport cannot serve: pipes, terminals,
 * files, and Unix sockets that pass descriptors. It watches them, and makes the system calls itself. */
#ifndef CHANNEL_DESCRIPTOR_DESCRIPTOR_H
#define CHANNEL_DESCRIPTOR_DESCRIPTOR_H

#include "channel/channel.h"

#include <weir/loop/watcher.h>

enum {
    MAX_DESCRIPTORS_PER_SEND = 253, /* the kernel's SCM_MAX_FD */
    /* What a waiting descriptor counts for, so that the water marks bound their number. */
    DESCRIPTOR_WEIGHT = 1024
};

/* One direction. Each has a descriptor of its own, since a descriptor can have only one watcher. */
struct side {
    int fd; /* -1 if there is none, or none any more */
    bool is_socket, is_terminal, is_watched;
    weir_watcher *watcher;
    weir_timer *next_turn; /* in its place, for a file, which is always ready and which epoll refuses */
};

/* OPEN -> ENDING -> ENDED. Only OPEN takes writes, and ENDING still sends what it took. */
enum sending_state { SENDING_OPEN, SENDING_ENDING, SENDING_ENDED };

struct descriptors {
    weir_ctx *ctx;
    struct side in, out;
    bool passes_descriptors;
    enum sending_state sending;
    struct output *output;  /* NULL while nothing is queued */
    uint64_t sent;          /* the position of its front in the stream */
    struct list enclosures; /* descriptors that wait for their byte */
    size_t enclosure_count, enclosures_in_a_row;
    struct progress progress; /* of output that has to wait */
};

union descriptor_control {
    struct cmsghdr header;
    char room[CMSG_SPACE(MAX_DESCRIPTORS_PER_SEND * sizeof(int))];
};

static inline bool descriptors_are_real(const weir_loop *loop)
{
    return weir_loop_io(loop) != WEIR_IO_SIM && weir_loop_io(loop) != WEIR_IO_EMBEDDED;
}

/* carrier.c. These two are as stream_open, and take non-blocking descriptors, of which one may be -1. */
int descriptors_open(weir_loop *loop, int input_fd, int output_fd, struct channel_settings *settings,
                     weir_channel **channel);
int descriptors_open_unix(weir_loop *loop, int fd, struct channel_settings *settings, weir_channel **channel);
void descriptors_watch(struct descriptors *self, struct side *side, bool wanted); /* may fail the channel */
void descriptors_close_side(struct side *side);
int descriptors_close_if_ended(weir_ctx *ctx); /* a hook for weir_carrier_defer */

/* adopt.c. The same for descriptors that are only lent, which it checks first. */
int descriptors_adopt(weir_loop *loop, int input_fd, int output_fd, struct channel_settings *settings,
                      weir_channel **channel);

/* receive.c */
void descriptors_receive(struct descriptors *self);

/* send.c */
int descriptors_write(weir_ctx *ctx, weir_msg msg);
int descriptors_flush(weir_ctx *ctx);
int descriptors_shutdown(weir_ctx *ctx);
void descriptors_send(struct descriptors *self);
void descriptors_drop_output(struct descriptors *self);

/* message.c. Returns a descriptor that `exec` closes, or an error. */
int descriptor_duplicate(int fd);

#endif
