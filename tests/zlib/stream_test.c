/* stream_test.c: the zlib handlers, against zlib's own one-shot calls. transports: none */
#include "support/random.h"
#include "support/rig.h"

#include <weir/zlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { PIECE_BYTES = 16 << 10, MIB = 1 << 20 };

static const int window_bits[] = {
    [WEIR_ZLIB_FORMAT_ZLIB] = 15, [WEIR_ZLIB_FORMAT_GZIP] = 31, [WEIR_ZLIB_FORMAT_RAW] = -15};
static uint8_t text[200000], zeros[MIB];

/* Runs of one byte between noise, so that some pieces expand greatly and some not at all. */
static int make_text(void **unused)
{
    struct random random = {1};
    random_fill(&random, text, sizeof text);
    for (size_t at = 0; at < sizeof text; at += 40000)
        memset(text + at, 'a', 39000);
    return 0;
}

static void append_deflated(weir_buf *to, weir_zlib_format format, const uint8_t *data, size_t len)
{
    z_stream stream = {.next_in = data, .avail_in = (uInt)len};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, window_bits[format], 8, Z_DEFAULT_STRATEGY), Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, len);
    assert_int_equal(weir_buf_reserve(to, stream.avail_out, &stream.next_out), 0);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    weir_buf_commit(to, stream.total_out);
    deflateEnd(&stream);
}

static void expect_inflates(const weir_bytes *wire, weir_zlib_format format, size_t len, int status)
{
    static uint8_t plain[sizeof text + 1];
    z_stream stream = {
        .next_in = wire->data, .avail_in = (uInt)wire->len, .next_out = plain, .avail_out = sizeof plain};
    assert_int_equal(inflateInit2(&stream, window_bits[format]), Z_OK);
    assert_int_equal(inflate(&stream, Z_SYNC_FLUSH), status);
    assert_int_equal(stream.avail_in, 0);
    assert_int_equal(stream.total_out, len);
    assert_memory_equal(plain, text, len);
    inflateEnd(&stream);
}

static void every_flush_and_the_end_can_be_inflated(void **unused)
{
    for (weir_zlib_format format = 0; format <= WEIR_ZLIB_FORMAT_RAW; format++) {
        weir_embedded *rig = rig_new(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.format = format)));
        weir_buf wire = {0};
        for (size_t at = 0, len = 1; at + len <= sizeof text; at += len, len *= 7) {
            assert_int_equal(rig_write_data(rig, text + at, len), 0);
            assert_int_equal(weir_embedded_take_output(rig, &wire), 0);
            expect_inflates(&wire.bytes, format, at + len, Z_OK);
        }
        assert_int_equal(rig_write_data(rig, text + 137257, sizeof text - 137257), 0);
        (format == WEIR_ZLIB_FORMAT_GZIP ? weir_channel_shutdown
                                         : weir_channel_close)(weir_embedded_channel(rig));
        assert_int_equal(rig_write(rig, "late"), WEIR_ECLOSED);
        assert_int_equal(weir_embedded_take_output(rig, &wire), 0);
        expect_inflates(&wire.bytes, format, sizeof text, Z_STREAM_END);
        assert_in_range(wire.bytes.len, 5000, 7000);
        weir_buf_release(&wire);
        rig_free(rig);
    }
}

static void streams_inflate_on_any_split(void **unused)
{
    static const size_t lengths[] = {
        0, 1, PIECE_BYTES - 1, PIECE_BYTES, PIECE_BYTES + 1, 2 * PIECE_BYTES, sizeof text};
    static const size_t steps[] = {1, 2, 37, SIZE_MAX};
    for (weir_zlib_format format = 0; format <= WEIR_ZLIB_FORMAT_DETECT; format++) {
        weir_buf wire = {0}, plain = {0};
        for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
            append_deflated(&wire, format == WEIR_ZLIB_FORMAT_DETECT ? i % 2 : format, text, lengths[i]);
            weir_buf_append(&plain, text, lengths[i]);
        }
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            weir_embedded *rig = rig_new(weir_zlib_decoder(&WEIR_ZLIB_DECODER(.format = format)));
            weir_buf found = {0};
            for (weir_bytes rest = wire.bytes, step; (step = weir_bytes_take(&rest, steps[i])).len;)
                weir_embedded_feed(rig, weir_msg_of_bytes(&step));
            rig_take_reads(rig, &found);
            assert_true(weir_bytes_equal(&found.bytes, &plain.bytes));
            weir_embedded_end_input(rig);
            weir_buf_release(&found);
            rig_free(rig);
        }
        weir_buf_release(&wire);
        weir_buf_release(&plain);
    }
}

