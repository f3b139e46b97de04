/* serving.h: a server on one loop and a pool of its own, which must be empty again when it stops. */
#ifndef TESTS_BUFFER_SERVING_H
#define TESTS_BUFFER_SERVING_H

#include "support/peer.h"

#include <weir/weir.h>

struct serving {
    weir_pool *pool;
    weir_group *group;
    weir_server *server;
    int port;
};

/* Each connection gets a chunked writer, and then `handler` with `arg`. */
struct serving serving_start(const weir_pool_options *pool, const weir_handler *handler, void *arg);
void serving_stop(struct serving *serving);

weir_pool_stats serving_stats(const struct serving *serving);

#endif
