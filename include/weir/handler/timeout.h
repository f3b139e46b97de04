/* timeout.h: idle events, and timeouts for reading and writing.
 *
 * Put these first in the pipeline, where they see all traffic. They count from `active`, so behind TLS they
 * begin after the handshake. Options are checked and copied when a stage is added. */
#ifndef WEIR_HANDLER_TIMEOUT_H
#define WEIR_HANDLER_TIMEOUT_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** At least one must be set; 0 switches one off. Each is at most 30 days. */
typedef struct weir_idle_options {
    size_t struct_size;
    /** Nothing was read. */
    uint64_t reader_ms WEIR_ZERO;
    /** Nothing was written, and the peer took none of what was written earlier. */
    uint64_t writer_ms WEIR_ZERO;
    /** Both of those. */
    uint64_t all_ms WEIR_ZERO;
} weir_idle_options;
WEIR_ENDS_WITH(weir_idle_options, all_ms);
#define WEIR_IDLE(...) WEIR_OPTIONS(weir_idle_options, __VA_ARGS__)

typedef enum weir_idle_kind { WEIR_IDLE_READER, WEIR_IDLE_WRITER, WEIR_IDLE_ALL } weir_idle_kind;

typedef struct weir_idle_info {
    weir_idle_kind kind;
    /** No event of this kind has come since the last traffic. */
    bool first;
} weir_idle_info;

/** The event whose value is a weir_idle_info. */
extern const weir_msg_type weir_idle_event;

/**
 * Fires weir_idle_event for each period without traffic. It closes nothing. A download that still moves is
 * traffic, and a write to a channel that is already unwritable is not. The peer's progress is sampled, so the
 * event that follows a slow download can be up to a period late. Once a close has been asked for, only
 * output that is stuck causes events.
 */
weir_stage weir_idle(const weir_idle_options *options);

typedef struct weir_timeout_options {
    size_t struct_size;
    /** It has no default. */
    uint64_t timeout_ms WEIR_ZERO;
} weir_timeout_options;
WEIR_ENDS_WITH(weir_timeout_options, timeout_ms);
#define WEIR_TIMEOUT(...) WEIR_OPTIONS(weir_timeout_options, __VA_ARGS__)

/**
 * Fires WEIR_ETIMEDOUT once, and closes the channel, if nothing is read for that long. Time during a pause,
 * or after the end of input, is not the peer's fault: a period that ends then begins again.
 */
weir_stage weir_read_timeout(const weir_timeout_options *options);

/**
 * Fires WEIR_ETIMEDOUT once, and aborts the channel, if the kernel has not taken a write that long after it
 * was made. It is never early, and at most a quarter of the timeout late.
 */
weir_stage weir_write_timeout(const weir_timeout_options *options);

WEIR_END_DECLS
#endif
