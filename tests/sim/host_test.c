/* host_test.c: frozen hosts, long turns, one-way partitions, power cuts, and boots that wait.
 * transports: none */
#include "sim/scene.h"
#include "support/test.h"

static void run(void **state)
{
    weir_error error;
    if (weir_sim_explore(
            &WEIR_SIM(.seeds = 30, .state_size = sizeof(struct scene), .checks_determinism = true),
            (weir_sim_test *)*state, &error))
        fail_msg("%s", error.message);
}

#define simulated(test) ((struct CMUnitTest){#test, run, .initial_state = (void *)(test)})

static weir_loop *loop_of(weir_sim_host *host, size_t index)
{
    return weir_group_loop(weir_sim_group(host), index);
}

/* Freezes and long turns */

static int count_job(void *scene)
{
    ((struct scene *)scene)->order[0]++;
    return 0;
}

static void offload_and_freeze(void *arg, int status)
{
    struct scene *scene = arg;
    weir_loop_offload(weir_loop_current(), scene->executor, count_job, NULL, scene);
    weir_sim_freeze(scene->server_host, HOUR_MS);
}

static void a_frozen_host_has_only_its_kernel(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(weir_executor_new(NULL, &scene->executor, NULL) == 0);
    weir_loop_post(loop_of(scene->server_host, 0), offload_and_freeze, scene);
    weir_sim_run(sim, 100);
    CHECK(dial(scene, "server:80") == 0 && !echoes(scene));
    /* Bytes that nobody acknowledged would have timed out by now. */
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, HOUR_MS / 2);
    CHECK(!scene->closed && !scene->heard_len && !scene->order[0]);
    weir_sim_run(sim, HOUR_MS / 2);
    CHECK(strcmp(scene->heard, "hello, world") == 0 && scene->order[0] == 1);

    weir_sim_freeze(scene->server_host, WEIR_UNLIMITED);
    CHECK(!echoes(scene));
    weir_sim_freeze(scene->server_host, 0);
    weir_sim_run(sim, 1000);
    CHECK(scene->heard_len == 12);
    weir_sim_freeze(scene->server_host, WEIR_UNLIMITED);
    weir_sim_stop(sim);
    weir_executor_free(scene->executor);
}

static void take_a_minute(void *arg, int status)
{
    struct scene *scene = arg;
    weir_sim *sim = scene->sim;
    uint64_t began_ms = weir_sim_now_ms(sim);
    say(scene, "before");
    weir_sim_spend(sim, 1000);
    CHECK(weir_sim_now_ms(sim) == began_ms + 1000 && weir_loop_current() == loop_of(scene->server_host, 1));
    CHECK(strcmp(scene->heard, "before") == 0 && !scene->order[0]);
    weir_sim_spend(sim, MINUTE_MS);
}

static void count_task(void *scene, int status)
{
    count_job(scene);
}

static void a_long_turn_holds_up_one_loop(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "10.0.0.1:80") == 0);
    weir_loop_post(loop_of(scene->server_host, 1), take_a_minute, scene);
    weir_loop_post(loop_of(scene->server_host, 1), count_task, scene);
    weir_sim_run(sim, 100);
    CHECK(weir_sim_now_ms(sim) > MINUTE_MS);
    weir_sim_run(sim, 100);
    CHECK(scene->order[0] == 1);
}

/* One-way partitions */

