/* tls_twins.c: plays one script to two stages, one with libssl's records and one with weir's.
 * Its first byte is the plan, and its second the size of a read. Then come moves, each with its operands. */
#include "tls_forger.h"

#include <sys/param.h>

enum move {
    SEND_DATA,
    SEND_ANY_RECORD,
    SEND_HANDSHAKE_BYTES,
    SEND_ALERT,
    SEND_KEY_UPDATE,
    SEND_TICKET,
    SEND_UNSEALED,
    SEND_RUN,
    CHANGE_KEY_UNANNOUNCED,
    DAMAGE_WIRE,
    STAGE_WRITES,
    STAGE_SHUTS_DOWN,
    MOVES
};

/* Fewer than the key updates that a compact stage takes in a second: libssl has no such limit. */
enum { MOST_MOVES = 64, FULL = SSL3_RT_MAX_PLAIN_LENGTH };

static uint8_t next(weir_bytes *script)
{
    return script->len > 0 ? weir_bytes_take(script, 1).data[0] : 0;
}

/* Small, or on either side of a limit. */
static size_t next_size(weir_bytes *script)
{
    static const size_t edges[] = {239,      240,  241,      511,        512,       513,
                                   FULL - 1, FULL, FULL + 1, FULL + 239, FULL + 240};
    uint8_t choice = next(script);
    return choice < 245 ? choice % 49u : edges[choice - 245];
}

static weir_bytes filler(size_t len)
{
    static uint8_t bytes[FULL + 240];
    if (!bytes[1])
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(i % 251);
    return weir_bytes_of(bytes, len);
}

/* A ticket with the script's extensions, in one record or two. */
static void send_ticket(struct forger *forger, weir_bytes *script)
{
    uint8_t message[64] = {SSL3_MT_NEWSESSION_TICKET, [7] = 60, [14] = 2, 'T', 'T'};
    size_t cut = next(script);
    weir_bytes extensions = weir_bytes_take(script, next(script) % 24);
    message[3] = (uint8_t)(15 + extensions.len);
    message[18] = (uint8_t)extensions.len;
    memcpy(message + 19, extensions.data, extensions.len);
    weir_bytes rest = weir_bytes_of(message, 19 + extensions.len);
    for (; rest.len > 0; cut = SIZE_MAX)
        forger_add_record(forger, SSL3_RT_HANDSHAKE, weir_bytes_take(&rest, MAX(cut, 1)), 0);
}

static void damage(struct forger *forger, weir_bytes *script)
{
    uint8_t *wire;
    size_t from_end = next(script), len = forger->wire.bytes.len;
    uint8_t bits = next(script);
    if (len > 0 && weir_buf_edit(&forger->wire, &wire) == 0)
        wire[len - 1 - from_end % len] ^= bits;
}

static void make_move(struct forger *forger, weir_bytes *script, size_t step)
{
    enum move move = next(script) % MOVES;
    uint8_t type;
    weir_bytes content;
    switch (move) {
    case SEND_DATA:
        content = filler(next_size(script));
        forger_add_record(forger, SSL3_RT_APPLICATION_DATA, content, next_size(script));
        break;
    case SEND_ANY_RECORD:
    case SEND_HANDSHAKE_BYTES:
        type = move == SEND_ANY_RECORD ? next(script) % 26 : SSL3_RT_HANDSHAKE;
        content = weir_bytes_take(script, next_size(script));
        forger_add_record(forger, type, content, next_size(script));
        break;
    case SEND_ALERT:
        forger_add_record(forger, SSL3_RT_ALERT, weir_bytes_take(script, 2), 0);
        break;
    case SEND_KEY_UPDATE:
        forger_add_key_update(forger, next(script) % 2);
        break;
    case SEND_TICKET:
        send_ticket(forger, script);
        break;
    case SEND_UNSEALED:
        content = weir_bytes_take(script, next_size(script));
        weir_buf_append_bytes(&forger->wire, &content);
        break;
    case SEND_RUN:
        for (size_t count = next(script) % 80, len = next(script) % 2; count > 0; count--)
            forger_add_record(forger, SSL3_RT_APPLICATION_DATA, filler(len), 0);
        break;
    case CHANGE_KEY_UNANNOUNCED:
        forger_use_next_key(forger);
        break;
    case DAMAGE_WIRE:
        damage(forger, script);
        break;
    case STAGE_WRITES:
        forger_exchange(forger, step);
        content = filler(next_size(script));
        weir_channel_write(forger->channel, weir_msg_of_bytes(&content));
        forger_exchange(forger, step);
        break;
    case STAGE_SHUTS_DOWN:
    case MOVES:
        forger_exchange(forger, step);
        weir_channel_shutdown(forger->channel);
        forger_exchange(forger, step);
        break;
    }
}

