/* old_kernel_test.c: io_uring as Linux 5.19 has it. Two of liburing's calls are wrapped to refuse what is
 * newer.
 *
 * transports: io_uring
 */
#include "stage.h"

#include <dlfcn.h>
#include <liburing.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REPLACES_LIBRARY __attribute__((visibility("default")))

enum { FEATURES_OF_5_19 = (1 << 13) - 1, NO_KERNELS_FLAG = 1 << 15, PAIRS = 8 };

static struct io_uring *ring;
static int refused_setups, refused_receives;

REPLACES_LIBRARY int io_uring_queue_init_params(unsigned entries, struct io_uring *made,
                                                struct io_uring_params *params)
{
    if (params->flags & (IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN)) {
        refused_setups++;
        return -EINVAL;
    }
    int (*real)(unsigned, struct io_uring *, struct io_uring_params *) = dlsym(RTLD_NEXT, __func__);
    int err = real(entries, made, params);
    made->features &= FEATURES_OF_5_19;
    ring = made;
    return err;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
REPLACES_LIBRARY int io_uring_enter2(unsigned fd, unsigned count, unsigned least, unsigned flags,
                                     sigset_t *arg, size_t size)
{
    for (unsigned i = 0; i < count; i++) {
        struct io_uring_sqe *request = &ring->sq.sqes[(*ring->sq.khead + i) & ring->sq.ring_mask];
        if (request->opcode == IORING_OP_RECV && (request->ioprio & IORING_RECV_MULTISHOT)) {
            request->ioprio |= NO_KERNELS_FLAG;
            refused_receives++;
        }
    }
    long result = syscall(SYS_io_uring_enter, fd, count, least, flags, arg, size);
    return result < 0 ? -errno : (int)result;
}

static void streams_do_without_the_newer_features(void **unused)
{
    (void)unused;
    struct pair pairs[PAIRS];
    for (size_t i = 0; i < PAIRS; i++)
        pair_open(&pairs[i]);
    /* All at once, so that several receives are refused in one turn. */
    for (int round = 0; round < 10; round++) {
        for (size_t i = 0; i < PAIRS; i++)
            pair_offer(&pairs[i], 10);
        for (size_t i = 0; i < PAIRS; i++)
            pair_await_echo(&pairs[i]);
    }
    assert_int_equal(refused_setups, 1);
    assert_in_range(refused_receives, 2, PAIRS);

    pair_jam(&pairs[0]);
    pair_jam(&pairs[1]);
    stage_expect_rest();
    pair_exchange(&pairs[1], 1 << 20);
    for (size_t i = 0; i < PAIRS; i++)
        pair_close(&pairs[i]);
}

static void auto_leaves_an_untested_kernels_ring_alone(void **unused)
{
    (void)unused;
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1, .io = WEIR_IO_AUTO), &group, NULL), 0);
    assert_int_equal(weir_loop_io(weir_group_loop(group, 0)), WEIR_IO_EPOLL);
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(streams_do_without_the_newer_features),
                                       cmocka_unit_test(auto_leaves_an_untested_kernels_ring_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
