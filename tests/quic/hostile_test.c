/* hostile_test.c: what a server makes of rubbish, floods and abusive frames, in the simulator.
 * transports: none */
#include "quic_forger.h"
#include "support/random.h"
#include "support/test.h"

#include <malloc.h>
#include <stdlib.h>
#include <weir/quic.h>
#include <weir/sim/datagram.h>

#define CHECK(condition) weir_sim_check(sim, condition, "line %d: %s", __LINE__, #condition)
#define FRAMES(...) weir_bytes_of((uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

enum { FLOW_CONTROL_ERROR = 3, STREAM_LIMIT_ERROR, PROTOCOL_VIOLATION = 10, INVALID_TOKEN };
enum { MINUTE_MS = 60000 };

static size_t heap_bytes;

static void *allocate(void *arg, void *memory, size_t size)
{
    heap_bytes -= malloc_usable_size(memory);
    if (!size) {
        free(memory);
        return NULL;
    }
    memory = realloc(memory, size);
    heap_bytes += malloc_usable_size(memory);
    return memory;
}

static void say(struct quic_forger *forger, weir_bytes frames)
{
    quic_forger_send(forger, WEIR_TLS_LEVEL_APPLICATION, frames);
    quic_forger_wait(forger);
}

static struct quic_forger *connect_to(weir_sim *sim, weir_quic_server_options options)
{
    struct quic_forger *forger = quic_forger_open(sim, options);
    quic_forger_connect(forger);
    CHECK(forger->connections == 1 && !forger->closes);
    return forger;
}

static void rubbish_costs_no_memory_and_gets_less_back(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = connect_to(sim, WEIR_QUIC_SERVER());
    struct random random = {weir_sim_seed(sim)};
    const struct quic_id id = forger->server_id;
    quic_forger_acknowledge(forger, WEIR_TLS_LEVEL_APPLICATION);
    size_t before = heap_bytes;
    for (size_t i = 0; i < 3000; i++) {
        uint8_t rubbish[1500];
        random_fill(&random, rubbish, sizeof rubbish);
        if (i % 3 == 1)
            memcpy(rubbish + 1, (uint8_t[]){0, 0, 0, 1, 8, 1, 1, 1, 1, 1, 1, 1, (uint8_t)i, 0, 0, 0x44, 0x80},
                   17);
        if (i % 3 == 2)
            memcpy(rubbish + 1, id.bytes, id.len);
        quic_forger_send_raw(forger, weir_bytes_of(rubbish, random_below(&random, sizeof rubbish)));
        weir_sim_run(sim, 1);
    }
    quic_forger_wait(forger);
    CHECK(heap_bytes < before + (256 << 10));
    CHECK(forger->heard_bytes < forger->sent_bytes / 4);
    say(forger, FRAMES(0x0a, 0, 1, 'a'));
    CHECK(forger->streams == 1);
    quic_forger_close(forger);
}

static void a_flood_of_hellos_gets_retries_and_leaves_room_for_a_client(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER(.max_handshakes = 16));
    /* As if its address were forged, it hears nothing. */
    weir_sim_partition_one_way(forger->server_host, forger->host);
    size_t before = heap_bytes;
    for (uint64_t id = 100; id < 1100; id++) {
        quic_forger_choose_id(forger, id);
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        weir_sim_run(sim, 1);
    }
    quic_forger_wait(forger);
    CHECK(heap_bytes < before + 5 * (256 << 10));
    weir_sim_heal(forger->server_host, forger->host);
    quic_forger_choose_id(forger, 1);
    quic_forger_connect(forger);
    CHECK(forger->retries == 1 && forger->connections == 1);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(heap_bytes < before + (128 << 10));
    quic_forger_close(forger);
}

static void proven_addresses_get_no_more_than_max_handshakes(weir_sim *sim, void *arg)
{
    struct quic_forger *forger =
        quic_forger_open(sim, WEIR_QUIC_SERVER(.max_handshakes = 4, .always_retry = true));
    size_t answered = 0;
    for (uint64_t id = 1; id <= 10; id++) {
        forger->levels[WEIR_TLS_LEVEL_INITIAL].numbers_heard = 0;
        quic_forger_choose_id(forger, id);
        for (int tries = 0; tries < 2; tries++) {
            quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
            quic_forger_wait(forger);
        }
        answered += forger->levels[WEIR_TLS_LEVEL_INITIAL].numbers_heard > 0;
    }
    CHECK(forger->retries == 10 && answered == 4);
    quic_forger_close(forger);
}