static void play(struct forger *forger, weir_bytes script, bool compact)
{
    uint8_t plan = next(&script), pace = next(&script);
    size_t step = pace % 2 ? SIZE_MAX : 1 + (size_t)pace * pace / 4;
    forger_open(forger, (struct forger_plan){plan & 1, compact, plan & 2, (plan >> 2) % FORGER_SUITES});
    for (int moves = 0; moves < MOST_MOVES && script.len > 0 && !forger->error.code; moves++)
        make_move(forger, &script, step);
    /* While libssl owes a key update, it judges a bad message only when the next record comes. */
    forger_add_record(forger, SSL3_RT_APPLICATION_DATA, filler(1), 0);
    forger_exchange(forger, step);
}

/* RFC 8446, 5 forbids two things that libssl lets pass: at times an alert inside a handshake message, and
 * from OpenSSL 3.2 on, a change_cipher_spec that comes to a client after the handshake. */
static bool is_stricter_on_purpose(const struct forger *compact)
{
    const char *cause = compact->error.message;
    return (compact->has_made_alert && strstr(cause, "mixed handshake")) ||
           (OPENSSL_VERSION_PREREQ(3, 2) && compact->plan.stage_is_client &&
            strstr(cause, "change_cipher_spec"));
}

static const char *difference(const struct forger *libssl, const struct forger *compact)
{
    if (is_stricter_on_purpose(compact) &&
        weir_bytes_starts_with(&libssl->delivered.bytes, compact->delivered.bytes.data,
                               compact->delivered.bytes.len))
        return NULL;
    if (!weir_bytes_equal(&libssl->delivered.bytes, &compact->delivered.bytes))
        return "the data that they passed on";
    if (libssl->error.code != compact->error.code)
        return "whether they refused the stream";
    if (libssl->input_ended != compact->input_ended)
        return "whether the input ended";
    /* Either may be behind: libssl cannot write inside a handshake message, and may be later to refuse. */
    size_t common = MIN(libssl->heard.bytes.len, compact->heard.bytes.len);
    if (!weir_bytes_starts_with(&compact->heard.bytes, libssl->heard.bytes.data, common) ||
        (!compact->error.code && common < libssl->heard.bytes.len))
        return "the data that they sent";
    /* A record with two faults may be refused for either. records_test holds each fault's own alert. */
    bool has_ended =
        libssl->alert_heard == SSL_AD_CLOSE_NOTIFY || compact->alert_heard == SSL_AD_CLOSE_NOTIFY;
    if (!has_ended && (libssl->alert_heard == FORGER_NO_ALERT) != (compact->alert_heard == FORGER_NO_ALERT))
        return "whether they sent an alert";
    return NULL;
}

const char *forger_compare_modes(weir_bytes script, bool *refused)
{
    static char story[768];
    struct forger libssl, compact;
    play(&libssl, script, false);
    play(&compact, script, true);
    const char *differing = difference(&libssl, &compact);
    if (differing)
        snprintf(story, sizeof story, "%s. libssl: alert %d, \"%s\". Compact: alert %d, \"%s\"", differing,
                 libssl.alert_heard, libssl.error.message, compact.alert_heard, compact.error.message);
    *refused = libssl.error.code != 0;
    forger_free(&libssl);
    forger_free(&compact);
    return differing ? story : NULL;
}
