/* process_test.c: child processes as channels. */
#include "descriptor/scene.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXITED_WITH(code) ((code) << 8) /* as waitpid gives it */

static void exited(void *arg, int status)
{
    struct seen *seen = arg;
    seen->has_exited = seen->is_gone && !seen->has_exited;
    seen->exit_status = status;
}

static weir_channel *run_with(weir_process_options options, const char *command, struct seen *seen)
{
    const char *argv[] = {"sh", "-c", command, NULL};
    options.argv = argv;
    options.handler = &recorder;
    options.exited = exited;
    options.arg = seen;
    weir_channel *channel;
    weir_error error;
    if (weir_spawn(loop, &options, &channel, &error))
        fail_msg("%s", error.message);
    return channel;
}

static void expect_end(struct seen *seen, int status)
{
    turn_until(seen->has_exited);
    assert_int_equal(seen->exit_status, status);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    scene_forget(seen);
}

static void a_filter_gets_all_its_input_and_gives_its_status(void **unused)
{
    (void)unused;
    struct seen seen = {0};
    weir_channel *channel = run_with(WEIR_PROCESS(), "cat; exit 3", &seen);
    weir_buf data = pattern(2 << 20);
    assert_true(!weir_channel_write(channel, weir_msg_of_bytes(&data.bytes)) &&
                !weir_channel_shutdown(channel));
    turn_until(seen.is_gone);
    assert_int_equal(seen.input.bytes.len, data.bytes.len);
    assert_memory_equal(seen.input.bytes.data, data.bytes.data, data.bytes.len);
    assert_int_equal(seen.reason, 0);
    expect_end(&seen, EXITED_WITH(3));
    weir_buf_release(&data);
}

static void a_child_that_stops_reading_is_still_heard(void **unused)
{
    (void)unused;
    struct seen seen = {.stays_open = true};
    weir_channel *channel = run_with(WEIR_PROCESS(), "exec <&-; sleep 0.05; echo enough", &seen);
    weir_buf data = pattern(2 << 20);
    assert_int_equal(weir_channel_write(channel, weir_msg_of_bytes(&data.bytes)), 0);
    expect_input(&seen, "enough\n");
    expect_end(&seen, 0);
    assert_true(seen.reason == -EPIPE && !seen.error);
    weir_buf_release(&data);
}

