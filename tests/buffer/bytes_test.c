/* bytes_test.c: views, and numbers in every layout. transports: none */
#include "support/random.h"
#include "support/test.h"

#include <weir/buffer/buf.h>

static void numbers_have_their_known_encodings(void **unused)
{
    (void)unused;
    static const struct {
        weir_layout layout;
        const char *encoded;
        uint64_t as_uint;
        int64_t as_int;
    } cases[] = {
        {WEIR_BYTE, "\x80", 0x80, -128},
        {WEIR_BE16, "\x01\x02", 0x0102, 0x0102},
        {WEIR_LE16, "\xfe\xff", 0xfffe, -2},
        {WEIR_BE24, "\xff\xff\xfe", 0xfffffe, -2},
        {WEIR_LE24, "\x01\x02\x03", 0x030201, 0x030201},
        {WEIR_BE32, "\x7f\xff\xff\xff", INT32_MAX, INT32_MAX},
        {WEIR_LE32, "\xfd\xff\xff\xff", 0xfffffffd, -3},
        {WEIR_BE64, "\x01\x02\x03\x04\x05\x06\x07\x08", 0x0102030405060708, 0x0102030405060708},
        {WEIR_LE64, "\xfe\xff\xff\xff\xff\xff\xff\xff", UINT64_MAX - 1, -2},
        {WEIR_VARINT, "\x7f", 127, -64},
        {WEIR_VARINT, "\xac\x02", 300, 150},
        {WEIR_VARINT, "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", UINT64_MAX, INT64_MIN},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_layout layout = cases[i].layout;
        size_t len = strlen(cases[i].encoded);
        weir_buf buf = {0};
        uint64_t as_uint = 0;
        int64_t as_int = 0;
        assert_int_equal(weir_buf_write_uint(&buf, layout, cases[i].as_uint), 0);
        assert_int_equal(weir_buf_write_int(&buf, layout, cases[i].as_int), 0);
        assert_int_equal(buf.bytes.len, 2 * len);
        assert_memory_equal(buf.bytes.data, cases[i].encoded, len);
        assert_memory_equal(buf.bytes.data + len, cases[i].encoded, len);

        assert_int_equal(weir_bytes_peek_int(&buf.bytes, len, layout, &as_int), 0);
        assert_int_equal(weir_bytes_read_uint(&buf.bytes, layout, &as_uint), 0);
        assert_true(as_uint == cases[i].as_uint && as_int == cases[i].as_int && buf.bytes.len == len);

        weir_bytes cut = weir_bytes_of(cases[i].encoded, len - 1);
        assert_int_equal(weir_bytes_read_uint(&cut, layout, &as_uint), WEIR_EBOUNDS);
        assert_int_equal(weir_bytes_peek_uint(&buf.bytes, SIZE_MAX, layout, &as_uint), WEIR_EBOUNDS);
        assert_true(as_uint == cases[i].as_uint && cut.len == len - 1);
        weir_buf_release(&buf);
    }
}

static void a_number_is_written_only_if_it_reads_back(void **unused)
{
    (void)unused;
    static const weir_layout layouts[] = {WEIR_BYTE, WEIR_BE16, WEIR_BE24, WEIR_BE32, WEIR_BE64,
                                          WEIR_LE16, WEIR_LE24, WEIR_LE32, WEIR_LE64, WEIR_VARINT};
    struct random random = {1};
    weir_buf buf = {0};
    for (int i = 0; i < 20000; i++) {
        weir_layout layout = layouts[random_below(&random, 10)];
        size_t bits = 8 * weir_layout_width(layout);
        int64_t value = (int64_t)random_next(&random) >> random_below(&random, 64), back = 0;
        bool fits = bits >= 64 || (value >= -(INT64_C(1) << (bits - 1)) && value < INT64_C(1) << (bits - 1));
        assert_int_equal(weir_buf_write_int(&buf, layout, value), fits ? 0 : WEIR_EBOUNDS);
        assert_int_equal(buf.bytes.len, weir_number_size(layout, weir_number_of_int(layout, value)));
        if (fits)
            assert_true(weir_bytes_read_int(&buf.bytes, layout, &back) == 0 && back == value);
    }
    weir_buf_release(&buf);
}

static void floats_are_ieee(void **unused)
{
    (void)unused;
    weir_buf buf = {0};
    double value = 0;
    assert_int_equal(weir_buf_write_float(&buf, WEIR_BE32, -2.5), 0);
    assert_int_equal(weir_buf_write_float(&buf, WEIR_LE64, 1.5), 0);
    assert_memory_equal(buf.bytes.data, "\xc0\x20\0\0\0\0\0\0\0\0\xf8\x3f", 12);
    assert_true(weir_bytes_peek_float(&buf.bytes, 4, WEIR_LE64, &value) == 0 && value == 1.5);
    assert_int_equal(weir_bytes_read_float(&buf.bytes, WEIR_VARINT, &value), WEIR_EINVAL);
    assert_true(weir_bytes_read_float(&buf.bytes, WEIR_BE32, &value) == 0 && value == -2.5);
    weir_buf_release(&buf);
}

static void a_varint_over_64_bits_is_refused(void **unused)
{
    (void)unused;
    weir_bytes bytes = weir_bytes_of_text("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02");
    uint64_t value;
    assert_int_equal(weir_bytes_read_uint(&bytes, WEIR_VARINT, &value), WEIR_EPROTO);
    assert_int_equal(bytes.len, 10);
}

