/* scene.c: see scene.h. */
#include "proxy/scene.h"

#include <poll.h>
#include <weir/http.h>

struct scene scene;

static int add_proxy(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http_server_codec(&WEIR_HTTP_CODEC(.abort_on_half_close = true)),
                             weir_http_proxy(&scene.proxy));
}

int scene_set_up(void **state)
{
    scene =
        (struct scene){.descriptors = count_descriptors(), .proxy = WEIR_HTTP_PROXY(), .setup = add_proxy};
    log_capture_start(WEIR_LOG_INFO);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = *state ? 2 : 1), &scene.group, NULL), 0);
    for (size_t i = 0; i < ORIGINS; i++)
        scene.origins[i].listener = peer_reserve_port(&scene.origins[i].port);
    return 0;
}

int scene_tear_down(void **state)
{
    while (scene.peer_count)
        drop_peer(scene.peers[0].fd, true);
    for (size_t i = 0; i < ORIGINS; i++)
        close(scene.origins[i].listener);
    weir_server_free(scene.server);
    weir_group_free(scene.group);
    weir_http_upstreams_free(scene.upstreams);
    log_capture_stop();
    expect_descriptors(scene.descriptors);
    return 0;
}

const char *urls_of(const char *digits)
{
    static char text[200];
    *text = '\0';
    for (char *end = text; *digits; digits++)
        end += sprintf(end, "http://127.0.0.1:%d,", scene.origins[*digits - '0'].port);
    return text;
}

void open_origins(const char *digits)
{
    for (; *digits; digits++) {
        assert_int_equal(listen(scene.origins[*digits - '0'].listener, 128), 0);
        scene.origins[*digits - '0'].is_open = true;
    }
}

void start_with(weir_http_upstreams_options options)
{
    assert_int_equal(weir_http_upstreams_new(&options, &scene.upstreams, NULL), 0);
    scene.proxy.upstreams = scene.upstreams;
    assert_int_equal(weir_server_start(
                         &WEIR_SERVER(.address = "127.0.0.1:0", .workers = scene.group, .setup = scene.setup),
                         &scene.server, NULL),
                     0);
    scene.port = weir_address_port(weir_server_address(scene.server));
}

static int keep_peer(int fd, int origin)
{
    assert_true(scene.peer_count < COUNT_OF(scene.peers));
    scene.peers[scene.peer_count++] = (struct peer){fd, origin};
    return fd;
}

static struct peer *find_peer(int fd)
{
    size_t i = 0;
    while (i < scene.peer_count && scene.peers[i].fd != fd)
        i++;
    assert_true(i < scene.peer_count);
    return &scene.peers[i];
}

int origin_of(int fd)
{
    return find_peer(fd)->origin;
}

void drop_peer(int fd, bool resets)
{
    struct peer *peer = find_peer(fd);
    *peer = scene.peers[--scene.peer_count];
    if (resets)
        peer_reset(fd);
    else
        close(fd);
}

int ask(const char *text)
{
    int client = keep_peer(peer_connect(scene.port), -1);
    peer_send_text(client, text);
    return client;
}

/* Accepts connections and forgets those that end, until one has bytes. Returns -1 after a silence. */
static int find_request(int wait_ms)
{
    for (;;) {
        struct pollfd fds[ORIGINS + COUNT_OF(scene.peers)];
        size_t count = 0, ready = 0;
        for (; count < ORIGINS; count++)
            fds[count] =
                (struct pollfd){scene.origins[count].is_open ? scene.origins[count].listener : -1, POLLIN, 0};
        for (size_t i = 0; i < scene.peer_count; i++)
            if (scene.peers[i].origin >= 0)
                fds[count++] = (struct pollfd){scene.peers[i].fd, POLLIN, 0};
        if (poll(fds, count, wait_ms) <= 0)
            return -1;
        while (!fds[ready].revents)
            ready++;
        if (ready < ORIGINS)
            keep_peer(peer_accept(fds[ready].fd), (int)ready);
        else if (recv(fds[ready].fd, &(char){0}, 1, MSG_PEEK) <= 0)
            drop_peer(fds[ready].fd, false);
        else
            return fds[ready].fd;
    }
}

bool any_request_within(int wait_ms)
{
    return find_request(wait_ms) >= 0;
}

int take_request(void)
{
    int fd = find_request(TEST_PATIENCE_MS);
    if (fd < 0)
        fail_msg("no request came");
    take_head(fd);
    return fd;
}

void take_head(int fd)
{
    peer_receive_until(fd, "\r\n\r\n", scene.head, sizeof scene.head);
    const char *const starts[] = {"\nDate: ", "\nServer: weir"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char *line = strstr(scene.head, starts[i]), *next = line ? strchr(line + 1, '\n') : NULL;
        if (next)
            memmove(line, next, strlen(next) + 1);
    }
}

void expect_status(int client, int status)
{
    take_head(client);
    assert_int_equal(strtol(scene.head + strlen("HTTP/1.1 "), NULL, 10), status);
    const char *length = strstr(scene.head, "Content-Length: ");
    char body[200];
    size_t len = length ? strtoul(length + strlen("Content-Length: "), NULL, 10) : 0;
    assert_true(len <= sizeof body);
    if (len)
        peer_receive(client, body, len);
}

int serve_one(int client, const char *request)
{
    peer_send_text(client, request);
    int upstream = take_request();
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
    return origin_of(upstream);
}
