/* address.c: socket addresses, to and from text. Nothing here resolves a name. */
#include "support/ascii.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <weir/base/address.h>

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define PATH_OFFSET offsetof(struct sockaddr_un, sun_path)

enum { MAX_TEXT = 511, MAX_LABEL = 63 };

static char *trim(char *text)
{
    text += strspn(text, SPACES);
    size_t len = strlen(text);
    while (len && strchr(SPACES, text[len - 1]))
        text[--len] = '\0';
    return text;
}

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static void set_ipv4(weir_address *address, in_addr_t host)
{
    address->len = sizeof address->as.ipv4;
    address->as.ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {host}};
}

/* Each parser returns NULL, or the fault in words. */

static const char *parse_path(const char *path, weir_address *address)
{
    size_t len = strlen(path);
    bool abstract = path[0] == '@';
    if (len == abstract)
        return "the path is missing";
    if (len + !abstract > sizeof address->as.local.sun_path)
        return "the path is longer than 107 bytes";
    address->as.local.sun_family = AF_UNIX;
    memcpy(address->as.local.sun_path + abstract, path + abstract, len - abstract);
    address->len = (socklen_t)(PATH_OFFSET + len + !abstract);
    return NULL;
}

static const char *parse_port(const char *text, uint16_t *port)
{
    if (!*text)
        return "the port is missing";
    uint64_t number;
    if (!ascii_parse_decimal(text, strlen(text), &number) || number > UINT16_MAX)
        return "the port is not a number from 0 to 65535";
    *port = (uint16_t)number;
    return NULL;
}

static const char *parse_ipv6(char *host, weir_address *address)
{
    struct sockaddr_in6 *ipv6 = &address->as.ipv6;
    char *zone = strchr(host, '%');
    if (zone) {
        *zone++ = '\0';
        unsigned long index = consists_of(zone, DIGITS) ? strtoul(zone, NULL, 10) : if_nametoindex(zone);
        if (index == 0 || index > UINT32_MAX)
            return "the zone after % names no interface";
        ipv6->sin6_scope_id = (uint32_t)index;
    }
    if (inet_pton(AF_INET6, host, &ipv6->sin6_addr) != 1)
        return "the brackets hold no IPv6 address";
    ipv6->sin6_family = AF_INET6;
    address->len = sizeof *ipv6;
    return NULL;
}

