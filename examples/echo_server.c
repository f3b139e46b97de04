/* echo_server.c: returns every byte. Try `telnet 127.0.0.1 8888`. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <stdio.h>
#include <stdlib.h>

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

/* Returns how many ports there are. */
static size_t parse_ports(const char *text, size_t *first)
{
    char *end;
    *first = strtoul(text, &end, 10);
    end += strspn(end, " ");
    size_t last = *end == '-' ? strtoul(end + 1, &end, 10) : *first;
    if (end[strspn(end, " ")] || !*first || last < *first || last > 65535)
        flags_reject("--ports takes a range such as 8000-8100, not '%s'", text);
    return last - *first + 1;
}

int main(int argc, char **argv)
{
    const char *ports = NULL, *path = NULL;
    struct tls_flags tls = {0};
    const struct flag flags[] = {
        {"ports", "A-B", "Listen on every port of a range", .text = &ports},
        {"unix", "PATH", "Listen on a Unix socket; @NAME is abstract", .text = &path},
        TLS_FLAGS(&tls),
        {0},
    };
    struct example example;
    example_parse(&example, argc, argv, "Returns every byte.", flags);
    if (ports && path)
        flags_reject("--ports and --unix exclude each other");
    tls_flags_load(&tls, NULL);
    weir_server_options options =
        WEIR_SERVER(.setup = tls_flags_setup, .handler = &echo_handler, .arg = &tls);

    static weir_server *others[65535];
    size_t first = example.port, count = ports ? parse_ports(ports, &first) : 1;
    for (size_t i = 1; i < count; i++) {
        example_set_port(&example, first + i);
        others[i] = example_start(&example, &options);
    }
    example_set_port(&example, first);
    if (path)
        snprintf(example.address, sizeof example.address, "unix:%s", path);

    int status = example_serve(&example, &options);
    for (size_t i = 1; i < count; i++)
        weir_server_free(others[i]);
    tls_flags_free(&tls);
    return status;
}
