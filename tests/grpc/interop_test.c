/* interop_test.c: gRPC's interoperability cases, between weir and itself and both ways with grpcio.
 *
 * A request is the reply's size in 4 bytes, whether to compress that, whether the request is compressed, and
 * a code to fail with. The rest is the status message, or padding. */
#include "support/counter.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/grpc.h>
#include <weir/weir.h>

#define SPECIAL "\t\ntest with whitespace\r\nand Unicode BMP \xe2\x98\xba and non-BMP \xf0\x9f\x98\x88\t\n% ."

enum { HEADER_BYTES = 7, MOST_STEPS = 4 };

static uint8_t zeros[5 << 20];
static struct counter calls_ended;

/* The server */

static int begin_reply(weir_ctx *ctx, const weir_grpc_head *head)
{
    const weir_bytes *initial = weir_http_find(head->metadata, "x-initial");
    const weir_http_field field = {weir_bytes_of_text("x-initial"),
                                   initial ? *initial : weir_bytes_of("", 0)};
    return weir_grpc_begin(ctx, &WEIR_GRPC_HEAD(.metadata = {&field, initial != NULL}, .gzip = true));
}

static int end_reply(weir_ctx *ctx, const weir_grpc_head *head)
{
    const weir_bytes *text = head ? weir_http_find(head->metadata, "x-trailing-bin") : NULL;
    weir_buf value = {0}, again = {0};
    int err = text ? weir_grpc_decode_binary(text, &value) : 0;
    if (!err)
        err = weir_grpc_encode_binary(&value.bytes, &again);
    const weir_http_field field = {weir_bytes_of_text("x-trailing-bin"), again.bytes};
    if (!err)
        err = weir_grpc_end(ctx, &WEIR_GRPC_STATUS(.metadata = {&field, text != NULL}));
    weir_buf_release(&value);
    weir_buf_release(&again);
    return err;
}

static int reply(weir_ctx *ctx, const weir_bytes *request)
{
    weir_reader reader = weir_reader_of(request);
    size_t size = weir_reader_uint(&reader, WEIR_BE32);
    bool compresses = weir_reader_uint(&reader, WEIR_BYTE),
         is_compressed = weir_reader_uint(&reader, WEIR_BYTE);
    weir_grpc_code code = (weir_grpc_code)weir_reader_uint(&reader, WEIR_BYTE);
    if (code)
        return weir_grpc_end(ctx, &WEIR_GRPC_STATUS(.code = code, .message = reader.rest));
    if (is_compressed != weir_grpc_was_compressed(weir_ctx_channel(ctx)))
        return weir_grpc_fail(ctx, WEIR_GRPC_INVALID_ARGUMENT, NULL);
    int err = weir_grpc_set_compression(ctx, compresses);
    return err ? err : weir_ctx_write_data(ctx, zeros, size);
}

static int answer_unary(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    int err = begin_reply(ctx, head);
    if (!err)
        err = reply(ctx, request);
    if (!err)
        end_reply(ctx, head);
    return err;
}

static int answer_stream(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_grpc_head(msg))
        return begin_reply(ctx, msg.value);
    return weir_msg_bytes(msg) ? reply(ctx, msg.value) : end_reply(ctx, NULL);
}

static void count_end(weir_ctx *ctx)
{
    counter_add(&calls_ended, 1);
}

static int answer_blocking(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    return weir_loop_current() ? WEIR_ETHREAD : weir_grpc_reply(ctx, &head->method);
}

static int answer_with_error(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    return weir_ctx_fail(ctx, -EIO, "a secret of the server's");
}

static int reset_stream(weir_ctx *ctx, weir_msg msg)
{
    return weir_http2_reset(weir_ctx_channel(ctx), WEIR_HTTP2_ENHANCE_YOUR_CALM);
}

static const weir_handler streamer = WEIR_HANDLER(.removed = count_end, .read = answer_stream);
static const weir_handler resetter = WEIR_HANDLER(.read = reset_stream);
static weir_grpc_method methods[] = {
    WEIR_GRPC_METHOD(.path = "/t.T/Blocking", .answer = answer_blocking),
    WEIR_GRPC_METHOD(.path = "/t.T/Unary", .answer = answer_unary),
    WEIR_GRPC_METHOD(.path = "/t.T/Stream", .handler = &streamer),
    WEIR_GRPC_METHOD(.path = "/t.T/Error", .answer = answer_with_error),
    WEIR_GRPC_METHOD(.path = "/t.T/Reset", .handler = &resetter),
};

