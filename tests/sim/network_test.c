/* network_test.c: how the simulated hosts and their network behave. transports: none */
#include "sim/scene.h"
#include "support/test.h"

#include <weir/weir.h>
#ifdef WEIR_WITH_DNS
#include <weir/dns.h>
#endif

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

static weir_channel *open_sender(struct scene *scene)
{
    weir_sim *sim = scene->sim;
    weir_channel *sender = NULL;
    CHECK(weir_udp_open(weir_group_loop(weir_sim_group(scene->client_host), 0),
                        &WEIR_UDP(.peer = "10.0.0.1:53", .handler = &collector, .arg = scene), &sender,
                        NULL) == 0);
    return sender;
}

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
    weir_channel *sender = open_sender(scene);
    if (!sender)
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

static int answer_datagram(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    weir_sim *sim = scene->sim;
    const weir_address *local = weir_msg_datagram(msg)->local;
    CHECK(local && strcmp(weir_address_host(local).text, "10.0.0.1") == 0);
    CHECK(!scene->channel || scene->channel == weir_ctx_channel(ctx));
    scene->channel = weir_ctx_channel(ctx);
    return weir_ctx_write(ctx, msg);
}

static void a_shared_port_keeps_a_sender_and_tells_what_it_asked(weir_sim *sim, void *arg)
{
    static const weir_handler answerer = WEIR_HANDLER(.name = "answerer", .read = answer_datagram);
    struct scene *scene = set_scene(sim);
    for (size_t i = 0; i < 2; i++)
        CHECK(weir_udp_open(weir_group_loop(weir_sim_group(scene->server_host), i),
                            &WEIR_UDP(.address = ":53", .handler = &answerer, .arg = scene,
                                      .socket = &WEIR_SOCKET(.reuse_port = true)),
                            NULL, NULL) == 0);
    weir_channel *sender = open_sender(scene);
    if (!sender)
        return;
    send_datagrams(scene, sender);
    CHECK(scene->reads == DATAGRAMS);
    weir_channel_release(sender);
}

static void a_reply_comes_from_the_address_that_was_asked(weir_sim *sim, void *arg)
{
    static const weir_handler answerer = WEIR_HANDLER(.name = "answerer", .read = weir_ctx_write);
    struct scene *scene = set_scene(sim);
    weir_loop *loop = weir_group_loop(weir_sim_group(scene->server_host), 0);
    weir_channel *sender = NULL;
    CHECK(weir_udp_open(loop, &WEIR_UDP(.address = "[::]:53", .handler = &answerer), NULL, NULL) == 0);
    /* The routes would answer from 10.0.0.1, which the sender does not hear. */
    if (!CHECK(weir_udp_open(loop,
                             &WEIR_UDP(.address = "10.0.0.1:0", .peer = "127.0.0.1:53", .handler = &collector,
                                       .arg = scene),
                             &sender, NULL) == 0))
        return;
    send_datagrams(scene, sender);
    CHECK(scene->reads == DATAGRAMS);
    weir_channel_release(sender);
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
        simulated(a_reply_comes_from_the_address_that_was_asked),
        simulated(a_shared_port_keeps_a_sender_and_tells_what_it_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
