/* log_capture.h: keeps what weir logs, from any thread, for a test to look at. */
#ifndef TESTS_SUPPORT_LOG_CAPTURE_H
#define TESTS_SUPPORT_LOG_CAPTURE_H

#include <weir/base/log.h>

/** Forgets earlier lines, and keeps those of level `least` and above. */
void log_capture_start(weir_log_level least);
/** Forgets the lines, and sends warnings to stderr again. */
void log_capture_stop(void);
/** The count of kept lines that contain `text`. "" counts them all. */
size_t log_capture_count(const char *text);
/** Waits for a line that contains `text`, or prints the lines and fails the test. */
void log_capture_expect(const char *text);

#endif