static weir_group *group;
static weir_server *server;
static weir_http_client *client;
static weir_grpc_health *health;
static int own_port;

static int set_up_call(weir_channel *stream, void *arg)
{
    return weir_pipeline_add(
        stream,
        weir_grpc_server(&WEIR_GRPC_SERVER(.methods = methods, .count = sizeof methods / sizeof *methods,
                                           .health = health)));
}

static int set_up_connection(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http2_server(&WEIR_HTTP2(.setup = set_up_call)));
}

/* The client */

struct step {
    size_t padding, reply_bytes;
    bool compressed, reply_compressed;
    weir_grpc_code code;
};

enum ending { ENDS, STAYS_OPEN, CANCELS };

/* Each request follows the reply to the one before. */
struct trial {
    const char *name, *method;
    size_t count;
    struct step steps[MOST_STEPS];
    weir_grpc_code code;
    const char *message;
    enum ending ending;
    uint64_t timeout_ms;
    bool has_metadata;

    int port;
    size_t sent, heard, statuses;
    char fault[300];
    struct counter ended;
};

static void demand(struct trial *trial, bool holds, const char *otherwise)
{
    if (!holds && !trial->fault[0])
        snprintf(trial->fault, sizeof trial->fault, "%s", otherwise);
}

static int send_next(weir_ctx *ctx)
{
    struct trial *trial = weir_ctx_arg(ctx);
    if (trial->sent == trial->count)
        return trial->ending == ENDS      ? weir_grpc_end(ctx, NULL)
               : trial->ending == CANCELS ? weir_ctx_close(ctx)
                                          : 0;
    const struct step *step = &trial->steps[trial->sent++];
    uint8_t header[HEADER_BYTES] = {[4] = step->reply_compressed, step->compressed, (uint8_t)step->code};
    weir_number_store(header, WEIR_BE32, step->reply_bytes);
    weir_bytes parts[] = {weir_bytes_of(header, sizeof header), step->code
                                                                    ? weir_bytes_of_text(trial->message)
                                                                    : weir_bytes_of(zeros, step->padding)};
    const weir_composite request = weir_composite_of(parts, 1 + (parts[1].len > 0));
    weir_grpc_set_compression(ctx, step->compressed);
    int err = weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &request));
    return err || strcmp(trial->method, "Stream") == 0 ? err : weir_grpc_end(ctx, NULL);
}

static bool has_field(weir_http_fields fields, const char *name, const char *value)
{
    const weir_bytes *found = weir_http_find(fields, name);
    return found && weir_bytes_equal_text(found, value);
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct trial *trial = weir_ctx_arg(ctx);
    const weir_grpc_status *status = weir_msg_grpc_status(msg);
    if (weir_msg_grpc_head(msg)) {
        demand(trial, trial->has_metadata == has_field(weir_msg_grpc_head(msg)->metadata, "x-initial", "a b"),
               "head");
        return 0;
    }
    if (status) {
        char words[200];
        snprintf(words, sizeof words, "status %d: %.*s", status->code, (int)status->message.len,
                 (const char *)status->message.data);
        trial->statuses++;
        demand(trial,
               status->code == trial->code &&
                   (!trial->message || weir_bytes_equal_text(&status->message, trial->message)),
               words);
        demand(trial, status->code || trial->heard == trial->count, "a reply is missing");
        demand(trial, trial->has_metadata == has_field(status->metadata, "x-trailing-bin", "q6urqw"),
               "trailers");
        return 0;
    }
    const struct step *step = &trial->steps[trial->heard++];
    demand(trial, weir_bytes_equal(msg.value, &(weir_bytes){zeros, step->reply_bytes}), "a wrong reply");
    demand(trial, weir_grpc_was_compressed(weir_ctx_channel(ctx)) == step->reply_compressed,
           "wrong compression");
    return strcmp(trial->method, "Stream") == 0 ? send_next(ctx) : 0;
}

