/* doctor.c: `weir doctor` holds each limit of the machine against a number of connections. */
#include "commands.h"
#include "common/flags.h"
#include "machine.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>
#include <weir/weir.h>

enum {
    SPARE_DESCRIPTORS = 64,  /* for loops, listeners and files */
    CONNECTION_BYTES = 5632, /* the kernel's socket, inode and poller entry, and an idle channel */
    GOOD_BACKLOG = 4096,
    WIDEST_PORT_RANGE = 65535 - 1024 + 1,
    MIB = 1 << 20,
};

enum verdict { FINE, ADVICE, OBSTACLE };

/* A piece of a file that lifts limits. */
struct remedy {
    const char *heading;
    char lines[1024];
};

struct exam {
    struct machine machine;
    int64_t connections;
    bool outgoing;
    int obstacles;
    struct remedy limits, systemd, sysctl;
};

static WEIR_PRINTF(2, 3) void prescribe(struct remedy *remedy, const char *format, ...)
{
    size_t len = strlen(remedy->lines);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remedy->lines + len, sizeof remedy->lines - len, format, arguments);
    va_end(arguments);
}

/* Prints a line of the table. Returns whether it calls for a remedy. */
static WEIR_PRINTF(4, 5) bool report(struct exam *exam, enum verdict verdict, const char *name,
                                     const char *format, ...)
{
    static const char *const words[] = {"ok", "note", "TOO LOW"};
    printf("%-8s %-14s ", words[verdict], name);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    exam->obstacles += verdict == OBSTACLE;
    return verdict != FINE;
}

static bool is_known(const char *name, int64_t figure)
{
    if (figure == UNKNOWN)
        printf("%-8s %-14s cannot be read here\n", "unknown", name);
    return figure != UNKNOWN;
}

static bool compare(struct exam *exam, const char *name, int64_t has, int64_t needs, enum verdict if_short,
                    const char *what)
{
    if (!is_known(name, has))
        return false;
    if (has == INT64_MAX)
        return report(exam, FINE, name, "no limit on %s", what);
    return report(exam, has >= needs ? FINE : if_short, name, "%" PRId64 ", for %" PRId64 " %s", has, needs,
                  what);
}

/* What to ask for: a quarter more than is needed, rounded up. */
static int64_t generous(int64_t needed)
{
    return roundup(needed + needed / 4, 1024);
}

static int64_t plus(int64_t needed, int64_t in_use)
{
    return needed + MIN(MAX(in_use, 0), INT32_MAX);
}

static void check_descriptors(struct exam *exam)
{
    const struct machine *machine = &exam->machine;
    int64_t needed = exam->connections + SPARE_DESCRIPTORS, wanted = generous(needed);
    /* A limit above nr_open is refused, and would keep the service from starting. */
    if (machine->nr_open >= needed)
        wanted = MIN(wanted, machine->nr_open);
    bool hard = compare(exam, "nofile (hard)", machine->hard_descriptors, needed, OBSTACLE,
                        "descriptors in one process");
    bool soft = compare(exam, "nofile (soft)", machine->soft_descriptors, needed, ADVICE,
                        "descriptors, unless the program raises it to the hard limit");
    if (hard || soft) {
        if (!hard)
            wanted = MIN(wanted, machine->hard_descriptors);
        prescribe(&exam->limits, "* soft nofile %" PRId64 "\n", wanted);
        if (hard)
            prescribe(&exam->limits, "* hard nofile %" PRId64 "\n", wanted);
        prescribe(&exam->systemd, "LimitNOFILE=%" PRId64 "\n", wanted);
    }
    if (compare(exam, "nr_open", machine->nr_open, needed, OBSTACLE, "descriptors: the ceiling of nofile"))
        prescribe(&exam->sysctl, "fs.nr_open = %" PRId64 "\n", wanted);
    needed = plus(needed, machine->files_open);
    if (compare(exam, "file-max", machine->file_max, needed, OBSTACLE, "open files on the machine"))
        prescribe(&exam->sysctl, "fs.file-max = %" PRId64 "\n", generous(needed));
}

static void check_pollers(struct exam *exam)
{
    weir_error error;
    bool has_uring = weir_io_probe(WEIR_IO_URING, &error) == 0;
    if (has_uring)
        report(exam, FINE, "io_uring", "usable");
    else
        report(exam, ADVICE, "io_uring", "weir will use epoll: %s", error.message);
    if (compare(exam, "epoll watches", exam->machine.epoll_watches, exam->connections,
                has_uring ? ADVICE : OBSTACLE, "sockets of one user, on epoll"))
        prescribe(&exam->sysctl, "fs.epoll.max_user_watches = %" PRId64 "\n", generous(exam->connections));
}

static void check_ports(struct exam *exam)
{
    const struct machine *machine = &exam->machine;
    if (!is_known("port range", MIN(machine->first_port, machine->last_port)))
        return;
    int64_t ports = MAX(MIN(machine->last_port, 65535) - machine->first_port + 1, 1);
    if (ports >= exam->connections) {
        compare(exam, "port range", ports, exam->connections, FINE, "outgoing connections to one address");
        return;
    }
    report(exam, exam->outgoing ? OBSTACLE : ADVICE, "port range",
           "%" PRId64 "; a client or proxy needs %" PRId64 " pairs of source address and destination port",
           ports, howmany(exam->connections, ports));
    if (ports < WIDEST_PORT_RANGE)
        prescribe(&exam->sysctl,
                  "# This range is only for clients and proxies. Keep servers' ports out of it "
                  "with ip_local_reserved_ports.\nnet.ipv4.ip_local_port_range = 1024 65535\n");
}

