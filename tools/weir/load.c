/* load.c: `weir load` reads its flags, takes the generator through a run, and reports. */
#include "commands.h"
#include "common/flags.h"
#include "generator.h"

#include <err.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PROGRESS_MS = 200, SPARE_DESCRIPTORS = 8, DESCRIPTORS_PER_LOOP = 4, NS_PER_MS = 1000000 };

struct run {
    struct plan plan;
    uint64_t duration_ms;
    size_t threads;
    weir_io io;
    bool json, shows_progress;
    char local_address[128], host_name[256];
    struct generator *generator;
    double connect_seconds, seconds;
    size_t connected;
    struct histogram latencies_ns;
};

static uint64_t parse_seconds(const char *flag, const char *text, double least)
{
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")] || !(seconds >= least && seconds <= 1e9))
        flags_reject("--%s takes a number of seconds, %g or more, not '%s'", flag, least, text);
    return (uint64_t)(seconds * 1000 + 0.5);
}

/* Reads an address whose port may be a range. */
static void parse_target(const char *text, struct run *run)
{
    struct plan *plan = &run->plan;
    weir_endpoint endpoint;
    weir_error error;
    if (snprintf(plan->host, sizeof plan->host, "%s", text) >= (int)sizeof plan->host)
        flags_reject("--to is longer than any address");
    if (weir_endpoint_parse(text, &endpoint, NULL) == 0 && endpoint.address.as.any.sa_family == AF_UNIX)
        return;
    char *colon = strrchr(plan->host, ':'), *dash = colon ? strchr(colon, '-') : NULL, *end = NULL;
    if (dash)
        *dash = '\0';
    if (weir_endpoint_parse(plan->host, &endpoint, &error))
        flags_reject("--to: %s", error.message);
    long last = dash ? strtol(dash + 1, &end, 10) : endpoint.port;
    if (!colon || (end && end[strspn(end, " \t\r\n")]) || !endpoint.port || last < endpoint.port ||
        last > 65535)
        flags_reject("--to needs a port from 1 to 65535, or a range such as 8000-8100, not '%s'", text);
    *colon = '\0';
    snprintf(run->host_name, sizeof run->host_name, "%s", endpoint.host);
    plan->first_port = endpoint.port;
    plan->ports = (unsigned)(last - endpoint.port + 1);
}

static void parse_source(const char *host, struct run *run)
{
    weir_address address;
    bool is_bare_ipv6 = strchr(host, ':') && !strchr(host, '[');
    snprintf(run->local_address, sizeof run->local_address, is_bare_ipv6 ? "[%s]:0" : "%s:0", host);
    if (weir_address_parse(run->local_address, &address, NULL))
        flags_reject("--from takes an IP address without a port, not '%s'", host);
    run->plan.local_address = run->local_address;
}

static void settle_encryption(struct run *run)
{
    struct encryption *encryption = &run->plan.encryption;
    if (!encryption->is_wanted && (encryption->ca_file || encryption->name))
        flags_reject("--cacert and --name need --tls");
    if (!encryption->name)
        encryption->name = run->host_name[0] ? run->host_name : "localhost";
    encryption->timeout_ms = run->plan.timeout_ms;
    encryption_load(encryption);
}

static void parse_flags(int argc, char **argv, struct run *run)
{
    struct plan *plan = &run->plan;
    const char *to = NULL, *from = NULL, *seconds = "10", *timeout = "10", *io = NULL;
    plan->connections = plan->message_bytes = 64;
    run->threads = 1;
    run->shows_progress = isatty(STDERR_FILENO);
    const struct flag flags[] = {
        {"to", "HOST:PORT", "The server. PORT may be a range, such as 8000-8100; or unix:PATH", .text = &to},
        {"connections", "N", "Connections to open (64)", .number = &plan->connections, .least = 1,
         .most = 100000000},
        {"seconds", "S", "How long to send, or to hold, once all are open (10)", .text = &seconds},
        {"size", "BYTES", "Of each message (64)", .number = &plan->message_bytes, .least = 1,
         .most = 1 << 30},
        {"idle", .help = "Hold the connections after one exchange each", .on = &plan->idle},
        {"from", "IP", "Source address", .text = &from},
        {"tls", .help = "Speak TLS: compact, with X25519, and without resumption",
         .on = &plan->encryption.is_wanted},
        {"cacert", "FILE", "Trust these authorities, and not the system's",
         .text = &plan->encryption.ca_file},
        {"name", "HOST", "What the certificate must cover (the address's host)",
         .text = &plan->encryption.name},
        {"timeout", "S", "The longest wait for a connection or a reply (10)", .text = &timeout},
        {"threads", "N", "Loops (1)", .number = &run->threads, .least = 1, .most = 4096},
        {"io", "MODEL", "auto, epoll, epoll-lt, io_uring or poll", .text = &io},
        {"json", .help = "Print the figures as one line of JSON", .on = &run->json},
        {"progress", .help = "Show progress even if stderr is not a terminal", .on = &run->shows_progress},
        {0},
    };
    flags_parse(
        argc, argv,
        &(struct command){"Loads an echo server, and checks every reply. The first fault ends the run, "
                          "with status 1.",
                          .flags = flags});
    if (!to)
        flags_reject("--to HOST:PORT is missing");
    parse_target(to, run);
    if (from)
        parse_source(from, run);
    run->duration_ms = parse_seconds("seconds", seconds, 0);
    plan->timeout_ms = parse_seconds("timeout", timeout, 0.001);
    weir_error error;
    if (io && weir_io_parse(io, &run->io, &error))
        flags_reject("--io: %s", error.message);
}

