/* pcap.c: writes a pcap file of raw IP packets, in which each tapped channel is one TCP connection. */
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/handler/pcap.h>

#include "handler/stock.h"
#include "support/util.h"

enum {
    DEFAULT_MAX_FILE_BYTES = 1 << 30,
    FILE_HEADER_BYTES = 24,
    RECORD_HEADER_BYTES = 16,
    IPV4_HEADER_BYTES = 20,
    IPV6_HEADER_BYTES = 40,
    TCP_HEADER_BYTES = 20,
    MAX_HEADERS_BYTES = RECORD_HEADER_BYTES + IPV6_HEADER_BYTES + TCP_HEADER_BYTES + 4,
    MAX_SEGMENT_BYTES = 60 << 10,
    LINKTYPE_RAW = 101,
    HOP_LIMIT = 64
};

enum { FIN = 0x01, SYN = 0x02, RST = 0x04, PSH = 0x08, ACK = 0x10 };
enum side { LOCAL, PEER };

struct weir_pcap {
    atomic_size_t references;
    atomic_bool stopped;
    bool client;
    int fd;
    pthread_mutex_t lock;
    size_t room_bytes;
};

struct end {
    struct in6_addr ip;
    uint32_t sequence;
    uint16_t port;
    bool finished;
};

struct tap {
    struct end ends[2];
    bool begun;
};

static int write_all(int fd, const uint8_t *data, size_t len)
{
    while (len) {
        ssize_t written = write(fd, data, len);
        if (written < 0 && errno != EINTR)
            return -errno;
        data += MAX(written, 0);
        len -= (size_t)MAX(written, 0);
    }
    return 0;
}

static uint8_t *put(uint8_t *to, weir_layout layout, uint64_t value)
{
    return to + weir_number_store(to, layout, value);
}

static int write_file_header(int fd)
{
    uint8_t header[FILE_HEADER_BYTES], *at = put(header, WEIR_LE32, 0xa1b2c3d4);
    at = put(put(at, WEIR_LE16, 2), WEIR_LE16, 4); /* The format's version. */
    at = put(at, WEIR_LE64, 0);
    put(put(at, WEIR_LE32, UINT16_MAX), WEIR_LE32, LINKTYPE_RAW);
    return write_all(fd, header, sizeof header);
}

