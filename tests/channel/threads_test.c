/* threads_test.c: what other threads may do with a channel, before and after it has closed. */
#include "probe.h"
#include "support/log_capture.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum { WRITERS = 4, RECORDS = 5000 };

static void on_another_thread(void *(*work)(void *), void *arg)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, work, arg), 0);
    pthread_join(thread, NULL);
}

struct record {
    uint32_t writer, number;
};

static void *write_records(void *arg)
{
    for (struct record record = {(uint32_t)(uintptr_t)arg, 0}; record.number < RECORDS; record.number++) {
        if (weir_channel_write_data(rig.channel, &record, sizeof record))
            break;
    }
    return NULL;
}

static void writes_keep_their_order_for_each_thread(void **state)
{
    static struct record records[WRITERS * RECORDS];
    pthread_t threads[WRITERS];
    rig_connect(NULL);
    for (uintptr_t i = 0; i < WRITERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, write_records, (void *)i), 0);
    for (size_t got = 0; got < sizeof records;) {
        turn_until(peer_readable(rig.peer, 0));
        ssize_t len = recv(rig.peer, (char *)records + got, sizeof records - got, 0);
        assert_true(len > 0);
        got += (size_t)len;
    }
    uint32_t next[WRITERS] = {0};
    for (size_t i = 0; i < WRITERS * RECORDS; i++) {
        assert_in_range(records[i].writer, 0, WRITERS - 1);
        assert_int_equal(records[i].number, next[records[i].writer]++);
    }
    for (int i = 0; i < WRITERS; i++)
        pthread_join(threads[i], NULL);
}

static void note_marker(void *arg, int status)
{
    journal_note("marker(%d)", status);
}

static void note_task(weir_channel *channel, void *arg, int status)
{
    journal_note("task(%s)", status ? weir_strerror(status) : "open");
}

enum { WRITE, MARK, FLUSH, POST, SHUTDOWN, CLOSE, CALLS };

static void *call_everything(void *arg)
{
    int *results = arg;
    results[WRITE] = write_text("words");
    results[MARK] = weir_channel_mark(rig.channel, note_marker, NULL);
    results[FLUSH] = weir_channel_flush(rig.channel);
    results[POST] = weir_channel_post(rig.channel, note_task, NULL);
    results[SHUTDOWN] = weir_channel_shutdown(rig.channel);
    results[CLOSE] = weir_channel_close(rig.channel);
    return NULL;
}

static void expect_every_call_to_return(int expected)
{
    int results[CALLS];
    on_another_thread(call_everything, results);
    for (int i = 0; i < CALLS; i++)
        assert_int_equal(results[i], expected);
}

static void operations_arrive_on_the_loop_in_order(void **state)
{
    rig_connect(&WEIR_CHANNEL(.manual_flush = true));
    rig_add(probe("A"));
    journal_start("write flush shutdown close");
    expect_every_call_to_return(0);
    assert_false(weir_channel_is_open(rig.channel));
    journal_check("");
    journal_expect("A.write(words) A.write(marker) A.flush task(open) A.shutdown A.close marker(0)");
    rig_expect_text("words");
    rig_expect_eof();
}

static void a_late_write_fails_and_reaches_no_other_client(void **state)
{
    rig_connect(NULL);
    weir_channel *old = weir_channel_retain(rig.channel);
    rig_reset_peer();
    turn_until(rig_loop_stats().connections == 0);
    rig_connect(NULL);
    weir_channel *new = rig.channel;
    assert_int_not_equal(weir_channel_id(old), weir_channel_id(new));

    journal_start("");
    rig.channel = old;
    expect_every_call_to_return(WEIR_ECLOSED);
    rig.channel = new;
    write_text("only this");
    rig_expect_text("only this");
    journal_check("");
    weir_channel_release(old);
}

static void a_handle_outlives_its_loop(void **state)
{
    rig_connect(NULL);
    weir_group_free(rig.group);
    rig.group = NULL;
    expect_every_call_to_return(WEIR_ECLOSED);
    weir_channel_abort(rig.channel, 0);
    assert_false(weir_channel_is_writable(rig.channel));
    assert_int_equal(weir_channel_pending_bytes(rig.channel), 0);
}

static void calls_that_lose_the_race_with_closing_still_call_back(void **state)
{
    rig_connect(NULL);
    journal_start("");
    expect_every_call_to_return(0);
    weir_channel_abort(rig.channel, -EIO);
    journal_expect("marker(-5) task(closed)");
    rig_expect_reset();
}

struct flood {
    size_t while_writable, accepted;
    int refusal;
};