static void claim_descriptors(const struct run *run)
{
    struct rlimit limit;
    size_t connections = run->plan.connections;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    if (limit.rlim_max < connections + SPARE_DESCRIPTORS + run->threads * DESCRIPTORS_PER_LOOP)
        errx(1,
             "%zu connections need more descriptors than the limit of %ju: see 'weir doctor --connections "
             "%zu'",
             connections, (uintmax_t)limit.rlim_max, connections);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

/* On a terminal each line takes the place of the last. */
static WEIR_PRINTF(2, 3) void show_progress(const struct run *run, const char *format, ...)
{
    if (!run->shows_progress)
        return;
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, isatty(STDERR_FILENO) ? "\r%s\033[K" : "%s\n", line);
}

static double seconds_since(uint64_t began_ns)
{
    return (double)(precise_now_ns() - began_ns) / 1e9;
}

static void connect_all(struct run *run, uint64_t began_ns)
{
    for (bool done = false; !done;) {
        done = generator_wait(run->generator, ALL_CONNECTED, PROGRESS_MS);
        run->connected = generator_connected(run->generator);
        show_progress(run, "connected %zu of %zu", run->connected, run->plan.connections);
    }
    run->connect_seconds = seconds_since(began_ns);
}

static void send_or_hold(struct run *run)
{
    uint64_t began_ns = precise_now_ns(), elapsed_ms = 0;
    if (!run->plan.idle)
        generator_begin_sending(run->generator);
    while (elapsed_ms < run->duration_ms &&
           !generator_wait(run->generator, RUN_ENDED, MIN(run->duration_ms - elapsed_ms, 1000))) {
        elapsed_ms = (precise_now_ns() - began_ns) / NS_PER_MS;
        show_progress(run, "%s %zu connections: %" PRIu64 " s, %" PRIu64 " exchanges",
                      run->plan.idle ? "holding" : "sending on", run->connected, elapsed_ms / 1000,
                      generator_exchanges(run->generator));
    }
    generator_stop_sending(run->generator);
    generator_wait(run->generator, ALL_ANSWERED, WEIR_UNLIMITED);
    run->seconds = seconds_since(began_ns);
}

static void report(const struct run *run)
{
    static const struct {
        const char *name, *key;
        unsigned per_mille;
    } ranks[] = {{"p50", "p50", 500},
                 {"p90", "p90", 900},
                 {"p99", "p99", 990},
                 {"p99.9", "p999", 999},
                 {"max", "max", 1000}};
    uint64_t exchanges = run->latencies_ns.count;
    double rate = (double)exchanges / (run->plan.idle ? run->connect_seconds : run->seconds);
    if (run->json) {
        printf("{\"connections\": %zu, \"connect_seconds\": %.3f, \"seconds\": %.3f, \"size\": %zu, "
               "\"exchanges\": %" PRIu64 ", \"rate\": %.1f",
               run->connected, run->connect_seconds, run->seconds, run->plan.message_bytes, exchanges, rate);
    } else {
        printf("connections  %zu, opened in %.2f s and held for %.2f s\n", run->connected,
               run->connect_seconds, run->seconds);
        printf("exchanges    %" PRIu64 " of %zu bytes, all checked\n", exchanges, run->plan.message_bytes);
        printf("rate         %.0f a second, %.1f MB/s each way\nlatency    ", rate,
               rate * (double)run->plan.message_bytes / 1e6);
    }
    for (size_t i = 0; i < sizeof ranks / sizeof ranks[0]; i++) {
        double us = (double)histogram_quantile(&run->latencies_ns, ranks[i].per_mille) / 1e3;
        if (run->json)
            printf(", \"%s_us\": %.1f", ranks[i].key, us);
        else
            printf("  %s %.0f us", ranks[i].name, us);
    }
    puts(run->json ? "}" : "");
}

static int conclude(struct run *run)
{
    const char *fault = generator_finish(run->generator, &run->latencies_ns);
    if (run->shows_progress && isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    if (!fault && run->connected == run->plan.connections) {
        report(run);
        return 0;
    }
    warnx("%s (with %zu of %zu connected)", fault ? fault : "interrupted", run->connected,
          run->plan.connections);
    return 1;
}

int load_main(int argc, char **argv)
{
    static struct run run;
    parse_flags(argc, argv, &run);
    settle_encryption(&run);
    claim_descriptors(&run);
    weir_group *group;
    weir_error error;
    if (weir_group_new(&WEIR_GROUP(.loops = run.threads, .name = "load", .io = run.io), &group, &error))
        errx(1, "%s", error.message);
    run.generator = generator_new(&run.plan, group);
    if (!run.generator)
        errx(1, "out of memory");
    weir_signal *interrupt, *terminate;
    weir_loop *loop = weir_group_loop(group, 0);
    if (weir_signal_new(loop, SIGINT, generator_interrupt, run.generator, &interrupt, &error) ||
        weir_signal_new(loop, SIGTERM, generator_interrupt, run.generator, &terminate, &error))
        errx(1, "%s", error.message);

    uint64_t began_ns = precise_now_ns();
    generator_connect(run.generator);
    connect_all(&run, began_ns);
    send_or_hold(&run);
    int status = conclude(&run);

    weir_signal_free(terminate);
    weir_signal_free(interrupt);
    generator_free(run.generator);
    weir_group_free(group);
    encryption_free(&run.plan.encryption);
    return status;
}
