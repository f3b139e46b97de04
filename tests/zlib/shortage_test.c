/* shortage_test.c: a pipeline of stock handlers, with each allocation failing in turn.
 * Nothing may leak, and either the peer gets the whole answer or the channel reports an error.
 * transports: none */
#include "support/log_capture.h"
#include "support/rig.h"

#include <stdlib.h>
#include <weir/zlib.h>

static long allocations_left = -1;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return allocations_left-- == 0 ? NULL : realloc(memory, size);
}

static struct {
    weir_executor *executor;
    weir_channelset *set;
    weir_connection_limit *limit;
} shared;

static int join(weir_ctx *ctx)
{
    return weir_channelset_add(shared.set, weir_ctx_channel(ctx));
}

static int work(void *arg)
{
    return 0;
}

static int finish(weir_ctx *ctx, void *arg, int status)
{
    return status;
}

static int say_to_all(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_channelset_broadcast(shared.set, msg, NULL);
    return err ? err : weir_ctx_offload(ctx, shared.executor, work, finish, NULL);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler speaker = WEIR_HANDLER(.active = join, .read = say_to_all);
    weir_bytes semicolon = weir_bytes_of_text(";");
    weir_delimiter_options delimiter = WEIR_DELIMITER(.delimiters = &semicolon, .count = 1);
    return weir_pipeline_add(
        channel, weir_connection_guard(shared.limit), weir_idle(&WEIR_IDLE(.all_ms = 60000)),
        weir_write_timeout(&WEIR_TIMEOUT(.timeout_ms = 60000)),
        weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = 100, .write_bytes_per_second = 50)),
        weir_zlib_decoder(NULL), weir_zlib_encoder(NULL),
        weir_stage_on(shared.executor, weir_line_decoder(NULL)),
        weir_stage_on(shared.executor, weir_line_encoder(NULL)), weir_delimiter_decoder(&delimiter),
        weir_delimiter_encoder(&delimiter), weir_stage_of(&speaker, NULL));
}

/* Returns whether a failure was reported. */
static bool converse(const weir_bytes *request, weir_buf *answer)
{
    weir_embedded *rig;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = setup), &rig, NULL))
        return true;
    bool failed = weir_embedded_feed(rig, weir_msg_of_bytes(request));
    weir_embedded_end_input(rig);
    weir_embedded_advance(rig, 5000);
    long left = allocations_left;
    allocations_left = -1;
    assert_int_equal(weir_embedded_take_output(rig, answer), 0);
    failed |= weir_embedded_take_error(rig, NULL) || weir_channel_close_reason(weir_embedded_channel(rig));
    assert_true(failed || weir_embedded_output_ended(rig));
    weir_embedded_free(rig);
    allocations_left = left;
    return failed;
}

static void no_failure_goes_unnoticed(void **unused)
{
    weir_buf request = {0};
    weir_embedded *client = rig_new(weir_zlib_encoder(NULL));
    rig_write(client, "one;t\nwo;three;\n");
    weir_channel_close(weir_embedded_channel(client));
    weir_embedded_take_output(client, &request);
    rig_free(client);

    log_capture_start(WEIR_LOG_WARNING);
    assert_int_equal(weir_executor_new(NULL, &shared.executor, NULL), 0);
    assert_int_equal(
        weir_connection_limit_new(&WEIR_CONNECTION_LIMIT(.max_connections = 1), &shared.limit, NULL), 0);
    long failing = 0;
    for (bool reached = true; reached; failing++) {
        weir_buf answer = {0}, plain = {0};
        assert_int_equal(weir_channelset_new(NULL, &shared.set, NULL), 0);
        allocations_left = failing;
        bool failed = converse(&request.bytes, &answer);
        reached = allocations_left < 0;
        allocations_left = -1;
        assert_true(reached || !failed);
        if (!failed) {
            client = rig_new(weir_zlib_decoder(NULL));
            weir_embedded_feed(client, weir_msg_of_bytes(&answer.bytes));
            rig_take_reads(client, &plain);
            if (!weir_bytes_equal_text(&plain.bytes, "one;\r\ntwo;\r\nthree;\r\n"))
                fail_msg("allocation %ld failed, and the answer was \"%.*s\"", failing, (int)plain.bytes.len,
                         plain.bytes.data);
            rig_free(client);
        }
        assert_int_equal(weir_channelset_size(shared.set) + weir_connection_limit_count(shared.limit), 0);
        weir_channelset_free(shared.set);
        weir_buf_release(&answer);
        weir_buf_release(&plain);
    }
    assert_true(failing > 50);
    weir_connection_limit_free(shared.limit);
    weir_executor_free(shared.executor);
    weir_buf_release(&request);
    log_capture_stop();
}

int main(void)
{
    weir_set_allocator(allocate, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_failure_goes_unnoticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
