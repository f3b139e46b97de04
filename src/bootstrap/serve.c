/* serve.c: weir_serve, a convenience over groups, signals and a server. */
#include "base/util.h"
#include "loop/loop.h"

#include <signal.h>
#include <weir/bootstrap/server.h>
#include <weir/loop/signal.h>

enum { DRAIN_TIMEOUT_MS = 4000 };

static void drain(void *arg, int signo)
{
    const weir_server_options *options = arg;
    (void)signo;
    if (options->acceptors)
        weir_group_drain(options->acceptors, options->drain_timeout_ms);
    weir_group_drain(options->workers, options->drain_timeout_ms);
}

static int run(weir_server_options *options, weir_error *error)
{
    weir_loop *loop = weir_group_loop(options->acceptors ? options->acceptors : options->workers, 0);
    weir_signal *interrupt = NULL, *terminate = NULL;
    weir_server *server = NULL;
    int err = weir_signal_new(loop, SIGINT, drain, options, &interrupt, error);
    if (!err)
        err = weir_signal_new(loop, SIGTERM, drain, options, &terminate, error);
    if (!err)
        err = weir_server_start(options, &server, error);
    if (!err) {
        group_wait(options->workers);
        if (options->acceptors)
            weir_group_stop(options->acceptors, options->drain_timeout_ms);
    }
    weir_server_free(server);
    weir_signal_free(terminate);
    weir_signal_free(interrupt);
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
