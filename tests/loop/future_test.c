/* future_test.c: waiting for a result from an ordinary thread.
 *
 * transports: none
 */
#include "fixture.h"

static void answer(void *future, int status)
{
    *(int *)weir_future_value(future) = 42;
    weir_future_callback(future, status);
}

static int destroyed_value;

static void destroy(void *value)
{
    destroyed_value = *(int *)value;
}

static void a_waiter_gets_the_first_status_and_the_value(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_future *future;
    assert_int_equal(weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(int)), &future), 0);
    assert_int_equal(weir_loop_post(weir_group_next(group), answer, weir_future_retain(future)), 0);
    assert_int_equal(weir_future_wait(future, WEIR_UNLIMITED), 0);
    assert_int_equal(*(int *)weir_future_value(future), 42);
    assert_false(weir_future_complete(future, WEIR_EPROTO));
    assert_int_equal(weir_future_wait(future, 0), 0);
    weir_future_release(future);
    weir_group_free(group);
}

static void a_waiter_may_give_up_before_the_answer(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    struct gate gate = {0};
    block_loop(weir_group_next(group), &gate);
    weir_future *future;
    assert_int_equal(weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(int), .destroy = destroy), &future),
                     0);
    assert_int_equal(weir_loop_post(weir_group_next(group), answer, weir_future_retain(future)), 0);
    assert_int_equal(weir_future_wait(future, 5), WEIR_ETIMEDOUT);
    assert_false(weir_future_is_done(future));
    weir_future_release(future);
    counter_add(&gate.opened, 1);
    weir_group_free(group);
    assert_int_equal(destroyed_value, 42);
}

struct attempt {
    weir_future *future;
    int result;
};

static void wait_on_loop(void *arg, int status)
{
    (void)status;
    struct attempt *attempt = arg;
    attempt->result = weir_future_wait(attempt->future, WEIR_UNLIMITED);
}

static void a_loop_is_never_blocked(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    struct attempt attempt;
    assert_int_equal(weir_future_new(NULL, &attempt.future), 0);
    run_on(weir_group_next(group), wait_on_loop, &attempt);
    assert_int_equal(attempt.result, WEIR_ETHREAD);
    assert_true(weir_future_complete(attempt.future, WEIR_EPROTO));
    run_on(weir_group_next(group), wait_on_loop, &attempt);
    assert_int_equal(attempt.result, WEIR_EPROTO);
    weir_future_release(attempt.future);
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_waiter_gets_the_first_status_and_the_value),
        cmocka_unit_test(a_waiter_may_give_up_before_the_answer),
        cmocka_unit_test(a_loop_is_never_blocked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
