/* log.h: what the core may ask of the log, beyond its public calls. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

/* Sends this thread's lines to `take` in place of the logger, until it is called with NULL. */
void log_divert(void (*take)(void *arg, const char *line), void *arg);

#endif
