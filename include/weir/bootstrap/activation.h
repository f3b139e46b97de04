/* activation.h: finds the sockets that systemd, or any parent that follows its convention, has passed on. */
#ifndef WEIR_BOOTSTRAP_ACTIVATION_H
#define WEIR_BOOTSTRAP_ACTIVATION_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

/**
 * Reads LISTEN_PID, LISTEN_FDS and LISTEN_FDNAMES, and gives the passed socket at `index`, counting from 0
 * among those called `name` (a socket unit's FileDescriptorName), or among all if that is NULL. It is fit for
 * the `inherited_fd` of a server or a UDP channel.
 *
 * Ownership: the process's own. It is marked close-on-exec.
 * Thread:    any, while no other changes the environment.
 * Returns:   0, WEIR_ENOENT if this process was passed no such socket, WEIR_EINVAL if a variable is
 *            malformed, or -EBADF if the descriptor is not open.
 */
int weir_activation_fd(const char *name, size_t index, int *fd, weir_error *error);

WEIR_END_DECLS
#endif
