/* stage.h: a loop that the test's own thread turns, with an echo server and any number of peers on it. */
#ifndef TESTS_TRANSPORT_STAGE_H
#define TESTS_TRANSPORT_STAGE_H

#include "support/peer.h"

#include <weir/weir.h>

extern struct stage {
    weir_pool *pool;
    weir_group *group;
    weir_loop *loop;
    weir_server *server;
} stage;

/* Both ends of a connection. Every position of every connection has its own byte, so that loss, reordering
 * and a delivery to the wrong peer all show. */
struct pair {
    int peer;
    size_t sent, received; /* by the peer */
    weir_channel *channel; /* retained */
    weir_ctx *echo;        /* NULL once the channel has closed */
    uint64_t id;
    weir_msg_queue *hoard; /* if set, the server keeps what it reads there, and does not answer */
};

/* The second fails the test if a descriptor or a block is left over. */
void stage_start(const weir_pool_options *pool);
int stage_tear_down(void **unused);
int stage_set_up(void **unused);
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)

void stage_turn(uint64_t began_ms, const char *waiting_for);
#define turn_until(condition)                                                                                \
    for (uint64_t began_ms_ = weir_loop_now_ms(stage.loop); !(condition);)                                   \
    stage_turn(began_ms_, #condition)

/* Fails unless the loop soon goes to sleep. */
void stage_expect_rest(void);

weir_loop_stats stage_loop_stats(void);
weir_pool_stats stage_pool_stats(void);

/* `pair` must stay in place until it is closed, which waits for the server's end to go. */
void pair_dial(struct pair *pair); /* only the peer's part of opening */
void pair_open(struct pair *pair);
void pair_close(struct pair *pair);

/* The peer sends up to `most`, or checks what has come back. Neither waits. They return how much moved. */
size_t pair_offer(struct pair *pair, size_t most);
size_t pair_take(struct pair *pair);

/* Sends until the server has stopped reading, and the kernel takes no more. */
void pair_jam(struct pair *pair);

/* Turns the loop until all that was sent has come back. */
void pair_await_echo(struct pair *pair);
void pair_exchange(struct pair *pair, size_t len);

#endif
