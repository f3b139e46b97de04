/* network_test.c: what the simulator promises its users. transports: none */
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/weir.h>
#ifdef WEIR_WITH_DNS
#include <weir/dns.h>
#endif

#define CHECK(condition) weir_sim_check(sim, condition, "line %d: %s", __LINE__, #condition)

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS, DATAGRAMS = 200 };

/* An echo server, and a client that the test drives. */
struct scene {
    weir_sim *sim;
    weir_sim_host *server_host, *client_host;
    const char *address;
    weir_server *server;
    weir_group *own_group;
    weir_executor *executor;
    unsigned boots, halts;

    weir_channel *channel;
    bool settled, closed;
    int error;
    char heard[64], peer[64];
    size_t heard_len, reads;
    uint8_t order[2 * DATAGRAMS];
};

static int echo(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    weir_address peer;
    if (weir_channel_peer_address(weir_ctx_channel(ctx), &peer) == 0)
        snprintf(scene->peer, sizeof scene->peer, "%.60s", weir_address_host(&peer).text);
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

static int boot_server(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    scene->boots++;
    return weir_server_start(&WEIR_SERVER(.address = scene->address ? scene->address : ":80",
                                          .workers = group, .handler = &echo_handler, .arg = scene),
                             &scene->server, error);
}

static void halt_server(void *arg)
{
    struct scene *scene = arg;
    scene->halts++;
    weir_server_free(scene->server);
    weir_group_free(scene->own_group);
    scene->server = NULL;
}

static struct scene *set_scene(weir_sim *sim)
{
    struct scene *scene = weir_sim_state(sim);
    scene->sim = sim;
    scene->server_host =
        weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "Server", .loops = 2, .boot = boot_server,
                                              .halt = halt_server, .arg = scene));
    scene->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    return scene;
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    if (scene->heard_len + bytes->len < sizeof scene->heard)
        memcpy(scene->heard + scene->heard_len, bytes->data, bytes->len);
    scene->heard_len += bytes->len;
    scene->reads++;
    return 0;
}

static void note_close(weir_ctx *ctx)
{
    struct scene *scene = weir_ctx_arg(ctx);
    scene->closed = true;
    scene->channel = NULL;
    scene->error = weir_channel_close_reason(weir_ctx_channel(ctx));
}

static void note_connect(weir_channel *channel, const weir_error *error, void *arg)
{
    struct scene *scene = arg;
    scene->settled = true;
    scene->channel = channel;
    scene->error = error ? error->code : 0;
}

static int dial_with(struct scene *scene, weir_client_options options)
{
    static const weir_handler listener =
        WEIR_HANDLER(.name = "listener", .read = hear, .inactive = note_close);
    options.handler = &listener;
    options.done = note_connect;
    options.arg = scene;
    options.group = options.group ? options.group : weir_sim_group(scene->client_host);
    scene->settled = scene->closed = false;
    int err = weir_connect(&options, NULL, NULL);
    return err ? err : weir_sim_run_until(scene->sim, &scene->settled, HOUR_MS) ? scene->error : WEIR_EAGAIN;
}

static int dial(struct scene *scene, const char *address)
{
    return dial_with(scene, WEIR_CLIENT(.address = address));
}

static void say(struct scene *scene, const char *text)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    weir_sim_check(scene->sim,
                   scene->channel && !weir_channel_write(scene->channel, weir_msg_of_bytes(&bytes)),
                   "cannot say %s", text);
}

static bool echoes(struct scene *scene)
{
    memset(scene->heard, 0, sizeof scene->heard);
    scene->heard_len = 0;
    say(scene, "hello, world");
    weir_sim_run(scene->sim, 1000);
    return strcmp(scene->heard, "hello, world") == 0;
}

static void run(void **state)
{
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = 30, .state_size = sizeof(struct scene)), (weir_sim_test *)*state,
                         &error))
        fail_msg("%s", error.message);
}

#define simulated(test)                                                                                      \
    {                                                                                                        \
#test, run, .initial_state = (void *)(test)                                                          \
    }

/* Names and addresses */

