/* log_capture.c: keeps what weir logs, from any thread, for a test to look at. */
#include "support/log_capture.h"

#include "support/counter.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct line {
    struct line *earlier;
    char text[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct line *latest;
static struct counter arrivals;

static void keep(void *unused, weir_log_level level, const char *text)
{
    size_t size = strlen(text) + 1;
    struct line *line = malloc(sizeof *line + size);
    if (!line)
        abort();
    memcpy(line->text, text, size);
    pthread_mutex_lock(&lock);
    line->earlier = latest;
    latest = line;
    pthread_mutex_unlock(&lock);
    counter_add(&arrivals, 1);
}

void log_capture_start(weir_log_level least)
{
    log_capture_stop();
    weir_set_logger(least, keep, NULL);
}

void log_capture_stop(void)
{
    weir_set_logger(WEIR_LOG_WARNING, NULL, NULL);
    pthread_mutex_lock(&lock);
    while (latest) {
        struct line *line = latest;
        latest = line->earlier;
        free(line);
    }
    pthread_mutex_unlock(&lock);
}

size_t log_capture_count(const char *text)
{
    size_t count = 0;
    pthread_mutex_lock(&lock);
    for (const struct line *line = latest; line; line = line->earlier)
        count += strstr(line->text, text) != NULL;
    pthread_mutex_unlock(&lock);
    return count;
}

void log_capture_expect(const char *text)
{
    long seen;
    do {
        seen = counter_get(&arrivals);
        if (log_capture_count(text))
            return;
    } while (counter_try_wait(&arrivals, seen + 1, TEST_PATIENCE_MS));

    pthread_mutex_lock(&lock);
    for (const struct line *line = latest; line; line = line->earlier)
        print_error("logged: %s\n", line->text);
    pthread_mutex_unlock(&lock);
    fail_msg("no line of the log contains \"%s\"", text);
}