static void a_silent_stranger_gets_at_most_three_times_its_bytes(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER());
    quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
    weir_sim_run(sim, MINUTE_MS);
    CHECK(forger->has_finished && forger->heard_bytes <= 3 * forger->sent_bytes);
    quic_forger_close(forger);
}

static void a_token_is_bound_to_its_bytes_address_and_time(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER(.always_retry = true));
    for (size_t flaw = 0; flaw < 3; flaw++) {
        quic_forger_choose_id(forger, flaw);
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        quic_forger_wait(forger);
        if (flaw == 0)
            weir_buf_set(&forger->token, 10, &(uint8_t){forger->token.bytes.data[10] ^ 1}, 1);
        else if (flaw == 1)
            weir_sim_move(forger->host);
        else
            weir_sim_run(sim, 11000);
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        quic_forger_wait(forger);
        CHECK(forger->closes == flaw + 1 && forger->close_code == INVALID_TOKEN);
    }
    quic_forger_close(forger);
}

/* The server knows the id that it gave, so a second socket must not begin the handshake anew with a Retry. */
static void an_initial_packet_finds_its_loop_from_any_socket(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER(.always_retry = true));
    for (int tries = 0; tries < 2; tries++) {
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        quic_forger_wait(forger);
    }
    weir_buf_release(&forger->token);
    for (int moves = 0; moves < 8; moves++) {
        weir_sim_rebind(forger->host);
        quic_forger_send(forger, WEIR_TLS_LEVEL_INITIAL, FRAMES(1));
        quic_forger_wait(forger);
    }
    CHECK(forger->has_finished && forger->retries == 1);
    quic_forger_close(forger);
}

static void another_version_is_answered_only_in_a_full_datagram(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER());
    uint8_t packet[QUIC_FULL_BYTES] = {0xc0, 0x1a, 0x2a, 0x3a, 0x4a, 1, 'd', 1, 's'};
    quic_forger_send_raw(forger, weir_bytes_of(packet, sizeof packet - 1));
    quic_forger_send_raw(forger, weir_bytes_of(packet, sizeof packet));
    quic_forger_wait(forger);
    CHECK(forger->datagrams == 1 && forger->offers == 1 &&
          memcmp(forger->last.bytes.data + 5, (uint8_t[]){1, 's', 1, 'd', 0, 0, 0, 1}, 8) == 0);
    quic_forger_close(forger);
}

static void answers_to_strangers_are_shorter_and_few(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER());
    const uint8_t packet[40] = {0x40};
    for (size_t i = 0; i < 10000; i++) {
        quic_forger_send_raw(forger, weir_bytes_of(packet, sizeof packet));
        if (i % 10 == 0)
            weir_sim_run(sim, 1);
    }
    quic_forger_wait(forger);
    CHECK(forger->datagrams >= 5000 && forger->datagrams <= 6100 && forger->last.bytes.len < sizeof packet);
    quic_forger_close(forger);
}