static void bytes_cross_a_one_way_partition_unacknowledged(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    CHECK(dial(scene, "server:80") == 0);
    weir_sim_partition_one_way(scene->client_host, scene->server_host);
    CHECK(!echoes(scene) && !scene->peer[0]);
    weir_sim_heal(scene->server_host, scene->client_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(scene->heard_len == 12);

    scene->peer[0] = '\0';
    weir_sim_partition_one_way(scene->server_host, scene->client_host);
    CHECK(!echoes(scene) && scene->peer[0]);
    weir_sim_heal(scene->server_host, scene->client_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(strcmp(scene->heard, "hello, world") == 0);

    weir_sim_partition_one_way(scene->server_host, scene->client_host);
    uint64_t began_ms = weir_sim_now_ms(sim);
    say(scene, "?");
    CHECK(weir_sim_run_until(sim, &scene->closed, HOUR_MS) && scene->error == WEIR_ETIMEDOUT);
    CHECK((weir_sim_now_ms(sim) - began_ms) / MINUTE_MS == 15);
    CHECK(dial(scene, "10.0.0.1:80") == WEIR_ETIMEDOUT);
}

/* Faults at random */

static const char *const new_faults[] = {"freezes", "is held up", "lets nothing pass"};

static void count_faults(void *counts, const char *line)
{
    for (size_t i = 0; i < 3; i++)
        ((size_t *)counts)[i] += strstr(line, new_faults[i]) != NULL;
}

static unsigned faults;

static void chat_and_recover(weir_sim *sim, void *arg)
{
    struct scene *scene = set_scene(sim);
    weir_sim_set_faults(sim, faults);
    for (int i = 0; i < 8; i++)
        if (scene->channel || dial(scene, "server:80") == 0)
            echoes(scene);
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, 100);
    if (!(faults & WEIR_SIM_ALL_FAULTS))
        CHECK(dial(scene, "server:80") == 0 && weir_sim_now_ms(sim) < HOUR_MS);
}

static void new_faults_come_only_by_name(void **unused)
{
    const unsigned kinds[] = {WEIR_SIM_FREEZES, WEIR_SIM_LONG_TURNS, WEIR_SIM_ONE_WAY_PARTITIONS,
                              WEIR_SIM_ALL_FAULTS};
    for (size_t kind = 0; kind < 4; kind++) {
        size_t counts[3] = {0};
        faults = kinds[kind];
        assert_int_equal(weir_sim_explore(&WEIR_SIM(.seeds = 50, .state_size = sizeof(struct scene),
                                                    .trace = count_faults, .arg = counts),
                                          chat_and_recover, NULL),
                         0);
        for (size_t i = 0; i < 3; i++)
            assert_int_equal(counts[i] > 0, i == kind);
    }
}

/* Power cuts */

static struct disk {
    bool has_power;
    size_t saved_bytes;
} disk;

static int count_bytes(weir_ctx *ctx, weir_msg msg)
{
    *(size_t *)weir_ctx_state(ctx) += weir_msg_size(msg);
    return 0;
}

static void save(weir_ctx *ctx)
{
    if (disk.has_power)
        disk.saved_bytes += *(size_t *)weir_ctx_state(ctx);
}

static void cut_power(void *arg)
{
    disk.has_power = false;
}

static int boot_late_saver(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler saver =
        WEIR_HANDLER(.state_size = sizeof(size_t), .read = count_bytes, .removed = save);
    disk.has_power = true;
    return weir_server_start(&WEIR_SERVER(.address = ":80", .workers = group, .handler = &saver),
                             &((struct scene *)arg)->server, error);
}

static struct scene *add_hosts(weir_sim *sim, weir_sim_host_options server)
{
    struct scene *scene = weir_sim_state(sim);
    scene->sim = sim;
    server.name = "server";
    server.halt = halt_server;
    server.arg = scene;
    scene->server_host = weir_sim_add_host(sim, &server);
    scene->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    return scene;
}

static void a_save_in_removed_survives_a_drain_and_no_crash(weir_sim *sim, void *arg)
{
    disk = (struct disk){0};
    struct scene *scene = add_hosts(sim, WEIR_SIM_HOST(.boot = boot_late_saver, .crash = cut_power));
    CHECK(dial(scene, "server:80") == 0 && !echoes(scene));
    weir_group_drain(weir_sim_group(scene->server_host), 1000);
    weir_sim_restart(scene->server_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(disk.saved_bytes == 12 && dial(scene, "server:80") == 0 && !echoes(scene));
    weir_sim_crash(scene->server_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(disk.saved_bytes == 12 && scene->halts == 2);
}

/* Boots */

static void note_connect(weir_channel *channel, const weir_error *error, void *future)
{
    *(weir_channel **)weir_future_value(future) = channel;
    weir_future_callback(future, error ? error->code : 0);
}

static int wait_and_release(weir_future *future, int err, uint64_t timeout_ms)
{
    err = err ? err : weir_future_wait(future, timeout_ms);
    weir_future_release(future);
    return err;
}

static int talk_to_itself(weir_group *group, const char *address)
{
    static const weir_handler quiet = WEIR_HANDLER(.name = "quiet");
    static const uint8_t flood[200000];
    weir_future *future;
    int err = weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(weir_channel *)), &future);
    if (err)
        return err;
    err = weir_connect(&WEIR_CLIENT(.address = address, .loop = weir_group_loop(group, 0), .handler = &quiet,
                                    .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF),
                                    .done = note_connect, .arg = weir_future_retain(future)),
                       NULL, NULL);
    if (!err && !(err = weir_future_wait(future, WEIR_UNLIMITED))) {
        weir_channel *channel = *(weir_channel **)weir_future_value(future);
        err = weir_channel_write_data(channel, flood, sizeof flood);
        if (!err)
            err = weir_channel_wait_writable(channel, MINUTE_MS);
    }
    weir_future_release(future);
    return err;
}

