/* state.h: the inside of a loop and of a group, for the files of this folder alone. */
#ifndef LOOP_STATE_H
#define LOOP_STATE_H

#include "base/list.h"
#include "loop/drain.h"
#include "loop/loop.h"
#include "loop/roster.h"
#include "loop/share.h"
#include "loop/thread.h"
#include "loop/timer_queue.h"
#include "support/invariant.h"
#include "support/util.h"

#include <weir/loop/metrics.h>

enum {
    TURN_MAX_CALLBACKS = 1024, /* of timers, and again of tasks */
    TURN_CALLBACKS_PER_CLOCK = 64,
    CACHE_LINE_BYTES = 64,
};

enum { TRIM_INTERVAL_MS = 1000 };

enum loop_driver { DRIVEN_BY_THREAD, DRIVEN_BY_OWNER, DRIVEN_BY_HOST };

/* What the loop's own thread uses to run tasks. */
struct task_list {
    struct mpsc_batch ready;
    bool asleep, running;
    const struct loop_task *last_own_post; /* NULL once it has begun */
    uint64_t wakes_owed;                   /* by producers that found the loop asleep */
    _Atomic uint64_t submitted, ran, bounded_ran;
};

/* What other threads write to submit them. */
struct task_inbox {
    struct mpsc queue;
    _Atomic uint64_t submitted, bounded_submitted;
    _Atomic uint64_t bounded_ran_seen; /* a stale copy, which spares most posts a look at the loop's line */
    _Atomic uint64_t wakes_done;
};

/* For a loop that has more ready sockets than a turn takes. */
struct loop_look {
    uint64_t woken_ns; /* when the wait began that last brought a wake-up */
    bool awaits_wake;
};

struct loop_stop {
    _Atomic uint64_t deadline_ns;
    struct drain *drain;              /* its group's; retained */
    struct list in_drain;             /* under that one's lock */
    atomic_bool is_counting, is_busy; /* whether it is among that one's `work`, and its `busy` */
    struct loop_task task;
    atomic_bool task_queued;
    unsigned turns_in_state;
    struct list hooks[WEIR_DRAIN_CLOSING + 1];
    uint64_t patience_ns; /* when to stop making weir_group_stop wait for running jobs, or NEVER */
    /* Under the loop's lock. */
    bool aborted_channels, held_by_jobs;
};

/* Written by the loop alone; read by any thread. */
struct loop_gauges {
    _Atomic uint64_t busy_since_ns; /* NEVER while it waits */
    _Atomic uint64_t busy_ns, timers, rebuilds, lag[WEIR_LAG_BUCKETS];
    _Atomic clockid_t cpu_clock; /* its own thread's, or 0 while it has none */
    _Atomic uint64_t final_cpu_ns;
};

struct weir_loop {
    struct loop_core core;
    struct task_list tasks;
    struct timer_queue timers;
    struct list jobs, watchers;
    bool in_turn;
    uint64_t trim_due_ns, random_state;
    uint64_t wall_ms, wall_ticks_at_ns; /* The time of day, and the loop's time until which that holds. */
    struct loop_look look;
    struct loop_stop stop;
    struct loop_gauges gauges;
    struct loop_value *values; /* see slots.c */

    char apart_from_the_loop[CACHE_LINE_BYTES];
    struct task_inbox inbox;
    char apart_from_producers[CACHE_LINE_BYTES];

