/* load.c: a load generator for echo servers on 127.0.0.1. It checks every byte, and prints a line of JSON.
 *
 * By default the loop is closed: each connection sends again as soon as it has its reply. With --rate it is
 * open: requests fall due at fixed times, and latency counts from then, so that a stall cannot hide. */
#include "meter.h"
#include "must.h"

#include <arpa/inet.h>
#include <errno.h>
#include <getopt.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

static const char usage_text[] =
    "takes --port N and\n"
    "  --mode M         echo; framed; churn, a connection for each exchange; idle, one exchange each; or "
    "udp\n"
    "  --connections N  64\n"
    "  --size BYTES     of a message, 64\n"
    "  --depth N        messages to a write, 1\n"
    "  --rate N         writes a second; by default, as many as the server answers\n"
    "  --warm-up S      seconds before measuring, 0.2\n"
    "  --seconds S      of measuring, 1\n"
    "  --server-pid N   the process whose CPU time and memory to report\n"
    "  --spin           never sleep, so that the server does not pay for waking this process";

enum { VARIANTS = 1021, FEW_VARIANTS = 7 };
enum { SOURCE_ADDRESSES = 200, EVENTS = 256, OPENING_AT_ONCE = 64, STALL_SECONDS = 20 };
enum mode { ECHO, FRAMED, CHURN, IDLE, UDP, MODES };

static struct {
    enum mode mode;
    int port, connections, size, depth, server;
    double rate, warm_up_seconds, seconds;
    bool spin;
} settings = {.connections = 64, .size = 64, .depth = 1, .warm_up_seconds = 0.2, .seconds = 1};

struct connection {
    int fd;
    bool awaits_room;
    const char *request;
    size_t sent, received;
    int64_t due_ns;
    struct connection *next_resting;
};

static int epoll, in_flight;
static bool closed_loop;
static struct connection *connections, *resting;
static struct latencies latencies;

/* Each request starts at a random place in this text, so a stale or misrouted reply is caught. */
static char *text;
static size_t stride, variants, request_size;

static void watch(struct connection *connection, int operation, bool for_room)
{
    struct epoll_event event = {.events = EPOLLIN | (for_room ? EPOLLOUT : 0), .data.ptr = connection};
    MUST(epoll_ctl(epoll, operation, connection->fd, &event) == 0);
    connection->awaits_room = for_room;
}

static struct sockaddr_in loopback(long host, int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK + (uint32_t)host)};
}

static void dial(struct connection *connection)
{
    /* Many source addresses keep the kernel's search for a free port short. */
    struct sockaddr_in from = loopback(random() % SOURCE_ADDRESSES, 0), to = loopback(0, settings.port);
    int on = 1, fd = socket(AF_INET, (settings.mode == UDP ? SOCK_DGRAM : SOCK_STREAM) | SOCK_NONBLOCK, 0);
    MUST(fd >= 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on);
    MUST(bind(fd, (struct sockaddr *)&from, sizeof from) == 0);
    MUST(connect(fd, (struct sockaddr *)&to, sizeof to) == 0 || errno == EINPROGRESS);
    connection->fd = fd;
    watch(connection, EPOLL_CTL_ADD, false);
}

static void send_more(struct connection *connection)
{
    size_t left = request_size - connection->sent;
    ssize_t count = send(connection->fd, connection->request + connection->sent, left, MSG_NOSIGNAL);
    MUST(count >= 0 || errno == EAGAIN);
    if (count > 0)
        connection->sent += (size_t)count;
    if (connection->awaits_room != (connection->sent < request_size))
        watch(connection, EPOLL_CTL_MOD, !connection->awaits_room);
}

static void begin_exchange(struct connection *connection, int64_t due_ns)
{
    if (connection->fd < 0)
        dial(connection);
    connection->due_ns = due_ns;
    connection->request = text + (size_t)random() % variants * stride;
    connection->sent = connection->received = 0;
    in_flight++;
    send_more(connection);
}