/* What a `main` does, with every call that blocks it. */
static int start_up(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    weir_future *future;
    scene->address = "127.0.0.1:0";
    int err = boot_server(group, scene, error);
    for (size_t i = 0; i < weir_group_size(group) && !err; i++) {
        weir_loop *loop = weir_group_loop(group, i);
        err = weir_udp_open(loop, &WEIR_UDP(.address = "127.0.0.1:0", .handler = &echo_handler), NULL, error);
        if (!err && !(err = weir_future_new(NULL, &future)))
            err = wait_and_release(
                future, weir_loop_post(loop, weir_future_callback, weir_future_retain(future)), MINUTE_MS);
    }
    if (!err && !(err = weir_future_new(NULL, &future)))
        err = wait_and_release(future, 0, 5) == WEIR_ETIMEDOUT ? 0 : -EIO;
    return err ? err : talk_to_itself(group, weir_address_text(weir_server_address(scene->server)).text);
}

static void start_up_code_works_as_a_boot(weir_sim *sim, void *arg)
{
    struct scene *scene = add_hosts(sim, WEIR_SIM_HOST(.loops = 2, .boot = start_up));
    CHECK(weir_sim_now_ms(sim) >= 5);
    weir_sim_crash(scene->server_host);
    weir_sim_restart(scene->server_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(scene->boots == 2 && scene->halts == 1);
}

static void the_same_code_works_in_main(void **unused)
{
    struct scene scene = {0};
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 2), &scene.own_group, NULL), 0);
    assert_int_equal(start_up(scene.own_group, &scene, NULL), 0);
    halt_server(&scene);
}

static void crash_own_host(void *scene, int status)
{
    weir_sim_crash(((struct scene *)scene)->server_host);
}

static void try_to_wait(void *arg, int status)
{
    struct scene *scene = arg;
    weir_future *future;
    if (weir_future_new(NULL, &future) == 0)
        scene->error = wait_and_release(future, 0, 1000);
}

static int wait_for_nothing(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    weir_future *future;
    if (scene->boots++ != 1 || weir_future_new(NULL, &future))
        return 0;
    weir_loop_post(weir_loop_current(), try_to_wait, scene);
    weir_loop_post(weir_loop_current(), crash_own_host, scene);
    int err = wait_and_release(future, 0, WEIR_UNLIMITED);
    weir_sim_check(scene->sim, scene->halts == 1, "the host halted inside its boot");
    return err;
}

static void a_host_may_crash_while_its_boot_waits(weir_sim *sim, void *arg)
{
    struct scene *scene = add_hosts(sim, WEIR_SIM_HOST(.boot = wait_for_nothing));
    weir_sim_crash(scene->server_host);
    weir_sim_restart(scene->server_host);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(scene->boots == 2 && scene->halts == 2 && scene->error == WEIR_ETHREAD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        simulated(a_frozen_host_has_only_its_kernel),
        simulated(a_long_turn_holds_up_one_loop),
        simulated(bytes_cross_a_one_way_partition_unacknowledged),
        cmocka_unit_test(new_faults_come_only_by_name),
        simulated(a_save_in_removed_survives_a_drain_and_no_crash),
        simulated(start_up_code_works_as_a_boot),
        cmocka_unit_test(the_same_code_works_in_main),
        simulated(a_host_may_crash_while_its_boot_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