static void note_end(weir_ctx *ctx)
{
    struct trial *trial = weir_ctx_arg(ctx);
    demand(trial, trial->statuses == (trial->ending != CANCELS), "not exactly one status");
    counter_add(&trial->ended, 1);
}

static void open_call(void *arg, int status)
{
    static const weir_handler handler = WEIR_HANDLER(.active = send_next, .removed = note_end, .read = hear);
    struct trial *trial = arg;
    char url[100];
    snprintf(url, sizeof url, "http://127.0.0.1:%d/t.T/%s", trial->port, trial->method);
    const weir_http_field metadata[] = {weir_http_field_of("x-initial", "a b"),
                                        weir_http_field_of("x-trailing-bin", "q6urqw==")};
    weir_error error;
    if (weir_grpc_open(client,
                       &WEIR_GRPC_CALL(.url = url, .metadata = {metadata, trial->has_metadata ? 2 : 0},
                                       .handler = &handler, .arg = trial, .timeout_ms = trial->timeout_ms,
                                       .gzip = true),
                       NULL, &error))
        demand(trial, false, error.message);
}

static void run_trial(int port, struct trial trial)
{
    trial.port = port;
    assert_int_equal(weir_loop_post(weir_http_client_loop(client), open_call, &trial), 0);
    counter_wait(&trial.ended, 1);
    if (trial.fault[0])
        fail_msg("%s: %s", trial.name, trial.fault);
}

static void run_trials(int port)
{
    static const struct trial trials[] = {
        {"empty_unary", "Unary", 1},
        {"large_unary", "Unary", 1, {{271828, 314159}}},
        {"client_compressed_unary", "Unary", 1, {{271828, 314159, true}}},
        {"server_compressed_unary", "Unary", 1, {{271828, 314159, false, true}}},
        {"ping_pong", "Stream", 4, {{27182, 31415}, {8, 9}, {1828, 2653}, {45904, 58979}}},
        {"compressed_streaming",
         "Stream",
         3,
         {{27182, 31415, true, true}, {45904, 92653}, {3 << 20, 4 << 20, true, true}}},
        {"empty_stream", "Stream", 0},
        {"custom_metadata", "Unary", 1, {{271828, 314159}}, .has_metadata = true},
        {"status_code_and_message",
         "Stream",
         2,
         {{1, 1}, {.code = WEIR_GRPC_UNKNOWN}},
         WEIR_GRPC_UNKNOWN,
         "test"},
        {"special_status_message", "Unary", 1, {{.code = WEIR_GRPC_ABORTED}}, WEIR_GRPC_ABORTED, SPECIAL},
        {"unimplemented_method", "Missing", 1, {{0}}, WEIR_GRPC_UNIMPLEMENTED},
        {"cancel_after_begin", "Stream", 0, .ending = CANCELS},
        {"cancel_after_first_response", "Stream", 1, {{27182, 31415}}, .ending = CANCELS},
        {"timeout_on_sleeping_server",
         "Stream",
         0,
         {{0}},
         WEIR_GRPC_DEADLINE_EXCEEDED,
         .ending = STAYS_OPEN,
         .timeout_ms = 20},
        {"a request over the limit", "Unary", 1, {{4 << 20}}, WEIR_GRPC_RESOURCE_EXHAUSTED},
        {"a reply over the limit", "Unary", 1, {{0, (4 << 20) + 1}}, WEIR_GRPC_RESOURCE_EXHAUSTED},
        {"a reply that inflates over it",
         "Unary",
         1,
         {{0, (4 << 20) + 1, false, true}},
         WEIR_GRPC_RESOURCE_EXHAUSTED},
        {"the connection lives on", "Unary", 1},
    };
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
        run_trial(port, trials[i]);
}

static void weir_calls_weir(void **unused)
{
    run_trials(own_port);
    run_trial(own_port,
              (struct trial){"an error", "Error", 1, {{0}}, WEIR_GRPC_UNKNOWN, weir_strerror(-EIO)});
    run_trial(own_port, (struct trial){"a reset", "Reset", 1, {{0}}, WEIR_GRPC_RESOURCE_EXHAUSTED});

    long before = counter_get(&calls_ended);
    run_trial(own_port, (struct trial){"a cancel reaches the server", "Stream", 1, .ending = CANCELS});
    counter_wait(&calls_ended, before + 1);
}

