/* weir_http3_serve: its choice of a port, and the budget that both its servers share. transports: epoll */
#include "http3/wire.h"

#include <stdio.h>
#include <unistd.h>

/* No other test uses this address, so the ports that are held here are in nobody's way. */
#define HOST "127.0.3.3"

enum { HELD_PORTS = 700, STARTS = 60, BUDGET_BYTES = 1 << 20 };

static struct scene {
    weir_group *workers;
    size_t starts;
    weir_http_client *client;
    int fetch_error;
    uint64_t shed;
} scene;

static int hoard(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_set_memory(ctx, 2 * BUDGET_BYTES);
    return err || !weir_msg_http_end(msg) ? 0 : weir_http_reply(ctx, 200, NULL, "");
}

static void serve(weir_server_options options)
{
    static const weir_handler hoarder = WEIR_HANDLER(.read = hoard);
    weir_error error;
    MUST(weir_group_new(&WEIR_GROUP(.loops = 2), &scene.workers, NULL));
    options.workers = scene.workers;
    options.handler = &hoarder;
    if (weir_http3_serve(&options, &WEIR_HTTP3(.tls = wire_server_tls(), .handler = &hoarder), &error))
        fail_msg("%s", error.message);
    weir_group_free(scene.workers);
}

static void stop(weir_server *server, void *arg)
{
    scene.starts++;
    weir_group_drain(scene.workers, 0);
}

/* Takes in UDP a number that TCP is apt to be given. Returns the socket, or -1 if it was taken already. */
static int hold_port(void)
{
    weir_address address;
    MUST(weir_address_parse(HOST ":0", &address, NULL));
    int tcp = socket(AF_INET, SOCK_STREAM, 0), udp = socket(AF_INET, SOCK_DGRAM, 0);
    MUST(setsockopt(tcp, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)));
    MUST(bind(tcp, &address.as.any, address.len));
    MUST(getsockname(tcp, &address.as.any, &address.len));
    close(tcp);
    if (bind(udp, &address.as.any, address.len) == 0)
        return udp;
    close(udp);
    return -1;
}

/* About one start in ten meets a number that is held. */
static void port_0_finds_a_number_that_is_free_in_udp_too(void **unused)
{
    int held[HELD_PORTS];
    for (size_t i = 0; i < HELD_PORTS; i++)
        held[i] = hold_port();
    for (size_t i = 0; i < STARTS; i++)
        serve(WEIR_SERVER(.address = HOST ":0", .listening = stop, .listener_per_loop = i % 2));
    assert_int_equal(scene.starts, STARTS);
    for (size_t i = 0; i < HELD_PORTS; i++)
        if (held[i] >= 0)
            close(held[i]);
}

static int drain_at_once(weir_channel *listener, void *arg)
{
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    return 0;
}

static void a_drain_between_the_two_starts_is_a_clean_stop(void **unused)
{
    serve(WEIR_SERVER(.address = "127.0.0.1:0", .listener_setup = drain_at_once));
}

static void fetched(const weir_http_response *response, const weir_error *error, void *arg)
{
    scene.fetch_error = error ? error->code : 0;
    for (size_t i = 0; i < weir_group_size(scene.workers); i++) {
        weir_loop_stats stats = WEIR_LOOP_STATS;
        weir_loop_get_stats(weir_group_loop(scene.workers, i), &stats);
        scene.shed += stats.shed_at_budget;
    }
    weir_http_client_free(scene.client);
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
}

static void fetch(weir_server *server, void *arg)
{
    char url[200];
    snprintf(url, sizeof url, "https://%s/", weir_address_text(weir_server_address(server)).text);
    MUST(weir_http_client_new(
        &WEIR_HTTP_CLIENT(.group = scene.workers, .tls = wire_client_tls(), .http3 = &weir_http3_dialer),
        &scene.client, NULL));
    MUST(weir_http_fetch(scene.client, &WEIR_HTTP_FETCH(.url = url, .version = 30, .done = fetched), NULL));
}

static void the_servers_budget_covers_http3(void **unused)
{
    serve(WEIR_SERVER(.address = "127.0.0.1:0", .listening = fetch, .memory_budget_bytes = 8 * BUDGET_BYTES));
    assert_true(!scene.fetch_error && !scene.shed);
    serve(WEIR_SERVER(.address = "127.0.0.1:0", .listening = fetch, .memory_budget_bytes = BUDGET_BYTES));
    assert_true(scene.fetch_error && scene.shed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(port_0_finds_a_number_that_is_free_in_udp_too),
                                       cmocka_unit_test(a_drain_between_the_two_starts_is_a_clean_stop),
                                       cmocka_unit_test(the_servers_budget_covers_http3)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
