/* rig.h: one real connection whose two ends are both on the test's thread, which turns the loop by hand. */
#ifndef TESTS_CHANNEL_RIG_H
#define TESTS_CHANNEL_RIG_H

#include "support/peer.h"

#include <weir/weir.h>

extern struct rig {
    weir_pool *pool;
    weir_group *group;
    weir_loop *loop;
    weir_server *server;
    weir_channel *channel; /* the latest that was accepted; retained */
    int peer;              /* its other end, or -1 */
} rig;

/* cmocka's fixtures. The second fails the test if a descriptor or a block is left over. */
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

/* Accepts a connection with an empty pipeline. The kernel's buffers are small, so output soon queues. */
void rig_connect(const weir_channel_options *options);
#define rig_add(...) assert_int_equal(weir_pipeline_add(rig.channel, __VA_ARGS__), 0)
void rig_reset_peer(void);

/* Runs one turn that waits briefly, or fails the test if it has waited too long since `began_ms`. */
void rig_turn(uint64_t began_ms, const char *waiting_for);
#define turn_until(condition)                                                                                \
    for (uint64_t began_ms_ = weir_loop_now_ms(rig.loop); !(condition);)                                     \
    rig_turn(began_ms_, #condition)

/* Runs the loop for a while, and returns how many turns that took. For showing that nothing happens. */
size_t rig_idle(uint64_t ms);

weir_loop_stats rig_loop_stats(void);
weir_pool_stats rig_pool_stats(void);

/* The peer's calls, which turn the loop while they wait. */
void rig_send_text(const char *text); /* returns once the loop has received it */
void rig_expect_text(const char *text);
void rig_expect_eof(void);
void rig_expect_reset(void);

/* A stream in which every position has its own byte, so that loss and reordering show. */
void pattern_fill(void *data, size_t from, size_t len);
void rig_write_pattern(size_t from, size_t len);    /* to the channel, as one message */
size_t rig_offer_pattern(size_t from, size_t most); /* from the peer; returns what the kernel took */
size_t rig_take_pattern(size_t from, size_t most);  /* at the peer; returns what was there */
void rig_expect_pattern(size_t from, size_t len);

extern const weir_handler echo_handler;

#endif
