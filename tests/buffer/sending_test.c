/* sending_test.c: composites, files, sources and pools, on real sockets.
 * STREAM_MIB in the environment sets the length of the long stream. */
#include "scratch_file.h"
#include "serving.h"
#include "support/counter.h"
#include "support/log_capture.h"
#include "support/random.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/param.h>

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)

static uint8_t content[6 * MIB];

/* What a connection does once it is active, and what became of it. */
struct script {
    int (*run)(weir_ctx *ctx, struct script *script);
    weir_file *file;
    weir_source *source;
    struct counter closed;
    int close_reason;
};

static int run_script(weir_ctx *ctx)
{
    struct script *script = weir_ctx_arg(ctx);
    return script->run(ctx, script);
}

static void note_close(weir_ctx *ctx)
{
    struct script *script = weir_ctx_arg(ctx);
    script->close_reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    counter_add(&script->closed, 1);
}

static const weir_handler scripted =
    WEIR_HANDLER(.name = "script", .active = run_script, .inactive = note_close);

static int write_range(weir_ctx *ctx, weir_file *file, uint64_t offset, uint64_t len)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_file_range_type, &(weir_file_range){file, offset, len}));
}

static int send_composite(weir_ctx *ctx, struct script *script)
{
    static const size_t sizes[] = {10, 5000, 10, 5000, 10};
    weir_composite composite = weir_composite_in(weir_ctx_pool(ctx));
    int err = 0;
    for (size_t i = 0; !err && i < 5; i++) {
        weir_bytes part = weir_bytes_of_block(weir_block_wrap(content + composite.len, sizes[i], NULL, NULL));
        err = weir_composite_append(&composite, &part);
        weir_bytes_release(&part);
    }
    if (!err)
        err = composite.count == 5 ? weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &composite))
                                   : WEIR_EINVAL;
    weir_composite_release(&composite);
    return err;
}

static void a_composite_goes_out_as_one_send(void **unused)
{
    skip_under_qemu();
    struct script script = {.run = send_composite};
    struct serving serving = serving_start(NULL, &scripted, &script);
    int peer = peer_connect(serving.port);
    struct tcp_info info;
    peer_expect(peer, content, 10030);
    /* With TCP_NODELAY, every send makes a segment. */
    assert_int_equal(getsockopt(peer, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}), 0);
    assert_int_equal(info.tcpi_data_segs_in, 1);
    close(peer);
    serving_stop(&serving);
}

static int send_mixture(weir_ctx *ctx, struct script *script)
{
    weir_bytes mapped = {0};
    weir_source *source = NULL;
    bool failed = weir_file_range_map(&(weir_file_range){script->file, 7, 100 * KIB}, &mapped, NULL) ||
                  weir_source_of_file(&(weir_file_range){script->file, 3, 200 * KIB}, &source) ||
                  weir_ctx_write_text(ctx, "<") || write_range(ctx, script->file, 1, 5 * MIB) ||
                  weir_ctx_write_text(ctx, "|") || write_range(ctx, script->file, 9, 0) ||
                  weir_ctx_write(ctx, weir_msg_of_bytes(&mapped)) ||
                  weir_ctx_write(ctx, weir_msg_of_source(source)) || write_range(ctx, script->file, 5, 10) ||
                  weir_ctx_write_text(ctx, ">") || weir_ctx_close(ctx);
    weir_bytes_release(&mapped);
    weir_source_release(source);
    return failed ? WEIR_EINVAL : 0;
}

static void files_keep_their_order_among_other_writes(void **unused)
{
    struct script script = {.run = send_mixture, .file = scratch_file(content, sizeof content)};
    struct serving serving = serving_start(NULL, &scripted, &script);
    int peer = peer_connect(serving.port);
    peer_expect_text(peer, "<");
    peer_expect(peer, content + 1, 5 * MIB);
    peer_expect_text(peer, "|");
    peer_expect(peer, content + 7, 100 * KIB);
    peer_expect(peer, content + 3, 200 * KIB);
    peer_expect(peer, content + 5, 10);
    peer_expect_text(peer, ">");
    peer_expect_eof(peer);
    close(peer);
    serving_stop(&serving);
    weir_file_release(script.file);
}

static void close_once_sent(void *ctx, int status)
{
    if (status == 0)
        weir_ctx_close(ctx);
}

static int send_file(weir_ctx *ctx, struct script *script)
{
    int err = write_range(ctx, script->file, 0, weir_file_size(script->file));
    return err ? err : weir_ctx_mark(ctx, close_once_sent, ctx);
}

static int send_source(weir_ctx *ctx, struct script *script)
{
    int err = weir_ctx_write(ctx, weir_msg_of_source(script->source));
    return err ? err : weir_ctx_mark(ctx, close_once_sent, ctx);
}

static void an_empty_file_completes(void **unused)
{
    struct script script = {.run = send_file, .file = scratch_file("", 0)};
    struct serving serving = serving_start(NULL, &scripted, &script);
    int peer = peer_connect(serving.port);
    peer_expect_eof(peer);
    close(peer);
    serving_stop(&serving);
    weir_file_release(script.file);
}

