/* tap_test.c: pacing, ECN, and what a client makes of bad answers, in the simulator. transports: none
 *
 *     client --- tap --- server
 *
 * The client uploads through the tap, which watches its packets, and can change what either side gets. */
#include "simulated.h"
#include "support/random.h"

#include <sys/param.h>
#include <weir/quic.h>
#include <weir/sim/datagram.h>
#include <weir/weir.h>

enum {
    ROUND_MS = 100,
    SLICE_MS = 5,
    CONNECT_MS = 5000,
    PATIENCE_MS = 100000,
    PACKET_BYTES = 1500,
    MOST_HELD = 8
};
enum { LONG_HEADER = 0x80, ID_LENGTH_AT = 5, HANDSHAKE_OVER_BYTES = 20000, WIDE_BYTES = 50000 };

static const uint8_t zeroes[1 << 20];

enum mischief {
    NO_MISCHIEF,
    ADDS_FORGERIES,   /* each of the server's packets comes after damaged copies, and is then repeated */
    DAMAGES_ALL,      /* only the damaged copies come */
    FALLS_SILENT,     /* the server's first packet comes cut short, and then nothing */
    OFFERS_VERSION_2, /* in place of the server */
};

struct run {
    weir_sim *sim;
    struct random random;
    enum mischief mischief;
    bool holds_answers, marks_congestion, clears_ecn;

    weir_quic_server *server;
    size_t received;
    bool has_all;

    weir_address client;
    uint8_t held[MOST_HELD][PACKET_BYTES];
    size_t held_lens[MOST_HELD], held_count;
    weir_ctx *front, *back; /* the tap's sockets, toward the client and the server */
    size_t answers, packets, marked_packets;
    uint64_t slice, round;
    size_t round_bytes, most_in_round, busy_slices, busy_rounds;

    bool is_decided;
    weir_error error;
};

/* The server */

static int swallow(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    run->received += weir_msg_size(msg);
    run->has_all = run->received == sizeof zeroes;
    return 0;
}

static int boot_server(weir_group *group, void *run, weir_error *error)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "sink", .read = swallow);
    return weir_quic_server_start(&WEIR_QUIC_SERVER(.address = ":443", .tls = simulated_server_tls,
                                                    .workers = group, .stream_handler = &handler, .arg = run,
                                                    .quic = &WEIR_QUIC(.window_bytes = sizeof zeroes)),
                                  &((struct run *)run)->server, error);
}

static void halt_server(void *run)
{
    weir_quic_server_free(((struct run *)run)->server);
}

/* The tap */

static void tell_client(struct run *run, const uint8_t *packet, size_t len)
{
    weir_ctx_write(run->front,
                   weir_msg_of_datagram(&(weir_datagram){weir_bytes_of(packet, len), &run->client}));
}

/* RFC 9000, 17.2.1: the client's two ids change places. */
static void offer_version_2(struct run *run, const uint8_t *initial)
{
    const uint8_t *first = initial + ID_LENGTH_AT, *second = first + 1 + *first;
    weir_buf offer = {0};
    weir_buf_append(&offer, "\xc0\0\0\0\0", ID_LENGTH_AT);
    weir_buf_append(&offer, second, 1u + *second);
    weir_buf_append(&offer, first, 1u + *first);
    weir_buf_append(&offer, "\x6b\x33\x43\xcf", 4);
    tell_client(run, offer.bytes.data, offer.bytes.len);
    weir_buf_release(&offer);
}

static void measure(struct run *run, size_t len)
{
    uint64_t now_ms = weir_sim_now_ms(run->sim);
    run->round_bytes = len + (run->round == now_ms / ROUND_MS ? run->round_bytes : 0);
    run->most_in_round = MAX(run->most_in_round, run->round_bytes);
    run->busy_slices += run->slice != now_ms / SLICE_MS;
    run->busy_rounds += run->round != now_ms / ROUND_MS;
    run->slice = now_ms / SLICE_MS;
    run->round = now_ms / ROUND_MS;
}

