/* uring.c: one turn of a loop on io_uring: a single system call submits and waits, then results are read. */
#include "transport/uring/uring.h"

#include "transport/kernel/network.h"
#include "transport/models.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <weir/base/memory.h>

/* What a turn's results held. */
enum { SAW_EVENT = 1, SAW_OWN_BUSINESS = 2, SAW_STALE_WATCH = 4 };

/* From Linux 6.13, one call runs only 20 of the kernel's deferred completions, and nothing tells whether more
 * wait. A few of them may give no result. */
enum { RESULTS_THAT_MAY_HIDE_MORE = 16, RESULTS_PER_LONG_TURN = 256 };

enum { ALARM_MS = 50, WAITS_BEFORE_ALARM = 64 };

static int start(struct transport *transport, weir_error *error)
{
    int err = ring_start(&uring_of(transport)->ring);
    return err ? weir_error_set(error, err, "start io_uring") : 0;
}

/* What is still in flight refers to no memory of ours. */
static void destroy(struct transport *transport)
{
    struct uring *self = uring_of(transport);
    ring_close(&self->ring);
    buffers_close(&self->buffers);
    watch_set_close(&self->watches);
    ports_close(&self->ports);
    close(self->wake_fd);
    if (self->foreign_fd >= 0)
        close(self->foreign_fd);
    weir_block_release(self->receive_block);
    weir_free(self->inbox);
    weir_free(self);
}

static void queue_timeout(struct uring *self, const struct __kernel_timespec *delay, uint64_t tag)
{
    struct io_uring_sqe *timeout = ring_queue(&self->ring, IORING_OP_TIMEOUT, -1, tag);
    timeout->addr = (uintptr_t)delay;
    timeout->len = 1;
}

static void queue_requests(struct uring *self)
{
    static const struct __kernel_timespec trim_period = {.tv_sec = 1};
    buffers_publish(&self->buffers);
    uring_queue_socket_requests(self);
    if (UNLIKELY(!self->wake_armed)) {
        /* Each write is an edge, so the counter need never be read. */
        ring_queue_poll(&self->ring, self->wake_fd, POLLIN, true, TAG_WAKE);
        self->wake_armed = true;
    }
    if (UNLIKELY(!self->ports_armed)) {
        ring_queue_poll(&self->ring, self->ports.fd, POLLIN, true, TAG_PORTS);
        self->ports_armed = true;
    }
    if (!self->watches_armed && self->watches.fd >= 0) {
        ring_queue_poll(&self->ring, self->watches.fd, POLLIN, false, TAG_WATCHES);
        self->watches_armed = true;
    }
    if (!self->trim_armed && self->buffers.count > FEWEST_BUFFERS) {
        queue_timeout(self, &trim_period, TAG_TRIM);
        self->trim_armed = true;
    }
}

/* A wait with a timeout starts and cancels a kernel timer, which is 4% of the cost of a lone message. So when
 * long waits keep ending early, one alarm stands in for the timeouts of all those until it rings. */
static bool alarm_covers(struct uring *self, uint64_t timeout_ns)
{
    static const struct __kernel_timespec delay = {.tv_nsec = ALARM_MS * NS_PER_MS};
    if (timeout_ns < ALARM_MS * NS_PER_MS || timeout_ns == NEVER)
        return false;
    if (self->long_waits < WAITS_BEFORE_ALARM && ++self->long_waits == WAITS_BEFORE_ALARM)
        queue_timeout(self, &delay, TAG_ALARM);
    return self->long_waits == WAITS_BEFORE_ALARM;
}

/* Replies leave now, and not with the next wait. */
static void expect_long_turn(struct transport *transport)
{
    struct uring *self = uring_of(transport);
    self->turn_was_long = true;
    if (io_uring_sq_ready(&self->ring.queues))
        ring_make_room(&self->ring);
}

/* At 20 results a turn, a request behind 1,000 others would wait for the heavy work of 50 turns. */
static NOINLINE void collect_hidden_results(struct uring *self)
{
    for (unsigned before = 0, ready;
         (ready = io_uring_cq_ready(&self->ring.queues)) < RESULTS_PER_LONG_TURN &&
         ready - before >= RESULTS_THAT_MAY_HIDE_MORE;
         before = ready)
        ring_enter(&self->ring, 0);
}

