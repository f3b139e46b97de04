/* log_test.c: what reaches the log, and that a reader who is slow or gone holds nobody up. transports: none
 */
#include "support/child.h"
#include "support/log_capture.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <weir/weir.h>

static void controls_are_hidden_and_other_text_is_kept(void **unused)
{
    static const char *const cases[][2] = {
        {"<a\n\x1b\x7f>", "<a??"
                          "?>"},
        {"<\xc2\x9b \xc2\x85 \xc2\x80>", "<? ? ?>"},
        {"<\x9b \x85>", "<? ?>"},
        {"<\xe2\x80\xa8 >", "<? >"},
        {"<\xc1\x9b \xe0\x82 \xe2\x9b >", "<\xc1? \xe0? \xe2? >"},
        {"<\xc3\x9b \xe2\x82\xac \xf0\x9f\x98\x80 \xc2\xa0 \xe9>",
         "<\xc3\x9b \xe2\x82\xac \xf0\x9f\x98\x80 \xc2\xa0 \xe9>"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_error error;
        log_capture_start(WEIR_LOG_WARNING);
        weir_log(WEIR_LOG_WARNING, "%s", cases[i][0]);
        weir_error_set(&error, WEIR_EINVAL, "%s", cases[i][0]);
        if (log_capture_count(cases[i][1]) != 1 || !strstr(error.message, cases[i][1]))
            fail_msg("case %zu", i);
    }
    log_capture_stop();
}

struct tally {
    unsigned long lines, left_out, counts;
};

static void add_line(void *arg, weir_log_level level, const char *line)
{
    struct tally *tally = arg;
    if (!strstr(line, "left out")) {
        tally->lines++;
        return;
    }
    tally->counts++;
    tally->left_out += strtoul(line + strcspn(line, "0123456789"), NULL, 10);
}

static unsigned long now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (unsigned long)(now.tv_sec * 1000 + now.tv_nsec / 1000000);
}

static void a_flood_is_thinned_and_counted_and_hides_no_other_kind(void **unused)
{
    struct tally tally = {0};
    weir_set_logger(WEIR_LOG_WARNING, add_line, &tally);
    unsigned long began_ms = now_ms();
    for (int i = 0; i < 5000; i++)
        weir_log_limited(WEIR_LOG_WARNING, "peer %d", i);
    unsigned long passed = tally.lines, took_ms = now_ms() - began_ms + 1;
    assert_in_range(passed, 100, 100 + took_ms / 100);
    weir_log_limited(WEIR_LOG_WARNING, "another kind");
    for (int i = 0; i < 500; i++)
        weir_log(WEIR_LOG_WARNING, "peer %d", i);
    assert_int_equal(tally.lines, passed + 501);
    weir_set_logger(WEIR_LOG_WARNING, NULL, NULL);
    assert_int_equal(passed + tally.left_out, 5000);
    assert_in_range(tally.counts, 1, 1 + took_ms / 1000);
}

enum { FLOOD_LINES = 20000 };

static int ends[2];  /* of the child's stderr */
static int steps[2]; /* the child sends a byte when it has logged all, and waits for one before it exits */

static void open_pipe(void)
{
    assert_int_equal(pipe(ends), 0);
}

static void open_socket(void)
{
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
}

static void open_terminal(void)
{
    struct termios mode;
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(unlockpt(ends[0]), 0);
    ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY);
    assert_int_equal(tcgetattr(ends[1], &mode), 0);
    cfmakeraw(&mode);
    assert_int_equal(tcsetattr(ends[1], TCSANOW, &mode), 0);
}

static void (*const kinds_of_stderr[])(void) = {open_pipe, open_socket, open_terminal};

static void become_child(void)
{
    dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
}

static void log_flood(void)
{
    for (int i = 0; i < FLOOD_LINES; i++)
        weir_log(WEIR_LOG_WARNING, "line %d, of far more than stderr and the queue can hold", i);
}

static void await_byte(int fd)
{
    assert_int_equal(poll(&(struct pollfd){fd, POLLIN, 0}, 1, TEST_PATIENCE_MS), 1);
}

static int flood_and_wait(void)
{
    become_child();
    log_flood();
    char byte = 0;
    bool has_changed = fcntl(STDERR_FILENO, F_GETFL) & O_NONBLOCK;
    exit(write(steps[1], &byte, 1) != 1 || read(steps[1], &byte, 1) != 1 || has_changed);
}

