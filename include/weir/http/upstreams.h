/* upstreams.h: a set of servers that can stand in for one another, for the stage of proxy.h.
 *
 * Any number of loops may share a set. They agree on its members and their health, and each has connections
 * of its own, so that no request crosses threads or takes a lock. See docs/gateway.md. */
#ifndef WEIR_HTTP_UPSTREAMS_H
#define WEIR_HTTP_UPSTREAMS_H

#include <weir/http/client.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_upstreams weir_http_upstreams;

typedef enum weir_http_balance {
    WEIR_HTTP_ROUND_ROBIN,
    WEIR_HTTP_LEAST_BUSY, /**< The member with the fewest requests under way, from all loops. */
    /** The same key gets the same member, in every process. When one goes, only its own keys move. */
    WEIR_HTTP_CONSISTENT_HASH
} weir_http_balance;

/** All is copied, as weir_http_client_new copies `client`. */
typedef struct weir_http_upstreams_options {
    size_t struct_size;
    /** Up to 1,024 members, with commas or white space between: "http://host:port", "https://host:port" or
     * "unix:/path". There may be none. */
    const char *urls WEIR_ZERO;
    /** For each loop's client, whose `loop` and `group` are ignored. Two defaults differ: `max_connections`
     * is 1,024, and `connect_timeout_ms` 10 s. */
    const weir_http_client_options *client WEIR_ZERO;
    /** The name that members' certificates must cover. Default: each one's host. */
    const char *tls_name WEIR_ZERO;
    /** A member is down after this many failed requests in a row, or as many failed checks. Default: 3. */
    size_t max_failures WEIR_ZERO;
    /** One that requests have found to be down is given one more request this often. Default: 5 s. */
    uint64_t rest_ms WEIR_ZERO;
    /** A check is a GET of this path, and passes with a status below 400. Default: there are no checks. */
    const char *check_path WEIR_ZERO;
    weir_loop *check_loop WEIR_ZERO; /**< Makes the checks. It is needed with `check_path`. */
    /** The time between two checks of a member, and the time that each may take. Default: 2 s. */
    uint64_t check_interval_ms WEIR_ZERO;
    /**
     * Each loop may repeat `retry_burst` requests that a member may have seen, and then `retry_percent` for
     * each hundred new ones. Defaults: 1,024 and 20.
     */
    size_t retry_burst WEIR_ZERO;
    size_t retry_percent WEIR_ZERO;
    weir_http_balance balance WEIR_ZERO;
    bool reserved[4] WEIR_ZERO;
} weir_http_upstreams_options;
WEIR_ENDS_WITH(weir_http_upstreams_options, reserved);
#define WEIR_HTTP_UPSTREAMS(...) WEIR_OPTIONS(weir_http_upstreams_options, __VA_ARGS__)

/**
 * Ownership: free the set once no stage will begin another request with it, before or after its loops have
 *            ended. Requests that are under way carry on. NULL is ignored.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL in words, WEIR_ENOMEM, or what weir_loop_post does for `check_loop`.
 */
int weir_http_upstreams_new(const weir_http_upstreams_options *options, weir_http_upstreams **upstreams,
                            weir_error *error);
void weir_http_upstreams_free(weir_http_upstreams *upstreams);

/**
 * Replaces the members. Those that stay keep their connections and their health, and those that go finish the
 * requests that they have.
 *
 * Thread:  any.
 * Returns: 0; or, with nothing changed, WEIR_EINVAL in words or WEIR_ENOMEM.
 */
int weir_http_upstreams_set(weir_http_upstreams *upstreams, const char *urls, weir_error *error);

/**
 * The same with the list in a file of up to 1 MiB, where "#" begins a comment. A file with no member is
 * refused, as it may be half written. It blocks while the disk works.
 *
 * Returns also: why the file cannot be read.
 */
int weir_http_upstreams_load(weir_http_upstreams *upstreams, const char *path, weir_error *error);

/** How many members are not down. Thread: any. */
size_t weir_http_upstreams_count_up(weir_http_upstreams *upstreams);

WEIR_END_DECLS
#endif
