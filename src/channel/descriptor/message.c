/* message.c: a descriptor as a message. A kept one is a duplicate, so whoever drops it leaks nothing. */
#include "channel/descriptor/descriptor.h"

#include <fcntl.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/channel/descriptor.h>

int descriptor_duplicate(int fd)
{
    /* In a daemon that has closed its standard streams, a stray printf must not land in a channel. */
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return copy < 0 ? -errno : copy;
}

static int keep(const void *value, void **kept)
{
    int *copy = weir_malloc(sizeof *copy);
    int fd = copy ? descriptor_duplicate(*(const int *)value) : WEIR_ENOMEM;
    if (fd < 0) {
        weir_free(copy);
        return fd;
    }
    *copy = fd;
    *kept = copy;
    return 0;
}

static void release(void *kept)
{
    close(*(int *)kept);
    weir_free(kept);
}

static size_t size(const void *value)
{
    (void)value;
    return DESCRIPTOR_WEIGHT;
}

const weir_msg_type weir_descriptor_type =
    WEIR_MSG_TYPE(.name = "descriptor", .keep = keep, .release = release, .size = size);
