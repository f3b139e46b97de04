/* datagram_test.c: what the simulated network does to datagrams.
 * transports: none */
#include "sim/scene.h"
#include "support/test.h"

#include <weir/handler/udp_peers.h>
#include <weir/sim/datagram.h>

enum { PACKET_BYTES = 1000 };

struct tally {
    weir_sim *sim;
    size_t datagrams, by_ecn[4], longest;
    uint64_t first_ms, last_ms;
    weir_address peer;
};

struct run {
    weir_sim_host *server_host, *client_host;
    weir_channel *server, *client;
    struct tally at_server, at_client;
    size_t peers_opened, peers_ended;
};

static int count(weir_ctx *ctx, weir_msg msg)
{
    struct tally *tally = weir_ctx_arg(ctx);
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    size_t datagrams = (batch->bytes.len + batch->segment_bytes - 1) / batch->segment_bytes;
    tally->last_ms = weir_sim_now_ms(tally->sim);
    tally->first_ms = tally->datagrams ? tally->first_ms : tally->last_ms;
    tally->datagrams += datagrams;
    tally->by_ecn[batch->ecn] += datagrams;
    tally->longest = batch->segment_bytes > tally->longest ? batch->segment_bytes : tally->longest;
    tally->peer = *batch->peer;
    return 0;
}

static void open_on(weir_sim_host *host, weir_udp_options options, struct tally *tally,
                    weir_channel **channel)
{
    static const weir_handler counter = WEIR_HANDLER(.name = "counter", .read = count);
    weir_sim *sim = tally->sim;
    options.handler = &counter;
    options.arg = tally;
    options.read_batches = true;
    options.offload = weir_sim_random(sim, 2);
    CHECK(weir_udp_open(weir_group_loop(weir_sim_group(host), 0), &options, channel, NULL) == 0);
}

static struct run *add_hosts(weir_sim *sim)
{
    struct run *run = weir_sim_state(sim);
    run->at_server.sim = run->at_client.sim = sim;
    run->server_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server"));
    run->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    return run;
}

static struct run *begin(weir_sim *sim, bool dont_fragment)
{
    struct run *run = add_hosts(sim);
    const char *peer = weir_sim_seed(sim) % 2 ? "10.0.0.1:53" : "[fd00::1]:53";
    open_on(run->server_host, WEIR_UDP(.address = "[::]:53"), &run->at_server, &run->server);
    open_on(run->client_host, WEIR_UDP(.peer = peer, .dont_fragment = dont_fragment), &run->at_client,
            &run->client);
    return run;
}

static void end(struct run *run)
{
    weir_channel_release(run->server);
    weir_channel_release(run->client);
}

/* Over IPv6 the headers take 20 bytes more. */
static size_t payload_of(weir_sim *sim, size_t packet_bytes)
{
    return packet_bytes - (weir_sim_seed(sim) % 2 ? 28 : 48);
}

static void send_packets(weir_sim *sim, weir_channel *from, const weir_address *to, size_t packets,
                         size_t packet_bytes, weir_ecn ecn)
{
    static const uint8_t zeros[50 * PACKET_BYTES];
    size_t len = payload_of(sim, packet_bytes);
    CHECK(weir_channel_write(from, weir_msg_of_datagram_batch(
                                       &WEIR_DATAGRAM_BATCH(.bytes = weir_bytes_of(zeros, packets * len),
                                                            .peer = to, .segment_bytes = len, .ecn = ecn))) ==
          0);
    weir_sim_run(sim, MINUTE_MS);
}

static void a_link_spaces_marks_and_drops(weir_sim *sim, void *arg)
{
    struct run *run = begin(sim, false);
    struct tally *got = &run->at_server;
    /* A packet takes a second, which dwarfs the delays of a loop. */
    weir_sim_datagram_link link = WEIR_SIM_DATAGRAM_LINK(.bytes_per_second = PACKET_BYTES,
                                                         .queue_bytes = 19500, .ecn_mark_bytes = 4500);
    weir_sim_set_datagram_link(run->client_host, &link);
    send_packets(sim, run->client, NULL, 50, PACKET_BYTES, WEIR_ECN_ECT0);
    CHECK(got->datagrams == 20 && got->by_ecn[WEIR_ECN_ECT0] == 5 && got->by_ecn[WEIR_ECN_CE] == 15);
    CHECK(got->last_ms - got->first_ms > 18500 && got->last_ms - got->first_ms < 19500);
    send_packets(sim, run->client, NULL, 10, PACKET_BYTES, WEIR_ECN_NONE);
    link.clears_ecn = true;
    weir_sim_set_datagram_link(run->client_host, &link);
    send_packets(sim, run->client, NULL, 10, PACKET_BYTES, WEIR_ECN_ECT1);
    CHECK(got->by_ecn[WEIR_ECN_NONE] == 20);
    send_packets(sim, run->server, &got->peer, 50, PACKET_BYTES, WEIR_ECN_ECT1);
    CHECK(run->at_client.by_ecn[WEIR_ECN_ECT1] == 50);
    end(run);
}

