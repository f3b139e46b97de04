/* hand_over.c: the old process's side of a hand-over. Starting a program and waiting for it both block, so
 * they run as a job, on a thread that is made for it. */
#include "bootstrap/handover.h"
#include "bootstrap/notify.h"
#include "bootstrap/server.h"
#include "bootstrap/udp/register.h"
#include "loop/executor.h"
#include "loop/thread.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <weir/base/memory.h>
#include <weir/bootstrap/handover.h>

enum { DEFAULT_TIMEOUT_MS = 30000, CHECK_EVERY_MS = 20, EXIT_PATIENCE_MS = 1000 };

struct handover {
    struct job job;
    weir_handover_options options; /* only its scalars, `done` and `arg` are still valid */
    weir_executor *executor;
    char **argv, **environment;
    weir_buf variable; /* HANDOVER_VARIABLE, as far as it is known */
    weir_buf passed;   /* descriptors for the new process; this owns them */
    int reply_fd;
    pid_t successor;
    weir_error error;
    weir_channel **udp_channels; /* retained */
    size_t udp_count, server_count;
    weir_server *servers[];
};

static size_t count_words(char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static void free_words(char **words)
{
    for (size_t i = 0; words && words[i]; i++)
        weir_free(words[i]);
    weir_free(words);
}

/* Puts `first` in front, unless it is NULL. */
static char **copy_words(const char *first, char *const *words)
{
    size_t skip = first != NULL, count = skip + count_words(words);
    char **copy = weir_calloc(count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = weir_strdup(i < skip ? first : words[i - skip]);
        if (!copy[i]) {
            free_words(copy);
            return NULL;
        }
    }
    return copy;
}

static bool next_descriptor(weir_bytes *descriptors, int *fd)
{
    weir_bytes front = weir_bytes_take(descriptors, sizeof *fd);
    if (front.len)
        memcpy(fd, front.data, sizeof *fd);
    return front.len;
}

static void close_passed(struct handover *handover)
{
    for (int fd; next_descriptor(&handover->passed.bytes, &fd);)
        close(fd);
}

static void destroy(struct handover *handover)
{
    for (size_t i = 0; i < handover->server_count; i++) {
        enum server_custody offered = SERVER_OFFERED;
        atomic_compare_exchange_strong(&handover->servers[i]->custody, &offered, SERVER_KEPT);
        server_release(handover->servers[i]);
    }
    for (size_t i = 0; i < handover->udp_count; i++) {
        udp_end_offer(handover->udp_channels[i], false);
        weir_channel_release(handover->udp_channels[i]);
    }
    weir_free(handover->udp_channels);
    close_passed(handover);
    if (handover->reply_fd >= 0)
        close(handover->reply_fd);
    weir_buf_release(&handover->passed);
    weir_buf_release(&handover->variable);
    free_words(handover->argv);
    free_words(handover->environment);
    weir_executor_free(handover->executor);
    weir_free(handover);
}

/* Preparing, on the loop */

/* A copy, since the original may be closed before the new process has started. */
static int pass(struct handover *handover, char separator, int original)
{
    int fd = fcntl(original, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (fd < 0)
        return -errno;
    int err = weir_buf_append(&handover->passed, &fd, sizeof fd);
    if (err)
        close(fd);
    return err ? err : weir_buf_printf(&handover->variable, "%c%d", separator, fd);
}

static int pass_reply_socket(struct handover *handover)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) < 0)
        return -errno;
    handover->reply_fd = pair[0];
    int err = weir_buf_printf(&handover->variable, HANDOVER_VARIABLE "=%d", (int)getpid());
    if (!err)
        err = pass(handover, ' ', pair[1]);
    close(pair[1]);
    return err;
}