static void *flood_the_channel(void *arg)
{
    static const char block[1024];
    struct flood *flood = arg;
    weir_bytes bytes = weir_bytes_of(block, sizeof block);
    while (flood->accepted < 1000) {
        flood->while_writable += weir_channel_is_writable(rig.channel);
        if ((flood->refusal = weir_channel_write(rig.channel, weir_msg_of_bytes(&bytes))))
            break;
        flood->accepted++;
    }
    return NULL;
}

static void writes_count_before_the_loop_has_seen_them(void **state)
{
    struct flood flood = {0};
    rig_connect(&WEIR_CHANNEL(.max_output_bytes = 100 * 1024));
    log_capture_start(WEIR_LOG_WARNING);
    on_another_thread(flood_the_channel, &flood);
    assert_int_equal(flood.while_writable, 65);
    assert_int_equal(flood.accepted, 101);
    assert_int_equal(flood.refusal, WEIR_EOVERFLOW);
    rig_expect_reset();
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_EOVERFLOW);
    log_capture_stop();
}

static void *use_the_pipeline(void *arg)
{
    int *results = arg;
    results[0] = weir_pipeline_add(rig.channel, probe("B"));
    results[1] = weir_pipeline_remove(find("A"));
    results[2] = weir_channel_fire_event(rig.channel, weir_msg_of(&weir_drain_event, NULL));
    results[3] = weir_channel_configure(rig.channel, NULL, NULL);
    return NULL;
}

static void *write_nothing_until_refused(void *count)
{
    while (*(int *)count < 1000 && weir_channel_write_text(rig.channel, "") == 0)
        ++*(int *)count;
    return NULL;
}

static void the_limit_bounds_even_empty_writes(void **state)
{
    rig_connect(&WEIR_CHANNEL(.max_output_bytes = 3200));
    int count = 0;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, write_nothing_until_refused, &count), 0);
    pthread_join(thread, NULL);
    assert_int_equal(count, 101);
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_EOVERFLOW);
    rig_expect_reset();
}

static void what_is_for_the_loop_alone_is_refused(void **state)
{
    int results[4];
    rig_connect(NULL);
    rig_add(probe("A"));
    on_another_thread(use_the_pipeline, results);
    for (int i = 0; i < 4; i++)
        assert_int_equal(results[i], WEIR_ETHREAD);
}

static void *send_away(void *arg)
{
    weir_channel_write_text(rig.channel, "kicked");
    weir_channel_printf(rig.channel, " for %d s", 60);
    weir_channel_close(rig.channel);
    *(int *)arg = weir_channel_printf(rig.channel, "%s", "late");
    return NULL;
}

static void last_words_from_another_thread_precede_its_close(void **state)
{
    int late;
    rig_connect(NULL);
    on_another_thread(send_away, &late);
    rig_expect_text("kicked for 60 s");
    rig_expect_eof();
    assert_int_equal(late, WEIR_ECLOSED);
}

/* The numbers that the loop has seen, in a write or in a task. They must come in order, one in each. */
static struct {
    size_t next, faults;
    uint64_t delay_ns;
} seen;

static size_t length_of(size_t number)
{
    return sizeof number + (number % 97 == 0 ? number % 5000 : number % 40);
}

static int check_number(weir_ctx *ctx, weir_msg msg)
{
    static uint8_t expected[6000];
    const weir_bytes *bytes = weir_msg_bytes(msg);
    size_t number = seen.next++;
    pattern_fill(expected, number, length_of(number));
    memcpy(expected, &number, sizeof number);
    seen.faults += bytes->len != length_of(number) || memcmp(bytes->data, expected, bytes->len) != 0;
    if (seen.delay_ns)
        nanosleep(&(struct timespec){.tv_nsec = (long)seen.delay_ns}, NULL);
    return 0;
}

static void connect_to_checker(void)
{
    static const weir_handler checker = WEIR_HANDLER(.name = "checker", .write = check_number);
    memset(&seen, 0, sizeof seen);
    rig_connect(NULL);
    rig_add(weir_stage_of(&checker, NULL));
}

static void write_number(size_t number)
{
    uint8_t message[6000];
    pattern_fill(message, number, length_of(number));
    memcpy(message, &number, sizeof number);
    weir_channel_write_data(rig.channel, message, length_of(number));
}

static void *write_number_once(void *number)
{
    write_number((uintptr_t)number);
    return NULL;
}

static void check_task(void *number, int status)
{
    seen.faults += seen.next++ != (uintptr_t)number;
}

static void *write_among_other_calls(void *count)
{
    for (uintptr_t number = 0; number < (uintptr_t)count; number++) {
        pthread_t other;
        if (number % 301 == 300)
            weir_loop_post(rig.loop, check_task, (void *)number);
        else if (number % 701 == 700 && pthread_create(&other, NULL, write_number_once, (void *)number) == 0)
            pthread_join(other, NULL);
        else
            write_number(number);
    }
    return NULL;
}

