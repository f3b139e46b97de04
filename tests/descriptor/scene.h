/* scene.h: a loop that the test turns itself, and a handler that records what it sees. */
#ifndef TESTS_DESCRIPTOR_SCENE_H
#define TESTS_DESCRIPTOR_SCENE_H

#include "support/peer.h"

#include <weir/weir.h>

extern weir_group *group;
extern weir_loop *loop;

/* A test fails if it leaves a descriptor open. */
int scene_begin(void **unused);
int scene_end(void **unused);
#define SCENE(test) cmocka_unit_test_setup_teardown(test, scene_begin, scene_end)

struct seen {
    weir_ctx *ctx; /* NULL once it is removed */
    weir_buf input;
    weir_msg_queue descriptors;
    size_t bytes_before_descriptor; /* the last one */
    bool stays_open;                /* after the end of input */
    bool input_ended, is_gone, has_exited;
    int error, reason, exit_status;
};

/* Its `arg` is a struct seen, which scene_forget frees. */
extern const weir_handler recorder;
void scene_forget(struct seen *seen);

/* Takes the input so far, which must be `text`. */
void expect_input(struct seen *seen, const char *text);

#define turn_until(condition)                                                                                \
    for (uint64_t give_up_ms = weir_loop_now_ms(loop) + TEST_PATIENCE_MS; !(condition);) {                   \
        if (weir_loop_now_ms(loop) > give_up_ms)                                                             \
            fail_msg("waited in vain for %s", #condition);                                                   \
        weir_loop_run_once(loop, 5);                                                                         \
    }

/* Lets the loop do all that it can do without waiting. */
void settle(void);

/* `len` bytes in which no shift goes unnoticed. Release them. */
weir_buf pattern(size_t len);

#endif