static int pass_server(struct handover *handover, weir_server *server)
{
    if (weir_loop_io(server->listeners[0].loop) == WEIR_IO_SIM)
        return WEIR_ENOTSUP;
    enum server_custody custody = SERVER_KEPT;
    if (!atomic_compare_exchange_strong(&server->custody, &custody, SERVER_OFFERED))
        return custody == SERVER_OFFERED ? -EBUSY : WEIR_ECLOSED;
    server_retain(server);
    handover->servers[handover->server_count++] = server;

    int flags =
        (server->wants_any_port ? HANDOVER_ANY_PORT : 0) | (server->file.owned ? HANDOVER_OWNS_FILE : 0);
    pthread_mutex_lock(&server->lock);
    int err = server->listening == server->listener_count ? weir_buf_printf(&handover->variable, " %d", flags)
                                                          : WEIR_ECLOSED;
    for (size_t i = 0; i < server->listener_count && !err; i++)
        err = pass(handover, i ? ',' : ':', server->listeners[i].fd);
    pthread_mutex_unlock(&server->lock);
    return err;
}

static int pass_udp_channel(struct handover *handover, weir_channel *channel)
{
    if (weir_loop_io(weir_channel_loop(channel)) == WEIR_IO_SIM)
        return WEIR_ENOTSUP;
    weir_channel **grown =
        weir_realloc(handover->udp_channels, (handover->udp_count + 1) * sizeof(weir_channel *));
    if (!grown)
        return WEIR_ENOMEM;
    handover->udp_channels = grown;
    int flags, fd = udp_offer(channel, &flags);
    if (fd < 0)
        return fd;
    grown[handover->udp_count++] = weir_channel_retain(channel);
    int err = weir_buf_printf(&handover->variable, " %d", flags);
    if (!err)
        err = pass(handover, ':', fd);
    close(fd);
    return err;
}

static int prepare(struct handover *handover)
{
    int err = pass_reply_socket(handover);
    for (weir_server *const *server = handover->options.servers; server && *server && !err; server++)
        err = pass_server(handover, *server);
    for (weir_channel *const *udp = handover->options.udp_channels; udp && *udp && !err; udp++)
        err = pass_udp_channel(handover, *udp);
    if (!err)
        err = weir_buf_append(&handover->variable, "", 1);
    if (err)
        return err;
    handover->argv = copy_words(NULL, handover->options.argv);
    handover->environment = copy_words((const char *)handover->variable.bytes.data, environ);
    if (!handover->argv || !handover->environment)
        return WEIR_ENOMEM;
    return weir_executor_new(&WEIR_EXECUTOR(.threads = 1, .name = "weir-handover"), &handover->executor,
                             NULL);
}

/* The job */

static int spawn_with(struct handover *handover, posix_spawn_file_actions_t *actions)
{
    int err = 0;
    weir_bytes passed = handover->passed.bytes;
    /* Duplicating a descriptor to itself keeps it open across exec, in the child alone. */
    for (int fd; !err && next_descriptor(&passed, &fd);)
        err = -posix_spawn_file_actions_adddup2(actions, fd, fd);
    posix_spawnattr_t attributes;
    if (err || (err = -posix_spawnattr_init(&attributes)))
        return err;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    err = -posix_spawnp(&handover->successor, handover->argv[0], actions, &attributes, handover->argv,
                        handover->environment);
    posix_spawnattr_destroy(&attributes);
    return err;
}

static int spawn(struct handover *handover)
{
    posix_spawn_file_actions_t actions;
    int err = -posix_spawn_file_actions_init(&actions);
    if (!err) {
        err = spawn_with(handover, &actions);
        posix_spawn_file_actions_destroy(&actions);
    }
    close_passed(handover);
    return err;
}

static int await_reply(struct handover *handover)
{
    uint64_t deadline_ns = deadline_after(thread_now_ns(), handover->options.timeout_ms);
    while (!loop_is_stopping(handover->job.loop)) {
        char byte;
        if (poll(&(struct pollfd){handover->reply_fd, POLLIN, 0}, 1, CHECK_EVERY_MS) > 0)
            return recv(handover->reply_fd, &byte, 1, MSG_DONTWAIT) == 1 ? 0 : WEIR_ECLOSED;
        if (thread_now_ns() >= deadline_ns)
            return WEIR_ETIMEDOUT;
    }
    return WEIR_ECANCELED;
}

/* Ends the process unless it does so itself within `patience_ms`, and returns its wait status, or -1. */
static int reap(pid_t pid, uint64_t patience_ms)
{
    int status = -1;
    for (uint64_t waited_ms = 0; waitpid(pid, &status, WNOHANG) == 0; waited_ms += CHECK_EVERY_MS) {
        if (waited_ms >= patience_ms) {
            kill(pid, SIGKILL);
            waitpid(pid, NULL, 0);
            break;
        }
        poll(NULL, 0, CHECK_EVERY_MS);
    }
    return status;
}