static void names_and_addresses_lead_to_hosts(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0 && echoes(scene) && strcmp(scene->peer, "10.0.0.2") == 0);
    CHECK(dial(scene, "SERVER.:80") == 0);
    CHECK(dial(scene, "10.0.0.1:80") == 0);
    CHECK(dial(scene, "[fd00::1]:80") == -ECONNREFUSED);
    CHECK(dial(scene, "server:81") == -ECONNREFUSED);
    CHECK(dial(scene, "localhost:80") == -ECONNREFUSED);
    CHECK(dial_with(scene, WEIR_CLIENT(.address = "localhost:80",
                                       .group = weir_sim_group(scene->server_host))) == 0);
    CHECK(dial(scene, "nobody.invalid:80") == WEIR_ERESOLVE);
    uint64_t began_ms = weir_sim_now_ms(sim);
    CHECK(dial(scene, "10.0.0.9:80") == WEIR_ETIMEDOUT && (weir_sim_now_ms(sim) - began_ms) / 1000 == 30);

    weir_server *second;
    weir_server_options again = WEIR_SERVER(.address = "10.0.0.1:80", .handler = &echo_handler,
                                            .workers = weir_sim_group(scene->server_host));
    CHECK(weir_server_start(&again, &second, NULL) == -EADDRINUSE);
    again.workers = weir_sim_group(scene->client_host);
    CHECK(weir_server_start(&again, &second, NULL) == -EADDRNOTAVAIL);
}

#ifdef WEIR_WITH_DNS
static void the_dns_module_finds_simulated_hosts(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    weir_dns *dns = NULL;
    if (CHECK(weir_dns_new(&WEIR_DNS(.servers = "127.0.0.1:9"), &dns, NULL) == 0))
        CHECK(dial_with(scene, WEIR_CLIENT(.address = "server:80", .resolver = weir_dns_resolver(dns))) == 0);
    weir_sim_stop(sim);
    weir_dns_free(dns);
}
#endif

static void an_ipv6_listener_takes_both_families(weir_sim *sim, void *arg)
{
    ((struct scene *)weir_sim_state(sim))->address = "[::]:80";
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "[fd00::1]:80") == 0 && echoes(scene) && strcmp(scene->peer, "fd00::2") == 0);
    CHECK(dial(scene, "10.0.0.1:80") == 0 && echoes(scene) && strcmp(scene->peer, "10.0.0.2") == 0);
}

static void a_unix_socket_belongs_to_its_host(weir_sim *sim, void *arg)
{
    ((struct scene *)weir_sim_state(sim))->address = "unix:/nowhere/echo";
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, scene->address) == -ECONNREFUSED);
    scene->client_host = scene->server_host;
    CHECK(dial(scene, scene->address) == 0 && echoes(scene));
}

/* Outages */

static void a_partition_delays_and_at_last_times_out(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0);
    weir_sim_partition(scene->server_host, scene->client_host);
    CHECK(!echoes(scene));
    weir_sim_run(sim, MINUTE_MS);
    CHECK(scene->heard_len == 0);
    weir_sim_heal(scene->client_host, scene->server_host);
    weir_sim_run(sim, 2 * MINUTE_MS);
    CHECK(strcmp(scene->heard, "hello, world") == 0);

    weir_sim_partition(scene->server_host, scene->client_host);
    uint64_t began_ms = weir_sim_now_ms(sim);
    say(scene, "anyone?");
    CHECK(weir_sim_run_until(sim, &scene->closed, HOUR_MS) && scene->error == WEIR_ETIMEDOUT);
    CHECK((weir_sim_now_ms(sim) - began_ms) / MINUTE_MS == 15);
}

static void a_crash_is_silent_until_the_restart(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0);
    weir_sim_crash(scene->server_host);
    weir_sim_run(sim, HOUR_MS);
    CHECK(!scene->closed && scene->halts == 1 && !weir_sim_group(scene->server_host));
    weir_sim_restart(scene->server_host);
    CHECK(!echoes(scene) && scene->error == -ECONNRESET && scene->boots == 2);
    CHECK(dial(scene, "server:80") == 0 && echoes(scene));
}

