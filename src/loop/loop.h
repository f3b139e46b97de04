/* loop.h: what the layers above may ask of a loop, beyond its public calls. */
#ifndef LOOP_LOOP_H
#define LOOP_LOOP_H

#include "base/mpsc.h"
#include "base/slot.h"
#include "transport/transport.h"

#include <stdatomic.h>
#include <weir/loop/drain.h>
#include <weir/loop/executor.h>
#include <weir/loop/group.h>
#include <weir/loop/timer.h>

/* A loop's life only moves forward, through loop_set_state. What may begin in each state:
 *
 *   State              Listeners  Channels  Jobs  Tasks  Timers  Left when
 *   UNSTARTED          all wait                                  it is used, or its group has drained
 *   STARTING           all wait                                  its transport has started, or failed to
 *   RUNNING            yes        yes       yes   yes    yes     it is asked to stop
 *   FINISHING          no         yes       yes   yes    yes     the group's accepted work has ended
 *   CLOSING            no         children  yes   yes    yes     no loop has a channel, socket or job
 *   ABORTING           no         no        some  yes    yes     it has none itself
 *   CANCELLING_TASKS   no         no        no    no     yes     its tasks and watchers are cancelled
 *   CANCELLING_TIMERS  no         no        no    no     no      its timers are cancelled
 *   ENDED              no         no        no    no     no      never
 *
 * The first task starts the thread, and watchers are allowed when tasks are.
 *
 * The deadline ends FINISHING and CLOSING, and only then is there ABORTING, in which the only jobs are those
 * that end a handler. A loop that starts during its group's drain goes straight to the group's phase. */
enum loop_state {
    LOOP_UNSTARTED,
    LOOP_STARTING,
    LOOP_RUNNING,
    LOOP_FINISHING,
    LOOP_CLOSING,
    LOOP_ABORTING,
    LOOP_CANCELLING_TASKS,
    LOOP_CANCELLING_TIMERS,
    LOOP_ENDED
};

enum loop_state loop_state(const weir_loop *loop); /* any thread */

/* A task that lives inside its owner. `status` is 0, or WEIR_ECANCELED if the loop is ending. */
struct loop_task {
    struct mpsc_node node;
    void (*run)(struct loop_task *task, int status);
};

enum { ALARM_LOOK_IS_STALE = 1 }; /* see loop_look_is_stale */

/* A bare place in a loop's heap of timers, for an owner of which there may be millions. `status` is 0,
 * ALARM_LOOK_IS_STALE, or WEIR_ECANCELED if the loop is ending. */
struct loop_alarm {
    void (*ring)(struct loop_alarm *alarm, uint64_t due_ns, int status);
    size_t place; /* in the timer queue */
};

/* A timer that may live inside its owner, between timer_init and timer_destroy. */
struct weir_timer {
    struct loop_alarm alarm;
    weir_loop *loop;
    weir_callback *callback;
    void *arg;
    uint64_t period_ns;
};

/* The channel layer's part of a loop. The loop calls it without knowing what a channel is. */
struct loop_scheduler {
    /* Does what was put off. It runs before each wait, after tasks and timers. */
    void (*settle)(struct loop_scheduler *scheduler);
    /* Runs as the loop enters FINISHING, and again as it enters CLOSING. */
    void (*drain)(struct loop_scheduler *scheduler);
    void (*abort)(struct loop_scheduler *scheduler);
    /* Runs when the loop's memory goes, on any thread. */
    void (*free)(struct loop_scheduler *scheduler);
    uint64_t due_ns; /* `settle` must run again by then: 0 for at once, or NEVER */
    size_t channels; /* the loop ends only once this, and the transport's sockets, are 0 */
};

/* Written by the loop alone, with counter_add; read by any thread. */
struct loop_counters {
    _Atomic uint64_t connections, connections_opened, bytes_received, bytes_sent, events;
    _Atomic uint64_t yields, held_bytes, budget_pauses, shed_at_limit, shed_at_budget;
};

static inline void counter_add(_Atomic uint64_t *counter, uint64_t amount)
{
    atomic_store_explicit(counter, atomic_load_explicit(counter, memory_order_relaxed) + amount,
                          memory_order_relaxed);
}

