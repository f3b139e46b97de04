/* quic_forger.c: packets written straight from RFC 9000, 17, and RFC 9001, 5. */
#include "quic_forger.h"

#include <openssl/ssl.h>
#include <sys/param.h>
#include <weir/quic.h>

#define MUST(condition) weir_sim_check(forger->sim, condition, "forger: %s", #condition)

enum { TAG_BYTES = 16, NUMBER_BYTES = 4, LONG_HEADER = 0x80, ROUND_TRIP_MS = 250 };
enum { PING = 1, ACK, ACK_WITH_ECN, CRYPTO = 6, CLOSE = 0x1c, APPLICATION_CLOSE };

static const uint8_t own_id[8] = {'f', 'o', 'r', 'g', 'e', 'r', 'i', 'd'};
static weir_tls_config *server_config, *client_config;

/* The server */

static size_t *count_of(weir_ctx *ctx)
{
    struct quic_forger *forger = weir_ctx_arg(ctx);
    return weir_channel_parent(weir_ctx_channel(ctx)) ? &forger->streams : &forger->connections;
}

static int count_up(weir_ctx *ctx)
{
    ++*count_of(ctx);
    return 0;
}

static void count_down(weir_ctx *ctx)
{
    --*count_of(ctx);
}

static int echo_if_possible(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_write(ctx, msg);
    return 0;
}

static int boot(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler echo =
        WEIR_HANDLER(.name = "echo", .added = count_up, .removed = count_down, .read = echo_if_possible);
    struct quic_forger *forger = arg;
    weir_quic_server_options options = forger->options;
    options.address = ":443";
    options.tls = server_config;
    options.workers = group;
    options.handler = options.stream_handler = &echo;
    options.arg = forger;
    return weir_quic_server_start(&options, &forger->server, error);
}

static void halt(void *arg)
{
    struct quic_forger *forger = arg;
    weir_quic_server_free(forger->server);
    forger->server = NULL;
}

static int equip(void *unused, SSL_CTX *context)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    X509 *certificate = X509_new();
    bool is_done = X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
                   X509_gmtime_adj(X509_getm_notAfter(certificate), 0) && X509_set_pubkey(certificate, key) &&
                   X509_sign(certificate, key, NULL) &&
                   SSL_CTX_use_cert_and_key(context, certificate, key, NULL, 1);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return is_done ? 0 : WEIR_ETLS;
}

/* So that the hello fits one packet, with any OpenSSL. */
static int offer_one_group(void *unused, SSL_CTX *context)
{
    return SSL_CTX_set1_groups_list(context, "X25519") ? 0 : WEIR_ETLS;
}

/* Keys */

static void free_keys(struct quic_keys *keys)
{
    weir_tls_packet_key_free(keys->packet);
    weir_tls_header_key_free(keys->header);
    *keys = (struct quic_keys){0};
}

static int take_secret(void *arg, weir_tls_level level, bool is_own, const weir_tls_secret *secret)
{
    struct quic_forger *forger = arg;
    struct quic_keys *keys = is_own ? &forger->levels[level].out : &forger->levels[level].in;
    free_keys(keys);
    int err = weir_tls_packet_key_new(secret, &keys->packet);
    return err ? err : weir_tls_header_key_new(secret, &keys->header);
}

static void take_id(struct quic_forger *forger, weir_bytes id)
{
    forger->server_id.len = MIN(id.len, sizeof forger->server_id.bytes);
    memcpy(forger->server_id.bytes, id.data, forger->server_id.len);
}

static void start_over(struct quic_forger *forger, weir_bytes id, weir_bytes token)
{
    weir_tls_secret own, peers;
    take_id(forger, id);
    weir_buf_release(&forger->token);
    MUST(!weir_buf_append(&forger->token, token.data, token.len) &&
         !weir_tls_initial_secrets(id, &own, &peers) &&
         !take_secret(forger, WEIR_TLS_LEVEL_INITIAL, true, &own) &&
         !take_secret(forger, WEIR_TLS_LEVEL_INITIAL, false, &peers));
}

void quic_forger_choose_id(struct quic_forger *forger, uint64_t id)
{
    start_over(forger, weir_bytes_of(&id, sizeof id), weir_bytes_of(NULL, 0));
}

/* Sending */

