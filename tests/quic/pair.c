#include "quic/pair.h"

#include "support/log_capture.h"
#include "support/random.h"

#include <stdio.h>

struct pair pair;
static size_t accepted_taken;

static int on_added(weir_ctx *ctx)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->ctx = ctx;
    if (!seen->channel)
        seen->channel = weir_channel_retain(weir_ctx_channel(ctx));
    return 0;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct seen *seen = weir_ctx_arg(ctx);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    seen->reads++;
    seen->length_at_last_read = weir_quic_input_length(seen->channel);
    return seen->echoes ? weir_ctx_write(ctx, msg) : weir_buf_append(&seen->input, bytes->data, bytes->len);
}

static int on_input_end(weir_ctx *ctx)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->has_ended = true;
    return seen->echoes ? weir_ctx_fire_input_end(ctx) : 0;
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->was_reset |= event.type == &weir_quic_reset_event;
    seen->was_stopped |= event.type == &weir_quic_stop_event;
    seen->was_drained |= event.type == &weir_drain_event;
    seen->was_closed_by_peer |= event.type == &weir_quic_close_event;
    seen->credits += event.type == &weir_quic_credit_event;
    if (event.type == &weir_quic_reset_event || event.type == &weir_quic_stop_event)
        seen->code = *(const uint64_t *)event.value;
    if (event.type == &weir_quic_close_event)
        seen->closure = *(const weir_quic_closure *)event.value;
    return event.type == &weir_drain_event && seen->keeps_drain ? 0 : weir_ctx_fire_event(ctx, event);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->error = *error;
    return weir_ctx_fire_error(ctx, error);
}

static void on_removed(weir_ctx *ctx)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->is_gone = true;
    seen->ctx = NULL;
}

static const weir_handler watcher =
    WEIR_HANDLER(.name = "watcher", .added = on_added, .read = on_read, .input_end = on_input_end,
                 .event = on_event, .error = on_error, .removed = on_removed);

static struct seen *new_seen(void)
{
    assert_true(pair.count < MOST_SEEN);
    return &pair.all[pair.count++];
}

static int accept_stream(weir_channel *channel, void *arg)
{
    struct seen *seen = pair.accepted[pair.accepted_count++] = new_seen();
    (void)arg;
    seen->echoes = pair.echoes;
    int err = weir_pipeline_add(channel, weir_stage_of(&watcher, seen));
    if (!err && pair.pauses)
        weir_ctx_pause(seen->ctx);
    return err;
}

static int accept_connection(weir_channel *channel, void *arg)
{
    (void)arg;
    pair.served = new_seen();
    return weir_pipeline_add(channel, weir_stage_of(&watcher, pair.served));
}

int pair_begin(void **unused)
{
    (void)unused;
    memset(&pair, 0, sizeof pair);
    accepted_taken = 0;
    log_capture_start(WEIR_LOG_WARNING);
    const struct certificate *own = certificate_localhost();
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &pair.group, NULL), 0);
    pair.loop = weir_group_loop(pair.group, 0);
    weir_loop_run_once(pair.loop, 0);
    assert_int_equal(
        weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key, .alpn = "echo"),
                                   &pair.server_tls, NULL),
        0);
    assert_int_equal(
        weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert, .alpn = "echo"),
                                   &pair.client_tls, NULL),
        0);
    return 0;
}

int pair_end(void **unused)
{
    (void)unused;
    weir_group_free(pair.group);
    weir_quic_server_free(pair.server);
    for (size_t i = 0; i < pair.count; i++) {
        weir_channel_release(pair.all[i].channel);
        weir_buf_release(&pair.all[i].input);
    }
    weir_tls_config_release(pair.server_tls);
    weir_tls_config_release(pair.client_tls);
    log_capture_stop();
    return 0;
}