static void an_mtu_stops_only_what_may_not_be_fragmented(weir_sim *sim, void *arg)
{
    bool dont_fragment = weir_sim_random(sim, 2);
    struct run *run = begin(sim, dont_fragment);
    weir_sim_set_datagram_link(run->client_host, &WEIR_SIM_DATAGRAM_LINK(.mtu_bytes = 1300));
    send_packets(sim, run->client, NULL, 3, 1300, WEIR_ECN_NONE);
    send_packets(sim, run->client, NULL, 3, 1301, WEIR_ECN_NONE);
    CHECK(run->at_server.datagrams == (dont_fragment ? 3 : 6));
    CHECK(run->at_server.longest == payload_of(sim, dont_fragment ? 1300 : 1301));
    end(run);
}

static void a_client_that_moves_is_reached_at_its_new_address_alone(weir_sim *sim, void *arg)
{
    struct run *run = begin(sim, false);
    const weir_address *peer = &run->at_server.peer;
    send_packets(sim, run->client, NULL, 1, 100, WEIR_ECN_NONE);
    for (size_t step = 1; step <= 4; step++) {
        weir_address before = *peer;
        (step % 2 ? weir_sim_rebind : weir_sim_move)(run->client_host);
        weir_sim_move(run->server_host); /* which chose its port, and so stays */
        send_packets(sim, run->client, NULL, 1, 100, WEIR_ECN_NONE);
        CHECK(weir_address_port(peer) != weir_address_port(&before));
        CHECK((strcmp(weir_address_host(peer).text, weir_address_host(&before).text) == 0) == step % 2);
        send_packets(sim, run->server, &before, 1, 100, WEIR_ECN_NONE);
        CHECK(run->at_client.datagrams == step - 1);
        send_packets(sim, run->server, peer, 1, 100, WEIR_ECN_NONE);
        CHECK(run->at_client.datagrams == step);
    }
    end(run);
}

static void unix_datagrams_never_go_astray(weir_sim *sim, void *arg)
{
    struct run *run = add_hosts(sim);
    open_on(run->server_host, WEIR_UDP(.address = "unix:/log"), &run->at_server, &run->server);
    open_on(run->server_host, WEIR_UDP(.peer = "unix:/log"), &run->at_client, &run->client);
    weir_sim_set_faults(sim, WEIR_SIM_BAD_DATAGRAMS);
    send_packets(sim, run->client, NULL, 50, 100, WEIR_ECN_NONE);
    send_packets(sim, run->server, &run->at_server.peer, 50, 100, WEIR_ECN_NONE);
    CHECK(run->at_server.datagrams == 50 && run->at_client.datagrams == 50);
    end(run);
}

static int note_open(weir_ctx *ctx)
{
    ((struct run *)weir_ctx_arg(ctx))->peers_opened++;
    return 0;
}

static void note_end(weir_ctx *ctx)
{
    ((struct run *)weir_ctx_arg(ctx))->peers_ended++;
}

static int add_peers(weir_channel *channel, void *run)
{
    static const weir_handler echo =
        WEIR_HANDLER(.name = "echo", .active = note_open, .inactive = note_end, .read = weir_ctx_write);
    return weir_pipeline_add(channel, weir_udp_peers(&WEIR_UDP_PEERS(.handler = &echo, .arg = run,
                                                                     .idle_timeout_ms = 5 * MINUTE_MS / 2)));
}

static void a_peer_lasts_while_it_talks_from_one_address(weir_sim *sim, void *arg)
{
    struct run *run = add_hosts(sim);
    CHECK(weir_udp_open(weir_group_loop(weir_sim_group(run->server_host), 0),
                        &WEIR_UDP(.address = ":53", .setup = add_peers, .arg = run, .offload = true), NULL,
                        NULL) == 0);
    open_on(run->client_host, WEIR_UDP(.peer = "10.0.0.1:53"), &run->at_client, &run->client);
    for (int round = 0; round < 10; round++) {
        if (round == 5)
            weir_sim_rebind(run->client_host);
        send_packets(sim, run->client, NULL, 20, 100, WEIR_ECN_NONE);
    }
    CHECK(run->at_client.datagrams == 200 && run->peers_opened == 2 && run->peers_ended == 1);
    end(run);
}

static void explore(void **test)
{
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = 30, .state_size = sizeof(struct run)), *(weir_sim_test **)*test,
                         &error))
        fail_msg("%s", error.message);
}

#define simulated(test)                                                                                      \
    ((struct CMUnitTest){.name = #test, .test_func = explore, .initial_state = &(weir_sim_test *){test}})

int main(void)
{
    const struct CMUnitTest tests[] = {
        simulated(a_link_spaces_marks_and_drops),
        simulated(an_mtu_stops_only_what_may_not_be_fragmented),
        simulated(a_client_that_moves_is_reached_at_its_new_address_alone),
        simulated(unix_datagrams_never_go_astray),
        simulated(a_peer_lasts_while_it_talks_from_one_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