void quic_append_number(weir_buf *to, uint64_t number)
{
    uint8_t bytes[8];
    weir_number_store(bytes, WEIR_BE64, number | UINT64_C(3) << 62);
    weir_buf_append(to, bytes, sizeof bytes);
}

void quic_forger_send_raw(struct quic_forger *forger, weir_bytes datagram)
{
    forger->sent_bytes += datagram.len;
    weir_channel_write(forger->socket, weir_msg_of_bytes(&datagram));
}

static void append_header(const struct quic_forger *forger, weir_tls_level level, size_t len, weir_buf *to)
{
    static const uint8_t first_bytes[] = {0xc3, 0xe3, 0x43};
    bool is_long = level != WEIR_TLS_LEVEL_APPLICATION;
    const uint8_t start[] = {first_bytes[level], 0, 0, 0, 1, (uint8_t)forger->server_id.len};
    weir_buf_append(to, start, is_long ? sizeof start : 1);
    weir_buf_append(to, forger->server_id.bytes, forger->server_id.len);
    if (!is_long)
        return;
    weir_buf_append(to, &(uint8_t){sizeof own_id}, 1);
    weir_buf_append(to, own_id, sizeof own_id);
    if (level == WEIR_TLS_LEVEL_INITIAL) {
        quic_append_number(to, forger->token.bytes.len);
        weir_buf_append(to, forger->token.bytes.data, forger->token.bytes.len);
    }
    quic_append_number(to, NUMBER_BYTES + len + TAG_BYTES);
}

void quic_forger_send(struct quic_forger *forger, weir_tls_level level, weir_bytes frames)
{
    struct quic_level *at = &forger->levels[level];
    if (!at->out.packet)
        return;
    uint8_t packet[2 * QUIC_FULL_BYTES] = {0}, mask[5];
    frames = weir_bytes_take(&frames, QUIC_FRAMES_BYTES);
    size_t len = level == WEIR_TLS_LEVEL_INITIAL ? QUIC_FULL_BYTES : frames.len;
    weir_buf header = {0};
    append_header(forger, level, len, &header);
    uint8_t *number = mempcpy(packet, header.bytes.data, header.bytes.len), *body = number + NUMBER_BYTES;
    weir_buf_release(&header);
    weir_number_store(number, WEIR_BE32, at->next_number);
    if (frames.len)
        memcpy(body, frames.data, frames.len);
    if (!MUST(!weir_tls_packet_seal(at->out.packet, at->next_number++,
                                    weir_bytes_of(packet, (size_t)(body - packet)), weir_bytes_of(body, len),
                                    body) &&
              !weir_tls_header_mask(at->out.header, body, mask)))
        return;
    packet[0] ^= mask[0] & (packet[0] & LONG_HEADER ? 0x0f : 0x1f);
    for (size_t i = 0; i < NUMBER_BYTES; i++)
        number[i] ^= mask[1 + i];
    quic_forger_send_raw(forger, weir_bytes_of(packet, (size_t)(body - packet) + len + TAG_BYTES));
}

static void send_frame(struct quic_forger *forger, weir_tls_level level, uint8_t type,
                       const uint64_t *numbers, size_t count, weir_bytes tail)
{
    weir_buf frame = {0};
    weir_buf_append(&frame, &type, 1);
    for (size_t i = 0; i < count; i++)
        quic_append_number(&frame, numbers[i]);
    weir_buf_append(&frame, tail.data, tail.len);
    quic_forger_send(forger, level, frame.bytes);
    weir_buf_release(&frame);
}

void quic_forger_send_crypto(struct quic_forger *forger, weir_tls_level level)
{
    weir_bytes all = forger->levels[level].crypto.bytes;
    send_frame(forger, level, CRYPTO, (uint64_t[]){0, all.len}, 2, all);
}

void quic_forger_acknowledge(struct quic_forger *forger, weir_tls_level level)
{
    uint64_t count = forger->levels[level].numbers_heard;
    if (count)
        send_frame(forger, level, ACK, (uint64_t[]){count - 1, 0, 0, count - 1}, 4, weir_bytes_of(NULL, 0));
}

/* Hearing */

