/* server.h: the inside of a server, and of its listeners. */
#ifndef BOOTSTRAP_SERVER_H
#define BOOTSTRAP_SERVER_H

#include "bootstrap/socket_file.h"
#include "channel/channel.h"
#include "channel/drain.h"

#include <pthread.h>
#include <weir/bootstrap/server.h>

/* A drain would close connections that were only just accepted before they are heard. Where the listener
 * lives on in another process, so that a restart need lose nobody, accepting stops this much earlier. */
enum { SERVER_HEARING_MS = 500 };

/* KEPT -> OFFERED while weir_hand_over waits for the new process, and then HANDED_OVER, or KEPT again. */
enum server_custody { SERVER_KEPT, SERVER_OFFERED, SERVER_HANDED_OVER };

/* It is a member of its server's cohort from listener_start until its socket has closed. */
struct listener {
    weir_server *server;
    weir_loop *loop;
    int fd;
    struct loop_task start, drain, stop;
    atomic_bool is_told_to_drain, is_told_to_stop;
    struct drain_watcher workers; /* if they are another group */

    /* The loop's */
    struct io_socket socket;
    weir_ctx *carrier;   /* NULL once its channel has closed */
    weir_buf waiting;    /* descriptors that were accepted during a pause */
    size_t unconfigured; /* how many of the next connections may lack the server's socket options */
    size_t backlog_left; /* in a drain, how many more connections it may take */
    bool backs_off, is_draining, holds_workers;
    uint64_t quiet_until_ns; /* a shortage is logged only if the last was long ago */
};

struct weir_server {
    atomic_size_t refs;
    weir_server_options options; /* only its scalars, hooks, groups and `arg` are still valid */
    struct channel_settings *settings;
    weir_socket_options socket;
    weir_address address;
    bool wants_any_port, is_taken_over;
    bool shares_sockets; /* other listeners, here or in another process, accept from them too */
    _Atomic enum server_custody custody;
    atomic_bool has_lent_socket; /* through weir_server_fd */
    weir_loop *first_worker;     /* retained */
    /* Besides connections, it counts each listener, each socket on its way to a worker, and the program's
     * handle. It holds a reference until it is empty. */
    struct cohort cohort;
    struct server_drain *_Atomic drain; /* set by weir_server_drain; no longer valid once it has ended */
    atomic_bool owes_stop_notice;       /* to the service manager */
    struct socket_file file;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t starting, open; /* listeners */
    size_t listening;      /* those that have yet to begin closing */
    weir_error start_error;
    bool has_returned; /* weir_server_start has, so a later failure can only be logged */

    size_t listener_count;
    struct listener listeners[];
};

/* What a listener's channel reads. */
struct accepted {
    struct listener *listener;
    int fd; /* -1 once the acceptor has taken it */
};

/* server.c */
void server_retain(weir_server *server);
void server_release(weir_server *server);
void server_listener_started(weir_server *server, const weir_error *error); /* NULL for success */
void server_listener_closing(weir_server *server);                          /* before its socket closes */
void server_listener_closed(weir_server *server);
/* Closes the listeners, and does not wait. Any thread. */
void server_stop_listening(weir_server *server);
/* Tells the service manager, once, that the process is stopping, if weir_serve was asked to. Any thread. */
void server_announce_stop(weir_server *server);

/* server_drain.c. Its server's cohort has emptied. Any thread. */
void server_drain_end(struct server_drain *drain);

/* listener.c. The first three work from any thread. */
void listener_start(struct listener *listener);
void listener_drain(struct listener *listener); /* stops it once it has taken its backlog */
void listener_stop(struct listener *listener);
/* On its loop: stops accepting for a moment, for want of descriptors or memory. */
void listener_back_off(struct listener *listener, int err);

/* acceptor.c: the last handler of a listener's pipeline. */
extern const weir_handler acceptor_handler;

#endif
