/* file_test.c: opening, reading and mapping files. transports: none */
#include "scratch_file.h"
#include "support/peer.h"
#include "support/random.h"

static void only_regular_files_open(void **unused)
{
    (void)unused;
    static const struct {
        const char *path, *words;
        int err;
    } cases[] = {{"tests/missing", "open tests/missing: no such file", WEIR_ENOENT},
                 {"tests", "is a directory", -EISDIR},
                 {"/dev/null", "not a regular file", WEIR_EINVAL}};
    int descriptors = count_descriptors();
    weir_file *file;
    weir_error error;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(weir_file_open(cases[i].path, &file, &error), cases[i].err);
        assert_non_null(strstr(error.message, cases[i].words));
    }
    assert_int_equal(weir_file_adopt(-1, &file, NULL), -EBADF);
    assert_int_equal(weir_file_open("LICENSE", &file, NULL), 0);
    assert_true(weir_file_size(file) > 0);
    weir_file_retain(file);
    weir_file_release(file);
    assert_int_equal(count_descriptors(), descriptors + 1);
    weir_file_release(file);
    assert_int_equal(count_descriptors(), descriptors);
}

static void a_range_is_read_from_its_front_until_the_file_shrinks(void **unused)
{
    (void)unused;
    weir_file_range range = {scratch_file("0123456789", 10), 1, 8};
    weir_buf buf = {0};
    assert_int_equal(weir_file_range_read(&range, 3, &buf), 0);
    assert_int_equal(ftruncate(weir_file_fd(range.file), 6), 0);
    assert_int_equal(weir_file_range_read(&range, 100, &buf), WEIR_ETRUNCATED);
    assert_true(weir_bytes_equal_text(&buf.bytes, "123") && range.offset == 4 && range.len == 5);
    range.len = 2;
    assert_int_equal(weir_file_range_read(&range, 100, &buf), 0);
    assert_int_equal(weir_file_range_read(&range, 100, &buf), 0);
    assert_true(weir_bytes_equal_text(&buf.bytes, "12345") && range.len == 0);
    weir_buf_release(&buf);
    weir_file_release(range.file);
}

static void a_mapping_starts_anywhere_and_outlives_its_file(void **unused)
{
    (void)unused;
    static uint8_t content[100000];
    random_fill(&(struct random){1}, content, sizeof content);
    weir_file *file = scratch_file(content, sizeof content);
    weir_bytes mapped, kept;
    assert_int_equal(weir_file_range_map(&(weir_file_range){file, 100000, 0}, &mapped, NULL), 0);
    assert_int_equal(mapped.len, 0);
    assert_int_equal(weir_file_range_map(&(weir_file_range){file, 70001, 30000}, &mapped, NULL),
                     WEIR_ETRUNCATED);
    assert_int_equal(weir_file_range_map(&(weir_file_range){file, 70001, 29999}, &mapped, NULL), 0);
    weir_file_release(file);
    assert_int_equal(weir_bytes_keep(&mapped, &kept), 0);
    assert_ptr_equal(kept.data, mapped.data);
    weir_bytes_release(&mapped);
    assert_int_equal(kept.len, 29999);
    assert_memory_equal(kept.data, content + 70001, 29999);
    weir_bytes_release(&kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_regular_files_open),
        cmocka_unit_test(a_range_is_read_from_its_front_until_the_file_shrinks),
        cmocka_unit_test(a_mapping_starts_anywhere_and_outlives_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