static void a_frame_past_a_limit_ends_the_connection(weir_sim *sim, void *arg)
{
    const struct {
        weir_bytes frames;
        uint64_t code;
    } rows[] = {{FRAMES(0x0a, 8, 1, 'a'), STREAM_LIMIT_ERROR},
                {FRAMES(0x0e, 0, 50, 1, 'a'), FLOW_CONTROL_ERROR},
                {FRAMES(0x31, 1, 'a'), PROTOCOL_VIOLATION},
                {FRAMES(0x06, 0, 5, 24, 0, 0, 1, 0), 0x10a}, /* TLS's own KeyUpdate */
                {FRAMES(0x1e), PROTOCOL_VIOLATION}};
    size_t row = weir_sim_seed(sim) % 5;
    struct quic_forger *forger =
        connect_to(sim, WEIR_QUIC_SERVER(.quic = &WEIR_QUIC(.max_streams = 2, .window_bytes = 50)));
    say(forger, rows[row].frames);
    CHECK(forger->closes == 1 && forger->close_code == rows[row].code && !forger->connections);
    /* The close is repeated, ever more rarely. */
    for (int i = 0; i < 8; i++)
        say(forger, FRAMES(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    CHECK(forger->closes == 1 + 4);
    quic_forger_close(forger);
}

/* Single bytes with gaps between them, in streams or in the handshake. Returns the most that they cost. */
static size_t scatter(struct quic_forger *forger, weir_tls_level level, size_t packets)
{
    size_t before = heap_bytes, most = 0;
    for (uint64_t sent = 0; packets && !forger->closes; packets--) {
        weir_buf frames = {0};
        for (; frames.bytes.len < QUIC_FRAMES_BYTES - 20; sent++) {
            bool is_stream = level == WEIR_TLS_LEVEL_APPLICATION;
            weir_buf_append(&frames, (uint8_t[]){is_stream ? 0x0e : 0x06, (uint8_t)(sent % 16 * 4)},
                            1 + is_stream);
            quic_append_number(&frames, 1000 + 2 * (is_stream ? sent / 16 : sent));
            weir_buf_append(&frames, "\1x", 2);
        }
        quic_forger_send(forger, level, frames.bytes);
        weir_buf_release(&frames);
        weir_sim_run(forger->sim, 1);
        most = heap_bytes > before + most ? heap_bytes - before : most;
    }
    quic_forger_wait(forger);
    return most;
}

static void scattered_bytes_cost_bounded_memory_in_a_handshake(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = quic_forger_open(sim, WEIR_QUIC_SERVER());
    quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
    quic_forger_wait(forger);
    CHECK(scatter(forger, WEIR_TLS_LEVEL_HANDSHAKE, 300) < 1 << 20);
    CHECK(forger->closes);
    quic_forger_close(forger);
}

static void scattered_bytes_count_toward_the_connections_memory(weir_sim *sim, void *arg)
{
    struct quic_forger *forger =
        connect_to(sim, WEIR_QUIC_SERVER(.channel = &WEIR_CHANNEL(.max_memory_bytes = 1 << 20)));
    CHECK(scatter(forger, WEIR_TLS_LEVEL_APPLICATION, 1000) < 2 << 20);
    CHECK(forger->closes && !forger->connections);
    quic_forger_close(forger);
}

static void new_ids_and_challenges_cost_bounded_memory(weir_sim *sim, void *arg)
{
    struct quic_forger *forger = connect_to(sim, WEIR_QUIC_SERVER());
    size_t before = heap_bytes;
    for (uint64_t i = 1; i < 3000; i++) {
        weir_buf frames = {0};
        weir_buf_append(&frames, (uint8_t[]){0x1a, 1, 2, 3, 4, 5, 6, 7, 8, 0x18}, 10);
        quic_append_number(&frames, i);
        quic_append_number(&frames, i);
        weir_buf_append(&frames, "\x08", 1);
        for (int part = 0; part < 3; part++)
            quic_append_number(&frames, i);
        quic_forger_send(forger, WEIR_TLS_LEVEL_APPLICATION, frames.bytes);
        weir_buf_release(&frames);
        weir_sim_run(sim, 1);
    }
    CHECK(heap_bytes < before + (512 << 10) && forger->datagrams < 400);
    quic_forger_close(forger);
}

static void append_frame(weir_buf *to, uint8_t type, const uint64_t *numbers, size_t count)
{
    weir_buf_append(to, &type, 1);
    for (size_t i = 0; i < count; i++)
        quic_append_number(to, numbers[i]);
}

#define FRAME(type, ...)                                                                                     \
    append_frame(to, type, (uint64_t[]){__VA_ARGS__}, sizeof(uint64_t[]){__VA_ARGS__} / 8)

/* A frame that breaks no rule, so that the connection lasts. The streams in use move on with `step`. */
static void append_any_frame(struct quic_forger *forger, uint64_t step, uint64_t *ids_given, weir_buf *to)
{
    static const uint8_t filling[200];
    weir_sim *sim = forger->sim;
    uint64_t two_way = 4 * (step / 8 + weir_sim_random(sim, 4)), any = two_way + 2 * weir_sim_random(sim, 2);
    uint64_t length = any / 4 % 5 * 100, offset = weir_sim_random(sim, length / 100 + 1) * 100;
    uint64_t len = weir_sim_random(sim, 3) * 100,
             heard = forger->levels[WEIR_TLS_LEVEL_APPLICATION].numbers_heard;
    len = len < length - offset ? len : length - offset;
    switch (weir_sim_random(sim, 20)) {
    case 0:
        FRAME(0x04, any, 7, length);
        break;
    case 1:
        FRAME(0x05, two_way, 7);
        break;
    case 2:
        FRAME(0x11, two_way, weir_sim_random(sim, 600));
        break;
    case 3:
        FRAME(0x15, any, 0);
        break;
    case 4:
        ++*ids_given;
        FRAME(0x18, *ids_given, *ids_given - weir_sim_random(sim, 2));
        weir_buf_append(to, "\x08", 1);
        for (int part = 0; part < 3; part++)
            quic_append_number(to, *ids_given);
        break;
    case 5:
        FRAME(weir_sim_random(sim, 2) ? 0x1a : 0x1b, step);
        break;
    case 6:
        FRAME(0x31, len);
        weir_buf_append(to, filling, len);
        break;
    case 7:
    case 8:
    case 9:
        if (heard) {
            uint64_t last = heard - 1 - weir_sim_random(sim, heard < 4 ? heard : 4);
            FRAME(0x03, last, weir_sim_random(sim, 100000), 0, weir_sim_random(sim, 2) * last, step, 0,
                  step / 50);
        }
        break;
    default:
        FRAME(0x0e | (offset + len == length), any, offset, len);
        weir_buf_append(to, filling, len);
    }
}

static void lawful_frames_in_any_order_trip_nothing(weir_sim *sim, void *arg)
{
    struct quic_forger *forger =
        connect_to(sim, WEIR_QUIC_SERVER(.quic = &WEIR_QUIC(.datagrams = true, .max_one_way_streams = 128)));
    uint64_t step = 0, ids_given = 0;
    for (; step < 600 && forger->connections; step++) {
        weir_buf frames = {0};
        weir_buf_append(&frames, "\1", 1);
        for (uint64_t left = 1 + weir_sim_random(sim, 4); left; left--)
            append_any_frame(forger, step, &ids_given, &frames);
        if (weir_sim_random(sim, 100) == 0)
            (step % 2 ? weir_sim_move : weir_sim_rebind)(forger->host);
        quic_forger_send(forger, WEIR_TLS_LEVEL_APPLICATION, frames.bytes);
        weir_buf_release(&frames);
        weir_sim_run(sim, weir_sim_random(sim, 1u << weir_sim_random(sim, 11)));
    }
    weir_sim_sometimes(step > 200, "a connection lasts");
    weir_sim_run(sim, 3 * MINUTE_MS);
    CHECK(!forger->connections && !forger->streams);
    quic_forger_close(forger);
}

struct row {
    weir_sim_test *test;
};

static void run(void **state)
{
    weir_sim_test *test = ((const struct row *)*state)->test;
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = test == a_frame_past_a_limit_ends_the_connection ? 5 : 2,
                                   .state_size = sizeof(struct quic_forger)),
                         test, &error))
        fail_msg("%s", error.message);
}

