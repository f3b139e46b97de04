/* http_status.h: what a status means, for weir-http and the modules that read its responses. */
#ifndef SUPPORT_HTTP_STATUS_H
#define SUPPORT_HTTP_STATUS_H

#include <stdbool.h>

/* RFC 9110 15.2: whether another head will follow this one. */
static inline bool http_is_interim(int status)
{
    return status / 100 == 1 && status != 101;
}

#endif
