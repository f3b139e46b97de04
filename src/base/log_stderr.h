/* log_stderr.h: the default logger, which never waits for stderr's reader. */
#ifndef BASE_LOG_STDERR_H
#define BASE_LOG_STDERR_H

#include <weir/base/log.h>

void log_to_stderr(void *arg, weir_log_level level, const char *line);

/* Waits for the queue to empty. So do this thread's later lines, but all together only for a second. */
void log_stderr_at_exit(void);

/* Forgets the queue, which the parent will write. */
void log_stderr_after_fork(void);

#endif
