/* rules_test.c: QUIC loses nothing at a close, a stall or a drain, in the simulator. The rules are those of
 * tests/sim/rules_test.c, and here each stream's bytes are counted. transports: none */
#include "simulated.h"

#include <weir/quic.h>
#include <weir/sim/datagram.h>
#include <weir/weir.h>

enum { LOOPS = 2, MOST_CLIENTS = 16, DELAY_MS = 20, BEAT_MS = 100, SECOND_MS = 1000, PATIENCE_MS = 100000 };
enum { STALL_MS = 2500, READ_TIMEOUT_MS = 1000, ANSWER_BYTES = 60000 };

static const uint8_t zeroes[ANSWER_BYTES];

/* One end of a stream. */
struct end {
    struct run *run;
    weir_channel *channel; /* retained */
    size_t heard;
    bool has_ended, is_gone;
    int reason;
};

/* Each client has a connection with one stream. */
struct run {
    weir_sim_host *server_host, *client_host;
    weir_quic_server *server;
    struct end clients[MOST_CLIENTS], served[MOST_CLIENTS];
    size_t client_count, served_count, accepted_writes;
    bool echoes, times_reads, beats, is_drained;
    int drain_status;
};

static int note_channel(weir_ctx *ctx)
{
    ((struct end *)weir_ctx_arg(ctx))->channel = weir_channel_retain(weir_ctx_channel(ctx));
    return 0;
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    ((struct end *)weir_ctx_arg(ctx))->heard += weir_msg_size(msg);
    return 0;
}

static int note_end(weir_ctx *ctx)
{
    ((struct end *)weir_ctx_arg(ctx))->has_ended = true;
    return weir_ctx_fire_input_end(ctx);
}

static void note_gone(weir_ctx *ctx)
{
    struct end *end = weir_ctx_arg(ctx);
    end->is_gone = true;
    end->reason = weir_channel_close_reason(weir_ctx_channel(ctx));
}

static int answer(weir_ctx *ctx, weir_msg msg)
{
    hear(ctx, msg);
    return ((struct end *)weir_ctx_arg(ctx))->run->echoes ? weir_ctx_write(ctx, msg) : 0;
}

static int serve_stream(weir_channel *stream, void *arg)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "server", .added = note_channel, .read = answer, .removed = note_gone);
    struct run *run = arg;
    struct end *end = &run->served[run->served_count++];
    end->run = run;
    int err = run->times_reads
                  ? weir_pipeline_add(stream, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = READ_TIMEOUT_MS)))
                  : 0;
    return err ? err : weir_pipeline_add(stream, weir_stage_of(&handler, end));
}

static int boot(weir_group *group, void *run, weir_error *error)
{
    return weir_quic_server_start(&WEIR_QUIC_SERVER(.address = ":443", .tls = simulated_server_tls,
                                                    .workers = group, .stream_setup = serve_stream,
                                                    .arg = run,
                                                    .channel = &WEIR_CHANNEL(.stall_timeout_ms = STALL_MS)),
                                  &((struct run *)run)->server, error);
}

static void halt(void *run)
{
    weir_quic_server_free(((struct run *)run)->server);
}

static int beat(weir_ctx *ctx)
{
    if (((struct end *)weir_ctx_arg(ctx))->run->beats)
        weir_ctx_start_timer(ctx, BEAT_MS);
    return weir_ctx_write_text(ctx, "?");
}

static int open_stream(weir_channel *connection, void *end)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "client", .added = note_channel, .active = beat, .timer = beat, .read = hear,
                     .input_end = note_end, .removed = note_gone);
    return weir_quic_open_stream(connection, WEIR_QUIC_TWO_WAY, weir_stage_of(&handler, end), NULL, NULL);
}

/* Each client has said one byte by the time that this returns. */
static void start(weir_sim *sim, size_t clients)
{
    struct run *run = weir_sim_state(sim);
    run->server_host = weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "server", .loops = LOOPS, .boot = boot, .halt = halt, .arg = run));
    run->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    for (; run->client_count < clients; run->client_count++) {
        struct end *end = &run->clients[run->client_count];
        end->run = run;
        CHECK(!weir_quic_connect(weir_group_loop(weir_sim_group(run->client_host), 0),
                                 &WEIR_QUIC_CLIENT(.address = "server:443", .host = "localhost",
                                                   .tls = simulated_client_tls, .setup = open_stream,
                                                   .arg = end),
                                 NULL, NULL));
    }
    weir_sim_run(sim, 3 * SECOND_MS);
    CHECK(run->served_count == clients);
}

static void finish(weir_sim *sim)
{
    struct run *run = weir_sim_state(sim);
    for (size_t i = 0; i < MOST_CLIENTS; i++) {
        weir_channel_release(run->clients[i].channel);
        weir_channel_release(run->served[i].channel);
    }
}

static void note_drained(void *arg, int status)
{
    struct run *run = arg;
    run->is_drained = true;
    run->drain_status = status;
}

/* Rule 1 */

static struct run *close_behind_a_crawling_answer(weir_sim *sim)
{
    struct run *run = weir_sim_state(sim);
    start(sim, 1);
    weir_sim_set_datagram_link(run->server_host, &WEIR_SIM_DATAGRAM_LINK(.bytes_per_second = 5000));
    CHECK(!weir_channel_write_data(run->served->channel, zeroes, ANSWER_BYTES));
    weir_channel_close(run->served->channel);
    return run;
}

