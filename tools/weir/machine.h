/* machine.h: the kernel's limits on connections, and how much of each is in use. It only reads. */
#ifndef TOOLS_MACHINE_H
#define TOOLS_MACHINE_H

#include <stdint.h>

/* A figure that cannot be read, as in some sandboxes. "No limit" is INT64_MAX. */
enum { UNKNOWN = -1 };

struct machine {
    int64_t soft_descriptors, hard_descriptors, nr_open;
    int64_t file_max, files_open;
    int64_t epoll_watches;
    int64_t first_port, last_port;
    int64_t backlog;
    int64_t tcp_pressure_pages, tcp_used_pages;
    int64_t conntrack_max, conntrack_count;
    int64_t available_bytes, cgroup_limit_bytes, cgroup_used_bytes;
};

/* Reads /proc and /sys under `root`. `process` is a folder's name in /proc: "self" or an id. */
struct machine machine_read(const char *root, const char *process);

#endif
