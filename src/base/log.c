/* log.c: the logger hook. */
#include "base/log.h"
#include "base/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <weir/base/log.h>

static void log_to_stderr(void *arg, weir_log_level level, const char *line)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    (void)arg;
    fprintf(stderr, "weir: %s: %s\n", names[level], line);
}

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static weir_logger *current_logger = log_to_stderr;
static void *current_arg;
static _Atomic weir_log_level least_level = WEIR_LOG_WARNING;
static _Thread_local struct {
    void (*take)(void *arg, const char *line);
    void *arg;
} diversion;

void log_divert(void (*take)(void *arg, const char *line), void *arg)
{
    diversion.take = take;
    diversion.arg = arg;
}

void weir_set_logger(weir_log_level least, weir_logger *logger, void *arg)
{
    pthread_rwlock_wrlock(&lock);
    current_logger = logger ? logger : log_to_stderr;
    current_arg = arg;
    atomic_store(&least_level, least);
    pthread_rwlock_unlock(&lock);
}

bool weir_log_enabled(weir_log_level level)
{
    return level >= atomic_load_explicit(&least_level, memory_order_relaxed) && level <= WEIR_LOG_ERROR;
}

void weir_log(weir_log_level level, const char *format, ...)
{
    if (!weir_log_enabled(level))
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_hide_controls(line);
    if (diversion.take) {
        diversion.take(diversion.arg, line);
        return;
    }
    pthread_rwlock_rdlock(&lock);
    current_logger(current_arg, level, line);
    pthread_rwlock_unlock(&lock);
}
