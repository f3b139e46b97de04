/* log.c: makes a line, and gives it to the logger. */
#include "base/log.h"
#include "base/log_limit.h"
#include "base/log_stderr.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static weir_logger *_Atomic current_logger = log_to_stderr;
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
    log_count_left_out(true);
    log_limit_reset();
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

static void emit(weir_log_level level, const char *format, va_list arguments) WEIR_PRINTF(2, 0);
static void emit(weir_log_level level, const char *format, va_list arguments)
{
    int saved_errno = errno;
    char line[LOG_LINE_BYTES];
    vsnprintf(line, sizeof line, format, arguments);
    text_hide_controls(line);
    if (diversion.take) {
        diversion.take(diversion.arg, line);
    } else {
        pthread_rwlock_rdlock(&lock);
        current_logger(current_arg, level, line);
        pthread_rwlock_unlock(&lock);
    }
    errno = saved_errno;
}

void weir_log(weir_log_level level, const char *format, ...)
{
    if (!weir_log_enabled(level))
        return;
    va_list arguments;
    va_start(arguments, format);
    emit(level, format, arguments);
    va_end(arguments);
}

bool log_count_left_out(bool at_once)
{
    if (diversion.take)
        return false;
    struct left_out count = log_limit_take_count(at_once);
    if (count.lines)
        weir_log(count.level, "%" PRIu64 " lines were left out, as too many of their kind came at once",
                 count.lines);
    return log_limit_has_count();
}

static bool admits(weir_log_level level, const char *format, int code)
{
    if (!weir_log_enabled(level))
        return false;
    log_count_left_out(false);
    return diversion.take || log_limit_admits(level, format, code);
}

void weir_log_limited(weir_log_level level, const char *format, ...)
{
    if (!admits(level, format, 0))
        return;
    va_list arguments;
    va_start(arguments, format);
    emit(level, format, arguments);
    va_end(arguments);
}

void log_limited_by_code(weir_log_level level, int code, const char *format, ...)
{
    if (!admits(level, format, code))
        return;
    va_list arguments;
    va_start(arguments, format);
    emit(level, format, arguments);
    va_end(arguments);
}

/* Threads that held the locks have no counterpart in the child. */
static void after_fork(void)
{
    pthread_rwlock_init(&lock, NULL);
    log_limit_after_fork();
    log_stderr_after_fork();
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, after_fork);
}

/* A destructor runs after the program's atexit handlers, which may still log. By then a user's logger may
 * have lost what it writes to, so that is not called. */
__attribute__((destructor)) static void finish(void)
{
    if (current_logger == log_to_stderr)
        log_count_left_out(true);
    log_stderr_at_exit();
}
