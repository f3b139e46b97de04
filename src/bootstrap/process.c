/* process.c: starts a child on two pipes, and sees to it that the child ends and is reaped.
 *
 * The child may outlive its channel, so a second channel with no input or output, the keeper, waits for it.
 * That makes a drain wait too, and its deadline aborts the keeper, which kills the child. */
#include "channel/descriptor/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/bootstrap/process.h>
#include <weir/channel/carrier.h>

enum { DEFAULT_GRACE_MS = 2000, KILL_PATIENCE_MS = 250 };

/* It lasts until both channels have gone. */
struct child {
    pid_t pid; /* 0 until it has started */
    int pidfd;
    weir_watcher *watcher; /* NULL once it has exited */
    weir_channel *channel;
    weir_ctx *keeper;
    weir_callback *exited;
    void *arg;
    uint64_t grace_ms;
    bool has_exited, was_told_to_end;
};

/* Ending */

/* Until the child is reaped, its number cannot go to another group. */
static void signal_group(const struct child *child, int signal)
{
    siginfo_t info;
    if (child->pid && waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0) {
        kill(-child->pid, signal);
        if (getpgid(child->pid) != child->pid)
            kill(child->pid, signal);
    }
}

/* Returns the status. The child has exited, or has been killed. */
static int reap(const struct child *child)
{
    int status;
    if (!child->has_exited && child->pidfd >= 0)
        poll(&(struct pollfd){.fd = child->pidfd, .events = POLLIN}, 1, KILL_PATIENCE_MS);
    pid_t reaped = waitpid(child->pid, &status, child->pidfd >= 0 ? WNOHANG : 0);
    if (reaped != 0)
        return reaped < 0 ? -ECHILD : status;
    /* It is stuck in the kernel, and the loop must not be. */
    weir_log(WEIR_LOG_WARNING, "process %d outlived SIGKILL, and is not reaped", (int)child->pid);
    return SIGKILL; /* the status of a death by a signal is its number */
}

static void finish_if_alone(struct child *child)
{
    if (child->channel || child->keeper)
        return;
    int status = child->pid ? reap(child) : 0;
    if (child->pidfd >= 0)
        close(child->pidfd);
    if (child->exited)
        child->exited(child->arg, status);
    weir_free(child);
}

static int press_to_end(weir_ctx *keeper)
{
    struct child *child = weir_ctx_arg(keeper);
    signal_group(child, child->was_told_to_end ? SIGKILL : SIGTERM);
    if (!child->was_told_to_end)
        weir_ctx_start_timer(keeper, child->grace_ms);
    child->was_told_to_end = true;
    return 0;
}

static void keeper_removed(weir_ctx *keeper)
{
    struct child *child = weir_ctx_arg(keeper);
    weir_watcher_free(child->watcher);
    child->keeper = NULL;
    if (!child->has_exited)
        signal_group(child, SIGKILL);
    finish_if_alone(child);
}

static int outlast_drain(weir_ctx *keeper, weir_msg event)
{
    (void)keeper, (void)event;
    return 0;
}

static void note_exit(void *arg, int fd, unsigned ready)
{
    (void)fd, (void)ready;
    struct child *child = arg;
    child->has_exited = true;
    weir_watcher_free(child->watcher);
    child->watcher = NULL;
    weir_ctx_close(child->keeper);
    if (child->channel && !channel_is_closed(child->channel))
        descriptors_shutdown(child->channel->first);
}

static void channel_has_gone(void *value)
{
    struct child *child = value;
    bool was_aborted = child->channel->flags & RESETS, has_read_all = child->channel->flags & INPUT_ENDED;
    child->channel = NULL;
    bool is_running = child->keeper && !child->has_exited;
    if (is_running && !was_aborted)
        weir_ctx_start_timer(child->keeper, child->grace_ms);
    else if (is_running)
        press_to_end(child->keeper);
    else if (!has_read_all) /* The child has exited, but something that it started still has its output. */
        signal_group(child, SIGTERM);
    finish_if_alone(child);
}

static const weir_attribute child_attribute = WEIR_ATTRIBUTE(.name = "child", .release = channel_has_gone);

pid_t weir_process_id(const weir_channel *channel)
{
    const struct child *child = weir_channel_attribute(channel, &child_attribute);
    return child ? child->pid : 0;
}

/* Starting. The posix_spawn family returns positive errors. */