static pid_t start_flood(int (*run)(void))
{
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, steps), 0);
    pid_t child = child_start(run);
    close(ends[1]);
    close(steps[1]);
    await_byte(steps[0]);
    return child;
}

static void expect_exit(pid_t child)
{
    assert_int_equal(write(steps[0], "", 1), 1);
    child_expect_status(child, 0);
    close(steps[0]);
}

static void lines_wait_in_order_for_a_slow_reader_and_the_rest_are_counted(void **unused)
{
    for (size_t i = 0; i < sizeof kinds_of_stderr / sizeof *kinds_of_stderr; i++) {
        kinds_of_stderr[i]();
        pid_t child = start_flood(flood_and_wait);
        FILE *reader = fdopen(ends[0], "r");
        struct tally tally = {0};
        alarm(TEST_PATIENCE_MS / 1000);
        for (char line[128], expected[128]; tally.lines + tally.left_out < FLOOD_LINES;) {
            assert_non_null(fgets(line, sizeof line, reader));
            snprintf(expected, sizeof expected,
                     "weir: warning: line %lu, of far more than stderr and the queue can hold\n",
                     tally.lines + tally.left_out);
            if (!strstr(line, "left out"))
                assert_string_equal(line, expected);
            add_line(&tally, WEIR_LOG_WARNING, line);
        }
        alarm(0);
        assert_int_equal(tally.lines + tally.left_out, FLOOD_LINES);
        assert_in_range(tally.lines, 3000, FLOOD_LINES - 1);
        expect_exit(child);
        fclose(reader);
    }
}

static int log_and_die(void)
{
    become_child();
    weir_log(WEIR_LOG_ERROR, "last words");
    return 0;
}

static void a_line_goes_at_once_if_there_is_room(void **unused)
{
    for (size_t i = 0; i < sizeof kinds_of_stderr / sizeof *kinds_of_stderr; i++) {
        char line[64] = "";
        kinds_of_stderr[i]();
        child_expect_status(child_start(log_and_die), 0);
        await_byte(ends[0]);
        assert_true(read(ends[0], line, sizeof line - 1) > 0);
        assert_string_equal(line, "weir: error: last words\n");
        close(ends[0]);
        close(ends[1]);
    }
}

static void a_reader_that_has_gone_raises_no_signal(void **unused)
{
    for (size_t i = 0; i < 2; i++) {
        kinds_of_stderr[i]();
        close(ends[0]);
        ends[0] = -1;
        child_expect_status(child_start(log_and_die), 0);
        close(ends[1]);
    }
}

static void exit_gives_up_on_a_reader_that_never_reads(void **unused)
{
    open_pipe();
    pid_t child = start_flood(flood_and_wait);
    unsigned long began_ms = now_ms();
    expect_exit(child);
    assert_true(now_ms() - began_ms >= 990);
    close(ends[0]);
}

/* The grandchild's stderr has room, and must get its one line, and none of those that its parent has queued.
 */
static int flood_and_fork(void)
{
    become_child();
    log_flood();
    if (fork() == 0) {
        dup2(steps[1], STDERR_FILENO);
        weir_log(WEIR_LOG_ERROR, "forked");
        _exit(0);
    }
    return wait(NULL) < 0;
}

static void a_forked_process_starts_with_an_empty_queue(void **unused)
{
    char lines[256] = "";
    open_pipe();
    child_expect_status(start_flood(flood_and_fork), 0);
    assert_true(read(steps[0], lines, sizeof lines - 1) > 0);
    assert_string_equal(lines, "weir: error: forked\n");
    close(steps[0]);
    close(ends[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_are_hidden_and_other_text_is_kept),
        cmocka_unit_test(a_flood_is_thinned_and_counted_and_hides_no_other_kind),
        cmocka_unit_test(lines_wait_in_order_for_a_slow_reader_and_the_rest_are_counted),
        cmocka_unit_test(a_line_goes_at_once_if_there_is_room),
        cmocka_unit_test(a_reader_that_has_gone_raises_no_signal),
        cmocka_unit_test(exit_gives_up_on_a_reader_that_never_reads),
        cmocka_unit_test(a_forked_process_starts_with_an_empty_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