static void a_run_of_reads_is_all_or_nothing(void **unused)
{
    (void)unused;
    static const char frame[] = "\xff\0\3abc\x3f\x80\0\0!";
    for (size_t len = 0; len < sizeof frame; len++) {
        weir_bytes input = weir_bytes_of(frame, len);
        weir_reader reader = weir_reader_of(&input);
        int64_t type = weir_reader_int(&reader, WEIR_BYTE);
        weir_bytes body = weir_reader_bytes(&reader, weir_reader_uint(&reader, WEIR_BE16));
        double scale = weir_reader_float(&reader, WEIR_BE32);
        int err = weir_reader_finish(&reader, &input);
        if (len < 10)
            assert_true(err == WEIR_EBOUNDS && input.len == len && scale == 0);
        else
            assert_true(!err && input.len == len - 10 && type == -1 && scale == 1);
        assert_true(weir_bytes_equal_text(&body, len < 6 ? "" : "abc"));
    }
}

static void slices_and_searches_stay_in_bounds(void **unused)
{
    (void)unused;
    weir_bytes text = weir_bytes_of_text("one\r\ntwo\r\n"), none = {0}, slice;
    char copy[3];
    assert_int_equal(weir_bytes_slice(&text, 5, 4, &slice), 0);
    assert_int_equal(weir_bytes_slice(&text, 5, 6, &slice), WEIR_EBOUNDS);
    assert_int_equal(weir_bytes_slice(&text, 2, SIZE_MAX, &slice), WEIR_EBOUNDS);
    assert_true(weir_bytes_equal_text(&slice, "two\r"));
    assert_int_equal(weir_bytes_find(&text, 4, "\r\n", 2), 8);
    assert_int_equal(weir_bytes_find(&slice, 0, "\r\n", 2), WEIR_NOT_FOUND);
    assert_int_equal(weir_bytes_find(&text, 11, "", 0), WEIR_NOT_FOUND);
    assert_int_equal(weir_bytes_find_byte(&text, 1, 'o'), 7);
    assert_int_equal(weir_bytes_find_byte(&none, 0, 0), WEIR_NOT_FOUND);
    assert_int_equal(weir_bytes_read(&slice, 3, copy), 0);
    assert_int_equal(weir_bytes_read(&slice, 2, copy), WEIR_EBOUNDS);
    assert_memory_equal(copy, "two", 3);
    assert_int_equal(weir_bytes_take(&slice, 9).len, 1);
    assert_true(weir_bytes_equal(&slice, &none));
}

static void keeping_copies_small_pieces_and_references_large_ones(void **unused)
{
    (void)unused;
    static const struct {
        size_t block, piece;
        bool shared;
    } cases[] = {{65536, 0, false},
                 {65536, 4095, false},
                 {65536, 4096, true},
                 {1 << 20, 8192, false},
                 {1 << 20, 65536, true}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_bytes whole = weir_bytes_of_block(weir_block_new(NULL, cases[i].block)), piece, kept;
        memset(weir_block_data(whole.block), 'x', whole.len);
        assert_int_equal(weir_bytes_slice(&whole, 1, cases[i].piece, &piece), 0);
        assert_int_equal(weir_bytes_keep(&piece, &kept), 0);
        assert_int_equal(kept.data == piece.data, cases[i].shared);
        assert_int_equal(weir_block_is_shared(whole.block), cases[i].shared);
        assert_true(weir_bytes_equal(&kept, &piece));
        weir_bytes_release(&whole);
        weir_bytes_release(&kept);
    }
}

static void the_hex_dump_is_like_hexdumps(void **unused)
{
    (void)unused;
    static const char expected[] =
        "00000000  47 45 54 20 2f 20 48 54  54 50 2f 31 2e 31 0d 0a  |GET / HTTP/1.1..|\n"
        "00000010  ff 21                                             |.!|\n";
    weir_bytes bytes = weir_bytes_of_text("GET / HTTP/1.1\r\n\xff!");
    char text[sizeof expected];
    assert_int_equal(weir_bytes_hex_dump(&bytes, text, sizeof text), sizeof expected - 1);
    assert_string_equal(text, expected);
    assert_int_equal(weir_bytes_hex_dump(&bytes, text, 13), sizeof expected - 1);
    assert_string_equal(text, "00000000  47");
    assert_int_equal(weir_bytes_hex_dump(&bytes, NULL, 0), sizeof expected - 1);
}

static void bytes_are_ordered_as_in_a_dictionary(void **unused)
{
    const weir_bytes sorted[] = {{0},
                                 weir_bytes_of("", 1),
                                 weir_bytes_of("a", 1),
                                 weir_bytes_of("ab", 2),
                                 weir_bytes_of("b", 1),
                                 weir_bytes_of("\xff", 1)};
    enum { COUNT = sizeof sorted / sizeof *sorted };
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT; j++) {
            int order = weir_bytes_compare(&sorted[i], &sorted[j]);
            assert_true(i < j ? order < 0 : i > j ? order > 0 : order == 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_their_known_encodings),
        cmocka_unit_test(a_number_is_written_only_if_it_reads_back),
        cmocka_unit_test(floats_are_ieee),
        cmocka_unit_test(a_varint_over_64_bits_is_refused),
        cmocka_unit_test(a_run_of_reads_is_all_or_nothing),
        cmocka_unit_test(slices_and_searches_stay_in_bounds),
        cmocka_unit_test(keeping_copies_small_pieces_and_references_large_ones),
        cmocka_unit_test(the_hex_dump_is_like_hexdumps),
        cmocka_unit_test(bytes_are_ordered_as_in_a_dictionary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
