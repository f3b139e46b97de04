/* localhost.h: the names that mean this machine, and that no resolver may ask a server about (RFC 6761). */
#ifndef SUPPORT_LOCALHOST_H
#define SUPPORT_LOCALHOST_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

static inline bool is_localhost(const char *host)
{
    size_t len = strlen(host), label_len = strlen("localhost");
    if (len && host[len - 1] == '.')
        len--;
    return len >= label_len && strncasecmp(host + len - label_len, "localhost", label_len) == 0 &&
           (len == label_len || host[len - label_len - 1] == '.');
}

#endif
