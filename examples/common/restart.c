/* restart.c: a restart that needs no service manager, and refuses nobody. */
#include "common/restart.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static weir_server **servers;
static size_t server_count;
static weir_signal *trigger;

bool restart_take_over(void)
{
    weir_error error;
    int err = weir_take_over(&error);
    if (err && err != WEIR_ENOENT)
        example_fail(&error);
    return !err;
}

void restart_include(weir_server *server)
{
    weir_server **longer = realloc(servers, (server_count + 2) * sizeof(weir_server *));
    if (!longer)
        example_fail(&(weir_error){WEIR_ENOMEM, "out of memory"});
    servers = longer;
    servers[server_count++] = server;
    servers[server_count] = NULL;
}

static void handed_over(pid_t successor, const weir_error *error, void *arg)
{
    struct example *example = arg;
    if (error) {
        weir_log(WEIR_LOG_ERROR, "%s", error->message);
        return;
    }
    printf("handed over to process %d\n", (int)successor);
    fflush(stdout);
    if (example->acceptors)
        weir_group_drain(example->acceptors, EXAMPLE_DRAIN_TIMEOUT_MS);
    weir_group_drain(example->workers, EXAMPLE_DRAIN_TIMEOUT_MS);
}

static void restart(void *arg, int signo)
{
    struct example *example = arg;
    weir_error error;
    (void)signo;
    if (weir_hand_over(
            weir_loop_current(),
            &WEIR_HANDOVER(.servers = servers, .argv = example->argv, .done = handed_over, .arg = arg),
            &error))
        weir_log(WEIR_LOG_ERROR, "%s", error.message);
}

void restart_enable(struct example *example)
{
    weir_error error;
    int err =
        weir_signal_new(weir_group_loop(example->workers, 0), SIGUSR2, restart, example, &trigger, &error);
    if (err && err != WEIR_ECLOSED) /* It was told to stop before it got this far. */
        example_fail(&error);
}

void restart_disable(void)
{
    weir_signal_free(trigger);
    free(servers);
}
