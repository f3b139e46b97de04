/* descriptor.h: descriptors as channels, and as messages. See docs/descriptors.md. */
#ifndef WEIR_CHANNEL_DESCRIPTOR_H
#define WEIR_CHANNEL_DESCRIPTOR_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_adopt_options {
    size_t struct_size;
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    void *arg WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
} weir_adopt_options;
WEIR_ENDS_WITH(weir_adopt_options, channel);
#define WEIR_ADOPT(...) WEIR_OPTIONS(weir_adopt_options, __VA_ARGS__)

/**
 * Makes an active channel that reads `input_fd` and writes `output_fd`. Each is a connected stream socket, a
 * pipe, a terminal, a serial port or a file. They may be the same, and one may be -1.
 *
 * Ownership: the descriptors are duplicated, so close yours, or the peer will never see the end. They are
 *            made non-blocking, which every duplicate shares. `*channel`, unless `channel` is NULL, is
 *            borrowed: retain it to use it later.
 * Thread:    the loop's.
 * Returns:   0; -EBADF, also for one that is not open in its direction; -ENOTCONN or -EPROTOTYPE for any
 *            other socket; WEIR_ECLOSED if a drain has reached WEIR_DRAIN_CLOSING; WEIR_ENOTSUP on a
 *            simulated loop; -EMFILE, WEIR_EINVAL, WEIR_ENOMEM, WEIR_ETHREAD, or the error of `setup` or
 *            `handler`.
 */
int weir_channel_adopt(weir_loop *loop, int input_fd, int output_fd, const weir_adopt_options *options,
                       weir_channel **channel, weir_error *error);

/**
 * A descriptor, as an `int`, that crosses a Unix socket whose channel has `passes_descriptors`. One that is
 * written travels with the next byte that is, and is read some time before that byte.
 *
 * Ownership: it is borrowed, like any message. A write duplicates it, as does weir_msg_keep, and one that was
 *            read is closed once the hook returns.
 *
 * Errors:    a write returns WEIR_ETOOLONG for more than 253 in a row, -EBADF or -EMFILE.
 */
extern const weir_msg_type weir_descriptor_type;

WEIR_STATIC inline weir_msg weir_msg_of_descriptor(const int *fd)
{
    return weir_msg_of(&weir_descriptor_type, fd);
}

/** The message's descriptor, or -1 if it is of another type. Thread: any. */
WEIR_STATIC inline int weir_msg_descriptor(weir_msg msg)
{
    const int *fd = (const int *)weir_msg_as(msg, &weir_descriptor_type);
    return fd ? *fd : -1;
}

WEIR_END_DECLS
#endif