static void it_starts_clean_where_and_how_it_is_told(void **unused)
{
    (void)unused;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    signal(SIGUSR1, SIG_IGN);
    struct seen seen = {.stays_open = true}, signals = {0};
    /* Not through a shell, which would tidy up by itself. */
    const char *argv[] = {"grep", "-cE", "^Sig(Blk:.0+|Ign:.*0000000)$", "/proc/self/status", NULL};
    assert_int_equal(
        weir_spawn(loop, &WEIR_PROCESS(.argv = argv, .handler = &recorder, .exited = exited, .arg = &signals),
                   NULL, NULL),
        0);
    signal(SIGUSR1, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    expect_input(&signals, "2\n");
    expect_end(&signals, 0);

    run_with(WEIR_PROCESS(.environment = (const char *[]){"WORD=hello", NULL}, .directory = "/",
                          .reads_errors = true),
             "echo $WORD$HOME; pwd >&2", &seen);
    expect_input(&seen, "hello\n/\n");
    expect_end(&seen, 0);
}

static void a_child_that_outlives_its_channel_is_asked_and_then_made_to_end(void **unused)
{
    (void)unused;
    static const struct {
        const char *command;
        uint64_t grace_ms;
        bool aborts;
        int status;
    } cases[] = {{"echo up; cat; sleep 0.05; exit 4", TEST_PATIENCE_MS, false, EXITED_WITH(4)},
                 {"echo up; exec sleep 100", 200, false, SIGTERM},
                 {"echo up; exec sleep 100", WEIR_UNLIMITED, true, SIGTERM},
                 {"trap '' TERM; echo up; exec sleep 100", 20, true, SIGKILL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct seen seen = {0};
        weir_channel *channel =
            run_with(WEIR_PROCESS(.grace_ms = cases[i].grace_ms), cases[i].command, &seen);
        expect_input(&seen, "up\n");
        if (cases[i].aborts)
            weir_channel_abort(channel, 0);
        else
            weir_channel_close(channel);
        expect_end(&seen, cases[i].status);
    }
}

/* The pipe that is their stderr hangs up once the last of them has gone. */
static void what_the_child_started_ends_with_it(void **unused)
{
    (void)unused;
    static const char *const commands[] = {"sleep 100 & echo up; wait", "sleep 100 & echo up"};
    for (size_t i = 0; i < 4; i++) {
        int ends[2];
        assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
        struct seen seen = {0};
        weir_channel *channel =
            run_with(WEIR_PROCESS(.error_fd = &ends[1], .grace_ms = 100), commands[i % 2], &seen);
        close(ends[1]);
        expect_input(&seen, "up\n");
        if (i % 2)
            turn_until(weir_channel_write_text(channel, "") == WEIR_ECLOSED);
        if (i < 2)
            weir_channel_abort(channel, 0);
        else
            weir_channel_close(channel);
        expect_end(&seen, i % 2 ? 0 : SIGTERM);
        assert_int_equal(poll(&(struct pollfd){.fd = ends[0]}, 1, TEST_PATIENCE_MS), 1);
        close(ends[0]);
    }
}

static void a_signal_reaches_it_by_its_id(void **unused)
{
    (void)unused;
    struct seen seen = {0};
    pid_t pid = weir_process_id(run_with(WEIR_PROCESS(), "exec sleep 100", &seen));
    assert_true(pid > 0 && kill(pid, SIGHUP) == 0);
    expect_end(&seen, SIGHUP);
}

static void a_drain_waits_for_children_and_its_deadline_kills_them(void **unused)
{
    (void)unused;
    struct seen polite = {0}, deaf = {0};
    run_with(WEIR_PROCESS(), "echo up; cat; exit 5", &polite);
    run_with(WEIR_PROCESS(.grace_ms = WEIR_UNLIMITED), "echo up; exec sleep 100", &deaf);
    expect_input(&polite, "up\n");
    expect_input(&deaf, "up\n");
    weir_group_drain(group, TEST_PATIENCE_MS);
    turn_until(polite.has_exited);
    assert_true(polite.exit_status == EXITED_WITH(5) && !deaf.has_exited);
    assert_int_equal(weir_group_stop(group, 0), WEIR_ETIMEDOUT);
    expect_end(&deaf, SIGKILL);
    scene_forget(&polite);
}

static int refuse(weir_channel *channel, void *arg)
{
    (void)channel, (void)arg;
    return WEIR_EPROTO;
}

static void a_failure_names_its_cause_and_leaves_no_child(void **unused)
{
    (void)unused;
    struct seen seen = {.is_gone = true};
    weir_error error;
    weir_process_options options =
        WEIR_PROCESS(.argv = (const char *[]){"/no/such/program", NULL}, .exited = exited, .arg = &seen);
    assert_int_equal(weir_spawn(loop, &options, NULL, &error), WEIR_ENOENT);
    assert_non_null(strstr(error.message, "run /no/such/program"));
    options.argv = (const char *[]){"sleep", "100", NULL};
    options.setup = refuse;
    assert_int_equal(weir_spawn(loop, &options, NULL, &error), WEIR_EPROTO);
    assert_int_equal(weir_spawn(loop, &WEIR_PROCESS(), NULL, &error), WEIR_EINVAL);
    turn_until(waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) < 0);
    assert_false(seen.has_exited);
}

static void a_program_that_ignores_sigchld_gets_no_status(void **unused)
{
    (void)unused;
    struct seen seen = {0};
    signal(SIGCHLD, SIG_IGN);
    run_with(WEIR_PROCESS(), "exit 1", &seen);
    expect_end(&seen, -ECHILD);
    signal(SIGCHLD, SIG_DFL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_filter_gets_all_its_input_and_gives_its_status),
        SCENE(a_child_that_stops_reading_is_still_heard),
        SCENE(it_starts_clean_where_and_how_it_is_told),
        SCENE(a_child_that_outlives_its_channel_is_asked_and_then_made_to_end),
        SCENE(what_the_child_started_ends_with_it),
        SCENE(a_signal_reaches_it_by_its_id),
        SCENE(a_drain_waits_for_children_and_its_deadline_kills_them),
        SCENE(a_failure_names_its_cause_and_leaves_no_child),
        SCENE(a_program_that_ignores_sigchld_gets_no_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