static void a_file_that_shrinks_aborts_the_channel(void **unused)
{
    log_capture_start(WEIR_LOG_WARNING);
    for (int chunked = 0; chunked < 2; chunked++) {
        struct script script = {.run = chunked ? send_source : send_file, .file = scratch_file(content, MIB)};
        weir_file_range range = weir_file_whole(script.file);
        assert_int_equal(weir_source_of_file(&range, &script.source), 0);
        assert_int_equal(ftruncate(weir_file_fd(script.file), 300 * KIB), 0);
        struct serving serving = serving_start(NULL, &scripted, &script);
        int peer = peer_connect(serving.port);
        peer_expect_reset(peer);
        counter_wait(&script.closed, 1);
        assert_int_equal(script.close_reason, WEIR_ETRUNCATED);
        close(peer);
        serving_stop(&serving);
        weir_source_release(script.source);
        weir_file_release(script.file);
    }
    log_capture_stop();
}

static void a_peer_that_leaves_in_mid_file_raises_no_signal(void **unused)
{
    struct script script = {.run = send_file, .file = scratch_file(content, sizeof content)};
    struct serving serving = serving_start(NULL, &scripted, &script);
    int peer = peer_connect_narrow(serving.port);
    log_capture_start(WEIR_LOG_WARNING);
    peer_expect(peer, content, 10);
    peer_reset(peer);
    counter_wait(&script.closed, 1);
    assert_true(script.close_reason == -ECONNRESET || script.close_reason == -EPIPE);
    serving_stop(&serving);
    log_capture_stop();
    weir_file_release(script.file);
}

struct stream {
    size_t len;
    struct counter pulled;
};

static int pull_content(void *arg, weir_buf *chunk, size_t len)
{
    struct stream *stream = arg;
    size_t pulled = (size_t)counter_get(&stream->pulled), offset = pulled % sizeof content;
    len = MIN(MIN(len, stream->len - pulled), sizeof content - offset);
    counter_add(&stream->pulled, (long)len);
    return weir_buf_append(chunk, content + offset, len);
}

static void a_long_stream_reaches_a_slow_reader_in_flat_memory(void **unused)
{
    const char *mib = getenv("STREAM_MIB");
    struct stream stream = {.len = (mib ? strtoul(mib, NULL, 10) : 24) * MIB};
    struct script script = {.run = send_source};
    assert_int_equal(weir_source_new(&WEIR_SOURCE(.pull = pull_content, .arg = &stream), &script.source), 0);
    /* The cap is the proof: to queue more than this would abort the channel. */
    struct serving serving = serving_start(&WEIR_POOL(.max_bytes = 512 * KIB), &scripted, &script);
    int peer = peer_connect(serving.port);
    counter_wait(&stream.pulled, 1);
    assert_false(counter_try_wait(&stream.pulled, (long)stream.len, 50));
    for (size_t got = 0; got < stream.len; got += 16 * KIB)
        peer_expect(peer, content + got % sizeof content, 16 * KIB);
    peer_expect_eof(peer);
    assert_in_range(serving_stats(&serving).resident_bytes, 0, MIB);
    close(peer);
    serving_stop(&serving);
    weir_source_release(script.source);
}

/* Echoes each line once it is whole. */
static int echo_line(weir_ctx *ctx, weir_bytes *input)
{
    size_t end = weir_bytes_find_byte(input, 0, '\n');
    if (end == WEIR_NOT_FOUND)
        return 0;
    weir_bytes line = weir_bytes_take(input, end + 1);
    return weir_ctx_write(ctx, weir_msg_of_bytes(&line));
}

static const weir_handler line_echo =
    WEIR_HANDLER(.name = "line echo", .decode = echo_line, .inactive = note_close);

static void the_cap_aborts_only_the_channel_that_asked(void **unused)
{
    static char endless_line[64 * KIB];
    for (int unpooled = 0; unpooled < 2; unpooled++) {
        struct script script = {0};
        struct serving serving =
            serving_start(&WEIR_POOL(.max_bytes = MIB, .unpooled = unpooled), &line_echo, &script);
        int modest = peer_connect(serving.port), greedy = peer_connect(serving.port);
        log_capture_start(WEIR_LOG_WARNING);
        peer_send_text(modest, "one\ntw");
        peer_expect_text(modest, "one\n");
        assert_int_equal(serving_stats(&serving).chunks, !unpooled);

        for (size_t sent = 0; sent < 2 * MIB; sent += sizeof endless_line)
            if (send(greedy, endless_line, sizeof endless_line, MSG_NOSIGNAL) < 0)
                break;
        counter_wait(&script.closed, 1);
        assert_int_equal(script.close_reason, WEIR_ENOMEM);
        log_capture_expect("cap of 1048576 (max_bytes)");

        peer_send_text(modest, "o\n");
        peer_expect_text(modest, "two\n");
        close(greedy);
        close(modest);
        serving_stop(&serving);
        log_capture_stop();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_composite_goes_out_as_one_send),
        cmocka_unit_test(files_keep_their_order_among_other_writes),
        cmocka_unit_test(an_empty_file_completes),
        cmocka_unit_test(a_file_that_shrinks_aborts_the_channel),
        cmocka_unit_test(a_peer_that_leaves_in_mid_file_raises_no_signal),
        cmocka_unit_test(a_long_stream_reaches_a_slow_reader_in_flat_memory),
        cmocka_unit_test(the_cap_aborts_only_the_channel_that_asked),
    };
    random_fill(&(struct random){1}, content, sizeof content);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
