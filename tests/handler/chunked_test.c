/* chunked_test.c: the chunked writer, on an embedded channel. transports: none */
#include "support/test.h"

#include <pthread.h>
#include <weir/weir.h>

enum { CHUNK_BYTES = 100, NOT_YET = 1 };

struct rig {
    weir_embedded *embedded;
    weir_channel *channel;
    weir_source *source;
    weir_buf output;
    size_t ready; /* Bytes that the source can give now. */
    int when_dry; /* What it returns once they are gone. */
    int pulls, dones, done_status, mark_status;
};

static int pull(void *arg, weir_buf *chunk, size_t len)
{
    struct rig *rig = arg;
    rig->pulls++;
    if (!rig->ready)
        return rig->when_dry;
    len = len < rig->ready ? len : rig->ready;
    rig->ready -= len;
    return weir_buf_printf(chunk, "%*s", (int)len, "");
}

static void done(void *arg, int status)
{
    struct rig *rig = arg;
    rig->dones++;
    rig->done_status = status;
}

static void marked(void *arg, int status)
{
    ((struct rig *)arg)->mark_status = status;
}

static int add_writer(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_chunked_writer(&WEIR_CHUNKED_WRITER(.chunk_bytes = CHUNK_BYTES)));
}

static void write_text(struct rig *rig, const char *text, int expected)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    assert_int_equal(weir_channel_write(rig->channel, weir_msg_of_bytes(&bytes)), expected);
}

/* Writes "<" and a source of spaces. */
static void begin(struct rig *rig, bool manual_flush)
{
    const weir_channel_options *options =
        &WEIR_CHANNEL(.high_water_bytes = 1000, .manual_flush = manual_flush);
    rig->mark_status = NOT_YET;
    assert_int_equal(
        weir_embedded_new(&WEIR_EMBEDDED(.setup = add_writer, .channel = options), &rig->embedded, NULL), 0);
    rig->channel = weir_embedded_channel(rig->embedded);
    assert_int_equal(weir_source_new(&WEIR_SOURCE(.pull = pull, .done = done, .arg = rig), &rig->source), 0);
    write_text(rig, "<", 0);
    assert_int_equal(weir_channel_write(rig->channel, weir_msg_of_source(rig->source)), 0);
    assert_int_equal(rig->pulls, 0);
}

/* Reads as a peer would, until no more comes. Returns all that it has read so far. */
static size_t drain(struct rig *rig)
{
    for (int quiet = 0; quiet < 3;) {
        size_t before = rig->output.bytes.len;
        assert_int_equal(weir_embedded_take_output(rig->embedded, &rig->output), 0);
        quiet = rig->output.bytes.len == before ? quiet + 1 : 0;
    }
    return rig->output.bytes.len;
}

static void end(struct rig *rig, int status)
{
    weir_embedded_free(rig->embedded);
    assert_int_equal(rig->dones, 1);
    assert_int_equal(rig->done_status, status);
    assert_int_equal(weir_source_resume(rig->source), WEIR_ECLOSED);
    weir_source_release(rig->source);
    weir_buf_release(&rig->output);
    assert_int_equal(rig->dones, 1);
}

static void it_pulls_only_up_to_the_high_mark(void **unused)
{
    struct rig rig = {.ready = 50000};
    weir_msg first;
    begin(&rig, false);
    assert_true(weir_embedded_take_write(rig.embedded, &first));
    weir_msg_release(&first);
    weir_embedded_advance(rig.embedded, 1000);
    assert_in_range(rig.pulls, 2, 1000 / CHUNK_BYTES + 1);
    assert_false(weir_channel_is_writable(rig.channel));
    assert_int_equal(drain(&rig), 50000);
    assert_int_equal(weir_channel_pending_bytes(rig.channel), 0);
    end(&rig, 0);
}

static void *resume(void *source)
{
    return weir_source_resume(source) == 0 ? source : NULL;
}

static void all_that_follows_waits_for_a_source_with_nothing_yet(void **unused)
{
    for (int closes = 0; closes < 2; closes++) {
        struct rig rig = {.ready = 250, .when_dry = WEIR_EAGAIN};
        begin(&rig, false);
        write_text(&rig, ">", 0);
        assert_int_equal(weir_channel_mark(rig.channel, marked, &rig), 0);
        assert_int_equal(closes ? weir_channel_close(rig.channel) : weir_channel_shutdown(rig.channel), 0);
        write_text(&rig, "too late", WEIR_ECLOSED);
        assert_int_equal(drain(&rig), 251);
        assert_int_equal(rig.pulls, 4);
        assert_int_equal(rig.mark_status, NOT_YET);
        assert_false(weir_embedded_output_ended(rig.embedded));

        pthread_t thread;
        void *resumed;
        rig.ready = 5;
        rig.when_dry = 0;
        assert_int_equal(pthread_create(&thread, NULL, resume, rig.source), 0);
        pthread_join(thread, &resumed);
        assert_non_null(resumed);
        assert_int_equal(drain(&rig), 257);
        assert_int_equal(weir_bytes_find_byte(&rig.output.bytes, 0, '>'), 256);
        assert_int_equal(rig.mark_status, 0);
        assert_true(weir_embedded_output_ended(rig.embedded));
        end(&rig, 0);
    }
}

