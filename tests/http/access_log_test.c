/* The access log's formats, its queue and its reopening.
 *
 * transports: none
 */
#include "http/wire.h"
#include "support/peer.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[64], path[80], old_path[80];
static weir_address peer;

static int make_folder(void **unused)
{
    snprintf(folder, sizeof folder, "/tmp/weir-access-XXXXXX");
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/log", folder);
    snprintf(old_path, sizeof old_path, "%s/log.1", folder);
    return weir_address_parse("[::1]:80", &peer, NULL);
}

static int remove_folder(void **unused)
{
    remove(path);
    remove(old_path);
    return rmdir(folder);
}

static const char *contents(const char *name)
{
    static char text[1 << 20];
    int fd = open(name, O_RDONLY);
    assert_true(fd >= 0);
    ssize_t len = read(fd, text, sizeof text - 1);
    assert_true(len >= 0);
    text[len] = '\0';
    close(fd);
    return text;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (size_t len = strlen(part); *text; text++)
        count += *text == *part && strncmp(text, part, len) == 0;
    return count;
}

static weir_http_access_log *open_log(const weir_http_access_log_options *options)
{
    weir_http_access_log *log;
    MUST(weir_http_access_log_new(options, &log, NULL));
    return log;
}

static void write_target(weir_http_access_log *log, const char *target)
{
    weir_http_request request =
        WEIR_HTTP_REQUEST(.method = TEXT("GET"), .target = weir_bytes_of_text(target));
    weir_http_access_log_write(
        NULL, &WEIR_HTTP_SUMMARY(.request = &request, .peer = &peer, .route = "", .why = "", .status = 200),
        log);
}

static void expect_lines(const weir_http_summary *summary, const char *combined, const char *json)
{
    for (int is_json = 0; is_json < 2; is_json++) {
        weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path, .json = is_json));
        weir_http_access_log_write(NULL, summary, log);
        weir_http_access_log_free(log);
        assert_string_equal(contents(path), is_json ? json : combined);
        MUST(remove(path));
    }
}

static void both_formats_are_as_readers_expect(void **unused)
{
    expect_lines(
        &WEIR_HTTP_SUMMARY(.request = &WEIR_HTTP_REQUEST(.method = TEXT("PUT"), .target = TEXT("/a?b=c"),
                                                         .authority = TEXT("h"), .version = 20,
                                                         .fields = FIELDS(FIELD("User-Agent", "x/1 (y)"),
                                                                          FIELD("Referer", "http://r/"))),
                           .peer = &peer, .route = "/:a",
                           .notes = FIELDS(FIELD("route", "/:a"), FIELD("user", "ann"), FIELD("to", "b")),
                           .began_wall_ms = 784111777007, .duration_ns = 1234567, .request_bytes = 3,
                           .response_bytes = 45, .why = "", .status = 201),
        "::1 - ann [06/Nov/1994:08:49:37 +0000] \"PUT /a?b=c HTTP/2.0\" 201 45 \"http://r/\" \"x/1 (y)\"\n",
        "{\"time\":\"1994-11-06T08:49:37.007Z\",\"peer\":\"::1\",\"method\":\"PUT\",\"host\":\"h\","
        "\"target\":\"/a?b=c\",\"protocol\":\"HTTP/2.0\",\"route\":\"/"
        ":a\",\"status\":201,\"request_bytes\":3,"
        "\"response_bytes\":45,\"duration_us\":1234,\"referer\":\"http://r/\",\"user_agent\":\"x/1 (y)\","
        "\"notes\":{\"user\":\"ann\",\"to\":\"b\"}}\n");
    expect_lines(
        &WEIR_HTTP_SUMMARY(.request = &WEIR_HTTP_REQUEST(), .peer = &(weir_address){0}, .route = "",
                           .why = "gone", .error = -EIO),
        "- - - [01/Jan/1970:00:00:00 +0000] \"-\" 499 0 \"-\" \"-\"\n",
        "{\"time\":\"1970-01-01T00:00:00.000Z\",\"status\":0,\"request_bytes\":0,\"response_bytes\":0,"
        "\"duration_us\":0,\"error\":\"gone\"}\n");
}

static void users_text_stays_text(void **unused)
{
    expect_lines(
        &WEIR_HTTP_SUMMARY(.request = &WEIR_HTTP_REQUEST(
                                   .method = TEXT("\x16\0"), .target = TEXT("/\"\\\r\n\x1b\x7f"),
                                   .fields = FIELDS(
                                       FIELD("Referer", "\xff\xc3\xa9"),
                                       FIELD("User-Agent", "\xc3\xa9\xc2\x9b\xe2\x80\xa8\xf0\x9f\x98\x80"))),
                           .peer = &peer, .route = "", .notes = FIELDS(FIELD("user", "a [b]")), .why = "",
                           .status = 400),
        "::1 - a\\x20\\x5Bb\\x5D [01/Jan/1970:00:00:00 +0000] \"\\x16\\x00 /\\x22\\x5C\\x0D\\x0A\\x1B\\x7F\" "
        "400 0 "
        "\"\\xFF\\xC3\\xA9\" \"\\xC3\\xA9\\xC2\\x9B\\xE2\\x80\\xA8\\xF0\\x9F\\x98\\x80\"\n",
        "{\"time\":\"1970-01-01T00:00:00.000Z\",\"peer\":\"::1\",\"method\":\"\\u0016\\u0000\","
        "\"target\":\"/\\\"\\\\\\u000D\\u000A\\u001B\\u007F\",\"status\":400,\"request_bytes\":0,"
        "\"response_bytes\":0,\"duration_us\":0,\"referer\":\"\\u00FF\\u00C3\\u00A9\","
        "\"user_agent\":\"\xc3\xa9\\u009B\\u2028\xf0\x9f\x98\x80\",\"notes\":{\"user\":\"a [b]\"}}\n");
}

