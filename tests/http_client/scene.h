/* scene.h: a client against a scripted server. The test's own thread plays the server, and turns the loop
 * while it waits. */
#ifndef TESTS_HTTP_CLIENT_SCENE_H
#define TESTS_HTTP_CLIENT_SCENE_H

#include "http/wire.h"
#include "support/peer.h"

#include <stdio.h>
#include <unistd.h>
#include <weir/http.h>

#define OK "HTTP/1.1 200 OK\r\n"
#define ANSWER(letter) OK "Content-Length: 1\r\n\r\n" letter

extern struct scene {
    weir_group *group;
    weir_loop *loop;
    weir_http_client *client;
    int listener, port, descriptors;
    int peers[64]; /* Closed at the end. */
    size_t peer_count;
    char url[160], request[1024];
} scene;

int scene_set_up(void **state);
int scene_tear_down(void **state);
#define scene_test(test) cmocka_unit_test_setup_teardown(test, scene_set_up, scene_tear_down)

#define make_client(...)                                                                                     \
    assert_int_equal(                                                                                        \
        weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = scene.loop, __VA_ARGS__), &scene.client, NULL), 0)

void turn(uint64_t began_ms, const char *waiting_for);
#define turn_until(condition)                                                                                \
    for (uint64_t began_ms_ = weir_loop_now_ms(scene.loop); !(condition);)                                   \
    turn(began_ms_, #condition)

void idle(uint64_t ms);

/* These return the server's end. Taking a request reads its head into `scene.request`. */
int keep_peer(int peer);
int accept_from(int listener);
int take_request(int peer);
int accept_request(void);
/* The next request must come on `kept`, unless so long has passed since the server dropped a connection, at
 * `dropped_ms`, that the client may try a new one. */
int take_request_while_crowded(int kept, uint64_t dropped_ms);
/* Leaves a connection idle in the pool. */
int warm_connection(void);

void receive_bytes(int peer, void *to, size_t len);
void expect_request(const char *format, ...) WEIR_PRINTF(1, 2);
void expect_closed(int peer);
void reset_peer(int peer);

struct result {
    int calls, code;
    char text[256]; /* The body, or the error's message. */
    weir_http_outcome outcome;
    char url[256];
};

weir_http_fetched fetched;
weir_http_outcome *outcome_of(struct result *result);

#define fetch(result, ...)                                                                                   \
    assert_int_equal(weir_http_fetch(scene.client,                                                           \
                                     &WEIR_HTTP_FETCH(.url = scene.url, .done = fetched, .arg = (result),    \
                                                      .outcome = outcome_of(result), __VA_ARGS__),           \
                                     NULL),                                                                  \
                     0)

/* Waits for the result, which must have that status or error code, and hold that text. */
void expect(struct result *result, int code, const char *text);

#endif
