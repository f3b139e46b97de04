/* scene.c: see scene.h. */
#include "http_client/scene.h"

struct scene scene;

int scene_set_up(void **state)
{
    scene = (struct scene){.descriptors = count_descriptors()};
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &scene.group, NULL), 0);
    scene.loop = weir_group_loop(scene.group, 0);
    scene.listener = peer_listen(&scene.port);
    snprintf(scene.url, sizeof scene.url, "http://127.0.0.1:%d/p?q", scene.port);
    return 0;
}

int scene_tear_down(void **state)
{
    weir_http_client_free(scene.client);
    for (size_t i = 0; i < scene.peer_count; i++)
        close(scene.peers[i]);
    close(scene.listener);
    weir_group_free(scene.group);
    expect_descriptors(scene.descriptors);
    return 0;
}

void turn(uint64_t began_ms, const char *waiting_for)
{
    weir_loop_run_once(scene.loop, 1);
    if (weir_loop_now_ms(scene.loop) - began_ms > TEST_PATIENCE_MS)
        fail_msg("waited in vain for %s", waiting_for);
}

void idle(uint64_t ms)
{
    uint64_t end_ms = weir_loop_now_ms(scene.loop) + ms;
    turn_until(weir_loop_now_ms(scene.loop) >= end_ms);
}

int take_request(int peer)
{
    turn_until(peer_readable(peer, 0));
    peer_receive_until(peer, "\r\n\r\n", scene.request, sizeof scene.request);
    return peer;
}

int keep_peer(int peer)
{
    assert_true(scene.peer_count < COUNT_OF(scene.peers));
    return scene.peers[scene.peer_count++] = peer;
}

int accept_from(int listener)
{
    turn_until(peer_readable(listener, 0));
    return keep_peer(peer_accept(listener));
}

void reset_peer(int peer)
{
    for (size_t i = 0; i < scene.peer_count; i++)
        if (scene.peers[i] == peer)
            scene.peers[i--] = scene.peers[--scene.peer_count];
    peer_reset(peer);
}

void receive_bytes(int peer, void *to, size_t len)
{
    for (char *next = to; len;) {
        turn_until(peer_readable(peer, 0));
        ssize_t got = recv(peer, next, len, MSG_DONTWAIT);
        assert_true(got > 0);
        next += got;
        len -= (size_t)got;
    }
}

void expect_request(const char *format, ...)
{
    char expected[sizeof scene.request];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected, sizeof expected, format, arguments);
    va_end(arguments);
    assert_string_equal(scene.request, expected);
}

int accept_request(void)
{
    return take_request(accept_from(scene.listener));
}

int take_request_while_crowded(int kept, uint64_t dropped_ms)
{
    turn_until(peer_readable(kept, 0) || peer_readable(scene.listener, 0));
    if (!peer_readable(scene.listener, 0))
        return take_request(kept);
    assert_true(weir_loop_now_ms(scene.loop) - dropped_ms >= 500);
    int fresh = accept_from(scene.listener);
    turn_until(peer_readable(kept, 0) || peer_readable(fresh, 0));
    return take_request(peer_readable(kept, 0) ? kept : fresh);
}

void expect_closed(int peer)
{
    turn_until(peer_readable(peer, 0));
    peer_expect_closed(peer);
}

void fetched(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct result *result = arg;
    result->calls++;
    result->code = error ? error->code : response->status;
    snprintf(result->url, sizeof result->url, "%s", result->outcome.url ? result->outcome.url : "");
    weir_bytes text = error ? weir_bytes_of_text(error->message) : response->body;
    snprintf(result->text, sizeof result->text, "%.*s", (int)text.len,
             text.len ? (const char *)text.data : "");
}

void expect(struct result *result, int code, const char *text)
{
    turn_until(result->calls);
    if (result->calls != 1 || result->code != code || !strstr(result->text, text))
        fail_msg("%d calls, with %d \"%s\", not %d \"%s\"", result->calls, result->code, result->text, code,
                 text);
    result->calls = 0;
}

int warm_connection(void)
{
    struct result result = {0};
    fetch(&result, );
    int peer = accept_request();
    peer_send_text(peer, ANSWER("w"));
    expect(&result, 200, "w");
    return peer;
}

weir_http_outcome *outcome_of(struct result *result)
{
    result->outcome = (weir_http_outcome)WEIR_HTTP_OUTCOME;
    return &result->outcome;
}
