/* resolver.h: turns names into addresses without blocking a loop. <weir/dns.h> has a second resolver. */
#ifndef WEIR_BOOTSTRAP_RESOLVER_H
#define WEIR_BOOTSTRAP_RESOLVER_H

#include <weir/base/address.h>
#include <weir/loop/executor.h>

WEIR_BEGIN_DECLS

/** What a resolver has found. All of it is borrowed. */
typedef struct weir_resolution {
    const weir_address *addresses; /**< Best first. Their ports mean nothing. */
    size_t count;
    const weir_error *error; /**< In the last answer, if no address was found at all. Otherwise NULL. */
    bool more;               /**< Another answer follows, as when IPv4 and IPv6 are asked for apart. */
} weir_resolution;

/** Runs on the loop that asked. It runs exactly once with `more` false, and never after that. */
typedef void weir_resolved(void *arg, const weir_resolution *answer);

/** A resolver. Its users copy this struct; what `arg` points to must outlive their look-ups. */
typedef struct weir_resolver {
    size_t struct_size;
    /**
     * Begins to look `host` up, and must not block. It must end the look-up before the loop does. A client
     * also accepts answers from inside this call, which weir's own resolvers never give.
     *
     * Thread:  the loop's.
     * Returns: 0, or an error, and then `resolved` never runs.
     */
    int (*resolve)(void *arg, weir_loop *loop, const char *host, weir_resolved *resolved,
                   void *resolved_arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_resolver;
WEIR_ENDS_WITH(weir_resolver, arg);
#define WEIR_RESOLVER(...) WEIR_OPTIONS(weir_resolver, __VA_ARGS__)

/**
 * The default `resolve`: getaddrinfo, on the weir_executor in `executor`, or with NULL on up to 16 threads
 * that the process shares and that start on first use. It answers for "localhost" and names below it by
 * itself (RFC 6761).
 *
 * Thread:  the loop's.
 * Returns: 0, or what weir_loop_offload does.
 */
int weir_system_resolve(void *executor, weir_loop *loop, const char *host, weir_resolved *resolved,
                        void *resolved_arg);

WEIR_END_DECLS
#endif
