/* name_server.h: a DNS server on loopback, over UDP and TCP, that runs on the test's loop. */
#ifndef TESTS_CLIENT_NAME_SERVER_H
#define TESTS_CLIENT_NAME_SERVER_H

#include "fixture.h"

/* What it says to every name, for one family. Addresses count up from 127.0.0.1 and ::1. */
struct zone {
    int count, rcode;
    uint32_t ttl;
    bool silent;
    int queries;
};

struct name_server {
    struct zone ipv4, ipv6;
    bool has_alias; /* answers by way of a CNAME */
    uint32_t alias_ttl;
    int port, fd;
    weir_watcher *watcher;
    weir_server *tcp;
};

void name_server_start(struct name_server *server);
void name_server_stop(struct name_server *server);

#endif