static void end_exchange(struct connection *connection)
{
    int64_t now_ns = meter_now_ns();
    meter_record(&latencies, (uint64_t)(now_ns - connection->due_ns));
    in_flight--;
    if (settings.mode == CHURN) {
        close(connection->fd);
        connection->fd = -1;
    }
    if (closed_loop) {
        begin_exchange(connection, now_ns);
    } else {
        connection->next_resting = resting;
        resting = connection;
    }
}

static void wake_one(int64_t due_ns)
{
    struct connection *connection = resting;
    resting = connection->next_resting;
    begin_exchange(connection, due_ns);
}

static void receive_more(struct connection *connection)
{
    static char reply[65536];
    ssize_t count = recv(connection->fd, reply, sizeof reply, 0);
    if (count < 0 && errno == EAGAIN)
        return;
    if (count <= 0)
        errx(1, "lost a connection: %s", count ? strerror(errno) : "the server closed it");
    if ((size_t)count > connection->sent - connection->received)
        errx(1, "more bytes came back than were sent");
    if (memcmp(reply, connection->request + connection->received, (size_t)count) != 0)
        errx(1, "a reply has wrong bytes");
    connection->received += (size_t)count;
    if (connection->received == request_size)
        end_exchange(connection);
}

static void handle_events(int wait_ms)
{
    struct epoll_event events[EVENTS];
    int count = epoll_wait(epoll, events, EVENTS, wait_ms);
    for (int i = 0; i < count; i++) {
        if (events[i].events & EPOLLOUT)
            send_more(events[i].data.ptr);
        if (events[i].events & ~EPOLLOUT)
            receive_more(events[i].data.ptr);
    }
}

static int64_t in_seconds(double seconds)
{
    return meter_now_ns() + (int64_t)(seconds * 1e9);
}

static void drain_to(int level, int wait_ms)
{
    closed_loop = false;
    for (int64_t deadline = in_seconds(STALL_SECONDS); in_flight > level; handle_events(wait_ms))
        if (meter_now_ns() > deadline)
            errx(1, "%d replies never came", in_flight);
}

static void run_closed_loop(double seconds)
{
    closed_loop = true;
    while (resting)
        wake_one(meter_now_ns());
    for (int64_t end = in_seconds(seconds); meter_now_ns() < end;)
        handle_events(settings.spin ? 0 : 100);
    /* The server may have paused throughout, as a JVM does while it compiles. */
    if (!latencies.count)
        drain_to(0, 100);
}

/* A request that finds every connection busy waits for one, and that wait is part of its latency. */
static void run_open_loop(double seconds)
{
    int64_t start = meter_now_ns();
    for (long sent = 0; (double)sent < seconds * settings.rate; sent++) {
        int64_t due_ns = start + (int64_t)((double)sent * 1e9 / settings.rate);
        do
            handle_events(0);
        while (meter_now_ns() < due_ns);
        drain_to(settings.connections - 1, 0);
        wake_one(due_ns);
    }
    drain_to(0, 0);
}

static void open_connections(void)
{
    MUST(connections = calloc((size_t)settings.connections, sizeof *connections));
    for (int i = 0; i < settings.connections; i++) {
        connections[i].fd = -1;
        begin_exchange(&connections[i], meter_now_ns());
        if (in_flight >= OPENING_AT_ONCE)
            drain_to(OPENING_AT_ONCE / 2, 100);
    }
    drain_to(0, 100);
}

static void make_text(void)
{
    size_t message_size = (size_t)settings.size + (settings.mode == FRAMED ? 4 : 0);
    stride = settings.mode == FRAMED ? message_size : 1;
    request_size = (size_t)settings.depth * message_size;
    variants = stride < 65536 ? VARIANTS : FEW_VARIANTS; /* or large frames would take gigabytes */
    size_t size = variants * stride + request_size;
    MUST(text = malloc(size));
    for (size_t i = 0; i < size; i++)
        text[i] = (char)random();
    uint32_t header = htonl((uint32_t)settings.size);
    for (size_t i = 0; settings.mode == FRAMED && i < size; i += stride)
        memcpy(text + i, &header, sizeof header);
}