    /* These seldom or never change. */
    _Atomic enum loop_state state; /* under the lock, when it starts and when it ends */
    enum loop_driver driver;
    bool has_owner, joinable;
    bool has_run;              /* its owner has turned it, or taken its descriptor */
    bool transport_is_parents; /* it came through fork, and is replaced when the loop starts */
    pthread_t thread;
    struct loop_host *host;
    weir_pool *pool;
    weir_io io, wanted_io;
    size_t max_tasks;
    int core_index; /* to pin the thread to, or THREAD_UNPINNED */
    int start_error;
    char name[THREAD_NAME_BYTES];
    const char *_Atomic *running_handler; /* its thread's; under the lock, and NULL unless it runs */
    atomic_size_t references;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

struct weir_group {
    weir_chooser *chooser;
    void *arg;
    struct roster_entry entry;
    atomic_size_t next;
    size_t size;
    weir_loop *loops[];
};

extern FAST_THREAD_LOCAL weir_loop *loop_current;

static inline uint64_t loop_read_clock(weir_loop *loop)
{
    return loop->core.now_ns = loop->core.network->now_ns(loop->core.network);
}

/* Whether a run of callbacks that began at `began_ns`, and has made `count` of them, must give way. */
static inline bool loop_allowance_spent(weir_loop *loop, size_t count, uint64_t began_ns)
{
    share_end_visit();
    if (count % TURN_CALLBACKS_PER_CLOCK != 0)
        return share.phase_ns >= SHARE_BUDGET_NS;
    return loop_read_clock(loop) - began_ns >= SHARE_BUDGET_NS || count == TURN_MAX_CALLBACKS;
}

static inline void loop_settle(weir_loop *loop)
{
    if (loop->core.scheduler)
        loop->core.scheduler->settle(loop->core.scheduler);
}

/* loop.c. `options` has its defaults filled in. The loop has no transport until loop_adopt. */
weir_loop *loop_new(const weir_group_options *options, size_t index, struct drain *drain);
void loop_adopt(weir_loop *loop, struct transport *transport, enum loop_driver driver,
                struct loop_host *host);
void loop_set_state(weir_loop *loop, enum loop_state state);
/* Marks the loop as ended, once its transport is gone. The lock is held. */
void loop_announce_end(weir_loop *loop);

/* fork.c. fork_watch makes forks safe for groups from now on, and returns 0 or WEIR_ENOMEM. */
int fork_watch(void);
int fork_renew_transport(weir_loop *loop, weir_error *error);

/* stop.c */
void stop_init(weir_loop *loop, struct drain *drain);
enum loop_state
stop_first_state(const weir_loop *loop); /* of a loop whose thread has started; under its lock */
/* Makes the loop look at its deadline and its group's phase. Any thread. */
void stop_nudge(weir_loop *loop);
/* Ends each turn once a stop was asked for, and may end the loop. */
void stop_advance(weir_loop *loop);
uint64_t stop_due_ns(weir_loop *loop);
/* Waits for the loop to end; if only jobs hold it, until `give_up`. Returns 0 or WEIR_ETIMEDOUT. */
int stop_wait(weir_loop *loop, const struct timespec *give_up);

/* drain_hook.c */
void drain_hooks_run(weir_loop *loop, weir_drain_phase phase);

/* check.c. For builds that check invariants, after a turn. */
void loop_check(const weir_loop *loop);

/* task.c */
int tasks_submit_from_outside(weir_loop *loop, struct loop_task *task); /* async-signal-safe */
bool tasks_sleep(weir_loop *loop);                                      /* false if some are waiting */
void tasks_rise(weir_loop *loop);
bool tasks_waiting(weir_loop *loop);
void tasks_run(weir_loop *loop);
void tasks_close(weir_loop *loop);
uint64_t tasks_queued(const weir_loop *loop); /* any thread */

/* look.c */
void look_note_lap(weir_loop *loop, uint64_t waited_from_ns);
/* For a timer that is due by the clock, but later than `looked_ns`. */
void look_catch_up(weir_loop *loop);
void look_check_clock(weir_loop *loop);

/* Delivers the events of a wait that began at `waited_from_ns` or later. */
static inline void look_dispatch(weir_loop *loop, uint64_t waited_from_ns, bool expected)
{
    struct transport *transport = loop->core.transport;
    transport->ops->dispatch(transport, expected);
    if (UNLIKELY(transport->report.is_behind || loop->look.awaits_wake))
        look_note_lap(loop, waited_from_ns);
    else
        loop->core.looked_ns = waited_from_ns;
    if (UNLIKELY(loop->core.look_limit_ns)) {
        loop->core.looked_ns = MIN(loop->core.looked_ns, loop->core.look_limit_ns);
        loop->core.look_limit_ns = 0;
    }
    transport->report.was_woken = transport->report.reads_late = loop->core.clock_is_old = false;
}

/* timer.c */
void timers_run(weir_loop *loop);
void timers_close(weir_loop *loop);

/* slots.c */
void slots_close(weir_loop *loop);

/* job.c and watcher.c */
void jobs_cancel_waiting(weir_loop *loop);
void watchers_close(weir_loop *loop);

/* executor.c */
int executor_enqueue(weir_executor *executor, struct job *job);
bool executor_dequeue(weir_executor *executor, struct job *job);
weir_executor *executor_of_entry(struct roster_entry *entry);

/* stats.c. Fills a caller's struct, which starts with its size, from this release's, of `size` bytes. */
void stats_copy(void *to, const void *from, size_t size);
/* How long the turn in progress has taken, or 0, and when it began. Any thread. */
uint64_t stats_turn_age_ns(const weir_loop *loop, uint64_t *began_ns);

#endif
