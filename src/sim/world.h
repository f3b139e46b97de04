/* world.h: the inside of a run: its clock and events, its hosts and their loops. */
#ifndef SIM_WORLD_H
#define SIM_WORLD_H

#include "base/heap.h"
#include "loop/loop.h"
#include "sim/path.h"
#include "support/util.h"

#include <stdalign.h>
#include <weir/sim/sim.h>

#define NS_PER_US UINT64_C(1000)
#define NS_PER_SECOND (1000 * NS_PER_MS)
/* Not 0, which handlers are apt to use for "never". */
#define SIM_START_NS NS_PER_SECOND

enum {
    SIM_KNOWN_FAULTS = WEIR_SIM_ALL_FAULTS | WEIR_SIM_FREEZES | WEIR_SIM_LONG_TURNS |
                       WEIR_SIM_ONE_WAY_PARTITIONS | WEIR_SIM_FAULT_POINTS,
    SIM_LONGEST_LAG_MS = 20
};

struct sim_socket;
struct sim_goals;
struct sim_record;

/* Lives inside its owner, between sim_event_init and sim_event_destroy. */
struct sim_event {
    size_t heap_index;
    void (*fire)(struct sim_event *event);
};

/* Drawn once for each run, since a bug may need one thing to be extreme while the others are calm.
 * Each of the odds means "one time in so many", or never if it is 0. */
struct sim_weather {
    uint64_t delay_ns, jitter_ns, bytes_per_second, turn_ns;
    size_t buffer_bytes;
    unsigned split_odds, short_send_odds, late_send_odds, overrun_odds, pause_odds;
    unsigned fault_odds, datagram_odds, favoured_faults;
};

/* How apt one loop, or the executors, are to be slow all through a run. A race needs one party to be late
 * while the others are prompt, which delays that are alike for all seldom bring about. */
struct sim_lag {
    unsigned odds;
    uint64_t most_ns, repaid_at_ns;
};

struct weir_sim {
    weir_sim_options options;
    void *test_arg; /* The options' own is for their `trace`. */
    struct sim_goals *goals;
    struct sim_record *record; /* NULL unless determinism is checked */
    uint64_t bytes_moved;
    uint64_t seed, random_state, now_ns;
    struct sim_weather weather;
    struct heap events;
    size_t events_fired;
    unsigned depth; /* of events and boots in progress */
    weir_error failure;
    bool stopped;
    size_t references; /* the run's own, and one for each loop whose memory remains */
    weir_pool *pool;

    weir_sim_host **hosts;
    size_t host_count;
    struct sim_socket **sockets; /* by descriptor; none is used twice */
    size_t socket_count, socket_capacity;
    unsigned last_number;
    struct list datagrams, partitions, jobs;
    struct sim_event next_job, next_fault;
    struct sim_lag job_lag;
    unsigned faults;

    alignas(max_align_t) unsigned char state[];
};

struct weir_sim_host {
    weir_sim *sim;
    weir_sim_host_options options;
    uint16_t number, last_port;
    struct network network;
    struct sim_path path;
    struct loop_host loop_host;
    weir_group *group;
    struct list loops, sockets, bound;
    struct sim_event upkeep, recovery, thaw;
    unsigned loops_made; /* since it booted */
    unsigned boot_depth; /* the run's `depth` inside its `boot`, or 0 */
    bool crashed, wants_boot, frozen, frozen_by_chance;
    char name[];
};

struct sim_loop {
    struct transport transport;
    weir_sim_host *host;
    weir_loop *loop; /* retained */
    struct list in_host;
    unsigned number;                    /* in the trace */
    uint64_t tasks_posted, tasks_begun; /* of the program's own */
    /* Of io_socket. A wait moves those that are due to `ready`, in order, and `wake_up` waits among them. */
    struct list due, ready, closed, wake_up;
    size_t sockets_per_turn;        /* 0 for all */
    struct transport_report report; /* of the last wait */
    struct sim_event turn;
    struct sim_lag lag;
    unsigned long_turns_left;
    uint64_t long_turn_ns;
    bool roused, ended, missed_turn;
};

