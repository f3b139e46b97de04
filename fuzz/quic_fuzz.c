/* quic_fuzz.c: datagrams and authentic frames of any kind, at a QUIC server of three loops. The first byte
 * chooses its options. Each step after it is a kind, a length, and that many bytes. The server must not
 * amplify for a stranger, keep anything beyond its timeouts, or leak. */
#include "quic_forger.h"

#include <stdio.h>
#include <stdlib.h>
#include <weir/quic.h>
#include <weir/sim/datagram.h>

enum { MOST_STEPS = 64, ALL_TIMEOUTS_MS = 30 * 60 * 1000 };

enum step {
    INITIAL_FRAMES = WEIR_TLS_LEVEL_INITIAL,
    HANDSHAKE_FRAMES,
    APPLICATION_FRAMES,
    RAW,
    RAW_AND_FULL,
    RAW_TO_THE_ID,
    HELLO,
    CONNECT,
    ACKNOWLEDGE,
    WAIT,
    MOVE,
    NEW_ID,
    DRAIN,
    STEPS
};

/* The id, if there is one, goes behind the first byte. */
static void send_raw(struct quic_forger *forger, weir_bytes id, weir_bytes bytes, size_t least)
{
    uint8_t datagram[QUIC_FULL_BYTES] = {0};
    size_t len = id.len + bytes.len;
    memcpy(datagram + id.len, bytes.data, bytes.len);
    datagram[0] = datagram[id.len];
    if (id.len)
        memcpy(datagram + 1, id.data, id.len);
    quic_forger_send_raw(forger, weir_bytes_of(datagram, least > len ? least : len));
}

static void take_step(struct quic_forger *forger, enum step step, weir_bytes bytes)
{
    uint8_t number = bytes.len ? bytes.data[0] : 0;
    switch (step) {
    case RAW:
    case RAW_AND_FULL:
        send_raw(forger, weir_bytes_of(NULL, 0), bytes, step == RAW ? 0 : QUIC_FULL_BYTES);
        break;
    case RAW_TO_THE_ID:
        send_raw(forger, weir_bytes_of(forger->server_id.bytes, forger->server_id.len), bytes, 0);
        break;
    case HELLO:
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        break;
    case CONNECT:
        quic_forger_connect(forger);
        break;
    case ACKNOWLEDGE:
        quic_forger_acknowledge(forger, number % QUIC_LEVELS);
        break;
    case WAIT:
        weir_sim_run(forger->sim, 1 + (uint64_t)number * number);
        break;
    case MOVE:
        (number % 2 ? weir_sim_move : weir_sim_rebind)(forger->host);
        break;
    case NEW_ID:
        quic_forger_choose_id(forger, number);
        break;
    case DRAIN:
        weir_quic_server_drain(forger->server, (uint64_t)number * 10, NULL, NULL);
        break;
    default:
        quic_forger_send(forger, (weir_tls_level)step, bytes);
    }
}

static void play(weir_sim *sim, void *arg)
{
    weir_bytes script = *(const weir_bytes *)arg;
    uint8_t flags = *weir_bytes_take(&script, 1).data;
    const weir_quic_options tight = WEIR_QUIC(.max_streams = 2, .max_one_way_streams = 2, .window_bytes = 100,
                                              .max_resets_per_second = 1);
    struct quic_forger *forger =
        quic_forger_open(sim, WEIR_QUIC_SERVER(.always_retry = flags & 1, .max_handshakes = flags & 2,
                                               .quic = flags & 4 ? &tight : &WEIR_QUIC(.datagrams = true)));
    for (size_t steps = 0; script.len >= 2 && steps < MOST_STEPS; steps++) {
        const uint8_t *head = weir_bytes_take(&script, 2).data;
        take_step(forger, head[0] % STEPS, weir_bytes_take(&script, head[1]));
    }
    weir_sim_run(sim, ALL_TIMEOUTS_MS);
    bool has_proved_address = forger->retries || forger->levels[WEIR_TLS_LEVEL_HANDSHAKE].next_number;
    weir_sim_check(sim, has_proved_address || forger->heard_bytes <= 3 * forger->sent_bytes,
                   "%zu bytes answered %zu", forger->heard_bytes, forger->sent_bytes);
    weir_sim_check(sim, !forger->connections && !forger->streams, "a connection outlived its timeouts");
    quic_forger_close(forger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes script = weir_bytes_of(data, size);
    weir_error error;
    if (size && weir_sim_explore(&WEIR_SIM(.first_seed = data[0] >> 3, .seeds = 1,
                                           .state_size = sizeof(struct quic_forger), .arg = &script),
                                 play, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    return 0;
}
