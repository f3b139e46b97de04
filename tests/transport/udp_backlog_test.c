/* A timer waits for the datagrams that had arrived by its deadline, but not for ever. */
#include "support/test.h"

#include <unistd.h>
#include <weir/weir.h>

enum { WAITING = 400, BUFFER_BYTES = 200 << 10 };

static struct scene {
    weir_group *group;
    weir_ctx *ctx;
    int sender;
    size_t reads, reads_at_timer;
    bool refills, has_fired;
} scene;

static void send_one(void)
{
    assert_int_equal(send(scene.sender, "x", 1, 0), 1);
}

static int note_context(weir_ctx *ctx)
{
    scene.ctx = ctx;
    return 0;
}

static int count(weir_ctx *ctx, weir_msg msg)
{
    scene.reads++;
    if (scene.refills && !scene.has_fired)
        send_one();
    return 0;
}

static int note_timer(weir_ctx *ctx)
{
    scene.has_fired = true;
    scene.reads_at_timer = scene.reads;
    return 0;
}

/* The loop does not turn until the datagrams are there and the timer is overdue. */
static void stall_with_a_backlog(bool refills)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "counter", .added = note_context, .read = count, .timer = note_timer);
    scene = (struct scene){.sender = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), .refills = refills};
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &scene.group, NULL), 0);
    weir_loop *loop = weir_group_loop(scene.group, 0);
    weir_address bound;
    weir_loop_run_once(loop, 0);
    assert_int_equal(weir_udp_open(loop,
                                   &WEIR_UDP(.address = "127.0.0.1:0", .bound = &bound, .handler = &handler,
                                             .socket = &WEIR_SOCKET(.receive_buffer_bytes = BUFFER_BYTES)),
                                   NULL, NULL),
                     0);
    weir_loop_run_once(loop, 0);
    assert_int_equal(connect(scene.sender, &bound.as.any, bound.len), 0);
    for (size_t i = 0; i < WAITING; i++)
        send_one();
    uint64_t since_ms = weir_loop_now_ms(loop);
    weir_ctx_start_timer(scene.ctx, 1);
    usleep(2000);
    while (!scene.has_fired) {
        weir_loop_run_once(loop, 5);
        assert_true(weir_loop_now_ms(loop) - since_ms < TEST_PATIENCE_MS);
    }
    weir_group_free(scene.group);
    close(scene.sender);
}

static void a_timer_fires_behind_the_whole_backlog(void **unused)
{
    stall_with_a_backlog(false);
    assert_true(scene.reads > WAITING / 2); /* the kernel may have had no room for some */
    assert_int_equal(scene.reads_at_timer, scene.reads);
}

static void a_flood_puts_a_timer_off_by_a_few_buffers_at_most(void **unused)
{
    stall_with_a_backlog(true);
    assert_in_range(scene.reads_at_timer, WAITING, 20 * WAITING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_timer_fires_behind_the_whole_backlog),
                                       cmocka_unit_test(a_flood_puts_a_timer_off_by_a_few_buffers_at_most)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
