/* files_test.c: files that give up their descriptors when too many are open. transports: none */
#include "support/peer.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/buffer/file.h>

enum { LIMIT = 128, QUOTA = LIMIT / 4, FILES = 2 * LIMIT };

static char path[] = "/tmp/weir-files-XXXXXX";
static weir_file *files[FILES];
static int releases, descriptors_before;

static int reopen(void *name)
{
    int fd = open(name, O_RDONLY | O_CLOEXEC);
    return fd < 0 ? -errno : fd;
}

static void count_release(void *unused)
{
    releases++;
}

static void write_file(const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static int open_many(void **unused)
{
    write_file("first");
    releases = 0;
    descriptors_before = count_descriptors();
    for (size_t i = 0; i < FILES; i++) {
        assert_int_equal(weir_file_open(path, &files[i], NULL), 0);
        assert_int_equal(weir_file_spare_descriptor(files[i], reopen, count_release, path), i >= QUOTA);
    }
    return 0;
}

static int release_all(void **unused)
{
    for (size_t i = 0; i < FILES; i++)
        weir_file_release(files[i]);
    assert_int_equal(releases, FILES - QUOTA);
    assert_int_equal(count_descriptors(), descriptors_before);
    unlink(path);
    return 0;
}

static int read_whole(weir_file *file)
{
    weir_buf text = {0};
    weir_file_range range = weir_file_whole(file);
    int err = weir_file_range_read(&range, SIZE_MAX, &text);
    assert_true(weir_bytes_equal_text(&text.bytes, err ? "" : "first"));
    weir_buf_release(&text);
    return err;
}

static void every_file_can_be_read_and_a_quarter_of_the_limit_is_held(void **unused)
{
    for (size_t i = 0; i < FILES; i++)
        assert_int_equal(read_whole(files[i]), 0);
    weir_bytes mapped;
    weir_file_range whole = weir_file_whole(files[QUOTA]);
    assert_int_equal(weir_file_range_map(&whole, &mapped, NULL), 0);
    assert_true(weir_bytes_equal_text(&mapped, "first"));
    weir_bytes_release(&mapped);
    assert_int_equal(count_descriptors(), descriptors_before + QUOTA);
}

static void a_descriptor_that_is_asked_for_stays(void **unused)
{
    int fd = weir_file_fd(files[QUOTA]);
    assert_true(fd >= 0);
    unlink(path);
    assert_int_equal(read_whole(files[QUOTA]), 0);
    assert_int_equal(weir_file_fd(files[QUOTA]), fd);
    assert_int_equal(weir_file_fd(files[QUOTA + 1]), WEIR_ETRUNCATED);
}

static void another_file_under_the_same_name_is_never_read(void **unused)
{
    unlink(path);
    write_file("other");
    assert_int_equal(read_whole(files[0]), 0);
    assert_int_equal(read_whole(files[QUOTA]), WEIR_ETRUNCATED);
}

static void nor_is_one_that_has_changed(void **unused)
{
    write_file("other");
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    assert_int_equal(read_whole(files[QUOTA]), WEIR_ETRUNCATED);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_many, release_all)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_file_can_be_read_and_a_quarter_of_the_limit_is_held),
        TEST(a_descriptor_that_is_asked_for_stays),
        TEST(another_file_under_the_same_name_is_never_read),
        TEST(nor_is_one_that_has_changed),
    };
    close(mkstemp(path));
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){LIMIT, LIMIT});
    return cmocka_run_group_tests(tests, NULL, NULL);
}