int weir_pcap_new(const weir_pcap_options *given, weir_pcap **out, weir_error *error)
{
    weir_pcap_options options;
    if (weir_options_copy(&options, sizeof options, given) || !options.path)
        return weir_error_set(error, WEIR_EINVAL, "path must be set, with WEIR_PCAP");
    size_t max = options.max_file_bytes ? options.max_file_bytes : DEFAULT_MAX_FILE_BYTES;
    if (max < FILE_HEADER_BYTES)
        return weir_error_set(error, WEIR_EINVAL, "max_file_bytes leaves no room for the file's header");
    weir_pcap *pcap = weir_calloc(1, sizeof *pcap);
    if (!pcap)
        return weir_error_set(error, WEIR_ENOMEM, "capture to %s", options.path);
    pcap->fd = open(options.path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int err = pcap->fd < 0 ? -errno : write_file_header(pcap->fd);
    if (err) {
        if (pcap->fd >= 0)
            close(pcap->fd);
        weir_free(pcap);
        return weir_error_set(error, err, "capture to %s", options.path);
    }
    atomic_init(&pcap->references, 1);
    pthread_mutex_init(&pcap->lock, NULL);
    pcap->client = options.client;
    pcap->room_bytes = max - FILE_HEADER_BYTES;
    *out = pcap;
    return 0;
}

void weir_pcap_free(weir_pcap *pcap)
{
    if (!pcap || atomic_fetch_sub(&pcap->references, 1) > 1)
        return;
    close(pcap->fd);
    pthread_mutex_destroy(&pcap->lock);
    weir_free(pcap);
}

static void stop(weir_pcap *pcap, int err)
{
    if (!atomic_exchange(&pcap->stopped, true))
        weir_log(WEIR_LOG_WARNING, "a packet capture has stopped: %s", weir_strerror(err));
}

static void append_record(weir_pcap *pcap, weir_bytes headers, weir_bytes payload)
{
    pthread_mutex_lock(&pcap->lock);
    if (!pcap->stopped) {
        int err = headers.len + payload.len > pcap->room_bytes
                      ? -EFBIG
                      : write_all(pcap->fd, headers.data, headers.len);
        if (!err)
            err = write_all(pcap->fd, payload.data, payload.len);
        if (err)
            stop(pcap, err);
        else
            pcap->room_bytes -= headers.len + payload.len;
    }
    pthread_mutex_unlock(&pcap->lock);
}

/* RFC 1071. Only the last piece of a sum may have an odd length. */
static uint64_t add_words(uint64_t sum, const uint8_t *data, size_t len)
{
    for (size_t i = 0; i < len; i++)
        sum += i % 2 ? data[i] : (uint64_t)data[i] << 8;
    return sum;
}

static uint16_t checksum_of(uint64_t sum)
{
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return (uint16_t)~sum;
}

/* Returns the header's end, and adds its addresses to `sum`. */
static uint8_t *put_ip_header(uint8_t *header, const struct end *from, const struct end *to, size_t tcp_len,
                              uint64_t *sum)
{
    bool ipv4 = IN6_IS_ADDR_V4MAPPED(&from->ip) && IN6_IS_ADDR_V4MAPPED(&to->ip);
    size_t width = ipv4 ? 4 : 16;
    uint8_t *at = header;
    if (ipv4) {
        at = put(put(at, WEIR_BE16, 0x4500), WEIR_BE16, IPV4_HEADER_BYTES + tcp_len);
        at = put(at, WEIR_BE32, 0x4000); /* Do not fragment. */
        at = put(put(put(at, WEIR_BYTE, HOP_LIMIT), WEIR_BYTE, IPPROTO_TCP), WEIR_BE16, 0);
    } else {
        at = put(put(at, WEIR_BE32, 0x60000000), WEIR_BE16, tcp_len);
        at = put(put(at, WEIR_BYTE, IPPROTO_TCP), WEIR_BYTE, HOP_LIMIT);
    }
    memcpy(at, from->ip.s6_addr + 16 - width, width);
    memcpy(at + width, to->ip.s6_addr + 16 - width, width);
    *sum = add_words(*sum, at, 2 * width);
    if (ipv4)
        put(at - 2, WEIR_BE16, checksum_of(add_words(0, header, IPV4_HEADER_BYTES)));
    return at + 2 * width;
}

static void record_segment(weir_ctx *ctx, enum side side, unsigned flags, weir_bytes payload)
{
    struct tap *tap = weir_ctx_state(ctx);
    struct end *from = &tap->ends[side], *to = &tap->ends[!side];
    size_t tcp_header_len = TCP_HEADER_BYTES + (flags & SYN ? 4 : 0), tcp_len = tcp_header_len + payload.len;
    uint64_t sum = IPPROTO_TCP + tcp_len;
    uint8_t headers[MAX_HEADERS_BYTES];

    uint8_t *tcp = put_ip_header(headers + RECORD_HEADER_BYTES, from, to, tcp_len, &sum);
    uint8_t *at = put(put(tcp, WEIR_BE16, from->port), WEIR_BE16, to->port);
    at = put(put(at, WEIR_BE32, from->sequence), WEIR_BE32, flags & ACK ? to->sequence : 0);
    at = put(put(at, WEIR_BE16, tcp_header_len / 4 << 12 | flags), WEIR_BE16, UINT16_MAX);
    uint8_t *checksum = at;
    at = put(at, WEIR_BE32, 0);
    if (flags & SYN) /* The largest window scale, since nothing here acknowledges a long one-way run. */
        at = put(at, WEIR_BE32, 0x0103030e);
    put(checksum, WEIR_BE16,
        checksum_of(add_words(add_words(sum, tcp, tcp_header_len), payload.data, payload.len)));
    from->sequence += (uint32_t)payload.len + (flags & (SYN | FIN) ? 1 : 0);

    size_t headers_len = (size_t)(at - headers), packet_len = headers_len - RECORD_HEADER_BYTES + payload.len;
    uint64_t ms = weir_loop_wall_ms(weir_ctx_loop(ctx));
    at = put(put(headers, WEIR_LE32, ms / 1000), WEIR_LE32, ms % 1000 * 1000);
    put(put(at, WEIR_LE32, packet_len), WEIR_LE32, packet_len);
    append_record(weir_ctx_arg(ctx), weir_bytes_of(headers, headers_len), payload);
}

static void record_flags(weir_ctx *ctx, enum side side, unsigned flags)
{
    record_segment(ctx, side, flags, weir_bytes_of(NULL, 0));
}

static void find_ends(weir_channel *channel, struct end *ends)
{
    weir_address local, peer;
    if (!weir_channel_local_address(channel, &local) && !weir_channel_peer_address(channel, &peer) &&
        stock_ipv6_of(&local, &ends[LOCAL].ip) && stock_ipv6_of(&peer, &ends[PEER].ip)) {
        ends[LOCAL].port = weir_address_port(&local);
        ends[PEER].port = weir_address_port(&peer);
        return;
    }
    /* The id tells such channels apart. The ports are from the dynamic range, where no dissector listens. */
    ends[LOCAL] = (struct end){.ip.s6_addr = {[10] = 0xff, 0xff, 127, 0, 0, 1}, .port = 65000};
    ends[PEER] = (struct end){.ip = ends[LOCAL].ip, .port = 65001};
    put(ends[PEER].ip.s6_addr + 13, WEIR_BE24, weir_channel_id(channel) + 1);
}

/* A write may come before `active`. */
static int begin(weir_ctx *ctx)
{
    struct tap *tap = weir_ctx_state(ctx);
    if (tap->begun)
        return 0;
    tap->begun = true;
    find_ends(weir_ctx_channel(ctx), tap->ends);
    /* A fresh sequence number shows that a port which comes again is a new connection. */
    tap->ends[LOCAL].sequence = tap->ends[PEER].sequence = (uint32_t)weir_channel_id(weir_ctx_channel(ctx));
    bool client = ((const weir_pcap *)weir_ctx_arg(ctx))->client;
    record_flags(ctx, client ? LOCAL : PEER, SYN);
    record_flags(ctx, client ? PEER : LOCAL, SYN | ACK);
    record_flags(ctx, client ? LOCAL : PEER, ACK);
    return 0;
}

static void record_bytes(weir_ctx *ctx, enum side side, weir_bytes bytes)
{
    while (bytes.len)
        record_segment(ctx, side, PSH | ACK, weir_bytes_take(&bytes, MAX_SEGMENT_BYTES));
}

static void record_file(weir_ctx *ctx, enum side side, weir_file_range range)
{
    weir_pcap *pcap = weir_ctx_arg(ctx);
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    while (range.len && !pcap->stopped) {
        int err = weir_file_range_read(&range, MAX_SEGMENT_BYTES, &piece);
        if (err)
            stop(pcap, err);
        record_bytes(ctx, side, piece.bytes);
        weir_buf_truncate(&piece, 0);
    }
    weir_buf_release(&piece);
}

static void record(weir_ctx *ctx, enum side side, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    if (((const weir_pcap *)weir_ctx_arg(ctx))->stopped)
        return;
    begin(ctx);
    if (msg.type == &weir_file_range_type)
        record_file(ctx, side, *(const weir_file_range *)msg.value);
    weir_msg_parts(msg, &parts, &count);
    for (size_t i = 0; i < count; i++)
        record_bytes(ctx, side, parts[i]);
}

static void record_fin(weir_ctx *ctx, enum side side)
{
    struct tap *tap = weir_ctx_state(ctx);
    if (tap->begun && !tap->ends[side].finished) {
        tap->ends[side].finished = true;
        record_flags(ctx, side, FIN | ACK);
    }
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    record(ctx, PEER, msg);
    return weir_ctx_fire_read(ctx, msg);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_write(ctx, msg);
    if (!err)
        record(ctx, LOCAL, msg);
    return err;
}

static int input_end(weir_ctx *ctx)
{
    record_fin(ctx, PEER);
    return weir_ctx_fire_input_end(ctx);
}

static int on_shutdown(weir_ctx *ctx)
{
    record_fin(ctx, LOCAL);
    return weir_ctx_shutdown(ctx);
}

static void inactive(weir_ctx *ctx)
{
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    if (reason)
        record_flags(ctx, reason == -ECONNRESET ? PEER : LOCAL, RST | ACK);
    else
        record_fin(ctx, LOCAL);
}

static int added(weir_ctx *ctx)
{
    weir_pcap *pcap = weir_ctx_arg(ctx);
    if (!pcap)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the capture is NULL");
    atomic_fetch_add(&pcap->references, 1);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    weir_pcap_free(weir_ctx_arg(ctx));
}

weir_stage weir_pcap_tap(weir_pcap *pcap)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "pcap-tap", .state_size = sizeof(struct tap), .added = added, .active = begin,
                     .inactive = inactive, .removed = removed, .read = on_read, .input_end = input_end,
                     .write = on_write, .shutdown = on_shutdown);
    return weir_stage_of(&handler, pcap);
}
