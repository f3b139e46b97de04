/* process.h: a child process as a channel, which writes its input and reads its output.
 * See docs/descriptors.md. */
#ifndef WEIR_BOOTSTRAP_PROCESS_H
#define WEIR_BOOTSTRAP_PROCESS_H

#include <sys/types.h>
#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

/** Only what `handler` and `arg` point to must outlive the call. */
typedef struct weir_process_options {
    size_t struct_size;
    const char *const *argv
        WEIR_ZERO; /**< Ends with NULL. A name without a slash is looked up in our PATH. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    /**
     * The last call, once the handlers are removed and the child is reaped. `status` is as waitpid gives it,
     * for WIFEXITED and its kin; or -ECHILD if something else reaped the child, as ignoring SIGCHLD does.
     */
    weir_callback *exited WEIR_ZERO;
    void *arg WEIR_ZERO; /**< For all three. */
    const weir_channel_options *channel WEIR_ZERO;
    const char *const *environment WEIR_ZERO; /**< "NAME=value", ending with NULL. Default: ours. */
    const char *directory WEIR_ZERO;          /**< Default: ours. */
    const int *error_fd WEIR_ZERO;            /**< The child's stderr. Default: ours. */
    /** How long a child may outlive its channel before SIGTERM, and again before SIGKILL. Default: 2 s. */
    uint64_t grace_ms WEIR_ZERO;
    bool reads_errors WEIR_ZERO; /**< In place of `error_fd`: the channel reads stderr too. */
    bool reserved[7] WEIR_ZERO;
} weir_process_options;
WEIR_ENDS_WITH(weir_process_options, reserved);
#define WEIR_PROCESS(...) WEIR_OPTIONS(weir_process_options, __VA_ARGS__)

/**
 * Starts a program in a process group of its own, with no signal blocked or ignored, and makes its channel
 * active. A shutdown ends the child's input, as does its exit. Once the channel has closed, the group gets
 * SIGTERM after `grace_ms`, or at once if the channel was aborted. A drain waits for the child, and kills it
 * at its deadline.
 *
 * Ownership: `*channel`, unless `channel` is NULL, is borrowed: retain it to use it later.
 * Thread:    the loop's.
 * Returns:   0; why the program could not be run, such as WEIR_ENOENT; or what weir_channel_adopt does. After
 *            an error `exited` never runs.
 */
int weir_spawn(weir_loop *loop, const weir_process_options *options, weir_channel **channel,
               weir_error *error);

/**
 * The child's process id, which is its group's too; or 0 for any other channel, and once the handlers are
 * removed. Until then the child is not reaped, so a signal cannot reach a stranger. Thread: the channel's
 * loop.
 */
pid_t weir_process_id(const weir_channel *channel);

WEIR_END_DECLS
#endif
