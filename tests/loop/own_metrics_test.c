/* own_metrics_test.c: a program's own counters, gauges and histograms, and their Prometheus text.
 *
 * transports: none
 */
#include "support/test.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <weir/weir.h>

#define VALUES(...) ((const char *const[]){__VA_ARGS__})

static weir_metric *new_metric(const weir_metric_options *options)
{
    weir_metric *metric;
    assert_int_equal(weir_metric_new(options, &metric, NULL), 0);
    return metric;
}

static void expect_times(size_t expected, const char *part)
{
    weir_buf text = {0};
    assert_int_equal(weir_metrics_write(&text), 0);
    size_t times = 0;
    for (size_t at = 0; (at = weir_bytes_find(&text.bytes, at, part, strlen(part))) != WEIR_NOT_FOUND; at++)
        times++;
    if (times != expected)
        fail_msg("%zu times %s in:\n%.*s", times, part, (int)text.bytes.len, text.bytes.data);
    weir_buf_release(&text);
}

static void counters_and_gauges_take_what_suits_them(void **unused)
{
    weir_metric *counter = new_metric(&WEIR_METRIC(.name = "jobs_total", .help = "Two\nlines \\ \"."));
    weir_metric *gauge = new_metric(&WEIR_METRIC(.name = "depth", .kind = WEIR_METRIC_GAUGE));
    expect_times(1, "# HELP jobs_total Two\\nlines \\\\ \".\n# TYPE jobs_total counter\njobs_total 0\n");
    weir_metric_add(counter, NULL, 9007199254740991.0);
    weir_metric_add(counter, NULL, -1);
    weir_metric_add(counter, NULL, NAN);
    weir_metric_set(counter, NULL, 1);
    weir_metric_observe(counter, NULL, 1);
    weir_metric_add(NULL, NULL, 1);
    expect_times(1, "\njobs_total 9007199254740991\n");
    weir_metric_set(gauge, NULL, 2);
    weir_metric_add(gauge, NULL, -2.5);
    expect_times(1, "\n# TYPE depth gauge\ndepth -0.5\n");
    weir_metric_set(gauge, NULL, -INFINITY);
    expect_times(1, "\ndepth -Inf\n");
    weir_metric_free(counter);
    weir_metric_free(gauge);
    expect_times(0, "\njobs_total");
}

static void a_histogram_counts_up_to_each_bound(void **unused)
{
    weir_metric *metric =
        new_metric(&WEIR_METRIC(.name = "wait", .kind = WEIR_METRIC_HISTOGRAM, .labels = " a, b",
                                .bounds = (double[]){0.1, 2}, .bound_count = 2));
    weir_metric_observe(metric, VALUES("x", ""), 0.0625);
    weir_metric_observe(metric, VALUES("x", ""), 2);
    weir_metric_observe(metric, VALUES("x", ""), 3);
    weir_metric_observe(metric, VALUES("", "x"), 3);
    expect_times(1, "\nwait_bucket{a=\"x\",b=\"\",le=\"0.1\"} 1\nwait_bucket{a=\"x\",b=\"\",le=\"2\"} 2\n"
                    "wait_bucket{a=\"x\",b=\"\",le=\"+Inf\"} 3\nwait_sum{a=\"x\",b=\"\"} 5.0625\n"
                    "wait_count{a=\"x\",b=\"\"} 3\n");
    expect_times(2, "\nwait_count{");
    weir_metric *clash;
    assert_int_equal(weir_metric_new(&WEIR_METRIC(.name = "wait_sum"), &clash, NULL), WEIR_EEXIST);
    weir_metric_free(metric);
}

static void values_stay_text_and_series_are_bounded(void **unused)
{
    weir_metric *metric = new_metric(&WEIR_METRIC(.name = "hits", .labels = "who", .max_series = 4));
    char long_value[300] = "";
    memset(long_value, 'a', sizeof long_value - 1);
    const char *const values[] = {"(other)", long_value, NULL,         "\"} 1\n\\",
                                  "\xff",    "\\xFF",    "\xc3\xa9\r", "fifth"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        weir_metric_add(metric, &values[i], 1);
    expect_times(1, "\nhits{who=\"\\\"} 1\\n\\\\\"} 1\n");
    expect_times(1, "\nhits{who=\"\\\\xFF\"} 1\n");
    expect_times(1, "\nhits{who=\"\\\\x5CxFF\"} 1\n");
    expect_times(1, "\nhits{who=\"\xc3\xa9\\\\x0D\"} 1\n");
    expect_times(1, "\nhits{who=\"(other)\"} 4\n");
    expect_times(5, "\nhits{");
    weir_metric_free(metric);
}

static void bad_options_are_refused_in_words(void **unused)
{
    const struct {
        weir_metric_options options;
        const char *words;
    } cases[] = {
        {WEIR_METRIC(), "`name`"},
        {WEIR_METRIC(.name = "1a"), "its name"},
        {WEIR_METRIC(.name = "a b"), "its name"},
        {WEIR_METRIC(.name = "weir_a"), "reserved"},
        {WEIR_METRIC(.name = "a", .labels = "b:c"), "a label's name"},
        {WEIR_METRIC(.name = "a", .labels = "b,c,b"), "repeated"},
        {WEIR_METRIC(.name = "a", .labels = "le", .kind = WEIR_METRIC_HISTOGRAM), "reserved"},
        {WEIR_METRIC(.name = "a", .bounds = (double[]){1}, .bound_count = 1), "only a histogram"},
        {WEIR_METRIC(.name = "a", .kind = WEIR_METRIC_HISTOGRAM, .bounds = (double[]){1, 1},
                     .bound_count = 2),
         "rising"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_metric *metric;
        weir_error error;
        assert_int_equal(weir_metric_new(&cases[i].options, &metric, &error), WEIR_EINVAL);
        if (!strstr(error.message, cases[i].words))
            fail_msg("case %zu: %s", i, error.message);
    }
}

enum { THREADS = 12, SERIES = 200, ROUNDS = 20 };

static void *observe_all(void *metric)
{
    for (int i = 0; i < SERIES * ROUNDS; i++) {
        char value[16];
        snprintf(value, sizeof value, "%d", i % SERIES);
        weir_metric_observe(metric, VALUES(value), 0.5);
    }
    return NULL;
}

static void threads_lose_nothing_and_share_their_series(void **unused)
{
    weir_metric *metric =
        new_metric(&WEIR_METRIC(.name = "race", .labels = "n", .kind = WEIR_METRIC_HISTOGRAM));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, observe_all, metric), 0);
    expect_times(1, "# TYPE race histogram\n");
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    expect_times(SERIES, "\"} 120\nrace_count{");
    expect_times(SERIES, "le=\"0.5\"} 240\n");
    weir_metric_free(metric);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_and_gauges_take_what_suits_them),
        cmocka_unit_test(a_histogram_counts_up_to_each_bound),
        cmocka_unit_test(values_stay_text_and_series_are_bounded),
        cmocka_unit_test(bad_options_are_refused_in_words),
        cmocka_unit_test(threads_lose_nothing_and_share_their_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