static int describe_files(posix_spawn_file_actions_t *files, const weir_process_options *options,
                          int input_fd, int output_fd)
{
    int error_fd = options->reads_errors ? output_fd : options->error_fd ? *options->error_fd : STDERR_FILENO;
    int code = posix_spawn_file_actions_adddup2(files, input_fd, STDIN_FILENO);
    /* Before stdout is replaced, since it may be our stdout that the errors should go to. */
    if (!code && error_fd != STDERR_FILENO)
        code = posix_spawn_file_actions_adddup2(files, error_fd, STDERR_FILENO);
    if (!code)
        code = posix_spawn_file_actions_adddup2(files, output_fd, STDOUT_FILENO);
    if (!code && options->directory)
        code = posix_spawn_file_actions_addchdir_np(files, options->directory);
    return code;
}

static int run_program(const weir_process_options *options, int input_fd, int output_fd, pid_t *pid)
{
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t files;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&files);
    int code = describe_files(&files, options, input_fd, output_fd);
    pid_t started;
    if (!code)
        code = posix_spawnp(&started, options->argv[0], &files, &attributes, (char *const *)options->argv,
                            options->environment ? (char *const *)options->environment : environ);
    if (!code)
        *pid = started;
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return -code;
}

static int watch_child(weir_loop *loop, struct child *child)
{
    child->pidfd = (int)syscall(SYS_pidfd_open, child->pid, 0);
    if (child->pidfd < 0 && errno == ESRCH) { /* SIGCHLD is ignored, and the child was quick. */
        child->has_exited = true;
        return weir_ctx_close(child->keeper);
    }
    int err =
        child->pidfd < 0 ? -errno : weir_watcher_new(loop, child->pidfd, note_exit, child, &child->watcher);
    return err ? err : weir_watcher_set(child->watcher, WEIR_READABLE);
}

static void close_pipe(const int *ends)
{
    for (int i = 0; i < 2; i++)
        if (ends[i] >= 0)
            close(ends[i]);
}

/* Opens the channel first, so that a shortage does not strike once the program has begun its work. */
static int start_child(weir_loop *loop, const weir_process_options *options,
                       struct channel_settings *settings, struct child *child)
{
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    weir_channel *channel = NULL;
    int err = pipe2(input, O_CLOEXEC) < 0 || pipe2(output, O_CLOEXEC) < 0
                  ? -errno
                  : descriptors_adopt(loop, output[0], input[1], settings, &channel);
    if (!err)
        err = weir_channel_set_attribute(channel, &child_attribute, child);
    if (!err) {
        child->channel = channel;
        err = run_program(options, input[0], output[1], &child->pid);
    }
    close_pipe(input);
    close_pipe(output);
    if (!err)
        err = watch_child(loop, child);
    if (err && channel)
        channel_abort(channel, err);
    return err;
}

static int keep_child(weir_loop *loop, const weir_process_options *options, struct child **made)
{
    static const weir_handler keeper = WEIR_HANDLER(.name = "child's keeper", .timer = press_to_end,
                                                    .removed = keeper_removed, .event = outlast_drain);
    struct child *child = weir_malloc(sizeof *child);
    if (!child)
        return WEIR_ENOMEM;
    *child = (struct child){.pidfd = -1,
                            .arg = options->arg,
                            .grace_ms = options->grace_ms ? options->grace_ms : DEFAULT_GRACE_MS};
    /* Whether a drain counts the child as accepted work is up to the child's own channel. */
    int err = weir_channel_open(loop, &WEIR_CARRIER(.handler = &keeper, .arg = child, .outlasts_drain = true),
                                &child->keeper, NULL);
    if (err)
        weir_free(child);
    else
        *made = child;
    return err;
}

int weir_spawn(weir_loop *loop, const weir_process_options *given, weir_channel **channel, weir_error *error)
{
    weir_process_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_PROCESS");
    if (!options.argv || !options.argv[0])
        return weir_error_set(error, WEIR_EINVAL, "argv names no program to run");
    if (options.reads_errors && options.error_fd)
        return weir_error_set(error, WEIR_EINVAL, "reads_errors and error_fd are both set");
    struct channel_settings *settings;
    int err = channel_settings_new(options.channel, false, &settings, error);
    if (err)
        return err;
    struct child *child = NULL;
    err = keep_child(loop, &options, &child);
    if (!err)
        err = start_child(loop, &options, settings, child);
    channel_settings_release(settings);
    if (err)
        weir_error_set(error, err, "run %s%s%s", options.argv[0], options.directory ? " in " : "",
                       options.directory ? options.directory : "");
    else
        err = channel_build(child->channel, options.setup, options.handler, options.arg, error);
    if (err) {
        if (child)
            channel_abort(child->keeper->channel, err);
        return err;
    }
    child->exited = options.exited;
    if (channel)
        *channel = child->channel;
    return 0;
}
