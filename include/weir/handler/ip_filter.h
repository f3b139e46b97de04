/* ip_filter.h: allows and denies peers by their address. */
#ifndef WEIR_HANDLER_IP_FILTER_H
#define WEIR_HANDLER_IP_FILTER_H

#include <weir/base/address.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** A list of rules, which never changes. */
typedef struct weir_ip_filter weir_ip_filter;

/**
 * Each list holds addresses and CIDR ranges, such as "10.0.0.0/8, ::1", between commas or white space. A '#'
 * begins a comment, to the end of its line. The longest prefix that matches decides; on a tie, `deny` does.
 * What may have been meant more widely is refused: an address followed by a mask, or a list of only
 * "0.0.0.0". A peer that matches nothing, or has no IP address, is allowed only if `allow` is NULL.
 */
typedef struct weir_ip_filter_options {
    size_t struct_size;
    const char *allow WEIR_ZERO;
    const char *deny WEIR_ZERO;
} weir_ip_filter_options;
WEIR_ENDS_WITH(weir_ip_filter_options, deny);
#define WEIR_IP_FILTER(...) WEIR_OPTIONS(weir_ip_filter_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_ip_filter_free, which ignores NULL. Stages that use it keep it alive.
 * Thread:    any.
 * Returns:   0, WEIR_ENOMEM, or WEIR_EINVAL with a message that quotes the bad rule.
 */
int weir_ip_filter_new(const weir_ip_filter_options *options, weir_ip_filter **filter, weir_error *error);
void weir_ip_filter_free(weir_ip_filter *filter);

/** An IPv4-mapped address counts as IPv4. The time is logarithmic in the number of rules. Thread: any. */
bool weir_ip_filter_allows(const weir_ip_filter *filter, const weir_address *address);

/**
 * Checks the peer at `active`. One that is denied is aborted with -EACCES, and later handlers never see it
 * active. Put it before TLS, and after the PROXY protocol.
 */
weir_stage weir_ip_guard(weir_ip_filter *filter);

WEIR_END_DECLS
#endif
