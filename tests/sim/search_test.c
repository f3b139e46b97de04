/* search_test.c: fault points, "sometimes", invariants, processes, determinism, and what a report shows.
 * transports: none */
#include "sim/scene.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static char report[1 << 16];
static weir_error failure;

/* Keeps what goes to stderr. */
static int explore(weir_sim_options options, weir_sim_test *test)
{
    int saved = dup(STDERR_FILENO), file = memfd_create("report", 0);
    dup2(file, STDERR_FILENO);
    options.state_size = sizeof(struct scene);
    int err = weir_sim_explore(&options, test, &failure);
    dup2(saved, STDERR_FILENO);
    ssize_t len = pread(file, report, sizeof report - 1, 0);
    report[len > 0 ? len : 0] = '\0';
    close(file);
    close(saved);
    return err;
}

static void expect_in(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("'%s' lacks '%s'", text, words);
}

static void try_two_points(weir_sim *sim, void *arg)
{
    bool full = false, slow = false;
    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    for (int i = 0; i < 200; i++)
        CHECK(!weir_sim_fault_point("disk full"));
    weir_sim_set_faults(sim, WEIR_SIM_FAULT_POINTS);
    for (int i = 0; i < 200; i++) {
        full |= weir_sim_fault_point("disk full");
        slow |= weir_sim_fault_point("disk slow");
    }
    weir_sim_sometimes(full && slow, "both");
    weir_sim_sometimes(full && !slow, "one alone");
    weir_sim_sometimes(!full && !slow, "neither");
    weir_sim_check(sim, !arg || !full, "the disk was full");
}

static void fault_points_strike_in_some_seeds_and_never_outside(void **unused)
{
    assert_int_equal(explore(WEIR_SIM(.checks_determinism = true), try_two_points), 0);
    assert_int_equal(explore(WEIR_SIM(.arg = report), try_two_points), WEIR_EPROTO);
    expect_in(report, "! -        the fault point \"disk full\" strikes");
    for (int i = 0; i < 200; i++)
        assert_false(weir_sim_fault_point("disk full"));
    weir_sim_sometimes(false, "outside");
}

static void hope_for_seed_70(weir_sim *sim, void *arg)
{
    weir_sim_sometimes(true, "anything");
    weir_sim_sometimes(weir_sim_seed(sim) == 70, "a rare thing");
}

static void name_too_many(weir_sim *sim, void *arg)
{
    char name[20];
    snprintf(name, sizeof name, "%u", (unsigned)weir_sim_seed(sim));
    weir_sim_sometimes(true, name);
}

static void what_should_happen_sometimes_must(void **unused)
{
    for (size_t processes = 1; processes <= 3; processes += 2) {
        assert_int_equal(explore(WEIR_SIM(.processes = processes), hope_for_seed_70), 0);
        assert_int_equal(explore(WEIR_SIM(.seeds = 70, .processes = processes), hope_for_seed_70),
                         WEIR_EPROTO);
        assert_string_equal(failure.message, "\"a rare thing\" never happened in 70 seeds");
        expect_in(report, failure.message);
        assert_int_equal(explore(WEIR_SIM(.seeds = 256, .processes = processes), name_too_many), 0);
        assert_int_not_equal(explore(WEIR_SIM(.seeds = 257, .processes = processes), name_too_many), 0);
        expect_in(failure.message, "takes 256 names");
    }
    setenv("WEIR_SIM_SEED", "3", 1);
    int err = explore(WEIR_SIM(), hope_for_seed_70);
    unsetenv("WEIR_SIM_SEED");
    assert_int_equal(err, 0);
}

static void chat(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0 && echoes(scene));
}

static void hears_all_or_nothing(weir_sim *sim, void *arg)
{
    const struct scene *scene = weir_sim_state(sim);
    weir_sim_check(sim, scene->heard_len % *(size_t *)arg == 0, "half a greeting");
}

static void an_invariant_sees_what_the_end_of_a_run_hides(void **unused)
{
    assert_int_equal(explore(WEIR_SIM(.invariant = hears_all_or_nothing, .arg = &(size_t){1}), chat), 0);
    assert_int_equal(explore(WEIR_SIM(.invariant = hears_all_or_nothing, .arg = &(size_t){12}), chat),
                     WEIR_EPROTO);
    expect_in(failure.message, "half a greeting");
}

/* Shared with the children. */
static pid_t *runners;

static void fail_from_seed_41(weir_sim *sim, void *arg)
{
    chat(sim, NULL);
    runners[weir_sim_seed(sim)] = getpid();
    if (arg && weir_sim_seed(sim) == 5)
        raise(SIGSEGV);
    weir_sim_check(sim, weir_sim_seed(sim) < 41, "too late");
}

