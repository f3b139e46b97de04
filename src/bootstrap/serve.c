/* serve.c: weir_serve, a convenience over groups, signals and a server. */
#include "bootstrap/notify.h"
#include "bootstrap/server.h"
#include "loop/loop.h"
#include "support/util.h"

#include <signal.h>
#include <weir/bootstrap/server.h>
#include <weir/loop/signal.h>
#include <weir/loop/timer.h>

enum { DRAIN_TIMEOUT_MS = 4000 };

/* These come in either order, on two threads. Whichever comes second begins the stop. */
enum { HAS_STARTED = 1, HAS_SIGNAL = 2 };

struct serving {
    const weir_server_options *options;
    weir_server *server;
    atomic_uint progress;
    struct loop_task late_stop;
    weir_timer *handover;
    uint64_t drain_timeout_ms;
};

static void drain(void *arg, int status)
{
    const struct serving *serving = arg;
    (void)status;
    if (serving->options->acceptors)
        weir_group_drain(serving->options->acceptors, serving->drain_timeout_ms);
    weir_group_drain(serving->options->workers, serving->drain_timeout_ms);
}

/* An inherited socket outlives this process: see SERVER_HEARING_MS. */
static void begin_stop(struct serving *serving)
{
    server_announce_stop(serving->server);
    if (!serving->options->inherited_fd ||
        weir_timer_new(weir_loop_current(), drain, serving, &serving->handover)) {
        drain(serving, 0);
        return;
    }
    server_stop_listening(serving->server);
    uint64_t delay_ms = MIN(SERVER_HEARING_MS, serving->drain_timeout_ms / 2);
    if (serving->drain_timeout_ms != WEIR_UNLIMITED)
        serving->drain_timeout_ms -= delay_ms;
    weir_timer_start(serving->handover, delay_ms, 0);
}

static void on_signal(void *arg, int signo)
{
    struct serving *serving = arg;
    unsigned before = atomic_fetch_or(&serving->progress, HAS_SIGNAL);
    (void)signo;
    if (before == HAS_STARTED)
        begin_stop(serving);
    else if (before & HAS_STARTED) /* A second signal does not wait for anybody to be heard. */
        drain(serving, 0);
}

static void stop_late(struct loop_task *task, int status)
{
    if (!status)
        begin_stop(CONTAINER_OF(task, struct serving, late_stop));
}

/* Listeners serve before weir_server_start returns, so a signal may follow a first reply and still come
 * early. It waits for the start, which a drain would fail. */
static int start(struct serving *serving, weir_loop *signal_loop, weir_error *error)
{
    const weir_server_options *options = serving->options;
    weir_server_options unannounced = *options;
    unannounced.listening = NULL;
    int err = weir_server_start(&unannounced, &serving->server, error);
    if (err)
        return err;
    /* This fails only if the loop has ended, which stops the server too. */
    if (atomic_fetch_or(&serving->progress, HAS_STARTED) & HAS_SIGNAL)
        (void)loop_submit(signal_loop, &serving->late_stop);
    if (options->listening)
        options->listening(serving->server, options->arg);
    return 0;
}

/* `listening` drains the workers if the rest of the program cannot start. */
static void announce_ready(struct serving *serving)
{
    const weir_server_options *options = serving->options;
    if (!options->notify_systemd || loop_is_stopping(group_loop(options->workers, 0)))
        return;
    notify_manager("READY=1");
    serving->server->owes_stop_notice = true;
    if (serving->progress & HAS_SIGNAL)
        server_announce_stop(serving->server);
}

/* A process that was started from one of weir's threads inherits a mask that blocks nearly everything. */
static void wait_with_signals_unblocked(weir_group *workers)
{
    sigset_t stopping, before;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    pthread_sigmask(SIG_UNBLOCK, &stopping, &before);
    group_wait(workers);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static int run(weir_server_options *options, weir_error *error)
{
    weir_loop *loop = group_loop(options->acceptors ? options->acceptors : options->workers, 0);
    weir_signal *interrupt = NULL, *terminate = NULL;
    struct serving serving = {options, .late_stop.run = stop_late,
                              .drain_timeout_ms = options->drain_timeout_ms};
    /* Listening for a signal would start a loop too, but could not name the limit that prevents it. */
    int err = group_start(options->acceptors ? options->acceptors : options->workers, error);
    if (!err)
        err = weir_signal_new(loop, SIGINT, on_signal, &serving, &interrupt, error);
    if (!err)
        err = weir_signal_new(loop, SIGTERM, on_signal, &serving, &terminate, error);
    if (!err)
        err = start(&serving, loop, error);
    if (!err) {
        announce_ready(&serving);
        wait_with_signals_unblocked(options->workers);
        server_announce_stop(serving.server);
        if (options->acceptors)
            weir_group_stop(options->acceptors, options->drain_timeout_ms);
    }
    weir_signal_free(terminate);
    weir_signal_free(interrupt);
    weir_server_free(serving.server);
    weir_timer_free(serving.handover);
    return err;
}

int weir_serve(const weir_server_options *given, weir_error *error)
{
    weir_server_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "server options must come from WEIR_SERVER");
    if (weir_loop_current())
        return weir_error_set(error, WEIR_ETHREAD, "serve from a loop's callback");
    if (!options.drain_timeout_ms)
        options.drain_timeout_ms = DRAIN_TIMEOUT_MS;
    if (options.workers)
        return run(&options, error);
    int err = weir_group_new(NULL, &options.workers, error);
    if (!err)
        err = run(&options, error);
    weir_group_free(options.workers);
    return err;
}
