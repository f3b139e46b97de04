/* cgroup.c: reads the CPU quota of cgroups, version 1 and 2. A file that is missing sets no limit. */
#include "loop/cgroup.h"

#include "support/util.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads the first two numbers of a file. "max", and whatever is absent, reads as 0. */
static void read_numbers(const char *folder, const char *name, long long numbers[2])
{
    char path[PATH_MAX], line[64];
    numbers[0] = numbers[1] = 0;
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return;
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        numbers[0] = strtoll(line, &rest, 10);
        numbers[1] = strtoll(rest, NULL, 10);
    }
    fclose(file);
}

static size_t quota_of(const char *folder, bool unified)
{
    long long first[2], second[2];
    read_numbers(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", first);
    if (!unified)
        read_numbers(folder, "cpu.cfs_period_us", second);
    long long quota = first[0], period = unified ? first[1] : second[0];
    return quota > 0 && period > 0 ? (size_t)((quota - 1) / period + 1) : SIZE_MAX;
}

/* Inside a container the path may name folders that are not mounted, and the root then holds the quota. */
static size_t tightest_quota(const char *mount, const char *path, bool unified)
{
    char folder[PATH_MAX];
    int len = snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", path);
    if (len >= (int)sizeof folder)
        return SIZE_MAX;
    char *below_root = folder + (size_t)len - strlen(path);
    size_t tightest = SIZE_MAX;
    for (;;) {
        size_t quota = quota_of(folder, unified);
        tightest = MIN(tightest, quota);
        char *slash = strrchr(below_root, '/');
        if (!slash)
            return tightest;
        *slash = '\0';
    }
}

static bool lists_cpu(char *controllers)
{
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

size_t cgroup_core_quota(const char *membership, const char *mount)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return SIZE_MAX;
    size_t tightest = SIZE_MAX;
    /* Each line is ID:CONTROLLERS:PATH. Version 2 lists no controllers. */
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *path = strsep(&rest, "\n");
        if (!path)
            continue;
        bool unified = *controllers == '\0';
        size_t quota = unified || lists_cpu(controllers) ? tightest_quota(mount, path, unified) : SIZE_MAX;
        tightest = MIN(tightest, quota);
    }
    fclose(file);
    return tightest;
}
