/* trace.h: call stacks, for leak reports. */
#ifndef BUFFER_TRACE_H
#define BUFFER_TRACE_H

#include <stdbool.h>
#include <stddef.h>

enum { TRACE_FRAMES = 12 };

struct trace {
    int depth;
    void *frames[TRACE_FRAMES];
};

void trace_capture(struct trace *trace);
bool trace_equal(const struct trace *a, const struct trace *b);

/* Logs a line for each frame: its function, if known, and the file and offset that addr2line takes. */
void trace_log(const struct trace *trace);

/* The function's name or, in a stripped program, the file and offset that addr2line takes. */
void trace_name_function(void (*function)(void), char *name, size_t size);

#endif