static void writes_that_wait_cannot_starve_the_source(void **unused)
{
    struct rig rig = {.ready = 5000};
    begin(&rig, false);
    for (int i = 0; i < 200; i++)
        write_text(&rig, "0123456789", 0);
    assert_false(weir_channel_is_writable(rig.channel));
    assert_int_equal(drain(&rig), 7001);
    assert_int_equal(weir_bytes_find_byte(&rig.output.bytes, 0, '0'), 5001);
    end(&rig, 0);
}

static void the_limit_bounds_even_empty_writes_that_wait(void **unused)
{
    struct rig rig = {.when_dry = WEIR_EAGAIN};
    begin(&rig, false);
    assert_int_equal(weir_channel_configure(rig.channel, &WEIR_CHANNEL(.max_output_bytes = 3200), NULL), 0);
    int count = 0;
    while (count < 1000 && weir_channel_write_text(rig.channel, "") == 0)
        count++;
    assert_in_range(count, 256, 256 + 100);
    end(&rig, WEIR_EOVERFLOW);
}

static void with_manual_flushing_one_flush_sends_it_all(void **unused)
{
    struct rig rig = {.ready = 5000};
    begin(&rig, true);
    assert_int_equal(drain(&rig), 0);
    assert_int_equal(weir_channel_flush(rig.channel), 0);
    assert_int_equal(drain(&rig), 5001);
    end(&rig, 0);
}

static void a_source_that_fails_aborts_the_channel(void **unused)
{
    struct rig rig = {.ready = 250, .when_dry = -EIO};
    begin(&rig, false);
    write_text(&rig, ">", 0);
    assert_int_equal(weir_channel_mark(rig.channel, marked, &rig), 0);
    drain(&rig);
    assert_int_equal(weir_bytes_find_byte(&rig.output.bytes, 0, '>'), WEIR_NOT_FOUND);
    assert_int_equal(weir_embedded_take_error(rig.embedded, NULL), -EIO);
    assert_int_equal(weir_channel_close_reason(rig.channel), -EIO);
    assert_true(rig.mark_status < 0);
    end(&rig, -EIO);
}

static void a_source_hears_that_its_channel_has_gone(void **unused)
{
    struct rig rig = {.when_dry = WEIR_EAGAIN};
    begin(&rig, false);
    drain(&rig);
    assert_int_equal(weir_channel_write(rig.channel, weir_msg_of_source(rig.source)), WEIR_EINVAL);
    assert_int_equal(weir_source_resume(rig.source), 0);
    weir_channel_abort(rig.channel, WEIR_ESTALLED);
    end(&rig, WEIR_ESTALLED);
}

static void removal_in_mid_source_aborts_the_channel(void **unused)
{
    struct rig rig = {.when_dry = WEIR_EAGAIN};
    begin(&rig, false);
    drain(&rig);
    assert_int_equal(weir_pipeline_remove(weir_pipeline_find(rig.channel, "chunked writer")), 0);
    drain(&rig);
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_ECANCELED);
    end(&rig, WEIR_ECANCELED);
}

static void a_source_that_is_never_written_is_cancelled(void **unused)
{
    struct rig rig = {0};
    assert_int_equal(weir_source_new(&WEIR_SOURCE(.done = done, .arg = &rig), &rig.source), WEIR_EINVAL);
    assert_int_equal(weir_source_new(&WEIR_SOURCE(.pull = pull, .done = done, .arg = &rig), &rig.source), 0);
    assert_int_equal(weir_source_resume(rig.source), 0);
    weir_source_release(rig.source);
    assert_true(rig.dones == 1 && rig.done_status == WEIR_ECANCELED && rig.pulls == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pulls_only_up_to_the_high_mark),
        cmocka_unit_test(all_that_follows_waits_for_a_source_with_nothing_yet),
        cmocka_unit_test(writes_that_wait_cannot_starve_the_source),
        cmocka_unit_test(the_limit_bounds_even_empty_writes_that_wait),
        cmocka_unit_test(with_manual_flushing_one_flush_sends_it_all),
        cmocka_unit_test(a_source_that_fails_aborts_the_channel),
        cmocka_unit_test(a_source_hears_that_its_channel_has_gone),
        cmocka_unit_test(removal_in_mid_source_aborts_the_channel),
        cmocka_unit_test(a_source_that_is_never_written_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
