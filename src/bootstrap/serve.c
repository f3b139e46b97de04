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

struct serving {
    const weir_server_options *options;
    weir_server *_Atomic server; /* NULL until it has started, and once a signal has come */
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
static void on_signal(void *arg, int signo)
{
    struct serving *serving = arg;
    weir_server *server = atomic_exchange(&serving->server, NULL);
    (void)signo;
    if (server)
        server_announce_stop(server);
    if (!server || !serving->options->inherited_fd ||
        weir_timer_new(weir_loop_current(), drain, serving, &serving->handover)) {
        drain(serving, 0);
        return;
    }
    server_stop_listening(server);
    uint64_t delay_ms = MIN(SERVER_HEARING_MS, serving->drain_timeout_ms / 2);
    if (serving->drain_timeout_ms != WEIR_UNLIMITED)
        serving->drain_timeout_ms -= delay_ms;
    weir_timer_start(serving->handover, delay_ms, 0);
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
    weir_server *server = NULL;
    struct serving serving = {options, .drain_timeout_ms = options->drain_timeout_ms};
    /* Listening for a signal would start a loop too, but could not name the limit that prevents it. */
    int err = group_start(options->acceptors ? options->acceptors : options->workers, error);
    if (!err)
        err = weir_signal_new(loop, SIGINT, on_signal, &serving, &interrupt, error);
    if (!err)
        err = weir_signal_new(loop, SIGTERM, on_signal, &serving, &terminate, error);
    if (!err)
        err = weir_server_start(options, &server, error);
    if (!err) {
        /* `listening` drains the workers if the rest of the program cannot start. */
        bool notifies = options->notify_systemd && !loop_is_stopping(group_loop(options->workers, 0));
        if (notifies)
            notify_manager("READY=1");
        server->owes_stop_notice = notifies;
        serving.server = server;
        wait_with_signals_unblocked(options->workers);
        server_announce_stop(server);
        if (options->acceptors)
            weir_group_stop(options->acceptors, options->drain_timeout_ms);
    }
    weir_server_free(server);
    weir_signal_free(terminate);
    weir_signal_free(interrupt);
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