static void wait_for_completions(struct transport *transport, uint64_t timeout_ns)
{
    struct uring *self = uring_of(transport);
    queue_requests(self);
    if (self->first_starved)
        timeout_ns = 0;
    int result = ring_enter(&self->ring, alarm_covers(self, timeout_ns) ? NEVER : timeout_ns);
    self->enter_failed = result < 0 && result != -ETIME && result != -EINTR;
    if (UNLIKELY(self->turn_was_long))
        collect_hidden_results(self);
}

/* The kernel gives a buffer back only by using it, so each is spent on a read of the wake-up counter. That is
 * a semaphore, which serves one read for each unit that it holds. */
static NOINLINE void recall_surplus_buffers(struct uring *self)
{
    unsigned surplus = buffers_surplus(&self->buffers);
    if (!surplus || eventfd_write(self->wake_fd, surplus) != 0)
        return;
    while (surplus--) {
        struct io_uring_sqe *read = ring_queue(&self->ring, IORING_OP_READ, self->wake_fd, TAG_SURPLUS);
        read->flags = IOSQE_BUFFER_SELECT;
        read->len = sizeof(eventfd_t);
    }
}

static unsigned complete_own(struct uring *self, const struct io_uring_cqe *completion)
{
    uring_end_burst(self);
    self->transport.report.reads_late = true;
    switch (completion->user_data) {
    case TAG_WAKE:
        self->wake_armed = completion->flags & IORING_CQE_F_MORE;
        if (!self->first_starved)
            self->transport.report.was_woken = true;
        else if (!self->wake_follows)
            self->wake_follows = self->last_starved;
        return SAW_OWN_BUSINESS;
    case TAG_WATCHES:
        self->watches_armed = false;
        return watch_set_dispatch(&self->watches) ? SAW_EVENT : SAW_STALE_WATCH;
    case TAG_PORTS:
        self->ports_armed = completion->flags & IORING_CQE_F_MORE;
        return uring_serve_ports(self) ? SAW_EVENT : SAW_OWN_BUSINESS;
    case TAG_MORE_PORTS:
        return uring_serve_ports(self) ? SAW_EVENT : SAW_OWN_BUSINESS;
    case TAG_TRIM:
        self->trim_armed = false;
        recall_surplus_buffers(self);
        return SAW_OWN_BUSINESS;
    case TAG_SURPLUS:
        if (completion->flags & IORING_CQE_F_BUFFER)
            buffers_retire(&self->buffers, completion->flags >> IORING_CQE_BUFFER_SHIFT);
        return SAW_OWN_BUSINESS;
    case TAG_ALARM:
        self->long_waits = 0;
        return SAW_OWN_BUSINESS;
    default:
        return SAW_OWN_BUSINESS;
    }
}

/* Takes the results that are there now. Those that events cause wait for the next turn. */
static unsigned reap(struct uring *self)
{
    struct io_uring *queues = &self->ring.queues;
    unsigned count = io_uring_cq_ready(queues), head = *queues->cq.khead, saw = 0;
    for (unsigned i = 0; i < count; i++) {
        const struct io_uring_cqe *completion = &queues->cq.cqes[(head + i) & queues->cq.ring_mask];
        if (LIKELY(completion->user_data % REQUEST_KINDS != REQUEST_NONE)) {
            uring_complete(self, completion);
            saw |= SAW_EVENT;
        } else {
            saw |= complete_own(self, completion);
        }
    }
    io_uring_cq_advance(queues, count);
    uring_end_burst(self);
    self->transport.report.is_behind = count >= RESULTS_THAT_MAY_HIDE_MORE || self->first_starved;
    return saw;
}

static bool dispatch(struct transport *transport, bool expected)
{
    struct uring *self = uring_of(transport);
    self->arrivals = 0;
    self->turn_was_long = false;
    unsigned saw = reap(self);

    /* Only the watch set can hold a stale registration: the ring's requests all end with their socket. */
    bool empty = !expected && (saw == SAW_STALE_WATCH || (!saw && self->enter_failed));
    if (UNLIKELY(watch_set_is_spinning(&self->watches, empty)) && !self->watches_armed)
        watch_set_rebuild(&self->watches, transport);
    return saw & SAW_EVENT;
}

static void wake(struct transport *transport)
{
    struct uring *self = uring_of(transport);
    eventfd_write(self->wake_fd, 1);
    /* The kernel would pass that on, but only some milliseconds later. */
    int foreign_fd = self->foreign_fd;
    if (foreign_fd >= 0)
        eventfd_write(foreign_fd, 1);
}

