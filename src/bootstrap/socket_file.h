/* socket_file.h: the file that binding a Unix socket has made, and its removal. */
#ifndef BOOTSTRAP_SOCKET_FILE_H
#define BOOTSTRAP_SOCKET_FILE_H

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/base/address.h>

struct socket_file {
    atomic_bool owned;
    dev_t device;
    ino_t inode;
};

static inline void socket_file_claim(struct socket_file *file, const weir_address *bound)
{
    struct stat found;
    if (bound->as.any.sa_family != AF_UNIX || lstat(bound->as.local.sun_path, &found) < 0)
        return;
    file->device = found.st_dev;
    file->inode = found.st_ino;
    file->owned = true;
}

/* Call it while the socket is open: until then no successor takes the file for stale, and no other file gets
 * its inode. The path may lead elsewhere by now, and then it is left alone. */
static inline void socket_file_remove(struct socket_file *file, const weir_address *bound)
{
    struct stat found;
    if (atomic_exchange(&file->owned, false) && lstat(bound->as.local.sun_path, &found) == 0 &&
        found.st_dev == file->device && found.st_ino == file->inode)
        unlink(bound->as.local.sun_path);
}

#endif