static void measure_memory(void)
{
    double before = meter_resident_bytes(settings.server);
    open_connections();
    for (int64_t end = in_seconds(settings.seconds); meter_now_ns() < end;)
        handle_events(100);
    double growth = meter_resident_bytes(settings.server) - before;
    printf("{\"bytes_per_connection\": %.0f}\n", growth / settings.connections);
}

static void measure_speed(void)
{
    void (*run)(double) = settings.rate > 0 ? run_open_loop : run_closed_loop;
    open_connections();
    run(settings.warm_up_seconds);
    latencies = (struct latencies){0};
    struct usage before = meter_usage(settings.server);
    run(settings.seconds);
    struct usage after = meter_usage(settings.server);

    double messages = (double)latencies.count * settings.depth;
    double wall_ns = after.wall_ns - before.wall_ns, cpu_ns = after.cpu_ns - before.cpu_ns;
    double user_ticks = after.user_ticks - before.user_ticks;
    double ticks = user_ticks + after.system_ticks - before.system_ticks;
    printf("{\"messages\": %.0f, \"rate\": %.0f, \"cpu_ns\": %.1f, \"user_share\": %.3f, \"busy\": %.3f, "
           "\"p50_us\": %.1f, \"p99_us\": %.1f, \"p999_us\": %.1f}\n",
           messages, messages * 1e9 / wall_ns, cpu_ns / messages, ticks > 0 ? user_ticks / ticks : 0,
           cpu_ns / wall_ns, meter_percentile_us(&latencies, 0.5), meter_percentile_us(&latencies, 0.99),
           meter_percentile_us(&latencies, 0.999));
    drain_to(0, 100);
}

static enum mode mode_argument(void)
{
    static const char *const names[MODES] = {"echo", "framed", "churn", "idle", "udp"};
    for (enum mode mode = ECHO; mode < MODES; mode++)
        if (strcmp(optarg, names[mode]) == 0)
            return mode;
    errx(2, "%s", usage_text);
}

static double number_argument(double least)
{
    char *end;
    double number = strtod(optarg, &end);
    if (end == optarg || *end || !(number >= least && number <= INT32_MAX))
        errx(2, "\"%s\" is not a number from %g to %d", optarg, least, INT32_MAX);
    return number;
}

static void read_flags(int argc, char **argv)
{
    static const struct option flags[] = {
        {"port", required_argument, NULL, 'p'},
        {"mode", required_argument, NULL, 'm'},
        {"connections", required_argument, NULL, 'c'},
        {"size", required_argument, NULL, 'b'},
        {"depth", required_argument, NULL, 'd'},
        {"rate", required_argument, NULL, 'r'},
        {"warm-up", required_argument, NULL, 'w'},
        {"seconds", required_argument, NULL, 's'},
        {"server-pid", required_argument, NULL, 'i'},
        {"spin", no_argument, NULL, 'n'},
        {0},
    };
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        switch (flag) {
        case 'p':
            settings.port = (int)number_argument(1);
            break;
        case 'm':
            settings.mode = mode_argument();
            break;
        case 'c':
            settings.connections = (int)number_argument(1);
            break;
        case 'b':
            settings.size = (int)number_argument(1);
            break;
        case 'd':
            settings.depth = (int)number_argument(1);
            break;
        case 'r':
            settings.rate = number_argument(1);
            break;
        case 'w':
            settings.warm_up_seconds = number_argument(0);
            break;
        case 's':
            settings.seconds = number_argument(0.001);
            break;
        case 'i':
            settings.server = (int)number_argument(1);
            break;
        case 'n':
            settings.spin = true;
            break;
        default:
            errx(2, "%s", usage_text);
        }
    }
    if (!settings.port || optind < argc)
        errx(2, "%s", usage_text);
}

int main(int argc, char **argv)
{
    read_flags(argc, argv);
    make_text();
    MUST((epoll = epoll_create1(0)) >= 0);
    if (settings.mode == IDLE)
        measure_memory();
    else
        measure_speed();
    return 0;
}
