/* sum_test.c: the tests that docs/writing-a-protocol.md shows.
 * transports: none
 * sources: examples/sum_server/sum.c */
#include "sum_server/sum.h"
#include "support/test.h"

static weir_embedded *start(void)
{
    weir_embedded *embedded;
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.setup = sum_setup), &embedded, NULL), 0);
    return embedded;
}

static void any_split_gives_the_same_answer(void **unused)
{
    static const uint8_t request[] = {'S', 0, 2, 0, 0, 0, 43, 0xff, 0xff, 0xff, 0xff};
    for (size_t cut = 0; cut <= sizeof request; cut++) {
        weir_embedded *embedded = start();
        weir_embedded_feed_data(embedded, request, cut);
        weir_embedded_feed_data(embedded, request + cut, sizeof request - cut);

        weir_buf output = {0};
        assert_int_equal(weir_embedded_take_output(embedded, &output), 0);
        assert_int_equal(output.bytes.len, 8);
        assert_int_equal(weir_number_load(output.bytes.data, WEIR_BE64), 42);
        weir_buf_release(&output);
        weir_embedded_free(embedded);
    }
}

static void a_silent_client_is_dropped(void **unused)
{
    weir_embedded *embedded = start();
    weir_embedded_advance(embedded, 30000);
    assert_int_equal(weir_embedded_take_error(embedded, NULL), WEIR_ETIMEDOUT);
    assert_true(weir_embedded_output_ended(embedded));
    weir_embedded_free(embedded);
}

static void bad_requests_are_errors(void **unused)
{
    static const struct {
        const char *input;
        int code;
    } cases[] = {{"GET /", WEIR_EPROTO}, {"S\xff\xff", WEIR_ETOOLONG}, {"S\1\1x", WEIR_ETRUNCATED}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *embedded = start();
        weir_embedded_feed_data(embedded, cases[i].input, strlen(cases[i].input));
        weir_embedded_end_input(embedded);
        assert_int_equal(weir_embedded_take_error(embedded, NULL), cases[i].code);
        weir_embedded_free(embedded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_gives_the_same_answer),
        cmocka_unit_test(a_silent_client_is_dropped),
        cmocka_unit_test(bad_requests_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
