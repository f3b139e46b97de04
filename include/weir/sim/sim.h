/* sim.h: runs servers and clients on a simulated network, on one thread and a virtual clock.
 *
 * A seed decides all that happens, so every failure can be replayed. See docs/simulator.md.
 * Thread: every call here is for the thread that runs the test, in the test or in any callback under it. */
#ifndef WEIR_SIM_SIM_H
#define WEIR_SIM_SIM_H

#include <weir/loop/group.h>

WEIR_BEGIN_DECLS

/** One run of a test, with one seed. It and its hosts are valid until the last `halt` has returned. */
typedef struct weir_sim weir_sim;
typedef struct weir_sim_host weir_sim_host;

/** Adds hosts, lets time pass and checks the outcome. It must return: report with weir_sim_check. */
typedef void weir_sim_test(weir_sim *sim, void *arg);

typedef struct weir_sim_options {
    size_t struct_size;
    uint64_t first_seed WEIR_ZERO;
    size_t seeds WEIR_ZERO;      /**< Default: 100. */
    size_t state_size WEIR_ZERO; /**< Zeroed, fully aligned bytes for each run: see weir_sim_state. */
    void *arg WEIR_ZERO;         /**< For the test and `trace`. */
    /** Takes each line of every run's trace, without its ending. Nothing goes to stderr then. */
    void (*trace)(void *arg, const char *line) WEIR_ZERO;
    uint64_t max_delay_ms WEIR_ZERO;       /**< One way, between two hosts. Default: 100 ms. */
    size_t min_bytes_per_second WEIR_ZERO; /**< For each direction of a connection. Default: 128 KiB. */
    uint64_t max_outage_ms WEIR_ZERO;      /**< Of a random stall, partition or crash. Default: 30 s. */
    size_t max_events WEIR_ZERO;           /**< A run with more fails, as a livelock. Default: 10 million. */
    /** Runs with `arg` after every event, until the hosts are stopped. It reports with weir_sim_check. */
    weir_sim_test *invariant WEIR_ZERO;
    /** Forks this many, at most 1,024, to share the seeds; unless `trace` is set. Default: the caller alone.
     */
    size_t processes WEIR_ZERO;
    bool checks_determinism WEIR_ZERO; /**< A seed that passes runs again, and fails if it goes otherwise. */
    bool shows_payloads WEIR_ZERO; /**< Sends and reads are written to stderr too, as they are to `trace`. */
    bool reserved[6] WEIR_ZERO;
} weir_sim_options;
WEIR_ENDS_WITH(weir_sim_options, reserved);
#define WEIR_SIM(...) WEIR_OPTIONS(weir_sim_options, __VA_ARGS__)

/**
 * Runs `test` once for each seed, up to the first that fails. That one runs again, to write the end of its
 * trace to stderr. In the environment, WEIR_SIM_SEED=N runs seed N alone and writes all its trace, and
 * WEIR_SIM_SEEDS, _PROCESSES, _DETERMINISM and _PAYLOADS replace those options. Meanwhile this thread's log
 * lines go to the trace, and a signal that kills the process names the seed first.
 *
 * Thread:  any but a loop's.
 * Returns: 0; WEIR_EPROTO if a check failed or a run leaked, or the error of a host that could not be added
 *          or booted, with the seed in the message; WEIR_EINVAL, WEIR_ENOMEM, WEIR_ETHREAD, or fork's error.
 */
int weir_sim_explore(const weir_sim_options *options, weir_sim_test *test, weir_error *error);

/** The run's `state_size` bytes, or NULL. Unlike the test's stack, they last until every host has halted. */
void *weir_sim_state(weir_sim *sim);

/** The run's seed; a number below `bound` that the seed decides; and the time since the run began. */
uint64_t weir_sim_seed(const weir_sim *sim);
uint64_t weir_sim_random(weir_sim *sim, uint64_t bound);
uint64_t weir_sim_now_ms(const weir_sim *sim);

/** Fails the run with these words, unless `holds`, which it returns. Time stands still in a failed run. */
bool weir_sim_check(weir_sim *sim, bool holds, const char *format, ...) WEIR_PRINTF(3, 4);

/** Adds a line to the trace. */
void weir_sim_note(weir_sim *sim, const char *format, ...) WEIR_PRINTF(2, 3);

/* These two may stay in a program's own code. They work on any thread, and do nothing outside a run. */

/** Whether the code should fail here, or take its rare path. Only WEIR_SIM_FAULT_POINTS makes it true. */
bool weir_sim_fault_point(const char *name);

/**
 * Makes weir_sim_explore fail at its end, unless `happened` was true in some call with this name, in some
 * seed. There may be 256 names, of up to 95 bytes.
 */
void weir_sim_sometimes(bool happened, const char *name);

/**
 * Makes the calling callback take this long. Its loop does nothing else, and the rest of the world goes on
 * inside this call, so hold no lock. It fails the run unless the caller is a loop's callback or a `boot`.
 */
