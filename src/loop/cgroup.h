/* cgroup.h: how much processor time a container allows. */
#ifndef LOOP_CGROUP_H
#define LOOP_CGROUP_H

#include <stddef.h>

/* The tightest quota of the process's cgroup and its ancestors, in cores and rounded up, or SIZE_MAX.
 * `membership` is the path of /proc/self/cgroup, and `mount` that of /sys/fs/cgroup. */
size_t cgroup_core_quota(const char *membership, const char *mount);

#endif
