/* explore_test.c: seeds, traces, replays and the reports of failures. transports: none */
#include "sim/scene.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char trace[1 << 22];
static size_t trace_len;

static void keep_line(void *arg, const char *line)
{
    /* Log lines name channels by numbers that the whole process shares. */
    if (!strstr(line, "logs: channel"))
        trace_len += (size_t)snprintf(trace + trace_len, sizeof trace - trace_len, "%s\n", line);
    assert_true(trace_len < sizeof trace);
}

static int explore_traced(weir_sim_test *test, uint64_t seed, size_t seeds, weir_error *error)
{
    trace_len = 0;
    trace[0] = '\0';
    return weir_sim_explore(&WEIR_SIM(.first_seed = seed, .seeds = seeds, .state_size = sizeof(struct scene),
                                      .trace = keep_line, .max_events = 10000),
                            test, error);
}

static void chat_in_a_storm(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    for (int i = 0; i < 8; i++)
        if (scene->channel || dial(scene, "server:80") == 0)
            echoes(scene);
}

static void a_seed_decides_everything(void **unused)
{
    assert_int_equal(explore_traced(chat_in_a_storm, 1, 200, NULL), 0);
    char *first = strdup(trace);
    assert_int_equal(explore_traced(chat_in_a_storm, 1, 200, NULL), 0);
    assert_true(strcmp(first, trace) == 0);
    static const char *const happenings[] = {"stalls for",        "is reset",      "! Server   crashes",
                                             "a partition parts", "heals",         "is refused",
                                             "cannot resolve",    "reads \"hel\"", "reads \"hello, world\""};
    for (size_t i = 0; i < sizeof happenings / sizeof *happenings; i++)
        if (!strstr(trace, happenings[i]))
            fail_msg("no seed's trace has '%s'", happenings[i]);

    setenv("WEIR_SIM_SEED", " 77\r\n", 1);
    assert_int_equal(explore_traced(chat_in_a_storm, 1, 200, NULL), 0);
    assert_non_null(strstr(trace, "seed 77:"));
    assert_null(strstr(trace, "seed 78:"));
    assert_non_null(strstr(first, trace));
    free(first);

    weir_error error;
    setenv("WEIR_SIM_SEED", "-1", 1);
    assert_int_equal(explore_traced(chat_in_a_storm, 1, 1, &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "WEIR_SIM_SEED takes a whole number"));
    unsetenv("WEIR_SIM_SEED");
}

static void time_a_megabyte(weir_sim *sim, void *arg)
{
    static const uint8_t megabyte[1 << 20];
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0);
    weir_channel_write(scene->channel, weir_msg_of_bytes(&(weir_bytes){megabyte, sizeof megabyte}));
    weir_channel_shutdown(scene->channel);
    CHECK(weir_sim_run_until(sim, &scene->closed, HOUR_MS) && scene->heard_len == sizeof megabyte);
    uint64_t *range_ms = arg;
    range_ms[0] = MIN(range_ms[0], weir_sim_now_ms(sim));
    range_ms[1] = MAX(range_ms[1], weir_sim_now_ms(sim));
}

static void bandwidth_varies_by_seed(void **unused)
{
    uint64_t range_ms[] = {UINT64_MAX, 0};
    assert_int_equal(weir_sim_explore(&WEIR_SIM(.seeds = 40, .state_size = sizeof(struct scene),
                                                .arg = range_ms, .max_delay_ms = 1),
                                      time_a_megabyte, NULL),
                     0);
    assert_in_range(range_ms[0], 1, 100);
    assert_in_range(range_ms[1], 3000, 20000);
}

static void expect_failure(weir_sim_test *test, int code, const char *words)
{
    weir_error error;
    assert_int_equal(explore_traced(test, 0, 10, &error), code);
    if (!strstr(error.message, words))
        fail_msg("'%s' lacks '%s'", error.message, words);
    assert_non_null(strstr(trace, "FAILED: "));
}

static void fail_at_seed_3(weir_sim *sim, void *arg)
{
    weir_sim_check(sim, weir_sim_seed(sim) != 3, "%d is unlucky", 3);
}

static void boot_badly(weir_sim *sim, void *arg)
{
    ((struct scene *)weir_sim_state(sim))->address = "10.9.9.9:80";
    set_scene(sim);
}

static void add_twins(weir_sim *sim, void *arg)
{
    set_scene(sim);
    weir_sim_crash(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "CLIENT")));
}

static void spin(void *arg, int status)
{
    if (!status)
        weir_loop_post(weir_loop_current(), spin, NULL);
}

static void run_in_callback(void *sim, int status)
{
    weir_sim_run(sim, 1);
}

static void post_to_client(weir_sim *sim, weir_callback *task)
{
    weir_loop_post(weir_group_loop(weir_sim_group(set_scene(sim)->client_host), 0), task, sim);
    weir_sim_run(sim, HOUR_MS);
}

static void spin_for_ever(weir_sim *sim, void *arg)
{
    post_to_client(sim, spin);
}

static void nest(weir_sim *sim, void *arg)
{
    post_to_client(sim, run_in_callback);
}

static void a_failure_names_its_seed_and_its_cause(void **unused)
{
    expect_failure(fail_at_seed_3, WEIR_EPROTO, "seed 3: 3 is unlucky");
    expect_failure(boot_badly, -EADDRNOTAVAIL, "seed 0: boot Server: listen on 10.9.9.9:80");
    expect_failure(add_twins, WEIR_EEXIST, "a second host called CLIENT");
    expect_failure(spin_for_ever, WEIR_EPROTO, "something spins");
    expect_failure(nest, WEIR_EPROTO, "only the test itself");
}

static void expect_no_state(weir_sim *sim, void *arg)
{
    weir_sim_check(sim, !weir_sim_state(sim), "there is a state");
}

static void a_state_of_no_size_is_null(void **unused)
{
    assert_int_equal(weir_sim_explore(NULL, expect_no_state, NULL), 0);
}

static void abort_at_seed_5(weir_sim *sim, void *arg)
{
    if (weir_sim_seed(sim) == 5)
        abort();
}

static void a_dying_process_names_its_seed(void **unused)
{
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(ends[1], STDERR_FILENO);
        _exit(weir_sim_explore(NULL, abort_at_seed_5, NULL));
    }
    close(ends[1]);
    char words[200] = "";
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(read(ends[0], words, sizeof words - 1) > 0);
    close(ends[0]);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_non_null(strstr(words, "WEIR_SIM_SEED=5\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_decides_everything),
        cmocka_unit_test(bandwidth_varies_by_seed),
        cmocka_unit_test(a_failure_names_its_seed_and_its_cause),
        cmocka_unit_test(a_state_of_no_size_is_null),
        cmocka_unit_test(a_dying_process_names_its_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
