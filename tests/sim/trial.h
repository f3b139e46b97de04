/* trial.h: one run of a protocol between a client and an echoing server, with every promise checked.
 *
 * Each exchange sends a stream of its own and must get it back, or be told why not. All runs on one thread,
 * in the simulator or on a real loop. */
#ifndef TESTS_SIM_TRIAL_H
#define TESTS_SIM_TRIAL_H

#include "support/random.h"

#include <weir/weir.h>

enum {
    TRIAL_WAVE = 3, /* exchanges that begin together */
    TRIAL_EXCHANGES = 3 * TRIAL_WAVE,
    TRIAL_PROMISES = 1024,
    TRIAL_HIGH_WATER_BYTES = 8 << 10,
    TRIAL_PIECE_BYTES = 16 << 10,
    TRIAL_STREAM_BYTES = 2 << 20,
};

enum meddling {
    MEDDLING_NONE,
    MEDDLING_HARMLESS, /* adds, removes, pauses and the like: every exchange must still complete */
    MEDDLING_RUINOUS   /* also closes, aborts, fails and cancels */
};

struct trial;

struct exchange {
    struct trial *trial;
    size_t length, sent, received;
    unsigned holds;
    bool half_closes, has_ended_output, awaits_connection, complete;
    int error;
    weir_attempt *attempt;
};

/* A callback that must run exactly once. */
struct promise {
    struct trial *trial;
    const char *what;
    void *arg;
    unsigned calls;
};

struct scenario {
    const char *name;
    int (*open)(struct trial *trial); /* makes what lasts as long as the process */
    int (*boot_server)(weir_group *group, struct trial *trial, weir_error *error); /* if it is not TCP */
    weir_setup *server_setup, *proxy_setup;
    weir_setup *client_setup;                     /* takes an exchange, and ends with trial_add_talker */
    int (*boot_client)(struct trial *trial);      /* makes `client`, which `halt_client` frees */
    void (*halt_client)(struct trial *trial);     /* also at the end, so that idle connections close */
    int (*begin)(struct exchange *exchange);      /* default: a connection of its own */
    int (*send)(weir_ctx *ctx, weir_bytes piece); /* default: as bytes */
    int (*end_output)(weir_ctx *ctx);             /* if it can half-close, or must end its request */
    int (*finish)(weir_ctx *ctx);                 /* default: close */
    const weir_bytes *(*payload)(weir_msg msg);   /* default: bytes */
    bool keeps_boundaries, always_ends_output, shares_connections, is_slow;
    bool is_one_datagram;
    bool flushes_at_close;  /* it has a queue of its own, which a close writes all at once */
    bool replays_streams;   /* it keeps each whole, and may queue all of it again at once */
    bool needs_round_trips; /* after a request has arrived whole; a drain need not wait for those */
};

/* Changes to the host that the client talks to: the proxy if there is one, or else the server. */
struct front {
    weir_setup *setup; /* comes before the scenario's, and takes the trial */
    weir_channel_options channel;
    weir_socket_options socket;
};

struct trial {
    const struct scenario *scenario;
    const struct front *front; /* or NULL */
    weir_sim *sim;             /* NULL on a real loop */
    struct random random;
    char failure[200];

    enum meddling meddling;
    bool hoards;
    weir_ctx *last_paused;
    unsigned meddling_odds, meddling_budget;
    size_t wave, shortest_stream, longest_stream, blockers;
    bool is_hushed; /* talkers connect, but wait with their streams */
    weir_executor *executor;
    const weir_handler *planted; /* is put before the server's echo */
    bool ruined;                 /* something was ended on purpose */
    int expected_error;          /* a fault that was injected */
    bool saw_expected_error;

    void *client;
    weir_loop *client_loop;
    weir_server *server, *proxy;
    struct weir_quic_server *quic_server;
    weir_sim_host *front_host, *client_host;
    uint64_t moved_ms; /* when the client's address last changed, or 0 */
    char server_address[64], front_address[64];

