/* notify.c: one datagram to the service manager's socket. */
#include "bootstrap/notify.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <weir/base/address.h>
#include <weir/base/log.h>

static int send_state(const char *path, const char *state)
{
    weir_address address;
    char text[sizeof "unix:" + sizeof address.as.local.sun_path + 1];
    if (*path != '/' && *path != '@')
        return -EAFNOSUPPORT;
    snprintf(text, sizeof text, "unix:%s", path);
    int err = weir_address_parse(text, &address, NULL);
    if (err)
        return err;
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -errno;
    err = sendto(fd, state, strlen(state), MSG_NOSIGNAL, &address.as.any, address.len) < 0 ? -errno : 0;
    close(fd);
    return err;
}

void notify_manager(const char *state)
{
    const char *path = getenv("NOTIFY_SOCKET");
    int err = path && *path ? send_state(path, state) : 0;
    if (err)
        weir_log(WEIR_LOG_WARNING, "send %s to NOTIFY_SOCKET %s: %s", state, path, weir_strerror(err));
}