static uint64_t take_number(weir_bytes *from)
{
    weir_bytes bytes = weir_bytes_take(from, from->len ? (size_t)1 << (from->data[0] >> 6) : 0);
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.len; i++)
        number = number << 8 | (bytes.data[i] & (i ? 0xff : 0x3f));
    return number;
}

static void hear_crypto(struct quic_forger *forger, weir_tls_level level, weir_bytes *frames)
{
    uint64_t offset = take_number(frames);
    weir_bytes bytes = weir_bytes_take(frames, take_number(frames));
    if (offset != forger->levels[level].crypto_heard || forger->has_finished)
        return;
    forger->levels[level].crypto_heard += bytes.len;
    forger->has_finished =
        weir_tls_quic_advance(forger->handshake, level, bytes, &(uint8_t){0}, &(weir_error){0}) == 0;
}

/* It stops at the first frame that is of no interest. A close comes before any such. */
static void hear_frames(struct quic_forger *forger, weir_tls_level level, weir_bytes frames)
{
    while (frames.len) {
        uint64_t type = take_number(&frames);
        if (type == ACK || type == ACK_WITH_ECN) {
            take_number(&frames), take_number(&frames);
            for (uint64_t left = 2 * take_number(&frames) + (type == ACK ? 1 : 4); left; left--)
                take_number(&frames);
        } else if (type == CRYPTO) {
            hear_crypto(forger, level, &frames);
        } else if (type == CLOSE || type == APPLICATION_CLOSE) {
            forger->closes++;
            forger->close_code = take_number(&frames);
            return;
        } else if (type > PING) {
            return;
        }
    }
}

/* Returns whether it is authentic. */
static bool hear_sealed(struct quic_forger *forger, weir_tls_level level, const uint8_t *start,
                        weir_bytes sealed)
{
    struct quic_level *at = &forger->levels[level];
    uint8_t packet[2 * QUIC_FULL_BYTES], mask[5];
    size_t header_len = (size_t)(sealed.data - start), len = header_len + sealed.len;
    if (!at->in.packet || sealed.len < NUMBER_BYTES + TAG_BYTES || len > sizeof packet ||
        weir_tls_header_mask(at->in.header, sealed.data + NUMBER_BYTES, mask))
        return false;
    memcpy(packet, start, len);
    packet[0] ^= mask[0] & (packet[0] & LONG_HEADER ? 0x0f : 0x1f);
    uint64_t number = 0, span = 1;
    for (size_t i = 0; i <= (packet[0] & 3u); i++, span <<= 8)
        number = number << 8 | (packet[header_len++] ^= mask[1 + i]);
    while (number + span / 2 < at->numbers_heard)
        number += span;
    uint8_t *body = packet + header_len;
    if (weir_tls_packet_open(at->in.packet, number, weir_bytes_of(packet, header_len),
                             weir_bytes_of(body, len - header_len), body))
        return false;
    at->numbers_heard = MAX(at->numbers_heard, number + 1);
    hear_frames(forger, level, weir_bytes_of(body, len - header_len - TAG_BYTES));
    return true;
}

static void hear_packet(struct quic_forger *forger, weir_bytes *rest)
{
    const uint8_t *start = rest->data;
    if (!(start[0] & LONG_HEADER)) {
        weir_bytes_skip(rest, 1 + sizeof own_id);
        hear_sealed(forger, WEIR_TLS_LEVEL_APPLICATION, start, weir_bytes_take(rest, rest->len));
        return;
    }
    if (weir_number_load(start + 1, WEIR_BE32) == 0) {
        forger->offers++;
        rest->len = 0;
        return;
    }
    weir_bytes_skip(rest, 5);
    weir_bytes_skip(rest, take_number(rest));
    weir_bytes id = weir_bytes_take(rest, take_number(rest));
    unsigned type = start[0] >> 4 & 3;
    if (type == 3) {
        forger->retries++;
        start_over(forger, id, weir_bytes_take(rest, rest->len - TAG_BYTES));
        rest->len = 0;
        return;
    }
    if (type == 0)
        weir_bytes_skip(rest, take_number(rest));
    weir_tls_level level = type ? WEIR_TLS_LEVEL_HANDSHAKE : WEIR_TLS_LEVEL_INITIAL;
    if (hear_sealed(forger, level, start, weir_bytes_take(rest, take_number(rest))))
        take_id(forger, id);
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct quic_forger *forger = weir_ctx_arg(ctx);
    weir_bytes rest = weir_msg_datagram(msg)->bytes;
    forger->datagrams++;
    forger->heard_bytes += rest.len;
    weir_buf_release(&forger->last);
    weir_buf_append(&forger->last, rest.data, rest.len);
    while (rest.len)
        hear_packet(forger, &rest);
    return 0;
}