static void a_close_lasts_while_the_peer_acknowledges(weir_sim *sim, void *arg)
{
    struct run *run = close_behind_a_crawling_answer(sim);
    weir_sim_run(sim, weir_sim_random(sim, STALL_MS));
    if (weir_sim_seed(sim) % 3 == 1)
        weir_group_drain(weir_sim_group(run->server_host), PATIENCE_MS);
    if (weir_sim_seed(sim) % 3 == 2)
        CHECK(!weir_quic_server_drain(run->server, PATIENCE_MS, NULL, NULL));
    CHECK(!weir_sim_run_until(sim, &run->served->is_gone, 2 * STALL_MS));
    CHECK(weir_sim_run_until(sim, &run->served->is_gone, PATIENCE_MS) && !run->served->reason);
    weir_sim_run(sim, SECOND_MS);
    CHECK(run->clients->heard == ANSWER_BYTES && run->clients->has_ended);
    finish(sim);
}

static void a_close_that_gives_up_says_so_at_both_ends(weir_sim *sim, void *arg)
{
    struct run *run = close_behind_a_crawling_answer(sim);
    weir_sim_run(sim, SECOND_MS);
    if (weir_sim_seed(sim) % 2)
        weir_group_drain(weir_sim_group(run->server_host), SECOND_MS);
    else
        weir_sim_partition_one_way(run->client_host, run->server_host);
    CHECK(weir_sim_run_until(sim, &run->served->is_gone, STALL_MS + SECOND_MS) && run->served->reason);
    CHECK(weir_sim_run_until(sim, &run->clients->is_gone, PATIENCE_MS) && run->clients->reason);
    CHECK(!run->clients->has_ended);
    finish(sim);
}

/* Rule 2. The packets of all clients wait in the same two sockets. */
static void a_timeout_looks_at_every_waiting_packet(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    run->times_reads = run->beats = true;
    start(sim, MOST_CLIENTS);
    weir_sim_freeze(run->server_host, READ_TIMEOUT_MS + weir_sim_random(sim, SECOND_MS));
    weir_sim_run(sim, 4 * SECOND_MS);
    for (size_t i = 0; i < MOST_CLIENTS; i++)
        weir_sim_check(sim, !run->served[i].is_gone, "a peer with a heartbeat was taken for silent");
    weir_sim_freeze(run->client_host, WEIR_UNLIMITED);
    weir_sim_run(sim, 2 * READ_TIMEOUT_MS + STALL_MS);
    for (size_t i = 0; i < MOST_CLIENTS; i++)
        CHECK(run->served[i].is_gone);
    finish(sim);
}

/* Rule 3. Requests reach a frozen server, which wakes to a drain of its own or of its group. */
static void a_drain_answers_the_packets_that_wait(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    run->echoes = true;
    start(sim, MOST_CLIENTS);
    if (weir_sim_random(sim, 2))
        weir_sim_rebind(run->client_host); /* so that some wait at another loop */
    weir_sim_freeze(run->server_host, SECOND_MS);
    for (size_t i = 0; i < MOST_CLIENTS; i++)
        CHECK(!weir_channel_write_data(run->clients[i].channel, zeroes, 2000));
    weir_sim_run(sim, SECOND_MS / 2);
    bool is_alone = weir_sim_seed(sim) % 3;
    if (is_alone)
        CHECK(!weir_quic_server_drain(run->server, PATIENCE_MS, note_drained, run));
    else
        weir_group_drain(weir_sim_group(run->server_host), PATIENCE_MS);
    weir_sim_run(sim, 20 * SECOND_MS);
    for (const struct end *client = run->clients; client < run->clients + MOST_CLIENTS; client++)
        weir_sim_check(sim, client->heard == 2001 && client->has_ended, "a client got %zu bytes",
                       client->heard);
    CHECK(is_alone ? run->is_drained && !run->drain_status : !weir_sim_group(run->server_host));
    finish(sim);
}

/* Rule 4 */

static void write_from_task(weir_channel *stream, void *arg, int status)
{
    weir_channel_write_text(stream, "!");
}

static void write_and_close(void *sim, int status)
{
    struct run *run = weir_sim_state(sim);
    weir_channel *stream = run->served->channel;
    for (size_t left = 1 + weir_sim_random(sim, 5); left; left--)
        run->accepted_writes += !(weir_sim_random(sim, 2) ? weir_channel_write_text(stream, "!")
                                                          : weir_channel_post(stream, write_from_task, NULL));
    weir_channel_close(stream);
}

static void a_close_keeps_its_threads_order(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    start(sim, 1);
    weir_loop *loop = weir_group_loop(weir_sim_group(run->server_host), weir_sim_seed(sim) % LOOPS);
    CHECK(!weir_loop_post(loop, write_and_close, sim));
    CHECK(weir_sim_run_until(sim, &run->clients->has_ended, PATIENCE_MS));
    CHECK(run->accepted_writes && run->clients->heard == run->accepted_writes);
    finish(sim);
}

int main(void)
{
    const weir_sim_options options =
        WEIR_SIM(.seeds = 6, .state_size = sizeof(struct run), .max_delay_ms = DELAY_MS);
    const struct CMUnitTest tests[] = {
        SIMULATED(a_close_lasts_while_the_peer_acknowledges, &options),
        SIMULATED(a_close_that_gives_up_says_so_at_both_ends, &options),
        SIMULATED(a_timeout_looks_at_every_waiting_packet, &options),
        SIMULATED(a_drain_answers_the_packets_that_wait, &options),
        SIMULATED(a_close_keeps_its_threads_order, &options),
    };
    return cmocka_run_group_tests(tests, simulated_begin, NULL);
}
