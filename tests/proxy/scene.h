/* scene.h: a proxy on loops of its own. The test's thread plays its clients and its upstreams. */
#ifndef TESTS_PROXY_SCENE_H
#define TESTS_PROXY_SCENE_H

#include "support/log_capture.h"
#include "support/peer.h"

#include <stdio.h>
#include <unistd.h>
#include <weir/http.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define GET "GET /p HTTP/1.1\r\nHost: site\r\n\r\n"
#define POST(length) "POST /p HTTP/1.1\r\nHost: site\r\nContent-Length: " #length "\r\n\r\n"
#define PUT(length) "PUT /p HTTP/1.1\r\nHost: site\r\nContent-Length: " #length "\r\n\r\n"
#define OK "HTTP/1.1 200 OK\r\n"
#define EMPTY_OK OK "Content-Length: 0\r\n\r\n"
/* What the proxy adds by default. */
#define ADDED                                                                                                \
    "X-Forwarded-For: 127.0.0.1\r\nX-Forwarded-Proto: http\r\nX-Forwarded-Host: site\r\nVia: 1.1 weir\r\n"

enum { ORIGINS = 3 };

extern struct scene {
    weir_group *group;
    weir_server *server;
    weir_http_upstreams *upstreams;
    weir_http_proxy_options proxy;
    weir_setup *setup; /* Default: HTTP/1's codec and the proxy. */
    int port, descriptors;
    struct origin {
        int listener, port; /* It refuses connections until it is opened. */
        bool is_open;
    } origins[ORIGINS];
    struct peer {
        int fd, origin; /* A client's `origin` is -1. */
    } peers[256];       /* Closed at the end. */
    size_t peer_count;
    char head[8192]; /* The last that was read, without the proxy's own Date and Server. */
} scene;

/* With any `*state`, the group has two loops and not one. */
int scene_set_up(void **state);
int scene_tear_down(void **state);
#define scene_test(test) cmocka_unit_test_setup_teardown(test, scene_set_up, scene_tear_down)

/* The URLs of the origins that `digits` names, such as "02". They last until the next call. */
const char *urls_of(const char *digits);
void open_origins(const char *digits);

/* Starts the proxy, with `scene.proxy`. */
void start_with(weir_http_upstreams_options options);
#define start(digits, ...) start_with(WEIR_HTTP_UPSTREAMS(.urls = urls_of(digits), __VA_ARGS__))

/* Connects a client, which sends `text`. */
int ask(const char *text);

/* Waits for a request at any origin, on a new or a kept connection, which it returns. */
int take_request(void);
int origin_of(int fd);
bool any_request_within(int wait_ms);

void take_head(int fd);
/* Reads a head and the body that its Content-Length states. */
void expect_status(int client, int status);

/* One whole exchange. Returns the origin that got it. */
int serve_one(int client, const char *request);

void drop_peer(int fd, bool resets);

#endif