static void reopening_parts_the_lines_exactly(void **unused)
{
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path));
    write_target(log, "/old");
    MUST(rename(path, old_path));
    write_target(log, "/old");
    weir_http_access_log_reopen(log);
    write_target(log, "/new");
    weir_http_access_log_free(log);
    assert_int_equal(count_of(contents(old_path), "/old"), 2);
    assert_int_equal(count_of(contents(old_path), "\n"), 2);
    assert_int_equal(count_of(contents(path), "/new"), 1);
}

static void a_failed_reopening_keeps_the_old_file(void **unused)
{
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path));
    MUST(rename(path, old_path));
    MUST(mkdir(path, 0700));
    weir_http_access_log_reopen(log);
    write_target(log, "/kept");
    weir_http_access_log_free(log);
    assert_int_equal(count_of(contents(old_path), "/kept"), 1);

    weir_error error;
    assert_int_equal(weir_http_access_log_new(&WEIR_HTTP_ACCESS_LOG(.path = path), &log, &error), -EISDIR);
    assert_non_null(strstr(error.message, path));
    assert_int_equal(weir_http_access_log_new(NULL, &log, NULL), WEIR_EINVAL);
}

enum { THREADS = 4, LINES = 2000 };

static void *write_many(void *log)
{
    for (int i = 0; i < LINES; i++)
        write_target(log, "/many");
    return NULL;
}

static void lines_of_many_threads_stay_whole(void **unused)
{
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        MUST(pthread_create(&threads[i], NULL, write_many, log));
    for (int i = 0; i < THREADS; i++) {
        weir_http_access_log_reopen(log);
        MUST(pthread_join(threads[i], NULL));
    }
    weir_http_access_log_free(log);
    assert_int_equal(
        count_of(contents(path), "::1 - - [01/Jan/1970:00:00:00 +0000] \"GET /many\" 200 0 \"-\" \"-\"\n"),
        THREADS * LINES);
}

static int open_pipe(void)
{
    MUST(mkfifo(path, 0600));
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(reader >= 0);
    return reader;
}

static void a_pipe_that_is_not_read_holds_up_nobody(void **unused)
{
    int reader = open_pipe();
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path, .max_queued_bytes = 1 << 17));
    write_target(log, "/alone");
    assert_true(peer_readable(reader, TEST_PATIENCE_MS)); /* One line does not wait for a batch to fill. */
    for (int i = 0; i < 5; i++)
        write_many(log);
    assert_true(weir_http_access_log_dropped(log) > 0);
    weir_http_access_log_free(log);
    close(reader);
}

static void a_reader_that_has_gone_raises_no_signal(void **unused)
{
    int reader = open_pipe();
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = path));
    close(reader);
    write_target(log, "/lost");
    for (int ms = 0; !weir_http_access_log_dropped(log) && ms < TEST_PATIENCE_MS; ms++)
        usleep(1000);
    assert_int_equal(weir_http_access_log_dropped(log), 1);
    weir_http_access_log_free(log);
}

static sigset_t writers_mask;

static void note_mask(void *arg, weir_log_level level, const char *line)
{
    pthread_sigmask(SIG_BLOCK, NULL, &writers_mask);
}

static void the_thread_blocks_signals_but_not_faults(void **unused)
{
    weir_http_access_log *log = open_log(&WEIR_HTTP_ACCESS_LOG(.path = "/dev/full"));
    weir_set_logger(WEIR_LOG_WARNING, note_mask, NULL);
    write_target(log, "/lost");
    weir_http_access_log_free(log);
    weir_set_logger(WEIR_LOG_WARNING, NULL, NULL);
    assert_true(sigismember(&writers_mask, SIGTERM));
    assert_false(sigismember(&writers_mask, SIGSEGV));
}

static void a_thread_that_cannot_start_is_named_as_the_cause(void **unused)
{
#if defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
    pthread_attr_t usual, huge;
    MUST(pthread_getattr_default_np(&usual));
    MUST(pthread_attr_init(&huge));
    MUST(pthread_attr_setstacksize(&huge, SIZE_MAX / 4 + 1));
    MUST(pthread_setattr_default_np(&huge));
    weir_http_access_log *log;
    weir_error error;
    int err = weir_http_access_log_new(&WEIR_HTTP_ACCESS_LOG(.path = path), &log, &error);
    MUST(pthread_setattr_default_np(&usual));
    pthread_attr_destroy(&huge);
    pthread_attr_destroy(&usual);
    assert_int_equal(err, WEIR_EAGAIN);
    assert_non_null(strstr(error.message, "thread"));
#else
    skip();
#endif
}

#define log_test(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        log_test(both_formats_are_as_readers_expect),
        log_test(users_text_stays_text),
        log_test(reopening_parts_the_lines_exactly),
        log_test(a_failed_reopening_keeps_the_old_file),
        log_test(lines_of_many_threads_stay_whole),
        log_test(a_pipe_that_is_not_read_holds_up_nobody),
        log_test(a_reader_that_has_gone_raises_no_signal),
        log_test(the_thread_blocks_signals_but_not_faults),
        log_test(a_thread_that_cannot_start_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