/* The first member of every weir_loop. */
struct loop_core {
    struct transport *transport; /* NULL once the loop has ended */
    struct network *network;
    struct loop_scheduler *scheduler; /* set by the channel layer, on the loop's thread */
    uint64_t now_ns;
    uint64_t looked_ns;     /* all input that had arrived by then has been read: see look.c */
    uint64_t look_limit_ns; /* that a socket with a backlog sets to `looked_ns` in this turn, or 0 */
    bool clock_is_old;      /* weir_loop_now_ns must check it first */
    bool is_checked;        /* see base/checking.h */
    struct loop_counters counters;
    struct budget *budget;  /* its group's, or NULL; retained */
    struct ledger *ledgers; /* see budget.c */
};

static inline struct loop_core *loop_core(weir_loop *loop)
{
    return (struct loop_core *)loop;
}

/* Comes before input is handed on, so that a handler which notes the time does not note one before its
 * arrival. */
static inline void loop_note_input(struct loop_core *core)
{
    core->clock_is_old = core->transport->report.reads_late;
}

/* A socket has read all that arrived by `read_until_ns`, and leaves some of the rest for a later turn. */
void loop_note_backlog(struct loop_core *core, uint64_t read_until_ns);

/* Whether the clock has moved on so far since the last look that a timeout must not trust it. */
static inline bool loop_look_is_stale(const struct loop_core *core)
{
    enum { STALE_AFTER_NS = 10000000 };
    return core->now_ns - core->looked_ns > STALE_AFTER_NS;
}

/* The name of the handler that this thread is running, or NULL. The watchdog reads it from outside. */
extern FAST_THREAD_LOCAL const char *_Atomic loop_running_handler;

/* Keeps the loop's memory, so that calls on it fail cleanly after its group is freed. Any thread. */
void loop_retain(weir_loop *loop);
void loop_release(weir_loop *loop);

/* Queues `task` whatever `max_tasks` says, and allocates nothing once the loop runs. Any thread.
 * Returns 0, WEIR_ECLOSED once the loop has ended, or why its thread could not start. */
int loop_submit(weir_loop *loop, struct loop_task *task);

/* As loop_submit, but counts toward `max_tasks` (WEIR_EAGAIN). The task calls loop_bounded_task_ran. */
int loop_submit_bounded(weir_loop *loop, struct loop_task *task);
void loop_bounded_task_ran(weir_loop *loop);

/* The same pair for a task that calls a `function` of the program's, which a simulation's trace names. */
typedef void loop_function(void);
int loop_submit_post(weir_loop *loop, struct loop_task *task, loop_function *function);
void loop_post_begins(weir_loop *loop, loop_function *function);

/* Whether a bounded task that the loop's own thread submitted has yet to begin. For that thread. */
bool loop_has_own_posts(const weir_loop *loop);

/* Whether nothing has been submitted after `task`, and the loop has yet to take it. Any thread. */
bool loop_is_last_in_inbox(const weir_loop *loop, const struct loop_task *task);

/* Whether the caller is inside one of the loop's tasks. Any thread. */
bool loop_is_running_task(const weir_loop *loop);

/* From inside a task: queues `task` to run right after it. */
void loop_submit_next(weir_loop *loop, struct loop_task *task);

/* Reserves the timer's place in the heap, so that starting it cannot fail. */
int timer_init(weir_timer *timer, weir_loop *loop, weir_callback *callback, void *arg);
void timer_destroy(weir_timer *timer);

/* The same for an alarm, whose `ring` the owner sets. */
int alarm_init(struct loop_alarm *alarm, weir_loop *loop);
void alarm_destroy(struct loop_alarm *alarm, weir_loop *loop);
void alarm_start(struct loop_alarm *alarm, weir_loop *loop, uint64_t delay_ms);
void alarm_stop(struct loop_alarm *alarm, weir_loop *loop);

/* Starts the loop's thread if it has none yet. Any thread. Returns 0, WEIR_ECLOSED, or why it could not. */
int loop_start(weir_loop *loop);

/* Puts an error of loop_start or loop_submit into words that name the limit, and returns it. */
int loop_explain_refusal(const weir_loop *loop, int err, weir_error *error);

/* Starts every loop of the group. Any thread. Returns as loop_start, with words that name the limit. */
int group_start(weir_group *group, weir_error *error);
/* As weir_group_loop, for an index that is known to be in range. Any thread. */
weir_loop *group_loop(weir_group *group, size_t index);

