/* name_server.h: a DNS server on loopback, over UDP and TCP, that runs on the test's loop. */
#ifndef TESTS_CLIENT_NAME_SERVER_H
#define TESTS_CLIENT_NAME_SERVER_H

#include "fixture.h"

/* What it says to every name, for one family. Addresses count up from 127.0.0.1 and ::1. */
struct zone {
    int count, rcode;
    uint32_t ttl;
    bool silent;
    const char *lacking_label; /* names with it have no address of this family */
    int queries;
};

struct name_server {
    struct zone ipv4, ipv6;
    const char *only_label; /* if set, names without it do not exist */
    const char *held_label; /* the reply about a name with it waits for name_server_release */
    struct {
        uint8_t message[512];
        size_t len;
        weir_address to;
    } held;           /* the first such reply about IPv4 */
    char asked[1024]; /* the names of the IPv4 queries, as far as they fit, each with a space behind it */
    bool has_alias;   /* answers by way of a CNAME */
    uint32_t alias_ttl;
    int port, fd;
    weir_watcher *watcher;
    weir_server *tcp;
};

void name_server_start(struct name_server *server);
void name_server_release(struct name_server *server);
void name_server_stop(struct name_server *server);

#endif