static void keepalive_finds_a_dead_peer(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    const weir_socket_options socket =
        WEIR_SOCKET(.keepalive_idle_ms = MINUTE_MS, .keepalive_interval_ms = 1000);
    CHECK(dial_with(scene, WEIR_CLIENT(.address = "server:80", .socket = &socket)) == 0);
    CHECK(!weir_sim_run_until(sim, &scene->closed, HOUR_MS));
    weir_sim_crash(scene->server_host);
    CHECK(weir_sim_run_until(sim, &scene->closed, 70000) && scene->error == WEIR_ETIMEDOUT);
}

static void a_drained_host_says_goodbye(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0 && echoes(scene));
    weir_group_drain(weir_sim_group(scene->server_host), 5000);
    CHECK(weir_sim_run_until(sim, &scene->closed, 1000) && scene->error == 0);
    CHECK(dial(scene, "server:80") == -ECONNREFUSED);
    weir_sim_restart(scene->server_host);
    weir_sim_run(sim, 5000);
    CHECK(scene->halts == 1 && dial(scene, "server:80") == 0);
}

/* Loops and jobs */

static int boot_with_own_group(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    int err = weir_group_new(&WEIR_GROUP(.loops = 3), &scene->own_group, error);
    return err ? err : boot_server(scene->own_group, scene, error);
}

static void a_group_that_a_host_makes_is_simulated(weir_sim *sim, void *arg)
{
    struct scene *scene = weir_sim_state(sim);
    scene->sim = sim;
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server", .boot = boot_with_own_group, .halt = halt_server,
                                          .arg = scene));
    scene->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    CHECK(weir_loop_io(weir_group_loop(scene->own_group, 2)) == WEIR_IO_SIM);
    CHECK(dial(scene, "server:80") == 0 && echoes(scene));
    /* The client's loop must go on turning meanwhile, or the server would linger for 2 s. */
    uint64_t began_ms = weir_sim_now_ms(sim);
    CHECK(weir_group_stop(scene->own_group, 5000) == 0 && weir_sim_now_ms(sim) - began_ms < 1000);
}

static int take_turn(void *arg)
{
    uint8_t *slot = arg;
    static uint8_t turn;
    *slot = ++turn;
    return weir_loop_current() ? WEIR_ETHREAD : 0;
}

static int submit_jobs(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    int err = 0;
    for (size_t i = 0; i < 10 && !err; i++)
        err = weir_loop_offload(weir_loop_current(), scene->executor, take_turn, NULL, &scene->order[i]);
    return err;
}

static bool jobs_run_in_order(weir_sim *sim, const char *name, size_t threads)
{
    struct scene *scene = weir_sim_state(sim);
    CHECK(weir_executor_new(&WEIR_EXECUTOR(.threads = threads), &scene->executor, NULL) == 0);
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = name, .boot = submit_jobs, .arg = scene));
    weir_sim_run(sim, WEIR_UNLIMITED);
    weir_executor_stats stats = WEIR_EXECUTOR_STATS;
    weir_executor_get_stats(scene->executor, &stats);
    CHECK(stats.threads == 0);
    weir_executor_free(scene->executor);
    bool in_order = true;
    for (size_t i = 1; i < 10; i++)
        in_order &= scene->order[i] == (uint8_t)(scene->order[i - 1] + 1);
    return in_order;
}

static void jobs_are_events_that_only_one_thread_keeps_in_order(weir_sim *sim, void *arg)
{
    CHECK(jobs_run_in_order(sim, "serial", 1));
    CHECK(!jobs_run_in_order(sim, "parallel", 4));
}

static int shut_down(weir_ctx *ctx)
{
    return weir_ctx_shutdown(ctx);
}

static int pass(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_fire_read(ctx, msg);
}

static int ask_through_executor(weir_channel *channel, void *arg)
{
    static const weir_handler slow = WEIR_HANDLER(.name = "slow", .read = pass);
    static const weir_handler ender = WEIR_HANDLER(.name = "ender", .active = shut_down);
    weir_bytes question = weir_bytes_of_text("hello");
    int err = weir_channel_write(channel, weir_msg_of_bytes(&question));
    return err ? err
               : weir_pipeline_add(
                     channel, weir_stage_of(&ender, NULL),
                     weir_stage_on(((struct scene *)arg)->executor, weir_stage_of(&slow, NULL)));
}

