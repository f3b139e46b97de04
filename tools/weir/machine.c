/* machine.c: picks numbers out of the files of /proc and /sys. */
#include "machine.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Gives what follows `label` on the first line that has it, or NULL. It points into `line`. */
static char *find_line(const char *folder, const char *name, const char *label, char line[static PATH_MAX])
{
    if (snprintf(line, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX)
        return NULL;
    FILE *file = fopen(line, "re");
    if (!file)
        return NULL;
    char *found = NULL;
    while (!found && fgets(line, PATH_MAX, file))
        found = strstr(line, label);
    fclose(file);
    return found ? found + strlen(label) : NULL;
}

/* The word at `index` after `label`. */
static int64_t number_after(const char *folder, const char *name, const char *label, int index)
{
    char line[PATH_MAX], *rest, *end;
    char *text = find_line(folder, name, label, line);
    const char *word = text ? strtok_r(text, " \t\n", &rest) : NULL;
    while (word && index-- > 0)
        word = strtok_r(NULL, " \t\n", &rest);
    if (!word)
        return UNKNOWN;
    if (strcmp(word, "unlimited") == 0 || strcmp(word, "max") == 0)
        return INT64_MAX;
    int64_t value = strtoll(word, &end, 10);
    return *end || value < 0 ? UNKNOWN : value;
}

static int64_t number_in(const char *folder, const char *name, int index)
{
    return number_after(folder, name, "", index);
}

struct cgroup_version {
    const char *membership, *mount, *limit, *usage, *reclaimable;
};

/* Keeps the limit that leaves the least room, among the process's cgroup and those above it. */
static void read_cgroups(struct machine *machine, const char *root, const char *process_folder,
                         const struct cgroup_version *version)
{
    char line[PATH_MAX], folder[PATH_MAX];
    char *path = find_line(process_folder, "cgroup", version->membership, line);
    if (!path)
        return;
    path[strcspn(path, "\n")] = '\0';
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        if (snprintf(folder, sizeof folder, "%s/%s%s", root, version->mount, path) >= (int)sizeof folder)
            continue;
        int64_t limit = number_in(folder, version->limit, 0), used = number_in(folder, version->usage, 0);
        int64_t cached = number_after(folder, "memory.stat", version->reclaimable, 0);
        if (limit == UNKNOWN || used == UNKNOWN)
            continue;
        if (cached > 0 && cached <= used)
            used -= cached;
        if (limit - used < machine->cgroup_limit_bytes - machine->cgroup_used_bytes) {
            machine->cgroup_limit_bytes = limit;
            machine->cgroup_used_bytes = used;
        }
    }
}

struct machine machine_read(const char *root, const char *process)
{
    static const struct cgroup_version versions[] = {
        {":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
         "total_inactive_file "},
        {"0::", "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "},
    };
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%s/proc/%s", root, process);
    int64_t available_kib = number_after(root, "proc/meminfo", "MemAvailable:", 0);
    bool is_sound = available_kib != UNKNOWN && available_kib < INT64_MAX / 1024;
    struct machine machine = {
        .soft_descriptors = number_after(own, "limits", "Max open files", 0),
        .hard_descriptors = number_after(own, "limits", "Max open files", 1),
        .nr_open = number_in(root, "proc/sys/fs/nr_open", 0),
        .file_max = number_in(root, "proc/sys/fs/file-max", 0),
        .files_open = number_in(root, "proc/sys/fs/file-nr", 0),
        .epoll_watches = number_in(root, "proc/sys/fs/epoll/max_user_watches", 0),
        .first_port = number_in(root, "proc/sys/net/ipv4/ip_local_port_range", 0),
        .last_port = number_in(root, "proc/sys/net/ipv4/ip_local_port_range", 1),
        .backlog = number_in(root, "proc/sys/net/core/somaxconn", 0),
        .tcp_pressure_pages = number_in(root, "proc/sys/net/ipv4/tcp_mem", 1),
        .tcp_used_pages = number_after(root, "proc/net/sockstat", " mem ", 0),
        .conntrack_max = number_in(root, "proc/sys/net/netfilter/nf_conntrack_max", 0),
        .conntrack_count = number_in(root, "proc/sys/net/netfilter/nf_conntrack_count", 0),
        .available_bytes = is_sound ? available_kib * 1024 : UNKNOWN,
        .cgroup_limit_bytes = INT64_MAX,
    };
    for (size_t i = 0; i < sizeof versions / sizeof versions[0]; i++)
        read_cgroups(&machine, root, own, &versions[i]);
    return machine;
}
