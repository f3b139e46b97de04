/* connection_limit.h: limits how many connections are open at once, in all and from one address. */
#ifndef WEIR_HANDLER_CONNECTION_LIMIT_H
#define WEIR_HANDLER_CONNECTION_LIMIT_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_connection_limit weir_connection_limit;

/** At least one must be set. */
typedef struct weir_connection_limit_options {
    size_t struct_size;
    size_t max_connections WEIR_ZERO;
    /** An IPv6 /64 counts as one address, since one host can own it all. Unix peers have none. */
    size_t max_per_address WEIR_ZERO;
} weir_connection_limit_options;
WEIR_ENDS_WITH(weir_connection_limit_options, max_per_address);
#define WEIR_CONNECTION_LIMIT(...) WEIR_OPTIONS(weir_connection_limit_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_connection_limit_free, which ignores NULL. Stages that use it keep it alive.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or getrandom's error.
 */
int weir_connection_limit_new(const weir_connection_limit_options *options, weir_connection_limit **limit,
                              weir_error *error);
void weir_connection_limit_free(weir_connection_limit *limit);

/** How many connections are counted now. Thread: any. */
size_t weir_connection_limit_count(weir_connection_limit *limit);

/**
 * Counts its channel from `active` until it is removed. One too many is aborted with -ECONNREFUSED, and later
 * handlers never see it active. Put it before TLS, and after the PROXY protocol.
 */
weir_stage weir_connection_guard(weir_connection_limit *limit);

WEIR_END_DECLS
#endif
