/* crowd.h: a server and several of its clients, all on the test's thread, which turns the loop by hand. */
#ifndef TESTS_FAIRNESS_CROWD_H
#define TESTS_FAIRNESS_CROWD_H

#include "support/peer.h"

#include <weir/weir.h>

enum { CROWD_MAX_CLIENTS = 450 };

struct client {
    int peer;
    weir_channel *channel; /* the server's end; retained */
};

extern struct crowd {
    weir_pool *pool;
    weir_group *group;
    weir_loop *loop;
    weir_server *server;
    struct client clients[CROWD_MAX_CLIENTS];
    size_t count;
} crowd;

/* Both options may be NULL. Connections start with an empty pipeline, and small buffers in the kernel. */
void crowd_start(const weir_group_options *group, const weir_server_options *server);
/* cmocka's teardown. It fails the test if a block is left over. */
int crowd_stop(void **state);
#define crowd_test(test) cmocka_unit_test_teardown(test, crowd_stop)

/* Connects one more client, with these stages. */
#define crowd_join(...) crowd_join_with((const weir_stage[]){__VA_ARGS__, {0}})
struct client *crowd_join_with(const weir_stage *stages);

/* Runs one turn that waits briefly, or fails the test if it has waited too long since `began_ms`. */
void crowd_turn(uint64_t began_ms, const char *waiting_for);
#define turn_until(condition)                                                                                \
    for (uint64_t began_ms_ = weir_loop_now_ms(crowd.loop); !(condition);)                                   \
    crowd_turn(began_ms_, #condition)

weir_loop_stats crowd_stats(void);
size_t crowd_pool_used_bytes(void);

/* Sends `len` zeros, and returns once the loop has received them or the channel has closed. */
void client_send_zeros(const struct client *client, size_t len);
/* Drops what has arrived, without waiting, and returns how much that was. */
size_t client_take(const struct client *client);

extern const weir_handler echo_handler;

#endif
