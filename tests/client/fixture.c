/* fixture.c: see fixture.h. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

weir_group *group;
weir_loop *loop;
static int descriptors;

int start_loop(void **unused)
{
    (void)unused;
    descriptors = count_descriptors();
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL), 0);
    loop = weir_group_next(group);
    return 0;
}

int stop_loop(void **unused)
{
    (void)unused;
    weir_group_free(group);
    expect_descriptors(descriptors);
    return 0;
}

void settle(void)
{
    for (int turn = 0; turn < 10; turn++)
        weir_loop_run_once(loop, 0);
}

void turn_for(uint64_t ms)
{
    uint64_t until_ms = weir_loop_now_ms(loop) + ms;
    TURN_UNTIL(weir_loop_now_ms(loop) > until_ms);
}

static _Thread_local long allocations_until_failure;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (size)
        return --allocations_until_failure == 0 ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

void fail_each_allocation(void (*scenario)(void))
{
    weir_set_allocator(allocate, NULL);
    for (long nth = 1; allocations_until_failure <= 0; nth++) {
        allocations_until_failure = nth;
        scenario();
        settle();
    }
    allocations_until_failure = 0;
    weir_set_allocator(NULL, NULL);
}

void record(weir_channel *channel, const weir_error *error, void *arg)
{
    struct result *result = arg;
    assert_true(!channel != !error);
    assert_ptr_equal(weir_loop_current(), loop);
    if (error)
        assert_int_equal(result->removed, result->added);
    forget(result);
    result->calls++;
    result->channel = channel ? weir_channel_retain(channel) : NULL;
    result->error = error ? *error : (weir_error){0};
}

void forget(struct result *result)
{
    weir_channel_release(result->channel);
    result->channel = NULL;
}

static int count_added(weir_ctx *ctx)
{
    ((struct result *)weir_ctx_arg(ctx))->added++;
    return 0;
}

static int count_active(weir_ctx *ctx)
{
    ((struct result *)weir_ctx_arg(ctx))->activations++;
    return 0;
}

static void count_removed(weir_ctx *ctx)
{
    ((struct result *)weir_ctx_arg(ctx))->removed++;
}

static int keep_input(weir_ctx *ctx, weir_msg msg)
{
    struct result *result = weir_ctx_arg(ctx);
    const weir_bytes *bytes = msg.value;
    assert_true(strlen(result->input) + bytes->len < sizeof result->input);
    strncat(result->input, (const char *)bytes->data, bytes->len);
    return 0;
}

static int stall(weir_ctx *ctx)
{
    (void)ctx;
    return WEIR_PENDING;
}

const weir_handler recorder = WEIR_HANDLER(.name = "recorder", .added = count_added, .active = count_active,
                                           .removed = count_removed, .read = keep_input);
const weir_handler staller = WEIR_HANDLER(.name = "staller", .added = count_added, .active = stall,
                                          .removed = count_removed, .read = keep_input);

void expect_channel(struct result *result)
{
    TURN_UNTIL(result->calls);
    assert_string_equal(result->error.message, "");
    assert_int_equal(result->calls, 1);
}

void expect_failure(struct result *result, int code, const char *format, ...)
{
    char message[sizeof result->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    TURN_UNTIL(result->calls);
    settle();
    assert_string_equal(result->error.message, message);
    assert_int_equal(result->error.code, code);
    assert_int_equal(result->calls, 1);
}

void expect_words(const weir_error *error, const char *words)
{
    if (!strstr(error->message, words))
        fail_msg("\"%s\" lacks \"%s\"", error->message, words);
}

weir_address_string at(const char *host, int port)
{
    weir_address_string address;
    snprintf(address.text, sizeof address.text, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
    return address;
}

int accept_next(int listener)
{
    TURN_UNTIL(peer_readable(listener, 0));
    return peer_accept(listener);
}

void expect_text(int fd, const char *text)
{
    TURN_UNTIL(peer_readable(fd, 0));
    settle();
    peer_expect_text(fd, text);
}

void expect_closed(int fd)
{
    TURN_UNTIL(peer_readable(fd, 0));
    assert_int_equal(peer_expect_closed(fd), 0);
    close(fd);
}

int listen_at(const char *host, int *port)
{
    weir_address address;
    assert_int_equal(weir_address_parse(at(host, *port).text, &address, NULL), 0);
    int fd = socket(address.as.any.sa_family, SOCK_STREAM, 0);
    if (bind(fd, &address.as.any, address.len) && errno != EADDRINUSE && strchr(host, ':')) {
        close(fd);
        skip(); /* this machine has no IPv6 */
    }
    assert_int_equal(listen(fd, SOMAXCONN), 0);
    *port = peer_local_port(fd);
    return fd;
}

struct silent_server silent_server_start(const char *host, int port)
{
    struct silent_server server = {.port = port};
    server.listener = listen_at(host, &server.port);
    assert_int_equal(listen(server.listener, 0), 0);
    server.filler = peer_try_connect(host, server.port);
    assert_true(peer_readable(server.listener, TEST_PATIENCE_MS));
    return server;
}

void silent_server_stop(struct silent_server server)
{
    close(server.filler);
    close(server.listener);
}
