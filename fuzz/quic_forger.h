/* quic_forger.h: a QUIC client that can say anything, facing an echoing server in the simulator. It has
 * weir-tls for its handshake and keys, makes and reads packets by itself, and sends nothing unasked. */
#ifndef FUZZ_QUIC_FORGER_H
#define FUZZ_QUIC_FORGER_H

#include <weir/quic.h>
#include <weir/tls/quic.h>
#include <weir/weir.h>

enum {
    QUIC_LEVELS = 3,
    QUIC_FRAMES_BYTES = 1100, /* the most for one packet */
    QUIC_FULL_BYTES = 1200,   /* the least for a datagram with an Initial packet */
};

struct quic_keys {
    weir_tls_packet_key *packet;
    weir_tls_header_key *header;
};

struct quic_level {
    struct quic_keys in, out;
    uint64_t next_number, numbers_heard, crypto_heard;
    weir_buf crypto; /* all that the handshake has to say */
};

struct quic_id {
    size_t len;
    uint8_t bytes[20];
};

struct quic_forger {
    weir_sim *sim;

    /* The server, and what it has now. */
    weir_sim_host *server_host;
    weir_quic_server_options options;
    weir_quic_server *server;
    size_t connections, streams;

    weir_sim_host *host;
    weir_channel *socket;
    weir_tls_quic *handshake;
    struct quic_level levels[QUIC_LEVELS];
    struct quic_id server_id;
    weir_buf token;
    size_t sent_bytes;

    /* What it has heard. `close_code` is of the latest close. */
    size_t datagrams, heard_bytes, retries, offers, closes;
    uint64_t close_code;
    weir_buf last;
    bool has_finished; /* its side of the handshake */
};

/* Takes the run's state for the forger, and fills in what `options` leave out. Closing stops the run. */
struct quic_forger *quic_forger_open(weir_sim *sim, weir_quic_server_options options);
void quic_forger_close(struct quic_forger *forger);

/* From now on it calls the server by another id, as a new client would, and has no token. */
void quic_forger_choose_id(struct quic_forger *forger, uint64_t id);

void quic_forger_send_raw(struct quic_forger *forger, weir_bytes datagram);

/* These send nothing at a level whose keys it lacks. They pad an Initial packet. */
void quic_forger_send(struct quic_forger *forger, weir_tls_level level, weir_bytes frames);
void quic_forger_send_crypto(struct quic_forger *forger, weir_tls_level level);
void quic_forger_acknowledge(struct quic_forger *forger, weir_tls_level level);

/* Lets a round trip pass. */
void quic_forger_wait(struct quic_forger *forger);

/* Does a whole handshake, with a Retry if the server asks for one. */
void quic_forger_connect(struct quic_forger *forger);

/* Appends a variable-length integer, in eight bytes. */
void quic_append_number(weir_buf *to, uint64_t number);

#endif
