/* server.c: what the floors and peers share: their flags, the listener and the framing by hand. */
#include "server.h"

#include "must.h"

#include <arpa/inet.h>
#include <getopt.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

bool server_framed;

int server_bind(int argc, char **argv, int type)
{
    static const struct option flags[] = {
        {"port", required_argument, NULL, 'p'}, {"framed", no_argument, NULL, 'f'}, {0}};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == 'p')
            address.sin_port = htons((uint16_t)strtol(optarg, NULL, 10));
        else if (flag == 'f')
            server_framed = true;
        else
            errx(2, "takes --port N [--framed]");
    }
    signal(SIGPIPE, SIG_IGN);

    int on = 1, fd = socket(AF_INET, type, 0);
    MUST(fd >= 0);
    MUST(setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0);
    MUST(bind(fd, (struct sockaddr *)&address, sizeof address) == 0);
    return fd;
}

int server_listen(int argc, char **argv, int socket_flags)
{
    int on = 1, fd = server_bind(argc, argv, SOCK_STREAM | socket_flags);
    MUST(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0);
    MUST(listen(fd, BACKLOG) == 0);
    return fd;
}

ssize_t server_reframe(struct carry *carry, const char *in, size_t size, char *out)
{
    char *joined = NULL;
    if (carry->data) {
        MUST(joined = realloc(carry->data, carry->size + size));
        memcpy(joined + carry->size, in, size);
        in = joined;
        size += carry->size;
        *carry = (struct carry){0};
    }
    size_t at = 0;
    while (size - at >= 4) {
        uint32_t header;
        memcpy(&header, in + at, 4);
        uint32_t length = ntohl(header);
        if (length > FRAME_MAX) {
            free(joined);
            return -1;
        }
        if (size - at - 4 < length)
            break;
        header = htonl(length);
        memcpy(out + at, &header, 4);
        memcpy(out + at + 4, in + at + 4, length);
        at += 4 + length;
    }
    if (at < size) {
        carry->size = size - at;
        MUST(carry->data = malloc(carry->size));
        memcpy(carry->data, in + at, carry->size);
    }
    free(joined);
    return (ssize_t)at;
}
