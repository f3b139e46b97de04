/* thread.c: starts and pins threads, so that they are good guests in someone else's process. */
#include "loop/thread.h"

#include "base/clock.h"
#include "loop/cgroup.h"
#include "support/masked_thread.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/base/slot.h>

static const uint64_t ns_per_second = 1000 * NS_PER_MS;

/* The cpu_set_t that a pinned thread had before. The threads that it starts must not inherit its one core. */
static weir_slot cores_before_pinning = WEIR_SLOT(weir_free);

size_t thread_usable_cores(void)
{
    cpu_set_t own;
    const cpu_set_t *cores = weir_slot_get(&cores_before_pinning);
    if (!cores && sched_getaffinity(0, sizeof own, &own) == 0)
        cores = &own;
    long count = cores ? CPU_COUNT(cores) : sysconf(_SC_NPROCESSORS_ONLN);
    size_t quota = cgroup_core_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return MIN((size_t)MAX(count, 1), quota);
}

void thread_format_name(char text[THREAD_NAME_BYTES], const char *name, size_t index)
{
    char suffix[8];
    int suffix_len = snprintf(suffix, sizeof suffix, "-%u", (unsigned)(index % 1000000));
    int len = snprintf(text, (size_t)(THREAD_NAME_BYTES - suffix_len), "%s", name);
    len = MIN(len, THREAD_NAME_BYTES - suffix_len - 1);
    snprintf(text + len, (size_t)(THREAD_NAME_BYTES - len), "%s", suffix);
}

int thread_start(pthread_t *thread, void *(*run)(void *arg), void *arg)
{
    cpu_set_t own;
    const cpu_set_t *before = weir_slot_get(&cores_before_pinning);
    bool unpins = before && sched_getaffinity(0, sizeof own, &own) == 0;
    if (unpins)
        sched_setaffinity(0, sizeof *before, before);
    int err = masked_thread_start(thread, run, arg);
    if (unpins)
        sched_setaffinity(0, sizeof own, &own);
    return err;
}

/* pthread_create has one code for both causes, so this tries what it did first. */
int thread_explain_refusal(const char *name, weir_error *error)
{
    size_t stack_bytes = 0;
    pthread_attr_t defaults;
    pthread_attr_init(&defaults);
    pthread_attr_getstacksize(&defaults, &stack_bytes);
    pthread_attr_destroy(&defaults);
    size_t with_guard = stack_bytes + (size_t)sysconf(_SC_PAGESIZE);
    void *stack = mmap(NULL, with_guard, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED)
        return weir_error_set(error, -EAGAIN,
                              "start thread %s: no address space is left for its stack of %zu KiB "
                              "(see ulimit -v, -d and -s)",
                              name, stack_bytes / 1024);
    munmap(stack, with_guard);
    return weir_error_set(error, -EAGAIN,
                          "start thread %s: a limit on threads has been reached "
                          "(see ulimit -u, and the cgroup's pids.max or TasksMax=)",
                          name);
}

static int remember_cores(const cpu_set_t *cores)
{
    cpu_set_t *copy = weir_malloc(sizeof *copy);
    if (!copy)
        return WEIR_ENOMEM;
    *copy = *cores;
    int err = weir_slot_set(&cores_before_pinning, copy);
    if (err)
        weir_free(copy);
    return err;
}

int thread_pin(int core_index)
{
    cpu_set_t cores;
    int err = sched_getaffinity(0, sizeof cores, &cores) == 0 ? remember_cores(&cores) : -errno;
    if (err)
        return err;
    int skip = core_index % CPU_COUNT(&cores), core = 0;
    while (!CPU_ISSET(core, &cores) || skip-- > 0)
        core++;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0 ? 0 : -errno;
}

uint64_t thread_now_ns(void)
{
    return clock_read_ns(CLOCK_MONOTONIC);
}

struct timespec thread_deadline(uint64_t timeout_ms)
{
    uint64_t ns = deadline_after(thread_now_ns(), timeout_ms);
    return (struct timespec){.tv_sec = (time_t)(ns / ns_per_second), .tv_nsec = (long)(ns % ns_per_second)};
}

void thread_init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, const struct timespec *deadline)
{
    return pthread_cond_timedwait(condition, lock, deadline) != ETIMEDOUT;
}