static int pass_to_server(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    run->front = ctx;
    run->client = *batch->peer;
    run->packets++;
    run->marked_packets += batch->ecn == WEIR_ECN_ECT0;
    measure(run, batch->bytes.len);
    if (run->mischief == OFFERS_VERSION_2) {
        offer_version_2(run, batch->bytes.data);
        return 0;
    }
    bool is_congested = run->marks_congestion && batch->ecn == WEIR_ECN_ECT0 && run->packets % 10 == 0;
    weir_ecn ecn = run->clears_ecn ? WEIR_ECN_NONE : is_congested ? WEIR_ECN_CE : batch->ecn;
    return weir_ctx_write(
        run->back, weir_msg_of_datagram_batch(&WEIR_DATAGRAM_BATCH(.bytes = batch->bytes, .ecn = ecn)));
}

/* The ids stay, so that they reach the connection. So does the version, as its absence would be an offer. */
static void send_damaged(struct run *run, weir_bytes packet)
{
    enum { KEPT_BYTES = 16 };
    uint8_t copy[PACKET_BYTES];
    memcpy(copy, packet.data, packet.len);
    random_fill(&run->random, copy + KEPT_BYTES, packet.len - KEPT_BYTES);
    copy[0] ^= (uint8_t)random_below(&run->random, LONG_HEADER); /* some become a Retry */
    tell_client(run, copy, packet.len);
    tell_client(run, copy, random_below(&run->random, packet.len));
}

static int pass_to_client(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    weir_bytes packet = weir_msg_datagram(msg)->bytes;
    if (run->holds_answers) {
        size_t place = MIN(run->held_count, run->received > HANDSHAKE_OVER_BYTES ? 0 : MOST_HELD - 1);
        memcpy(run->held[place], packet.data, packet.len);
        run->held_lens[place] = packet.len;
        run->held_count = place + 1;
        return 0;
    }
    if (run->mischief == ADDS_FORGERIES || run->mischief == DAMAGES_ALL)
        send_damaged(run, packet);
    if (run->mischief == FALLS_SILENT && !run->answers++)
        tell_client(run, packet.data, packet.len / 2);
    for (int left = run->mischief == ADDS_FORGERIES ? 2 : !run->mischief; left; left--)
        tell_client(run, packet.data, packet.len);
    return 0;
}

/* Answers wait for the end of a round. Once the upload runs, only the last gets through. It covers the
 * others, and so opens the whole window at once. */
static int end_round(weir_ctx *ctx)
{
    struct run *run = weir_ctx_arg(ctx);
    run->back = ctx;
    for (size_t i = 0; i < run->held_count; i++)
        tell_client(run, run->held[i], run->held_lens[i]);
    run->held_count = 0;
    weir_ctx_start_timer(ctx, ROUND_MS - weir_sim_now_ms(run->sim) % ROUND_MS);
    return 0;
}

static int boot_tap(weir_group *group, void *run, weir_error *error)
{
    static const weir_handler front = WEIR_HANDLER(.name = "front", .read = pass_to_server);
    static const weir_handler back =
        WEIR_HANDLER(.name = "back", .active = end_round, .timer = end_round, .read = pass_to_client);
    const weir_socket_options roomy = WEIR_SOCKET(.receive_buffer_bytes = 4 << 20);
    weir_loop *loop = weir_group_loop(group, 0);
    int err = weir_udp_open(
        loop, &WEIR_UDP(.peer = "10.0.0.1:443", .handler = &back, .arg = run, .socket = &roomy), NULL, error);
    return err ? err
               : weir_udp_open(loop,
                               &WEIR_UDP(.address = ":443", .handler = &front, .arg = run, .socket = &roomy,
                                         .read_batches = true),
                               NULL, error);
}

/* The client */

static int upload(weir_ctx *ctx)
{
    return weir_ctx_write_data(ctx, zeroes, sizeof zeroes);
}

static void connected(weir_channel *connection, const weir_error *error, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "uploader", .active = upload);
    struct run *run = arg;
    run->is_decided = true;
    if (error)
        run->error = *error;
    else
        weir_quic_open_stream(connection, WEIR_QUIC_TWO_WAY, weir_stage_of(&handler, NULL), NULL, NULL);
}