void pair_serve(weir_quic_server_options options)
{
    options.struct_size = sizeof options;
    options.address = options.address || options.inherited_fd ? options.address : "127.0.0.1:0";
    options.tls = options.tls ? options.tls : pair.server_tls;
    if (!options.workers) {
        options.workers = pair.group;
        options.setup = accept_connection;
        options.stream_setup = accept_stream;
    }
    weir_error error;
    if (weir_quic_server_start(&options, &pair.server, &error))
        fail_msg("%s", error.message);
    snprintf(pair.address, sizeof pair.address, "127.0.0.1:%u",
             weir_address_port(weir_quic_server_address(pair.server)));
}

static void decided(weir_channel *channel, const weir_error *error, void *arg)
{
    struct seen *seen = arg;
    assert_false(seen->is_decided);
    assert_true(!channel != !error);
    seen->is_decided = true;
    if (error)
        seen->error = *error;
}

struct seen *pair_dial(weir_quic_client_options options)
{
    struct seen *seen = new_seen();
    options.struct_size = sizeof options;
    options.address = options.address ? options.address : pair.address;
    options.tls = options.tls ? options.tls : pair.client_tls;
    options.handler = &watcher;
    options.stream_setup = accept_stream;
    options.done = decided;
    options.arg = seen;
    weir_error error;
    if (weir_quic_connect(pair.loop, &options, &seen->channel, &error))
        fail_msg("%s", error.message);
    assert_false(seen->is_decided);
    return seen;
}

void pair_connect(weir_quic_client_options options)
{
    pair.served = NULL;
    pair.client = pair_dial(options);
    WAIT_FOR(pair.client->is_decided);
    assert_string_equal(pair.client->error.message, "");
}

void pair_up(const weir_quic_options *options)
{
    pair_serve(WEIR_QUIC_SERVER(.quic = options));
    pair_connect(WEIR_QUIC_CLIENT(.quic = options));
    WAIT_FOR(pair.served);
}

struct seen *pair_open(struct seen *connection, weir_quic_direction direction, const char *text)
{
    struct seen *seen = new_seen();
    assert_int_equal(
        weir_quic_open_stream(connection->channel, direction, weir_stage_of(&watcher, seen), NULL, NULL), 0);
    if (text)
        assert_int_equal(weir_channel_write_text(seen->channel, text), 0);
    return seen;
}

struct seen *pair_accept(void)
{
    WAIT_FOR(accepted_taken < pair.accepted_count);
    return pair.accepted[accepted_taken++];
}

void pair_expect_echo(struct seen *connection)
{
    pair.echoes = true;
    struct seen *stream = pair_open(connection, WEIR_QUIC_TWO_WAY, "there and back");
    weir_channel_shutdown(stream->channel);
    WAIT_FOR(stream->is_gone);
    assert_input(stream, "there and back");
    assert_reason(stream, 0);
    accepted_taken = pair.accepted_count;
}

weir_quic_info pair_info(const struct seen *connection)
{
    weir_quic_info info = WEIR_QUIC_INFO;
    assert_int_equal(weir_quic_get_info(connection->channel, &info), 0);
    return info;
}

weir_bytes pair_bytes(size_t len)
{
    static uint8_t bytes[4 << 20];
    static bool is_filled;
    if (!is_filled)
        random_fill(&(struct random){1}, bytes, sizeof bytes);
    is_filled = true;
    assert_true(len <= sizeof bytes);
    return weir_bytes_of(bytes, len);
}

void pair_note_status(void *arg, int status)
{
    *(int *)arg = status;
}

void pair_turn(uint64_t since_ms)
{
    assert_int_equal(weir_loop_run_once(pair.loop, 5), 0);
    assert_true(weir_loop_now_ms(pair.loop) - since_ms < TEST_PATIENCE_MS);
}

void pair_run_for(uint64_t duration_ms)
{
    weir_loop_run_once(pair.loop, 0);
    uint64_t end_ms = weir_loop_now_ms(pair.loop) + duration_ms;
    WAIT_FOR(weir_loop_now_ms(pair.loop) >= end_ms);
}