static const char *parse_ipv4_or_name(const char *host, weir_address *address)
{
    struct in_addr ipv4 = {htonl(INADDR_ANY)};
    if (consists_of(host, DIGITS ".")) {
        if (*host && inet_pton(AF_INET, host, &ipv4) != 1)
            return "an IPv4 address is four numbers from 0 to 255";
        set_ipv4(address, ipv4.s_addr);
        return NULL;
    }
    if (!consists_of(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-_."))
        return "a host name has only letters, digits, dots, hyphens and underscores";
    while (*host) {
        size_t label = strcspn(host, ".");
        if (label == 0 || label > MAX_LABEL)
            return "each part of a host name has 1 to 63 characters";
        host += label + (host[label] == '.');
    }
    return NULL;
}

static const char *parse_host_and_port(char *text, weir_endpoint *endpoint)
{
    bool bracketed = text[0] == '[';
    char *host = text + bracketed;
    char *port = strchr(host, bracketed ? ']' : ':');
    if (!port)
        return bracketed ? "the closing bracket is missing" : "the port is missing (write host:port)";
    *port++ = '\0';
    if (bracketed) {
        port = trim(port);
        if (*port++ != ':')
            return "the port is missing (write [host]:port)";
    } else if (strchr(port, ':')) {
        return "an IPv6 address needs brackets (write [host]:port)";
    }

    host = trim(host);
    if (strlen(host) >= sizeof endpoint->host)
        return "the host is longer than 253 characters";
    for (size_t i = 0; host[i]; i++)
        endpoint->host[i] = (char)ascii_lower((uint8_t)host[i]);
    if (!*host)
        strcpy(endpoint->host, "0.0.0.0");

    const char *fault =
        bracketed ? parse_ipv6(host, &endpoint->address) : parse_ipv4_or_name(host, &endpoint->address);
    if (!fault)
        fault = parse_port(trim(port), &endpoint->port);
    weir_address_set_port(&endpoint->address, endpoint->port);
    return fault;
}

static const char *parse_endpoint(const char *original, weir_endpoint *endpoint)
{
    char copy[MAX_TEXT + 1];
    if (snprintf(copy, sizeof copy, "%s", original) > MAX_TEXT)
        return "it is longer than 511 characters";
    char *text = trim(copy);
    if (!*text)
        return "it is empty";
    if (strncasecmp(text, "unix", 4) == 0) {
        char *colon = text + 4 + strspn(text + 4, SPACES);
        if (*colon == ':')
            return parse_path(trim(colon + 1), &endpoint->address);
    }
    if (text[0] == '/')
        return "a path needs a prefix (write unix:/path)";
    if (strstr(text, "://"))
        return "it is a URL (write host:port)";
    return parse_host_and_port(text, endpoint);
}

static int refuse(const char *text, const char *fault, weir_error *error)
{
    return weir_error_set(error, WEIR_EINVAL, "address \"%.128s\": %s", text, fault);
}

int weir_endpoint_parse(const char *text, weir_endpoint *endpoint, weir_error *error)
{
    weir_endpoint parsed;
    memset(&parsed, 0, sizeof parsed);
    if (!text)
        text = "";
    const char *fault = parse_endpoint(text, &parsed);
    if (fault)
        return refuse(text, fault, error);
    *endpoint = parsed;
    return 0;
}

int weir_address_parse(const char *text, weir_address *address, weir_error *error)
{
    weir_endpoint endpoint;
    int err = weir_endpoint_parse(text, &endpoint, error);
    if (err)
        return err;
    if (!endpoint.address.len) {
        if (strcmp(endpoint.host, "localhost") != 0)
            return refuse(text, "the host must be an IP address or localhost", error);
        set_ipv4(&endpoint.address, htonl(INADDR_LOOPBACK));
        weir_address_set_port(&endpoint.address, endpoint.port);
    }
    *address = endpoint.address;
    return 0;
}

static int family_of(const weir_address *address)
{
    return address->len ? address->as.any.sa_family : AF_UNSPEC;
}

/* An abstract name counts its leading NUL. A path may or may not have been given a terminator. */
static size_t path_length(const weir_address *address)
{
    const char *path = address->as.local.sun_path;
    size_t len = address->len > PATH_OFFSET ? address->len - PATH_OFFSET : 0;
    if (len > sizeof address->as.local.sun_path)
        len = sizeof address->as.local.sun_path;
    return len && path[0] ? strnlen(path, len) : len;
}

weir_address_string weir_address_text(const weir_address *address)
{
    weir_address_string string = {"unix:"};
    char host[INET6_ADDRSTRLEN], zone[sizeof "%4294967295"] = "";
    switch (family_of(address)) {
    case AF_INET:
        inet_ntop(AF_INET, &address->as.ipv4.sin_addr, host, sizeof host);
        snprintf(string.text, sizeof string.text, "%s:%u", host, weir_address_port(address));
        return string;
    case AF_INET6:
        inet_ntop(AF_INET6, &address->as.ipv6.sin6_addr, host, sizeof host);
        if (address->as.ipv6.sin6_scope_id)
            snprintf(zone, sizeof zone, "%%%u", address->as.ipv6.sin6_scope_id);
        snprintf(string.text, sizeof string.text, "[%s%s]:%u", host, zone, weir_address_port(address));
        return string;
    case AF_UNIX:
        for (size_t i = 0, len = path_length(address); i < len; i++) {
            char c = address->as.local.sun_path[i];
            string.text[strlen("unix:") + i] = c ? c : '@';
        }
        return string;
    default:
        return (weir_address_string){""};
    }
}

weir_address_string weir_address_host(const weir_address *address)
{
    weir_address_string string = {""};
    const struct in6_addr *ipv6 = &address->as.ipv6.sin6_addr;
    if (family_of(address) == AF_INET)
        inet_ntop(AF_INET, &address->as.ipv4.sin_addr, string.text, sizeof string.text);
    else if (family_of(address) == AF_INET6 && IN6_IS_ADDR_V4MAPPED(ipv6))
        inet_ntop(AF_INET, &ipv6->s6_addr[12], string.text, sizeof string.text);
    else if (family_of(address) == AF_INET6)
        inet_ntop(AF_INET6, ipv6, string.text, sizeof string.text);
    return string;
}

uint16_t weir_address_port(const weir_address *address)
{
    if (family_of(address) == AF_INET)
        return ntohs(address->as.ipv4.sin_port);
    return family_of(address) == AF_INET6 ? ntohs(address->as.ipv6.sin6_port) : 0;
}

void weir_address_set_port(weir_address *address, uint16_t port)
{
    if (family_of(address) == AF_INET)
        address->as.ipv4.sin_port = htons(port);
    else if (family_of(address) == AF_INET6)
        address->as.ipv6.sin6_port = htons(port);
}

bool weir_address_equal(const weir_address *a, const weir_address *b)
{
    if (family_of(a) != family_of(b) || weir_address_port(a) != weir_address_port(b))
        return false;
    switch (family_of(a)) {
    case AF_INET:
        return a->as.ipv4.sin_addr.s_addr == b->as.ipv4.sin_addr.s_addr;
    case AF_INET6:
        return IN6_ARE_ADDR_EQUAL(&a->as.ipv6.sin6_addr, &b->as.ipv6.sin6_addr) &&
               a->as.ipv6.sin6_scope_id == b->as.ipv6.sin6_scope_id;
    case AF_UNIX:
        return path_length(a) == path_length(b) &&
               memcmp(a->as.local.sun_path, b->as.local.sun_path, path_length(a)) == 0;
    default:
        return family_of(a) == AF_UNSPEC;
    }
}