/* Debian's Linux 6.12 signals a registered eventfd for deferred work only once, so each sleep registers it
 * anew. Returns whether the other loop will be woken. */
static bool rearm_foreign_fd(struct uring *self)
{
    eventfd_read(self->foreign_fd, &(eventfd_t){0});
    io_uring_unregister_eventfd(&self->ring.queues);
    return io_uring_register_eventfd(&self->ring.queues, self->foreign_fd) == 0;
}

static bool prepare_to_sleep(struct transport *transport)
{
    struct uring *self = uring_of(transport);
    bool will_wake = self->foreign_fd < 0 || rearm_foreign_fd(self);
    wait_for_completions(transport, 0);
    return will_wake && !self->first_starved && !io_uring_cq_ready(&self->ring.queues);
}

/* The ring's own descriptor would not do: work that the kernel defers wakes nobody who polls it. */
static int descriptor(struct transport *transport)
{
    struct uring *self = uring_of(transport);
    if (self->foreign_fd >= 0)
        return self->foreign_fd;
    /* It starts readable, for what has come already. */
    int fd = eventfd(1, EFD_NONBLOCK | EFD_CLOEXEC);
    if (fd < 0)
        return -errno;
    int err = io_uring_register_eventfd(&self->ring.queues, fd);
    if (err) {
        close(fd);
        return err;
    }
    self->foreign_fd = fd;
    return fd;
}

static int watch(struct transport *transport, struct io_watch *watch, unsigned wanted)
{
    struct uring *self = uring_of(transport);
    int err = wanted && self->watches.fd < 0 ? watch_set_open(&self->watches) : 0;
    return err ? err : watch_set_update(&self->watches, watch, wanted);
}

static const struct transport_ops ops = {
    .start = start,
    .destroy = destroy,
    .wait = wait_for_completions,
    .dispatch = dispatch,
    .wake = wake,
    .prepare_to_sleep = prepare_to_sleep,
    .descriptor = descriptor,
    .attach = uring_attach,
    .set_reading = uring_set_reading,
    .connect = uring_connect,
    .send = uring_send,
    .send_file = uring_send_file,
    .send_datagrams = uring_send_datagrams,
    .shutdown = kernel_shutdown,
    .close = uring_close,
    .expect_long_turn = expect_long_turn,
    .watch = watch,
};

/* The kernel's codes alone would send the reader the wrong way. */
static int explain(int err, weir_error *error)
{
    struct rlimit locked;
    if (err == -ENOMEM && getrlimit(RLIMIT_MEMLOCK, &locked) == 0 && locked.rlim_cur != RLIM_INFINITY)
        return weir_error_set(error, err,
                              "set up io_uring, whose rings count against RLIMIT_MEMLOCK (%llu KiB)",
                              (unsigned long long)locked.rlim_cur >> 10);
    const char *hint = err == -EPERM    ? ", which a seccomp filter or kernel.io_uring_disabled may forbid"
                       : err == -ENOSYS ? ", which is too old, missing or filtered out in this kernel"
                       : err == -EAGAIN ? ", which needs a thread"
                                        : "";
    return weir_error_set(error, err, "set up io_uring%s", hint);
}

int uring_transport_new(const struct transport_options *options, struct transport **made, weir_error *error)
{
    struct uring *self = weir_calloc(1, sizeof *self);
    if (!self)
        return weir_error_set(error, WEIR_ENOMEM, "set up io_uring");
    self->transport = (struct transport){
        .ops = &ops, .network = &kernel_network, .pool = options->pool, .io = WEIR_IO_URING};
    self->shares_thread = options->shares_thread;
    self->watches = WATCH_SET_CLOSED;
    self->foreign_fd = -1;

    self->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC | EFD_SEMAPHORE);
    int err = self->wake_fd < 0 ? -errno : 0;
    if (err)
        goto free_self;
    err = ports_open(&self->ports);
    if (err)
        goto close_wake_fd;
    err = ring_open(&self->ring, options->io == WEIR_IO_AUTO);
    if (err)
        goto close_ports;
    err = buffers_open(&self->buffers, &self->ring, options->pool);
    if (err)
        goto close_ring;
    *made = &self->transport;
    return 0;

close_ring:
    ring_close(&self->ring);
close_ports:
    ports_close(&self->ports);
close_wake_fd:
    close(self->wake_fd);
free_self:
    weir_free(self);
    return explain(err, error);
}
