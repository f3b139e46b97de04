/* rate_limit.h: limits how fast a stream is read and written, alone or together with others. */
#ifndef WEIR_HANDLER_RATE_LIMIT_H
#define WEIR_HANDLER_RATE_LIMIT_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** A rate that several channels share, on any loops. They take turns. */
typedef struct weir_rate_budget weir_rate_budget;

typedef struct weir_rate_options {
    size_t struct_size;
    /** Default: no limit. */
    size_t read_bytes_per_second WEIR_ZERO;
    size_t write_bytes_per_second WEIR_ZERO;
    /** After a lull, this much time's worth may pass at once. Default: 100 ms. At most an hour. */
    uint64_t burst_ms WEIR_ZERO;
    /** For a stage: a budget that applies as well as the rates above. */
    weir_rate_budget *shared WEIR_ZERO;
} weir_rate_options;
WEIR_ENDS_WITH(weir_rate_options, shared);
#define WEIR_RATE(...) WEIR_OPTIONS(weir_rate_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_rate_budget_free, which ignores NULL. Stages that use it keep it alive.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_rate_budget_new(const weir_rate_options *options, weir_rate_budget **budget, weir_error *error);
void weir_rate_budget_free(weir_rate_budget *budget);

/**
 * Lets bytes through in slices, so it belongs before any codec. Other types of message pass for free.
 *
 * Reading pauses until the rate allows more. Writes wait in order, with markers, shutdown and close behind
 * them, and count toward writability; reading also pauses while over 256 KiB wait. Removing the handler while
 * writes wait aborts the channel. Options are checked and copied when the stage is added.
 */
weir_stage weir_rate_limit(const weir_rate_options *options);

WEIR_END_DECLS
#endif