void weir_sim_spend(weir_sim *sim, uint64_t duration_ms);

/* Time. These three are for the test itself, and fail the run if a callback calls them. */

/**
 * Lets `duration_ms` pass; with WEIR_UNLIMITED, as long as anything is left to happen. A long turn, or a
 * `boot` that waits, runs to its end.
 */
void weir_sim_run(weir_sim *sim, uint64_t duration_ms);

/** As weir_sim_run, but returns as soon as `*done` is true. Returns `*done`. */
bool weir_sim_run_until(weir_sim *sim, const bool *done, uint64_t timeout_ms);

/**
 * Stops every host at once, as the end of the test does. The run fails if a socket, a block of the loops'
 * pool, or anything that holds a loop (a channel, a timer, a server) is then left.
 */
void weir_sim_stop(weir_sim *sim);

/* Hosts */

typedef struct weir_sim_host_options {
    size_t struct_size;
    const char *name WEIR_ZERO; /**< What resolves to the host, in any letter case. It is copied. */
    size_t loops WEIR_ZERO;     /**< Default: 1. */
    /**
     * The host's program. It runs on the group's first loop, when the host is added and at each restart. A
     * group that the host's loops make is simulated too. Like `main`, it may wait for loops, and time then
     * passes. An error fails the run, unless the host has crashed meanwhile.
     */
    int (*boot)(weir_group *group, void *arg, weir_error *error) WEIR_ZERO;
    /** Follows each `boot`, even one that failed, once all the host's loops have ended: free what it made. */
    void (*halt)(void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
    bool never_crashes WEIR_ZERO; /**< WEIR_SIM_CRASHES spares it, as it does a host without `boot`. */
    bool reserved[7] WEIR_ZERO;
    /** Runs at the instant of a power cut, before any handler hears of it: a stand-in for a disk stops here.
     */
    void (*crash)(void *arg) WEIR_ZERO;
} weir_sim_host_options;
WEIR_ENDS_WITH(weir_sim_host_options, crash);
#define WEIR_SIM_HOST(...) WEIR_OPTIONS(weir_sim_host_options, __VA_ARGS__)

/**
 * Adds a host and boots it. The Nth has the addresses 10.0.0.0 + N and fd00:: + N, from 1 to 65,535.
 *
 * Ownership: the run's.
 * Returns:   NULL, having failed the run, if it cannot. The calls below ignore a NULL host.
 */
weir_sim_host *weir_sim_add_host(weir_sim *sim, const weir_sim_host_options *options);

/**
 * The host's loops, or NULL once it has halted. Draining them shuts it down in order.
 *
 * Ownership: the host's, until it halts. Each boot makes a new group, so ask again after time has passed.
 */
weir_group *weir_sim_group(weir_sim_host *host);

/** Cuts the power: peers hear nothing more. The loops stop, so that handlers can free their memory. */
void weir_sim_crash(weir_sim_host *host);

/** Boots the host again, as soon as it has halted. It does nothing to a host that is up and not stopping. */
void weir_sim_restart(weir_sim_host *host);

/** Stops the host's loops and jobs for this long from now, as SIGSTOP does. Its kernel goes on. 0 thaws it.
 */
void weir_sim_freeze(weir_sim_host *host, uint64_t duration_ms);

/** Let nothing pass between two hosts, in either direction or in one, until they are healed, in both. */
void weir_sim_partition(weir_sim_host *a, weir_sim_host *b);
void weir_sim_partition_one_way(weir_sim_host *from, weir_sim_host *to);
void weir_sim_heal(weir_sim_host *a, weir_sim_host *b);

/** What may go wrong at random. Delays, splits, merges and short sends are no faults: they always happen. */
enum {
    WEIR_SIM_STALLS = 1 << 0,   /**< One end of a connection takes no bytes for a while. */
    WEIR_SIM_RESETS = 1 << 1,   /**< A connection is reset, and what was on its way is lost. */
    WEIR_SIM_REFUSALS = 1 << 2, /**< A connect is refused, or a name is not resolved. */
    WEIR_SIM_PARTITIONS = 1 << 3,
    WEIR_SIM_CRASHES = 1 << 4,
    WEIR_SIM_BAD_DATAGRAMS = 1 << 5,    /**< They are lost, duplicated and reordered. */
    WEIR_SIM_ALL_FAULTS = (1 << 6) - 1, /**< Those above. It never grows: ask for the others by name. */
    WEIR_SIM_FREEZES = 1 << 6,
    WEIR_SIM_LONG_TURNS = 1 << 7, /**< A loop is held up in the middle of a turn. */
    WEIR_SIM_ONE_WAY_PARTITIONS = 1 << 8,
    WEIR_SIM_FAULT_POINTS = 1 << 9 /**< See weir_sim_fault_point. */
};

/** Sets the faults from now on; a run begins with none. Outages of the kinds that are left out end now. */
void weir_sim_set_faults(weir_sim *sim, unsigned faults);

WEIR_END_DECLS
#endif
