/* path.h: the three readings of a request's path that a site needs. */
#ifndef HTTP_PATH_H
#define HTTP_PATH_H

#include <weir/buffer/buf.h>

struct http_path {
    weir_bytes target;  /* In normal form, with its query. */
    weir_bytes decoded; /* Its path. An encoded slash, which separates nothing, has become a NUL. */
    /* Its path as the most lenient of servers would read it. Filters are chosen by this, so that no origin
     * behind a proxy finds a guarded place in a request that has not been through its filters. */
    weir_bytes lenient;
    weir_buf storage; /* Empty for the usual target, which is the same in all three. */
};

/* Returns 0, WEIR_ENOMEM, or WEIR_EINVAL with `*fault`. Release `storage` in any case. */
int http_path_read(const weir_bytes *target, weir_pool *pool, struct http_path *path, const char **fault);

#endif