/* The handshake */

static int note_message(void *arg, weir_tls_level level, weir_bytes message)
{
    return weir_buf_append(&((struct quic_forger *)arg)->levels[level].crypto, message.data, message.len);
}

static int ignore_parameters(void *arg, weir_bytes parameters)
{
    return 0;
}

/* Windows, streams and datagrams (RFC 9000, 18.2), and then the id that it uses. */
static int give_parameters(void *arg, weir_buf *to)
{
    static const uint64_t values[][2] = {{4, 1 << 20}, {5, 300}, {6, 300},    {7, 300},
                                         {8, 4},       {9, 4},   {0x20, 1200}};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        quic_append_number(to, values[i][0]);
        quic_append_number(to, sizeof(uint64_t));
        quic_append_number(to, values[i][1]);
    }
    weir_buf_append(to, (uint8_t[]){0x0f, sizeof own_id}, 2);
    return weir_buf_append(to, own_id, sizeof own_id);
}

static int set_up(weir_channel *channel, void *arg)
{
    struct quic_forger *forger = arg;
    int err = weir_tls_quic_add(channel,
                                &WEIR_TLS_QUIC(.config = client_config, .host = "server", .is_client = true,
                                               .send = note_message, .take_secret = take_secret,
                                               .take_parameters = ignore_parameters,
                                               .give_parameters = give_parameters, .arg = forger),
                                &forger->handshake, NULL);
    if (!err)
        err = weir_tls_quic_advance(forger->handshake, WEIR_TLS_LEVEL_INITIAL, weir_bytes_of(NULL, 0),
                                    &(uint8_t){0}, &(weir_error){0});
    return MIN(err, 0);
}

void quic_forger_wait(struct quic_forger *forger)
{
    weir_sim_run(forger->sim, ROUND_TRIP_MS);
}

void quic_forger_connect(struct quic_forger *forger)
{
    size_t retries = forger->retries;
    quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
    quic_forger_wait(forger);
    if (forger->retries > retries) {
        quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_INITIAL);
        quic_forger_wait(forger);
    }
    quic_forger_acknowledge(forger, WEIR_TLS_LEVEL_INITIAL);
    quic_forger_send_crypto(forger, WEIR_TLS_LEVEL_HANDSHAKE);
    quic_forger_wait(forger);
}

struct quic_forger *quic_forger_open(weir_sim *sim, weir_quic_server_options options)
{
    static const weir_handler ear = WEIR_HANDLER(.name = "forger", .read = hear);
    struct quic_forger *forger = weir_sim_state(sim);
    forger->sim = sim;
    forger->options = options;
    MUST(server_config ||
         (!weir_tls_server_config_new(&WEIR_TLS(.alpn = "echo", .customize = equip), &server_config, NULL) &&
          !weir_tls_client_config_new(&WEIR_TLS(.alpn = "echo", .unsafe_skip_verification = true,
                                                .no_resumption = true, .customize = offer_one_group),
                                      &client_config, NULL)));
    forger->server_host = weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "server", .loops = 3, .boot = boot, .halt = halt, .arg = forger));
    forger->host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "forger"));
    MUST(!weir_udp_open(weir_group_loop(weir_sim_group(forger->host), 0),
                        &WEIR_UDP(.peer = "10.0.0.1:443", .setup = set_up, .handler = &ear, .arg = forger),
                        &forger->socket, NULL));
    quic_forger_choose_id(forger, 1);
    quic_forger_wait(forger);
    return forger;
}

void quic_forger_close(struct quic_forger *forger)
{
    weir_channel_release(forger->socket);
    weir_sim_stop(forger->sim);
    for (struct quic_level *at = forger->levels; at < forger->levels + QUIC_LEVELS; at++) {
        free_keys(&at->in);
        free_keys(&at->out);
        weir_buf_release(&at->crypto);
    }
    weir_buf_release(&forger->token);
    weir_buf_release(&forger->last);
}