/* world.c */
int sim_new(const weir_sim_options *options, uint64_t seed, weir_leak_detection leaks, weir_sim **sim);
void sim_release(weir_sim *sim);
void sim_fail(weir_sim *sim, const weir_error *error);
int sim_event_init(weir_sim *sim, struct sim_event *event, void (*fire)(struct sim_event *event));
void sim_event_destroy(weir_sim *sim, struct sim_event *event);
void sim_event_at(weir_sim *sim, struct sim_event *event, uint64_t when_ns); /* NEVER cancels it */
uint64_t sim_event_due_ns(const weir_sim *sim, const struct sim_event *event);
/* Fires the next event, unless there is none by `limit_ns`. Returns whether it did. */
bool sim_step(weir_sim *sim, uint64_t limit_ns);

/* chance.c */
void sim_draw_weather(weir_sim *sim);
bool sim_one_in(weir_sim *sim, unsigned odds);
/* From `least` (above 0) to `most`, with each order of magnitude as likely as any other. */
uint64_t sim_between(weir_sim *sim, uint64_t least, uint64_t most);
/* All of `len`, or, one time in `odds`, a part that is not empty. */
size_t sim_part_of(weir_sim *sim, size_t len, unsigned odds);
uint64_t sim_delay_ns(const weir_sim_host *from, const weir_sim_host *to);
struct sim_lag sim_draw_lag(weir_sim *sim);
uint64_t sim_lag_ns(weir_sim *sim, struct sim_lag *lag); /* often 0 */

/* trace.c. A NULL host is the world at large. */
void sim_trace(weir_sim *sim, const weir_sim_host *host, const char *format, ...) WEIR_PRINTF(3, 4);
void sim_trace_fault(weir_sim *sim, const weir_sim_host *host, const char *format, ...) WEIR_PRINTF(3, 4);
const weir_sim_host *sim_current_host(void); /* the current loop's, or NULL */
bool sim_line_is_fault(const char *line);
void sim_trace_bytes(const struct sim_socket *socket, const char *verb, const void *data, size_t len);
void sim_trace_log(void *sim, const char *line);
void sim_trace_task(weir_loop *loop, enum loop_task_step step, loop_function *function);
void sim_trace_job(weir_sim_host *host, loop_function *function);

/* record.c. Compares the run so far with the seed's first, or notes it for the second. */
void sim_record_step(weir_sim *sim, bool is_last);

/* host.c */
void sim_host_loop_ended(weir_sim_host *host);
bool sim_host_is_booting(struct loop_host *loop_host); /* and its `boot` is the caller */
void sim_host_freeze(weir_sim_host *host, uint64_t until_ns);
void sim_hosts_stop(weir_sim *sim);
void sim_hosts_free(weir_sim *sim);

/* loop.c */
int sim_group_new(weir_sim_host *host, const weir_group_options *options, weir_group **group,
                  weir_error *error);
void sim_loop_free(struct sim_loop *self);
void sim_loop_rouse(struct sim_loop *self);
void sim_loop_thaw(struct sim_loop *self);
struct sim_loop *sim_loop_of(weir_loop *loop); /* NULL unless it is a simulated one that has not ended */
/* Marks a place between callbacks where a long turn may strike. Any event may fire meanwhile. */
void sim_loop_dawdle(struct sim_loop *self);

/* job.c */
void sim_submit_job(struct loop_host *loop_host, struct job *job);
bool sim_cancel_job(struct loop_host *loop_host, struct job *job);
void sim_run_job(struct sim_event *event);
void sim_schedule_job(weir_sim *sim);

/* faults.c */
bool sim_can_reach(const weir_sim_host *from, const weir_sim_host *to);
bool sim_refuses(weir_sim *sim);
/* Traffic is about to cross this connection. A fault may strike now, and free the socket, or later. */
void sim_tempt_fate(struct sim_socket *socket);
void sim_strike_somewhere(struct sim_event *event);
void sim_heal_all(weir_sim *sim);

#endif