static void writes_in_a_row_keep_their_bounds_and_their_place(void **state)
{
    enum { COUNT = 10000 };
    connect_to_checker();
    on_another_thread(write_among_other_calls, (void *)COUNT);
    turn_until(seen.next == COUNT);
    assert_int_equal(seen.faults, 0);

    /* Again, while the loop takes them. */
    pthread_t thread;
    seen.next = 0;
    assert_int_equal(pthread_create(&thread, NULL, write_among_other_calls, (void *)COUNT), 0);
    turn_until(seen.next == COUNT);
    pthread_join(thread, NULL);
    assert_int_equal(seen.faults, 0);
    assert_int_equal(weir_channel_pending_bytes(rig.channel), 0);
    assert_true(weir_channel_is_writable(rig.channel));
}

static void *write_numbers(void *count)
{
    for (size_t number = 0; number < (uintptr_t)count; number++)
        write_number(number);
    return NULL;
}

static void writes_in_a_row_share_tasks(void **state)
{
    enum { COUNT = 1000 };
    connect_to_checker();
    on_another_thread(write_numbers, (void *)COUNT);
    assert_in_range(rig_loop_stats().queued_tasks, 1, COUNT / 10);
    turn_until(seen.next == COUNT);
    assert_int_equal(seen.faults, 0);
}

static void *write_pattern_in_pieces(void *total)
{
    uint8_t piece[100];
    for (size_t at = 0, number = 0, len; at < (uintptr_t)total; at += len, number++) {
        len = number % sizeof piece;
        pattern_fill(piece, at, len);
        weir_channel_write_data(rig.channel, piece, len);
    }
    return NULL;
}

static void writes_in_a_row_reach_a_bare_stream_whole(void **state)
{
    enum { TOTAL = 20 * 4950 }; /* twenty times every length below 100 */
    rig_connect(NULL);
    on_another_thread(write_pattern_in_pieces, (void *)TOTAL);
    rig_expect_pattern(0, TOTAL);
    turn_until(weir_channel_pending_bytes(rig.channel) == 0);
    assert_true(weir_channel_is_writable(rig.channel));
}

static size_t most_pending_bytes;

static int note_pending_bytes(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_write(ctx, msg);
    size_t pending_bytes = weir_channel_pending_bytes(rig.channel);
    if (pending_bytes > most_pending_bytes)
        most_pending_bytes = pending_bytes;
    return err;
}

static void *write_while_writable(void *total)
{
    uint8_t piece[64];
    for (size_t *at = total; weir_channel_is_writable(rig.channel); *at += sizeof piece) {
        pattern_fill(piece, *at, sizeof piece);
        weir_channel_write_data(rig.channel, piece, sizeof piece);
    }
    return NULL;
}

/* If the count passed the limit even for a moment, a write made then would abort the channel. */
static void a_writer_that_heeds_writability_stays_under_a_tight_limit(void **state)
{
    enum { HIGH_WATER = 64 << 10, LIMIT = HIGH_WATER + 1024 };
    static const weir_handler watcher = WEIR_HANDLER(.name = "watcher", .write = note_pending_bytes);
    size_t total = 0;
    rig_connect(&WEIR_CHANNEL(.high_water_bytes = HIGH_WATER, .max_output_bytes = LIMIT));
    rig_add(weir_stage_of(&watcher, NULL));
    on_another_thread(write_while_writable, &total);
    rig_expect_pattern(0, total);
    assert_in_range(most_pending_bytes, HIGH_WATER, LIMIT);
}

static void slow_writes_in_a_row_do_not_hold_the_loop(void **state)
{
    enum { COUNT = 1000 };
    connect_to_checker();
    on_another_thread(write_numbers, (void *)COUNT);
    seen.delay_ns = 100000;
    turn_until(seen.next > 0);
    assert_true(seen.next < COUNT / 2);
    seen.delay_ns = 0;
    turn_until(seen.next == COUNT);
    assert_int_equal(seen.faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(writes_keep_their_order_for_each_thread),
        rig_test(writes_in_a_row_keep_their_bounds_and_their_place),
        rig_test(writes_in_a_row_share_tasks),
        rig_test(writes_in_a_row_reach_a_bare_stream_whole),
        rig_test(a_writer_that_heeds_writability_stays_under_a_tight_limit),
        rig_test(slow_writes_in_a_row_do_not_hold_the_loop),
        rig_test(operations_arrive_on_the_loop_in_order),
        rig_test(a_late_write_fails_and_reaches_no_other_client),
        rig_test(a_handle_outlives_its_loop),
        rig_test(calls_that_lose_the_race_with_closing_still_call_back),
        rig_test(writes_count_before_the_loop_has_seen_them),
        rig_test(the_limit_bounds_even_empty_writes),
        rig_test(what_is_for_the_loop_alone_is_refused),
        rig_test(last_words_from_another_thread_precede_its_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