#define SIMULATED(test)                                                                                      \
    {                                                                                                        \
#test, run, .initial_state = &(struct row)                                                           \
        {                                                                                                    \
            test                                                                                             \
        }                                                                                                    \
    }

/* An argument names the one test to run. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SIMULATED(rubbish_costs_no_memory_and_gets_less_back),
        SIMULATED(a_flood_of_hellos_gets_retries_and_leaves_room_for_a_client),
        SIMULATED(proven_addresses_get_no_more_than_max_handshakes),
        SIMULATED(a_silent_stranger_gets_at_most_three_times_its_bytes),
        SIMULATED(a_token_is_bound_to_its_bytes_address_and_time),
        SIMULATED(an_initial_packet_finds_its_loop_from_any_socket),
        SIMULATED(another_version_is_answered_only_in_a_full_datagram),
        SIMULATED(answers_to_strangers_are_shorter_and_few),
        SIMULATED(a_frame_past_a_limit_ends_the_connection),
        SIMULATED(scattered_bytes_cost_bounded_memory_in_a_handshake),
        SIMULATED(scattered_bytes_count_toward_the_connections_memory),
        SIMULATED(lawful_frames_in_any_order_trip_nothing),
        SIMULATED(new_ids_and_challenges_cost_bounded_memory),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    weir_set_allocator(allocate, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