/* As weir_group_drain, for one loop; and whether that has been asked for. Any thread. */
void stop_request(weir_loop *loop, uint64_t timeout_ms);
bool loop_is_stopping(const weir_loop *loop);
uint64_t loop_deadline_ns(const weir_loop *loop); /* NEVER until then, and NEVER - 1 for no limit */

/* Whether the loop turns only when its owner sees to it, who may be waiting for something else. */
bool loop_has_owner(const weir_loop *loop);

/* Whether the caller may touch what belongs to the loop. Besides where weir_loop_is_current, it may on the
 * thread that turns the loop by hand, except from one of its jobs or from another simulated loop. */
bool loop_is_usable_here(const weir_loop *loop);

/* Each hold is accepted work, which keeps the drain of the loop's whole group from CLOSING. Any thread that
 * has a reference to the loop. */
void drain_hold(weir_loop *loop);
void drain_let_go(weir_loop *loop);

/* Hears that a group begins to drain, on the thread that asks for it. It may only submit a task. */
struct drain_watcher {
    struct list link;
    void (*began)(struct drain_watcher *watcher);
};

/* Any thread, as above. Returns WEIR_ECLOSED if the drain has begun. Unwatching is harmless even then. */
int drain_watch(weir_loop *loop, struct drain_watcher *watcher);
void drain_unwatch(weir_loop *loop, struct drain_watcher *watcher);

/* weir_loop_on_drain for a hook that lives inside its owner, which sets `run`. */
struct drain_hook {
    struct list link;
    void (*run)(struct drain_hook *hook);
};

int drain_hook_add(struct drain_hook *hook, weir_loop *loop, weir_drain_phase phase);

static inline void drain_hook_remove(struct drain_hook *hook)
{
    list_remove(&hook->link);
}

/* As weir_group_stop, but leaves it to someone else to drain the group. Not on a loop. */
void group_wait(weir_group *group);

/* Hosted loops have no thread. Their maker supplies the transport, and turns them by hand. */

struct job;

enum loop_task_step { LOOP_TASK_POSTED, LOOP_TASK_BEGINS };

/* Any hook may be NULL. */
struct loop_host {
    /* Takes jobs in place of their executor. The host later calls job_run_hosted. */
    void (*submit_job)(struct loop_host *host, struct job *job);
    /* Forgets a job, unless it has begun. Returns whether it did. */
    bool (*cancel_job)(struct loop_host *host, struct job *job);
    /* Takes the place of weir_group_new in the host's loops. `options` has passed its checks. */
    int (*make_group)(struct loop_host *host, const weir_group_options *options, weir_group **group,
                      weir_error *error);
    /* Runs once for each loop, when its memory goes, on any thread. `network` must last until then. */
    void (*release)(struct loop_host *host);
    void (*note_task)(weir_loop *loop, enum loop_task_step step, loop_function *function);
    /* Whether the caller is start-up code that stands for `main`, though one of the host's loops is current.
     * If so, `wait` turns the loops in place of blocking it. */
    bool (*is_starting_up)(struct loop_host *host);
    void (*wait)(struct loop_host *host, const atomic_bool *done, uint64_t timeout_ms);
    /* The making thread counts as the loop's between turns too. Otherwise only a turn or loop_enter does. */
    bool owns_thread;
};

/* Asks the current loop's host, if there is one. */
bool loop_is_starting_up(void);

/* Makes a group with a loop on each of `transports`, and starts them. It takes them over unless it fails.
 * `host` must last until its last `release`. weir_group_stop and weir_group_free turn the loops to their end,
 * on the calling thread, even inside another loop's callback. Hosted loops never trim their pool. */
int group_new_hosted(const weir_group_options *options, struct transport *const *transports, size_t count,
                     struct loop_host *host, weir_group **group, weir_error *error);

/* Runs one turn as the current loop, waiting no longer than `max_wait_ns`. Returns whether the loop lives on.
 * It must not be called inside a turn of the same loop. */
bool loop_turn(weir_loop *loop, uint64_t max_wait_ns);
bool loop_is_turning(const weir_loop *loop);

/* How long after its last turn the loop needs another for its tasks, timers or scheduler: 0 for at once, or
 * NEVER. Unless that is 0, the next task from outside calls the transport's `wake`. */
uint64_t loop_prepare_to_wait(weir_loop *loop);

/* Makes `loop` the current one, with a fresh clock, and returns the one before, to be given to loop_leave. */
weir_loop *loop_enter(weir_loop *loop);
void loop_leave(weir_loop *previous);

#endif
