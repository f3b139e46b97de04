/* log_limit.c: a token bucket for each kind of line, held as the moment at which it is full again. */
#include "base/log_limit.h"

#include "base/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { KINDS = 32, BURST_LINES = 100, MS_PER_LINE = 100, COUNT_AFTER_MS = 1000 };

struct bucket {
    const char *format; /* only compared, as its owner may be gone */
    int code;
    uint64_t full_at_ns;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct bucket buckets[KINDS];
static struct left_out left_out;
static _Atomic uint64_t count_due_ns = NEVER;

/* A full bucket is as good as new, so any kind may take it. Kinds that find none share the last. */
static struct bucket *bucket_of(const char *format, int code, uint64_t now_ns)
{
    struct bucket *spare = NULL;
    for (struct bucket *bucket = buckets; bucket < buckets + KINDS; bucket++) {
        if (bucket->format == format && bucket->code == code)
            return bucket;
        if (!spare && bucket->full_at_ns <= now_ns)
            spare = bucket;
    }
    if (!spare)
        return &buckets[KINDS - 1];
    *spare = (struct bucket){format, code, now_ns};
    return spare;
}

bool log_limit_admits(weir_log_level level, const char *format, int code)
{
    uint64_t now_ns = clock_read_ns(CLOCK_MONOTONIC);
    pthread_mutex_lock(&lock);
    struct bucket *bucket = bucket_of(format, code, now_ns);
    uint64_t full_at_ns = deadline_after(MAX(bucket->full_at_ns, now_ns), MS_PER_LINE);
    bool admits = full_at_ns - now_ns <= NS_PER_MS * MS_PER_LINE * BURST_LINES;
    if (admits) {
        bucket->full_at_ns = full_at_ns;
    } else {
        if (left_out.lines++ == 0)
            count_due_ns = deadline_after(now_ns, COUNT_AFTER_MS);
        left_out.level = MAX(left_out.level, level);
    }
    pthread_mutex_unlock(&lock);
    return admits;
}

bool log_limit_has_count(void)
{
    return count_due_ns != NEVER;
}

struct left_out log_limit_take_count(bool at_once)
{
    struct left_out taken = {0};
    if (!log_limit_has_count())
        return taken;
    pthread_mutex_lock(&lock);
    if (at_once || clock_read_ns(CLOCK_MONOTONIC) >= count_due_ns) {
        taken = left_out;
        left_out = (struct left_out){0};
        count_due_ns = NEVER;
    }
    pthread_mutex_unlock(&lock);
    return taken;
}

void log_limit_reset(void)
{
    pthread_mutex_lock(&lock);
    memset(buckets, 0, sizeof buckets);
    pthread_mutex_unlock(&lock);
}

void log_limit_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    left_out = (struct left_out){0};
    count_due_ns = NEVER;
}