static void a_half_closed_channel_waits_for_input_on_an_executor(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(weir_executor_new(NULL, &scene->executor, NULL) == 0);
    CHECK(dial_with(scene, WEIR_CLIENT(.address = "server:80", .setup = ask_through_executor)) == 0);
    CHECK(weir_sim_run_until(sim, &scene->closed, 1000) && strcmp(scene->heard, "hello") == 0);
    weir_sim_stop(sim);
    weir_executor_free(scene->executor);
}

/* Datagrams */

static int note_datagram(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    scene->order[scene->reads++] = weir_msg_datagram(msg)->bytes.data[0];
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    ((struct scene *)weir_ctx_arg(ctx))->error = error->code;
    return 0;
}

static const weir_handler collector =
    WEIR_HANDLER(.name = "collector", .read = note_datagram, .error = note_error);

static void send_datagrams(struct scene *scene, weir_channel *channel)
{
    scene->reads = 0;
    for (size_t i = 0; i < DATAGRAMS; i++)
        weir_channel_write(channel, weir_msg_of_bytes(&(weir_bytes){&(uint8_t){(uint8_t)i}, 1}));
    weir_sim_run(scene->sim, MINUTE_MS);
}

static void datagrams_go_astray_only_when_asked(weir_sim *sim, void *arg)
{
    static size_t lost, duplicated, reordered;
    struct scene *scene = set_scene(sim);
    weir_channel *sender = NULL;
    if (!CHECK(weir_udp_open(weir_group_loop(weir_sim_group(scene->client_host), 0),
                             &WEIR_UDP(.peer = "10.0.0.1:53", .handler = &collector, .arg = scene), &sender,
                             NULL) == 0))
        return;
    send_datagrams(scene, sender);
    CHECK(scene->error == -ECONNREFUSED);
    CHECK(weir_udp_open(weir_group_loop(weir_sim_group(scene->server_host), 0),
                        &WEIR_UDP(.address = ":53", .handler = &collector, .arg = scene), NULL, NULL) == 0);
    send_datagrams(scene, sender);
    CHECK(scene->reads == DATAGRAMS);
    for (size_t i = 0; i < DATAGRAMS; i++)
        CHECK(scene->order[i] == i);

    weir_sim_set_faults(sim, WEIR_SIM_BAD_DATAGRAMS);
    send_datagrams(scene, sender);
    uint8_t copies[DATAGRAMS] = {0};
    for (size_t i = 0; i < scene->reads; i++) {
        duplicated += copies[scene->order[i]]++;
        reordered += i && scene->order[i] < scene->order[i - 1];
    }
    lost += memchr(copies, 0, sizeof copies) != NULL;
    CHECK(weir_sim_seed(sim) < 5 || (lost && duplicated && reordered));
    weir_channel_release(sender);
}

/* Seeds, traces and failures */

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
        simulated(names_and_addresses_lead_to_hosts),
#ifdef WEIR_WITH_DNS
        simulated(the_dns_module_finds_simulated_hosts),
#endif
        simulated(an_ipv6_listener_takes_both_families),
        simulated(a_unix_socket_belongs_to_its_host),
        simulated(a_partition_delays_and_at_last_times_out),
        simulated(a_crash_is_silent_until_the_restart),
        simulated(keepalive_finds_a_dead_peer),
        simulated(a_drained_host_says_goodbye),
        simulated(a_group_that_a_host_makes_is_simulated),
        simulated(jobs_are_events_that_only_one_thread_keeps_in_order),
        simulated(a_half_closed_channel_waits_for_input_on_an_executor),
        simulated(datagrams_go_astray_only_when_asked),
        cmocka_unit_test(a_seed_decides_everything),
        cmocka_unit_test(bandwidth_varies_by_seed),
        cmocka_unit_test(a_failure_names_its_seed_and_its_cause),
        cmocka_unit_test(a_dying_process_names_its_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