    size_t begun, busy; /* exchanges; and handlers and promises that have yet to end */
    bool idle, answered;
    size_t unanswered;
    struct exchange exchanges[TRIAL_EXCHANGES];
    size_t promised;
    struct promise promises[TRIAL_PROMISES];
};

extern const struct scenario echo_scenario, framing_scenario, proxy_scenario, pool_scenario, tls_scenario,
    http_scenario, fetch_scenario, websocket_scenario, http2_scenario, retry_scenario, files_scenario,
    udp_scenario, zlib_scenario, mqtt_scenario, redis_scenario, grpc_scenario, socks5_scenario, quic_scenario,
    http3_scenario, gateway_scenario;

/* scenarios.c. Runs a cmocka test on each. */
int scenarios_run(void (*test)(void **scenario));

/* trial.c */
void trial_init(struct trial *trial, const struct scenario *scenario, weir_sim *sim, uint64_t seed);
void trial_destroy(struct trial *trial);
bool trial_check(struct trial *trial, bool holds, const char *format, ...) WEIR_PRINTF(3, 4);
/* Note an error that weir gave, as a code (which is returned) or in words. */
int trial_saw(struct trial *trial, int err);
void trial_read(struct trial *trial, const char *words);
size_t trial_random(struct trial *trial, size_t bound);
uint64_t trial_random_delay_ms(struct trial *trial);
void trial_hold(struct trial *trial);
void trial_let_go(struct trial *trial);
struct promise *promise_make(struct trial *trial, const char *what, void *arg);
/* For the callback; or for its maker, if the call that took it failed. Returns `arg`. */
void *promise_keep(struct promise *promise);

/* Hosts' programs, which take the trial. */
int trial_boot_server(weir_group *group, void *arg, weir_error *error);
int trial_boot_proxy(weir_group *group, void *arg, weir_error *error);
int trial_boot_client(weir_group *group, void *arg, weir_error *error);
void trial_halt_server(void *arg);
void trial_halt_proxy(void *arg);
void trial_halt_client(void *arg);

/* Begins exchanges. `answered` turns true when all have ended, and `idle` when their handlers have too. */
void trial_begin_wave(struct trial *trial);
/* Of the last wave: how many did not complete. Unless the trial is ruined, each must know why. */
size_t trial_judge_wave(struct trial *trial);
weir_client_options trial_client_options(struct trial *trial, weir_setup *setup, void *arg);
extern const weir_channel_options trial_channel_options;
extern const weir_socket_options trial_keepalive;

/* talker.c */
weir_bytes exchange_bytes(const struct exchange *exchange, size_t offset, size_t len);
/* The same bytes as a file: `open_noise` is a scenario's `open`, and `send_bytes_or_file` its `send`. */
int open_noise(struct trial *trial);
weir_file_range exchange_last_range(const struct exchange *exchange, size_t len);
int send_bytes_or_file(weir_ctx *ctx, weir_bytes piece);
/* An exchange ends once for each time that it was held, and is over with the last. */
void exchange_hold(struct exchange *exchange);
void exchange_end(struct exchange *exchange, int err);
int exchange_connect(struct exchange *exchange);
int trial_add_talker(weir_channel *channel, struct exchange *exchange);
int trial_add_echo(weir_channel *channel, struct trial *trial);

/* meddler.c. A stage that passes all on, checks the order of its hooks, and meddles. */
weir_stage meddler(struct trial *trial);
/* The same for a place where any split of the bytes will do: it may also hoard them. */
weir_stage stream_meddler(struct trial *trial);

/* simulate.c. A weir_sim_test, whose `arg` is a plan, and whose state is a trial. */
struct plan {
    const struct scenario *scenario;
    const weir_handler *planted;
};
void trial_simulate(weir_sim *sim, void *arg);
/* Returns the client. */
weir_sim_host *trial_add_hosts(struct trial *trial, weir_sim_host **server);

#endif