static int give_up(struct handover *handover, int err)
{
    weir_error *error = &handover->error;
    int status = reap(handover->successor, err == WEIR_ECLOSED ? EXIT_PATIENCE_MS : 0);
    if (err == WEIR_ETIMEDOUT)
        return weir_error_set(error, err, "it had not started a server on each address after %" PRIu64 " ms",
                              handover->options.timeout_ms);
    if (err == WEIR_ECANCELED)
        return weir_error_set(error, err, "this process is stopping");
    if (status == -1)
        return weir_error_set(error, err, "it let go of the listeners");
    if (WIFSIGNALED(status))
        return weir_error_set(error, err, "it died of signal %d", WTERMSIG(status));
    return weir_error_set(error, err, "it exited with status %d", WEXITSTATUS(status));
}

static void leave_to_successor(struct handover *handover)
{
    bool notifies = false;
    for (size_t i = 0; i < handover->server_count; i++) {
        weir_server *server = handover->servers[i];
        server->custody = SERVER_HANDED_OVER;
        server->file.owned = false;
        notifies |= atomic_exchange(&server->owes_stop_notice, false);
    }
    if (notifies) {
        char state[sizeof "MAINPID=-2147483648"];
        snprintf(state, sizeof state, "MAINPID=%d", (int)handover->successor);
        notify_manager(state);
    }
    for (size_t i = 0; i < handover->server_count; i++)
        server_stop_listening(handover->servers[i]);
    for (size_t i = 0; i < handover->udp_count; i++)
        udp_end_offer(handover->udp_channels[i], true);
    for (int ms = 0; ms < SERVER_HEARING_MS && !loop_is_stopping(handover->job.loop); ms += CHECK_EVERY_MS)
        poll(NULL, 0, CHECK_EVERY_MS);
}

static int work(struct job *job)
{
    struct handover *handover = CONTAINER_OF(job, struct handover, job);
    int err = spawn(handover);
    if (err)
        return weir_error_set(&handover->error, err, "run it");
    err = await_reply(handover);
    if (err)
        return give_up(handover, err);
    leave_to_successor(handover);
    return 0;
}

static void done(struct job *job, int status)
{
    struct handover *handover = CONTAINER_OF(job, struct handover, job);
    weir_handover_options options = handover->options;
    pid_t successor = status ? 0 : handover->successor;
    weir_error error = handover->error;
    if (status && !error.code)
        weir_error_set(&error, status, "this process is stopping");
    if (status)
        weir_error_prefix(&error, "hand over to %s", handover->argv[0]);
    /* First, so that the callback can try again. */
    destroy(handover);
    options.done(successor, status ? &error : NULL, options.arg);
}

int weir_hand_over(weir_loop *loop, const weir_handover_options *given, weir_error *error)
{
    weir_handover_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "hand-over options must come from WEIR_HANDOVER");
    size_t count = 0;
    while (options.servers && options.servers[count])
        count++;
    bool has_sockets = count || (options.udp_channels && *options.udp_channels);
    if (!has_sockets || !count_words(options.argv) || !options.done)
        return weir_error_set(error, WEIR_EINVAL,
                              "a hand-over needs `servers` or `udp_channels`, `argv` and `done`");
    if (!weir_loop_is_current(loop))
        return weir_error_set(error, WEIR_ETHREAD, "hand over from outside the loop");
    if (!options.timeout_ms)
        options.timeout_ms = DEFAULT_TIMEOUT_MS;

    struct handover *handover = weir_calloc(1, sizeof *handover + count * sizeof(weir_server *));
    if (!handover)
        return weir_error_set(error, WEIR_ENOMEM, "hand over to %s", options.argv[0]);
    *handover = (struct handover){.job = {.work = work, .done = done}, .options = options, .reply_fd = -1};
    int err = prepare(handover);
    if (!err)
        err = job_submit(&handover->job, loop, handover->executor, 0);
    if (!err)
        return 0;
    destroy(handover);
    return weir_error_set(error, err, "hand over to %s", options.argv[0]);
}