static struct run *start(weir_sim *sim, struct run wishes)
{
    struct run *run = weir_sim_state(sim);
    *run = wishes;
    run->sim = sim;
    run->random = (struct random){weir_sim_seed(sim)};
    weir_sim_add_host(sim,
                      &WEIR_SIM_HOST(.name = "server", .boot = boot_server, .halt = halt_server, .arg = run));
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "tap", .boot = boot_tap, .arg = run));
    weir_sim_host *client = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    CHECK(!weir_quic_connect(weir_group_loop(weir_sim_group(client), 0),
                             &WEIR_QUIC_CLIENT(.address = "10.0.0.2:443", .host = "localhost",
                                               .tls = simulated_client_tls, .timeout_ms = CONNECT_MS,
                                               .done = connected, .arg = run),
                             NULL, NULL));
    CHECK(weir_sim_run_until(sim, &run->is_decided, CONNECT_MS + ROUND_MS));
    return run;
}

static struct run *upload_all(weir_sim *sim, struct run wishes)
{
    struct run *run = start(sim, wishes);
    weir_sim_check(sim, weir_sim_run_until(sim, &run->has_all, PATIENCE_MS), "%zu bytes arrived: %s",
                   run->received, run->error.message);
    return run;
}

/* Unpaced, each round would come in one slice. */
static void a_window_that_opens_at_once_leaves_at_a_pace(weir_sim *sim, void *arg)
{
    struct run *run = upload_all(sim, (struct run){.holds_answers = true});
    weir_sim_check(sim, run->busy_slices > 2 * run->busy_rounds, "%zu rounds of packets came in %zu slices",
                   run->busy_rounds, run->busy_slices);
    weir_sim_check(sim, run->most_in_round > WIDE_BYTES, "%zu bytes in a round", run->most_in_round);
    CHECK(run->marked_packets > run->packets * 3 / 4);
}

/* Nothing is lost, so only the marks can keep the window from growing as it does above. */
static void marks_of_congestion_keep_the_window_small(weir_sim *sim, void *arg)
{
    struct run *run = upload_all(sim, (struct run){.holds_answers = true, .marks_congestion = true});
    weir_sim_check(sim, run->most_in_round < WIDE_BYTES, "%zu bytes in a round", run->most_in_round);
}

static void a_path_that_clears_ecn_gets_no_more_marks(weir_sim *sim, void *arg)
{
    struct run *run = upload_all(sim, (struct run){.clears_ecn = true});
    CHECK(run->marked_packets > 0 && run->marked_packets < 50);
}

static void forged_and_repeated_answers_change_nothing(weir_sim *sim, void *arg)
{
    upload_all(sim, (struct run){.mischief = ADDS_FORGERIES});
}

static void a_server_of_rubbish_or_silence_is_given_up_in_time(weir_sim *sim, void *arg)
{
    struct run *run =
        start(sim, (struct run){.mischief = weir_sim_seed(sim) % 2 ? DAMAGES_ALL : FALLS_SILENT});
    weir_sim_check(sim, run->error.code == WEIR_ETIMEDOUT && run->packets < 30, "%zu packets: %s",
                   run->packets, run->error.message);
}

static void a_server_of_another_version_is_named_so(weir_sim *sim, void *arg)
{
    struct run *run = start(sim, (struct run){.mischief = OFFERS_VERSION_2});
    CHECK(run->error.code == WEIR_EPROTO && strstr(run->error.message, "version 1"));
}

int main(void)
{
    const weir_sim_options options =
        WEIR_SIM(.seeds = 4, .state_size = sizeof(struct run), .max_delay_ms = 1);
    const struct CMUnitTest tests[] = {
        SIMULATED(a_window_that_opens_at_once_leaves_at_a_pace, &options),
        SIMULATED(marks_of_congestion_keep_the_window_small, &options),
        SIMULATED(a_path_that_clears_ecn_gets_no_more_marks, &options),
        SIMULATED(forged_and_repeated_answers_change_nothing, &options),
        SIMULATED(a_server_of_rubbish_or_silence_is_given_up_in_time, &options),
        SIMULATED(a_server_of_another_version_is_named_so, &options),
    };
    return cmocka_run_group_tests(tests, simulated_begin, NULL);
}
