/* misuse_test.c: leaks and memory errors are caught. Each is committed by a child, which is this program
 * given the name of a mistake. Its checker is ASan in that build, and otherwise Valgrind. transports: none */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <weir/buffer/buf.h>

extern void __asan_init(void) __attribute__((weak)), __tsan_init(void) __attribute__((weak)); /* NOLINT */

static const char *program;
static char output[16384];

/* Reachable, so that only weir's own detector has anything to say. */
static weir_block *leaked[12800];

static void forgetful_maker(weir_pool *pool, size_t count)
{
    for (size_t i = 0; i < count; i++)
        leaked[i] = weir_block_new(pool, 5000);
}

static void forgetful_keeper(void)
{
    weir_bytes bytes = weir_bytes_of_block(leaked[0]), kept;
    weir_bytes_keep(&bytes, &kept);
    weir_bytes_release(&bytes);
}

static void leak_with_level(weir_leak_detection level)
{
    weir_pool *pool;
    weir_error error;
    if (weir_pool_new(&WEIR_POOL(.leaks = level), &pool, &error) != 0) {
        puts(error.message);
        return;
    }
    forgetful_maker(pool, 12800);
    printf("found %zu\n", weir_report_leaks());
    for (size_t i = 0; i < 12800; i++)
        weir_block_release(leaked[i]);
    weir_pool_release(pool);
}

static void misuse_block(const char *mistake, size_t size)
{
    weir_block *block = weir_block_new(NULL, size);
    volatile uint8_t *data = weir_block_data(block);
    data[strcmp(mistake, "overrun") == 0 ? size : size - 1] = 1;
    weir_block_release(block);
    /* A pool would hand out the same memory again, and so hide the mistake. */
    weir_block *next = weir_block_new(NULL, size);
    if (strcmp(mistake, "use-after-release") == 0)
        data[0] = 1;
    if (strcmp(mistake, "release-twice") == 0)
        weir_block_release(block);
    weir_block_release(next);
}

static int commit(const char *mistake, size_t number)
{
    if (strcmp(mistake, "leak") == 0) {
        forgetful_maker(NULL, 1);
        forgetful_keeper();
    } else if (strcmp(mistake, "leak-with-level") == 0) {
        leak_with_level((weir_leak_detection)number);
    } else {
        misuse_block(mistake, number);
    }
    return 0;
}

/* Fills `output`, and returns the child's wait status. */
static int run_child(const char *prefix, const char *mistake, size_t number)
{
    char command[4096];
    snprintf(command, sizeof command, "%s '%s' %s %zu 2>&1", prefix, program, mistake, number);
    FILE *child = popen(command, "r"); /* NOLINT(cert-env33-c) */
    assert_non_null(child);
    output[fread(output, 1, sizeof output - 1, child)] = '\0';
    return pclose(child);
}

static const char *expect_output(const char *from, const char *text)
{
    const char *found = strstr(from, text);
    if (!found)
        fail_msg("no \"%s\" in:\n%s", text, output);
    return found;
}

static void a_leak_names_where_it_was_made_and_kept(void **unused)
{
    (void)unused;
    assert_int_not_equal(run_child("WEIR_LEAKS=Complete", "leak", 0), 0);
    const char *made = expect_output(output, "leak: 5000 bytes in 1 block, made at");
    expect_output(expect_output(expect_output(made, "forgetful_maker"), "last kept at"), "forgetful_keeper");
    assert_int_equal(run_child("WEIR_LEAKS=off", "leak", 0), 0);
    assert_string_equal(output, "");
}

static void the_option_overrides_the_environment(void **unused)
{
    (void)unused;
    run_child("WEIR_LEAKS=complete", "leak-with-level", WEIR_LEAKS_OFF);
    assert_string_equal(output, "found 0\n");
    run_child("WEIR_LEAKS=off", "leak-with-level", WEIR_LEAKS_COMPLETE);
    expect_output(output, "64000000 bytes in 12800 blocks");
    expect_output(output, "found 12800\n");
    run_child("WEIR_LEAKS=sampled", "leak-with-level", WEIR_LEAKS_DEFAULT);
    assert_in_range(strtoul(expect_output(output, "found ") + 6, NULL, 10), 30, 300);
    run_child("WEIR_LEAKS=lots", "leak-with-level", WEIR_LEAKS_DEFAULT);
    expect_output(output, "WEIR_LEAKS is \"lots\", not off, sampled or complete");
}

static void a_checker_catches_misuse_of_pooled_memory(void **unused)
{
    (void)unused;
    static const struct {
        const char *mistake;
        size_t size;
        const char *asan_says, *valgrind_says;
    } cases[] = {
        {"overrun", 100, "heap-buffer-overflow", "0 bytes after a block of size 100"},
        {"use-after-release", 65536, "heap-use-after-free", "0 bytes inside a block of size 65,536 free'd"},
        {"release-twice", 64, "heap-use-after-free", "free'd"},
    };
    const char *checker = __asan_init
                              ? "WEIR_LEAKS=off"
                              : "WEIR_LEAKS=off valgrind -q --error-exitcode=9 --exit-on-first-error=yes "
                                "--read-inline-info=no";
    if (__tsan_init)
        skip();
    int status = run_child(checker, "none", 100);
    if (WEXITSTATUS(status) == 127)
        skip();
    if (status != 0)
        fail_msg("a child that made no mistake failed:\n%s", output);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_not_equal(run_child(checker, cases[i].mistake, cases[i].size), 0);
        expect_output(output, __asan_init ? cases[i].asan_says : cases[i].valgrind_says);
        expect_output(output, "misuse_block");
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leak_names_where_it_was_made_and_kept),
        cmocka_unit_test(the_option_overrides_the_environment),
        cmocka_unit_test(a_checker_catches_misuse_of_pooled_memory),
    };
    program = argv[0];
    return argc == 3 ? commit(argv[1], strtoul(argv[2], NULL, 10))
                     : cmocka_run_group_tests(tests, NULL, NULL);
}
