/* cgroup_test.c: the CPU quota, from folders laid out as the kernel's are.
 *
 * transports: none
 * sources: src/loop/cgroup.c
 */
#include "loop/cgroup.h"
#include "support/test.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static char root[] = "/tmp/weir-cgroup-XXXXXX";

static const char *path_of(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return path;
}

static void put(const char *name, const char *text)
{
    FILE *file = fopen(path_of(name), "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void the_tightest_quota_on_the_path_counts(void **unused)
{
    (void)unused;
    static const char *const folders[] = {"cpu", "a", "a/b"};
    static const struct {
        const char *name, *membership, *file, *text;
        size_t cores;
    } cases[] = {
        {"no limit", "0::/a/b\n", "a/b/cpu.max", "max 100000\n", SIZE_MAX},
        {"rounded up", "0::/a/b\n", "a/b/cpu.max", "150000 100000\n", 2},
        {"a fraction", "0::/a/b\n", "a/b/cpu.max", "1000 100000\n", 1},
        {"an ancestor's", "0::/a/b\n", "a/cpu.max", "300000 100000\n", 3},
        {"a sibling's", "0::/c\n", "a/cpu.max", "300000 100000\n", SIZE_MAX},
        {"an unmounted path", "0::/x/y\n", "cpu.max", "400000 100000\n", 4},
        {"version 1", "3:cpuset:/\n2:cpu,cpuacct:/x\n", "cpu/cpu.cfs_quota_us", "500000\n", 5},
        {"version 1, no limit", "2:cpu,cpuacct:/\n", "cpu/cpu.cfs_quota_us", "-1\n", SIZE_MAX},
        {"nonsense", "what\n\n0::/\n", "cpu.max", "1 0\n", SIZE_MAX},
    };
    assert_non_null(mkdtemp(root));
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(mkdir(path_of(folders[i]), 0700), 0);
    put("cpu/cpu.cfs_period_us", "100000\n");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        put("self", cases[i].membership);
        put(cases[i].file, cases[i].text);
        size_t cores = cgroup_core_quota(path_of("self"), root);
        if (cores != cases[i].cores)
            fail_msg("%s: got %zu", cases[i].name, cores);
        remove(path_of(cases[i].file));
    }
    remove(path_of("self"));
    remove(path_of("cpu/cpu.cfs_period_us"));
    for (size_t i = 3; i > 0; i--)
        remove(path_of(folders[i - 1]));
    assert_int_equal(remove(root), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tightest_quota_on_the_path_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
