/* ring.c: sets up and enters an io_uring. */
#include "transport/uring/ring.h"

#include "support/masked_thread.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

enum { SUBMISSIONS = 256, COMPLETIONS = 2048 };

/* From kernels newer than liburing 2.3. */
enum { FEATURE_NO_IOWAIT = 1 << 17, ENTER_NO_IOWAIT = 1 << 7 };

struct opening {
    struct io_uring *queues;
    bool only_if_tested;
    int status;
};

static void *open_queues(void *arg)
{
    /* The first came with Linux 6.1, the second with 5.19. */
    static const unsigned best_first[] = {IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN,
                                          IORING_SETUP_COOP_TASKRUN};
    struct opening *opening = arg;
    size_t choices = opening->only_if_tested ? 1 : COUNT_OF(best_first);
    opening->status = -EINVAL;
    for (size_t i = 0; i < choices && opening->status == -EINVAL; i++) {
        struct io_uring_params params = {.cq_entries = COMPLETIONS,
                                         .flags = best_first[i] | IORING_SETUP_CQSIZE |
                                                  IORING_SETUP_SUBMIT_ALL | IORING_SETUP_R_DISABLED};
        opening->status = io_uring_queue_init_params(SUBMISSIONS, opening->queues, &params);
    }
    return NULL;
}

/* A sandbox may let a ring be made, and forbid its use. One that is not yet started answers EBADFD. */
static int try_entering(struct ring *ring)
{
    int result = io_uring_enter((unsigned)ring->queues.ring_fd, 0, 0, 0, NULL);
    return result == -EBADFD ? 0 : result;
}

/* When a ring is torn down, the kernel interrupts the thread that made it, whose blocking call then fails
 * with EINTR. That must not be the user's thread, so one is borrowed for the moment. */
int ring_open(struct ring *ring, bool only_if_tested)
{
    struct opening opening = {&ring->queues, only_if_tested};
    pthread_t thread;
    int err = masked_thread_start(&thread, open_queues, &opening);
    if (err)
        return err;
    pthread_join(thread, NULL);
    if (opening.status)
        return opening.status == -EINVAL ? -ENOSYS : opening.status;
    err = try_entering(ring);
    if (err) {
        ring_close(ring);
        return err;
    }

    /* Otherwise an idle loop shows as a core that waits for a disk. */
    ring->enter_flags = ring->queues.features & FEATURE_NO_IOWAIT ? ENTER_NO_IOWAIT : 0;
    return 0;
}

int ring_start(struct ring *ring)
{
    int err = io_uring_register((unsigned)ring->queues.ring_fd, IORING_REGISTER_ENABLE_RINGS, NULL, 0);
    if (!err && io_uring_register_ring_fd(&ring->queues) == 1)
        ring->enter_flags |= IORING_ENTER_REGISTERED_RING;
    /* A receive that is woken 128 times for nothing, as by urgent data, is given a thread and holds a buffer.
     * Peers must not be able to take one of each for every connection. */
    unsigned most_threads[2] = {1, 1};
    return err ? err : io_uring_register_iowq_max_workers(&ring->queues, most_threads);
}

void ring_close(struct ring *ring)
{
    io_uring_queue_exit(&ring->queues);
}

/* liburing's own calls can pass no flag that is newer than they are. */
static int enter(struct ring *ring, unsigned completions, unsigned flags, void *arg, size_t size)
{
    struct io_uring_sq *queue = &ring->queues.sq;
    queue->sqe_head = queue->sqe_tail;
    io_uring_smp_store_release(queue->ktail, queue->sqe_tail);
    return io_uring_enter2((unsigned)ring->queues.enter_ring_fd, io_uring_sq_ready(&ring->queues),
                           completions, flags | ring->enter_flags, arg, size);
}

int ring_enter(struct ring *ring, uint64_t timeout_ns)
{
    if (timeout_ns == 0 || timeout_ns == NEVER)
        return enter(ring, timeout_ns ? 1 : 0, IORING_ENTER_GETEVENTS, NULL, 0);
    const uint64_t second = 1000 * NS_PER_MS;
    timeout_ns = MIN(timeout_ns, INT32_MAX * second);
    struct __kernel_timespec timeout = {(int64_t)(timeout_ns / second), (long long)(timeout_ns % second)};
    struct io_uring_getevents_arg arg = {.ts = (uintptr_t)&timeout};
    return enter(ring, 1, IORING_ENTER_GETEVENTS | IORING_ENTER_EXT_ARG, &arg, sizeof arg);
}

void ring_make_room(struct ring *ring)
{
    /* Submitting fails only while the kernel is short of memory. */
    if (enter(ring, 0, 0, NULL, 0) < 0)
        sched_yield();
}
