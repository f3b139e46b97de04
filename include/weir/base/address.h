/* address.h: socket addresses, to and from the text that people type. */
#ifndef WEIR_BASE_ADDRESS_H
#define WEIR_BASE_ADDRESS_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <weir/base/error.h>

WEIR_BEGIN_DECLS

/** An IPv4, IPv6 or Unix address. Plain data. `len` counts the bytes of `as` in use; 0 means no address. */
typedef struct weir_address {
    socklen_t len;
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
        struct sockaddr_un local;
    } as;
} weir_address;

/** Text that is returned by value, so that `weir_address_text(&address).text` can be an argument. */
typedef struct weir_address_string {
    char text[128];
} weir_address_string;

/** What an address's text says: an address, or a name that has yet to be resolved, and its port. */
typedef struct weir_endpoint {
    weir_address address; /**< Empty if `host` is a name. */
    char host[254];       /**< In lower case, without brackets. Empty for a Unix socket. */
    uint16_t port;
} weir_endpoint;

/**
 * Parses "host:port", "1.2.3.4:80", "[::1]:80", ":80" (every IPv4 interface), "unix:/path" or
 * "unix:@abstract", in any letter case and with stray spaces. It resolves nothing.
 *
 * Thread:  any.
 * Returns: 0, or WEIR_EINVAL with a message that quotes the text and names the fault.
 */
int weir_endpoint_parse(const char *text, weir_endpoint *endpoint, weir_error *error);

/** As weir_endpoint_parse, but the only name that it takes is "localhost", which means 127.0.0.1. */
int weir_address_parse(const char *text, weir_address *address, weir_error *error);

/** The address in the form that weir_address_parse reads. Thread: any. */
weir_address_string weir_address_text(const weir_address *address);

/** The IP address alone, with no port or brackets; an IPv4-mapped one as IPv4. Thread: any. */
weir_address_string weir_address_host(const weir_address *address);

/** The port, or 0 if the address has none. Setting it on a Unix address does nothing. Thread: any. */
uint16_t weir_address_port(const weir_address *address);
void weir_address_set_port(weir_address *address, uint16_t port);

/** Whether both name the same host and port, or the same path. Thread: any. */
bool weir_address_equal(const weir_address *a, const weir_address *b);

WEIR_END_DECLS
#endif