static pid_t spawn_peer(char *role, char *port, int in, int out)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    pid_t pid;
    assert_int_equal(posix_spawn(&pid, PYTHON, &actions, NULL,
                                 (char *[]){PYTHON, "tests/grpc/peer.py", role, port, NULL}, environ),
                     0);
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

static void expect_success(pid_t pid)
{
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_int_equal(status, 0);
}

static void weir_calls_grpcio(void **unused)
{
    int ends[2];
    char line[16] = "";
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    pid_t pid = spawn_peer("serve", NULL, ends[1], ends[1]);
    close(ends[1]);
    for (char *next = line; !strchr(line, '\n'); next++)
        assert_int_equal(read(ends[0], next, 1), 1);
    int port = (int)strtol(line, NULL, 10);
    run_trials(port);
    close(ends[0]);
    expect_success(pid);
    run_trial(port, (struct trial){"a server that has gone", "Unary", 1, {{0}}, WEIR_GRPC_UNAVAILABLE});
}

static void grpcio_calls_weir(void **unused)
{
    char port[16];
    snprintf(port, sizeof port, "%d", own_port);
    expect_success(spawn_peer("call", port, STDIN_FILENO, STDOUT_FILENO));
}

struct unary {
    const char *path, *request;
    bool cancels;
    weir_grpc_code code;
    char reply[64];
    int result_of_open;
    struct counter done;
};

static void note_reply(const weir_grpc_status *status, const weir_bytes *reply, void *arg)
{
    struct unary *unary = arg;
    unary->code = status->code;
    if (reply)
        weir_bytes_peek(reply, 0, reply->len, unary->reply);
    counter_add(&unary->done, 1);
}

static void call_unary(void *arg, int status)
{
    struct unary *unary = arg;
    char url[100];
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", own_port, unary->path);
    const weir_bytes request = weir_bytes_of_text(unary->request);
    weir_channel *call;
    const weir_grpc_call_options options = WEIR_GRPC_CALL(.url = url, .done = note_reply, .arg = unary);
    unary->result_of_open = weir_grpc_open(client, &options, NULL, NULL);
    if (weir_grpc_call(client, &options, &request, &call, NULL))
        return;
    if (unary->cancels)
        weir_channel_close(call);
    weir_channel_release(call);
}

static void expect_unary(struct unary unary, weir_grpc_code code, const char *reply)
{
    weir_loop_post(weir_http_client_loop(client), call_unary, &unary);
    counter_wait(&unary.done, 1);
    assert_int_equal(unary.result_of_open, WEIR_EINVAL);
    assert_int_equal(unary.code, code);
    assert_string_equal(unary.reply, reply);
}

static void a_unary_call_has_one_outcome(void **unused)
{
    static const char check[] = "/grpc.health.v1.Health/Check";
    expect_unary((struct unary){"/t.T/Blocking"}, WEIR_GRPC_OK, "/t.T/Blocking");
    expect_unary((struct unary){"/t.T/Blocking", .cancels = true}, WEIR_GRPC_CANCELLED, "");
    expect_unary((struct unary){check, "\n\1s"}, WEIR_GRPC_NOT_FOUND, "");
    weir_grpc_health_set(health, "s", false);
    expect_unary((struct unary){check, "\n\1s"}, WEIR_GRPC_OK, "\x08\2");
}

static int start(void **unused)
{
    int err = weir_group_new(&WEIR_GROUP(.loops = 2), &group, NULL) || weir_grpc_health_new(&health) ||
              weir_executor_new(NULL, &methods[0].executor, NULL) ||
              weir_server_start(
                  &WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_connection, .workers = group),
                  &server, NULL) ||
              weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .multiplexer = &weir_http2_multiplexer),
                                   &client, NULL);
    own_port = err ? 0 : weir_address_port(weir_server_address(server));
    return err;
}

static int stop(void **unused)
{
    weir_http_client_free(client);
    weir_server_free(server);
    weir_group_stop(group, TEST_PATIENCE_MS);
    weir_group_free(group);
    weir_executor_free(methods[0].executor);
    weir_grpc_health_free(health);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weir_calls_weir),
        cmocka_unit_test(weir_calls_grpcio),
        cmocka_unit_test(grpcio_calls_weir),
        cmocka_unit_test(a_unary_call_has_one_outcome),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
