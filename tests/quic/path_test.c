/* path_test.c: QUIC over narrow and changing paths, and to a server that restarts, in the simulator.
 * transports: none */
#include "simulated.h"

#include <weir/quic.h>
#include <weir/sim/datagram.h>
#include <weir/weir.h>

enum { LOOPS = 4, DELAY_MS = 20, PATIENCE_MS = 100000 };

static const uint8_t zeroes[2 << 20];

struct run {
    weir_sim_host *server_host, *client_host;
    weir_quic_server *server;
    weir_channel *connection, *stream;
    weir_address client_address; /* as the server last saw it */
    size_t connections, sent, echoed;
    bool is_answered, has_ended;
    weir_error error;
};

static int echo(weir_ctx *ctx, weir_msg msg)
{
    weir_channel_peer_address(weir_ctx_channel(ctx), &((struct run *)weir_ctx_arg(ctx))->client_address);
    return weir_ctx_write(ctx, msg);
}

static int count_connection(weir_channel *channel, void *arg)
{
    ((struct run *)arg)->connections++;
    return 0;
}

static int boot(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .read = echo);
    return weir_quic_server_start(
        &WEIR_QUIC_SERVER(.address = ":443", .tls = simulated_server_tls, .workers = group,
                          .setup = count_connection, .stream_handler = &handler, .arg = arg,
                          .reset_secret = weir_bytes_of_text("the same in each life")),
        &((struct run *)arg)->server, error);
}

static void halt(void *arg)
{
    weir_quic_server_free(((struct run *)arg)->server);
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    run->echoed += weir_msg_size(msg);
    run->is_answered = run->echoed == run->sent;
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct run *run = weir_ctx_arg(ctx);
    run->error = *error;
    run->has_ended = true;
    return 0;
}

static void connected(weir_channel *connection, const weir_error *error, void *arg)
{
    static const weir_handler ear = WEIR_HANDLER(.name = "ear", .read = hear, .error = note_error);
    struct run *run = arg;
    run->connection = connection;
    if (connection)
        weir_quic_open_stream(connection, WEIR_QUIC_TWO_WAY, weir_stage_of(&ear, run), &run->stream, NULL);
}

static void say(struct run *run, size_t len)
{
    run->sent += len;
    run->is_answered = false;
    if (run->stream)
        weir_channel_write_data(run->stream, zeroes, len);
}

static bool echoes(weir_sim *sim, size_t len)
{
    struct run *run = weir_sim_state(sim);
    say(run, len);
    return weir_sim_run_until(sim, &run->is_answered, PATIENCE_MS);
}

static struct run *start(weir_sim *sim, const weir_sim_datagram_link *link)
{
    struct run *run = weir_sim_state(sim);
    run->server_host = weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "server", .loops = LOOPS, .boot = boot, .halt = halt, .arg = run));
    run->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    weir_sim_set_datagram_link(run->client_host, link);
    CHECK(!weir_quic_connect(weir_group_loop(weir_sim_group(run->client_host), 0),
                             &WEIR_QUIC_CLIENT(.address = "server:443", .host = "localhost",
                                               .tls = simulated_client_tls, .done = connected, .arg = run),
                             NULL, NULL));
    weir_sim_run(sim, 5000);
    CHECK(echoes(sim, 1));
    return run;
}

static void a_client_that_moves_keeps_its_connection(weir_sim *sim, void *arg)
{
    struct run *run = start(sim, &WEIR_SIM_DATAGRAM_LINK());
    for (int i = 0; i < 8; i++) {
        weir_address before = run->client_address;
        (i % 2 ? weir_sim_move : weir_sim_rebind)(run->client_host);
        CHECK(echoes(sim, 20000));
        weir_sim_run(sim, 5000);
        CHECK(echoes(sim, 1) && !weir_address_equal(&before, &run->client_address));
    }
    CHECK(run->connections == 1);
    uint64_t readers = 0;
    for (size_t i = 0; i < LOOPS; i++) {
        weir_loop_stats stats = WEIR_LOOP_STATS;
        weir_loop_get_stats(weir_group_loop(weir_sim_group(run->server_host), i), &stats);
        readers += stats.received_bytes > 0;
    }
    weir_sim_sometimes(readers > 1, "a move leads to another loop's socket");
    weir_channel_release(run->stream);
}

