/* log_limit.h: decides which lines a flood loses, and counts them. Any thread. */
#ifndef BASE_LOG_LIMIT_H
#define BASE_LOG_LIMIT_H

#include <weir/base/log.h>

struct left_out {
    uint64_t lines;
    weir_log_level level; /* the highest among them */
};

/* Whether a line of the kind that `format` and `code` name may be logged now. If not, it is counted. */
bool log_limit_admits(weir_log_level level, const char *format, int code);

/* Takes the count, if its first line is a second old or `at_once` is set. Otherwise `lines` is 0. */
struct left_out log_limit_take_count(bool at_once);
bool log_limit_has_count(void);

/* Gives every kind its full allowance again. */
void log_limit_reset(void);
void log_limit_after_fork(void);

#endif
