/* log_line.h: the formats of the access log. Each appends one line, and returns 0 or the buffer's error. */
#ifndef HTTP_LOG_LINE_H
#define HTTP_LOG_LINE_H

#include <weir/buffer/buf.h>
#include <weir/http/summary.h>

int log_line_combined(const weir_http_summary *summary, weir_buf *line);
int log_line_json(const weir_http_summary *summary, weir_buf *line);

#endif