static void note_packet_bytes(weir_channel *connection, void *bytes, int status)
{
    weir_quic_info info = WEIR_QUIC_INFO;
    weir_quic_get_info(connection, &info);
    *(size_t *)bytes = info.packet_bytes;
}

static void packets_grow_to_what_the_path_carries(weir_sim *sim, void *arg)
{
    static const size_t mtus[] = {1280, 1400, 1500};
    size_t mtu = mtus[weir_sim_seed(sim) % 3], bytes = 0;
    struct run *run = start(sim, &WEIR_SIM_DATAGRAM_LINK(.mtu_bytes = mtu));
    CHECK(echoes(sim, 100000) && !weir_channel_post(run->connection, note_packet_bytes, &bytes));
    weir_sim_run(sim, 1000);
    CHECK(bytes > 1200 && bytes <= mtu - 28 && bytes > mtu - 100);
    weir_channel_release(run->stream);
}

/* The queue holds a dozen packets, so a window that left in one burst would mostly be lost. */
static void a_narrow_link_with_a_short_queue_is_kept_busy(weir_sim *sim, void *arg)
{
    enum { BYTES_PER_SECOND = 1 << 20 };
    struct run *run =
        start(sim, &WEIR_SIM_DATAGRAM_LINK(.bytes_per_second = BYTES_PER_SECOND, .queue_bytes = 18000));
    uint64_t began_ms = weir_sim_now_ms(sim);
    CHECK(echoes(sim, sizeof zeroes));
    uint64_t took_ms = weir_sim_now_ms(sim) - began_ms;
    weir_sim_check(sim, took_ms < 1500 * sizeof zeroes / BYTES_PER_SECOND, "it took %u ms",
                   (unsigned)took_ms);
    weir_channel_release(run->stream);
}

static void a_restarted_server_resets_its_old_connections(weir_sim *sim, void *arg)
{
    struct run *run = start(sim, &WEIR_SIM_DATAGRAM_LINK());
    weir_sim_run(sim, 1000);
    weir_sim_crash(run->server_host);
    weir_sim_restart(run->server_host);
    weir_sim_run(sim, 1000);
    say(run, 100);
    CHECK(weir_sim_run_until(sim, &run->has_ended, 1000));
    CHECK(run->error.code == -ECONNRESET && strstr(run->error.message, "no longer knows"));
    weir_channel_release(run->stream);
}

static void note_round_trip(weir_channel *connection, void *ns, int status)
{
    weir_quic_info info = WEIR_QUIC_INFO;
    weir_quic_get_info(connection, &info);
    *(uint64_t *)ns = info.round_trip_ns;
}

static void the_round_trip_is_that_of_the_path(weir_sim *sim, void *arg)
{
    struct run *run = start(sim, &WEIR_SIM_DATAGRAM_LINK());
    uint64_t ns = 0;
    CHECK(!weir_channel_post(run->connection, note_round_trip, &ns));
    weir_sim_run(sim, 1000);
    /* Under the lower bound, it would be in microseconds. */
    weir_sim_check(sim, ns > UINT64_C(4000) * DELAY_MS && ns < UINT64_C(4000000) * DELAY_MS, "%u ns",
                   (unsigned)ns);
    weir_channel_release(run->stream);
}

static void a_cut_path_times_out(weir_sim *sim, void *arg)
{
    struct run *run = start(sim, &WEIR_SIM_DATAGRAM_LINK());
    weir_sim_partition(run->server_host, run->client_host);
    CHECK(!weir_sim_run_until(sim, &run->has_ended, 29000));
    CHECK(weir_sim_run_until(sim, &run->has_ended, 20000) && run->error.code == WEIR_ETIMEDOUT);
    weir_channel_release(run->stream);
}

int main(void)
{
    const weir_sim_options options =
        WEIR_SIM(.seeds = 3, .state_size = sizeof(struct run), .max_delay_ms = DELAY_MS);
    const struct CMUnitTest tests[] = {
        SIMULATED(a_client_that_moves_keeps_its_connection, &options),
        SIMULATED(packets_grow_to_what_the_path_carries, &options),
        SIMULATED(a_narrow_link_with_a_short_queue_is_kept_busy, &options),
        SIMULATED(a_restarted_server_resets_its_old_connections, &options),
        SIMULATED(the_round_trip_is_that_of_the_path, &options),
        SIMULATED(a_cut_path_times_out, &options),
    };
    return cmocka_run_group_tests(tests, simulated_begin, NULL);
}
