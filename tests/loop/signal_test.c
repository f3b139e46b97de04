/* signal_test.c: signals as loop events. The process raises them at itself. */
#include "fixture.h"

#include <signal.h>

static volatile sig_atomic_t own_handler_calls;

static void own_handler(int signo)
{
    (void)signo;
    own_handler_calls++;
}

static void every_listener_hears_and_the_last_restores_the_old_handler(void **unused)
{
    (void)unused;
    assert_int_equal(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = own_handler}, NULL), 0);
    weir_group *group = new_group(&WEIR_GROUP(.loops = 2));
    struct outcome heard[2] = {0};
    weir_signal *listeners[2];
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(
            weir_signal_new(weir_group_loop(group, i), SIGUSR1, record, &heard[i], &listeners[i], NULL), 0);
    raise(SIGUSR1);
    for (size_t i = 0; i < 2; i++) {
        counter_wait(&heard[i].calls, 1);
        assert_int_equal(heard[i].status, SIGUSR1);
        assert_ptr_equal(heard[i].loop, weir_group_loop(group, i));
    }
    weir_signal_free(listeners[0]);
    raise(SIGUSR1);
    counter_wait(&heard[1].calls, 2);

    weir_group_free(group);
    raise(SIGUSR1);
    assert_int_equal(own_handler_calls, 0);
    weir_signal_free(listeners[1]);
    raise(SIGUSR1);
    assert_int_equal(own_handler_calls, 1);
    assert_true(counter_get(&heard[0].calls) == 1 && counter_get(&heard[1].calls) == 2);
}

static void waiting_signals_merge_and_a_freed_listener_misses_them(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_loop *loop = weir_group_loop(group, 0);
    struct outcome kept = {0}, freed = {0};
    weir_signal *kept_listener, *freed_listener;
    struct gate gate = {0};
    block_loop(loop, &gate);
    assert_int_equal(weir_signal_new(loop, SIGUSR2, record, &kept, &kept_listener, NULL), 0);
    assert_int_equal(weir_signal_new(loop, SIGUSR2, record, &freed, &freed_listener, NULL), 0);
    for (int i = 0; i < 5; i++)
        raise(SIGUSR2);
    weir_signal_free(freed_listener);
    counter_add(&gate.opened, 1);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    assert_true(counter_get(&kept.calls) == 1 && counter_get(&freed.calls) == 0);
    weir_signal_free(kept_listener);
    weir_group_free(group);
}

struct once {
    weir_signal *listener;
    weir_group *group;
};

static void free_and_drain(void *arg, int signo)
{
    (void)signo;
    struct once *once = arg;
    weir_signal_free(once->listener);
    weir_group_drain(once->group, 0);
}

static void a_callback_may_free_its_listener_and_stop_the_loop(void **unused)
{
    (void)unused;
    struct once once = {.group = new_group(&WEIR_GROUP(.no_thread = true))};
    weir_loop *loop = weir_group_loop(once.group, 0);
    assert_int_equal(weir_signal_new(loop, SIGHUP, free_and_drain, &once, &once.listener, NULL), 0);
    raise(SIGHUP);
    assert_int_equal(weir_loop_run(loop), 0);
    struct sigaction now;
    sigaction(SIGHUP, NULL, &now);
    assert_true(now.sa_handler == SIG_DFL || now.sa_handler == SIG_IGN);
    assert_int_equal(weir_signal_new(loop, SIGHUP, record, NULL, &once.listener, NULL), WEIR_ECLOSED);
    weir_group_free(once.group);
}

static void signals_that_cannot_be_events_are_refused(void **unused)
{
    (void)unused;
    static const int refused[] = {-1, 0, SIGKILL, SIGSTOP, SIGSEGV, 1000};
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        weir_signal *listener;
        weir_error error;
        assert_int_equal(weir_signal_new(weir_group_next(group), refused[i], record, NULL, &listener, &error),
                         WEIR_EINVAL);
        assert_non_null(strstr(error.message, "signal"));
    }
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listener_hears_and_the_last_restores_the_old_handler),
        cmocka_unit_test(waiting_signals_merge_and_a_freed_listener_misses_them),
        cmocka_unit_test(a_callback_may_free_its_listener_and_stop_the_loop),
        cmocka_unit_test(signals_that_cannot_be_events_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