static void check_backlog(struct exam *exam)
{
    if (compare(exam, "backlog", exam->machine.backlog, MIN(exam->connections, GOOD_BACKLOG), ADVICE,
                "connections that arrive at once"))
        prescribe(&exam->sysctl, "net.core.somaxconn = %d\n", GOOD_BACKLOG);
}

static void check_tcp_memory(struct exam *exam)
{
    const struct machine *machine = &exam->machine;
    int64_t pages = plus(exam->connections, machine->tcp_used_pages);
    if (!compare(exam, "TCP memory", machine->tcp_pressure_pages, pages, ADVICE,
                 "pages, if every connection has data in flight; idle ones take none"))
        return;
    /* The last figure is what keeps slow peers from taking all memory, so it must fit in what is left. */
    int64_t spare_pages = (machine->available_bytes - exam->connections * CONNECTION_BYTES) / getpagesize();
    int64_t wanted = MIN(generous(pages), spare_pages / 3 * 2);
    if (wanted > machine->tcp_pressure_pages)
        prescribe(&exam->sysctl, "net.ipv4.tcp_mem = %" PRId64 " %" PRId64 " %" PRId64 "\n", wanted / 4 * 3,
                  wanted, wanted / 2 * 3);
}

/* The kernel tracks connections only once a firewall rule asks for it, and then the table is not empty. */
static void check_conntrack(struct exam *exam)
{
    const struct machine *machine = &exam->machine;
    int64_t needed = plus(exam->connections, machine->conntrack_count);
    if (machine->conntrack_count <= 0)
        report(exam, FINE, "conntrack", "not tracking connections");
    else if (compare(exam, "conntrack", machine->conntrack_max ? machine->conntrack_max : INT64_MAX, needed,
                     OBSTACLE, "tracked connections"))
        prescribe(&exam->sysctl, "net.netfilter.nf_conntrack_max = %" PRId64 "\n", generous(needed));
}

static void check_memory(struct exam *exam)
{
    const struct machine *machine = &exam->machine;
    int64_t needed_mib = howmany(exam->connections * CONNECTION_BYTES, MIB);
    if (is_known("memory", machine->available_bytes)) {
        int64_t free_mib = machine->available_bytes / MIB;
        report(exam, free_mib >= needed_mib ? FINE : OBSTACLE, "memory",
               "%" PRId64 " MiB free, for about %" PRId64 " MiB, nearly all of it the kernel's", free_mib,
               needed_mib);
    }
    int64_t room_mib = MAX(machine->cgroup_limit_bytes - machine->cgroup_used_bytes, 0) / MIB;
    if (room_mib >= needed_mib)
        return;
    report(exam, OBSTACLE, "cgroup memory", "%" PRId64 " MiB left, for about %" PRId64 " MiB", room_mib,
           needed_mib);
    prescribe(&exam->systemd, "MemoryMax=%" PRId64 "M\n",
              generous(needed_mib + machine->cgroup_used_bytes / MIB));
}

static void show_remedy(const struct remedy *remedy)
{
    if (remedy->lines[0])
        printf("\n%s\n%s", remedy->heading, remedy->lines);
}

int doctor_main(int argc, char **argv)
{
    struct exam exam = {
        .limits.heading = "# In /etc/security/limits.conf, then log in again ('*' leaves root out):",
        .systemd.heading = "# In the unit of a systemd service:\n[Service]",
        .sysctl.heading = "# In /etc/sysctl.d/90-weir.conf, then run 'sysctl --system':",
    };
    size_t connections = 1000000, pid = 0;
    const char *root = "/";
    const struct flag flags[] = {
        {"connections", "N", "Connections that one process is to hold (1000000)", .number = &connections,
         .least = 1, .most = 800000000},
        {"outgoing", .help = "The process opens them, all to one address", .on = &exam.outgoing},
        {"pid", "N", "Use the limits of that process, and not this shell's", .number = &pid, .least = 1},
        {"root", "DIR", "Read proc/ and sys/ under DIR (/)", .text = &root},
        {0},
    };
    flags_parse(argc, argv,
                &(struct command){"Says which limits of this machine stand in the way of N connections, and "
                                  "how to lift them.\nIt changes nothing. It exits with 1 if any does.",
                                  .flags = flags});
    char process[24] = "self";
    if (pid)
        snprintf(process, sizeof process, "%zu", pid);
    exam.connections = (int64_t)connections;
    exam.machine = machine_read(root, process);
    if (exam.machine.hard_descriptors == UNKNOWN)
        flags_reject("cannot read proc/%s/limits under %s", process, root);

    check_descriptors(&exam);
    check_pollers(&exam);
    check_ports(&exam);
    check_backlog(&exam);
    check_tcp_memory(&exam);
    check_conntrack(&exam);
    check_memory(&exam);
    if (exam.obstacles)
        printf("\n%d %s in the way of %zu connections.\n", exam.obstacles,
               exam.obstacles == 1 ? "limit stands" : "limits stand", connections);
    else
        printf("\nNothing stands in the way of %zu connections.\n", connections);
    show_remedy(&exam.limits);
    show_remedy(&exam.systemd);
    show_remedy(&exam.sysctl);
    return exam.obstacles > 0;
}
