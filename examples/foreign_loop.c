/* foreign_loop.c: an echo server inside a program that has a main loop of its own, and no other thread.
 * That loop is a plain poll() here: it watches the terminal, and answers each line with a count of bytes. */
#include "common/example.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { DRAIN_TIMEOUT_MS = 4000 };
enum { WEIR, TERMINAL, SIGNALS, SOURCES };

/* Handlers run on the main thread, so they share its data without a lock. */
static size_t echoed_bytes;

static int echo(weir_ctx *ctx, weir_msg msg)
{
    echoed_bytes += weir_msg_size(msg);
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

static void answer_terminal(struct pollfd *terminal)
{
    char text[256];
    ssize_t len = read(terminal->fd, text, sizeof text);
    if (len <= 0)
        terminal->fd = -1;
    for (ssize_t i = 0; i < len; i++)
        if (text[i] == '\n')
            printf("%zu bytes echoed\n", echoed_bytes);
    fflush(stdout);
}

static void run_main_loop(weir_loop *loop, int loop_fd, int signal_fd)
{
    struct pollfd sources[SOURCES] = {
        [WEIR] = {loop_fd, POLLIN}, [TERMINAL] = {STDIN_FILENO, POLLIN}, [SIGNALS] = {signal_fd, POLLIN}};
    int timeout_ms;
    while (!sources[SIGNALS].revents && weir_loop_prepare(loop, &timeout_ms) == 0) {
        poll(sources, SOURCES, timeout_ms);
        weir_loop_run_once(loop, 0);
        if (sources[TERMINAL].revents)
            answer_terminal(&sources[TERMINAL]);
    }
}

static int open_signals(void)
{
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGINT);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    return signalfd(-1, &stop, SFD_CLOEXEC);
}

static int serve(weir_group *group, const char *address, weir_error *error)
{
    weir_loop *loop = weir_group_loop(group, 0);
    int loop_fd = weir_loop_descriptor(loop);
    if (loop_fd < 0)
        return weir_error_set(error, loop_fd, "embed a loop on %s", weir_io_name(weir_loop_io(loop)));
    int signal_fd = open_signals();
    if (signal_fd < 0)
        return weir_error_set(error, -errno, "watch for signals");

    weir_server *server;
    int err = weir_server_start(&WEIR_SERVER(.address = address, .handler = &echo_handler, .workers = group),
                                &server, error);
    if (!err) {
        example_announce(weir_server_address(server));
        run_main_loop(loop, loop_fd, signal_fd);
        weir_group_stop(group, DRAIN_TIMEOUT_MS);
        weir_server_free(server);
    }
    close(signal_fd);
    return err;
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Returns every byte, from inside another main loop.", NULL);
    if (example.threads > 1 || example.acceptor_threads)
        flags_reject("this program has only its main thread");

    weir_group *group = NULL;
    weir_error error;
    int err = weir_group_new(&WEIR_GROUP(.no_thread = true, .io = example.io), &group, &error);
    if (!err)
        err = serve(group, example.address, &error);
    if (err)
        fprintf(stderr, "%s\n", error.message);
    weir_group_free(group);
    return err ? 1 : 0;
}