static void processes_find_what_one_would(void **unused)
{
    const size_t size = 100 * sizeof(pid_t);
    runners = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(explore(WEIR_SIM(.first_seed = 1, .processes = 4), fail_from_seed_41), WEIR_EPROTO);
    assert_string_equal(failure.message, "seed 41: too late");
    expect_in(report, "FAILED: too late");
    for (size_t seed = 1; seed < 41; seed++)
        assert_true(runners[seed] && runners[seed] != getpid());

    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setenv("WEIR_SIM_PROCESSES", "2", 1);
    int err = explore(WEIR_SIM(.arg = report), fail_from_seed_41);
    unsetenv("WEIR_SIM_PROCESSES");
    assert_int_equal(err, WEIR_EPROTO);
    assert_string_equal(failure.message, "seed 5: its process died");
    assert_int_equal(explore(WEIR_SIM(.processes = 1025), chat), WEIR_EINVAL);
    munmap(runners, size);
}

static void say_more_each_time(weir_sim *sim, void *runs)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0);
    say(scene, ++*(unsigned *)runs % 2 ? "a" : "ab");
    weir_sim_run(sim, 1000);
}

static void a_seed_that_goes_two_ways_fails(void **unused)
{
    unsigned runs = 0;
    assert_int_equal(explore(WEIR_SIM(.arg = &runs), say_more_each_time), 0);
    assert_int_equal(runs, 100);
    assert_int_equal(explore(WEIR_SIM(.arg = &runs, .checks_determinism = true), say_more_each_time),
                     WEIR_EPROTO);
    expect_in(failure.message, "seed 0: a second run differs from the first at event");
    expect_in(report, "FAILED: a second run");
    assert_int_equal(explore(WEIR_SIM(.checks_determinism = true), chat), 0);
}

static int weigh_the_case(void *arg)
{
    return 0;
}

static void pass_judgement(void *sim, int status)
{
    weir_sim_check(sim, false, "guilty");
}

static void hear_the_case(void *arg, int status)
{
    struct scene *scene = arg;
    weir_loop_offload(weir_loop_current(), scene->executor, weigh_the_case, pass_judgement, scene->sim);
}

static void bring_a_case(weir_channel *channel, void *arg, int status)
{
    struct scene *scene = arg;
    weir_loop_post(weir_group_loop(weir_sim_group(scene->server_host), 1), hear_the_case, scene);
}

static void fail_in_a_task(weir_sim *sim, void *arg)
{
    struct scene *scene = weir_sim_state(sim);
    chat(sim, NULL);
    CHECK(weir_executor_new(NULL, &scene->executor, NULL) == 0);
    weir_channel_post(scene->channel, bring_a_case, scene);
    weir_sim_run(sim, 1000);
    weir_sim_stop(sim);
    weir_executor_free(scene->executor);
}

static void a_report_names_loops_and_tasks_and_leaves_payloads_out(void **unused)
{
    assert_int_equal(explore(WEIR_SIM(), fail_in_a_task), WEIR_EPROTO);
    expect_in(report, "Server/0 #2 is accepted");
#ifdef __GLIBC__
    expect_in(report, "client   runs task 1, bring_a_case");
    expect_in(report, "client   posts hear_the_case to Server/1, as its task 1");
    expect_in(report, "Server/1 runs task 1, hear_the_case");
    expect_in(report, "Server   runs the job weigh_the_case");
#endif
    assert_null(strstr(report, " reads \""));
    setenv("WEIR_SIM_PAYLOADS", "1", 1);
    explore(WEIR_SIM(), fail_in_a_task);
    unsetenv("WEIR_SIM_PAYLOADS");
    expect_in(report, " reads \"");
}

static void spend_in_the_test(weir_sim *sim, void *arg)
{
    weir_sim_spend(sim, 1);
}

static int wait_for_ever(weir_group *group, void *arg, weir_error *error)
{
    weir_future *future;
    if (weir_future_new(NULL, &future) == 0) {
        weir_future_wait(future, WEIR_UNLIMITED);
        weir_future_release(future);
    }
    return 0;
}

static void boot_for_ever(weir_sim *sim, void *arg)
{
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "sleeper", .boot = wait_for_ever));
}

static void misplaced_waits_are_named(void **unused)
{
    assert_int_equal(explore(WEIR_SIM(), spend_in_the_test), WEIR_EPROTO);
    expect_in(failure.message, "only a loop's callback or a `boot` may spend time");
    assert_int_equal(explore(WEIR_SIM(), boot_for_ever), WEIR_EPROTO);
    expect_in(failure.message, "the boot of sleeper waits for what never comes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fault_points_strike_in_some_seeds_and_never_outside),
        cmocka_unit_test(what_should_happen_sometimes_must),
        cmocka_unit_test(an_invariant_sees_what_the_end_of_a_run_hides),
        cmocka_unit_test(processes_find_what_one_would),
        cmocka_unit_test(a_seed_that_goes_two_ways_fails),
        cmocka_unit_test(a_report_names_loops_and_tasks_and_leaves_payloads_out),
        cmocka_unit_test(misplaced_waits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