static int count_bytes(weir_ctx *ctx, weir_msg msg)
{
    *(size_t *)weir_ctx_arg(ctx) += weir_msg_size(msg);
    assert_in_range(weir_msg_size(msg), 1, PIECE_BYTES);
    return 0;
}

static const weir_handler counter = WEIR_HANDLER(.read = count_bytes);

static void inflation_is_bounded(void **unused)
{
    weir_buf wire = {0};
    append_deflated(&wire, WEIR_ZLIB_FORMAT_ZLIB, zeros, MIB);
    size_t total = 0;
    weir_embedded *rig = rig_new(weir_zlib_decoder(NULL), weir_stage_of(&counter, &total));
    for (int i = 0; i < 100; i++)
        weir_embedded_feed(rig, weir_msg_of_bytes(&wire.bytes));
    rig_expect_error(rig, WEIR_ETOOLONG, "max_ratio");
    assert_in_range(total, 16 * MIB, 22 * MIB);
    rig_free(rig);

    for (size_t max = MIB - 1; max <= MIB; max++) {
        total = 0;
        rig =
            rig_new(weir_zlib_decoder(&WEIR_ZLIB_DECODER(.max_bytes = max)), weir_stage_of(&counter, &total));
        weir_embedded_feed(rig, weir_msg_of_bytes(&wire.bytes));
        assert_int_equal(total, max);
        if (max < MIB)
            rig_expect_error(rig, WEIR_ETOOLONG, "max_bytes");
        rig_free(rig);
    }
    weir_buf_release(&wire);
}

static int pause_after(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_pause(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static void a_pause_holds_between_any_two_pieces(void **unused)
{
    static const weir_handler slow = WEIR_HANDLER(.name = "slow", .read = pause_after);
    weir_buf wire = {0};
    append_deflated(&wire, WEIR_ZLIB_FORMAT_RAW, zeros, MIB);
    weir_embedded *rig = rig_new(weir_zlib_decoder(&WEIR_ZLIB_DECODER(.format = WEIR_ZLIB_FORMAT_RAW)),
                                 weir_stage_of(&slow, NULL));
    weir_embedded_feed(rig, weir_msg_of_bytes(&wire.bytes));
    weir_embedded_end_input(rig);
    for (int piece = 0; piece < MIB / PIECE_BYTES; piece++) {
        assert_int_equal(rig_take_reads(rig, NULL), PIECE_BYTES);
        weir_ctx_resume(rig_ctx(rig, "slow"));
    }
    assert_false(rig_is_open(rig));
    weir_buf_release(&wire);
    rig_free(rig);
}

static void bad_and_short_streams_are_named(void **unused)
{
    weir_buf wire = {0};
    append_deflated(&wire, WEIR_ZLIB_FORMAT_ZLIB, text, 100);
    for (int corrupt = 0; corrupt < 2; corrupt++) {
        weir_embedded *rig = rig_new(weir_zlib_decoder(NULL));
        weir_embedded_feed_data(rig, wire.bytes.data, wire.bytes.len - 2);
        if (corrupt)
            rig_feed(rig, "??");
        weir_embedded_end_input(rig);
        assert_int_equal(rig_take_reads(rig, NULL), 100);
        rig_expect_error(rig, corrupt ? WEIR_EPROTO : WEIR_ETRUNCATED,
                         corrupt ? "data check" : "compressed stream");
        rig_free(rig);
    }
    weir_buf_release(&wire);
}

static void senseless_settings_are_refused_by_name(void **unused)
{
    rig_expect_refusal(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.level = 10)), "level");
    rig_expect_refusal(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.window_bits = 8)), "window_bits");
    rig_expect_refusal(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.memory_level = -1)), "memory_level");
    rig_expect_refusal(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.format = WEIR_ZLIB_FORMAT_DETECT)), "format");
    rig_expect_refusal(weir_zlib_decoder(&WEIR_ZLIB_DECODER(.format = 9)), "format");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flush_and_the_end_can_be_inflated),
        cmocka_unit_test(streams_inflate_on_any_split),
        cmocka_unit_test(inflation_is_bounded),
        cmocka_unit_test(a_pause_holds_between_any_two_pieces),
        cmocka_unit_test(bad_and_short_streams_are_named),
        cmocka_unit_test(senseless_settings_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, make_text, NULL);
}
