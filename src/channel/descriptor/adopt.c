/* adopt.c: checks a user's descriptors. A socket becomes an ordinary stream, and the rest get a carrier. */
#include "channel/descriptor/descriptor.h"
#include "channel/stream.h"

#include <fcntl.h>
#include <unistd.h>
#include <weir/channel/descriptor.h>

/* Returns a connected stream socket's family, AF_UNSPEC for what is no socket, or an error. */
static int check_descriptor(int fd, int wrong_mode)
{
    if (fd == -1)
        return AF_UNSPEC;
    int flags = fcntl(fd, F_GETFL), type;
    if (flags < 0 || (flags & O_PATH) || (flags & O_ACCMODE) == wrong_mode)
        return -EBADF;
    if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) < 0)
        return errno == ENOTSOCK ? AF_UNSPEC : -errno;
    if (type != SOCK_STREAM)
        return -EPROTOTYPE;
    struct sockaddr_storage peer = {0};
    return getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) < 0 ? -errno : peer.ss_family;
}

static int copy_descriptor(int fd, int *copy)
{
    *copy = -1;
    if (fd == -1)
        return 0;
    if (fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK) < 0)
        return -errno;
    int result = descriptor_duplicate(fd);
    *copy = MAX(result, -1);
    return MIN(result, 0);
}

int descriptors_adopt(weir_loop *loop, int input_fd, int output_fd, struct channel_settings *settings,
                      weir_channel **channel)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (!descriptors_are_real(loop))
        return WEIR_ENOTSUP;
    if (input_fd == -1 && output_fd == -1)
        return -EBADF;
    int family = check_descriptor(input_fd, O_WRONLY), output_family = check_descriptor(output_fd, O_RDONLY);
    if (family < 0 || output_family < 0)
        return family < 0 ? family : output_family;
    int input_copy, output_copy, err = copy_descriptor(input_fd, &input_copy);
    if (err)
        return err;
    if (family != AF_UNSPEC && input_fd == output_fd)
        return stream_open(loop, input_copy, family, settings, channel);
    err = copy_descriptor(output_fd, &output_copy);
    if (err && input_copy >= 0)
        close(input_copy);
    return err ? err : descriptors_open(loop, input_copy, output_copy, settings, channel);
}

int weir_channel_adopt(weir_loop *loop, int input_fd, int output_fd, const weir_adopt_options *given,
                       weir_channel **channel, weir_error *error)
{
    weir_adopt_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_ADOPT");
    struct channel_settings *settings;
    int err = channel_settings_new(options.channel, false, &settings, error);
    if (err)
        return err;
    weir_channel *made = NULL;
    err = descriptors_adopt(loop, input_fd, output_fd, settings, &made);
    channel_settings_release(settings);
    if (err)
        return weir_error_set(error, err, "make a channel that reads descriptor %d and writes %d", input_fd,
                              output_fd);
    err = channel_build(made, options.setup, options.handler, options.arg, error);
    if (!err && channel)
        *channel = made;
    return err;
}
